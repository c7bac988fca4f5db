"""Small random graphs that are like a script's own: directed, weighted and named as that is."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations, count, islice, pairwise, permutations
from string import ascii_lowercase, ascii_uppercase
from typing import NamedTuple

from mazes.core.graph import Graph, network_of, set_ends_of
from mazes.core.grid import Point
from mazes.core.network import Edge, Vertex
from mazes.core.rng import Rng
from mazes.running.graph_judge import NegativeCycle, an_order, cheapest_from, moves_from

MOST = 12  # vertices. With weights under 10, no route then costs the 99 that some call infinity
_WEIGHTS = range(1, 10), range(1, 10), (1, 2), (1, 2, 3, 4), (1, 1, 2, 9)
_SPOTS = [(x, y) for x in range(4) for y in range(4)]


class GraphSetting(NamedTuple):
    """The graphs that a function was written for."""

    names: tuple[Vertex, ...]  # the first of its own
    directed: bool = False
    weighted: bool = False
    negative: bool = False
    fractions: bool = False
    connected: bool = True  # whether its own start reaches every vertex
    acyclic: bool = False
    lone_vertices: bool = True  # whether one with no edge can be written down
    full: bool = False  # whether every pair must be joined
    placed: bool = False
    size: int = 0  # if its code has that written in
    has_start: bool = True  # if not, that is its first vertex
    has_goal: bool = False

    def vertices(self, number: int) -> list[Vertex]:
        return list(islice(_names(self.names), number))

    def graph(
        self,
        vertices: Sequence[Vertex],
        edges: Sequence[Edge],
        ends: tuple[Vertex, Vertex],
        points: Sequence[Point] | None = None,
    ) -> Graph:
        """With its vertices renamed, in their order, as the script names them."""
        new = dict(zip(vertices, _names(self.names), strict=False))
        graph = Graph(
            [(new[a], new[b], weight) for a, b, weight in edges],
            directed=self.directed,
            vertices=new.values(),
            positions=dict(zip(new.values(), points, strict=True)) if points else None,
        )
        set_ends_of(graph, new[ends[0]], new.get(ends[1]) if self.has_goal else None)
        return graph

    def suits(self, graph: Graph) -> bool:
        network, size = network_of(graph), len(graph.vertices)
        pairs = size * (size - 1) // (1 if self.directed else 2)
        unfit = [
            size != (self.size or size),
            self.full and len(network.links) < pairs,
            not self.lone_vertices and not all(map(network.beside, range(size))),
            self.acyclic and len(an_order(graph)) < size,
            self.has_goal and graph.goal in (None, graph.start),
            not self.has_start and graph.start != graph.vertices[0],
            any(weight < _blocks(network.points, a, b) for a, b, weight in network.edges),
        ]
        return not any(unfit) and not has_negative_cycle(graph)


def _blocks(points: Sequence[Point] | None, a: int, b: int) -> float:
    """No edge is shorter than this, so that no usual heuristic guesses too high."""
    if not points:
        return float("-inf")
    return abs(points[a][0] - points[b][0]) + abs(points[a][1] - points[b][1])


def has_negative_cycle(graph: Graph) -> bool:
    try:
        for vertex in graph.vertices if network_of(graph).negative else ():
            cheapest_from(graph, vertex)
    except NegativeCycle:
        return True
    return False


def reaches_all(graph: Graph) -> bool:
    return len(moves_from(graph, graph.start)) == len(graph.vertices)


def _names(own: tuple[Vertex, ...]) -> Iterator[Vertex]:
    """Its own, and then as many more of the kind as are wanted."""
    yield from own
    if type(own[0]) is int:
        yield from count(max(own) + 1)
    if isinstance(own[0], tuple):
        yield from ((*own[0][:-1], number) for number in count(1000))
    if all(name.isdecimal() for name in own):
        yield from map(str, count(max(map(int, own)) + 1))
    letters = ascii_lowercase if own[0].islower() else ascii_uppercase
    yield from (letter for letter in letters if letter not in own)
    yield from (name for number in count() if (name := f"{own[0]}{number}") not in own)


def of_pairs(
    setting: GraphSetting, size: int, pairs: list[tuple[int, int]], rng: Rng, shuffle: bool = True
) -> Graph:
    """These pairs as edges, in a search from 0 to the last. Names and weights come by chance."""
    order, spots = list(range(size)), _SPOTS[:]
    for items in order, spots, pairs if shuffle else []:
        rng.shuffle(items)
    if not setting.has_start:
        order.sort(key=bool)
    points = spots[:size] if setting.placed and size <= len(spots) else None
    choices = rng.choice(_WEIGHTS)
    heights = [rng.choice((0, 0, 3, 6)) if setting.negative else 0 for _ in order]

    def weight(a: int, b: int) -> float:
        """The heights add up to nothing round a cycle, so none is negative."""
        chosen: float = rng.choice(choices)
        if setting.fractions:
            chosen -= rng.choice((0, 0.5))
        if points:
            return _blocks(points, a, b) + chosen // 2
        return chosen + heights[a] - heights[b] or 1

    edges = [(a, b, weight(a, b) if setting.weighted else 1) for a, b in pairs]
    if not setting.directed:
        edges = [(a, b, w) if rng.random() < 0.5 else (b, a, w) for a, b, w in edges]
    return setting.graph(order, edges, (0, size - 1), points and [points[at] for at in order])


def tree(setting: GraphSetting, size: int, rng: Rng) -> Graph:
    """One route leads to each vertex, so that even a faulty search has no choice to make."""
    size = setting.size or size
    if setting.full:
        return scattered(setting, min(size, setting.size or 3), 1, rng)
    pairs = [(rng.choice(range(max(0, at - 3), at)), at) for at in range(1, size)]
    return of_pairs(setting, size, pairs, rng)


def scattered(
    setting: GraphSetting, size: int, share: float, rng: Rng, joined: bool = True
) -> Graph:
    """This share of the pairs are edges. If it is `joined`, the start reaches every vertex."""
    size, one_way = setting.size or size, setting.acyclic or not setting.directed
    every = (combinations if one_way else permutations)(range(size), 2)
    pairs = {(a, b) for a, b in every if setting.full or rng.random() < share}
    if joined:
        pairs |= {(rng.choice(range(at)), at) for at in range(1, size)}
    return of_pairs(setting, size, sorted(pairs), rng)


def chain(setting: GraphSetting, size: int, rng: Rng, last_first: bool) -> Graph:
    """Its edges are listed in order."""
    pairs = list(pairwise(range(setting.size or size)))
    return of_pairs(setting, len(pairs) + 1, pairs[::-1] if last_first else pairs, rng, False)


def _corridor(setting: GraphSetting, size: int, rng: Rng) -> Graph:
    """A chain that goes on past its goal, so that the route is not simply all of it."""
    size = setting.size or size
    return of_pairs(setting, size, list(pairwise([*range(size - 2), size - 1, size - 2])), rng)


def _forest(setting: GraphSetting, size: int, rng: Rng) -> Graph:
    """Two small trees, with edges that lead both ways."""
    size = setting.size or size
    first_of_second = rng.choice(range(2, size - 1) or [0])
    roots = [0 if at < first_of_second else first_of_second for at in range(size)]
    pairs = [(rng.choice(range(root, at)), at) for at, root in enumerate(roots) if at != root]
    if setting.directed:
        pairs += [(b, a) for a, b in pairs]
    return of_pairs(setting, size, pairs, rng)


class Probes(NamedTuple):
    """The graphs on which a guess about a function is tried."""

    trees: list[Graph]
    chains: list[Graph]
    forests: list[Graph]
    tangles: list[Graph]


@cache
def probes(setting: GraphSetting) -> Probes:
    rng = Rng(1, "graph probes")
    return Probes(
        [tree(setting, size, rng) for size in (6, 5, 7, 6, 7, 5, 8, 6)],
        [_corridor(setting, size, rng) for size in (4, 5, 4, 6) if not setting.full],
        [_forest(setting, size, rng) for size in (4, 5, 4, 5, 6, 7) if not setting.full],
        [scattered(setting, size, 0.25, rng) for size in (5, 6, 7, 5, 6, 7)],
    )
