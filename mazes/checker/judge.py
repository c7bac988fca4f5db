"""Whether an algorithm that was written for our Maze is right on one maze."""

import linecache
import os
from collections import Counter

from mazes.checker.cases import TEXTURE_SIZE
from mazes.checker.verdict import Case, Demands, Verdict, missed, on_length
from mazes.core.errors import Fault
from mazes.core.grid import Cell
from mazes.core.maze import Maze
from mazes.running import measure
from mazes.running.algorithm import Algorithm
from mazes.running.counting import CountingMaze
from mazes.running.run import Run
from mazes.user_code.limits import Lines, quietly


class _Tally(CountingMaze):
    """It also counts how often each cell is expanded."""

    def __init__(self, maze: Maze) -> None:
        super().__init__(maze)
        self.times: Counter[Cell] = Counter()

    def neighbors(self, cell: Cell) -> list[Cell]:
        found = super().neighbors(cell)
        self.times[cell[0], cell[1]] += 1
        return found


def judge(algorithm: Algorithm, case: Case, demands: Demands, lines: Lines) -> Verdict:
    attempt = Run(algorithm, case.maze, case.seed, probe=_Tally)
    solving = algorithm.kind == "solver"
    try:
        with quietly(), lines:
            attempt.finish()
            verdict = _solver(attempt, case, demands) if solving else _generator(attempt)
    except Fault as fault:
        reason = str(fault).removeprefix(algorithm.title).lstrip(",: ")
        verdict = Verdict(fault.kind, reason, fault.trace)
    if lines.stopped:
        verdict = overran(lines)
    if not verdict.flaw:
        return verdict
    return verdict._replace(route=attempt.claimed, carved=None if solving else attempt.maze.copy())


def overran(lines: Lines) -> Verdict:
    assert lines.stopped
    file, line = lines.stopped
    where = f"{os.path.basename(file)}, line {line}: {linecache.getline(file, line).strip()}"
    if lines.waiting:
        return Verdict("waits", f"it never ends: it waits on an empty queue ({where}).")
    return Verdict("hang", f"it was stopped after {lines.limit:,} lines ({where}).")


def _solver(attempt: Run, case: Case, demands: Demands) -> Verdict:
    theirs = attempt.solution
    assert theirs and isinstance(attempt.maze, _Tally)
    if theirs.outcome == "gave up":
        return Verdict("gave up", "it gave up, rather than find a route or return None.")
    if theirs.moves is None or theirs.cost is None:
        verdict = missed(case.puzzle, "it returned None") if case.puzzle.shortest else Verdict()
    else:
        verdict = on_length(case.puzzle, demands, theirs.moves, theirs.cost)
    times = attempt.maze.times.values()
    work = {"expanded": theirs.expanded, "expansions": sum(times), "most": max(times, default=0)}
    return verdict._replace(figures=(verdict.figures or {}) | work)


def _generator(attempt: Run) -> Verdict:
    maze = attempt.maze.copy()
    if why := measure.imperfection(maze):
        return Verdict("tree", f"{why}.")
    if Run(attempt.algorithm, attempt.given, attempt.seed).finish().maze != maze:
        cure = "Take all randomness from rng, not from the random module."
        return Verdict("unstable", f"the same seed gave two different mazes. {cure}")
    if (maze.width, maze.height) != TEXTURE_SIZE:
        return Verdict()
    return Verdict(figures=measure.texture(maze)._asdict())
