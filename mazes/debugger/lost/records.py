"""Every change that a run made to its layers, with the numbers and parents that it stored."""

import ast
from collections import Counter
from typing import NamedTuple

from mazes.core.grid import Cell
from mazes.core.network import is_number
from mazes.debugger.detect.detected import Detected, Layer
from mazes.debugger.layer_replay import LayerReplay
from mazes.debugger.layers import Members
from mazes.debugger.lost.lines import steps_of
from mazes.debugger.painted import Followed, PaintedLayer
from mazes.debugger.trace.cursor import TraceCursor
from mazes.debugger.trace.events import PUT, SET, Category, Value
from mazes.debugger.trace.trace import Trace

_PRIORITIES = "priority", "f", "f_score", "f_cost", "fscore"  # as attributes


class LayerChange(NamedTuple):
    """A cell was added to a layer, or removed."""

    step: int
    line: int
    call: tuple[int, int]  # its depth, and its first step
    layer: Layer
    cell: Cell
    added: bool
    item: Value
    numbers: dict[object, float]  # by their keys in the item; a table's entry has the key None
    parent: Cell | None

    @property
    def priority_key(self) -> object:
        return next((key for key in (0, *_PRIORITIES) if key in self.numbers), "")

    @property
    def priority(self) -> float | None:
        return self.numbers.get(self.priority_key)


class ChangeReplay(LayerReplay):
    detail, thorough = Followed.STRAYS, False

    def __init__(self, trace: Trace, detected: Detected) -> None:
        self.records: list[LayerChange] = []
        self.born: dict[str, int] = {}  # the step at which each layer first held anything
        super().__init__(trace, detected)

    def moved(self, painted: PaintedLayer, cell: Cell, added: bool) -> None:
        self._note(painted, cell, added, painted.latest)

    def rebound(self, old: PaintedLayer | None, new: PaintedLayer | None) -> None:
        """`queue = queue[1:]` takes a cell just as `pop` does."""
        if not new:
            return
        self.born.setdefault(new.name, self.where()[0])
        if not (old and isinstance(new, Members) and new.obj.is_sequence):
            for cell in new.cells.keys() - (old.cells if old else ()):
                self._note(new, cell, True, new.values[cell])
        elif new.role == "frontier" or len(new.obj.data) == len(old.obj.data) - 1:
            before, after = Counter(old.obj.data), Counter(new.obj.data)
            for items, added in (before - after, False), (after - before, True):
                for item in items:
                    if held := new.cell_of(item):
                        self._note(new, held, added, item)

    def _note(self, painted: PaintedLayer, cell: Cell, added: bool, item: Value) -> None:
        stack, parent, numbers = self.state.stack, None, {}
        if isinstance(painted, Members) and not painted.obj.category.is_mapping:
            numbers = self._numbers_in(item, painted.layer)
        elif painted.role == "parents":
            parent = painted.parent_in(item)
        elif is_number(item):
            numbers = {None: item}
        call = len(stack), stack[-1].entered if stack else 0
        step, _, line = self.where()
        self.born.setdefault(painted.name, step)
        record = LayerChange(step, line, call, painted.layer, cell, added, item, numbers, parent)
        self.records.append(record)

    def _numbers_in(self, item: Value, layer: Layer) -> dict[object, float]:
        """Those that are not the cell's own."""
        obj, (path, spelling, keys) = self.state.object_at(item), layer.reader
        if obj and obj.category in (Category.OBJECT, Category.DICT):
            parts = dict(obj.data)
        else:
            items = obj.data if obj else item if isinstance(item, tuple) else ()
            parts = dict(enumerate(items)) if len(items) < 6 and path[:1] != (-1,) else {}
        own = path[:1] or (keys if spelling in ("parts", "edge") else ())
        return {key: part for key, part in parts.items() if key not in own and is_number(part)}


def rounds_over(trace: Trace, detected: Detected, layer: Layer) -> list[LayerChange]:
    """A record for each round of the loops over a layer that have another loop inside."""

    def is_over_it(node: ast.AST) -> bool:
        loops = [part for part in ast.walk(node) if isinstance(part, ast.For)]
        return isinstance(node, ast.For) and ast.unparse(node.iter) == layer.name and len(loops) > 1

    cursor, records = TraceCursor(trace), []
    read = layer.reader.compile(cursor.state.objects, detected.rooms)
    for step in steps_of(trace, is_over_it):
        cursor.seek(step + 1)
        given = [event[-1] for event in cursor.latest()[::-1] if event[0] in (SET, PUT)]
        item, stack = given[0] if len(given) == 1 else tuple(given), cursor.state.stack
        if given and (pair := read(item)):
            cell, call = detected.cell(pair, layer.order), (len(stack), stack[-1].entered)
            records.append(LayerChange(step, cursor.line, call, layer, cell, False, item, {}, None))
    return records
