"""The tiny mazes on which a guess at a convention is tried, and whether to believe how it did.

They are so easy that a solver with a mistake still gets most of them right, or all of the very
easiest. What does neither may be no solver, or misunderstood, and so it has no convention.
"""

from functools import cache
from itertools import islice
from statistics import fmean
from typing import NamedTuple

from mazes.core.errors import Flaw
from mazes.core.maze import Maze, costs_of, index_of
from mazes.core.rng import Rng
from mazes.recognise.scorer import Clue, choose
from mazes.running.conventions import answers, samples
from mazes.running.conventions.adapter import Outcome
from mazes.running.conventions.convention import RULES, Convention, Directness, Rule, Setting
from mazes.running.judge import Problem, best_route, route_cost, walk


class Probe(NamedTuple):
    kind: str  # "straight", "bare", "tree", "sealed" or "room"
    problems: dict[Rule, Problem]

    @property
    def plain(self) -> Problem:
        return self.problems[Rule()]


def _probe(kind: str, maze: Maze) -> Probe:
    return Probe(kind, {rule: Problem(samples.under(rule, maze)) for rule in RULES})


@cache
def probes(setting: Setting) -> list[Probe]:
    """Mazes with one route, then with none, then with several; the last is larger."""
    rng = Rng(1, "probes")
    sizes = [(5, 4), (4, 5), (6, 4), (3, 6), (6, 5), (5, 3), (4, 6), (6, 4)]
    trees = [samples.tree(setting, size, rng) for size in sizes]
    sealed: dict[bool, list[Maze]] = {False: [], True: []}  # by whether a diagonal gets through
    for maze in trees:
        for cell in (best_route(maze) or [])[1:-1][::-1]:
            walled = samples.with_wall(maze, cell)
            alike = sealed[bool(best_route(samples.under(Rule(8, 0), walled)))]
            if len(alike) < 2:
                alike.append(walled)
                break
    fields = (samples.field(setting, (4, 3), rng, 0.15) for _ in range(30))
    rooms = islice((maze for maze in fields if len(best_route(maze) or []) > 3), 4)
    return [
        *(_probe("tree", maze) for maze in trees),
        *(_probe("sealed", maze) for maze in sealed[False] + sealed[True]),
        *(_probe("room", maze) for maze in rooms),
        _probe("tree", samples.tree(setting, (13, 11), rng)),
    ]


@cache
def corridors() -> list[Probe]:
    """One that leads each way, with the start and the goal short of its ends."""
    across = [(x, 2) for x in range(1, 7)]
    down = [(y, x) for x, y in across]
    lines = across, down, across[::-1], down[::-1]
    return [_probe("straight", samples.blocks((8, 8), each, each[1], each[4])) for each in lines]


@cache
def bare_routes(setting: Setting) -> list[Probe]:
    """Passages with no fork, where no search can go astray; then two that are walled off."""
    rng = Rng(1, "bare")
    rooms = (samples.field(setting, (side, side), rng, 0) for side in [3, 4] * 20)
    mazes = [*islice((room for room in rooms if len(best_route(room) or []) > 3), 6)]
    bare = []
    for maze in [*mazes, *(probe.plain.maze for probe in probes(setting)[:3])]:
        route = best_route(maze) or [maze.start, maze.goal]
        bare.append(samples.blocks((maze.width, maze.height), route, maze.start, maze.goal))
    barred = [samples.blocks((m.width, m.height), [m.start, m.goal], m.start, m.goal) for m in bare]
    return [_probe("bare", maze) for maze in bare + barred[:2]]


@cache
def terrains(setting: Setting, rule: Rule) -> list[Problem]:
    """Open rooms whose costs decide the route. None is 1, 2 or 3, which may mean other things."""
    rng, found = Rng(1, "terrains"), []
    for _ in range(60):
        maze = samples.under(rule, samples.field(setting, (6, 6), rng, 0))
        for cell in maze.cells:
            costs_of(maze)[index_of(maze, cell)] = rng.choice([4, 5, 8])
        problem = Problem(maze)
        route = problem.shortest or []
        if len(route) > 5 and not problem.is_cheapest(route_cost(maze, route), rounded=True):
            found.append(problem)
        if len(found) == 7:
            break
    return found


