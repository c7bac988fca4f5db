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
from mazes.running.conventions.naming import PartName, name_of
from mazes.running.conventions.probes import Probe, convinces, mark
from mazes.running.conventions.readings import readings_of
from mazes.running.judge import Answer, Problem, is_length_of

_HANDED_BACK = re.compile(r"\$printed|\$returned(\[[^]]*\]|\.\w+)?")
# Shares of the probes
_MOSTLY, _OFTEN, _AT_TIMES = 0.75, 0.4, 0.2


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
        self, convention: Convention, name: PartName, outcomes: list[Outcome], probes: list[Probe]
    ) -> None:
        self.convention, self.reading, self.name = convention, convention.reading, name
        self.replies = [self._reply(*pair) for pair in zip(outcomes, probes, strict=True)]
        self.convincing = convinces(convention, [reply.mark for reply in self.replies], probes)
        self.printed = self.reading.source == "$printed"
        self.handed_back = bool(_HANDED_BACK.fullmatch(self.reading.source))  # and not just left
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

    def mostly_says(self, holds: Callable[[Answer], object]) -> bool:
        return self.share("tree", lambda reply: holds(reply.said)) > _OFTEN

    def number(self, reply: Reply) -> float:
        """As the script gave it, or 0."""
        length = reply.said.length
        return 0 if length is None else length + (1 if self.reading.kind == "length" else 0)

    def rank(self) -> tuple[float, ...]:
        """Which of two parts to take, if both could be the route or both the length."""
        right = sum(self.marked(kind, "right") for kind in ("bare", "tree", "room"))
        shaped = self.marked("tree", "broken") + self.share("tree", lambda reply: reply.said.found)
        kind = self.reading.kind
        is_specific = self.reading.label is not None or kind == "marks"
        return self.reading.directness, kind != "parents", right, shaped, is_specific


def with_whole_answer(
    call: Convention, function: Function, outcomes: list[Outcome], probes: list[Probe]
) -> Convention | None:
    """The call, with each part of its answer. None if all that it gives is a count of its work."""
    parts = sorted(_parts(call, function, outcomes, probes), key=Part.rank, reverse=True)
    numbers, lists = _pieces(parts, *LENGTHS), _pieces(parts, *ROUTES)
    roles = {part: _role_of_route(part) for part in lists}
    unsure = [part for part in lists if roles[part] is Role.DOUBTFUL]
    if unsure or any(map(_may_be_the_answer, numbers)):  # then the rest are the search's notes
        lists = [part for part in lists if part.handed_back or part.name.says_route]
    routes = [part for part in lists if roles[part] is Role.ANSWER]
    route = routes[0] if routes else None
    roles |= {part: _role_of_number(part, route) for part in numbers}
    lengths = [part for part in numbers if roles[part] is Role.ANSWER]
    doubtful = [part for part in numbers if roles[part] is Role.DOUBTFUL]
    if route:
        doubtful += (part for part in routes + unsure if _contradicts(part, route))
        beside = (Length(p.reading, p.name.says_cost, not p.given_when_stuck) for p in lengths)
        return call._replace(reading=route.reading, lengths=tuple(beside), doubt=_doubt(doubtful))
    if lengths:
        # A cost says more than a count of steps.
        length = min(lengths, key=lambda part: (not part.handed_back, part.name.has("step|move")))
        unsure += (part for part in lengths + doubtful if _contradicts(part, length))
        return call._replace(reading=length.reading, doubt=_doubt(unsure))
    unsure += (part for part in lists if part.printed and _is_drawing(part))
    others = [part for part in doubtful if part.marked("bare", "right") == 1]
    others += (part for part in _pieces(parts, "truth") if part.convincing)
    if others:
        return call._replace(reading=others[0].reading, doubt=_doubt(unsure + doubtful))
    if any(p.reading == call.reading and p.name.says_work and not p.convincing for p in numbers):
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
    is_right_if_easy = number.marked("bare", "right") == 1 and not number.name.says_work
    return number.handed_back and (number.convincing or is_right_if_easy)


def _is_drawing(part: Part) -> bool:
    """Whether it marks the route where there is no choice, or in a letter that the maze lacks."""
    style, symbol = part.convention.style, part.reading.detail
    is_new = isinstance(symbol, str) and symbol not in (style.wall, style.floor)
    all_floor = part.share("tree", lambda r: r.said.length == len(r.problem.maze.cells) - 1)
    is_meant = part.marked("bare", "right") > _OFTEN or (is_new and not part.printed)
    return part.reading.kind == "marks" and is_meant and all_floor < _MOSTLY


def _contradicts(other: Part, judged: Part) -> bool:
    """Whether it is offered as a second route or length, and is wrong where the first is right."""
    name, kind = other.name, other.reading.kind
    is_offered = name.says_length if kind in LENGTHS else name.says_route or kind == "directions"
    is_worse = other.marked("tree", "right") < judged.marked("tree", "right")
    return other.handed_back and is_offered and not name.says_work and is_worse


