"""Comparing a function's answer with a reference's: routes by their cost, and the rest by `==`."""

from collections.abc import Callable
from math import isclose
from typing import Any, NamedTuple

from mazes.core.errors import Flaw, amount
from mazes.core.grid import Cell
from mazes.core.maze import Space
from mazes.core.network import is_number
from mazes.running import graph_judge as rules
from mazes.running.conventions.adapter import SHORT
from mazes.running.graph_judge import Wrong
from mazes.running.judge import Answer, Demands, Problem, Wording, judge, route_cost, walk

_ORDERED = rules.order, rules.visits, rules.visits_by_level


class Response(NamedTuple):
    """What one function gave on one maze or graph."""

    value: Any  # as plain data
    place: Callable[[Any], Cell | None]  # the cell or vertex that an item of it is, if it is one
    wording: Wording
    answer: Answer | None = None  # if it is one that the judge knows


def difference(
    problem: Problem, theirs: Response, right: Response, demands: Demands
) -> Wrong | None:
    if theirs.answer and right.answer and right.answer.claims:
        return _between_claims(problem, theirs, right)
    if theirs.answer and right.answer and not theirs.answer.claims:
        return _between_routes(problem.space, theirs.answer, right.answer, theirs.wording, demands)
    return _between_values(problem.space, theirs, right, demands, is_costed=False)


def _unequal(theirs: Any, right: Any) -> Wrong:
    given, wanted = SHORT.repr(theirs), SHORT.repr(right)
    return Wrong(Flaw.DIFFERENT, f"it gives {given}, but the reference gives {wanted}.")


def _between_claims(problem: Problem, theirs: Response, right: Response) -> Wrong | None:
    """If the reference gives one of several best answers, any will do; but not any order."""
    assert theirs.answer and right.answer
    given, wanted = dict(theirs.answer.claims), dict(right.answer.claims)
    if wanted.keys().isdisjoint(_ORDERED) and not judge(problem, right.answer).flaw:
        verdict = judge(problem, theirs.answer)
        return Wrong(verdict.flaw, verdict.reason) if verdict.flaw else None
    pairs = [(given[rule], wanted[rule]) for rule in wanted if rule in given]
    pairs = pairs or [(theirs.answer.claims[0].value, right.answer.claims[0].value)]
    return next((_unequal(*pair) for pair in pairs if not _is_equal(*pair)), None)


def _between_routes(
    space: Space, theirs: Answer, right: Answer, wording: Wording, demands: Demands
) -> Wrong | None:
    if theirs.found != right.found:
        if theirs.found:
            return Wrong(Flaw.DIFFERENT, "it found a route, but the reference did not.")
        return Wrong(Flaw.DIFFERENT, f"{wording.no_route}, but the reference found one.")
    can_be_walked = not right.route or not walk(space, right.route).flaw
    if theirs.route and can_be_walked and (verdict := walk(space, theirs.route, wording)).flaw:
        return Wrong(verdict.flaw, verdict.reason)

    def costs(answer: Answer) -> list[float]:
        """That of its route, and then any that it states."""
        route, lengths = answer.route, [stated.length for stated in answer.stated]
        if not route:
            return [] if answer.length is None else [answer.length]
        by_moves = demands.shortest or not can_be_walked
        return [len(route) - 1 if by_moves else route_cost(space, route), *lengths]

    given, wanted = costs(theirs), costs(right)
    if not wanted:
        return None
    if not given:
        return Wrong(Flaw.DIFFERENT, "it says only yes, but the reference gives more.")
    has_own_rule = len(given) > 1 and len(wanted) > 1 and wanted[0] != wanted[1]
    for at in [-1] if has_own_rule else [0, -1]:
        if not _is_equal(given[at], wanted[at]):
            both = f"{amount(given[at])}, but the reference's to {amount(wanted[at])}"
            return Wrong(Flaw.DIFFERENT, f"its answer comes to {both}.")
    return None


def _between_values(
    space: Space, theirs: Response, right: Response, demands: Demands, is_costed: bool
) -> Wrong | None:
    """A route that `is_costed` has a number beside it, which alone is compared."""
    given, wanted = theirs.value, right.value
    if _is_equal(given, wanted):
        return None
    if (best := _route_in(right, space)) and (route := _places_in(theirs)):
        route = route[::-1] if route[0] == space.goal else route
        if is_costed:
            verdict = walk(space, route, theirs.wording)
            return Wrong(verdict.flaw, verdict.reason) if verdict.flaw else None
        return _between_routes(
            space, Answer(True, route), Answer(True, best), theirs.wording, demands
        )
    if isinstance(given, list) and isinstance(wanted, list) and len(given) == len(wanted) <= 4:
        has_cost = any(map(is_number, wanted))
        for one, other in zip(given, wanted, strict=True):
            parts = theirs._replace(value=one), right._replace(value=other)
            if wrong := _between_values(space, *parts, demands, has_cost):
                return _unequal(given, wanted) if wrong.flaw is Flaw.DIFFERENT else wrong
        return None
    return _unequal(given, wanted)


def _places_in(reply: Response) -> list[Any]:
    places = list(map(reply.place, reply.value)) if isinstance(reply.value, list) else []
    return [] if None in places else places


def _route_in(reply: Response, space: Space) -> list[Any]:
    """From start to goal, if that is what it is."""
    places = _places_in(reply)
    return next((it for it in (places, places[::-1]) if it and not walk(space, it).flaw), [])


def _is_equal(a: Any, b: Any) -> bool:
    """But for rounding."""
    if is_number(a) and is_number(b):
        return bool(a == b) or (float in (type(a), type(b)) and isclose(a, b, abs_tol=1e-9))
    if isinstance(a, list) and isinstance(b, list):
        return len(a) == len(b) and all(map(_is_equal, a, b))
    if isinstance(a, dict) and isinstance(b, dict):
        return a.keys() == b.keys() and all(_is_equal(a[key], b[key]) for key in a)
    return bool(a == b)
