"""Run an algorithm, and write its steps down as pieces of a recording."""

from itertools import islice
from math import inf, nan

from mazes.core.graph import Graph
from mazes.core.maze import Space
from mazes.recording.graph_recorder import GraphRecorder
from mazes.recording.maze_recorder import MazeRecorder
from mazes.recording.recording import ROW, Ending, Piece
from mazes.running.algorithm import Algorithm
from mazes.running.run import Run
from mazes.user_code import output


class Writer:
    def __init__(self, algorithm: Algorithm, maze: Space, seed: int = 0) -> None:
        self._recorder = GraphRecorder(maze) if isinstance(maze, Graph) else MazeRecorder(maze)
        self.run = Run(algorithm, maze, seed, probe=self._recorder, watched=True)
        self._recorder.watch(algorithm)

    def read(self, steps: int, deadline: float = inf) -> Piece:
        """The next so many steps, or as many as are left."""
        recorder, run = self._recorder, self.run
        piece = recorder.piece
        rows, values, texts = piece.rows, piece.values, dict[str, int]()
        changes, pushes, pops = piece.changes, piece.pushes, piece.pops
        from_user = run.algorithm.from_user
        for step in islice(run.steps, steps):
            at, via = recorder.show(step)
            if step.values:
                values.extend(step.values)
            if from_user and (printed := output.latest.take()):
                piece.printed[piece.steps] = printed
            rows += ROW.pack(
                texts.setdefault(step.text, len(texts)),
                (recorder.frame.f_lineno or 0) if recorder.frame else 0,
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
            )
        piece.texts += texts
        if run.done:
            fault = run.fault and run.fault.plain()
            piece.ending = Ending(run.solution, fault, run.missed, tuple(run.claimed))
        recorder.piece = Piece()
        return piece
