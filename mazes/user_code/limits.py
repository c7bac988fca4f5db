"""Stopping a user's code after some lines or processor time, which a busy machine doesn't alter."""

import dis
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import inf
from types import FrameType
from typing import Any

_IDLE = 0.01  # a smaller share of a processor than a busy machine gives
_WAIT = threading.Condition.wait.__code__
_SPIN = bytes([dis.opmap["JUMP_BACKWARD"], 1])  # `while True: pass`, which begins no new line


class Overrun(BaseException):
    """Ends the code from inside, past any `except Exception` of its own."""


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Kill this process with SIGPROF once it has worked for so long, or done nothing for so long.

    That ends even one huge call. Windows has no such timers.
    """
    if sys.platform == "win32":
        yield
        return
    used = time.process_time()

    def end_if_idle(*_: object) -> None:
        nonlocal used
        before, used = used, time.process_time()
        if used - before < _IDLE * seconds:
            signal.raise_signal(signal.SIGPROF)

    signal.signal(signal.SIGALRM, end_if_idle)
    signal.setitimer(signal.ITIMER_REAL, seconds, seconds)
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.setitimer(signal.ITIMER_PROF, 0)


class Lines:
    """Counts the lines run in `file` and those beside it, and raises Overrun after `limit`.

    It does so too after some `seconds` of processor time, unless that is 0.
    """

    def __init__(
        self,
        file: str,
        limit: int,
        seconds: float = 0,
        on_call: Callable[[FrameType], None] | None = None,
    ) -> None:
        self.count = 0
        self._deadline = time.process_time() + seconds if seconds else inf
        self.stopped: tuple[str, int] | None = None  # the file and line
        self.waiting = False  # whether it stopped to wait for what can't come
        self._folder, self.limit, self._on_call = os.path.dirname(file), limit, on_call
        self._theirs = {file: True}

    def __enter__(self) -> "Lines":
        self._before = sys.gettrace(), sys.getprofile(), threading.active_count()
        sys.settrace(self._call)
        return self

    def __exit__(self, *_: object) -> None:
        if self.stopped:
            sys.setprofile(self._before[1])
        sys.settrace(self._before[0])

    def _is_theirs(self, frame: FrameType) -> bool:
        file = frame.f_code.co_filename
        if file not in self._theirs:
            self._theirs[file] = file.endswith(".py") and os.path.dirname(file) == self._folder
        return self._theirs[file]

    def _call(self, frame: FrameType, event: str, argument: Any) -> Any:
        if self._is_theirs(frame):
            if self._on_call:
                self._on_call(frame)
            if _SPIN in frame.f_code.co_code:
                frame.f_trace_opcodes = True
            return self._line
        alone = frame.f_code is _WAIT and threading.active_count() <= self._before[2]
        if alone and frame.f_locals["timeout"] is None:  # as in get() on an empty queue.Queue
            self.waiting = True
            while frame.f_back and not self._is_theirs(frame):
                frame = frame.f_back
            self._stop(frame)
        return None

    def _line(self, frame: FrameType, event: str, argument: Any) -> Any:
        self.count += 1
        if self.count % 1024 == 0 and time.process_time() > self._deadline:
            self.limit = 0
        if self.count > self.limit and event in ("line", "opcode"):
            self._stop(frame)
        return self._line

    def _stop(self, frame: FrameType) -> None:
        self.stopped = self.stopped or (frame.f_code.co_filename, frame.f_lineno)
        sys.setprofile(self._again)
        raise Overrun

    def _again(self, frame: FrameType, event: str, argument: Any) -> None:
        """Raising turns tracing off, so turn it on again in case a bare `except:` goes on."""
        if self._is_theirs(frame):
            sys.settrace(self._call)
            frame.f_trace = self._line
