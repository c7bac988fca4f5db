"""Which symbols a script may use for walls, floor and ends, the likeliest first."""

import ast
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, permutations, product
from typing import Any, NamedTuple

from mazes.core.grid import Cell
from mazes.running.conventions.convention import CORNERS, GridStyle, Hints, Setting
from mazes.running.conventions.grids import Sample

# Symbols in the order in which people choose them for each use.
_WALLS, _FLOORS = "#1X*%█+W@|x0", ". 0_-1Oo"
_STARTS, _GOALS = "SAPs@Oe2", "EGBXFTDegs$39"


class Spelling(NamedTuple):
    """A style, and what the script's own maze shows of its setting."""

    style: GridStyle
    setting: Setting = Setting()


def of_sample(sample: Sample, ends: list[Cell | bool], hints: Hints) -> Iterator[Spelling]:
    """The ways to read the script's own maze.

    Each end is the cell that was passed beside it; or else whether it will be passed at all.
    """
    counts = Counter(chain(*sample.rows))
    single = _single(counts)
    for style in dict.fromkeys(_overruled(each, hints) for each in _styles(sample, counts, single)):
        others = set(counts) - {style.wall, style.floor, *single, *"+-|"}
        style = style._replace(terrain=bool(others) and not (hints.walls or hints.floor))
        ring, places = _ring_and_places(sample, style)
        starts = _ways(sample, ends[0], _ranked(single, _STARTS)[:3], places)
        goals = _ways(sample, ends[1], _ranked(single, _GOALS)[:3], places[1:] + places[:1])
        for (start, start_at), (goal, goal_at) in product(starts, goals):
            if (start is not None and start == goal) or (start_at and start_at == goal_at):
                continue
            if goal_at == (-1, -1) and start is None and ends[0] in (True, (0, 0)):
                start_at = (0, 0)  # it is told of the start, but goes from corner to corner
            yield Spelling(style._replace(start=start, goal=goal), Setting(start_at, goal_at, ring))


def _single(counts: Counter[Any]) -> list[Any]:
    """The symbols that occur once, and so may mark an end."""
    single = [symbol for symbol, count in counts.most_common()[2:] if count == 1]
    if len(counts) > 4 and sum(map(_is_cost, counts)) > 3:  # more than wall, floor and ends
        return [symbol for symbol in single if isinstance(symbol, str) and symbol.isalpha()]
    return single


def _ring_and_places(sample: Sample, style: GridStyle) -> tuple[bool, list[Cell]]:
    """Whether it has a ring of wall, and the places at which an end may be fixed."""
    gaps = _rim(sample, style.wall)
    ring = len(gaps) <= 2 and min(sample.size) > 2 and style.form not in ("floors", "graph")
    places = list(CORNERS)
    if ring:
        places = [_from_corner(cell, sample) for cell in gaps] + [(1, 1), (-2, -2)]
    if style.form != "walls":
        places = [(x, y) for x, y in places if sample.rows[y][x] != style.wall]
    return ring, places


def _styles(sample: Sample, counts: Counter[Any], single: list[Any]) -> list[GridStyle]:
    style = sample.style
    if style.form == "walls":
        return [style, style._replace(form="floors", wall=0, floor=1)]
    if style.form == "graph":
        return [style]
    common = [symbol for symbol, _ in counts.most_common(4) if symbol not in single]
    styles = [style._replace(wall=wall, floor=floor) for wall, floor in permutations(common, 2)]
    styles.sort(key=lambda each: _rank(each.wall, _WALLS) + _rank(each.floor, _FLOORS))
    costs = [each for each in counts if _is_cost(each) and each not in single]
    if len(costs) < 2 or len(counts) < 3:
        return styles
    one = type(costs[0])(1)
    walls = [each for each in counts if each not in costs + single] or [max(costs), type(one)(0)]
    costly = [style._replace(wall=wall, floor=one, costs=True) for wall in walls]
    return costly + [each for each in styles if each.floor != one]


def _is_cost(symbol: Any) -> bool:
    return str(symbol).isdecimal() and int(symbol) > 0


def _ways(
    sample: Sample, end: Cell | bool, marks: list[Any], places: list[Cell]
) -> list[tuple[Any, Cell | None]]:
    """How the script may know an end: by a mark in the grid, by a fixed place, or as it is told."""
    marked: list[tuple[Any, Cell | None]] = [(mark, None) for mark in marks]
    if isinstance(end, bool):
        return [*marked, (None, None)] if end else marked + [(None, place) for place in places]
    x, y = end
    here = sample.rows[y][x] if x < sample.size[0] and y < sample.size[1] else None
    return [(here if here in marks else None, None)]


