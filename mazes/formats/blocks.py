"""The blocks format: a drawing with one character for each square. We write # for wall."""

import re
from typing import BinaryIO

from mazes.core import bitmaps
from mazes.core.errors import MazeError
from mazes.core.grid import Cell
from mazes.core.maze import MAX_CELLS, Maze, check_size, floor_of, goals_of
from mazes.formats import ends, text_file
from mazes.formats.text_file import NumberedLines
from mazes.recognise import symbols
from mazes.recognise.meanings import ParsedMaze
from mazes.recognise.table import Codes, Table, of_text
from mazes.system import progress

SIZE = re.compile(r"\s*(\d{1,12})\s+(\d{1,12})")
USUAL_CHARS = "".join(name for name in symbols.PLAIN if len(name) == 1)
is_row = text_file.row_test(USUAL_CHARS)


def table(lines: list[str], rows: NumberedLines, numbers: list[tuple[int, list[int]]]) -> Table:
    """The squares of a drawing. `numbers` are the lines of numbers above it."""
    drawn = {char for _, line in text_file.sample_rows(rows) for char in line}
    if len(numbers) == 1 and SIZE.fullmatch(lines[numbers[0][0]]) and drawn <= symbols.PLAIN:
        try:
            return sized(lines, numbers[0][0], rows)
        except MazeError:
            if not _bordered(rows):  # or the line counts something else, and isn't needed
                raise
    margin = min(text_file.indent(line) for _, line in rows if line)
    rows, pitch = _narrowed([(number, line[margin:]) for number, line in rows])
    has_spaces = any(" " in line for _, line in rows) or drawn <= {*symbols.PLAIN, *"Xx@■▓▒"}
    if _is_wall(rows[0][1]) or not has_spaces:
        rows = [row for row in rows if row[1]]  # here a blank line is no row
    texts, line_numbers = [line for _, line in rows], [number for number, _ in rows]
    if has_spaces:
        found = of_text(texts, _longest(rows))
    else:  # nothing says what a short row would end in
        check_size(len(texts[0]), len(texts))
        codes = Codes()
        found = codes.table(list(map(codes.row, texts)), line_numbers)
    found.lines, found.margin, found.pitch, found.unit = line_numbers, margin, pitch, "column"
    return found


def _narrowed(rows: NumberedLines) -> tuple[NumberedLines, int]:
    """The rows with one character for each square, and how many columns a square took."""
    pitch = 1
    if not any(line[1::2].strip() for _, line in rows):  # a space after each square?
        narrow = [(number, line[::2]) for number, line in rows]
        if len(rows) > 2 and _bordered(narrow):
            rows, pitch = narrow, 2
    if not rows[0][1].isascii():  # two spaces are as wide as an emoji
        narrow = [(number, line.replace("  ", " ")) for number, line in rows]
        if _longest(narrow) == len(rows[0][1]) < _longest(rows):
            rows = narrow
    return rows, pitch


def _longest(rows: NumberedLines) -> int:
    return max(len(line) for _, line in rows)


def _is_wall(line: str) -> bool:
    """Whether it is a wall, but for a gap or two."""
    line = line.strip()
    wall = max(set(line[:200]) - symbols.FLOORS - symbols.MARKS, key=line.count, default="#")
    gaps = re.findall(f"[^#%█{re.escape(wall)}]+", line)
    return len(gaps) <= 2 and len("".join(gaps)) < 0.4 * len(line)


def _bordered(rows: NumberedLines) -> bool:
    top, bottom = rows[0][1], rows[-1][1]
    return _is_wall(top) and _is_wall(bottom) and len(bottom) >= len(top) - 2


def sized(lines: list[str], header: int, rows: NumberedLines) -> Table:
    """Rows under a ROWS COLS line, which keeps floor at the edges from being lost."""
    height, width = map(int, lines[header].split())
    check_size(width, height)
    margin = min(text_file.indent(line) for line in (lines[header], *(r for _, r in rows)) if line)
    longest = max((len(line) - margin for _, line in rows), default=0)
    if (len(rows), longest) == (width, height):
        width, height = height, width  # it is a size line, the other way round
    said = f"Line {header + 1} gives {height} rows of {width}"
    if len(filled := [row for row in rows if row[1]]) == height:
        rows = filled
    elif rows and rows[-1][0] > header + 1 + height:
        raise MazeError(f"{said}, but there are more rows. Fix one or the other.")
    else:
        first = header + 1
        after = lines[first : first + height]
        if len(after) < height or (after[-1] and not is_row(after[-1])):
            raise MazeError(f"{said}, but there are only {len(rows)}. Is the file cut off?")
        rows = list(enumerate(after, first + 1))
    if longest > width:
        raise MazeError(f"{said}, but a row has {longest}. Fix one or the other.")
    found = of_text([line[margin:] for _, line in rows], width)
    found.lines, found.margin, found.unit = [number for number, _ in rows], margin, "column"
    return found


def with_covered_start(parsed: ParsedMaze, table: Table) -> ParsedMaze:
    """Under a size line, a dot at the top left is the start: the C++ solvers write over the S."""
    covered = not parsed.start and table.names[table.codes[0]] == "."
    return parsed._replace(start=(0, 0)) if covered else parsed


def check_bottom(parsed: ParsedMaze, rows: NumberedLines) -> None:
    """Warn of a maze that has a wall on every side but the bottom, as it may be cut off."""
    maze = parsed.maze
    floor, width = floor_of(maze), maze.width
    three = floor[:width] + floor[:-width:width] + floor[width - 1 : -width : width]
    if not maze.blocks or maze.height < 3 or three.count(1) > min(2, len(three) // 5):
        return
    if len(rows[-1][1]) < len(rows[0][1]) - 2 and 0 in floor[-width:]:
        raise MazeError(f"Line {rows[-1][0]} stops short of the others. Is the file cut off?")
    bottom = floor[-width:]
    has_end = any(end and end[1] == maze.height - 1 for end in (parsed.start, *parsed.goals))
    is_entrance = has_end and 0 not in bottom.strip(b"\0") and 2 * bottom.count(1) <= width
    if bottom.count(1) > max(2, width // 4) and not is_entrance:
        progress.remark(f"There is no bottom wall at line {rows[-1][0]}. Is the file cut off?")


def draw(maze: Maze, route: list[Cell] | None, wall: str = "#", floor: str = " ") -> list[str]:
    """The maze as rows of characters, with its route and ends."""
    ends.warn_if_same(maze)
    rows = [row.translate((wall + floor).encode().ljust(256)) for row in bitmaps.squares(maze)]
    if len(rows) * len(rows[0]) > MAX_CELLS:
        progress.remark("As squares this maze is too large to be opened again. Keep it as json.")
    for x, y in bitmaps.squares_along(maze, route or []):
        rows[y][x] = ord(".")
    for cell, mark in *((goal, "E") for goal in goals_of(maze)), (maze.start, "S"):
        x, y = bitmaps.square_of(maze, cell)
        rows[y][x] = ord(mark)
    return [row.decode() for row in rows]


def write(maze: Maze, route: list[Cell] | None, file: BinaryIO) -> None:
    rows = draw(maze, route)
    edges = [*rows, "".join(row[0] for row in rows), "".join(row[-1] for row in rows)]
    if any(map(str.isspace, edges)) or not all(map(is_row, (rows[0], rows[-1]))):
        rows.insert(0, f"{len(rows)} {len(rows[0])}")  # or that floor would be taken for margin
    text_file.write(file, rows)
