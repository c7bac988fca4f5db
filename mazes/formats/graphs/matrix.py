"""Read an adjacency matrix, with or without the names of its rows and columns."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import chain

from mazes.core.network import Vertex
from mazes.formats.graphs.rows import (
    Fields,
    GraphReading,
    bad_weight,
    number_of,
    numbered,
    usual_width,
)
from mazes.recognise.graphs import HUGE, of_matrix

_INFINITE = {"inf", "+inf", "infinity", "∞"}
_GAPS = {"", "-", "–", "—", "--", ".", "x", "none", "null", "nan", "na", "n/a", *_INFINITE}


def _is_entry(cell: str) -> bool:
    return cell.lower() in _GAPS or number_of(cell) is not None


def _are_names(cells: list[str]) -> bool:
    return 2 * sum(map(_is_entry, cells)) < len(cells)


def may_begin_one(rows: list[Fields]) -> bool:
    """Whether these first rows have names above their entries, or a diagonal with no edge."""
    width = usual_width(rows)
    table = [row.cells for row in rows if len(row.cells) == width]

    def is_blank(top: int, left: int) -> bool:
        pairs = zip(table[top:], range(left, width), strict=False)
        return len(table) > top + 1 and not any(
            0 < abs(number_of(row[at]) or 0) < HUGE for row, at in pairs
        )

    is_named = any(_are_names(row) for row in table[:3]) and not _are_names(table[-1])
    return is_named or any(is_blank(top, left) for top in range(3) for left in range(2))


def read(rows: list[Fields]) -> GraphReading | None:
    reading = GraphReading("an adjacency matrix", is_matrix=True)
    table, heading = _table(rows, reading)
    if len(table) < 2 or len(table) > 2 * len(table[0].cells):
        return None
    names, table = _without_names(table, heading, reading)
    size = len(table[0].cells)
    times = Counter(chain.from_iterable(row.cells for row in table))
    odd = {cell for cell in times if not _is_entry(cell)}
    if sum(times[cell] for cell in odd) > max(1, size // 2):
        return None
    if abs(size - len(table)) > size // 3 and not reading.says_so:
        return None
    diagonal = (number_of(row.cells[at]) for at, row in enumerate(table[:size]))
    if size < 4 and not names and any(diagonal):
        return None  # so few rows, with a loop, are edges
    reading.errors += _damage(table, names, odd, reading.strays)
    reading.says_so |= not _INFINITE.isdisjoint(map(str.lower, times))
    if not names and size > 3 and table[0].cells == list(map(str, range(size))):
        fix = "If it is a heading, empty its corner."
        reading.remarks.append(f"Took line {table[0]} for a row. {fix}")
    if not reading.errors:
        number = cache(number_of)
        matrix = [list(map(number, row.cells)) for row in table]
        reading.written = of_matrix(matrix, _vertices(names, size), reading.remarks.append)
    return reading


def _vertices(names: list[str], size: int) -> list[Vertex]:
    numbers = numbered(names)
    return [numbers.get(name, name) for name in names] or list(range(size))


def _damage(
    table: list[Fields], names: list[str], odd: set[str], strays: list[Fields]
) -> Iterator[str]:
    if len(table[0].cells) != len(table):
        shape = f"The matrix has {len(table)} rows of {len(table[0].cells)} entries"
        short = [row for row in strays if row.line > table[0].line]
        hint = f"Is line {short[0]} a row?" if short else "Is a row missing?"
        yield f"{shape}, and must be square. {hint}"
    if len(set(names)) < len(names):
        yield "Two vertices of the matrix have the same name. Change one."
    for row in table if odd else ():
        yield from (bad_weight(row.line, cell) for cell in row.cells if cell in odd)


def _table(rows: list[Fields], reading: GraphReading) -> tuple[list[Fields], list[str]]:
    """The rows of entries; and the heading, if there is one, with a field for each column."""
    width = usual_width(rows)
    table: list[Fields] = []
    heading: list[str] = []
    for row in rows:
        filled = [cell for cell in row.cells if cell]
        cells = ["", *row.cells] if len(row.cells) == width - 1 and not table else row.cells
        is_size = len(filled) < min(3, width) and all(map(str.isdecimal, filled))
        fits = len(cells) == width and (len(filled) > 1 or bool(table or heading))
        if fits and not table and _is_heading(cells, is_first=not heading):
            heading = cells
        elif fits and len(row.cells) == width and not _are_names(cells[1:]):
            table.append(row)
        elif table or not is_size:
            reading.strays.append(row)
    return table, heading


def _is_heading(cells: list[str], is_first: bool) -> bool:
    """Names are one. So are the columns' numbers, unless a heading has come before them."""
    filled = [cell for cell in cells if cell]
    return (len(filled) > 1 and _are_names(filled)) or (is_first and _numbers_columns(cells))


def _numbers_columns(cells: list[str]) -> bool:
    """From 0 or 1, beside a corner that is no number."""
    counting = [list(map(str, range(first, first + len(cells) - 1))) for first in (0, 1)]
    return number_of(cells[0]) is None and cells[1:] in counting


def _without_names(
    table: list[Fields], heading: list[str], reading: GraphReading
) -> tuple[list[str], list[Fields]]:
    """The names, and the entries alone, with the columns in the order of the rows."""
    side = heading.index("") if "" in heading else 0
    labels = [row.cells[side] for row in table]
    if not (_are_names(labels) or _numbers_columns(heading or [""] * 2)):
        return heading, table
    columns = [at for at in range(len(table[0].cells)) if at != side]
    if heading:
        columns = _matched(labels, {at: heading[at] for at in columns}, table, reading)
    return labels, [Fields(row.line, [row.cells[at] for at in columns]) for row in table]


def _matched(
    labels: list[str], headings: dict[int, str], table: list[Fields], reading: GraphReading
) -> list[int]:
    """The column of each row's name, and then any that has lost its row."""
    fold = str.casefold if len(set(map(str.casefold, labels))) == len(labels) else str
    places = {fold(name): at for at, name in headings.items()}
    missing = [label for label in labels if fold(label) not in places]
    reading.says_so = _are_names(labels) and len(missing) < 2 and len(set(labels)) == len(labels)
    if missing:
        reading.errors.append(f"The row {missing[0]!r:.40} has no column of that name. Fix it.")
        return list(headings)
    columns = [places.pop(fold(label), 0) for label in labels]
    for name, at in places.items():
        if _are_names([row.cells[at] for row in table]):
            reading.remarks.append(f"Left out the column {headings[at]!r:.40}.")
        elif name:
            columns.append(at)
    return columns
