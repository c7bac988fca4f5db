"""A script's run while it is being recorded, the step that is shown, and the breakpoints."""

from math import inf
from time import monotonic

from mazes.debugger.breakpoints import Breakpoint, FileLine, Stops
from mazes.debugger.graph_painting import painting_of
from mazes.debugger.painting import Painting
from mazes.debugger.session import Launch
from mazes.debugger.trace.cursor import TraceCursor
from mazes.debugger.trace.events import split
from mazes.user_code.watching import SaveWatcher


class Replay:
    first = 0

    def __init__(self, launch: Launch) -> None:
        self.session = launch.start()
        self.trace = self.session.trace
        self.cursor = TraceCursor(self.trace)
        # By path, so that they last from run to run. The script's own is "".
        self.breakpoints = {"": list(launch.breaks)}
        self.opens_where_lost = launch.opens_where_lost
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
        if self.playing and (any(self.breakpoints.values()) or self.trace.pauses):
            return self._play_to(step, deadline)
        there = self.cursor.seek(step, None if deadline == inf else deadline - monotonic())
        return there and not (target == inf and self.running)

    def _play_to(self, step: int, deadline: float) -> bool:
        cursor, stops = self.cursor, Stops(self.placed())
        while cursor.step != step and not self.arrived and monotonic() < deadline:
            cursor.seek(cursor.step + (1 if step > cursor.step else -1))
            self.arrived = self.stops_here(stops)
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

    def placed(self) -> list[tuple[FileLine, Breakpoint]]:
        """Where the breakpoints stop. One on a line with no statement moves down to the next."""
        placed = []
        for file, source in enumerate(self.trace.sources):
            for point in self.breakpoints.get(self._path(file), ()):
                stops = map(source.stop_for, range(point.line, source.text.count("\n") + 2))
                if line := next(filter(None, stops), 0):
                    placed.append(((file, line), point))
        return placed

    def set_break(self, file: int, line: int, point: Breakpoint | None) -> None:
        """In place of any that the line has."""
        kept = [it for (at, stop), it in self.placed() if at == file and stop != line]
        self.breakpoints[self._path(file)] = [*kept, point] if point else kept

    def stops_here(self, stops: Stops) -> bool:
        return stops.are_at(self.cursor) or self.cursor.step in self.trace.pauses

    def _path(self, file: int) -> str:
        return self.trace.sources[file].path if file else ""

    def latest_line(self) -> int:
        """The number of the line that was recorded last."""
        return split(next(self.trace.places(self.recorded), 0))[1]
