"""Which of a generator's values is its maze, and what the entries of that value mean."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import suppress
from enum import Enum
from functools import cached_property
from itertools import product
from statistics import fmean
from typing import Any, NamedTuple

from mazes.core import bitmaps
from mazes.core.grid import Cell
from mazes.recognise.forms import ABSENT, Sheet
from mazes.recognise.scorer import Choice, Clue, Lead, choose
from mazes.recognise.sides import FlagPath, SideFlag, Sides, choose_sides, flags
from mazes.recognise.values import Pair, attributes, is_whole
from mazes.running.conventions.convention import Hints
from mazes.running.conventions.generators.carved import Carved
from mazes.running.conventions.generators.layouts import SheetLayout, cropped, layouts_of
from mazes.running.conventions.grids import padded

_LINES = "+-|"  # which draw one wall between them
_SIDE_NAMES = {
    (-1, 0): "n north top up",
    (1, 0): "s south bottom down",
    (0, 1): "e east right",
    (0, -1): "w west left",
}
_STEPS = {name: step for step, names in _SIDE_NAMES.items() for name in names.split()}
_PADDINGS = (0, 0), (1, 1), (0, 1), (1, 0)
_MOST_SYMBOLS = 6  # in a maze of squares, besides its marks
_MOST_GAPS = 4  # in a ring of wall
_NEARLY = 0.12  # islands and loops for each cell, at which a maze is nothing like a tree
_THICK = 3  # squares of an outer wall that could hold another row of rooms


class TrialRun(NamedTuple):
    """What one run left, by the expression that gives each value."""

    size: Pair
    places: dict[str, Any]


class Scale(NamedTuple):
    """How a sheet's shape follows from the two numbers that a generator is given."""

    times: int  # 0 if it is always the same
    is_swapped: bool  # whether the second number counts the sheet's rows
    extra: Pair

    def shape(self, size: Pair) -> Pair:
        a, b = size[::-1] if self.is_swapped else size
        return self.times * a + self.extra[0], self.times * b + self.extra[1]


class AsSquares(NamedTuple):
    """Each entry is a wall or floor, by its own symbol or by that of one attribute."""

    walls: tuple[str, ...]
    attribute: str | None = None
    has_rooms: bool = False


class AsRooms(NamedTuple):
    """Each entry tells which of its sides are open."""

    sides: tuple[SideFlag, ...]
    padding: Pair = (0, 0)
    is_one_way: bool = False  # whether no passage is kept by both rooms, though it could be

    @property
    def lists_neighbours(self) -> bool:
        return self.sides[0].path[-1:] == (self.sides[0].step,)


class MazeReading(NamedTuple):
    place: str
    layout: SheetLayout
    scale: Scale
    origin: Pair
    meaning: AsSquares | AsRooms

    def read(self, trial: TrialRun) -> Carved | None:
        """Its rows are those of the sheet. None if the value is not in this layout."""
        value = trial.places.get(self.place)
        sheet = dict(layouts_of(value, trial.size)).get(self.layout)
        if self.layout.is_keyed and value in ([], {}, set()):
            sheet = Sheet([[ABSENT]], self.origin)
        return sheet and self.of_sheet(sheet, trial.size)

    def of_sheet(self, sheet: Sheet, size: Pair) -> Carved | None:
        if self.layout.is_keyed:
            sheet = padded(sheet, self.origin, self.scale.shape(size))
        if isinstance(self.meaning, AsSquares):
            walls, attribute, has_rooms = self.meaning
            floor = bytes(_symbol(entry, attribute) not in walls for _, entry in sheet.entries())
            if not any(floor):
                return None
            return Carved(bitmaps.from_squares(sheet.shape[1], floor), has_rooms=has_rooms)
        sheet = _all_rooms(cropped(sheet, *self.meaning.padding))
        if not sheet.shape[1]:
            return None
        found = [dict(flags(entry, here)) for here, entry in sheet.entries()]
        sides = Sides(self.meaning.sides, sheet, found)
        one_sided = [] if self.meaning.is_one_way else list(_one_sided(sides))
        return Carved(sides.maze, _gaps(sides), one_sided=one_sided)

    @property
    def is_squares(self) -> bool:
        return isinstance(self.meaning, AsSquares)

    @property
    def description(self) -> str:
        if isinstance(self.meaning, AsRooms):
            return f"{self.layout.description}, read as rooms with thin walls"
        walls, attribute, _ = self.meaning
        if self.layout.form == "set":
            return "a set of the floor's squares" if walls == ("nothing",) else "a set of walls"
        symbols = " or ".join(wall if wall.isalnum() else repr(wall) for wall in walls)
        subject = f"{attribute} = {symbols}" if attribute else symbols
        return f"{self.layout.description} where {subject} is wall"


