"""Read an adjacency matrix, with or without the names of its rows and columns."""

from mazes.core.network import MAX_EDGES, check_counts
from mazes.formats.graphs import rows as text
from mazes.formats.graphs.rows import Fields, GraphReading, number_of
from mazes.recognise.graphs import of_matrix

_INFINITE = {"inf", "+inf", "infinity", "∞"}
_GAPS = {"", "-", "–", "—", "--", ".", "x", "none", "null", "nan", "na", "n/a", *_INFINITE}


def _is_entry(cell: str) -> bool:
    return cell.lower() in _GAPS or number_of(cell) is not None


def has_blank_diagonal(rows: list[Fields]) -> bool:
    """Whether these first rows could be those of a matrix, with or without names."""
    width = text.usual_width(rows)
    table = [row.cells for row in rows if len(row.cells) == width]

    def is_blank(top: int, left: int) -> bool:
        pairs = zip(table[top:], range(left, width), strict=False)
        return len(table) > top + 1 and not any(number_of(row[at]) for row, at in pairs)

    return any(is_blank(top, left) for top in range(3) for left in range(2))


def read(rows: list[Fields]) -> GraphReading | None:
    reading = GraphReading("an adjacency matrix", is_matrix=True)
    table, heading = _table(rows, reading)
    if len(table) < 2:
        return None
    check_counts(0, len(table) ** 2 // 10 if len(table) ** 2 > MAX_EDGES else 0)
    labels = [row.cells[0] for row in table]
    is_labelled = labels == heading[-len(labels) :] or not any(map(_is_entry, labels[:3]))
    if is_labelled and heading and sorted(labels) != sorted(heading[-len(labels) :]):
        reading.errors.append("The rows and the columns have different names. Give them the same.")
    names = heading[-len(table) :] if heading else labels if is_labelled else []
    if is_labelled and not reading.errors and heading:
        table.sort(key=lambda row: names.index(row.cells[0]))
    entries = [row.cells[is_labelled:] for row in table]
    size = len(entries[0])
    if abs(size - len(table)) > size // 3:
        return None
    if size != len(table):
        shape = f"The matrix has {len(table)} rows of {size} entries"
        reading.errors.insert(0, f"{shape}, and must be square. Is a row missing or cut short?")
    if len(set(names)) < len(names):
        reading.errors.append("Two vertices of the matrix have the same name. Change one.")
    numbers = {cell: number_of(cell) for cell in {cell for row in entries for cell in row}}
    if odd := {cell for cell in numbers if not _is_entry(cell)}:
        if len(odd) > 2:
            return None
        line, cell = next(
            (row.line, it) for row in table for it in row.cells[is_labelled:] if it in odd
        )
        reading.errors.append(f"Line {line}: the weight {cell[:40]!r} is no number. Fix it.")
    reading.says_so = bool(heading and is_labelled and not labels[0].isdigit())
    reading.says_so |= any(cell.lower() in _INFINITE for cell in numbers)
    if not reading.errors:
        vertex = text.vertices_named(names)
        vertices = [vertex[name] for name in names] or list(range(size))
        matrix = [[numbers[cell] for cell in row] for row in entries]
        reading.written = of_matrix(matrix, vertices, reading.remarks.append)
    return reading


def _table(rows: list[Fields], reading: GraphReading) -> tuple[list[Fields], list[str]]:
    """The rows of entries, and the heading if there is one."""
    width = max(len(text.trimmed(row).cells) for row in rows[-3:] + rows[len(rows) // 2 :][:1])
    width = min(
        text.usual_width(rows), max(width, *(len(text.trimmed(row).cells) for row in rows[:6]))
    )
    table: list[Fields] = []
    heading: list[str] = []
    for row in rows:
        cells, filled = row.cells[:width], text.trimmed(row).cells
        is_entries = 2 * sum(map(_is_entry, cells[1:])) >= len(cells) - 1
        if not table and len(filled) == 1:  # a title, or its size
            reading.strays += [] if filled[0].isdecimal() else [row]
        elif (
            not table
            and width - 1 <= len(filled) <= width
            and (not is_entries or _counts(filled, width))
        ):
            reading.strays += [Fields(row.line - 1, heading)] if heading else []
            heading = filled
        elif len(cells) == width >= len(filled) and is_entries:
            table.append(Fields(row.line, cells))
        elif table or not (len(filled) == 2 and all(map(str.isdecimal, filled))):
            reading.strays.append(row)
    return table, heading


def _counts(cells: list[str], width: int) -> bool:
    """Whether they number the columns, from 0 or 1, beside an empty corner."""
    if len(cells) == width and _is_entry(cells[0]) and cells[0]:
        return False
    numbers = cells[1 - width :]
    return any(numbers == list(map(str, range(first, first + width - 1))) for first in (0, 1))
