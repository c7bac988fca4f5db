"""Which edge of its graph a script is reading at one step."""

import ast
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice, permutations

from mazes.core.graph import network_of
from mazes.core.grid import Cell
from mazes.debugger.detect.detected import DetectedGraph
from mazes.debugger.detect.graphs.watching import parts_of
from mazes.debugger.picture import RECENT
from mazes.debugger.trace.cursor import TraceCursor
from mazes.debugger.trace.events import READ, READ2, Value
from mazes.debugger.trace.objects import CallFrame
from mazes.debugger.trace.trace import Source
from mazes.recognise.edges import WEIGHT
from mazes.recognise.graph_forms import AdjacencyMatrix, EdgeList

_CALLS = 3  # a helper may be at work on the edge of its caller's loop


def being_read(cursor: TraceCursor, detected: DetectedGraph) -> Cell | None:
    """An edge `(a, b)`, or just a vertex `(a, a)`."""
    if not isinstance(detected.form, AdjacencyMatrix):
        for frame in cursor.state.stack[: -_CALLS - 1 : -1]:
            for loop in _loops_around(cursor.trace.sources[frame.file], frame.line):
                if edge := _edge_of_loop(cursor, detected, frame, loop):
                    return edge
    for event in islice(cursor.history(), RECENT):
        if type(event) is tuple and event[0] in (READ, READ2) and event[1] == detected.value:
            item = (
                cursor.state.objects[event[1]].data if isinstance(detected.form, EdgeList) else None
            )
            if item is not None and event[0] == READ and event[2] in range(len(item)):
                return _edge_among(detected, [], _fields(cursor, item[event[2]]))
            ends = [detected.rooms.get(key) for key in event[2 : 4 if event[0] == READ2 else 3]]
            if item is None and ends[0] and ends[-1]:
                return ends[0][0], ends[-1 if isinstance(detected.form, AdjacencyMatrix) else 0][0]  # type: ignore[index]
    return None


@lru_cache(maxsize=256)
def _loops_around(source: Source, line: int) -> list[ast.For]:
    """The innermost first. One that only counts has no edge in hand."""
    loops = (node for node in source.statements if isinstance(node, ast.For))
    around = [it for it in loops if it.body[0].lineno <= line <= (it.end_lineno or 0)]
    return [it for it in reversed(around) if not ast.unparse(it.iter).startswith("range(")]


def _edge_of_loop(
    cursor: TraceCursor, detected: DetectedGraph, frame: CallFrame, loop: ast.For
) -> Cell | None:
    """`for b in graph[a]`, or `for a, b in edges`."""

    def values(node: ast.expr) -> Iterator[Value]:
        names = [it for it in ast.walk(node) if isinstance(it, ast.Name)]
        names.sort(key=lambda name: (name.lineno, name.col_offset))
        return (cursor.state.value(frame, name.id) for name in names)

    fields = [part for value in values(loop.target) for part in _fields(cursor, value, detected)]
    tails = [] if isinstance(detected.form, EdgeList) else list(values(loop.iter))
    return _edge_among(detected, tails, fields)


def _fields(
    cursor: TraceCursor, value: Value, detected: DetectedGraph | None = None
) -> list[Value]:
    """A vertex is not looked into."""
    if detected and value in detected.rooms:
        return [value]
    parts = parts_of(cursor.state, value, deepest=1)
    return [part for path, part in parts.items() if path not in ((), (-1,))] or [value]


def _ends_in(detected: DetectedGraph) -> tuple[int, ...]:
    """The places at which the graph's own edges have their ends."""
    roles = detected.form.record.roles if isinstance(detected.form, EdgeList) else ()
    return tuple(at for at, (_, role) in enumerate(roles) if role != WEIGHT)


def _edge_among(detected: DetectedGraph, tails: list[Value], fields: list[Value]) -> Cell | None:
    """A weight can look like a vertex, so an edge whose weight is among the rest comes first."""
    onward, rooms = network_of(detected.maze).onward, detected.rooms
    places = range(len(fields))
    ways = [(tail, fields[at], {at}) for tail in tails if tail in rooms for at in places]
    if not ways:
        pairs = sorted(permutations(places[:4], 2), key=lambda pair: pair != _ends_in(detected))
        ways = [(fields[a], fields[b], {a, b}) for a, b in pairs]
    edges: list[tuple[bool, int, Cell]] = []
    for tail, head, used in ways:
        if tail in rooms and head in rooms and rooms[head][0] in onward[rooms[tail][0]]:
            edge = rooms[tail][0], rooms[head][0]
            rest = [fields[at] for at in places if at not in used]
            lacks_weight = onward[edge[0]][edge[1]] not in rest
            if tails or not (rest and lacks_weight):  # or its ends have since been set to others
                edges.append((lacks_weight, len(edges), edge))
    return min(edges)[2] if edges else None
