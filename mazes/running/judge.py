"""The one judge of a solver's answer: can its route be walked, and is it the best?

`check`, `debug`, `solve` and races all ask it, so they can't disagree. Its rules for the other
answers about a graph are in `graph_judge.py`.
"""

from collections.abc import Callable
from functools import cached_property
from heapq import heappop, heappush
from itertools import pairwise
from math import isclose
from typing import NamedTuple

from mazes.core.errors import Flaw, amount, count
from mazes.core.graph import Graph
from mazes.core.grid import Cell, cell_name
from mazes.core.maze import Maze, Space, as_maze, costs_vary, grid_of, has_diagonals, has_terrain
from mazes.core.step import Parents, path_to
from mazes.running.graph_judge import Claim, cheapest_from

ROUNDING = 0.011  # the share by which a cost is off if each diagonal was counted as 1.4


def best_route(maze: Space, by_cost: bool = False) -> list[Cell] | None:
    """A route with the fewest moves, or the least cost."""
    if by_cost and isinstance(maze, Graph):  # whose weights may be negative
        parents = cheapest_from(maze, maze.start)[1]
        return path_to(maze.goal, parents) if maze.goal in parents else None
    heap, best = [(0.0, maze.start)], {maze.start: 0.0}
    came_from: Parents = {maze.start: None}
    while heap:
        cost, cell = heappop(heap)
        if cell == maze.goal:
            return path_to(cell, came_from)
        for near in maze.neighbors(cell):
            new = cost + (maze.cost(near, cell) if by_cost else 1)
            if near not in best or new < best[near]:
                best[near], came_from[near] = new, cell
                heappush(heap, (new, near))
    return None


def route_cost(maze: Space, route: list[Cell]) -> float:
    return sum(map(maze.cost, route[1:], route)) if costs_vary(maze) else len(route) - 1


def _tolerance(maze: Space, rounded: bool) -> float:
    """The share by which a cost may be off."""
    return ROUNDING if rounded and has_diagonals(maze) else 1e-11


class Problem:
    """A maze and its best routes, which `search` finds when they are first needed."""

    def __init__(
        self, maze: Space, search: Callable[[Space, bool], list[Cell] | None] = best_route
    ) -> None:
        self.space, self._search = maze, search

    @property
    def maze(self) -> Maze:
        """For work that needs walls."""
        return as_maze(self.space)

    @cached_property
    def shortest(self) -> list[Cell] | None:
        return self._search(self.space, False)

    @cached_property
    def cheapest(self) -> list[Cell] | None:
        return self._search(self.space, True) if costs_vary(self.space) else self.shortest

    @property
    def fewest_moves(self) -> int:
        """-1 if there is no route."""
        return len(self.shortest or []) - 1

    @cached_property
    def least_cost(self) -> float:
        """-1 if there is no route."""
        return route_cost(self.space, self.cheapest) if self.cheapest else -1

    def is_cheapest(self, cost: float, rounded: bool = False) -> bool:
        """Exactly; or if `rounded`, as nearly as counting a diagonal as 1.4 would give."""
        slack = _tolerance(self.space, rounded) * abs(self.least_cost)
        return self.cheapest is not None and abs(cost - self.least_cost) <= slack

    def is_shortest(self, moves: float, cost: float, rounded: bool = False) -> bool:
        """With diagonals, both the fewest moves and the least distance are called shortest."""
        cost_is_distance = has_diagonals(self.space) and not has_terrain(self.space)
        return moves == self.fewest_moves or (cost_is_distance and self.is_cheapest(cost, rounded))


class Answer(NamedTuple):
    found: bool = False
    route: list[Cell] | None = None  # from start to goal, if it said which way
    length: float | None = None  # in moves, or cost; if it is not just the route's
    stated: tuple["GivenLength", ...] = ()
    claims: tuple[Claim, ...] = ()  # in place of all those, if no route was asked for


class GivenLength(NamedTuple):
    """A length that was given beside a route."""

    length: float
    is_cost: bool = False  # whether it said so. If not, it may be the route's moves or its cost


class Demands(NamedTuple):
    """What a route must be, besides one that can be walked. Both allow for rounded diagonals."""

    shortest: bool = False
    cheapest: bool = False


class Wording(NamedTuple):
    """How to speak of an answer in its solver's own terms."""

    cell: Callable[[Cell], str] = cell_name
    no_route: str = "it returned None"


class Verdict(NamedTuple):
    flaw: Flaw | None = None
    reason: str = ""
    size: tuple[float, float] | None = None  # moves and cost, if it gave a route or a length
    walked: int = 0  # how many of the route's cells come before its flaw
    at: Cell | None = None  # where that is
    towards: Cell | None = None


ANY_ROUTE, OUR_WORDING = Demands(), Wording()


def judge(
    problem: Problem, answer: Answer, demands: Demands = ANY_ROUTE, wording: Wording = OUR_WORDING
) -> Verdict:
    if answer.claims:
        graph = problem.space
        assert isinstance(graph, Graph)
        wrong = (rule(graph, value) for rule, value in answer.claims)
        return Verdict(*next(filter(None, wrong), ()))
    if not answer.found:
        if not problem.shortest:
            return Verdict()
        moves = count(problem.fewest_moves, "move")
        return Verdict(Flaw.MISSED, f"{wording.no_route}, but there is a route of {moves}.")
    if answer.route is None:
        if not problem.shortest:
            return Verdict(Flaw.PHANTOM, _PHANTOM)
        return Verdict() if answer.length is None else _on_number(problem, answer.length, demands)
    verdict = walk(problem.space, answer.route, wording)
    if verdict.flaw in _MADE_UP and not problem.shortest:
        return verdict._replace(flaw=Flaw.PHANTOM, reason=_PHANTOM)
    if verdict.flaw:
        return verdict
    for length, is_cost in answer.stated:
        if not is_length_of(problem.space, answer, length, is_cost):
            return Verdict(Flaw.MISCOUNTED, _miscount(problem.space, answer.route, length))
    return _on_route(problem, answer.route, answer.length, demands)


