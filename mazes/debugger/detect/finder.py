"""Finding the maze in a run, and its layers. The run decides, and never a name."""

from collections import Counter
from dataclasses import replace
from itertools import chain

from mazes.core.errors import MazeError
from mazes.core.grid import Cell
from mazes.core.maze import Maze, field, floor_count, walled
from mazes.debugger.detect import walls as wall_symbols
from mazes.debugger.detect.candidates import Plan, plans_in
from mazes.debugger.detect.cells import beside, joined
from mazes.debugger.detect.detected import Found, Hints
from mazes.debugger.detect.ends import begin_of, ends_of
from mazes.debugger.detect.evidence import Survey
from mazes.debugger.detect.extent import shown_order, widened
from mazes.debugger.detect.layers import Guess, Guesser
from mazes.debugger.detect.names import Name, name_of, names_in
from mazes.debugger.detect.walls import ABSENT
from mazes.debugger.trace.events import Category

_TRIED = 8  # of the likeliest plans
_FOR_EVER = 2**60


def find(survey: Survey, hints: Hints) -> Found | None:
    """Raises MazeError if a hint names what isn't there."""
    names = names_in(survey)
    if not hints.maze and (ours := _our_maze(survey, names)):
        return ours
    plans = sorted(plans_in(survey, names), key=_likelihood, reverse=True)
    tried = _named(plans, names, hints.maze) if hints.maze else plans[:_TRIED]
    for plan in tried:
        # The same lines may search several mazes, one after another.
        alike = [each for each in plans if each is plan or _is_alike(each, plan)]
        alike.sort(key=lambda each: min((reads.first for reads in each.search), default=0))
        starts = [0, *(begin_of(survey, each, []) for each in alike[1:]), _FOR_EVER]
        spans = {id(each): (starts[at], starts[at + 1] - 1) for at, each in enumerate(alike)}
        if found := _weigh(survey, names, plan, spans[id(plan)], hints):
            rest = [each for each in alike if each is not plan]
            others = [_weigh(survey, names, each, spans[id(each)], hints) for each in rest]
            found.others = [
                replace(each, layers=each.layers or found.layers) for each in others if each
            ]
            return found
    return None


def _likelihood(plan: Plan) -> tuple[object, ...]:
    """A `visited` matrix starts as one symbol, and a maze doesn't."""
    reads = plan.reads if plan.reads > 1 else 0  # one look may be `goal in frontier`
    if plan.kind in ("set", "graph"):
        rank = 4 if reads else 2
    elif plan.is_blank and (plan.written or not plan.search):
        rank = 1 if plan.search else 0
    else:
        rank = 5 if plan.search else 3
    size = len(plan.rows) * len(plan.rows[0])
    fixed = not plan.written and not plan.objects  # which may be a search's notes on each cell
    return rank, fixed, not plan.is_blank, len(plan.counts) <= 12, reads, size


def _is_alike(plan: Plan, other: Plan) -> bool:
    if not plan.lines & other.lines or plan.kind != other.kind:
        return False
    (first, last), (their_first, their_last) = (
        (min(reads.first for reads in each.search), max(reads.last for reads in each.search))
        for each in (plan, other)
    )
    return (last < their_first or their_last < first) and not (plan.is_blank and plan.written)


def _named(plans: list[Plan], names: list[Name], wanted: str) -> list[Plan]:
    values = [
        value for name in names if wanted in (name.text, str(name.route)) for value in name.values
    ]
    if chosen := [plan for plan in plans if plan.value in values]:
        return chosen[:1]
    there = dict.fromkeys(filter(None, (name_of(names, plan.value) for plan in plans[:_TRIED])))
    cure = f"Choose from: {', '.join(there)}." if there else "No variable of this run does."
    raise MazeError(f"--maze names {wanted!r}, which holds no maze. {cure}")


