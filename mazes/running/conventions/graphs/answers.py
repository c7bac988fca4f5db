"""Reading what a function returned, printed or stored as an answer about a graph."""

from collections import deque
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import Any, NamedTuple

from mazes.core.graph import Graph
from mazes.core.network import Vertex, is_number
from mazes.recognise.edges import fields_of
from mazes.recognise.graphs import number_in
from mazes.running import graph_judge as rules
from mazes.running.conventions.adapter import Outcome
from mazes.running.conventions.answers import Unreadable
from mazes.running.conventions.graphs import samples
from mazes.running.conventions.graphs.calls import OBJECTS
from mazes.running.conventions.graphs.printed import PrintedView
from mazes.running.conventions.graphs.samples import GraphSetting
from mazes.running.graph_judge import Claim, Question
from mazes.running.judge import Answer, GivenLength

_HUGE = 90  # from here a number may stand for infinity, even once a negative weight is added


class PartReading(NamedTuple):
    """Where one part of the answer is, and what it is."""

    source: str  # an expression, which may use $returned and $printed
    view: PrintedView | None  # if that is text
    kind: str  # a key of KINDS
    detail: Any = None
    is_cost: bool = False  # whether its name says so, so that a count of moves won't do

    @property
    def words(self) -> str:
        words = KINDS[self.kind].words
        return f"{words}{_ROUTE_STYLES[self.detail]}" if self.kind == "route" else words


class Said:
    """All that one call left behind, in the terms of its graph. Its readers raise Unreadable."""

    def __init__(self, outcome: Outcome, setting: GraphSetting) -> None:
        self.outcome = outcome
        self.graph: Graph = outcome.values["graph"]
        self._setting = setting

    @cached_property
    def names(self) -> tuple[str, ...]:
        """Those that may be printed. Having all that any test uses, they leave the same words."""
        every = dict.fromkeys([*self.graph.vertices, *self._setting.vertices(samples.MOST)])
        return tuple(str(name) for name in every if type(name) is not int)

    @cached_property
    def _vertices(self) -> dict[object, Vertex]:
        objects = self.outcome.names.get(OBJECTS)
        by_id = {id(obj): name for name, obj in objects.items()} if type(objects) is dict else {}
        return dict([*((str(vertex), vertex) for vertex in self.graph.vertices), *by_id.items()])

    def value(self, source: str, view: PrintedView | None = None) -> Any:
        """None if it isn't there."""
        try:
            value = self.outcome.get(source)
        except Exception:
            return None
        if view:
            try:
                return view.of(value, self.names) if isinstance(value, str) else None
            except IndexError:
                raise Unreadable from None
        return value.tolist() if hasattr(value, "tolist") else value

    def vertex(self, value: Any) -> Vertex:
        is_name = type(value) in (int, str, tuple) or hasattr(value, "__index__")
        if (key := str(value) if is_name else id(value)) not in self._vertices:
            raise Unreadable
        return self._vertices[key]

    def items(self, value: Any) -> list[Any]:
        """Of a sequence. None, a message and the like have none."""
        if value is None or value is False or isinstance(value, str) or value == -1:
            return []
        if not isinstance(value, list | tuple | deque):
            raise Unreadable
        return list(value)

    def vertices(self, value: Any) -> list[Vertex]:
        is_spelled_out = isinstance(value, str) and all(char in self._vertices for char in value)
        return list(map(self.vertex, value if is_spelled_out else self.items(value)))

    def table(self, value: Any) -> dict[Vertex, Any]:
        """From a dict by vertex, or a list by its number or its place."""
        if isinstance(value, Mapping):
            used = (key for key in value if key != 0 or 0 in self.graph)
            return {self.vertex(key): value[key] for key in used}
        entries, vertices = self.items(value), self.graph.vertices
        if len(entries) == len(vertices) + 1 and vertices[0] == 1:
            entries = entries[1:]
        if len(entries) != len(vertices):
            raise Unreadable
        return dict(zip(vertices, entries, strict=True))

    def number(self, value: Any) -> float:
        if (number := number_in(value)) is None or abs(number) > 1e300:
            raise Unreadable
        return number

    def cost(self, value: Any, start: Vertex, goal: Vertex) -> float | None:
        """None if it says that there is no route. -1, 0 and 99 say so only where that is true."""
        if value is None or value is False or value in ([], ()):
            return None
        if (number := number_in(value)) is None:
            if isinstance(value, str):
                return None
            raise Unreadable
        if goal not in rules.cheapest_from(self.graph, start)[0]:
            return None if number in (-1, 0) or not number < _HUGE else number
        return number if number < _HUGE or number <= self._all_weights else None

    @cached_property
    def _all_weights(self) -> float:
        return sum(abs(weight) for *_, weight in self.graph.edges)

    def costs(self, value: Any, start: Vertex) -> dict[Vertex, float]:
        table = self.table(value)
        if not any(map(is_number, map(number_in, table.values()))):
            raise Unreadable
        costs = {vertex: self.cost(it, start, vertex) for vertex, it in table.items()}
        return {vertex: cost for vertex, cost in costs.items() if cost is not None}

    def parents(self, value: Any) -> dict[Vertex, Vertex]:
        """Without the vertices that have none."""
        found = {}
        for vertex, parent in self.table(value).items():
            is_blank = parent in (None, -1, "", 0, float("inf")) and parent not in self.graph
            if not is_blank and vertex != self.vertex(parent):
                found[vertex] = self.vertex(parent)
        return found

    def route_to(self, goal: Vertex, parents: dict[Vertex, Vertex]) -> list[Vertex]:
        route = [goal]
        while route[-1] != self.graph.start and route[-1] in parents and len(route) <= len(parents):
            route.append(parents[route[-1]])
        return route[::-1]


