"""A subject is one algorithm to be checked. This is what every kind of subject must provide."""

import linecache
import os
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, ClassVar

from mazes.checker.examiner import Examiner, Stopped
from mazes.checker.options import TIMEOUT, CheckOptions
from mazes.checker.results import Attempt, Case, Result
from mazes.core.errors import Flaw
from mazes.core.grid import Cell
from mazes.core.maze import Maze, Space, floor_count
from mazes.render.text import Row
from mazes.running import user_files, user_loading
from mazes.running.algorithm import Kind
from mazes.running.conventions.adapter import Outcome
from mazes.running.conventions.as_called import AnyConvention
from mazes.running.conventions.convention import Convention, as_json, describe
from mazes.running.conventions.solvers import NoConvention
from mazes.running.graph_judge import Question
from mazes.running.judge import Demands
from mazes.user_code.errors import explain
from mazes.user_code.limits import Lines
from mazes.user_code.script import Given, Script

UserCode = str | Callable[..., Any]  # FILE.py[:FUNCTION], a command, or a function
Drawn = tuple[str, Maze, list[Cell] | None]  # a title, a maze and a route
LISTED = 14  # cells of the longest route that is written out


@dataclass(frozen=True)
class Subject(ABC):
    """One algorithm to be checked. It is plain data, and `call` runs wherever its code does."""

    source: UserCode
    convention: Convention

    kind: ClassVar[Kind] = "solver"
    inputs: ClassVar[str] = "maze"  # what it is tried on
    is_learned: ClassVar[bool] = False  # whether its convention is our guess, and not our rule
    no_route: ClassVar[str] = "No route: return None"
    may_be_slow: ClassVar[bool] = False  # whether running out of lines can still pass
    can_be_debugged: ClassVar[bool] = True
    effort: ClassVar[int] = 20  # of one call, in cells searched

    @property
    def takes_costs(self) -> bool:
        return not self.is_learned or self.convention.style.costs

    @property
    def description(self) -> str:
        """How it is called and read, in a line of plain words."""
        return describe(self.convention)

    @property
    def question(self) -> Question | None:
        """None if it is only compared with a reference."""
        return Question.ROUTE

    @property
    def calling(self) -> AnyConvention:
        """How the debugger is to call it."""
        return self.convention

    def as_json(self) -> dict[str, Any]:
        return as_json(self.convention, self.description)

    # Its cases

    @abstractmethod
    def cases(self, options: CheckOptions, remarks: list[str]) -> list[Case]:
        """The mazes to try it on. What is to be said of them is added to `remarks`."""

    def new_small_mazes(self, case: Case) -> list[Maze]:
        """Some mistakes need a rare shape, which no cut of the failed maze will reach."""
        return []

    def simpler(self, smallest: Case, case: Case) -> Iterable[Space]:
        """The smallest so far with one thing taken away, in each way, from a failed case."""
        return []

    def may_shrink_to(self, simpler: Case, case: Case) -> bool:
        return simpler.trivial == case.trivial

    # Calling it

    @abstractmethod
    def call(self, case: Case, demands: Demands, limit: int, seconds: float) -> Result:
        """Once, for so many lines, and so many seconds of processor time unless that is 0."""

    def lines_for(self, case: Case) -> float:
        """Enough for a search that takes quadratic time."""
        floor = floor_count(case.space)
        return 5000 + min(30 * floor**2, 200_000 + 200 * floor)

    def extra_seconds(self, case: Case) -> float:
        """What it gets if it runs out of lines on this maze, in case it is only slow."""
        return 2 + case.cells / 1000

    def attempt(self, examiner: Examiner, case: Case, patient: bool = False) -> Result:
        """If `patient`, it gets more time once it has run out of lines."""

        def call(limit: int, seconds: float) -> Result:
            arguments = case, examiner.options.demands, limit, seconds
            more = case.cells / 1000 + 2 * seconds
            try:
                result = examiner.call(self.call, *arguments, more_seconds=more)
            except Stopped as stopped:
                return stopped.result
            if result.flaw is Flaw.OUT_OF_TIME:
                examiner.close()  # with whatever is still running
            return result

        scale = max(1, examiner.options.timeout / TIMEOUT)
        result = call(int(round(scale * self.lines_for(case), -3)), 0)
        if result.flaw is not Flaw.OUT_OF_LINES or not (patient and self.extra_seconds(case)):
            return result
        again = call(sys.maxsize, scale * self.extra_seconds(case))
        no_better = again.exhausted or again.flaw in (Flaw.OUT_OF_LINES, Flaw.DIED)
        return result if no_better else again

    # Summing up

    def excuse(self, case: Case, result: Result) -> str | None:
        """How a remark begins, if this is a failure on a maze that it wasn't written for."""
        return None

    def review(self, tried: Sequence[Attempt]) -> list[str]:
        """Remarks on all the mazes. Raises NoConvention if its answers seem not to be read."""
        return []

    def doubt(self, demands: Demands) -> str | None:
        """Why it can't pass, although no answer was found to be wrong."""
        return None

    def diagnose(
        self, examiner: Examiner, shown: Attempt, failures: Sequence[Attempt], remarks: list[str]
    ) -> str:
        """The reason to give for the failure that is shown, with its cause if that can be found."""
        return shown.result.reason

    def remarks_on_passing(self, examiner: Examiner, passes: Sequence[Attempt]) -> list[str]:
        return []

    # Showing it

    def snippet(self, examiner: Examiner, case: Case) -> list[str]:
        """The maze as it takes it, to be pasted."""
        return []

    def show(self, failure: Attempt, right: list[Cell] | None, snippet: Sequence[str]) -> list[Row]:
        """What it was given and what it answered, where `right` is a right route."""
        return []

    def pictures(self, failure: Attempt, right: list[Cell] | None) -> list[Drawn]:
        """What it made of the maze, and what it should have."""
        maze, route = failure.case.maze, failure.result.route
        theirs = "Your route" if route else "The maze"
        return [(theirs, maze, route), ("A right one" if right else self.no_route, maze, right)]

    def for_debugger(self, failure: Result) -> dict[str, object]:
        """What is saved with a failure, besides the flags, so that it is called in the same way."""
        return {"is_endless": True} if failure.looped else {}

    def table(self, name: str, passes: Sequence[Attempt]) -> list[list[str]]:
        """Its figures beside those of our own algorithms."""
        return []


