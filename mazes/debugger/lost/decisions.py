"""Which way a test went in a run, which part of it settled that, and with what values."""

import ast
from collections.abc import Iterator
from typing import NamedTuple

from mazes.debugger.lost.lines import TracedLine, line_at, quoted, value_of, values_in
from mazes.debugger.trace import events
from mazes.debugger.trace.cursor import TraceCursor
from mazes.debugger.trace.objects import GONE

_LONGEST = 2000  # steps of one test


def _operands(test: ast.expr) -> Iterator[ast.expr]:
    match test:
        case ast.BoolOp(_, parts):
            yield from (operand for part in parts for operand in _operands(part))
        case ast.UnaryOp(ast.Not(), part):
            yield from _operands(part)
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


def decision_at(cursor: TraceCursor, line: TracedLine, inside: bool = True) -> Decision | None:
    """If a helper settled it, the test `inside` that. None if the line crashed, or is no test."""
    if not line.test:
        return None
    helpers, outcome = _run(cursor, line)
    if outcome is None:
        return None
    cursor.seek(line.step)
    part, outcome = _settling(cursor, line.test, outcome, helpers)
    values = values_in(cursor, line, list(_operands(part)))
    own = Decision(line, part, outcome, f"{quoted(cursor, line, part)} was {outcome}{values}")
    if inside and (helper := helpers.get(_called(part))) and helper.last_test:
        return decision_at(cursor, helper.last_test) or own
    return own


class _Helper(NamedTuple):
    """A call that a test made."""

    answer: bool | None
    last_test: TracedLine | None


def _run(cursor: TraceCursor, line: TracedLine) -> tuple[dict[str, _Helper], bool | None]:
    """Follow a test to its end. Gives its calls by name, and which way it went."""
    helpers: dict[str, _Helper] = {}
    before, last_test, answers = line, None, []
    for step in range(line.step + 1, min(line.step + _LONGEST, cursor.trace.steps)):
        after = line_at(cursor, step)
        if cursor.raised:
            return helpers, None
        answers = [event[1] for event in cursor.latest()[::-1] if event[0] == events.RETURN]
        if before.call and before.depth == line.depth + 1:
            last_test = before if before.test else last_test
            if after.call is not before.call and after.depth <= before.depth:
                answer = answers[0] if answers and type(answers[0]) is bool else None
                helpers[before.call.function.rpartition(".")[2]] = _Helper(answer, last_test)
                last_test = None
        if after.depth <= line.depth:
            break
        before = after
    else:
        return helpers, None
    if isinstance(line.node, ast.Return):
        own = answers[before.depth - line.depth :][:1]
        return helpers, own[0] if own and type(own[0]) is bool else None
    assert isinstance(line.node, ast.If | ast.While) and line.test
    first, last = line.node.body[0].lineno, line.node.body[-1].end_lineno or 0
    if first > line.number:
        return helpers, line.holds(after.call, after.number) and first <= after.number <= last
    cursor.seek(line.step)  # its body is on the same line, and has no step of its own
    return helpers, _truth(cursor, line.test, helpers)


def _called(part: ast.expr) -> str:
    return ast.unparse(part.func).rpartition(".")[2] if isinstance(part, ast.Call) else ""


def _truth(cursor: TraceCursor, part: ast.expr, helpers: dict[str, _Helper]) -> bool | None:
    match part:
        case ast.UnaryOp(ast.Not(), inner):
            truth = _truth(cursor, inner, helpers)
            return None if truth is None else not truth
        case ast.BoolOp(operator, parts):
            going_on = isinstance(operator, ast.And)
            truths = (_truth(cursor, inner, helpers) for inner in parts)
            return next((truth for truth in truths if truth is not going_on), going_on)
    if helper := helpers.get(_called(part)):
        return helper.answer
    value = value_of(cursor, f"bool({ast.unparse(part)})")
    return None if value is GONE else value


def _settling(
    cursor: TraceCursor, test: ast.expr, outcome: bool, helpers: dict[str, _Helper]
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
