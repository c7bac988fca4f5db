"""The two things that can be recorded: a script, and one call of ours into a user's files."""

from collections.abc import Callable
from typing import Any, NamedTuple


class Script(NamedTuple):
    """A file to run as `python PATH ARGS` would.

    `stdin` is "ask" (through the session), "inherit", "none", or the bytes to give it.
    """

    path: str
    args: tuple[str, ...] = ()
    stdin: str | bytes = "none"


class Call(NamedTuple):
    """`entry(*args)`, where `entry` is a function of ours. What runs in `files` is recorded."""

    entry: Callable[..., Any]
    args: tuple[Any, ...] = ()
    files: tuple[str, ...] = ()
    stdin: str | bytes = "none"
