"""A `Case` is one test maze or graph, and a `Result` is how an algorithm did on it."""

from collections.abc import Iterable
from statistics import fmean
from typing import NamedTuple

from mazes.core.errors import Flaw
from mazes.core.graph import Graph
from mazes.core.grid import Cell
from mazes.core.maze import Maze, Space, place_count
from mazes.running.judge import Answer, Demands, Problem, Wording, judge


class Case(NamedTuple):
    group: str
    problem: Problem  # for a generator, its maze is uncarved
    seed: int = 0

    @property
    def space(self) -> Space:
        return self.problem.space

    @property
    def maze(self) -> Maze:
        return self.problem.maze

    @property
    def graph(self) -> Graph:
        assert isinstance(self.space, Graph)
        return self.space

    @property
    def cells(self) -> int:
        """Or vertices."""
        return place_count(self.space)

    @property
    def trivial(self) -> bool:
        return self.space.start == self.space.goal

    def on(self, maze: Space) -> "Case":
        return self._replace(problem=Problem(maze))


class Result(NamedTuple):
    flaw: Flaw | None = None
    reason: str = ""
    trace: str = ""  # the user's frames, if it raised
    exception: str = ""  # the name of what it raised
    route: list[Cell] | None = None  # a solver's, if it was wrong
    carved: Maze | None = None  # a generator's
    figures: dict[str, float] | None = None  # to be averaged over the passes
    said: str = ""  # its answer, in its own terms
    silence: str | None = None  # if a program printed no answer: its last complaint
    crash: str = ""  # how a program ended, if with an error
    answer: Answer = Answer()  # about a graph, if it was wrong
    expected: str = ""  # what a reference gave

    @property
    def looped(self) -> bool:
        return self.flaw in (Flaw.OUT_OF_LINES, Flaw.OUT_OF_STEPS)

    @property
    def unfinished(self) -> bool:
        return self.looped or self.flaw in (Flaw.WAITS, Flaw.OUT_OF_TIME, Flaw.SLOW)

    @property
    def exhausted(self) -> bool:
        return self.flaw is Flaw.OUT_OF_TIME or self.exception == MemoryError.__name__

    @property
    def too_deep(self) -> bool:
        return self.exception == RecursionError.__name__

    @property
    def symptom(self) -> tuple[Flaw | None, str]:
        """The same for two results that went wrong in the same way."""
        return Flaw.OUT_OF_LINES if self.looped else self.flaw, self.exception


class Attempt(NamedTuple):
    case: Case
    result: Result


def judged(problem: Problem, answer: Answer, demands: Demands, wording: Wording) -> Result:
    verdict = judge(problem, answer, demands, wording)
    if verdict.flaw:
        return Result(verdict.flaw, verdict.reason, route=answer.route)
    if not verdict.size:
        return Result()
    (moves, cost), rounded = verdict.size, answer.route is None  # we add up a route ourselves
    shortest, cheapest = (
        problem.is_shortest(moves, cost, rounded),
        problem.is_cheapest(cost, rounded),
    )
    return Result(figures={"shortest": shortest, "cheapest": cheapest})


def figures(attempts: Iterable[Attempt], key: str) -> list[float]:
    every = (result.figures or {} for _, result in attempts)
    return [found[key] for found in every if key in found]


def mean(attempts: Iterable[Attempt], key: str) -> float | None:
    return fmean(found) if (found := figures(attempts, key)) else None
