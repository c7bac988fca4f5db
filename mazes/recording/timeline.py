"""A cursor that runs the algorithm as it moves forward, and records only as far as is needed."""

from bisect import bisect_right
from math import inf
from time import monotonic

from mazes.core.graph import Graph, check_drawable
from mazes.core.maze import Maze, Space
from mazes.recording.cursor import STRIDE, Cursor
from mazes.recording.maze_recorder import as_known
from mazes.recording.recording import Recording
from mazes.recording.writer import Writer
from mazes.running.algorithm import Algorithm

MEMORY_BOUND = 256 * 2**20  # bytes of recording, past which the oldest steps are forgotten
_PIECE = 500  # steps recorded between looks at the clock


class Timeline(Cursor):
    def __init__(
        self, algorithm: Algorithm, maze: Space, seed: int = 0, bound: int = MEMORY_BOUND
    ) -> None:
        if isinstance(maze, Graph):
            check_drawable(maze)
        if algorithm.in_child:
            from mazes.recording.from_child import FromChild  # the menu opens sooner without it

            self.source: FromChild | Writer = FromChild(algorithm, maze, seed)
        else:
            self.source = Writer(algorithm, maze, seed)
        known = as_known(algorithm, maze) if isinstance(maze, Maze) else maze
        super().__init__(Recording(algorithm.kind, algorithm.key, known))
        self.algorithm, self.given, self.seed = algorithm, maze, seed
        self._bound = bound

    def seek(self, target: float, deadline: float = inf) -> bool:
        target = target if target == inf else int(target)
        while super().seek(target, deadline):
            if target <= self.position or self.recording.done:
                return True
            self.recording.forget(self._bound, keep=self.position)
            self.record_to(min(target, self.position + STRIDE), deadline)
            if monotonic() > deadline:
                return super().seek(target) and (target <= self.position or self.recording.done)
        return False

    def seek_tick(self, tick: float, deadline: float = inf) -> bool:
        """Go to the last step that belongs to this tick of a race."""
        recording = self.recording
        while not recording.done and recording.row(self.recorded).ticks <= tick:
            if recording.size > self._bound:
                if not super().seek(self.recorded, deadline):
                    return False
                recording.forget(self._bound, keep=self.position)
            self.record_to(self.recorded + _PIECE, deadline)
            if monotonic() > deadline:
                return False
        steps = range(self.first, self.recorded + 1)
        after = bisect_right(steps, tick, key=lambda step: recording.row(step).ticks)
        return self.seek(self.first + after - 1, deadline)

    def seek_yield(self, yielded: int) -> None:
        """Go to where the algorithm has just yielded so many Steps."""
        self.seek(yielded)
        while self.yielded < yielded and not self.ended:
            self.seek(self.position + yielded - self.yielded)

    def read_ahead(self, deadline: float) -> None:
        """Spend spare time on recording, so that the total becomes known."""
        recording = self.recording
        while not (recording.done or self.first or recording.size > self._bound):
            if monotonic() >= deadline:
                return
            self.record_to(self.recorded + _PIECE, deadline)

    def close(self) -> None:
        """Record no more. This ends the child process, if the run has one."""
        if not isinstance(self.source, Writer):
            self.source.close()

    def record_to(self, step: float, deadline: float = inf) -> None:
        while self.recorded < step and not self.recording.done:
            if piece := self.source.read(int(min(step - self.recorded, _PIECE)), deadline):
                self.recording.add(piece)
            if monotonic() >= deadline:
                return
