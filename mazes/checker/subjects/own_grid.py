"""Checking a solver that takes its own kind of grid, and answers in its own way."""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from mazes.checker import block_cases, cases
from mazes.checker.examiner import Examiner, Stopped
from mazes.checker.options import CheckOptions
from mazes.checker.results import Attempt, Case, Result, judged
from mazes.checker.subjects.base import LISTED, Subject, UserCode, no_answer, script_of
from mazes.core.errors import Fault, Flaw
from mazes.core.grid import Cell
from mazes.core.maze import Maze, floor_count
from mazes.core.rng import Rng
from mazes.render.palette import BOLD, PLAIN
from mazes.render.text import Row
from mazes.running.conventions import adapter, answers, samples, translation
from mazes.running.conventions.convention import (
    Convention,
    Setting,
    describe,
    flags_for,
    in_words,
    pair,
    wording,
)
from mazes.running.conventions.solvers import NoConvention
from mazes.running.judge import Demands, Problem
from mazes.user_code.limits import Lines
from mazes.user_code.worker import LOADING

_SQUARE = "it fails only on mazes that aren't square. If they always are, say so with --square."


@dataclass(frozen=True)
class GridSolver(Subject):
    grid_name: str = "maze"  # what the file calls its grid
    unfitted: tuple[str, ...] = ()  # other functions that look like solvers, but fit nothing
    rival: Convention | None = None  # one that fitted nearly as well
    beside_fuller: bool = False  # whether another solver of its file says more than yes or no

    is_learned = may_be_slow = True
    no_route = "There is no route"
    snippet_heading = "To see it, paste this at the end:"

    def cases(self, options: CheckOptions, remarks: list[str]) -> list[Case]:
        remarks += (
            f"{name} looks like a solver too, but could not be called." for name in self.unfitted
        )
        remarks += [self._runner_up] if self.rival else []
        if not options.on:
            ours = self.our_cases(self.convention.style.costs and options.demands.cheapest)
            if ours and not any(case.problem.fewest_moves > 0 for case in ours):
                why = f"{self.convention.function} was called, but never found a route."
                raise NoConvention(f"{why} It may be badly wrong, or take another form of maze.")
            return ours
        given = []
        for name, maze in options.mazes:
            try:
                given.append(Case(name, Problem(translation.as_blocks(self.convention, maze)[0])))
            except Fault as fault:
                remarks.append(f"{name} was left out: {fault}")
        return given

    @property
    def _runner_up(self) -> str:
        assert self.rival
        flags = flags_for(self.rival, self.convention)
        return f"It may instead be that {describe(self.rival)}{flags and f' ({flags})'}."

    def our_cases(self, with_costs: bool) -> list[Case]:
        return block_cases.for_convention(self.convention, with_costs)

    def new_small_mazes(self, case: Case) -> list[Maze]:
        return block_cases.new_small_mazes(self._setting_of(case), self.convention.rule, case)

    def simpler(self, smallest: Case, case: Case) -> Iterable[Maze]:
        return block_cases.simpler(self._setting_of(case), self.convention.rule, smallest.maze)

    def _setting_of(self, case: Case) -> Setting:
        """A failure on a maze with no ring of wall is shrunk to another with none."""
        setting = self.convention.setting
        return setting if samples.suits(setting, case.maze) else setting._replace(ring=False)

    def call(self, case: Case, demands: Demands, limit: int, seconds: float) -> Result:
        script, convention = script_of(self.source), self.convention
        lines = Lines(script.file, limit, seconds)
        outcome = adapter.call(script, convention, case.maze, lines)
        if result := no_answer(script, convention.function, outcome, lines):
            return result
        try:
            answer = answers.read(convention, outcome, case.maze)
            result = judged(case.problem, answer, demands, wording(convention.style))
        except answers.Unreadable:
            reason = f"its answer is not {in_words(convention)}, as it is on other mazes."
            result = Result(Flaw.UNREADABLE, reason)
        if not result.flaw:
            return result
        return result._replace(said=outcome.said(convention.reading.source))

    def extra_seconds(self, case: Case) -> float:
        """Only to tell whether it ever ends: on any other maze, slow is slow."""
        return 0.5 if cases.proves_endless(case.maze) else 0

    def excuse(self, case: Case, result: Result) -> str | None:
        if case.trivial:
            return "When the start is the goal"
        no_answer = result.flaw in (Flaw.CRASH, Flaw.DIED) or result.unfinished
        if case.group == block_cases.NO_RING and (no_answer or result.flaw is Flaw.SKIPPED):
            return "It needs a ring of wall, as its own maze has. Without one"
        too_deep = result.too_deep and floor_count(case.maze) > 300
        if too_deep or (case.group == cases.LARGE and no_answer):
            return f"On a large maze, {case.maze.width}×{case.maze.height}"
        return None

    def diagnose(
        self, examiner: Examiner, shown: Attempt, failures: Sequence[Attempt], remarks: list[str]
    ) -> str:
        setting = self.convention.setting
        if self.rival:
            other = replace(self, convention=self.rival, rival=None)
            if other._never_wrong(examiner, [], other.cases(examiner.options, [])):
                why = f"it is wrong if {self.description}. {self._runner_up} Then it is right."
                raise NoConvention(why)
        if examiner.options.on or any(result.exhausted for _, result in failures):
            return shown.result.reason
        square = setting._replace(square=True)
        if not (setting.size or shown.result.flaw is Flaw.SLOW or any(map(_is_square, failures))):
            near = [block_cases.walled_in(square, case.maze, 0) for case, _ in [shown, *failures]]
            squared = replace(self, convention=self.convention._replace(setting=square))
            if self._never_wrong(examiner, near, squared.cases(examiner.options, [])):
                return f"{_SQUARE} Here {shown.result.reason}"
        if all(case.group == block_cases.NO_RING for case, _ in failures):
            near = [block_cases.walled_in(setting, case.maze, 1) for case, _ in [shown, *failures]]
            if setting.size or self._never_wrong(examiner, near, []):
                remarks.append("Inside a ring of wall, like its own maze, it was always right.")
        return shown.result.reason

    def _never_wrong(self, examiner: Examiner, near: list[Maze], others: list[Case]) -> bool:
        """On mazes `near` those that it failed on, and on others. It may be slow on large ones."""
        rule, slow = self.convention.rule, set[str]()
        nearby = [cases.grouped("near", samples.under(rule, maze)) for maze in near]
        for case in cases.in_order(nearby + others):
            result = Result() if case.group in slow else self.attempt(examiner, case)
            if result.looped and not cases.proves_endless(case.maze):
                slow.add(case.group)
            elif result.flaw and not self.excuse(case, result):
                return False
        return True

    def doubt(self, demands: Demands) -> str | None:
        convention, style = self.convention, self.convention.style
        if convention.doubt:
            return f"what could be read of its answers is right, but {convention.doubt}"
        if any(demands) and convention.says_only_yes_or_no and not self.beside_fuller:
            flag = "--shortest" if demands.shortest else "--cheapest"
            return f"only yes or no could be read from its answer, so {flag} could not be checked."
        if demands.cheapest and style.terrain and not style.costs:
            return (
                "it is right where all moves cost the same, but it may have other kinds of square, "
                "and their costs could not be varied. --shortest checks it without them."
            )
        return None

    def remarks_on_passing(self, examiner: Examiner, passes: Sequence[Attempt]) -> list[str]:
        demands, style, remarks = examiner.options.demands, self.convention.style, []
        if demands.cheapest and not style.costs:
            remarks.append("Its grid holds no costs, so the cheapest route was the shortest.")
        if self.convention.reading.kind == "parents":
            remarks.append(
                "Its dict of parents was judged, and not a route made from it elsewhere."
            )
        if waste := self.waste(examiner):
            remarks.append(waste)
        return remarks

    def waste(self, examiner: Examiner) -> str | None:
        with suppress(Stopped):
            return examiner.call(_waste, self.source, self.convention)
        return None

    def snippet(self, examiner: Examiner, case: Case) -> list[str]:
        with suppress(Stopped):
            return examiner.call(self._snippet, case.maze, more_seconds=LOADING)
        return []

    def _snippet(self, maze: Maze) -> list[str]:
        return adapter.snippet(script_of(self.source), self.convention, maze, self.grid_name)

    def show(self, failure: Attempt, right: list[Cell] | None, snippet: Sequence[str]) -> list[Row]:
        rows: list[Row] = []
        if snippet:
            rows += [[], [(self.snippet_heading, BOLD)], *([(line, PLAIN)] for line in snippet), []]
        rows += [[(line, PLAIN)] for line in failure.result.said.splitlines()]
        if right and len(right) <= LISTED:
            cells = [pair(self.convention.style, cell) for cell in right]
            rows.append([(f"A right route is {cells}", PLAIN)])
        return rows


def _is_square(attempt: Attempt) -> bool:
    return attempt.case.maze.width == attempt.case.maze.height


def _waste(source: UserCode, convention: Convention) -> str | None:
    """A remark, if it comes back to the squares of an empty room far more often than it need."""
    script = script_of(source)
    room = samples.field(convention.setting, (7, 7), Rng(0), 0)
    if not (convention.setting.start or convention.setting.goal):
        room.start, room.goal = room.cells[0], room.cells[-1]
    reads: Counter[Cell] = Counter()
    room = samples.under(convention.rule, room)
    lines = Lines(script.file, 100_000)
    adapter.call(script, convention, room, lines, lambda cell: reads.update([cell]))
    moves = convention.rule.moves
    for cell, times in reads.most_common(1):
        if times > 6 * moves:  # each neighbour may well read it a few times
            return (
                f"It wastes work by expanding cells many times: in an empty room of {room.height} "
                f"rows it read {pair(convention.style, cell)} {times:,} times, where about {moves} "
                "would do. Mark a cell when it is added, or skip it if it is taken again."
            )
    return None
