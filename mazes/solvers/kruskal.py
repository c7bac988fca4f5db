"""Kruskal's algorithm for a minimum spanning tree."""

from mazes import Graph, Mark, Search, Step
from mazes.generators.kruskal import UnionFind


def solve(graph: Graph) -> Search:
    """Take the edges by weight, and join the forests at each end.

    Each forest has a colour. An edge with the same forest at both
    ends is left out, since it would make a loop.

    Answer: a minimum spanning tree of each part of the graph.

    Cost: m log m, to sort the m edges.
    """
    tree = []
    forests = UnionFind()
    for cell, near, weight in graph.sorted_edges():
        ours, theirs = forests.find(cell), forests.find(near)
        if ours == theirs:
            text = "{via} and {at} are in one forest: no loops"
            yield Step(text, near, via=cell, mark=Mark.DEAD)
            continue
        root = forests.union(ours, theirs)
        tree.append((cell, near, weight))
        yield Step(
            "{via}–{at}, at {0}, joins two forests: keep it",
            near,
            via=cell,
            mark=Mark.PATH,
            group=root,
            values=(weight,),
        )
    return tree