def _rim(sample: Sample, wall: Any) -> list[Cell]:
    """The squares on the edge that aren't walls."""
    width, height = sample.size
    return [
        (x, y)
        for y, row in enumerate(sample.rows)
        for x, symbol in enumerate(row)
        if (x in (0, width - 1) or y in (0, height - 1)) and symbol != wall
        if not (isinstance(wall, str) and wall in "+-|" and symbol in ("+", "-", "|"))
    ]


def _from_corner(cell: Cell, sample: Sample) -> Cell:
    x, y = (at if 2 * at < side else at - side for at, side in zip(cell, sample.size, strict=True))
    return x, y


def _rank(symbol: Any, likely: str) -> int:
    text = str(int(symbol) if isinstance(symbol, bool) else symbol)
    return likely.index(text) if len(text) == 1 and text in likely else len(likely)


def _ranked(symbols: list[Any], likely: str) -> list[Any]:
    return sorted(symbols, key=lambda symbol: _rank(symbol, likely))


def _overruled(style: GridStyle, hints: Hints) -> GridStyle:
    """The style with the user's symbols, as values of the type that its grid holds."""

    def like(text: str, other: Any) -> Any:
        if not isinstance(other, str):
            with suppress(ValueError, SyntaxError):
                return ast.literal_eval(text)
        return text

    if style.has_no_symbols:
        return style
    wall = style.wall if hints.walls is None else like(hints.walls, style.wall)
    floor = style.floor if hints.floor is None else like(hints.floor, style.floor)
    if wall == floor:
        wall, floor = (wall, style.wall) if hints.floor is None else (style.floor, floor)
    return style._replace(wall=wall, floor=floor)


def usual(constants: list[Any], mentions: set[str], passed: int, hints: Hints) -> list[Spelling]:
    """With no maze to go by: the usual grids, in the symbols that the code has in it."""
    letters = sorted({each for each in constants if type(each) is str and len(each) == 1} - {"\n"})
    numbers = sorted({each for each in constants if type(each) is int and 1 < each < 10})
    likely_styles = _usual_styles(letters, numbers, mentions)
    styles = dict.fromkeys(_overruled(each, hints) for each in likely_styles)
    spellings: list[tuple[float, Spelling]] = []
    for number, style in enumerate(styles):
        starts, goals = (_ranked(letters, likely)[:3] for likely in (_STARTS, _GOALS))
        if not isinstance(style.wall, str):
            starts = goals = numbers[:3]
        marks = product(starts if passed < 1 else [None], goals if passed < 2 else [None])
        for rank, (start, goal) in enumerate(marks):
            if {start, goal}.isdisjoint([style.wall, style.floor]) and (start != goal or not start):
                spellings.append((number + rank, Spelling(style._replace(start=start, goal=goal))))
        if passed < 2:
            corners = Setting((0, 0), (-1, -1))
            spellings.append((number + 0.5, Spelling(style, corners)))
    return [spelling for _, spelling in sorted(spellings, key=lambda each: each[0])]


def _usual_styles(letters: list[str], numbers: list[int], mentions: set[str]) -> list[GridStyle]:
    forms = ["strings", "lists", "text", "dict"]
    if mentions & {"open", "read_text"}:
        forms.insert(0, "file")
    walls = _ranked([*_ranked(letters, _WALLS)[:3], "#"], _WALLS)
    floors = _ranked([*_ranked(letters, _FLOORS)[:2], "."], _FLOORS)
    floors.sort(key=lambda each: each not in letters or each not in _FLOORS)
    texts = [GridStyle(form, a, b) for b, a, form in product(floors, walls, forms) if a != b]
    digits = [GridStyle(), GridStyle(wall=0, floor=1)]
    styles = texts + digits if set(letters) & set("#.*X01") else digits + (texts if letters else [])
    if mentions & {"shape", "np", "numpy"}:
        styles[:0] = [each._replace(form="array") for each in digits]
    styles += [GridStyle(wall=number) for number in [*numbers, -1]]
    styles += [GridStyle(wall=-1, floor=1, costs=True), GridStyle("dict", "#", ".", complex=True)]
    return styles + [GridStyle(form) for form in ("dict", "walls", "floors", "graph")]