def _role_of_route(part: Part) -> Role:
    """The first rule that holds decides."""
    kind, named, is_work = part.reading.kind, part.name.says_route, part.name.says_work
    is_returned, when_stuck = part.handed_back and not part.printed, part.given_when_stuck
    among_other_cells = part.printed and kind == "cells" and part.reading.label is None
    if kind in ("marks", "parents") or among_other_cells:
        # These are picked out from among other things, so only a right one looks like a route.
        if part.convincing:
            return Role.ANSWER
        is_meant = _is_drawing(part) and (named or is_returned) and not is_work
        return Role.DOUBTFUL if is_meant else Role.OTHER
    has_our_letters = part.marked("tree", "right") > _AT_TIMES or part.marked("bare", "right") == 1
    rules = [
        (part.printed and when_stuck and not named, Role.OTHER),  # a trace
        (part.convincing and part.marked("tree", "right", "error", "missed") == 1, Role.ANSWER),
        (not part.mostly_says(lambda said: len(said.route or ()) > 2), Role.OTHER),  # a caption
        (when_stuck and (is_work or not named), Role.OTHER),  # a record of the search
        (not (named or part.handed_back), Role.OTHER),
        (is_work and not named, Role.DOUBTFUL if is_returned else Role.OTHER),
        (kind == "directions" and has_our_letters, Role.ANSWER),
        (kind == "directions", Role.DOUBTFUL),
        (part.marked("tree", "right", "broken") > _OFTEN, Role.ANSWER),
        (named and part.handed_back, Role.DOUBTFUL),
    ]
    return next((role for holds, role in rules if holds), Role.OTHER)


def _role_of_number(part: Part, route: Part | None) -> Role:
    """The first rule that holds decides."""
    name, right = part.name, _share_right(part, route)
    is_given = part.reading.source.startswith(("$returned", "$printed"))
    has_no_label = part.reading.detail is not None  # it is just the first or last in a text
    if right >= (1 if name.says_work else _MOSTLY):
        if route:
            is_meant = (name.says_length or is_given) and not has_no_label
        else:
            is_meant = part.convincing and (is_given or not name.says_work)
        return Role.ANSWER if is_meant else Role.OTHER
    values = {part.number(reply) for reply in part.replies} - {0}
    four_moves, has_costs = part.convention.rule.moves == 4, part.convention.style.costs
    is_fraction = four_moves and not all(map(is_whole, values))
    # A cost may count other things besides moves, and a diagonal as anything.
    is_in_our_units = four_moves and not is_fraction and (has_costs or not name.says_cost)
    too_small = part.share("tree", lambda r: 0 < part.number(r) < r.problem.fewest_moves)
    is_of_a_cell = route and route.reading.source == "$returned" and is_given and not part.printed
    in_tenths = part.share("bare", lambda r: r.problem.is_cheapest(part.number(r) / 10, True))
    rules = [
        (name.says_work or has_no_label, Role.OTHER),
        (route and in_tenths > _OFTEN, Role.OTHER),  # a move costs 10, and a diagonal 14
        (not (part.handed_back or (name.says_length and name.says_route)), Role.OTHER),
        (is_of_a_cell, Role.OTHER),
        (values and not part.mostly_says(lambda said: said.found), Role.OTHER),  # seldom there
        (name.says_length and is_in_our_units and (route or too_small), Role.ANSWER),
        (name.says_length, Role.DOUBTFUL),
        (is_fraction or len(values) < 2, Role.OTHER),
        (too_small and right > _OFTEN, Role.ANSWER),  # no count of work is less than the length
        (part.given_when_stuck or (part.printed and not name.hints_at_length), Role.OTHER),
    ]
    return next((role for holds, role in rules if holds), Role.DOUBTFUL)


def _share_right(number: Part, route: Part | None) -> float:
    """How often it is the length of the shortest route, or of the one that was given."""
    routes = {reply.problem: reply.said for reply in route.replies} if route else {}

    def is_right(reply: Reply) -> bool:
        length, own = reply.said.length, routes.get(reply.problem, Answer())
        if length is None:
            return False
        return reply.mark == "right" or is_length_of(reply.problem.maze, own, length)

    return number.share("tree", is_right)


def _doubt(parts: list[Part]) -> str:
    if not parts:
        return ""
    part = parts[0]
    if part.reading.kind in ROUTES:
        what = "what it prints" if part.printed else f"its “{part.name.text}”"
        return f"{what} is like a route, and is wrong if it is meant as one."
    reply = max(part.replies, key=lambda r: (r.mark in ("wrong", "long"), r.problem.fewest_moves))
    gives = "prints the number" if part.printed else f"gives “{part.name.text}”, which is"
    example = f"{amount(part.number(reply))} for a route of {reply.problem.fewest_moves} moves"
    return f"it also {gives} {example}. If that is meant as the length, it is wrong."
