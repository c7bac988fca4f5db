"""The judge's rules for the answers about a graph that are no routes. Any right answer passes."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import Enum
from functools import lru_cache
from heapq import heappop, heappush
from itertools import pairwise
from math import isclose
from typing import Any, NamedTuple

from mazes.core.errors import Flaw, amount, count
from mazes.core.graph import Graph, network_of
from mazes.core.grid import cell_name
from mazes.core.network import Edge, Network, Vertex, hops


class Question(Enum):
    """What is asked about a maze or a graph. Each value is its name for `check --problem`."""

    ROUTE = "route"
    DISTANCES = "distances"
    ALL_DISTANCES = "all-distances"
    TREE = "tree"
    ORDER = "order"
    COMPONENTS = "components"
    VISITS = "visits"


class Wrong(NamedTuple):
    flaw: Flaw
    reason: str


ClaimRule = Callable[[Graph, Any], Wrong | None]


class Claim(NamedTuple):
    """One part of an answer, with the rule below that it is held to."""

    rule: ClaimRule
    value: Any


# Right answers


class NegativeCycle(Exception):
    """No route is the cheapest."""


def cheapest_from(graph: Graph, start: Vertex) -> tuple[dict[Vertex, float], dict[Vertex, Vertex]]:
    """The least cost of each vertex that can be reached, and its parent. Raises NegativeCycle."""
    network, names = network_of(graph), graph.vertices
    costs, parents = _cheapest(network, network.numbers[start])
    return (
        {names[at]: cost for at, cost in costs.items()},
        {names[at]: names[parent] for at, parent in parents.items()} | {start: None},
    )


@lru_cache(maxsize=64)
def _cheapest(network: Network, start: int) -> tuple[dict[int, float], dict[int, int]]:
    """A vertex is expanded again whenever its cost falls, so weights may be negative."""
    costs: dict[int, float] = {start: 0}
    parents, heap = {}, [(costs[start], 0, start)]
    while heap:
        cost, moves, at = heappop(heap)
        if moves >= len(network.vertices):
            raise NegativeCycle
        for near, weight in network.onward[at].items() if cost == costs[at] else ():
            if near not in costs or cost + weight < costs[near]:
                costs[near], parents[near] = cost + weight, at
                heappush(heap, (cost + weight, moves + 1, near))
    return costs, parents


def moves_from(graph: Graph, start: Vertex) -> dict[Vertex, int]:
    """The fewest moves to each vertex that can be reached, the nearest first."""
    network = network_of(graph)
    found = hops(network.onward.__getitem__, network.numbers[start])
    return {graph.vertices[at]: moves for at, moves in found.items()}


def _joining(edges: Iterable[Sequence[Any]]) -> list[Any]:
    """Those of the edges, taken in turn, that close no cycle."""
    leaders: dict[Vertex, Vertex] = {}

    def leader(vertex: Vertex) -> Vertex:
        while (above := leaders.get(vertex, vertex)) != vertex:
            leaders[vertex], vertex = leaders.get(above, above), above
        return vertex

    kept = []
    for edge in edges:
        if (a := leader(edge[0])) != (b := leader(edge[1])):
            leaders[a] = b
            kept.append(edge)
    return kept


def least_forest(graph: Graph) -> list[Edge]:
    return _joining(sorted(graph.edges, key=lambda edge: edge[2]))


def an_order(graph: Graph) -> list[Vertex]:
    """It leaves out the vertices that lie on a cycle, or after one."""
    waits_for = {vertex: len(graph.predecessors(vertex)) for vertex in graph.vertices}
    order = [vertex for vertex, others in waits_for.items() if not others]
    for vertex in order:
        for near in graph.neighbors(vertex):
            waits_for[near] -= 1
            if not waits_for[near]:
                order.append(near)
    return order


def components_of(graph: Graph) -> list[list[Vertex]]:
    """Strong ones, if it is directed."""
    network, seen, parts = network_of(graph), set[int](), []

    def reach(at: int, ways: list[dict[int, float]]) -> set[int]:
        return set(hops(lambda other: ways[other].keys() - seen, at))

    for at in range(len(graph.vertices)):
        if at not in seen:
            part = reach(at, network.onward) & reach(at, network.backward)
            parts.append([graph.vertices[member] for member in sorted(part)])
            seen |= part
    return parts


# The rules


def _is_near(a: float, b: float) -> bool:
    return isclose(a, b, rel_tol=1e-9, abs_tol=1e-9)


def distances(graph: Graph, given: Mapping[Vertex, float], start: Vertex = None) -> Wrong | None:
    """A vertex that is left out is said to have no route. The start may be left out."""
    start = graph.start if start is None else start
    least = cheapest_from(graph, start)[0]
    for vertex in graph.vertices:
        said, true = given.get(vertex, 0 if vertex == start else None), least.get(vertex)
        way = f"from {cell_name(start)} to {cell_name(vertex)}"
        if said is None and true is not None:
            return Wrong(Flaw.MISSED, f"it finds no route {way}, but one costs {amount(true)}.")
        if said is not None and true is None:
            return Wrong(Flaw.PHANTOM, f"it gives {amount(said)} {way}, but there is no route.")
        if said is not None and true is not None and not _is_near(said, true):
            flaw = Flaw.TOO_COSTLY if said > true else Flaw.TOO_SHORT
            return Wrong(flaw, f"it gives {amount(said)} {way}, but the least is {amount(true)}.")
    return None


def counts_moves(graph: Graph, claims: Sequence[Claim]) -> bool:
    """Whether they would be right if the graph had no weights."""
    pairs = [edge[:2] for edge in graph.edges]
    plain = Graph(pairs, directed=graph.directed, vertices=graph.vertices)
    plain.start = graph.start
    return bool(claims) and not any(rule(plain, value) for rule, value in claims)


def all_distances(graph: Graph, given: Mapping[Vertex, Mapping[Vertex, float]]) -> Wrong | None:
    """What it gives from a vertex to itself is not judged, as that may mean a round trip."""
    rows = ((start, {**given.get(start, {}), start: 0}) for start in graph.vertices)
    return next(filter(None, (distances(graph, row, start) for start, row in rows)), None)


def routes(graph: Graph, given: Mapping[Vertex, Sequence[Vertex]]) -> Wrong | None:
    """A cheapest route to each vertex that can be reached."""
    least = cheapest_from(graph, graph.start)[0]
    for vertex in graph.vertices:
        route, to = given.get(vertex, ()), f"to {cell_name(vertex)}"
        has_both_ends = bool(route) and (route[0], route[-1]) == (graph.start, vertex)
        if vertex == graph.start or (vertex not in least and not has_both_ends):
            continue
        if not has_both_ends:
            return Wrong(Flaw.MISSED, f"its route {to} does not lead there from the start.")
        if wrong := _missing_edge(graph, pairwise(route), f"its route {to}"):
            return wrong
        if not _is_near(cost := sum(map(graph.cost, route[1:], route)), least[vertex]):
            cheapest = f"but the cheapest costs {amount(least[vertex])}"
            return Wrong(Flaw.TOO_COSTLY, f"its route {to} costs {amount(cost)}, {cheapest}.")
    return None


def _missing_edge(graph: Graph, pairs: Iterable[Sequence[Any]], what: str) -> Wrong | None:
    for a, b, *_ in pairs:
        if b not in graph.neighbors(a):
            ends = f"from {cell_name(a)} to {cell_name(b)}"
            return Wrong(Flaw.JUMP, f"{what} goes {ends}, where there is no edge.")
    return None


def tree(graph: Graph, given: Sequence[Sequence[Any]]) -> Wrong | None:
    """Edges `(a, b)` or `(a, b, weight)`. In a graph in pieces, the start's piece will do."""
    if wrong := _missing_edge(graph, given, "its tree"):
        return wrong
    for a, b, *weight in given:
        if weight and not _is_near(weight[0], graph.cost(b, a)):
            said = f"it gives {amount(weight[0])} for the edge {cell_name(a)}–{cell_name(b)}"
            return Wrong(Flaw.MISCOUNTED, f"{said}, which weighs {amount(graph.cost(b, a))}.")
    joining = _joining((*edge[:2], at) for at, edge in enumerate(given))
    if spare := set(range(len(given))) - {at for *_, at in joining}:
        a, b = map(cell_name, given[min(spare)][:2])
        return Wrong(Flaw.NOT_A_TREE, f"its edge {a}–{b} closes a cycle.")
    piece, forest = moves_from(graph, graph.start), least_forest(graph)
    if all(edge[0] in piece for edge in given):
        forest = [edge for edge in forest if edge[0] in piece]
    if len(given) < len(forest):
        needed = f"but it takes {len(forest)} to join the vertices"
        return Wrong(Flaw.NOT_A_TREE, f"its tree has {count(len(given), 'edge')}, {needed}.")
    return _on_weight("its tree weighs", sum(graph.cost(b, a) for a, b, *_ in given), forest)


