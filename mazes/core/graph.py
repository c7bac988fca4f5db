"""The graph: named vertices and weighted edges. It answers the questions that a maze answers."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from mazes.core.errors import MazeError, count
from mazes.core.frontier import Frontiers, Heap
from mazes.core.grid import Point, cell_name
from mazes.core.network import Edge, Network, Vertex, farthest, vertex_count

_DRAWABLE = 10_000, 30_000  # vertices and edges
_SUGGESTING = 20_000  # names that are compared with one that is unknown


class Graph(Frontiers):
    """Vertices, and edges `(a, b)` or `(a, b, weight)`. In `positions`, y grows upwards.

    >>> roads = Graph([("A", "B", 4), ("B", "C", 1), ("A", "C", 7)])
    >>> roads.neighbors("A"), roads.cost("C", "B")
    (['B', 'C'], 1)
    """

    shape = "graph"

    def __init__(
        self,
        edges: Iterable[Sequence[Any]] = (),
        *,
        directed: bool = False,
        vertices: Iterable[Vertex] = (),
        positions: Mapping[Vertex, Point] | None = None,
    ) -> None:
        self._network = Network(edges, directed, vertices, positions)
        self._ends: tuple[Vertex, Vertex] | None = None  # until they are needed
        self.origin: dict[str, Any] = {}  # how it was made

    @property
    def directed(self) -> bool:
        return self._network.directed

    @property
    def vertices(self) -> Sequence[Vertex]:
        return self._network.vertices

    cells = vertices  # what a solver that was written for a maze calls them

    @property
    def edges(self) -> list[Edge]:
        """Each as `(a, b, weight)`, parallel ones too."""
        names = self.vertices
        return [(names[a], names[b], weight) for a, b, weight in self._network.edges]

    @property
    def start(self) -> Vertex:
        return self._both_ends()[0]

    @start.setter
    def start(self, vertex: Vertex) -> None:
        self._ends = find(self, vertex), self.goal

    @property
    def goal(self) -> Vertex:
        """The vertex to reach, or None to reach them all."""
        return self._both_ends()[1]

    @goal.setter
    def goal(self, vertex: Vertex) -> None:
        self._ends = self.start, None if vertex is None else find(self, vertex)

    def __contains__(self, vertex: Vertex) -> bool:
        try:
            return vertex in self._network.numbers
        except TypeError:
            return False

    def neighbors(self, vertex: Vertex) -> list[Vertex]:
        """The vertices that an edge leads to from this one."""
        return self._around(vertex, self._network.onward)

    def predecessors(self, vertex: Vertex) -> list[Vertex]:
        """The vertices from which an edge leads to this one."""
        return self._around(vertex, self._network.backward)

    def cost(self, vertex: Vertex, via: Vertex = None) -> float:
        """The weight of the cheapest edge from `via` to `vertex`."""
        if via is None:
            raise MazeError("On a graph, a cost is an edge's. Give both ends: cost(vertex, via).")
        weight = self._network.onward[self._number(via)].get(self._number(vertex))
        if weight is None:
            raise MazeError(f"No edge leads from {via!r} to {vertex!r}. See graph.neighbors().")
        return weight

    def distance(self, a: Vertex, b: Vertex, metric: str = "auto") -> float:
        """A guess at the cost from `a` to `b` that is never too high: 0, without positions."""
        return 0 if metric == "zero" else self._network.distance(self._number(a), self._number(b))

    def sorted_edges(self) -> Iterator[Edge]:
        """The edges, lightest first. A screen shows those that are still to come."""
        waiting = self._adopt(Heap(("weight",), "Sorted edges"))
        for edge in self.edges:
            waiting.push(edge, edge[2])
        while waiting:
            yield waiting.pop()

    def copy(self) -> "Graph":
        graph = Graph.__new__(Graph)
        graph._become(self)
        return graph

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Graph) and self._content() == other._content()

    def __repr__(self) -> str:
        return f"<Graph of {size_of(self)}>"

    def _content(self) -> tuple[object, ...]:
        network = self._network
        return network.directed, network.vertices, network.edges, network.points, self._both_ends()

    def _become(self, graph: "Graph") -> None:
        self._network, self._ends, self.origin = graph._network, graph._ends, dict(graph.origin)

    def _both_ends(self) -> tuple[Vertex, Vertex]:
        if self._ends is None:
            start, goal = self._network.far_ends
            self._ends = self.vertices[start], self.vertices[goal]
        return self._ends

    def _number(self, vertex: Vertex) -> int:
        try:
            return self._network.numbers[vertex]
        except (KeyError, TypeError):
            raise _no_vertex(self, vertex) from None

    def _around(self, vertex: Vertex, weights: list[dict[int, float]]) -> list[Vertex]:
        names = self._network.vertices
        return [names[near] for near in weights[self._number(vertex)]]


# What follows is for code in this package.


def network_of(graph: Graph) -> Network:
    return graph._network


def check_drawable(graph: Graph) -> None:
    check_drawable_size(len(graph.vertices), len(graph._network.edges))


def check_drawable_size(vertices: int, edges: int) -> None:
    if not _can_draw(vertices, edges):
        limit = "{:,} vertices and {:,} edges".format(*_DRAWABLE)
        raise MazeError(f"This graph is too large to draw: the limit is {limit}. Use --json.")


def is_drawable(graph: Graph) -> bool:
    return _can_draw(len(graph.vertices), len(graph._network.edges))


def _can_draw(vertices: int, edges: int) -> bool:
    return vertices <= _DRAWABLE[0] and edges <= _DRAWABLE[1]


def size_of(graph: Graph) -> str:
    """'20 vertices, 23 edges'."""
    edges = count(len(graph._network.edges), "directed edge" if graph.directed else "edge")
    return f"{vertex_count(len(graph.vertices))}, {edges}"


def find(graph: Graph, given: object) -> Vertex:
    """The vertex that is this, or else the only one that is called so, in any letter case."""
    if given in graph:
        return graph.vertices[graph._number(given)]
    name = cell_name(given).strip()
    for same in str, _loosely:
        wanted = same(name)
        found = [vertex for vertex in graph.vertices if same(cell_name(vertex)) == wanted]
        if len(found) == 1:
            return found[0]
    raise _no_vertex(graph, given)


def _loosely(name: str) -> str:
    from unicodedata import normalize

    return normalize("NFC", name).casefold().strip("()").replace(", ", ",")


def _no_vertex(graph: Graph, given: object) -> MazeError:
    from difflib import get_close_matches

    names = {cell_name(v).casefold(): cell_name(v) for v in graph.vertices[:_SUGGESTING]}
    some = ", ".join(list(names.values())[:8]) + (", …" if len(names) > 8 else ".")
    close = get_close_matches(cell_name(given).casefold(), names, n=1, cutoff=0.5)
    cure = f"Did you mean {names[close[0]]}?" if close else f"It has {some}"
    return MazeError(f"The graph has no vertex {given!r}. {cure}")


def set_ends_of(graph: Graph, start: object, goal: object) -> None:
    """A start alone has no goal. A goal alone gets a start that is far from it."""
    if goal is not None:
        goal = find(graph, goal)
        if start is None:
            start = graph.vertices[farthest(graph._network.backward, graph._number(goal))]
    if start is not None:
        graph._ends = find(graph, start), goal
