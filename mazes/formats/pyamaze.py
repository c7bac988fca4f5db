"""Read a CSV file of the library pyamaze: (row, column) from 1, then 1 for each open side."""

import csv
import re
from itertools import product

from mazes.core.errors import MazeError
from mazes.core.grid import Cell
from mazes.core.maze import check_size
from mazes.core.square import EAST, NORTH, SOUTH, WEST
from mazes.recognise.bitmasks import from_walls
from mazes.recognise.meanings import ParsedMaze

_SIDES = {"e": EAST, "w": WEST, "n": NORTH, "s": SOUTH}
_COLUMNS = {side: rf"(?P<{side}>[01])(?:\.0)?" for side in _SIDES}
_COLUMNS["cell"] = r"(?P<row>\d{1,9})\W+(?P<column>\d{1,9})"
_LONGEST = 2000  # characters of a line that are looked at


def claim(sample: list[str]) -> bool:
    return any(map(_is_header, sample[:10]))


def _fields(line: str) -> list[str]:
    """A cell is one field, even if it is not in quotes."""
    line = re.sub(r"\((\d+), *(\d+)\)", r"\1 \2", line[:_LONGEST].lower())
    separator = max(",;\t|", key=line.count)
    if separator not in line:
        return line.split()
    fields = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    return [field.strip(" '\"") for field in fields]


def _is_header(line: str) -> bool:
    """Its columns may be in any order, and among others."""
    return sorted(name for name in _fields(line) if name in _COLUMNS) == sorted(_COLUMNS)


def _cells(lines: list[str]) -> dict[Cell, int]:
    """The closed sides of each cell that is listed below the header."""
    header = next((at for at, line in enumerate(lines) if _is_header(line)), None)
    if header is None:
        return {}
    names = _fields(lines[header])
    others = {at for at, name in enumerate(names) if name not in _COLUMNS}
    row = re.compile(r"\W+".join(_COLUMNS[name] for name in names if name in _COLUMNS))
    cells, bad_line = {}, 0
    for number, line in enumerate(lines[header + 1 :], header + 2):
        kept = (field for at, field in enumerate(_fields(line)) if at not in others)
        if not (found := row.fullmatch(" ".join(re.findall(r"[\w.]+", " ".join(kept))))):
            if not bad_line and re.search(r"\w", line):
                bad_line = number  # unless it turns out to be a remark below the last cell
        elif bad_line:
            raise MazeError(f"Line {bad_line} is not a cell and 0 or 1 for each of E, W, N and S.")
        else:
            closed = sum(side for name, side in _SIDES.items() if found[name] == "0")
            cells[int(found["column"]) - 1, int(found["row"]) - 1] = closed
    return cells


def read(lines: list[str]) -> ParsedMaze:
    if not (cells := _cells(lines)):
        raise MazeError('A pyamaze file has a line cell,E,W,N,S, then lines like "(1, 1)",1,0,0,1.')
    width, height = (1 + max(axis) for axis in zip(*cells, strict=True))
    check_size(width, height)
    walls = bytes(cells.get((x, y), 0) for y in range(height) for x in range(width))
    is_full = all(cell in cells for cell in product(range(width), range(height)))
    if not (is_full and all(wall & EAST for wall in walls[width - 1 :: width])):
        cause = f"The {len(cells):,} cells here don't make a whole {width}x{height} maze."
        raise MazeError(f"{cause} Is the file cut off?")
    return ParsedMaze(from_walls(width, walls), (width - 1, height - 1), [(0, 0)])
