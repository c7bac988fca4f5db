"""Our own SVG, in which a unit is a cell, comes back as the maze that it was."""

import re

from mazes.core import bitmaps
from mazes.core.errors import MazeError
from mazes.core.grid import Cell
from mazes.core.maze import check_size, costs_of
from mazes.formats.pictures.svg_figures import Figure
from mazes.formats.pictures.svg_grid import NO_GRID, Axis, pieces_of, squares_of
from mazes.making.finishing import MUD, SAND
from mazes.recognise.meanings import ParsedMaze
from mazes.render.drawing import COLOURS, colours
from mazes.render.palette import THEMES

# The first release's drawings have no classes, so their colours tell.
_FIRST_KINDS = {"#4cd68f": "start", "#ff85a5": "goal", COLOURS["wall"]: "blocks"}
_COSTS = {"sand": SAND, "mud": MUD, "explored sand": SAND, "explored mud": MUD}


def read(title: str, figures: list[Figure], blocks: bool) -> ParsedMaze | None:
    """None if it is not ours, which has its size in the title, and a start and a goal."""
    kinds: dict[str | None, list[Figure]] = {}
    for each in figures:
        kinds.setdefault(each.kind or _FIRST_KINDS.get(each.fill), []).append(each)
    sizes = re.findall(r"(\d{1,9})×(\d{1,9})", title)
    if not (sizes and "start" in kinds and "goal" in kinds):
        return None
    width, height = map(int, sizes[-1])
    check_size(width, height)
    start, goal = (_cell(kinds[end][0]) for end in ("start", "goal"))
    themed = (each for each in map(colours, THEMES) if each["start"] == kinds["start"][0].fill)
    palette = next(themed, COLOURS)
    walls = [each for each in figures if each.stroke == palette["wall"]]
    solid = _painted(kinds.get("blocks", []) + kinds.get("outside", []), width, height)
    floor = solid.translate(b"\1\0".ljust(256))
    if blocks or not walls:
        maze = bitmaps.from_squares(width, floor)
    else:
        squares = squares_of(pieces_of(walls), Axis([0, width], 1), Axis([0, height], 1))
        rows = bitmaps.rows(squares, 2 * width + 1)
        east = b"".join(row[2::2] for row in rows[1::2])
        maze = bitmaps.from_doors(width, floor, east, b"".join(row[1::2] for row in rows[2::2]))
    for name, cost in _COSTS.items():
        patch = _painted([each for each in figures if each.fill == palette[name]], width, height)
        if 1 in patch:
            costs_of(maze)[:] = bytes(
                cost if on else old for on, old in zip(patch, costs_of(maze), strict=True)
            )
    return ParsedMaze(maze, start, [goal])


def _cell(figure: Figure) -> Cell:
    x, y = figure.middle
    return int(x), int(y)


def _painted(boxes: list[Figure], width: int, height: int) -> bytearray:
    plane = bytearray(width * height)
    for left, top, right, bottom in (map(round, each.box) for each in boxes):
        if not (0 <= left <= right <= width and 0 <= top <= bottom <= height):
            raise MazeError(NO_GRID)
        for y in range(top, bottom):
            plane[y * width + left : y * width + right] = b"\1" * (right - left)
    return plane
