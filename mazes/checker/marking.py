"""Putting one algorithm through all of its mazes, and summing up."""

from collections import Counter
from collections.abc import Callable
from statistics import fmean
from typing import NamedTuple

from mazes.checker import block_cases, cases, shrinking
from mazes.checker.examiner import Examiner
from mazes.checker.verdict import Case, Demands, Subject, Verdict
from mazes.core.errors import Fault, count
from mazes.core.maze import floor_count, with_moves
from mazes.running.conventions import translation
from mazes.running.conventions.convention import GridStyle
from mazes.running.conventions.samples import Puzzle
from mazes.running.conventions.solvers import NoConvention

OnProgress = Callable[[float], None]
Result = tuple[Case, Verdict]

NO_COSTS = "Its grid holds no costs, so the cheapest route was the shortest."
_STRIKES = 3  # mazes that it fails to finish, after which their group is given up
_SKIPPED = Verdict("skipped", "it was not tried on these, as it did not finish smaller mazes.")
_ALONE = "On a first run it passes: does a global, or a default argument, outlive the call?"
_SQUARE = "it fails only on mazes that aren't square. If they always are, say so with --square."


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
    failure: Verdict | None = None
    case: Case | None = None  # a smallest that shows the failure
    snippet: tuple[str, ...] = ()  # that maze, as the solver takes it
    remarks: tuple[str, ...] = ()
    passes: tuple[Result, ...] = ()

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

    def figures(self, key: str) -> list[float]:
        every = (verdict.figures or {} for _, verdict in self.passes)
        return [each[key] for each in every if key in each]

    def mean(self, key: str) -> float | None:
        return fmean(figures) if (figures := self.figures(key)) else None


def mark(
    examiner: Examiner, subject: Subject, demands: Demands, on_progress: OnProgress
) -> Finding:
    remarks = [
        f"{name} looks like a solver too, but could not be called." for name in subject.unfitted
    ]
    tried = _run(examiner, subject, _cases(subject, demands, remarks), on_progress)
    results = [result for result in tried if not _excuse(subject, *result)]
    remarks += _excused(subject, tried, [verdict for _, verdict in results])
    if not any(verdict.unfinished for _, verdict in results):
        examiner.conclude()
    if not results:
        raise NoConvention(f"it could be judged on none of the mazes. {' '.join(remarks)}")
    passes = tuple(result for result in results if not result[1].flaw)
    finding = Finding("pass", subject, _groups(results), passes=passes)
    failures = [result for result in results if result[1].flaw not in ("", _SKIPPED.flaw)]
    if failures:
        finding = _explained(finding, examiner, demands, failures)
    if finding.passed and demands.cheapest and not subject.convention.native:
        finding = _on_costs(finding, subject.convention.style)
    if finding.passed:
        remarks += _on_its_work(finding, examiner, demands)
    return finding._replace(remarks=(*finding.remarks, *remarks))


def _cases(subject: Subject, demands: Demands, remarks: list[str]) -> list[Case]:
    convention, hints = subject.convention, demands.hints
    if subject.kind == "generator":
        return cases.for_generators()
    if not demands.on:
        if convention.native:
            return cases.for_solvers(hints.moves, hints.cut_corners, hints.square)
        return block_cases.for_convention(convention, convention.style.costs and demands.cheapest)
    found = []
    for name, maze in demands.on:
        try:
            if convention.native:
                found.append(Case(name, Puzzle(with_moves(maze, hints.moves, hints.cut_corners))))
            else:
                found.append(Case(name, Puzzle(translation.as_blocks(convention, maze)[0])))
        except Fault as fault:
            remarks.append(f"{name} was left out: {fault}")
    return found


def _run(
    examiner: Examiner, subject: Subject, every: list[Case], on_progress: OnProgress
) -> list[Result]:
    results: list[Result] = []
    strikes: Counter[str] = Counter()
    patient, out_of_time = True, False
    for case in every:
        on_progress(len(results) / len(every))
        verdict = _SKIPPED
        if strikes[case.group] < _STRIKES and not out_of_time:
            # For homework, patience is only to tell whether it ever ends: slow is slow.
            waits = patient and (subject.convention.native or shrinking.proves_endless(case.maze))
            verdict = examiner.judge(subject, case, waits)
            if verdict.looped or verdict.flaw in ("died", "RecursionError"):
                strikes[case.group] += 1
                patient = patient and not (waits and verdict.looped)
            out_of_time = verdict.flaw == "timeout"
        results.append((case, verdict))
    return results


def _excuse(subject: Subject, case: Case, verdict: Verdict) -> str | None:
    """How a remark begins, if this is a failure on a maze that the solver wasn't written for."""
    if subject.convention.native or not verdict.flaw:
        return None
    no_answer = verdict.crashed or verdict.unfinished or verdict == _SKIPPED
    if case.trivial:
        return "When the start is the goal"
    if case.group == block_cases.NO_RING and no_answer:
        return "It needs a ring of wall, as its own maze has. Without one"
    too_deep = verdict.flaw == "RecursionError" and floor_count(case.maze) > 300
    if too_deep or (case.group == cases.LARGE and no_answer and verdict != _SKIPPED):
        return f"On a large maze, {case.maze.width}×{case.maze.height}"
    return None


