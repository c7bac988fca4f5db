"""Finding the line of a user's file on which something went wrong."""

import os
import traceback
from difflib import get_close_matches
from types import FrameType

from mazes.core.errors import MazeError
from mazes.core.maze import Maze


def explain(error: BaseException, file: str) -> tuple[str, str, FrameType | None]:
    """An exception in a sentence, a traceback of the user's frames, and the last in `file`."""
    stack = traceback.walk_tb(error.__traceback__)
    frames = [pair for pair in stack if beside(pair[0].f_code.co_filename, file)]
    where = os.path.basename(file)
    if frames:
        where = f"{os.path.basename(frames[-1][0].f_code.co_filename)}, line {frames[-1][1]}"
    what = f"{type(error).__name__}: {error}".rstrip(": .") + "."
    if isinstance(error, MazeError):
        what = str(error)
    elif isinstance(error, RecursionError):
        what = "RecursionError: it went deeper than Python allows. A long route needs a loop and "
        what += "a stack; in a small maze, see that cells are marked as visited."
        del frames[:-1]
    elif isinstance(error, AttributeError) and isinstance(error.obj, Maze):
        offered = [name for name in dir(Maze(1, 1)) if not name.startswith("_")]
        alike = get_close_matches(str(error.name), offered) or offered
        what = f"AttributeError: the maze has no {error.name!r}. It has {', '.join(alike)}."
    elif isinstance(error, MemoryError):
        what = "MemoryError: it ran out of memory. Is there a loop that never ends?"
    elif isinstance(error, SystemExit):
        what = "it called exit(). Use return instead."
    lines = traceback.StackSummary.extract(iter(frames[-8:])).format()
    last = next((frame for frame, _ in reversed(frames) if within(frame, file)), None)
    return f"{where}: {what}", "".join(lines), last


def beside(other: str, file: str) -> bool:
    """Whether it is the user's file, or another in its folder."""
    same_folder = os.path.dirname(other) == os.path.dirname(file)
    return other == file or (same_folder and other.endswith(".py"))


def within(frame: FrameType, file: str) -> bool:
    return frame.f_code.co_filename == file
