"""Dead-end filling."""

from mazes import Cell, Mark, Maze, Parents, Search, Step, path_to


def solve(maze: Maze, start: Cell, goal: Cell) -> Search:
    """Fill in every dead end, and see what is left.

    In a perfect maze only the route is left. Loops survive filling,
    so a breadth-first search finishes the job.

    Route: always the fewest moves; blind to terrain.

    Cost: linear time; it looks at every cell.
    """
    filled: set[Cell] = set()
    for cell in maze.cells:
        while cell not in filled and cell not in (start, goal):
            exits = maze.neighbors(cell)
            ways = [c for c in exits if c not in filled]
            if len(ways) > 1:
                yield Step("{at} has ways through: leave it", cell)
                break
            filled.add(cell)
            yield Step("A dead end: fill it", cell, mark=Mark.DEAD)
            cell = ways[0] if ways else cell
    frontier = maze.queue()  # now search what is left
    frontier.push(start)
    came_from: Parents = {start: None}
    while frontier:
        cell = frontier.pop()
        yield Step("Search the rest", cell, via=came_from[cell])
        if cell == goal:
            return path_to(goal, came_from)
        for near in maze.neighbors(cell):
            if near not in came_from and near not in filled:
                came_from[near] = cell
                frontier.push(near)
    return None
