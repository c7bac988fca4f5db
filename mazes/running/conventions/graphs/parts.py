"""The parts of a function's output, and how well each does as an answer on some tiny graphs."""

from collections.abc import Iterator
from contextlib import suppress
from enum import IntEnum
from statistics import fmean
from typing import NamedTuple

from mazes.core.graph import Graph
from mazes.recognise.values import attributes
from mazes.running.conventions.answers import Unreadable
from mazes.running.conventions.functions import Function
from mazes.running.conventions.graphs import answers, calls, printed, samples
from mazes.running.conventions.graphs.answers import KINDS, PartReading, Said
from mazes.running.conventions.graphs.calls import OBJECTS, GraphCall
from mazes.running.conventions.graphs.printed import PrintedView
from mazes.running.conventions.graphs.templates import GraphGuess
from mazes.running.conventions.naming import PartName, returned_by
from mazes.running.graph_judge import NegativeCycle, Question, counts_moves, order
from mazes.running.judge import Demands, Problem, judge
from mazes.user_code.bytecode import names_in
from mazes.user_code.limits import Lines
from mazes.user_code.script import Script

_MOSTLY = 0.75  # of the probes
_OWN_SIZE = 60  # vertices: on a larger graph of its own, it is not called again


class Tier(IntEnum):
    """Where a part is. A later tier is looked at only if an earlier one holds no answer."""

    RETURNED, PRINTED, LEFT = range(3)


class AnswerPart(NamedTuple):
    """One way to read one piece of the output. Its figures are shares of the probes."""

    reading: PartReading
    tier: Tier
    name: PartName
    easy: float  # right, where there is no choice to make
    on_chains: bool  # whether it is right on each, where there is not even a fork
    right: float
    on_tangles: bool  # whether it is ever right where there is a choice, or a vertex to leave out
    on_own: bool  # whether it is right on the script's own graph

    @property
    def piece(self) -> tuple[str, str]:
        """The same for every reading of one piece."""
        view = self.reading.view
        return self.reading.source, f"{view.label} {view.how == 'field'}" if view else ""

    @property
    def question(self) -> Question:
        return KINDS[self.reading.kind].question


def lines_for(graph: Graph) -> int:
    """Enough for an algorithm that takes cubic time."""
    return 20_000 + 60 * len(graph.vertices) ** 3


