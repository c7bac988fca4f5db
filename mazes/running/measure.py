"""Facts about a maze as a graph: distances, loops, and the texture of its corridors."""

from array import array
from collections.abc import Callable, Sequence
from heapq import heappop, heappush
from typing import NamedTuple

from mazes.core.grid import Cell, cell_name
from mazes.core.maze import (
    Maze,
    Space,
    cell_at,
    costs_vary,
    exit_counts,
    floor_count,
    goals_of,
    index_of,
    set_goals,
)
from mazes.core.numbered import Numbered, can_number
from mazes.running.solution import Solution
from mazes.system import progress


class Texture(NamedTuple):
    dead_ends: float  # as a share of the cells
    junctions: float  # the same
    corridor: float  # mean moves between one dead end or junction and the next
    route: int | None  # moves from start to goal


def distances(maze: Maze, source: Cell) -> "array[int]":
    """For each cell, one more than its moves from `source`; 0 if it can't be reached."""
    found = array("I", [0]) * (maze.width * maze.height)

    def neighbors(at: int) -> list[int]:
        return [index_of(maze, near) for near in maze.neighbors(cell_at(maze, at))]

    beyond: Callable[[int], Sequence[int]] = neighbors
    if can_number(maze):
        beyond = Numbered(
            maze, bytearray(len(found)), lambda: progress.report("Measuring")
        ).neighbors
    layer, depth = [index_of(maze, source)], 1
    found[layer[0]] = depth
    while layer:
        depth += 1
        outer, layer = layer, []
        for at in outer:
            for near in beyond(at):
                if not found[near]:
                    found[near] = depth
                    layer.append(near)
    return found


def aim(maze: Maze) -> None:
    """If the goal is an area, make for the cell of it that is cheapest to reach from the start."""
    if len(area := goals_of(maze)) == 1 or maze.start not in maze:
        return
    goals, done = set(area), bytearray(maze.width * maze.height)
    frontier: list[tuple[float, int]] = [(0, index_of(maze, maze.start))]
    while frontier:
        cost, at = heappop(frontier)
        if (cell := cell_at(maze, at)) in goals:
            return set_goals(maze, area, cell)
        if not done[at]:
            done[at] = 1
            for near in maze.neighbors(cell):
                heappush(frontier, (cost + maze.cost(near, cell), index_of(maze, near)))


def farthest(maze: Maze, source: Cell) -> Cell:
    found = distances(maze, source)
    return cell_at(maze, found.index(max(found)))


def shortest(maze: Space) -> Solution:
    """A route with the fewest moves."""
    from mazes.running import run  # the menu opens sooner without it

    return run.best(maze, by_cost=False)


def cheapest(maze: Space) -> Solution:
    """A route of least cost: the best route."""
    from mazes.running import run  # the menu opens sooner without it

    return run.best(maze, by_cost=costs_vary(maze))


def _links(maze: Maze) -> int:
    return sum(degree * cells for degree, cells in enumerate(exit_counts(maze))) // 2


def texture(maze: Maze) -> Texture:
    degrees = exit_counts(maze)
    cells, links = sum(degrees), _links(maze)
    corridor = links / max(1, links - degrees[2])
    return Texture(degrees[1] / cells, sum(degrees[3:]) / cells, corridor, shortest(maze).moves)


def imperfection(maze: Maze) -> str | None:
    """Why the maze is not a spanning tree, if it isn't."""
    found = distances(maze, maze.start)
    for cell in maze.cells:
        if not found[index_of(maze, cell)]:
            return f"it leaves an island: {cell_name(cell)} can't be reached from the start"
    if loops := _links(maze) - (floor_count(maze) - 1):
        return "it leaves a loop" if loops == 1 else f"it leaves {loops:,} loops"
    return None
