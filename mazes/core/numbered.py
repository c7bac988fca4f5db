"""A faster square maze or graph, whose cells are integers, for built-ins that nobody watches.

An algorithm never looks inside a cell, so it can't tell; and an integer is far quicker to make,
hash and compare than a pair. Nothing is checked here, so no user's code is ever given one.
"""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from heapq import heappop, heappush
from math import floor
from typing import Any, cast

from mazes.core.frontier import Frontier, Frontiers
from mazes.core.graph import Graph, network_of
from mazes.core.grid import SOLID, Cell
from mazes.core.maze import Maze, Space, costs_of, floor_indexes, floor_of, grid_of, wall_bits
from mazes.core.network import Vertex
from mazes.core.rng import Rng
from mazes.core.square import METRICS, SIDES

BEAT = 4099  # about one call in so many is a heartbeat. It is prime, to fall on every column
_ALL_SIDES = 15


def can_number(maze: Space) -> bool:
    return isinstance(maze, Graph) or (maze.shape == "square" and maze.moves == 4)


def _append_and_count(frontier: "_BareQueue | _BareStack", item: Any) -> None:
    frontier.append(item)
    if len(frontier) > frontier.peak:
        frontier.peak = len(frontier)


class _BareQueue(deque[Any]):
    """A faster Queue, with only the methods that the built-in algorithms use."""

    __slots__ = ("peak",)
    push, pop = _append_and_count, deque.popleft

    def __init__(self) -> None:
        self.peak = 0


class _BareStack(list[Any]):
    """The same, for a stack."""

    __slots__ = ("peak",)
    push = _append_and_count

    def __init__(self) -> None:
        self.peak = 0

    def peek(self) -> Any:
        return self[-1]


class _BareBag(list[Any]):
    """A faster Bag, which picks the same items. Only generators use one, so it keeps no peak."""

    __slots__ = ("random",)
    push = list.append

    def __init__(self, rng: Rng) -> None:
        self.random = rng.random

    def pop(self) -> Any:  # type: ignore[override]
        pick = floor(self.random() * len(self))
        item = self[pick]
        self[pick] = self[-1]
        del self[-1]
        return item


class _BareHeap(list[Any]):
    """A faster Heap, for priorities of three numbers. Flat tuples are quicker to compare."""

    __slots__ = ("peak", "pushes")

    def __init__(self) -> None:
        self.peak = self.pushes = 0

    def push(self, item: Any, priority: tuple[float, float, float]) -> None:
        first, second, third = priority
        self.pushes += 1
        heappush(self, (first, second, third, self.pushes, item))
        if len(self) > self.peak:
            self.peak = len(self)

    def pop(self) -> Any:  # type: ignore[override]
        return heappop(self)[4]


class _SimpleHeap(_BareHeap):
    """The same, for a priority of one number."""

    __slots__ = ()

    def push(self, item: Any, priority: float) -> None:  # type: ignore[override]
        self.pushes += 1
        heappush(self, (priority, self.pushes, item))
        if len(self) > self.peak:
            self.peak = len(self)

    def pop(self) -> Any:  # type: ignore[override]
        return heappop(self)[2]


class _View(Frontiers):
    """It sets 1 in `expanded` for each expanded cell."""

    def __init__(self, maze: Space, expanded: bytearray, heartbeat: Callable[[], None]) -> None:
        self._maze, self._expanded, self._heartbeat = maze, expanded, heartbeat

    def _adopt(self, frontier: Frontier) -> Frontier:
        return self._maze._adopt(frontier)

    def queue(self) -> Frontier:
        return self._adopt(cast(Frontier, _BareQueue()))

    def stack(self) -> Frontier:
        return self._adopt(cast(Frontier, _BareStack()))

    def bag(self, rng: Rng) -> Frontier:
        return cast(Frontier, _BareBag(rng))

    def heap(self, *columns: str) -> Frontier:
        return self._adopt(cast(Frontier, _BareHeap() if len(columns) == 3 else _SimpleHeap()))


