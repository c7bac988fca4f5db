"""A GraphBoard is what to show of a graph at one moment, and the colours that it takes."""

from array import array
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from mazes.core.graph import Graph, check_drawable, network_of
from mazes.core.network import Vertex
from mazes.recording.cursor import Cursor
from mazes.render import palette as p
from mazes.running.graph_judge import Question
from mazes.running.solution import GraphSolution, question_of

# What the number on a vertex is, for each solver that writes one. A user's has no name.
_HEADINGS = {
    "bfs": "moves",
    "dijkstra": "cost",
    "bellman-ford": "cost",
    "astar": "f",
    "greedy": "h",
    "prim": "edge",
    "toposort": "place",
    "components": "part",
    "": "label",
}
_OURS = {
    "distances": "dijkstra",
    "tree": "kruskal",
    "order": "toposort",
    "components": "components",
}
_PARENT_HEADINGS = {"kruskal": "forest", "components": ""}
_BLANKS = {"moves": "∞", "cost": "∞"}  # these are infinite until a route is found

# A line is thin, so it takes a colour that is meant for text.
_LINE_PAINTS = {p.FLOOR: p.DIM, p.VISITED: p.ACCENT, p.CURRENT: p.CHALK}


class Column(NamedTuple):
    """Of the table. In a matrix each is a vertex's, and `matrix` is the name of the whole."""

    heading: str
    entries: Mapping[int, str]  # by a vertex's number
    matrix: str = ""


class GraphBoard(NamedTuple):
    """`looks`, `parents` and `label` go by a vertex's number, and `edges` by a link's."""

    maze: Graph
    looks: bytearray
    edges: bytearray
    tokens: list[tuple[Vertex, int]]  # later ones cover earlier
    parents: "array[int] | None" = None  # the parent's number less the vertex's own; 0 for none
    label: Callable[[int], float | None] = lambda at: None
    heading: str = ""  # what the labels are; empty if there are none
    lit: int | None = None  # the link that is being tried
    parent_heading: str = "from"
    blank: str = ""  # what stands for no label
    columns: Sequence[Column] | None = None  # a script's, in place of the label and the parent

    @property
    def current(self) -> Vertex:
        return next((vertex for vertex, paint in self.tokens if paint == p.CURRENT), None)

    def paints(self) -> bytearray:
        """Of each vertex, with the tokens on top."""
        paints, numbers = self.looks[:], network_of(self.maze).numbers
        for vertex, paint in self.tokens:
            paints[numbers[vertex]] = paint
        return paints

    def edge_paint(self, link: int) -> int:
        return p.CURRENT if link == self.lit else self.edges[link]


def box_paint(paint: int) -> int:
    return p.FOG if paint == p.FLOOR else paint


def line_paint(paint: int) -> int:
    return _LINE_PAINTS.get(paint, paint)


def _ends(graph: Graph, question: Question) -> list[tuple[Vertex, int]]:
    if question is Question.ROUTE:
        return [(graph.start, p.START), (graph.goal, p.GOAL)]
    return [(graph.start, p.START)] if question is Question.DISTANCES else []


def of_cursor(cursor: Cursor, graph: Graph) -> GraphBoard:
    now, key, network = cursor.moment(), cursor.recording.key, network_of(graph)
    tokens, lit = _ends(graph, question_of(key, graph)), None
    if now.at is not None and not cursor.ended:
        tokens.append((now.at, p.CURRENT))
        lit = network.link(network.numbers.get(now.via, -1), network.numbers[now.at])
    planes = cursor.looks, cursor.edges, tokens, cursor.parents, cursor.label
    heading, parent_heading = _HEADINGS.get(key, ""), _PARENT_HEADINGS.get(key, "from")
    return GraphBoard(graph, *planes, heading, lit, parent_heading, _BLANKS.get(heading, ""))


def still(graph: Graph, solution: GraphSolution | None = None) -> GraphBoard:
    """A graph on which nothing is running, perhaps with an answer."""
    check_drawable(graph)
    network, labels = network_of(graph), dict[int, float | None]()
    looks, edges = bytearray(len(network.vertices)), bytearray(len(network.links))
    if not solution:
        return GraphBoard(graph, looks, edges, [])

    def mark(vertex: Vertex, paint: int, label: float | None) -> None:
        at = network.numbers[vertex]
        looks[at], labels[at] = paint, label

    def join(pairs: Sequence[Sequence[Vertex]], paint: int) -> None:
        for pair in pairs:
            a, b = network.numbers[pair[0]], network.numbers[pair[1]]
            looks[a] = looks[b] = edges[network.link(a, b) or 0] = paint

    join([*pairwise(solution.path or ()), *(solution.tree or ())], p.PATH)
    join(list(pairwise(solution.cycle or ())), p.ERROR)
    for vertex, cost in (solution.distances or {}).items():
        mark(vertex, p.FLOOR if cost is None else p.VISITED, cost)
    for place, vertex in enumerate(solution.order or (), 1):
        mark(vertex, p.PATH, place)
    for vertex in solution.visits or ():
        mark(vertex, p.VISITED, None)
    for number, part in enumerate(solution.components or ()):
        for vertex in part:
            mark(vertex, p.GROUP + number % p.GROUPS, number + 1)
    key = solution.algorithm.partition(":")[0]
    if key not in _HEADINGS:  # a user's, which is drawn as ours for the same problem
        key = next((ours for name, ours in _OURS.items() if getattr(solution, name)), key)
    tokens = _ends(graph, question_of(key, graph))
    heading = _HEADINGS.get(key, "") if labels else ""
    return GraphBoard(
        graph, looks, edges, tokens, None, labels.get, heading, blank=_BLANKS.get(heading, "")
    )
