"""Layers that have an entry for every cell: a second matrix, or an attribute of each room."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain

from mazes.debugger.detect.cells import Reader, rooms_in
from mazes.debugger.detect.detected import Layer
from mazes.debugger.detect.evidence import SAMPLES, History
from mazes.debugger.detect.fits import CellFit, best_of
from mazes.debugger.detect.grids import ScriptGrid, spanning
from mazes.debugger.detect.guess import LayerGuess, guess_from, note_parents, role_by_entries
from mazes.debugger.detect.moves import moves_in, scans, strength
from mazes.debugger.trace.events import OWN_REPR, Address, Value
from mazes.recognise.values import Pair

Rooms = dict[Address, Pair]


def notes_in(grid: ScriptGrid, value: Value) -> Rooms:
    """The objects of a second matrix, in which the search keeps what it knows of each cell."""
    (height, width), obj = grid.sheet.shape, grid.objects[value]
    if grid.rooms or len(obj.data) != height:
        return {}
    rooms = rooms_in(grid.objects, obj)
    return rooms if len(rooms) == width * height else {}


def fields_of(grid: ScriptGrid, rooms: Rooms) -> Iterator[LayerGuess]:
    """The attributes that the run sets on these objects."""
    own = next((grid.objects[room].kind for room in rooms), None)
    for (kind, name), history in grid.evidence.attributes.items():
        is_set = kind == own and name != OWN_REPR and history.swaps
        if is_set and (guess := _field(name, history, grid.evidence.first_put[kind, name], rooms)):
            yield guess


def _field(name: str, history: History, first: Value, rooms: Rooms) -> LayerGuess | None:
    """`first` is the value that the first object was given, which may not be like the rest."""
    blank = first if any(old == first for old, _ in history.swaps) else None
    added = [each for each in history.added if each.key in rooms and each.value != blank]
    cells, entries = [rooms[each.key] for each in added], [each.value for each in added]
    role, is_sweep = role_by_entries(entries), scans(cells)
    if all(type(entry) is bytes for entry in entries):
        if is_sweep or not any(entry in rooms for entry in entries):
            return None  # its neighbours, or no cells at all
        role = "parents"
    moves = moves_in([(rooms[each.key], each.hand) for each in added if each.hand], rooms)
    layer = Layer(name, role, "field", reader=Reader((name,)), blank=frozenset([blank]))
    guess = LayerGuess(layer, cells, spanning(list(history.swaps.values())).first)
    guess.named, guess.is_done = moves.named, is_sweep
    guess.growth = guess.looked_up = 0 if is_sweep else strength(moves.made)
    return guess


def matrix_in(grid: ScriptGrid, histories: list[History]) -> LayerGuess | None:
    """`histories` are those of the lists that one variable held."""
    written = (it for it in histories if it.before and it.added and it.last_change >= grid.began)
    history = next(written, None)
    if not history or not all(isinstance(row, list) for row in history.before):
        return None
    if not (fit := _fit(grid, history)):
        return None
    counts, entries = Counter(chain(*history.before)), [sample.value for sample in fit.samples]
    is_many = len(entries) >= min(SAMPLES, counts.total())
    if is_many and fit.items == sorted(fit.items) and len(set(entries)) == 1:
        blank, role = {entries[0]}, "numbers"  # it was first filled, a cell at a time
    else:
        blank, role = _blank(grid, counts), role_by_entries(entries)
    layer = Layer("", role, "matrix", blank=frozenset(blank))
    note_parents(layer, fit, entries)
    both = zip(fit.cells, entries, strict=True)
    return guess_from(layer, fit, [cell for cell, entry in both if cell and entry not in blank])


def _blank(grid: ScriptGrid, counts: Counter[Value]) -> set[Value]:
    """Of the entries that a matrix began with: those that recur, or are copied from the maze."""
    symbols = grid.moments[0].sheet.rows
    return {it for it in counts if counts[it] > 1 or any(it in row for row in symbols)}


def _fit(grid: ScriptGrid, history: History) -> CellFit | None:
    """The way round in which it has the grid's shape; or failing that, is larger."""
    added = [each for each in history.added if type(each.key) is tuple]
    height, width = len(history.before), len(history.before[0])
    keys = [each.key for each in added]
    fits = [
        CellFit(grid, added, keys, Reader(), is_flipped) for is_flipped in (False, True) if added
    ]
    shapes = {fit: _shape_for(fit) for fit in fits}
    exact = [fit for fit in fits if shapes[fit] == (height, width)]
    larger = [fit for fit, (tall, wide) in shapes.items() if tall <= height and 2 < wide <= width]
    return best_of(exact or larger)


def _shape_for(fit: CellFit) -> Pair:
    """That of a matrix that has an entry for each cell, or for each room."""
    height, width = fit.grid.sheet.shape
    if fit.first_room is not None:
        height, width = (height + 1 - fit.first_room) // 2, (width + 1 - fit.first_room) // 2
    return (width, height) if fit.is_flipped else (height, width)
