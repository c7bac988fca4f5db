"""What is really so in a script's maze or graph: its moves, its costs, and its best routes."""

from collections import defaultdict
from functools import cached_property
from heapq import heapify, heappop, heappush
from math import inf, isclose
from typing import NamedTuple

from mazes.core.graph import Graph
from mazes.core.grid import Cell
from mazes.core.maze import Space
from mazes.debugger.detect.detected import Detected, DetectedGraph

Links = dict[Cell, dict[Cell, float]]  # the cost of each move from each cell


class Task(NamedTuple):
    """A message from the child: what a solver that we call is asked."""

    space: Space  # as the solver is given it
    by_cost: bool
    has_goal: bool = True


def links_of(space: Space, detected: Detected, by_cost: bool) -> Links:
    """By the debugger's cells. Empty if it found other vertices, or a cost is negative."""
    cells = {place: place for place in space.cells}
    if isinstance(space, Graph):
        found = map(detected.cell_of, space.cells) if isinstance(detected, DetectedGraph) else ()
        cells = {place: cell for place, cell in zip(space.cells, found, strict=False) if cell}
    if len(cells) < len(space.cells):
        return {}
    links: Links = {
        cell: {cells[to]: space.cost(to, place) if by_cost else 1 for to in space.neighbors(place)}
        for place, cell in cells.items()
    }
    return {} if any(cost < 0 for near in links.values() for cost in near.values()) else links


def is_same(a: float, b: float) -> bool:
    return isclose(a, b, rel_tol=1e-9, abs_tol=1e-9)


def is_less(a: float, b: float) -> bool:
    return a < b and not is_same(a, b)


class Truth:
    """With no goal, every cell is one."""

    def __init__(self, links: Links, start: Cell, goal: Cell | None, by_cost: bool) -> None:
        self.links, self.start, self.goal, self.by_cost = links, start, goal, by_cost

    @cached_property
    def least(self) -> dict[Cell, float]:
        """The cost of each cell that can be reached."""
        return _costs(self.links, [self.start])

    @cached_property
    def left(self) -> dict[Cell, float]:
        """The cost from each cell to the goal, if that can be reached."""
        back: Links = defaultdict(dict)
        for cell, onward in self.links.items():
            for near, cost in onward.items():
                back[near][cell] = cost
        return _costs(back, [self.goal] if self.goal else list(self.links))

    def step(self, cell: Cell, near: Cell) -> float:
        """A move that is none counts as 1."""
        return self.links.get(cell, {}).get(near, 1)

    def is_best(self, cell: Cell, near: Cell) -> bool:
        """Whether a best route to `near` ends with this move."""
        cost = self.least.get(cell, inf) + self.links.get(cell, {}).get(near, inf)
        return near in self.least and is_same(cost, self.least[near])

    def is_on_best_route(self, cell: Cell) -> bool:
        cost = self.least.get(cell, inf) + self.left.get(cell, inf)
        return not self.goal or is_same(cost, self.least.get(self.goal, -1))


def _costs(links: Links, starts: list[Cell]) -> dict[Cell, float]:
    costs: dict[Cell, float] = {}
    heap: list[tuple[float, Cell]] = [(0, start) for start in starts]
    heapify(heap)
    while heap:
        cost, cell = heappop(heap)
        if cell not in costs:
            costs[cell] = cost
            for near, step in links[cell].items():
                heappush(heap, (cost + step, near))
    return costs
