"""The test graphs for a function that takes a graph of its own kind, and how to shrink one."""

from collections.abc import Iterator
from functools import cache

from mazes.checker.results import Case
from mazes.core.graph import Graph, network_of
from mazes.core.network import Edge, Vertex
from mazes.core.rng import Rng
from mazes.running.conventions.graphs import samples
from mazes.running.conventions.graphs.samples import GraphSetting
from mazes.running.judge import Problem

IN_PIECES, OWN = "not all reached", "its own"
_SHARES = 0.1, 0.2, 0.35, 0.5, 0.8  # of the pairs, that are edges


@cache
def suite(setting: GraphSetting) -> list[Case]:
    """Smallest first."""
    rng, named = Rng(1, "graph check"), []
    for size in range(2, samples.MOST + 1):
        for last_first in False, True:  # the second takes Bellman-Ford all its rounds
            named.append(("chains", samples.chain(setting, size, rng, last_first)))
        named += [("trees", samples.tree(setting, size, rng)) for _ in range(2)]
        for turn in range(50 if 3 < size < 9 else 20 if size > 2 else 5):
            graph = samples.scattered(setting, size, rng.choice(_SHARES), rng, turn % 5 > 0)
            named.append(("many routes", graph))
        sparse = (samples.scattered(setting, size, 0.15, rng, joined=False) for _ in range(4))
        named += [("many routes", graph) for graph in sparse]
    cases = [grouped(group, graph) for group, graph in named if setting.suits(graph)]
    return sorted(cases, key=lambda case: case.cells)


def grouped(group: str, graph: Graph) -> Case:
    return Case(group if samples.reaches_all(graph) else IN_PIECES, Problem(graph))


def simpler(setting: GraphSetting, graph: Graph) -> Iterator[Graph]:
    """The graph less a vertex or an edge, with two vertices made one, or with a lower weight."""
    points = dict(zip(graph.vertices, network_of(graph).points or (), strict=False))
    for vertices, edges, ends in _smaller(
        list(graph.vertices), graph.edges, (graph.start, graph.goal)
    ):
        places = [points[vertex] for vertex in vertices] if points else None
        if setting.suits(small := setting.graph(vertices, edges, ends, places)):
            yield small


def _smaller(
    vertices: list[Vertex], edges: list[Edge], ends: tuple[Vertex, Vertex]
) -> Iterator[tuple[list[Vertex], list[Edge], tuple[Vertex, Vertex]]]:
    for gone in reversed(vertices) if len(vertices) > 2 else ():
        rest = [vertex for vertex in vertices if vertex != gone]
        kept = [edge for edge in edges if gone not in edge[:2]]
        if gone not in ends:
            yield rest, kept, ends
        for near in dict.fromkeys(a if b == gone else b for a, b, _ in edges if gone in (a, b)):
            start, goal = (near if end == gone else end for end in ends)
            yield rest, _merged(edges, gone, near), (start, goal)
    for at, (a, b, weight) in enumerate(edges):
        yield vertices, edges[:at] + edges[at + 1 :], ends
        for lower in dict.fromkeys([1, -1, int(weight / 2), int(weight) - 1, int(weight)]):
            if 0 < lower < weight or (lower and weight < min(0, lower)):
                yield vertices, [*edges[:at], (a, b, lower), *edges[at + 1 :]], ends


def _merged(edges: list[Edge], gone: Vertex, into: Vertex) -> list[Edge]:
    """Of the edges that then join the same two vertices, the first is kept."""
    found: dict[frozenset[Vertex], Edge] = {}
    for tail, head, weight in edges:
        a, b = (into if end == gone else end for end in (tail, head))
        if a != b:
            found.setdefault(frozenset([a, b]), (a, b, weight))
    return list(found.values())
