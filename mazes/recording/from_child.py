"""Record a user's algorithm in a child process, and receive the pieces of the recording."""

from collections.abc import Iterator

from mazes.core.errors import Fault, Flaw, MazeError
from mazes.core.maze import Space
from mazes.recording.recording import Piece, StepRow, failure
from mazes.recording.writer import Writer
from mazes.running import fit, remote
from mazes.running.algorithm import Algorithm
from mazes.running.remote import batch_sizes
from mazes.user_code.worker import Stuck


class FromChild:
    """Reads like a Writer. However the child process ends, the last piece says how."""

    def __init__(self, algorithm: Algorithm, maze: Space, seed: int) -> None:
        fit.check(algorithm, maze)
        self._worker = remote.start(
            _write, [algorithm], maze.copy(), seed, maze=maze, on_screen=True
        )
        self._last = StepRow()

    def read(self, steps: int, deadline: float) -> Piece | None:
        try:
            piece: Piece | None = self._worker.next(deadline)
        except Fault as fault:
            return failure(fault.plain(), self._last, fault.line if isinstance(fault, Stuck) else 0)
        except MazeError as error:
            return failure(Fault(str(error), Flaw.UNUSABLE), self._last)
        if piece and piece.steps:
            self._last = piece.row(piece.steps - 1)
        if piece and piece.ending:
            self.close()
        return piece

    def close(self) -> None:
        self._worker.close()


def _write(algorithms: list[Algorithm], maze: Space, seed: int) -> Iterator[Piece]:
    writer = Writer(algorithms[0], maze, seed)
    for size in batch_sizes(500):
        yield writer.read(size)
        if writer.run.done:
            return
