"""Topological sorting, by depth-first search."""

from mazes import Graph, Mark, Search, Step
from mazes.core.errors import Cycle
from mazes.core.network import Vertex


def solve(graph: Graph) -> Search:
    """Put the vertices in a row, so that every edge points onward.

    The row is filled from its end. A vertex is placed once all that
    it leads to are placed. An edge back to an open call is a cycle.

    Answer: an order; or a cycle, which shows that there is none.

    Cost: linear time.
    """
    backward: list[Vertex] = []
    trail: list[Vertex] = []  # the calls that are open
    is_placed: dict[Vertex, bool] = {}

    def visit(cell: Vertex, parent: Vertex) -> Search:
        is_placed[cell] = False
        trail.append(cell)
        yield Step("{at} is new: follow its edges", cell, via=parent)
        for near in graph.neighbors(cell):
            if near not in is_placed:
                yield visit(near, cell)  # recurse
            elif not is_placed[near]:
                raise Cycle([*trail[trail.index(near) :], near])
        is_placed[cell] = True
        backward.append(trail.pop())
        yield Step(
            "All after {at} are placed: it takes place {label}",
            cell,
            mark=Mark.PATH,
            label=len(graph.vertices) - len(backward) + 1,
        )

    for cell in graph.vertices:
        if cell not in is_placed:
            yield visit(cell, None)
    return backward[::-1]
