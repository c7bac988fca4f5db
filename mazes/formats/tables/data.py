"""Find the maze in another program's data: nested lists and dicts, under any key."""

import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from mazes.core.errors import MazeError
from mazes.core.grid import Cell
from mazes.core.maze import Maze
from mazes.formats import lines, text_file
from mazes.formats.tables import records
from mazes.recognise import bitmasks, legend, stated, symbols, table
from mazes.recognise.meanings import Choices, ParsedMaze
from mazes.system import progress

NO_GRID = (
    "There is no maze in this data. It needs rows of symbols, of squares with a wall flag, or of "
    "cells with a flag for each wall."
)
_MAZE = re.compile(r"maze|grid|map|board|layout|labyr|labir|level|cells|tiles|matrix")
_NOT_MAZE = re.compile(r"solution|solved|path|route|visited|dist|moves|direction|colou?r|^__")
_COSTS = re.compile(r"(cell|tile|move|terrain)?_?(cost|weight)s?_?(map|grid|matrix|table)?")
_ENDS = {
    "start": r"start|begin|entr|source|origin|init|player",
    "goal": r"goal|end|exit|finish|target|dest",
}
_ONLY_AN_END = r"(ance|y|ial|ination)?_?(pos|position|cell|point|state|x|y|row|col)?s?"

ReadText = Callable[[str, Choices], ParsedMaze]


class FoundGrid(NamedTuple):
    key: str
    rows: Any  # a list of rows, or a text
    beside: dict[str, Any]  # the keys round it, in lower case


def grids(data: Any, key: str = "", beside: Any = None, depth: int = 0) -> Iterator[FoundGrid]:
    beside = beside or {}
    if isinstance(data, str) and data.strip().count("\n") > 1:
        yield FoundGrid(key, data, beside)
    elif depth > 5:
        return
    elif isinstance(data, dict):
        own = {str(name).lower(): value for name, value in data.items()}
        for name, value in own.items():
            if not _NOT_MAZE.search(name):
                yield from grids(value, name, beside | own if len(own) < 99 else {}, depth + 1)
    elif isinstance(data, list | tuple) and data:
        if rows := _rows(data, beside, depth):
            yield FoundGrid(key, rows, beside)
        elif isinstance(data[0], list | tuple | dict | str):
            for item in data[:1000]:
                yield from grids(item, key, beside, depth + 1)


def _rows(data: Any, beside: dict[str, Any], depth: int) -> Any:
    """The list as rows, if it is a grid."""
    if all(isinstance(row, dict) and len(row) == 1 for row in data):
        data = [next(iter(row.values())) for row in data]  # [{"row": [...]}, ...]
    first = data[0]
    if _is_line(first):
        return data if _is_drawing(data) and (len(data) > 1 or not depth) else None
    if isinstance(first, list | tuple):
        return data if _is_table(data, depth) else None
    if isinstance(first, dict):
        if not records.is_cell(first):
            return None
        if placed := records.by_place(data):
            return placed
    return _cut_into_rows(data, beside)


def _is_line(value: Any) -> bool:
    return isinstance(value, str) and len(value) > 1 and value not in symbols.WORDS


def _is_drawing(texts: Any) -> bool:
    """Whether all are strings, and the first is one line of squares, and not of words."""
    first = texts[0]
    if not all(isinstance(text, str) for text in texts) or "\n" in first.strip():
        return False
    return len(set(first)) < max(3, 0.6 * len(first)) or not text_file.WORD.search(first)


def _is_table(rows: Any, depth: int) -> bool:
    """Whether these lists hold squares, and not further grids or a few pairs of numbers."""
    first = rows[0]
    if not first or not _widths(rows):
        return False
    if records.is_cell(first[0]):
        return True
    is_drawing = len(first) > 1 and _is_line(first[0]) and _is_drawing(first)
    if is_drawing or isinstance(first[0], list | tuple | dict):
        return False
    return not depth or (len(first) > 2 and len(rows) > 1)


def _cut_into_rows(squares: Any, beside: dict[str, Any]) -> Any:
    """A flat list as rows, if a key beside it gives their width."""
    for key in "width", "cols", "columns", "w", "size":
        width = beside.get(key)
        if type(width) is int and 2 < width < len(squares) and len(squares) % width == 0:
            return [squares[at : at + width] for at in range(0, len(squares), width)]
    return None


def read(data: Any, choices: Choices, read_text: ReadText) -> ParsedMaze | None:
    """The maze in the data, or None if there is no grid in it."""
    if not (found := _likeliest_grids(data)):
        return None
    grid = text_file.pick(found, choices.nth)
    choices, pairs = choices._replace(nth=None), _ends(grid)
    costs = {} if choices.costs is False else _costs_beside(grid)
    if any(map(_widths, costs.values())):
        choices = choices._replace(costs=False)  # the grid's own numbers are not the costs
    if isinstance(grid.rows, str):
        parsed = stated.apply(read_text(grid.rows, choices), pairs, choices)
    else:
        parsed = of_rows(grid.rows, choices, pairs, read_text)
    for key, rows in costs.items():
        progress.remark(_take_costs(parsed.maze, key, rows))
    return parsed


