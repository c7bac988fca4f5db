"""The player's rival: a solver that walks through the maze at the same time."""

from itertools import pairwise

from mazes.core.grid import Cell
from mazes.core.maze import Maze
from mazes.core.step import Mark
from mazes.running.algorithm import Algorithm
from mazes.running.run import Run

HUMAN_PACE = 2.5  # moves a second, thinking included
_SLACK, _HEAD_START = 1.4, 3.0
_TOP_PACE = 10.0


class Rival:
    """Its pace is set so that a player who makes `fair_moves` at a human's pace just beats it."""

    def __init__(self, solver: Algorithm, maze: Maze, fair_moves: int) -> None:
        self.walk = _walk(solver, maze)
        seconds = _HEAD_START + _SLACK * fair_moves / HUMAN_PACE
        self.pace = min(_TOP_PACE, len(self.walk) / seconds)

    def at(self, seconds: float) -> Cell:
        return self.walk[min(int(seconds * self.pace), len(self.walk) - 1)]


def _walk(solver: Algorithm, maze: Maze) -> list[Cell]:
    """Its steps, if they make a walk; a solver that jumps about walks the route that it found."""
    run = Run(solver, maze, watched=True)
    walk = [maze.start]
    for step in run.steps:
        if step.at and step.at != walk[-1] and walk[-1] != maze.goal and step.mark != Mark.PATH:
            walk.append(step.at)
    if run.fault:
        raise run.fault
    route = run.claimed or [maze.start]
    walked = all(b in maze.neighbors(a) for a, b in pairwise(walk))
    return walk if walked and (walk[-1] == maze.goal or not run.claimed) else route
