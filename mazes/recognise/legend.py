"""Work out what each symbol of a table means, and build the maze."""

from collections.abc import Sequence
from itertools import islice

from mazes.core import bitmaps
from mazes.core.errors import MazeError
from mazes.core.maze import costs_of, exit_counts
from mazes.recognise import evidence, marks, stated, symbols, walls
from mazes.recognise.meanings import Choices, Meanings, ParsedMaze
from mazes.recognise.stated import StatedEnds
from mazes.recognise.symbols import ARROWS, FLOORS, MARKS, TRAIL, WALLS, names
from mazes.recognise.table import Table
from mazes.system import progress


def work_out(table: Table, choices: Choices, pairs: Sequence[StatedEnds] = ()) -> Meanings:
    """`pairs` are the ends that the file gives in numbers."""
    floor = _named(table, choices.floor, "--floor")
    if choices.walls is None:
        given = [(choices.start, choices.goal)] if choices.start and choices.goal else []
        found, rival = walls.find(table, floor, given + [pair[:2] for pair in pairs])
    else:
        found, rival = _named(table, choices.walls, "--walls"), ""
        if found & floor:
            raise MazeError(f"{names(found & floor)} can't be both wall and floor. Choose one.")
    legend = Meanings(found & table.counts.keys(), set(floor), rival=rival)

    def rest() -> list[str]:
        used = legend.walls | legend.floor | legend.start | legend.goal | legend.costs
        return [name for name in table.counts if name not in used]

    if walls.has_costs(table):
        numbers = filter(symbols.is_whole, rest() + list(floor))
        legend.costs = {name for name in numbers if 0 < int(name) < 256}
        legend.floor -= legend.costs
    legend.floor |= _floor(table, rest(), bool(legend.floor or legend.costs))
    marks.usual(table, legend, rest())
    marks.unusual(table, legend, rest(), choices, bool(pairs))
    legend.floor |= set(rest()) & (TRAIL | ARROWS)
    _route(table, legend, rest(), choices)
    return legend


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
        costs = bytes(int(name) if name in legend.costs else 1 for name in table.names)
        costs_of(maze)[:] = table.codes.translate(costs.ljust(256))
    if explain or not _is_plain(trial, legend, choices):
        progress.remark(str(legend))
    start, goals = next(table.cells(legend.start), None), list(table.cells(legend.goal))
    if start in goals:  # one symbol marks both
        goals.remove(start)
    reading = ParsedMaze(maze, start, goals, trial.openings, trial.fenced)
    return reading if choices.start and choices.goal else stated.apply(reading, pairs)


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
    """Whether the symbol's squares make one chain from the start to the goal, with no dead end."""
    both = legend.start | legend.goal
    ends = [table.first(name) for name in both]
    if len(ends) < 2:
        ends += [cell for cell, _ in evidence.WallTrial(table, legend.walls).openings]
    if len(set(ends)) < 2 or symbol == " ":
        return False
    if table.counts[symbol] == 1 and symbol not in "oO+xX#":  # as likely a slip of the finger
        return False
    chain = table.plane({symbol} | both)
    if not all(chain[y * table.width + x] for x, y in ends):
        return False
    squares = bitmaps.from_squares(table.width, chain)
    tips = sum(len(squares.neighbors(end)) == 1 for end in set(ends))
    one_piece = 1 not in evidence.unreached(chain, table.width, ends[0])
    return one_piece and exit_counts(squares)[1] == tips


def _is_route(table: Table, legend: Meanings, chosen: set[str]) -> bool:
    """Whether what was taken for floor or wall is only a chain that never branches."""
    if len(chosen) != 1:
        return False
    squares = bitmaps.from_squares(table.width, table.plane(chosen | legend.start | legend.goal))
    return not any(exit_counts(squares)[3:]) and _is_chain(table, legend, min(chosen))


def _stranger(table: Table, symbol: str) -> MazeError:
    cause = f"{table.where(table.first(symbol))}: {symbol[:20]!r} means nothing in this maze."
    return MazeError(f"{cause} Change it, or name the symbols with --walls or --floor.")


def _is_plain(trial: evidence.WallTrial, legend: Meanings, choices: Choices) -> bool:
    """Whether every symbol means what it usually does, or what the user said."""
    if legend.rival or legend.guessed or legend.costs or legend.route:
        return False
    if choices.walls is not None:
        return len(legend.floor - TRAIL - ARROWS) <= 1 or choices.floor is not None
    if "%" in legend.walls and legend.start == {"P"}:
        return True
    if legend.walls <= {"1"} and trial.table.counts.keys() <= symbols.BINARY:
        return "1" not in legend.floor and not legend.floor & MARKS
    others = [{name} for name in symbols.PLAIN_WALLS]
    usual = legend.walls <= WALLS or (trial.fenced and legend.walls in others)
    return usual and legend.floor <= FLOORS | TRAIL | ARROWS