class Numbered(_View):
    """A view of a maze that shares its bytes."""

    _maze: Maze

    def __init__(self, maze: Maze, expanded: bytearray, heartbeat: Callable[[], None]) -> None:
        super().__init__(maze, expanded, heartbeat)
        self._grid, self._width = grid_of(maze), maze.width
        self._bits, self._costs = wall_bits(maze), costs_of(maze)
        self._sides = b""  # until `adjacent` needs them
        steps = {side: dy * maze.width + dx for (dx, dy), side in SIDES.items()}
        self._steps = [[steps[side] for side in steps if byte & side] for byte in range(SOLID + 1)]
        # In a maze one cell wide, a step of 1 goes south.
        self._side = {steps[side]: side for side in sorted(steps, key=lambda side: side & 5)}

    @property
    def cells(self) -> Sequence[int]:
        return floor_indexes(self._maze)

    def as_cells(self, numbers: list[int]) -> list[Cell]:
        width = self._width
        return [(at % width, at // width) for at in numbers]

    def adjacent(self, cell: int) -> Sequence[int]:
        if not self._sides:
            self._sides = self._grid.opened(floor_of(self._maze))
        if not cell % BEAT:
            self._heartbeat()
        sides = self._sides[cell]
        if sides == _ALL_SIDES:
            return cell - self._width, cell + 1, cell + self._width, cell - 1
        return [cell + step for step in self._steps[sides]]

    def neighbors(self, cell: int) -> Sequence[int]:
        if not cell % BEAT:
            self._heartbeat()
        self._expanded[cell] = 1
        steps = self._steps[self._bits[cell]]
        if len(steps) == 2:  # a corridor, as most cells are
            return cell + steps[0], cell + steps[1]
        found = []
        for step in steps:
            found.append(cell + step)
        return found

    predecessors = neighbors

    def cost(self, cell: int, via: int | None = None) -> int:
        return self._costs[cell]

    def distance(self, a: int, b: int, metric: str = "auto") -> float:
        width = self._width
        across, down = a % width - b % width, a // width - b // width
        if metric == "auto":
            return (across if across > 0 else -across) + (down if down > 0 else -down)
        return METRICS[metric](abs(across), abs(down))

    def shuffled_walls(self, rng: Rng) -> Iterator[tuple[int, int]]:
        return self._grid.shuffled_walls(self._bits, rng)

    def link(self, a: int, b: int) -> None:
        if not b % BEAT:
            self._heartbeat()
        self._bits[a] |= self._side[b - a]
        self._bits[b] |= self._side[a - b]


class NumberedGraph(_View):
    """A view of a graph that shares its network."""

    def __init__(self, graph: Graph, expanded: bytearray, heartbeat: Callable[[], None]) -> None:
        super().__init__(graph, expanded, heartbeat)
        self._network = network_of(graph)
        self._onward, self.cells = self._network.onward, range(len(expanded))

    def as_cells(self, numbers: list[int]) -> list[Vertex]:
        return [self._network.vertices[at] for at in numbers]

    def neighbors(self, cell: int) -> dict[int, float]:
        if not cell % BEAT:
            self._heartbeat()
        self._expanded[cell] = 1
        return self._onward[cell]

    def predecessors(self, cell: int) -> dict[int, float]:
        self._expanded[cell] = 1
        return self._network.backward[cell]

    def cost(self, cell: int, via: int) -> float:
        return self._onward[via][cell]

    def distance(self, a: int, b: int, metric: str = "auto") -> float:
        return 0 if metric == "zero" else self._network.distance(a, b)


def numbered(
    maze: Space, expanded: bytearray, heartbeat: Callable[[], None]
) -> Numbered | NumberedGraph:
    if isinstance(maze, Graph):
        return NumberedGraph(maze, expanded, heartbeat)
    return Numbered(maze, expanded, heartbeat)
