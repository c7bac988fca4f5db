"""Recording a failure, to find the line at which its search lost the best route."""

from mazes.checker.marking import Finding
from mazes.checker.options import CheckOptions
from mazes.checker.results import Attempt
from mazes.core.errors import Flaw
from mazes.debugger import solving
from mazes.debugger.lost.finding import flaw_in
from mazes.debugger.lost.wording import Lost
from mazes.running import user_files
from mazes.running.graph_judge import Question

_LARGER = 2, 4  # if the smallest failure shows nothing, others this many times its size are tried
_MOST_CELLS = 2500
_MOST_LINES = 1_000_000
_BUSY = 3  # times the limit for one maze that its recording may take, by the clock


def with_lost(finding: Finding, options: CheckOptions) -> Finding:
    subject, case, failure = finding.subject, finding.case, finding.failure
    if not (subject and case and failure) or finding.verdict != "fail":
        return finding
    is_search = subject.kind == "solver" and subject.question in (
        Question.ROUTE,
        Question.DISTANCES,
    )
    if not (is_search and subject.can_be_debugged and isinstance(subject.source, str)):
        return finding
    if failure.exhausted or failure.flaw in (Flaw.DIED, Flaw.WAITS):
        return finding
    alike = [it for it in finding.faults if it.result.symptom == failure.symptom]
    alike.sort(key=lambda it: it.case.cells)
    larger = (next((it for it in alike if it.case.cells >= n * case.cells), None) for n in _LARGER)
    for attempt in Attempt(case, failure), *filter(None, larger):
        if attempt.case.cells <= _MOST_CELLS and (lost := _recorded(finding, attempt, options)):
            return finding._replace(lost=lost, lost_on=attempt.case)
    return finding


def _recorded(finding: Finding, attempt: Attempt, options: CheckOptions) -> Lost | None:
    """Just as the debugger will record it, so that the two agree."""
    subject, (case, failure) = finding.subject, attempt
    assert subject
    space = options.attached_to(case.space, subject.for_debugger(failure))
    algorithm = user_files.describe(str(subject.source), "solver")
    launch = solving.launch_for(algorithm, space, subject.calling)
    with launch._replace(max_lines=min(launch.max_lines, _MOST_LINES)).start() as session:
        session.wait(_BUSY * options.timeout)
        is_same = session.ending and flaw_in(session.ending) is failure.symptom[0]
        return session.lost if is_same else None
