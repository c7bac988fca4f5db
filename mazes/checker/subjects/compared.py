"""Checking a function against a reference: both get the same mazes or graphs."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from mazes.checker import block_cases, cases
from mazes.checker.comparing import difference
from mazes.checker.examiner import Examiner
from mazes.checker.results import Attempt, Case, Result
from mazes.checker.subjects.base import Drawn, Subject
from mazes.checker.subjects.own_graph import OnGraphs
from mazes.checker.subjects.own_grid import GridSolver
from mazes.checker.subjects.parties import Party
from mazes.core.errors import Flaw
from mazes.core.grid import Cell
from mazes.core.maze import Maze, costs_of, index_of
from mazes.core.rng import Rng
from mazes.render.palette import PLAIN
from mazes.render.text import Row
from mazes.running.conventions import samples
from mazes.running.conventions.as_called import of_reference
from mazes.running.conventions.convention import describe
from mazes.running.conventions.solvers import NoConvention
from mazes.running.judge import Demands, Problem

_PATIENCE = 10  # times the usual lines, as an unknown problem may have several states for a cell
_FEW = 20  # inputs, which may well have the same answer
_SKIPPED = "Some were skipped, as the reference gave no answer"


def compare(theirs: Party, right: Party, case: Case, demands: Demands, limit: int) -> Result:
    wanted = right.reply(case.space, limit)
    if isinstance(wanted, Result):
        return Result(Flaw.SKIPPED, wanted.reason, exception="reference")
    given = theirs.reply(case.space, limit)
    if isinstance(given, Result):
        return given
    flaw, reason = difference(case.problem, given[0], wanted[0], demands) or (None, "")
    return Result(flaw, reason, said=given[1], expected=of_reference(wanted[1]))


@dataclass(frozen=True, kw_only=True)
class Compared(Subject):
    theirs: Party
    right: Party

    @property
    def question(self) -> None:
        return None

    def call(self, case: Case, demands: Demands, limit: int, seconds: float) -> Result:
        return compare(self.theirs, self.right, case, demands, limit)

    def lines_for(self, case: Case) -> float:
        return _PATIENCE * super().lines_for(case)

    def extra_seconds(self, case: Case) -> float:
        return 0

    def review(self, tried: Sequence[Attempt]) -> list[str]:
        """Raises NoConvention if a function that gives one answer to everything would pass."""
        results = [result for case, result in tried if not self.excuse(case, result)]
        answers = {result.expected for result in results}
        if len(results) > _FEW and len(answers) == 1 and not any(it.flaw for it in results):
            cure = f"Give {self.inputs}s on which its answer differs, with --on."
            raise NoConvention(f"it agrees, but on every {self.inputs}: {answers.pop()}. {cure}")
        return []

    def excuse(self, case: Case, result: Result) -> str | None:
        return _SKIPPED if result.exception == "reference" else None

    def diagnose(
        self, examiner: Examiner, shown: Attempt, failures: Sequence[Attempt], remarks: list[str]
    ) -> str:
        return shown.result.reason

    def doubt(self, demands: Demands) -> str | None:
        return None

    def remarks_on_passing(self, examiner: Examiner, passes: Sequence[Attempt]) -> list[str]:
        return []

    def show(self, failure: Attempt, right: list[Cell] | None, snippet: Sequence[str]) -> list[Row]:
        expected = [[(line, PLAIN)] for line in failure.result.expected.splitlines()]
        return super().show(failure, None, snippet) + expected

    def for_debugger(self, failure: Result) -> dict[str, object]:
        return {
            "way": self.theirs.number,
            "is_printed": self.theirs.channel == "$printed",
            "others": self.convention.style.others,
            "expected": failure.expected,
        }


@dataclass(frozen=True, kw_only=True)
class ComparedOnGraphs(Compared, OnGraphs):
    """Its setting is the reference's, with the function's own names."""


@dataclass(frozen=True, kw_only=True)
class ComparedOnMazes(Compared, GridSolver):
    """Its convention has a setting that suits both."""

    @property
    def description(self) -> str:
        if self.theirs.is_read:
            return super().description
        words = describe(self.convention).rsplit("; ", 2)[0]
        others = ", ".join(repr(symbol) for symbol, _ in self.convention.style.others)
        return f"{words}; it also has {others}" if others else words

    def our_cases(self, with_costs: bool) -> list[Case]:
        convention, rng = self.convention, Rng(3, "check")
        every = block_cases.for_convention(convention, convention.style.costs)
        unfair = cases.TRIVIAL, cases.LARGE, block_cases.NO_RING
        mazes = [case.maze for case in every if case.group not in unfair]
        for side in (2, 3, 4, 5, 6) * 12:  # for what counts islands or rooms
            crowded = samples.field(convention.setting, (side, rng.choice(range(2, 7))), rng, 0.55)
            mazes.append(samples.under(convention.rule, crowded))
        varied = (_with_others(maze, convention.style.others, rng) for maze in mazes)
        return cases.in_order([Case("mazes", Problem(maze)) for maze in varied])

    def snippet(self, examiner: Examiner, case: Case) -> list[str]:
        return [] if self.convention.native else super().snippet(examiner, case)

    def pictures(self, failure: Attempt, right: list[Cell] | None) -> list[Drawn]:
        """The lines to paste show it better, if it has symbols that we can't draw."""
        return [] if self.convention.style.others else [("The maze", failure.case.maze, None)]


def _with_others(maze: Maze, others: Iterable[tuple[Any, int]], rng: Rng) -> Maze:
    """Each further symbol is put on the floor, about as often as its own maze has it."""
    maze, floor = maze.copy(), [cell for cell in maze.cells if cell not in (maze.start, maze.goal)]
    rng.shuffle(floor)
    for cost, (_, times) in enumerate(others, 2):
        for _ in range(min(times, 1 + len(floor) // 4)):
            if floor and rng.random() < 0.85:
                costs_of(maze)[index_of(maze, floor.pop())] = cost
    return maze
