"""Tell whether a text is a graph or a maze, by a table of clues, and read it if it is a graph."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from mazes.core.errors import MazeError
from mazes.core.graph import Graph
from mazes.core.maze import Maze, Space
from mazes.formats import text_file
from mazes.formats.graphs import edge_list, matrix, neighbour_list, own, rows, standard
from mazes.formats.graphs.rows import GraphReading
from mazes.formats.tables import literals
from mazes.recognise.graphs import WrittenEdge, is_matrix, is_node_link, number_in, of_value
from mazes.recognise.scorer import CLEAR_LEAD, Clue, Lead, choose, score
from mazes.running import measure
from mazes.system import progress

# The score of "it is a maze": if it opens as one with a route, with none, or not at all.
_WALKABLE, _BLOCKED, _REFUSED = 1.5, 0.7, 0.6
_SAMPLE = 2000  # edges that the clues look at
_SMALL = 300_000  # characters: larger data is tried as a graph only if it is no maze
_WRAPPERS = {"graph", "g", "adj", "adjacency", "adjacency_list", "matrix", "adjacency_matrix"}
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


def _repeats(reading: GraphReading) -> float:
    """Rows of a maze give loops, and the same edge again and again."""
    pairs = [(a, b) for a, b, _ in _sample(reading)]
    fresh = len({(a, b) for a, b in pairs if a != b})
    return min(1, 3 * (1 - fresh / len(pairs))) if pairs else 1


def _shares_no_vertex(reading: GraphReading) -> bool:
    ends = Counter(end for edge in _sample(reading) for end in edge[:2])
    return max(ends.values(), default=0) < 2 and not _is_weighted(reading)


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
    Clue("is a list", 1, lambda it: not it.is_matrix),
    Clue("is a long list", 1, lambda it: not it.is_matrix and len(it.written.edges) > 4),
    Clue("says that it is a graph", 6, lambda it: it.says_so),
    Clue("has words for names", 1.5, _has_words),
    Clue("repeats itself", -2.5, _repeats),
    Clue("shares no vertex", -3, _shares_no_vertex),
    Clue("is mostly other lines", -2, lambda it: len(it.strays) > 1 + len(_sample(it)) // 2),
    Clue("is damaged", -0.9, lambda it: bool(it.errors)),
    Clue("is a matrix", 0.5, lambda it: it.is_matrix),
    Clue("is a matrix with loops", -3, _has_loops),
    Clue("is a symmetric matrix", 0.5, _is_symmetric),
    Clue("is a matrix of many weights", 1.5, lambda it: it.is_matrix and len(_weights(it)) > 3),
]


def read(text: str, path: str, choices: GraphChoices, as_maze: Callable[[], Maze]) -> Space:
    """`as_maze` reads the same text as a maze."""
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
    readings = list(_of_data(data) if data is not None else _of_lines(text, is_hinted))
    best = choose(readings, CLUES, nothing=None).best
    if best and (is_asked or _fits_hints(best, choices)):
        return _settled(best, choices)
    if is_asked:
        raise MazeError("There is no graph in this file. For the formats, see: mazes list")
    if not best or (points := score(best, CLUES)) <= _BLOCKED - CLEAR_LEAD:
        return as_maze()
    return _graph_or_maze(best, points, choices, as_maze)


def _fits_hints(reading: GraphReading, choices: GraphChoices) -> bool:
    if reading.errors and score(reading, CLUES) < _REFUSED:
        return False
    names = {str(vertex).casefold() for vertex in reading.written.vertices}
    is_named = any(str(name).casefold() in names for name in choices.names)
    return is_named or (choices.needs == "graph" and score(reading, CLUES) > 0)


def _graph_or_maze(
    reading: GraphReading, points: float, choices: GraphChoices, as_maze: Callable[[], Maze]
) -> Space:
    as_a_maze = _REFUSED
    if choices.needs == "maze":
        with suppress(MazeError):
            return as_maze()
    elif points < _WALKABLE + CLEAR_LEAD:
        with suppress(MazeError), progress.muted():
            as_a_maze = _WALKABLE if measure.shortest(as_maze()).path else _BLOCKED
    choice = choose([reading], CLUES, nothing=as_a_maze)
    in_doubt = choice.lead != Lead.CLEAR and as_a_maze != _REFUSED
    if not choice.best:
        maze = as_maze()
        if in_doubt and not reading.errors:
            progress.remark(f"Read as a maze. If it is {reading.kind}, use --from graph.")
        return maze
    if in_doubt:
        progress.remark(f"Read as {reading.kind}. If it is a maze, use --from matrix.")
    return _settled(reading, choices)


def _of_data(data: Any) -> Iterator[GraphReading]:
    while isinstance(data, Mapping) and len(data) == 1 and str(*data).lower() in _WRAPPERS:
        if not isinstance(inner := next(iter(data.values())), list | Mapping):
            break
        data = inner
    is_square = isinstance(data, list) and is_matrix(data)
    reading = GraphReading("an adjacency matrix" if is_square else "a graph", is_matrix=is_square)
    if isinstance(data, Mapping):
        leads_to_keys = (
            str(near[0] if isinstance(near, list) and near else near) in data
            for others in data.values()
            if isinstance(others, list | Mapping)
            for near in others
        )
        reading.says_so = is_node_link(data) or any(leads_to_keys)
    try:
        with progress.listening(lambda doing, share: None, reading.remarks.append):
            reading.written = of_value(data)
    except MazeError as error:
        reading.errors.append(str(error))
    yield reading


def _of_lines(text: str, is_hinted: bool) -> Iterator[GraphReading]:
    """Most mazes are told by their first lines, and are not split up here."""
    first, _ = rows.without_comments(text[:_SMALL].splitlines()[:60])
    sample = rows.split(first)
    is_neighbours = neighbour_list.is_one(first)
    is_edges = rows.usual_width(sample) in (2, 3) or any(
        edge_list.end_columns(it.cells) for it in sample[:8]
    )
    is_square = rows.usual_width(sample) > 1 and (is_hinted or matrix.has_blank_diagonal(sample))
    if not (is_neighbours or is_edges or is_square):
        return
    text = _NETWORKX_EDGE.sub(r" \1", text) if "}" in text[:2000] else text
    lines, directed = rows.without_comments(text_file.split_lines(text))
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
