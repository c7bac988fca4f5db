"""Mazes with thin walls: each cell lists its neighbours, or says which of its sides are open."""

from itertools import pairwise

from mazes.core.grid import Cell
from mazes.debugger.detect.cells import Pair, beside, pair_of
from mazes.debugger.trace.events import Category, Value
from mazes.debugger.trace.state import State

_SIDES = {
    (0, -1): {"n", "north", "top", "up", "u"},
    (1, 0): {"e", "east", "right", "r"},
    (0, 1): {"s", "south", "bottom", "down", "d"},
    (-1, 0): {"w", "west", "left", "l"},
}


def listed_links(state: State, cells: dict[Pair, Value]) -> list[tuple[Pair, Pair]]:
    """From a neighbour, or a tuple that holds one, such as `("up", x, y)`."""
    links = []
    for pair, value in cells.items():
        obj = state.object_at(value)
        for near in obj.data if obj else value:
            parts = near if isinstance(near, tuple) else ()
            held = set(map(pair_of, [near, *parts, *pairwise(parts)]))
            links += [(pair, each) for each in beside(pair) if each in cells and each in held][:1]
    return links


def compass_links(state: State, cells: dict[Cell, Value]) -> list[tuple[Cell, Cell]]:
    """Nothing, unless the two sides of every wall agree."""
    sides = {cell: _sides(state, value) for cell, value in cells.items()}
    if any(len(each) != 4 for each in sides.values()):
        return []
    outer, inner = [], []
    for (x, y), own in sides.items():
        for (dx, dy), value in own.items():
            if (near := (x + dx, y + dy)) not in sides:
                outer.append(value)
            elif sides[near][-dx, -dy] == value:
                inner.append(((x, y), near, value))
            else:
                return []
    wall = 2 * sum(outer) > len(outer)  # what most of the edge is
    return [(a, b) for a, b, value in inner if value != wall]


def _sides(state: State, value: Value, deeper: bool = True) -> dict[Pair, bool]:
    """From `{"N": True}`, `cell.has_left_wall` or `cell.walls["top"]`."""
    obj = state.object_at(value)
    if not obj or obj.category not in (Category.DICT, Category.OBJECT):
        return {}
    found: dict[Pair, bool] = {}
    for name, entry in obj.data.items():
        words = set(str(name).lower().replace("wall", "_").split("_"))
        if type(entry) in (bool, int):
            found |= {way: bool(entry) for way, names in _SIDES.items() if words & names}
        elif deeper and (inside := _sides(state, entry, deeper=False)):
            return inside
    return found
