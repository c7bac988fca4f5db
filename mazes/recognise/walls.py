"""Decide which symbols of a table are walls: try the likely ones, and score each by CLUES."""

from collections.abc import Sequence
from typing import NamedTuple

from mazes.core.errors import MazeError
from mazes.core.grid import Cell
from mazes.recognise import evidence, symbols
from mazes.recognise.evidence import WallTrial
from mazes.recognise.scorer import Choice, Clue, Lead, choose
from mazes.recognise.symbols import FLOORS, LIKELY_FLOORS, LIKELY_WALLS, MARKS, STROKES, WALLS
from mazes.recognise.table import Table

_COSTS = set(map(str, range(1, 256)))


class WallGuess(NamedTuple):
    """One choice of walls, beside the one that it must beat."""

    trial: WallTrial
    other: WallTrial
    is_usual: bool  # whether these are the walls in most mazes

    @property
    def could_be_a_maze(self) -> bool:
        trial = self.trial
        has_shape = trial.fenced or (trial.is_anchored and trial.joined)
        return has_shape and trial.narrowest > 3 and trial.runs_through and trial.reach > 0.2

    @property
    def alone_joins(self) -> bool:
        """Whether it overturns a reading in which there is no route between the ends."""
        trial = self.trial
        return not self.is_usual and trial.is_anchored and trial.joined and not self.other.joined

    @property
    def is_maze(self) -> bool:
        """Whether it is one walled-in piece. In a small field, a few 1s can be that by chance."""
        trial, other = self.trial, self.other
        if not (trial.fenced and trial.whole) or trial.has_margin:
            return False
        is_small = trial.narrowest < 5 and other.walls == {"1"}
        if trial.table.as_we_write:
            return not is_small and trial.reach == 1 and "." not in trial.table.counts
        return not (is_small and other.joined and len(trial.marked) < 2)

    @property
    def is_border(self) -> bool:
        """Whether it goes round the table, and the other symbol is not often a wall."""
        trial = self.trial
        return trial.fenced and trial.runs_through and not self.other.walls <= WALLS | {"1"}

    @property
    def is_fence(self) -> bool:
        """Whether that border is no edge of a field, whose obstacles would be the other symbol."""
        holds_route = self.trial.joined and self.trial.reach > 0.5
        return self.is_border and (holds_route or not self.other.joined)

    @property
    def is_frame(self) -> bool:
        """Whether it is a border round a floor and some third symbol."""
        trial = self.trial
        inside = trial.table.counts.keys() - trial.walls - self.other.walls
        has_floor = any(trial.table.counts[name] > 1 for name in inside & (FLOORS | LIKELY_FLOORS))
        return trial.fenced and has_floor and not trial.walls & (FLOORS | {"0"})

    @property
    def leaves_floor(self) -> bool:
        """Whether the other symbol looks more like floor, and makes one piece of it."""
        is_likelier = self.other.walls <= LIKELY_FLOORS and not self.trial.walls <= LIKELY_FLOORS
        return is_likelier and not self.is_usual and self.trial.whole

    @property
    def is_floor(self) -> bool:
        """Whether it is a dot or a word for floor. Only a maze that needs it can overturn that."""
        return self.trial.walls <= FLOORS and not (self.alone_joins and self.is_maze)

    @property
    def may_be_a_field(self) -> bool:
        """Whether it is 0, in a table so small that nearly all of it is border."""
        return self.trial.walls == {"0"} and self.trial.narrowest < 5

    @property
    def alone_joins_all(self) -> bool:
        return self.alone_joins and self.could_be_a_maze and self.trial.whole


CLUES: list[Clue[WallGuess]] = [
    # What the symbols say
    Clue("it is the usual wall", 1.25, lambda it: it.is_usual),
    Clue("it is drawn like a wall", 1.5, lambda it: bool(it.trial.walls & WALLS)),
    Clue("it is as we write it", 1, lambda it: it.is_usual and it.trial.table.as_we_write),
    Clue("it stands for floor", -10, lambda it: it.is_floor),
    Clue("the other looks like floor", 1, lambda it: it.leaves_floor),
    # What the shape says
    Clue("it could be a maze", 0.5, lambda it: not it.is_usual and it.could_be_a_maze),
    Clue("it is a walled-in maze", 3, lambda it: it.is_maze),
    Clue("it is a walled-in corridor", 1.5, lambda it: it.trial.is_corridor),
    Clue("it is the border", 0.6, lambda it: not it.is_usual and it.is_border),
    Clue("it is a fence", 2, lambda it: it.is_fence),
    Clue("it is a frame", 6, lambda it: it.is_frame),
    # What the ends say
    Clue("it alone joins the ends", 0.5, lambda it: it.alone_joins),
    Clue("it alone joins them and the rest", 0.5, lambda it: it.alone_joins_all),
    Clue("it alone joins them, walled in", 1, lambda it: it.alone_joins and it.trial.fenced),
]


