"""Read a maze that is drawn with _ under a cell and | beside it, one line for each row."""

import re
from itertools import pairwise
from math import gcd

from mazes.core.errors import MazeError
from mazes.core.maze import check_size
from mazes.core.square import EAST, NORTH, SOUTH, WEST
from mazes.formats import ends, text_file
from mazes.recognise import bitmasks
from mazes.recognise.meanings import ParsedMaze

_ALPHABET = "_| .*" + ends.MARKS
_is_row = text_file.row_test(_ALPHABET)


def claim(sample: list[str]) -> bool:
    rows = list(filter(_is_row, sample))
    if len(rows) < 3 or not re.fullmatch(r"[_ .]*_[_ .]*", rows[0]):
        return False
    return sum("|" in row for row in rows) >= len(rows) - 2 and "#" not in "".join(rows)


def _uprights(rows: list[str]) -> tuple[int, int]:
    """The columns from one upright wall to the next, and the column of the last."""
    pitch = gcd(*{hit.start() for row in rows for hit in re.finditer(r"\|", row)})
    right = max(row.rfind("|") for row in rows)
    if pitch < 2 or len(rows) < 2 or max(map(len, rows)) > right + 1:
        raise MazeError("The upright walls here don't keep to even columns. Line them up.")
    if pitch % 2 == 0:  # with few walls, it may span several cells
        pitch = next(usual for usual in (4, 3, 2) if pitch % usual == 0)
    return pitch, right


def read(lines: list[str]) -> ParsedMaze:
    given = [row for row in text_file.maze_rows(lines, _is_row, "underscores") if row[1]]
    text_file.check_characters(given, _ALPHABET, "Use _ and | for walls, and S and E.")
    margin = min(text_file.indent(line) for _, line in given)
    rows = [(number, line[margin:]) for number, line in given]
    pitch, right = _uprights([line for _, line in rows])
    width = right // pitch
    check_size(width, len(rows) - 1)
    text = [line.ljust(right + 1) for _, line in rows]
    walls = bytearray()
    for above, line in pairwise(text):
        for x in range(0, right, pitch):
            inside = slice(x + 1, x + pitch)
            if above is not text[0] and pitch == 2 and line[x + 1] in ends.MARKS:
                raise MazeError("A mark hides whether there is a wall under it. Take it out.")
            sides = {
                NORTH: "_" in above[inside],
                EAST: line[x + pitch] == "|",
                SOUTH: "_" in line[inside],
                WEST: line[x] == "|",
            }
            walls.append(sum(side for side, stands in sides.items() if stands))
    start, goals = ends.marks(rows[1:], lambda x, y: (min(x // pitch, width - 1), y))
    return bitmasks.with_openings(width, walls)._replace(start=start, goals=goals)
