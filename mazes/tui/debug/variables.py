"""Rows of text for the call stack, and for one call's variables as a summary or as a tree."""

import re
from collections.abc import Container, Iterator
from itertools import count
from typing import NamedTuple

from mazes.core.grid import Size
from mazes.debugger import captions
from mazes.debugger.breakpoints import Breakpoint, FileLine
from mazes.debugger.expressions import Expression
from mazes.debugger.trace.cursor import TraceCursor, Variable
from mazes.debugger.trace.objects import CallFrame
from mazes.debugger.trace.stand_ins import Unknown
from mazes.render import text
from mazes.render.palette import BOLD, FAINT, ILL, KEY, PLAIN, SELECTED
from mazes.render.text import Row

TreePath = tuple[str, ...]  # the names that lead to a part of a variable
PAGE = 100  # parts of a container that open at a time
_TAB = 6  # short variables start at multiples of this, so that they seldom shift
_SHORT = 24  # columns
_NAMES = 14  # columns that names are padded to, at most


def calls(cursor: TraceCursor, up: int, room: int) -> list[tuple[int, Row]]:
    """The frames that fit, innermost first, each with how far up it is. `up` is the chosen one."""
    stack = cursor.stack

    def call(level: int) -> Row:
        frame = stack[-1 - level]
        style = PLAIN
        if level == up:
            style = SELECTED if up else BOLD
        line = f":{frame.line}" if level else ""
        name = captions.call_name(cursor, frame)
        return [(" ‹ " if level else "", FAINT), (name, style), (line, FAINT)]

    first = max(0, up - 1)
    shown: list[tuple[int, Row]] = [(0, [(f"{first} more", FAINT)])] if first else []
    for level in range(first, len(stack)):
        more: Row = [(f" ‹ {len(stack) - level:,} more", FAINT)]
        used = sum(text.length(row) for _, row in shown) + text.length(call(level))
        if level > up and used + (text.length(more) if level < len(stack) - 1 else 0) > room:
            return [*shown, (level, more)]
        shown.append((level, call(level)))
    return shown


def asked(
    cursor: TraceCursor,
    frame: CallFrame,
    watches: list[Expression],
    placed: list[tuple[FileLine, Breakpoint]],
    width: int,
) -> list[Row]:
    """A row for each watch, and for each breakpoint that has a condition."""
    rows: list[Row] = []
    for watch in watches:
        try:
            value = watch.shown(cursor, frame), BOLD
        except Unknown as why:
            value = f"({why})", FAINT
        rows.append(
            [("p", KEY), (f" {text.clip(watch.text, width // 2)} = ", captions.NAME), value]
        )
    for _, point in placed:
        if point.condition:
            trouble = f"  {point.trouble}" if point.trouble else ""
            rows.append([("?", ILL), (f" stop at {point}", FAINT), (trouble, ILL)])
    return rows


def brief(
    cursor: TraceCursor, frame: CallFrame, code: str, room: Size, maze: object, spare: int
) -> list[Row]:
    """A row for each variable if there is room. If not, short ones share rows or are left out.

    Those that changed, or are in the line's `code`, are kept first. The `maze` can be seen anyway.
    Long ones run on to more rows, until `spare` rows are in use.
    """
    width, height = room
    variables = _in_use(cursor, frame, maze, width * max(spare, 3))
    if len(variables) <= height and sum(_rows_wanted(it, width) for it in variables) <= spare:
        return _listed(cursor, variables, width, spare)
    near = set(re.findall(r"(?:self\.)?\w+", code))
    short = [variable for variable in variables if _is_short(variable)]

    def rank(variable: Variable) -> tuple[bool, ...]:
        drawn = maze is not None and variable.key == maze
        return drawn, not variable.changed, variable.name not in near

    def short_rows(names: set[str]) -> list[Row]:
        shown = [variable for variable in short if variable.name in names]
        return _shared(shown, len(variables) - len(names), cursor, width)

    kept = {variable.name for variable in variables}
    long = {variable.name for variable in variables if not _is_short(variable)}
    if len(short_rows(kept)) + len(long) > height:
        kept = set()
        for variable in sorted(variables, key=rank)[: 8 * height]:
            if len(short_rows(more := kept | {variable.name})) + len(long & more) <= height:
                kept = more
    listed = [variable for variable in variables if variable.name in kept & long]
    return (rows := short_rows(kept)) + _listed(cursor, listed, width, spare - len(rows))


