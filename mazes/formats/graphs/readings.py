"""List the ways in which a text, or the data in it, could be a graph."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from mazes.core.errors import MazeError
from mazes.core.network import check_counts
from mazes.formats.graphs import edge_list, matrix, neighbour_list, rows
from mazes.formats.graphs.rows import GraphReading
from mazes.recognise.graphs import is_matrix, is_node_link, of_value
from mazes.system import progress

_WRAPPERS = {
    "graph",
    "g",
    "elements",
    "adj",
    "adjacency",
    "adjacency_list",
    "matrix",
    "adjacency_matrix",
}
_CELL = re.compile(r"\W*\d+\W+\d+\W*")
_NETWORKX_EDGE = re.compile(r" \{(?:'weight': ([^,{}]+))?\}$", re.MULTILINE)


def of_data(data: Any) -> GraphReading:
    while isinstance(data, Mapping) and len(data) == 1 and str(*data).lower() in _WRAPPERS:
        if not isinstance(inner := next(iter(data.values())), list | Mapping):
            break
        data = inner
    is_square = isinstance(data, list) and is_matrix(data)
    reading = GraphReading("an adjacency matrix" if is_square else "a graph", is_matrix=is_square)
    try:
        with progress.listening(lambda doing, share: None, reading.remarks.append):
            reading.written = of_value(data)
    except MazeError as error:
        reading.errors.append(str(error))
    if isinstance(data, Mapping):
        reading.says_so = is_node_link(data) or _leads_to_its_keys(data, reading)
        reading.is_vague = not reading.says_so
    else:  # any rows at all could be each vertex's neighbours
        reading.is_vague = reading.written.from_each_end and not is_square
    return reading


def _leads_to_its_keys(data: Mapping[Any, Any], reading: GraphReading) -> bool:
    """A dict whose keys are cells may be a maze's, so that is not enough for it."""
    heads = [b in data for _, b, _ in reading.written.edges]
    return 4 * sum(heads) > len(heads) and not any(_CELL.fullmatch(str(key)) for key in data)


def of_lines(text: str, is_hinted: bool, has_weights: bool) -> Iterator[GraphReading]:
    """Most mazes are told by their first lines, and are not split up here."""
    text = _NETWORKX_EDGE.sub(r" \1", text) if "}" in text[:2000] else text
    first, _ = rows.without_comments(text[:300_000].splitlines()[:60])
    sample = rows.split(first)
    width = rows.usual_width(sample)
    is_edges = width in (2, 3) or any(edge_list.end_columns(row.cells) for row in sample[:8])
    is_square = width > 1 and (is_hinted or matrix.may_begin_one(sample))
    if not (neighbour_list.is_one(first) or is_edges or is_square):
        return
    check_counts(0, text.count("\n") // 4)  # at once, with room for blank lines and comments
    lines, directed = rows.without_comments(text.split("\n"))
    table = rows.split(lines)
    listed = neighbour_list.read(lines) if neighbour_list.is_one(lines) else None
    if is_edges and not listed:
        listed = edge_list.read(table, has_weights)
    for reading in filter(None, [listed, matrix.read(table) if is_square else None]):
        if directed is not None:
            reading.written.directed = directed
        yield reading
