"""Which variables hold cells of a maze, how they spell them, and what part each plays."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice, pairwise
from typing import Any, NamedTuple

from mazes.core.grid import Cell
from mazes.debugger.detect.candidates import ORDERS, Plan
from mazes.debugger.detect.cells import (
    Pair,
    Reader,
    Things,
    beside,
    is_never,
    joined,
    objects_in,
    pair_of,
    readers,
)
from mazes.debugger.detect.detected import Layer
from mazes.debugger.detect.evidence import SAMPLES, Added, Life, Survey
from mazes.debugger.detect.names import Name
from mazes.debugger.trace.events import OWN_REPR, Address, Category, Value
from mazes.debugger.trace.objects import Thing


class Guess(NamedTuple):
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
    """Guesses at the layers of one plan, from what happened between two steps."""

    def __init__(self, survey: Survey, plan: Plan, span: tuple[int, int]) -> None:
        self._survey, self._plan, self._span = survey, plan, span
        self._things = survey.state.things
        self._size = len(plan.rows[0]), len(plan.rows)
        self._began = min((reads.first for reads in plan.search), default=0)
        keys = (pair_of(key) for reads in plan.search for key in reads.keys)
        self.read = [plan.cell(pair, plan.subscripts) for pair in keys if pair]

    def guesses(self, names: list[Name], order: str, bias: float) -> list[Guess]:
        """`bias` is how much better the other order must fit before a layer is read in it."""
        self._order, self._bias = order, bias
        groups: dict[object, list[Name]] = {}
        for name in names:
            groups.setdefault(name.key, []).append(name)
        found: list[tuple[Guess, list[Name]]] = []
        for group in groups.values():
            every = dict.fromkeys(value for name in group for value in name.values)
            values = [each for each in every if self._may_be_layer(each)]
            if values and (objects := self._notes(values[0])):
                for field in self._fields(objects):
                    field.layer.name = f"{group[0].text}.{field.layer.name}"
                    field.layer.routes = tuple(name.route for name in group)
                    found.append((field, group))
            elif values and (guess := self._matrix(values) or self._members(values, group)):
                guess.layer.name = group[0].text
                guess.layer.routes = tuple(name.route for name in group)
                born = min(self._life(each).born for each in values)
                found.append((guess._replace(born=born), group))
        holders = {name.holder for _, group in found for name in group}
        kept: list[Guess] = []
        for guess, group in found:
            if not self._is_lent(group, holders):
                if any(guess.layer.name == other.layer.name for other in kept):
                    guess.layer.name = f"{group[0].holder.owner}.{group[0].holder.name}"
                kept.append(guess)
        return [*self._marks(), *self._fields(self._plan.objects), *kept]

    def _life(self, value: Value) -> Life:
        return self._survey.lives.get(value) or Life(None, self._span[0])

    def _may_be_layer(self, value: Value) -> bool:
        thing, life = self._survey.state.thing(value), self._life(value)
        if not thing or not thing.category.is_container or value == self._plan.value:
            return False
        return life.born <= self._span[1] and max(life.born, life.last_change) >= self._span[0]

    def _is_lent(self, group: list[Name], holders: set[Any]) -> bool:
        """Whether it is only a parameter, through which another layer is passed."""
        functions, own = self._survey.recording.functions, {name.holder for name in group}
        for name in group:
            if name.route.variable not in functions[name.route.function].parameters:
                return False
            values = [each for each in name.values if each != self._plan.value]
            if any(self._life(each).named not in holders - own for each in values):
                return False
        return True

    # An entry for each cell

    def _marks(self) -> Iterator[Guess]:
        plan = self._plan
        if plan.written and not plan.objects and plan.kind in ("rows", "dict"):
            added = self._life(plan.value).added
            keys = [pair_of(each.key) for each in added if each.reads]
            cells = [plan.cell(pair, plan.subscripts) for pair in keys if pair]
            yield Guess(Layer("", "marks", "matrix", order=plan.subscripts), cells)

    def _notes(self, value: Value) -> dict[Address, Cell]:
        """The objects of a second matrix, in which the search keeps what it knows of each cell."""
        (width, height), thing = self._size, self._things[value]
        if self._plan.objects or len(thing.data) != height:
            return {}
        objects = objects_in(self._things, thing)
        return objects if len(objects) == width * height else {}

    def _fields(self, objects: dict[Address, Cell]) -> Iterator[Guess]:
        """Attributes that the search sets on the objects that stand for the cells."""
        plan, survey = self._plan, self._survey
        kinds = {self._things[each].kind for each in islice(objects, 1)}
        for (kind, name), step in survey.last_put.items():
            if kind in kinds and step >= self._began and name != OWN_REPR:
                blank = survey.first_put[kind, name]
                now = {cell: self._things[at].data.get(name) for at, cell in objects.items()}
                now = {cell: value for cell, value in now.items() if value != blank}
                role = _role_of(list(now.values()))
                if now and all(type(each) is bytes for each in now.values()):
                    if not any(each in objects for each in now.values()):
                        continue
                    role = "parents"
                layer = Layer(name, role, "field", reader=Reader((name,)), blank=frozenset([blank]))
                yield Guess(layer, [] if name == plan.attribute else list(now))

    def _matrix(self, values: list[Value]) -> Guess | None:
        lives = [life for life in map(self._life, values) if life.before and life.added]
        life = next((each for each in lives if each.last_change >= self._began), None)
        if not life or not all(isinstance(row, list) for row in life.before):
            return None
        added = [each for each in life.added if type(each.key) is tuple]
        keys, written = [each.key for each in added], [each.value for each in added]
        shape = len(life.before), len(life.before[0])
        sizes = {"rc": self._size[::-1], "xy": self._size}
        orders = [order for order in ORDERS if sizes[order] == shape] or [
            order for order, (a, b) in sizes.items() if shape[0] >= a and shape[1] >= b > 2
        ]
        if not orders or not added:
            return None
        fits = [self._fit(added, keys, Reader(), order) for order in orders]
        fit = max(fits, key=lambda each: round(each.score, 1))
        counts = Counter(chain(*life.before))
        blank = {each for each, times in counts.items() if times > 1 or each in self._plan.counts}
        role = _role_of(written)
        many = len(keys) >= min(SAMPLES, shape[0] * shape[1])
        if many and keys == sorted(keys) and len(set(written)) == 1:
            blank, role = {written[0]}, "numbers"  # it was first filled, a cell at a time
        layer = Layer("", role, "matrix", order=fit.order, blank=frozenset(blank))
        self._find_parents(layer, fit.cells, written)
        entries = zip(fit.cells, written, strict=True)
        return Guess(layer, [cell for cell, value in entries if cell and value not in blank])

    # A container of cells

    def _members(self, values: list[Value], group: list[Name]) -> Guess | None:
        things = [self._things[each] for each in values]
        category = Counter(thing.category for thing in things).most_common(1)[0][0]
        samples: list[Added] = []
        for value, thing in zip(values, things, strict=True):
            if thing.category == category:
                held = islice(thing.entries(), SAMPLES if len(values) == 1 else 20)
                life = self._life(value)
                samples += life.added or [Added(*entry, ()) for entry in [*held] or life.first]
        samples = [
            each for each in samples if category != Category.DICT or not is_never(each.value)
        ]
        samples = samples[: 2 * SAMPLES]
        items = [each.value if category.is_sequence else each.key for each in samples]
        ways = dict.fromkeys(chain(*(readers(self._things, e) for e in items[:3] + items[-2:])))
        lives = list(map(self._life, values))
        fixed = not any(life.added or life.removed for life in lives)
        if not ways and not fixed and len(set(items)) > 4 and set(map(type, items)) == {int}:
            ways = {Reader((), "number", self._size[:1]): None}
        if fixed and any(self._are_directions(items, reader) for reader in ways):
            return None
        fits = [self._fit(samples, items, reader, order) for reader in ways for order in ORDERS]
        fits.sort(key=lambda fit: fit.score + (self._bias if fit.order == self._order else 0))
        best = next(
            (fit for fit in fits[::-1] if self._convinces(fit, samples, items, fixed)), None
        )
        done = all(max(life.born, life.last_change) < self._began for life in lives)
        if not best or (category == Category.DICT and done and len(things[0].data) > 4):
            return None
        layer = Layer("", "visited", reader=best.reader, order=best.order)
        if category == Category.DICT:
            entries = [each.value for each in samples]
            layer.role = "numbers" if _role_of(entries) == "numbers" else "visited"
            self._find_parents(layer, best.cells, entries)
        elif not any(map(self._is_checked, values)) and self._is_path(best, things, lives):
            layer.role = "path"
        elif category == Category.DEQUE or any(life.removed for life in lives):
            layer.role = "frontier"
        elif len(values) > 2 and _is_scattered(best, things, self._things):
            layer.role = "frontier"
            small = category != Category.SET and all(len(thing.data) <= 9 for thing in things)
            layer.passing = small and group[0].text == str(group[0].route)
        cells = [cell for cell in best.cells if cell]
        scores = {fit.order: fit.score for fit in fits if fit.reader == best.reader}
        lead = 0 if best.reader.spelling == "number" else scores["rc"] - scores["xy"]
        return Guess(layer, cells, lead * len(set(cells)), done=done)

    def _are_directions(self, items: list[Value], reader: Reader) -> bool:
        pairs = list(map(reader.compile(self._things), items))
        numbers = {number for pair in pairs if pair for number in pair}
        if not numbers or not all(pairs) or not numbers <= {-2, -1, 0, 1, 2}:
            return False
        return min(numbers) < 0 or set(pairs) in ({(0, 1), (1, 0)}, {(0, 1), (1, 0), (1, 1)})

    def _fit(self, samples: list[Added], items: list[Value], reader: Reader, order: str) -> _Fit:
        """How well the items lie on the maze when they are read in this way."""
        plan, read = self._plan, reader.compile(self._things)
        pairs = [plan.objects.get(each) if type(each) is bytes else None for each in items]
        keys = list(map(read, items))
        cells = [key and plan.cell(key, order) for key in keys]
        inside = {cell for cell in cells if cell and plan.takes(cell)}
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
        alike = max(Counter(map(plan.symbol, inside)).values()) / len(inside)
        score: float = 3 * sum(cell in inside for cell in cells) + 2 * just_read + len(inside)
        score = (score + used) / len(cells) + alike + joined(inside) - 0.05 * len(reader.path)
        if reader.path[-1:] == (-1,):
            score += 0.1  # a path stands for its last cell
        if reader.keys == (0, 1) and reader.path:
            score += 0.5  # two numbers that are kept together belong together
        return _Fit(score, reader, order, cells, used)

    def _was_read(self, cell: Cell | None, sample: Added) -> bool:
        plan = self._plan
        pairs = [pair_of(key) for value, key in sample.reads if value == plan.value]
        return any(pair and plan.cell(pair, plan.subscripts) == cell for pair in pairs[-2:])

    def _convinces(self, fit: _Fit, samples: list[Added], items: list[Value], fixed: bool) -> bool:
        inside = [cell for cell in fit.cells if cell and self._plan.takes(cell)]
        if 2 * len(inside) <= len(items) or sum(map(bool, fit.cells)) < 0.8 * len(items):
            return False
        if fit.reader.spelling == "number":
            read = sum(map(self._was_read, fit.cells, samples))
            return fit.order == "rc" and 2 * read > len(items) and joined(set(inside)) > 0.8
        item = next(item for item, cell in zip(items, fit.cells, strict=True) if cell)
        thing = self._survey.state.thing(item)
        first = thing.data if thing else item
        if fit.reader.spelling != "parts" or fit.reader.path or len(first) == 2:
            return True
        if fixed and not isinstance(first, dict) and (thing or len(set(inside)) <= 4):
            return False  # rows of a table
        return len(set(inside)) == 1 or joined(set(inside)) > 0.5 or 2 * fit.used > len(items)

    def _find_parents(self, layer: Layer, cells: list[Cell | None], values: list[Value]) -> None:
        """Whether each cell's entry is a cell from which it could have been reached."""
        best, known = 0.6 * sum(value is not None for value in values), set(cells)
        for reader in dict.fromkeys(chain(*(readers(self._things, each) for each in values[:4]))):
            for order in ORDERS:
                pairs = map(reader.compile(self._things), values)
                parents = [pair and self._plan.cell(pair, order) for pair in pairs]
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
        life, lines = self._life(value), self._survey.reads.values()
        looks = (each[value].first for each in lines if value in each)
        return not life.removed and any(step < life.last_change for step in looks)

    def _is_path(self, fit: _Fit, things: list[Thing], lives: list[Life]) -> bool:
        """Whether each cell in it is always next to the one before."""
        read = fit.reader.compile(self._things)
        moves: list[tuple[Pair | None, Pair | None]] = []
        for thing, life in zip(things, lives, strict=True):
            if life.removed > life.newest_removed or thing.category not in (
                Category.LIST,
                Category.TUPLE,
                Category.DEQUE,
            ):
                return False
            moves += pairwise(map(read, islice(thing.data, 500)))
            at: dict[int, Pair | None] = {}
            for each in life.added if life.removed and not life.before else ():
                at[each.key] = read(each.value)
                if each.key - 1 in at:
                    moves.append((at[each.key - 1], at[each.key]))
        ends = [{read(thing.data[end]) for thing in things if thing.data} for end in (0, -1)]
        if min(map(len, ends)) > 2 and all(len(thing.data) <= 9 for thing in things):
            return False  # each is some cell's neighbours; paths would share an end
        # What a stack holds on a tiny maze may touch by chance, at the corners.
        strict = len(moves) < 8 and any(life.removed for life in lives)
        steps = sum(b in beside(a) if strict else _touch(a, b) for a, b in moves if a and b)
        return bool(moves) and steps >= 0.97 * len(moves)


def _role_of(values: list[Value]) -> str:
    numbers = {value for value in values if type(value) in (int, float)}
    if len(numbers) > 2 or (len(numbers) == 2 and len(values) <= 3):
        return "numbers"
    return "marks" if any(type(value) is str for value in values) else "visited"


def _is_scattered(fit: _Fit, things: list[Thing], every: Things) -> bool:
    """Whether the largest of them is few cells or far apart, as a frontier is."""
    largest = max(things, key=lambda thing: len(thing.data))
    pairs = set(filter(None, map(fit.reader.compile(every), islice(largest.data, 500))))
    return len(largest.data) <= 9 or joined(pairs) < 0.7


def _touch(a: Cell, b: Cell) -> bool:
    return max(abs(a[0] - b[0]), abs(a[1] - b[1])) == 1