def _in_use(cursor: TraceCursor, frame: CallFrame, maze: object, most: int) -> list[Variable]:
    """The call's own variables and its globals, with `most` characters for each."""
    own = captions.variables(cursor, frame, most)
    variables = [part for variable in own for part in _spread(cursor, variable, most)]
    variables += captions.globals_used(cursor, frame, most)
    return [_drawn(it) if maze is not None and it.key == maze else it for it in variables]


def _drawn(variable: Variable) -> Variable:
    return variable._replace(text="(drawn)", size=None)


def _rows_wanted(variable: Variable, width: int) -> int:
    name = max(text.width(variable.name), _NAMES // 2)
    return 1 + (text.width(variable.text) + 9) // max(1, width - name - 2)


def _listed(cursor: TraceCursor, variables: list[Variable], width: int, height: int) -> list[Row]:
    """Each gets an equal share of the rows, and what one doesn't need goes to the others."""
    names = min(_NAMES, max((text.width(variable.name) for variable in variables), default=0))
    rows = {}
    for left, variable in zip(
        count(len(variables), -1), sorted(variables, key=lambda it: len(it.text))
    ):
        share = max(1, height // left)
        rows[variable.name] = captions.variable_rows(cursor, variable, names, width, share)
        height -= len(rows[variable.name])
    return [row for variable in variables for row in rows[variable.name]]


def _spread(cursor: TraceCursor, variable: Variable, most: int) -> list[Variable]:
    """A method keeps much of its state in `self`, so its attributes count as variables."""
    parts = cursor.children(variable, 0, 50, most) if variable.name == "self" else []
    if not parts or _is_short(variable) or not parts[0].name.startswith("."):
        return [variable]
    return [part._replace(name=f"self{part.name}") for part in parts]


def _is_short(variable: Variable) -> bool:
    return variable.size is None and text.width(variable.name + variable.text) <= _SHORT


def _shared(variables: list[Variable], left_out: int, cursor: TraceCursor, width: int) -> list[Row]:
    parts = [captions.variable_row(cursor, variable, 0, width) for variable in variables]
    if left_out:
        parts.append([(f" {left_out} more: ", FAINT), ("i", KEY)])
    rows: list[Row] = []
    for part in parts:
        used = text.length(rows[-1]) if rows else width
        start = (used // _TAB + 1) * _TAB
        if start + text.length(part) > width:
            rows.append(part)
        else:
            rows[-1] += [(" " * (start - used), PLAIN), *part]
    return rows


class Branch(NamedTuple):
    """A row of the tree. With no variable, it stands for the rest of a long container."""

    path: TreePath
    variable: Variable | None


def tree(cursor: TraceCursor, frame: CallFrame, opened: dict[TreePath, int]) -> list[Branch]:
    """`opened` says how many parts of each container to show."""

    def branches(variable: Variable, path: TreePath) -> Iterator[Branch]:
        yield Branch(path, variable)
        if variable.opens and (limit := opened.get(path)):
            children = cursor.children(variable, 0, limit + 1)
            for child in children[:limit]:
                yield from branches(child, (*path, child.name or child.text))
            if children[limit:]:
                yield Branch((*path, ""), None)

    variables = captions.variables(cursor, frame)
    return [branch for variable in variables for branch in branches(variable, (variable.name,))]


def branch_row(cursor: TraceCursor, branch: Branch, opened: Container[TreePath], width: int) -> Row:
    indent = "  " * min(len(branch.path) - 1, width // 6)
    if not branch.variable:
        return [(f"{indent}  … more", FAINT)]
    sign = " "
    if branch.variable.opens:
        sign = "▼" if branch.path in opened else "▶"
    room = width - len(indent) - 1
    return [(indent + sign, FAINT), *captions.variable_row(cursor, branch.variable, 0, room)]
