"""Read rows of separated values: from a spreadsheet, or from the brackets of a program."""

import re
from collections import Counter
from collections.abc import Callable
from functools import lru_cache

from mazes.core.errors import MazeError
from mazes.core.maze import check_size
from mazes.formats import text_file
from mazes.formats.text_file import NumberedLines
from mazes.recognise import evidence, symbols
from mazes.recognise.table import Codes, Table, of_rows

Split = Callable[[str], list[str]]

_loosely: Split = re.compile(r"""'.?'|"[^"]{0,12}"|[^\s,;"'\[\]{}()]+""").findall
_GROUP = re.compile(r"[\[{(]([^\[\]{}()]+)[\]})]")
_MATLAB = re.compile(r"\[[^\"']{1,1000000}\]")  # one pair of brackets, with a row to a line or ;
_BETWEEN = re.compile(r"(?:[\s,;\\]|(?://|#).*|/\*.{0,200}?\*/|new \w+\[\]|[a-z.]*array|\bc\b)*+")


@lru_cache(1024)
def _is_entry(text: str) -> bool:
    symbol = symbols.of(text)
    if re.fullmatch(r"\s*(0\d+|\d{4,}|1[01]1)\s*", text):
        return False  # a run of squares
    return len(symbol) == 1 or symbol in symbols.WORDS or bool(symbols.NUMBER.fullmatch(symbol))


def _at(separator: str) -> Split:
    return lambda line: line.split(separator) if line else []


def splitter(sample: list[str]) -> Split | None:
    """A function that splits these rows into entries. None if each character is a square."""
    for separator in "\t;,|":
        if _separates(separator, sample):
            return _at(separator)
    rows = list(map(_loosely, sample))
    return _loosely if not _has_runs(rows) and _are_spaced_out(rows) else None


def _widths(rows: list[list[str]]) -> Counter[int]:
    """How many rows of entries there are of each length."""
    return Counter(len(row) for row in rows if len(row) > 1 and _are_entries(row[:100]))


def _separates(separator: str, sample: list[str]) -> bool:
    """Whether it splits most lines into entries. A tab or a | must make most of those as long."""
    widths = _widths([line.split(separator) for line in sample])
    neat = widths.total()
    are_most = 2 * neat > len(sample) or (neat > 2 and 2 * neat == len(sample))
    return are_most and (separator in ",;" or 2 * max(widths.values()) > neat)


def _has_runs(rows: list[list[str]]) -> bool:
    """Whether something between spaces is several squares of a drawing, such as ### or S..E."""
    seen = {entry for row in rows for entry in row}
    squares = {entry for entry in seen if len(entry) == 1 and not entry.isdigit()} | symbols.WALLS
    runs = [entry for entry in seen if not _is_entry(entry) and entry[0] not in "\"'"]
    return any(squares & set(run) or re.search(r"(.)\1\1|^[SE.]+$", run) for run in runs)


def _are_spaced_out(rows: list[list[str]]) -> bool:
    """Whether the spaces that these rows were split at are separators, and not squares."""
    widths = _widths(rows)
    width = max(widths, key=lambda width: (widths[width], width), default=0)
    if not width or 2 * widths[width] < len(rows):
        return False
    full = [row for row in rows if len(row) == width]
    uneven = sum(len(row) != width and not all(map(str.isdigit, row)) for row in rows)
    used = {symbols.of(entry) for row in full for entry in set(row)}
    all_zeros = used == {"0"} and len(full) == len(rows)
    if all_zeros or (used - symbols.PLAIN and len(used - symbols.MARKS) > 1):
        are_numbers = all(symbols.NUMBER.fullmatch(row[0]) for row in filter(None, rows[-2:]))
        return are_numbers or uneven < 2  # or the rows are uneven because a space is a square
    # In a drawing, a space is floor. It only separates if something else is the floor.
    columns = {x for row in full for x, entry in enumerate(row) if entry in (".", "0")}
    return not uneven and len(full) > 1 and len(columns) > 1


def _are_entries(row: list[str]) -> bool:
    """Whether two thirds of the row are entries; or all of it, if it is short."""
    if len(row) < 4:
        return bool(row) and all(map(_is_entry, row))
    return 3 * sum(map(_is_entry, row)) >= 2 * len(row)


