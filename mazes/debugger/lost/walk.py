"""Walking a best route, to the first link that a search didn't use properly."""

from collections import deque
from enum import Enum, auto
from functools import cached_property
from itertools import pairwise
from math import inf, isclose
from typing import NamedTuple

from mazes.core.errors import Flaw
from mazes.core.grid import Cell
from mazes.debugger.lost.records import LayerChange
from mazes.debugger.lost.search import Arrival, Expansion, TracedSearch
from mazes.debugger.lost.truth import is_less, is_same
from mazes.running.judge import ROUNDING

_NOT_BEST = Flaw.TOO_LONG, Flaw.TOO_COSTLY
_MISCOUNTED = *_NOT_BEST, Flaw.TOO_SHORT, Flaw.MISCOUNTED
_UNANSWERED = Flaw.MISSED, Flaw.CRASH, Flaw.OUT_OF_LINES


class Mishap(Enum):
    NOT_TAKEN = auto()  # the link's first cell was left waiting
    NOT_REACHED = auto()  # it was expanded, but the next cell was not stored
    NOT_STORED = auto()  # that was stored, but not in the record's layer
    WRONG_NUMBER = auto()
    OVERWRITTEN = auto()  # by the record


class Break(NamedTuple):
    """The search came properly as far as `arrival`, and a good route goes on to `near`."""

    mishap: Mishap
    arrival: Arrival
    near: Cell
    expansion: Expansion | None = None
    record: LayerChange | None = None
    key: object = None  # of the wrong number in it


class Walk:
    """`reached` has the cells that the search came to properly."""

    def __init__(self, search: TracedSearch, flaw: Flaw) -> None:
        self.search, self._truth, self.flaw = search, search.truth, flaw
        truth, goal = search.truth, search.truth.goal
        self.wants_best = flaw in _NOT_BEST
        own = search.arrivals[goal][-1].way if goal and search.arrivals[goal] else []
        self._own_route = set(pairwise(arrival.cell for arrival in own))
        self.reached = {truth.start: search.first}
        self._breaks: list[Break] = []
        waiting = deque([search.first])
        while waiting:
            arrival = waiting.popleft()
            for near in truth.links[arrival.cell] if arrival.cell != goal else ():
                is_next = near not in self.reached and self._is_good(arrival.cell, near)
                if is_next and (onward := self._follow(arrival, near)):
                    self.reached[near] = onward
                    waiting.append(onward)

    @property
    def first_break(self) -> Break | None:
        """On the route that the run followed furthest. With no goal, the nearest to the start."""
        truth, goal = self._truth, self._truth.goal
        if goal and goal in self.reached:
            takes = self.search.taken.get(goal, [])
            is_late = takes and is_less(self.reached[goal].cost, takes[0].arrival.cost)
            is_left = self.flaw is Flaw.MISSED and not takes and self.search.has_frontier
            is_lost = is_left or (self.wants_best and is_late)
            return Break(Mishap.NOT_TAKEN, self.reached[goal], goal) if is_lost else None
        breaks = [it for it in self._breaks if it.near not in self.reached]
        far = truth.left if goal else truth.least
        return min(breaks, key=lambda it: far[it.near], default=None)

    def _is_good(self, cell: Cell, near: Cell) -> bool:
        """If any route will do, and the search reached the goal, its own route is walked."""
        if self.wants_best:
            return self._truth.is_best(cell, near) and self._truth.is_on_best_route(near)
        return (cell, near) in self._own_route if self._own_route else near in self._truth.left

    def _follow(self, arrival: Arrival, near: Cell) -> Arrival | None:
        search = self.search
        takes = [it for it in search.taken[arrival.cell] if self._will_do(it.arrival, arrival.cost)]
        if not takes:
            self._breaks.append(Break(Mishap.NOT_TAKEN, arrival, near))
            return None
        expansion = next((it for it in takes if near in it.found), takes[0])
        if onward := expansion.found.get(near):
            if fault := self._wrong_number(onward) or self._badly_kept(onward):
                self._breaks.append(Break(fault[0], arrival, near, expansion, *fault[1:]))
            return None if fault else onward
        cost = arrival.cost + self._truth.step(arrival.cell, near)
        if near == self._truth.goal and self._ends_in(expansion, near):
            return Arrival(near, expansion, cost)  # the goal needs no storing
        if not any(self._will_do(other, cost) for other in search.arrivals[near]):
            self._breaks.append(Break(Mishap.NOT_REACHED, arrival, near, expansion))
        return None

    def _will_do(self, arrival: Arrival, least: float) -> bool:
        return not (self.wants_best and is_less(least, arrival.cost))

    def _ends_in(self, expansion: Expansion, goal: Cell) -> bool:
        search = self.search
        is_stored = bool(search.arrivals[goal])
        is_last = expansion is search.expansions[-1]
        return is_last and not is_stored and self.flaw not in _UNANSWERED

    def base(self, record: LayerChange, key: object) -> float | None:
        """What the start has in this place, if that looks like a cost and not a mark."""
        firsts = (it.numbers for it in self.search.first.records if it.layer is record.layer)
        base = next((numbers[key] for numbers in firsts if key in numbers), None)
        is_mark = base == record.numbers[key] == 1 and record.layer.role != "numbers"
        return base if base in self._bases and not is_mark else None

    @cached_property
    def _bases(self) -> set[float]:
        """A script may count the start itself, as 1 or at its own cost."""
        start = self._truth.start
        return {0, 1, *(near[start] for near in self._truth.links.values() if start in near)}

    def _wrong_number(self, arrival: Arrival) -> tuple[Mishap, LayerChange, object] | None:
        """If none of its numbers is its cost. Others may be priorities or counters."""
        wrong = []
        for record in arrival.records if self.flaw in _MISCOUNTED else ():
            for key, number in record.numbers.items():
                base = self.base(record, key)
                if _is_near(number, arrival.cost) or _is_near(number - (base or 0), arrival.cost):
                    return None
                if base is not None:
                    wrong.append((Mishap.WRONG_NUMBER, record, key))
        return min(wrong, key=lambda it: it[2] is not None, default=None)  # a table's comes first

    def _badly_kept(self, arrival: Arrival) -> tuple[Mishap, LayerChange] | None:
        """If a table ends with a worse parent or number for the cell than this way gave it."""
        given = {it.layer.name: it for it in arrival.records}
        for last in {it.layer.name: it for it in self.search.records[arrival.cell]}.values():
            if self._is_worse(last, given.get(last.layer.name, last)):
                is_later = last.step >= arrival.records[0].step
                return Mishap.OVERWRITTEN if is_later else Mishap.NOT_STORED, last
        return None

    def _is_worse(self, last: LayerChange, given: LayerChange) -> bool:
        if last.parent and self.wants_best:
            return not self._truth.is_best(last.parent, last.cell)
        if last.parent:
            sources = (it.source for it in self.search.arrivals[last.cell])
            return all(source.cell != last.parent for source in sources if source)
        return self.wants_best and last.numbers.get(None, 0) > given.numbers.get(None, inf)


def _is_near(number: float, cost: float) -> bool:
    """A diagonal may be counted as 1.4."""
    return is_same(number, cost) or (cost % 1 != 0 and isclose(number, cost, rel_tol=ROUNDING))
