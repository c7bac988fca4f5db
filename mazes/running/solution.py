"""What a solver is asked, and the Solution that it ends with."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

from mazes.core.errors import MazeError, amount, count
from mazes.core.graph import Graph, network_of, set_ends_of
from mazes.core.grid import Cell, cell_name
from mazes.core.maze import Space
from mazes.core.network import Edge, Vertex, vertex_count
from mazes.core.step import Parents
from mazes.running.graph_judge import Question

# The solvers that ask about a whole graph, and have no goal.
WHOLE = {
    "prim": Question.TREE,
    "kruskal": Question.TREE,
    "toposort": Question.ORDER,
    "components": Question.COMPONENTS,
}


def question_of(key: str, maze: Space) -> Question:
    """`key` is a built-in solver's name, or empty."""
    return WHOLE.get(key) or (Question.DISTANCES if maze.goal is None else Question.ROUTE)


class _Fields(NamedTuple):
    algorithm: str
    outcome: str  # "solved", "no path" or "gave up"; on a graph, also "cycle"
    moves: int | None
    cost: float | None
    path: list[Cell] | None
    expanded: int
    peak_frontier: int


class Solution(_Fields):
    """How a solver's run ended. `path`, `moves` and `cost` are None unless it was solved.

    The library keeps its maze or graph with it, as `_space`, for a notebook to draw.
    """

    def __getstate__(self) -> dict[str, Any]:
        return {key: value for key, value in vars(self).items() if key != "_space"}


class GraphSolution(Solution):
    """A Solution with a graph's other answers. They are no fields, as programs unpack those."""

    distances: dict[Vertex, float | None] | None = None
    tree: list[Edge] | None = None
    order: list[Vertex] | None = None
    components: list[list[Vertex]] | None = None
    visits: list[Vertex] | None = None  # only a user's script gives these
    cycle: list[Vertex] | None = None  # it ends where it begins
    _ends: tuple[Vertex, Vertex] = None, None  # that it was found for

    def _asdict(self) -> dict[str, Any]:
        return super()._asdict() | {key: it for key, it in vars(self).items() if key[0] != "_"}

    def __eq__(self, other: object) -> bool:
        theirs = other.__getstate__() if isinstance(other, Solution) else {}
        return super().__eq__(other) is True and self.__getstate__() == theirs

    __hash__ = Solution.__hash__

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __repr__(self) -> str:
        known = (f"{key}={value!r}" for key, value in self._asdict().items() if value is not None)
        return f"Solution({', '.join(known)})"


class Answered(NamedTuple):
    """An answer that is no route, or that is more than one."""

    name: str  # of a GraphSolution's attribute
    value: Any
    path: list[Vertex] | None = None
    cost: float | None = None


ShownAnswer = Solution | list[Cell] | None  # what can be shown on a maze; a graph needs a Solution


def question_answered(solution: GraphSolution) -> Question:
    """Distances that have the goal's among them answer for the route to it."""
    if solution.distances is not None and solution._ends[1] is not None:
        return Question.ROUTE
    given = (
        question for question in Question if getattr(solution, question.value, None) is not None
    )
    return next(given, Question.ROUTE)


def route_in(found: ShownAnswer) -> list[Cell] | None:
    return found.path if isinstance(found, Solution) else found


def distances_in(graph: Graph, parents: Parents, by_moves: bool) -> dict[Vertex, float | None]:
    """The cost of each vertex's route in a tree of routes, or its moves."""
    costs: dict[Vertex, float] = {graph.start: 0}
    cell: Vertex
    for cell in parents:
        trail = []
        while cell not in costs:
            trail.append(cell)
            cell = parents[cell]
        for near in reversed(trail):
            costs[near] = costs[cell] + (1 if by_moves else graph.cost(near, cell))
            cell = near
    return {vertex: costs.get(vertex) for vertex in graph.vertices}


def answer_in(solution: GraphSolution) -> dict[str, Any]:
    """For JSON: the answer, under its name."""
    names = "cycle", "path", "distances", "tree", "order", "components", "visits"
    answer = {name: it for name in names if (it := getattr(solution, name)) is not None}
    if solution.distances:
        answer["distances"] = {cell_name(at): cost for at, cost in solution.distances.items()}
    return answer


def with_ends_of(graph: Graph, solution: Solution) -> Graph:
    """A copy with the ends that an answer was found for. It must be an answer for this graph."""
    if not isinstance(solution, GraphSolution):
        raise MazeError("The solution is a maze's. Give one that was found in this graph.")
    path, network = solution.path or [], network_of(graph)
    named = [*path, *(solution.distances or ()), *(solution.order or solution.visits or ())]
    named += [vertex for part in solution.components or () for vertex in part]
    pairs = [*pairwise(path), *pairwise(solution.cycle or ()), *(solution.tree or ())]
    links = (network.link(*(network.numbers.get(end, -1) for end in pair[:2])) for pair in pairs)
    if None in links or not all(vertex in graph for vertex in named):
        raise MazeError("The solution leaves this graph. Give one that was found in it.")
    graph = graph.copy()
    set_ends_of(graph, *solution._ends)
    return graph


def summary(solution: GraphSolution, graph: Graph) -> str:
    """One sentence on an answer that is no route."""
    vertices = len(graph.vertices)
    if (cycle := solution.cycle) is not None:
        if solution.algorithm in WHOLE:
            return f"There is no order, as this is a cycle: {_chain(cycle)}"
        weight = amount(sum(map(graph.cost, cycle[1:], cycle)))
        return f"No route is cheapest, as this cycle costs {weight}: {_chain(cycle)}"
    if solution.distances is not None:
        reached = sum(cost is not None for cost in solution.distances.values())
        return f"Reached {reached:,} of {vertex_count(vertices)} from {cell_name(graph.start)}"
    if solution.visits is not None:
        visited = f"{len(solution.visits):,} of {vertex_count(vertices)}"
        return f"Visited {visited} from {cell_name(graph.start)}"
    if solution.tree is not None:
        trees = vertices - len(solution.tree)
        what = "tree" if trees == 1 else f"forest of {trees:,} trees"
        edges, weight = count(len(solution.tree), "edge"), amount(solution.cost or 0)
        return f"A minimum spanning {what}: {edges}, of weight {weight}"
    if solution.components is not None:
        kind = "strongly connected part" if graph.directed else "connected part"
        return f"Found {count(len(solution.components), kind)}"
    return f"Put {vertex_count(vertices)} in order, with every edge pointing onward"


def lines_of(solution: GraphSolution) -> Iterator[list[str]]:
    """The answer as rows to print."""
    if solution.cycle or (solution.path and not solution.distances):
        yield [_chain(solution.path or solution.cycle or [], most=None)]
    for vertex, cost in (solution.distances or {}).items():
        yield [cell_name(vertex), "no route" if cost is None else f"{cost:.12g}"]
    for a, b, weight in solution.tree or ():
        yield [f"{cell_name(a)} – {cell_name(b)}", f"{weight:.12g}"]
    for vertex in solution.order or solution.visits or ():
        yield [cell_name(vertex)]
    for part in solution.components or ():
        yield [", ".join(map(cell_name, part))]


def _chain(vertices: list[Vertex], most: int | None = 12) -> str:
    names = [cell_name(vertex) for vertex in vertices]
    if most and len(names) > most:
        names[most - 2 : -1] = ["…"]
    return " → ".join(names)
