"""Split a graph's plain text into rows of fields, and hold one way of reading them."""

import csv
import re
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple
from unicodedata import normalize

from mazes.core.network import Vertex
from mazes.formats.text_file import NumberedLines
from mazes.recognise.graphs import WrittenGraph, number_in

# At the end of a line of CSV, one must follow a number: "Room # 2" is a name.
_COMMENT = re.compile(r"^(#|//|%|sep=|```|\|[ :]*---).*|(?:(?<=\d)|^([^,;\t]*?))\s+(#|//)(\s.*)?$")
_DIRECTION = re.compile(r"(?i)\W*(un)?directed( weighted)?( graph)?\W*")
_BRACKETS = re.compile(r"^[\[({]+\s*|\s*[\])}]+[,;]?$")
_WHOLE = re.compile(r"0|-?[1-9][0-9]{0,17}")
_DECIMAL_COMMA = re.compile(r"[-+−]?(\d+,(\d{1,2}|\d{4,})|0,\d+)")  # 1,234 could be a thousand


class Fields(NamedTuple):
    line: int
    cells: list[str]

    def __str__(self) -> str:
        return f"{self.line} ({' '.join(filter(None, self.cells)):.40})"


@dataclass
class GraphReading:
    """One way to read a file as a graph. It may be wrong, so nothing is said until it is chosen."""

    kind: str  # "an edge list"
    written: WrittenGraph = field(default_factory=WrittenGraph)
    says_so: bool = False  # by a heading, names that recur, or the like
    is_counted: bool = False  # whether it begins with counts that its vertices keep to
    is_vague: bool = False  # whether data of nearly any kind would read so
    is_matrix: bool = False
    strays: list[Fields] = field(default_factory=list)  # the lines that it leaves out
    remarks: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)


def without_comments(lines: Iterable[str]) -> tuple[NumberedLines, bool | None]:
    """The lines that matter, and whether one of the first says that the graph is directed."""
    found: NumberedLines = []
    directed = None
    for number, line in enumerate(lines, 1):
        line = line.strip(" ")
        if len(found) < 3 and (said := _DIRECTION.fullmatch(line)):
            directed = not said[1]
            continue
        if re.search("[#/%=`|]", line):  # which is much quicker than looking for a comment
            line = _COMMENT.sub(r"\2", line)
        if line.strip(",;\t"):
            found.append((number, line))
    return found, directed


def split(lines: NumberedLines) -> list[Fields]:
    """By the separator that most lines have, and without the columns that are empty in all."""
    sample = [re.sub('"[^"]*"', "", line).rstrip(";") for _, line in lines[:100]]
    is_usual = (each for each in "\t;|," if 2 * sum(each in line for line in sample) > len(sample))
    separator = next(is_usual, " ")
    if separator == "," and all(len(line.split()) > 2 > line.count(",") for line in sample[-2:]):
        separator = " "  # the commas are those of decimals
    rows = [Fields(number, _cells(line, separator)) for number, line in lines]
    while rows and all(row.cells[0] == "" for row in rows):
        rows = [row._replace(cells=row.cells[1:] or ["?"]) for row in rows]
    return rows


def _cells(line: str, separator: str) -> list[str]:
    if line[0] in "[({":
        line = _BRACKETS.sub("", line)
    if separator != ";":
        line = line.removesuffix(";")
    if separator == " " or separator not in line:
        # Spaces may stand for a tab. With commas, they are part of a title or of a count.
        line, separator = " ".join(line.split()), " "
    if '"' in line:
        cells = next(csv.reader([line[:100_000]], delimiter=separator, skipinitialspace=True))
    else:
        cells = line.split(separator)
    return [unquoted(cell) for cell in cells] or [""]


def unquoted(cell: str) -> str:
    cell = cell.strip()
    return cell[1:-1] if len(cell) > 1 and cell[0] == cell[-1] and cell[0] in "'\"" else cell


def trimmed(row: Fields) -> Fields:
    """Without the empty fields at its end."""
    cells = row.cells
    while len(cells) > 1 and not cells[-1]:
        cells = cells[:-1]
    return Fields(row.line, cells)


def usual_width(rows: list[Fields]) -> int:
    """Of two that are as common, the one that comes last: what comes first may be a heading."""
    widths = Counter(len(row.cells) for row in reversed(rows[:200]) if len(row.cells) > 1)
    return widths.most_common(1)[0][0] if widths else 0


def stands_apart(lines: list[int]) -> bool:
    """Whether there is more space after the first of these lines than after the second."""
    return len(lines) > 2 and lines[1] - lines[0] > lines[2] - lines[1]


def number_of(cell: str) -> float | None:
    return number_in(cell.replace(",", ".") if _DECIMAL_COMMA.fullmatch(cell) else cell)


def bad_weight(line: int, given: str) -> str:
    return f"Line {line}: the weight {given[:40]!r} is no number. Fix it."


def is_name(cell: str) -> bool:
    return cell.isalnum() or any(char.isalnum() or char > "\U0001f000" for char in cell)


def numbered(names: Collection[str]) -> dict[str, Vertex]:
    """The number that each name is, in rising order, if all are whole numbers."""
    found = {}
    for name in names:
        plain = normalize("NFKC", name)
        number = int(plain) if _WHOLE.fullmatch(plain) else None
        if "." in plain and (decimal := number_in(plain)) is not None and abs(decimal) < 1e15:
            number = None if decimal % 1 else int(decimal)  # as a spreadsheet may write it: 7.0
        if number is None:
            return {}
        found[name] = number
    return dict(sorted(found.items(), key=lambda pair: pair[1]))


def vertices_named(names: Iterable[str], reading: GraphReading) -> dict[str, Vertex]:
    """The vertex for each name. A word that comes once in another letter case is a slip."""
    times = Counter(names)
    if numbers := numbered(times):
        return numbers
    vertex, usual = {name: name for name in times}, dict[str, str]()
    for name in sorted(times, key=lambda name: (-times[name], not name.istitle())):
        meant = usual.setdefault(normalize("NFKC", name).casefold().rstrip("."), name)
        if meant != name and times[name] == 1 and len(meant) > 2:
            vertex[name] = meant
            reading.remarks.append(f"Took {name} to mean {meant}.")
        elif meant != name and len(meant) > 2:
            reading.remarks.append(f"Took {name} and {meant} for different vertices.")
    return vertex
