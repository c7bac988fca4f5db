"""Keeps track of which cells each layer holds, as a trace is played forwards or backwards.

A layer is a variable of the script that holds cells of its maze, such as `queue` or `visited`.
"""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from mazes.core.grid import Cell
from mazes.debugger import graph_layers
from mazes.debugger.detect.cells import beside, is_never, pair_of, rooms_in
from mazes.debugger.detect.detected import Detected, DetectedMaze, Layer
from mazes.debugger.painted import Followed, Listener, PaintedLayer
from mazes.debugger.trace.events import Category, Opaque, Value
from mazes.debugger.trace.objects import GONE, CallFrame, RecordedObject
from mazes.debugger.trace.state import State


class Members(PaintedLayer):
    """A set, list or dict of cells, or of values that hold one."""

    def _fill(self) -> None:
        self._went_in_as: dict[bytes, Cell | None] = {}  # an object may change once it is in
        self._is_table = self.obj.category.is_mapping
        self._watch(self.obj)
        if self._counts_quickly():
            return
        for key, value in self.obj.entries():
            self.change(self.obj, key, GONE, value)

    def _counts_quickly(self) -> bool:
        """A search may make a new path at each step, of cells that have nearly all been seen."""
        items, known = self.obj.data, self._known
        if self._drawn or self.role != "path" or not items or type(items[0]) is bytes:
            return False
        if items[-1] not in known:
            self._learn(items[-1])
        try:
            counts = Counter(map(known.__getitem__, items))
        except KeyError:
            counts = Counter(map(self._learn, items))
        self.cells = dict(counts)  # type: ignore[arg-type]
        self.cells.pop(None, 0)  # type: ignore[call-overload]
        return True

    def _learn(self, item: Value) -> Cell | None:
        cell = self.cell_of(item)
        self._known[item] = cell = cell if cell and self._detected.has(cell) else None
        return cell

    def cell_of(self, item: Value) -> Cell | None:
        return self.cell_at(self._read(item))

    def asked_about(self, keys: tuple[Value, ...]) -> Cell | None:
        is_index = self.obj.is_sequence and type(keys[0]) is int
        return self.cell_of(keys[0]) if len(keys) == 1 and not is_index else None

    def change(self, obj: RecordedObject, key: Value, old: Value, new: Value) -> None:
        is_table, self.latest_key = self._is_table, key
        if old is not GONE and not (is_table and is_never(old)):
            item = old if obj.is_sequence else key
            self._remove(self._leaving(item), old if is_table else None, None if is_table else item)
        if new is not GONE and not (is_table and is_never(new)):
            item = new if obj.is_sequence else key
            cell = self.cell_at(self._read(item))
            if type(item) is bytes:
                self._went_in_as[item] = cell
            self._add(cell, new if is_table else None, None if is_table else item)

    def _leaving(self, item: Value) -> Cell | None:
        return self._went_in_as.get(item) if type(item) is bytes else self.cell_of(item)

    @property
    def line(self) -> list[Cell]:
        if self.role not in ("path", "order") or not self.obj.is_sequence:
            return []
        line: list[Cell] = []
        for cell in map(self._leaving, self.obj.data):
            if cell and cell in self.cells:
                if line and cell in beside(line[-1], 2):  # through the door between two rooms
                    line.append(((cell[0] + line[-1][0]) // 2, (cell[1] + line[-1][1]) // 2))
                line.append(cell)
        return line


class Matrix(PaintedLayer):
    """The entries of a second matrix that are not blank; or of the maze, that are not as it was."""

    def _fill(self) -> None:
        self._entries: dict[Cell, Value] = {}
        # The numbers of each row: `[row] * n` is in many places.
        self._numbers: dict[RecordedObject, list[int]] = {}
        self._watch(self.obj)
        if self.obj.category == Category.DICT:
            for key, value in self.obj.entries():
                self.change(self.obj, key, GONE, value)
            return
        for number, value in self.obj.entries():
            row = self._objects.get(value) if type(value) is bytes else None
            if row and row.is_sequence:
                if row not in self._numbers:
                    self._watch(row)
                self._numbers.setdefault(row, []).append(number)
                self._enter_row(number, row.data)
            elif isinstance(value, str | tuple):
                self._enter_row(number, value)

    def _enter_row(self, number: int, entries: Any) -> None:
        for index, value in enumerate(entries):
            self._enter((number, index), value)

    def change(self, obj: RecordedObject, key: Value, old: Value, new: Value) -> None:
        if obj.category == Category.DICT:
            self._enter(pair_of(key + 0j if type(key) is int else key, self._objects), new)
        elif obj is not self.obj and key is not None:
            for number in self._numbers[obj]:
                self._enter((number, key), new)
        elif key is not None and type(old) is type(new) is str and len(old) == len(new):
            self._enter_row(key, new)
        else:
            self.stale = True

    stale = False

    def refill(self) -> None:
        """Start again, now that rows have come or gone."""
        for cell, value in self._entries.items():
            self._remove(cell, value)
        self.close()
        self._fill()
        self.stale = False

    def _enter(self, pair: tuple[int, int] | None, value: Value) -> None:
        if not (cell := self.cell_at(pair)) or not self._detected.has(cell):
            return
        if self.layer.paths:
            blank = value in self.layer.blank or is_never(value)
        else:
            assert isinstance(self._detected, DetectedMaze)
            blank = value == self._detected.symbols[cell[1]][cell[0]] or value == "\n"
        old, new = self._entries.get(cell, GONE), GONE if blank else value
        if old is not GONE and old != new:
            self._remove(cell, self._entries.pop(cell))
        if new is not GONE and old != new:
            self._entries[cell] = new
            self._add(cell, new)


class Field(PaintedLayer):
    """An attribute of the objects in a matrix, which may be the maze."""

    def _fill(self) -> None:
        self._attribute = self.layer.reader.path[0]
        self._places: dict[RecordedObject, Cell] = {}
        for address, pair in rooms_in(self._objects, self.obj).items():
            if (obj := self._objects.get(address)) and (cell := self.cell_at(pair)):
                self._places[obj] = cell
                self._watch(obj)
                self.change(obj, self._attribute, GONE, obj.data.get(self._attribute, GONE))

    def change(self, obj: RecordedObject, key: Value, old: Value, new: Value) -> None:
        if key == self._attribute:
            for value, act in (old, self._remove), (new, self._add):
                if self.layer.only is not None:
                    if value == self.layer.only:
                        act(self._places[obj])
                elif value is not GONE and value not in self.layer.blank:
                    act(self._places[obj], value.text if isinstance(value, Opaque) else value)


_FORMS: dict[str, type[PaintedLayer]] = {"members": Members, "matrix": Matrix, "field": Field}
_FORMS |= {
    "table": graph_layers.VertexTable,
    "attribute": graph_layers.VertexAttribute,
    "pairs": graph_layers.PairEntries,
    "groups": graph_layers.Groups,
}


class Layers:
    """Follows each layer's variable from one object to the next."""

    def __init__(
        self,
        state: State,
        detected: Detected,
        listener: Listener,
        detail: Followed = Followed.DRAWN,
    ) -> None:
        self.detected = detected
        self.painted: list[PaintedLayer | None] = [None] * len(detected.layers)
        self._known: list[dict[Value, Cell | None]] = [{} for _ in detected.layers]
        self._state, self._listener, self._detail = state, listener, detail

    def refresh(
        self, which: Any = None
    ) -> Iterator[tuple[PaintedLayer | None, PaintedLayer | None]]:
        """Yields the old and new of each layer whose variable holds something else."""
        for at in range(len(self.painted)) if which is None else which:
            layer, old = self.detected.layers[at], self.painted[at]
            obj = self._held(layer)
            if isinstance(old, Matrix) and old.stale and old.obj is obj:
                old.refill()
            if obj is not (old and old.obj):
                if old:
                    old.close()
                new = None
                if obj:
                    form, known = _FORMS[layer.form], self._known[at]
                    new = form(layer, self.detected, self._state, obj, self._detail, known)
                    new.listener = self._listener
                self.painted[at] = new
                yield old, new

    def close(self) -> None:
        for painted in filter(None, self.painted):
            painted.close()

    def _held(self, layer: Layer) -> RecordedObject | None:
        """In the newest call that has it. Once all have returned, in the last of them."""
        state = self._state
        if not layer.paths:
            since = self.detected.searched if layer.form == "matrix" else self.detected.begin
            return state.object_at(self.detected.value) if state.step >= since else None
        best: tuple[bool, int] = False, -1
        held = None
        for path in layer.paths:
            live = state.live.get(path.function)
            frames: list[CallFrame] = live[-2:] if live else []
            if not live and not layer.passing and path.function in state.finished:
                frames = [state.finished[path.function]]
            for frame in frames:
                if (bool(live), frame.entered) > best:
                    obj = state.object_at(state.value(frame, path.variable))
                    for name in path.attributes:
                        if obj:
                            obj = (
                                state.object_at(obj.data.get(name))
                                if obj.category == Category.OBJECT
                                else None
                            )
                    if obj and obj.category.is_container:
                        best, held = (bool(live), frame.entered), obj
        return held
