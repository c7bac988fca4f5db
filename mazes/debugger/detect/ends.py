"""Where a search begins: at which step of the run, and from which cell to which."""

import ast

from mazes.core.grid import Cell
from mazes.debugger.detect.candidates import Plan
from mazes.debugger.detect.cells import beside, pair_of, readers
from mazes.debugger.detect.detected import Found
from mazes.debugger.detect.evidence import Survey
from mazes.debugger.detect.layers import Guess
from mazes.debugger.detect.walls import is_goal, is_start
from mazes.debugger.trace.events import split


def begin_of(survey: Survey, plan: Plan, guesses: list[Guess]) -> int:
    """The start of the function that searches, if it is given the maze; or else of its loop."""
    recording = survey.recording
    if not plan.search:
        born = [guess.born for guess in guesses if guess.layer.role == "frontier"]
        return min(min(born or [guess.born for guess in guesses] or [-1]) + 1, recording.steps - 1)
    first = min(reads.first for reads in plan.search)
    busiest = max(plan.search, key=lambda reads: reads.count)
    frames = [pair for pair in busiest.frames if pair[0].entered <= first]
    if not frames:
        return first
    frame, place = frames[-1]
    life = survey.lives.get(plan.value)
    made = life.born if life else 0
    if life and not plan.written:
        made = max(made, life.last_change)
    if made < frame.entered and type(frame.shared) is not bytes:
        return frame.entered
    file, line = split(place)
    loops = [
        loop.lineno
        for loop in recording.sources[file].statements
        if isinstance(loop, ast.For | ast.While)
        if frame.code.line <= loop.lineno <= line <= (loop.end_lineno or 0)
    ]
    since = max(made + 1, frame.entered)
    for step, each in zip(range(since, first + 1), recording.places(since), strict=False):
        if split(each) in [(file, header) for header in loops or [line]]:
            return step
    return first


def ends_of(survey: Survey, plan: Plan, found: Found) -> tuple[Cell | None, Cell | None]:
    """The two cells that the search is given; or else symbols that occur once."""
    given = [] if found.carved else _given(survey, plan, found)
    if len(given) == 2:
        return given[0], given[1]
    once = {symbol for symbol, times in plan.counts.items() if times == 1}
    if not 2 < len(plan.counts) <= 5:
        once = {symbol for symbol in once if is_start(symbol) or is_goal(symbol)}
    cells = {
        symbol: (x, y)
        for y, row in enumerate(plan.rows)
        for x, symbol in enumerate(row)
        if symbol in once and not found.is_wall((x, y))
    }
    starts = [cell for symbol, cell in cells.items() if is_start(symbol)]
    goals = [cell for symbol, cell in cells.items() if is_goal(symbol)]
    if given:  # one cell is the start only if the search first looks there
        key = pair_of(min(plan.search, key=lambda reads: reads.first).keys[0])
        first = key and plan.cell(key, plan.subscripts)
        (starts if first in (*given, *beside(given[0])) else goals).insert(0, given[0])
    if not starts and len(goals) == 2:  # entrance and exit
        starts = [goals.pop(0)]
    goals = [cell for cell in [*goals, *cells.values()] if cell not in starts]
    return starts[0] if starts else None, goals[0] if goals else None


def _given(survey: Survey, plan: Plan, found: Found) -> list[Cell]:
    """The floor cells among the arguments of the function that searches."""
    frames = [frame for reads in plan.search for frame, _ in reads.frames]
    arguments = next((frame.given for frame in frames if frame.entered == found.begin), ())
    things, pairs = survey.state.things, []
    for value in arguments:
        reader = next(readers(things, value), None)
        if reader and not reader.path and value != plan.value:
            thing = survey.state.thing(value)
            if not thing or not thing.is_sequence or len(thing.data) == 2:
                pairs.append(reader.compile(things)(value))
    numbers = [value for value in arguments if type(value) is int]
    if not pairs and len(numbers) in (2, 4):
        pairs = list(zip(numbers[::2], numbers[1::2], strict=True))
    cells = [found.cell(pair, found.order) for pair in pairs if pair]
    return cells if len(cells) <= 2 and all(cell in found.maze for cell in cells) else []
