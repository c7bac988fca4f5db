"""The forms in which people lay out a maze's cells: rows, a text, a dict, a set and so on.

A form finds the entry for each cell. What an entry means is decided later: it is a symbol for wall
or floor, or it tells which sides of the cell are open (`sides.py`).

To add a form, write its class and add it to FORMS.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from enum import Enum
from importlib import import_module
from itertools import chain
from operator import itemgetter
from typing import Any, NamedTuple

from mazes.recognise.values import Pair, as_pair, attributes, place_of

MOST_CELLS = 2_000_000
_SPARSEST = 400  # cells for each that a dict or set names

Rows = list[list[Any]]
KeyWriter = Callable[[Pair], Any]  # writes a cell, given as (x, y), as the script would


class Presence(Enum):
    """The entry of a cell that has no value of its own."""

    ABSENT = "nothing"  # a dict or a set leaves it out, or it is past the end of a short row
    LISTED = "listed"  # a set holds it

    __hash__ = object.__hash__  # an Enum's own is slow


ABSENT, LISTED = Presence.ABSENT, Presence.LISTED


class Sheet(NamedTuple):
    """The entries of a value: that for `value[a][b]` or `value[a, b]` is in row a and column b."""

    rows: Rows
    origin: Pair = (0, 0)  # the a and b of the first entry

    @property
    def shape(self) -> Pair:
        return len(self.rows), len(self.rows[0])

    def turned(self) -> "Sheet":
        """With b for the row and a for the column."""
        return Sheet([list(row) for row in zip(*self.rows, strict=True)], self.origin[::-1])

    def entries(self) -> Iterator[tuple[Pair, Any]]:
        top, left = self.origin
        for a, row in enumerate(self.rows, top):
            for b, entry in enumerate(row, left):
                yield (a, b), entry


class Form:
    description = ""
    is_keyed = False  # if so, nothing in the value itself says which number is the row

    def recognise(self, value: Any) -> Sheet | None:
        """The entries of a value, if it is in this form."""
        raise NotImplementedError

    def write(self, rows: Rows, key: KeyWriter) -> Any:
        """The value that has these entries."""
        raise NotImplementedError


class Lists(Form):
    """
    >>> Lists().recognise([[0, 1], (1, 0)]).rows
    [[0, 1], [1, 0]]
    """

    description = "lists"

    def recognise(self, value: Any) -> Sheet | None:
        return _padded(value) if _holds_only(value, list | tuple, list | tuple) else None

    def write(self, rows: Rows, key: KeyWriter) -> Any:
        return rows


class Strings(Form):
    """
    >>> Strings().recognise(["#.", ".#"]).rows
    [['#', '.'], ['.', '#']]
    """

    description = "a list of strings"

    def recognise(self, value: Any) -> Sheet | None:
        if not _holds_only(value, list | tuple, str):
            return None
        return _padded([line.rstrip("\r\n") for line in value])

    def write(self, rows: Rows, key: KeyWriter) -> Any:
        return ["".join(map(str, row)) for row in rows]


class Text(Form):
    r"""
    >>> Text().recognise("\n#.\n.#\n").rows
    [['#', '.'], ['.', '#']]
    """

    description = "one string"

    def recognise(self, value: Any) -> Sheet | None:
        return _padded(value.strip("\r\n").splitlines()) if isinstance(value, str) else None

    def write(self, rows: Rows, key: KeyWriter) -> Any:
        return "\n".join(Strings().write(rows, key))


class Array(Form):
    """
    >>> from numpy import eye
    >>> Array().recognise(eye(2, dtype=int)).rows
    [[1, 0], [0, 1]]
    """

    description = "a numpy array"

    def recognise(self, value: Any) -> Sheet | None:
        is_array = hasattr(value, "tolist") and hasattr(value, "shape")
        return Lists().recognise(value.tolist()) if is_array else None

    def write(self, rows: Rows, key: KeyWriter) -> Any:
        return import_module("numpy").array(rows)  # only for a script that imported it


class ByCell(Form):
    """
    >>> ByCell().recognise({(0, 0): "#", (0, 1): ".", (1, 0): ".", (1, 1): "#"}).rows
    [['#', '.'], ['.', '#']]
    """

    description = "a dict"
    is_keyed = True

    def recognise(self, value: Any) -> Sheet | None:
        if not isinstance(value, dict) or not (cells := _cells(value)):
            return None
        return _laid_out(dict(zip(cells, value.values(), strict=True)))

    def write(self, rows: Rows, key: KeyWriter) -> Any:
        entries = Sheet(rows).entries()
        return {key((x, y)): entry for (y, x), entry in entries if entry is not ABSENT}


class SetOfCells(Form):
    """It may hold the walls or the floor, and may stop short of the maze's far edges.

    >>> [[entry is LISTED for entry in row] for row in SetOfCells().recognise({(1, 1)}).rows]
    [[False, False], [False, True]]
    """

    description = "a set of cells"
    is_keyed = True

    def recognise(self, value: Any) -> Sheet | None:
        if not isinstance(value, set | frozenset | list | tuple) or not (cells := _cells(value)):
            return None
        return _laid_out({(0, 0): ABSENT} | dict.fromkeys(cells, LISTED))

    def write(self, rows: Rows, key: KeyWriter) -> Any:
        return set(ByCell().write(rows, key))


class ListOfRooms(Form):
    """One flat list of objects, each of which knows where it is.

    >>> rooms = [{"x": x, "y": y, "seen": False} for y in range(2) for x in range(3)]
    >>> ListOfRooms().recognise(rooms).shape
    (3, 2)
    """

    description = "a list of rooms"
    is_keyed = True

    def recognise(self, value: Any) -> Sheet | None:
        if not isinstance(value, list | tuple) or not value:
            return None
        if len(value[0] if isinstance(value[0], dict) else attributes(value[0])) < 3:
            return None
        rooms = {place: room for room in value if (place := place_of(room))}
        sheet = _laid_out(rooms) if len(rooms) == len(value) else None
        return sheet if sheet and sheet.shape[0] * sheet.shape[1] == len(rooms) else None


class PairsOfCells(Form):
    """Passages, or walls. A cell's entry is the set of cells that it is paired with.

    >>> PairsOfCells().recognise([((0, 0), (0, 1))]).rows
    [[{(0, 1)}, {(0, 0)}]]
    """

    description = "pairs of cells"
    is_keyed = True

    def recognise(self, value: Any) -> Sheet | None:
        if not _holds_only(value, set | frozenset | list | tuple, tuple | list | frozenset):
            return None
        partners: dict[Pair, set[Pair]] = defaultdict(set)
        for item in value:
            cells = _cells(item) or _cells([list(item)[:2], list(item)[2:]])
            if len(cells) != 2 or sum(abs(a - b) for a, b in zip(*cells, strict=True)) != 1:
                return None
            partners[cells[0]].add(cells[1])
            partners[cells[1]].add(cells[0])
        return _laid_out(partners, set())


class TwoTables(Form):
    """The walls between columns, and those between rows. A cell's entry is one from each.

    >>> TwoTables().recognise(([[1], [0]], [[0, 0]])).rows
    [[(1, 0), (None, 0)], [(0, None), (None, None)]]
    """

    description = "two tables of walls"

    def recognise(self, value: Any) -> Sheet | None:
        if not _holds_only(value, list | tuple, object) or len(value) != 2:
            return None
        first, second = (Lists().recognise(table) or Array().recognise(table) for table in value)
        if not first or not second:
            return None
        heights, widths = zip(first.shape, second.shape, strict=True)
        if max(heights) - min(heights) > 1 or max(widths) - min(widths) > 1:
            return None
        one, other = dict(first.entries()), dict(second.entries())
        columns, rows = range(max(widths)), range(max(heights))
        return Sheet([[(one.get((a, b)), other.get((a, b))) for b in columns] for a in rows])


class TwoTablesWithBorder(TwoTables):
    """The tables have the far walls too, so they are one longer than the maze.

    >>> TwoTablesWithBorder().recognise(([[1, 0, 1]], [[1, 1], [1, 1]])).rows
    [[(1, 1), (0, 1)]]
    """

    def recognise(self, value: Any) -> Sheet | None:
        sheet = super().recognise(value)
        if not sheet or min(sheet.shape) < 2:
            return None
        *rows, last = sheet.rows
        edges = [*zip(*last[:-1], strict=True), *zip(*(row[-1] for row in rows), strict=True)]
        is_wall = all(
            max(map(edge.count, edge)) >= max(1, len(edge) - 1) for edge in edges
        )  # or a door
        return Sheet([row[:-1] for row in rows]) if is_wall else None


FORMS: dict[str, Form] = {
    "lists": Lists(),
    "strings": Strings(),
    "text": Text(),
    "array": Array(),
    "dict": ByCell(),
    "set": SetOfCells(),
    "rooms": ListOfRooms(),
    "pairs": PairsOfCells(),
    "two tables": TwoTables(),
    "two tables with a border": TwoTablesWithBorder(),
}


def sheets_of(value: Any) -> Iterator[tuple[Form, Sheet]]:
    """Each form that a value could be in."""
    for form in FORMS.values():
        if sheet := form.recognise(value):
            yield form, sheet


def _holds_only(value: Any, container: Any, item: Any) -> bool:
    return isinstance(value, container) and all(isinstance(part, item) for part in value)


def _padded(lines: Collection[Collection[Any]]) -> Sheet | None:
    """None if there is too much, or if half of it would be padding."""
    rows = [list(line) for line in lines]
    while rows and not rows[-1]:
        rows.pop()
    width = max(map(len, rows), default=0)
    if not 2 <= width * len(rows) <= min(MOST_CELLS, 2 * sum(map(len, rows))):
        return None
    return Sheet([row + [ABSENT] * (width - len(row)) for row in rows])


def _cells(keys: Collection[Any]) -> list[Pair]:
    """Their pairs, if all of them are cells. Among complex numbers, 3 is 3 + 0j."""
    kinds = set(map(type, keys))
    are_pairs = kinds == {tuple} and set(map(len, keys)) == {2}
    if are_pairs and set(map(type, chain.from_iterable(keys))) == {int}:  # a quick way for most
        return list(keys)
    has_complex = complex in kinds
    cells = []
    for key in keys:
        if not (cell := as_pair(key + 0j if has_complex and type(key) is int else key)):
            return []
        cells.append(cell)
    return cells


def _laid_out(entries: dict[Pair, Any], rest: Any = ABSENT) -> Sheet | None:
    if not entries:
        return None
    axes = (set(map(itemgetter(at), entries)) for at in (0, 1))
    rows, columns = (range(min(axis), max(axis) + 1) for axis in axes)
    if (
        not 2
        <= (rows.stop - rows.start) * (columns.stop - columns.start)
        <= min(MOST_CELLS, _SPARSEST * len(entries))
    ):
        return None
    table = [[entries.get((a, b), rest) for b in columns] for a in rows]
    return Sheet(table, (rows[0], columns[0]))
