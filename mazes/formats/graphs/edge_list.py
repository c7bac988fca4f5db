"""Read a list of edges: two ends on a line, perhaps with a weight, a heading or counts."""

import re
from collections import Counter

from mazes.core.errors import count
from mazes.core.network import check_counts
from mazes.formats.graphs import rows as text
from mazes.formats.graphs.rows import Fields, GraphReading, is_name, number_of
from mazes.recognise.graphs import Properties

_FROM = re.compile(r"(?i)from|source|src|start|origin|tail|parent|(node|vertex|city)[ _]?[1a]")
_TO = re.compile(r"(?i)to|target|dst|dest(ination)?|end|head|child|(node|vertex|city)[ _]?[2b]")
_NOT_A_WEIGHT = re.compile(r"(?i)id|type|kind|label|name|relation\w*|colou?r|notes?")


def end_columns(cells: list[str]) -> tuple[int, int] | None:
    """If these are the usual headings, which two are the ends."""
    if [cell.lower() for cell in cells[:2]] == ["u", "v"] and cells[2:] in (["w"], ["weight"]):
        return 0, 1
    words = [re.sub(r"(?i)[ _]?(id|node|city)$", "", cell) or cell for cell in cells]
    a, b = ([at for at, word in enumerate(words) if it.fullmatch(word)] for it in (_FROM, _TO))
    return (a[0], b[0]) if a and b else None


def read(rows: list[Fields]) -> GraphReading | None:
    rows = list(map(text.trimmed, rows))
    check_counts(0, len(rows) - 5)
    reading, width = GraphReading("an edge list"), text.usual_width(rows)
    ends, keys, body = _heading(rows, reading)
    if not width or (width > 3 and not keys):
        return None
    counts, body = ([], body) if keys else _counts(body, width, reading)
    keys = keys or ["", "", "weight"][:width]
    edges = _edges(body, ends, keys, reading)
    if not edges or len(reading.strays) > 3 + len(edges):
        return None
    if counts[1:] and len(edges) != counts[1]:
        said = f"The count says {count(counts[1], 'edge')}, but there are {len(edges):,}."
        if len(edges) < counts[1]:
            reading.errors.append(f"{said} Is the file cut off?")
        reading.remarks.append(f"{said} All are used.")
    vertex = text.vertices_named((end for edge in edges for end in edge[:2]), reading)
    every = list(dict.fromkeys(vertex.values()))
    if counts and isinstance(every[0], int):
        every = list(_counted(counts[0], every, reading))
    reading.is_counted = len(counts) == 2 and len(every) == counts[0] and len(edges) <= counts[1]
    reading.written.vertices = {vertex: {} for vertex in every}
    reading.written.edges = [(vertex[a], vertex[b], about) for a, b, about in edges]
    return reading


def _heading(
    rows: list[Fields], reading: GraphReading
) -> tuple[tuple[int, int], list[str], list[Fields]]:
    """The columns of the ends, the name of each column if there is a heading, and the rest."""
    for at, row in enumerate(rows[:8]):
        if ends := end_columns(row.cells):
            reading.says_so, reading.strays = True, rows[:at]
            return ends, row.cells, rows[at + 1 :]
    width = text.usual_width(rows)
    fitting = [row for row in rows[:200] if len(row.cells) == width]
    if len(fitting) > 1 and all(number_of(cell) is None for cell in fitting[0].cells):
        first, *rest = fitting
        has_numbers = any(number_of(cell) is not None for cell in rest[0].cells)
        if has_numbers and not any(cell in first.cells[:2] for row in rest for cell in row.cells):
            at = rows.index(first)
            reading.strays = rows[:at]
            reading.remarks.append(f"Took line {first} for a heading.")
            return (0, 1), first.cells, rows[at + 1 :]
    return (0, 1), [], rows


