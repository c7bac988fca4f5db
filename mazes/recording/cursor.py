"""A position in a recording, and the state of the run there."""

from array import array
from bisect import bisect_left, bisect_right
from collections import defaultdict
from itertools import islice
from math import inf, isnan
from time import monotonic
from typing import Any, NamedTuple

from mazes.core.graph import Graph, network_of
from mazes.core.grid import Cell
from mazes.core.maze import cell_at, place_count, wall_bits
from mazes.core.step import Mark, Step
from mazes.recording.recording import CHANGE, NUMBERS, UNORDERED, Ending, Recording

STRIDE = 16_000  # steps replayed at once: what enters and leaves a frontier in them is free


class Moment(NamedTuple):
    text: str
    line: int
    at: Cell | None
    via: Cell | None
    expanded: int
    ticks: int
    peak: int
    printed: str


class FrontierEntry(NamedTuple):
    cell: Cell | None
    via: Cell | None
    priority: tuple[float, ...]  # a number for each column
    push: int  # its place among all the pushes of the run
    is_outdated: bool
    spelled: str  # the item as it was pushed, if it is more than a cell or an edge

    @property
    def has_name(self) -> bool:
        return self.cell is not None or bool(self.spelled)


class FrontierState(NamedTuple):
    """A frontier at one moment, with the first few of its entries in the order they will leave."""

    kind: str
    columns: tuple[str, ...]
    size: int
    entries: list[FrontierEntry]
    side: str  # in a search from both ends: "start" or "goal"
    is_alone: bool  # if not, its first entry need not be the next to be taken

    @property
    def is_ordered(self) -> bool:
        return self.kind not in UNORDERED


class Removal(NamedTuple):
    """An entry that is about to leave a solver's frontier, and how things stand just then."""

    taken: FrontierEntry
    frontier: FrontierState
    frontiers: list[FrontierState]  # all that hold something
    pushed: int  # how many pushes there have been


