"""Flood fill, as a micromouse does it."""

from math import inf

from mazes import Cell, Maze, Parents, Search, Step, path_to

Map = dict[Cell, list[Cell]]  # the ways out of each cell


def solve(maze: Maze, start: Cell, goal: Cell) -> Search:
    """Walk downhill to the goal, hoping that no wall is in the way.

    The mouse sees only the walls of its own cell. It numbers its map
    by the moves to the goal, and does so again when it is stuck.

    Route: its walk less the detours; not always shortest.

    Cost: a flood each time that it is stuck, so it is slow.
    """
    empty = Maze(maze.width, maze.height, maze.shape)
    ways = {cell: empty.adjacent(cell) for cell in empty.cells}
    height: dict[Cell, int] = {}
    cell = start
    came_from: Parents = {start: None}
    while cell != goal:
        exits = maze.neighbors(cell)
        note(ways, cell, exits)
        via = came_from[cell]
        yield Step("See the walls of {at}", cell, via=via)
        here = height.get(cell, 0)
        stuck = all(height.get(c, inf) >= here for c in exits)
        if stuck:
            flooded = flood(ways, goal)
            if cell not in flooded:
                return None
            for other, moves in flooded.items():
                if moves != height.get(other):
                    height[other] = moves
                    text = "Flood: {at} seems {label} from the goal"
                    yield Step(text, other, label=moves)
        near = min(exits, key=lambda c: height.get(c, inf))
        came_from.setdefault(near, cell)
        cell = near
    yield Step("{at} is the goal", goal, via=came_from[goal])
    return path_to(goal, came_from)


def note(ways: Map, cell: Cell, exits: list[Cell]) -> None:
    """Put on the map what is seen from this cell."""
    for near in ways[cell]:
        ways[near].remove(cell)
    ways[cell] = exits
    for near in exits:
        ways[near].append(cell)


def flood(ways: Map, goal: Cell) -> dict[Cell, int]:
    """The moves from each cell to the goal, by the map."""
    height, queue = {goal: 0}, [goal]
    for cell in queue:
        for near in ways[cell]:
            if near not in height:
                height[near] = height[cell] + 1
                queue.append(near)
    return height
