"""Deciding which problem a function solves: by its answer's shape, its own run and its name.

How often it is right on graphs that have a choice of routes plays no part, so a problem is never
chosen to make a file pass.
"""

import re
from typing import NamedTuple

from mazes.recognise.scorer import Choice, Clue, choose
from mazes.running.conventions.functions import Function
from mazes.running.conventions.graphs.answers import KINDS, PartReading
from mazes.running.conventions.graphs.calls import GraphCall
from mazes.running.conventions.graphs.parts import AnswerPart, GuessTrial, Tier
from mazes.running.conventions.graphs.samples import GraphSetting
from mazes.running.conventions.naming import PartName
from mazes.running.graph_judge import Question

# How the words of a function's name begin, if they name an algorithm for the problem.
_CHEAPEST = "dijk|bellman|spfa|(shortest|cheapest)($| (path|route|dist|way|cost|flight|time))"
_NAMES = {
    Question.ROUTE: f"{_CHEAPEST}|astar|star|ucs",
    Question.DISTANCES: _CHEAPEST,
    Question.ALL_DISTANCES: "floyd|johnson|all pairs|apsp",
    Question.TREE: "prims?\\b|kruskal|boruvka|mst|spanning",
    Question.ORDER: "topo|kahn|schedul",
    Question.COMPONENTS: "compon|sccs?\\b|kosaraju",
    Question.VISITS: "bfs|dfs|breadth|depth|travers",
}
_ANOTHER_PROBLEM = "longest|widest|max|critical|bottleneck|closure|colou?r|bipartite|second"
_EASILY, _NEARLY_ALWAYS = 0.6, 0.9  # shares of the probes


class GraphConvention(NamedTuple):
    """How to call a function on a graph, and how to read its answer."""

    call: GraphCall
    question: Question | None  # None if it is only compared with another function
    readings: tuple[PartReading, ...] = ()
    doubt: str = ""  # why it can't pass, even if all that was read is right
    is_meant: bool = (
        False  # whether the user, or the function's name, says that this is its problem
    )

    @property
    def function(self) -> str:
        return self.call.function

    @property
    def gives_route(self) -> bool:
        return any(reading.kind in ("route", "parents") for reading in self.readings)

    def within(self, setting: GraphSetting) -> "GraphConvention":
        """The same, for other graphs."""
        return self._replace(call=self.call._replace(setting=setting))

    def describe(self) -> str:
        if not self.question:
            return self.call.describe()
        verbs = {"$returned": "returns", "$printed": "prints"}
        parts = []
        for reading in self.readings:
            verb = verbs.get(re.split(r"[.\[]", reading.source)[0])
            place = re.sub(r"\{name: it(\.\w+).*", r"\1", reading.source)
            parts.append(
                f"{verb} {reading.words}" if verb else f"leaves {reading.words} in {place}"
            )
        answer = ", and ".join(dict.fromkeys(parts))
        return f"the problem is {self.question.value}; {self.call.describe()}; it {answer}"


class ProblemFit(NamedTuple):
    """A problem that a function may solve, with the parts of its answer."""

    trial: GuessTrial
    question: Question
    parts: list[AnswerPart]
    others: list[AnswerPart]  # that have the shape of some answer, but are not taken for one
    named: set[Question]  # by the function's name
    is_meant: bool

    @property
    def right(self) -> float:
        return max(part.right for part in self.parts)


def _is_named_otherwise(fit: ProblemFit) -> bool:
    """A plain search serves most problems, so "bfs" rules out only those about weights."""
    if fit.named == {Question.VISITS}:
        return fit.question is Question.TREE
    return bool(fit.named) and fit.question not in fit.named


PROBLEM_CLUES: list[Clue[ProblemFit]] = [
    Clue("it is right on its own graph", 2, lambda fit: all(part.on_own for part in fit.parts)),
    Clue("it explains more of the answer", 2, lambda fit: len(fit.parts) > 1),
    Clue("the answer is handed over", 6, lambda fit: 1 - fit.parts[0].tier / Tier.LEFT),
    Clue("the name says otherwise", -5, _is_named_otherwise),
    Clue("any search visits", -3.5, lambda fit: fit.question is Question.VISITS),
    Clue("a table is more than a row", 3.5, lambda fit: fit.question is Question.ALL_DISTANCES),
]


