"""Breadth-first search from both ends."""

from mazes import Cell, Maze, Parents, Search, Step, path_to


def solve(maze: Maze, start: Cell, goal: Cell) -> Search:
    """Flood from the start and the goal until the floods meet.

    They take turns, a whole layer each. That is what makes the first
    meeting the best one.

    Route: always the fewest moves; blind to terrain.

    Cost: linear time; two small floods, not one large.
    """
    if start == goal:
        return [start]
    queues = [maze.queue(), maze.queue()]
    queues[0].push(start)
    queues[1].push(goal)
    trees: list[Parents] = [{start: None}, {goal: None}]
    around = [maze.neighbors, maze.predecessors]
    side = 0  # 0 floods from the start, and 1 from the goal
    while all(queues):
        ours, theirs = trees[side], trees[1 - side]
        for _ in range(len(queues[side])):
            cell = queues[side].pop()
            yield Step("Take {at}, in turn", cell, group=side)
            for near in around[side](cell):
                if near in theirs:
                    yield Step("The floods meet at {at}", near)
                    route = path_to(cell, ours)
                    route += path_to(near, theirs)[::-1]
                    return route[::-1] if side else route
                if near not in ours:
                    ours[near] = cell
                    queues[side].push(near)
                    yield Step("{at} is new", near, via=cell)
        side = 1 - side
    return None
