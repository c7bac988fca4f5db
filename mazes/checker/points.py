"""A file's mark: the same few requirements for everyone, each met in full or not at all."""

from typing import NamedTuple

from mazes.checker.marking import Finding
from mazes.core.errors import Flaw
from mazes.running.judge import Demands


class Requirement(NamedTuple):
    name: str
    share: float  # of the points
    has_route: tuple[bool, ...]  # which mazes test it
    allows: tuple[Flaw, ...] = ()

    def why_unmet(self, finding: Finding) -> str | None:
        """None if it is met. One that no maze tested is met only by a solver that passed."""
        results = [
            result
            for case, result in finding.faults + finding.passes
            if bool(case.problem.shortest) in self.has_route
        ]
        if not (results or finding.passed):
            return "it could not be checked."
        return next((r.reason for r in results if r.flaw and r.flaw not in self.allows), None)


def requirements(finding: Finding, demands: Demands) -> list[Requirement]:
    if finding.subject and finding.subject.kind == "generator":
        return [Requirement("a perfect maze", 1, (True, False))]
    share, not_best = 0.25 if any(demands) else 0.75, (Flaw.TOO_LONG, Flaw.TOO_COSTLY)
    found = [
        Requirement("a route that can be walked", share, (True,), not_best),
        Requirement("saying when there is none", 0.25, (False,)),
    ]
    best = Requirement(f"the {'shortest' if demands.shortest else 'cheapest'} route", 0.5, (True,))
    return [*found, best] if any(demands) else found
