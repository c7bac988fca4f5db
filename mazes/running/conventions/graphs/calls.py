"""A call of a function on a graph, as lines of Python with holes that any graph can fill.

The lines that are run are the very lines that a report gives to paste.
"""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import lru_cache
from string import Template
from types import CodeType
from typing import Any, NamedTuple

from mazes.core.graph import Graph, network_of
from mazes.core.network import Vertex
from mazes.recognise.edges import Arc
from mazes.recognise.graph_forms import GraphForm, Neighbours, container
from mazes.running.conventions import adapter
from mazes.running.conventions.adapter import Outcome
from mazes.running.conventions.graphs.samples import GraphSetting
from mazes.running.graph_judge import cheapest_from
from mazes.user_code.limits import Lines
from mazes.user_code.script import Names, Script

OBJECTS = "vertex"  # the dict, by name, in which a call keeps its vertex objects
_IMPORTS = {
    "defaultdict(": "from collections import defaultdict",
    "deque(": "from collections import deque",
    "numpy.": "import numpy",
    "networkx.": "import networkx",
}


class GraphHole(NamedTuple):
    """The graph itself, in one of the forms."""

    form: GraphForm
    both_ways: bool  # whether an undirected edge is written from each end
    is_reversed: bool = False

    def arcs(self, graph: Graph, spell: Callable[[Vertex], str] = repr) -> list[Arc]:
        arcs = []
        for a, b, weight in graph.edges:
            if not self.is_reversed:
                arcs.append(Arc(spell(a), spell(b), weight))
            if self.is_reversed or (self.both_ways and not graph.directed and a != b):
                arcs.append(Arc(spell(b), spell(a), weight))
        return arcs

    def source(self, graph: Graph) -> str:
        return self.form.write(list(map(repr, graph.vertices)), self.arcs(graph))


class ObjectsHole(NamedTuple):
    """The statements that give each vertex object its neighbours."""

    attribute: str
    form: Neighbours

    def source(self, graph: Graph) -> str:
        def spell(vertex: Vertex) -> str:
            return f"{OBJECTS}[{vertex!r}]"

        arcs = GraphHole(self.form, True).arcs(graph, spell)
        rows = self.form.rows(list(map(spell, graph.vertices)), arcs)
        return "\n".join(f"{obj}.{self.attribute} = {row}" for obj, row in rows.items())


class TableHole(NamedTuple):
    """A container with an entry for each vertex.

    In an entry, $vertex, $index, $estimate, $x, $y and $arriving stand for that vertex's own.
    """

    kind: str
    entry: str
    at_start: str = ""  # if the start's is another
    unused: tuple[str, ...] = ()  # the entries before the first vertex's
    scale: float = 1  # of positions

    def source(self, graph: Graph) -> str:
        estimates = _estimates(graph) if "$estimate" in self.entry else {}
        points = _points(graph, self.scale) if "$x" in self.entry else {}
        entries = list(self.unused)
        for index, vertex in enumerate(graph.vertices):
            x, y = points.get(vertex, (0, 0))
            values = {"vertex": repr(vertex), "index": index, "x": x, "y": y}
            values["estimate"] = estimates.get(vertex)
            values["arriving"] = len(graph.predecessors(vertex))
            entry = self.at_start if self.at_start and vertex == graph.start else self.entry
            source = Template(entry).safe_substitute(values | _numbers(graph))
            entries.append(f"{vertex!r}: {source}" if self.kind == "dict" else source)
        return container(self.kind, entries)


Hole = GraphHole | ObjectsHole | TableHole


