"""Read a micromouse simulator's file: `X Y N E S W` for each cell, with Y counting upward."""

import re

from mazes.core.errors import MazeError
from mazes.core.maze import check_size
from mazes.core.square import EAST
from mazes.formats import text_file
from mazes.recognise.bitmasks import from_walls
from mazes.recognise.meanings import ParsedMaze

ROW = re.compile(r"\s*(\d{1,9})[\s,;]+(\d{1,9})" + r"[\s,;]+([01])" * 4)


def claim(sample: list[str]) -> bool:
    """Whether most rows have a digit above 1, and so are not a matrix that is six wide."""
    rows = [line for line in sample if ROW.fullmatch(line)]
    return 2 * sum(bool(re.search("[2-9]", line)) for line in rows) > len(rows)


def read(lines: list[str]) -> ParsedMaze:
    cells = {}
    for number, line in text_file.maze_rows(lines, ROW.fullmatch, "num"):
        if found := ROW.fullmatch(line):
            x, y, *walls = map(int, found.groups())
            if (x, y) in cells:
                raise MazeError(f"Line {number} gives the cell {x} {y} again. Keep one.")
            cells[x, y] = sum(wall << bit for bit, wall in enumerate(walls))
        elif line:
            raise MazeError(f"Line {number} is not X Y N E S W, with 0 or 1 for each wall.")
    width, height = (1 + max(axis) for axis in zip(*cells, strict=True))
    check_size(width, height)
    closed = all(cells.get((width - 1, y), 0) & EAST for y in range(1, height - 1))
    if len(cells) < width * height or not closed:
        cause = f"The {len(cells):,} cells here don't make a whole {width}x{height} maze."
        raise MazeError(f"{cause} Is the file cut off?")
    rows = reversed(range(height))
    return ParsedMaze(from_walls(width, bytes(cells[x, y] for y in rows for x in range(width))))
