"""The player's best scores, kept in one small JSON file in the user's state folder."""

import json
import os
import zlib
from datetime import date
from typing import NamedTuple

from mazes.core.errors import MazeError
from mazes.core.maze import Maze, costs_of, wall_bits
from mazes.system import files, state

VERSION = 1
_FILE = "progress.json"


class Score(NamedTuple):
    stars: int
    cost: int
    seconds: float

    def merge(self, other: "Score") -> "Score":
        """The best of each figure."""
        stars, cost = max(self.stars, other.stars), min(self.cost, other.cost)
        return Score(stars, cost, min(self.seconds, other.seconds))


def stars(number: int) -> str:
    return "★" * number + "☆" * (3 - number)


def location() -> str:
    return state.path(_FILE)


def name_for(maze: Maze, fog: bool) -> str:
    """The name under which a maze's score is kept, if the maze is not a level."""
    content = wall_bits(maze) + costs_of(maze) + f"{maze.start}{maze.goal}".encode()
    words = [f"{maze.width}x{maze.height}", f"{zlib.crc32(content):08x}"]
    if maze.shape != "square":
        words.append(maze.shape)
    if fog:
        words.append("fog")
    return " ".join(words)


def load() -> dict[str, Score]:
    """The bests by name. A file that can't be used is a MazeError, and is left alone."""
    if not os.path.exists(location()):
        return {}
    try:
        with state.taking_turns():  # Windows can't replace a file while it is being read
            return _read()
    except OSError:  # the folder is read-only, so nobody is writing
        return _read()


def _read() -> dict[str, Score]:
    path = location()
    if not os.path.exists(path):
        return {}
    try:
        data = json.loads(files.read(path))
        if data["version"] > VERSION:
            raise MazeError(f"Progress isn't being saved: {path} is from a newer Mazes. Upgrade.")
        bests = {name: Score(**score) for name, score in data["bests"].items()}
        if all(
            s.stars in (1, 2, 3) and s.cost >= 0 and 0 <= s.seconds < 1e9 for s in bests.values()
        ):
            return {name: Score(int(s.stars), s.cost, s.seconds) for name, s in bests.items()}
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        pass
    raise MazeError(f"Progress isn't being saved: {path} is damaged. Fix it or move it away.")


def record(name: str, score: Score) -> Score | None:
    """Merge a score into the file as it is now, and return the best that it had before."""
    try:
        with state.taking_turns():
            bests = _read()
            before = bests.get(name)
            bests[name] = score.merge(before or score)
            _write(bests)
    except OSError:
        raise state.unwritable("Progress can't be saved", _FILE) from None
    return before


def _write(bests: dict[str, Score]) -> None:
    data = {"version": VERSION, "bests": {name: best._asdict() for name, best in bests.items()}}
    with files.writing(location()) as file:
        file.write(json.dumps(data, indent=1).encode())


def note_giving_up(maze: Maze, day: date) -> None:
    state.remember("given-up", name_for(maze, fog=False), day.isoformat())


def gave_up_on(maze: Maze, day: date) -> bool:
    """Whether the player was shown the way through this maze on that day."""
    return state.recall("given-up").get(name_for(maze, fog=False)) == day.isoformat()
