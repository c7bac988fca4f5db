"""The size of a maze that is a dict or a set, which may stop short of its edges."""

import ast
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from mazes.debugger.detect.grids import ScriptGrid, resized
from mazes.debugger.detect.moves import order_by_name
from mazes.debugger.detect.names import Name
from mazes.recognise.forms import ABSENT, FORMS, LISTED, Sheet
from mazes.recognise.values import Pair

_MOST_SYMBOLS = 40
_LINES_APART = 6  # of two tests that are for the width and the height


def extend(grid: ScriptGrid, others: list[ScriptGrid], names: list[Name]) -> None:
    """Give it the size of the table that it was made from; or else, if it is a set, of the run."""
    tables = [other for other in others if not other.form.is_keyed and not other.rooms]
    for table in tables[:8]:
        first = table.moments[0].sheet
        for is_turned, source in (False, first), (True, first.turned()):
            if _is_made_from(grid.sheet, source):
                grid.sheet = resized(grid.sheet, (0, 0), source.shape)
                grid.like, grid.is_turned_from_like = table, is_turned
                return
    if grid.form is FORMS["set"] and grid.walks:
        grid.sheet = resized(grid.sheet, grid.sheet.origin, _shape_of_set(grid, names))


def _is_made_from(sheet: Sheet, source: Sheet) -> bool:
    """Whether each of the source's symbols always goes with the same entry, or with none."""
    ends = [low + size for low, size in zip(sheet.origin, sheet.shape, strict=True)]
    if min(sheet.origin) < 0 or ends[0] > source.shape[0] or ends[1] > source.shape[1]:
        return False
    meanings: dict[Any, Any] = {}
    for entries, symbols in zip(
        resized(sheet, (0, 0), source.shape).rows, source.rows, strict=True
    ):
        if not all(issubclass(kind, int | float | str) for kind in set(map(type, symbols))):
            return False
        row = [entry if isinstance(entry, str) else entry is ABSENT for entry in entries]
        for symbol, meaning in set(zip(symbols, row, strict=True)):
            if meanings.setdefault(symbol, meaning) != meaning:
                return False
    return len(meanings) <= _MOST_SYMBOLS and len(set(meanings.values())) > 1


def _shape_of_set(grid: ScriptGrid, names: list[Name]) -> Pair:
    """As far as the search went, or the script's own limits would let it go."""
    (top, left), (height, width) = grid.sheet.origin, grid.sheet.shape
    listed = {pair for pair, entry in grid.sheet.entries() if entry is LISTED}
    held = _held(grid, names)
    if 2 * sum(pair in listed for pair in held) > len(held):  # it is the floor
        if all(a > top and b > left for a, b in listed):  # in a ring of wall
            height, width = height + 1, width + 1
        held = []
    tall = min(max([height, *(a + 1 - top for a, _ in held)]), 4 * height + 20)
    wide = min(max([width, *(b + 1 - left for _, b in held)]), 4 * width + 20)
    # The search may hold a cell just past a limit, if it tests each as it takes it.
    for a, b in _limits(grid):
        if max(height, tall - 1) <= a <= 2 * tall + 2 and max(width, wide - 1) <= b <= 2 * wide + 2:
            return a, b
    return tall, wide


def _held(grid: ScriptGrid, names: list[Name]) -> list[Pair]:
    """The cells that the run put into other containers."""
    held: list[Pair] = []
    for value in {value for name in names for value in name.values[:2] + name.values[-1:]}:
        obj, history = grid.evidence.state.object_at(value), grid.evidence.history(value)
        if obj and history.added and value != grid.value:
            is_matrix = history.before and obj.is_sequence
            held += grid.pairs([added.key for added in history.added] if is_matrix else obj.data)
    return held


def _limits(grid: ScriptGrid) -> Iterator[Pair]:
    """Each shape that tests such as `x < width` and `y < height` may stand for."""
    evidence = grid.evidence
    known = {name: value for (_, name), value in evidence.first_put.items()}
    for reads in grid.walks:
        for frame, _ in reads.frames:
            known |= evidence.state.variables(frame)
    order = next((moves.named for moves in grid.moves if moves.named), None)
    for source in evidence.trace.sources:
        sizes = [
            (statement.lineno, size, _axis(test))
            for statement in sorted(source.statements, key=lambda statement: statement.lineno)
            for part in ast.iter_child_nodes(statement)
            if isinstance(part, ast.expr)
            for test in ast.walk(part)
            for size in _sizes(test, known)
        ]
        pairs = [(last - first, a, b, axis) for (first, a, axis), (last, b, _) in pairwise(sizes)]
        for apart, a, b, axis in sorted(pairs, key=lambda pair: pair[0]):
            if apart <= _LINES_APART:
                yield from (
                    [(b, a), (a, b)] if axis and order and axis != order else [(a, b), (b, a)]
                )


def _axis(test: ast.AST) -> str | None:
    """The order in which the number that it tests would come first, if its name tells."""
    tested = [test.left, *test.comparators][-2] if isinstance(test, ast.Compare) else test
    return order_by_name(ast.unparse(tested).rpartition("_")[2].removeprefix("n"))


def _sizes(test: ast.AST, known: dict[str, object]) -> Iterator[int]:
    if isinstance(test, ast.Compare) and not isinstance(test.left, ast.Call):
        sign, limit = test.ops[-1], test.comparators[-1]
        name = ast.unparse(limit).rpartition(".")[2]
        size = limit.value if isinstance(limit, ast.Constant) else known.get(name)
        if type(size) is int and size > 1:
            if isinstance(sign, ast.Lt | ast.GtE):
                yield size
            elif isinstance(sign, ast.LtE | ast.Gt):
                yield size + 1
