"""What the debugger can record: a whole script, or a function that calls a user's solver."""

from collections.abc import Callable
from typing import Any, NamedTuple


class Skips(NamedTuple):
    """What is not recorded, besides the functions that only draw."""

    functions: tuple[str, ...] = ()
    breaks: tuple[int, ...] = ()  # lines of the script that must be


def is_meant(function: str, typed: str) -> bool:
    """Tile.show is meant by "show", and by "Tile.show"."""
    return f".{function}".endswith(f".{typed.removesuffix('()')}")


class ScriptProgram(NamedTuple):
    """A file to run as `python PATH ARGS` would.

    `stdin` is "ask" (through the session), "inherit", "none", or the bytes to give it.
    """

    path: str
    args: tuple[str, ...] = ()
    stdin: str | bytes = "none"
    skips: Skips = Skips()
    text: str | None = None  # in place of the file's


class CallProgram(NamedTuple):
    """`entry(*args)`, where `entry` is a function of ours. What runs in `files` is recorded."""

    entry: Callable[..., Any]
    args: tuple[Any, ...] = ()
    files: tuple[str, ...] = ()
    stdin: str | bytes = "none"