def tree_weight(graph: Graph, given: float) -> Wrong | None:
    piece, forest = moves_from(graph, graph.start), least_forest(graph)
    in_piece = [edge for edge in forest if edge[0] in piece]
    said = "it gives the tree's weight as"
    return _on_weight(said, given, in_piece) and _on_weight(said, given, forest)


def _on_weight(said: str, weight: float, forest: list[Edge]) -> Wrong | None:
    if _is_near(weight, least := sum(edge[2] for edge in forest)):
        return None
    flaw = Flaw.TOO_COSTLY if weight > least else Flaw.TOO_SHORT
    return Wrong(flaw, f"{said} {amount(weight)}, but the least is {amount(least)}.")


def _each_once(given: Iterable[Vertex], wanted: Iterable[Vertex], what: str) -> Wrong | None:
    times = Counter(given)
    for vertex in wanted:
        if not times[vertex]:
            return Wrong(Flaw.MISSED, f"{cell_name(vertex)} is missing from {what}.")
        if times[vertex] > 1:
            return Wrong(Flaw.TWICE, f"{cell_name(vertex)} comes more than once in {what}.")
    return None


def order(graph: Graph, given: Sequence[Vertex]) -> Wrong | None:
    if wrong := _each_once(given, graph.vertices, "its order"):
        return wrong
    place = {vertex: at for at, vertex in enumerate(given)}
    for a, b, _ in graph.edges:
        if place[a] > place[b]:
            a, b = cell_name(a), cell_name(b)
            return Wrong(Flaw.BACKWARDS, f"it puts {b} before {a}, against the edge {a}→{b}.")
    return None


