"""Reading a recorded list as a route, and saying what is wrong with one."""

from itertools import pairwise

from mazes.core.grid import Cell
from mazes.debugger.detect.cells import Reader, readers
from mazes.debugger.detect.detected import Detected, DetectedMaze
from mazes.debugger.detect.plain import Objects, members_of
from mazes.debugger.lost.truth import Links
from mazes.debugger.trace.events import Category, Value


def cells_in(detected: Detected, objects: Objects, value: Value) -> list[Cell]:
    """Empty unless it is a list or tuple, and each of its items is a cell."""
    obj = objects.get(value) if type(value) is bytes else None
    items = (
        [] if obj and obj.category in (Category.SET, Category.DICT) else members_of(objects, value)
    )
    cells = [detected.rooms.get(item) for item in items]
    if items and isinstance(detected, DetectedMaze):
        reader = next(readers(objects, detected.rooms, items[0]), Reader())
        order = detected.subscripts if reader.spelling == "room" else detected.order
        pairs = map(reader.compile(objects, detected.rooms), items)
        cells = [pair and detected.cell(pair, order) for pair in pairs]
    return [cell for cell in cells if cell] if all(cells) else []


def first_gap(route: list[Cell], links: Links) -> tuple[Cell, Cell] | None:
    return next(((a, b) for a, b in pairwise(route) if b not in links.get(a, ())), None)


def cost_of(route: list[Cell], links: Links) -> float:
    return sum(links[a][b] for a, b in pairwise(route))
