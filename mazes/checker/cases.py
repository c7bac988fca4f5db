"""The test mazes for an algorithm that takes our Maze, and how to shrink one."""

from collections.abc import Iterator
from functools import cache
from itertools import count, islice, product

from mazes.checker import traps
from mazes.checker.results import Case
from mazes.core import bitmaps
from mazes.core.grid import Cell
from mazes.core.maze import (
    Maze,
    Space,
    costs_of,
    floor_count,
    floor_of,
    has_terrain,
    index_of,
    with_moves,
)
from mazes.core.rng import Rng
from mazes.making import finishing
from mazes.making.recipe import Recipe
from mazes.running.conventions.convention import Setting
from mazes.running.judge import Problem

_FEW_WALKS = 60
TEXTURE_SIZE = (20, 20)
TRIVIAL, NO_ROUTE, LARGE = "start is goal", "no route", "large"


@cache
def for_generators() -> list[Case]:
    small = sorted(product(range(1, 7), range(1, 7)), key=lambda size: size[0] * size[1])
    groups = {"small": small, "corridors": [(40, 1), (1, 40)]}
    groups["medium"] = [(12, 7), (7, 12), TEXTURE_SIZE]
    every = [
        Case(group, Problem(Maze(*size)), seed)
        for group, sizes in groups.items()
        for size, seed in product(sizes, range(6))
    ]
    return [*every, Case(LARGE, Problem(Maze(70, 70)))]


@cache
def for_solvers(moves: int | None, cut_corners: bool, square: bool) -> list[Case]:
    named = [("rooms", maze) for maze in islice(_random_mazes(0, 30), 240)]
    for size in (1, 1), (2, 1), (1, 2), (2, 2), (3, 3), (30, 1), (1, 30), (6, 4), (12, 9):
        same = bitmaps.room(*size)
        same.goal = same.start
        named += [("rooms", maze) for maze in (Maze(*size), bitmaps.room(*size), same)]
    styles = product(("dfs", "prim", "kruskal"), ((8, 6), (15, 10)), (0, 0.5, 1), (False, True))
    for seed, (generator, size, braid, terrain) in enumerate(styles):
        for ends in "corners", "random":
            maze = Recipe(generator, size, seed, braid, terrain, ends=ends).make()
            named.append(("loops" if braid else "one route", maze))
    blocks = traps.mazes(Setting(square=square), 4, traps.DEAREST)
    named += [("traps", _thin(maze)) for maze in blocks]
    named.append((LARGE, Recipe("dfs", (70, 70), 1, ends="farthest").make()))  # too deep to recurse
    kept = [(group, maze) for group, maze in named if maze.width == maze.height or not square]
    return in_order([grouped(group, with_moves(maze, moves, cut_corners)) for group, maze in kept])


def grouped(group: str, maze: Maze) -> Case:
    """A maze with its answers, in the group that says most about it."""
    problem = Problem(maze)
    if maze.start == maze.goal:
        group = TRIVIAL
    elif not problem.cheapest or not problem.shortest:
        group = NO_ROUTE
    elif has_terrain(maze) and group != "traps":
        group = "terrain"
    return Case(group, problem)


def in_order(cases: list[Case]) -> list[Case]:
    """Smallest first, so that the first failure is nearly minimal already.

    But a start that is the goal comes last: there, most mistakes look like that special case.
    """
    return sorted(cases, key=lambda case: (case.trivial, case.cells))


def _thin(blocks: Maze) -> Maze:
    """The same with each solid cell as one that is walled in."""
    floor = floor_of(blocks)
    maze = Maze(blocks.width, blocks.height)
    for passage in bitmaps.from_squares(blocks.width, floor).passages():
        maze.link(*passage)
    costs_of(maze)[:] = costs_of(blocks)
    maze.start, maze.goal = blocks.start, blocks.goal
    return maze


