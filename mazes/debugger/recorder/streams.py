"""The script's output, which is logged, and its input, which may be asked for on our screen."""

import _thread
import codecs
import io
import os
import sys
from collections.abc import Callable
from typing import Any

Write = Callable[[str, bool], None]  # text, and whether it went to standard output


class _Output(io.RawIOBase):
    def __init__(self, write: Write, number: int) -> None:
        self._write, self._number = write, number
        self._decode = codecs.getincrementaldecoder("utf-8")("replace").decode
        self.name = "<stdout>" if number == 1 else "<stderr>"

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self._number

    def write(self, data: Any) -> int:
        data = bytes(data)
        self._write(self._decode(data), self._number == 1)
        return len(data)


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
    streams = []
    for number, errors in (1, "strict"), (2, "backslashreplace"):
        raw: Any = _Output(write, number)
        streams.append(io.TextIOWrapper(raw, "utf-8", errors, "\n", write_through=True))
    sys.stdout, sys.stderr = sys.__stdout__, sys.__stderr__ = streams  # type: ignore[misc]

    # Other programs, and code in C, write to the descriptor and not to sys.stdout.
    source, sink = os.pipe()
    os.dup2(sink, 1)
    os.close(sink)
    copying = _thread.allocate_lock()
    copying.acquire()

    def copy() -> None:
        output = _Output(write, 1)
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
