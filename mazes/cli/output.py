"""Writing to the terminal outside a screen: results to standard output, the rest to error."""

import io
import os
import sys
import time

from mazes.render import text
from mazes.render.board import Board
from mazes.render.camera import Camera
from mazes.render.palette import Display
from mazes.render.text import Area, Row

remarks: list[str] = []  # kept, so that a screen can show them too
_next_progress = 0.0
_showing_progress = False


def prepare() -> None:
    global _next_progress
    _next_progress = time.monotonic() + 0.4
    remarks.clear()
    if sys.stdout is None:  # it was closed
        sys.stdout = open(os.devnull, "w")  # noqa: SIM115
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")


def program() -> str:
    """How this program was started, for commands that the user is told to type."""
    python = "py" if sys.platform == "win32" else "python3"
    name = os.path.basename(sys.argv[0])
    return {"maze.py": f"{python} {sys.argv[0]}", "__main__.py": f"{python} -m mazes"}.get(
        name, "mazes"
    )


def quote(word: str) -> str:
    import shlex

    return (f'"{word}"' if " " in word else word) if sys.platform == "win32" else shlex.quote(word)


def say(words: str) -> None:
    end_progress()
    print("\n".join(map(text.clean, words.split("\n"))), file=sys.stderr)


def remark(words: str) -> None:
    if words not in remarks:
        remarks.append(words)
        say(words)


def progress(doing: str, share: float | None) -> None:
    global _next_progress, _showing_progress
    if time.monotonic() > _next_progress and sys.stderr.isatty():
        _next_progress, _showing_progress = time.monotonic() + 0.1, True
        bar = "" if share is None else f" [{'#' * round(20 * share):.<20}] {share:.0%}"
        print(
            f"\r{text.clean(doing)[-30:]}{bar or '...'}".ljust(60),
            end="",
            file=sys.stderr,
            flush=True,
        )


def end_progress() -> None:
    global _showing_progress
    if _showing_progress:
        _showing_progress = False
        print(f"\r{'':60}\r", end="", file=sys.stderr, flush=True)


def size() -> tuple[int, int] | None:
    """The terminal's, if standard output is one."""
    try:
        columns, lines = os.get_terminal_size(sys.stdout.fileno())
    except (OSError, ValueError):
        return None
    return columns or 80, lines or 24


def display(colors: int | None = None, ascii: bool = False) -> Display:
    term = os.environ.get("TERM", "windows-256" if sys.platform == "win32" else "dumb")
    if colors is None:
        plain = not size() or os.environ.get("NO_COLOR") or term.startswith(("dumb", "vt"))
        colors = 0 if plain else 256 if "256" in term or os.environ.get("COLORTERM") else 8
    if colors and sys.platform == "win32":
        os.system("")  # which has the side effect of turning on a console's escape codes
    no_unicode = (
        os.environ.get("LC_ALL") in ("C", "POSIX") or "utf" not in sys.stdout.encoding.lower()
    )
    return Display(colors, ascii or no_unicode)


def show(rows: list[Row], look: Display) -> None:
    end_progress()
    for row in rows:
        print(text.ansi([(text.clean(words), style) for words, style in row], look).rstrip())


def view(board: Board, look: Display, width: int, height: int = 1000) -> list[Row]:
    return Camera().look(board, Area(0, 0, width, height), look)
