"""The objects in a run that might be its maze, each as a table of symbols."""

import operator
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from typing import Any

from mazes.core.grid import Cell
from mazes.debugger.detect.cells import Pair, pair_of
from mazes.debugger.detect.evidence import MOST_CELLS, Evidence, History, Reads
from mazes.debugger.detect.links import compass_links, listed_links
from mazes.debugger.detect.names import Name
from mazes.debugger.detect.reading import counts_in, is_blank, search_in
from mazes.debugger.detect.walls import ABSENT, LISTED, is_usual_wall
from mazes.debugger.trace.events import Address, Category, Value
from mazes.debugger.trace.objects import RecordedObject

SymbolRows = list[list[Any]]
ORDERS = "rc", "xy"


@dataclass
class Candidate:
    """`kind` is rows, text, dict (of symbols), graph (a dict of neighbours) or set."""

    value: Value
    kind: str
    rows: SymbolRows
    subscripts: str = "rc"
    origin: Cell = (0, 0)
    search: list[Reads] = field(default_factory=list)  # the lines that walk about in it
    lines: frozenset[int] = frozenset()  # their places
    written: bool = False  # since the search began
    before: SymbolRows | None = None  # if the run carves it: how it began
    links: list[tuple[Cell, Cell]] = field(default_factory=list)
    cell_objects: dict[Address, Cell] = field(default_factory=dict)
    attribute: str | None = None  # of the objects, that gives the symbols
    aligned: bool = False  # whether a table that it was made from gave its size

    @cached_property
    def counts(self) -> Counter[Any]:
        return Counter(chain.from_iterable(self.rows))

    @property
    def is_blank(self) -> bool:
        """Whether it is all one symbol but for an end or two, as a `visited` matrix begins."""
        counts = self.counts
        if self.kind == "dict" and self.written:  # such as a distance for each cell of floor
            counts = Counter({each: times for each, times in counts.items() if each != ABSENT})
        return is_blank(counts) and self.kind != "graph" and not self.cell_objects

    @property
    def reads(self) -> int:
        return sum(reads.count for reads in self.search)

    def cell(self, pair: Pair, order: str) -> Cell:
        x, y = pair if order == "xy" else pair[::-1]
        return x - self.origin[0], y - self.origin[1]

    def takes(self, cell: Cell) -> bool:
        """Whether a script could read it there, as it can at a negative index."""
        x, y = cell
        return self.symbol((abs(x), abs(y)) if self.kind == "rows" else cell) is not None

    def symbol(self, cell: Cell) -> Any:
        """None outside it."""
        x, y = cell
        return self.rows[y][x] if 0 <= y < len(self.rows) and 0 <= x < len(self.rows[0]) else None


def candidates_in(evidence: Evidence, names: list[Name]) -> list[Candidate]:
    lines: dict[Value, dict[int, Reads]] = defaultdict(dict)
    for place, objects in evidence.reads.items():
        for value, reads in objects.items():
            lines[value][place] = reads
    named = [value for name in names for value in name.values[:12]]
    tables, keyed = [], []
    for value in dict.fromkeys([*lines, *named]):
        obj = evidence.state.object_at(value)
        if obj and (obj.category in (Category.OBJECT, Category.MAZE) or evidence.is_huge(obj)):
            continue
        search = search_in(lines.get(value, {}))
        first = min(search.values(), key=lambda reads: reads.first, default=None)
        then = first.snapshot if first else _before_marks(evidence, value)
        history = evidence.histories.get(value)
        if history and _only_start_is_marked(history, then):
            then = history.before
        written = bool(
            history and (history.last_change >= first.first if first else history.before)
        )
        is_list_of_cells = first and first.asks
        if candidate := None if is_list_of_cells else _table(evidence, value, then, bool(first)):
            tables.append(candidate)
        elif not _grew(evidence, value, lines.get(value, {})) and (
            candidate := _keyed(evidence, value, then, first)
        ):
            keyed.append(candidate)
            if obj and len(then) != len(obj.data):  # it has only gained its default
                written = False
        if candidate:
            candidate.search, candidate.lines, candidate.written = (
                [*search.values()],
                frozenset(search),
                written,
            )
    for candidate in keyed:
        _align(candidate, tables)
    return tables + keyed


def _grew(evidence: Evidence, value: Value, lines: dict[int, Reads]) -> bool:
    """Whether a set or list was changed once it was being looked in, as a set of walls is not."""
    obj, history = evidence.state.object_at(value), evidence.histories.get(value)
    if not obj or not history or obj.category.is_mapping or not lines:
        return False
    return history.last_change >= max(lines.values(), key=lambda reads: reads.count).first