class GuessTrial:
    """One guess at how to call a function, tried on the probes."""

    def __init__(self, script: Script, function: Function, guess: GraphGuess) -> None:
        self._script, self._function, self.call, self.own = script, function, *guess
        self.lines = 0
        self.errors: list[BaseException] = []
        probes = samples.probes(self.call.setting)
        self.trees = self._answers(probes.trees)
        self.chains = self._answers(probes.chains if self.trees else [])
        self.forests = self._answers(probes.forests if self.trees else [])
        self.tangles = self._answers(probes.tangles if self.trees else [])
        is_small = self.own and len(self.own.vertices) <= _OWN_SIZE
        self._on_own = self._answers([self.own] if self.own and self.trees and is_small else [])
        self._size = len(probes.trees) + len(probes.tangles)

    def _answers(self, graphs: list[Graph]) -> list[Said]:
        """Those that it gives. It is given up after three in a row without one."""
        found: list[Said] = []
        for tried, graph in enumerate(graphs):
            if (tried == 3 and not found) or self.has_filled_memory:
                break
            lines = Lines(self._script.file, lines_for(graph))
            outcome = calls.call(self._script, self.call, graph, lines)
            self.lines += lines.count
            if outcome.answered and not lines.stopped:
                found.append(Said(outcome, self.call.setting))
            elif outcome.error:
                self.errors.append(outcome.error)
        return found

    @property
    def has_filled_memory(self) -> bool:
        return any(isinstance(error, MemoryError) for error in self.errors)

    @property
    def has_answered(self) -> bool:
        return len(self.trees) > 2

    @property
    def returns(self) -> bool:
        """Whether it gives back more than a yes or no that is about its goal, or never changes."""
        values = [it.value("$returned") for it in self.trees + self.tangles]
        if not all(isinstance(value, bool | None) for value in values[: len(self.trees)]):
            return True
        return not self.call.setting.has_goal and len({value is True for value in values}) > 1

    @property
    def prints(self) -> bool:
        return any(any(printed.views(it.value("$printed"), it.names)) for it in self.trees)

    def parts(self, questions: set[Question]) -> list[AnswerPart]:
        """Each reading that has the shape of an answer to one of these."""
        kinds = {name: kind for name, kind in KINDS.items() if kind.question in questions}
        found: list[AnswerPart] = []
        for (source, view), (tier, name) in self._pieces().items():
            for kind, about in kinds.items():
                is_given = source == self.call.holder and kind != "matrix"
                for detail in () if is_given else about.details:
                    reading = PartReading(source, view, kind, detail)
                    found += self._part(reading, tier, PartName(name))
        return found

    def _part(self, reading: PartReading, tier: Tier, name: PartName) -> Iterator[AnswerPart]:
        question = KINDS[reading.kind].question
        is_about_pieces = question is Question.COMPONENTS
        easy = self.forests if is_about_pieces else self.trees
        if not easy or not any(_has_shape(reading, said) for said in easy[:3]):
            return
        if fmean(_has_shape(reading, said) for said in easy) < _MOSTLY:
            return
        marks = [_is_right(reading, said) for said in easy]
        hard = sum(_is_right(reading, said) for said in self.tangles)
        right = (sum(marks) + hard) / self._size
        if question is Question.VISITS and self.forests:  # else 1, 2, 3 down the margin would do
            hard = sum(_is_right(reading, said) for said in self.forests)
            right = fmean([right, hard / len(self.forests)])
        on_own = any(_is_right(reading, said) for said in self._on_own)
        on_chains = bool(self.chains) and all(_is_right(reading, said) for said in self.chains)
        if reading.kind == "order":  # which is often the wrong way round
            marks = max(marks, [_is_right_backwards(reading, said) for said in easy], key=sum)
        if reading.kind == "distances" and not on_chains:  # or it has only forgotten the weights
            on_chains = all(_counts_moves(reading, said) for said in easy + self.tangles)
        on_chains &= not is_about_pieces
        yield AnswerPart(reading, tier, name, fmean(marks), on_chains, right, bool(hard), on_own)

    def _pieces(self) -> dict[tuple[str, PrintedView | None], tuple[Tier, str]]:
        """Each with its tier, and what the script calls it."""
        names = returned_by(self._function.codes[0])
        found: dict[tuple[str, PrintedView | None], tuple[Tier, str]] = {}
        for said in self.trees[:2] + self.forests[:1]:
            sources = {it: (Tier.RETURNED, names.get(it, "")) for it in _returned(said)}
            sources["$printed"] = Tier.PRINTED, ""
            for source, name in _left_behind(said, self.call, self._function):
                sources[source] = Tier.LEFT, name
            for source, (tier, name) in sources.items():
                value = said.value(source)
                if tier is not Tier.PRINTED:
                    found[source, None] = tier, name
                for view in printed.views(value, said.names) if isinstance(value, str) else ():
                    found[source, view] = tier, view.label
        return found


def _returned(said: Said) -> Iterator[str]:
    yield "$returned"
    value = said.value("$returned")
    is_record = isinstance(value, list) and len(set(map(type, value))) > 1
    if (is_record or isinstance(value, tuple)) and len(value) <= 4:
        yield from (f"$returned[{at}]" for at in range(len(value)))
    elif isinstance(value, dict) and len(value) <= 4:
        yield from (f"$returned[{key!r}]" for key in value if key not in said.graph)
    yield from (f"$returned.{name}" for name in attributes(value))


def _left_behind(said: Said, call: GraphCall, function: Function) -> Iterator[tuple[str, str]]:
    """The variables that it was given or may have set, and the attributes of their objects."""
    stored = names_in(function.codes, "STORE_GLOBAL")
    for name in dict.fromkeys([*call.variables, *sorted(stored)]):
        value = said.value(name)
        if name == OBJECTS and isinstance(value, dict):
            for key in attributes(next(iter(value.values()))):
                yield f"{{name: it.{key} for name, it in {OBJECTS}.items()}}", key
        else:
            yield name, name
            yield from ((f"{name}.{key}", key) for key in attributes(value))


def _has_shape(reading: PartReading, said: Said) -> bool:
    """And it is not just "nothing", which any piece could be."""
    try:
        answer = answers.read_part(reading, said)
    except (Unreadable, NegativeCycle):
        return False
    return answer.found and all(claim.value not in ([], {}) for claim in answer.claims)


def _is_right(reading: PartReading, said: Said) -> bool:
    """On a weighted graph, a route may be the cheapest or the shortest."""
    with suppress(Unreadable, NegativeCycle):
        answer, problem = answers.read_part(reading, said), Problem(said.graph)
        best = Demands(cheapest=True), Demands(shortest=True)
        return any(not judge(problem, answer, demands).flaw for demands in best)
    return False


def _counts_moves(reading: PartReading, said: Said) -> bool:
    with suppress(Unreadable, NegativeCycle):
        return counts_moves(said.graph, answers.read_part(reading, said).claims)
    return False


def _is_right_backwards(reading: PartReading, said: Said) -> bool:
    with suppress(Unreadable):
        return not order(said.graph, said.vertices(said.value(reading.source, reading.view))[::-1])
    return False
