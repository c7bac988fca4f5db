"""One step of a run as a line of its source, with the values of that line's parts."""

import ast
from collections.abc import Callable
from typing import Any, NamedTuple

from mazes.core.errors import MazeError
from mazes.debugger.expressions import Expression
from mazes.debugger.trace import events
from mazes.debugger.trace.cursor import TraceCursor
from mazes.debugger.trace.objects import GONE, CallFrame
from mazes.debugger.trace.stand_ins import Unknown
from mazes.debugger.trace.trace import Trace

_CODE, _VALUE = 70, 40  # characters that are quoted
_VALUES = 4


class TracedLine(NamedTuple):
    """One step."""

    step: int
    file: int
    number: int
    node: ast.AST | None
    call: CallFrame | None
    depth: int

    @property
    def test(self) -> ast.expr | None:
        """That of an `if` or a `while`, or what a helper returns as yes or no."""
        match self.node:
            case ast.If(test) | ast.While(test):
                return test
            case ast.Return(ast.Compare() | ast.BoolOp() | ast.UnaryOp(ast.Not()) as test):
                return test
        return None

    def encloses(self, call: CallFrame | None, number: int) -> bool:
        """Whether a line of a call is in this one's block."""
        is_own = call and self.call and call.entered == self.call.entered
        return bool(is_own) and self.number <= number <= getattr(self.node, "end_lineno", 0)


def line_at(cursor: TraceCursor, step: int | None = None) -> TracedLine:
    cursor.seek(cursor.step if step is None else step)
    stack, node = cursor.state.stack, cursor.trace.sources[cursor.file].by_line.get(cursor.line)
    call = stack[-1] if stack else None
    is_line = cursor.place < events.EXTRA
    return TracedLine(
        cursor.step, cursor.file, cursor.line, node if is_line else None, call, len(stack)
    )


def steps_of(trace: Trace, is_wanted: Callable[[ast.AST], bool]) -> list[int]:
    """Those at which some statements begin."""
    files = enumerate(trace.sources)
    nodes = ((file, node) for file, source in files for node in source.statements)
    places = {events.place_at(file, node.lineno) for file, node in nodes if is_wanted(node)}
    return [step for step, place in enumerate(trace.places(0) if places else ()) if place in places]


def value_of(cursor: TraceCursor, text: str) -> Any:
    """GONE if the trace can't tell."""
    try:
        return Expression(text).value(cursor)
    except (Unknown, MazeError):
        return GONE


def quoted(cursor: TraceCursor, line: TracedLine, node: ast.AST | None = None) -> str:
    """A part of a line, or else its statement's first line, as it was written."""
    source = cursor.trace.sources[line.file].text
    node = node or line.node or cursor.trace.sources[line.file].by_line.get(line.number)
    written = (node and ast.get_source_segment(source, node)) or ""
    written = " ".join((written.partition("\n")[0] if hasattr(node, "body") else written).split())
    return f"`{_clipped(written, _CODE)}`"


def _clipped(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def values_in(cursor: TraceCursor, line: TracedLine, parts: list[ast.expr]) -> str:
    """Such as " (d + w = 1, dist[v] = inf)". What is plain from the code is left out."""
    cursor.seek(line.step)
    said = []
    for text in dict.fromkeys(map(ast.unparse, parts)):
        value = value_of(cursor, text)
        is_constant = value is GONE or not any(map(str.isalpha, text)) or text == repr(value)
        if not is_constant and not text.startswith("float(") and len(text) <= _VALUE:
            said.append(f"{text} = {_clipped(repr(value), _VALUE)}")
    return f" ({', '.join(said[:_VALUES])})" if said else ""


def parts_in(node: ast.AST | None) -> list[ast.AST]:
    """Those of a statement, without the block under it."""
    heading = [it for it in ast.iter_child_nodes(node) if isinstance(it, ast.expr)] if node else []
    return [part for it in heading for part in ast.walk(it)]


def names_in(node: ast.AST | None) -> list[str]:
    """The variables that a statement reads, but for those that it only calls or indexes with."""
    parts = parts_in(node)
    keys = [it.slice for it in parts if isinstance(it, ast.Subscript)]
    keys += [it.func for it in parts if isinstance(it, ast.Call) and isinstance(it.func, ast.Name)]
    unused = {inner for key in keys for inner in ast.walk(key)}
    targets = (it.target for it in parts if isinstance(it, ast.comprehension))
    own = {it.id for target in targets for it in ast.walk(target) if isinstance(it, ast.Name)}
    names = (it for it in parts if isinstance(it, ast.Name) and isinstance(it.ctx, ast.Load))
    return list(dict.fromkeys(it.id for it in names if it not in unused and it.id not in own))


def passed_on(node: ast.AST | None) -> set[str]:
    """The variables that a statement uses as they are, and not in a sum."""
    sums = (it for it in parts_in(node) if isinstance(it, ast.BinOp))
    summed = {it.id for part in sums for it in ast.walk(part) if isinstance(it, ast.Name)}
    return set(names_in(node)) - summed