def named_by(function: Function) -> set[Question]:
    name = PartName(function.name.rpartition(".")[2])
    named = {question for question, beginnings in _NAMES.items() if name.has(beginnings)}
    if named == {Question.VISITS, Question.COMPONENTS}:
        return set()  # it may find one component, or all
    return named - {Question.VISITS} or named


def is_named_for_another_problem(function: Function) -> bool:
    return PartName(function.name.rpartition(".")[2]).has(_ANOTHER_PROBLEM)


def questions_for(call: GraphCall) -> set[Question]:
    """Those that can be asked of a function that is given these ends and this kind of graph."""
    setting = call.setting
    if setting.has_goal:
        return {Question.ROUTE}
    found = {Question.DISTANCES, Question.VISITS} if setting.has_start else {Question.DISTANCES}
    if setting.weighted and not setting.directed:
        found.add(Question.TREE)
    if not setting.has_start:
        found |= {Question.ALL_DISTANCES, Question.COMPONENTS}
    if setting.directed and not setting.has_start:
        found.add(Question.ORDER)
    return found


def fits_of(trial: GuessTrial, function: Function, wanted: Question | None) -> list[ProblemFit]:
    possible, named = questions_for(trial.call), named_by(function)
    every = trial.parts(possible) if trial.has_answered else []
    is_by_level = PartName(function.name).has("bfs|breadth")
    if not wanted and named == {Question.VISITS} and PartName(function.name).has("dfs|depth"):
        possible.discard(Question.DISTANCES)  # its depths and parents are not meant to be least
    fits = []
    for question in (it for it in Question if it in possible and wanted in (None, it)):
        is_said = question is wanted or question in named - {Question.VISITS}
        own = [part for part in every if part.question is question]
        if not is_said:
            own = [part for part in own if not _may_list_its_input(part, trial, named)]
        parts = _answer_among(own, is_said, is_by_level)
        if not parts and wanted is Question.TREE:  # a lone number is then its weight, however wrong
            parts = [it for it in own if it.reading[:3] == ("$returned", None, "weight")]
        if parts:
            pieces = {part.piece for part in parts}
            others = [part for part in every if part.piece not in pieces]
            is_meant = is_said or (is_by_level and question is Question.DISTANCES)
            fits.append(ProblemFit(trial, question, parts, others, named, is_meant))
    return fits


def _may_list_its_input(part: AnswerPart, trial: GuessTrial, named: set[Question]) -> bool:
    """On a tree, all the edges are a right answer, and so are all the vertices."""
    is_unnamed_search = part.question is Question.VISITS and Question.VISITS not in named
    needs_proof = part.question is Question.TREE or is_unnamed_search or not trial.own
    if needs_proof and not part.on_tangles:
        return True
    if part.reading.kind == "count" and part.tier is not Tier.RETURNED:
        return bool(trial.own) and not part.on_own  # it may count anything
    looks_like_edges = "parents" in part.reading.kind and part.tier is Tier.PRINTED
    return looks_like_edges and not trial.call.setting.has_start and part.right < _NEARLY_ALWAYS


def _answer_among(parts: list[AnswerPart], is_said: bool, is_by_level: bool) -> list[AnswerPart]:
    """The best reading of each piece that is an answer, from the first tier that has any."""
    best: dict[tuple[str, str], AnswerPart] = {}
    for part in sorted(parts, key=lambda part: (-part.easy, -part.right)):
        if _is_an_answer(part) and (is_by_level or part.reading.kind != "levels"):
            best.setdefault(part.piece, part)
    found = [_by_level(part) if is_by_level else part for part in best.values()]
    if not found:
        wrong = [part for part in parts if _is_a_wrong_answer(part, is_said)]
        found = sorted(wrong, key=lambda part: (part.tier, not part.on_chains, -part.easy))[:1]
    found = [part for part in found if not _is_inside(part, found)]
    telling = [part for part in found if part.reading.kind != "truth"] or found
    tier = min((part.tier for part in telling), default=Tier.RETURNED)
    return sorted((part for part in found if part.tier <= tier), key=lambda part: -part.tier)


def _by_level(part: AnswerPart) -> AnswerPart:
    """A function that is called a breadth-first search must be one."""
    is_list = part.reading.kind == "visits" and part.tier is not Tier.LEFT
    return part._replace(reading=part.reading._replace(kind="levels")) if is_list else part