# Routes

# Whether it runs backwards, and the end that it leaves out
_ROUTE_STYLES = {
    (False, ""): "",
    (True, ""): " from its goal back",
    (False, "start"): " without its start",
    (False, "goal"): " without its goal",
    (True, "start"): " from its goal back, without its start",
}


def _route(said: Said, value: Any, style: tuple[bool, str]) -> Answer:
    (is_backwards, left_out), graph = style, said.graph
    if value == float("inf") or not (route := said.vertices(value)):
        return Answer()
    route = route[::-1] if is_backwards else route
    ends = {"start": [graph.start, *route], "goal": [*route, graph.goal]}
    return Answer(True, ends.get(left_out, route))


def _route_by_parents(said: Said, value: Any, _: None) -> Answer:
    parents, graph = {} if _says_none(value) else said.parents(value), said.graph
    route = said.route_to(graph.goal, parents)
    is_unreached = graph.goal not in rules.moves_from(graph, graph.start)
    if len(route) < 2 or (is_unreached and route[1:] == [graph.goal] and route[0] == 0):
        return Answer()  # a list of parents is often filled with 0
    return Answer(True, route)


def _says_none(value: Any) -> bool:
    return not value or isinstance(value, str) or value == -1


def _length(said: Said, value: Any, counts_start: bool) -> Answer:
    cost = said.cost(value, said.graph.start, said.graph.goal)
    return Answer() if cost is None else Answer(True, length=cost - counts_start)


def _length_in_table(said: Said, value: Any, _: None) -> Answer:
    costs = {} if _says_none(value) else said.costs(value, said.graph.start)
    return Answer(said.graph.goal in costs, length=costs.get(said.graph.goal))


def _truth(said: Said, value: Any, _: None) -> Answer:
    if value is not None and not isinstance(value, bool):
        raise Unreadable
    return Answer(bool(value))


# The other problems


def _claim(rule: rules.ClaimRule, value: Any) -> Answer:
    return Answer(True, claims=(Claim(rule, value),))


def _distances(said: Said, value: Any, _: None) -> Answer:
    return _claim(rules.distances, said.costs(value, said.graph.start))


def _all_parents(said: Said, value: Any, _: None) -> Answer:
    parents, reached = said.parents(value), rules.moves_from(said.graph, said.graph.start)
    ends = (vertex for vertex in parents if vertex in reached or parents[vertex] != 0)
    return _claim(rules.routes, {vertex: said.route_to(vertex, parents) for vertex in ends})


def _all_routes(said: Said, value: Any, _: None) -> Answer:
    table = said.table(value)
    if not any(isinstance(route, list | tuple) for route in table.values()):
        raise Unreadable
    return _claim(rules.routes, {vertex: said.vertices(it) for vertex, it in table.items()})


def _all_distances(said: Said, value: Any, _: None) -> Answer:
    rows = said.table(value)
    return _claim(rules.all_distances, {start: said.costs(it, start) for start, it in rows.items()})


def _edges(said: Said, value: Any, weight_at: int | None) -> Answer:
    """An edge that leads to the start from nowhere is left out."""
    edges = []
    for item in value if isinstance(value, set) else said.items(value):
        fields = list(item if isinstance(item, frozenset) else fields_of(item).values())
        if len(fields) != (2 if weight_at is None else 3):
            raise Unreadable
        weight = [] if weight_at is None else [fields.pop(weight_at)]
        if fields[0] != fields[1] and None not in fields and -1 not in fields:
            edges.append((*map(said.vertex, fields), *map(said.number, weight)))
    return _claim(rules.tree, edges)


def _tree_by_parents(said: Said, value: Any, _: None) -> Answer:
    edges = [(parent, vertex) for vertex, parent in said.parents(value).items()]
    return _claim(rules.tree, edges)


def _weight(said: Said, value: Any, _: None) -> Answer:
    return _claim(rules.tree_weight, said.number(value))


def _order(said: Said, value: Any, _: None) -> Answer:
    return _claim(rules.order, said.vertices(value))


