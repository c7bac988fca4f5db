"""Making small random mazes of blocks, with the size, border and ends that a solver expects."""

from collections import Counter
from collections.abc import Collection
from itertools import product

from mazes.core import bitmaps
from mazes.core.grid import Cell, Size
from mazes.core.maze import Maze, with_moves
from mazes.core.rng import Rng
from mazes.running.conventions.convention import Rule, Setting


def blocks(size: Size, floor: Collection[Cell], start: Cell, goal: Cell) -> Maze:
    width, height = size
    plane = bytes((x, y) in floor for y in range(height) for x in range(width))
    maze = bitmaps.from_squares(width, plane)
    maze.start, maze.goal = start, goal
    return maze


def under(rule: Rule, maze: Maze) -> Maze:
    """A maze of blocks, walked by this rule."""
    if rule.moves == maze.moves == 4:
        return maze
    maze = maze.copy()
    maze.blocks = rule.ways_round != 1  # the rule for thin walls asks for one way round
    maze = with_moves(maze, rule.moves, rule.ways_round < 2)
    maze.blocks = True
    return maze


def fixed_ends(setting: Setting, size: Size) -> list[Cell | None]:
    return [end and (end[0] % size[0], end[1] % size[1]) for end in (setting.start, setting.goal)]


def site(setting: Setting, inside: Size) -> tuple[Size, list[Cell]]:
    """The size of a maze with this much room, and its squares that may be floor."""
    rim = 1 if setting.ring else 0
    width, height = (side + 2 * rim for side in inside)
    if setting.square:
        width = height = max(width, height)
    width, height = setting.size or (width, height)
    cells = list(product(range(rim, width - rim), range(rim, height - rim)))
    gaps = [end for end in fixed_ends(setting, (width, height)) if end and end not in cells]
    return (width, height), cells + gaps


def suits(setting: Setting, maze: Maze) -> bool:
    size = maze.width, maze.height
    start, goal = fixed_ends(setting, size)
    if (start or maze.start, goal or maze.goal) != (maze.start, maze.goal):
        return False
    inside = size
    if setting.ring:
        inside = size[0] - 2, size[1] - 2
    room, cells = site(setting, inside)
    return min(inside) > 0 and room == size and set(maze.cells) <= set(cells)


def field(setting: Setting, inside: Size, rng: Rng, share: float) -> Maze:
    """A room in which this share of the squares are walls."""
    size, cells = site(setting, inside)
    start, goal = fixed_ends(setting, size)
    start = start or rng.choice([cell for cell in cells if cell != goal] or cells)
    goal = goal or rng.choice([cell for cell in cells if cell != start] or cells)
    floor = {cell for cell in cells if rng.random() >= share}
    return blocks(size, floor | {start, goal}, start, goal)


def tree(setting: Setting, inside: Size, rng: Rng) -> Maze:
    """Winding passages with dead ends, and one route if the ends allow it."""
    size, cells = site(setting, inside)
    fixed_start, fixed_goal = fixed_ends(setting, size)
    for _ in range(30):
        start = fixed_start or rng.choice([cell for cell in cells if cell != fixed_goal] or cells)
        moves = _grown(start, set(cells), rng)
        goal = fixed_goal or rng.choice(sorted(moves, key=moves.__getitem__)[len(moves) // 2 :])
        if goal in moves:
            break
    return blocks(size, {*moves, goal}, start, goal)


def _grown(start: Cell, allowed: set[Cell], rng: Rng) -> dict[Cell, int]:
    """The squares of passages that never meet, each with its moves from the start."""
    moves, growing = {start: 0}, [start]
    touching = Counter(_around(start))
    while growing:
        cell = growing[-1] if rng.random() < 0.6 else rng.choice(growing)
        fresh = [c for c in _around(cell) if c in allowed and c not in moves and touching[c] == 1]
        if fresh:
            growing.append(near := rng.choice(fresh))
            moves[near] = moves[cell] + 1
            touching.update(_around(near))
        else:
            growing.remove(cell)
    return moves


def with_wall(maze: Maze, cell: Cell) -> Maze:
    return blocks((maze.width, maze.height), set(maze.cells) - {cell}, maze.start, maze.goal)


def _around(cell: Cell) -> list[Cell]:
    x, y = cell
    return [(x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)]
