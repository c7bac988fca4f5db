"""What a search did, in the textbook's terms: the cells that it expanded, and those it reached."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from heapq import merge
from math import inf

from mazes.core.grid import Cell
from mazes.debugger.detect.cells import touch
from mazes.debugger.detect.detected import DetectedMaze, Layer
from mazes.debugger.lost.records import ChangeReplay, LayerChange, rounds_over
from mazes.debugger.lost.truth import Truth

_MOSTLY = 0.7  # of the cells that it reaches must lie beside the one that it is expanding


class Taking(Enum):
    """How a script shows that it has taken a cell from a layer, to go on from there."""

    REMOVES = auto()  # as from a queue, a stack or a heap
    LOOPS = auto()  # over a list of them
    MARKS = auto()  # as visited: in recursion, or after looking for the nearest


@dataclass(eq=False)
class Arrival:
    """One way in which the search reached a cell."""

    cell: Cell
    source: "Expansion | None"
    cost: float  # the true one, of that way
    records: list[LayerChange] = field(default_factory=list)

    @property
    def way(self) -> list["Arrival"]:
        """From the start to here."""
        way = [self]
        while source := way[-1].source:
            way.append(source.arrival)
        return way[::-1]


@dataclass(eq=False)
class Expansion:
    """The search took a cell, to go on from it."""

    record: LayerChange
    arrival: Arrival
    end: float = inf  # the step at which it went on to another, for good
    found: dict[Cell, Arrival] = field(default_factory=dict)
    inner: list["Expansion"] = field(default_factory=list)  # by the calls that it made

    @property
    def cell(self) -> Cell:
        return self.record.cell

    @property
    def step(self) -> int:
        return self.record.step


class TracedSearch:
    """`takes` are records of one layer, and the first is of the start."""

    def __init__(
        self, replay: ChangeReplay, truth: Truth, taking: Taking, takes: list[LayerChange]
    ) -> None:
        self.truth, self.taking, self.layer = truth, taking, takes[0].layer
        self.has_frontier = taking is Taking.REMOVES
        self.expansions: list[Expansion] = []
        self.taken: dict[Cell, list[Expansion]] = defaultdict(list)
        self.records: dict[Cell, list[LayerChange]] = defaultdict(list)  # those that added each
        self.first = Arrival(truth.start, None, 0)
        self.arrivals: dict[Cell, list[Arrival]] = defaultdict(list, {truth.start: [self.first]})
        self._active: list[Expansion] = []
        own = set(map(id, takes))
        later = [it for it in replay.records if it.step >= takes[0].step]
        self.changed = {it.layer.name for it in later}  # the layers that it works in
        removals = (it for it in later if it.layer is self.layer and not it.added)
        self.dropped = [it for it in removals if id(it) not in own]  # and never expanded
        added = (it for it in _of_the_search(replay, takes) if id(it) not in own)
        for record in merge(takes, added, key=lambda it: it.step):
            (self._take if id(record) in own else self._add)(record)

    def _current(self, record: LayerChange) -> Expansion | None:
        """With recursion, an expansion goes on until its call returns."""
        while len(self._active) > 1:
            call = self._active[-1].record.call
            if call == record.call or call[0] < record.call[0]:
                break
            self._active.pop().end = record.step
        return self._active[-1] if self._active else None

    def _add(self, record: LayerChange) -> None:
        source, cell = self._current(record), record.cell
        self.records[cell].append(record)
        if cell == self.truth.start and not self.expansions[1:]:
            self.first.records.append(record)
        elif source and cell != source.cell:
            if cell not in source.found:
                cost = source.arrival.cost + self.truth.step(source.cell, cell)
                source.found[cell] = Arrival(cell, source, cost)
                self.arrivals[cell].append(source.found[cell])
            source.found[cell].records.append(record)

    def _take(self, record: LayerChange) -> None:
        current = self._current(record)
        is_deeper = current and current.record.call[0] < record.call[0]
        caller = current if is_deeper and self.taking is Taking.MARKS else None
        if current and not caller:
            self._active.pop().end = record.step
        if self.taking is Taking.MARKS:
            self._add(record)
        if arrivals := self.arrivals[record.cell]:  # or it takes what it could not reach
            expansion = Expansion(record, self._taken_as(record, arrivals))
            for expansions in self._active, self.expansions, self.taken[record.cell]:
                expansions.append(expansion)
            if caller:
                caller.inner.append(expansion)

    def _taken_as(self, record: LayerChange, arrivals: list[Arrival]) -> Arrival:
        """An entry with a cost or a path stands for its own way, and a bare cell for the best."""
        entries = {it: entry for it in arrivals if (entry := self.entry(it))}
        own = [it for it, entry in entries.items() if entry.item == record.item]
        is_bare = len(own) == len(entries) and not record.numbers
        is_changed = own and entries[own[0]].numbers != record.numbers
        return min(arrivals if is_bare or is_changed or not own else own, key=lambda it: it.cost)

    def entry(self, arrival: Arrival) -> LayerChange | None:
        """The record that put it in the frontier."""
        entries = (it for it in arrival.records if it.layer is self.layer and self.has_frontier)
        return next(entries, None)

    def arrival_of(self, record: LayerChange) -> Arrival | None:
        arrivals = self.arrivals[record.cell]
        return next((it for it in arrivals if any(own is record for own in it.records)), None)

    def is_in_frontier(self, cell: Cell, step: int) -> bool:
        """Whether it has been put there more often than taken out, after this step."""
        put = sum(it.layer is self.layer and it.step <= step for it in self.records[cell])
        return put > sum(it.step <= step for it in self.taken[cell])

    def is_taken(self, arrival: Arrival) -> bool:
        return any(it.arrival is arrival for it in self.taken[arrival.cell])


def _of_the_search(replay: ChangeReplay, takes: list[LayerChange]) -> Iterator[LayerChange]:
    """What was added, but not in making a route or in marking it on the maze."""
    for record in replay.records:
        is_for_show = record.layer.role == "marks" and record.step > takes[-1].step
        if record.added and replay.born[record.layer.name] <= takes[0].step and not is_for_show:
            yield record


def _ways_of_taking(replay: ChangeReplay) -> Iterator[tuple[Taking, list[LayerChange]]]:
    layers = replay.detected.layers

    def records(layer: Layer, added: bool) -> list[LayerChange]:
        return [it for it in replay.records if it.layer is layer and it.added == added]

    for layer in layers:
        yield Taking.LOOPS, rounds_over(replay.trace, replay.detected, layer)
    for layer in sorted(layers, key=lambda layer: layer.role != "frontier"):
        if layer.form == "members":
            removals = records(layer, added=False)
            yield Taking.REMOVES, [it for it in removals if it.line == removals[0].line]
    for layer in layers:
        marks = records(layer, added=True)
        if layer.role != "numbers" and len({mark.line for mark in marks}) == 1:
            yield Taking.MARKS, marks


def search_in(replay: ChangeReplay, truth: Truth) -> TracedSearch | None:
    """None for a run that doesn't go from cell to cell in a way that can be followed."""
    for taking, takes in _ways_of_taking(replay):
        if not takes or takes[0].cell != truth.start or _goes_on_first(replay, takes[0]):
            continue
        search = TracedSearch(replay, truth, taking, takes)
        if _begins_again(search) or _backs_up(replay, search):
            return None
        moves = [(it.cell, near) for it in search.expansions for near in it.found]
        beside = sum(b in truth.links.get(a, ()) or _touch(replay, truth, a, b) for a, b in moves)
        if beside >= _MOSTLY * len(moves):
            return search
    return None


