"""Calling a user's solver on a maze of blocks, in the way that its convention says."""

import ast
import dis
import os
import reprlib
import tempfile
import traceback
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, nullcontext, suppress
from functools import cache, partial
from string import Template
from types import CodeType
from typing import Any, NamedTuple

from mazes.core.grid import Cell
from mazes.core.maze import Maze
from mazes.running.conventions import grids
from mazes.running.conventions.convention import Convention, pair
from mazes.user_code.limits import Lines, Overrun
from mazes.user_code.output import quietly
from mazes.user_code.script import Names, Script

_FILE = "counterexample.txt"
_BY_PYTHON = TypeError, RuntimeError  # what a faulty `raise` gives, such as `raise "no route"`
SHORT = reprlib.Repr()
SHORT.maxlist = SHORT.maxtuple = SHORT.maxdict = SHORT.maxset = SHORT.maxfrozenset = 14
SHORT.maxstring = SHORT.maxother = 120


class Outcome(NamedTuple):
    """All that a call left behind, in which a Reading finds the answer."""

    names: Names  # the script's globals
    values: Names  # what stands for $grid, $returned and the rest
    error: BaseException | None = None

    def get(self, expression: str) -> Any:
        return _evaluate(expression, self.values, self.names)

    def said(self, source: str) -> str:
        """What it gave, as a short sentence. `source` is the expression for its answer."""
        with suppress(Exception):
            if self.error:
                return f"It raised {self.error!r}"
            if source == "$printed":
                return "It printed " + SHORT.repr(self.values["printed"].strip("\n"))
            is_returned = "$returned" in source
            value = self.values["returned"] if is_returned else self.get(source)
            shown = SHORT.repr(value.tolist() if hasattr(value, "tolist") else value)
            return (
                "" if " at 0x" in shown else f"It {'returned' if is_returned else 'left'} {shown}"
            )
        return ""

    @property
    def answered(self) -> bool:
        """Whether it returned, or else raised an error itself, to say that there is no route."""
        last = self.error and self.error.__traceback__
        if not last or isinstance(self.error, SystemExit | AssertionError | NotImplementedError):
            return isinstance(self.error, SystemExit | None)
        while last.tb_next:
            last = last.tb_next
        code = last.tb_frame.f_code
        if type(self.error) in _BY_PYTHON and type(self.error).__name__ not in code.co_names:
            return False
        raised = dis.opname[code.co_code[last.tb_lasti]] == "RAISE_VARARGS"
        return raised and code.co_filename == self.values["file"]


def call(
    script: Script,
    convention: Convention,
    maze: Maze,
    lines: Lines | None = None,
    on_read: Callable[[Cell], None] | None = None,
    on_written: Callable[[Any], None] = lambda grid: None,
) -> Outcome:
    """Call it with fresh globals. `on_written` is given the grid, before the script is."""
    style = convention.style
    grid = grids.spell(style, maze)
    on_written(grid)
    values: Names = _numbers(convention, maze) | {
        "file": script.file,
        "returned": None,
        "self": None,
    }
    values["grid"] = grids.watched(grid, style, on_read) if on_read else grid
    bound = {
        name: partial(_evaluate, expression, values)
        for name, expression in convention.variables.items()
        if "." not in name
    }
    with ExitStack() as stack:
        if style.form == "file":
            descriptor, values["grid"] = tempfile.mkstemp(".txt", "mazes-")
            stack.callback(_remove, values["grid"])
            with open(descriptor, "w", encoding="utf-8") as file:
                file.write(grid + "\n")
        load = partial(script.fresh, convention.function, bound)
        return guarded(load, partial(_invoke, convention, values), values, lines)


def guarded(
    load: Callable[[], Names], work: Callable[[Names], None], values: Names, lines: Lines | None
) -> Outcome:
    """Load a script's globals and work in them. What that raises is in the outcome.

    With its `lines` counted it is being tested, and what it prints is not shown.
    """
    names: Names = {}
    error = None
    counting: AbstractContextManager[Any] = lines or nullcontext()
    with quietly(echo=not lines) as printed:
        try:
            with counting:
                work(names := load())
        except (Exception, SystemExit, Overrun) as raised:
            error = raised
        if isinstance(error, MemoryError):
            traceback.clear_frames(error.__traceback__)  # they hold all the memory that there is
            names.clear()
    values["printed"] = printed.getvalue()
    return Outcome(names, values, error)


def taken(returned: Any) -> Any:
    """What a function that yields has to give."""
    return list(returned) if isinstance(returned, Iterator) else returned


def _remove(path: str) -> None:
    with suppress(OSError):  # on Windows, if the script left it open
        os.remove(path)


