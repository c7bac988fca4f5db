"""Work out what each symbol of a table means, and build the maze."""

from collections.abc import Sequence
from itertools import islice

from mazes.core import bitmaps
from mazes.core.errors import MazeError
from mazes.core.maze import costs_of, exit_counts
from mazes.recognise import costs, evidence, marks, stated, symbols, walls
from mazes.recognise.meanings import Choices, Meanings, ParsedMaze
from mazes.recognise.scorer import Lead
from mazes.recognise.stated import StatedEnds
from mazes.recognise.symbols import FLOORS, MARKS, ROUTE, WALLS, names
from mazes.recognise.table import Table
from mazes.system import progress


def work_out(table: Table, choices: Choices, pairs: Sequence[StatedEnds] = ()) -> Meanings:
    """`pairs` are the ends that the file gives in numbers."""
    floor = _named(table, choices.floor, "--floor")
    found = _named(table, choices.walls, "--walls")
    if found & floor:
        raise MazeError(f"{names(found & floor)} can't be both wall and floor. Choose one.")
    as_costs, _, lead = costs.decide(table, found, choices)
    doubt = ""
    if choices.walls is None:
        given = [[choices.start, choices.goal]] if choices.start and choices.goal else []
        given += [list(pair.ends.values()) for pair in pairs]
        found, doubt = walls.find(table, floor, given, bool(as_costs), bool(choices.costs))
    legend = Meanings(found & table.counts.keys(), set(floor), doubts=[doubt] if doubt else [])

    def rest() -> list[str]:
        used = legend.walls | legend.floor | legend.start | legend.goal | legend.costs
        return [name for name in table.counts if name not in used]

    if as_costs:
        legend.costs = _costs(table, rest() + list(floor))
        legend.floor -= legend.costs
    legend.floor |= _floor(table, rest(), bool(legend.floor or legend.costs))
    marks.usual(table, legend, rest())
    marks.unusual(table, legend, rest(), choices, bool(pairs))
    legend.floor |= set(rest()) & ROUTE
    if choices.costs is False:
        legend.floor.update(filter(symbols.NUMBER.fullmatch, rest()))
    _route(table, legend, rest(), choices)
    if legend.costs and lead != Lead.CLEAR:
        legend.doubts.append("If the numbers are only kinds of floor, use --no-costs.")
    elif not as_costs and (lead != Lead.CLEAR or _has_kinds_of_floor(table, legend, choices)):
        legend.doubts.append("If the numbers are costs, use --costs.")
    return legend


def _costs(table: Table, unused: list[str]) -> set[str]:
    """The numbers among these symbols. One that can't be a cost must not pass for cheap floor."""
    numbers = [name for name in unused if symbols.NUMBER.fullmatch(name) and float(name) > 0]
    for name in numbers:
        if not symbols.is_whole(name) or int(name) > 255:
            where = table.where(table.first(name))
            cause = f"{where}: a cost is a whole number from 1 to 255, not {name}."
            raise MazeError(f"{cause} Change it, name it with --walls, or use --no-costs.")
    return set(numbers)


def _has_kinds_of_floor(table: Table, legend: Meanings, choices: Choices) -> bool:
    """Whether several numbers were read as floor, and the user didn't ask for that."""
    is_asked = choices.costs is False or choices.floor is not None
    unused = legend.start | legend.goal if choices.start and choices.goal else set()
    unused = {name for name in unused if table.first(name) not in (choices.start, choices.goal)}
    if choices.walls is None and "0" not in table.counts:
        unused |= legend.walls & {"1"}  # with no 0, it may be the cheapest floor
    return not is_asked and sum(map(symbols.is_whole, legend.floor | unused)) > 1


def _route(table: Table, legend: Meanings, rest: list[str], choices: Choices) -> None:
    """A symbol that is left over must be a drawn route, unless the user has named the walls."""
    if choices.walls is None and legend.walls & WALLS and legend.walls - WALLS:
        inner = legend.walls & WALLS  # inside a border of something else, # may be a route too
        if _is_chain(table, legend, min(inner)) or _is_route(table, legend, legend.floor):
            legend.walls, rest = legend.walls - inner, [*rest, *inner]
    if choices.walls is None and legend.walls == {"*"} and _is_route(table, legend, {"*"}):
        legend.walls, rest = set(), [*rest, "*"]
    legend.route = {name for name in rest if _is_chain(table, legend, name)}
    if not (unexplained := [name for name in rest if name not in legend.route]):
        return
    if choices.floor is not None:
        raise _stranger(table, unexplained[0])
    if len(unexplained) == 1 and _is_route(table, legend, legend.floor):
        legend.floor, legend.route = set(unexplained), legend.floor
    elif choices.walls is not None:
        legend.floor.update(unexplained)
    else:
        raise _stranger(table, unexplained[0])


