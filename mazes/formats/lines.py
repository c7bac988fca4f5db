"""The lines format: a maze drawn with +---+ and |, or in box-drawing characters.

A post is a corner where walls may meet.
"""

import re
from math import gcd
from typing import BinaryIO

from mazes.core import bitmaps
from mazes.core.errors import MazeError
from mazes.core.grid import Cell
from mazes.core.maze import Maze, check_size, goals_of
from mazes.core.square import EAST, NORTH, SOUTH, WEST
from mazes.formats import ends, text_file
from mazes.formats.text_file import NumberedLines
from mazes.recognise import symbols
from mazes.recognise.meanings import ParsedMaze
from mazes.system import progress

_ALL_SIDES = NORTH | EAST | SOUTH | WEST
_ACROSS, _DOWN = "-─━═", "|│┃║"
_BOX = "".join(map(chr, range(0x2500, 0x2580)))
_POSTS = "+o" + "".join(char for char in _BOX if char not in _ACROSS + _DOWN)
_TRAIL, _ARROWS = "".join(symbols.TRAIL), "".join(symbols.ARROWS)
_ALPHABET = _ACROSS + _DOWN + _POSTS + " #" + ends.MARKS + _TRAIL + _ARROWS
_drawn = text_file.row_test(_ALPHABET)
_VERTICAL = re.compile(f"[{re.escape(_POSTS + _DOWN)}]")
_HORIZONTAL = re.compile(f"[{re.escape(_POSTS + _ACROSS)}]")
_TAKE_TURNS = "rows of posts and of cells must take turns."


def _is_row(line: str) -> bool:
    return _drawn(line) and bool(_VERTICAL.search(line))


def claim(sample: list[str]) -> bool:
    """Whether it is rows of posts and strokes, and not squares that happen to be - or +."""
    rows = list(filter(_is_row, sample))
    if not (walls := list(filter(_is_wall, rows))) or "#" in walls[0]:
        return False
    others = [line for line in sample if len(line) == len(walls[0]) and not _is_row(line)]
    upright = any(re.search(f"[{_DOWN}]", row) for row in rows) or len(rows) < 4
    framed = len(rows) > 3 and all(re.fullmatch(r"\|[^+o-]*", row) for row in rows[1:-1])
    return upright and not framed and (len(others) < 2 or 2 * len(others) < len(rows))


def _is_wall(row: str) -> bool:
    return 4 * sum(map(row.count, _ACROSS)) >= len(row.strip())


def _is_whole(rows: NumberedLines) -> bool:
    return len(rows) > 2 and _is_wall(rows[0][1]) and _is_wall(rows[-1][1])


def _pitch(places: set[int], usual: tuple[int, ...], most: int) -> int:
    """The distance between posts. With few walls it could be several, so prefer the usual."""
    common = gcd(*places)
    return common if common <= most else next((n for n in usual if common % n == 0), common)


def _cell_width(rows: NumberedLines) -> int:
    """The characters across that a cell takes."""
    for number, row in rows[0], rows[-1]:
        if not _HORIZONTAL.search(row) or len(row) != len(rows[0][1]) or len(rows) < 3:
            raise MazeError(f"Line {number}: the outer wall is not whole. Is the file cut off?")
    posts = {len(rows[0][1]) - 1, *(x for _, x in _uprights([rows[0], rows[-1]]))}
    uprights = _uprights(rows[:400])
    if (across := _pitch(posts | {x for _, x in uprights}, (4, 2, 3), 7)) > 1:
        return across
    expected = max(2, _pitch(posts, (4, 2, 3), 7))  # so that a stray wall can be pointed at
    for number, x in uprights:
        if x % expected:
            raise MazeError(f"Line {number}, column {x + 1}: this wall is out of line. Move it.")
    raise MazeError(f"Line {rows[0][0]}: {_TAKE_TURNS}")


def _uprights(rows: NumberedLines) -> list[tuple[int, int]]:
    return [(number, hit.start()) for number, row in rows for hit in _VERTICAL.finditer(row)]


def _cell_height(rows: NumberedLines) -> int:
    """The lines down that a cell takes."""
    post_rows = {y for y, (_, row) in enumerate(rows) if _HORIZONTAL.search(row)}
    down = _pitch(post_rows, (2, 3), 3)
    for y, (number, row) in enumerate(rows):
        if row[len(rows[0][1]) :].strip(_ARROWS + ends.MARKS + " "):
            raise MazeError(f"Line {number} is longer than the top wall. Shorten it.")
        if down < 2 and (y in post_rows) != (y % 2 == 0):
            raise MazeError(f"Line {number}: {_TAKE_TURNS}")
    return down


