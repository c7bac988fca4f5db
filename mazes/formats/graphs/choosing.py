"""Tell whether a text is a graph or a maze, by a table of clues, and read it if it is a graph."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple
from unicodedata import normalize

from mazes.core.errors import MazeError
from mazes.core.graph import Graph, network_of
from mazes.core.maze import Maze, Space
from mazes.core.network import check_counts
from mazes.formats.graphs import edge_list, matrix, neighbour_list, own, rows, standard
from mazes.formats.graphs.rows import GraphReading
from mazes.formats.tables import literals
from mazes.formats.tables.data import NO_GRID
from mazes.recognise.graphs import WrittenEdge, is_matrix, is_node_link, number_in, of_value
from mazes.recognise.scorer import CLEAR_LEAD, Clue, Lead, choose, score
from mazes.running import measure
from mazes.system import progress

# The score of "it is a maze": if it opens as one with a route, with none, or not at all.
_WALKABLE, _BLOCKED, _REFUSED = 1.9, 1.5, 1.0
_SAMPLE = 2000  # edges that the clues look at
_SMALL = 300_000  # characters: larger data is tried as a graph only if it is no maze
_WRAPPERS = {"graph", "g", "adj", "adjacency", "adjacency_list", "matrix", "adjacency_matrix"}
_CELL = re.compile(r"\W*\d+\W+\d+\W*")
_NETWORKX_EDGE = re.compile(r" \{(?:'weight': ([^,{}]+))?\}$", re.MULTILINE)


class GraphChoices(NamedTuple):
    """What the user said, that bears on a graph."""

    format: str | None = None
    directed: bool | None = None
    weight: str | None = None
    names: tuple[object, ...] = ()  # of ends that are no cells
    needs: str | None = None  # "maze" or "graph", if the work can use only one of them


def _sample(reading: GraphReading) -> list[WrittenEdge]:
    return reading.written.edges[:_SAMPLE]


def _has_words(reading: GraphReading) -> bool:
    names = {str(end) for edge in _sample(reading) for end in edge[:2]}
    return len(names) > 1 and all(name[:1].isalpha() for name in names)


def _is_weighted(reading: GraphReading) -> bool:
    return any(about for _, _, about in _sample(reading))


def _repeats_a_few_symbols(reading: GraphReading) -> bool:
    """Read as edges, a narrow maze has loops, doubles or zeros, and every column is alike."""
    pairs = [(a, b) for a, b, _ in _sample(reading)]
    ends = Counter(str(end) for pair in pairs for end in pair)
    weights = {str(weight) for weight in _weights(reading) - {None}}
    if reading.is_matrix or any(len(symbol) > 1 for symbol in [*ends, *weights]):
        return False
    is_odd = "0" in weights or len({(a, b) for a, b in pairs if a != b}) < len(pairs)
    are_few = sum(times for _, times in ends.most_common(3)) >= 0.75 * ends.total()
    return is_odd and are_few and not (weights and weights.isdisjoint(ends))


def _shares_no_vertex(reading: GraphReading) -> bool:
    ends = Counter(end for edge in _sample(reading) for end in edge[:2])
    return max(ends.values(), default=0) < 2 and not (_is_weighted(reading) or reading.errors)


def _hangs_together(reading: GraphReading) -> bool:
    pairs = [edge[:2] for edge in _sample(reading)]
    return bool(pairs) and not reading.is_matrix and len(network_of(Graph(pairs)).pieces) == 1


def _weights(reading: GraphReading) -> set[object]:
    return {number_in(about.get("weight")) for _, _, about in _sample(reading)}


def _is_symmetric(reading: GraphReading) -> bool:
    if not reading.is_matrix or len(reading.written.vertices) < 4:
        return False
    edges = {(a, b, about["weight"]) for a, b, about in reading.written.edges}
    return all((b, a, weight) in edges for a, b, weight in edges)


def _has_loops(reading: GraphReading) -> bool:
    return reading.is_matrix and any(a == b for a, b, _ in reading.written.edges)


CLUES: list[Clue[GraphReading]] = [
    Clue("is a list", 0.9, lambda it: not it.is_matrix),
    Clue("is a long list", 1.2, lambda it: not it.is_matrix and len(it.written.edges) > 4),
    Clue("is one piece, or is counted", 0.5, lambda it: it.is_counted or _hangs_together(it)),
    Clue("says that it is a graph", 6, lambda it: it.says_so),
    Clue("has words for names", 1.5, _has_words),
    Clue("repeats a few symbols", -6, _repeats_a_few_symbols),
    Clue("shares no vertex", -3, _shares_no_vertex),
    Clue("is mostly other lines", -2, lambda it: len(it.strays) > 1 + len(_sample(it)) // 2),
    Clue("is a matrix", 0.6, lambda it: it.is_matrix),
    Clue("is a matrix with loops", -3, _has_loops),
    Clue("is a symmetric matrix", 1.1, _is_symmetric),
    Clue("is a matrix of many weights", 1.5, lambda it: it.is_matrix and len(_weights(it)) > 3),
]


def read(text: str, path: str, choices: GraphChoices, as_maze: Callable[[], Maze]) -> Space:
    """`as_maze` reads the same text as a maze."""
    text = normalize("NFC", text.replace("\r\n", "\n").replace("\r", "\n"))
    format = choices.format if choices.format not in (None, "graph", "json") else None
    if format := format or standard.format_of(text):
        return standard.read(text, format, path).graph(choices.directed, choices.weight)
    is_asked = choices.format == "graph" or (choices.directed, choices.weight) != (None, None)
    is_hinted = is_asked or choices.needs == "graph" or bool(choices.names)
    is_data = re.match(r"\s*(\w+\s*=\s*)?[\[{]", text)
    if is_data and len(text) > _SMALL and not (is_hinted or re.search('"(edges|links)"', text)):
        with suppress(MazeError):
            return as_maze()
    data = literals.of(text) if is_data or '"' in text[:2000] else None
    if isinstance(data, Mapping) and data.get("format") == own.NAME:
        return own.read(data, choices.directed, choices.weight)
    readings = list(_of_data(data, is_hinted) if data is not None else _of_lines(text, is_hinted))
    best = choose(readings, CLUES, nothing=None).best
    if best and (is_asked or _fits_hints(best, choices)):
        return _settled(best, choices)
    if is_asked:
        raise MazeError("There is no graph in this file. For the formats, see: mazes list")
    if best and isinstance(data, Mapping) and not best.says_so:  # any dict of lists could be one
        try:
            return as_maze()
        except MazeError as error:
            if str(error) != NO_GRID or not (_has_words(best) and score(best, CLUES) > _REFUSED):
                raise
        return _settled(best, choices)
    return _graph_or_maze(best, choices, as_maze) if best else as_maze()


def _fits_hints(reading: GraphReading, choices: GraphChoices) -> bool:
    if reading.errors and score(reading, CLUES) < _REFUSED:
        return False
    names = {str(vertex).casefold() for vertex in reading.written.vertices}
    return choices.needs == "graph" or any(str(it).casefold() in names for it in choices.names)


def _graph_or_maze(
    reading: GraphReading, choices: GraphChoices, as_maze: Callable[[], Maze]
) -> Space:
    points, as_a_maze = score(reading, CLUES), _REFUSED
    only_if_no_maze = choices.needs == "maze" or (reading.errors and not reading.says_so)
    if only_if_no_maze or _BLOCKED - CLEAR_LEAD < points < _WALKABLE + CLEAR_LEAD:
        with suppress(MazeError), progress.muted():
            as_a_maze = _WALKABLE if measure.shortest(as_maze()).path else _BLOCKED
        if only_if_no_maze and as_a_maze != _REFUSED:
            return as_maze()
    choice = choose([reading], CLUES, nothing=as_a_maze)
    if choice.best:
        if choice.lead != Lead.CLEAR and not reading.errors:
            progress.remark(f"Read as {reading.kind}. If it is a maze, use --from matrix.")
        return _settled(reading, choices)
    doubt = f"If it is {reading.kind}, use --from graph."
    try:
        maze = as_maze()
    except MazeError as error:
        could_be = not (reading.errors or reading.strays or _shares_no_vertex(reading))
        raise MazeError(f"{error} {doubt}" if could_be else str(error)) from None
    if choice.lead != Lead.CLEAR and as_a_maze != _REFUSED:
        progress.remark(f"Read as a maze. {doubt}")
    return maze


def _of_data(data: Any, is_hinted: bool) -> Iterator[GraphReading]:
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
    elif reading.written.from_each_end and not (is_square or is_hinted):
        return  # any rows at all could be each vertex's neighbours
    yield reading


def _leads_to_its_keys(data: Mapping[Any, Any], reading: GraphReading) -> bool:
    """A dict whose keys are cells may be a maze's, so that is not enough for it."""
    heads = [b in data for _, b, _ in _sample(reading)]
    has_cells = any(_CELL.fullmatch(str(key)) for key in data)
    return 3 * sum(heads) > len(heads) and not (has_cells or _repeats_a_few_symbols(reading))


