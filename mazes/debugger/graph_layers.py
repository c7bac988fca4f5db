"""The layers of a graph that have an entry for each vertex, or for each pair of them."""

from mazes.core.errors import plain_amount
from mazes.core.grid import Cell
from mazes.core.network import is_number
from mazes.debugger.detect.cells import is_never
from mazes.debugger.detect.plain import members_of
from mazes.debugger.painted import PaintedLayer
from mazes.debugger.trace.events import Category, Opaque, Value
from mazes.debugger.trace.objects import GONE, RecordedObject


def label_of(entry: Value) -> str:
    if is_number(entry):
        return "∞" if entry >= 99_999_999 else plain_amount(max(entry, -1e300))
    if isinstance(entry, Opaque):
        return entry.text.strip("<>").partition(":")[0].rpartition(".")[2]
    return entry if type(entry) is str else ""


class Entries(PaintedLayer):
    """`entries` has them all, and `cells` those that are not blank."""

    entries: dict[Cell, Value]

    def _enter(self, cell: Cell | None, entry: Value) -> None:
        if cell is None or self.entries.get(cell, GONE) is entry:
            return
        if (old := self.entries.pop(cell, GONE)) is not GONE:
            self._remove(cell, old)
        if entry is not GONE:
            self.entries[cell] = entry
            is_own_leader = self.role == "groups" and self.parent_in(entry) == cell
            if not (entry is None or entry in self.layer.blank or is_never(entry) or is_own_leader):
                self._add(cell, entry)

    def _draw(self, cell: Cell, value: Value) -> None:
        self.digest += hash((cell, value))
        if self.role in ("parents", "groups"):
            if (parent := self.parent_in(value)) and parent != cell:
                self.arrows[cell] = parent
        elif self.role != "visited":
            self.labels[cell] = label_of(value)


class VertexTable(Entries):
    """A dict by vertex, or a list by its number."""

    def _fill(self) -> None:
        self.entries = {}
        self._watch(self.obj)
        self._enter_all()

    def _enter_all(self) -> None:
        for key, entry in self.obj.entries():
            self._enter(self._read(key), entry)

    def change(self, obj: RecordedObject, key: Value, old: Value, new: Value) -> None:
        if key is not None or not obj.is_sequence:
            self._enter(self._read(key), new)
        elif old is GONE and new is not GONE and obj.data[-1] is new:
            self._enter(self._read(len(obj.data) - 1), new)
        else:
            self._enter(self._read(len(obj.data)), GONE)
            self._enter_all()

    def asked_about(self, keys: tuple[Value, ...]) -> Cell | None:
        return self._read(keys[0])


class VertexAttribute(Entries):
    """An attribute of the objects that are the vertices."""

    def _fill(self) -> None:
        self.entries, self._attribute = {}, self.layer.reader.path[0]
        self._places: dict[RecordedObject, Cell] = {}
        for address, cell in self._detected.rooms.items():
            if obj := self._objects.get(address):
                self._places[obj] = cell
                self._watch(obj)
                self._enter(cell, obj.data.get(self._attribute, GONE))

    def change(self, obj: RecordedObject, key: Value, old: Value, new: Value) -> None:
        if key == self._attribute:
            self._enter(self._places[obj], new)


class PairEntries(Entries):
    """A matrix or a dict of dicts. Its cells are pairs of vertices."""

    def _fill(self) -> None:
        self.entries = {}
        self._rows: dict[RecordedObject, list[int]] = {}  # `[row] * n` is in many places
        self._watch(self.obj)
        self._enter_rows()

    def _enter_rows(self) -> None:
        self._rows = {row: [] for row in self._rows}
        for key, address in self.obj.entries():
            if (row := self._objects.get(address)) and (vertex := self._detected.rooms.get(key)):
                if row not in self._rows:
                    self._watch(row)
                self._rows.setdefault(row, []).append(vertex[0])
                for other, entry in row.entries():
                    self._enter(self._pair(vertex[0], other), entry)

    def _pair(self, first: int, key: Value) -> Cell | None:
        second = self._detected.rooms.get(key)
        return second and (first, second[0])

    def change(self, obj: RecordedObject, key: Value, old: Value, new: Value) -> None:
        if obj is self.obj or (key is None and new is GONE):
            for cell in list(self.entries):
                self._enter(cell, GONE)
            self._enter_rows()
        else:
            for first in self._rows[obj]:
                self._enter(self._pair(first, len(obj.data) - 1 if key is None else key), new)

    def asked_about(self, keys: tuple[Value, ...]) -> Cell | None:
        return None


class Groups(Entries):
    """A container of containers of vertices. A vertex's entry is the one that it is in."""

    def _fill(self) -> None:
        self.entries = {}
        self._addresses: dict[RecordedObject, Value] = {}
        self._watch(self.obj)
        for key, item in self.obj.entries():
            self.change(self.obj, key, GONE, item)

    def change(self, obj: RecordedObject, key: Value, old: Value, new: Value) -> None:
        if obj.category is Category.SET:
            old, new = (GONE if it is GONE else key for it in (old, new))
        if obj is not self.obj:
            self._move(self._addresses[obj], [old], [new])
            return
        if group := self._objects.get(old):
            group.unwatch(self)
        self._move(old, members_of(self._objects, old), [])
        if group := self._objects.get(new):
            self._addresses[group] = new
            self._watch(group)
        self._move(new, [], members_of(self._objects, new))

    def _move(self, group: Value, leaving: list[Value], coming: list[Value]) -> None:
        for cell in map(self._read, leaving):
            if cell and self.entries.get(cell) == group:
                self._enter(cell, GONE)
        for cell in map(self._read, coming):
            self._enter(cell, group)

    def asked_about(self, keys: tuple[Value, ...]) -> Cell | None:
        return None
