"""What puts mazes to a user's code: here, or in a child so that a crash is only a finding."""

import sys
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from mazes.checker import judge, judge_homework
from mazes.checker.verdict import TIMEOUT, Case, Demands, Subject, Verdict
from mazes.core.errors import MazeError
from mazes.core.maze import Maze, floor_count
from mazes.running import user_files, user_loading
from mazes.running.algorithm import FORMS, Algorithm, Kind
from mazes.running.conventions import adapter
from mazes.running.conventions.convention import Convention, for_our_maze
from mazes.running.conventions.solvers import NoConvention, learn
from mazes.system.channel import Channel
from mazes.system.child import Child, Ended
from mazes.user_code.limits import Lines, quietly
from mazes.user_code.script import Given, Script

_LOAD_LINES = 10_000_000
_LOAD_SECONDS = 20
_BUSY = 10  # seconds that a second of processor time may take on a busy machine
# Sets of strings keep one order, and a plot opens no window.
_ENVIRONMENT = {"PYTHONHASHSEED": "0", "MPLBACKEND": "Agg", "SDL_VIDEODRIVER": "dummy"}


class Examiner:
    """For FILE.py[:FUNCTION], or a function."""

    def __init__(self, source: str | Callable[..., Any], demands: Demands) -> None:
        self._source, self._demands = source, demands
        self._algorithms: dict[str, Algorithm] = {}
        self._script: Script
        if isinstance(source, str):
            user_loading.look_beside(user_files.describe(source, "solver"))
            self._script = Script(user_files.split(source)[0])
        else:
            self._script = Given(source)

    def subjects(self, own_run: bool = True) -> list[Subject]:
        """What there is to check. Raises NoConvention, or MazeError if the file is broken."""
        named = user_files.split(self._source)[1] if isinstance(self._source, str) else None
        if solvers := learn(self._script, named, self._demands.hints, own_run):
            return [Subject("solver", *each) for each in solvers]
        kind: Kind = "solver" if self._script.defines("solve") else "generator"
        subject = Subject(kind, for_our_maze(FORMS[kind][0]))
        self._algorithm(subject)
        return [subject]

    def _algorithm(self, subject: Subject) -> Algorithm:
        name = subject.convention.function
        kind: Kind = "solver" if subject.kind == "solver" else "generator"
        if not isinstance(self._source, str):
            return user_files.adopt(self._source, kind)
        if name not in self._algorithms:
            path = user_files.split(self._source)[0]
            described = user_files.describe(
                path if name == FORMS[kind][0] else f"{path}:{name}", kind
            )
            lines = Lines(described.file, _LOAD_LINES)
            try:
                with quietly(), lines:
                    self._algorithms[name] = user_loading.load(described)
            except MazeError:
                if lines.stopped:
                    raise MazeError(f"on being loaded, {judge.overran(lines).reason}") from None
                raise
        return self._algorithms[name]

    def judge(self, subject: Subject, case: Case, patient: bool) -> Verdict:
        """It has lines enough for a search that takes quadratic time.

        If they run out and we are `patient`, it gets seconds more, in case it is only long-winded.
        """
        floor, scale = floor_count(case.maze), max(1, self._demands.timeout / TIMEOUT)
        limit = scale * (5000 + min(30 * floor**2, 200_000 + 200 * floor))
        verdict = self.attempt(subject, case, int(round(limit, -3)), 0)
        if verdict.flaw != "hang" or not patient:
            return verdict
        seconds = 2 + case.cells / 1000 if subject.convention.native else 0.5
        again = self.attempt(subject, case, sys.maxsize, scale * seconds)
        return verdict if again.flaw in ("hang", "timeout", "died", "MemoryError") else again

    def attempt(self, subject: Subject, case: Case, limit: int, seconds: float) -> Verdict:
        """One call, for so many lines, and so many seconds of processor time unless that is 0."""
        lines = Lines(self._script.file, limit)
        if seconds:
            lines.deadline = time.process_time() + seconds
        convention, demands = subject.convention, self._demands
        if convention.native:
            return judge.judge(self._algorithm(subject), case, demands, lines)
        return judge_homework.judge(self._script, convention, case.puzzle, demands, lines)

    def waste(self, convention: Convention) -> str | None:
        return judge_homework.waste(self._script, convention)

    def snippet(self, subject: Subject, maze: Maze) -> list[str]:
        return adapter.snippet(self._script, subject.convention, maze, subject.grid_name)

    def conclude(self) -> None:
        """Raise NoConvention if, after all the mazes, its answers seem not to have been read."""

    def close(self) -> None:
        """Forget all that earlier calls left behind, where that can be done."""