def mark(convention: Convention, outcome: Outcome, probe: Probe) -> str:
    """How it did: "right", "error", "unreadable", "missed", "wall", "phantom" or "wrong".

    Or "long", for the length of a worse route; or "broken", for cells of the floor that include
    the goal, but can't be walked in their order.
    """
    problem = probe.problems[convention.rule]
    maze = problem.maze
    if not outcome.answered:
        return "error"
    try:
        found, route, length, *_ = answers.read(convention, outcome, maze)
    except answers.Unreadable:
        return "unreadable"
    if route:
        route = [b for a, b in zip([None, *route], route, strict=False) if a != b]
        if flaw := walk(maze, route).flaw:
            if len(route) > 2 and maze.goal in route and set(route) <= set(maze.cells):
                return "broken"
            return "wall" if flaw is Flaw.WALL else "wrong"
        stray_marks = probe.kind != "room" and (length or 0) >= len(probe.plain.shortest or [0])
        return "wrong" if stray_marks else "right"
    if not found:
        return "missed" if problem.shortest else "right"
    if not problem.shortest:
        return "phantom"
    if length is None or problem.is_shortest(length, length, rounded=True):
        return "right"
    return "long" if probe.kind == "room" and length > problem.fewest_moves else "wrong"


def share_right(marks: list[str]) -> float:
    return (marks.count("right") + marks.count("broken") / 2) / len(marks)


class Showing:
    """How one way to call and read a function did. `evidence` is the kind of probe to go by."""

    def __init__(
        self, convention: Convention, marks: list[str], tried: list[Probe], evidence: str = "tree"
    ) -> None:
        self.convention, self.marks, self.evidence = convention, set(marks), evidence
        reading, pairs = convention.reading, list(zip(marks, tried, strict=True))
        trees = [(mark, probe) for mark, probe in pairs if probe.kind == "tree"]
        self.on_trees = fmean(mark == "right" and bool(p.plain.shortest) for mark, p in trees)
        # Ends that are fixed may be walled off, or so close that anything is right.
        self.has_routes = any(probe.plain.fewest_moves > 1 for _, probe in trees)
        self.on_bare = {mark for mark, probe in pairs if probe.kind == "bare"}
        self.when_stuck = [mark for mark, p in pairs if not p.problems[convention.rule].shortest]
        is_returned = reading.directness >= Directness.RETURNED_LENGTH and reading.kind != "marks"
        self.is_plain = is_returned or reading.label is not None  # and not picked out from more
        self.is_yes_or_no = reading.kind == "truth" and "unreadable" not in marks

    @property
    def convinces(self) -> bool:
        """Whether it was called and read rightly."""
        return self.has_routes and choose([self], BELIEF_CLUES).best is self


def _is_mostly_right(shown: Showing) -> bool:
    """The less direct the answer, the more must be right."""
    if shown.evidence != "tree":
        return False
    if shown.is_plain:
        return shown.on_trees >= (0.55 if shown.convention.gives_route else 0.75)
    if shown.is_yes_or_no:
        return shown.on_trees >= 0.75 and bool(shown.when_stuck) and "phantom" not in shown.marks
    can_say_no = shown.convention.gives_route or "right" in shown.when_stuck
    return shown.on_trees >= 0.75 and can_say_no and shown.marks <= {"right", "long", "error"}


def _is_only_out_of_order(shown: Showing) -> bool:
    is_sound = shown.marks <= {"right", "broken"} and set(shown.when_stuck) == {"right"}
    return shown.evidence == "tree" and shown.is_plain and is_sound


def _is_never_false(shown: Showing) -> bool:
    is_direct = shown.is_plain or shown.is_yes_or_no
    return (
        shown.evidence == "straight" and is_direct and shown.marks <= {"right", "error", "missed"}
    )


def _is_right_with_no_fork(shown: Showing) -> bool:
    is_direct = shown.is_plain or shown.is_yes_or_no
    says_no = "right" in shown.when_stuck and "phantom" not in shown.when_stuck
    return (
        shown.evidence == "bare" and is_direct and says_no and shown.on_bare <= {"right", "error"}
    )


def _crosses_walls(shown: Showing) -> bool:
    """Then what was taken for a wall is only hard ground, or the puzzle lets it break through."""
    stuck = shown.when_stuck
    if stuck.count("wall") > len(stuck) / 2 or (
        shown.convention.style.costs and "phantom" in stuck
    ):
        return True
    return not shown.convention.gives_route and set(stuck) == {"phantom"}


def _is_row_of_picture(shown: Showing) -> bool:
    reading = shown.convention.reading
    return reading.kind == "message" and len({*filter(str.isalpha, reading.detail or "")}) < 2


BELIEF_CLUES: list[Clue[Showing]] = [
    Clue("it is mostly right", 1, _is_mostly_right),
    Clue("only the order of its cells is wrong", 1, _is_only_out_of_order),
    Clue("it is right in a corridor, and never says what is false", 1, _is_never_false),
    Clue("it is right where there is no fork", 1, _is_right_with_no_fork),
    Clue("it crosses walls", -5, _crosses_walls),
    Clue("its message is the last row of a picture", -5, _is_row_of_picture),
]
