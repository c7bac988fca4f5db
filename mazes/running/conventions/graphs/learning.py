"""Finding the functions of a script that work on a graph, and how to call and read each."""

import ast
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import NamedTuple, TypeVar

from mazes.core.errors import MazeError
from mazes.core.graph import Graph
from mazes.recognise.graph_forms import AdjacencyMatrix, EdgeList, Neighbours, ScriptGraph
from mazes.recognise.scorer import Lead
from mazes.recognise.values import as_pair
from mazes.running.conventions.convention import Hints
from mazes.running.conventions.functions import Function, functions_of, outermost
from mazes.running.conventions.graphs import problems, templates, trials
from mazes.running.conventions.graphs.own_run import FirstCall, first_calls
from mazes.running.conventions.graphs.parts import GuessTrial
from mazes.running.conventions.graphs.problems import GraphConvention, ProblemFit
from mazes.running.conventions.graphs.templates import GraphGuess, OwnGraph, Unwritable
from mazes.running.conventions.naming import returned_by
from mazes.running.conventions.solvers import NoConvention, is_crash, loaded, possible_solvers
from mazes.running.graph_judge import Question
from mazes.user_code.errors import explain
from mazes.user_code.limits import Overrun
from mazes.user_code.script import Script

T = TypeVar("T")
_LINES = 800_000  # for all the guesses about one script
_READING = 25_000  # lines that take as long as reading the answers to one guess
_NO_CYCLES = re.compile(r"(?i)\bdag|_dag|acyclic|topolog")
_PROBLEMS = "a route, distances, a tree, an order, components or visits"
_AGAINST = "For another problem, give your solution with --against."


class GraphFunction(NamedTuple):
    convention: GraphConvention
    own: Graph | None  # the script's own graph
    unread: tuple[str, ...] = ()  # other functions that are given the graph, and return something


