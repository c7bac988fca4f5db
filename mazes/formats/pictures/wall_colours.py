"""Decide which colours of a picture are walls, and which mark the start and the goal."""

from collections.abc import Iterable
from itertools import islice

from mazes.core.errors import MazeError
from mazes.formats.pictures.shades import COLOURED, DARK, DIM, HUES, LIGHT, PALE
from mazes.recognise import evidence, legend
from mazes.recognise.evidence import WallTrial
from mazes.recognise.meanings import Choices, ParsedMaze
from mazes.recognise.scorer import Clue, choose
from mazes.recognise.table import Table
from mazes.recognise.walls import WallGuess, settle
from mazes.system import progress

_OTHER = {"dark": "light", "light": "dark"}
_SHADES = range(PALE + 1)
_DARKS = set(_SHADES[DARK::2])


def asked(choices: Choices) -> str | None:
    """Whether the walls are "dark" or "light", if the user has said."""
    given = choices.floor if choices.walls is None else choices.walls
    if given is None:
        return None
    if (word := str(given).lower()) not in _OTHER:
        raise MazeError(f"In a picture, walls and floor are dark or light, not {given!r}.")
    return _OTHER[word] if choices.walls is None else word


def candidates(counts: list[int], side: str | None, sharp: bool) -> list[tuple[str, set[int]]]:
    """The sets of shades that may be the walls, and whether each is dark or light.

    What is dark comes first. A colour among dark walls is a route or a mark, and is left out.
    """
    present = sorted(filter(counts.__getitem__, _SHADES), key=lambda shade: -counts[shade])
    darks = _DARKS.intersection(present)
    black = darks & {DARK, DIM}
    found = []
    if sum(counts[shade] for shade in black) > sum(counts[shade] for shade in darks - black):
        found.append(("dark", black))
    main = [shade for shade in present[:4] if counts[shade] > 0.02 * sum(counts)]
    if len(present) > 1:  # or there is no other shade for the floor
        for shade in sorted(main, key=_brightness):
            ground = present[1] if shade == present[0] else present[0]
            walls = {shade} if sharp else _with_fringes(shade, ground, counts)
            found.append(("dark" if _brightness(shade) < _brightness(ground) else "light", walls))
    if 0 < len(darks) < len(present):
        found += [("dark", darks), ("light", set(present) & {LIGHT, PALE})]
    unique = [pair for at, pair in enumerate(found) if pair not in found[:at]]
    return [(name, walls) for name, walls in unique if walls and side in (None, name)]


def _with_fringes(shade: int, ground: int, counts: list[int]) -> set[int]:
    """In a smoothed picture, a colour may lie between two hues, and fade at its edges."""
    if shade not in COLOURED:
        return {shade}
    alike = {shade - 2, shade + 2, shade ^ 1} & (COLOURED - {ground})
    fringes = {other for other in alike if 4 * counts[other] > counts[shade]}
    if shade in _DARKS and 4 * counts[DARK] < counts[shade]:
        fringes.add(DARK)
    return {shade} | fringes


def _brightness(shade: int) -> int:
    return {DARK: 0, DIM: 1, PALE: 4, LIGHT: 5}.get(shade, 2 + shade % 2)


def trial(width: int, shades: bytes, side: str, walls: set[int]) -> WallTrial:
    """A table in which a colour is a symbol if it marks an end. Any other is floor."""

    def area(chosen: Iterable[int]) -> int:
        return sum(map(shades.count, chosen))

    names = [side, _OTHER[side], *list(HUES)[1:]]
    walls = walls - {shade for shade in walls & COLOURED if shades.count(shade) <= 2}  # marks
    ground = max(set(shades) - walls, key=shades.count, default=LIGHT)
    faded = area({DARK, DIM})
    if area(walls & COLOURED & _DARKS) > 4 * faded and area({LIGHT, PALE}) > faded:
        walls |= {DARK, DIM}  # a few squares of a dark wall, whose colour has faded
    codes = bytearray(b"\1" * 256)  # for each shade, its place in `names`
    for shade in COLOURED - {ground}:
        codes[shade] = 1 + shade // 2
    for shade in walls:
        codes[shade] = 0
    table = Table(width, shades.translate(codes), names)
    return WallTrial(_with_only_marks(table, side), [side])


def _with_only_marks(table: Table, wall: str) -> Table:
    """Turn every colour into floor, but for the one or two spots that are likeliest to be ends."""
    spots = {hue: _spots(table, hue) for hue in table.counts if hue not in _OTHER}
    for kept in HUES.keys() - {"yellow", "orange"}, {"green", "red"}, set():
        if sum(map(len, spots.values())) > 2:
            spots = {hue: spots[hue] for hue in spots.keys() & kept}
    squares = bytearray(table.plane([wall], 0, 1))
    if sum(map(len, spots.values())) == 1 and len(evidence.gaps(squares, table.width)) == 2:
        spots = {}
    for hue, places in spots.items():
        for at in places:
            squares[at] = table.names.index(hue)
    return Table(table.width, bytes(squares), table.names)


