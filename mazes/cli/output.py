"""Printing, outside the full-screen interface. Results go to stdout, and messages to stderr."""

import os
import sys
import time
from contextlib import suppress

from mazes.cli import streams
from mazes.render import text
from mazes.render.palette import Display
from mazes.render.text import Row

remarks: list[str] = []  # kept, so that a screen can show them too
_next_progress = 0.0
_showing_progress = False


def prepare() -> None:
    global _next_progress
    _next_progress = time.monotonic() + 0.4
    remarks.clear()
    streams.prepare()


def program() -> str:
    """How this program was started, for commands that the user is told to type."""
    python = "py" if sys.platform == "win32" else "python3"
    name = os.path.basename(sys.argv[0])
    if name == "maze.py":
        return f"{python} {sys.argv[0]}"
    return f"{python} -m mazes" if name == "__main__.py" else "mazes"


def quote(word: str) -> str:
    """A word as it is typed at a shell, with nothing that a terminal would take for a command."""
    import shlex

    if sys.platform == "win32":
        return text.clean(f'"{word}"' if " " in word else word)
    if word.isprintable():
        return shlex.quote(word)
    plain = set(range(32, 127)) - set(b"\\'")
    spelled = (chr(byte) if byte in plain else f"\\{byte:03o}" for byte in os.fsencode(word))
    return f"$'{''.join(spelled)}'"


def csv_cell(words: str) -> str:
    """A user's text, which neither a terminal nor a spreadsheet will take for a command."""
    words = text.clean(words)
    if not words.lstrip().startswith(("=", "+", "-", "@")):
        return words
    return f"./{words}" if ".py" in words.lower() else f"'{words}"


def tell(words: str) -> None:
    """Print a result that may hold a user's text."""
    end_progress()
    print(_clean(words))


def say(words: str) -> None:
    """Print a message to standard error."""
    end_progress()
    with suppress(OSError):  # the terminal has gone, which is no reason to stop
        print(_clean(words), file=sys.stderr)


def _clean(lines: str) -> str:
    return "\n".join(map(text.clean, lines.split("\n")))


def remark(words: str) -> None:
    if words not in remarks:
        remarks.append(words)
        say(words)


def progress(doing: str, share: float | None) -> None:
    global _next_progress, _showing_progress
    if time.monotonic() > _next_progress and sys.stderr.isatty():
        _next_progress, _showing_progress = time.monotonic() + 0.1, True
        bar = "" if share is None else f" [{'#' * round(20 * share):.<20}] {share:.0%}"
        _overwrite(f"{text.clean(doing)[-30:]}{bar or '...'}".ljust(60))


def end_progress() -> None:
    global _showing_progress
    if _showing_progress:
        _showing_progress = False
        _overwrite(f"{'':60}\r")


def _overwrite(line: str) -> None:
    with suppress(OSError):
        print(f"\r{line}", end="", file=sys.stderr, flush=True)


def size() -> tuple[int, int] | None:
    """The terminal's size, or None if standard output is not a terminal."""
    try:
        columns, lines = os.get_terminal_size(sys.stdout.fileno())
    except (OSError, ValueError):
        return None
    return columns or 80, lines or 24


def display(colors: int | None, ascii: bool) -> Display:
    if colors is None:
        colors = _usual_colors()
    if colors and sys.platform == "win32":
        os.system("")  # which has the side effect of turning on a console's escape codes
    has_unicode = "utf" in sys.stdout.encoding.lower()
    return Display(colors, ascii or not has_unicode or os.environ.get("LC_ALL") in ("C", "POSIX"))


def _usual_colors() -> int:
    term = os.environ.get("TERM", "windows-256" if sys.platform == "win32" else "dumb")
    if not size() or os.environ.get("NO_COLOR") or term.startswith(("dumb", "vt")):
        return 0
    return 256 if "256" in term or os.environ.get("COLORTERM") else 8


def show(rows: list[Row], look: Display) -> None:
    end_progress()
    for row in rows:
        print(text.ansi([(text.clean(words), style) for words, style in row], look).rstrip())
