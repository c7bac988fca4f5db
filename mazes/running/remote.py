"""Work that involves a user's file, done in a child process. The other side is `mazes.host`."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from math import inf
from time import monotonic
from typing import Any, NamedTuple

from mazes.core.errors import Fault, MazeError
from mazes.core.maze import Maze
from mazes.running.algorithm import Algorithm
from mazes.system import child, progress

Job = Callable[..., Iterator[Any]]

_BYTES_A_CELL = 500  # on top of the usual cap, so that a sound search of a huge maze fits
PATIENCE = 5.0  # seconds with no step, and one more for each 20,000 cells
_LOADING = 20  # seconds, for imports
_ANSWER = 0.5  # seconds that a child has to say where it is


class Printed(NamedTuple):
    stream: str  # "stdout" or "stderr"
    text: str


class Progress(NamedTuple):
    doing: str
    share: float | None


class Remark(NamedTuple):
    text: str


class Loaded(NamedTuple):
    """The files have been run, and the job begins."""


class CodePlace(NamedTuple):
    """Where a user's code has got to."""

    text: str
    line: int = 0  # in the algorithm's own file


class Stuck(Fault):
    line = 0


class Remote:
    """Calls `job(algorithms, *arguments)` in a child, with the files loaded, for what it yields.

    What they print is printed here, unless it is `quiet`. A job that is `on_screen` is quiet too,
    and is stopped if it shows no sign of progress for some seconds. The `maze` that it works on, or
    just its number of `cells`, sets its limits.
    """

    def __init__(
        self,
        job: Job,
        algorithms: Sequence[Algorithm],
        *arguments: object,
        maze: Maze | None = None,
        cells: int = 0,
        quiet: bool = False,
        on_screen: bool = False,
    ) -> None:
        files = [each.title for each in algorithms if each.in_child]
        cells = maze.width * maze.height if maze else cells
        hints = maze.origin.get("check") if maze else None  # saved with a counterexample
        python = child.python() if files else sys.executable
        path = sys.path if python == sys.executable else []  # what our caller can import
        self._child = child.Child(
            "mazes.host:serve",
            *(job, algorithms, arguments, quiet or on_screen, [*map(os.fspath, path)], hints),
            memory=child.MEMORY + _BYTES_A_CELL * cells,
            executable=python,
        )
        self._who = " or ".join(files) or "A run"
        self._patience = PATIENCE + cells / 20_000 if on_screen else inf
        self._due = monotonic() + self._patience + _LOADING
        self._asked = False
        self._progress = Progress(f"Running {self._who}", None)

    def next(self, deadline: float = inf) -> Any:
        """What the job yields next, or None if the deadline comes first. It raises what that does.

        Don't ask for more than it yields.
        """
        try:
            while (item := self._hear(min(max(deadline - monotonic(), 0), 0.1))) is None:
                if monotonic() >= deadline:
                    break
                if deadline == inf:
                    progress.report(*self._progress)  # which is also the chance to cancel
            return item
        except BaseException as error:
            if isinstance(error, KeyboardInterrupt):
                self._note_place(error)
            self.close()
            raise

    def _hear(self, seconds: float) -> Any:
        try:
            message = self._child.receive(seconds)
        except child.Ended as ended:
            cure = "Use return, not exit." if ended.status >= 0 else "Did it run out of memory?"
            raise Fault(f"{self._who}: its process {ended}. {cure}", "died") from None
        match message:
            case None if monotonic() > self._due:
                if self._asked:  # it is in one long call, and can't even answer
                    raise self._stuck(CodePlace(""))
                self._child.send("where")
                self._asked, self._due = True, monotonic() + _ANSWER
            case CodePlace() if self._asked:
                raise self._stuck(message)
            case None | CodePlace():
                pass
            case Printed(stream, text):
                print(text, end="", file=getattr(sys, stream))
            case Progress():
                self._progress = message
                self._wait_afresh()
            case Remark(text):
                progress.remark(text)
            case MazeError():
                raise message
            case _:
                self._wait_afresh()
                return None if isinstance(message, Loaded) else message
        return None

    def _wait_afresh(self) -> None:
        self._asked, self._due = False, monotonic() + self._patience

    def _stuck(self, place: CodePlace) -> Stuck:
        cause = f"No step for {self._patience:.0f} seconds. Stopped in {place.text or self._who}"
        stuck = Stuck(cause, "endless")
        stuck.line = place.line
        return stuck

    def _note_place(self, interrupt: KeyboardInterrupt) -> None:
        """Say on an interruption which line it stopped, if the child can tell."""
        self._child.send("where")
        until = monotonic() + _ANSWER
        with suppress(child.Ended):
            while (left := until - monotonic()) > 0:
                if isinstance(place := self._child.receive(left), CodePlace):
                    if place.text:
                        interrupt.add_note(f"Stopped in {place.text}")
                    return

    def close(self) -> None:
        self._child.close()

    def __enter__(self) -> "Remote":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def batch_sizes(most: int) -> Iterator[int]:
    """Steps to send at a time. Those not yet sent are lost in a hang, so it is 1 in 200 at most."""
    sent = 0
    while True:
        size = min(1 + sent // 200, most)
        sent += size
        yield size


def try_loading(algorithms: Sequence[Algorithm]) -> None:
    """Raise now what loading these would raise later."""
    if any(each.in_child for each in algorithms):
        with Remote(_nothing, algorithms) as remote:
            remote.next()


def _nothing(algorithms: list[Algorithm]) -> Iterator[bool]:
    yield True
