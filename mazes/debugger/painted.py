"""A layer while it is painted: the cells that it holds, with their labels and arrows."""

from collections.abc import Callable
from enum import Enum, auto

from mazes.core.grid import Cell
from mazes.debugger.detect.cells import pair_of
from mazes.debugger.detect.detected import Detected, Layer
from mazes.debugger.trace.events import Value
from mazes.debugger.trace.objects import RecordedObject
from mazes.debugger.trace.state import State

# It is told of each cell that is added or removed.
Listener = Callable[["PaintedLayer", Cell, bool], None]


class Followed(Enum):
    """How much of a layer is followed."""

    CELLS = auto()
    DRAWN = auto()  # with their labels and arrows
    STRAYS = auto()  # and with the cells that lie just outside the maze


class PaintedLayer:
    """One layer, while its variable holds one obj."""

    def __init__(
        self,
        layer: Layer,
        detected: Detected,
        state: State,
        obj: RecordedObject,
        detail: Followed,
        known: dict[Value, Cell | None],
    ) -> None:
        """`known` has the cells of some items. It lasts from one object to the next."""
        self._known = known
        self.layer, self.obj = layer, obj
        self.name, self.role = layer.name, layer.role
        self.cells: dict[Cell, int] = {}  # how many times it holds each
        self.labels: dict[Cell, str] = {}
        self.arrows: dict[Cell, Cell] = {}  # to each cell's parent
        self.digest = 0  # the same whenever it holds the same
        self.listener: Listener | None = None
        self.latest: Value = None  # the item or entry that was last added or removed
        self.latest_key: Value = None  # that entry's, if it is in a dict
        self.values: dict[Cell, Value] = {}  # the one that was last added for each cell
        self._drawn = detail is not Followed.CELLS
        self._detected, self._objects = detected, state.objects
        margin = 2 if detail is Followed.STRAYS else 0
        self._columns = range(-margin, detected.width + margin)
        self._lines = range(-margin, detected.height + margin)
        self._read = layer.reader.compile(state.objects, detected.rooms)
        self._read_parent = layer.parent and layer.parent.compile(state.objects, detected.rooms)
        self._watched: list[RecordedObject] = []
        self._fill()

    @property
    def line(self) -> list[Cell]:
        """Its cells in order, if it is a path or an order."""
        return []

    def _fill(self) -> None:
        raise NotImplementedError

    def change(self, obj: RecordedObject, key: Value, old: Value, new: Value) -> None:
        raise NotImplementedError

    def asked_about(self, keys: tuple[Value, ...]) -> Cell | None:
        """The cell that is looked up in it by one subscript, or by two."""
        return self.cell_at(pair_of(keys[0] if len(keys) == 1 else keys))

    def _watch(self, obj: RecordedObject) -> None:
        obj.watchers += (self,)
        self._watched.append(obj)

    def close(self) -> None:
        for obj in self._watched:
            obj.unwatch(self)
        self._watched = []

    def _add(self, cell: Cell | None, value: Value = None, item: Value = None) -> None:
        """A table has a `value` for the cell. A container holds it in an `item`."""
        if cell is None or cell[0] not in self._columns or cell[1] not in self._lines:
            return
        self.cells[cell] = self.cells.get(cell, 0) + 1
        if self._drawn:
            self.latest = self.values[cell] = value if item is None else item
            self._draw(cell, value)
        if self.listener:
            self.listener(self, cell, True)

    def _draw(self, cell: Cell, value: Value) -> None:
        self.digest += hash((cell, value))
        if self.role == "parents":
            if (parent := self.parent_in(value)) and parent != cell and self._detected.has(parent):
                self.arrows[cell] = parent
        elif self.role != "visited" and (label := _label(value)):
            self.labels[cell] = label

    def _remove(self, cell: Cell | None, value: Value = None, item: Value = None) -> None:
        if cell is None or cell not in self.cells:
            return
        if self._drawn:
            self.latest = value if item is None else item
            self.digest -= hash((cell, value))
        self.cells[cell] -= 1
        if not self.cells[cell]:
            del self.cells[cell]
            self.labels.pop(cell, None)
            self.arrows.pop(cell, None)
        if self.listener:
            self.listener(self, cell, False)

    def parent_in(self, value: Value) -> Cell | None:
        if self._read_parent and (pair := self._read_parent(value)):
            return self._detected.cell(pair, self.layer.parent_order, self.layer.first_room)
        return self.cell_at(self._detected.rooms.get(value))

    def cell_at(self, pair: tuple[int, int] | None) -> Cell | None:
        return pair and self._detected.cell(pair, self.layer.order, self.layer.first_room)


def _label(value: Value) -> str:
    if type(value) is float:
        return f"{value:.1f}".removesuffix(".0")
    if type(value) is int:
        return str(value) if value.bit_length() < 64 else ""
    return value[:3].strip() if type(value) is str else ""
