"""Read a text as a table of symbols: one character for each square, or separated values.

The rows are found among titles and remarks by what they are made of. Nothing here knows what a
symbol means, but a line that might be a row is kept, to be refused if need be.
"""

import re
from collections import Counter
from collections.abc import Callable

from mazes.core.errors import MazeError
from mazes.formats import blocks, text_file
from mazes.formats.tables import headers, values
from mazes.formats.tables.values import Split
from mazes.formats.text_file import NumberedLines
from mazes.recognise import bitmasks, legend, symbols
from mazes.recognise.meanings import Choices, ParsedMaze
from mazes.system import progress

Test = Callable[[str], bool]

_PUNCTUATION = dict.fromkeys(map(ord, " \t,;\"'[]{}()"))
_AS_ZERO = re.compile(rf"(?i)\b({'|'.join(symbols.WORDS)})\b|-?\d(\.\d+(e[-+]\d+)?|e[-+]\d+)?")
_RULER = re.compile(r"\s*([-=_~`\"'])\1\1+|\s*```\w*")


def read(lines: list[str], choices: Choices) -> ParsedMaze:
    lines = text_file.unquoted(lines)
    if not (is_row := _row_test(lines)):
        raise MazeError("There is no maze in this file. For the formats, see: mazes list")
    body = text_file.maze_rows(lines, is_row, "blocks")
    split = values.splitter([line for _, line in text_file.sample_rows(body) if is_row(line)])
    entries = split or list
    part = text_file.pick(_mazes(body, is_row, entries, choices.nth), choices.nth)
    rows = headers.trimmed(_widened(part, lines, entries), entries)
    above = headers.numbers_from(lines, rows[0][0] - 2, -1)
    below = headers.numbers_from(lines, rows[-1][0], 1)
    table = values.table(rows, split) if split else blocks.table(lines, rows, above)
    if "S" in table.counts and table.counts.keys() <= {*"01SE."}:
        table.as_we_write = bool(re.fullmatch(r"[01SE.](,[01SE.])*", lines[0]))
    numbers = [number for _, line in above + below for number in line]
    pairs = headers.ends(numbers, table)
    parsed = bitmasks.read(table, choices, pairs) or legend.read(table, choices, pairs)
    if len(numbers) == 2 and above and not split:
        parsed = blocks.with_covered_start(parsed, table)
    blocks.check_bottom(parsed, rows)
    return parsed


def _ink(line: str) -> str:
    """The line without its punctuation, with a 0 for each number or word that may be an entry."""
    line = line.strip()[:2000]
    if not (ink := line.translate(_PUNCTUATION)):
        return line.replace(" ", "") if "[]" in line else ""
    if len(ink) == len(line):
        return re.sub(r"\d", "0", ink)
    ink, entries = _AS_ZERO.subn("0", line)
    return (ink if entries > 2 else re.sub(r"\d", "0", line)).translate(_PUNCTUATION)


def _common_chars(sample: list[str]) -> set[str]:
    """The characters that fill several lines. 0 stands for any number."""
    votes: Counter[str] = Counter()
    for line in sample:
        top = Counter(ink := _ink(line)).most_common(2)
        if sum(n for _, n in top) > 0.7 * len(ink) and not headers.is_short(line, 2):
            votes.update(char for char, n in top if n > 1 and not _RULER.fullmatch(line))
    common = {char for char, n in votes.items() if n > 1}
    binary = [line for line in sample if re.fullmatch(r"[01SE.,]*[01,][01SE.,]*|[01 ]+", line)]
    if not all(map(blocks.SIZE.fullmatch, binary)) or binary == sample:
        common.add("0")
    return common


def _row_test(lines: list[str]) -> Test | None:
    """A test for lines that are mostly of the symbols that fill several lines, or of usual ones."""
    sample = text_file.sample(lines)
    common = _common_chars(sample)
    alphabet = "".join(common) + blocks.USUAL_CHARS
    known, blank = dict.fromkeys(map(ord, alphabet)), dict.fromkeys(map(ord, common), " ")

    def is_row(line: str) -> bool:
        if not (ink := _ink(line)) or _RULER.fullmatch(line):
            return False
        if 2 * len(ink.translate(known)) >= len(ink):
            return False
        prose = all(text_file.WORD.search(text.translate(blank)) for text in (line[:2000], ink))
        return not prose or _is_fence(ink, 0.8)

    return is_row if any(map(is_row, sample)) else None


def _is_fence(entries: list[str] | str, share: float = 0.7) -> bool:
    """Whether a row is nearly all one symbol."""
    ((symbol, n),) = Counter(entries or " ").most_common(1)
    return symbol.strip() not in ("", ".") and n >= share * len(entries)


def _mazes(
    body: NumberedLines, is_row: Test, entries: Split, nth: int | None
) -> list[NumberedLines]:
    """The runs of rows between blank lines, titles and size lines, if each is a maze."""
    width = headers.usual_width(body, entries)

    def is_inside(line: str) -> bool:
        size = headers.is_short(line, 3) and len(entries(line)) < min(width, 6)
        return not size and is_row(line)

    groups = text_file.split_mazes(body, is_inside, lambda rows: len(rows) > 1)
    if len(groups) == 1 or nth or all(_is_walled(group, entries) for group in groups):
        return groups
    if all(any("S" in line for _, line in group) for group in groups):
        return groups
    titles = sum(bool(line) for _, line in body) - sum(map(len, groups))
    if titles >= len(groups) - 1:
        return groups
    has_blank_floor = any(" " in entries(line) for _, line in text_file.sample_rows(body))
    if not has_blank_floor:
        if len({headers.usual_width(group, entries) for group in groups}) > 1:
            return groups
        progress.remark("Read as one maze, across its blank lines. If not, --nth picks one.")
    return [body]


def _is_walled(rows: NumberedLines, entries: Split) -> bool:
    table = [entries(line.strip()) or [" "] for _, line in rows]
    edge = table[0] + table[-1] + [entry for row in table[1:-1] for entry in (row[0], row[-1])]
    return len(table) > 2 and len(table[0]) > 3 and _is_fence(edge, 0.8) and _is_fence(table[-1])


def _widened(rows: NumberedLines, lines: list[str], entries: Split) -> NumberedLines:
    """The rows, and the lines next to them that are as wide and look like rows too."""
    width = headers.usual_width(rows, entries)
    used = {entry for _, line in text_file.sample_rows(rows) for entry in entries(line)}

    def belongs(at: int, edge: str) -> bool:
        if not 0 <= at < len(lines) or len(row := entries(lines[at])) != width or width < 3:
            return False
        if entries is not list:
            return 2 * sum(entry in used for entry in row) >= width
        if _is_fence(edge.strip()) and not set(row) <= used:
            return False
        if (ruler := _RULER.fullmatch(lines[at])) or _is_fence(row):
            return set(row) <= used or (_is_fence(row) and (edge[:1] == "|" or not ruler))
        return 3 * sum(entry in used for entry in row if entry != " ") >= width

    first, last = rows[0][0] - 1, rows[-1][0] - 1
    while belongs(first - 1, lines[first]):
        first -= 1
    while belongs(last + 1, lines[last]):
        last += 1
    return list(enumerate(lines[first : last + 1], first + 1))
