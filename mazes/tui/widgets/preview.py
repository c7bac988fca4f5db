"""The small live maze beside a menu."""

import os

from mazes.core.errors import MazeError
from mazes.core.graph import Graph
from mazes.core.maze import Space, place_count
from mazes.making.recipe import Recipe, describe
from mazes.recording.timeline import Timeline
from mazes.render import board as boards
from mazes.render import text
from mazes.render.camera import FINE, Camera
from mazes.render.palette import ILL, Display
from mazes.render.text import Area, Frame
from mazes.render.zoom import fitted
from mazes.running import catalog
from mazes.solvers import SLOW
from mazes.system import progress
from mazes.tui.scene import PreviewSource

_SECONDS, _HOLD, _ROUNDS = 5.0, 1.5, 6  # after so many rounds it rests, and the program sleeps
_SMALL_FILE = 300_000  # bytes


class Preview:
    def __init__(self) -> None:
        self._key: object = None
        self._board: boards.AnyBoard | None = None
        self._timeline: Timeline | None = None
        self._began: float | None = None
        self._refusal = ""  # why these choices don't go together
        self._file: tuple[str, Space | None, list[str]] = ("", None, [])

    @property
    def fresh(self) -> bool:
        """Whether it has something to play that hasn't begun."""
        return bool(self._timeline) and self._began is None

    def rest(self) -> None:
        self._began = None

    def tick(self, now: float) -> float | None:
        if not self._timeline:
            return None
        self._timeline.read_ahead(float("inf"))  # here, so that the first frame doesn't wait for it
        self._began = now if self._began is None else self._began
        rounds, seconds = divmod(now - self._began, _SECONDS + _HOLD)
        share = seconds / _SECONDS if rounds < _ROUNDS else 1
        self._timeline.seek(self._timeline.recorded * share)
        return 1 / 15 if rounds < _ROUNDS else None

    def notes(self, wanted: PreviewSource | None) -> list[str]:
        """A description of the file that is previewed, and any remarks on it."""
        return self._open(wanted.source)[1] if wanted and isinstance(wanted.source, str) else []

    def draw(self, frame: Frame, area: Area, wanted: PreviewSource) -> None:
        if self._key != (wanted, area):
            self._key, self._board, self._timeline, self._began = (wanted, area), None, None, None
            self._refusal = ""
            with progress.muted():
                self._build(wanted, area, frame.display)
        if self._refusal:
            frame.put_all(area, [[(line, ILL)] for line in text.wrap(self._refusal, area.width)])
        elif board := boards.of_cursor(self._timeline) if self._timeline else self._board:
            Camera().draw(frame, area, board)

    def _build(self, wanted: PreviewSource, area: Area, display: Display) -> None:
        source, show = wanted
        try:
            if isinstance(source, Recipe) and source.shape != Graph.shape:
                if catalog.is_file(str(source.generator)):  # a user's code runs only when asked
                    return
                room = fitted(source._replace(size=None), area, display, FINE).size or (1, 1)
                width, height = map(min, source.size or room, room)
                source = source._replace(size=(width, height)).settle()
                self._timeline = Timeline(*source.prepare()) if show == "carve" else None
            maze = self._open(source)[0] if isinstance(source, str) else source
            if maze and not self._timeline:
                maze = maze.build() if isinstance(maze, Recipe) else maze
                self._board = boards.answered(maze, None)
                quick = place_count(maze) <= (200 if show in SLOW else 5000)
                if quick and not catalog.is_file(show) and show not in ("still", "carve", "manual"):
                    self._timeline = Timeline(catalog.find("solver", show), maze)
        except MazeError as error:
            self._refusal = str(error)

    def _open(self, path: str) -> tuple[Space | None, list[str]]:
        from mazes import formats

        if self._file[0] != path:
            maze = None
            notes: list[str] = []
            try:
                if os.path.getsize(path) > _SMALL_FILE:
                    raise MazeError("Too large to preview. Enter opens it.")
                if catalog.is_file(path) and not formats.holds_only_data(path):
                    raise MazeError("A script. Enter offers to debug it or check it.")
                with progress.listening(lambda doing, share: None, notes.append):
                    maze = formats.load_any(path)
                notes.insert(0, describe(maze))
            except (MazeError, OSError) as error:
                notes.append(str(error).removeprefix(f"{path}: "))
            self._file = path, maze, notes
        return self._file[1:]