def _symbol(entry: Any, attribute: str | None) -> str:
    if attribute:
        entry = (entry if isinstance(entry, dict) else attributes(entry)).get(attribute)
    if isinstance(entry, Enum):
        return "nothing" if entry is ABSENT else entry.name
    return str(int(entry) if is_whole(entry) else entry)


def _all_rooms(sheet: Sheet) -> Sheet:
    """A room that a dict leaves out is still a room."""
    rows = [[() if entry is ABSENT else entry for entry in row] for row in sheet.rows]
    return Sheet(rows, sheet.origin)


def _gaps(way: Sides) -> int:
    """How many sides are open to the outside."""
    height, width = way.sheet.shape
    return sum(
        side.is_open(way.found[a * width + b])
        for a, b, side in product(range(height), range(width), way.sides)
        if not (0 <= a + side.step[0] < height and 0 <= b + side.step[1] < width)
    )


def _one_sided(way: Sides) -> Iterator[tuple[Cell, Cell]]:
    """The passages that only one of their rooms has, each from the room that has a wall."""
    sides, width = {side.step: side for side in way.sides}, way.maze.width
    for passage in way.maze.passages() if len(sides) == 4 else ():
        for (x, y), (to_x, to_y) in passage, passage[::-1]:
            if not sides[to_y - y, to_x - x].is_open(way.found[y * width + x]):
                yield (x, y), (to_x, to_y)


class Contender:
    """A reading, and the mazes that it makes of the trials."""

    def __init__(self, reading: MazeReading, mazes: list[Carved]) -> None:
        self.reading, self.mazes = reading, mazes
        self.squares = reading.meaning if isinstance(reading.meaning, AsSquares) else None
        self.rooms = reading.meaning if isinstance(reading.meaning, AsRooms) else None
        self.cells = sum(len(maze.floor) for maze in mazes)
        self.islands = sum(maze.islands for maze in mazes) / self.cells
        self.loops = sum(maze.loops for maze in mazes) / self.cells
        self.perfect = fmean(maze.is_perfect for maze in mazes)

    @property
    def has_rooms(self) -> bool:
        return bool(self.squares and self.squares.has_rooms)

    @property
    def has_four_sides(self) -> bool:
        return bool(self.rooms and len(self.rooms.sides) == 4)

    @cached_property
    def reach(self) -> float:
        return sum(len(maze.pieces[0]) for maze in self.mazes) / self.cells

    @property
    def joined(self) -> float:
        """The reach among those cells that have any passage."""
        touched = sum(len(piece) for maze in self.mazes for piece in maze.pieces if len(piece) > 1)
        return min(1, self.reach * self.cells / touched) if touched else 0

    @property
    def has_ring(self) -> bool:
        return all(maze.gaps <= _MOST_GAPS for maze in self.mazes)

    @property
    def is_inside_out(self) -> bool:
        """Its border is floor, but for a few squares that the seed doesn't move: the doors.

        The walls of a maze that is cut in two between its doors make a perfect maze themselves.
        """
        if not self.squares or len({len(carved.border_walls) for carved in self.mazes}) > 1:
            return False
        is_fixed = self._ignores_the_seed(lambda carved: carved.border_walls)
        return is_fixed and len(self.mazes[0].border_walls) <= _MOST_GAPS

    @property
    def open_areas(self) -> float:
        areas = sum(maze.open_areas for maze in self.mazes) if self.squares else 0
        return min(1, 8 * areas / self.cells)

    @property
    def ignores_the_seed(self) -> bool:
        """As a blank grid does, or a table of the rooms' own numbers.

        But rooms that are returned with all their walls, or with none, were meant for a maze.
        """
        is_resized_result = self.reading.place == "$returned" and self.reading.scale.times
        if is_resized_result and self.has_rooms and not self.perfect:
            return False
        return self._ignores_the_seed(lambda carved: carved.maze.passages())

    def _ignores_the_seed(self, part: Callable[[Carved], Iterable[Hashable]]) -> bool:
        sizes = [(carved.maze.width, carved.maze.height) for carved in self.mazes]
        different = set(zip(sizes, map(tuple, map(part, self.mazes)), strict=True))
        return len(different) <= len(set(sizes)) < len(self.mazes)

    @property
    def is_nearly_solid(self) -> bool:
        if self.has_rooms:  # which a few scattered squares may seem to have
            return fmean(len(carved.inner) for carved in self.mazes) < 6
        return self.cells < sum(carved.maze.width * carved.maze.height for carved in self.mazes) / 8

    @property
    def is_a_route(self) -> bool:
        """With no fork. But so is a maze whose generator stops at its first dead end."""
        is_laid_out = (self.has_rooms or self.has_four_sides) and not self.reading.layout.is_keyed
        return not is_laid_out and not any(sum(maze.exits[3:]) for maze in self.mazes)

    @property
    def doubt(self) -> str:
        if self.has_rooms and all(maze.margin >= _THICK for maze in self.mazes):
            return "one outer wall is so thick that a row of rooms may have been left out."
        rooms = self.rooms
        if rooms and rooms.is_one_way and self.has_four_sides and not rooms.lists_neighbours:
            return (
                "its rooms keep four sides, and each passage is open in only one of its two rooms. "
                "Unless that is meant, open it in the other too."
            )
        return ""