def _random_mazes(first_seed: int, most_cells: int) -> Iterator[Maze]:
    """Rooms with some walls, so loops and sealed parts too; half have terrain.

    Costs that are all odd would hide a search that never takes a cheaper way to a cell.
    """
    sizes = [size for size in product(range(1, 7), repeat=2) if 1 < size[0] * size[1] <= most_cells]
    for seed in count(first_seed) if sizes else ():
        rng = Rng(seed, "check")
        maze = bitmaps.room(*rng.choice(sizes))
        walled = rng.choice((0.1, 0.2, 0.3))
        for a, b in _links(maze):
            if rng.random() < walled:
                maze.unlink(a, b)
        if seed % 2:
            costs = (1, 2) if seed % 4 == 1 else (1, 1, finishing.SAND, finishing.MUD)
            costs_of(maze)[:] = (rng.choice(costs) for _ in maze.cells)
        finishing.place_ends(maze, "random", rng)
        yield maze


def _links(maze: Maze) -> list[tuple[Cell, Cell]]:
    return sorted(with_moves(maze, 4).passages())


def new_small_mazes(case: Case) -> list[Maze]:
    fresh = islice(_random_mazes(1000, min(16, case.cells - 1)), 15 * min(16, case.cells))
    return [with_moves(maze, case.maze.moves, case.maze.cut_corners) for maze in fresh]


def simpler(maze: Maze) -> Iterator[Maze]:
    """The maze less some columns or rows, less its terrain, or with a wall more."""
    if maze.shape != "square":
        return
    for axis, first, span in cuts(maze):
        yield with_moves(_cut(maze, axis, first, span), maze.moves, maze.cut_corners)
    yield from plainer(maze)
    for link in _links(maze) if maze.width * maze.height <= 100 else ():
        walled = maze.copy()
        walled.unlink(*link)
        yield walled


def cuts(maze: Maze) -> Iterator[tuple[int, int, int]]:
    """Runs of columns (axis 0) or rows to take out, the widest first: axis, first and span."""
    for axis, side in enumerate((maze.width, maze.height)):
        for span in sorted({side // 2, side // 4, side // 8, min(1, side - 1)} - {0}, reverse=True):
            for first in range(0, side - span + 1, span):
                yield axis, first, span


def plainer(maze: Maze) -> Iterator[Maze]:
    for cell in maze.cells:
        if maze.cost(cell) > 1:
            plain = maze.copy()
            costs_of(plain)[index_of(maze, cell)] = 1
            yield plain


def squeezed(cell: Cell, axis: int, first: int, span: int) -> Cell:
    """Where a cell goes when these columns or rows are squeezed into the one before them."""
    at = cell[axis] if cell[axis] < first else max(first - 1, cell[axis] - span, 0)
    return (at, cell[1]) if axis == 0 else (cell[0], at)


def _cut(maze: Maze, axis: int, first: int, span: int) -> Maze:
    def moved(cell: Cell) -> Cell:
        return squeezed(cell, axis, first, span)

    size = [maze.width, maze.height]
    size[axis] -= span
    small = Maze(size[0], size[1])
    for a, b in _links(maze):
        if moved(a) != moved(b):
            small.link(moved(a), moved(b))
    for cell in maze.cells:
        if not first <= cell[axis] < first + span:
            costs_of(small)[index_of(small, moved(cell))] = int(maze.cost(cell))
    small.start, small.goal = moved(maze.start), moved(maze.goal)
    return small


def walks(maze: Space, most: int = _FEW_WALKS + 1) -> int:
    """How many ways there are to walk from the start and never cross a cell twice, up to `most`.

    A search that tries every one is slow. One that outlasts them all is going round in circles.
    """
    found = 0
    waiting: list[list[Cell]] = [[maze.start]]
    while waiting and found < most:
        walk = waiting.pop()
        found += 1
        waiting += ([*walk, near] for near in maze.neighbors(walk[-1]) if near not in walk)
    return found


def proves_endless(maze: Space) -> bool:
    """Whether running out of lines on this maze means that it would never have ended."""
    return floor_count(maze) <= 30 and walks(maze) <= _FEW_WALKS
