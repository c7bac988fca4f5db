"""Finish a generated maze: add loops and terrain, and place the start and the goal."""

from collections.abc import Iterator

from mazes.core.grid import Cell, Grid
from mazes.core.maze import Maze, costs_of, grid_of, index_of
from mazes.core.rng import Rng
from mazes.running import measure
from mazes.system import progress

SAND, MUD = 3, 9  # the costs of the two kinds of terrain
ENDS = ("corners", "random", "farthest")


def braid(maze: Maze, share: float, rng: Rng) -> None:
    """Open that share of the dead ends, which makes loops."""

    def dead(cell: Cell) -> bool:
        return len(maze.neighbors(cell)) == 1

    progress.report("Adding loops")
    ends = [cell for cell in maze.cells if dead(cell)]
    rng.shuffle(ends)
    left = round(share * len(ends))
    for cell in ends:
        if left <= 0:
            break
        walled = [near for near in maze.adjacent(cell) if near not in maze.neighbors(cell)]
        if dead(cell) and walled:
            near = rng.choice(walled)
            left -= 2 if dead(near) else 1
            maze.link(cell, near)


def add_terrain(maze: Maze, rng: Rng) -> None:
    """Lay round patches of sand, the larger with mud in the middle, over about a third."""
    progress.report("Adding terrain")
    grid, costs, cells = grid_of(maze), costs_of(maze), maze.cells
    reach = max(1, min(6, int(min(grid.extent)) // 4))
    for _ in range(max(1, len(cells) // (3 * (reach + 1) * (reach + 1) + 6))):
        middle, radius = rng.choice(cells), rng.randrange((reach + 1) // 2, reach + 1)
        for cell, square in _disc(grid, middle, radius * (radius + 1)):
            if cell in maze:
                at = index_of(maze, cell)
                costs[at] = max(costs[at], MUD if 3 * square <= radius * radius else SAND)


def _disc(grid: Grid, middle: Cell, limit: int) -> Iterator[tuple[Cell, float]]:
    """Each cell, with the square of its distance from the middle, up to that limit."""
    x, y = grid.centre(middle)
    waiting, seen = [middle], {middle}
    while waiting:
        cell = waiting.pop()
        u, v = grid.centre(cell)
        square = round((u - x) ** 2 + (v - y) ** 2, 6)  # machines differ in the last digits
        if square <= limit:
            yield cell, square
            fresh = [near for near in grid.around(cell) if near not in seen and grid.has(near)]
            seen.update(fresh)
            waiting += fresh


def place_ends(maze: Maze, how: str, rng: Rng) -> None:
    if how == "random":
        cells = maze.cells
        first = rng.randrange(len(cells))
        second = (first + 1 + rng.randrange(max(1, len(cells) - 1))) % len(cells)
        maze.start, maze.goal = cells[first], cells[second]
    elif how == "farthest":  # exact in a perfect maze, and a good guess with loops
        one = measure.farthest(maze, maze.start)
        maze.start, maze.goal = sorted((one, measure.farthest(maze, one)))
