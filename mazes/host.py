"""The child process in which users' files are loaded and run. `running.remote` starts it."""

import io
import os
import sys
import threading
import traceback
from collections.abc import Callable, Iterable
from contextlib import suppress
from types import FrameType
from typing import Any

from mazes.core.errors import Fault, MazeError
from mazes.running.algorithm import Algorithm
from mazes.running.remote import CodePlace, Job, Loaded, Printed, Progress, Remark
from mazes.system import progress
from mazes.system.channel import Channel
from mazes.user_code.errors import beside, explain

_TOLD = MazeError, MemoryError
_KEPT = 2000  # characters of what one step prints


def serve(
    channel: Channel,
    job: Job,
    algorithms: list[Algorithm],
    arguments: tuple[Any, ...],
    quiet: bool,
    path: list[str],
    hints: object,
) -> None:
    files = [each.file for each in algorithms if each.in_child]
    sys.path += [folder for folder in path if folder not in sys.path]
    if quiet:
        sys.stdout = sys.stderr = _Output()
    else:
        sys.stdout = _Output(lambda text: channel.send(Printed("stdout", text)))
        sys.stderr = _Output(lambda text: channel.send(Printed("stderr", text)))
    threading.Thread(target=_answer, args=(channel, files), daemon=True).start()
    spare = bytes(2**24)  # to report with, once memory has run out
    try:
        with progress.listening(
            lambda doing, share: channel.send(Progress(doing, share)),
            lambda text: channel.send(Remark(text)),
        ):
            loaded = [_load(each, hints) if each.in_child else each for each in algorithms]
            channel.send(Loaded())
            for item in job(loaded, *arguments):
                channel.send(item)
    except _TOLD as error:
        del spare
        channel.send(_plain(error, files))


def _plain(error: BaseException, files: list[str]) -> MazeError:
    """A copy that the parent can read, which a user's own subclass would not be."""
    if isinstance(error, Fault):
        return Fault(str(error), error.kind, error.trace)
    if isinstance(error, MemoryError):
        return Fault(explain(error, files[0] if len(files) == 1 else "A run")[0], "MemoryError")
    return MazeError(str(error))


def _load(algorithm: Algorithm, hints: object) -> Algorithm:
    from mazes.running import user_loading

    sys.argv = [algorithm.file]
    return user_loading.load(algorithm, hints)


def _answer(channel: Channel, files: list[str]) -> None:
    """Say where the user's code is, whenever the parent asks."""
    with suppress(EOFError, OSError, MemoryError):
        while channel.receive():
            tops = reversed(sys._current_frames().values())  # the oldest thread first
            stacks = (traceback.walk_stack(top) for top in tops)
            channel.send(_place((pair for stack in stacks for pair in stack), files))


def _place(frames: Iterable[tuple[FrameType, int]], files: list[str]) -> CodePlace:
    for frame, line in frames:
        file, line = frame.f_code.co_filename, line or frame.f_code.co_firstlineno
        if any(beside(file, each) for each in files):
            code = traceback.FrameSummary(file, line, "").line
            text = f"{os.path.basename(file)}, line {line}: {code}"
            return CodePlace(text, line if file in files else 0)
    return CodePlace("")


class _Sink(io.RawIOBase):
    name = "<output>"

    def __init__(self, use: Callable[[str], None]) -> None:
        self._use = use

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self._use(str(data, "utf-8", "replace"))
        return len(data)


class _Output(io.TextIOWrapper):
    """Passes what is printed to `use`; with none, keeps the end of it for a Writer to take."""

    def __init__(self, use: Callable[[str], None] | None = None) -> None:
        sink = _Sink(use or self._keep)
        super().__init__(sink, "utf-8", "replace", newline="\n", write_through=True)
        self._kept = ""

    def _keep(self, text: str) -> None:
        self._kept = (self._kept + text)[-_KEPT:]

    def take(self) -> str:
        text, self._kept = self._kept, ""
        return text
