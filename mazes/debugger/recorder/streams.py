"""Logs what a script prints, and lets it ask for input on our screen."""

import _thread
import io
import os
import sys
from collections.abc import Callable
from typing import Any

from mazes.user_code.output import Sink, stream

Write = Callable[[str, bool], None]  # text, and whether it went to standard output


class _Input(io.RawIOBase):
    name = "<stdin>"

    def __init__(self, ask: Callable[[], str | None]) -> None:
        self._ask, self._unread = ask, b""

    def readable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 0

    def readinto(self, buffer: Any) -> int:
        if not self._unread and (answer := self._ask()) is not None:
            self._unread = (answer + "\n").encode(errors="replace")
        data, self._unread = self._unread[: len(buffer)], self._unread[len(buffer) :]
        buffer[: len(data)] = data
        return len(data)


def capture(write: Write) -> Callable[[], None]:
    """Send all output to `write`. Returns a function that waits for the last of it."""

    def write_out(text: str) -> None:
        write(text, True)

    out = stream(write_out, 1, "strict")
    errors = stream(lambda text: write(text, False), 2, "backslashreplace")
    sys.stdout, sys.stderr = sys.__stdout__, sys.__stderr__ = out, errors  # type: ignore[misc]

    # Other programs, and code in C, write to the descriptor and not to sys.stdout.
    source, sink = os.pipe()
    os.dup2(sink, 1)
    os.close(sink)
    copying = _thread.allocate_lock()
    copying.acquire()

    def copy() -> None:
        output = Sink(write_out)
        while data := os.read(source, 2**16):
            output.write(data)
        copying.release()

    def finish() -> None:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        copying.acquire(timeout=0.5)  # a program that it started may still hold the pipe

    _thread.start_new_thread(copy, ())  # not a Thread, which the script could see and wait for
    return finish


def ask_for_input(ask: Callable[[], str | None]) -> None:
    sys.stdin = io.TextIOWrapper(io.BufferedReader(_Input(ask)), "utf-8")
