"""Depth-first search."""

from mazes import Cell, Maze, Parents, Search, Step, path_to


def solve(maze: Maze, start: Cell, goal: Cell) -> Search:
    """Follow one corridor to its end before trying another.

    It is BFS with a stack in place of the queue, so the cell found
    last is tried first.

    Route: the first it finds; with loops, rarely shortest.

    Cost: linear time; quick when it is lucky.
    """
    frontier = maze.stack()
    frontier.push(start)
    came_from: Parents = {start: None}
    while frontier:
        cell = frontier.pop()
        yield Step("Take {at}, the newest on the stack", cell)
        if cell == goal:
            return path_to(goal, came_from)
        for near in maze.neighbors(cell):
            if near not in came_from:
                came_from[near] = cell
                frontier.push(near)
                yield Step("{at} is new: stack it", near, via=cell)
    return None
