"""What the user asks of `check`: its flags, as data."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from mazes.core.errors import MazeError, unknown
from mazes.core.maze import Maze, Space, as_maze, with_moves
from mazes.running.conventions.convention import NO_HINTS, Hints
from mazes.running.conventions.solvers import NoConvention
from mazes.running.graph_judge import Question
from mazes.running.judge import ANY_ROUTE, Demands

TIMEOUT = 10.0
POINTS = 10.0


class CheckOptions(NamedTuple):
    demands: Demands = ANY_ROUTE
    hints: Hints = NO_HINTS
    on: tuple[tuple[str, Space], ...] = ()  # named mazes or graphs, in place of ours
    timeout: float = TIMEOUT  # seconds for one maze
    points: float = POINTS  # for a file that passes
    against: str | Callable[..., Any] | None = None  # the code that says what is right
    explains: bool = True  # whether to find where a failure lost the best route

    @property
    def mazes(self) -> list[tuple[str, Maze]]:
        """Those of `on`, for what can't take a graph."""
        for name, space in self.on:
            if not isinstance(space, Maze):
                raise NoConvention(f"it takes a maze, and {name} is a graph. Give --on a maze.")
        return [(name, as_maze(maze)) for name, maze in self.on]

    def attached_to(self, maze: Space, more: Mapping[str, object] = {}) -> Space:
        """A copy that holds these flags, so that the debugger calls and judges as `check` did."""
        maze = maze.copy()
        maze.origin = {"check": self.hints._asdict() | self.demands._asdict() | dict(more)}
        return maze


def options_of(
    demands: Demands,
    hints: Hints,
    on: Iterable[tuple[str, Space]],
    timeout: float,
    points: float,
    against: str | Callable[..., Any] | None = None,
) -> CheckOptions:
    """What the user asked for, if it makes sense."""
    if demands.shortest and demands.cheapest:
        raise MazeError("A route can't always be both shortest and cheapest. Ask for one.")
    if not (isinstance(timeout, int | float) and 0 < timeout < 1e6):
        raise MazeError(f"The timeout can't be {timeout!r}. Give a number of seconds above 0.")
    if not (isinstance(points, int | float) and 0 < points < 1e6):
        raise MazeError(f"The points can't be {points!r}. Give a number above 0.")
    if hints.order not in (None, "rc", "xy"):
        raise unknown("order", hints.order, ["rc", "xy"])
    if "" in (hints.walls, hints.floor) or (hints.walls and hints.walls == hints.floor):
        raise MazeError("Walls and floor each need a symbol of their own, such as # and a dot.")
    if hints.problem not in (None, *(problems := [question.value for question in Question])):
        raise unknown("problem", hints.problem, problems)
    if against and hints.problem:
        raise MazeError("With --against, the reference says what the problem is. Drop --problem.")
    with_moves(Maze(1, 1), hints.moves, hints.cut_corners)  # which refuses what can't be
    return CheckOptions(demands, hints, tuple(on), timeout, points, against)