def find(
    table: Table, floor: set[str], stated: Sequence[Sequence[Cell]], has_costs: bool, told: bool
) -> tuple[set[str], str]:
    """The walls, and a sentence that names any runner-up. `told` is whether --costs was given."""
    common = _common(table, floor, has_costs)
    usual = _usual(table, common, floor, has_costs)
    if usual and _is_walled_in(WallTrial(table, usual)):
        return usual, ""
    border, doubt = _border(table, floor), ""
    if has_costs and border & _COSTS:
        border, doubt = _wall_or_cost(table, min(border), floor, stated, told)
    is_floor_known = has_costs or floor or table.counts.keys() & FLOORS
    if not usual and (is_floor_known or len(border) > 1):
        rest = [name for name in common if name not in FLOORS]
        if has_costs and "0" in table.counts.keys() - floor and not border and set(rest) <= {"0"}:
            raise MazeError("Is 0 a wall or floor here? Say which with --walls 0 or --floor 0.")
        return border - FLOORS or set(rest[:1]), doubt
    if (set(common) - border - usual) & (FLOORS | LIKELY_FLOORS) and not border & FLOORS:
        border |= usual & WALLS  # a frame of one symbol, round walls of another
    return _by_clues(table, usual, [border, *({name} for name in common)], stated)


def _common(table: Table, floor: set[str], has_costs: bool) -> list[str]:
    """The symbols that occur often enough to be walls, and have no other job. Commonest first."""
    least = max(5, len(table.codes) // 5)  # or a letter such as E is a mark
    common = [name for name, n in table.counts.items() if n >= (least if name in MARKS else 2)]
    if has_costs:
        common = [name for name in common if name == "0" or not symbols.is_whole(name)]
    return [name for name in common if name not in floor]


def _wall_or_cost(
    table: Table, number: str, floor: set[str], stated: Sequence[Sequence[Cell]], told: bool
) -> tuple[set[str], str]:
    """The walls that a border of this number makes among costs, if any; and the doubt about it."""
    if number == "1" and _stand_on(table, {"1"}, stated):
        return set(), ""  # it is only the cheapest floor
    if "0" in table.counts.keys() - floor:
        return {number}, f"If {number} is a cost and 0 is wall, use --walls 0."
    if floor or table.counts.keys() & FLOORS:
        return {number}, ""
    if told:
        return set(), f"If {number} is wall, use --walls {number}."
    return {number}, f"If {number} is a cost too, use --costs."


def _by_clues(
    table: Table, usual: set[str], others: list[set[str]], stated: Sequence[Sequence[Cell]]
) -> tuple[set[str], str]:
    """The better of the first two choices of walls that differ, and the doubt about it."""
    options: list[set[str]] = []
    for walls in usual, *others:
        if walls and not any(walls <= earlier for earlier in options):
            options.append(walls)
    if len(options) < 2 or " " in options[1]:
        return usual, ""
    first, second = (WallTrial(table, walls, stated) for walls in options[:2])
    candidates = WallGuess(first, second, bool(usual)), WallGuess(second, first, False)
    choice = choose(candidates, CLUES, nothing=None)
    if choice.lead == Lead.CLEAR and choice.best and choice.best.may_be_a_field:
        rival = candidates[1] if choice.best is candidates[0] else candidates[0]
        choice = Choice(choice.best, rival, Lead.SMALL)
    best, doubt = settle(choice)
    return best.walls if best else set(), doubt


def settle(choice: Choice[WallGuess]) -> tuple[WallTrial | None, str]:
    """The winner, and what to say of the runner-up. With no lead, refuse."""
    best, rival = (
        candidate.trial if candidate else None for candidate in (choice.best, choice.rival)
    )
    if not (best and rival):
        return best, ""
    if choice.lead == Lead.SMALL:
        return best, f"If it is the other way round, use {_flag(rival)}."
    names = " or ".join(symbols.names(trial.walls) for trial in (best, rival))
    raise MazeError(
        f"Either {names} could be the wall. Say which with {_flag(best)} or {_flag(rival)}."
    )


def _flag(trial: WallTrial) -> str:
    return "--walls" + symbols.quoted(",".join(sorted(trial.walls)))


def _usual(table: Table, common: list[str], floor: set[str], has_costs: bool) -> set[str]:
    """The symbols that would be the walls in most mazes."""
    present = table.counts.keys()
    if present <= symbols.BINARY and ("1" in present or "*" not in common) and not has_costs:
        return {"1"} - floor if present & {"0", "1"} else set()
    likely = [name for name in LIKELY_WALLS if name in common]
    if set(likely) - {"1", "*"} and not (floor or present & (FLOORS | LIKELY_FLOORS)):
        likely = [name for name in likely if name != "1"]  # beside X and no 0, it is the floor
    return (present & WALLS) - floor or set(likely[:1])


def _is_walled_in(trial: WallTrial) -> bool:
    """Where 1 is floor and runs along the edges, the 0s are only scraps that open on them."""
    if not trial.fenced or trial.table.counts.keys() != {*"01"} or len(trial.openings) < 3:
        return trial.fenced
    first, last = trial.table.first("0"), trial.floor.rfind(1)
    rest = evidence.unreached(trial.floor, trial.width, first)
    return not rest[last] or 2 * rest.count(1) < trial.floor.count(1)


def _stand_on(table: Table, walls: set[str], stated: Sequence[Sequence[Cell]]) -> bool:
    """Whether the stated ends would be in these walls, however they are read."""
    trial = WallTrial(table, walls)
    return bool(stated) and not any(all(map(trial.holds, ends)) for ends in stated)


def _border(table: Table, floor: set[str]) -> set[str]:
    """The symbols that make up nearly all of the border, if any do."""
    edge = evidence.ring(table.codes, table.width)
    commonest = table.names[max(set(edge), key=edge.count)]
    strokes = {table.names[code] for code in set(edge)} & STROKES
    for walls in {commonest} - floor, strokes - floor:
        if walls and WallTrial(table, walls).fenced:
            return walls
    return set()
