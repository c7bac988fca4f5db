"""The binary tree: the simplest generator there is."""

from mazes import Carving, Maze, Rng, Step


def generate(maze: Maze, rng: Rng) -> Carving:
    """From each cell, carve north or west at the toss of a coin.

    No cell needs to know about any other.

    Mazes: a diagonal grain; open top and left edges.

    Cost: linear time; no memory.
    """
    for x, y in maze.cells:
        north, west = (x, y - 1), (x - 1, y)
        ways = [c for c in (north, west) if c in maze]
        if ways:
            near = rng.choice(ways)
            maze.link((x, y), near)
            yield Step("North or west? To {via}", (x, y), via=near)