def _groups(said: Said, value: Any, _: None) -> Answer:
    groups: Iterable[Any] = value.values() if isinstance(value, Mapping) else _unordered(value)
    parts = [said.vertices(_unordered(group)) for group in said.items(list(groups))]
    if not any(parts):
        raise Unreadable
    return _claim(rules.components, parts)


def _unordered(value: Any) -> Any:
    if isinstance(value, str) or not isinstance(value, Iterable):
        raise Unreadable
    return list(value)


def _labels(said: Said, value: Any, _: None) -> Answer:
    groups: dict[Any, list[Vertex]] = {}
    for vertex, label in said.table(value).items():
        if type(label) not in (int, str):
            raise Unreadable
        groups.setdefault(label, []).append(vertex)
    return _claim(rules.components, list(groups.values()))


def _count(said: Said, value: Any, _: None) -> Answer:
    if type(value) is not int:
        raise Unreadable
    return _claim(rules.component_count, value)


def _visits(said: Said, value: Any, _: None) -> Answer:
    return _claim(rules.visits, said.vertices(value))


def _visits_by_level(said: Said, value: Any, _: None) -> Answer:
    return _claim(rules.visits_by_level, said.vertices(value))


def _visited(said: Said, value: Any, _: None) -> Answer:
    if isinstance(value, set | frozenset):
        return _claim(rules.reached, sorted(said.vertices(list(value))))
    flags = said.table(value)
    if not all(flag in (0, 1) for flag in flags.values()):
        raise Unreadable
    return _claim(rules.reached, [vertex for vertex, flag in flags.items() if flag])


class AnswerKind(NamedTuple):
    question: Question
    words: str
    read: Callable[[Said, Any, Any], Answer]
    details: tuple[Any, ...] = (None,)
    is_number: bool = False  # which could be anything, so that its shape proves nothing


KINDS = {
    "route": AnswerKind(Question.ROUTE, "a route", _route, tuple(_ROUTE_STYLES)),
    "parents": AnswerKind(Question.ROUTE, "each vertex's parent", _route_by_parents),
    "length": AnswerKind(Question.ROUTE, "the route's length", _length, (False, True), True),
    "table": AnswerKind(Question.ROUTE, "a table with the goal's distance", _length_in_table),
    "truth": AnswerKind(Question.ROUTE, "yes or no", _truth, is_number=True),
    "distances": AnswerKind(Question.DISTANCES, "each vertex's distance", _distances),
    "all parents": AnswerKind(Question.DISTANCES, "each vertex's parent", _all_parents),
    "routes": AnswerKind(Question.DISTANCES, "a route to each vertex", _all_routes),
    "matrix": AnswerKind(Question.ALL_DISTANCES, "the distance of each pair", _all_distances),
    "edges": AnswerKind(Question.TREE, "the tree's edges", _edges, (None, 2, 0, 1)),
    "tree parents": AnswerKind(Question.TREE, "each vertex's parent", _tree_by_parents),
    "weight": AnswerKind(Question.TREE, "the tree's weight", _weight, is_number=True),
    "order": AnswerKind(Question.ORDER, "the vertices in order", _order),
    "groups": AnswerKind(Question.COMPONENTS, "the vertices of each", _groups),
    "labels": AnswerKind(Question.COMPONENTS, "each vertex's component", _labels),
    "count": AnswerKind(Question.COMPONENTS, "how many there are", _count, is_number=True),
    "visits": AnswerKind(Question.VISITS, "the vertices that it visits", _visits),
    "levels": AnswerKind(Question.VISITS, "the vertices, nearest first", _visits_by_level),
    "visited": AnswerKind(Question.VISITS, "the vertices that it reached", _visited),
}


def read_part(reading: PartReading, said: Said) -> Answer:
    """Raises Unreadable."""
    value = said.value(reading.source, reading.view)
    try:
        return KINDS[reading.kind].read(said, value, reading.detail)
    except (TypeError, ValueError):  # its values can be of any shape
        raise Unreadable from None


def read(readings: Iterable[PartReading], said: Said) -> Answer:
    """All the parts as one answer. If any says that there is no route, that is what it says."""
    readings = sorted(readings, key=lambda it: KINDS[it.kind].is_number)  # which tell the least
    parts = [read_part(reading, said) for reading in readings]
    if claims := tuple(claim for part in parts for claim in part.claims):
        return Answer(True, claims=claims)
    if not all(part.found for part in parts):
        return Answer()
    if route := next((part.route for part in parts if part.route), None):
        pairs = zip(parts, readings, strict=True)
        stated = [GivenLength(it.length, how.is_cost) for it, how in pairs if it.length is not None]
        return Answer(True, route, stated=tuple(stated))
    lengths = (part.length for part in parts if part.length is not None)
    return Answer(True, length=max(lengths, default=None))
