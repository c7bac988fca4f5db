"""Calling the code that is being checked: a file in a worker, or a function in this process."""

import sys
from collections.abc import Callable
from typing import Any, TypeVar

from mazes.checker.options import CheckOptions
from mazes.checker.results import Result
from mazes.core.errors import Flaw, MazeError
from mazes.running.conventions.solvers import NoConvention
from mazes.system import progress
from mazes.user_code.limits import time_limit
from mazes.user_code.worker import LOADING, STEADY, Died, Worker

T = TypeVar("T")
# The worker limits its own processor time. This is how much longer that may take by the clock.
_BUSY = 1 if sys.platform == "win32" else 20


class Stopped(Exception):
    """The worker died or ran out of time."""

    def __init__(self, flaw: Flaw, reason: str) -> None:
        self.result = Result(flaw, reason)


class Examiner:
    """Its worker is started again whenever it is lost, so that a crash is only a finding."""

    def __init__(self, options: CheckOptions, in_worker: bool = True) -> None:
        self.options, self._in_worker = options, in_worker
        self._worker: Worker | None = None
        self._cancelled = False

    def call(self, function: Callable[..., T], *arguments: object, more_seconds: float = 0) -> T:
        """Call a function of ours that calls the user's code. Raises Stopped."""
        if not self._in_worker:
            return function(*arguments)
        if self._cancelled:
            raise MazeError("The check was cancelled.")
        timeout = self.options.timeout
        try:
            if not (worker := self._worker):
                worker = self._worker = Worker("check", env=STEADY)
                worker.call(_wake, seconds=LOADING)
            limit = timeout + more_seconds
            result: T = worker.call(_guarded, limit, function, *arguments, seconds=_BUSY * limit)
            return result
        except BaseException as error:
            self.close()
            if isinstance(error, Died) and not error.out_of_time:
                raise Stopped(Flaw.DIED, f"it ended the whole process, which {error.how}") from None
            if isinstance(error, Died | TimeoutError):
                reason = f"it was still running after {timeout:g} s (see --timeout)."
                raise Stopped(Flaw.OUT_OF_TIME, reason) from None
            raise

    def cancel(self) -> None:
        """Stop for good. Another thread may call this."""
        self._cancelled = True
        self.close()

    def close(self) -> None:
        """Forget all that earlier calls left behind, where that can be done."""
        worker, self._worker = self._worker, None
        if worker:
            worker.close()


def _wake() -> None:
    """Called first, so that the start of a worker doesn't count as the user's time."""


def _guarded(seconds: float, function: Callable[..., Any], *arguments: object) -> Any:
    """In the worker."""
    try:
        with progress.muted(), time_limit(seconds):
            return function(*arguments)
    except MazeError:
        raise
    except BaseException as error:  # an object of theirs did something that we can't foresee
        raise NoConvention(f"its answer could not be read ({error!r}).") from None