class Stopped(Exception):
    """The child died or ran out of time."""

    def __init__(self, verdict: Verdict) -> None:
        self.verdict = verdict


class ChildExaminer(Examiner):
    """The same in a child process, which is started again whenever it is lost."""

    def __init__(self, name: str, demands: Demands) -> None:
        self._source, self._demands = name, demands
        self._child: Child | None = None
        self._cancelled = False

    def subjects(self, own_run: bool = True) -> list[Subject]:
        try:
            found: list[Subject] = self._ask(_LOAD_SECONDS, "subjects", own_run)
        except Stopped as stopped:
            assert isinstance(self._source, str)
            if Script(user_files.split(self._source)[0]).is_for_our_maze():
                raise MazeError(f"on being loaded, {stopped.verdict.reason}") from None
            if own_run:
                return self.subjects(own_run=False)
            raise NoConvention(f"while it was being tried, {stopped.verdict.reason}") from None
        return found

    def attempt(self, subject: Subject, case: Case, limit: int, seconds: float) -> Verdict:
        more = case.cells / 1000 + _BUSY * seconds
        try:
            verdict: Verdict = self._ask(more, "attempt", subject, case, limit, seconds)
        except Stopped as stopped:
            verdict = stopped.verdict
        return verdict

    def waste(self, convention: Convention) -> str | None:
        remark: str | None = None
        with suppress(Stopped):
            remark = self._ask(0, "waste", convention)
        return remark

    def snippet(self, subject: Subject, maze: Maze) -> list[str]:
        lines: list[str] = []
        with suppress(Stopped):
            lines = self._ask(_LOAD_SECONDS, "snippet", subject, maze)
        return lines

    def _ask(self, more_seconds: float, *request: object) -> Any:
        seconds = self._demands.timeout + more_seconds
        if self._cancelled:
            raise MazeError("The check was cancelled.")
        try:
            if not self._child:
                demands = self._demands._replace(on=())
                self._child = Child(f"{__name__}:serve", self._source, demands, env=_ENVIRONMENT)
                self._receive(_LOAD_SECONDS)
            self._child.send(request)
            return self._receive(seconds)
        except Ended as ended:
            cure = "Use return, not exit." if ended.status >= 0 else "Did it run out of memory?"
            verdict = Verdict("died", f"it ended the whole process, which {ended}. {cure}")
        except TimeoutError:
            verdict = timed_out(self._demands)
        self.close()
        raise Stopped(verdict)

    def _receive(self, seconds: float) -> Any:
        assert self._child
        if (message := self._child.receive(seconds)) is None:
            raise TimeoutError
        if isinstance(message[0], MazeError):
            raise message[0]
        return message[0]

    def cancel(self) -> None:
        """Stop for good. Another thread may call this."""
        self._cancelled = True
        if child := self._child:
            child.close()

    def close(self) -> None:
        if child := self._child:
            self._child = None
            child.close()


def timed_out(demands: Demands) -> Verdict:
    reason = f"it was still running after {demands.timeout:g} s (see --timeout)."
    return Verdict("timeout", reason)


def serve(channel: Channel, name: str, demands: Demands) -> None:
    """In the child: do what the parent asks of an Examiner."""
    examiner = None
    channel.send([True])
    with suppress(EOFError):
        while True:
            method, *arguments = channel.receive()
            try:
                examiner = examiner or Examiner(name, demands)
                channel.send([getattr(examiner, method)(*arguments)])
            except MazeError as error:
                channel.send([error])
            except Exception as error:  # an object of theirs did something that we can't foresee
                channel.send([NoConvention(f"its answer could not be read ({error!r}).")])
