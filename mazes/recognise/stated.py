"""Place a start and a goal that a file gives as numbers: x y or row column, from 0 or from 1."""

from collections.abc import Sequence
from typing import NamedTuple

from mazes.core.errors import MazeError
from mazes.core.grid import Cell
from mazes.recognise.meanings import Choices, ParsedMaze
from mazes.recognise.scorer import Clue, Lead, choose
from mazes.system import progress

X_Y, ROW_COLUMN = "x y", "row column"

Ends = dict[str, Cell]  # under "start" and "goal". A file may give only one


class StatedEnds(NamedTuple):
    ends: Ends
    order: str = ""  # empty if the file says
    base: int = 0
    likely: bool = False  # whether the file gives its size in this order

    def turned(self) -> "StatedEnds":
        return self._replace(ends={name: (y, x) for name, (x, y) in self.ends.items()})

    def only(self, name: str) -> "StatedEnds":
        return self._replace(ends={name: self.ends[name]} if name in self.ends else {})


def pairs(numbers: Ends, order: str = "", known: bool = False) -> list[StatedEnds]:
    """All that the numbers may mean. `order` is the likely one, or the only one if `known`."""
    found = []
    for base in (0, 1) if numbers else ():
        ends = {name: (a - base, b - base) for name, (a, b) in numbers.items()}
        found.append(StatedEnds(ends, "" if known else X_Y, base, order == X_Y))
        if not known:
            found.append(StatedEnds(ends, ROW_COLUMN, base, order == ROW_COLUMN).turned())
    return found


class Placing(NamedTuple):
    """One meaning of the numbers, tried on the maze."""

    stated: StatedEnds
    parsed: ParsedMaze

    @property
    def fits(self) -> bool:
        """Whether the ends are on the floor, and agree with any that are marked."""
        maze, start, goals, *_ = self.parsed
        marked = {"start": [start] if start else [], "goal": goals}
        ends = self.stated.ends.items()
        return bool(ends) and all(at in maze and at in (marked[end] or [at]) for end, at in ends)

    @property
    def is_at_gaps_or_corners(self) -> bool:
        maze, cells = self.parsed.maze, set(self.stated.ends.values())
        gaps = {cell for cell, _ in self.parsed.openings}
        return cells in (gaps, {(0, 0), (maze.width - 1, maze.height - 1)})

    @property
    def is_joined(self) -> bool:
        first, *rest = self.stated.ends.values()
        seen, layer = {first}, {first}
        while layer and not seen.issuperset(rest):
            progress.report("Measuring")
            layer = {near for cell in layer for near in self.parsed.maze.neighbors(cell)} - seen
            seen |= layer
        return seen.issuperset(rest)


CLUES: list[Clue[Placing]] = [
    Clue("the file names the order", 8, lambda it: not (it.stated.order or it.stated.base)),
    Clue("they are the gaps or the corners", 4, lambda it: it.is_at_gaps_or_corners),
    Clue("a route joins them", 2, lambda it: it.is_joined),
    Clue("the size is in that order", 0.6, lambda it: it.stated.likely),
    Clue("they count from 0", 0.3, lambda it: it.stated.base == 0),
]


def apply(parsed: ParsedMaze, found: Sequence[StatedEnds], choices: Choices) -> ParsedMaze:
    """Give the maze the stated ends that fit it best, unless marks or the user have placed them."""
    placed = {"start": parsed.start or choices.start, "goal": parsed.goals or choices.goal}
    if not found or all(placed.values()):
        return parsed

    def wanted(placing: Placing) -> Ends:
        return {name: cell for name, cell in placing.stated.ends.items() if not placed[name]}

    def same(one: Placing, other: Placing) -> bool:
        return set(wanted(one).values()) == set(wanted(other).values())

    def flags(placing: Placing) -> str:
        return " ".join(f"--{name} {x},{y}" for name, (x, y) in wanted(placing).items())

    fit = _fitting(parsed, found)
    clues = CLUES if len(fit) > 1 else []  # a search of a large maze is slow
    best, rival, lead = choose(fit, clues, nothing=None, same=same)
    if not best or not (ends := wanted(best)):
        return parsed
    what = "ends" if len(ends) > 1 else min(ends)
    if rival and lead == Lead.NONE:
        cause = f"The numbers of the {what} could be x y or row column."
        message = f"{cause} Say which with {flags(best)} or {flags(rival)}."
        if "goal" in best.stated.ends:
            raise MazeError(message)
        progress.remark(message)  # one pair of numbers may be no end at all
        return parsed
    _, order, base, _ = best.stated
    if order or base:
        doubt = f" If that is wrong, try {flags(rival)}." if rival else ""
        progress.remark(f"Read the {what} as {order or 'numbers'}, counted from {base}.{doubt}")
    goals = [ends["goal"]] if "goal" in ends else parsed.goals
    return parsed._replace(start=ends.get("start", parsed.start), goals=goals)


def _fitting(parsed: ParsedMaze, found: Sequence[StatedEnds]) -> list[Placing]:
    """The meanings under which both ends fit; or else one of them, if the other never does."""

    def fit(meanings: Sequence[StatedEnds]) -> list[Placing]:
        return [placing for ends in meanings if (placing := Placing(ends, parsed)).fits]

    if both := fit(found):
        return both
    starts, goals = (fit([ends.only(name) for ends in found]) for name in ("start", "goal"))
    if bool(starts) == bool(goals):
        progress.remark("The ends that the file gives in numbers are not on the floor.")
        return []
    bad = "goal" if starts else "start"
    progress.remark(f"The {bad} that the file gives in numbers is not on the floor.")
    return starts or goals