class GraphScript:
    """A script's functions that search, and the graphs that its own run gives them."""

    def __init__(
        self, script: Script, name: str | None, own_run: bool = True, directed: bool | None = None
    ) -> None:
        self.script = script
        self.functions = possible_solvers(functions_of(script, loaded(script)), name)
        self._directed = directed  # if the user has said
        self._calls: dict[str, FirstCall] = {}
        self._ending = None
        if own_run and self.functions:
            self._calls, self._ending = first_calls(script, self.functions)
        self._graphs: dict[str, list[OwnGraph]] = {}
        for function, call in self._calls.items():
            with suppress(TypeError, ValueError, RecursionError):  # its data can have any shape
                found = templates.graphs_in(call)
                has_ends_in_a_grid = sum(map(_is_cell, call.arguments.values())) > 1
                is_maze = has_ends_in_a_grid and all(_may_be_a_grid(it.found) for it in found)
                self._graphs[function] = [] if is_maze else found
        self.given = [it for it in self.functions if self._graphs.get(it.name)]
        self.has_answered = False  # whether any of them has, on any of our graphs
        self._lines = 0

    @property
    def has_cells(self) -> bool:
        """Whether its vertices are pairs of numbers, so that it is better taken for a maze."""
        return any(as_pair(it[0].found.vertices[0]) for it in self._graphs.values() if it)

    @property
    def is_plain(self) -> bool:
        """Whether it has a graph that could be no maze, as a table or a list of pairs could."""
        likeliest = (found[0].found for found in self._graphs.values() if found)
        return not self.has_cells and any(
            _is_mirrored(it) or not _may_be_a_grid(it) for it in likeliest
        )

    @property
    def uncalled(self) -> list[Function]:
        """Those that neither the script nor another of them calls."""
        return [it for it in outermost(self.functions) if it.name not in self._calls]

    def guesses(self, function: Function) -> Iterable[GraphGuess]:
        """Raises Unwritable."""
        if function.name not in self._calls:
            is_for_order = Question.ORDER in problems.named_by(function)
            return trials.guesses(function, is_for_order, self._directed)
        call, graphs = self._calls[function.name], self._graphs[function.name]
        return templates.guesses(function, call, graphs, self._directed)

    def learn(self, functions: list[Function], wanted: Question | None) -> list[GraphFunction]:
        """Those of them that solve a problem. Raises NoConvention if none does."""
        found: dict[str, GraphFunction] = {}
        reasons: dict[str, str] = {}
        for function in sorted(functions, key=lambda it: -len(it.helpers)):
            callers = [it for it in functions if function.name in it.helpers]
            if not any(caller.name in found and self._is_whole(caller) for caller in callers):
                try:
                    found[function.name] = self._within(self._learn(function, wanted), callers)
                except NoConvention as why:
                    reasons[function.name] = str(why)
        if not found:
            raise self._failure(functions, list(reasons.values()))
        helpers = {name for it in functions if it.name in found for name in it.calls}
        failed = reasons.keys() - helpers
        unread = tuple(it.name for it in functions if it.name in failed and _returns(it))
        return [found[it.name]._replace(unread=unread) for it in functions if it.name in found]

    def _failure(self, functions: list[Function], reasons: list[str]) -> MazeError:
        if self._ending and self.is_plain and is_crash(self._ending, functions):
            crash = explain(self._ending, self.script.file)[0]
            return MazeError(f"it crashes on its own graph: {crash}")
        return NoConvention(reasons[0] if reasons else "it has no function that takes a graph.")

    def _is_whole(self, caller: Function) -> bool:
        """Rather than a `main` that only runs two solvers in turn, of which one may be read."""
        inner = [it for it in self.given if it.name in caller.helpers]
        return _returns(caller) or sum(bool(problems.named_by(it)) for it in inner) < 2

    def _within(self, found: GraphFunction, callers: list[Function]) -> GraphFunction:
        """A search that only helps to work out something else is not what the file is for."""
        convention = found.convention
        is_plain = convention.question is Question.VISITS or convention.readings[0].kind == "truth"
        for caller in callers:
            is_given_more = caller.parameters or caller.constructor is not None
            if is_given_more and (is_plain or _returns(caller)) and not convention.doubt:
                name = convention.function
                doubt = f"it is only a helper of {caller.name}, which could not be judged."
                convention = convention._replace(doubt=f"{doubt} To check it alone: FILE.py:{name}")
        return found._replace(convention=convention)

    def _learn(self, function: Function, wanted: Question | None) -> GraphFunction:
        name = function.name
        if not wanted and problems.is_named_for_another_problem(function):
            raise NoConvention(f"by its name, {name} solves no problem that is known. {_AGAINST}")
        try:
            guesses = self.guesses(function)
        except Unwritable as what:
            why = f"{name} can't be given another graph, since {what} belongs to its own."
            raise NoConvention(f"{why} Watch it with: mazes debug") from None
        tried, fits = self._tried(function, guesses, wanted)
        best, rival, lead = problems.best_problem(fits)
        if not best:
            raise NoConvention(self._why_not(name, tried, wanted))
        if rival and lead is not Lead.CLEAR:
            both = [fit.question.value for fit in (best, rival)]
            flags = " or ".join(f"--problem {value}" for value in both)
            raise NoConvention(f"{name} may answer {' or '.join(both)}. Choose with {flags}.")
        convention = problems.convention_of(best, bool(wanted))
        return GraphFunction(self._with_cycles(convention), best.trial.own)

    def _tried(
        self, function: Function, guesses: Iterable[GraphGuess], wanted: Question | None
    ) -> tuple[list[GuessTrial], list[ProblemFit]]:
        tried: list[GuessTrial] = []
        fits: list[ProblemFit] = []
        for guess in guesses:
            if self._lines > _LINES or any(fit.right == 1 for fit in fits):
                break
            tried.append(trial := GuessTrial(self.script, function, guess))
            self._lines += trial.lines + (_READING if trial.has_answered else _READING // 10)
            self.has_answered |= trial.has_answered
            if trial.has_filled_memory:  # which takes too long to see twice
                self._lines += _LINES
            with suppress(Exception):  # its objects can do anything when we look at them
                fits += problems.fits_of(trial, function, wanted)
        return tried, fits

    def _with_cycles(self, convention: GraphConvention) -> GraphConvention:
        """That its own graph has no cycle is taken for chance, unless its words say otherwise."""
        setting = convention.call.setting
        says_so = setting.acyclic and bool(_NO_CYCLES.search(ast.unparse(self.script.tree)))
        setting = setting._replace(acyclic=convention.question is Question.ORDER or says_so)
        return convention.within(setting)

    def _why_not(self, name: str, tried: list[GuessTrial], wanted: Question | None) -> str:
        answered = next((trial for trial in tried if trial.has_answered), None)
        if answered and wanted:
            return (
                f"{answered.call.describe()}, but its answer does not fit --problem {wanted.value}."
            )
        if answered:
            words = f"{answered.call.describe()}, but its answer could not be read as {_PROBLEMS}."
            return f"{words} It may be badly wrong: --problem says what it answers. {_AGAINST}"
        errors = [error for trial in tried for error in trial.errors]
        words = f"{name} gave no answer on tiny graphs."
        if errors and isinstance(errors[0], Overrun):
            return f"{words} It did not finish."
        return f"{words} {explain(errors[0], self.script.file)[0]}" if errors else words


def _returns(function: Function) -> bool:
    return bool(returned_by(function.codes[0]))


def graphs_or_mazes(
    script: Script,
    name: str | None,
    hints: Hints,
    own_run: bool,
    as_mazes: Callable[[], T],
    prefers_graphs: bool = False,
) -> list[GraphFunction] | T:
    """Its functions for graphs, or else what `as_mazes` makes of it. Raises NoConvention.

    A function that its script never calls, or gives a graph of cells, is tried on mazes first,
    unless it `prefers_graphs`.
    """
    wanted = Question(hints.problem) if hints.problem else None
    is_ours = name is None and script.is_for_our_maze() and "networkx" not in script.imports
    if hints.are_for_a_maze or (is_ours and not wanted):
        return as_mazes()
    graphs = GraphScript(script, name, own_run, hints.directed)
    likeliest = graphs.given or graphs.uncalled
    if wanted and (wanted is not Question.ROUTE or graphs.is_plain):
        return graphs.learn(likeliest, wanted)
    if not prefers_graphs and (graphs.has_cells or not graphs.given):
        return _mazes_first(graphs, wanted, as_mazes)
    try:
        return graphs.learn(likeliest, wanted)
    except NoConvention as error:
        is_plain = graphs.is_plain and "random" not in script.imports  # as a generator's is not
        if is_plain and graphs.has_answered:
            raise
        is_named = any(map(problems.is_named_for_another_problem, graphs.given))
        why_not = error if is_plain or is_named or graphs.has_answered else None
    return _mazes_first(graphs, wanted, as_mazes, why_not)


def _mazes_first(
    graphs: GraphScript,
    wanted: Question | None,
    as_mazes: Callable[[], T],
    why_not: NoConvention | None = None,
) -> list[GraphFunction] | T:
    """Then the functions that may yet take a graph. If neither fits, `why_not` is the reason."""
    try:
        return as_mazes()
    except NoConvention as error:
        with suppress(NoConvention):
            return graphs.learn(graphs.given if graphs.has_cells else graphs.uncalled, wanted)
        cure = " If it takes a graph, call it in the file on a small one."
        raise why_not or NoConvention(f"{error}{cure if graphs.uncalled else ''}") from None


def _is_cell(value: object) -> bool:
    return isinstance(value, tuple) and bool(as_pair(value))


def _is_mirrored(found: ScriptGraph) -> bool:
    """A matrix so large that this is no chance."""
    return (
        isinstance(found.form, AdjacencyMatrix) and found.is_symmetric and len(found.vertices) > 4
    )


def _may_be_a_grid(found: ScriptGraph) -> bool:
    """Rows of numbers may, and so may pairs of them, which could be walls or steps."""
    form = found.form
    if isinstance(form, AdjacencyMatrix):
        return not found.is_weighted or (form.gap == 0 and not found.is_symmetric)
    if isinstance(form, EdgeList):
        is_row = str(form.record.pattern).startswith("[")
        return is_row or (type(found.vertices[0]) is int and not found.is_weighted)
    return isinstance(form, Neighbours) and form.outer == "list" and not found.is_weighted