def _only_start_is_marked(history: History, rows: Any) -> bool:
    """Whether a matrix has had just one write, of the mark that the search goes on to make."""
    if (
        not history.before
        or len(history.added) < 2
        or history.added[0].value != history.added[1].value
    ):
        return False
    if not isinstance(rows, list) or not all(type(row) is list for row in (*rows, *history.before)):
        return False
    was, now = list(chain(*history.before)), list(chain(*rows))
    return len(was) == len(now) and sum(map(operator.ne, was, now)) == 1


def _before_marks(evidence: Evidence, value: Value) -> Any:
    if isinstance(value, str):
        return value
    history = evidence.histories.get(value)
    if history and history.before and not is_blank(counts_in(history.before)):
        return history.before
    return evidence.snapshot(value)


def _table(evidence: Evidence, value: Value, rows: Any, searched: bool) -> Candidate | None:
    """Rows of symbols: lists, strings, or the lines of one string."""
    kind = "rows"
    if isinstance(rows, str):
        kind, rows = "text", rows.strip("\r\n").splitlines()
    if not isinstance(rows, list) or not all(isinstance(row, list | tuple | str) for row in rows):
        return None
    rows = [list(row.rstrip("\r\n") if isinstance(row, str) else row) for row in rows]
    while rows and not rows[-1]:
        rows.pop()
    width = max(map(len, rows), default=0)
    if not 2 <= width * len(rows) <= MOST_CELLS or not (searched or min(width, len(rows)) > 2):
        return None
    if 2 * sum(map(len, rows)) < width * len(rows):
        return None
    candidate = Candidate(value, kind, [row + [ABSENT] * (width - len(row)) for row in rows])
    first = rows[0][0] if rows[0] else None
    if type(first) is bytes:
        return _of_objects(evidence, candidate)
    if width == 2 and len(rows) > 2 and len(set(chain(*rows))) > 4:  # a list of cells
        return None
    return (
        None if _are_moves(candidate) or (isinstance(first, tuple) and not searched) else candidate
    )


def _are_moves(candidate: Candidate) -> bool:
    """Whether it is a small table in which each number has its opposite, as the directions do."""
    counts = candidate.counts
    numbers = [each for each in counts if type(each) is int and each]
    balanced = all(counts[each] == counts[-each] > 1 for each in numbers)
    return bool(numbers) and balanced and min(len(candidate.rows), len(candidate.rows[0])) <= 3


