"""The clues by which a way to read a file as a graph is scored, against reading it as a maze."""

from collections import Counter

from mazes.core.graph import Graph, network_of
from mazes.formats.graphs.rows import GraphReading
from mazes.recognise.graphs import WrittenEdge, number_in
from mazes.recognise.scorer import Clue

# The score of "it is a maze": if it opens as one with a route, with none, or not at all.
WALKABLE, BLOCKED, REFUSED = 1.9, 1.5, 1.0
_SAMPLE = 2000  # edges that the clues look at


def _sample(reading: GraphReading) -> list[WrittenEdge]:
    return reading.written.edges[:_SAMPLE]


def _has_words(reading: GraphReading) -> bool:
    names = {str(end) for edge in _sample(reading) for end in edge[:2]}
    return len(names) > 1 and all(name[:1].isalpha() for name in names)


def _is_weighted(reading: GraphReading) -> bool:
    return any(about for _, _, about in _sample(reading))


def _repeats_a_few_symbols(reading: GraphReading) -> bool:
    """Read as edges, a narrow maze has loops, doubles or zeros, and every column is alike."""
    pairs = [(a, b) for a, b, _ in _sample(reading)]
    ends = Counter(str(end) for pair in pairs for end in pair)
    weights = _weights(reading)
    if reading.is_matrix:
        return False
    is_odd = "0" in weights or len({(a, b) for a, b in pairs if a != b}) < len(pairs)
    are_few = sum(times for _, times in ends.most_common(3)) >= 0.75 * ends.total()
    return is_odd and are_few and not (weights and weights.isdisjoint(ends))


def _has_only_words_for_weights(reading: GraphReading) -> bool:
    weights = _weights(reading)
    return bool(weights) and 2 * sum(number_in(it) is None for it in weights) > len(weights) + 1


def shares_no_vertex(reading: GraphReading) -> bool:
    ends = Counter(end for edge in _sample(reading) for end in edge[:2])
    return max(ends.values(), default=0) < 2 and not (_is_weighted(reading) or reading.errors)


def _hangs_together(reading: GraphReading) -> bool:
    pairs = [edge[:2] for edge in _sample(reading)]
    return bool(pairs) and not reading.is_matrix and len(network_of(Graph(pairs)).pieces) == 1


def _weights(reading: GraphReading) -> set[str]:
    return {str(about["weight"]) for _, _, about in _sample(reading) if "weight" in about}


def _is_symmetric(reading: GraphReading) -> bool:
    if not reading.is_matrix or len(reading.written.vertices) < 4:
        return False
    edges = {(a, b, about["weight"]) for a, b, about in reading.written.edges}
    return all((b, a, weight) in edges for a, b, weight in edges)


def _is_a_whole_network(reading: GraphReading) -> bool:
    """A small maze can be symmetric by chance, or by design, as a diagonal corridor is."""
    size = len(reading.written.vertices)
    pairs = [edge[:2] for edge in _sample(reading)]
    is_whole = len({a for a, _ in pairs}) >= min(size - 1, 40) and len(pairs) < size * (size - 1)
    return size > 4 and is_whole and _is_symmetric(reading)


def _has_loops(reading: GraphReading) -> bool:
    return reading.is_matrix and any(a == b for a, b, _ in reading.written.edges)


CLUES: list[Clue[GraphReading]] = [
    Clue("is a list", 0.9, lambda it: not it.is_matrix),
    Clue("is a long list", 1.2, lambda it: not it.is_matrix and len(it.written.edges) > 4),
    Clue("is one piece, or is counted", 0.5, lambda it: it.is_counted or _hangs_together(it)),
    Clue("says that it is a graph", 6, lambda it: it.says_so),
    Clue("has words for names", 1.5, _has_words),
    Clue("repeats a few symbols", -6, _repeats_a_few_symbols),
    Clue("could be any data", -6, lambda it: it.is_vague),
    Clue("has no number for a weight", -3, _has_only_words_for_weights),
    Clue("shares no vertex", -3, shares_no_vertex),
    Clue("is mostly other lines", -2, lambda it: len(it.strays) > 1 + len(_sample(it)) // 2),
    Clue("is a matrix", 0.6, lambda it: it.is_matrix),
    Clue("is a matrix with loops", -3, _has_loops),
    Clue("is a symmetric matrix", 0.6, _is_symmetric),
    Clue("is such a matrix of a whole network", 0.5, _is_a_whole_network),
    Clue("is a matrix of many weights", 1.5, lambda it: it.is_matrix and len(_weights(it)) > 3),
]
