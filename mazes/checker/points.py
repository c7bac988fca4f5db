"""A file's mark: the same few requirements for everyone, each met in full or not at all."""

from typing import NamedTuple

from mazes.checker.marking import Finding
from mazes.checker.options import CheckOptions
from mazes.checker.results import Result
from mazes.core.errors import Flaw

_WALKED, _UNTRIED = "a route that can be walked", "it could not be checked."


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
    false = [result for result in with_route if result.flaw not in (Flaw.TOO_LONG, Flaw.TOO_COSTLY)]
    none = requirement("saying when there is none", 0.25, without)
    if not any(options.demands):
        return [requirement(_WALKED, 0.75, false), none]
    best = f"the {'shortest' if options.demands.shortest else 'cheapest'} route"
    return [requirement(_WALKED, 0.25, false), none, requirement(best, 0.5, with_route)]
