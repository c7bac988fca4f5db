"""What the debugger can record: a whole script, or a function that calls a user's solver."""

from collections.abc import Callable
from typing import Any, NamedTuple


class ScriptProgram(NamedTuple):
    """A file to run as `python PATH ARGS` would.

    `stdin` is "ask" (through the session), "inherit", "none", or the bytes to give it.
    """

    path: str
    args: tuple[str, ...] = ()
    stdin: str | bytes = "none"


class CallProgram(NamedTuple):
    """`entry(*args)`, where `entry` is a function of ours. What runs in `files` is recorded."""

    entry: Callable[..., Any]
    args: tuple[Any, ...] = ()
    files: tuple[str, ...] = ()
    stdin: str | bytes = "none"
