"""Writing a maze as the lists, strings, dict or set that a solver takes, and reading one back."""

import os
from collections.abc import Callable
from enum import Enum
from importlib import import_module
from numbers import Real
from typing import Any, NamedTuple

from mazes.core.grid import Cell
from mazes.core.maze import Maze
from mazes.running.conventions.convention import GridStyle, our_cell, pair

Rows = list[list[Any]]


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
    for (x, y), mark in (maze.start, style.start), (maze.goal, style.goal):
        if mark is not None:
            rows[y][x] = mark
    return rows


def spell(style: GridStyle, maze: Maze) -> Any:
    """The maze as the script takes it. For a file, that is its text."""

    def key(cell: Cell) -> Any:
        return complex(*pair(style, cell)) if style.complex else pair(style, cell)

    rows = rows_of(style, maze)
    every = ((x, y) for y in range(maze.height) for x in range(maze.width))
    lines = (style.separator.join(map(str, row)) for row in rows)
    match style.form:
        case "strings":
            return list(lines)
        case "text" | "file":
            return "\n".join(lines)
        case "array":
            return import_module("numpy").array(rows)  # only for a script that imported it
        case "dict":
            return {key((x, y)): rows[y][x] for x, y in every}
        case "walls":
            return {key(cell) for cell in every if cell not in maze}
        case "floors":
            return set(map(key, maze.cells))
        case "graph":
            return {key(cell): list(map(key, maze.neighbors(cell))) for cell in maze.cells}
    return rows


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


def as_pair(value: Any) -> Cell | None:
    if isinstance(value, complex):
        value = value.real, value.imag
    if isinstance(value, tuple | list) and len(value) == 2 and all(map(is_whole, value)):
        return int(value[0]), int(value[1])
    return None


def is_whole(value: Any) -> bool:
    if type(value) is int:
        return True
    return isinstance(value, Real) and not isinstance(value, bool) and float(value).is_integer()


def recognise(value: Any) -> Sample | None:
    """The grid that a value holds, if it is one."""
    if isinstance(value, Sample):
        return value
    if isinstance(value, str):
        return _text(value)
    if hasattr(value, "tolist") and hasattr(value, "shape"):
        return _table(value.tolist(), GridStyle("array"))
    if isinstance(value, dict):
        return _keyed(value)
    if isinstance(value, set | frozenset | list | tuple) and value:
        pairs = all(isinstance(each, tuple | complex) and as_pair(each) for each in value)
        if pairs:
            return _cells(value)
        if all(isinstance(row, str) for row in value) and not isinstance(value, set | frozenset):
            return _table([list(row) for row in value], GridStyle("strings"))
    return _table(value, GridStyle("lists"))


def _table(rows: Any, style: GridStyle) -> Sample | None:
    if not (isinstance(rows, list | tuple) and len(rows) > 1):
        return None
    if not all(isinstance(row, list | tuple) and len(row) == len(rows[0]) > 1 for row in rows):
        return None
    if not all(isinstance(each, int | float | str | Enum | None) for r in rows for each in r):
        return None
    return Sample([list(map(_symbol, row)) for row in rows], style)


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
    return _table(rows, GridStyle(form, separator=separator))


def _keyed(value: dict[Any, Any]) -> Sample | None:
    cells = [cell for key in value if (cell := as_pair(key)) and min(cell) >= 0]
    if len(cells) < 4 or len(cells) != len(value):
        return None
    order = "rc" if cells[0][0] == cells[1][0] else "xy"  # it was filled in reading order
    style = GridStyle("dict", order=order, complex=isinstance(next(iter(value)), complex))
    symbols = dict(zip((pair(style, cell) for cell in cells), value.values(), strict=True))
    if all(isinstance(each, list | set | tuple) for each in symbols.values()):
        return _laid_out(dict.fromkeys(symbols, 0), 1, style._replace(form="graph"))
    return _laid_out(symbols, None, style)


def _cells(value: Any) -> Sample | None:
    cells = [cell for each in value if (cell := as_pair(each))]
    if min(map(min, cells)) < 0:
        return None  # they are steps
    style = GridStyle("walls", order="xy", complex=isinstance(next(iter(value)), complex))
    return _laid_out(dict.fromkeys(cells, 1), 0, style)


def _laid_out(symbols: dict[Cell, Any], other: Any, style: GridStyle) -> Sample | None:
    width, height = (max(2, 1 + max(numbers)) for numbers in zip(*symbols, strict=True))
    if width * height > 1_000_000:
        return None
    return _table(
        [[symbols.get((x, y), other) for x in range(width)] for y in range(height)], style
    )
