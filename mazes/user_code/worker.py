"""Running jobs in a child process, so that a hang or a crash in a user's code is never ours."""

import pickle
import signal
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from math import inf
from time import monotonic
from typing import Any, TypeVar

from mazes.core.errors import Fault, Flaw, MazeError
from mazes.system import child, progress
from mazes.user_code import host
from mazes.user_code.host import CodePlace, Printed, Progress, Remark

T = TypeVar("T")
# An environment in which sets of strings keep one order, and a plot opens no window.
STEADY = {"PYTHONHASHSEED": "0", "MPLBACKEND": "Agg", "SDL_VIDEODRIVER": "dummy"}
LOADING = 20  # seconds, for Python's start and a file's imports
_ANSWER = 0.5  # seconds that a child has to say where it is


class Stuck(Fault):
    """The job showed no sign of progress for too long."""

    line = 0


class Died(Fault):
    def __init__(self, who: str, ended: child.Ended) -> None:
        cure = "Use return, not exit." if ended.status >= 0 else "Did it run out of memory?"
        self.how = f"{ended}. {cure}"
        self.out_of_time = sys.platform != "win32" and ended.status == -signal.SIGPROF
        super().__init__(f"{who}: its process {self.how}", Flaw.DIED)


class Worker:
    """A child process for the user's `files`, which messages call `who`.

    What they print is printed here, unless it is `quiet`. A job is stopped if it neither yields nor
    reports progress for `patience` seconds. `path` adds to the folders that it imports from. A
    worker that has raised is closed.
    """

    def __init__(
        self,
        who: str,
        files: Sequence[str] = (),
        *,
        quiet: bool = True,
        patience: float = inf,
        memory: int = child.MEMORY,
        env: Mapping[str, str] | None = None,
        python: str | None = None,
        path: Sequence[str] = (),
    ) -> None:
        target = f"{host.__name__}:serve"
        self._child = child.Child(
            target, files, quiet, path, memory=memory, env=env, executable=python
        )
        self._who, self._patience = who, patience
        self._due = monotonic() + patience + LOADING
        self._asked = False
        self._progress = Progress(f"Running {who}", None)

    def start(self, job: Callable[..., Iterator[Any]], *arguments: object) -> None:
        """Begin a function that yields its results, for `next` to give."""
        self._child.send(pickle.dumps((job, arguments)))

    def call(self, function: Callable[..., T], *arguments: object, seconds: float) -> T:
        """What a function returns. Raises TimeoutError if it takes longer than this."""
        self.start(_once, function, arguments)
        if (returned := self.next(monotonic() + seconds)) is None:
            self.close()
            raise TimeoutError
        result: T = returned[0]
        return result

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
            raise Died(self._who, ended) from None
        match message:
            case None if monotonic() > self._due:
                if self._asked:  # it is in one long call, and can't even answer
                    raise self._stuck(CodePlace(""))
                self._child.send(host.WHERE)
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
                return message
        return None

    def _wait_afresh(self) -> None:
        self._asked, self._due = False, monotonic() + self._patience

    def _stuck(self, place: CodePlace) -> Stuck:
        cause = f"No step for {self._patience:.0f} seconds. Stopped in {place.text or self._who}"
        stuck = Stuck(cause, Flaw.OUT_OF_STEPS)
        stuck.line = place.line
        return stuck

    def _note_place(self, interrupt: KeyboardInterrupt) -> None:
        """Say on an interruption which line it stopped, if the child can tell."""
        self._child.send(host.WHERE)
        until = monotonic() + _ANSWER
        with suppress(child.Ended):
            while (left := until - monotonic()) > 0:
                if isinstance(place := self._child.receive(left), CodePlace):
                    if place.text:
                        interrupt.add_note(f"Stopped in {place.text}")
                    return

    def close(self) -> None:
        self._child.close()

    def __enter__(self) -> "Worker":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _once(function: Callable[..., Any], arguments: tuple[Any, ...]) -> Iterator[list[Any]]:
    yield [function(*arguments)]
