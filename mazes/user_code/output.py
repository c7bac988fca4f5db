"""Catching what a user's code prints."""

import codecs
import io
import random
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

_KEPT = 1_000_000  # characters, by `quietly`


class Sink(io.RawIOBase):
    """Passes what is written to `use`, as text. It poses as the `descriptor`, if given."""

    def __init__(self, use: Callable[[str], object], descriptor: int | None = None) -> None:
        self._use, self._descriptor = use, descriptor
        self._decode = codecs.getincrementaldecoder("utf-8")("replace").decode
        self.name = "<stderr>" if descriptor == 2 else "<stdout>"

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self._descriptor or super().fileno()

    def write(self, data: Any) -> int:
        data = bytes(data)
        self._use(self._decode(data))
        return len(data)


def stream(
    use: Callable[[str], object], descriptor: int | None = None, errors: str = "replace"
) -> io.TextIOWrapper:
    """What to put in place of `sys.stdout` or `sys.stderr`."""
    sink: Any = Sink(use, descriptor)
    return io.TextIOWrapper(sink, "utf-8", errors, "\n", write_through=True)


@contextmanager
def quietly(echo: bool = False) -> Iterator[io.StringIO]:
    """No input, no pauses, and the same random numbers each time. Gives what is printed."""
    before = sys.stdin, sys.stdout, sys.stderr, time.sleep
    state, printed = random.getstate(), io.StringIO()

    def keep(text: str) -> None:
        if echo:
            before[1].write(text)
        if printed.tell() < _KEPT:
            printed.write(text)

    sys.stdin = io.TextIOWrapper(io.BytesIO())
    sys.stdout, sys.stderr = stream(keep), stream(lambda text: None)
    time.sleep = lambda seconds: None
    random.seed(0)
    try:
        yield printed
    finally:
        sys.stdin, sys.stdout, sys.stderr, time.sleep = before
        random.setstate(state)


class Latest:
    """The end of what has been printed, for showing beside the step that printed it."""

    def __init__(self) -> None:
        self._text = ""

    def add(self, text: str) -> None:
        self._text = (self._text + text)[-2000:]

    def take(self) -> str:
        text, self._text = self._text, ""
        return text


latest = Latest()  # only a quiet worker adds to it
