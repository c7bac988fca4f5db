"""Choosing a script's maze among the candidates, by how the script uses them and not by name."""

from collections import Counter
from dataclasses import replace
from itertools import chain

from mazes.core.errors import MazeError
from mazes.core.grid import Cell
from mazes.core.maze import Maze, field, floor_count, walled
from mazes.debugger.detect import walls as wall_symbols
from mazes.debugger.detect.candidates import Candidate, candidates_in
from mazes.debugger.detect.cells import MOSTLY_CONNECTED, beside, joined
from mazes.debugger.detect.detected import DetectedMaze, DetectionHints
from mazes.debugger.detect.ends import begin_of, ends_of
from mazes.debugger.detect.evidence import Evidence
from mazes.debugger.detect.extent import shown_order, widened
from mazes.debugger.detect.layers import Guesser, LayerGuess
from mazes.debugger.detect.names import Name, name_of, names_in
from mazes.debugger.detect.walls import ABSENT
from mazes.debugger.trace.events import Category

_TRIED = 8  # of the likeliest candidates
_FOR_EVER = 2**60


def find(evidence: Evidence, hints: DetectionHints) -> DetectedMaze | None:
    """Raises MazeError if a hint names what isn't there."""
    names = names_in(evidence)
    if not hints.maze and (ours := _our_maze(evidence, names)):
        return ours
    candidates = sorted(candidates_in(evidence, names), key=_likelihood, reverse=True)
    tried = _named(candidates, names, hints.maze) if hints.maze else candidates[:_TRIED]
    for candidate in tried:
        # The same lines may search several mazes, one after another.
        alike = [each for each in candidates if each is candidate or _is_alike(each, candidate)]
        alike.sort(key=lambda each: min((reads.first for reads in each.search), default=0))
        starts = [0, *(begin_of(evidence, each, []) for each in alike[1:]), _FOR_EVER]
        spans = {id(each): (starts[at], starts[at + 1] - 1) for at, each in enumerate(alike)}
        if detected := confirm(evidence, names, candidate, spans[id(candidate)], hints):
            rest = [each for each in alike if each is not candidate]
            others = [confirm(evidence, names, each, spans[id(each)], hints) for each in rest]
            detected.others = [
                replace(each, layers=each.layers or detected.layers) for each in others if each
            ]
            return detected
    return None


def _likelihood(candidate: Candidate) -> tuple[object, ...]:
    """A `visited` matrix starts as one symbol, and a maze doesn't."""
    reads = candidate.reads if candidate.reads > 1 else 0  # one look may be `goal in frontier`
    if candidate.kind in ("set", "graph"):
        rank = 4 if reads else 2
    elif candidate.is_blank and (candidate.written or not candidate.search):
        rank = 1 if candidate.search else 0
    else:
        rank = 5 if candidate.search else 3
    size = len(candidate.rows) * len(candidate.rows[0])
    # Cells that are objects may be only a search's notes.
    fixed = not candidate.written and not candidate.cell_objects
    return rank, fixed, not candidate.is_blank, len(candidate.counts) <= 12, reads, size


def _is_alike(candidate: Candidate, other: Candidate) -> bool:
    if not candidate.lines & other.lines or candidate.kind != other.kind:
        return False
    (first, last), (their_first, their_last) = (
        (min(reads.first for reads in each.search), max(reads.last for reads in each.search))
        for each in (candidate, other)
    )
    return (last < their_first or their_last < first) and not (
        candidate.is_blank and candidate.written
    )


def _named(candidates: list[Candidate], names: list[Name], wanted: str) -> list[Candidate]:
    values = [
        value for name in names if wanted in (name.text, str(name.path)) for value in name.values
    ]
    if chosen := [candidate for candidate in candidates if candidate.value in values]:
        return chosen[:1]
    there = dict.fromkeys(
        filter(None, (name_of(names, candidate.value) for candidate in candidates[:_TRIED]))
    )
    cure = f"Choose from: {', '.join(there)}." if there else "No variable of this run does."
    raise MazeError(f"--maze names {wanted!r}, which holds no maze. {cure}")


