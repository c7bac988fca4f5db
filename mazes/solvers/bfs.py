"""Breadth-first search."""

from mazes import Cell, Maze, Parents, Search, Step, path_to


def solve(maze: Maze, start: Cell, goal: Cell) -> Search:
    """Try the nearest cells first, spreading like a flood.

    A queue hands cells back in the order they were found, so all
    those one move away come before any two moves away.

    Route: always the fewest moves; blind to terrain.

    Cost: linear time; sees all that is nearer than the goal.
    """
    frontier = maze.queue()
    frontier.push(start)
    came_from: Parents = {start: None}
    while frontier:
        cell = frontier.pop()
        yield Step("Take {at}, the oldest in the queue", cell)
        if cell == goal:
            return path_to(goal, came_from)
        for near in maze.neighbors(cell):
            if near not in came_from:
                came_from[near] = cell
                frontier.push(near)
                yield Step("{at} is new: queue it", near, via=cell)
    if goal is None:  # on a graph: the ways to every vertex
        return came_from
    return None
