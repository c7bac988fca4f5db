"""A matrix of 0 and 1, where 1 is wall, apart by anything or by nothing."""

import re
from typing import BinaryIO

from mazes import grid, planes
from mazes.errors import MazeError
from mazes.formats import blocks, ends, lines_of
from mazes.formats.ends import Reading
from mazes.grid import Cell, Maze

_ENTRIES = "01" + ends.MARKS + ".*"
_APART = " ,;\t\"'[]{}"  # so that a spreadsheet's export and a program's literal both open
_DROP = dict.fromkeys(map(ord, _APART))
_FLOOR = {ord(char): int(char != "1") for char in _ENTRIES}


def _entries(line: str) -> list[str]:
    words = re.findall(f"[^{re.escape(_APART)}]+", line)
    return list(words[0]) if len(words) == 1 else words


def _is_row(line: str) -> bool:
    entries = _entries(line[:2000])
    good = sum(len(entry) == 1 and entry in _ENTRIES for entry in entries)
    return 2 * good > len(entries) and not re.search(r"^\s*#|[^\W\d]{3}", line[:2000])


def claim(sample: list[str]) -> int:
    return sum(map(_is_row, sample)) * any(re.search("[01,;]", line) for line in sample)


def read(lines: list[str]) -> Reading:
    given = [row for row in lines_of.body(lines, _is_row, "matrix") if row[1].strip(_APART)]
    rows = [(number, line.translate(_DROP)) for number, line in given]
    width = len(rows[0][1])
    grid.check_size(width, len(rows))
    lines_of.refuse_strangers(given, _ENTRIES + _APART, "Use 1 for wall, 0 for floor, S and E.")
    for number, row in rows:
        if len(row) != width:
            cause = f"Line {number} has {len(row)} entries, but line {rows[0][0]} has {width}."
            raise MazeError(f"{cause} Make the rows equal.")
    maze = planes.from_squares(width, "".join(row for _, row in rows).translate(_FLOOR).encode())
    return Reading(maze, *ends.marks(rows, lambda x, y: (x, y)), ends.gaps(maze))


def write(maze: Maze, route: list[Cell] | None, file: BinaryIO) -> None:
    lines_of.put(file, map(",".join, blocks.draw(maze, route, wall="1", floor="0")))
