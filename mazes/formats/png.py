"""PNG: dark walls on light, at one pixel a square or thick."""

import io
import re
import warnings
from itertools import pairwise
from math import gcd
from typing import TYPE_CHECKING, BinaryIO

from mazes import grid, planes, report
from mazes.errors import MazeError
from mazes.formats import ends
from mazes.formats.ends import Reading
from mazes.grid import Cell, Maze
from mazes.render import drawing, raster

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_PIXELS = 80_000_000
_NOTE = "mazes"  # our pictures say "1 WALL CELL MARGIN" in pixels, then start and goal in squares


def grey(data: bytes) -> "Image":
    """The picture in greys, on white where it is transparent."""
    raster.need_pillow()
    from PIL import Image

    try:
        with warnings.catch_warnings(action="ignore"):
            picture = Image.open(io.BytesIO(data), formats=["PNG"])
            if picture.width * picture.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            if picture.mode.startswith("I"):  # 16 bits, which convert() would clip
                return picture.point(lambda value: value / 256).convert("L")
            if not picture.has_transparency_data:
                return picture.convert("L")
            both, paper = picture.convert("RGBA"), Image.new("L", picture.size, 255)
            paper.paste(both.convert("L"), mask=both)
            return paper
    except Image.DecompressionBombError:
        raise MazeError(f"The picture has over {MAX_PIXELS:,} pixels. Use a smaller one.") from None
    except (OSError, SyntaxError, ValueError):
        raise MazeError("The PNG is damaged or cut off. Save it again.") from None


def read(data: bytes) -> Reading:
    picture = grey(data)
    note = re.fullmatch(r"1" + r" (\d{1,9})" * 7, str(picture.info.get(_NOTE)))
    light = picture.point(lambda value: int(value >= 128))
    if note:
        wall, cell, margin, *places = map(int, note.groups())
        if wall and cell and 2 * margin < min(light.size):
            inner = light.crop((margin, margin, light.width - margin, light.height - margin))
            maze = _sample(inner, *(_lattice(side, wall, wall + cell) for side in inner.size))
            return Reading(maze, (places[0], places[1]), [(places[2], places[3])])
    if not (box := light.point(lambda value: int(not value)).getbbox()):
        raise MazeError("The picture has no dark walls. Use one with dark walls on light.")
    if sum(picture.histogram()[80:176]) > 0.25 * picture.width * picture.height:
        raise _not_a_maze()
    maze = _sample(inner := light.crop(box), *_grid_lines(inner))
    return Reading(maze, openings=ends.gaps(maze))


def _not_a_maze() -> MazeError:
    return MazeError("This looks like a photograph. Use a clean picture of dark walls on light.")


def _lattice(side: int, wall: int, pitch: int) -> list[int]:
    """Where each square begins along one side, and where the last ends."""
    return sorted({*range(0, side, pitch), *range(wall, side, pitch), side})


def _edges(picture: "Image") -> list[int]:
    """The rows that differ from the one above, between 0 and the height."""
    data, width = picture.tobytes(), picture.width
    rows = (data[at : at + width] for at in range(0, len(data), width))
    return [0, *(y for y, (a, b) in enumerate(pairwise(rows), 1) if a != b), picture.height]


def _grid_lines(light: "Image") -> list[list[int]]:
    """The edges of the squares, across and down."""
    from PIL.Image import Transpose

    axes = [_edges(light.transpose(Transpose.TRANSPOSE)), _edges(light)]
    every = sorted({*axes[0], *axes[1]})
    wall = every[1]
    pitch = every[2] if len(every) > 2 else 0
    if pitch > wall and all(edge % pitch in (0, wall) for edge in every):
        return [_lattice(side, wall, pitch) for side in light.size]
    square = gcd(*every)
    if square > 1 or sum(map(len, axes)) > 0.6 * sum(light.size):
        return [list(range(0, side + 1, square)) for side in light.size]
    # Scaled by a fraction, or smoothed: the edges are uneven, and a corner may be a pixel out.
    return [[a for a, b in pairwise([-9, *axis]) if b - a > 1] for axis in axes]


def _sample(light: "Image", across: list[int], down: list[int]) -> Maze:
    """The maze of blocks whose squares are the pixels midway between those edges."""
    xs, ys = ([(a + b) // 2 for a, b in pairwise(axis)] for axis in (across, down))
    grid.check_size(len(xs), len(ys))
    data, width = light.tobytes(), light.width
    rows = [data[y * width : (y + 1) * width] for y in ys]
    if len(xs) < width:
        rows = [bytes(map(row.__getitem__, xs)) for row in rows]
    return planes.from_squares(len(xs), b"".join(rows))


def write(maze: Maze, route: list[Cell] | None, file: BinaryIO) -> None:
    raster.need_pillow()
    from PIL import ImageColor, ImageDraw, PngImagePlugin

    report.progress("Drawing")
    pitch = max(1 if maze.blocks else 2, min(40, 4200 // max(maze.width, maze.height)))
    wall = pitch if maze.blocks else max(1, pitch // 10)
    cell, margin = pitch if maze.blocks else pitch - wall, pitch // 2 if pitch > 3 else 0
    colour = {name: number for number, name in enumerate(drawing.COLOURS)}
    to_colour = bytes([colour["wall"], colour["paper"]]).ljust(256)
    rows = [row.translate(to_colour) for row in planes.squares(maze)]
    if len(rows) * len(rows[0]) > grid.MAX_CELLS:
        report.remark("As squares this maze is too large to be opened again. Keep it as json.")
    for ground in "sand", "mud":
        for x, y, cells in drawing.strips(maze, ground):
            (left, top), (right, _) = (planes.square_of(maze, (u, y)) for u in (x, x + cells - 1))
            doors = not maze.blocks  # those to the east and south go with the cell
            for row in rows[top : top + 1 + doors]:
                part = slice(left, right + 1 + doors)
                row[part] = row[part].replace(to_colour[1:2], bytes([colour[ground]]))
    inner = raster.image(rows, wall, cell)
    picture = inner.crop((-margin, -margin, inner.width + margin, inner.height + margin))
    picture.putpalette([n for hex in drawing.COLOURS.values() for n in ImageColor.getrgb(hex)])
    pen = ImageDraw.Draw(picture)

    def box(a: Cell, b: Cell, share: float) -> list[int]:
        """The pixels from one cell to another, using that share of a cell's width."""
        inset = int(cell * (1 - share) / 2)
        first = margin + (0 if maze.blocks else wall) + inset
        near = [first + pitch * min(pair) for pair in zip(a, b, strict=True)]
        far = [first + pitch * max(pair) + cell - 2 * inset - 1 for pair in zip(a, b, strict=True)]
        return near + far

    for a, b in pairwise(drawing.corners(route) if route else []):
        pen.rectangle(box(a, b, 0.3), colour["route"])
    for end, name in (maze.goal, "goal"), (maze.start, "start"):
        shape = pen.ellipse if name == "start" and cell > 4 else pen.rectangle
        shape(box(end, end, 0.7), colour[name])
    notes = PngImagePlugin.PngInfo()
    places = (*planes.square_of(maze, maze.start), *planes.square_of(maze, maze.goal))
    notes.add_text(_NOTE, " ".join(map(str, (1, wall, cell, margin, *places))))
    picture.save(file, "PNG", pnginfo=notes)
