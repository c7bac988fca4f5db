"""Read a list of edges: two ends on a line, perhaps with a weight, a heading or counts."""

import re
from collections import Counter

from mazes.core.errors import count
from mazes.core.network import check_counts
from mazes.formats.graphs.rows import (
    Fields,
    GraphReading,
    bad_weight,
    is_name,
    number_of,
    stands_apart,
    trimmed,
    usual_width,
    vertices_named,
)
from mazes.recognise.graphs import Properties

NamedEdge = tuple[str, str, Properties]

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


def read(rows: list[Fields], has_weights: bool) -> GraphReading | None:
    rows = list(map(trimmed, rows))
    check_counts(0, len(rows) - 5)
    reading, width = GraphReading("an edge list"), usual_width(rows)
    ends, keys, body = _heading(rows, reading)
    if not width or (width > 3 and not keys):
        return None
    counts: list[int] = []
    if not keys:
        keys = ["", "", "weight" if has_weights else "label"][:width]
        counts, body = _counts(body, width, reading)
        if width == 2 and len(body) > 1 and not counts:
            reading.remarks += _doubts_about(body[0], body[1:])
    edges = _edges(body, ends, keys, reading)
    if not edges or len(reading.strays) > 3 + len(edges):
        return None
    _fill(reading, edges, counts)
    return reading


def _fill(reading: GraphReading, edges: list[NamedEdge], counts: list[int]) -> None:
    """Make the reading's graph from these edges, and compare it with the file's counts, if any."""
    if len(counts) == 2 and len(edges) != counts[1]:
        said = f"The count says {count(counts[1], 'edge')}, but there are {len(edges):,}."
        if len(edges) < counts[1]:
            reading.errors.append(f"{said} Is the file cut off?")
        reading.remarks.append(f"{said} All are used.")
    vertex = vertices_named((end for edge in edges for end in edge[:2]), reading)
    every = list(dict.fromkeys(vertex.values()))
    if counts and isinstance(every[0], int):
        every = list(_counted(counts[0], every, reading))
    reading.is_counted = len(counts) == 2 and len(every) == counts[0] and len(edges) <= counts[1]
    reading.written.vertices = {vertex: {} for vertex in every}
    reading.written.edges = [(vertex[a], vertex[b], about) for a, b, about in edges]


def _heading(
    rows: list[Fields], reading: GraphReading
) -> tuple[tuple[int, int], list[str], list[Fields]]:
    """The columns of the ends, the name of each column if there is a heading, and the rest."""
    for at, row in enumerate(rows[:8]):
        if (ends := end_columns(row.cells)) and _is_apart(row, rows[:200]):
            reading.says_so, reading.strays = True, rows[:at]
            return ends, row.cells, rows[at + 1 :]
    width = usual_width(rows)
    fitting = [row for row in rows[:200] if len(row.cells) == width]
    if len(fitting) > 1 and _is_apart(fitting[0], fitting) and _is_unlike(fitting[0], fitting[1:]):
        at = rows.index(fitting[0])
        reading.strays = rows[:at]
        reading.remarks.append(f"Took line {rows[at]} for a heading.")
        return (0, 1), rows[at].cells, rows[at + 1 :]
    return (0, 1), [], rows


def _has_number(row: Fields) -> bool:
    return any(number_of(cell) is not None for cell in row.cells)


def _are_whole(cells: list[str]) -> bool:
    return all(cell.isdecimal() and len(cell) < 18 for cell in cells)


def _is_unlike(row: Fields, rest: list[Fields]) -> bool:
    """Whether it has words above numbers, or above names that are only a letter or two."""
    are_letters = all(len(cell) < 3 for other in rest for cell in other.cells)
    return _has_number(rest[0]) or (are_letters and max(map(len, row.cells)) > 3)


def _is_apart(row: Fields, rows: list[Fields]) -> bool:
    """Whether it has only words that no other row has. An edge from "start" to "end" doesn't."""
    others = (other.cells for other in rows if other.cells != row.cells)
    words = set(row.cells) - {""}
    return not _has_number(row) and all(map(words.isdisjoint, others))


def _counts(
    rows: list[Fields], width: int, reading: GraphReading
) -> tuple[list[int], list[Fields]]:
    """How many vertices and edges the first lines say that there are, and the other rows."""
    counts: list[int] = []
    others = []  # lines of words among the counts, which may yet be damaged edges
    body = iter(enumerate(rows))
    for at, row in body:
        is_numbers = _are_whole(row.cells)
        if counts == [1] and is_numbers and _could_count(row, rows[at + 1 :], width):
            counts = []  # that was the number of a contest's test cases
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
    return _is_apart(row, rest) and stands_apart([it.line for it in (row, *rest[:2])])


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


def _doubts_about(first: Fields, rest: list[Fields]) -> list[str]:
    """With no weights, a first line that is taken for an edge could be a count, or a heading."""
    took, cure = f"Took line {first} for an edge.", "begin it with #."
    names = {cell for row in rest for cell in row.cells}
    if len(first.cells) == 2 and _are_whole([*first.cells, *names]):
        vertices, edges = map(int, first.cells)
        if 0 <= vertices - max(map(int, names)) <= 1 and abs(edges - len(rest)) <= 2:
            return [f"{took} If it is a count, it is wrong: fix it, or {cure}"]
    elif len(first.cells) == 2 and names.isdisjoint(first.cells):
        return [f"{took} If it is a heading, {cure}"]
    return []


def _edges(
    rows: list[Fields], ends: tuple[int, int], keys: list[str], reading: GraphReading
) -> list[NamedEdge]:
    others = [at for at in range(len(keys)) if at not in ends]
    # A lone further column is the weight, and must be a number, unless its heading says not.
    weight = None if len(others) != 1 or _NOT_A_WEIGHT.fullmatch(keys[others[0]]) else others[0]
    least = max(ends) + 1 if weight is None else len(keys)

    def is_edge(cells: list[str]) -> bool:
        if not least <= len(cells) <= len(keys) or cells == keys:
            return False
        has_ends = is_name(cells[ends[0]]) and is_name(cells[ends[1]])
        return has_ends and (weight is None or number_of(cells[weight]) is not None)

    edges: list[NamedEdge] = []
    odd = []
    for row in rows:
        if is_edge(cells := row.cells):
            about = {keys[at]: _value(cells[at]) for at in others if at < len(cells)}
            edges.append((cells[ends[0]], cells[ends[1]], about))
        else:
            odd.append(row)
    known = Counter(cell for row in rows if odd and row.cells != keys for cell in row.cells[:2])
    for row in odd:
        if error := _damage(row, len(keys), weight, known):
            reading.errors.append(error)
            edges.append((row.cells[0], row.cells[1], {}))
        else:
            reading.strays.append(row)
    return edges


def _damage(row: Fields, width: int, weight: int | None, known: Counter[str]) -> str | None:
    """A line that doesn't fit is left out, unless it names vertices: then it is a damaged edge."""
    named = sum(known[cell] > 1 for cell in row.cells[:2] if cell)
    if named and not all(row.cells[:2]):
        return f"Line {row.line} lacks one end of its edge. Fill it in."
    if named and len(row.cells) == width and weight is not None:
        return bad_weight(row.line, row.cells[weight])
    if named == 2:
        fix = f"The other edges have {width}. Make it like them, or begin it with #."
        return f"Line {row} has {len(row.cells)} fields. {fix}"
    return None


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
