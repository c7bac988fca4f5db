"""Connected components; with directions, Kosaraju's algorithm."""

from mazes import Graph, Mark, Search, Step
from mazes.core.network import Vertex


def solve(graph: Graph) -> Search:
    """Find the parts in which every vertex can reach every other.

    Each flood fills one part. If edges have directions, the floods
    run against them, from the vertex that a search finished last.

    Answer: the connected parts, or the strongly connected ones.

    Cost: linear time.
    """
    roots = graph.vertices
    if graph.directed:
        roots = yield last_finished_first(graph)
    parts: list[list[Vertex]] = []
    seen = set()
    for root in roots:
        if root in seen:
            continue
        seen.add(root)
        part = [root]
        parts.append(part)
        for cell in part:  # which grows, like a queue
            yield Step(
                "{at} is in part {label}",
                cell,
                label=len(parts),
                group=len(parts),
            )
            for near in graph.predecessors(cell):
                if near not in seen:
                    seen.add(near)
                    part.append(near)
    return parts


def last_finished_first(graph: Graph) -> Search:
    seen, finished = set(), []

    def visit(cell: Vertex) -> Search:
        seen.add(cell)
        yield Step("First search: {at} is new", cell)
        for near in graph.neighbors(cell):
            if near not in seen:
                yield visit(near)  # recurse
        finished.append(cell)
        yield Step("{at} is finished", cell, mark=Mark.DEAD)

    for cell in graph.vertices:
        if cell not in seen:
            yield visit(cell)
    return finished[::-1]
