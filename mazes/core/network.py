"""A graph's vertices and edges by number, and what is worked out from them alone.

A network never changes. So the copies of a `Graph` share one, as those of a maze share a grid.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from math import dist, isfinite
from numbers import Integral, Real
from typing import Any

from mazes.core.errors import MazeError, count, wrong
from mazes.core.grid import Point

Vertex = Any  # anything that can be a dict's key, except None
Edge = tuple[Vertex, Vertex, float]

MAX_VERTICES, MAX_EDGES = 500_000, 1_000_000
_MAX_WEIGHT = 1e100  # so that no sum of them overflows
_SAFELY = 1 - 1e-12  # rounding must not lift a guess above a weight


def vertex_count(number: int) -> str:
    return count(number, "vertex", "vertices")


def check_counts(vertices: int, edges: int) -> None:
    if vertices > MAX_VERTICES or edges > MAX_EDGES:
        limit = f"{MAX_VERTICES:,} vertices and {MAX_EDGES:,} edges"
        raise MazeError(f"This graph is past the limit of {limit}. Use a smaller one.")


def is_number(value: object) -> bool:
    return isinstance(value, int | float | Real) and not isinstance(value, bool)


def checked_weight(weight: Any) -> float:
    """As a plain int or float."""
    if not (is_number(weight) and abs(weight) < _MAX_WEIGHT):
        raise wrong("weight", weight, "a number between -1e100 and 1e100")
    return int(weight) if isinstance(weight, int | Integral) else float(weight)


class Network:
    def __init__(
        self,
        edges: Iterable[Sequence[Any]],
        directed: bool,
        vertices: Iterable[Vertex],
        positions: Mapping[Vertex, Point] | None,
    ) -> None:
        self.directed = directed
        self.numbers: dict[Vertex, int] = {}
        self.edges: list[tuple[int, int, float]] = []
        self.weighted = False
        self.onward: list[dict[int, float]] = []  # for each vertex, the least weight to each other
        for vertex in vertices:
            self._number(vertex)
        for edge in edges:
            self._add(edge)
        self.vertices = tuple(self.numbers)
        if not self.vertices:
            raise MazeError("This graph has no vertices. It needs at least one.")
        self.points = [_point(positions, vertex) for vertex in self.vertices] if positions else None

    def _number(self, vertex: Vertex) -> int:
        try:
            number = self.numbers.setdefault(vertex, len(self.numbers))
        except TypeError:
            raise wrong("vertex", vertex, "a string, a number or a tuple") from None
        if number == len(self.onward):
            if vertex is None:
                raise wrong("vertex", vertex, "a string, a number or a tuple")
            check_counts(number + 1, len(self.edges))
            self.onward.append({})
        return number

    def _add(self, edge: Sequence[Any]) -> None:
        if not isinstance(edge, tuple | list) or len(edge) not in (2, 3):
            raise wrong("edge", edge, "(a, b) or (a, b, weight)")
        check_counts(0, len(self.edges) + 1)
        a, b = self._number(edge[0]), self._number(edge[1])
        weight = checked_weight(edge[2]) if len(edge) == 3 else 1
        self.weighted = self.weighted or weight != 1
        self.edges.append((a, b, weight))
        if b not in self.onward[a] or weight < self.onward[a][b]:
            self.onward[a][b] = weight
            if not self.directed:
                self.onward[b][a] = weight

    @cached_property
    def backward(self) -> list[dict[int, float]]:
        """Like `onward`, for the edges that lead to each vertex."""
        if not self.directed:
            return self.onward
        found: list[dict[int, float]] = [{} for _ in self.onward]
        for a, weights in enumerate(self.onward):
            for b, weight in weights.items():
                found[b][a] = weight
        return found

    @cached_property
    def links(self) -> dict[tuple[int, int], int]:
        """A number for each pair of joined vertices. Parallel edges are one link, and one line."""
        pairs = dict.fromkeys(self._pair(a, b) for a, b, _ in self.edges)
        return {pair: number for number, pair in enumerate(pairs)}

    def link(self, a: int, b: int) -> int | None:
        return self.links.get(self._pair(a, b))

    def _pair(self, a: int, b: int) -> tuple[int, int]:
        return (a, b) if self.directed or a <= b else (b, a)

    @cached_property
    def negative(self) -> tuple[int, int, float] | None:
        """The first edge whose weight is below 0."""
        return next((edge for edge in self.edges if edge[2] < 0), None)

    def distance(self, a: int, b: int) -> float:
        return self._scale * dist(self.points[a], self.points[b]) if self.points else 0

    @cached_property
    def _scale(self) -> float:
        """The most that a unit of straight line can be taken to cost."""
        assert self.points
        spans = ((dist(self.points[a], self.points[b]), weight) for a, b, weight in self.edges)
        least = min((weight / span for span, weight in spans if span), default=0)
        return _SAFELY * least if isfinite(least) and not self.negative else 0

    @cached_property
    def far_ends(self) -> tuple[int, int]:
        """Two vertices that are many moves apart, with a route from the first to the second."""
        piece = max(self.pieces, key=len)
        hub = max(piece, key=lambda at: len(self.onward[at]))
        first = next(at for at in piece if self.onward[at] or at == hub)
        other = farthest(self.backward, farthest(self.onward, hub))
        (goal, moves), (other_goal, most) = (
            hops(self.onward.__getitem__, start).popitem() for start in (first, other)
        )
        # People tend to write their start first, so it is preferred if it is nearly as good.
        return (first, goal) if 3 * moves >= 2 * most else (other, other_goal)

    def beside(self, at: int) -> list[int]:
        """The other vertices that share an edge with this one, whichever way it runs."""
        return [near for near in self.onward[at] | self.backward[at] if near != at]

    @cached_property
    def pieces(self) -> list[list[int]]:
        """The vertices of each part that hangs together, if directions are ignored."""
        seen: set[int] = set()
        found = []
        for at in range(len(self.vertices)):
            if at not in seen:
                found.append(sorted(hops(self.beside, at)))
                seen.update(found[-1])
        return found


def hops(near: Callable[[int], Iterable[int]], source: int) -> dict[int, int]:
    """The moves to each vertex that can be reached, the nearest first."""
    found, queue = {source: 0}, [source]
    for at in queue:
        for other in near(at):
            if other not in found:
                found[other] = found[at] + 1
                queue.append(other)
    return found


def farthest(near: list[dict[int, float]], source: int) -> int:
    return hops(near.__getitem__, source).popitem()[0]


def _point(positions: Mapping[Vertex, Point], vertex: Vertex) -> Point:
    try:
        x, y = map(float, positions[vertex])
        if abs(x) < _MAX_WEIGHT and abs(y) < _MAX_WEIGHT:
            return x, y
    except (LookupError, TypeError, ValueError, OverflowError):
        pass
    raise MazeError(f"The vertex {vertex!r} has no position. Give every vertex an (x, y), or none.")
