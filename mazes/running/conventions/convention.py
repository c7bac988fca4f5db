"""A convention is how to call a user's solver and read its answer, as plain data."""

from collections.abc import Mapping
from enum import IntEnum
from shlex import quote
from typing import Any, NamedTuple

from mazes.core.grid import Cell
from mazes.running.judge import Wording


class Hints(NamedTuple):
    """What the user has said, which overrules what would be learned."""

    walls: str | None = None
    floor: str | None = None
    order: str | None = None
    moves: int | None = None
    cut_corners: bool = False
    square: bool = False
    problem: str | None = None
    directed: bool | None = None

    @property
    def are_for_a_maze(self) -> bool:
        return self._replace(problem=None, directed=None) != NO_HINTS

    @property
    def orders(self) -> list[str]:
        return [self.order] if self.order else ["rc", "xy"]

    @property
    def rule(self) -> "Rule":
        return Rule(8, 0) if self.cut_corners else Rule(self.moves or 4)


NO_HINTS = Hints()


class GridStyle(NamedTuple):
    """How a grid is spelled."""

    form: str = "lists"  # a key of FORMS
    wall: Any = 1
    floor: Any = 0
    start: Any = None  # the symbol that marks it in the grid, if one does
    goal: Any = None
    order: str = "rc"  # of a cell's two numbers; or "xy"
    origin: int = 0  # the number of the first row and column
    complex: bool = False  # whether a cell is one complex number
    separator: str = ""  # between the symbols of a line of text
    costs: bool = False  # whether a floor square holds the cost of entering it
    terrain: bool = False  # whether it may have costs that can't be written in this style
    # More symbols, each with how often its own maze has it. A cell that costs 2 gets the first.
    others: tuple[tuple[Any, int], ...] = ()

    @property
    def has_no_symbols(self) -> bool:
        return self.form in ("maze", "walls", "floors", "graph")


class Setting(NamedTuple):
    """The mazes that a solver was written for. A negative number counts from the far edge."""

    start: Cell | None = None  # where it always is; None if it can be anywhere
    goal: Cell | None = None
    ring: bool = False
    square: bool = False
    size: tuple[int, int] | None = None  # if the code has it written in

    @property
    def free_ends(self) -> int:
        return [self.start, self.goal].count(None)

    @property
    def cornered(self) -> bool:
        return self.start in CORNERS or self.goal in CORNERS


class Rule(NamedTuple):
    moves: int = 4
    ways_round: int = 2  # of the two squares beside a diagonal move, how many must be floor


class Reading(NamedTuple):
    """Where the answer is, and what it is."""

    source: str = "$returned"  # an expression, which may use $self, $printed and $arguments
    kind: str = "cells"  # a key of KINDS
    detail: Any = None  # the order of cells, the symbol of marks, or the message for no route
    label: str | None = None  # the words beside it, if it is part of a text

    @property
    def directness(self) -> "Directness":
        if self.kind in ("message", "truth"):
            return Directness.MESSAGE if self.kind == "message" else Directness.YES_OR_NO
        if "$returned" in self.source:
            return Directness.RETURNED_ROUTE if self.kind in ROUTES else Directness.RETURNED_LENGTH
        return Directness.OTHER_ROUTE if self.kind in ROUTES else Directness.OTHER_LENGTH


class Directness(IntEnum):
    """Of two answers that a call gives, the later in this list is more likely to be meant."""

    MESSAGE, OTHER_LENGTH, YES_OR_NO, OTHER_ROUTE, RETURNED_LENGTH, RETURNED_ROUTE = range(6)


class Length(NamedTuple):
    """Where a length is given beside a route."""

    reading: Reading
    is_cost: bool  # whether it is called that
    means_found: bool  # whether it is given only when there is a route


class Convention(NamedTuple):
    """Arguments and variables are Python expressions, in which the maze fills in $grid, $width,
    $height, and the numbers of its ends: $start0, $start1, $goal0 and $goal1.
    """

    function: str  # "search", or "Solver.search"
    arguments: tuple[str, ...] = ()
    constructor: tuple[str, ...] | None = None  # its arguments, if the function is a method
    variables: Mapping[str, str] = {}  # globals, and attributes written "self.name"
    style: GridStyle = GridStyle()
    setting: Setting = Setting()
    rule: Rule = Rule()
    reading: Reading = Reading()
    lengths: tuple[Length, ...] = ()
    doubt: str = ""  # why it can't pass, even if all that was read is right

    @property
    def native(self) -> bool:
        """Whether it takes our Maze, and so needs no adapter."""
        return self.style.form == "maze"

    @property
    def gives_route(self) -> bool:
        return self.reading.kind in ROUTES

    @property
    def says_only_yes_or_no(self) -> bool:
        return self.reading.kind in ("truth", "message")


