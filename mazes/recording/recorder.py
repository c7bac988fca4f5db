"""What the recorders of a maze and of a graph share: the picture's planes, and the frontiers."""

from abc import ABC, abstractmethod
from array import array
from collections.abc import Iterator
from typing import Any

from mazes.core.frontier import Frontier, Priority
from mazes.core.step import Mark, Step
from mazes.recording.recording import JUMPED, LOOKS, NUMBERS, Piece
from mazes.running.algorithm import Algorithm
from mazes.running.counting import Counting

CLEAR, VISITED, FRONTIER = int(Mark.CLEAR), int(Mark.VISITED), int(Mark.FRONTIER)


class Recorder(Counting, ABC):
    """It records how each action of an algorithm changes the picture."""

    def __init__(self, maze: Any) -> None:
        super().__init__(maze)
        self.piece = Piece()  # the one that is being written
        self.looks = bytearray(len(self.looked))
        self.parents = array("i", [0]) * len(self.looked)
        self.labels = self.parents[:]
        self.waiting = FRONTIER  # the look of a cell in a frontier; CLEAR to leave it as it is
        self.expanded = self.ticks = self.peak = self.pushed = 0

    @abstractmethod
    def watch(self, algorithm: Algorithm) -> None:
        """Called before the first step."""

    @abstractmethod
    def show(self, step: Step) -> tuple[int, int]:
        """Paint a step. Gives the indexes of its two cells, or -1."""

    @abstractmethod
    def cells_in(self, item: Any, priority: Priority) -> tuple[int, int]:
        """The index of the cell that an item stands for and, of an edge, its other end; else -1."""

    def paint(self, at: int, look: int) -> None:
        if change := self.looks[at] ^ look:
            self.looks[at] = look
            self.piece.changes.append(change << 32 | at << 2 | LOOKS)
            self.piece.marks.add(look)

    def _set(self, number: int, plane: "bytearray | array[int]", at: int, value: int) -> None:
        if change := plane[at] ^ value:
            plane[at] = value
            self.piece.changes.append(change << 32 | at << 2 | number)

    def _adopt(self, frontier: Frontier) -> Frontier:
        self.piece.frontiers.append((frontier.kind, frontier.columns))
        return _RecordedFrontier(self, super()._adopt(frontier), len(self.frontiers) - 1)


class _RecordedFrontier(Frontier):
    """Passes everything on to a real frontier, and notes each push and pop."""

    def __init__(self, recorder: Recorder, inner: Frontier, number: int) -> None:
        super().__init__(inner.kind, inner.columns)
        self._recorder, self._inner, self._number = recorder, inner, number
        self._items, self._push = inner._items, inner.push

    def push(self, item: Any, priority: Priority = 0) -> None:
        recorder = self._recorder
        piece = recorder.piece
        at, via = recorder.cells_in(item, priority)
        if self.columns:
            numbers = priority if isinstance(priority, tuple) else (priority,)
            if gap := NUMBERS * (len(piece.pushes) // 3) - len(piece.priorities):
                piece.priorities.extend([0] * gap)  # for the pushes onto other frontiers
            piece.priorities.fromlist([*numbers, 0, 0, 0][:NUMBERS])
        piece.pushes.fromlist([self._number, at, via])
        self._push((recorder.pushed, at, item), priority)
        recorder.pushed += 1
        if len(self._items) > self.peak:
            self.peak += 1
            recorder.peak += 1
        if at >= 0 and not recorder.looked[at]:
            look = recorder.looks[at]
            # A link has just painted a generator's new cell. An edge leaves its end as it is.
            if look in (CLEAR, JUMPED) or (look == VISITED and via < 0):
                recorder.paint(at, recorder.waiting or look)

    def pop(self) -> Any:
        push, at, item = self._inner.pop()
        recorder = self._recorder
        recorder.piece.pops.append(push)
        if at >= 0 and recorder.looks[at] == FRONTIER:
            recorder.paint(at, VISITED)
        return item

    def peek(self) -> Any:
        return self._inner.peek()[2]

    def __iter__(self) -> Iterator[Any]:
        return (item for _, _, item in self._inner)
