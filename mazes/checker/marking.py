"""Putting one algorithm through all of its mazes, and summing up."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from mazes.checker import cases
from mazes.checker.examiner import Examiner
from mazes.checker.results import Attempt, Case, Result
from mazes.checker.shrinking import shrink
from mazes.checker.subjects.base import Subject
from mazes.core.errors import Flaw
from mazes.debugger.lost.wording import Lost
from mazes.running.conventions.solvers import NoConvention

_STRIKES = 3  # mazes that it fails to finish, after which their group is given up
_SKIPPED = Result(Flaw.SKIPPED, "it was not tried on these, as it did not finish smaller mazes.")
_PASTED = 400  # cells of the largest maze that is written out


class Group(NamedTuple):
    name: str
    right: int
    total: int
    reason: str = ""  # for the first that was not right


class Finding(NamedTuple):
    """How one algorithm did. With no subject, why there was nothing to try."""

    verdict: str  # "pass", "slow", "fail" or "none"
    subject: Subject | None = None
    groups: tuple[Group, ...] = ()
    failure: Result | None = None
    case: Case | None = None  # a smallest that shows the failure
    snippet: tuple[str, ...] = ()  # that maze, as the solver takes it
    remarks: tuple[str, ...] = ()
    passes: tuple[Attempt, ...] = ()
    faults: tuple[Attempt, ...] = ()  # the failures that cost points
    lost: Lost | None = None
    lost_on: Case | None = None  # it is larger than `case` if that one showed nothing

    @property
    def to_debug(self) -> Case | None:
        return self.lost_on or self.case

    @property
    def passed(self) -> bool:
        return self.verdict in ("pass", "slow")

    @property
    def right(self) -> int:
        return sum(group.right for group in self.groups)

    @property
    def total(self) -> int:
        return sum(group.total for group in self.groups)

    @property
    def score(self) -> float | None:
        return None if self.verdict == "none" else self.right / max(1, self.total)


def mark(examiner: Examiner, subject: Subject, on_progress: Callable[[float], None]) -> Finding:
    remarks: list[str] = []
    tried = _run(examiner, subject, subject.cases(examiner.options, remarks), on_progress)
    counted = [
        attempt for attempt in tried if not (attempt.result.flaw and subject.excuse(*attempt))
    ]
    remarks += _excuses(subject, tried, counted)
    if not any(result.unfinished for _, result in counted):
        remarks += subject.review(tried)
    if not counted:
        raise NoConvention(
            f"it could be judged on none of the {subject.inputs}s. {' '.join(remarks)}"
        )
    passes = tuple(attempt for attempt in counted if not attempt.result.flaw)
    finding = Finding("pass", subject, _groups(counted), passes=passes)
    if failures := [
        attempt for attempt in counted if attempt.result.flaw not in (None, Flaw.SKIPPED)
    ]:
        finding = _explained(finding, examiner, subject, failures)
    if finding.passed and (doubt := subject.doubt(examiner.options.demands)):
        finding = Finding("none", subject, failure=Result(Flaw.UNREADABLE, doubt))
    if finding.passed:
        remarks += subject.remarks_on_passing(examiner, passes)
    return finding._replace(remarks=(*finding.remarks, *remarks))


def _run(
    examiner: Examiner, subject: Subject, every: list[Case], on_progress: Callable[[float], None]
) -> list[Attempt]:
    tried: list[Attempt] = []
    strikes: Counter[str] = Counter()
    patient = True
    for case in every:
        on_progress(len(tried) / len(every))
        result = _SKIPPED
        if strikes[case.group] < _STRIKES:
            result = subject.attempt(examiner, case, patient)
            if result.looped or result.too_deep or result.flaw is Flaw.DIED:
                strikes[case.group] += 1
            if result.exhausted:  # which takes too long to see three times
                strikes[case.group] = _STRIKES
            if result.looped and subject.extra_seconds(case):
                patient = False  # more time didn't help
        tried.append(Attempt(case, result))
    return tried


def _excuses(subject: Subject, tried: list[Attempt], counted: list[Attempt]) -> list[str]:
    """A remark for each excuse, unless the same goes wrong on the mazes that count."""
    known = {result.symptom for _, result in counted} | {Result().symptom, _SKIPPED.symptom}
    remarks: dict[str, str] = {}
    for case, result in tried:
        if result.symptom not in known and (excuse := subject.excuse(case, result)):
            remarks.setdefault(excuse, f"{excuse}: {result.reason}")
    return list(remarks.values())


def _groups(counted: list[Attempt]) -> tuple[Group, ...]:
    groups = []
    for name in dict.fromkeys(case.group for case, _ in counted):
        results = [result for case, result in counted if case.group == name]
        wrong = [result.reason for result in results if result.flaw]
        groups.append(Group(name, len(results) - len(wrong), len(results), *wrong[:1]))
    return tuple(sorted(groups))


def _explained(
    finding: Finding, examiner: Examiner, subject: Subject, failures: list[Attempt]
) -> Finding:
    """The finding with its verdict, and the failure that shows best what is wrong."""
    shown = _smallest(examiner, subject, failures)
    case, result = min(shown, key=lambda pair: (pair.result.flaw is Flaw.SLOW, pair.case.cells))
    remarks = [f"Also, {other.reason}" for _, other in shown if other is not result]
    flaws = {other.flaw for _, other in failures if not other.looped}
    only_worse = flaws in ({Flaw.TOO_LONG}, {Flaw.TOO_COSTLY})
    if only_worse and case.problem.shortest and not any(other.looped for _, other in shown):
        remarks.insert(0, "It finds a route whenever there is one, but not always the best.")
    reason = subject.diagnose(examiner, Attempt(case, result), failures, remarks)
    faults = [
        attempt
        for attempt in shown + failures
        if not (subject.may_be_slow and _only_slow(attempt, shown))
    ]
    return finding._replace(
        faults=tuple(faults),
        verdict="slow" if result.flaw is Flaw.SLOW and subject.may_be_slow else "fail",
        failure=result._replace(reason=reason),
        case=case,
        snippet=tuple(subject.snippet(examiner, case)) if case.cells <= _PASTED else (),
        remarks=tuple(remarks),
    )


def _only_slow(attempt: Attempt, shown: list[Attempt]) -> bool:
    """Whether it ran out of lines on a maze that doesn't show that it would never have ended."""
    if not attempt.result.looped:
        return attempt.result.flaw is Flaw.SLOW
    never_ends = any(result.looped for _, result in shown)
    return not (never_ends and cases.proves_endless(attempt.case.space))


def _smallest(examiner: Examiner, subject: Subject, failures: list[Attempt]) -> list[Attempt]:
    """A small maze on which it goes wrong, and one on which it doesn't finish, if there are any."""
    wrong = [attempt for attempt in failures if not attempt.result.looped]
    shown = [shrink(examiner, subject, wrong[0])] if wrong else []
    if hangs := [attempt for attempt in failures if attempt.result.looped]:
        simplest = min(hangs, key=lambda hang: cases.walks(hang.case.space))
        case, result = shrink(examiner, subject, simplest)
        if not result.looped:
            if wrong and shown[0].result.symptom == result.symptom:
                return shown
        elif subject.kind == "generator" or cases.proves_endless(case.space):
            result = result._replace(reason=f"it never ends: {result.reason}")
        else:
            slow = "it is too slow" if wrong else "it is too slow, though never wrong"
            result = result._replace(flaw=Flaw.SLOW, reason=f"{slow}: {result.reason}")
        shown.append(Attempt(case, result))
    return shown