def _our_maze(survey: Survey, names: list[Name]) -> Found | None:
    for name in names:
        thing = survey.state.thing(name.values[0])
        if thing and thing.category == Category.MAZE:
            maze: Maze = thing.detail
            rows = [[(x, y) in maze for x in range(maze.width)] for y in range(maze.height)]
            lines = [
                each[name.values[0]] for each in survey.reads.values() if name.values[0] in each
            ]
            plan = Plan(name.values[0], "dict", rows, "xy", search=lines)
            guesses = Guesser(survey, plan, (0, _FOR_EVER)).guesses(names, "xy", 99)
            begin = min(name.held.first + 1, survey.recording.steps - 1)
            found = Found(name.text, maze, floor_count(maze), "xy", "", begin, plan.value, "xy")
            found.start, found.goal, found.carved = maze.start, maze.goal, bool(thing.data)
            found.layers = [guess.layer for guess in guesses]
            return found
    return None


def _weigh(
    survey: Survey, names: list[Name], plan: Plan, span: tuple[int, int], hints: Hints
) -> Found | None:
    """The maze that a plan is, if the run treats it as one."""
    if plan.kind in ("dict", "set", "graph"):
        shown = None if plan.aligned else shown_order(survey, plan)
        if (hints.order or shown) not in (None, plan.subscripts):
            plan = _turned(plan)
    if plan.kind == "set" and not plan.aligned:
        plan = widened(survey, names, plan)
    plan = _carved(survey, plan)
    guesser = Guesser(survey, plan, span)
    order = hints.order or _order(plan, guesser, names)
    guesses = guesser.guesses(names, order, 99 if hints.order or plan.kind != "rows" else 0.7)
    walls = _walls(plan, guesses, guesser.read, hints)
    guesses = [guess for guess in guesses if not _lists_walls(plan, guess, walls)]
    maze = _maze(plan, walls)
    if maze is None or not (hints.maze or _convinces(plan, guesses, guesser.read)):
        return None
    variable = _variable(survey, names, plan)
    for guess in guesses:
        if not guess.layer.routes:
            guess.layer.name = f"{variable}.{guess.layer.name}".rstrip(".")
    words = wall_symbols.in_words(walls & plan.counts.keys())
    if plan.links and not maze.blocks:
        words = "thin walls"
    elif plan.attribute:
        words = f".{plan.attribute} = {words}"
    begin = max(begin_of(survey, plan, guesses), span[0])
    found = Found(variable, maze, floor_count(maze), order, words, begin, plan.value)
    found.subscripts, found.origin, found.objects = plan.subscripts, plan.origin, plan.objects
    found.symbols, found.carved = plan.before or plan.rows, bool(plan.before)
    found.layers, found.wraps = [guess.layer for guess in guesses], plan.kind == "rows"
    if found.wraps and (thing := survey.state.thing(plan.value)):
        found.rows = {row: y for y, row in enumerate(thing.data) if type(row) is bytes}
    found.start, found.goal = ends_of(survey, plan, found)
    maze.start, maze.goal = found.start or maze.start, found.goal or maze.goal
    return found


def _order(plan: Plan, guesser: Guesser, names: list[Name]) -> str:
    """That in which the layers fit best; or else that of the variables in the subscripts."""
    if plan.kind not in ("rows", "text"):
        return plan.subscripts
    lead = sum(guess.lead for guess in guesser.guesses(names, "rc", 0))
    if abs(lead) <= 0.01:
        lead = sum(reads.votes for reads in plan.search)
    return "xy" if lead < 0 else "rc"


def _walls(plan: Plan, guesses: list[Guess], read: list[Cell], hints: Hints) -> set[object]:
    if plan.kind == "graph":
        return {ABSENT}
    if hints.walls is not None and plan.kind != "set":
        return wall_symbols.named(plan.counts, hints.walls)
    guesses = [guess for guess in guesses if guess.cells and not guess.layer.passing]
    stood = [set(guess.cells) for guess in [each for each in guesses if not each.done] or guesses]
    if not stood:  # a search reads only the cells on which it stands, and those beside them
        for symbol in plan.counts:
            cells = {cell for cell in read if plan.symbol(cell) == symbol}
            if all(cell in cells or not cells.isdisjoint(beside(cell)) for cell in read):
                stood.append(cells)
    under = [list(map(plan.symbol, cells)) for cells in stood]
    return wall_symbols.work_out(plan.counts, under, list(map(plan.symbol, read)))