def _open(chars: str, walls: str) -> bytes:
    return bytes(char not in walls for char in chars)


def _usual_marks(rows: NumberedLines) -> NumberedLines:
    """The rows with S and E for unknown symbols, if there is one for each unmarked end."""
    text = "".join(line for _, line in rows)
    used = set(text)
    strange = sorted(used - set(_ALPHABET))[:3]
    if not all(map(str.isdigit, strange)):
        strange.sort(key=lambda char: (symbols.lateness(char), text.find(char)))
    missing = [
        end for end, marks in (("S", ends.STARTS), ("E", ends.GOALS)) if not used & set(marks)
    ]
    if not strange or len(strange) != len(missing) or any(text.count(c) > 1 for c in strange):
        return rows
    roles = {"S": "the start", "E": "the goal"}
    said = [f"{symbols.name(c)} as {roles[end]}" for c, end in zip(strange, missing, strict=True)]
    progress.remark(f"Read {symbols.series(said)}.")
    usual = str.maketrans("".join(strange), "".join(missing))
    return [(number, line.translate(usual)) for number, line in rows]


def read(lines: list[str], nth: int | None = None) -> ParsedMaze:
    body = text_file.maze_rows(lines, _is_row, "lines")
    given = text_file.pick(text_file.split_mazes(body, _is_row, _is_whole), nth)
    margin = text_file.indent(given[0][1])
    given = _usual_marks(given)
    text_file.check_characters(given, _ALPHABET, "Use + - and | for walls, and S and E.")
    rows = [(number, line[margin:].replace(" ->", "  >")) for number, line in given if line]
    check_size(max(1, len(rows[0][1]) // 8), len(rows) // 3 + 1)
    across, down = _cell_width(rows), _cell_height(rows)
    width, height = len(rows[0][1]) // across, len(rows) // down
    check_size(width, height)
    text = [row.ljust(width * across + 1)[: width * across + 1] for _, row in rows]
    levels = text[1::down]
    sides = [_open(row[::across], _DOWN + _POSTS) for row in levels]
    doors = [_open(row[across // 2 :: across], _ACROSS) for row in text[::down]]
    floor = b"".join(_open(row[across // 2 :: across], "#") for row in levels)
    maze = bitmaps.from_doors(width, floor, b"".join(row[1:] for row in sides), b"".join(doors[1:]))
    openings = [((x, 0), True) for x in range(width) if doors[0][x]]
    openings += [((0, y), True) for y in range(height) if sides[y][0]]
    openings += [((x, height - 1), False) for x in range(width) if doors[-1][x]]
    openings += [((width - 1, y), False) for y in range(height) if sides[y][-1]]
    if (gaps := sum(doors[-1])) > 2 and 4 * gaps >= width and len(openings) - gaps <= 2:
        cause = f"Line {rows[-1][0]}: the bottom wall has {gaps} gaps, like a row inside the maze."
        progress.remark(f"{cause} Is the file cut off?")

    def cell(x: int, y: int) -> Cell:
        return min(x // across, width - 1), min(y // down, height - 1)

    return ParsedMaze(maze, *ends.marks(rows, cell, lambda x: x + margin + 1), openings)


def draw(maze: Maze, route: list[Cell] | None, across: str, down: str, posts: str) -> list[str]:
    """Four characters by two for each cell. `posts` is indexed by the sides that have a wall."""
    ends.warn_if_same(maze)
    thin = maze.copy()
    thin.blocks = False
    marks = dict.fromkeys(bitmaps.squares_along(thin, route or []), ".")
    marks |= {bitmaps.square_of(thin, goal): "E" for goal in goals_of(maze)}
    marks[bitmaps.square_of(thin, maze.start)] = "S"
    floor = bitmaps.squares(thin)
    edge = bitmaps.ones(floor[0])
    lines = []
    for y, row in enumerate(floor):
        above = floor[y - 1] if y > 0 else edge
        below = floor[y + 1] if y + 1 < len(floor) else edge
        beside, parts = b"\1" + row + b"\1", []
        for x, is_open in enumerate(row):
            if is_open:
                parts.append(marks.get((x, y), " ").center(3 if x % 2 else 1))
            elif x % 2:
                parts.append("###" if y % 2 else across * 3)
            elif y % 2:
                parts.append(down)
            else:
                gaps = above[x] * NORTH + beside[x + 2] * EAST + below[x] * SOUTH + beside[x] * WEST
                parts.append(posts[_ALL_SIDES - gaps])
        lines.append("".join(parts))
    return lines


def write(maze: Maze, route: list[Cell] | None, file: BinaryIO) -> None:
    text_file.write(file, draw(maze, route, "-", "|", "+" * 16))
