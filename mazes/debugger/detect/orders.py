"""Which way up a script's maze is, and in which order the script writes a cell."""

from bisect import bisect
from typing import NamedTuple

from mazes.debugger.detect.candidates import Candidate
from mazes.debugger.detect.detected import WORDS
from mazes.debugger.detect.grids import ScriptGrid
from mazes.debugger.detect.moves import goes_by_rows, order_by_name
from mazes.debugger.trace.events import Category, Named, Value
from mazes.recognise.scorer import Clue, Lead, choose
from mazes.recognise.values import Pair

OTHER = {"rc": "xy", "xy": "rc"}
_SOON = 10  # steps from the end of a scan to its print


class WayUp(NamedTuple):
    maze: Candidate
    is_turned: bool  # whether the first subscript is the column

    def goes_by_rows(self, pairs: list[Pair]) -> bool:
        return goes_by_rows([pair[::-1] for pair in pairs] if self.is_turned else pairs)


def _has_sides_named_so(way: WayUp) -> bool:
    return bool(way.maze.thin and way.maze.thin.is_turned is way.is_turned)


def _is_copied_so(way: WayUp) -> bool:
    return bool(way.maze.grid.like) and way.maze.grid.is_turned_from_like == way.is_turned


def _is_printed_so(way: WayUp) -> bool:
    """By a line that scans it, or a loop that names each of its rows, as something is printed."""
    grid = way.maze.grid

    def prints(first: int, last: int) -> bool:
        steps = grid.evidence.prints
        return first >= way.maze.settled and bisect(steps, first - 1) < bisect(steps, last)

    for reads in grid.lines.values():
        is_printed = reads not in grid.walks and prints(reads.first, reads.visits[-1].last + _SOON)
        if is_printed and way.goes_by_rows(grid.pairs(reads.keys)):
            return True
    table = grid.evidence.state.object_at(grid.value)
    rows = [] if grid.form.is_keyed or not table else list(table.data)[:2]
    named = [grid.evidence.history(row).born for row in rows]
    return not way.is_turned and len(named) == 2 and prints(*named)


def _order_of_points(grid: ScriptGrid, value: Value, depth: int = 0) -> str | None:
    """By the first field of the first point in it, such as `Point(x, y)`, if it has keys."""
    obj = grid.evidence.state.object_at(value)
    if isinstance(value, Named) or (obj and obj.category == Category.OBJECT):
        return order_by_name(next(iter(obj.data if obj else value.fields), None))
    parts = obj.data if obj else value if isinstance(value, tuple) else ()
    is_inside = parts and grid.form.is_keyed and depth < 3
    return _order_of_points(grid, next(iter(parts)), depth + 1) if is_inside else None


def _is_named_so(way: WayUp) -> bool:
    grid = way.maze.grid
    names = [_order_of_points(grid, grid.value), *(moves.named for moves in grid.moves)]
    names += [guess.named for guess in way.maze.guesses]
    return ("xy" if way.is_turned else "rc") == next(filter(None, names), None)


def _is_made_so(way: WayUp) -> bool:
    grid = way.maze.grid
    if not (obj := grid.evidence.state.object_at(grid.value)) or not grid.form.is_keyed:
        return False
    return way.goes_by_rows(grid.pairs(list(obj.data)[:200]))


def _is_rows(way: WayUp) -> float:
    grid = way.maze.grid
    return 0 if way.is_turned or grid.form.is_keyed else 0.25 if grid.rooms else 1


def _is_wide(way: WayUp) -> bool:
    height, width = way.maze.grid.sheet.shape
    return way.is_turned == (height >= width)


UP_CLUES: list[Clue[WayUp]] = [
    Clue("its sides are named so", 6, _has_sides_named_so),
    Clue("so is the table that it was made from", 6, _is_copied_so),
    Clue("it is printed so", 3, _is_printed_so),
    Clue("a table is a list of rows", 2, _is_rows),
    Clue("its subscripts are named so", 1, _is_named_so),
    Clue("it was made a row at a time", 0.6, _is_made_so),
    Clue("it is wider than tall", 0.3, _is_wide),
]


class CellOrder(NamedTuple):
    maze: Candidate
    sign: int  # 1 if a cell's numbers are in the order of the subscripts, and -1 if not


def _fit_better(order: CellOrder) -> float:
    return min(1, max(0, order.sign * sum(guess.lead for guess in order.maze.guesses)))


def _is_held_so(order: CellOrder) -> bool:
    return order.sign * sum(moves.flipped for moves in order.maze.grid.moves) < 0


ORDER_CLUES: list[Clue[CellOrder]] = [
    Clue("the layers fit better so", 4, _fit_better),
    Clue("the cell in hand is so", 2, _is_held_so),
]


def orders_of(maze: Candidate, given: str | None) -> tuple[str, str, str | None]:
    """The order of its subscripts, that of the script's cells, and a doubt. `given` is --order."""
    grid = maze.grid
    way, _, lead = choose([WayUp(maze, False), WayUp(maze, True)], UP_CLUES, nothing=None)
    subscripts = "xy" if way and way.is_turned else "rc"
    is_by_name_alone = subscripts == "xy" and lead != Lead.CLEAR
    may_be_turned = is_by_name_alone and bool(grid.rooms) and not grid.form.is_keyed
    if given and (grid.is_keyed_by_cell or grid.form.is_keyed or may_be_turned):
        return given, given, None
    if grid.is_keyed_by_cell:
        return subscripts, subscripts, None
    if may_be_turned:
        doubt = "Its rows and columns may be the other way round. If so, use --order rc."
        return subscripts, subscripts, doubt
    if given:
        return subscripts, given, None
    return subscripts, *_order_of_cells(maze, subscripts)


def _order_of_cells(maze: Candidate, subscripts: str) -> tuple[str, str | None]:
    best, _, lead = choose([CellOrder(maze, 1), CellOrder(maze, -1)], ORDER_CLUES, nothing=None)
    order = OTHER[subscripts] if best and best.sign < 0 else subscripts
    if lead == Lead.CLEAR or not any(guess.lead for guess in maze.guesses):
        return order, None
    other = OTHER[order]
    return order, f"A cell may be {WORDS[other]} instead. If so, use --order {other}."
