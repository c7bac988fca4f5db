"""Turn the chosen candidate into what is drawn: a maze the right way up, with its layers."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from mazes.core.maze import field, floor_of
from mazes.debugger.detect import ends, orders
from mazes.debugger.detect.candidates import Candidate
from mazes.debugger.detect.detected import DetectedMaze, DetectionHints, Layer
from mazes.debugger.detect.evidence import Evidence, Period
from mazes.debugger.detect.grids import ScriptGrid, spanning
from mazes.debugger.detect.guess import LayerGuess
from mazes.debugger.detect.layers import Guesser
from mazes.debugger.detect.legends import Thin, text_of
from mazes.debugger.detect.names import Name, name_of
from mazes.debugger.detect.orders import OTHER
from mazes.debugger.detect.plain import inside
from mazes.debugger.detect.symbols import MOST_SYMBOLS, Swaps
from mazes.debugger.trace.events import Category, Opaque
from mazes.recognise.forms import ABSENT, FORMS, Sheet
from mazes.recognise.scorer import Lead
from mazes.recognise.sides import maze_of


def draw(
    chosen: Candidate, names: list[Name], period: Period, hints: DetectionHints
) -> DetectedMaze:
    """`period` is the steps for which it is shown."""
    grid = chosen.grid
    subscripts, order, doubt = orders.orders_of(chosen, hints.order)
    detected = _bare_maze(chosen, variable(grid, names), subscripts, order)
    if chosen.lead != Lead.CLEAR and not hints.walls:
        doubt = f"The sides of {detected.variable} could be read in another way."
        doubt += " To keep this one, use --walls thin."
    detected.doubt = doubt

    is_fixed = grid.is_keyed_by_cell or bool(hints.order)
    guesses = Guesser(grid, period, order != subscripts, is_fixed).guesses(names)
    guesses = [guess for guess in guesses if not _is_walls(chosen, guess)]
    detected.layers = list(_layers(chosen, guesses, detected))

    detected.has_states = any(guess.has_states for guess in guesses) or _tries_each_path(grid)
    detected.settled = chosen.settled
    detected.begin, detected.searched = ends.beginnings(chosen, guesses, period)
    detected.start, detected.goal = ends.ends_of(chosen, detected)
    maze = detected.maze
    maze.start, maze.goal = detected.start or maze.start, detected.goal or maze.goal
    return detected


def _bare_maze(chosen: Candidate, name: str, subscripts: str, order: str) -> DetectedMaze:
    grid, is_turned = chosen.grid, subscripts == "xy"
    maze = maze_of(chosen.openings, chosen.width, is_turned)
    maze.blocks = not chosen.thin or (0 in chosen.floor and maze == field(maze, floor_of(maze)))
    words = chosen.legend.words(chosen.symbols.counts)
    detected = DetectedMaze(name, grid.value, maze, order, words, subscripts)
    sheet = Sheet(chosen.symbols.rows, grid.sheet.origin)
    sheet = sheet.turned() if is_turned else sheet
    detected.origin, detected.symbols = sheet.origin[::-1], [] if chosen.thin else sheet.rows
    detected.form, detected.legend, detected.rooms = grid.form, chosen.legend, grid.rooms
    if detected.wraps and (obj := grid.evidence.state.object_at(grid.value)):
        detected.rows = {row: a for a, row in enumerate(obj.data) if type(row) is bytes}
    return detected


def _tries_each_path(grid: ScriptGrid) -> bool:
    """Whether a line looks for a cell in one list after another, as in `cell not in path`."""
    own = set(inside(grid.value, grid.objects))  # such as each cell's list of neighbours
    for line in grid.evidence.reads.values():
        lists = [each for each, reads in line.items() if reads.asks and grid.pairs(reads.keys)]
        if len(set(lists) - own) > 8:
            return True
    return False


def _is_walls(chosen: Candidate, guess: LayerGuess) -> bool:
    """Whether a would-be layer is only the maze's walls over again."""
    layer = guess.layer
    if isinstance(chosen.legend, Thin):
        return layer.is_in_rooms and layer.reader.path[0] in chosen.legend.attributes
    if layer.form != "members" or layer.role == "frontier" or len(guess.cells) < 3:
        return False
    return all(map(chosen.is_wall, guess.cells))


def _layers(
    chosen: Candidate, guesses: list[LayerGuess], detected: DetectedMaze
) -> Iterator[Layer]:
    symbols = chosen.symbols
    if not symbols.attribute and any(old is not ABSENT for old, _ in symbols.later):
        yield Layer(detected.variable, "marks", "matrix", order=detected.subscripts)
    keeps_off_walls = symbols.moved_from and not chosen.on_walls(symbols.moved_from)
    for guess in guesses:
        layer = guess.layer
        layer.is_tested_later = bool(keeps_off_walls) and chosen.on_walls(set(guess.cells)) > 0.15
        if detected.subscripts == "xy":
            layer.order, layer.parent_order = OTHER[layer.order], OTHER[layer.parent_order]
        if layer.is_in_rooms:
            layer.name = f"{detected.variable}.{layer.name}"
            yield from _by_state(chosen, layer)
        else:
            yield layer


def _by_state(chosen: Candidate, layer: Layer) -> Iterator[Layer]:
    """An attribute that goes through a few states, such as colours, is a layer for each."""
    attribute = layer.reader.path[0]
    swaps = chosen.grid.attributes[attribute].swaps
    states = list(dict.fromkeys(new for _, new in swaps))
    if attribute == chosen.symbols.attribute:
        floors = {new for old, new in chosen.symbols.earlier if old in chosen.walls}
        shown = [state for state in states if state not in chosen.walls | floors]
    elif 1 < len(states) <= MOST_SYMBOLS and all(map(_is_state, states)):
        shown = states
    else:
        yield layer
        return
    constants = _constants(chosen.grid.evidence)
    for state in shown:
        if role := _role_of_state(state, swaps):
            name = f"{layer.name}={constants.get(state) or text_of(state)}"
            yield replace(layer, name=name, role=role, only=state)


def _is_state(value: Any) -> bool:
    """A colour, a word or a member of an Enum; and not a number, a letter or a cell."""
    return isinstance(value, Opaque) or (isinstance(value, tuple | str) and len(value) > 2)


def _role_of_state(state: Any, swaps: Swaps) -> str | None:
    """None for the state in which the cells began."""
    came = spanning([when for (_, new), when in swaps.items() if new == state])
    went = sum(when.times for (old, _), when in swaps.items() if old == state)
    if 2 * went > came.times:
        return "frontier" if went <= came.times else None
    others = {new: when for (_, new), when in swaps.items() if new != state}
    is_last = all(when.last < came.first for when in others.values())
    return "path" if is_last and len(others) > 1 else "visited"


def _constants(evidence: Evidence) -> dict[Any, str]:
    """The name of each global constant."""
    tables = [obj.data for obj in evidence.state.objects.values() if obj.category == Category.NAMES]
    return {value: name for table in tables for name, value in table.items() if str(name).isupper()}


def variable(grid: ScriptGrid, names: list[Name]) -> str:
    """Its name; or if it is only some function's lines of a text, the name of that."""
    obj = grid.evidence.state.object_at(grid.value)
    is_local = all(name.root.depth > 1 for name in names if grid.value in name.values)
    if obj and is_local and grid.form is FORMS["strings"]:
        for name in names:
            if type(text := name.values[0]) is str and text.split() == " ".join(obj.data).split():
                return str(name_of(names, text))
    return " and ".join(name_of(names, part) or "maze" for part in grid.parts)
