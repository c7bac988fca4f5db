"""A person's moves, as steps like any other solver's."""

from collections.abc import Iterable

from mazes import Cell, GaveUp, Mark, Maze, Search, Step


def solve(
    maze: Maze,
    start: Cell,
    goal: Cell,
    moves: Iterable[Cell] = (),
) -> Search:
    """Find the way yourself, with the arrow keys.

    You leave a trail, which is rubbed out when you step back on it.

    Route: up to you; it is scored against the best.

    Cost: a minute or two.
    """
    trail = {start: None}  # the cells in order, as keys
    cell = start
    yield Step("You start at {at}", start, mark=Mark.PATH)
    directions = iter(moves)
    while cell != goal:
        if (move := next(directions, None)) is None:
            raise GaveUp("you stopped")
        near = (cell[0] + move[0], cell[1] + move[1])
        if near not in maze.neighbors(cell):
            continue
        via = None if near in trail else cell
        while near in trail and next(reversed(trail)) != near:
            old, _ = trail.popitem()
            yield Step("Rub out {at}", old, mark=Mark.CLEAR)
        cell, trail[near] = near, None
        text = "You go to {at}"
        yield Step(text, cell, via=via, mark=Mark.PATH)
    return list(trail)
