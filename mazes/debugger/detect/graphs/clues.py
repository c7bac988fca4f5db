"""The clues that say whether a value is the run's graph. Its shape finds it, and moves confirm it.

A move is a change that is about one vertex, made while a variable holds a vertex joined to it.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cached_property
from itertools import pairwise
from math import inf
from typing import Any

from mazes.debugger.detect.graphs.watching import Change, HeldGraph, Keys
from mazes.debugger.trace.objects import GONE
from mazes.recognise.graph_forms import AdjacencyMatrix, EdgeList, Neighbours, Networkx, PairTable
from mazes.recognise.scorer import Clue

NOTHING = 1.5  # the score of "this run has no graph"
_NEARLY_ALWAYS = 0.9
Move = tuple[Any, Any]


class GraphCandidate:
    def __init__(self, reading: HeldGraph, changes: list[Change]) -> None:
        self.holder, self.found, self.values = reading
        self.form = self.found.form
        self.changes = [
            change
            for change in changes
            if change.step >= self.holder.whole and change.address not in self.holder.parts
        ]
        self.is_worked_in = any(
            change.step >= self.holder.whole and change.address in self.holder.parts
            for change in changes
        )
        self.arcs = {arc[:2] for arc in self.found.arcs}
        self.others: list[GraphCandidate] = []

    def joins(self, a: Any, b: Any) -> bool:
        return (a, b) in self.arcs or (b, a) in self.arcs

    def vertex(self, value: Any) -> Any:
        """None if it is none. True is not taken for 1."""
        return self.values.get(value) if type(value) in (int, str, bytes, tuple) else None

    def moves_in(self, changes: Iterable[Change], only: Keys | None = None) -> list[Move]:
        """Those of the one line and variable that make most, and make little else."""
        seen: dict[object, list[Move]] = defaultdict(list)
        for change in changes:
            held = [(key, self.vertex(value)) for key, value in change.hand.items()]
            held = [(key, vertex) for key, vertex in held if vertex is not None]
            for path, value in change.about.items():
                if only in (None, path) and (there := self.vertex(value)) is not None:
                    for key, here in held:
                        seen[change.place, path, key].append((here, there))
        best: list[Move] = []
        for pairs in seen.values():
            pairs = [pair for pair in pairs if pair[0] != pair[1]]
            joined = [pair for pair in pairs if self.joins(*pair)]
            if len(joined) >= _NEARLY_ALWAYS * len(pairs):
                best = max(best, list(dict.fromkeys(joined)), key=len)
        return best

    @cached_property
    def moves(self) -> list[Move]:
        """A loop over any list of pairs stores them, so there only a table by vertex counts."""
        changes = (change for change in self.changes if not change.is_in_row or change.key is GONE)
        return self.moves_in(changes, () if isinstance(self.form, EdgeList) else None)

    def beyond_chance(self, moves: list[Move]) -> float:
        size = len({end for pair in self.arcs for end in pair})
        chance = min(0.8, len(self.found.outline) / max(1, size * (size - 1) / 2))
        is_by_luck = type(self.found.vertices[0]) is int  # as small numbers fit almost anything
        return float(1 - chance ** max(0, len(moves) - is_by_luck))

    @property
    def is_list(self) -> bool:
        return isinstance(self.form, EdgeList | PairTable)


def _has_its_keys_for_neighbours(it: GraphCandidate) -> float:
    if isinstance(it.form, Networkx):
        return 1
    if not isinstance(it.form, Neighbours) or it.form.outer == "list":
        return 0
    tails, heads = ({arc[end] for arc in it.found.arcs} for end in (0, 1))
    return 1 if it.form.lists_all else min(1, 2.5 * len(heads & tails) / len(heads))


def _has_gaps(it: GraphCandidate) -> bool:
    return (
        isinstance(it.form, AdjacencyMatrix) and it.form.gap not in (0, -1) and not it.form.is_full
    )


def _runs_both_ways(it: GraphCandidate) -> bool:
    """A list of a knight's jumps does too, so a list needs moves as well."""
    return (
        it.found.is_symmetric and len(it.found.outline) > 2 and (not it.is_list or bool(it.moves))
    )


def _is_shortened(it: GraphCandidate) -> bool:
    """As by Floyd and Warshall, in it or in a copy."""
    lowered = (c for c in it.changes if c.is_in_row and _is_less(c.new, c.old))
    is_matrix = (
        isinstance(it.form, AdjacencyMatrix) and it.found.is_weighted and len(it.found.vertices) > 2
    )
    return is_matrix and (it.is_worked_in or any(lowered))