def _estimates(graph: Graph) -> dict[Vertex, float]:
    """Three quarters of each vertex's cost to the goal, which is a consistent heuristic."""
    edges = [(b, a, max(0, weight)) for a, b, weight in graph.edges]
    back = Graph(edges, directed=graph.directed, vertices=graph.vertices)
    costs = cheapest_from(back, graph.start if graph.goal is None else graph.goal)[0]
    is_whole = all(type(weight) is int for *_, weight in edges)
    guesses = {at: cost * 3 // 4 if is_whole else cost * 0.75 for at, cost in costs.items()}
    return dict.fromkeys(graph.vertices, max(guesses.values())) | guesses


def _points(graph: Graph, scale: float) -> dict[Vertex, tuple[float, float]]:
    """Drawn together until no edge is shorter than the way along the axes."""
    network = network_of(graph)
    points = network.points or [(0.0, 0.0)] * len(graph.vertices)
    for a, b, weight in network.edges:
        if blocks := abs(points[a][0] - points[b][0]) + abs(points[a][1] - points[b][1]):
            scale = min(scale, max(0, weight) / blocks)
    scaled = ([at * scale for at in point] for point in points)
    plain = ([int(at) if at == int(at) else at for at in point] for point in scaled)
    return {vertex: (x, y) for vertex, (x, y) in zip(graph.vertices, plain, strict=True)}


def _numbers(graph: Graph) -> dict[str, object]:
    size = len(graph.vertices)
    ends = {"start": repr(graph.start), "goal": repr(graph.goal)}
    return {
        "n": size,
        "more": size + 1,
        "less": size - 1,
        "m": len(network_of(graph).edges),
        **ends,
    }


class GraphCall(NamedTuple):
    """Besides holes, a line may have $start, $goal, $m edges, and $n, $less or $more vertices."""

    function: str  # "search", or "Graph.search"
    setup: tuple[str, ...]
    expression: str
    holes: Mapping[str, Hole]
    setting: GraphSetting
    variables: tuple[str, ...] = ()  # that the setup assigns

    def lines(self, graph: Graph) -> tuple[list[str], str]:
        """The setup for a graph that is named as the setting says, and the call itself."""
        values = _numbers(graph) | {name: hole.source(graph) for name, hole in self.holes.items()}
        *setup, call = (
            Template(it).safe_substitute(values) for it in (*self.setup, self.expression)
        )
        source = "\n".join(setup)
        imports = [line for word, line in _IMPORTS.items() if word in source]
        return [*imports, *source.splitlines()], call

    @property
    def forms(self) -> list[GraphForm]:
        """Those in which it is given the graph."""
        return [hole.form for hole in self.holes.values() if not isinstance(hole, TableHole)]

    def takes(self, kind: type) -> bool:
        return any(isinstance(form, kind) for form in self.forms)

    @property
    def holder(self) -> str:
        """The variable or attribute that has the graph, or "" if its vertices are objects."""
        keys = (key for key, hole in self.holes.items() if isinstance(hole, GraphHole))
        found = (re.fullmatch(rf"(\S+) = \${key}", line) for key in keys for line in self.setup)
        return next((match[1] for match in found if match), "")

    def describe(self) -> str:
        hole = next(it for it in self.holes.values() if not isinstance(it, TableHole))
        form, setting = hole.form.describe(), self.setting
        if isinstance(hole, ObjectsHole):
            form = f"objects with their neighbours in .{hole.attribute}"
        parts = [f"{self.function} takes {form}", "directed" if setting.directed else "undirected"]
        if setting.acyclic:
            parts[-1] += ", with no cycle"
        if setting.negative:
            parts.append("weights may be negative")
        if setting.size:
            parts.append(f"always {setting.size} vertices")
        if any("$estimate" in it.entry for it in self.holes.values() if isinstance(it, TableHole)):
            parts.append("its estimates are replaced with true ones")
        return "; ".join(parts)


def call(
    script: Script,
    way: GraphCall,
    graph: Graph,
    lines: Lines | None = None,
    prepare: Callable[[str, Names], None] | None = None,
) -> Outcome:
    """Call it with fresh globals. `prepare` runs the setup, if that is to be done another way."""
    values: Names = {"file": script.file, "returned": None, "graph": graph}
    setup, expression = way.lines(graph)

    def work(names: Names) -> None:
        (prepare or set_up)("\n".join(setup), names)
        values["returned"] = adapter.taken(eval(_compiled(expression, "eval"), names))

    unset = dict.fromkeys(way.variables, lambda names: None)
    return adapter.guarded(lambda: script.fresh(way.function, unset), work, values, lines)


def set_up(source: str, names: Names) -> None:
    exec(_compiled(source, "exec"), names)


@lru_cache(maxsize=64)
def _compiled(source: str, mode: str) -> CodeType:
    code: CodeType = compile(source, "<convention>", mode)
    return code


def watching(way: GraphCall, on_read: Callable[[Any], None]) -> Callable[[str, Names], None]:
    """A `prepare` after which the graph tells of each vertex that is looked up, if it can."""

    def prepare(source: str, names: Names) -> None:
        set_up(source, names)
        with suppress(Exception):
            value = eval(way.holder, names)
            if isinstance(value, dict | list):
                names["_watched"] = _watched(value, on_read)
                exec(f"{way.holder} = _watched", names)

    return prepare


def _watched(value: Any, on_read: Callable[[Any], None]) -> Any:
    def telling(method: str) -> Callable[..., Any]:
        def read(self: Any, key: Any, *more: Any) -> Any:
            on_read(key)
            return getattr(type(value), method)(self, key, *more)

        return read

    methods = {name: telling(name) for name in ("__getitem__", "get") if hasattr(value, name)}
    kind = type(type(value).__name__, (type(value),), methods)
    return kind(value.default_factory, value) if hasattr(value, "default_factory") else kind(value)
