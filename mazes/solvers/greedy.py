"""Greedy best-first search."""

from mazes import Cell, Maze, Parents, Search, Step, path_to


def solve(maze: Maze, start: Cell, goal: Cell) -> Search:
    """Try first the cell that looks nearest to the goal.

    It is A* that forgets how far it has come, and ranks cells by h
    alone.

    Route: often good, but not always shortest.

    Cost: n log n at worst; usually very little.
    """
    frontier = maze.heap("h")
    frontier.push(start, maze.distance(start, goal))
    came_from: Parents = {start: None}
    while frontier:
        cell = frontier.pop()
        yield Step("Take {at}: it looks nearest the goal", cell)
        if cell == goal:
            return path_to(goal, came_from)
        for near in maze.neighbors(cell):
            if near not in came_from:
                came_from[near] = cell
                h = maze.distance(near, goal)
                frontier.push(near, h)
                text = "{at} is new, and looks {label} away"
                yield Step(text, near, via=cell, label=h)
    return None