def _invoke(convention: Convention, values: Names, names: Names) -> None:
    def listed(expressions: tuple[str, ...]) -> list[Any]:
        return [_evaluate(each, values, names) for each in expressions]

    for row in values["grid"] if isinstance(convention.style.wall, grids.Member) else ():
        row[:] = listed(row)
    name, _, method = convention.function.partition(".")
    function = _evaluate(name, values, names)
    if convention.constructor is not None:
        function = values["self"] = function(*listed(convention.constructor))
    for name, expression in convention.variables.items():
        if name.startswith("self."):
            setattr(function, name.removeprefix("self."), _evaluate(expression, values, names))
    values["arguments"] = listed(convention.arguments)
    returned = (getattr(function, method) if method else function)(*values["arguments"])
    values["returned"] = taken(returned)


def _numbers(convention: Convention, maze: Maze) -> Names:
    start, goal = (pair(convention.style, end) for end in (maze.start, maze.goal))
    ends = dict(zip(("start0", "start1", "goal0", "goal1"), start + goal, strict=True))
    return {"width": maze.width, "height": maze.height, **ends}


def _evaluate(expression: str, values: Names, names: Names) -> Any:
    names["_mazes"] = values
    return eval(_compiled(expression), names)


@cache
def _compiled(expression: str) -> CodeType:
    keys = Template(expression).get_identifiers()
    source = Template(expression).safe_substitute({key: f"_mazes[{key!r}]" for key in keys})
    return compile(source, "<convention>", "eval")


def snippet(script: Script, convention: Convention, maze: Maze, grid_name: str) -> list[str]:
    """Lines of Python that make the same call, to be pasted at the end of the script."""
    values = _numbers(convention, maze) | {"grid": grid_name}

    def filled(*expressions: str) -> str:
        return ", ".join(Template(each).safe_substitute(values) for each in expressions)

    lines = _assignment(convention, maze, grid_name)
    bound = {name: value for name, value in convention.variables.items() if "." not in name}
    lines += [f"{name} = {filled(value)}" for name, value in bound.items() if name != grid_name]
    stale = set(bound)  # what its own run has used up, or made from another maze
    for statement in script.setup(convention.function, bound):
        source = ast.unparse(statement.node)
        if not statement.defines and (statement.uses & stale or source.endswith(_EMPTY)):
            stale |= statement.sets
            lines += source.splitlines()
    owner, _, method = convention.function.partition(".")
    if convention.constructor is not None:
        lines.append(f"solver = {owner}({filled(*convention.constructor)})")
        owner = "solver"
    for name, value in convention.variables.items():
        if name not in bound:
            lines.append(f"solver.{name.removeprefix('self.')} = {filled(value)}")
    invoked = f"{owner}{'.' if method else ''}{method}({filled(*convention.arguments)})"
    source = convention.reading.source
    if source.startswith("$self"):
        return [*lines, invoked, f"print({source.replace('$self', 'solver')})"]
    return [*lines, invoked if "$printed" in source else f"print({invoked})"]


_EMPTY = "= []", "= {}", "= set()", "= deque()", "= 0"


def _assignment(convention: Convention, maze: Maze, name: str) -> list[str]:
    """The grid as it would be typed, a row to a line."""
    style = convention.style
    grid = grids.spell(style._replace(form="lists") if style.form == "array" else style, maze)
    opening, closing = "[", "]"
    if isinstance(grid, set):
        return [f"{name} = {{{repr(sorted(grid, key=repr))[1:-1]}}}" if grid else f"{name} = set()"]
    if isinstance(grid, str):
        *upper, last = grid.split("\n")
        rows, opening, closing = [*(repr(row + "\n") for row in upper), repr(last)], "(", ")"
    elif isinstance(grid, dict):
        items = [f"{key!r}: {value!r}" for key, value in grid.items()]
        span = maze.width if style.form == "dict" else 1
        rows = [", ".join(items[at : at + span]) for at in range(0, len(items), span)]
        opening, closing = "{", "}"
    else:
        rows = list(map(repr, grid))
    lines = []
    if style.form == "array":
        lines, opening, closing = ["import numpy"], "numpy.array([", "])"
    if style.wall == float("inf"):
        lines.append("from math import inf")
    lead = f"{name} = {opening}"
    between = ("" if isinstance(grid, str) else ",") + "\n" + " " * len(lead)
    lines += f"{lead}{between.join(rows)}{closing}".split("\n")
    if style.form == "file":
        lines += [f"with open({_FILE!r}, 'w') as file:", f"    print({name}, file=file)"]
        lines.append(f"{name} = {_FILE!r}")
    return lines
