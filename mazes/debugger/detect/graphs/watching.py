"""Replay a trace, to read each would-be graph when it is whole, and to sample the changes."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from mazes.debugger.detect.evidence import Evidence
from mazes.debugger.detect.graphs.holders import GraphHolder
from mazes.debugger.detect.plain import Instance
from mazes.debugger.trace import events
from mazes.debugger.trace.events import ENTER, INSERT, PUT, SIFT_IN, Address, Category, Event, Value
from mazes.debugger.trace.objects import GONE
from mazes.debugger.trace.state import State
from mazes.recognise.edges import Arc
from mazes.recognise.graph_forms import ScriptGraph, naming_attribute

Keys = tuple[Any, ...]  # the keys that lead to a part of a value
SAMPLES = 40  # of the changes that one line makes
_AFTER = 100_000  # steps that are watched once the last graph is whole
_FIELDS = 5  # of a tuple that is looked into


class Change(NamedTuple):
    """An item was added to a container, or an entry or an attribute was set."""

    step: int
    place: int
    address: Address
    key: Value  # GONE if an item was added
    old: Value
    new: Value
    is_in_row: bool  # of a matrix or a list of lists
    about: dict[Keys, Value]  # the parts of the item; or the key, or the object of an attribute
    hand: dict[Keys, Value]  # the parts of the variables of the newest two calls


class HeldGraph(NamedTuple):
    holder: GraphHolder
    found: ScriptGraph  # with the names of the vertices
    values: dict[Value, Any]  # the name of each vertex, by what the trace has for it


class ChangeSampler:
    def __init__(self, evidence: Evidence, holders: list[GraphHolder]) -> None:
        trace, self._rows = evidence.trace, evidence.rows
        self.readings: list[HeldGraph] = []
        self.changes: list[Change] = []
        self.calls: list[tuple[int, GraphHolder]] = []  # the step of each that was handed one
        self._state, self._waiting = State(trace.functions), holders[::-1]
        self._whole: dict[Address, GraphHolder] = {}
        self._times: Counter[int] = Counter()
        last = holders[-1].whole + _AFTER
        for piece in range(len(trace.pieces)):
            if self._state.step < last:
                for event in trace.events(piece):
                    self._see(event)
        while self._waiting:
            self._read(self._waiting.pop())

    def _see(self, event: Event) -> None:
        state = self._state
        old = state.apply(event)
        if type(event) is int:
            while self._waiting and self._waiting[-1].whole <= state.step:
                self._read(self._waiting.pop())
        elif event[0] == ENTER:
            self._note_call()
        elif event[0] in (PUT, INSERT, SIFT_IN) and state.stack:
            obj, place = state.objects.get(event[1]), state.stack[-1].place
            if obj and obj.category is not Category.NAMES and self._times[place] < SAMPLES:
                self._times[place] += 1
                self._note_change(event, old)

    def _read(self, holder: GraphHolder) -> None:
        for found in holder.readings(self._state.objects):
            self.readings.append(_named(holder, found))
            self._whole[holder.value] = holder

    def _note_call(self) -> None:
        """Each graph that a function is handed gets its own samples."""
        for value in self._state.stack[-1].names.values():
            obj = self._state.object_at(value)
            held = obj.data.values() if obj and obj.category is Category.OBJECT else ()
            for holder in filter(None, map(self._whole.get, (value, *held))):
                if not self.calls or self.calls[-1][1] is not holder:
                    if all(other is not holder for _, other in self.calls):
                        self._times.clear()
                    self.calls.append((self._state.step + 1, holder))
                return

    def _note_change(self, event: Event, old: Value) -> None:
        state, (code, address, key, new) = self._state, event
        category = state.objects[address].category
        if code == PUT and category is not Category.SET:
            about = parts_of(state, address if category is Category.OBJECT else key, deepest=0)
        else:
            key, old, new = GONE, GONE, key if code == PUT else new
            about = parts_of(state, new)
            if code == SIFT_IN and not isinstance(about.get((0,)), str):
                about.pop((0,), None)  # it is the priority, unless a name was put first by mistake
        hand = {
            (frame.number, up, name, *path): part
            for up, frame in enumerate(state.stack[:-3:-1])
            for name, value in state.variables(frame).items()
            for path, part in parts_of(state, value, deepest=1).items()
        }
        place = state.stack[-1].place % events.EXTRA
        self.changes.append(
            Change(state.step, place, address, key, old, new, address in self._rows, about, hand)
        )


def parts_of(state: State, value: Value, deepest: int = 2) -> dict[Keys, Value]:
    """A value, its fields, and the last item of a list, which may be a route."""
    return dict(_parts(state, value, (), deepest))


def _parts(state: State, value: Value, path: Keys, deepest: int) -> Iterator[tuple[Keys, Value]]:
    yield path, value
    obj = state.object_at(value)
    fields: dict[Any, Value] = {}
    if obj and obj.is_sequence and obj.data:
        fields = {-1: obj.data[-1]} | (dict(obj.entries()) if len(obj.data) < 4 else {})
    elif obj and obj.category is Category.OBJECT and len(obj.data) <= 2 * _FIELDS:
        fields = obj.data
    elif isinstance(value, tuple) and len(value) <= _FIELDS:
        fields = dict(enumerate(value))
    for key, part in fields.items() if len(path) < deepest else ():
        yield from _parts(state, part, (*path, key), deepest)


def _named(holder: GraphHolder, found: ScriptGraph) -> HeldGraph:
    """An object goes by the attribute that names it, or else by its place among the others."""
    if not isinstance(found.vertices[0], Instance):
        return HeldGraph(holder, found, {vertex: vertex for vertex in found.vertices})
    naming = naming_attribute(found.vertices)
    names = {
        it: it.objects[it.address].data[naming] if naming else f"#{at}"
        for at, it in enumerate(found.vertices)
    }
    arcs = [Arc(names[a], names[b], weight) for a, b, weight in found.arcs]
    values = {name: name for name in names.values() if naming}
    values |= {it.address: name for it, name in names.items()}
    return HeldGraph(holder, ScriptGraph(found.form, list(names.values()), arcs), values)