def table(rows: NumberedLines, split: Split) -> Table:
    given = [row for row in rows if row[1]]
    check_size(len(split(given[0][1])) or 1, len(given))
    if _is_heading(split(given[0][1])) and len(given) > 2:
        del given[0]
    labelled = len(given) > 3 and _is_heading([split(line)[0] for _, line in given if split(line)])
    codes, first = Codes(), 1 if labelled else 0
    found = [codes.row(split(line)[first:]) for _, line in given]
    numbers = [number for number, _ in given]
    if " " not in codes.names:
        return codes.table(found, numbers)
    return _without_margin(codes, found, numbers)


def _is_heading(row: list[str]) -> bool:
    """Whether it counts or names the columns, as a spreadsheet does."""
    names = [symbols.of(entry) for entry in row if entry.strip('" ')]
    for first in "0", "1", "A", "a":
        if len(names) > (2 if first.isalpha() else 3) and names[0] == first:
            if first.isalpha():
                return names[:26] == [chr(ord(first) + n) for n in range(len(names[:26]))]
            return names == [str(int(first) + n) for n in range(len(names))]
    return False


def _without_margin(codes: Codes, rows: list[bytes], numbers: list[int]) -> Table:
    """Empty entries are a margin round the maze, or else they are its floor."""
    blank = bytes([codes.names.index(" ")])
    filled = [y for y, row in enumerate(rows) if row.strip(blank)]
    if not filled:
        return codes.table(rows, numbers)
    left = min(len(rows[y]) - len(rows[y].lstrip(blank)) for y in filled)
    right = max(len(rows[y].rstrip(blank)) for y in filled)
    lines = [numbers[y] for y in filled]
    if "0" in codes.names:
        found = codes.table([rows[y][left:].rstrip(blank) for y in filled], lines)
        found.margin = left
        if " " in found.counts:
            fix = "Fill it in, with 1 for wall or 0 for floor."
            raise MazeError(f"{found.where(found.first(' '))}: an entry is empty. {fix}")
        return found
    check_size(right - left, len(filled))
    inner = codes.table([rows[y][left:right].ljust(right - left, blank) for y in filled], lines)
    inner.margin = left
    if " " not in inner.counts or evidence.is_fenced(inner.plane(" "), inner.width):
        return inner
    check_size(width := max(map(len, rows)), len(rows))
    return codes.table([row.ljust(width, blank) for row in rows], numbers)


def bracketed(text: str) -> list[Table]:
    """The tables whose rows are in brackets, in whatever language: {{1,0},{0,1}}, [[1. 0.]...]."""
    if sum(map(text.count, "]})")) > text_file.MAX_LINES // 8:
        return []
    runs: list[list[re.Match[str]]] = []
    for group in _GROUP.finditer(text):
        row = _loosely(group[1][:500])
        if runs and _BETWEEN.fullmatch(text, runs[-1][-1].end(), group.start()):
            runs[-1].append(group)
        elif len(row) > 1 and _are_entries(row[:20]):
            runs.append([group])
    tables = []
    if [len(run) for run in runs] == [1] and _MATLAB.fullmatch(runs[0][0][0]):
        rows = [row for line in re.split(r"[;\n]", runs[0][0][1]) if (row := _loosely(line))]
        if len(rows) > 1:
            tables.append(of_rows(rows))
    for run in (run for run in runs if len(run) > 1):
        row = _loosely(run[0][1])
        places = len(row) == 2 and not all(set(_loosely(hit[1])) <= symbols.BINARY for hit in run)
        if not places:
            tables.append(_of_groups(text, run, len(row)))
    return tables


def _of_groups(text: str, run: list[re.Match[str]], width: int) -> Table:
    check_size(width, len(run))
    numbers, at, line = [], 0, 1
    for group in run:
        line += text.count("\n", at, at := group.start())
        numbers.append(line)
    if re.compile(r"\s*,\s*[\[{(]\s*[-\d'\"]").match(text, run[-1].end()):
        raise MazeError(f"The row after line {line} is never closed. Is the file cut off?")
    codes = Codes()
    return codes.table([codes.row(_loosely(group[1])) for group in run], numbers)