def _is_an_answer(part: AnswerPart) -> bool:
    kind = part.reading.kind
    if kind in ("labels", "truth") and part.tier is not Tier.RETURNED:
        return False  # they would be a union-find's pointers, or a flag
    if part.name.says_work and part.question is Question.ROUTE:
        return False
    if KINDS[kind].is_number:
        return part.easy >= (_EASILY if part.reading.source == "$returned" else _NEARLY_ALWAYS)
    return part.easy >= _EASILY or (part.on_own and part.right >= 0.5)


def _is_a_wrong_answer(part: AnswerPart, is_said: bool) -> bool:
    """It is wrong even where that is hard to be, so more than its shape must speak for it."""
    kind, view = part.reading.kind, part.reading.view
    is_plain = not view or (view.span == (0, None) and view.how != "field")
    is_any_search = part.question is Question.VISITS or kind in ("order", "truth")
    if part.on_chains and is_plain and not (is_any_search or part.name.has("time|disc|order|num")):
        return not KINDS[kind].is_number or part.reading.source == "$returned"
    if kind not in ("route", "distances", "matrix", "edges", "order", "groups", "visits"):
        return False
    if part.tier is Tier.RETURNED and not view:
        return is_said or (kind == "route" and not part.name.says_work and part.name.says_route)
    return is_said and kind in ("distances", "matrix") and part.tier is Tier.LEFT and part.on_own


def _is_inside(part: AnswerPart, parts: list[AnswerPart]) -> bool:
    """Whether it is only an item of a list that is an answer itself."""
    has_whole = any(other.reading.source == "$returned" for other in parts)
    return has_whole and part.reading.source.startswith("$returned[")


def best_problem(fits: list[ProblemFit]) -> Choice[ProblemFit]:
    """Each problem is put forward by the way of calling that suits it best."""
    best: dict[Question, ProblemFit] = {}
    for fit in sorted(fits, key=lambda fit: (fit.parts[0].tier, -fit.right)):
        best.setdefault(fit.question, fit)
    return choose(best.values(), PROBLEM_CLUES, nothing=None)


def convention_of(fit: ProblemFit, is_wanted: bool) -> GraphConvention:
    readings = tuple(part.reading._replace(is_cost=part.name.says_cost) for part in fit.parts)
    doubt = _doubt(fit, is_wanted)
    return GraphConvention(fit.trial.call, fit.question, readings, doubt, fit.is_meant)


def _doubt(fit: ProblemFit, is_wanted: bool) -> str:
    """What it hands over that may be a wrong answer, or that says it was meant for another."""
    tier = fit.parts[0].tier
    if tier > Tier.RETURNED and fit.trial.returns:
        return "what it returns could not be read."
    if tier > Tier.PRINTED and fit.trial.prints:
        return "what it prints could not be read."
    cure = f"If {fit.question.value} is all that is asked, say --problem {fit.question.value}."
    if not is_wanted and _is_named_otherwise(fit):
        return f"its name is that of an algorithm for another problem. {cure}"
    for part in fit.others:
        if part.tier > tier or _is_inside(part, fit.parts):
            continue
        what = f"its “{part.name.text}”" if part.name.text else "another part of its answer"
        is_lesser = fit.question in (Question.TREE, Question.VISITS) and not fit.is_meant
        if is_lesser and part.reading.kind == "distances" and not part.reading.view:
            return f"{what} is wrong if it is meant as distances. {cure}"
        if part.question is fit.question and _is_offered(part, fit.parts):
            return f"{what} is wrong if it is meant as {KINDS[part.reading.kind].words}."
    return ""


def _is_offered(part: AnswerPart, answer: list[AnswerPart]) -> bool:
    """A number at the end of a line is, unless that line is a row of a table that was read."""
    if part.name.says_work or part.tier is Tier.LEFT or part.reading.kind == "truth":
        return False
    if part.reading.view is None:
        return part.reading.source != "$returned" and part.question is not Question.VISITS
    if part.reading.kind == "route":
        has_route = any(it.reading.kind in ("route", "parents") for it in answer)
        return not has_route and part.reading.view.how == "run" and part.name.has("path|route|to")
    is_figure = KINDS[part.reading.kind].is_number and part.reading.view.at == (-1,)
    rows = {view.label for it in answer if (view := it.reading.view) and view.how != "run"}
    return (
        is_figure
        and part.reading.view.label not in rows
        and part.name.has("len|dist|cost|total|weight")
    )
