"""Checks the arguments of the library's functions. A parameter's name decides what it must be."""

import os
from collections.abc import Callable, Mapping
from functools import wraps
from operator import index
from typing import Any, ParamSpec, TypeVar

from mazes.core.errors import wrong
from mazes.core.graph import Graph
from mazes.core.grid import Cell
from mazes.core.maze import Maze, Space
from mazes.running.algorithm import Algorithm
from mazes.running.solution import GraphSolution

P = ParamSpec("P")
T = TypeVar("T")


def checked(function: Callable[P, T]) -> Callable[P, T]:
    """Refuse an argument of the wrong type, and pass the others on in their plainest form."""
    code = function.__code__
    names = code.co_varnames[: code.co_argcount]
    defaults = dict(zip(reversed(names), reversed(function.__defaults__ or ()), strict=False))
    defaults |= function.__kwdefaults__ or {}

    def plain(name: str, value: object) -> Any:
        if name not in _RULES or (name in defaults and value is defaults[name]):
            return value
        convert, wanted = _RULES[name]
        try:
            return convert(value)
        except (TypeError, ValueError, AttributeError, OverflowError):
            raise wrong(name, value, wanted) from None

    @wraps(function)
    def checking(*given: Any, **named: Any) -> T:
        given = *map(plain, names, given), *given[len(names) :]
        return function(*given, **{name: plain(name, value) for name, value in named.items()})

    return checking


def _one_of(*types: type) -> Callable[[Any], Any]:
    def convert(value: Any) -> Any:
        if not isinstance(value, types):
            raise TypeError
        return value

    return convert


def _cell(value: Any) -> Cell:
    x, y = value
    return index(x), index(y)


def _end(value: Any) -> Any:
    """A cell in its plainest form; or else it may be a vertex, which only a graph can tell."""
    try:
        return value if isinstance(value, str | bytes | frozenset) else _cell(value)
    except (TypeError, ValueError):
        hash(value)
        return value


def cell_or_none(name: str, value: Any) -> Cell | None:
    try:
        return None if value is None else _cell(value)
    except (TypeError, ValueError):
        raise wrong(name, value, "a cell (x, y) of two whole numbers") from None


def graph_of(value: Any, directed: bool | None = None, weight: str | None = None) -> Graph:
    from mazes.recognise.graphs import of_value

    if isinstance(value, Graph) and directed in (None, value.directed) and not weight:
        return value.copy()
    return of_value(value).graph(directed, weight)


def _maze(value: Any) -> Space:
    if isinstance(value, Graph):
        return value
    if isinstance(value, Mapping) or hasattr(value, "is_directed"):
        return graph_of(value)
    maze: Maze = _one_of(Maze)(value)
    if not all(_cell(end) in maze for end in (maze.start, maze.goal)):  # they can be assigned
        raise ValueError
    return maze


def _path(value: Any) -> str:
    if b"\0" in os.fsencode(value):
        raise ValueError
    return os.fsdecode(value)


def _algorithm(value: Any) -> Any:
    return value if callable(value) or isinstance(value, Algorithm) else _path(value)


def _names(value: Any) -> tuple[str, ...]:
    return (value,) if isinstance(value, str) else tuple(map(_one_of(str), value))


def _fraction(value: Any) -> float:
    if not 0 <= value <= 1:
        raise ValueError
    return value if type(value) is int else float(value)


def _switch(value: Any) -> bool:
    if value is not None and not value >= 0:  # "no" and [False] would count as true
        raise ValueError
    return bool(value)


def _seed(value: Any) -> Any:
    return value if isinstance(value, int | float | str | tuple) else index(value)


def _solution(value: Any) -> Any:
    for cell in () if isinstance(value, GraphSolution) else value.path or ():
        _cell(cell)
    return value


_END = _end, "a cell (x, y) of two whole numbers, or a vertex"
_FRACTION = _fraction, "a number from 0 to 1"
_NAME = _one_of(str), "a name"
_SWITCH = _switch, "True or False"
_WHOLE = index, "a whole number"
_RULES: dict[str, tuple[Callable[[Any], Any], str]] = {
    "algorithm": (_algorithm, "a name, the path of a .py file, or a function"),
    "braid": _FRACTION,
    "costs": _SWITCH,
    "cut_corners": _SWITCH,
    "directed": _SWITCH,
    "ends": _NAME,
    "format": _NAME,
    "goal": _END,
    "height": _WHOLE,
    "mask": (_path, "a mask's name or a file's path"),
    "mask_text": (_one_of(str), "a word"),
    "max_lines": _WHOLE,
    "maze": (
        _maze,
        "a Maze that holds its start and goal, or a Graph; from_grid() and load() make them",
    ),
    "moves": (index, "4 or 8"),
    "nth": _WHOLE,
    "obstacles": _FRACTION,
    "path": (_path, "a file's path"),
    "script": (_path, "the path of a Python file"),
    "seed": (_seed, "a whole number"),
    "shape": _NAME,
    "skip": (_names, "the name of a function, or a list of names"),
    "solution": (_solution, "a Solution, as solve() returns"),
    "start": _END,
    "text": (_one_of(str, bytes), "a string or bytes"),
    "terrain": _SWITCH,
    "variable": _NAME,
    "weight": _NAME,
    "width": _WHOLE,
}