def _of_objects(evidence: Evidence, candidate: Candidate) -> Candidate | None:
    """A cell's symbol is the attribute that has fewest values, and that the search leaves alone."""
    objects = evidence.state.objects
    cells = {each: (x, y) for y, row in enumerate(candidate.rows) for x, each in enumerate(row)}
    if not all(type(each) is bytes and objects[each].category == Category.OBJECT for each in cells):
        return None
    kind = objects[candidate.rows[0][0]].kind
    choices = []
    for name in objects[candidate.rows[0][0]].data:
        values = {objects[each].data.get(name) for each in cells}
        if 2 <= len(values) <= min(6, len(cells) // 3) and bytes not in map(type, values):
            counted = all(type(each) is int for each in values) and len(values) > 2
            choices.append((counted, evidence.last_put.get((kind, name), 0), len(values), name))
    searched = max(
        (step for (owner, _), step in evidence.last_put.items() if owner == kind), default=0
    )
    kept = [each for each in choices if not each[0] and (each[1] < searched or len(choices) == 1)]
    candidate.links = compass_links(evidence.state, {cell: each for each, cell in cells.items()})
    name = min(kept)[-1] if kept and not candidate.links else None
    symbols = {each: objects[each].data.get(name, 0) for each in cells}
    candidate.cell_objects = cells
    candidate.rows = [[symbols[each] for each in row] for row in candidate.rows]
    candidate.attribute = name
    return candidate


def _keyed(evidence: Evidence, value: Value, then: Any, first: Reads | None) -> Candidate | None:
    """A dict by cell, or a set or list of cells, to which the search adds nothing."""
    obj = evidence.state.object_at(value)
    if not obj or not then:
        return None
    is_dict, rest = obj.category.is_mapping, ABSENT
    if len(then) != len(obj.data):
        if (rest := _default(obj, then)) is ABSENT:
            return None
        if rest not in then.values() and not is_usual_wall(rest):  # it was given only the walls
            then = obj.data
    entries = then if is_dict else dict.fromkeys(map(_as_tuple, then), LISTED)
    objects = evidence.state.objects
    symbols = {
        pair_of(key + 0j if type(key) is int else key, objects): entries[key] for key in entries
    }
    pairs = {pair: symbol for pair, symbol in symbols.items() if pair}
    if (
        len(pairs) < len(entries)
        or (len(pairs) < 4 and not first)
        or set(map(type, entries)) == {int}
    ):
        return None
    if any(map(pair_of, pairs.values())):  # each cell's parent
        return None
    lows = [min(pair[axis] for pair in pairs) for axis in (0, 1)]
    if not is_dict:
        if min(lows) < 0 and len(pairs) <= 9:  # the directions
            return None
        lows = [min(low, 0) for low in lows]
    spans = [max(pair[axis] for pair in pairs) + 1 - lows[axis] for axis in (0, 1)]
    if spans[0] * spans[1] > min(MOST_CELLS, 400 * len(pairs)):
        return None
    order = _order_of(pairs, spans, is_dict)
    candidate = Candidate(value, "dict" if is_dict else "set", [], order)
    if is_dict and all(type(each) in (bytes, tuple) for each in pairs.values()):
        if not _link(evidence, candidate, pairs, lows):
            return None
        pairs, order = dict.fromkeys(pairs, LISTED), candidate.subscripts
    candidate.origin = (lows[0], lows[1]) if order == "xy" else (lows[1], lows[0])
    width, height = spans if order == "xy" else spans[::-1]
    candidate.rows = [[rest] * width for _ in range(height)]
    for pair, symbol in pairs.items():
        x, y = candidate.cell(pair, order)
        candidate.rows[y][x] = symbol
    return candidate


def _default(obj: RecordedObject, then: Any) -> Any:
    """The symbol that a defaultdict has gained by being read, if nothing else has changed."""
    if obj.kind != "defaultdict" or len(then) < 4 or not then.items() <= obj.data.items():
        return ABSENT
    gained = {value for key, value in obj.data.items() if key not in then}
    return gained.pop() if len(gained) == 1 else ABSENT


def _link(
    evidence: Evidence, candidate: Candidate, pairs: dict[Pair, Value], lows: list[int]
) -> bool:
    """Read a dict that has each cell's neighbours, or its sides."""
    candidate.kind = "graph"
    moved = {(a - lows[0], b - lows[1]): value for (a, b), value in pairs.items()}
    for order in ORDERS:
        cells = {candidate.cell(pair, order): value for pair, value in moved.items()}
        if links := compass_links(evidence.state, cells):
            candidate.links, candidate.subscripts = links, order
            return True
    for ends in listed_links(evidence.state, pairs):
        a, b = (candidate.cell((p - lows[0], q - lows[1]), candidate.subscripts) for p, q in ends)
        candidate.links.append((a, b))
    return len(candidate.links) >= len(pairs) / 2


def _as_tuple(item: Any) -> Any:
    return tuple(item) if isinstance(item, list) else item


def _order_of(symbols: dict[Pair, Any], spans: list[int], in_order_made: bool) -> str:
    """A maze is made a row at a time; and failing that, it is wider than it is tall."""
    pairs = list(symbols)
    if in_order_made and pairs == sorted(pairs, key=lambda pair: pair[::-1]):
        return "xy"
    from_text = all(type(symbol) is str for symbol in symbols.values())
    if in_order_made and pairs == sorted(pairs) and (from_text or spans[0] == spans[1]):
        return "rc"
    return "xy" if spans[0] >= spans[1] else "rc"


def _align(candidate: Candidate, tables: list[Candidate]) -> None:
    """If it was made from a table, that tells its size and which way up it is."""
    other = "rc" if candidate.subscripts == "xy" else "xy"
    for table, turned in _trials(tables):
        rows, (left, top) = candidate.rows, candidate.origin
        if turned:
            rows, left, top = [list(row) for row in zip(*rows, strict=True)], top, left
        meanings: dict[Any, set[Any]] = defaultdict(set)
        filled = [[ABSENT] * len(table.rows[0]) for _ in table.rows]
        if (
            min(left, top) < 0
            or table.symbol((left + len(rows[0]) - 1, top + len(rows) - 1)) is None
        ):
            continue
        for y, row in enumerate(rows):
            filled[top + y][left : left + len(row)] = row
        for row, theirs in zip(filled, table.rows, strict=True):
            for symbol, source in zip(row, theirs, strict=True):
                meanings[source].add(symbol)
        if all(len(each) == 1 for each in meanings.values()) and len(meanings) <= 40:
            was = candidate.origin
            candidate.links = [
                (_moved(a, was, turned), _moved(b, was, turned)) for a, b in candidate.links
            ]
            candidate.rows, candidate.origin, candidate.aligned = filled, (0, 0), True
            candidate.subscripts = other if turned else candidate.subscripts
            return


def _trials(tables: list[Candidate]) -> Iterator[tuple[Candidate, bool]]:
    return (
        (table, turned) for table in tables[:8] if not table.is_blank for turned in (False, True)
    )


def _moved(cell: Cell, origin: Cell, turned: bool) -> Cell:
    x, y = cell[0] + origin[0], cell[1] + origin[1]
    return (y, x) if turned else (x, y)
