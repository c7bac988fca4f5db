"""The result of checking one file, as text and pictures, or as data for other programs."""

from collections.abc import Iterator
from statistics import fmean
from typing import Any

from mazes.checker import pictures
from mazes.checker.marking import Finding
from mazes.checker.options import CheckOptions
from mazes.checker.points import requirements
from mazes.checker.results import Case, mean
from mazes.core.graph import Graph
from mazes.core.network import vertex_count
from mazes.render import text
from mazes.render.palette import BOLD, FAINT, ILL, PLAIN, STAR, WELL, Display
from mazes.render.text import Row
from mazes.running import user_files
from mazes.running.graph_judge import Question
from mazes.running.judge import Demands

_LABELS = {
    "pass": ("PASS ", WELL),
    "slow": ("SLOW ", STAR),
    "none": ("NO VERDICT ", STAR),
    "fail": ("FAIL ", ILL),
}  # from best to worst
_MEANS = {
    "shortest": "shortest_share",
    "cheapest": "cheapest_share",
    "expanded": "mean_expanded",
    "expansions": "mean_expansions",
}


class Report:
    """True if every solver in the file passed. Its `repr` is what was found."""

    def __init__(self, name: str, findings: list[Finding], options: CheckOptions) -> None:
        self.name, self.findings, self.options = name, findings, options

    def __bool__(self) -> bool:
        return all(finding.passed for finding in self.findings)

    def __repr__(self) -> str:
        rows = (row for finding in self.findings for row in self.rows(finding, Display(0), 1000))
        return "\n".join("".join(text.clean(words) for words, _ in row).rstrip() for row in rows)

    @property
    def worst(self) -> Finding:
        def badness(finding: Finding) -> tuple[int, float]:
            return [*_LABELS].index(finding.verdict), -(self.points_of(finding) or 0)

        return max(self.findings, key=badness)

    def points_of(self, finding: Finding) -> float | None:
        if finding.verdict == "none":
            return None
        return float(sum(one.earned for one in requirements(finding, self.options)))

    @property
    def score(self) -> float | None:
        """The share of mazes answered rightly, or None if it could not be called."""
        scores = [finding.score for finding in self.findings if finding.score is not None]
        return None if self.worst.verdict == "none" else fmean(scores)

    def path_of(self, finding: Finding) -> str:
        """Its file, which is not the report's name if that is a student's folder."""
        source = finding.subject and finding.subject.source
        return user_files.split(source if isinstance(source, str) else self.name)[0]

    def title(self, finding: Finding) -> str:
        """The file, and the function too if there are several."""
        if len(self.findings) == 1 or not finding.subject:
            return self.name
        return f"{self.path_of(finding)}:{finding.subject.convention.function}"

    def summary(self, finding: Finding, width: int = 1000) -> list[Row]:
        """The verdict, and the convention if the solver has one of its own."""
        lead = [_LABELS[finding.verdict], (self.title(finding), BOLD)]
        filler = "." * text.length(lead)
        words = sentence(finding, self.options.demands)
        first, *rest = text.wrap(filler + words, max(len(filler) + 20, width))
        rows = [[*lead, (first[len(filler) :], PLAIN)], *([(line, PLAIN)] for line in rest)]
        if (earned := self.points_of(finding)) is not None:
            mark = f" {earned:g}/{self.options.points:g} points."
            if text.length(rows[-1]) + len(mark) > width:
                rows.append([(" ", PLAIN)])
            rows[-1].append((mark, BOLD))
        if finding.subject and finding.subject.is_learned:
            rows += _convention(finding, width)
        return rows

    def rows(self, finding: Finding, look: Display, width: int) -> list[Row]:
        rows, subject = self.summary(finding, width), finding.subject
        if not subject:
            return rows
        if not subject.is_learned and subject.kind == "solver":
            rows += _convention(finding, width)
        if finding.failure and finding.total > 1:
            wrong = [f"{g.name} {g.right}/{g.total}" for g in finding.groups if g.right < g.total]
            words = f"Right on {finding.right} of {finding.total} {subject.inputs}s"
            words += f" ({', '.join(wrong)})."
            rows += _paragraph(words, width)
        for remark in finding.remarks:
            rows += _paragraph(remark, width)
        if finding.verdict == "none":
            return rows
        asked = requirements(finding, self.options)
        if lost := ", ".join(f"{one.name} ({one.worth:g})" for one in asked if one.unmet):
            rows += _paragraph(f"Points lost: {lost}.", width)
        if finding.failure:
            rows += pictures.of_failure(finding, self.options.demands, look, width)
            if where := _lost(finding):
                rows += [[], [("Where it went wrong:", BOLD)], *_paragraph(where, width)]
            return rows
        if advice := _unasked(finding, self.options.demands):
            rows += _paragraph(advice, width)
        if not (table := subject.table(self.name, finding.passes)):
            return rows
        return [*rows, [], *([(f"  {line}", PLAIN)] for line in text.table(table))]

    def as_json(self) -> dict[str, Any]:
        """The worst of its solvers speaks for the file."""
        record = {"file": self.name, **self._record(self.worst), "score": self.score}
        if len(self.findings) > 1:
            record["solvers"] = list(map(self._record, self.findings))
        return record

    def _record(self, finding: Finding) -> dict[str, Any]:
        return _record(finding) | {"points": self.points_of(finding)}

    def as_tests(self) -> Iterator[dict[str, Any]]:
        """For Gradescope: a test for each requirement. The first that is unmet has the report."""
        asked = requirements(self.worst, self.options)
        first_unmet = next((one for one in asked if one.unmet), None)
        for one in asked:
            reason = one.unmet or ""
            output = repr(self) if one is first_unmet else reason[:1].upper() + reason[1:]
            name = f"{self.name}: {one.name}"
            yield {"name": name, "score": one.earned, "max_score": one.worth, "output": output}


