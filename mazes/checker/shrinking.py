"""Finding a small maze on which an algorithm fails as it did on a larger one."""

from collections.abc import Iterator
from itertools import chain

from mazes.checker import block_cases, cases
from mazes.checker.examiner import Examiner
from mazes.checker.verdict import Case, Subject, Verdict
from mazes.core.grid import Cell
from mazes.core.maze import Maze, floor_count
from mazes.running.conventions import samples

# Effort is counted in cells tried, not in seconds, so that a busy machine finds the same maze.
_EFFORT = 60_000
_RESTART = 6000  # what it costs when the process is lost
_FEW_WALKS = 60


def shrink(
    examiner: Examiner, subject: Subject, case: Case, verdict: Verdict
) -> tuple[Case, Verdict]:
    """Take any simpler maze that fails in the same way, until there is none."""
    if subject.kind == "generator" or verdict.flaw == "timeout":
        return case, verdict  # a generator's cases are already every size in order
    convention = subject.convention
    setting = convention.setting
    if setting.ring and not samples.suits(setting, case.maze):
        setting = setting._replace(ring=False)

    def simpler(maze: Maze) -> Iterator[Maze]:
        if convention.native:
            return cases.simpler(maze)
        return block_cases.simpler(setting, convention.rule, maze)

    fresh: list[Maze] = []
    if case.cells <= 1000 and case.maze.shape == "square":
        if convention.native:
            fresh = cases.smaller(case)
        else:
            fresh = block_cases.smaller(setting, convention.rule, case)
    fresh.sort(key=lambda maze: maze.width * maze.height)
    best, effort = (case, verdict), _EFFORT
    candidates: Iterator[Maze] = chain(fresh, simpler(case.maze))
    while effort > 0 and (maze := next(candidates, None)):
        other = case.on(maze)
        if other.trivial != case.trivial or (setting.square and maze.width != maze.height):
            continue
        if convention.style.form == "input" and len(other.puzzle.shortest or "far") < 3:
            continue
        again = examiner.judge(subject, other, patient=False)
        effort -= other.cells + (200 if convention.style.form == "input" else 20)
        if again.flaw == "timeout":
            break
        if again.flaw == "died":
            effort -= _RESTART
        if again.looped:
            effort -= 10 * other.cells
        if again.flaw == verdict.flaw or (again.looped and verdict.looped):
            best, candidates = (other, again), simpler(maze)
    unproved = verdict.looped and not proves_endless(case.maze) and proves_endless(best[0].maze)
    if unproved and not examiner.judge(subject, best[0], patient=True).unfinished:
        return case, verdict
    return best


def walks(maze: Maze, most: int = _FEW_WALKS + 1) -> int:
    """How many ways there are to walk from the start and never cross a cell twice, up to `most`.

    A search that tries every one is slow. One that outlasts them all is going round in circles.
    """
    found = 0
    waiting: list[list[Cell]] = [[maze.start]]
    while waiting and found < most:
        walk = waiting.pop()
        found += 1
        waiting += ([*walk, near] for near in maze.neighbors(walk[-1]) if near not in walk)
    return found


def proves_endless(maze: Maze) -> bool:
    """Whether running out of lines on this maze means that it would never have ended."""
    return floor_count(maze) <= 30 and walks(maze) <= _FEW_WALKS
