"""Finding the line of a user's file on which something went wrong, or is stuck."""

import os
import sys
import traceback
from types import FrameType

from mazes.errors import MazeError

user_files: set[str] = set()  # every one that has been run


def explain(error: BaseException, file: str) -> tuple[str, str, FrameType | None]:
    """An exception in a sentence, a traceback of the user's frames alone, and the last of them."""
    frames = [pair for pair in traceback.walk_tb(error.__traceback__) if within(pair[0], file)]
    where = os.path.basename(file) + (f", line {frames[-1][1]}" if frames else "")
    what = f"{type(error).__name__}: {error}".rstrip(": .") + "."
    if isinstance(error, MazeError):
        what = str(error)
    elif isinstance(error, RecursionError):
        what = "RecursionError: the recursion went deeper than Python allows. Mark cells as "
        what += "visited; if you do, use a loop and a stack."
    elif isinstance(error, SystemExit):
        what = "it called exit(). Use return instead."
    lines = traceback.StackSummary.extract(iter(frames[-8:])).format()
    return f"{where}: {what}", "".join(lines), frames[-1][0] if frames else None


def whereabouts(error: BaseException | None = None) -> str | None:
    """The line of a user's file that `error` came through, or that some thread is on."""
    stacks = [[*traceback.walk_tb(error.__traceback__)][::-1]] if error else []
    stacks += [[*traceback.walk_stack(top)] for top in sys._current_frames().values()]
    for stack in stacks:
        if any(frame.f_code.co_name == "_await_turn" for frame, _ in stack):
            continue  # it is only waiting to be asked for its next step
        for frame, line in stack:
            if (file := frame.f_code.co_filename) in user_files:
                line = line or frame.f_code.co_firstlineno
                code = traceback.FrameSummary(file, line, "").line
                return f"{os.path.basename(file)}, line {line}: {code}"
    return None


def within(frame: FrameType, file: str) -> bool:
    return frame.f_code.co_filename == file