FORMS = {
    "maze": "a Maze",
    "lists": "lists",
    "strings": "a list of strings",
    "text": "one string",
    "file": "the name of a file",
    "input": "text on standard input",
    "array": "a numpy array",
    "dict": "a dict",
    "walls": "a set of walls",
    "floors": "a set of open cells",
    "graph": "a dict of neighbours",
}
ROUTES = {
    "cells": "the route's cells",
    "parents": "a dict of parents",
    "directions": "directions",
    "marks": "the route marked in a grid",
}
LENGTHS = "moves", "length"
KINDS = ROUTES | {
    "moves": "a length in moves",
    "length": "a length in cells",
    "drawing": "the route drawn in the maze, or its moves",
    "truth": "yes or no",
    "message": "a message for yes or no",
}
RULES = {
    Rule(4): "4 moves",
    Rule(8, 2): "8 moves, never past a corner",
    Rule(8, 1): "8 moves, cutting corners but not between two walls",
    Rule(8, 0): "8 moves, cutting corners",
}
CORNERS = {
    (0, 0): "top left",
    (-1, -1): "bottom right",
    (0, -1): "bottom left",
    (-1, 0): "top right",
}


def for_our_maze(function: str) -> Convention:
    ends = "($start0, $start1)", "($goal0, $goal1)"
    return Convention(function, ("$grid", *ends), style=GridStyle("maze", None, None, order="xy"))


def pair(style: GridStyle, cell: Cell) -> Cell:
    """One of our cells, as the script writes it."""
    x, y = cell[0] + style.origin, cell[1] + style.origin
    return (x, y) if style.order == "xy" else (y, x)


def our_cell(style: GridStyle, theirs: Cell) -> Cell:
    first, second = theirs[0] - style.origin, theirs[1] - style.origin
    return (first, second) if style.order == "xy" else (second, first)


def wording(style: GridStyle) -> Wording:
    return Wording(lambda cell: str(pair(style, cell)), "it found no route")


def describe(convention: Convention) -> str:
    """The convention in a line of plain words."""
    style, setting = convention.style, convention.setting
    grid = FORMS[style.form]
    if not style.has_no_symbols:
        floor = "a number is a cost" if style.costs else f"{style.floor!r} is floor"
        grid += f" where {style.wall!r} is wall and {floor}"
    cells = "(x, y)" if style.order == "xy" else "(row, col)"
    if style.complex:
        cells = "x + y*1j" if style.order == "xy" else "row + col*1j"
    if style.origin:
        cells += f", counted from {style.origin}"
    parts = [f"{convention.function} takes {grid}", f"cells are {cells}"]
    for end, mark, place in [
        ("start", style.start, setting.start),
        ("goal", style.goal, setting.goal),
    ]:
        if place:
            parts.append(f"the {end} is {_place(place)}")
        elif mark is not None:
            parts.append(f"{mark!r} is the {end}")
    if bound := [name for name, value in convention.variables.items() if "$" in value]:
        parts.append(f"{', '.join(bound)} set for each maze")
    if setting.ring:
        parts.append("a ring of wall")
    if setting.size:
        parts.append("always {1} rows of {0}".format(*setting.size))
    elif setting.square:
        parts.append("square only")
    parts.append(RULES[convention.rule])
    answers = [_answer(convention.reading, style.costs)]
    answers += (_answer(one.reading, style.costs and one.is_cost) for one in convention.lengths)
    return "; ".join([*parts, f"it {', and '.join(dict.fromkeys(answers))}"])


def _answer(reading: Reading, is_cost: bool) -> str:
    what = KINDS[reading.kind]
    if is_cost and reading.kind in LENGTHS:
        what = "a cost that counts the start" if reading.kind == "length" else "a cost"
    if "$printed" in reading.source:
        return f"prints {what}"
    if "$returned" in reading.source:
        return f"returns {what}"
    place = "" if reading.source == "$grid" else f" in {reading.source.replace('$', '')}"
    return f"leaves {what}{place}"


def flags_for(other: Convention, taken: Convention) -> str:
    """Those that would pick the other convention, if any would."""
    flags = {
        "--walls": (other.style.wall, taken.style.wall),
        "--floor": (other.style.floor, taken.style.floor),
        "--order": (other.style.order, taken.style.order),
        "--moves": (other.rule.moves, taken.rule.moves),
    }
    return " ".join(f"{flag} {quote(str(a))}" for flag, (a, b) in flags.items() if a != b)


def in_words(convention: Convention) -> str:
    """What its answer is on most mazes."""
    return KINDS[convention.reading.kind] + (" with a length" if convention.lengths else "")


def _place(cell: Cell) -> str:
    corner = CORNERS[min(0, max(cell[0], -1)), min(0, max(cell[1], -1))]
    return f"at the {corner}" if cell in CORNERS else f"fixed near the {corner}"


def as_json(convention: Convention, text: str) -> dict[str, Any]:
    style = convention.style
    symbols = {key: getattr(style, key) for key in ("wall", "floor", "start", "goal")}
    return {
        "function": convention.function,
        "grid": style.form,
        **{key: str(each) if isinstance(each, float) else each for key, each in symbols.items()},
        "order": style.order,
        "moves": convention.rule.moves,
        "cut_corners": convention.rule.ways_round < 2,
        "ring": convention.setting.ring,
        "square": convention.setting.square,
        "answer": convention.reading.kind,
        "text": text,
    }
