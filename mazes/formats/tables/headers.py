"""Read the lines of numbers above and below a maze's rows, which give its size or its ends."""

import re
from collections import Counter
from collections.abc import Callable

from mazes.formats import text_file
from mazes.formats.tables.values import Split
from mazes.formats.text_file import NumberedLines
from mazes.recognise import stated
from mazes.recognise.table import Table

_LABEL = r"(?i)[a-z_]{3,}|\b[xywhnm](?= *[=:])"
_KNOWN = re.compile(r".|start|begin|entr.*|goal|end|finish|exit|target|(size|row|col|wid|hei).*")
_NUMBERS = re.compile(r"[\s,;:=x×()\[\]\"]*(\d{1,12}\b[\s,;:=x×()\[\]\"]*|\d{1,12}[x×]){1,6}")


def is_numbers(line: str) -> bool:
    """Whether it is up to six numbers, and nothing else."""
    return len(line) <= 80 and bool(_NUMBERS.fullmatch(line))


def is_short(line: str, most: int) -> bool:
    """Whether it is just a few small numbers."""
    numbers = re.findall(r"\d+", line) if is_numbers(line) else []
    return 0 < len(numbers) <= most and max(map(len, numbers)) < 3


def usual_width(rows: NumberedLines, entries: Split) -> int:
    counts = Counter(len(entries(line)) for _, line in text_file.sample_rows(rows))
    return max(counts, key=lambda width: (counts[width], width))


def trimmed(rows: NumberedLines, entries: Split) -> NumberedLines:
    """The rows without the lines of numbers, above and below, that only describe the maze."""
    width = usual_width(rows, entries)
    describes = _description_test(rows, entries, width)
    numbers, filled = zip(*(row for row in rows if row[1]), strict=True)
    first, last, sized = 0, len(filled), False
    while first < min(6, last - 1):
        is_size = not sized and _is_size(filled[first], width, last - first - 1)
        if not (is_size or describes(filled[first], sized)):
            break
        first, sized = first + 1, sized or is_size
    while last > max(first + 1, len(filled) - 6) and describes(filled[last - 1], sized):
        last -= 1
    return [row for row in rows if numbers[first] <= row[0] <= numbers[last - 1]]


def _description_test(
    rows: NumberedLines, entries: Split, width: int
) -> Callable[[str, bool], bool]:
    """A test for a line that is about these rows, given whether a size line has come before."""
    sample = [line for _, line in text_file.sample_rows(rows)]
    used = {entry for row in map(entries, sample) if len(row) == width for entry in row} | {*" ,"}
    x_is_rare = sum("x" in line for line in sample) < 2

    def describes(line: str, sized: bool) -> bool:
        if x_is_rare and re.match(r"\s*\d+ ?[x×] ?\d+", line):
            return True
        row = entries(line.rstrip(",;\t"))
        if len(row) == width or (len(entries(line)) == width and len(row) > 2):
            return False
        could_be_ends = sized and is_numbers(line) and len(re.findall(r"\d+", line)) in (2, 4)
        is_foreign = 2 * sum(entry not in used for entry in row) >= len(row)
        return could_be_ends or (is_foreign and any(map(str.isdigit, line)))

    return describes


def _is_size(line: str, width: int, lines_left: int) -> bool:
    """Whether the line gives the size of the rows below it."""
    if not is_numbers(line):
        return False
    numbers = list(map(int, re.findall(r"\d+", line)))
    if len(numbers) == width or max(numbers) < 2:
        return False
    return all(n == width or lines_left - 4 <= n <= lines_left for n in numbers[:2])


def numbers_from(lines: list[str], at: int, step: int) -> list[tuple[int, list[int]]]:
    """The lines of numbers from here on, up or down, with their places, in the file's order."""
    found = []
    for place in range(at, max(-1, min(len(lines), at + 12 * step)), step):
        bare = re.sub(_LABEL, "", lines[place][:100])
        labels = re.findall(_LABEL, lines[place][:100].lower())
        if all(map(_KNOWN.fullmatch, labels)) and is_numbers(bare):
            found.append((place, list(map(int, re.findall(r"\d+", bare)))))
        elif lines[place]:
            break
    return sorted(found)


def ends(numbers: list[int], table: Table) -> list[stated.StatedEnds]:
    """The ends, or the start alone, among the numbers round a table, after its size."""
    size, order = [table.width, table.height], ""
    if numbers[:2] in (size, size[::-1]):
        if table.width != table.height:
            order = stated.X_Y if numbers[:2] == size else stated.ROW_COLUMN
        numbers = numbers[2:]
        if len(numbers) == 2:
            return stated.pairs({"start": (numbers[0], numbers[1])}, order)
    elif len(numbers) == 5 and numbers[0] in size:
        numbers = numbers[1:]
    if len(numbers) != 4:
        return []
    a, b, c, d = numbers
    return stated.pairs({"start": (a, b), "goal": (c, d)}, order)
