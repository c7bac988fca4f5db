"""Running someone's code quietly, for a number of lines: the same on a busy machine as an idle."""

import dis
import io
import os
import random
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import inf
from types import FrameType
from typing import Any, TextIO

_WAIT = threading.Condition.wait.__code__
_SPIN = bytes([dis.opmap["JUMP_BACKWARD"], 1])  # `while True: pass`, which begins no new line
_KEPT = 1_000_000  # characters of output


class Overrun(BaseException):
    """Ends the code from inside, past any `except Exception` of its own."""


class Lines:
    """Counts the lines run in `file` and those beside it, and raises Overrun after `limit`.

    With a time.process_time() as its `deadline`, it does so then too.
    """

    deadline = inf

    def __init__(
        self, file: str, limit: int, on_call: Callable[[FrameType], None] | None = None
    ) -> None:
        self.count = 0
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
        if self.count % 1024 == 0 and time.process_time() > self.deadline:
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


class _Output(io.StringIO):
    echo: TextIO | None = None

    def write(self, text: str) -> int:
        if self.echo:
            self.echo.write(text)
        return super().write(text) if self.tell() < _KEPT else len(text)

    def reconfigure(self, **settings: Any) -> None:
        pass


@contextmanager
def quietly(echo: bool = False) -> Iterator[io.StringIO]:
    """No input, no pauses, and the same random numbers each time. Gives what is printed."""
    before = sys.stdin, sys.stdout, sys.stderr, time.sleep
    state, printed = random.getstate(), _Output()
    printed.echo = sys.stdout if echo else None
    sys.stdin, sys.stdout, sys.stderr = io.TextIOWrapper(io.BytesIO()), printed, _Output()
    time.sleep = lambda seconds: None
    random.seed(0)
    try:
        yield printed
    finally:
        sys.stdin, sys.stdout, sys.stderr, time.sleep = before
        random.setstate(state)
