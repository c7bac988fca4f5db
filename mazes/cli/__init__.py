"""The command line: one module for each command, and the one place where errors are printed."""

import signal
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from math import inf

from mazes.cli import output, streams
from mazes.core.errors import Fault, MazeError
from mazes.system import progress
from mazes.tui.destinations import To

# By default, all but SIGINT would skip `finally`, and the terminal would not be restored.
_SIGNALS = "SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK"
_CLEANING_UP = 2  # seconds after one signal in which others are ignored
_signalled = -inf


def main(argv: Sequence[str] | None = None) -> int:
    words = [*(sys.argv[1:] if argv is None else argv)]  # `list` is a command in this package

    def command() -> int:
        if not words:  # the menu needs no parser, and is quicker without
            from mazes.tui.main import run

            return run(To.HOME, (), None, False)
        from mazes.cli import parser

        return parser.run(words)

    return guarded(command)


def guarded(command: Callable[[], int]) -> int:
    """Run a command, and turn every way that it can end into an exit status."""
    global _signalled
    try:
        _signalled = -inf
        for name in _SIGNALS:
            if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) != signal.SIG_IGN:
                signal.signal(getattr(signal, name), _interrupt)
        output.prepare()
        status = _reporting_errors(command)
        _signalled = time.monotonic()  # there is nothing left to interrupt
        return status
    except KeyboardInterrupt as interrupt:
        streams.drop()
        with suppress(OSError, KeyboardInterrupt):  # the terminal may be gone
            output.end_progress()
            for note in getattr(interrupt, "__notes__", ()):  # where a user's code had got to
                output.say(note)
        return interrupt.status if isinstance(interrupt, _Interrupt) else 130


def _reporting_errors(command: Callable[[], int]) -> int:
    try:
        try:
            with progress.listening(output.progress, output.remark):
                return command()
        finally:
            output.end_progress()
            sys.stdout.flush()
    except MazeError as error:
        if isinstance(error, Fault) and error.trace:
            output.say(f"Traceback of your code:\n{error.trace.rstrip()}")
        output.say(str(error))
    except MemoryError:
        output.say("There is not enough memory for this. Use a smaller maze.")
    except OSError as error:
        where = f": {error.filename}" if error.filename else ""
        output.say(f"Can't go on. {error.strerror or error}{where}.")
    return 2


class _Interrupt(KeyboardInterrupt):
    def __init__(self, status: int) -> None:
        self.status = status


def _interrupt(number: int, _: object) -> None:
    global _signalled
    if time.monotonic() > _signalled + _CLEANING_UP:
        _signalled = time.monotonic()
        raise _Interrupt(128 + number)
