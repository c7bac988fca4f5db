"""Make a random graph: points that are joined by edges that don't cross."""

from math import ceil, sqrt

from mazes.core.errors import MazeError
from mazes.core.graph import Graph, set_ends_of
from mazes.core.network import check_counts
from mazes.core.rng import Rng

USUAL_VERTICES = 12
_PITCH, _SHAKE = 100, 22  # under a quarter of the pitch, so four neighbours stay a convex shape
_EXTRA = 0.35  # the share that is kept of the edges that make loops


def random_graph(size: int, seed: int, ends: str = "corners") -> Graph:
    """The points of a wide lattice, shaken. A longer edge tends to weigh more, from 1 to 9."""
    if size < 1:
        raise MazeError(f"A graph can't have {size} vertices. Give 1 or more.")
    check_counts(size, 0)
    rng, columns = Rng(seed, "graph"), ceil(sqrt(1.8 * size))

    def shaken(place: int) -> int:
        return _PITCH * place + rng.randrange(-_SHAKE, _SHAKE + 1)

    points = [(shaken(at % columns), shaken(-(at // columns))) for at in range(size)]
    names = list(map(_letters, range(size)))
    edges = []
    for a, b in _some_pairs(size, columns, rng):
        (x, y), (u, v) = points[a], points[b]
        length = sqrt((x - u) ** 2 + (y - v) ** 2) / _PITCH
        edges.append((names[a], names[b], min(9, round(length * (3 + 3 * rng.random())))))
    graph = Graph(edges, vertices=names, positions=dict(zip(names, points, strict=True)))
    graph.origin = {"seed": seed}
    if ends == "random":
        rng.shuffle(places := list(names))
        set_ends_of(graph, places[0], places[-1])
    return graph


def _letters(number: int) -> str:
    """A, B and so on, then AA, as a spreadsheet counts. Digits would be taken for weights."""
    before, last = divmod(number, 26)
    return (_letters(before - 1) if before else "") + chr(ord("A") + last)


def _some_pairs(size: int, columns: int, rng: Rng) -> list[tuple[int, int]]:
    """A spanning tree of the lattice's sides and one diagonal of each square, and some more."""
    from mazes.generators.kruskal import UnionFind  # not sooner: it imports the whole library

    pairs = []
    for at in range(size):
        below = at + columns
        pairs.append((at, below))
        if (at + 1) % columns:
            pairs += [(at, at + 1), rng.choice([(at, below + 1), (at + 1, below)])]
    pairs = [pair for pair in pairs if pair[1] < size]
    rng.shuffle(pairs)
    forests, kept = UnionFind(), []
    for a, b in pairs:
        ours, theirs = forests.find(a), forests.find(b)
        if ours != theirs:
            forests.union(ours, theirs)
        if ours != theirs or rng.random() < _EXTRA:
            kept.append((a, b))
    return sorted(kept)
