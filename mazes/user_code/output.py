"""Catching what a user's code prints."""

import codecs
import io
import os
import random
import re
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from subprocess import CompletedProcess
from typing import Any

_KEPT = 1_000_000  # the most characters that `quietly` keeps. They are the last
_FOR_SHOW = re.compile(r"\W*(tput )?(clear|cls|pause|sleep)\b")  # commands that only take time


class Sink(io.RawIOBase):
    """Passes what is written to `use`, as text. It poses as the `descriptor`, if given."""

    mode = "wb"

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
    wrapper = io.TextIOWrapper(sink, "utf-8", errors, "\n", write_through=True)
    wrapper.mode = "w"  # type: ignore[misc]
    return wrapper


def _unless_for_show(run: Callable[..., Any], done: Any, *command: Any, **options: Any) -> Any:
    return done if _FOR_SHOW.match(str(command)) else run(*command, **options)


_NO_PAUSES = [
    (time, "sleep", lambda seconds: None),
    (os, "system", partial(_unless_for_show, os.system, 0)),
    (subprocess, "call", partial(_unless_for_show, subprocess.call, 0)),
    (subprocess, "run", partial(_unless_for_show, subprocess.run, CompletedProcess("", 0))),
]


@contextmanager
def quietly(echo: bool = False) -> Iterator[io.StringIO]:
    """No input, no pauses, and the same random numbers each time. Gives what is printed."""
    screen, state, printed = sys.stdout, random.getstate(), io.StringIO()

    def keep(text: str) -> None:
        if echo:
            screen.write(text)
        printed.write(text)
        if printed.tell() > _KEPT:
            last = printed.getvalue()[-_KEPT // 2 :]
            printed.seek(0)
            printed.truncate(printed.write(last))

    stand_ins: list[tuple[Any, str, Any]] = [
        (sys, "stdin", io.TextIOWrapper(io.BytesIO())),
        (sys, "stdout", stream(keep)),
        (sys, "stderr", stream(lambda text: None)),
        *_NO_PAUSES,
    ]
    before = [(module, name, getattr(module, name)) for module, name, _ in stand_ins]
    for module, name, stand_in in stand_ins:
        setattr(module, name, stand_in)
    random.seed(0)
    try:
        yield printed
    finally:
        with suppress(Exception):
            sys.stdout.flush()  # it may be the script's own wrapper round ours
        for module, name, real in before:
            setattr(module, name, real)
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
