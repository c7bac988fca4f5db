"""What is asked of an algorithm, and how it did on one maze."""

from collections.abc import Iterable
from typing import NamedTuple

from mazes.core.errors import MazeError, amount, count, unknown
from mazes.core.grid import Cell
from mazes.core.maze import Maze, with_moves
from mazes.running.conventions import samples
from mazes.running.conventions.convention import NO_HINTS, Convention, Hints
from mazes.running.conventions.samples import Puzzle

TIMEOUT = 10.0


class Demands(NamedTuple):
    shortest: bool = False
    cheapest: bool = False
    hints: Hints = NO_HINTS
    on: tuple[tuple[str, Maze], ...] = ()  # named mazes, in place of ours
    timeout: float = TIMEOUT  # seconds for one maze


class Subject(NamedTuple):
    """One algorithm to be checked."""

    kind: str  # "solver" or "generator"
    convention: Convention
    grid_name: str = "maze"
    unfitted: tuple[str, ...] = ()  # other functions that look like solvers, but fit nothing


class Case(NamedTuple):
    group: str
    puzzle: Puzzle  # for a generator, its maze is uncarved
    seed: int = 0

    @property
    def maze(self) -> Maze:
        return self.puzzle.maze

    @property
    def cells(self) -> int:
        return self.maze.width * self.maze.height

    @property
    def trivial(self) -> bool:
        return self.maze.start == self.maze.goal

    def on(self, maze: Maze) -> "Case":
        return self._replace(puzzle=Puzzle(maze))


class Verdict(NamedTuple):
    flaw: str = ""  # the kind of failure; none if it passed
    reason: str = ""
    trace: str = ""
    route: list[Cell] | None = None  # a solver's, if it was wrong
    carved: Maze | None = None  # a generator's
    figures: dict[str, float] | None = None  # to be averaged over the passes
    said: str = ""  # its answer, in its own terms

    @property
    def looped(self) -> bool:
        """Whether it used up its lines, or its steps."""
        return self.flaw in ("hang", "endless")

    @property
    def unfinished(self) -> bool:
        return self.looped or self.flaw in ("waits", "timeout", "slow")

    @property
    def crashed(self) -> bool:
        return self.flaw == "died" or self.flaw[:1].isupper()  # the name of an exception


def on_length(
    puzzle: Puzzle, demands: Demands, moves: float, cost: float, either: bool = False
) -> Verdict:
    """The verdict on a route that can be walked. With `either`, see Puzzle.is_least_length."""
    fewest = len(puzzle.shortest or []) - 1
    cheapest = puzzle.is_least_cost(cost)
    shortest = moves == fewest or (either and cheapest and puzzle.maze.moves == 8)
    if demands.shortest and not shortest:
        reason = f"its route has {count(int(moves), 'move')}, but the shortest has {fewest}."
        return Verdict("long", reason)
    if demands.cheapest and not cheapest:
        least = amount(samples.cost_of(puzzle.maze, puzzle.cheapest or []))
        return Verdict("dear", f"its route costs {amount(cost)}, but the cheapest costs {least}.")
    return Verdict(figures={"shortest": shortest, "cheapest": cheapest})


def missed(puzzle: Puzzle, did: str) -> Verdict:
    moves = count(len(puzzle.shortest or []) - 1, "move")
    return Verdict("missed", f"{did}, but there is a route of {moves}.")


def demands_of(
    shortest: bool, cheapest: bool, hints: Hints, on: Iterable[tuple[str, Maze]], timeout: float
) -> Demands:
    """What the user asked for, if it makes sense."""
    if shortest and cheapest:
        raise MazeError("A route can't always be both shortest and cheapest. Ask for one.")
    if not (isinstance(timeout, int | float) and 0 < timeout < 1e6):
        raise MazeError(f"The timeout can't be {timeout!r}. Give a number of seconds above 0.")
    if hints.order not in (None, "rc", "xy"):
        raise unknown("order", hints.order, ["rc", "xy"])
    if "" in (hints.walls, hints.floor) or (hints.walls and hints.walls == hints.floor):
        raise MazeError("Walls and floor each need a symbol of their own, such as # and a dot.")
    with_moves(Maze(1, 1), hints.moves, hints.cut_corners)  # which refuses what can't be
    return Demands(shortest, cheapest, hints, tuple(on), timeout)
