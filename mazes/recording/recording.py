"""The recording of a run: plain data, which grows by a piece of several steps at a time.

The picture of a run is four planes: arrays with a value for every cell. A change to one is stored
as old XOR new, so applying it a second time undoes it.
"""

from array import array
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, field
from math import nan
from struct import Struct
from typing import NamedTuple

from mazes.core.errors import Fault
from mazes.core.graph import Graph
from mazes.core.grid import Cell
from mazes.core.maze import Space
from mazes.core.step import Mark
from mazes.running.algorithm import Kind
from mazes.running.solution import Solution

# WALLS is the maze's own bytes. LOOKS is a Mark or a look beside it. PARENTS is the index
# of a cell's parent less its own. LABELS is in hundredths, plus one. In the last three, 0 is none.
WALLS, LOOKS, PARENTS, LABELS = range(4)
# A graph has a look for each link in place of walls. Its labels can be any numbers, so they are
# kept in a list, and LABELS holds places in that, plus one.
EDGES = WALLS
NUMBERS = 3  # of a priority, that are kept
UNORDERED = ("Bag", "Call stack")  # the kinds of frontier that have no next entry to foresee


class StepRow(NamedTuple):
    """What is kept of a step. -1 stands for no cell, and NaN for no label."""

    text: int = 0
    line: int = 0
    at: int = -1
    via: int = -1
    label: float = nan
    changes: int = 0  # this and the next three: the lengths of the piece's logs after the step
    pushes: int = 0
    pops: int = 0
    values: int = 0
    expanded: int = 0
    ticks: int = 0
    peak: int = 0
    removal: int = 0  # if a solver takes from its frontier: how many pushes came before that


ROW = Struct("4id8I")
CHANGE = Struct("2i")  # cell << 2 | plane, and old XOR new
pack_change = CHANGE.pack


class Ending(NamedTuple):
    solution: Solution | None = None
    fault: Fault | None = None
    missed: bool = False  # whether it said that there is no route, when there is
    claimed: tuple[Cell, ...] = ()  # the route that it returned, right or wrong


@dataclass(slots=True)
class Piece:
    """Some steps, and all that happened in them."""

    rows: bytearray = field(default_factory=bytearray)
    texts: list[str] = field(default_factory=list)
    values: "array[float]" = field(default_factory=lambda: array("d"))
    changes: bytearray = field(default_factory=bytearray)  # each is packed as a CHANGE
    # Three numbers for each: its frontier, its cell, and the cell that its edge comes from.
    pushes: "array[int]" = field(default_factory=lambda: array("i"))
    priorities: "array[float]" = field(default_factory=lambda: array("d"))  # only for a heap
    # Which push came out, counting from the beginning of the run.
    pops: "array[int]" = field(default_factory=lambda: array("I"))
    labels: "array[float]" = field(default_factory=lambda: array("d"))  # only on a graph
    printed: dict[int, str] = field(default_factory=dict)  # by row
    asides: list[int] = field(default_factory=list)  # the rows that the algorithm did not yield
    # For each entry of a heap that has a better one for its cell: the push that made it so.
    outdated: dict[int, int] = field(default_factory=dict)
    spelled: dict[int, str] = field(default_factory=dict)  # by push: an item that is no plain cell
    frontiers: list[tuple[str, tuple[str, ...]]] = field(default_factory=list)  # those that are new
    marks: set[int] = field(default_factory=set)
    ending: Ending | None = None

    @property
    def steps(self) -> int:
        return len(self.rows) // ROW.size

    def row(self, number: int) -> StepRow:
        if number < 0:
            return StepRow()
        return StepRow._make(ROW.unpack_from(self.rows, number * ROW.size))

    def size(self) -> int:
        """Roughly, in bytes, without the pushes, which move to the Recording."""
        texts = sum(len(text) + 60 for text in [*self.texts, *self.printed.values()])
        logs = sum(len(log) * log.itemsize for log in (self.values, self.pops))
        return 1000 + len(self.rows) + len(self.changes) + texts + logs


def failure(fault: Fault, after: StepRow, line: int = 0) -> Piece:
    """A last piece, for a run that was stopped from outside. It keeps the counts of `after`."""
    row = after._replace(text=0, changes=0, pushes=0, pops=0, values=0, removal=0)
    rows = bytearray(ROW.pack(*row._replace(line=line or row.line)))
    return Piece(rows, [str(fault)], marks={Mark.ERROR}, ending=Ending(fault=fault))


