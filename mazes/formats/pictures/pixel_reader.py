"""Read a maze from a PNG, a JPEG or another picture that is made of pixels."""

import re
from collections.abc import Collection, Iterator
from typing import TYPE_CHECKING

from mazes.core import bitmaps
from mazes.core.errors import MazeError
from mazes.core.maze import check_size
from mazes.formats.pictures import pixel_grid, shades, wall_colours
from mazes.formats.pictures.shades import DARK, DIM, LIGHT
from mazes.recognise.evidence import WallTrial
from mazes.recognise.meanings import Choices, ParsedMaze
from mazes.system import progress

if TYPE_CHECKING:
    from PIL.Image import Image

_NO_GRID = (
    "The picture doesn't keep to a square grid. Is it a photograph or a hand drawing, tilted or "
    "shrunk, or has it a caption or a frame? Use a clean one, cropped to the maze."
)

PixelBox = tuple[int, int, int, int]


def read(data: bytes, choices: Choices) -> ParsedMaze:
    picture, sharp, note, on_black = shades.read(data, choices.nth)
    asked = wall_colours.asked(choices) or ("light" if on_black else None)
    if asked != "light" and (ours := _ours(picture, note)):
        return ours
    if not (candidates := wall_colours.candidates(picture.histogram(), asked, sharp)):
        raise MazeError("The picture has no walls. Use one that has dark on light, or the reverse.")
    remarks: dict[WallTrial, str] = {}
    gridless = set()
    ground = picture.getpixel((0, 0))
    drawn = picture.point(_lookup([ground], 0, 1)).getbbox()

    def trials() -> Iterator[WallTrial]:
        for at, (side, walls) in enumerate(candidates):
            box = picture.point(_lookup(walls)).getbbox()
            if not box or (at and 4 * _area(box) < _area(drawn or box)):
                continue  # a mark or a route
            if not (found := _with_walls(picture, box, side, walls, sharp)):
                gridless.add(side)
                continue
            trial, remark = found
            # If the likeliest walls keep to no grid, others count only if they make a maze.
            if at == 0 or remarks or wall_colours.is_proper(trial):
                remarks[trial] = remark
                yield trial

    best, doubt = wall_colours.best(trials())
    if not best:
        raise MazeError(_NO_GRID)
    untried = gridless - best.walls  # and so the other way round may be the true one
    if not sharp and untried and (best.has_margin or not best.whole):
        fix = "Say which with --walls dark or --walls light, or use a sharper picture."
        raise MazeError(f"Either dark or light could be the wall. {fix}")
    if remarks[best]:
        progress.remark(remarks[best])
    return wall_colours.read(best, choices, doubt)


def _ours(picture: "Image", note: str) -> ParsedMaze | None:
    """The maze in a PNG that we wrote, or None.

    Our note is "1 WIDTH WALL CELL MARGIN" in pixels, then the start and the goal in squares.
    If the width is different, the picture has been scaled since.
    """
    if note.startswith("shape "):
        raise MazeError(shades.NOT_SQUARE)
    if not (numbers := re.fullmatch(f"1 {picture.width}" + r" (\d{1,9})" * 7, note)):
        return None
    wall, cell, margin, *places = map(int, numbers.groups())
    if not (wall and cell and 2 * margin < min(picture.size)):
        return None
    xs, ys = (
        [margin + at for at in pixel_grid.middles(side - 2 * margin, wall, wall + cell)]
        for side in picture.size
    )
    floor = _sample(picture, xs, ys).translate(bytes(_lookup({DARK}, 0, 1)))
    maze = bitmaps.from_squares(len(xs), floor)
    return ParsedMaze(maze, (places[0], places[1]), [(places[2], places[3])])