def _lists_walls(plan: Plan, guess: Guess, walls: set[object]) -> bool:
    if guess.layer.form == "matrix" or guess.layer.role == "frontier" or len(guess.cells) < 3:
        return False
    return walls.issuperset(map(plan.symbol, guess.cells))


def _convinces(plan: Plan, guesses: list[Guess], read: list[Cell]) -> bool:
    members = [guess for guess in guesses if guess.layer.form == "members"]
    for cells in (set(guess.cells) for guess in members):
        if len(cells) > 1 if plan.search else len(cells) > 3 and joined(cells) > 0.7:
            return True
    if plan.kind == "set":
        return False
    if not plan.search:  # read row by row, to fill in a table
        return not plan.written and any(_counts_round_walls(plan, guess) for guess in guesses)
    if plan.before or (members and len(plan.counts) <= 6):
        return True
    # With no cells in any variable, it takes a few symbols, and reads that stay close together.
    if plan.is_blank and plan.written and not guesses[1:]:
        return False
    return joined(set(read)) >= 0.5 and (len(plan.counts) <= 6 or len(guesses) > int(plan.written))


def _counts_round_walls(plan: Plan, guess: Guess) -> bool:
    if guess.layer.role != "numbers" or not guess.cells or len(plan.counts) > 4:
        return False
    avoided = plan.counts.keys() - map(plan.symbol, guess.cells)
    return any(symbol == 0 or wall_symbols.is_usual_wall(symbol) for symbol in avoided)


def _turned(plan: Plan) -> Plan:
    rows = [list(row) for row in zip(*plan.rows, strict=True)]
    links = [(a[::-1], b[::-1]) for a, b in plan.links]
    order = "rc" if plan.subscripts == "xy" else "xy"
    return replace(plan, rows=rows, links=links, origin=plan.origin[::-1], subscripts=order)


def _carved(survey: Survey, plan: Plan) -> Plan:
    """If it began as solid wall, the maze is what was left at the end."""
    if plan.kind != "rows" or not (plan.is_blank and plan.written):
        return plan
    rows, solid = survey.snapshot(plan.value), plan.counts.most_common(1)[0][0]
    if [len(row) for row in rows] != [len(row) for row in plan.rows]:
        return plan
    left = Counter(chain(*rows))
    if len(left) > 5 or not left[solid] or len(plan.rows) * len(plan.rows[0]) < 16:
        return plan
    dug = {(x, y) for y, row in enumerate(rows) for x, each in enumerate(row) if each != solid}
    if joined(dug) < 0.9 or not (
        wall_symbols.is_usual_wall(solid) or 3 * left[solid] > left.total()
    ):
        return plan
    return replace(plan, rows=[list(row) for row in rows], before=plan.rows)


def _maze(plan: Plan, walls: set[object]) -> Maze | None:
    floor = bytes(symbol not in walls for symbol in chain(*plan.rows))
    if not any(floor):
        return None
    maze = field(Maze(len(plan.rows[0]), len(plan.rows)), floor)
    if plan.links and len({frozenset(link) for link in plan.links}) < len([*maze.passages()]):
        maze = walled(maze, floor)
        for a, b in plan.links:
            maze.link(a, b)
    return maze


def _variable(survey: Survey, names: list[Name], plan: Plan) -> str:
    """Its name; or if it is only some function's lines of a text, the name of that."""
    thing = survey.state.thing(plan.value)
    local = all(name.root.depth > 1 for name in names if plan.value in name.values)
    if thing and local and plan.kind == "rows" and all(type(row) is str for row in thing.data):
        for name in names:
            if type(text := name.values[0]) is str and text.split() == " ".join(thing.data).split():
                return str(name_of(names, text))
    return name_of(names, plan.value) or "maze"
