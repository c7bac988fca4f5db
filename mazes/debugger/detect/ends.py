"""Where a search begins: at which step of the run, and from which cell to which."""

import ast

from mazes.core.grid import Cell
from mazes.debugger.detect.candidates import Candidate
from mazes.debugger.detect.cells import beside, pair_of, readers
from mazes.debugger.detect.detected import DetectedMaze
from mazes.debugger.detect.evidence import Evidence
from mazes.debugger.detect.layers import LayerGuess
from mazes.debugger.detect.walls import is_goal, is_start
from mazes.debugger.trace.events import split


def begin_of(evidence: Evidence, candidate: Candidate, guesses: list[LayerGuess]) -> int:
    """The start of the function that searches, if it is given the maze; or else of its loop."""
    trace = evidence.trace
    if not candidate.search:
        born = [guess.born for guess in guesses if guess.layer.role == "frontier"]
        return min(min(born or [guess.born for guess in guesses] or [-1]) + 1, trace.steps - 1)
    first = min(reads.first for reads in candidate.search)
    busiest = max(candidate.search, key=lambda reads: reads.count)
    frames = [pair for pair in busiest.frames if pair[0].entered <= first]
    if not frames:
        return first
    frame, place = frames[-1]
    history = evidence.histories.get(candidate.value)
    made = history.born if history else 0
    if history and not candidate.written:
        made = max(made, history.last_change)
    if made < frame.entered and type(frame.shared) is not bytes:
        return frame.entered
    file, line = split(place)
    loops = [
        loop.lineno
        for loop in trace.sources[file].statements
        if isinstance(loop, ast.For | ast.While)
        if frame.code.line <= loop.lineno <= line <= (loop.end_lineno or 0)
    ]
    since = max(made + 1, frame.entered)
    for step, each in zip(range(since, first + 1), trace.places(since), strict=False):
        if split(each) in [(file, header) for header in loops or [line]]:
            return step
    return first


def ends_of(
    evidence: Evidence, candidate: Candidate, detected: DetectedMaze
) -> tuple[Cell | None, Cell | None]:
    """The two cells that the search is given; or else symbols that occur once."""
    given = [] if detected.carved else _given(evidence, candidate, detected)
    if len(given) == 2:
        return given[0], given[1]
    once = {symbol for symbol, times in candidate.counts.items() if times == 1}
    if not 2 < len(candidate.counts) <= 5:
        once = {symbol for symbol in once if is_start(symbol) or is_goal(symbol)}
    cells = {
        symbol: (x, y)
        for y, row in enumerate(candidate.rows)
        for x, symbol in enumerate(row)
        if symbol in once and not detected.is_wall((x, y))
    }
    starts = [cell for symbol, cell in cells.items() if is_start(symbol)]
    goals = [cell for symbol, cell in cells.items() if is_goal(symbol)]
    if given:  # one cell is the start only if the search first looks there
        key = pair_of(min(candidate.search, key=lambda reads: reads.first).keys[0])
        first = key and candidate.cell(key, candidate.subscripts)
        (starts if first in (*given, *beside(given[0])) else goals).insert(0, given[0])
    if not starts and len(goals) == 2:  # entrance and exit
        starts = [goals.pop(0)]
    goals = [cell for cell in [*goals, *cells.values()] if cell not in starts]
    return starts[0] if starts else None, goals[0] if goals else None


def _given(evidence: Evidence, candidate: Candidate, detected: DetectedMaze) -> list[Cell]:
    """The floor cells among the arguments of the function that searches."""
    frames = [frame for reads in candidate.search for frame, _ in reads.frames]
    arguments = next((frame.given for frame in frames if frame.entered == detected.begin), ())
    objects, pairs = evidence.state.objects, []
    for value in arguments:
        reader = next(readers(objects, value), None)
        if reader and not reader.path and value != candidate.value:
            obj = evidence.state.object_at(value)
            if not obj or not obj.is_sequence or len(obj.data) == 2:
                pairs.append(reader.compile(objects)(value))
    numbers = [value for value in arguments if type(value) is int]
    if not pairs and len(numbers) in (2, 4):
        pairs = list(zip(numbers[::2], numbers[1::2], strict=True))
    cells = [detected.cell(pair, detected.order) for pair in pairs if pair]
    return cells if len(cells) <= 2 and all(cell in detected.maze for cell in cells) else []
