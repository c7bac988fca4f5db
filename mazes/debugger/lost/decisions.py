"""Which way a test went in a run, which part of it settled that, and with what values."""

import ast
from collections.abc import Iterator
from typing import NamedTuple

from mazes.debugger.lost.lines import TracedLine, line_at, quoted, value_of, values_in
from mazes.debugger.trace import events
from mazes.debugger.trace.cursor import TraceCursor
from mazes.debugger.trace.objects import GONE

_LONGEST = 2000  # steps of one test


def _compared(test: ast.expr) -> Iterator[ast.expr]:
    match test:
        case ast.BoolOp(_, parts):
            yield from (operand for part in parts for operand in _compared(part))
        case ast.UnaryOp(ast.Not(), part):
            yield from _compared(part)
        case ast.Compare(left, [ast.In() | ast.NotIn()]):
            yield left
        case ast.Compare(left, _, others):
            yield from (left, *others)
        case ast.Call():
            yield from test.args[-2:]
        case _:
            yield test


class Decision(NamedTuple):
    """The part of a test that settled it."""

    line: TracedLine
    part: ast.expr
    outcome: bool
    words: str


class _Helper(NamedTuple):
    """A call that a test made."""

    name: str
    answer: bool | None
    last_test: TracedLine | None


Helpers = dict[ast.AST, _Helper]  # by the part of the test that made the call


def decision_at(cursor: TraceCursor, line: TracedLine, inside: bool = True) -> Decision | None:
    """If a helper settled it, the test `inside` that. None if the line crashed, or is no test."""
    if not line.test or not (run := _run(cursor, line)):
        return None
    calls, after, returned = run
    helpers = _matched(line.test, calls)
    cursor.seek(line.step)
    worked_out = _truth(cursor, line.test, helpers)
    seen = returned if isinstance(line.node, ast.Return) else _went_in(line, after)
    outcome = worked_out if seen is None else seen
    if outcome is None or worked_out not in (None, outcome):  # it changes what it reads
        return None
    part, outcome = _settling(cursor, line.test, outcome, helpers)
    values = values_in(cursor, line, list(_compared(part)))
    own = Decision(line, part, outcome, f"{quoted(cursor, line, part)} was {outcome}{values}")
    if inside and (helper := helpers.get(part)) and helper.last_test:
        return decision_at(cursor, helper.last_test) or own
    return own


def _run(
    cursor: TraceCursor, line: TracedLine
) -> tuple[list[_Helper], TracedLine, bool | None] | None:
    """Follow a test to its end. Gives its calls, the next line, and what it returned itself."""
    calls, before, last_test = [], line, None
    for step in range(line.step + 1, min(line.step + _LONGEST, cursor.trace.steps)):
        after = line_at(cursor, step)
        if cursor.raised:
            return None
        values = (event[1] for event in cursor.latest()[::-1] if event[0] == events.RETURN)
        # Several calls may end in one step, the deepest first.
        answers = {before.depth - up: it for up, it in enumerate(values) if type(it) is bool}
        if before.call and before.depth == line.depth + 1:
            last_test = before if before.test else last_test
            if after.call is not before.call and after.depth <= before.depth:
                name = before.call.function.rpartition(".")[2]
                calls.append(_Helper(name, answers.get(before.depth), last_test))
                last_test = None
        if after.depth <= line.depth:
            return calls, after, answers.get(line.depth)
        before = after
    return None


def _went_in(line: TracedLine, after: TracedLine) -> bool | None:
    """None if its body is on the same line, and so has no step of its own."""
    assert isinstance(line.node, ast.If | ast.While)
    first, last = line.node.body[0].lineno, line.node.body[-1].end_lineno or 0
    is_inside = line.encloses(after.call, after.number) and first <= after.number <= last
    return is_inside if first > line.number else None


def _matched(test: ast.expr, calls: list[_Helper]) -> Helpers:
    """In one chain of `and` or of `or`, the calls that were made are the first that are written."""
    nodes = sorted((it for it in ast.walk(test) if isinstance(it, ast.Call)), key=_position)
    is_one_chain = sum(isinstance(it, ast.BoolOp) for it in ast.walk(test)) < 2
    helpers: Helpers = {}
    for name in {call.name for call in calls}:
        made = [call for call in calls if call.name == name]
        written = [it for it in nodes if ast.unparse(it.func).rpartition(".")[2] == name]
        if len(made) == len(written) or (is_one_chain and len(made) < len(written)):
            helpers.update(zip(written, made, strict=False))
    return helpers


def _position(node: ast.expr) -> tuple[int, int]:
    return node.end_lineno or 0, node.end_col_offset or 0


def _truth(cursor: TraceCursor, part: ast.expr, helpers: Helpers) -> bool | None:
    match part:
        case ast.UnaryOp(ast.Not(), inner):
            truth = _truth(cursor, inner, helpers)
            return None if truth is None else not truth
        case ast.BoolOp(operator, parts):
            going_on = isinstance(operator, ast.And)
            truths = (_truth(cursor, inner, helpers) for inner in parts)
            return next((truth for truth in truths if truth is not going_on), going_on)
    if helper := helpers.get(part):
        return helper.answer
    value = value_of(cursor, f"bool({ast.unparse(part)})")
    return None if value is GONE else value


def _settling(
    cursor: TraceCursor, test: ast.expr, outcome: bool, helpers: Helpers
) -> tuple[ast.expr, bool]:
    match test:
        case ast.UnaryOp(ast.Not(), ast.Call() | ast.BoolOp() | ast.Compare() as inner):
            return _settling(cursor, inner, not outcome, helpers)
        case ast.BoolOp(operator, parts) if isinstance(operator, ast.Or) == outcome:
            for part in parts:
                truth = _truth(cursor, part, helpers)
                if truth is outcome or (truth is None and part is parts[-1]):
                    return _settling(cursor, part, outcome, helpers)
                if truth is None:
                    break
    return test, outcome
