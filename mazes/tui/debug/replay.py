"""A script's run while it is being recorded, the step that is shown, and the breakpoints."""

from math import inf
from time import monotonic

from mazes.debugger.graph_painting import painting_of
from mazes.debugger.painting import Painting
from mazes.debugger.session import Launch
from mazes.debugger.trace.cursor import TraceCursor
from mazes.debugger.trace.events import split
from mazes.user_code.watching import SaveWatcher

FileLine = tuple[int, int]  # a file's number, and a line


class Replay:
    first = 0

    def __init__(self, launch: Launch) -> None:
        self.session = launch.start()
        self.trace = self.session.trace
        self.cursor = TraceCursor(self.trace)
        # By path, so that they last from run to run. The script's own is "".
        self.breakpoints = {("", line) for line in launch.breaks}
        self.painting: Painting | None = None
        self.playing = False  # then a breakpoint stops it
        self.arrived = False  # at a breakpoint, while playing
        self.saved = False  # whether one of its files has changed since it ran
        self._watcher = SaveWatcher()

    @property
    def position(self) -> int:
        return self.cursor.step

    @property
    def recorded(self) -> int:
        return max(0, self.trace.steps - 1)

    @property
    def total(self) -> int | None:
        return self.recorded if self.session.ending else None

    @property
    def ended(self) -> bool:
        return self.position == self.total

    @property
    def running(self) -> bool:
        return not self.session.ending and self.session.question is None

    def seek(self, target: float, deadline: float = inf) -> bool:
        """The end of a run that is still going is reached only when it ends, or asks for input."""
        step = int(max(0, min(target, self.recorded)))
        if self.playing and (self.breakpoints or self.trace.pauses):
            return self._play_to(step, deadline)
        there = self.cursor.seek(step, None if deadline == inf else deadline - monotonic())
        return there and not (target == inf and self.running)

    def _play_to(self, step: int, deadline: float) -> bool:
        cursor, places = self.cursor, self.places()
        while cursor.step != step and not self.arrived and monotonic() < deadline:
            cursor.seek(cursor.step + (1 if step > cursor.step else -1))
            self.arrived = self.stops_here(places)
        return cursor.step == step

    def read_ahead(self, deadline: float) -> None:
        """Nothing to do: the child process records ahead by itself."""

    def poll(self) -> None:
        if self._watcher.any_saved(source.path for source in self.trace.sources):
            self.saved = True
        self.session.poll(0.01 if self.playing else 0.05)
        if self.trace.steps and not self.cursor.place:
            self.cursor.seek(0)
        detected = self.session.detected
        if detected is not (self.painting and self.painting.everything):
            if self.painting:
                self.painting.picture.close()
            self.painting = painting_of(self.cursor, detected) if detected else None

    def places(self) -> set[FileLine]:
        """Where the breakpoints stop. One on a line with no statement moves down to the next."""
        places = set()
        for file, source in enumerate(self.trace.sources):
            for path, line in self.breakpoints:
                if path == self._path(file):
                    stops = map(source.stop_for, range(line, source.text.count("\n") + 2))
                    places.add((file, next(filter(None, stops), 0)))
        return {place for place in places if place[1]}

    def toggle_break(self, file: int, line: int) -> bool:
        """Returns whether the line has a breakpoint now."""
        places = self.places() ^ {(file, line)}
        self.breakpoints = {(self._path(file), line) for file, line in places}
        return (file, line) in places

    def stops_here(self, places: set[FileLine]) -> bool:
        cursor = self.cursor
        return (cursor.file, cursor.line) in places or cursor.step in self.trace.pauses

    def _path(self, file: int) -> str:
        return self.trace.sources[file].path if file else ""

    def latest_line(self) -> int:
        """The number of the line that was recorded last."""
        return split(next(self.trace.places(self.recorded), 0))[1]
