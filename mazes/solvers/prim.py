"""Prim's algorithm for a minimum spanning tree."""

from mazes import Graph, Mark, Search, Step
from mazes.core.network import Vertex


def solve(graph: Graph, start: Vertex) -> Search:
    """Grow one tree outward, by the lightest edge each time.

    Every edge that leaves the tree waits in a heap. The lightest is
    taken, and kept if it still leads somewhere new.

    Answer: a minimum spanning tree of each part of the graph.

    Cost: m log m, for m edges.
    """
    tree, reached = [], set()
    edges = graph.heap("weight")

    def reach(cell: Vertex) -> None:
        reached.add(cell)
        for near in graph.neighbors(cell):
            if near not in reached:
                weight = graph.cost(near, cell)  # from cell to near
                edges.push((cell, near, weight), weight)

    for first in start, *graph.vertices:
        if first not in reached:
            reach(first)
            yield Step("A tree begins at {at}", first, mark=Mark.PATH)
        while edges:
            inside, cell, weight = edges.pop()
            if cell in reached:
                text = "{at} is in the tree: leave {via}–{at} out"
                yield Step(text, cell, via=inside, mark=Mark.DEAD)
                continue
            reach(cell)
            tree.append((inside, cell, weight))
            yield Step(
                "{via}–{at}, at {label}, is the lightest way out",
                cell,
                via=inside,
                mark=Mark.PATH,
                label=weight,
            )
    return tree