def components(graph: Graph, given: Sequence[Sequence[Vertex]]) -> Wrong | None:
    if wrong := _each_once((v for part in given for v in part), graph.vertices, "its components"):
        return wrong
    said, true = (
        {vertex: set(part) for part in parts for vertex in part}
        for parts in (given, components_of(graph))
    )
    for vertex in graph.vertices:
        if differing := said[vertex] ^ true[vertex]:
            other = next(near for near in graph.vertices if near in differing)
            pair = f"{cell_name(vertex)} and {cell_name(other)}"
            if other in true[vertex]:
                return Wrong(Flaw.MISSED, f"it separates {pair}, but each can reach the other.")
            return Wrong(Flaw.PHANTOM, f"it joins {pair}, but one can't reach the other.")
    return None


def component_count(graph: Graph, given: int) -> Wrong | None:
    if given == (true := len(components_of(graph))):
        return None
    return Wrong(Flaw.MISCOUNTED, f"it counts {count(given, 'component')}, not {true}.")


def visits(graph: Graph, given: Sequence[Vertex]) -> Wrong | None:
    """Each vertex that can be reached, once, in any order."""
    reached, start = moves_from(graph, graph.start), cell_name(graph.start)
    if strays := [vertex for vertex in given if vertex not in reached]:
        visited = f"it visits {cell_name(strays[0])}"
        return Wrong(Flaw.PHANTOM, f"{visited}, which can't be reached from {start}.")
    return _each_once(given, reached, f"its visits from {start}")


def reached(graph: Graph, given: Sequence[Vertex]) -> Wrong | None:
    """The same, for a set or flags, which have no order."""
    return visits(graph, given)


def visits_by_level(graph: Graph, given: Sequence[Vertex]) -> Wrong | None:
    """The same, and the nearest first."""
    if wrong := visits(graph, given):
        return wrong
    moves = moves_from(graph, graph.start)
    for a, b in pairwise(given):
        if moves[a] > moves[b]:
            far = f"{cell_name(a)}, {count(moves[a], 'move')} from the start"
            return Wrong(Flaw.TOO_LONG, f"it visits {far}, before {cell_name(b)}, at {moves[b]}.")
    return None
