"""Logs what a script prints, and lets it ask for input on our screen."""

import _thread
import io
import os
import sys
import threading
from collections.abc import Callable
from select import select
from typing import Any

from mazes.user_code.output import Sink, stream

Write = Callable[[str, bool], None]  # text, and whether it went to standard output
_CAN_WAIT = sys.platform != "win32"  # on a pipe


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


class Capture:
    """Sends all output to `write`."""

    def __init__(self, write: Write) -> None:
        self._write = write
        self._is_copy = False
        out, errors = (
            stream(self._write_out, 1, "strict"),
            stream(self._write_error, 2, "backslashreplace"),
        )
        sys.stdout, sys.stderr = sys.__stdout__, sys.__stderr__ = out, errors  # type: ignore[misc]
        # Other programs, and code in C, write to the descriptor and not to sys.stdout.
        self._pipe, sink = os.pipe()
        os.dup2(sink, 1)
        os.close(sink)
        self._piped = Sink(lambda text: write(text, True))
        self._reading, self._copying = threading.RLock(), _thread.allocate_lock()
        self._copying.acquire()
        _thread.start_new_thread(self._copy, ())  # not a Thread, which the script could wait for

    def _write_out(self, text: str) -> None:
        if self._is_copy:
            with open(1, "wb", closefd=False) as pipe:
                pipe.write(text.encode())
            return
        while _CAN_WAIT and self._take(0):  # what another program printed comes first
            pass
        self._write(text, True)

    def _write_error(self, text: str) -> None:
        if not self._is_copy:
            self._write(text, False)

    def _take(self, seconds: float | None) -> bool:
        """Pass on what comes down the pipe in this time. Returns False once it is closed, too."""
        if _CAN_WAIT and not select([self._pipe], [], [], seconds)[0]:
            with self._reading:  # the other reader may have it in hand
                return False
        with self._reading:
            if _CAN_WAIT and not select([self._pipe], [], [], 0)[0]:
                return True
            return bool(self._piped.write(os.read(self._pipe, 2**16)))

    def _copy(self) -> None:
        while self._take(None):
            pass
        self._copying.release()

    def forked(self) -> None:
        """This process is the copy, which prints as another program would."""
        self._is_copy = True

    def finish(self) -> None:
        """Wait for the last of the output."""
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        self._copying.acquire(timeout=0.5)  # a program that it started may still hold the pipe


def ask_for_input(ask: Callable[[], str | None]) -> None:
    sys.stdin = io.TextIOWrapper(io.BufferedReader(_Input(ask)), "utf-8")
