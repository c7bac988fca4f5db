"""Spare copies of unsaved drawings, kept in the state folder for the next editor to offer.

Each is an ordinary maze file, whose origin has the name of the file that was being edited.
"""

import glob
import os
import time
from contextlib import suppress
from typing import NamedTuple

from mazes import formats
from mazes.core.errors import MazeError
from mazes.core.maze import Maze
from mazes.system import files, state


class SpareCopy(NamedTuple):
    name: str
    maze: Maze
    file: str


def new_name() -> str:
    """A file name for one editor's copy. The names sort by age."""
    return f"drawing-{time.time_ns()}-{os.getpid()}.json"


def keep(name: str, maze: Maze, file: str) -> None:
    maze = maze.copy()
    maze.origin["editing"] = file and os.path.abspath(file)
    try:
        with files.writing(state.prepare(name)) as opened:
            formats.write(maze, opened, None, "json")
    except (OSError, MazeError):
        raise state.unwritable("A spare copy of the drawing can't be kept", name) from None


def discard(name: str) -> None:
    with suppress(OSError):
        os.remove(state.path(name))


def newest() -> SpareCopy | None:
    """The latest copy that can be read. Those that can't are left where they are."""
    for name in sorted(glob.glob("drawing-*.json", root_dir=state.path("")), reverse=True):
        with suppress(MazeError):
            maze = formats.load(state.path(name))
            return SpareCopy(name, maze, str(maze.origin.pop("editing", "")))
    return None