class Recording:
    """Step 0 is `maze` as it is here. Steps before `first` have been forgotten."""

    def __init__(self, kind: Kind, key: str, maze: Space) -> None:
        """`key` is the name of a built-in algorithm, and empty for a user's."""
        self.kind, self.key, self.maze = kind, key, maze
        self.pieces = [Piece(bytearray(ROW.pack(*StepRow())), ["Ready"])]
        self.last_steps = [0]  # of each piece
        self.first_pushes = [0]
        # The pushes of every piece: one may be popped long after its piece is forgotten.
        self.pushes, self.priorities = array("i"), array("d")
        self.labels = array("d")  # the same
        self.outdated: dict[int, int] = {}  # the same
        self.spelled: dict[int, str] = {}  # the same
        self.asides = array("I")  # as steps
        self.frontiers: list[tuple[str, tuple[str, ...]]] = []  # the kind and columns of each
        self.marks: set[int] = set()
        self.ending = Ending()
        self.done = False
        self._size = 0

    @property
    def first(self) -> int:
        return self.last_steps[0] - self.pieces[0].steps + 1

    @property
    def recorded(self) -> int:
        return self.last_steps[-1]

    @property
    def size(self) -> int:
        logs = self.pushes, self.priorities, self.labels, self.asides
        notes = 100 * len(self.outdated) + 160 * len(self.spelled)
        return self._size + sum(len(log) * log.itemsize for log in logs) + notes

    def add(self, piece: Piece) -> None:
        self.frontiers += piece.frontiers
        self.marks |= piece.marks
        if piece.ending:
            self.ending, self.done = piece.ending, True
        if not piece.steps:
            return
        self.asides.extend(self.recorded + 1 + row for row in piece.asides)
        self.pieces.append(piece)
        self.last_steps.append(self.recorded + piece.steps)
        self.first_pushes.append(len(self.pushes) // 3)
        if piece.priorities:
            self.priorities.extend([0] * (NUMBERS * self.first_pushes[-1] - len(self.priorities)))
        self.pushes += piece.pushes
        self.priorities += piece.priorities
        self.labels += piece.labels
        self.outdated |= piece.outdated
        self.spelled |= piece.spelled
        del piece.pushes[:], piece.priorities[:], piece.labels[:], piece.asides[:]
        piece.outdated, piece.spelled = {}, {}
        piece.rows, piece.changes = piece.rows[:], piece.changes[:]  # copies have no spare room
        self._size += piece.size()

    def find(self, step: int) -> tuple[int, int]:
        """The number of a step's piece, and of its row in that."""
        number = bisect_left(self.last_steps, step)
        return number, step - self.last_steps[number] + self.pieces[number].steps - 1

    def row(self, step: int) -> StepRow:
        number, row = self.find(step)
        return self.pieces[number].row(row)

    def pushed(self, step: int) -> int:
        """How many pushes there have been by the end of a step."""
        number, row = self.find(step)
        return self.first_pushes[number] + self.pieces[number].row(row).pushes // 3

    def popped(self, step: int) -> "array[int]":
        """The pushes that come out in a step."""
        number, row = self.find(step)
        piece = self.pieces[number]
        return piece.pops[piece.row(row - 1).pops : piece.row(row).pops]

    def changed(self, before: int, after: int) -> Iterator[int]:
        """The indexes of the cells that change between an earlier step and a later one.

        A graph's links are counted after its vertices.
        """
        offset = len(self.maze.vertices) if isinstance(self.maze, Graph) else 0
        (first, begin), (last, end) = self.find(before), self.find(after)
        for number in range(first, last + 1):
            piece = self.pieces[number]
            low = piece.row(begin).changes if number == first else 0
            high = piece.row(end).changes if number == last else None
            for place, _ in CHANGE.iter_unpack(piece.changes[low:high]):
                yield (place >> 2) + (offset if place & 3 == EDGES else 0)

    def forget(self, bound: int, keep: int) -> None:
        """Drop the oldest pieces until it is within `bound` bytes, but none with step `keep`."""
        while self.size > bound and self.last_steps[0] < keep:
            self._size -= self.pieces.pop(0).size()
            del self.last_steps[0], self.first_pushes[0]