def _excused(subject: Subject, tried: list[Result], counted: list[Verdict]) -> list[str]:
    """A remark for each excuse, unless the same goes wrong on the mazes that count."""
    flaws = {verdict.flaw for verdict in counted} | {_SKIPPED.flaw}
    remarks: dict[str, str] = {}
    for case, verdict in tried:
        if verdict.flaw not in flaws and (excuse := _excuse(subject, case, verdict)):
            remarks.setdefault(excuse, f"{excuse}: {verdict.reason}")
    return list(remarks.values())


def _groups(results: list[Result]) -> tuple[Group, ...]:
    groups = []
    for name in dict.fromkeys(case.group for case, _ in results):
        verdicts = [verdict for case, verdict in results if case.group == name]
        wrong = [each.reason for each in verdicts if each.flaw]
        groups.append(Group(name, len(verdicts) - len(wrong), len(verdicts), *wrong[:1]))
    return tuple(sorted(groups))


def _explained(
    finding: Finding, examiner: Examiner, demands: Demands, failures: list[Result]
) -> Finding:
    """The finding with its verdict, and the failure that shows best what is wrong."""
    subject = finding.subject
    assert subject
    native = subject.convention.native
    shown = _smallest(examiner, subject, failures)
    case, verdict = min(shown, key=lambda each: (each[1].flaw == "slow", each[0].cells))
    remarks = [f"Also, {other.reason}" for _, other in shown if other is not verdict]
    flaws = {each.flaw for _, each in failures if not each.looped}
    if verdict.flaw == "slow":
        verdict = verdict._replace(reason=verdict.reason.replace(":", ", though never wrong:", 1))
    elif flaws in ({"long"}, {"dear"}) and not any(each.looped for _, each in shown):
        remarks.insert(0, "It finds a route whenever there is one, but not always the best.")
    if native and subject.kind == "solver" and not verdict.unfinished:
        examiner.close()
        if not examiner.judge(subject, case, patient=True).flaw:
            verdict = verdict._replace(reason=f"{verdict.reason} {_ALONE}")
    elif not (native or demands.on or verdict.flaw == "slow"):
        if _only_needs_square(examiner, subject, demands, failures):
            verdict = verdict._replace(reason=f"{_SQUARE} Here {verdict.reason}")
        elif all(each.group == block_cases.NO_RING for each, _ in failures):
            remarks.append("Inside a ring of wall, like its own maze, it is always right.")
    return finding._replace(
        verdict="slow" if verdict.flaw == "slow" and not native else "fail",
        failure=verdict,
        case=case,
        snippet=() if native or case.cells > 400 else tuple(examiner.snippet(subject, case.maze)),
        remarks=tuple(remarks),
    )


def _smallest(examiner: Examiner, subject: Subject, failures: list[Result]) -> list[Result]:
    """A small maze on which it goes wrong, and one on which it doesn't finish, if there are any."""
    wrong = [result for result in failures if not result[1].looped]
    shown = [shrinking.shrink(examiner, subject, *wrong[0])] if wrong else []
    if hangs := [result for result in failures if result[1].looped]:
        case, verdict = min(hangs, key=lambda hang: shrinking.walks(hang[0].maze))
        case, verdict = shrinking.shrink(examiner, subject, case, verdict)
        if subject.kind == "generator" or shrinking.proves_endless(case.maze):
            verdict = verdict._replace(reason=f"it never ends: {verdict.reason}")
        else:
            verdict = verdict._replace(flaw="slow", reason=f"it is too slow: {verdict.reason}")
        shown.append((case, verdict))
    return shown


def _only_needs_square(
    examiner: Examiner, subject: Subject, demands: Demands, failures: list[Result]
) -> bool:
    if any(case.maze.width == case.maze.height for case, _ in failures):
        return False
    setting = subject.convention.setting
    if setting.size or any(verdict.flaw == "timeout" for _, verdict in failures):
        return False
    squared = subject.convention._replace(setting=setting._replace(square=True))
    for case in _cases(subject._replace(convention=squared), demands, []):
        verdict = examiner.judge(subject, case, patient=False)
        if verdict.looped:
            break  # it is slow too, and was right until the mazes grew
        if verdict.flaw and not _excuse(subject, case, verdict):
            return False
    return True


def _on_costs(finding: Finding, style: GridStyle) -> Finding:
    """A pass with --cheapest must not seem to vouch for costs that were never tried."""
    if style.costs:
        return finding
    if style.terrain:
        raise NoConvention(
            "it is right where all moves cost the same, but its own maze has other kinds of "
            "square, and their costs could not be told. --shortest checks it without them."
        )
    return finding._replace(remarks=(*finding.remarks, NO_COSTS))


def _on_its_work(finding: Finding, examiner: Examiner, demands: Demands) -> list[str]:
    assert finding.subject
    convention = finding.subject.convention
    if convention.native:
        most = int(max(finding.figures("most"), default=0))
        cells, times = finding.mean("expanded") or 1, finding.mean("expansions") or 0
        if most <= 4 and times < 2 * cells:
            return []
        return [
            f"It wastes work by expanding cells many times: {times / cells:.1f} times each on "
            f"average, and one of them {count(most, 'time')}."
        ]
    remarks = [remark] if (remark := examiner.waste(convention)) else []
    if (demands.shortest or demands.cheapest) and not finding.figures("shortest"):
        remarks.append("It answers only yes or no, so the length of its route was not checked.")
    return remarks