MEANING_CLUES: list[Clue[Contender]] = [
    Clue("it is a perfect maze", 3, lambda way: way.perfect),
    Clue("it is nearly one", 3, lambda way: max(0, 1 - (way.islands + way.loops) / _NEARLY)),
    Clue("its passages are joined up", 2, lambda way: way.joined**4),
    Clue("every other square is a room", 3, lambda way: way.has_rooms),
    Clue("two rooms agree about their wall", 1.5, lambda way: way.has_four_sides),
    Clue("it has a ring of wall", 2, lambda way: way.has_ring),
    Clue("it is inside out", -5, lambda way: way.is_inside_out),
    Clue("it has open areas", -6, lambda way: way.open_areas),
    Clue("its walls are scattered", -5, lambda way: min(1, 30 * min(way.islands, way.loops))),
    Clue("it is nearly all wall", -15, lambda way: way.is_nearly_solid),
    Clue("it is the same for every seed", -15, lambda way: way.ignores_the_seed),
    Clue("it is a route", -15, lambda way: way.is_a_route),
]
_NO_MAZE = 3.5

# Among values that are all mazes, how good each is must not count, or a wrong one would be excused.
PLACE_CLUES: list[Clue[Contender]] = [
    Clue("it is only printed", -2, lambda way: way.reading.place == "$printed"),
    Clue("it is a local variable", -4, lambda way: way.reading.place.startswith("$locals")),
]


def choose_maze(trials: list[TrialRun], hints: Hints) -> Choice[Contender]:
    """If it returns anything like a grid, its maze is there and nowhere else."""
    first_names: dict[object, str] = {}  # a value may have several
    for place, value in trials[0].places.items():
        first_names.setdefault(tuple(map(id, value)) if type(value) is tuple else id(value), place)
    sheets = {place: _sheets(place, trials) for place in first_names.values()}
    returned = {p: found for p, found in sheets.items() if found and p.startswith("$returned")}
    choices = {}
    for place, found in (returned or sheets).items():
        candidates = (way for layout in found for way in _ways(place, *layout, trials, hints))
        choice = choose(candidates, MEANING_CLUES, nothing=_NO_MAZE, same=_same_maze)
        if choice.best:
            choices[choice.best] = choice
    winner = choose(choices, PLACE_CLUES, nothing=None, same=_same_verdicts)
    return choices[winner.best] if winner.best and winner.lead is Lead.CLEAR else winner


