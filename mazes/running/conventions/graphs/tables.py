"""Recognising the containers beside a graph that have an entry for each vertex."""

from collections import Counter, defaultdict, deque
from math import dist
from typing import Any

from mazes.core.network import Vertex, is_number
from mazes.recognise.edges import fields_of, source_of
from mazes.recognise.graph_forms import ScriptGraph, container
from mazes.running.conventions.graphs.calls import OBJECTS, TableHole

_FAR_LONGER = 3  # than their straight lines: then the edges are in another unit, such as km


def constant(value: Any) -> str | None:
    """The source of a value that is the same for any graph: a number, a text, or nothing."""
    if value is None or type(value) in (bool, int, float, str):
        return source_of(value).replace("$", "$$")
    if isinstance(value, defaultdict) and not value and value.default_factory:
        return f"defaultdict(lambda: {constant(value.default_factory())})"
    if type(value) is tuple and None not in (parts := list(map(constant, value))):
        return container("tuple", map(str, parts)) if len(parts) < 4 else None
    is_empty = isinstance(value, list | set | dict | deque) and not value
    return container(type(value).__name__, []) if is_empty else None


def table_of(
    value: Any, own: ScriptGraph, objects: dict[Any, Vertex], has_goal: bool
) -> tuple[TableHole, Vertex] | None:
    """The hole for a table, and the one vertex whose entry is unlike the rest, if there is one."""
    vertices, kind = own.vertices, type(value).__name__.replace("defaultdict", "dict")
    if not isinstance(value, dict | list | tuple | set | deque) or len(value) < len(vertices):
        return None
    if not isinstance(value, dict) and len(value) == len(vertices):
        for entry, members in ("$vertex", vertices), (f"{OBJECTS}[$vertex]", objects):
            if members and all(member in value for member in members):
                return TableHole(kind, entry), None
    if isinstance(value, set | deque):
        return None
    entries = fields_of(value)
    unused = [constant(it) for key, it in entries.items() if key not in vertices and key == 0]
    if not all(vertex in entries for vertex in vertices) or None in unused:
        return None
    entries = {vertex: entries[vertex] for vertex in vertices}
    hole = TableHole(kind, "", unused=() if kind == "dict" else tuple(map(str, unused)))
    if pattern := _known(entries, own, objects):
        return hole._replace(entry=pattern), None
    return _blank(hole, entries) or _of_the_map(hole, entries, own, has_goal)


def _known(entries: dict[Vertex, Any], own: ScriptGraph, objects: dict[Any, Vertex]) -> str | None:
    """The pattern of entries that follow from the graph."""
    arriving = Counter(arc.head for arc in own.arcs)
    known = {
        "$vertex": list(entries),
        "$index": list(range(len(entries))),
        "$arriving": [arriving[vertex] for vertex in entries],
        f"{OBJECTS}[$vertex]": list(objects),
        "{$vertex}": [{vertex} for vertex in entries],
    }
    values = list(entries.values())
    if bool in map(type, values) or values.count(values[0]) == len(values):
        return None
    return next((pattern for pattern, expected in known.items() if values == expected), None)


def _of_the_map(
    hole: TableHole, entries: dict[Vertex, Any], own: ScriptGraph, has_goal: bool
) -> tuple[TableHole, None] | None:
    """Positions, estimates, or names for vertices that are numbers."""
    values = list(entries.values())
    if all(isinstance(it, tuple | list) and [*map(is_number, it)] == [True] * 2 for it in values):
        entry = "($x, $y)" if isinstance(values[0], tuple) else "[$x, $y]"
        return hole._replace(entry=entry, scale=_scale(entries, own)), None
    if has_goal and all(map(is_number, values)):
        return hole._replace(entry="$estimate"), None
    are_names = all(type(it) is str for it in values) and type(own.vertices[0]) is int
    return (hole._replace(entry="'$vertex'"), None) if are_names else None


def _blank(hole: TableHole, entries: dict[Vertex, Any]) -> tuple[TableHole, Vertex] | None:
    """Entries that are all the same, or all but the start's."""
    sources = {vertex: constant(it) or _blank_row(it, hole) for vertex, it in entries.items()}
    [(usual, _)] = Counter(sources.values()).most_common(1)
    odd = [vertex for vertex, source in sources.items() if source != usual]
    if not usual or len(odd) > 1 or (odd and not sources[odd[0]]):
        return None
    at_start = str(sources[odd[0]]) if odd else ""
    return hole._replace(entry=usual, at_start=at_start), odd[0] if odd else None


def _blank_row(row: Any, hole: TableHole) -> str | None:
    if not isinstance(row, list) or len(entries := set(map(constant, row))) != 1 or None in entries:
        return None
    return f"[{entries.pop()}] * {'$more' if hole.unused else '$n'}" if len(row) > 1 else None


def _scale(points: dict[Vertex, Any], own: ScriptGraph) -> float:
    """So that a heuristic which turns degrees into km still guesses no more than an edge weighs."""
    spans = ((dist(points[a], points[b]), weight or 1) for a, b, weight in own.arcs)
    ratio = min((weight / span for span, weight in spans if span), default=1)
    return 0.5 / ratio if ratio > _FAR_LONGER else 1
