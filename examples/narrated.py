"""A search for the cheapest route that narrates its steps, and shows its heap."""

from mazes import Step, path_to


def solve(maze, start, goal):
    frontier = maze.heap("cost")
    frontier.push(start, 0)
    spent, came_from = {start: 0}, {start: None}
    while frontier:
        cell = frontier.pop()
        yield Step("{at} is the cheapest, at {label}", cell, label=spent[cell])
        if cell == goal:
            return path_to(goal, came_from)
        for near in maze.neighbors(cell):
            # A cell costs the same from every side, so the first way in is the best.
            if near not in spent:
                spent[near], came_from[near] = spent[cell] + maze.cost(near), cell
                frontier.push(near, spent[near])
                yield Step("{at} can be reached from {via}", near, via=cell)
    return None