def _our_maze(evidence: Evidence, names: list[Name]) -> DetectedMaze | None:
    for name in names:
        obj = evidence.state.object_at(name.values[0])
        if obj and obj.category == Category.MAZE:
            maze: Maze = obj.detail
            rows = [[(x, y) in maze for x in range(maze.width)] for y in range(maze.height)]
            lines = [
                each[name.values[0]] for each in evidence.reads.values() if name.values[0] in each
            ]
            candidate = Candidate(name.values[0], "dict", rows, "xy", search=lines)
            guesses = Guesser(evidence, candidate, (0, _FOR_EVER)).guesses(
                names, "xy", order_is_fixed=True
            )
            begin = min(name.held.first + 1, evidence.trace.steps - 1)
            detected = DetectedMaze(
                name.text, maze, floor_count(maze), "xy", "", begin, candidate.value, "xy"
            )
            detected.start, detected.goal, detected.carved = maze.start, maze.goal, bool(obj.data)
            detected.layers = [guess.layer for guess in guesses]
            return detected
    return None


def confirm(
    evidence: Evidence,
    names: list[Name],
    candidate: Candidate,
    span: tuple[int, int],
    hints: DetectionHints,
) -> DetectedMaze | None:
    """Return the candidate as a maze, or None if the script never searched it."""
    if candidate.kind in ("dict", "set", "graph"):
        shown = None if candidate.aligned else shown_order(evidence, candidate)
        if (hints.order or shown) not in (None, candidate.subscripts):
            candidate = _turned(candidate)
    if candidate.kind == "set" and not candidate.aligned:
        candidate = widened(evidence, names, candidate)
    candidate = _carved(evidence, candidate)
    guesser = Guesser(evidence, candidate, span)
    order = hints.order or _order(candidate, guesser, names)
    order_is_fixed = bool(hints.order) or candidate.kind != "rows"
    guesses = guesser.guesses(names, order, order_is_fixed=order_is_fixed)
    walls = _walls(candidate, guesses, guesser.read, hints)
    guesses = [guess for guess in guesses if not _lists_walls(candidate, guess, walls)]
    maze = _maze(candidate, walls)
    if maze is None or not (hints.maze or _convinces(candidate, guesses, guesser.read)):
        return None
    variable = _variable(evidence, names, candidate)
    for guess in guesses:
        if not guess.layer.paths:
            guess.layer.name = f"{variable}.{guess.layer.name}".rstrip(".")
    words = wall_symbols.in_words(walls & candidate.counts.keys())
    if candidate.links and not maze.blocks:
        words = "thin walls"
    elif candidate.attribute:
        words = f".{candidate.attribute} = {words}"
    begin = max(begin_of(evidence, candidate, guesses), span[0])
    detected = DetectedMaze(variable, maze, floor_count(maze), order, words, begin, candidate.value)
    detected.subscripts, detected.origin, detected.cell_objects = (
        candidate.subscripts,
        candidate.origin,
        candidate.cell_objects,
    )
    detected.symbols, detected.carved = candidate.before or candidate.rows, bool(candidate.before)
    detected.layers, detected.wraps = [guess.layer for guess in guesses], candidate.kind == "rows"
    if detected.wraps and (obj := evidence.state.object_at(candidate.value)):
        detected.rows = {row: y for y, row in enumerate(obj.data) if type(row) is bytes}
    detected.start, detected.goal = ends_of(evidence, candidate, detected)
    maze.start, maze.goal = detected.start or maze.start, detected.goal or maze.goal
    return detected


def _order(candidate: Candidate, guesser: Guesser, names: list[Name]) -> str:
    """That in which the layers fit best; or else that of the variables in the subscripts."""
    if candidate.kind not in ("rows", "text"):
        return candidate.subscripts
    lead = sum(guess.lead for guess in guesser.guesses(names, None))
    if abs(lead) <= 0.01:
        lead = sum(reads.votes for reads in candidate.search)
    return "xy" if lead < 0 else "rc"


def _walls(
    candidate: Candidate, guesses: list[LayerGuess], read: list[Cell], hints: DetectionHints
) -> set[object]:
    if candidate.kind == "graph":
        return {ABSENT}
    if hints.walls is not None and candidate.kind != "set":
        return wall_symbols.named(candidate.counts, hints.walls)
    guesses = [guess for guess in guesses if guess.cells and not guess.layer.passing]
    stood = [set(guess.cells) for guess in [each for each in guesses if not each.done] or guesses]
    if not stood:  # a search reads only the cells on which it stands, and those beside them
        for symbol in candidate.counts:
            cells = {cell for cell in read if candidate.symbol(cell) == symbol}
            if all(cell in cells or not cells.isdisjoint(beside(cell)) for cell in read):
                stood.append(cells)
    under = [list(map(candidate.symbol, cells)) for cells in stood]
    return wall_symbols.work_out(candidate.counts, under, list(map(candidate.symbol, read)))