def _of_lines(text: str, is_hinted: bool) -> Iterator[GraphReading]:
    """Most mazes are told by their first lines, and are not split up here."""
    text = _NETWORKX_EDGE.sub(r" \1", text) if "}" in text[:2000] else text
    first, _ = rows.without_comments(text[:_SMALL].splitlines()[:60])
    sample = rows.split(first)
    is_neighbours = neighbour_list.is_one(first)
    is_edges = rows.usual_width(sample) in (2, 3) or any(
        edge_list.end_columns(it.cells) for it in sample[:8]
    )
    is_square = rows.usual_width(sample) > 1 and (is_hinted or matrix.may_begin_one(sample))
    if not (is_neighbours or is_edges or is_square):
        return
    check_counts(0, text.count("\n") // 4)  # at once, with room for blank lines and comments
    lines, directed = rows.without_comments(text.split("\n"))
    found = [neighbour_list.read(lines)] if neighbour_list.is_one(lines) else []
    table = rows.split(lines) if lines else []
    found += [edge_list.read(table)] if is_edges and table and not any(found) else []
    found += [matrix.read(table)] if is_square and 1 < len(table) < 10_000 else []
    for reading in filter(None, found):
        if directed is not None:
            reading.written.directed = directed
        yield reading


def _settled(reading: GraphReading, choices: GraphChoices) -> Graph:
    if reading.errors:
        raise MazeError(reading.errors[0])
    written, strays = reading.written, sorted(reading.strays)
    graph = written.graph(choices.directed, choices.weight)
    for remark in reading.remarks:
        progress.remark(remark)
    if strays:
        more = f", and {len(strays) - 5:,} more" if len(strays) > 5 else ""
        lines = f"line{'s' * (len(strays) > 1)} {', '.join(map(str, strays[:5]))}{more}"
        progress.remark(f"Found no edge in {lines}.")
    if written.directed is choices.directed is None and not written.from_each_end:
        progress.remark("Took the edges to run both ways. If they don't, use --directed.")
    return graph
