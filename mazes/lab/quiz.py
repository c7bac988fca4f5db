"""The quiz: before a solver takes from its frontier, ask what it will take."""

from bisect import bisect_right
from math import isclose
from typing import NamedTuple

from mazes.core.errors import MazeError, plain_amount
from mazes.core.graph import Graph, network_of
from mazes.recording.cursor import Cursor, FrontierEntry, FrontierState
from mazes.recording.recording import Recording
from mazes.render import frontier as frontiers
from mazes.render.text import natural_order
from mazes.running.algorithm import Algorithm
from mazes.solvers import WITH_FRONTIER

NO_FRONTIER = "took no cell or vertex from a maze.queue(), stack() or heap()"
_VERBS = {"cost": "costs", "weight": "weighs"}


class Ruling(NamedTuple):
    is_right: bool
    text: str


class QuizQuestion(NamedTuple):
    prompt: str
    frontier: FrontierState  # with its order hidden
    taken: FrontierEntry
    together: range  # the pushes of the step that pushed it, whose order was never shown

    @property
    def choices(self) -> list[FrontierEntry]:
        return [entry for entry in self.frontier.entries if not entry.is_outdated]

    def rule_on(self, chosen: FrontierEntry) -> Ruling:
        return self._by_priority(chosen) if self.frontier.columns else self._by_age(chosen)

    def _by_priority(self, chosen: FrontierEntry) -> Ruling:
        """Only the first number counts. The others just break ties."""
        column, least, theirs = self.frontier.columns[0], self.taken.priority[0], chosen.priority[0]
        taken, other = frontiers.name(self.taken), frontiers.name(chosen)
        verb, unit = (_VERBS[column], "") if column in _VERBS else ("has", f"{column} = ")
        fact = f"{taken} {verb} {unit}{plain_amount(least)}"
        if chosen == self.taken:
            return Ruling(True, f"Right: {fact}, and none is lower.")
        at = f"{unit}{plain_amount(theirs)}"
        if isclose(least, theirs):  # sums of diagonal moves differ in their last digits
            first = f"{taken} goes first{self._tie_break(chosen)}"
            return Ruling(True, f"Right: {other} ties with {taken} at {at}. {first}.")
        if plain_amount(least) == plain_amount(theirs):  # no one could have told them apart
            return Ruling(True, f"Right: {other} and {taken} both round to {at}. {taken} is lower.")
        return Ruling(False, f"No: {fact}, and you chose {other} at {at}.")

    def _tie_break(self, chosen: FrontierEntry) -> str:
        numbers = zip(self.frontier.columns, self.taken.priority, chosen.priority, strict=False)
        column = next((name for name, ours, theirs in numbers if ours != theirs), None)
        return f", for its lower {column}" if column in self.frontier.columns[1:] else ""

    def _by_age(self, chosen: FrontierEntry) -> Ruling:
        taken, other = frontiers.name(self.taken), frontiers.name(chosen)
        age, when = ("oldest", "before") if self.frontier.kind == "Queue" else ("newest", "after")
        rule = f"a {self.frontier.kind.lower()} gives its {age}"
        if other == taken:  # perhaps another entry for the same cell
            return Ruling(True, f"Right: {rule}, which is {taken}.")
        if chosen.push in self.together:
            return Ruling(True, f"Right: {other} came in one step with {taken}, which goes first.")
        return Ruling(False, f"No: {taken} was pushed {when} {other}, and {rule}.")


def require_frontier(solver: Algorithm, wanted: str) -> None:
    """Whether a user's solver has one is known only once it has run."""
    if not solver.from_user and solver.key not in WITH_FRONTIER:
        cure = f"These do: {', '.join(WITH_FRONTIER)}."
        raise MazeError(f"{wanted} needs a queue, stack or heap, and {solver.key} has none. {cure}")


def question_at(cursor: Cursor) -> QuizQuestion | None:
    """About the next step, once that is recorded. An outdated entry is skipped unasked."""
    removal = cursor.removal()
    if not removal or removal.taken.is_outdated:
        return None
    taken, frontier = removal.taken, removal.frontier
    if not all(entry.has_name for entry in frontier.entries):
        return None
    noun = "cell"
    if isinstance(cursor.maze, Graph):
        noun = "vertex" if taken.via is None else "edge"
    if any(entry.spelled for entry in frontier.entries):
        noun = "entry"
    side = frontier.side and f" {frontiers.whose(frontier)}"
    prompt = f"Which {noun}{side} is taken next?"
    return QuizQuestion(prompt, hidden(frontier), taken, _pushed_with(cursor.recording, taken))


def _pushed_with(recording: Recording, entry: FrontierEntry) -> range:
    steps = range(recording.first, recording.recorded + 1)
    step = steps[bisect_right(steps, entry.push, key=recording.pushed)]
    if step == recording.first:  # it may have been in a step that is forgotten
        return range(0)
    return range(recording.pushed(step - 1), recording.pushed(step))


def hidden(frontier: FrontierState) -> FrontierState:
    """By name, so that the order tells nothing. Outdated entries come last."""

    def place(entry: FrontierEntry) -> tuple[bool, list[tuple[int, str]]]:
        return entry.is_outdated, natural_order(frontiers.name(entry))

    return frontier._replace(entries=sorted(frontier.entries, key=place))


def to_list(cursor: Cursor, question: QuizQuestion | None) -> list[FrontierState]:
    """The frontiers to show at a step. Their order is hidden between questions too."""
    if question:
        return [question.frontier]
    return [hidden(it) for it in cursor.frontiers()[:2] if it.is_ordered]


def link_of(graph: Graph, entry: FrontierEntry) -> int | None:
    """The number of its link, if it is an edge."""
    network = network_of(graph)
    return network.link(network.numbers.get(entry.via, -1), network.numbers.get(entry.cell, -1))
