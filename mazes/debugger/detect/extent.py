"""The size of a maze that is a set of its walls or of its floor, which has no size of its own."""

import ast
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise

from mazes.debugger.detect.candidates import Candidate
from mazes.debugger.detect.cells import Pair, pair_of
from mazes.debugger.detect.evidence import Evidence
from mazes.debugger.detect.names import Name
from mazes.debugger.detect.reading import scans
from mazes.debugger.detect.walls import ABSENT, LISTED


def shown_order(evidence: Evidence, candidate: Candidate) -> str | None:
    """The order of its cells, if the run prints it, or uses them as subscripts of a matrix."""
    for objects in evidence.reads.values():
        keys = _pairs(objects[candidate.value].keys) if candidate.value in objects else []
        if scans(keys):
            return "rc" if keys[0][0] == keys[1][0] else "xy"
    for history in evidence.histories.values():
        lead = sum(
            (key == each.key) - (key == each.key[::-1])
            for each in (history.added if history.before else ())
            if pair_of(each.key)
            for key in [key for value, key in each.reads if value == candidate.value][-1:]
        )
        if lead:
            return "rc" if lead > 0 else "xy"
    return None


def widened(evidence: Evidence, names: list[Name], candidate: Candidate) -> Candidate:
    """As far as the search went, or the script's own limits would let it go."""
    width, height = len(candidate.rows[0]), len(candidate.rows)
    held: list[Pair] = []
    for name in names:
        for value in name.values[:2] + name.values[-1:]:
            obj, history = evidence.state.object_at(value), evidence.histories.get(value)
            if obj and history and history.added and value != candidate.value:
                held += _pairs([each.key for each in history.added] if history.before else obj.data)
    stood = [candidate.cell(pair, candidate.subscripts) for pair in held]
    if sum(candidate.symbol(cell) == LISTED for cell in stood) > len(stood) / 2:  # it is the floor
        if LISTED not in (
            *candidate.rows[0],
            *(row[0] for row in candidate.rows),
        ):
            # in a ring of wall
            width, height = width + 1, height + 1
        stood = []
    wide = min(max([width, *(x + 1 for x, _ in stood)]), 4 * width + 20)
    tall = min(max([height, *(y + 1 for _, y in stood)]), 4 * height + 20)
    # The search may hold a cell just past a limit, if it tests each as it takes it.
    for x, y in _limits(evidence, candidate):
        if max(width, wide - 1) <= x <= 2 * wide + 2 and max(height, tall - 1) <= y <= 2 * tall + 2:
            wide, tall = x, y
            break
    rows = [row + [ABSENT] * (wide - len(row)) for row in candidate.rows]
    return replace(candidate, rows=rows + [[ABSENT] * wide for _ in range(tall - len(rows))])


def _pairs(keys: Iterable[object]) -> list[Pair]:
    return [*filter(None, map(pair_of, keys))]


def _limits(evidence: Evidence, candidate: Candidate) -> Iterator[Pair]:
    """Each width and height that tests such as `x < width` and `y < height` may stand for."""
    known = {name: value for (_, name), value in evidence.first_put.items()}
    for reads in candidate.search:
        for frame, _ in reads.frames:
            known |= evidence.state.variables(frame)
    for source in evidence.trace.sources:
        sizes = [
            (statement.lineno, size)
            for statement in sorted(source.statements, key=lambda each: each.lineno)
            for part in ast.iter_child_nodes(statement)
            if isinstance(part, ast.expr)
            for test in ast.walk(part)
            for size in _sizes(test, known)
        ]
        pairs = [(next_line - line, a, b) for (line, a), (next_line, b) in pairwise(sizes)]
        for apart, a, b in sorted(pairs, key=lambda pair: pair[0]):
            if apart <= 6:
                yield from [(a, b), (b, a)] if candidate.subscripts == "xy" else [(b, a), (a, b)]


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
