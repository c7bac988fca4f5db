"""The recursive backtracker, with an explicit stack."""

from mazes import Carving, Maze, Rng, Step


def generate(maze: Maze, rng: Rng) -> Carving:
    """Wander into new cells, and back up only when stuck.

    A stack remembers the way back. This is depth-first search with
    its choices made at random.

    Mazes: long winding corridors, few dead ends.

    Cost: linear time; the stack can grow very deep.
    """
    first = rng.choice(maze.cells)
    stack = maze.stack()
    stack.push(first)
    seen = {first}
    yield Step("Begin at {at}, a random cell", first)
    while stack:
        cell = stack.peek()
        fresh = []
        for near in maze.adjacent(cell):
            if near not in seen:
                fresh.append(near)
        if fresh:
            near = rng.choice(fresh)
            maze.link(cell, near)
            seen.add(near)
            stack.push(near)
            yield Step("{at} is new: carve into it", near)
        else:
            stack.pop()
            yield Step("Nothing new beside {at}: back up", cell)