def read(
    table: Table, choices: Choices, pairs: Sequence[StatedEnds] = (), explain: bool = False
) -> ParsedMaze:
    legend = work_out(table, choices, pairs)
    trial = evidence.WallTrial(table, legend.walls)
    maze = bitmaps.from_squares(table.width, trial.floor)
    if legend.costs and not (legend.walls or legend.start or pairs or choices != Choices()):
        cure = "If they are the costs of an open field, give --start and --goal."
        raise MazeError(f"These numbers show no walls and no ends. {cure}")
    if legend.costs:
        values = bytes(int(name) if name in legend.costs else 1 for name in table.names)
        costs_of(maze)[:] = table.codes.translate(values.ljust(256))
    if explain or not _is_plain(trial, legend, choices):
        progress.remark(str(legend))
    start, goals = next(table.cells(legend.start), None), list(table.cells(legend.goal))
    if start in goals:  # one symbol marks both
        goals.remove(start)
    reading = ParsedMaze(maze, start, goals, trial.openings, trial.fenced)
    return stated.apply(reading, pairs, choices)


def _named(table: Table, given: object, flag: str) -> set[str]:
    if given is None:
        return set()
    found = symbols.listed(given, table.counts) & table.counts.keys()
    if not found and len(table.counts.keys() - MARKS) > 1:
        there = names(islice(table.counts, 12))
        raise MazeError(f"{flag} names {given!r}, but the symbols here are {there}. Name those.")
    return found


def _floor(table: Table, rest: list[str], have_some: bool) -> set[str]:
    """The symbols that are always floor, or else the commonest that isn't wall."""
    zero = table.counts.get("0", 0) > 1 or table.counts.keys() <= symbols.BINARY
    found = {name for name in rest if name in FLOORS or (name == "0" and zero)}
    if have_some or any(table.counts[name] > 1 for name in found - {"."}):
        return found
    common = [name for name in rest if table.counts[name] > (4 if name in MARKS else 1)]
    likely = [name for name in common if name in FLOORS | symbols.LIKELY_FLOORS]
    if found and (not common or common[0] in MARKS | found):
        return found
    return found | set((common if found else likely or common)[:1])


def _is_chain(table: Table, legend: Meanings, symbol: str) -> bool:
    return evidence.WallTrial(table, legend.walls).is_chain(symbol, legend.start | legend.goal)


def _is_route(table: Table, legend: Meanings, chosen: set[str]) -> bool:
    """Whether what was taken for floor or wall is only a chain that never branches."""
    if len(chosen) != 1:
        return False
    squares = bitmaps.from_squares(table.width, table.plane(chosen | legend.start | legend.goal))
    return not any(exit_counts(squares)[3:]) and _is_chain(table, legend, min(chosen))


def _stranger(table: Table, symbol: str) -> MazeError:
    cause = f"{table.where(table.first(symbol))}: {symbol[:20]!r} means nothing in this maze."
    cure = "Change it, or name the symbols with --walls or --floor."
    if symbols.is_whole(symbol) and symbol != "0":
        cure += " If the numbers are costs, use --costs."
    return MazeError(f"{cause} {cure}")


def _is_plain(trial: evidence.WallTrial, legend: Meanings, choices: Choices) -> bool:
    """Whether every symbol means what it usually does, or what the user said."""
    if legend.doubts or legend.guessed or legend.costs or legend.route:
        return False
    if choices.walls is not None:
        return len(legend.floor - ROUTE) <= 1 or choices.floor is not None
    if "%" in legend.walls and legend.start == {"P"}:
        return True
    if legend.walls <= {"1"} and trial.table.counts.keys() <= symbols.BINARY:
        return "1" not in legend.floor and not legend.floor & MARKS
    others = [{name} for name in symbols.PLAIN_WALLS]
    usual = legend.walls <= WALLS or (trial.fenced and legend.walls in others)
    return usual and legend.floor <= FLOORS | ROUTE
