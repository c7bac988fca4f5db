"""The rules and the state of one game: moves, fog, hints, the clock and the stars."""

from array import array
from collections import Counter
from functools import partial

from mazes.core.grid import Cell
from mazes.core.maze import Maze, cell_at, goals_of, index_of, set_goals
from mazes.core.step import FOG, Mark
from mazes.game import sight
from mazes.game.rival import Rival
from mazes.game.scores import Score
from mazes.making.recipe import set_ends
from mazes.running import catalog, measure
from mazes.running.algorithm import Algorithm
from mazes.running.judge import route_cost
from mazes.solvers import manual

HINT_CELLS = 6


class Game:
    def __init__(
        self, maze: Maze, fog: bool = False, rival: Algorithm | None = None, shown: bool = False
    ) -> None:
        """`shown` is whether the player has given up on this maze, and so seen the way."""
        self.maze = maze = maze.copy()
        measure.aim(maze)
        self.fog, self.shown, self._goals = fog, shown, set(goals_of(maze))
        self.best = measure.cheapest(maze)
        fair = sight.explore(maze) if fog else self.best.path or [maze.start]
        self.three_stars = (
            round(1.1 * route_cost(maze, fair)) + 2
        )  # the highest cost that wins them
        self.rival = Rival(rival, maze, len(fair) - 1) if rival else None
        self.at = maze.start
        self.moves: list[Cell] = []  # each as the change in x and y
        self.cost: float = 0
        self.hints = 0
        self.hinted: list[Cell] = []
        self.lingered: Counter[Cell] = Counter()  # milliseconds in each cell
        self.looks = bytearray([FOG if fog else 0]) * (maze.width * maze.height)
        self.parents = array("i", [0]) * len(self.looks)  # as a Board has them
        self._banked = 0.0  # seconds played before the clock last started
        self._since: float | None = None
        self._arrived = 0.0
        self._steps = manual.solve(maze, maze.start, maze.goal, self.moves)
        self._follow()

    @property
    def won(self) -> bool:
        return self.at == self.maze.goal

    @property
    def running(self) -> bool:
        """The clock starts at the first move, and a move starts it again after a pause."""
        return self._since is not None

    def elapsed(self, now: float) -> float:
        return self._banked + (0 if self._since is None else now - self._since)

    def pause(self, now: float) -> None:
        self._banked, self._since = self.elapsed(now), None

    def resume(self, now: float) -> None:
        if not (self.running or self.won):
            self._since = now

    def move(self, near: Cell, now: float) -> bool:
        if self.won or near not in self.maze.neighbors(self.at):
            return False
        self.resume(now)
        self.lingered[self.at] += 1 + round(1000 * (self.elapsed(now) - self._arrived))
        self.moves.append((near[0] - self.at[0], near[1] - self.at[1]))
        self.at, self._arrived = near, self.elapsed(now)
        self.cost += self.maze.cost(near)
        if near in self._goals:
            set_goals(self.maze, goals_of(self.maze), near)  # any cell of an area wins
        if near in self.hinted:
            del self.hinted[: self.hinted.index(near) + 1]
        self._follow()
        if self.won:
            self.pause(now)
        return True

    def run(self, near: Cell, now: float) -> None:
        """Move, and keep on along the corridor to the next junction or dead end."""
        began = before = self.at
        while self.move(near, now) and self.at != began:
            onward = [cell for cell in self.maze.neighbors(self.at) if cell != before]
            if len(onward) != 1:
                return
            before, near = self.at, onward[0]

    def trail(self) -> list[Cell]:
        """The walk so far, without its detours."""
        cells = [self.at]
        while cells[-1] != self.maze.start:
            at = index_of(self.maze, cells[-1])
            cells.append(cell_at(self.maze, at + self.parents[at]))
        return cells[::-1]

    def from_here(self) -> Maze:
        maze = self.maze.copy()
        set_ends(maze, self.at, None)
        return maze

    def hint(self) -> None:
        """Show the next few cells of the best route from here. Asking twice in a cell is free."""
        cells = (measure.cheapest(self.from_here()).path or [])[1 : 1 + HINT_CELLS]
        if cells != self.hinted:
            self.hints += 1
        self.hinted = cells

    def beaten(self, now: float) -> bool:
        return self.rival is not None and self.rival.at(self.elapsed(now)) in self._goals

    def stars(self, now: float) -> int:
        if self.beaten(now) or self.cost > 1.5 * self.three_stars:
            return 1
        earned = 2 if self.shown or self.cost > self.three_stars else 3
        return max(1, earned - self.hints)

    def score(self, now: float) -> Score:
        return Score(self.stars(now), int(self.cost), round(self.elapsed(now), 1))

    def recording(self) -> Algorithm:
        """The moves so far, as a solver that can be watched and raced."""
        replay = partial(manual.solve, moves=tuple(self.moves))
        return catalog.find("solver", "manual")._replace(function=replay)

    def _follow(self) -> None:
        """Let the manual solver take the latest move, and paint its steps."""
        for step in self._steps:
            at = index_of(self.maze, step.at)
            self.looks[at] = step.mark
            if step.via:
                self.parents[at] = index_of(self.maze, step.via) - at
            if step.mark == Mark.PATH:
                break
        for cell in sight.visible(self.maze, self.at) if self.fog else ():
            if self.looks[at := index_of(self.maze, cell)] == FOG:
                self.looks[at] = Mark.CLEAR