def _with_walls(
    picture: "Image", box: PixelBox, side: str, walls: set[int], sharp: bool
) -> tuple[WallTrial, str] | None:
    """The picture's squares if these shades are its walls, and a remark. None if no grid fits."""

    def trial(samples: list[list[int]], thin: bool = False) -> WallTrial:
        xs, ys = samples
        squares = _sample(picture, xs, ys)
        if not sharp:
            squares = _without_specks(picture, squares, xs, ys)
        if thin:
            squares = _with_posts(squares, len(xs), walls)
        return wall_colours.trial(len(xs), squares, side, walls)

    is_wall, is_floor = _lookup(walls), _lookup(walls, 0, 1)
    for tile in is_floor, is_wall:  # thin lines between all the tiles leave each on its own
        if tiles := pixel_grid.tiles(picture.point(tile).crop(box)):
            inner = trial(_moved(tiles, box))
            if side in inner.table.counts and len(inner.table.counts) > 1:
                whole = inner if inner.fenced else trial(_widened(_moved(tiles, box), picture))
                return whole, "Read the picture as tiles: the lines between are not walls."
    if not (grid := pixel_grid.find(picture.crop(box).point(is_floor), sharp)):
        return None
    found, remark = grid.samples, grid.remark
    inner = trial(_moved(found, box), grid.has_thin_walls)
    coloured = sum(picture.histogram()[LIGHT + 1 : DIM])  # pixels. One or two are marks
    by_pixel = _area(box) == len(inner.floor)
    is_doubtful = (by_pixel or remark) and coloured not in (1, 2)
    if is_doubtful and pixel_grid.is_too_fine(inner.floor, inner.width, by_pixel):
        return None
    if not inner.fenced and not remark and coloured:
        whole = trial(_widened(_moved(found, box), picture))  # a field, with a mark at its edge
        if len(wall_colours.marks(whole)) == 2 and len(wall_colours.marks(inner)) < 2:
            return whole, remark
    return inner, remark


def _with_posts(squares: bytes, width: int, walls: set[int]) -> bytes:
    """Put a post at each end of a thin wall. A line may stop a pixel short of its corner."""
    rows = [bytearray(row) for row in bitmaps.rows(squares, width)]
    for y in range(0, len(rows), 2):
        for x in range(0, width, 2):
            if rows[y][x] not in walls:
                beside = rows[y][max(0, x - 1) : x + 2]
                beside.extend(row[x] for row in rows[max(0, y - 1) : y + 2])
                rows[y][x] = next((shade for shade in beside if shade in walls), rows[y][x])
    return b"".join(rows)


def _without_specks(picture: "Image", squares: bytes, xs: list[int], ys: list[int]) -> bytes:
    """Drop a rare colour unless the pixels round it agree, as it may be a JPEG's noise."""
    settled = bytearray(squares)
    for shade in range(LIGHT + 1, DIM):
        if squares.count(shade) < 20:
            for found in re.finditer(re.escape(bytes([shade])), squares):
                x, y = xs[found.start() % len(xs)], ys[found.start() // len(xs)]
                near = picture.crop((x - 2, y - 2, x + 3, y + 3)).tobytes()
                settled[found.start()] = max(near, key=near.count)
    return bytes(settled)


def _lookup(chosen: Collection[object], yes: int = 1, no: int = 0) -> list[int]:
    """For each shade, whether it is one of these."""
    return [yes if shade in chosen else no for shade in range(256)]


def _area(box: PixelBox) -> int:
    return (box[2] - box[0]) * (box[3] - box[1])


def _moved(samples: list[list[int]], box: PixelBox) -> list[list[int]]:
    return [[edge + at for at in axis] for axis, edge in zip(samples, box, strict=False)]


def _widened(samples: list[list[int]], picture: "Image") -> list[list[int]]:
    return list(map(pixel_grid.continued, samples, picture.size))


def _sample(picture: "Image", xs: list[int], ys: list[int]) -> bytes:
    """The pixels in these columns and rows."""
    check_size(len(xs), len(ys))
    rows = (picture.crop((xs[0], y, xs[-1] + 1, y + 1)).tobytes() for y in ys)
    if len(xs) == xs[-1] + 1 - xs[0]:
        return b"".join(rows)
    places = [x - xs[0] for x in xs]
    return b"".join(bytes(map(row.__getitem__, places)) for row in rows)
