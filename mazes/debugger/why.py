"""Every line that read, added or removed a cell; and every line that changed a variable.

Both go through the whole run. They yield None now and then, so that a screen can answer keys.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from mazes.core.grid import Cell
from mazes.debugger.detect.cells import pair_of
from mazes.debugger.detect.detected import Found
from mazes.debugger.layer_replay import Tour
from mazes.debugger.layers import Members, Painted
from mazes.debugger.trace import events
from mazes.debugger.trace.cursor import Cursor
from mazes.debugger.trace.describe import brief
from mazes.debugger.trace.events import OWN_REPR, READ, Category, Event
from mazes.debugger.trace.objects import GONE, Frame, Thing
from mazes.debugger.trace.state import State
from mazes.debugger.trace.trace import Recording


class Reason(NamedTuple):
    step: int
    file: int
    line: int
    text: str


def of_cell(
    recording: Recording, found: Found, cell: Cell, at: int | None = None
) -> Iterator[Reason | None]:
    """If the script searches several mazes, `at` is a step that tells which is meant."""
    tour = _CellTour(recording, found, cell, found if at is None else found.at(at))
    while tour.behind:
        tour.advance()
        tour.settle()
        yield from tour.reasons
        tour.reasons.clear()
        yield None


class _CellTour(Tour):
    def __init__(self, recording: Recording, found: Found, cell: Cell, meant: Found) -> None:
        self.reasons: list[Reason] = []
        self._cell, self._meant = cell, meant
        self._removal: tuple[Painted, Reason] | None = None  # it may be half of a replacement
        super().__init__(recording, found)

    def _say(self, text: str) -> None:
        self.settle()
        reason = Reason(*self.where(), text)
        if self.found is self._meant and self.reasons[-1:] != [reason]:
            self.reasons.append(reason)

    def settle(self) -> None:
        if self._removal and self.found is self._meant:
            self.reasons.append(self._removal[1])
        self._removal = None

    def read(self, event: Event) -> None:
        found, thing = self.found, self.state.thing(event[1])
        if cell := found.read_by(event, self.state.things):
            if cell == self._cell:
                self._say(f"read in {found.variable}")
            elif (
                found.wraps
                and min(cell) < 0
                and (cell[0] % found.width, cell[1] % found.height) == self._cell
            ):
                self._say(f"read in {found.variable}, as {found.name(cell)}")
            return
        for painted in self.layers.painted:
            if painted and painted.thing is thing:
                if isinstance(painted, Members):
                    cell = painted.cell_of(event[2]) if event[0] == READ else None
                elif pair := pair_of(event[2] if event[0] == READ else event[2:]):
                    cell = found.cell(pair, painted.layer.order)
                if cell == self._cell:
                    self._say(f"looked up in {painted.name}: {self._answer(painted, event)}")
                    return

    def _answer(self, painted: Painted, event: Event) -> str:
        """`in` may miss a cell that is there: a list is no tuple, and a class may lack `__eq__`."""
        if self._cell not in painted.cells:
            return "not there"
        if event[0] == READ and event[3:] == (False,):
            return "same cell, unequal"
        return f"there{self._entry(painted)}"

    def _entry(self, painted: Painted) -> str:
        if parent := painted.arrows.get(self._cell):
            return f", from {self.found.name(parent)}"
        label = painted.labels.get(self._cell)
        return f", as {label}" if label else ""

    def moved(self, painted: Painted, cell: Cell, added: bool) -> None:
        if cell != self._cell:
            return
        if not added:
            self.settle()
            self._removal = painted, Reason(*self.where(), f"removed from {painted.name}")
        elif self._removal and self._removal[0] is painted and self._removal[1][:3] == self.where():
            self._removal = None
            if not painted.thing.is_sequence or painted.layer.form != "members":
                self._say(f"changed in {painted.name}{self._entry(painted)}")
        else:
            again = " again" if painted.cells[cell] > 1 else ""
            self._say(f"added to {painted.name}{again}{self._entry(painted)}")

    def rebound(self, old: Painted | None, new: Painted | None) -> None:
        was, now = (bool(each and self._cell in each.cells) for each in (old, new))
        if new and now and not was:
            self._say(f"now in {new.name}{self._entry(new)}")
        elif new and was and not now and not new.layer.passing:
            self._say(f"no longer in {new.name}")


def of_variable(cursor: Cursor, frame: Frame, name: str) -> Iterator[Reason | None]:
    """In this one call of its function."""
    recording = cursor.recording
    state = State(recording.functions)
    own: Frame | None = None
    value = GONE
    steps: dict[int, int] = {}
    for piece in range(len(recording.pieces)):
        for event in recording.events(piece):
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
                and (thing := state.thing(value))
                and (part := _part(state, thing, event[1])) is not None
            ):
                text = _change(state, name + part, event, old)
            if text:
                place = events.split(state.stack[-1].place)
                yield Reason(steps.get(len(state.stack), state.step), *place, text)
        yield None


def _sets(state: State, event: Event, own: Frame, name: str) -> bool:
    if event[0] == events.SET:
        return bool(event[1] == name and state.stack[-1] is own)
    return bool(event[0] == events.PUT and event[1:3] == (own.shared, name))


def _part(state: State, thing: Thing, address: bytes) -> str | None:
    """How the changed thing is reached from a variable's: it is that, or a row or attribute."""
    if state.things.get(address) is thing:
        return ""
    if len(thing.data) <= 1000 and thing.category != Category.SET:
        for key, value in thing.entries():
            if type(value) is bytes and value == address:
                return (
                    f".{key}" if thing.category == Category.OBJECT else f"[{brief(state, key, 30)}]"
                )
    return None


def _change(state: State, name: str, event: Event, old: Any) -> str | None:
    code, thing = event[0], state.things[event[1]]
    if code in (events.INSERT, events.SIFT_IN):
        return f"added {brief(state, event[3], 80)} to {name}"
    if code in (events.REMOVE, events.SIFT_OUT):
        return f"removed {brief(state, old, 80)} from {name}"
    if code == events.REPLACE:
        return None if old[0] == thing.data else f"{name} became {brief(state, event[1], 80)}"
    key = brief(state, event[2], 40)
    if code == events.DROP:
        return f"removed {key} from {name}"
    if thing.category == Category.SET:
        return f"added {key} to {name}" if old is GONE else f"{key} was already in {name}"
    if thing.category == Category.OBJECT:
        return None if event[2] == OWN_REPR else f"{name}.{event[2]} = {brief(state, event[3], 80)}"
    return f"{name}[{key}] = {brief(state, event[3], 80)}"
