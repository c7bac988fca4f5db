"""Trémaux's algorithm: a walk with a piece of chalk."""

from mazes import Cell, Mark, Maze, Parents, Search, Step, path_to


def solve(maze: Maze, start: Cell, goal: Cell) -> Search:
    """Walk, chalking each passage, and take none a third time.

    On reaching an old place by a new passage, turn back. With no new
    passage left, leave the way you first came.

    Route: always finds one; with loops, rarely shortest.

    Cost: each passage at most twice.
    """
    cell = start
    came_from: Parents = {start: None}
    chalked = set()
    while cell != goal:
        exits = maze.neighbors(cell)
        fresh = [c for c in exits if (cell, c) not in chalked]
        if not fresh:
            yield Step("All chalked: go back", cell, mark=Mark.DEAD)
            if (back := came_from[cell]) is None:
                return None
            cell = back
            continue
        near = fresh[0]
        chalked |= {(cell, near), (near, cell)}
        yield Step("Chalk a passage", cell, via=came_from[cell])
        if near in came_from:
            maze.neighbors(near)  # look in, and come back
            yield Step("{at} has chalk: a loop, so turn back", near)
        else:
            came_from[near] = cell
            cell = near
    yield Step("{at} is the goal", goal, via=came_from[goal])
    return path_to(goal, came_from)
