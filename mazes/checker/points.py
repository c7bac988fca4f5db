"""A file's mark: the same few requirements for everyone, each met in full or not at all."""

from typing import NamedTuple

from mazes.checker.marking import Finding
from mazes.checker.options import CheckOptions
from mazes.checker.results import Result
from mazes.core.errors import Flaw
from mazes.running.graph_judge import Question

_WALKED, _UNTRIED = "a route that can be walked", "it could not be checked."
_WORSE = Flaw.TOO_LONG, Flaw.TOO_COSTLY
_REACHED, _LEAST = "which vertices can be reached", "the least distances"
# For each problem but a route: an answer of the right kind, and the best one, if there are worse.
_ASKED = {
    None: ("the answers of the reference",),
    Question.DISTANCES: (_REACHED, _LEAST),
    Question.ALL_DISTANCES: (_REACHED, _LEAST),
    Question.TREE: ("a spanning tree", "the least weight"),
    Question.ORDER: ("an order in which every edge points onward",),
    Question.COMPONENTS: ("the right components",),
    Question.VISITS: ("each vertex that can be reached, once",),
}


class Requirement(NamedTuple):
    name: str
    worth: float
    unmet: str | None  # the reason, if it is

    @property
    def earned(self) -> float:
        return 0 if self.unmet else self.worth


def requirements(finding: Finding, options: CheckOptions) -> list[Requirement]:
    def requirement(name: str, share: float, faults: list[Result]) -> Requirement:
        reason = faults[0].reason if faults else None
        return Requirement(name, share * options.points, reason if finding.total else _UNTRIED)

    with_route = [result for case, result in finding.faults if case.problem.shortest]
    without = [result for case, result in finding.faults if not case.problem.shortest]
    if finding.subject and finding.subject.kind == "generator":
        return [requirement("a perfect maze", 1, with_route + without)]
    if (question := _question(finding, options)) in _ASKED:
        faults, (sound, *least) = with_route + without, _ASKED[question]
        if not least:
            return [requirement(sound, 1, faults)]
        misses = (*_WORSE, Flaw.TOO_SHORT)
        unsound = [result for result in faults if result.flaw not in misses]
        return [requirement(sound, 0.25, unsound), requirement(least[0], 0.75, faults)]
    false = [result for result in with_route if result.flaw not in _WORSE]
    none = requirement("saying when there is none", 0.25, without)
    if not any(options.demands):
        return [requirement(_WALKED, 0.75, false), none]
    best = f"the {'shortest' if options.demands.shortest else 'cheapest'} route"
    return [requirement(_WALKED, 0.25, false), none, requirement(best, 0.5, with_route)]


def _question(finding: Finding, options: CheckOptions) -> Question | None:
    if finding.subject:
        return finding.subject.question
    return None if options.against else Question(options.hints.problem or Question.ROUTE)