def _same_verdicts(one: Contender, other: Contender) -> bool:
    return [maze.is_perfect for maze in one.mazes] == [maze.is_perfect for maze in other.mazes]


def _same_maze(one: Contender, other: Contender) -> bool:
    pairs = zip(one.mazes, other.mazes, strict=True)
    return one.perfect == other.perfect == 1 or all(a.maze == b.maze for a, b in pairs)


def _sheets(place: str, trials: list[TrialRun]) -> list[tuple[SheetLayout, Scale, list[Sheet]]]:
    """The layouts that a value has in every trial, at a size that follows the one asked for."""
    found = []
    with suppress(Exception):  # its objects can do anything when we look at them
        laid_out = [dict(layouts_of(trial.places.get(place), trial.size)) for trial in trials]
        for layout in laid_out[0]:
            sheets = [every[layout] for every in laid_out if layout in every]
            if len(sheets) == len(trials) and all(min(sheet.shape) > 2 for sheet in sheets):
                found += [(layout, scale, sheets) for scale in _scales(sheets, trials)][:1]
    return found


def _scales(sheets: list[Sheet], trials: list[TrialRun]) -> Iterator[Scale]:
    is_fixed = len({trial.size for trial in trials}) == 1
    for times, is_swapped in product([0] if is_fixed else [1, 2], [False, True]):
        a, b = Scale(times, is_swapped, (0, 0)).shape(trials[0].size)
        scale = Scale(times, is_swapped, (sheets[0].shape[0] - a, sheets[0].shape[1] - b))
        if [sheet.shape for sheet in sheets] == [scale.shape(trial.size) for trial in trials]:
            yield scale


def _ways(
    place: str,
    layout: SheetLayout,
    scale: Scale,
    sheets: list[Sheet],
    trials: list[TrialRun],
    hints: Hints,
) -> Iterator[Contender]:
    def made_by(reading: MazeReading) -> list[Carved]:
        pairs = zip(sheets, trials, strict=True)
        return [maze for sheet, trial in pairs if (maze := reading.of_sheet(sheet, trial.size))]

    meanings: list[AsSquares | AsRooms] = []
    with suppress(Exception):
        meanings += _as_squares(sheets, hints)
        if layout.form not in ("text", "strings", "set") and not (hints.walls or hints.floor):
            meanings += _as_rooms(sheets, scale)
    for meaning in dict.fromkeys(meanings):
        reading = MazeReading(place, layout, scale, sheets[0].origin, meaning)
        mazes = made_by(reading)
        if isinstance(meaning, AsSquares) and all(maze.phases for maze in mazes):
            reading = reading._replace(meaning=meaning._replace(has_rooms=True))
            mazes = made_by(reading)
        if isinstance(meaning, AsRooms) and all(maze.is_one_way for maze in mazes):
            reading = reading._replace(meaning=meaning._replace(is_one_way=True))
            mazes = made_by(reading)
        if len(mazes) == len(trials):
            way = Contender(reading, mazes)
            if hints.walls or hints.floor or way.perfect == 1 or not _is_misdrawn(way, sheets[0]):
                yield way


def _is_misdrawn(way: Contender, sheet: Sheet) -> bool:
    """Whether it takes spaces for wall beside what walls are drawn with, or only some lines."""
    if not way.squares:
        return False
    walls = set(way.squares.walls)
    symbols = {_symbol(entry, way.squares.attribute) for _, entry in sheet.entries()}
    if " " in walls and not symbols.isdisjoint(f"#█{_LINES}"):
        return True
    return symbols >= set(_LINES) > walls


def _as_squares(sheets: list[Sheet], hints: Hints) -> Iterator[AsSquares]:
    """By an entry's own symbol, or by any plain attribute of it."""
    first = sheets[0].rows[0][0]
    parts = first if isinstance(first, dict) else attributes(first)
    plain = int, float, str, tuple, Enum, type(None)
    for attribute, value in parts.items() or [(None, first)]:
        if isinstance(value, plain) and isinstance(attribute, str | None):
            for walls in _possible_walls(sheets, attribute):
                if walls and hints.walls in (None, *walls) and hints.floor not in walls:
                    yield AsSquares(tuple(walls), attribute)