def sentence(finding: Finding, demands: Demands) -> str:
    """What follows the file's name."""
    if finding.failure:
        where = f" on {_size_of(finding.case)}" if finding.case else ""
        return f"{where}: {finding.failure.reason}"
    assert finding.subject
    noun = finding.subject.inputs
    words = (
        f": right on all {finding.total} {noun}s" if finding.total > 1 else f": right on the {noun}"
    )
    if finding.subject.kind == "generator" and finding.subject.is_learned:
        words += ": each is one piece, with no loop"
    elif (
        demands.cheapest
        and finding.subject.question is Question.ROUTE
        and not finding.subject.takes_costs
    ):
        words += ", none with costs"
    if shares := _shares(finding, demands):
        # Rounded down, so that only all is 100%.
        words += "; " + ", ".join(f"{key} on {int(100 * share)}%" for key, share in shares.items())
    return f"{words}."


def _shares(finding: Finding, demands: Demands) -> dict[str, float]:
    """How often its routes were the shortest and the cheapest, as far as each means something."""
    shortest, cheapest = mean(finding.passes, "shortest"), mean(finding.passes, "cheapest")
    subject = finding.subject
    if not subject or shortest is None or cheapest is None:
        return {}
    if not subject.is_learned:
        return {"shortest": shortest, "cheapest": cheapest}
    has_weights = subject.inputs == "graph" and subject.takes_costs and not demands.shortest
    if has_weights or any(group.name == "terrain" for group in finding.groups):
        return {"cheapest": cheapest}
    return {"shortest": shortest}


def _unasked(finding: Finding, demands: Demands) -> str | None:
    """For one who takes a pass to mean that the routes are the best."""
    shares = _shares(finding, demands)
    if any(demands) or not shares or max(shares.values()) == 1:
        return None
    best = " or the ".join(shares)
    flags = " or ".join(f"--{kind}" for kind in shares)
    return f"Any route passes. If it should find the {best}, add {flags} to see where it doesn't."


def _lost(finding: Finding) -> str | None:
    lost, case = finding.lost, finding.lost_on
    if not lost or not case:
        return None
    larger = f"This shows on {_size_of(case)}, which the debugger opens. "
    return lost.text if case is finding.case else larger + lost.text


def _size_of(case: Case) -> str:
    if isinstance(case.space, Graph):
        return f"a graph of {vertex_count(case.cells)}"
    return f"a {case.maze.width}×{case.maze.height} maze"


def _paragraph(words: str, width: int) -> list[Row]:
    return [[(f"  {line}", PLAIN)] for line in text.wrap(words, width - 2)]


def _convention(finding: Finding, width: int) -> list[Row]:
    assert finding.subject
    lines = text.wrap(f"{finding.subject.description}.", width - 2)
    return [[(f"  {line}", FAINT)] for line in lines]


def _record(finding: Finding) -> dict[str, Any]:
    subject = finding.subject
    record: dict[str, Any] = {"kind": subject and subject.kind, "passed": finding.passed}
    if subject and subject.kind == "solver":
        record["problem"] = subject.question and subject.question.value
    if finding.failure:
        record |= {"reason": finding.failure.reason, "cells": finding.case and finding.case.cells}
    if finding.passed:
        means = {name: mean(finding.passes, key) for key, name in _MEANS.items()}
        record |= {name: value for name, value in means.items() if value is not None}
    record |= {
        "verdict": finding.verdict,
        "convention": subject and subject.as_json(),
        "score": finding.score,
        "failures": [{"group": g.name, "reason": g.reason} for g in finding.groups if g.reason],
        "remarks": list(finding.remarks),
        "lost": finding.lost and {"line": finding.lost.line, "text": _lost(finding)},
    }
    if finding.snippet:
        record["counterexample"] = "\n".join(finding.snippet)
    return record
