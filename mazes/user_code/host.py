"""The child process of a `Worker`: it runs each job that it is sent, and reports back."""

import _thread
import os
import pickle
import sys
import traceback
from collections.abc import Iterable
from contextlib import suppress
from queue import SimpleQueue
from types import FrameType
from typing import NamedTuple

from mazes.core.errors import Fault, Flaw, MazeError
from mazes.system import progress
from mazes.system.channel import Channel
from mazes.user_code import output
from mazes.user_code.errors import beside, explain

WHERE = "where"  # the one message that is no job. The answer is a CodePlace


class Printed(NamedTuple):
    stream: str  # "stdout" or "stderr"
    text: str


class Progress(NamedTuple):
    doing: str
    share: float | None


class Remark(NamedTuple):
    text: str


class CodePlace(NamedTuple):
    """Where a user's code has got to."""

    text: str
    line: int = 0  # in the algorithm's own file


def serve(channel: Channel, files: list[str], quiet: bool, path: list[str]) -> None:
    sys.path += [folder for folder in path if folder not in sys.path]
    if quiet:
        sys.stdout = sys.stderr = output.stream(output.latest.add)
    else:
        sys.stdout = output.stream(lambda text: channel.send(Printed("stdout", text)))
        sys.stderr = output.stream(lambda text: channel.send(Printed("stderr", text)))
    jobs: SimpleQueue[bytes | None] = SimpleQueue()
    _thread.start_new_thread(_listen, (channel, jobs, files))  # a Thread could be seen, and joined
    spare = [bytes(2**24)]  # to report with, once memory has run out
    with progress.listening(
        lambda doing, share: channel.send(Progress(doing, share)),
        lambda text: channel.send(Remark(text)),
    ):
        while packed := jobs.get():
            job, arguments = pickle.loads(packed)
            try:
                for item in job(*arguments):
                    channel.send(item)
            except (MazeError, MemoryError) as error:
                spare.clear()
                channel.send(_plain(error, files))


def _plain(error: MazeError | MemoryError, files: list[str]) -> MazeError:
    """A copy that the parent can read, which a user's own subclass would not be."""
    if isinstance(error, MemoryError):
        why = explain(error, files[0] if len(files) == 1 else "A run")[0]
        return Fault(why, Flaw.CRASH, exception="MemoryError")
    if isinstance(error, Fault):
        return error.plain()
    is_ours = type(error).__module__.startswith("mazes.")
    return type(error)(str(error)) if is_ours else MazeError(str(error))


def _listen(channel: Channel, jobs: "SimpleQueue[bytes | None]", files: list[str]) -> None:
    """Pass on each job, and say where the user's code is whenever the parent asks."""
    with suppress(EOFError, OSError, MemoryError):
        while message := channel.receive():
            if message != WHERE:
                jobs.put(message)
                continue
            tops = reversed(sys._current_frames().values())  # the oldest thread first
            stacks = (traceback.walk_stack(top) for top in tops)
            channel.send(_place((pair for stack in stacks for pair in stack), files))
    jobs.put(None)


def _place(frames: Iterable[tuple[FrameType, int]], files: list[str]) -> CodePlace:
    for frame, line in frames:
        file, line = frame.f_code.co_filename, line or frame.f_code.co_firstlineno
        if any(beside(file, own) for own in files):
            code = traceback.FrameSummary(file, line, "").line
            text = f"{os.path.basename(file)}, line {line}: {code}"
            return CodePlace(text, line if file in files else 0)
    return CodePlace("")
