"""Dijkstra's algorithm."""

from mazes import Cell, Maze, Parents, Search, Step, path_to


def solve(maze: Maze, start: Cell, goal: Cell) -> Search:
    """Try first the cell that was cheapest to reach.

    It is BFS that counts cost rather than moves, so its flood runs
    slowly over costly ground.

    Route: always cheapest.

    Cost: n log n; sees all that is cheaper than the goal.
    """
    frontier = maze.heap("cost")
    frontier.push((start, 0), 0)
    best: dict[Cell, float] = {start: 0}
    came_from: Parents = {start: None}
    while frontier:
        cell, cost = frontier.pop()
        if cost > best[cell]:
            continue  # a cheaper way here was found since
        text = "Take {at}: the cheapest waiting, at {label}"
        yield Step(text, cell, label=cost)
        if cell == goal:
            return path_to(goal, came_from)
        for near in maze.neighbors(cell):
            new = cost + maze.cost(near, cell)
            if near not in best or new < best[near]:
                best[near], came_from[near] = new, cell
                frontier.push((near, new), new)
                text = "Best way yet to {at}: it costs {label}"
                yield Step(text, near, via=cell, label=new)
    if goal is None:  # on a graph: the ways to every vertex
        return came_from
    return None
