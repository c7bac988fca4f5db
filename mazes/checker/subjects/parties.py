"""The two parties to a comparison, a reference and a submission: how each is called and read."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from mazes.checker.comparing import Response
from mazes.checker.results import Result
from mazes.checker.subjects.base import UserCode, no_answer, overran, script_of
from mazes.checker.subjects.our_maze import MazeSolver
from mazes.checker.subjects.own_graph import WORDING
from mazes.core.errors import Fault
from mazes.core.graph import Graph
from mazes.core.maze import Space
from mazes.recognise.graphs import number_in
from mazes.recognise.values import as_pair
from mazes.running import graph_scripts
from mazes.running.conventions import answers, as_called
from mazes.running.conventions.adapter import Outcome
from mazes.running.conventions.as_called import AnyConvention
from mazes.running.conventions.convention import Convention, our_cell, wording
from mazes.running.conventions.graphs.answers import Said
from mazes.running.conventions.graphs.problems import GraphConvention
from mazes.running.judge import OUR_WORDING, Answer
from mazes.running.run import Run
from mazes.user_code.limits import Lines
from mazes.user_code.output import quietly


class Party(NamedTuple):
    source: UserCode
    convention: AnyConvention
    own: Graph | None = None
    number: int | None = None  # its place among the ways to call it, unless it `is_read`
    channel: str = "$returned"  # the expression for its answer, if that is only compared
    by_words: bool = (
        False  # whether the words that it prints are compared, and not only the numbers
    )

    @property
    def is_read(self) -> bool:
        """Whether its answers are understood, as those to a known problem."""
        return self.number is None

    @property
    def on_graphs(self) -> bool:
        return isinstance(self.convention, GraphConvention)

    def reply(self, space: Space, limit: int) -> tuple[Response, str] | Result:
        """What it gives, also as a sentence; or why it gives nothing."""
        script, convention = script_of(self.source), self.convention
        lines = Lines(script.file, limit)
        if isinstance(convention, Convention) and convention.native:
            return self._natively(convention, space, lines)
        given, names = space, dict[Any, Any]()
        if isinstance(convention, GraphConvention):
            _, given, names = graph_scripts.translated(convention, space, as_it_is=True)
        outcome = as_called.call(script, convention, given, lines)
        if failure := no_answer(script, convention.function, outcome, lines):
            return failure
        if isinstance(convention, GraphConvention):
            return self._on_graph(convention, outcome, names), outcome.said(self.channel)
        return self._on_maze(convention, outcome, space), outcome.said(self.channel)

    def _natively(
        self, convention: Convention, space: Space, lines: Lines
    ) -> tuple[Response, str] | Result:
        algorithm = MazeSolver(self.source, convention).algorithm()
        try:
            with quietly(), lines:
                solution = Run(algorithm, space).finish().solution
        except Fault as fault:
            failure = Result(fault.flaw, str(fault), fault.trace, fault.exception)
            return overran(lines) if lines.stopped else failure
        route = solution and solution.path
        reply = Response(as_called.plain(route), as_pair, OUR_WORDING, Answer(bool(route), route))
        return reply, f"It returned {route}"

    def _on_maze(self, convention: Convention, outcome: Outcome, maze: Any) -> Response:
        def place(item: Any) -> tuple[int, int] | None:
            pair = as_pair(item)
            return pair and our_cell(convention.style, pair)

        reply = Response(as_called.plain(self._value(outcome)), place, wording(convention.style))
        with suppress(answers.Unreadable):
            if self.is_read:
                return reply._replace(answer=answers.read(convention, outcome, maze))
        return reply

    def _on_graph(
        self, convention: GraphConvention, outcome: Outcome, names: dict[Any, Any]
    ) -> Response:
        said = Said(outcome, convention.call.setting)

        def named(value: Any) -> Any:
            """A number is left alone, as it may be no vertex."""
            with suppress(answers.Unreadable):
                return value if isinstance(value, int) else names[said.vertex(value)]
            return value

        def place(item: Any) -> Any:
            is_number = type(item) is int and type(next(iter(names))) is int
            return names.get(item) if is_number else item if item in [*names.values()] else None

        reply = Response(as_called.plain(self._value(outcome, said.names), named), place, WORDING)
        with suppress(Fault):
            if self.is_read:
                return reply._replace(answer=graph_scripts.answer_of(convention, said, names))
        return reply

    def _value(self, outcome: Outcome, names: Sequence[str] = ()) -> Any:
        """Of what is printed, its numbers and vertices; or if it has none, its words."""
        if outcome.error:
            return None
        value = outcome.get(self.channel)
        if self.channel != "$printed":
            return value
        if self.by_words:
            return value.split()
        words = re.findall(r"-?\d+\.?\d*|\w+", value)
        found = [word if word in names else number_in(word) for word in words]
        return [part for part in found if part is not None] or value.split()
