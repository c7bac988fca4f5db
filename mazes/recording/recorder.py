"""What the recorders of a maze and of a graph share: the picture's planes, and the frontiers."""

from abc import ABC, abstractmethod
from array import array
from collections.abc import Callable, Iterator
from enum import Enum
from typing import Any

from mazes.core.frontier import Frontier, Priority
from mazes.core.step import JUMPED, Mark, Step
from mazes.recording import items
from mazes.recording.recording import LOOKS, NUMBERS, UNORDERED, Piece, pack_change
from mazes.running.algorithm import Algorithm
from mazes.running.counting import Counting
from mazes.running.run import is_cell

CLEAR, VISITED, FRONTIER = int(Mark.CLEAR), int(Mark.VISITED), int(Mark.FRONTIER)


class Aside(Enum):
    """A step that a solver doesn't yield. Without it, the entry shown as next would not be."""

    OUTDATED = "{at} comes out again: this entry is outdated"
    TAKEN = "{at} is taken out of the frontier"
    PUSHED = "New entries are pushed, and one of them will come out first"


class Recorder(Counting, ABC):
    """It records how each action of an algorithm changes the picture."""

    # Python reads an object's attributes more slowly once it has 30 that are not in slots.
    __slots__ = ("expanded", "labels", "looks", "parents", "peak", "piece", "pushed", "ticks")

    def __init__(self, maze: Any) -> None:
        super().__init__(maze)
        self.given = maze
        self.is_users = False  # whether the algorithm is
        self.piece = Piece()  # the one that is being written
        self.looks = bytearray(len(self.looked))
        self.parents = array("i", [0]) * len(self.looked)
        self.labels = self.parents[:]
        self.waiting = FRONTIER  # the look of a cell in a frontier; CLEAR to leave it as it is
        self.expanded = self.ticks = self.peak = self.pushed = 0
        self.aside: Callable[[Aside, int], None] | None = None  # writes one, at a cell's index
        self.shown = 0  # how many pushes there had been by the last step
        self.removal = 0  # and by this step's removal from a frontier; 0 if it has none
        self.taken = -1  # the cell that was removed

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
            self.piece.changes += pack_change(at << 2 | LOOKS, change)
            self.piece.marks.add(look)

    def _set(self, number: int, plane: "bytearray | array[int]", at: int, value: int) -> None:
        if change := plane[at] ^ value:
            plane[at] = value
            self.piece.changes += pack_change(at << 2 | number, change)

    def _adopt(self, frontier: Frontier) -> Frontier:
        self.piece.frontiers.append((frontier.kind, frontier.columns))
        kind = _RecordedFrontier
        if self.aside and frontier.kind not in UNORDERED:
            kind = _UsersFrontier if self.is_users else _SearchFrontier
        return super()._adopt(kind(self, frontier, len(self.frontiers)))


class _RecordedFrontier(Frontier):
    """Passes everything on to a real frontier, and notes each push and pop."""

    def __init__(self, recorder: Recorder, inner: Frontier, number: int) -> None:
        super().__init__(inner.kind, inner.columns)
        self._recorder, self._inner, self._number = recorder, inner, number
        self._items = inner._items
        self._cells_in = recorder.cells_in

    def push(self, item: Any, priority: Priority = 0) -> None:
        recorder = self._recorder
        piece = recorder.piece
        at, via = self._cells_in(item, priority)
        if self.columns:
            numbers = priority if isinstance(priority, tuple) else (priority,)
            if gap := NUMBERS * (len(piece.pushes) // 3) - len(piece.priorities):
                piece.priorities.extend([0] * gap)  # for the pushes onto other frontiers
            piece.priorities.fromlist([*numbers, 0, 0, 0][:NUMBERS])
            if at >= 0 and via < 0:
                self._rank(at, priority)
        piece.pushes.fromlist([self._number, at, via])
        if self.columns:
            self._inner.push((recorder.pushed, at, item), priority)
        else:  # only a heap needs more than this
            self._items.append((recorder.pushed, at, item))
        recorder.pushed += 1
        if len(self._items) > self.peak:
            self.peak += 1
            recorder.peak += 1
        if at >= 0 and not recorder.looked[at]:
            look = recorder.looks[at]
            # A link has just painted a generator's new cell. An edge leaves its end as it is.
            if look in (CLEAR, JUMPED) or (look == VISITED and via < 0):
                recorder.paint(at, recorder.waiting or look)

    def _rank(self, at: int, priority: Priority) -> None:
        """Called before a cell is pushed onto a heap."""

    def pop(self) -> Any:
        push, at, item = self._inner.pop()
        self._note_pop(push, at)
        return item

    def _note_pop(self, push: int, at: int) -> None:
        recorder = self._recorder
        recorder.piece.pops.append(push)
        if at >= 0 and recorder.looks[at] == FRONTIER:
            recorder.paint(at, VISITED)

    def peek(self) -> Any:
        return self._inner.peek()[2]

    def __iter__(self) -> Iterator[Any]:
        return (item for _, _, item in self._inner)


class _SearchFrontier(_RecordedFrontier):
    """A solver's. It notes which entries are outdated, and gives each removal a step of its own."""

    def __init__(self, recorder: Recorder, inner: Frontier, number: int) -> None:
        super().__init__(recorder, inner, number)
        self._best: dict[int, tuple[Any, int]] = {}  # for each cell in a heap: a priority and push
        self._outdated: set[int] = set()

    def _rank(self, at: int, priority: Priority) -> None:
        new = priority, self._recorder.pushed
        if (old := self._best.setdefault(at, new))[0] != priority:
            self._best[at], (_, worse) = sorted([old, new])
            self._outdated.add(worse)
            self._recorder.piece.outdated[worse] = self._recorder.pushed

    def pop(self) -> Any:
        push, at, item = self._inner.pop()
        recorder = self._recorder
        assert recorder.aside
        if recorder.removal:
            recorder.aside(Aside.TAKEN, recorder.taken)
        unshown = recorder.pushed - recorder.shown
        has_passed_the_next = push >= recorder.shown and len(self._items) >= unshown
        if has_passed_the_next:
            recorder.aside(Aside.PUSHED, -1)
        self._note_pop(push, at)
        recorder.removal, recorder.taken = recorder.pushed, at
        if push in self._outdated:
            self._outdated.remove(push)
            recorder.aside(Aside.OUTDATED, at)
        elif self.columns:
            self._best.pop(at, None)
        return item


class _UsersFrontier(_SearchFrontier):
    """Its items may be anything. Once one is not plain, none is taken to be."""

    def __init__(self, recorder: Recorder, inner: Frontier, number: int) -> None:
        super().__init__(recorder, inner, number)
        self._cells_in, self._is_plain = self._read, True

    def _read(self, item: Any, priority: Priority) -> tuple[int, int]:
        recorder, maze = self._recorder, self._recorder.given
        if type(item) is not tuple or is_cell(maze, item):
            return recorder.cells_in(item, priority)
        numbers = priority if isinstance(priority, tuple) else (priority,)
        self._is_plain &= items.is_plain(maze, item, numbers if self.columns else ())
        if self._is_plain:
            return recorder.cells_in(item, priority)
        recorder.piece.spelled[recorder.pushed] = items.spelled(item)
        places = [part for part in item if is_cell(maze, part)]
        return recorder.cells_in(places[0], ()) if len(places) == 1 else (-1, -1)

    def _rank(self, at: int, priority: Priority) -> None:
        if self._is_plain:  # or else a cell may have several states, each with its own cost
            super()._rank(at, priority)