def script_of(source: UserCode) -> Script:
    return _read(source) if isinstance(source, str) else Given(source)


def function_named(source: UserCode) -> str | None:
    return user_files.split(source)[1] if isinstance(source, str) else None


@cache
def _read(name: str) -> Script:
    """Only a worker reads a file, and it does so once."""
    user_loading.look_beside(user_files.describe(name, "solver"))
    path = user_files.split(name)[0]
    try:
        return Script(path)
    except SyntaxError as error:  # some, such as a `return` outside a function, show only now
        raise user_files.bad_syntax(error, path) from None


def no_answer(script: Script, function: str, outcome: Outcome, lines: Lines) -> Result | None:
    """Why a call gave no answer, if it gave none. Raises NoConvention if that is not its fault."""
    if lines.stopped:
        return overran(lines)
    if not (error := outcome.error) or outcome.answered:
        return None
    if isinstance(error, NameError) and error.name in script.unloaded():
        raise NoConvention(f"it needs {error.name}, which the top of the file did not set.")
    if isinstance(error, EOFError):
        raise NoConvention(f"{function} waits for input as it searches.")
    reason, trace, _ = explain(error, script.file)
    return Result(Flaw.CRASH, reason, trace, type(error).__name__)


def overran(lines: Lines) -> Result:
    assert lines.stopped
    file, line = lines.stopped
    where = f"{os.path.basename(file)}, line {line}: {linecache.getline(file, line).strip()}"
    if lines.waiting:
        return Result(Flaw.WAITS, f"it never ends: it waits on an empty queue ({where}).")
    return Result(Flaw.OUT_OF_LINES, f"it was stopped after {lines.limit:,} lines ({where}).")
