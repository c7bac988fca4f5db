"""Hunt and kill: the backtracker's walk, without its stack."""

from mazes import Carving, Maze, Rng, Step


def generate(maze: Maze, rng: Rng) -> Carving:
    """Wander until stuck, then hunt for a place to go on.

    The hunt sweeps the rows for a new cell that touches the maze,
    and the next walk starts there.

    Mazes: long winding corridors, few dead ends.

    Cost: linear time, and no stack.
    """
    seen = {maze.cells[0]}
    total = len(maze.cells)
    while len(seen) < total:
        for cell in maze.cells:  # the hunt
            old = [c for c in maze.adjacent(cell) if c in seen]
            if cell in seen or not old:
                yield Step("Hunt: no way in at {at}", cell)
                continue
            maze.link(cell, rng.choice(old))
            seen.add(cell)
            yield Step("{at} is new and touches the maze", cell)
            while fresh := [
                c for c in maze.adjacent(cell) if c not in seen
            ]:
                near = rng.choice(fresh)
                maze.link(cell, near)
                seen.add(near)
                yield Step("{at} is new: carve into it", near)
                cell = near
            if len(seen) == total:
                return