def _lists_walls(candidate: Candidate, guess: LayerGuess, walls: set[object]) -> bool:
    if guess.layer.form == "matrix" or guess.layer.role == "frontier" or len(guess.cells) < 3:
        return False
    return walls.issuperset(map(candidate.symbol, guess.cells))


def _convinces(candidate: Candidate, guesses: list[LayerGuess], read: list[Cell]) -> bool:
    members = [guess for guess in guesses if guess.layer.form == "members"]
    for cells in (set(guess.cells) for guess in members):
        if candidate.search and len(cells) > 1:
            return True
        if len(cells) > 3 and joined(cells) > MOSTLY_CONNECTED:
            return True
    if candidate.kind == "set":
        return False
    if not candidate.search:  # read row by row, to fill in a table
        return not candidate.written and any(
            _counts_round_walls(candidate, guess) for guess in guesses
        )
    if candidate.before or (members and len(candidate.counts) <= 6):
        return True
    # With no cells in any variable, it takes a few symbols, and reads that stay close together.
    if candidate.is_blank and candidate.written and not guesses[1:]:
        return False
    return joined(set(read)) >= 0.5 and (
        len(candidate.counts) <= 6 or len(guesses) > int(candidate.written)
    )


def _counts_round_walls(candidate: Candidate, guess: LayerGuess) -> bool:
    if guess.layer.role != "numbers" or not guess.cells or len(candidate.counts) > 4:
        return False
    avoided = candidate.counts.keys() - map(candidate.symbol, guess.cells)
    return any(symbol == 0 or wall_symbols.is_usual_wall(symbol) for symbol in avoided)


def _turned(candidate: Candidate) -> Candidate:
    rows = [list(row) for row in zip(*candidate.rows, strict=True)]
    links = [(a[::-1], b[::-1]) for a, b in candidate.links]
    order = "rc" if candidate.subscripts == "xy" else "xy"
    return replace(
        candidate, rows=rows, links=links, origin=candidate.origin[::-1], subscripts=order
    )


def _carved(evidence: Evidence, candidate: Candidate) -> Candidate:
    """If it began as solid wall, the maze is what was left at the end."""
    if candidate.kind != "rows" or not (candidate.is_blank and candidate.written):
        return candidate
    rows, solid = evidence.snapshot(candidate.value), candidate.counts.most_common(1)[0][0]
    if [len(row) for row in rows] != [len(row) for row in candidate.rows]:
        return candidate
    left = Counter(chain(*rows))
    if len(left) > 5 or not left[solid] or len(candidate.rows) * len(candidate.rows[0]) < 16:
        return candidate
    dug = {(x, y) for y, row in enumerate(rows) for x, each in enumerate(row) if each != solid}
    if joined(dug) < 0.9 or not (
        wall_symbols.is_usual_wall(solid) or 3 * left[solid] > left.total()
    ):
        return candidate
    return replace(candidate, rows=[list(row) for row in rows], before=candidate.rows)


def _maze(candidate: Candidate, walls: set[object]) -> Maze | None:
    floor = bytes(symbol not in walls for symbol in chain(*candidate.rows))
    if not any(floor):
        return None
    maze = field(Maze(len(candidate.rows[0]), len(candidate.rows)), floor)
    if candidate.links and len({frozenset(link) for link in candidate.links}) < len(
        [*maze.passages()]
    ):
        maze = walled(maze, floor)
        for a, b in candidate.links:
            maze.link(a, b)
    return maze


def _variable(evidence: Evidence, names: list[Name], candidate: Candidate) -> str:
    """Its name; or if it is only some function's lines of a text, the name of that."""
    obj = evidence.state.object_at(candidate.value)
    local = all(name.root.depth > 1 for name in names if candidate.value in name.values)
    if obj and local and candidate.kind == "rows" and all(type(row) is str for row in obj.data):
        for name in names:
            if type(text := name.values[0]) is str and text.split() == " ".join(obj.data).split():
                return str(name_of(names, text))
    return name_of(names, candidate.value) or "maze"
