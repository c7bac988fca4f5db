"""Where the work on a maze begins: at which step of the run, and from which cell to which."""

import ast

from mazes.core.grid import Cell
from mazes.debugger.detect.candidates import Candidate
from mazes.debugger.detect.cells import beside, readers
from mazes.debugger.detect.detected import DetectedMaze
from mazes.debugger.detect.evidence import Period
from mazes.debugger.detect.grids import FOR_EVER, ScriptGrid
from mazes.debugger.detect.guess import LayerGuess
from mazes.debugger.detect.legends import is_goal, is_start
from mazes.debugger.detect.moves import scans
from mazes.debugger.trace.events import Value, split
from mazes.debugger.trace.objects import CallFrame
from mazes.debugger.trace.trace import Trace


def beginnings(chosen: Candidate, guesses: list[LayerGuess], period: Period) -> tuple[int, int]:
    """The step from which to show it, and that at which a search of it begins."""
    making, born = chosen.making, chosen.grid.history.born
    searched = FOR_EVER
    if chosen.is_searched or not making:
        searched = max(_search_begins(chosen, guesses, period), period.first)
    if period.first:
        return period.first, searched
    is_generated = chosen.is_like_a_maze and not scans(chosen.grid.written)
    if not making or (chosen.is_searched and not is_generated):
        return searched, searched
    return min([making.first, *(guess.born for guess in guesses if guess.born > born)]), searched


def turn_begins(chosen: Candidate, after: int, first: int) -> int:
    """When to turn to a maze that is next used at `first`, from one that was last used `after`."""
    born = [chosen.grid.history.born, *(guess.born for guess in chosen.guesses)]
    entered = [frame.entered for reads in chosen.grid.walks for frame, _ in reads.frames]
    return min([first, *(step for step in born + entered if step > after)])


def _search_begins(chosen: Candidate, guesses: list[LayerGuess], period: Period) -> int:
    """The start of the function that searches, if it is given the maze; or else of its loop."""
    trace, history = chosen.grid.evidence.trace, chosen.grid.history
    search = [reads for reads in chosen.search if reads.first >= period.first]
    if not search:
        return min(_layers_begin(guesses, chosen.settled), trace.steps - 1)
    first = min(reads.first for reads in search)
    busiest = max(search, key=lambda reads: reads.count)
    frames = [pair for pair in busiest.frames if pair[0].entered <= first]
    if not frames:
        return first
    frame, place = frames[-1]
    changed = history.last_change if history.last_change < first else 0
    made = max(history.born, chosen.settled - 1, changed)
    if made < frame.entered and type(frame.shared) is not bytes:
        return frame.entered
    headers, since = _loop_headers(trace, frame, place), max(made + 1, frame.entered)
    steps = zip(range(since, first + 1), map(split, trace.places(since)), strict=False)
    return next((step for step, line in steps if line in headers), first)


def _layers_begin(guesses: list[LayerGuess], settled: int) -> int:
    """Once the maze is settled: the step after a frontier is made, or else any other layer."""
    later = [guess for guess in guesses if guess.born >= settled]
    frontiers = [guess for guess in later if guess.layer.role == "frontier"]
    return min((guess.born + 1 for guess in frontiers or later), default=settled)


def _loop_headers(trace: Trace, frame: CallFrame, place: int) -> list[tuple[int, int]]:
    """The file and line of each of the frame's loops around this place; or else its own."""
    file, line = split(place)
    return [
        (file, loop.lineno)
        for loop in trace.sources[file].statements
        if isinstance(loop, ast.For | ast.While)
        if frame.code.line <= loop.lineno <= line <= (loop.end_lineno or 0)
    ] or [(file, line)]


def ends_of(chosen: Candidate, detected: DetectedMaze) -> tuple[Cell | None, Cell | None]:
    """The two cells that the search is given; or else symbols that occur once."""
    given = _given(chosen, detected)
    if len(given) == 2:
        return given[0], given[1]
    marks = _marks(chosen, detected)
    starts = [cell for symbol, cell in marks.items() if is_start(symbol)]
    goals = [cell for symbol, cell in marks.items() if is_goal(symbol)]
    if given:  # one cell is the start only if the search first looks there
        first = detected.cell(chosen.grid.pairs(chosen.search[0].keys)[0], detected.subscripts)
        ends = starts if first in (*given, *beside(given[0])) else goals
        ends.insert(0, given[0])
    if not starts and len(goals) == 2:  # entrance and exit
        starts = [goals.pop(0)]
    goals = [cell for cell in [*goals, *marks.values()] if cell not in starts]
    return starts[0] if starts else None, goals[0] if goals else None


def _marks(chosen: Candidate, detected: DetectedMaze) -> dict[object, Cell]:
    """Where each symbol is that occurs once, and may be an end."""
    counts = chosen.symbols.counts
    once = {symbol for symbol, times in counts.items() if times == 1}
    if not 2 < len(counts) <= 5 or chosen.symbols.attribute:
        once = {symbol for symbol in once if is_start(symbol) or is_goal(symbol)}
    if not once:
        return {}
    return {
        symbol: (x, y)
        for y, row in enumerate(detected.symbols)
        for x, symbol in enumerate(row)
        if symbol in once and not detected.is_wall((x, y))
    }


def _given(chosen: Candidate, detected: DetectedMaze) -> list[Cell]:
    """The floor cells among the arguments of the function that searches."""
    frames = (frame for reads in chosen.search for frame, _ in reads.frames)
    arguments = next((frame.given for frame in frames if frame.entered == detected.searched), ())
    cells = [cell for value in arguments if (cell := _as_cell(value, chosen.grid, detected))]
    numbers = [value for value in arguments if type(value) is int]
    if not cells and len(numbers) in (2, 4):
        pairs = zip(numbers[::2], numbers[1::2], strict=True)
        cells = [detected.cell(pair, detected.order) for pair in pairs]
    return cells if len(cells) <= 2 and all(cell in detected.maze for cell in cells) else []


def _as_cell(value: Value, grid: ScriptGrid, detected: DetectedMaze) -> Cell | None:
    """If it is a cell itself, and doesn't only hold one."""
    obj = grid.evidence.state.object_at(value)
    if value == grid.value or (obj and obj.is_sequence and len(obj.data) != 2):
        return None
    reader = next(readers(grid.objects, grid.rooms, value), None)
    if not reader or reader.path:
        return None
    pair = reader.compile(grid.objects, grid.rooms)(value)
    order = detected.subscripts if value in grid.rooms else detected.order
    return detected.cell(pair, order) if pair else None
