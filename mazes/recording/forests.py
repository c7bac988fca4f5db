"""Colours for forests that grow and merge, as in Kruskal's algorithm: those that touch differ."""

from array import array
from collections import Counter, deque
from collections.abc import Callable, Iterable, Sequence
from itertools import chain

from mazes.core.step import GROUP, GROUPS

_COLOURS = range(GROUP, GROUP + GROUPS)
# Six colours are enough for any maze, but not for every graph. So one merge may change only so
# many forests' colours, after which two that touch are left the same.
_MOST_CHANGES = 12

_Around = Callable[[int], Iterable[int]]


class Forests:
    """Cells go by their indexes. A forest's number is one more than that of one of its cells."""

    def __init__(
        self, cells: int, linked: _Around, beside: _Around | None, paint: Callable[[int, int], None]
    ) -> None:
        """With no `beside`, forests that touch may share a colour, which is much quicker."""
        self._linked, self._beside, self._paint = linked, beside, paint
        self._forest_of = array("i", [0]) * cells  # 0 for none
        self._size = array("i", [0]) * (cells + 1)
        self._colour = bytearray(cells + 1)
        self._is_found = bytearray(cells)  # all False, except during `_spread`
        self._users = Counter[int]()  # how many forests have each colour

    def join(self, ends: list[int]) -> None:
        """Make one forest of all that is linked to these cells. The largest keeps its colour."""
        largest = max((self._forest_of[at] for at in ends), key=self._size.__getitem__)
        forest = largest or ends[0] + 1
        if not self._colour[forest]:
            self._set_colour(forest, self._rarest())
        added = self._spread(ends, lambda at: self._forest_of[at] != forest)
        for at in added:
            self._set_colour(self._forest_of[at], 0)  # that forest is no more
            self._forest_of[at] = forest
        for at in chain(ends, added):
            self._paint(at, self._colour[forest])
        self._size[forest] += len(added)
        is_shared, rarest = self._users[self._colour[forest]] > 1, self._rarest()
        if is_shared and not self._users[rarest]:  # so that the last few forests all differ
            self._repaint(forest, self._cells(forest), rarest)
        for other in self._touching(added):
            if other != forest and self._colour[other] == self._colour[forest]:
                self._recolour(min(forest, other, key=self._size.__getitem__))

    def _recolour(self, first: int) -> None:
        """Give a forest a colour that none beside it has. Small ones make way if they must."""
        waiting, done = deque([first]), set[int]()
        while waiting and len(done) < _MOST_CHANGES:
            done.add(forest := waiting.popleft())
            cells = self._cells(forest)
            others = [other for other in self._touching(cells) if other != forest]
            colour = self._best_colour(others, done)
            self._repaint(forest, cells, colour)
            waiting += [it for it in others if self._colour[it] == colour and it not in done]

    def _best_colour(self, others: list[int], done: set[int]) -> int:
        """The one that makes the fewest cells of these others change, and none that just did."""

        def harm(colour: int) -> tuple[bool, int, int]:
            alike = [other for other in others if self._colour[other] == colour]
            cells = sum(self._size[other] for other in alike)
            return not done.isdisjoint(alike), cells, self._users[colour]

        return min(_COLOURS, key=harm)

    def _repaint(self, forest: int, cells: Sequence[int], colour: int) -> None:
        self._set_colour(forest, colour)
        for at in cells:
            self._paint(at, colour)

    def _set_colour(self, forest: int, colour: int) -> None:
        if old := self._colour[forest]:
            self._users[old] -= 1
        if colour:
            self._users[colour] += 1
        self._colour[forest] = colour

    def _rarest(self) -> int:
        return min(_COLOURS, key=self._users.__getitem__)

    def _cells(self, forest: int) -> Sequence[int]:
        return self._spread([forest - 1], lambda at: self._forest_of[at] == forest)

    def _spread(self, firsts: list[int], is_wanted: Callable[[int], bool]) -> Sequence[int]:
        """The wanted cells that links lead to from these."""
        found, is_found = array("i"), self._is_found  # a list and a set would be far larger

        def add(cells: Iterable[int]) -> None:
            for at in cells:
                if not is_found[at] and is_wanted(at):
                    is_found[at] = True
                    found.append(at)

        add(firsts)
        for at in found:  # which grows, like a queue
            add(self._linked(at))
        for at in found:
            is_found[at] = False
        return found

    def _touching(self, cells: Sequence[int]) -> list[int]:
        if not self._beside:
            return []
        forests = {self._forest_of[near] for at in cells for near in self._beside(at)}
        return sorted(forests - {0})
