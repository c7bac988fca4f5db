"""Read a CSV file of the library pyamaze: (row, column) from 1, then 1 for each open side."""

import re

from mazes.core.errors import MazeError
from mazes.core.maze import check_size
from mazes.core.square import EAST, NORTH, SOUTH, WEST
from mazes.recognise.bitmasks import from_walls
from mazes.recognise.meanings import ParsedMaze

_HEADER = re.compile(r"(?i)\W*cell\W+e\W+w\W+n\W+s\W*")
_ROW = re.compile(r"\W*(\d{1,9})\W+(\d{1,9})" + r"\W+([01])(?:\.0)?" * 4 + r"\W*")


def claim(sample: list[str]) -> bool:
    return any(map(_HEADER.fullmatch, sample[:10]))


def read(lines: list[str]) -> ParsedMaze:
    header = next((at for at, line in enumerate(lines) if _HEADER.fullmatch(line[:200])), None)
    last = next((at for at in reversed(range(len(lines))) if _ROW.fullmatch(lines[at][:200])), -1)
    if header is None or last < header:
        raise MazeError('A pyamaze file has a line cell,E,W,N,S, then lines like "(1, 1)",1,0,0,1.')
    cells = {}
    for number, line in enumerate(lines[header + 1 : last + 1], header + 2):
        if found := _ROW.fullmatch(line[:200]):
            row, column, *doors = map(int, found.groups())
            sides = zip((EAST, WEST, NORTH, SOUTH), doors, strict=True)
            cells[column - 1, row - 1] = sum(side for side, is_open in sides if not is_open)
        elif re.search(r"\w", line):
            raise MazeError(f"Line {number} is not a cell and then 0 or 1 for E, W, N and S.")
    width, height = (1 + max(axis) for axis in zip(*cells, strict=True))
    check_size(width, height)
    walls = [cells.get((x, y)) for y in range(height) for x in range(width)]
    if None in walls or not all(wall and wall & EAST for wall in walls[width - 1 :: width]):
        cause = f"The {len(cells):,} cells here don't make a whole {width}x{height} maze."
        raise MazeError(f"{cause} Is the file cut off?")
    maze = from_walls(width, bytes(wall or 0 for wall in walls))
    return ParsedMaze(maze, (width - 1, height - 1), [(0, 0)])
