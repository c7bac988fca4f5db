"""Recursive backtracking."""

from mazes import Cell, Mark, Maze, Search, Step


def solve(maze: Maze, start: Cell, goal: Cell) -> Search:
    """Try each way by recursion, and walk back out of dead ends.

    The call stack is the route so far. A call is yielded rather than
    made, which frees it from Python's limit on depth.

    Route: the first it finds; with loops, rarely shortest.

    Cost: linear time; one call for each cell of the route.
    """
    seen = set()

    def explore(cell: Cell, parent: Cell | None) -> Search:
        seen.add(cell)
        yield Step("{at} is new: explore it", cell, via=parent)
        route: list[Cell] = []
        if cell != goal:
            for near in maze.neighbors(cell):
                if not route and near not in seen:
                    route = yield explore(near, cell)  # recurse
            if not route:
                yield Step("No way on: go back", cell, mark=Mark.DEAD)
                return []
        route.append(cell)
        yield Step("{at} leads to the goal", cell, mark=Mark.PATH)
        return route

    backward = yield explore(start, None)
    return backward[::-1] if backward else None
