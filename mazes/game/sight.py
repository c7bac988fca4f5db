"""What a player can see in fog, and how a careful player would walk when seeing only that."""

from mazes.core.grid import Cell
from mazes.core.maze import Maze, grid_of
from mazes.game.steering import angle, heading


def ray(maze: Maze, cell: Cell, near: Cell) -> list[Cell]:
    """`near` and the cells beyond it, as straight as the grid allows, up to the first wall."""
    way, cells = heading(maze, cell, near), [near]
    while True:
        cell = cells[-1]
        slack = 180 / len(grid_of(maze).around(cell)) + 1  # degrees: half of a side's share
        ahead = [c for c in maze.neighbors(cell) if angle(way, heading(maze, cell, c)) < slack]
        if not ahead:
            return cells
        cells.append(ahead[0])


def visible(maze: Maze, cell: Cell) -> list[Cell]:
    """The cells in line of sight and, where walls are cells too, those walls."""
    grid = grid_of(maze)
    cells = [cell, *(seen for near in maze.neighbors(cell) for seen in ray(maze, cell, near))]
    if maze.shape == "square":  # with the corners of walls
        around = [(x + dx, y + dy) for x, y in cells for dx in (-1, 0, 1) for dy in (-1, 0, 1)]
    else:
        around = [near for seen in cells for near in grid.around(seen)]
    return cells + [near for near in around if grid.has(near) and near not in maze]


def explore(maze: Maze) -> list[Cell]:
    """The walk of a careful player under fog.

    They head for the goal, skip what they can see to be a dead end, and turn back when stuck.
    """

    def is_dead_end(cell: Cell, near: Cell) -> bool:
        ahead = ray(maze, cell, near)
        doors = sum(len(maze.neighbors(step)) for step in ahead)
        return doors == 2 * len(ahead) - 1 and maze.goal not in ahead

    def distance(cell: Cell) -> float:
        return maze.distance(cell, maze.goal) + maze.cost(cell)

    walk, trail, seen = [maze.start], [maze.start], {maze.start}
    while trail and (cell := trail[-1]) != maze.goal:
        ways = [near for near in maze.neighbors(cell) if near not in seen]
        if near := next((c for c in sorted(ways, key=distance) if not is_dead_end(cell, c)), None):
            seen.add(near)
            trail.append(near)
        else:
            trail.pop()
        walk += trail[-1:]
    return walk