def _is_less(new: Any, old: Any) -> bool:
    return type(new) in (int, float) and type(old) in (int, float) and 0 < new < old <= inf


def _falls_apart(it: GraphCandidate) -> float:
    """Edges that share no ends are just pairs of numbers."""
    return max(0, 1 - len(it.found.outline) / (len(it.found.vertices) - 1)) if it.is_list else 0


def _has_spare_edges(it: GraphCandidate) -> bool:
    has_cycle = len(it.found.outline) >= len(it.found.vertices)
    return it.is_list and it.found.is_weighted and has_cycle and bool(it.moves)


def _is_merged(it: GraphCandidate) -> bool:
    """As in a union-find, where a vertex that led itself gets another for its leader."""
    merges = [c for c in it.changes if c.key == c.old != c.new and not c.is_in_row]
    are_vertices = (None not in (it.vertex(c.key), it.vertex(c.new)) for c in merges)
    return it.is_list and len(merges) > 1 and all(are_vertices)


def _is_spanned(it: GraphCandidate) -> bool:
    """Just enough of its edges to join every vertex are stored."""
    stored: dict[object, set[frozenset[Any]]] = defaultdict(set)
    for change in it.changes:
        for ends in pairwise(value for path, value in change.about.items() if path != (-1,)):
            if change.key is GONE and it.joins(*ends):
                stored[change.address].add(frozenset(ends))
    size = len(it.found.vertices)
    spans = (
        len(edges) == size - 1 and len(frozenset().union(*edges)) == size
        for edges in stored.values()
    )
    return it.is_list and len(it.found.outline) >= size and any(spans)


def _is_an_answer(it: GraphCandidate) -> bool:
    """Such as a tree or a table of routes: it came of moves through another graph."""
    return any(
        other.holder.whole < it.holder.whole
        and other.found.outline != it.found.outline
        and set(it.found.vertices) <= set(other.found.vertices)
        and (len(it.moves) < len(other.moves) or _is_shortened(other) or _is_merged(other))
        for other in it.others
    )


def _leaves_out_a_vertex(it: GraphCandidate) -> bool:
    """It is counted from 1, but the run marks 0 as it does the rest."""
    marks = (c for c in it.changes if c.key == 0 and type(c.key) is int and c.new != c.old)
    places = {change.place for change in it.changes if it.vertex(change.key) is not None}
    return getattr(it.form, "first", 0) == 1 and any(change.place in places for change in marks)


def _has_a_plainer_reading(it: GraphCandidate) -> bool:
    """Any two fields of the edge in hand look like a move, so moves can't tell its ends."""
    others = (other.found for other in it.others if other.holder is it.holder)
    return it.is_list and it.found.oddness > 0 and any(found.oddness == 0 for found in others)


def _has_records(it: GraphCandidate) -> bool:
    """Rows of one length are more likely a table of anything than lists of neighbours."""
    lengths = Counter(arc.tail for arc in it.found.arcs)
    is_even = len(set(lengths.values())) == 1 and len(lengths) == len(it.found.vertices)
    is_list = isinstance(it.form, Neighbours) and it.form.outer == "list" and not it.form.first
    return is_list and is_even and not it.found.is_symmetric


CLUES: list[Clue[GraphCandidate]] = [
    Clue("its keys are its neighbours", 2.8, _has_its_keys_for_neighbours),
    Clue("it has gaps where there is no edge", 2, _has_gaps),
    Clue("its edges run both ways", 1.2, _runs_both_ways),
    Clue("it has weights", 0.45, lambda it: it.found.is_weighted),
    Clue("the run moves along it", 3.5, lambda it: it.beyond_chance(it.moves)),
    Clue("it is a list of weighted edges with a cycle", 1.2, _has_spare_edges),
    Clue("its vertices are merged", 2.2, _is_merged),
    Clue("a spanning tree of it is stored", 2.2, _is_spanned),
    Clue("its routes are shortened", 2.3, _is_shortened),
    Clue("its vertices are odd", -4, lambda it: it.found.oddness),
    Clue("other fields make plainer vertices", -3, _has_a_plainer_reading),
    Clue("it falls apart", -6, _falls_apart),
    Clue("it is an answer", -4, _is_an_answer),
    Clue("its rows are records", -2.5, _has_records),
    Clue("it leaves out a vertex", -1, _leaves_out_a_vertex),
]