def is_length_of(maze: Space, answer: Answer, length: float, is_cost: bool = False) -> bool:
    """Whether the answer has a route of this cost, or of this many moves."""
    if not answer.route or not all(cell in maze for cell in answer.route):
        return False
    if isclose(length, route_cost(maze, answer.route), rel_tol=_tolerance(maze, rounded=True)):
        return True
    only_cost = is_cost and not has_diagonals(maze) and costs_vary(maze)
    return length in (len(answer.route) - 1, answer.length) and not only_cost


def _miscount(maze: Space, route: list[Cell], length: float) -> str:
    truth = f"has {count(len(route) - 1, 'move')}"
    if costs_vary(maze):
        truth += f" and costs {amount(route_cost(maze, route))}"
    return f"its route {truth}, but the length that it gives comes to {amount(length)}."


_PHANTOM = "it gave a route, but there is none."
_MADE_UP = Flaw.BACKWARDS, Flaw.WRONG_START, Flaw.WRONG_GOAL, Flaw.JUMP  # with no wall to blame


def walk(maze: Space, route: list[Cell], wording: Wording = OUR_WORDING) -> Verdict:
    """The first thing that is wrong with a route, however long it is."""
    start, goal, name = maze.start, maze.goal, wording.cell
    if not route:
        return Verdict(Flaw.EMPTY, "the route is empty.", at=start)
    if route[0] != start:
        flaw = Flaw.BACKWARDS if (route[0], route[-1]) == (goal, start) else Flaw.WRONG_START
        reason = f"the route begins at {name(route[0])}, not at the start {name(start)}."
        return Verdict(flaw, reason, at=route[0], towards=start)
    for walked, (a, b) in enumerate(pairwise(route), 1):
        if b not in maze.neighbors(a):
            flaw, words = _bad_move(maze, a, b)
            reason = f"the route {words.format(name(a), name(b))}."
            return Verdict(flaw, reason, walked=walked, at=a, towards=b)
    if route[-1] != goal:
        reason = f"the route ends at {name(route[-1])}, not at the goal {name(goal)}."
        return Verdict(Flaw.WRONG_GOAL, reason, walked=len(route), at=route[-1], towards=goal)
    return Verdict()


def _bad_move(maze: Space, a: Cell, b: Cell) -> tuple[Flaw, str]:
    if a == b:
        return Flaw.TWICE, "has {} twice in a row"
    if isinstance(maze, Graph):
        return Flaw.JUMP, "goes from {} to {}, where there is no edge"
    if not maze.blocks and b in grid_of(maze).around(a):
        return Flaw.WALL, "goes through a wall from {} to {}"
    if not grid_of(maze).has(b):
        return Flaw.OUTSIDE, "leaves the maze, from {} to {}"
    if b not in maze:
        return Flaw.WALL, "goes into a wall, from {} to {}"
    if maze.moves == 8 and abs(a[0] - b[0]) == abs(a[1] - b[1]) == 1:
        return Flaw.CORNER, "cuts a corner from {} to {}"
    return Flaw.JUMP, "jumps from {} to {}"


def _on_route(
    problem: Problem, route: list[Cell], length: float | None, demands: Demands
) -> Verdict:
    extra = 0 if length is None else length - (len(route) - 1)  # marks beside the route
    size = moves, cost = len(route) - 1 + extra, route_cost(problem.space, route) + extra
    if demands.shortest and not problem.is_shortest(moves, cost, rounded=True):
        has = f"its route has {count(int(moves), 'move')}"
        return Verdict(Flaw.TOO_LONG, f"{has}, but the shortest has {problem.fewest_moves}.", size)
    if demands.cheapest and not problem.is_cheapest(cost, rounded=True):
        costs, least = f"its route costs {amount(cost)}", amount(problem.least_cost)
        return Verdict(Flaw.TOO_COSTLY, f"{costs}, but the cheapest costs {least}.", size)
    return Verdict(size=size)


def _on_number(problem: Problem, length: float, demands: Demands) -> Verdict:
    """A length with no route is right if some route could have it, and the least if it must be."""
    size, gave = (length, length), f"its answer comes to {amount(length)}"
    if demands.cheapest and not problem.is_cheapest(length, rounded=True):
        least = amount(problem.least_cost)
        flaw = Flaw.TOO_COSTLY if length > problem.least_cost else Flaw.TOO_SHORT
        return Verdict(flaw, f"{gave}, but the cheapest route costs {least}.", size)
    fewest = problem.fewest_moves
    reason = f"{gave} move{'' if length == 1 else 's'}, but the shortest route has {fewest}."
    if length < min(fewest, problem.least_cost):
        return Verdict(Flaw.TOO_SHORT, reason, size)
    is_like_chessboard = isinstance(problem.space, Maze) and not costs_vary(problem.space)
    if is_like_chessboard and (length - fewest) % 2:
        return Verdict(Flaw.MISCOUNTED, f"{reason} No route has {amount(length)}.", size)
    if demands.shortest and not problem.is_shortest(*size, rounded=True):
        return Verdict(Flaw.TOO_LONG, reason, size)
    return Verdict(size=size)
