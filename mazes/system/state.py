"""The folder in which Mazes keeps what it remembers between runs."""

import errno
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from mazes.core.errors import MazeError
from mazes.system import files

_VERSION = 1  # of the files that `remember` writes
_PATIENCE = 10  # seconds to wait for another program's turn to end


def path(name: str) -> str:
    """Where the file of this name is kept. Neither it nor its folder need exist."""
    home = os.environ.get("XDG_STATE_HOME", "")
    if not os.path.isabs(home):  # the XDG specification says to ignore a relative one
        usual = os.environ.get("LOCALAPPDATA") if sys.platform == "win32" else None
        home = usual or os.path.expanduser("~/.local/state")
    return os.path.join(home, "mazes", name)


def prepare(name: str) -> str:
    """The same, with its folder made for the user alone. Raises OSError if it can't be."""
    folder = os.path.dirname(path(name))
    for level in os.path.dirname(folder), folder:  # makedirs gives its mode only to the last
        os.makedirs(level, 0o700, exist_ok=True)
    return path(name)


@contextmanager
def taking_turns() -> Iterator[None]:
    """No other Mazes is within this at the same time. Raises OSError if that can't be had.

    The system drops the lock when its file is closed, so a program that dies leaves none behind.
    """
    deadline = time.monotonic() + _PATIENCE
    with open(prepare("lock"), "ab") as file:
        while not _lock(file.fileno()):
            if time.monotonic() > deadline:
                raise TimeoutError
            time.sleep(0.005)
        yield


def _lock(descriptor: int) -> bool:
    """False if another program has it. On a disk that has no locks, we go on without."""
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        return error.errno in (errno.ENOLCK, errno.ENOTSUP)
    return True


def recall(name: str) -> dict[str, Any]:
    """What `remember` kept under this name; nothing if it can't be read."""
    with suppress(MazeError, ValueError, RecursionError):
        saved = files.read(path(f"{name}.json"))
        import json  # if there is no file, the menu opens sooner without it

        if isinstance(data := json.loads(saved), dict):
            return data
    return {}


def remember(name: str, key: str, value: Any) -> None:
    """Keep a small thing, beside the others under this name."""
    import json

    try:
        with taking_turns():
            data = {"version": _VERSION} | recall(name) | {key: value}
            with files.writing(path(f"{name}.json")) as file:
                file.write(json.dumps(data, indent=1).encode())
    except (OSError, MazeError):
        raise unwritable("This can't be remembered", f"{name}.json") from None


def unwritable(loss: str, name: str) -> MazeError:
    return MazeError(f"{loss} in {path(name)}. Set XDG_STATE_HOME to a folder that you can write.")
