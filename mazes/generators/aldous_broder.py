"""The Aldous-Broder algorithm: one long random walk."""

from mazes import Carving, Maze, Rng, Step


def generate(maze: Maze, rng: Rng) -> Carving:
    """Walk at random, and carve into each cell on first visit.

    The walk has no memory and no aim, so it spends most of its time
    looking for the last few cells.

    Mazes: unbiased; every one is equally likely.

    Cost: much slower than linear; avoid large sizes.
    """
    cell = rng.choice(maze.cells)
    seen = {cell}
    total = len(maze.cells)
    yield Step("Begin at {at}, a random cell", cell)
    while len(seen) < total:
        before, cell = cell, rng.choice(maze.adjacent(cell))
        if cell in seen:
            yield Step("{at} was seen before: walk on", cell)
            continue
        maze.link(before, cell)
        seen.add(cell)
        yield Step("First visit to {at}: carve into it", cell)
