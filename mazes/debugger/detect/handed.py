"""Mazes that need no guessing, though their layers do: a `mazes.Maze`, or one that we wrote out."""

from mazes.core.maze import Maze
from mazes.debugger.detect import drawing
from mazes.debugger.detect.detected import DetectedGraph, DetectedMaze, HandedGrid, Layer
from mazes.debugger.detect.evidence import Evidence, Period
from mazes.debugger.detect.grids import FOR_EVER, ScriptGrid
from mazes.debugger.detect.layers import Guesser
from mazes.debugger.detect.names import Name
from mazes.debugger.detect.orders import OTHER
from mazes.debugger.trace.events import Category, Value
from mazes.recognise.forms import FORMS, Form, Sheet

_TINY = 25  # cells: in so few, a wrong reading can have the right walls by chance


def _grid(evidence: Evidence, value: Value, form: Form, sheet: Sheet) -> ScriptGrid:
    lines = {place: each[value] for place, each in evidence.reads.items() if value in each}
    grid = ScriptGrid(evidence, value, form, sheet, lines)
    grid.rooms, grid.changes, grid.first_room, grid.began = {}, [], None, 0
    return grid


def our_maze(evidence: Evidence, names: list[Name]) -> DetectedMaze | None:
    for name in names:
        value = name.values[0]
        if (obj := evidence.state.object_at(value)) and obj.category == Category.MAZE:
            maze: Maze = obj.detail
            sheet = Sheet([[(x, y) in maze for y in range(maze.height)] for x in range(maze.width)])
            grid = _grid(evidence, value, FORMS["dict"], sheet)
            detected = DetectedMaze(name.text, value, maze, "xy", "", "xy")
            detected.begin = min(name.held.first + 1, evidence.trace.steps - 1)
            detected.searched = FOR_EVER if obj.data else detected.begin
            detected.start, detected.goal = maze.start, maze.goal
            for guess in Guesser(grid, Period(0, FOR_EVER), False, is_fixed=True).guesses(names):
                guess.layer.order = guess.layer.parent_order = "xy"
                detected.layers.append(guess.layer)
            return detected
    return None


def maze_in(
    evidence: Evidence,
    names: list[Name],
    handed: HandedGrid,
    guessed: DetectedMaze | DetectedGraph | None,
) -> DetectedMaze:
    """What was guessed is kept if it is that maze, as it may be the script's own copy of it."""
    maze = handed.maze
    is_large = maze.width * maze.height > _TINY
    if is_large and isinstance(guessed, DetectedMaze) and guessed.maze.cells == maze.cells:
        guessed.start, guessed.goal, guessed.doubt = maze.start, maze.goal, None
        return guessed
    obj = evidence.state.object_at(handed.value)
    is_keyed = bool(obj and not obj.is_sequence)
    subscripts, form = (handed.order, FORMS["dict"]) if is_keyed else ("rc", FORMS["lists"])
    sheet = Sheet(handed.symbols, (handed.origin, handed.origin))
    grid = _grid(evidence, handed.value, form, sheet.turned() if subscripts == "xy" else sheet)
    name = drawing.variable(grid, names)
    detected = DetectedMaze(name, handed.value, maze, handed.order, handed.walls, subscripts)
    detected.start, detected.goal, detected.origin = maze.start, maze.goal, sheet.origin
    detected.form, detected.symbols = form, handed.symbols
    if obj and not is_keyed:
        detected.rows = {row: at for at, row in enumerate(obj.data) if type(row) is bytes}
    calls = [*evidence.state.finished.values(), *evidence.state.stack]
    first = min((call.entered for call in calls if call.function != "<module>"), default=0)
    detected.begin = detected.searched = min(first, evidence.trace.steps - 1)
    if detected.rows and grid.history.swaps:
        detected.layers.append(Layer(name, "marks", "matrix"))
    guesser = Guesser(grid, Period(first, FOR_EVER), handed.order != subscripts, is_keyed)
    for layer in (guess.layer for guess in guesser.guesses(names)):
        if subscripts == "xy":
            layer.order, layer.parent_order = OTHER[layer.order], OTHER[layer.parent_order]
        detected.layers.append(layer)
    return detected
