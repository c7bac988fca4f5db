"""The test mazes for a solver that takes a grid of its own, and how to shrink one."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product

from mazes.checker import cases, traps
from mazes.checker.results import Case
from mazes.core.grid import Cell, Size
from mazes.core.maze import Maze, costs_of, index_of
from mazes.core.rng import Rng
from mazes.running.conventions import samples
from mazes.running.conventions.convention import Convention, Rule, Setting
from mazes.running.judge import best_route

NO_RING = "no ring of wall"
_SIDES = range(1, 8)


def for_convention(convention: Convention, with_costs: bool) -> list[Case]:
    setting, style = convention.setting, convention.style
    dearest = traps.DEAREST if with_costs else 1
    if str(style.wall) in map(str, range(3, dearest + 1)):
        dearest = int(style.wall) - 1  # as no cost may look like a wall
    found = suite(setting, convention.rule, dearest)
    if setting.ring and not (setting.start or setting.goal):
        bare = suite(setting._replace(ring=False), convention.rule, dearest)
        small = [case for case in bare if case.cells <= 25 and not case.trivial][::2]
        found = cases.in_order(found + [case._replace(group=NO_RING) for case in small])
    marked = style.start is not None or style.goal is not None  # one square can't hold both
    return [case for case in found if not (marked and case.trivial)]


@cache
def suite(setting: Setting, rule: Rule, dearest: int) -> list[Case]:
    """No square costs more than `dearest`."""
    rng = Rng(1, "check")
    named = []
    for size in (2, 1), (1, 2), (3, 1), (1, 3), (2, 2), (3, 2), (2, 3), (3, 3), (12, 1), (1, 12):
        named += [("rooms", samples.field(setting, size, rng, share)) for share in (0, 0, 0.3, 0.6)]
    for _ in range(170):
        size = rng.choice(_SIDES[1:]), rng.choice(_SIDES[1:])
        named.append(("rooms", _field(setting, size, rng)))
    for size in (3, 3), (4, 3), (5, 5), (6, 7), (7, 7):
        named += [("rooms", maze) for maze in _open_rooms(setting, size, rng)]
    for size in [(4, 3), (3, 5), (5, 5), (7, 5), (6, 8), (7, 7), (11, 8), (9, 9), (9, 13)] * 2:
        named.append(("one route", samples.tree(setting, size, rng)))
        named += [("loops", _braided(setting, size, rng)) for _ in range(2)]
    if dearest > 1:
        for _, maze in named[::2]:
            _add_costs(maze, rng.choice([(1, 2), (1, 2, 3), (1, 1, 4, 9)]), dearest, rng)
        for _ in range(30):
            size = rng.choice(_SIDES[3:]), rng.choice(_SIDES[3:])
            named.append(("rooms", maze := _field(setting, size, rng, (0, 0, 0.1))))
            _add_costs(maze, rng.choice([range(1, 10), (1, 1, 9)]), dearest, rng)
    named += [("traps", maze) for maze in traps.mazes(setting, rule.moves, dearest)]
    if not (setting.start and setting.goal):
        for size in (2, 2), (3, 3):
            same = samples.field(setting, size, rng, 0)
            same.start = same.goal = same.goal if setting.goal else same.start
            named.append((cases.TRIVIAL, same))
    if not setting.size:  # some mistakes show only after many cells, or on a long route
        named += [("rooms", _field(setting, (10, 10), rng, [0.3])) for _ in range(24)]
        named += [("one route", _winding(setting, side)) for side in (9, 13)]
        named.append((cases.LARGE, _winding(setting, 49)))  # which is longer than Python recurses
    every = [cases.grouped(group, samples.under(rule, maze)) for group, maze in named]
    return cases.in_order(every)


def _add_costs(maze: Maze, costs: Sequence[int], dearest: int, rng: Rng) -> None:
    for cell in maze.cells:
        cost = 1 if cell in _ends(maze) else min(rng.choice(costs), dearest)
        costs_of(maze)[index_of(maze, cell)] = cost


def _ends(maze: Maze) -> tuple[tuple[int, int], tuple[int, int]]:
    return maze.start, maze.goal


def _field(
    setting: Setting, size: tuple[int, int], rng: Rng, shares: Sequence[float] = (0.1, 0.2, 0.3)
) -> Maze:
    """A room with scattered walls. Most have a route of some length, as those show the most."""
    for _ in range(2):
        maze = samples.field(setting, size, rng, rng.choice(shares))
        if len(best_route(maze) or []) > 3:
            break
    return maze


def _open_rooms(setting: Setting, inside: tuple[int, int], rng: Rng) -> list[Maze]:
    """An empty room, and the same with its goal walled in: there every way must be ruled out."""
    room = samples.field(setting, inside, rng, 0)
    x, y = room.goal
    far = {cell for cell in room.cells if max(abs(cell[0] - x), abs(cell[1] - y)) > 1}
    return [room, _like(room, far, *_ends(room))]


def _braided(setting: Setting, inside: tuple[int, int], rng: Rng) -> Maze:
    maze = samples.tree(setting, inside, rng)
    size, cells = samples.site(setting, inside)
    opened = {cell for cell in cells if rng.random() < 0.25}
    return samples.blocks(size, opened.union(maze.cells), *_ends(maze))


def _winding(setting: Setting, side: int) -> Maze:
    """One passage that runs to and fro. The side is one more than a multiple of four."""
    size, cells = samples.site(setting, (side, side))
    rim = 1 if setting.ring else 0
    last = side - 1 + rim
    turns = {1: last, 3: rim}
    floor = {(x, y) for x, y in cells if turns.get((y - rim) % 4, x) == x}
    start, goal = samples.fixed_ends(setting, size)
    start, goal = start or (rim, rim), goal or (last, last)
    return samples.blocks(size, floor | {start, goal}, start, goal)


def new_small_mazes(setting: Setting, rule: Rule, case: Case) -> list[Maze]:
    rng = Rng(2, "check")
    sizes = [size for size in product(_SIDES, _SIDES) if 1 < size[0] * size[1] <= 12]
    fresh = [samples.field(setting, size, rng, 0.25) for size in sizes for _ in range(10)]
    return [samples.under(rule, maze) for maze in fresh if maze.width * maze.height < case.cells]


def simpler(setting: Setting, rule: Rule, maze: Maze) -> Iterator[Maze]:
    """The maze less some columns or rows, less its terrain, with nearer ends, or a wall more."""
    every = [[cut] for cut in cases.cuts(maze)]
    if setting.square:
        every = [a + b for a, b in product(every, every) if a[0][::2] == (0, b[0][2]) and b[0][0]]
    for cuts in every:
        small = maze
        for cut in cuts:
            small = _cut(small, *cut)
        if samples.suits(setting, small):
            yield samples.under(rule, small)
    yield from cases.plainer(maze)
    for at, end in enumerate(_ends(maze)):
        for near in maze.neighbors(end):
            ends = [*_ends(maze)]
            ends[at] = near
            if samples.suits(setting, nearer := _like(maze, set(maze.cells) - {end}, *ends)):
                yield samples.under(rule, nearer)
    for cell in maze.cells if maze.width * maze.height <= 150 else ():
        if cell not in _ends(maze):
            yield samples.under(rule, _like(maze, set(maze.cells) - {cell}, *_ends(maze)))


def walled_in(setting: Setting, maze: Maze, rim: int) -> Maze:
    """The same with a `rim` of wall, and more to make it square. Fixed ends are joined on."""
    size = maze.width + 2 * rim, maze.height + 2 * rim
    size = (max(size), max(size)) if setting.square else size
    costs = {(x + rim, y + rim): int(maze.cost((x, y))) for x, y in maze.cells}
    ends = []
    for (x, y), place in zip(_ends(maze), samples.fixed_ends(setting, size), strict=True):
        ends.append(end := place or (x + rim, y + rim))
        costs |= dict.fromkeys(product(range(x + rim, end[0] + 1), range(y + rim, end[1] + 1)), 1)
    return _with_costs(size, costs, *ends)


def _with_costs(size: Size, costs: dict[Cell, int], start: Cell, goal: Cell) -> Maze:
    """A maze whose floor is these cells and its ends."""
    costs = costs | {start: 1, goal: 1}
    maze = samples.blocks(size, costs, start, goal)
    for cell, cost in costs.items():
        costs_of(maze)[index_of(maze, cell)] = cost
    return maze


def _like(maze: Maze, floor: set[tuple[int, int]], *ends: tuple[int, int]) -> Maze:
    costs = {cell: int(maze.cost(cell)) for cell in floor}
    return _with_costs((maze.width, maze.height), costs, *ends)


def _cut(maze: Maze, axis: int, first: int, span: int) -> Maze:
    size = [maze.width, maze.height]
    size[axis] -= span
    kept = {
        cases.squeezed(cell, axis, first, span): int(maze.cost(cell))
        for cell in maze.cells
        if not first <= cell[axis] < first + span
    }
    start, goal = (cases.squeezed(end, axis, first, span) for end in _ends(maze))
    return _with_costs((size[0], size[1]), kept, start, goal)