def _possible_walls(sheets: list[Sheet], attribute: str | None) -> Iterator[list[str]]:
    """One of the commonest symbols is the only wall, or the only floor. Marks are floor."""
    counts = [Counter(_symbol(e, attribute) for _, e in sheet.entries()) for sheet in sheets]
    commonest = sum(counts, Counter()).most_common()
    symbols = [symbol for symbol, _ in commonest if any(count[symbol] != 1 for count in counts)]
    if 1 < len(symbols) <= _MOST_SYMBOLS:
        yield from ([wall] for wall in symbols[:3])
        yield from ([symbol for symbol in symbols if symbol != floor] for floor in symbols[:3])
        yield [symbol for symbol in symbols if symbol in _LINES]


def _as_rooms(sheets: list[Sheet], scale: Scale) -> Iterator[AsRooms]:
    """A table may have a row and a column to spare, at either end or both."""
    if len({repr(entry) for sheet in sheets for _, entry in sheet.entries()}) < 3:
        return  # too few to tell of two sides
    for padding in _PADDINGS:
        if scale.times:
            is_spare = scale.times == 1 and sum(padding) == max(0, *scale.extra)
        else:
            is_spare = all(_rim(sheet, padding) == _rim(sheets[0], padding) for sheet in sheets)
        for sheet in sheets[:2] if is_spare else ():
            rooms = _all_rooms(cropped(sheet, *padding))
            paths = [*{path: 0 for here, e in rooms.entries() for path, _ in flags(e, here)}]
            ways = [way.sides for way in choose_sides(rooms)[:2] if isinstance(way, Sides)]
            yield from (
                AsRooms(sides, padding, len(sides) == 2 and _has_more(sides[0].path, paths))
                for sides in _with_named_sides(ways, paths)
            )


def _has_more(side: FlagPath, paths: list[FlagPath]) -> bool:
    """Whether it is one of more than two numbered flags, which may all be sides."""
    numbered = [path for path in paths if [*map(type, path[-1:])] == [int]]
    return side in numbered and sum(path[:-1] == side[:-1] for path in numbered) > 2


def _with_named_sides(
    ways: list[tuple[SideFlag, ...]], paths: list[FlagPath]
) -> list[tuple[SideFlag, ...]]:
    """Flags that are named for the sides are read all together, even if the rooms disagree."""
    for group in _named_sides(paths):
        named = {*group.values()}
        copies = named | {path for path in paths if int in map(type, path)}  # by place in a set
        ways = [way for way in ways if len(way) == 4 or copies.isdisjoint(s.path for s in way)]
        if not any(named == {side.path for side in way} for way in ways):
            ways += (
                tuple(
                    SideFlag((b, a) if is_turned else (a, b), group.get((a, b), ("unset",)), wall)
                    for a, b in _SIDE_NAMES
                )
                for is_turned, wall in product((False, True), (True, False))
            )
    return ways


def _named_sides(paths: list[FlagPath]) -> list[dict[Pair, FlagPath]]:
    """Each group of three or four flags whose names differ only in the side, by its step."""
    groups: dict[object, dict[Pair, FlagPath]] = defaultdict(dict)
    for path in paths:
        text = " ".join(str(getattr(key, "name", key)) for key in path)
        words = re.sub("([a-z])([A-Z])|_|walls?", r"\1 \2", text).lower().split()
        if (name := next(filter(_STEPS.get, words), "")) and int not in map(type, path[:-1]):
            groups[tuple(word for word in words if word != name)][_STEPS[name]] = path
    return [group for group in groups.values() if len(group) > 2]


def _rim(sheet: Sheet, padding: Pair) -> list[Any]:
    kept = dict(cropped(sheet, *padding).entries())
    return [dict(flags(entry, here)) for here, entry in sheet.entries() if here not in kept]
