"""Prim's algorithm, with edges taken at random."""

from mazes import Carving, Maze, Rng, Step


def generate(maze: Maze, rng: Rng) -> Carving:
    """Grow one tree outward, by a random edge each time.

    Every edge that leaves the tree waits in a bag. One is drawn, and
    carved if it still leads somewhere new.

    Mazes: short dead ends around direct routes.

    Cost: linear time; the bag holds the tree's rim.
    """
    first = rng.choice(maze.cells)
    tree = {first}
    edges = maze.bag(rng)
    for near in maze.adjacent(first):
        edges.push((first, near))
    yield Step("The tree begins at {at}, a random cell", first)
    while edges:
        inside, cell = edges.pop()
        if cell in tree:
            yield Step("{at} is in the tree: keep the wall", cell)
            continue
        maze.link(inside, cell)
        tree.add(cell)
        for near in maze.adjacent(cell):
            if near not in tree:
                edges.push((cell, near))
        yield Step("A random edge leads to {at}: carve it", cell)
