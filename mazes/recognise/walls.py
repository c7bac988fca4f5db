"""Decide which symbols of a table are walls."""

from collections.abc import Sequence

from mazes.core.errors import MazeError
from mazes.core.grid import Cell
from mazes.recognise import evidence, symbols
from mazes.recognise.evidence import WallTrial
from mazes.recognise.symbols import FLOORS, LIKELY_FLOORS, LIKELY_WALLS, MARKS, STROKES, WALLS
from mazes.recognise.table import Table

Stated = Sequence[Sequence[Cell]]


def find(table: Table, floor: set[str], stated: Stated) -> tuple[set[str], str]:
    """The walls; and, if the table might be the other way round, the wall that it would have."""
    common = _common(table, floor)
    known = {name for name in table.counts if name in WALLS - floor}
    likely = [name for name in LIKELY_WALLS if name in common]
    if has_costs(table):
        common = [name for name in common if name == "0" or not symbols.is_whole(name)]
        likely = [name for name in likely if name != "1"]
    elif table.counts.keys() <= symbols.BINARY and ("1" in table.counts or "*" not in common):
        likely = ["1"] if table.counts.keys() & {*"01"} and "1" not in floor else []
    usual = known or set(likely[:1])
    if usual and _is_walled_in(WallTrial(table, usual)):
        return usual, ""
    border = _border(table, floor)
    others = [name for name in common if name not in usual | border]
    walled = border and not border & FLOORS and not (usual == {"1"} and border <= {*"01"})
    if walled and usual and set(others) & (FLOORS | LIKELY_FLOORS):
        return border | known, ""  # a border of one symbol, round walls or a route of another
    rivals = [name for name in common if name not in usual]
    if usual and rivals:
        rival = border if len(border) == 1 and not border & usual else {rivals[0]}
        return _either(table, usual, rival, stated)
    if usual:
        return usual, ""
    return _unknown(table, common, border, floor, stated), ""


def _is_walled_in(trial: WallTrial) -> bool:
    """Where 1 is floor and runs along the edges, the 0s are only scraps that open on them."""
    if not trial.fenced or trial.table.counts.keys() != {*"01"} or len(trial.openings) < 3:
        return trial.fenced
    first, last = trial.table.first("0"), trial.floor.rfind(1)
    rest = evidence.unreached(trial.floor, trial.width, first)
    return not rest[last] or 2 * rest.count(1) < trial.floor.count(1)


def has_costs(table: Table) -> bool:
    """Whether it has so many different numbers, none far the commonest, that they are costs."""
    numbers = {name: n for name, n in table.counts.items() if symbols.is_whole(name)}
    numbers.pop("0", None)
    if "0" in table.counts and WallTrial(table, "1").fenced:
        return False
    repeated = sum(n > 1 for n in numbers.values())
    if table.counts.keys() & (FLOORS | {"0"}):
        return repeated >= 3
    return repeated >= 3 or len(numbers) >= 5


def _common(table: Table, floor: set[str]) -> list[str]:
    """The symbols that are used too much to be marks, commonest first."""
    least = max(5, len(table.codes) // 5)
    return [
        name
        for name, n in table.counts.items()
        if name not in floor and n >= (least if name in MARKS else 2)
    ]


def _border(table: Table, floor: set[str]) -> set[str]:
    """The symbols that make up nearly all of the border, if any do."""
    edge = evidence.ring(table.codes, table.width)
    commonest = table.names[max(set(edge), key=edge.count)]
    strokes = {table.names[code] for code in set(edge)} & STROKES
    for walls in {commonest} - floor, strokes - floor:
        if walls and WallTrial(table, walls).fenced:
            return walls
    return set()


def _either(table: Table, usual: set[str], rival: set[str], stated: Stated) -> tuple[set[str], str]:
    """Choose between the wall that is usual and another. Only strong evidence turns it round."""
    first, second = WallTrial(table, usual, stated), WallTrial(table, rival, stated)
    if usual == {"1"} and second.fenced and _is_field(first, second):
        return usual, min(rival) if second.whole and "." not in table.counts else ""
    if rival <= FLOORS:
        plain = first.joined or not (second.fenced and second.whole and second.marked)
        if plain or " " in rival:
            return usual, ""
    if second.fenced and second.whole and not second.has_margin:
        return rival, ""
    if second.fenced and second.runs_through and not usual <= WALLS | {"1"}:
        return _fence(second, first), ""
    corners = second.ends == [(0, 0), (table.width - 1, table.height - 1)]
    anchored = corners or len(second.marked) > 1
    if first.joined or usual <= WALLS or table.as_we_write or not anchored or not second.joined:
        doubt = (second.fenced or (anchored and second.joined)) and second.runs_through
        doubt = doubt and second.reach > 0.2
        return usual, min(rival) if doubt and min(table.width, table.height) > 3 else ""
    if second.fenced:
        return rival, ""
    if second.whole and min(table.width, table.height) > 3:
        return rival, min(usual)
    return usual, min(rival)


def _is_field(usual: WallTrial, other: WallTrial) -> bool:
    """Whether a border of 0s is open ground. In a small field, a few 1s run all through it."""
    table = usual.table
    small = min(table.width, table.height) < 5
    if table.as_we_write:
        return small or "." in table.counts or other.reach < 1
    return small and usual.joined and len(other.marked) < 2


def _unknown(
    table: Table, common: list[str], border: set[str], floor: set[str], stated: Stated
) -> set[str]:
    """The wall among symbols of which none is a usual one."""
    if len(border) > 1:
        return border
    candidates = [name for name in common if name not in FLOORS]
    if has_costs(table):
        if candidates == ["0"] and not border:
            raise MazeError("Is 0 a wall or floor here? Say which with --walls 0 or --floor 0.")
        return border or set(candidates[:1])
    if floor or table.counts.keys() & FLOORS:
        return border - FLOORS or set(candidates[:1])
    if len(candidates) < 2:
        return set()
    if border:
        candidates = [*border, *(name for name in candidates if name not in border)]
    first, second = (WallTrial(table, {name}, stated) for name in candidates[:2])
    if first.fenced and first.runs_through:
        return _fence(first, second)
    joined = [each for each in (first, second) if each.joined and len(each.marked) > 1]
    if len(joined) == 1 and joined[0].whole:
        return joined[0].walls
    for trial, other in (first, second), (second, first):
        if other.walls <= LIKELY_FLOORS and not trial.walls <= LIKELY_FLOORS and trial.whole:
            return trial.walls
    raise _either_way(first, second)


def _fence(fenced: WallTrial, other: WallTrial) -> set[str]:
    """The border is the wall, unless it may be the edge of a field with obstacles in it."""
    if fenced.whole or not other.joined:
        return fenced.walls
    if fenced.joined and fenced.reach > 0.5:
        return fenced.walls
    if other.walls <= set(LIKELY_WALLS) and fenced.reach < 0.1:
        return other.walls
    raise _either_way(fenced, other)


def _either_way(first: WallTrial, second: WallTrial) -> MazeError:
    a, b = min(first.walls), min(second.walls)
    cause = f"Either {symbols.name(a)} or {symbols.name(b)} could be the wall."
    cure = f"Say which with --walls{symbols.quoted(a)} or --walls{symbols.quoted(b)}."
    return MazeError(f"{cause} {cure}")
