"""Reading a file up to a limit on its size, and writing one atomically."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO

from mazes.core.errors import MazeError
from mazes.system import progress

MAX_BYTES = 128 * 2**20
_TOO_LARGE = "is larger than 128 MB, the limit. Use a smaller maze."


def read(path: str) -> bytes:
    try:
        if os.path.isdir(path):
            raise MazeError(f"{path} is a folder. Name a file in it.")
        if os.path.getsize(path) > MAX_BYTES:
            raise MazeError(f"{path} {_TOO_LARGE}")
        with open(path, "rb") as file:
            return file.read() if os.path.isfile(path) else read_stream(file, path)
    except OSError as error:
        cure = "Check its name and that you may read it."
        raise MazeError(f"Can't read {path}: {error.strerror}. {cure}") from None


def read_stream(stream: BinaryIO, name: str) -> bytes:
    data = stream.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise MazeError(f"{name} {_TOO_LARGE}")
    return data


def hold_standard_streams() -> None:
    """Fill the place of any that is closed, or a file would take it. Writing still fails."""
    while (spare := os.open(os.devnull, os.O_RDONLY)) <= 2:
        os.set_inheritable(spare, True)
    os.close(spare)


def check_target(path: str) -> None:
    """Refuse a place that can't be written, before any long work is spent on it."""
    if _descriptor(path) is not None:
        return
    folder = os.path.dirname(path) or "."
    if os.path.isdir(path):
        raise MazeError(f"{path} is a folder. Name a file in it.")
    if not os.path.isdir(folder):
        raise MazeError(f"Can't write {path}: there is no folder {folder}. Create it first.")
    if not os.access(path if os.path.exists(path) else folder, os.W_OK):
        raise MazeError(f"Can't write {path}: it is read-only. Choose another place.")


@contextmanager
def writing(path: str) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once it is whole. A stream is just written to."""
    check_target(path)
    descriptor = _descriptor(path)
    try:
        if descriptor is not None:
            with open(descriptor, "wb", closefd=False) as file:
                yield file
        elif os.path.exists(path) and not os.path.isfile(path):  # a device or a pipe
            with open(path, "wb") as file:
                yield file
        else:
            yield from _replacing(os.path.realpath(path))
    except OSError as error:
        if not (descriptor == 1 and isinstance(error, BrokenPipeError)):  # as in `| head`
            cure = "Nothing was changed; try another place."
            raise MazeError(f"Can't write {path}: {error.strerror}. {cure}") from None


def _replacing(target: str) -> Iterator[BinaryIO]:
    draft = os.path.join(os.path.dirname(target), f".mazes-{os.urandom(6).hex()}.part")
    try:
        with open(draft, "xb") as file:
            _take_after(target, file.fileno())  # first, in case the file is private
            yield file
            file.flush()
            os.fsync(file.fileno())
        progress.report("Saving", 1)  # the last chance to cancel
        os.replace(draft, target)
    finally:
        with suppress(OSError):
            os.remove(draft)


def _take_after(target: str, draft: int) -> None:
    """Give the draft the group, mode and owner of the file that it replaces, as far as allowed."""
    if sys.platform != "win32" and os.path.exists(target):
        old = os.stat(target)
        with suppress(OSError):
            os.fchown(draft, -1, old.st_gid)
        with suppress(OSError):
            os.fchmod(draft, old.st_mode)
        with suppress(OSError):
            os.fchown(draft, old.st_uid, -1)


def _descriptor(path: str) -> int | None:
    """The open stream that a name such as /dev/stdout stands for.

    Opening it by name would empty the file that the stream is being added to.
    """
    for _ in range(40):  # links may go round in a circle
        folder, name = os.path.split(path)
        if name.isdecimal() and os.path.realpath(folder) == os.path.realpath("/dev/fd"):
            return int(name) if os.path.lexists(path) else None
        if not os.path.islink(path):
            break
        path = os.path.join(folder, os.readlink(path))
    return None