def _spots(table: Table, hue: str) -> list[int]:
    """The middle of each patch of a colour, if it makes just one or two small ones."""
    reach = max(2, min(table.width, table.height) // 20)
    cells = list(islice(table.cells([hue]), 2 * (reach + 1) ** 2 + 1))
    patches: list[list[tuple[int, int]]] = []
    plane = bytearray(table.plane([hue]))
    while cells and len(patches) < 2 and table.counts[hue] <= 2 * (reach + 1) ** 2:
        plane = evidence.unreached(plane, table.width, cells[0])
        patches.append([(x, y) for x, y in cells if not plane[y * table.width + x]])
        cells = [(x, y) for x, y in cells if plane[y * table.width + x]]
    spans = [[max(axis) - min(axis) for axis in zip(*patch, strict=True)] for patch in patches]
    if cells or any(max(span) > reach or max(span) > 2 * min(span) + 1 for span in spans):
        return []
    return [y * table.width + x for x, y in (patch[len(patch) // 2] for patch in patches)]


def marks(trial: WallTrial) -> list[tuple[int, int]]:
    return list(trial.table.cells(HUES))


def _has_thin_border(trial: WallTrial) -> bool:
    """Whether a thin wall goes round it. A thick one is more likely the background."""
    inner = evidence.ring(trial.floor, trial.width, 1)
    return trial.fenced and 4 * inner.count(1) > len(inner)


def is_proper(trial: WallTrial) -> bool:
    return _has_thin_border(trial) and trial.whole and not trial.has_margin


def _is_closed(it: WallGuess) -> bool:
    return _has_thin_border(it.trial) and it.trial.whole


def _has_mark_in_cell(it: WallGuess) -> bool:
    """The cells of a maze are at odd places, and its posts at even ones."""
    return _is_closed(it) and any(x % 2 and y % 2 for x, y in marks(it.trial))


def _lacks_only_a_route(it: WallGuess) -> bool:
    """Whether it is a marked maze with no route, where the usual reading is no maze at all."""
    trial, usual = it.trial, it.other
    if it.is_usual or not (_has_thin_border(trial) and trial.runs_through):
        return False
    has_failed = not (_has_thin_border(usual) or usual.whole) or usual.reach < 0.02
    return len(trial.marked) > 1 and has_failed


def _is_inside_out(it: WallGuess) -> bool:
    """Whether it takes the paper round a maze for a wall."""
    return not it.is_usual and it.other.fenced and it.trial.has_margin and it.other.reach > 0.2


def _is_open_maze(it: WallGuess) -> bool:
    """Whether its floor is one piece that holds two marks, in a picture with no border."""
    has_marks = len(marks(it.trial)) > 1
    return not (it.is_usual or it.other.fenced) and has_marks and it.trial.whole


CLUES: list[Clue[WallGuess]] = [
    Clue("it is the darkest", 1.25, lambda it: it.is_usual),
    Clue("it is a closed maze", 3, _is_closed),
    Clue("it has a mark in a cell", 3.5, _has_mark_in_cell),
    Clue("its border is no margin", 2.25, lambda it: is_proper(it.trial)),
    Clue("it lacks only a route", 3, _lacks_only_a_route),
    Clue("it is inside out", -10, _is_inside_out),
    Clue("it is a maze with no border", 0.5, _is_open_maze),
    Clue("it alone joins the marks", 1, lambda it: _is_open_maze(it) and it.alone_joins),
]
_LARGE = 100_000  # squares. So large a maze is no accident


def best(trials: Iterable[WallTrial]) -> tuple[WallTrial | None, str]:
    """The best of the trials, of which the first is the usual one; and any doubt about it."""
    found: list[WallGuess] = []
    for trial in trials:
        usual = found[0].trial if found else trial
        if usual.fenced and len(trial.floor) > 4 * len(usual.floor):
            continue  # so fine a grid fits only the fringes of the true one
        if (
            not found
            and len(trial.floor) > _LARGE
            and _has_thin_border(trial)
            and not trial.has_margin
        ):
            return trial, ""
        found.append(WallGuess(trial, usual, not found))
    return settle(choose(found, CLUES, nothing=None, same=_is_no_rival))


def _is_no_rival(best: WallGuess, other: WallGuess) -> bool:
    """Whether they are one maze, or are both dark or both light, so that no flag picks either."""
    return best.trial.walls == other.trial.walls or best.trial.floor == other.trial.floor


def read(trial: WallTrial, choices: Choices, doubt: str = "") -> ParsedMaze:
    side = min(trial.walls)
    explain = bool(doubt) or (side == "light" and asked(choices) is None)
    parsed = legend.read(trial.table, choices._replace(walls=side, floor=None), explain=explain)
    if doubt:
        progress.remark(doubt)
    return parsed
