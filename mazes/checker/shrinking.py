"""Finding a small maze or graph on which an algorithm fails as it did on a larger one."""

from collections.abc import Iterator
from itertools import chain

from mazes.checker.cases import proves_endless
from mazes.checker.examiner import Examiner
from mazes.checker.results import Attempt
from mazes.checker.subjects.base import Subject
from mazes.core.errors import Flaw
from mazes.core.maze import Space

# Effort is counted in cells tried, not in seconds, so that a busy machine finds the same maze.
_EFFORT = 60_000
_RESTART = 6000  # what it costs when the process is lost


def shrink(examiner: Examiner, subject: Subject, failure: Attempt) -> Attempt:
    """Take any simpler maze that fails in the same way, until there is none."""
    case, result = failure
    if result.flaw is Flaw.OUT_OF_TIME:
        return failure
    is_small = case.cells <= 1000 and case.space.shape == "square"
    fresh = subject.new_small_mazes(case) if is_small else []
    fresh.sort(key=lambda maze: maze.width * maze.height)
    best, effort = failure, _EFFORT
    candidates: Iterator[Space] = chain(fresh, subject.simpler(case, case))
    while effort > 0 and (maze := next(candidates, None)):
        other = case.on(maze)
        if not subject.may_shrink_to(other, case):
            continue
        again = subject.attempt(examiner, other)
        effort -= other.cells + subject.effort
        if again.flaw is Flaw.OUT_OF_TIME:
            break
        if again.flaw is Flaw.DIED:
            effort -= _RESTART
        if again.exhausted:
            effort -= _EFFORT // 3
        if again.looped:
            effort -= 10 * other.cells
        if again.symptom == result.symptom:
            best, candidates = Attempt(other, again), iter(subject.simpler(other, case))
    if result.looped and not proves_endless(case.space) and proves_endless(best.case.space):
        again = subject.attempt(examiner, best.case, patient=True)
        if not again.unfinished:  # it may have been on its way to a RecursionError
            return Attempt(best.case, again) if again.flaw else failure
    return best
