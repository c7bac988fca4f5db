"""Listing every line that read, added or removed a cell, or that changed a variable.

Both lists go through the whole run. They yield None now and then, so that a screen can answer keys.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from mazes.core.grid import Cell
from mazes.debugger.detect.cells import pair_of
from mazes.debugger.detect.detected import Detected, DetectedGraph
from mazes.debugger.graph_layers import Entries
from mazes.debugger.layer_replay import LayerReplay
from mazes.debugger.layers import Members
from mazes.debugger.painted import PaintedLayer
from mazes.debugger.trace import events
from mazes.debugger.trace.cursor import TraceCursor
from mazes.debugger.trace.describe import brief
from mazes.debugger.trace.events import OWN_REPR, READ, Category, Event, Value
from mazes.debugger.trace.objects import GONE, CallFrame, RecordedObject
from mazes.debugger.trace.state import State
from mazes.debugger.trace.trace import Trace


class Reason(NamedTuple):
    step: int
    file: int
    line: int
    text: str
    is_change: bool = True  # or only a read


def of_cell(
    trace: Trace, detected: Detected, cell: Cell, at: int | None = None
) -> Iterator[Reason | None]:
    """If the script searches several mazes, `at` is a step that tells which is meant."""
    replay = _CellReplay(trace, detected, cell, detected if at is None else detected.at(at))
    while replay.behind:
        replay.advance()
        replay.settle()
        yield from replay.reasons
        replay.reasons.clear()
        yield None


class _CellReplay(LayerReplay):
    def __init__(self, trace: Trace, detected: Detected, cell: Cell, meant: Detected) -> None:
        self.reasons: list[Reason] = []
        self._cell, self._meant = cell, meant
        self._removal: tuple[PaintedLayer, Reason] | None = None  # it may be half of a replacement
        super().__init__(trace, detected)

    def _say(self, text: str, is_change: bool = True) -> None:
        self.settle()
        reason = Reason(*self.where(), text, is_change)
        if self.detected is self._meant and self.reasons[-1:] != [reason]:
            self.reasons.append(reason)

    def settle(self) -> None:
        if self._removal and self.detected is self._meant:
            self.reasons.append(self._removal[1])
        self._removal = None

    def read(self, event: Event) -> None:
        detected, obj = self.detected, self.state.object_at(event[1])
        if cell := detected.read_by(event, self.state.objects):
            if cell == self._cell:
                self._say(f"read in {detected.variable}", is_change=False)
            elif (
                detected.wraps
                and min(cell) < 0
                and (cell[0] % detected.width, cell[1] % detected.height) == self._cell
            ):
                self._say(f"read in {detected.variable}, as {detected.name(cell)}", is_change=False)
            return
        keys = event[2:3] if event[0] == READ else event[2:]
        for painted in self.layers.painted:
            if painted and painted.obj is obj and painted.asked_about(keys) == self._cell:
                answer = self._answer(painted, event)
                key = f"{self._text(keys[0])} " if len(keys) == 1 and self._is_more(keys[0]) else ""
                self._say(f"looked up {key}in {painted.name}: {answer}", is_change=False)
                return

    def _answer(self, painted: PaintedLayer, event: Event) -> str:
        """`in` may miss a cell that is there: a list is no tuple, and a class may lack `__eq__`."""
        if self._cell not in painted.cells:
            if isinstance(painted, Entries) and self._cell in painted.entries:
                return f"still {brief(self.state, painted.entries[self._cell], 20)}"
            return "not there"
        if event[0] == READ and event[3:] == (False,):
            return "same cell, unequal"
        return (
            "there"
            if self._is_more(event[2]) and event[0] == READ
            else f"there{self._entry(painted)}"
        )

    def _is_more(self, item: Value) -> bool:
        """Whether it has more than a cell or a vertex, such as a cost or a direction."""
        is_cell = item in self.detected.rooms or pair_of(item, self.state.objects)
        return isinstance(item, tuple | bytes) and not is_cell

    def _text(self, value: Value) -> str:
        return brief(self.state, value, 120)

    def _whole(self, painted: PaintedLayer) -> str:
        """What was just added or removed, if that is more than the cell."""
        if not isinstance(painted, Members) or painted.layer.reader.spelling == "edge":
            return ""
        if not painted.obj.category.is_mapping:
            return f", as {self._text(painted.latest)}" if self._is_more(painted.latest) else ""
        entry = f", as {self._text(painted.latest_key)}: {self._text(painted.latest)}"
        return entry if self._is_more(painted.latest_key) else ""

    def _entry(self, painted: PaintedLayer) -> str:
        if parent := painted.arrows.get(self._cell):
            return f", from {self.detected.name(parent)}"
        label = painted.labels.get(self._cell)
        return f", as {label}" if label else ""

    def moved(self, painted: PaintedLayer, cell: Cell, added: bool) -> None:
        if cell != self._cell:
            if isinstance(self.detected, DetectedGraph) and self._cell[0] in cell:
                self._edge_moved(painted, cell, added)
            return
        if not added:
            self.settle()
            self._removal = (
                painted,
                Reason(*self.where(), f"removed from {painted.name}{self._whole(painted)}"),
            )
        elif self._removal and self._removal[0] is painted and self._removal[1][:3] == self.where():
            self._removal = None
            if not painted.obj.is_sequence or painted.layer.form != "members":
                self._say(
                    f"changed in {painted.name}{self._whole(painted) or self._entry(painted)}"
                )
        else:
            again = " again" if painted.cells[cell] > 1 else ""
            self._say(
                f"added to {painted.name}{again}{self._whole(painted) or self._entry(painted)}"
            )

    def _edge_moved(self, painted: PaintedLayer, edge: Cell, added: bool) -> None:
        name = self.detected.name(edge)
        if painted.role != "pairs":
            self._say(f"{name} {'added to' if added else 'removed from'} {painted.name}")
        elif added and edge[0] == self._cell[0]:
            self._say(f"{name} is {painted.labels.get(edge)} in {painted.name}")

    def rebound(self, old: PaintedLayer | None, new: PaintedLayer | None) -> None:
        was, now = (bool(layer and self._cell in layer.cells) for layer in (old, new))
        if new and now and not was:
            self._say(f"now in {new.name}{self._entry(new)}")
        elif new and was and not now and not new.layer.passing:
            self._say(f"no longer in {new.name}")


def of_variable(cursor: TraceCursor, frame: CallFrame, name: str) -> Iterator[Reason | None]:
    """In this one call of its function."""
    trace = cursor.trace
    state = State(trace.functions)
    own: CallFrame | None = None
    value = GONE
    steps: dict[int, int] = {}
    for piece in range(len(trace.pieces)):
        for event in trace.events(piece):
            old = state.apply(event)
            if type(event) is int:
                steps[len(state.stack)] = state.step
                continue
            code, text = event[0], None
            if code == events.ENTER and (event[1], state.step + 1) == (frame.number, frame.entered):
                own, steps[len(state.stack)] = state.stack[-1], frame.entered
            if own is None or not state.stack or code in (READ, events.READ2):
                continue
            if (
                code == events.SET
                and event[1] == events.TEMPORARY + name
                and state.stack[-1] is own
            ):
                text = f"{name} = {brief(state, event[2], 80)}"
            elif (now := state.value(own, name)) != value or _sets(state, event, own, name):
                value = now
                text = f"del {name}" if now is GONE else f"{name} = {brief(state, now, 80)}"
            elif (
                events.PUT <= code <= events.REPLACE
                and (obj := state.object_at(value))
                and (part := _part(state, obj, event[1])) is not None
            ):
                text = _change(state, name + part, event, old)
            if text:
                place = events.split(state.stack[-1].place)
                yield Reason(steps.get(len(state.stack), state.step), *place, text)
        yield None


def _sets(state: State, event: Event, own: CallFrame, name: str) -> bool:
    if event[0] == events.SET:
        return bool(event[1] == name and state.stack[-1] is own)
    return bool(event[0] == events.PUT and event[1:3] == (own.shared, name))


def _part(state: State, obj: RecordedObject, address: bytes) -> str | None:
    """How the changed object is reached from a variable's: it is that, or a row or attribute."""
    if state.objects.get(address) is obj:
        return ""
    if len(obj.data) <= 1000 and obj.category != Category.SET:
        for key, value in obj.entries():
            if type(value) is bytes and value == address:
                return (
                    f".{key}" if obj.category == Category.OBJECT else f"[{brief(state, key, 30)}]"
                )
    return None


def _change(state: State, name: str, event: Event, old: Any) -> str | None:
    code, obj = event[0], state.objects[event[1]]
    if code in (events.INSERT, events.SIFT_IN):
        return f"added {brief(state, event[3], 80)} to {name}"
    if code in (events.REMOVE, events.SIFT_OUT):
        return f"removed {brief(state, old, 80)} from {name}"
    if code == events.REPLACE:
        return None if old[0] == obj.data else f"{name} became {brief(state, event[1], 80)}"
    key = brief(state, event[2], 40)
    if code == events.DROP:
        return f"removed {key} from {name}"
    if obj.category == Category.SET:
        return f"added {key} to {name}" if old is GONE else f"{key} was already in {name}"
    if obj.category == Category.OBJECT:
        return None if event[2] == OWN_REPR else f"{name}.{event[2]} = {brief(state, event[3], 80)}"
    return f"{name}[{key}] = {brief(state, event[3], 80)}"
