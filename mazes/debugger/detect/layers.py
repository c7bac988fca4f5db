"""Guessing which variables hold cells of the maze, and what each is for."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice, pairwise
from typing import Any, NamedTuple

from mazes.core.grid import Cell
from mazes.debugger.detect.candidates import ORDERS, Candidate
from mazes.debugger.detect.cells import (
    MOSTLY_CONNECTED,
    Objects,
    Pair,
    Reader,
    beside,
    is_never,
    joined,
    objects_in,
    pair_of,
    readers,
)
from mazes.debugger.detect.detected import Layer
from mazes.debugger.detect.evidence import SAMPLES, Added, Evidence, History
from mazes.debugger.detect.names import Name
from mazes.debugger.trace.events import OWN_REPR, Address, Category, Value
from mazes.debugger.trace.objects import RecordedObject

_FAR_BETTER, _ALWAYS = 0.7, 99  # what is added to the score of the expected order


class LayerGuess(NamedTuple):
    layer: Layer
    cells: list[Cell]  # a sample of those that it held, in the order that they came
    lead: float = 0  # by how much rc fitted better than xy
    born: int = 0
    done: bool = False  # before the search began, as a list of the walls is


class _Fit(NamedTuple):
    score: float
    reader: Reader
    order: str
    cells: list[Cell | None]  # for each sample
    used: int = 0  # how many of them had just been a key


class Guesser:
    """Guesses at the layers of one candidate, from what happened between two steps."""

    def __init__(self, evidence: Evidence, candidate: Candidate, span: tuple[int, int]) -> None:
        self._evidence, self._candidate, self._span = evidence, candidate, span
        self._objects = evidence.state.objects
        self._size = len(candidate.rows[0]), len(candidate.rows)
        self._began = min((reads.first for reads in candidate.search), default=0)
        keys = (pair_of(key) for reads in candidate.search for key in reads.keys)
        self.read = [candidate.cell(pair, candidate.subscripts) for pair in keys if pair]

    def guesses(
        self, names: list[Name], order: str | None, order_is_fixed: bool = False
    ) -> list[LayerGuess]:
        """A layer is read in this `order`, unless it is not fixed and the other fits far better."""
        self._order, self._bias = order, _ALWAYS if order_is_fixed else _FAR_BETTER
        groups: dict[object, list[Name]] = {}
        for name in names:
            groups.setdefault(name.key, []).append(name)
        found: list[tuple[LayerGuess, list[Name]]] = []
        for group in groups.values():
            every = dict.fromkeys(value for name in group for value in name.values)
            values = [each for each in every if self._may_be_layer(each)]
            if values and (cell_objects := self._notes(values[0])):
                for field in self._fields(cell_objects):
                    field.layer.name = f"{group[0].text}.{field.layer.name}"
                    field.layer.paths = tuple(name.path for name in group)
                    found.append((field, group))
            elif values and (guess := self._matrix(values) or self._members(values, group)):
                guess.layer.name = group[0].text
                guess.layer.paths = tuple(name.path for name in group)
                born = min(self._history(each).born for each in values)
                found.append((guess._replace(born=born), group))
        holders = {name.holder for _, group in found for name in group}
        kept: list[LayerGuess] = []
        for guess, group in found:
            if not self._is_lent(group, holders):
                if any(guess.layer.name == other.layer.name for other in kept):
                    guess.layer.name = f"{group[0].holder.owner}.{group[0].holder.name}"
                kept.append(guess)
        return [*self._marks(), *self._fields(self._candidate.cell_objects), *kept]

    def _history(self, value: Value) -> History:
        return self._evidence.histories.get(value) or History(None, self._span[0])

    def _may_be_layer(self, value: Value) -> bool:
        obj, history = self._evidence.state.object_at(value), self._history(value)
        if not obj or not obj.category.is_container or value == self._candidate.value:
            return False
        return (
            history.born <= self._span[1]
            and max(history.born, history.last_change) >= self._span[0]
        )

    def _is_lent(self, group: list[Name], holders: set[Any]) -> bool:
        """Whether it is only a parameter, through which another layer is passed."""
        functions, own = self._evidence.trace.functions, {name.holder for name in group}
        for name in group:
            if name.path.variable not in functions[name.path.function].parameters:
                return False
            values = [each for each in name.values if each != self._candidate.value]
            if any(self._history(each).named not in holders - own for each in values):
                return False
        return True

    # An entry for each cell

    def _marks(self) -> Iterator[LayerGuess]:
        candidate = self._candidate
        if candidate.written and not candidate.cell_objects and candidate.kind in ("rows", "dict"):
            added = self._history(candidate.value).added
            keys = [pair_of(each.key) for each in added if each.reads]
            cells = [candidate.cell(pair, candidate.subscripts) for pair in keys if pair]
            yield LayerGuess(Layer("", "marks", "matrix", order=candidate.subscripts), cells)

    def _notes(self, value: Value) -> dict[Address, Cell]:
        """The objects of a second matrix, in which the search keeps what it knows of each cell."""
        (width, height), obj = self._size, self._objects[value]
        if self._candidate.cell_objects or len(obj.data) != height:
            return {}
        cell_objects = objects_in(self._objects, obj)
        return cell_objects if len(cell_objects) == width * height else {}

    def _fields(self, cell_objects: dict[Address, Cell]) -> Iterator[LayerGuess]:
        """Attributes that the search sets on the objects that stand for the cells."""
        candidate, evidence = self._candidate, self._evidence
        kinds = {self._objects[each].kind for each in islice(cell_objects, 1)}
        for (kind, name), step in evidence.last_put.items():
            if kind in kinds and step >= self._began and name != OWN_REPR:
                blank = evidence.first_put[kind, name]
                now = {cell: self._objects[at].data.get(name) for at, cell in cell_objects.items()}
                now = {cell: value for cell, value in now.items() if value != blank}
                role = _role_of(list(now.values()))
                if now and all(type(each) is bytes for each in now.values()):
                    if not any(each in cell_objects for each in now.values()):
                        continue
                    role = "parents"
                layer = Layer(name, role, "field", reader=Reader((name,)), blank=frozenset([blank]))
                yield LayerGuess(layer, [] if name == candidate.attribute else list(now))

    def _matrix(self, values: list[Value]) -> LayerGuess | None:
        histories = [
            history for history in map(self._history, values) if history.before and history.added
        ]
        history = next((each for each in histories if each.last_change >= self._began), None)
        if not history or not all(isinstance(row, list) for row in history.before):
            return None
        added = [each for each in history.added if type(each.key) is tuple]
        keys, written = [each.key for each in added], [each.value for each in added]
        shape = len(history.before), len(history.before[0])
        sizes = {"rc": self._size[::-1], "xy": self._size}
        orders = [order for order in ORDERS if sizes[order] == shape] or [
            order for order, (a, b) in sizes.items() if shape[0] >= a and shape[1] >= b > 2
        ]
        if not orders or not added:
            return None
        fits = [self._fit(added, keys, Reader(), order) for order in orders]
        fit = max(fits, key=lambda each: round(each.score, 1))
        counts = Counter(chain(*history.before))
        blank = {
            each for each, times in counts.items() if times > 1 or each in self._candidate.counts
        }
        role = _role_of(written)
        many = len(keys) >= min(SAMPLES, shape[0] * shape[1])
        if many and keys == sorted(keys) and len(set(written)) == 1:
            blank, role = {written[0]}, "numbers"  # it was first filled, a cell at a time
        layer = Layer("", role, "matrix", order=fit.order, blank=frozenset(blank))
        self._find_parents(layer, fit.cells, written)
        entries = zip(fit.cells, written, strict=True)
        return LayerGuess(layer, [cell for cell, value in entries if cell and value not in blank])

    # A container of cells

    def _members(self, values: list[Value], group: list[Name]) -> LayerGuess | None:
        objects = [self._objects[each] for each in values]
        category = Counter(obj.category for obj in objects).most_common(1)[0][0]
        samples: list[Added] = []
        for value, obj in zip(values, objects, strict=True):
            if obj.category == category:
                held = islice(obj.entries(), SAMPLES if len(values) == 1 else 20)
                history = self._history(value)
                samples += history.added or [
                    Added(*entry, ()) for entry in [*held] or history.first
                ]
        samples = [
            each for each in samples if category != Category.DICT or not is_never(each.value)
        ]
        samples = samples[: 2 * SAMPLES]
        items = [each.value if category.is_sequence else each.key for each in samples]
        ways = dict.fromkeys(chain(*(readers(self._objects, e) for e in items[:3] + items[-2:])))
        histories = list(map(self._history, values))
        fixed = not any(history.added or history.removed for history in histories)
        if not ways and not fixed and len(set(items)) > 4 and set(map(type, items)) == {int}:
            ways = {Reader((), "number", self._size[:1]): None}
        if fixed and any(self._are_directions(items, reader) for reader in ways):
            return None
        fits = [self._fit(samples, items, reader, order) for reader in ways for order in ORDERS]
        fits.sort(key=lambda fit: fit.score + (self._bias if fit.order == self._order else 0))
        best = next(
            (fit for fit in fits[::-1] if self._convinces(fit, samples, items, fixed)), None
        )
        done = all(max(history.born, history.last_change) < self._began for history in histories)
        if not best or (category == Category.DICT and done and len(objects[0].data) > 4):
            return None
        layer = Layer("", "visited", reader=best.reader, order=best.order)
        if category == Category.DICT:
            entries = [each.value for each in samples]
            layer.role = "numbers" if _role_of(entries) == "numbers" else "visited"
            self._find_parents(layer, best.cells, entries)
        elif not any(map(self._is_checked, values)) and self._is_path(best, objects, histories):
            layer.role = "path"
        elif category == Category.DEQUE or any(history.removed for history in histories):
            layer.role = "frontier"
        elif len(values) > 2 and _is_scattered(best, objects, self._objects):
            layer.role = "frontier"
            small = category != Category.SET and all(len(obj.data) <= 9 for obj in objects)
            layer.passing = small and group[0].text == str(group[0].path)
        cells = [cell for cell in best.cells if cell]
        scores = {fit.order: fit.score for fit in fits if fit.reader == best.reader}
        lead = 0 if best.reader.spelling == "number" else scores["rc"] - scores["xy"]
        return LayerGuess(layer, cells, lead * len(set(cells)), done=done)

    def _are_directions(self, items: list[Value], reader: Reader) -> bool:
        pairs = list(map(reader.compile(self._objects), items))
        numbers = {number for pair in pairs if pair for number in pair}
        if not numbers or not all(pairs) or not numbers <= {-2, -1, 0, 1, 2}:
            return False
        return min(numbers) < 0 or set(pairs) in ({(0, 1), (1, 0)}, {(0, 1), (1, 0), (1, 1)})

    def _fit(self, samples: list[Added], items: list[Value], reader: Reader, order: str) -> _Fit:
        """How well the items lie on the maze when they are read in this way."""
        candidate, read = self._candidate, reader.compile(self._objects)
        pairs = [
            candidate.cell_objects.get(each) if type(each) is bytes else None for each in items
        ]
        keys = list(map(read, items))
        cells = [key and candidate.cell(key, order) for key in keys]
        inside = {cell for cell in cells if cell and candidate.takes(cell)}
        if not inside:
            return _Fit(-9, reader, order, cells)
        just_read = sum(
            self._was_read(cell, each) or (cell is not None and cell == own)
            for cell, each, own in zip(cells, samples, pairs, strict=True)
        )
        # Numbers that were just a key of anything, such as `far[r][c]`, are a cell in some order.
        used = sum(
            key is not None and any(key == other for _, other in each.reads)
            for key, each in zip(keys, samples, strict=True)
        )
        alike = max(Counter(map(candidate.symbol, inside)).values()) / len(inside)
        score: float = 3 * sum(cell in inside for cell in cells) + 2 * just_read + len(inside)
        score = (score + used) / len(cells) + alike + joined(inside) - 0.05 * len(reader.path)
        if reader.path[-1:] == (-1,):
            score += 0.1  # a path stands for its last cell
        if reader.keys == (0, 1) and reader.path:
            score += 0.5  # two numbers that are kept together belong together
        return _Fit(score, reader, order, cells, used)

    def _was_read(self, cell: Cell | None, sample: Added) -> bool:
        candidate = self._candidate
        pairs = [pair_of(key) for value, key in sample.reads if value == candidate.value]
        return any(
            pair and candidate.cell(pair, candidate.subscripts) == cell for pair in pairs[-2:]
        )

    def _convinces(self, fit: _Fit, samples: list[Added], items: list[Value], fixed: bool) -> bool:
        inside = [cell for cell in fit.cells if cell and self._candidate.takes(cell)]
        if 2 * len(inside) <= len(items) or sum(map(bool, fit.cells)) < 0.8 * len(items):
            return False
        if fit.reader.spelling == "number":
            read = sum(map(self._was_read, fit.cells, samples))
            return fit.order == "rc" and 2 * read > len(items) and joined(set(inside)) > 0.8
        item = next(item for item, cell in zip(items, fit.cells, strict=True) if cell)
        obj = self._evidence.state.object_at(item)
        first = obj.data if obj else item
        if fit.reader.spelling != "parts" or fit.reader.path or len(first) == 2:
            return True
        if fixed and not isinstance(first, dict) and (obj or len(set(inside)) <= 4):
            return False  # rows of a table
        return len(set(inside)) == 1 or joined(set(inside)) > 0.5 or 2 * fit.used > len(items)

    def _find_parents(self, layer: Layer, cells: list[Cell | None], values: list[Value]) -> None:
        """Whether each cell's entry is a cell from which it could have been reached."""
        best, known = 0.6 * sum(value is not None for value in values), set(cells)
        for reader in dict.fromkeys(chain(*(readers(self._objects, each) for each in values[:4]))):
            for order in ORDERS:
                pairs = map(reader.compile(self._objects), values)
                parents = [pair and self._candidate.cell(pair, order) for pair in pairs]
                score = sum(
                    1 if _touch(cell, parent) else 0.7 * (parent in known and parent != cell)
                    for cell, parent in zip(cells, parents, strict=False)
                    if cell and parent
                )
                if score > best:
                    best, layer.role = score, "parents"
                    layer.parent, layer.parent_order = reader, order

    def _is_checked(self, value: Value) -> bool:
        """Whether it only grows, and is looked in as it does: that is a list of visited cells."""
        history, lines = self._history(value), self._evidence.reads.values()
        looks = (each[value].first for each in lines if value in each)
        return not history.removed and any(step < history.last_change for step in looks)

    def _is_path(self, fit: _Fit, objects: list[RecordedObject], histories: list[History]) -> bool:
        """Whether each cell in it is always next to the one before."""
        read = fit.reader.compile(self._objects)
        moves: list[tuple[Pair | None, Pair | None]] = []
        for obj, history in zip(objects, histories, strict=True):
            if history.removed > history.newest_removed or obj.category not in (
                Category.LIST,
                Category.TUPLE,
                Category.DEQUE,
            ):
                return False
            moves += pairwise(map(read, islice(obj.data, 500)))
            at: dict[int, Pair | None] = {}
            for each in history.added if history.removed and not history.before else ():
                at[each.key] = read(each.value)
                if each.key - 1 in at:
                    moves.append((at[each.key - 1], at[each.key]))
        ends = [{read(obj.data[end]) for obj in objects if obj.data} for end in (0, -1)]
        if min(map(len, ends)) > 2 and all(len(obj.data) <= 9 for obj in objects):
            return False  # each is some cell's neighbours; paths would share an end
        # What a stack holds on a tiny maze may touch by chance, at the corners.
        strict = len(moves) < 8 and any(history.removed for history in histories)
        steps = sum(b in beside(a) if strict else _touch(a, b) for a, b in moves if a and b)
        return bool(moves) and steps >= 0.97 * len(moves)


def _role_of(values: list[Value]) -> str:
    numbers = {value for value in values if type(value) in (int, float)}
    if len(numbers) > 2 or (len(numbers) == 2 and len(values) <= 3):
        return "numbers"
    return "marks" if any(type(value) is str for value in values) else "visited"


def _is_scattered(fit: _Fit, objects: list[RecordedObject], every: Objects) -> bool:
    """Whether the largest of them is few cells or far apart, as a frontier is."""
    largest = max(objects, key=lambda obj: len(obj.data))
    pairs = set(filter(None, map(fit.reader.compile(every), islice(largest.data, 500))))
    return len(largest.data) <= 9 or joined(pairs) < MOSTLY_CONNECTED


def _touch(a: Cell, b: Cell) -> bool:
    return max(abs(a[0] - b[0]), abs(a[1] - b[1])) == 1
