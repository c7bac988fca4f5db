"""Checking a function that takes its own kind of graph, and solves one of the known problems."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from mazes.checker import graph_cases
from mazes.checker.examiner import Examiner
from mazes.checker.options import CheckOptions
from mazes.checker.results import Attempt, Case, Result, judged
from mazes.checker.subjects.base import Subject, no_answer, script_of
from mazes.core.errors import Fault, Flaw
from mazes.core.graph import Graph
from mazes.core.grid import Cell, cell_name
from mazes.core.maze import Space
from mazes.render.palette import BOLD, PLAIN
from mazes.render.text import Row
from mazes.running import graph_judge, graph_scripts
from mazes.running.conventions.answers import Unreadable
from mazes.running.conventions.convention import Convention, GridStyle
from mazes.running.conventions.graphs import answers, calls, parts, samples
from mazes.running.conventions.graphs.answers import Said
from mazes.running.conventions.graphs.problems import GraphConvention
from mazes.running.conventions.graphs.samples import GraphSetting
from mazes.running.conventions.solvers import NoConvention
from mazes.running.graph_judge import Question
from mazes.running.judge import ANY_ROUTE, Answer, Demands, Problem, Wording
from mazes.user_code.limits import Lines

WORDING = Wording(cell_name, "it found no route")
_OWN_SIZE = 30  # vertices: a larger graph of its own is no test case
_PREREQUISITES = re.compile(r"(?i)prereq|depend|requir|\bneeds\b")
_PRIORITY = re.compile(r"heap|Priority|\bmin\b|sort|(?i:dijk|bellman)")


@dataclass(frozen=True)
class OnGraphs(Subject):
    """What is the same for any function that is given graphs."""

    way: GraphConvention
    own: Graph | None = None

    is_learned = may_be_slow = True
    inputs = "graph"

    @property
    def setting(self) -> GraphSetting:
        return self.way.call.setting

    @property
    def calling(self) -> GraphConvention:
        return self.way

    @property
    def takes_costs(self) -> bool:
        return self.setting.weighted

    @property
    def description(self) -> str:
        return self.way.describe()

    def as_json(self) -> dict[str, Any]:
        """It has the keys of a maze's convention too, for programs that expect them."""
        way, setting = self.way, self.setting
        return dict.fromkeys(super().as_json()) | {
            "function": way.function,
            "answer": way.readings[0].kind if way.readings else None,
            "text": self.description,
            "problem": way.question and way.question.value,
            "directed": setting.directed,
            "weighted": setting.weighted,
        }

    def cases(self, options: CheckOptions, remarks: list[str]) -> list[Case]:
        if not options.on:
            own = [self.own] if self.own and len(self.own.vertices) <= _OWN_SIZE else []
            usable = (
                graph for graph in own if self.setting.suits(graph) and not self.setting.placed
            )
            own_cases = [Case(graph_cases.OWN, Problem(graph)) for graph in usable]
            return graph_cases.suite(self.setting) + own_cases
        given = []
        for name, graph in options.on:
            try:
                given.append(Case(name, Problem(graph_scripts.translated(self.way, graph).theirs)))
            except Fault as fault:
                remarks.append(f"{name} was left out: {fault}")
        return given

    def simpler(self, smallest: Case, case: Case) -> Iterable[Space]:
        graph = smallest.graph
        return graph_cases.simpler(self.setting, graph) if smallest.cells <= _OWN_SIZE else []

    def may_shrink_to(self, simpler: Case, case: Case) -> bool:
        return samples.reaches_all(simpler.graph) or not samples.reaches_all(case.graph)

    def lines_for(self, case: Case) -> float:
        return parts.lines_for(case.graph)

    def extra_seconds(self, case: Case) -> float:
        return 0.5 if case.cells <= 5 else 0

    def excuse(self, case: Case, result: Result) -> str | None:
        """A search for a route that never ends is not excused: it has forgotten where it was."""
        crashed = result.flaw in (Flaw.CRASH, Flaw.DIED)
        hung = result.flaw is Flaw.SKIPPED or result.unfinished
        has_no_answer = crashed or (hung and not self.setting.has_goal)
        has_no_answer |= self.way.question is Question.TREE
        is_in_pieces = self.setting.connected and not samples.reaches_all(case.graph)
        if is_in_pieces and has_no_answer and self.way.question is not Question.ORDER:
            return "Its own graph is connected. On one where some vertex can't be reached"
        return None

    def snippet(self, examiner: Examiner, case: Case) -> list[str]:
        setup, call = self.way.call.lines(case.graph)
        sources = [reading.source for reading in self.way.readings] or ["$returned"]
        if any(source.startswith("$returned") for source in sources):
            return [*setup, f"print({call})"]
        return [*setup, call, *(f"print({source})" for source in sources if "$" not in source)]

    def show(self, failure: Attempt, right: list[Cell] | None, snippet: Sequence[str]) -> list[Row]:
        rows: list[Row] = []
        if snippet:
            heading = "To see it, paste this at the end:"
            rows += [[], [(heading, BOLD)], *([(line, PLAIN)] for line in snippet), []]
        return rows + [[(line, PLAIN)] for line in failure.result.said.splitlines()]


