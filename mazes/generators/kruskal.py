"""Kruskal's algorithm, with walls taken at random."""

from typing import Any

from mazes import Carving, Maze, Rng, Step


def generate(maze: Maze, rng: Rng) -> Carving:
    """Take walls at random, and join the forests on each side.

    Each forest has a colour. A wall with the same forest on both
    sides stays, since opening it would make a loop.

    Mazes: even, with many short dead ends.

    Cost: almost linear time, by union-find.
    """
    forests = UnionFind()
    for cell, near in maze.shuffled_walls(rng):
        ours, theirs = forests.find(cell), forests.find(near)
        if ours == theirs:
            yield Step("Both sides are one forest: no loops", cell)
            continue  # opening this wall would make a loop
        root = forests.union(ours, theirs)
        maze.link(cell, near)
        text = "{via} and {at} are apart: merge their forests"
        yield Step(text, cell, via=near, group=root)


class UnionFind:
    """Sets of cells, each a tree that is known by its root."""

    def __init__(self) -> None:
        self.parent: dict[Any, Any] = {}  # a root has none
        self.size: dict[Any, int] = {}  # of a root, if not 1

    def find(self, cell: Any) -> Any:
        while (above := self.parent.get(cell)) is not None:
            cell = above
        return cell

    def union(self, a: Any, b: Any) -> Any:
        """Hang the smaller tree under the root of the larger."""
        size_a, size_b = self.size.pop(a, 1), self.size.pop(b, 1)
        if size_a < size_b:
            a, b = b, a
        self.parent[b] = a
        self.size[a] = size_a + size_b
        return a
