"""Read an SVG that we wrote ourselves, in which one unit is one cell."""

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
    """The maze, or None if the SVG is not ours. Ours has its size in the title, and both ends."""
    kinds: dict[str | None, list[Figure]] = {}
    for figure in figures:
        kinds.setdefault(figure.kind or _FIRST_KINDS.get(figure.fill), []).append(figure)
    sizes = re.findall(r"(\d{1,9})×(\d{1,9})", title)
    if not (sizes and "start" in kinds and "goal" in kinds):
        return None
    width, height = map(int, sizes[-1])
    check_size(width, height)
    start, goal = (_cell(kinds[end][0]) for end in ("start", "goal"))
    themed = (theme for theme in map(colours, THEMES) if theme["start"] == kinds["start"][0].fill)
    palette = next(themed, COLOURS)
    walls = [figure for figure in figures if figure.stroke == palette["wall"]]
    floor = bytearray(b"\1") * (width * height)
    _paint(floor, width, kinds.get("blocks", []) + kinds.get("outside", []), 0)
    if blocks or not walls:
        maze = bitmaps.from_squares(width, floor)
    else:
        squares = squares_of(pieces_of(walls), Axis([0, width], 1), Axis([0, height], 1))
        rows = bitmaps.rows(squares, 2 * width + 1)
        east = b"".join(row[2::2] for row in rows[1::2])
        maze = bitmaps.from_doors(width, floor, east, b"".join(row[1::2] for row in rows[2::2]))
    for name, cost in _COSTS.items():
        patches = [figure for figure in figures if figure.fill == palette[name]]
        _paint(costs_of(maze), width, patches, cost)
    return ParsedMaze(maze, start, [goal])


def _cell(figure: Figure) -> Cell:
    x, y = figure.middle
    return int(x), int(y)


def _paint(plane: bytearray, width: int, boxes: list[Figure], value: int) -> None:
    """Give this value to figure cell that is in one of the boxes."""
    height = len(plane) // width
    for left, top, right, bottom in (map(round, figure.box) for figure in boxes):
        if not (0 <= left <= right <= width and 0 <= top <= bottom <= height):
            raise MazeError(NO_GRID)
        for y in range(top, bottom):
            plane[y * width + left : y * width + right] = bytes([value]) * (right - left)