@dataclass(frozen=True)
class GraphSolver(OnGraphs):
    unread: tuple[str, ...] = ()  # other functions that are given the graph
    is_demanded: bool = False  # whether the user named the problem
    words: str = ""  # its source, whose names may tell what it was meant to do

    @property
    def question(self) -> Question:
        assert self.way.question
        return self.way.question

    def cases(self, options: CheckOptions, remarks: list[str]) -> list[Case]:
        remarks += (f"{name} is given the graph too, but was not judged." for name in self.unread)
        return super().cases(options, remarks)

    def call(self, case: Case, demands: Demands, limit: int, seconds: float) -> Result:
        script, graph = script_of(self.source), case.graph
        lines = Lines(script.file, limit, seconds)
        outcome = calls.call(script, self.way.call, graph, lines)
        if result := no_answer(script, self.way.function, outcome, lines):
            return result
        answer = Answer()
        try:
            answer = answers.read(self.way.readings, Said(outcome, self.setting))
            result = judged(case.problem, answer, demands, WORDING)
        except Unreadable:
            reason = f"its answer is not {self.way.readings[0].words}, as it is on other graphs."
            result = Result(Flaw.UNREADABLE, reason)
        if not result.flaw:
            return result
        return result._replace(said=outcome.said(self.way.readings[0].source), answer=answer)

    def review(self, tried: Sequence[Attempt]) -> list[str]:
        """Raises NoConvention if all its mistakes would be explained by another problem."""
        wrong = [it for it in tried if it.result.flaw and not self.excuse(*it)]
        if not wrong:
            return []
        words = f"{self.way.function} {self.words}"
        is_printed = self.way.readings[0].view is not None
        if is_printed and all(result.flaw is Flaw.UNREADABLE for _, result in wrong):
            said = wrong[0].result.said
            raise NoConvention(f"it is right wherever its output can be read, but not here. {said}")
        if self.question is Question.ORDER and all(map(_is_right_backwards, wrong)):
            if _PREREQUISITES.search(words) and not self.is_demanded:
                why = "its order is right only if an edge leads to what must come first."
                raise NoConvention(f"{why} If edges lead onward, say --problem order.")
            return ["Its order is always right if it is read backwards."]
        if self.question is Question.DISTANCES and all(map(_counts_moves, wrong)):
            if not _PRIORITY.search(words) and not self.is_demanded:
                why = "it counts moves rightly, but its graph has weights."
                raise NoConvention(f"{why} To hold it to those, say --problem distances.")
            return ["It counts moves, and ignores the weights."]
        if not self.way.is_meant and (doubt := self._may_be_for_another(wrong)):
            name = self.question.value
            cure = "" if "--problem" in doubt else f" To hold it to that, say --problem {name}."
            raise NoConvention(f"it is wrong if its problem is {name}, but {doubt}{cure}")
        return []

    def _may_be_for_another(self, wrong: Sequence[Attempt]) -> str:
        """Why these wrong answers may be right for a problem that we don't know."""
        flaws = {result.flaw for _, result in wrong}
        if self.question is Question.ROUTE or Flaw.CRASH in flaws:
            return ""
        kinds = {reading.kind for reading in self.way.readings}
        if kinds == {"all parents"} and flaws == {Flaw.TOO_COSTLY} and not self.setting.weighted:
            return "its parents make a tree, as those of any search do."
        return self.way.doubt

    def doubt(self, demands: Demands) -> str | None:
        if self.way.doubt:
            return f"what could be read of its answers is right, but {self.way.doubt}"
        if self.question is not Question.ROUTE or demands == ANY_ROUTE:
            return None
        flag = "--shortest" if demands.shortest else "--cheapest"
        if all(reading.kind == "truth" for reading in self.way.readings):
            return f"only yes or no could be read from its answer, so {flag} could not be checked."
        return None

    def remarks_on_passing(self, examiner: Examiner, passes: Sequence[Attempt]) -> list[str]:
        if [reading.kind for reading in self.way.readings] in (["parents"], ["table", "parents"]):
            return ["Its parents were judged, and not a route made from them elsewhere."]
        return []

    def show(self, failure: Attempt, right: list[Cell] | None, snippet: Sequence[str]) -> list[Row]:
        rows = super().show(failure, right, snippet)
        return [*rows, [(f"A right route is {right}", PLAIN)]] if right else rows


def named_only(way: GraphConvention) -> Convention:
    """All that the checker asks of any subject's convention is the name of its function."""
    return Convention(way.function, style=GridStyle("graph"))


def _is_right_backwards(attempt: Attempt) -> bool:
    claims = attempt.result.answer.claims
    return bool(claims) and not graph_judge.order(attempt.case.graph, claims[0].value[::-1])


def _counts_moves(attempt: Attempt) -> bool:
    return graph_judge.counts_moves(attempt.case.graph, attempt.result.answer.claims)