def _counts(
    rows: list[Fields], width: int, reading: GraphReading
) -> tuple[list[int], list[Fields]]:
    """How many vertices and edges the first lines say that there are, and the other rows."""
    counts: list[int] = []
    others = []  # lines of words among the counts, which may yet be damaged edges
    body = iter(enumerate(rows))
    for at, row in body:
        is_numbers = all(cell.isdecimal() and len(cell) < 18 for cell in row.cells)
        if is_numbers and len(counts) + len(row.cells) <= 2 and len(row.cells) != width:
            counts += map(int, row.cells)
        elif is_numbers and not counts and _could_count(row, rows[at + 1 :], width):
            counts = list(map(int, row.cells[:2]))
            reading.remarks.append(f"Took line {row} for how many vertices and edges there are.")
        elif not (is_numbers or counts) and _is_title(row, rows[at + 1 : at + 200]):
            reading.strays.append(row)
        else:
            others.append(row)
            if is_numbers or len(row.cells) == width or at > 6:
                break
    if counts:
        check_counts(counts[0], counts[-1])
    return counts, others + [row for _, row in body]


def _is_title(row: Fields, rest: list[Fields]) -> bool:
    """Whether its words are no vertices elsewhere, and it stands apart from the edges."""
    if len(rest) < 2 or any(cell in row.cells for other in rest for cell in other.cells[:2]):
        return False
    has_weight = len(row.cells) > 2 and number_of(row.cells[2]) is not None
    return not has_weight and text.stands_apart([it.line for it in (row, *rest[:2])])


def _could_count(row: Fields, rest: list[Fields], width: int) -> bool:
    """Whether a row that is as wide as an edge is the counts. Its second may be no vertex."""
    if len(row.cells) < 2:
        return False
    vertices, edges = map(int, row.cells[:2])
    ends = [number_of(cell) for other in rest for cell in other.cells[:2]]
    numbers = [end for end in ends if end is not None]
    if 2 * len(numbers) < len(ends):  # the vertices have names
        return True
    if not numbers or not 0 <= vertices - max(numbers) <= max(1, vertices // 2):
        return False
    return edges == len(rest) or (width == 2 and edges > max(vertices + 1, len(rest) - 2))


def _edges(
    rows: list[Fields], ends: tuple[int, int], keys: list[str], reading: GraphReading
) -> list[tuple[str, str, Properties]]:
    """A line that doesn't fit is left out, unless it names vertices: then it is a damaged edge."""
    others = [at for at in range(len(keys)) if at not in ends]
    weight = (
        others[0] if len(others) == 1 and not _NOT_A_WEIGHT.fullmatch(keys[others[0]]) else None
    )
    width = len(keys) if weight is not None else max(ends) + 1
    edges: list[tuple[str, str, Properties]] = []
    odd = []
    for row in rows:
        cells = row.cells
        if not (
            width <= len(cells) <= len(keys) and is_name(cells[ends[0]]) and is_name(cells[ends[1]])
        ):
            odd.append(row)
            continue
        about = {keys[at]: _value(cells[at]) for at in others if at < len(cells)}
        if cells == keys or (weight is not None and isinstance(about[keys[weight]], str)):
            odd.append(row)
        else:
            edges.append((cells[ends[0]], cells[ends[1]], about))
    known = Counter(end for edge in edges for end in edge[:2])
    known.update(cell for row in odd if row.cells != keys for cell in row.cells[:2] if cell)
    for row in odd:
        named = sum(known[cell] > 1 for cell in row.cells[:2])
        if named and not all(row.cells[:2]):
            reading.errors.append(f"Line {row.line} lacks one end of its edge. Fill it in.")
        elif len(row.cells) == len(keys) and weight is not None and named:
            given = row.cells[weight][:40]
            reading.errors.append(f"Line {row.line}: the weight {given!r} is no number. Fix it.")
        elif named == 2:
            fix = f"The other edges have {len(keys)}. Make it like them, or begin it with #."
            reading.errors.append(f"Line {row} has {len(row.cells)} fields. {fix}")
        else:
            reading.strays.append(row)
            continue
        edges.append((row.cells[0], row.cells[1], {}))
    return edges


def _value(cell: str) -> float | str:
    number = number_of(cell)
    return cell if number is None else number


def _counted(size: int, used: list[int], reading: GraphReading) -> range | list[int]:
    """All the vertices, with those that have no edge. They count from 0 or from 1."""
    low, high = used[0], used[-1]
    if low < 0 or high > size or (low == 0 and high == size):
        if len(used) > size:
            said = f"The count says {size:,} vertices, but the edges name {len(used):,}."
            reading.remarks.append(f"{said} All are used.")
        return used
    if low > 0 and high < size:
        reading.remarks.append(f"Neither 0 nor {size} has an edge; counted the vertices from 1.")
    return range(size) if low == 0 else range(1, size + 1)
