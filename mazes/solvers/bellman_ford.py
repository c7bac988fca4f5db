"""The Bellman-Ford algorithm."""

from mazes import Cell, Graph, Mark, Parents, Search, Step, path_to
from mazes.core.errors import Cycle
from mazes.core.network import Vertex


def solve(graph: Graph, start: Cell, goal: Cell) -> Search:
    """Try every edge, round after round, until no cost falls.

    A route has fewer edges than the graph has vertices. So a cost
    that falls after that many rounds proves a negative cycle.

    Route: always cheapest, even with negative weights.

    Cost: vertices times edges, at worst.
    """
    best: dict[Vertex, float] = {start: 0}
    came_from: Parents = {start: None}
    yield Step("The start, {at}, costs 0", start, label=0)
    for turn in range(1, len(graph.vertices) + 1):
        lowered = None
        for cell in graph.vertices:
            if cell not in best:
                continue
            for near in graph.neighbors(cell):
                new = best[cell] + graph.cost(near, cell)
                yield Step(
                    "Round {0}: by way of {via}, {at} costs {1}",
                    near,
                    via=cell,
                    mark=Mark.DEAD,
                    values=(turn, new),
                )
                if near not in best or less(new, best[near]):
                    lowered = near
                    best[near], came_from[near] = new, cell
                    text = "Best way yet to {at}: it costs {label}"
                    yield Step(text, near, via=cell, label=new)
        if lowered is None:
            break
    else:  # a cost still fell in the last round
        raise Cycle(loop_at(lowered, came_from))
    if goal is None:  # the ways to every vertex are wanted
        return came_from
    if goal in best:
        return path_to(goal, came_from)
    return None


def less(new: float, old: float) -> bool:
    # By more than rounding: 0.1 + 0.7 - 0.8 is no gain.
    noise = 1e-13 * (1 + abs(new))
    return old - new > (noise if type(new) is float else 0)


def loop_at(cell: Vertex, back: Parents) -> list[Vertex]:
    """Follow the parents until one comes again."""
    trail: dict[Vertex, int] = {}
    while cell not in trail:
        trail[cell] = len(trail)
        cell = back[cell]
    loop = [*trail, cell][trail[cell] :]
    return loop[::-1]