class Cursor:
    """The run after `position` steps. Its picture is `looks`, `parents`, `label` and `edges`.

    The last are the walls of its `maze`, or the looks of a graph's links.
    """

    def __init__(self, recording: Recording) -> None:
        self.recording = recording
        self.position = 0
        self.maze = recording.maze.copy()
        self.looks = bytearray(place_count(self.maze))
        if isinstance(self.maze, Graph):
            self.edges = bytearray(len(network_of(self.maze).links))
        else:
            self.edges = wall_bits(self.maze)
        self.parents = array("i", [0]) * len(self.looks)
        self._labels = self.parents[:]
        self._waiting: dict[int, list[Any]] = defaultdict(list)  # each frontier's keys, sorted

    @property
    def first(self) -> int:
        return self.recording.first

    @property
    def recorded(self) -> int:
        return self.recording.recorded

    @property
    def total(self) -> int | None:
        return self.recorded if self.recording.done else None

    @property
    def ended(self) -> bool:
        return self.position == self.total

    @property
    def ending(self) -> Ending:
        """How the run ends, once that is recorded. Until then it is empty."""
        return self.recording.ending

    @property
    def yielded(self) -> int:
        """How many of the steps so far are the algorithm's own Steps."""
        return self.position - bisect_right(self.recording.asides, self.position)

    def seek(self, target: float, deadline: float = inf) -> bool:
        """Go to a step, or as near as there is. False if the deadline came first."""
        goal = int(max(self.first, min(target, self.recorded)))
        while self.position != goal:
            self._move(max(self.position - STRIDE, min(goal, self.position + STRIDE)))
            if monotonic() > deadline:
                break
        return self.position == goal

    def label(self, at: int) -> float | None:
        """The number that is written on the cell with this index."""
        if not (kept := self._labels[at]):
            return None
        exact = self.recording.labels
        return _tidy(exact[kept - 1] if exact else (kept - 1) / 100)

    def moment(self, position: int | None = None) -> Moment:
        number, place = self.recording.find(self.position if position is None else position)
        piece = self.recording.pieces[number]
        row = piece.row(place)
        step = Step(
            piece.texts[row.text],
            self._cell(row.at),
            via=self._cell(row.via),
            label=None if isnan(row.label) else _tidy(row.label),
            values=tuple(map(_tidy, piece.values[piece.row(place - 1).values : row.values])),
        )
        printed = piece.printed.get(place, "")
        counts = row.expanded, row.ticks, row.peak
        return Moment(str(step), row.line, step.at, step.via, *counts, printed)

    def frontiers(self, most: int | None = None) -> list[FrontierState]:
        """The frontiers that hold something now, or else the first, with up to `most` entries."""
        return self._frontiers(self.recording.pushed(self.position), most)

    def removal(self) -> Removal | None:
        """What the next step takes from a frontier, if it is recorded and takes anything."""
        recording, step = self.recording, self.position + 1
        if step > self.recorded or not (pushed := recording.row(step).removal):
            return None
        unseen = range(recording.pushed(self.position), pushed)  # they come earlier in that step
        for push in unseen:
            self._toggle(push)
        ordered = [state for state in self._frontiers(pushed, None) if state.is_ordered]
        for push in unseen:
            self._toggle(push)
        popped = recording.popped(step)
        found = ((it, state) for state in ordered for it in state.entries if it.push in popped)
        return Removal(*next(found), ordered, pushed)

    def _frontiers(self, pushed: int, most: int | None) -> list[FrontierState]:
        every = self.recording.frontiers
        in_use = sorted(number for number, keys in self._waiting.items() if keys)
        ordered = {number for number in in_use if every[number][0] not in UNORDERED}
        return [
            self._frontier(number, pushed, most, is_alone=ordered <= {number})
            for number in in_use or range(len(every[:1]))
        ]

    def _frontier(
        self, number: int, pushed: int, most: int | None, is_alone: bool
    ) -> FrontierState:
        recording = self.recording
        (kind, columns), keys = recording.frontiers[number], self._waiting[number]
        entries = []
        for key in islice(keys if columns or kind == "Queue" else reversed(keys), most):
            *priority, push = key if columns else (key,)
            _, at, via = recording.pushes[3 * push : 3 * push + 3]
            is_outdated = recording.outdated.get(push, inf) < pushed
            if recording.key == "prim" and columns:  # its edge no longer leaves the tree
                is_outdated = self.looks[at] == Mark.PATH
            spelled = recording.spelled.get(push, "")
            ends, numbers = (self._cell(at), self._cell(via)), tuple(priority[: len(columns)])
            entries.append(FrontierEntry(*ends, numbers, push, is_outdated, spelled))
        side = ("start", "goal")[number] if recording.key == "bidirectional" else ""
        return FrontierState(kind, columns[:NUMBERS], len(keys), entries, side, is_alone)

    def _cell(self, at: int) -> Cell | None:
        return None if at < 0 else cell_at(self.maze, at)

    def _move(self, position: int) -> None:
        """Apply every change between here and there. XOR makes the direction irrelevant."""
        recording = self.recording
        planes = self.edges, self.looks, self.parents, self._labels
        (first, after), (last, until) = map(recording.find, sorted((self.position, position)))
        moved: set[int] = set()  # pushed or popped, but not both
        for number in range(first, last + 1):
            piece, pushed = recording.pieces[number], recording.first_pushes[number]
            low = piece.row(after if number == first else -1)
            high = piece.row(until if number == last else piece.steps - 1)
            for place, change in CHANGE.iter_unpack(piece.changes[low.changes : high.changes]):
                planes[place & 3][place >> 2] ^= change
            moved.update(range(pushed + low.pushes // 3, pushed + high.pushes // 3))
            moved.symmetric_difference_update(piece.pops[low.pops : high.pops])
        for push in sorted(moved):
            self._toggle(push)
        self.position = position

    def _toggle(self, push: int) -> None:
        """Take an entry out of its frontier if it is there, and otherwise put it in."""
        recording = self.recording
        number = recording.pushes[3 * push]
        key: Any = push
        if recording.frontiers[number][1]:
            key = (*recording.priorities[NUMBERS * push : NUMBERS * (push + 1)], push)
        keys = self._waiting[number]
        place = bisect_left(keys, key)
        if keys[place : place + 1] == [key]:
            del keys[place]
        else:
            keys.insert(place, key)


def _tidy(number: float) -> float:
    return int(number) if number.is_integer() else number
