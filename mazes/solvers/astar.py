"""A* search."""

from typing import Literal

from mazes import Cell, Maze, Parents, Search, Step, path_to

Heuristic = Literal[
    "auto", "manhattan", "octile", "euclidean", "chebyshev", "zero"
]


def solve(
    maze: Maze,
    start: Cell,
    goal: Cell,
    heuristic: Heuristic = "auto",
    weight: float = 1,
) -> Search:
    """Try first the cell whose whole route looks cheapest.

    It ranks cells by f = g + h: the cost so far, plus the distance
    left if there were no walls. Ties go to the lower h.

    Route: always cheapest, if h never guesses too high.

    Cost: n log n; saves most where routes are direct.
    """
    frontier = maze.heap("f", "h", "g")  # ranked by f = g + h
    h = weight * maze.distance(start, goal, heuristic)
    frontier.push((start, 0), (h, h, 0))
    best: dict[Cell, float] = {start: 0}
    came_from: Parents = {start: None}
    while frontier:
        cell, g = frontier.pop()
        if g > best[cell]:
            continue  # a cheaper way here was found since
        yield Step(
            "Take {at}: lowest f = g + h = {0} + {1}",
            cell,
            values=(g, weight * maze.distance(cell, goal, heuristic)),
        )
        if cell == goal:
            return path_to(goal, came_from)
        for near in maze.neighbors(cell):
            new = g + maze.cost(near, cell)  # from cell to near
            if near not in best or new < best[near]:
                best[near], came_from[near] = new, cell
                h = weight * maze.distance(near, goal, heuristic)
                frontier.push((near, new), (new + h, h, new))
                text = "Best way yet to {at}: f = {label}"
                yield Step(text, near, via=cell, label=new + h)
    return None
