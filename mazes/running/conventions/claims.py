"""Deciding which parts of a solver's output are its answer, once we know how to call it.

A route is told by its shape, so a wrong one is still a route. But a list of cells may be a record
of the search, and a number may count its work. What it is called then tells them apart, and so
does whether it is also given when there is no route. If nothing tells, there is a doubt.
"""

import re
from collections.abc import Callable
from contextlib import suppress
from enum import Enum, auto
from typing import NamedTuple

from mazes.core.errors import amount
from mazes.running.conventions import answers
from mazes.running.conventions.adapter import Outcome
from mazes.running.conventions.convention import LENGTHS, ROUTES, Convention, Length, Reading
from mazes.running.conventions.functions import Function
from mazes.running.conventions.grids import is_whole
from mazes.running.conventions.probes import Probe, convinces, mark
from mazes.running.conventions.readings import name_of, readings_of
from mazes.running.judge import Answer, Problem, is_length_of

_ROUTE_NAME = re.compile(r"path|route|trail|solution")
_LENGTH_NAME = re.compile(r"length|_len\b|len\((path|route)|(?<!len\()(dist|cost)")
_VAGUE_NAME = re.compile(r"step|move|path|route|^\W*$")
_WORK_NAME = re.compile(
    r"visit|explor|expan|seen|closed|check|searched|trace|histor|order|nodes|node_?count|states"
    r"|iterat|pops|calls|\bcount|max|queue|stack|frontier|backtrack|dead|turns"
    r"|heurist|estimat|manhattan|time|elapsed|duration|second|\bms\b"
)
_HANDED_BACK = re.compile(r"\$printed|\$returned(\[[^]]*\]|\.\w+)?")


class Role(Enum):
    ANSWER = auto()
    DOUBTFUL = auto()
    OTHER = auto()


class Reply(NamedTuple):
    """What one part said on one probe."""

    kind: str  # the probe's
    problem: Problem
    said: Answer
    mark: str


class Part:
    """One way to read one piece of the output."""

    def __init__(
        self, convention: Convention, name: str, outcomes: list[Outcome], probes: list[Probe]
    ) -> None:
        self.convention, self.reading, self.name = convention, convention.reading, name
        self.replies = [self._reply(*pair) for pair in zip(outcomes, probes, strict=True)]
        self.convincing = convinces(convention, [reply.mark for reply in self.replies], probes)
        self.printed = self.reading.source == "$printed"
        self.handed_back = bool(_HANDED_BACK.fullmatch(self.reading.source))  # and not just left
        self.named_route = bool(_ROUTE_NAME.search(name))
        self.named_work = bool(_WORK_NAME.search(name))
        self.given_when_stuck = any(
            said.found and not problem.shortest and problem.maze.goal not in (said.route or ())
            for _, problem, said, _ in self.replies
        )

    def _reply(self, outcome: Outcome, probe: Probe) -> Reply:
        problem, said = probe.problems[self.convention.rule], Answer()
        with suppress(answers.Unreadable):
            said = answers.read_part(self.convention, outcome, problem.maze)
        return Reply(probe.kind, problem, said, mark(self.convention, outcome, probe))

    def share(self, kind: str, holds: Callable[[Reply], object]) -> float:
        """Of the probes of this kind that have a route."""
        replies = [reply for reply in self.replies if reply.kind == kind and reply.problem.shortest]
        return sum(bool(holds(reply)) for reply in replies) / max(1, len(replies))

    def marked(self, kind: str, *marks: str) -> float:
        return self.share(kind, lambda reply: reply.mark in marks)

    def number(self, reply: Reply) -> float:
        """As the script gave it, or 0."""
        length = reply.said.length
        return 0 if length is None else length + (1 if self.reading.kind == "length" else 0)

    def rank(self) -> tuple[float, ...]:
        """Which of two parts to take, if both could be the route or both the length."""
        right = sum(self.marked(kind, "right") for kind in ("bare", "tree", "room"))
        shaped = self.marked("tree", "broken") + self.share("tree", lambda reply: reply.said.found)
        is_labelled = self.reading.label is not None
        return self.reading.directness, self.reading.kind != "parents", right, shaped, is_labelled


def with_whole_answer(
    call: Convention, function: Function, outcomes: list[Outcome], probes: list[Probe]
) -> Convention | None:
    """The call, with each part of its answer. None if all that it gives is a count of its work."""
    parts = sorted(_parts(call, function, outcomes, probes), key=Part.rank, reverse=True)
    numbers, lists = _pieces(parts, *LENGTHS), _pieces(parts, *ROUTES)
    unsure = [part for part in lists if _role_of_route(part) is Role.DOUBTFUL]
    if unsure or any(map(_may_be_the_answer, numbers)):  # then the rest are the search's notes
        lists = [part for part in lists if part.handed_back or part.named_route]
    route = next((part for part in lists if _role_of_route(part) is Role.ANSWER), None)
    lengths = [part for part in numbers if _role_of_number(part, route) is Role.ANSWER]
    doubtful = [part for part in numbers if _role_of_number(part, route) is Role.DOUBTFUL]
    if route:
        stated = (Length(p.reading, "cost" in p.name, not p.given_when_stuck) for p in lengths)
        return call._replace(reading=route.reading, lengths=tuple(stated), doubt=_doubt(doubtful))
    if lengths:
        return call._replace(reading=lengths[0].reading, doubt=_doubt(unsure))
    others = [part for part in doubtful if part.marked("bare", "right") == 1]
    others += (part for part in _pieces(parts, "truth") if part.convincing)
    if others:
        return call._replace(reading=others[0].reading, doubt=_doubt(unsure + doubtful))
    if any(p.reading == call.reading and p.named_work and not p.convincing for p in numbers):
        return None
    return call._replace(doubt=_doubt([p for p in unsure + doubtful if p.reading != call.reading]))


