"""Run an algorithm, and write its steps down as pieces of a recording."""

import linecache
from itertools import islice
from math import inf, nan
from types import CodeType

from mazes.core.graph import Graph
from mazes.core.maze import Space
from mazes.recording.graph_recorder import GraphRecorder
from mazes.recording.maze_recorder import MazeRecorder
from mazes.recording.recorder import Aside
from mazes.recording.recording import ROW, Ending, Piece
from mazes.running.algorithm import Algorithm
from mazes.running.run import Run
from mazes.user_code import output

_SKIP = "Skip {at}: outdated, as a cheaper entry for it came out first"
_MOST_ASIDES = 20_000  # in one piece, since a user's loop may never yield


class Writer:
    def __init__(self, algorithm: Algorithm, maze: Space, seed: int = 0) -> None:
        self._recorder = GraphRecorder(maze) if isinstance(maze, Graph) else MazeRecorder(maze)
        self.run = Run(algorithm, maze, seed, probe=self._recorder, watched=True)
        self._recorder.watch(algorithm)
        self._texts: dict[str, int] = {}  # of the piece that is being written, with their numbers
        self._code: CodeType | None = None  # of the function that ran last
        self._lines: dict[int, int] = {}  # of its instructions, as far as they are known
        if algorithm.kind == "solver":
            self._recorder.aside, self._recorder.is_users = self._write_aside, algorithm.from_user

    def read(self, steps: int, deadline: float = inf) -> Piece:
        """The next so many Steps, or as many as are left, with the asides between them."""
        recorder, run = self._recorder, self.run
        piece = recorder.piece
        rows, values, texts = piece.rows, piece.values, self._texts
        changes, pushes, pops = piece.changes, piece.pushes, piece.pops
        from_user, pack = run.algorithm.from_user, ROW.pack
        for step in islice(run.steps, steps):
            at, via = recorder.show(step)
            if step.values:
                values.extend(step.values)
            if from_user and (printed := output.latest.take()):
                piece.printed[piece.steps] = printed
            rows += pack(
                texts.setdefault(step.text, len(texts)),
                self._line(),
                at,
                via,
                nan if step.label is None else step.label,
                len(changes),
                len(pushes),
                len(pops),
                len(values),
                recorder.expanded,
                recorder.ticks,
                recorder.peak,
                recorder.removal,
            )
            recorder.shown, recorder.removal = recorder.pushed, 0
        piece.texts += texts
        texts.clear()
        if run.done:
            fault = run.fault and run.fault.plain()
            piece.ending = Ending(run.solution, fault, run.missed, tuple(run.claimed))
        recorder.piece = Piece()
        return piece

    def _line(self) -> int:
        """The line that the algorithm is on, or 0. `f_lineno` is too slow to read at every step."""
        frame = self._recorder.frame
        if frame is None:
            return 0
        if frame.f_code is not self._code:
            self._code, self._lines = frame.f_code, {}
        instruction = frame.f_lasti
        if instruction not in self._lines:
            self._lines[instruction] = frame.f_lineno or 0
        return self._lines[instruction]

    def _write_aside(self, aside: Aside, at: int) -> None:
        recorder, algorithm = self._recorder, self.run.algorithm
        piece, words = recorder.piece, aside.value
        if len(piece.asides) == _MOST_ASIDES:
            return
        line = self._line()
        if aside is Aside.OUTDATED and not algorithm.from_user:  # ours are known to skip it
            words, line = _SKIP, _next_continue(algorithm.file, line)
        elif at < 0:
            words = words.replace("{at}", "An entry")
        logs = len(piece.changes), len(piece.pushes), len(piece.pops), len(piece.values)
        counts = recorder.expanded, recorder.ticks, recorder.peak, recorder.removal
        text = self._texts.setdefault(words, len(self._texts))
        piece.asides.append(piece.steps)
        piece.rows += ROW.pack(text, line, at, -1, nan, *logs, *counts)
        recorder.shown, recorder.removal = recorder.pushed, 0


def _next_continue(file: str, line: int) -> int:
    later = enumerate(linecache.getlines(file)[line:], line + 1)
    return next((number for number, code in later if code.split()[:1] == ["continue"]), line)
