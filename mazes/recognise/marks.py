"""Decide which symbols of a table mark the start and the goal."""

from itertools import islice
from typing import NamedTuple

from mazes.core.errors import MazeError
from mazes.core.grid import Cell
from mazes.recognise import evidence, symbols
from mazes.recognise.meanings import Choices, Meanings
from mazes.recognise.scorer import Clue, choose
from mazes.recognise.symbols import GOALS, MARKS, ROUTE, STARTS, names
from mazes.recognise.table import Table


class Order(NamedTuple):
    """Which of two marks is the start. A tie is no reason to refuse: the route is the same."""

    table: Table
    start: str
    goal: str

    @property
    def counts_up(self) -> bool:
        are_numbers = symbols.is_whole(self.start) and symbols.is_whole(self.goal)
        return are_numbers and int(self.start) < int(self.goal)


CLUES: list[Clue[Order]] = [
    Clue("the start is the lower number", 8, lambda it: it.counts_up),
    Clue("the goal is red", 4, lambda it: "red" in symbols.colour(it.goal).split()),
    Clue("the start is green", 2, lambda it: "green" in symbols.colour(it.start).split()),
    Clue("the start is in the top or left edge", 1, lambda it: 0 in it.table.first(it.start)),
    Clue("they suggest it", 0.5, lambda it: symbols.lateness(it.start) < symbols.lateness(it.goal)),
]


def usual(table: Table, legend: Meanings, rest: list[str]) -> None:
    """Take the usual letters for the ends."""
    legend.start, legend.goal = set(rest) & STARTS, set(rest) & GOALS
    if len(single := {name for name in legend.start if table.counts[name] == 1}) == 1:
        items = legend.start - single  # such as several Ps beside one S
        legend.start, legend.guessed = single, bool(items)
        legend.floor |= items
    _read_as_pac_man(legend, rest)
    starts = list(islice(table.cells(legend.start), 3))
    if len(starts) == len(legend.start) == 2 and not legend.goal and "P" in legend.start:
        legend.start, legend.goal, legend.guessed = {"P"}, legend.start - {"P"}, True
    elif len(starts) > 1:
        first = table.where(starts[0]).lower()
        raise MazeError(f"{table.where(starts[1])}: a second start, after {first}. Keep one.")


def _read_as_pac_man(legend: Meanings, rest: list[str]) -> None:
    """If he starts here, at P or as player 1, his goal is an exit or the dots. G is a ghost."""
    starts_at_p, has_dots = legend.start in ({"P"}, {"p"}), "." in legend.floor
    is_his_layout = "%" in legend.walls and (starts_at_p or (has_dots and "1" in rest))
    if not (starts_at_p or is_his_layout):
        return
    legend.start = legend.start or {"1"}
    others, exits = set(rest) - legend.start, legend.goal & {"E", "e"}
    knows_all = is_his_layout or others <= MARKS | ROUTE | {"o"}
    if exits or (has_dots and knows_all):
        legend.guessed |= not is_his_layout and legend.goal != exits
        legend.goal = exits or {"."}
        legend.floor -= legend.goal
    if knows_all:
        legend.floor |= others - legend.goal


def unusual(
    table: Table, legend: Meanings, rest: list[str], choices: Choices, numbered: bool
) -> None:
    """Take symbols that occur once for the ends that have no usual mark."""
    missing = [legend.start, legend.goal].count(set())
    once = [name for name in rest if table.counts[name] == 1 and _could_mark(name)]
    strange = [name for name in once if name not in ROUTE]
    if len(strange) > missing:
        _take_for_floor(legend, strange, choices)
    elif missing:
        ways = [cell for cell, _ in evidence.WallTrial(table, legend.walls).openings]
        if len(ways) == 2 and len(strange) < missing:  # or it may be a slip of the finger
            strange = [name for name in strange if table.first(name) in ways]
        elif len(ways) != 2 and len(once) == missing and not numbered:
            strange = once
        if strange:
            _take_for_ends(table, legend, strange)
        elif not legend.start:
            _take_a_pair(table, legend, rest, ways, choices)


def _take_for_floor(legend: Meanings, strange: list[str], choices: Choices) -> None:
    """There are more of these than ends to mark. That is an error, unless the user settles it."""
    if legend.start and legend.goal and not (choices.start and choices.goal):
        return  # they are left to be a drawn route, or refused
    are_kinds = choices.costs is False and all(map(symbols.is_whole, strange))
    has_ends = (legend.start or choices.start) and (legend.goal or choices.goal)
    if not (are_kinds or has_ends):
        cause = f"{names(strange)} occur once each, and nothing tells which mark the ends."
        raise MazeError(f"{cause} Name the others with --floor, or give --start and --goal.")
    legend.floor.update(strange)
    legend.guessed = True


def _take_for_ends(table: Table, legend: Meanings, marks: list[str]) -> None:
    legend.guessed = True
    if len(marks) == 2:
        first, last = sorted(marks, key=lambda name: table.first(name)[::-1])
        orders = [Order(table, first, last), Order(table, last, first)]
        _, start, goal = choose(orders, CLUES, nothing=None).best or orders[0]
        legend.start, legend.goal = {start}, {goal}
        return
    suggests_goal = symbols.is_whole(marks[0]) or symbols.lateness(marks[0]) > 0
    if legend.start or (suggests_goal and not legend.goal):
        legend.goal = set(marks)
    else:
        legend.start = set(marks)


def _take_a_pair(
    table: Table, legend: Meanings, rest: list[str], ways: list[Cell], choices: Choices
) -> None:
    """With no start, both ends may be one symbol that occurs twice, or else two goals."""
    twice = [name for name in rest if table.counts[name] == 2 and name not in ROUTE]
    if not legend.goal and len(twice) == 1 and _could_mark(twice[0]):
        legend.start, legend.goal, legend.guessed = set(twice), set(twice), True
    elif not choices.start and _are_both_ends(table, legend.goal, ways):
        legend.start, legend.goal, legend.guessed = {min(legend.goal)}, {max(legend.goal)}, True


def _are_both_ends(table: Table, goals: set[str], ways: list[Cell]) -> bool:
    """Whether two marks that are usually goals are an entrance and an exit: B and E, or E and E."""
    cells = list(islice(table.cells(goals), 3))
    if len(cells) != 2 or goals == {"."}:
        return False
    return set(cells) == set(ways) or (len(goals) == 2 and len(ways) != 2)


def _could_mark(symbol: str) -> bool:
    if len(symbol) == 1:
        return symbol.isprintable()
    return symbols.is_whole(symbol.lstrip("-")) or symbol in symbols.COLOURS