def _likeliest_grids(data: Any) -> list[FoundGrid]:
    """Those whose keys most suggest a maze."""
    found = list(grids(data))
    keys = [grid.key for grid in found]
    if sum("wall" in key for key in keys) > 1 and len(set(keys)) > 1:
        raise MazeError(NO_GRID)  # the horizontal walls in one list, and the vertical in another
    found = [grid for grid in found if not _COSTS.fullmatch(grid.key)] or found
    return [grid for grid in found if _MAZE.search(grid.key)] or found


def _costs_beside(grid: FoundGrid) -> dict[str, Any]:
    named = {key: grid.beside[key] for key in filter(_COSTS.fullmatch, grid.beside)}
    named.pop(grid.key, None)
    return {key: it for key, it in named.items() if it and isinstance(it, list | tuple | dict)}


def _widths(rows: Any) -> list[int]:
    """The length of each row, if it is a list of lists."""
    return list(map(len, rows)) if all(isinstance(row, list | tuple) for row in rows) else []


def _take_costs(maze: Maze, key: str, rows: Any) -> str:
    """Give the maze the costs in a table beside its grid, and say what became of them."""
    if _widths(rows) != [maze.width] * maze.height:
        return f'"{key}" is ignored: it is not {maze.height} rows of {maze.width} costs.'
    if not records.set_costs(maze, rows):
        return f'"{key}" is ignored: not all are whole numbers from 1 to 255.'
    return f'Read "{key}" as the cost of entering each cell.'


def _is_symbol_in(rows: Any, value: Any) -> bool:
    """Whether a key such as "start": "S" only says how an end is marked."""
    if type(value) not in (str, int) or value == "":
        return False
    return any((str(value) if isinstance(row, str) else value) in row for row in rows)


def of_rows(
    rows: Any, choices: Choices, pairs: list[stated.StatedEnds], read_text: ReadText
) -> ParsedMaze:
    """Rows of entries, or rows that are strings."""
    if isinstance(rows[0], str):
        rows = [text_file.simplified(row).rstrip("\r\n") for row in rows]
        separated = all(re.fullmatch(r"\s*(\S{1,3}([,;\t] ?| ))+\S{0,3}", row[:99]) for row in rows)
        if (separated and len(rows) > 1) or lines.claim(text_file.sample(rows)):
            return stated.apply(read_text("\n".join(rows), choices), pairs, choices)
        found = table.of_text(rows, max(map(len, rows)))
    elif rows[0] and records.is_cell(rows[0][0]):
        return records.read(rows, choices, pairs)
    else:
        try:
            found = table.of_rows(rows)
        except TypeError:
            raise MazeError("An entry of this grid is a list or a dict, not a symbol.") from None
    return bitmasks.read(found, choices, pairs) or legend.read(found, choices, pairs)


def _ends(grid: FoundGrid) -> list[stated.StatedEnds]:
    """The ends, from "start": [1, 2], "goal": {"row": 3, "col": 4}, "end_x": 5 and the like."""
    ends, known = {}, False
    for end, prefix in _ENDS.items():
        named = {name: value for name, value in grid.beside.items() if re.match(prefix, name)}
        split = {re.sub(rf"^({prefix})(ance|y)?_?", "", name): named[name] for name in named}
        sure = [name for name in named if re.fullmatch(f"({prefix}){_ONLY_AN_END}", name)]
        if found := next(filter(None, map(_cell, [*named.values(), split])), None):
            ends[end], known = found[0], known or found[1]
        elif sure and not _is_symbol_in(grid.rows, named[sure[0]]):
            progress.remark(f'"{sure[0]}" is not one cell of two whole numbers, so it is ignored.')
    return stated.pairs(ends, stated.X_Y if known else "", known)


def _cell(value: Any) -> tuple[Cell, bool] | None:
    """The two numbers in a value, and whether it says that they are x and y."""
    if isinstance(value, list | tuple) and len(value) == 1:
        value = value[0]  # a list of goals that holds one
    if isinstance(value, dict):
        cell = records.place({name: _whole(part) for name, part in value.items()})
        return cell and (cell, True)
    if isinstance(value, str):
        value = re.findall(r"\d{1,9}", value[:40])
    match list(map(_whole, value[:3])) if isinstance(value, list | tuple) else None:
        case [int(a), int(b)] if type(a) is type(b) is int:
            return (a, b), False
    return None


def _whole(value: Any) -> Any:
    """2.0 and "2" as 2, and anything else as it is."""
    if isinstance(value, float | str) and symbols.is_whole(symbol := symbols.of(value)):
        return int(symbol)
    return value
