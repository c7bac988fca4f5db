"""Writing a maze as the lists, strings, dict or set that a solver takes, and reading one back."""

import os
from collections.abc import Callable
from enum import Enum
from itertools import islice
from typing import Any, NamedTuple

from mazes.core.grid import Cell
from mazes.core.maze import Maze
from mazes.recognise.forms import ABSENT, FORMS, LISTED, Rows, Sheet
from mazes.recognise.values import Pair, as_pair
from mazes.running.conventions.convention import GridStyle, our_cell, pair

# The shared form of each of ours that has another name
_SHARED = {"file": "text", "walls": "set", "floors": "set", "graph": "dict"}


class Member(str):
    """A member of one of the script's Enums, which are made anew for each maze: "Tile.WALL"."""

    def __repr__(self) -> str:
        return str(self)


class Sample(NamedTuple):
    """A grid that was found in a script. Its style has no symbols yet."""

    rows: Rows
    style: GridStyle

    @property
    def size(self) -> tuple[int, int]:
        return len(self.rows[0]), len(self.rows)


def rows_of(style: GridStyle, maze: Maze) -> Rows:
    rows = [[style.wall] * maze.width for _ in range(maze.height)]
    for x, y in maze.cells:
        rows[y][x] = type(style.floor)(int(maze.cost((x, y)))) if style.costs else style.floor
        if 0 <= (other := int(maze.cost((x, y))) - 2) < len(style.others):
            rows[y][x] = style.others[other][0]
    for (x, y), mark in (maze.start, style.start), (maze.goal, style.goal):
        if mark is not None:
            rows[y][x] = mark
    return rows


def spell(style: GridStyle, maze: Maze) -> Any:
    """The maze as the script takes it. For a file, that is its text."""

    def key(cell: Cell) -> Any:
        return complex(*pair(style, cell)) if style.complex else pair(style, cell)

    def keyed(cell: Cell) -> Any:
        if (cell in maze) == (style.form == "walls"):
            return ABSENT
        return list(map(key, maze.neighbors(cell))) if style.form == "graph" else LISTED

    rows = rows_of(style, maze)
    if style.has_no_symbols:
        rows = [[keyed((x, y)) for x in range(maze.width)] for y in range(maze.height)]
    elif style.separator:
        rows = [[style.separator.join(map(str, row))] for row in rows]
    return FORMS[_SHARED.get(style.form, style.form)].write(rows, key)


def watched(grid: Any, style: GridStyle, on_read: Callable[[Cell], None]) -> Any:
    """The same grid, but telling of each square that is read, if its form allows."""

    def tell(value: Any, method: str, cell_of: Callable[[Any], Cell | None]) -> Any:
        def read(self: Any, key: Any, *more: Any) -> Any:
            found = getattr(type(value), method)(self, key, *more)
            if cell := cell_of(key):
                on_read(cell)
            return found

        def get(self: Any, key: Any, default: Any = None) -> Any:
            return read(self, key) if key in self else default

        methods: dict[str, Any] = {method: read}
        if isinstance(value, dict):
            methods["get"] = get
        kind = type(type(value).__name__, (type(value),), methods)
        return value.view(kind) if style.form == "array" else kind(value)

    def by_key(key: Any) -> Cell | None:
        cell = as_pair(key)
        return cell and (cell[::-1] if style.form == "array" else our_cell(style, cell))

    def in_row(y: int) -> Callable[[Any], Cell | None]:
        return lambda x: (x, y) if isinstance(x, int) else None

    if style.form in ("lists", "strings"):
        return [tell(row, "__getitem__", in_row(y)) for y, row in enumerate(grid)]
    if style.form in ("text", "file"):
        return grid
    return tell(grid, "__contains__" if isinstance(grid, set) else "__getitem__", by_key)


def recognise(value: Any) -> Sample | None:
    """The grid that a value holds, if it is one."""
    if isinstance(value, Sample):
        return value
    if isinstance(value, str):
        return _text(value)
    keys = value if isinstance(value, dict | set | frozenset | list | tuple) else ()
    if keys and all(isinstance(key, tuple | complex) and as_pair(key) for key in keys):
        return _keyed(value)
    sheets = ((form, FORMS[form].recognise(value)) for form in ("array", "strings", "lists"))
    return next((_table(sheet, GridStyle(form)) for form, sheet in sheets if sheet), None)


def _table(sheet: Sheet | None, style: GridStyle) -> Sample | None:
    plain = int, float, str, Enum, type(None)
    if not sheet or min(sheet.shape) < 2:
        return None
    if any(entry is ABSENT or not isinstance(entry, plain) for _, entry in sheet.entries()):
        return None
    return Sample([list(map(_symbol, row)) for row in sheet.rows], style)


def _symbol(value: Any) -> Any:
    return Member(f"{type(value).__name__}.{value.name}") if isinstance(value, Enum) else value


def _text(text: str, form: str = "text") -> Sample | None:
    if form == "text" and "\n" not in text and os.path.isfile(text):
        with open(text, encoding="utf-8", errors="replace") as file:
            return _text(file.read(1_000_000), "file")
    lines = text.strip("\n").splitlines()
    separator = "," if "," in text else ""
    if all(set(line[1::2]) == {" "} for line in lines):
        separator = " "
    rows = [line.split(separator) if separator else list(line) for line in lines]
    return _table(FORMS["lists"].recognise(rows), GridStyle(form, separator=separator))


def _keyed(value: Any) -> Sample | None:
    """A set is taken for one of walls. A dict was filled in reading order."""
    form = "dict" if isinstance(value, dict) else "walls"
    sheet = FORMS[_SHARED.get(form, form)].recognise(value)
    if not sheet or min(sheet.origin) < 0 or (form == "dict" and len(value) < 4):
        return None  # they may be steps
    first_numbers = {cell[0] for cell in map(as_pair, islice(value, 2)) if cell}
    order = "rc" if form == "dict" and len(first_numbers) == 1 else "xy"
    if form == "dict" and all(isinstance(near, list | set | tuple) for near in value.values()):
        form = "graph"

    def symbol(entry: Any) -> Any:
        if form == "dict":
            return None if entry is ABSENT else entry
        return int((entry is ABSENT) == (form == "graph"))

    sheet = padded(sheet if order == "rc" else sheet.turned(), (0, 0), (2, 2))
    style = GridStyle(form, order=order, complex=isinstance(next(iter(value)), complex))
    return _table(Sheet([list(map(symbol, row)) for row in sheet.rows]), style)


def padded(sheet: Sheet, origin: Pair, shape: Pair) -> Sheet:
    """A dict or a set may name no cell in its outer rows."""
    entries = dict(sheet.entries())
    rows, columns = (
        range(min(first, other), max(first + length, other + other_length))
        for first, length, other, other_length in zip(
            origin, shape, sheet.origin, sheet.shape, strict=True
        )
    )
    table = [[entries.get((a, b), ABSENT) for b in columns] for a in rows]
    return Sheet(table, (rows[0], columns[0]))