def _parts(
    call: Convention, function: Function, outcomes: list[Outcome], probes: list[Probe]
) -> list[Part]:
    offered: dict[Reading, None] = {}
    for outcome, probe in zip(outcomes, probes, strict=True):
        if probe.plain.shortest and outcome.answered:
            with suppress(Exception):  # its objects can do anything when we look at them
                offered |= dict.fromkeys(readings_of(call, function, outcome, probe.plain))
    parts = []
    for reading in offered:
        with suppress(Exception):
            name = name_of(reading, function, call)
            parts.append(Part(call._replace(reading=reading), name, outcomes, probes))
    return parts


def _pieces(parts: list[Part], *kinds: str) -> list[Part]:
    """The first reading of each piece of the output, among those of these kinds."""
    first: dict[object, Part] = {}
    for part in parts:
        if part.reading.kind in kinds:
            is_own_line = part.printed and part.reading.kind == "directions"
            first.setdefault((part.reading.source, part.reading.label, is_own_line), part)
    return list(first.values())


def _may_be_the_answer(number: Part) -> bool:
    is_right_if_easy = number.marked("bare", "right") == 1 and not number.named_work
    return number.handed_back and (number.convincing or is_right_if_easy)


def _role_of_route(part: Part) -> Role:
    kind, named = part.reading.kind, part.named_route
    among_other_cells = part.printed and kind == "cells" and part.reading.label is None
    if kind in ("marks", "parents") or among_other_cells:  # only a right one has a route's shape
        if part.convincing:
            return Role.ANSWER
        is_meant = (named or part.handed_back) and not (part.named_work or part.printed)
        is_drawing = kind == "marks" and part.marked("bare", "right") > 0.5
        return Role.DOUBTFUL if is_meant and is_drawing else Role.OTHER
    if part.printed and part.given_when_stuck and not named:
        return Role.OTHER  # a trace
    if part.convincing and part.marked("tree", "right", "error", "missed") == 1:
        return Role.ANSWER
    if part.share("tree", lambda reply: len(reply.said.route or ()) > 2) < 0.5:
        return Role.OTHER  # it names only the ends, or is seldom there
    if part.named_work and (part.given_when_stuck or not named):
        is_returned = part.handed_back and not part.printed
        return Role.DOUBTFUL if is_returned and not part.given_when_stuck else Role.OTHER
    if not named and (part.given_when_stuck or not part.handed_back):
        return Role.OTHER
    if kind == "directions":  # if they are never right, its letters may not be ours
        return Role.ANSWER if part.marked("tree", "right") > 0.2 else Role.DOUBTFUL
    if part.marked("tree", "right", "broken") > 0.5:
        return Role.ANSWER
    return Role.DOUBTFUL if named and part.handed_back else Role.OTHER


def _role_of_number(part: Part, route: Part | None) -> Role:
    routes = {reply.problem: reply.said for reply in route.replies} if route else {}

    def is_right(reply: Reply) -> bool:
        length, own = reply.said.length, routes.get(reply.problem, Answer())
        if length is None:
            return False
        return reply.mark == "right" or is_length_of(reply.problem.maze, own, length)

    right, named = part.share("tree", is_right), _LENGTH_NAME.search(part.name)
    is_given = part.reading.source.startswith(("$returned", "$printed"))
    has_no_label = part.reading.detail is not None  # it is just the first or last in a text
    if right >= (1 if part.named_work else 0.75):
        if route:
            is_meant = (named or is_given) and not has_no_label
        else:
            is_meant = part.convincing and (is_given or not part.named_work)
        return Role.ANSWER if is_meant else Role.OTHER
    if part.named_work or has_no_label or not part.handed_back:
        return Role.OTHER
    if route and route.reading.source == "$returned" and not part.printed:
        return Role.OTHER  # it belongs to one of the route's cells
    return _role_of_wrong_number(part, right, bool(route))


def _role_of_wrong_number(part: Part, right: float, has_route: bool) -> Role:
    """For one that is returned or printed, and is the length on only this share of the probes."""
    values = {part.number(reply) for reply in part.replies} - {0}
    four_moves = part.convention.rule.moves == 4
    if values and part.share("tree", lambda reply: reply.said.found) < 0.5:
        return Role.OTHER  # it is seldom there
    if four_moves and not all(map(is_whole, values)):
        return Role.OTHER
    too_small = part.share("tree", lambda r: 0 < part.number(r) < r.problem.fewest_moves)
    if _LENGTH_NAME.search(part.name):
        # A cost may count other things besides moves, and a diagonal as anything.
        is_in_our_units = four_moves and ("cost" not in part.name or part.convention.style.costs)
        return Role.ANSWER if is_in_our_units and (has_route or too_small) else Role.DOUBTFUL
    if too_small and right > 0.4:
        return Role.ANSWER  # as a count of work is never less than the length
    if part.given_when_stuck or len(values) < 2:
        return Role.OTHER
    return Role.OTHER if part.printed and not _VAGUE_NAME.search(part.name) else Role.DOUBTFUL


def _doubt(parts: list[Part]) -> str:
    if not parts:
        return ""
    part = parts[0]
    if part.reading.kind in ROUTES:
        what = "what it prints" if part.printed else f"its “{part.name}”"
        return f"{what} looks like a route and can't be walked. If it is meant as one, it is wrong."
    reply = max(part.replies, key=lambda reply: (reply.mark != "right", reply.problem.fewest_moves))
    gives = "prints the number" if part.printed else f"returns “{part.name}”, which is"
    example = f"{amount(part.number(reply))} for a route of {reply.problem.fewest_moves} moves"
    return f"it also {gives} {example}. If that is meant as the length, it is wrong."
