"""The 42 school's format: a hex digit of walls for each cell, then entry, exit and route."""

import re
from itertools import pairwise
from typing import BinaryIO

from mazes.core import bitmaps
from mazes.core.errors import MazeError
from mazes.core.grid import SOLID, Cell
from mazes.core.maze import Maze, check_size, wall_bits
from mazes.core.square import EAST, NORTH, SOUTH, WEST, side_of
from mazes.formats import text_file
from mazes.recognise import bitmasks
from mazes.recognise.meanings import ParsedMaze
from mazes.system import progress

_DIGITS = "0123456789ABCDEFabcdef"
_CELL = re.compile(r"\s*\(?(\d{1,9})\s*,\s*(\d{1,9})\)?\s*(#.*)?")


def _is_row(line: str) -> bool:
    line = line.strip()[:2000]
    return " " not in line and 4 * sum(char in _DIGITS for char in line) > 3 * len(line)


def claim(sample: list[str]) -> bool:
    """Whether it is hex digits, few of them 0 or 1, with two ends below or an outer wall."""
    rows = [line for line in sample if (_is_row(line) and len(line) > 1) or line in _DIGITS]
    digits = "".join(rows)
    has_ends = sum(bool(_CELL.fullmatch(line)) for line in sample) > 1
    if has_ends and re.match("[9BDF]", digits) and re.search("[C-F]", digits):
        return True  # corners as we write them, however open the field between
    if 4 * len(re.findall("[2-9A-Fa-f]", digits)) <= len(digits):
        return False
    if has_ends:
        return len(rows) > len(sample) - 8 and not all(" " in line for line in rows)
    even = [row for row in rows if not row.strip(_DIGITS) and len(row) == len(rows[-1])]
    return bool(re.search("[A-Fa-f]", digits)) and _has_outer_wall(even)


def _has_outer_wall(rows: list[str]) -> bool:
    """Whether these digits are a grid whose top and left are closed, but for two gaps."""
    if len(rows) < 2 or len(rows[0]) < 2:
        return False
    top = sum(int(digit, 16) & NORTH == 0 for digit in rows[0])
    left = sum(int(row[0], 16) & WEST == 0 for row in rows)
    return top + left <= 2


def read(lines: list[str]) -> ParsedMaze:
    stated = [(at, found) for at, line in enumerate(lines) if (found := _CELL.fullmatch(line))][-2:]
    above = lines[: stated[0][0]] if stated else lines
    given = [row for row in text_file.maze_rows(above, _is_row, "hex") if row[1]]
    if len(given) > 1 and re.fullmatch(r"\s*\d+x\d+", given[0][1].lower()):
        del given[0]
    rows = [line.strip() for _, line in given]
    width = len(rows[0])
    check_size(width, len(rows))
    text_file.check_characters(given, _DIGITS, "Use one hex digit for each cell.")
    for (number, _), row in zip(given, rows, strict=True):
        if len(row) != width:
            cause = f"Line {number} has {len(row)} cells, but line {given[0][0]} has {width}."
            raise MazeError(f"{cause} Make the rows equal.")
    walls = "".join(rows).translate({ord(digit): int(digit, 16) for digit in _DIGITS}).encode()
    if len(stated) < 2:
        if stated or sum(not cell & SOUTH for cell in walls[-width:]) > min(2, width // 4):
            fix = "Put them below it, with a comma in each. Or is the file cut off?"
            raise MazeError(f"A hex maze needs an entry x,y and an exit x,y. {fix}")
        return bitmasks.with_openings(width, walls)
    start, goal = ((int(found[1]), int(found[2])) for _, found in stated)
    return ParsedMaze(bitmasks.from_walls(width, walls), start, [goal])


def write(maze: Maze, route: list[Cell] | None, file: BinaryIO) -> None:
    if SOLID in wall_bits(maze):
        progress.remark("The format hex has no solid cells: they are written as closed ones.")
    digits = wall_bits(maze).translate(b"FEDCBA9876543210F".ljust(256))
    letters = {NORTH: "N", EAST: "E", SOUTH: "S", WEST: "W"}
    if not all(side_of(a, b) for a, b in pairwise(route or [])):
        progress.remark("The format hex has no letters for diagonal moves: the route is left out.")
        route = None
    way = "".join(letters[side_of(a, b)] for a, b in pairwise(route or []))
    ends = [f"{x},{y}" for x, y in (maze.start, maze.goal)]
    rows = [row.decode() for row in bitmaps.rows(digits, maze.width)]
    text_file.write(file, [*rows, "", *ends, way])