def _begins_again(search: TracedSearch) -> bool:
    """Whether the run has a second search from the start, perhaps with other walls."""
    begun = {it.line for it in search.first.records[:1]}
    for start in search.arrivals[search.truth.start][1:]:
        is_a_move = start.source and start.cell in search.truth.links.get(start.source.cell, ())
        if not is_a_move or (start.records[0].line in begun and search.taking is not Taking.MARKS):
            return True
    return False


def _backs_up(replay: ChangeReplay, search: TracedSearch) -> bool:
    """Whether it pops a stack of its own to go on from an earlier cell, which no mark shows."""
    if search.taking is not Taking.MARKS or any(it.inner for it in search.expansions):
        return False
    first, last = {it.cell: it.step for it in search.expansions[::-1]}, search.expansions[-1].step
    removals = (it for it in replay.records if not it.added and it.layer.form == "members")
    return any(first.get(it.cell, inf) < it.step < last for it in removals)


def _touch(replay: ChangeReplay, truth: Truth, a: Cell, b: Cell) -> bool:
    return touch(a, b) if isinstance(replay.detected, DetectedMaze) else a in truth.links[b]


def _goes_on_first(replay: ChangeReplay, take: LayerChange) -> bool:
    """Whether other cells are reached before the start is taken. A table may be filled in."""
    before = (it for it in replay.records if it.step < take.step and it.added)
    others = (it for it in before if it.cell != take.cell and it.step > replay.born[it.layer.name])
    return any(it.parent or (it.numbers and it.layer.role == "numbers") for it in others)
