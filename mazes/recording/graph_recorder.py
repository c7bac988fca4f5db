"""A copy of a graph that records how each action of an algorithm changes the picture.

A step's `via` names an edge. With no mark, that edge becomes the way back from the step's vertex.
With Mark.DEAD it was tried and not used. With another mark, the edge and the vertex both take it.
"""

from collections.abc import Hashable
from typing import Any

from mazes.core.frontier import Priority
from mazes.core.graph import Graph
from mazes.core.network import Vertex
from mazes.core.step import GROUP, GROUPS, Mark, Step
from mazes.recording.forests import Forests
from mazes.recording.recorder import CLEAR, FRONTIER, VISITED, Recorder
from mazes.recording.recording import EDGES, LABELS, PARENTS
from mazes.running.algorithm import Algorithm
from mazes.running.counting import CountingGraph
from mazes.running.solution import WHOLE


class GraphRecorder(Recorder, CountingGraph):
    def __init__(self, graph: Graph) -> None:
        super().__init__(graph)
        self.edge_looks = bytearray(len(self._network.links))
        self._labelled = 0  # how many labels there have been
        self._colours: dict[Hashable, int] = {}  # of each group
        # With more edges than a flat map can have, too many forests touch for all to differ.
        is_sparse = len(self._network.links) <= 3 * len(self.looks)
        beside = self._network.beside if is_sparse else None
        self._forests = Forests(len(self.looks), self._kept_beside, beside, self.paint)
        self._before = -1  # the vertex that was expanded last
        self._moves: dict[int, int] | None = None  # BFS keeps no numbers, so we count for it
        self._ticks_by_step = False

    def watch(self, algorithm: Algorithm) -> None:
        self._ticks_by_step = algorithm.key in WHOLE
        if algorithm.key in WHOLE and algorithm.key != "prim":  # they keep no vertex waiting
            self.waiting = CLEAR
        self._moves = {-1: -1} if algorithm.key == "bfs" else None

    def show(self, step: Step) -> tuple[int, int]:
        if step.at is None:
            return -1, -1
        numbers = self._network.numbers
        at, via = numbers[step.at], numbers.get(step.via, -1)
        self.ticks += self._ticks_by_step
        link = self._link(via, at)
        if link is not None and step.mark == Mark.DEAD:
            if self.edge_looks[link] == CLEAR:
                self._paint_edge(link, Mark.DEAD)
        elif link is not None and step.mark == Mark.PATH and step.group is not None:
            self._paint_edge(link, Mark.PATH)
            self._merge([at, via], step.group)
        else:
            self._show_vertex(step, at)
            if link is not None:
                self._show_parent(at, via, link, step.mark or VISITED)
        label = step.label
        if self._moves is not None and at not in self._moves:
            label = self._moves[at] = self._moves[via] + 1
        if label is not None:
            self.piece.labels.append(label)
            self._labelled += 1
            self._set(LABELS, self.labels, at, self._labelled)
        return at, via

    def _show_vertex(self, step: Step, at: int) -> None:
        if step.mark is not None:
            self.paint(at, step.mark)
        elif step.group is not None:
            self.paint(at, self._colour_of(step.group))
        elif not self.looks[at]:
            self.paint(at, VISITED)

    def _show_parent(self, at: int, via: int, link: int, look: int) -> None:
        old = at + self.parents[at]
        dropped = None if old == at else self._link(old, at)
        # The old parent may be using the same edge, or it may be a part of the route by now.
        is_shared = old + self.parents[old] == at and not self.directed
        if dropped is not None and self.edge_looks[dropped] == VISITED and not is_shared:
            self._paint_edge(dropped, CLEAR)
        self._set(PARENTS, self.parents, at, via - at)
        self._paint_edge(link, look)

    def _link(self, via: int, at: int) -> int | None:
        """A search from the goal goes against the direction of its edges."""
        link = self._network.link(via, at)
        return self._network.link(at, via) if link is None else link

    def _paint_edge(self, link: int, look: int) -> None:
        self._set(EDGES, self.edge_looks, link, look)
        self.piece.marks.add(look)

    def _colour_of(self, group: Hashable) -> int:
        """Each new group gets the next colour."""
        return self._colours.setdefault(group, GROUP + len(self._colours) % GROUPS)

    def _merge(self, ends: list[int], group: Hashable) -> None:
        """Show all that kept edges join to these as one forest. A vertex as group is its root."""
        self._forests.join(ends)
        root, waiting = self._network.numbers.get(group, ends[0]), list(ends)
        while waiting:
            at = waiting.pop()
            if at + self.parents[at] != root:
                self._set(PARENTS, self.parents, at, root - at)
                waiting += self._kept_beside(at)

    def _kept_beside(self, at: int) -> list[int]:
        looks = self.edge_looks
        beside = self._network.beside(at)
        return [near for near in beside if looks[self._link(at, near) or 0] == Mark.PATH]

    def _around(self, vertex: Vertex, weights: list[dict[int, float]]) -> list[Vertex]:
        at = self._number(vertex)
        self.expanded += not self.looked[at]
        if at != self._before and not self._ticks_by_step:
            self._before = at
            self.ticks += 1
        if self.looks[at] in (CLEAR, FRONTIER):
            self.paint(at, VISITED)
        return super()._around(vertex, weights)

    def cells_in(self, item: Any, priority: Priority) -> tuple[int, int]:
        parts = list(item) if isinstance(item, tuple) and item not in self else [item]
        ends = [part for part in parts if part in self]
        # Where vertices are numbers, so is a cost. It is the part that is also in the priority.
        ranks = priority if isinstance(priority, tuple) else (priority,)
        costs = [place for place, part in enumerate(ends) if part in ranks]
        if costs and len(ends) == len(parts) > 1:
            del ends[costs[-1]]
        if len(ends) > 1:  # an edge
            return self._number(ends[1]), self._number(ends[0])
        return self._number(ends[0]) if ends else -1, -1
