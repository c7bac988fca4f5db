"""Where a graph's vertices would best lie, before there is a window to fit them into.

A place is a complex number: across, and then down.
"""

from cmath import phase, rect
from functools import lru_cache
from graphlib import CycleError, TopologicalSorter
from itertools import combinations, pairwise
from math import sqrt

from mazes.core.network import Network, hops
from mazes.core.rng import Rng

_ALL_PAIRS, _PIVOTS = 60, 12  # past so many vertices, each is placed against a few of the others
_MOST_ROUNDS, _MOST_MOVES = 30, 200_000
_WIDE = 2.5  # the shape in which the pieces of a graph are packed


@lru_cache(maxsize=4)
def free_places(network: Network) -> list[complex]:
    """Its own positions; or else each piece is spread out by itself, and they are put in rows."""
    if network.points:
        return [complex(x, -y) for x, y in network.points]
    pieces = [_spread(network, piece) for piece in sorted(network.pieces, key=len, reverse=True)]
    sizes = [extent(list(piece.values())) + 1 + 1j for piece in pieces]
    width = sqrt(_WIDE * sum(size.real * size.imag for size in sizes))
    places = [0j] * len(network.vertices)
    corner, bottom = 0j, 0.0
    for piece, size in zip(pieces, sizes, strict=True):
        if corner.real and corner.real + size.real / 2 > width:
            corner = complex(0, bottom)
        shift = corner - top_left(list(piece.values()))
        for at, place in piece.items():
            places[at] = place + shift
        corner, bottom = corner + size.real, max(bottom, corner.imag + size.imag)
    return places


def top_left(places: list[complex]) -> complex:
    return complex(min(place.real for place in places), min(place.imag for place in places))


def extent(places: list[complex]) -> complex:
    return -top_left([-place for place in places]) - top_left(places)


def _spread(network: Network, piece: list[int]) -> dict[int, complex]:
    """Stress, by stochastic gradient descent (Zheng, Pawar and Goodman, 2018).

    Two vertices at a time are moved towards being as far apart as they are in moves.
    """
    if len(piece) < 3:
        return {at: complex(place) for place, at in enumerate(piece)}
    rng, near = Rng(0, "layout"), {at: network.beside(at) for at in piece}
    far = _pivots(near, len(piece) if len(piece) <= _ALL_PAIRS else _PIVOTS)
    a, b, c, d = [*far.values(), *far.values()][:4]
    places = {
        at: complex(a[at] - b[at] + rng.random(), c[at] - d[at] + rng.random()) / 2 for at in piece
    }
    # Each is a vertex, another, the moves between them, and the other's share of a correction.
    if len(far) == len(piece):
        pairs = [(one, other, far[one][other], 0.5) for one, other in combinations(piece, 2)]
    else:
        pairs = [(at, pivot, far[pivot][at], 0) for pivot in far for at in piece if at != pivot]
        pairs += [(at, other, 1, 0.5) for at in piece for other in near[at] if at < other]
        pairs += [(one, other, 2, 0.5) for at in piece for one, other in pairwise(near[at])]
    rng.shuffle(pairs)
    share = len(piece) / len(network.vertices)
    rounds, boldest = int(min(_MOST_ROUNDS, share * _MOST_MOVES / len(pairs))), max(a.values()) ** 2
    for done in range(rounds):
        boldness = boldest * (0.1 / boldest) ** ((done + 1) / rounds)
        for one, other, moves, others_share in pairs:
            gap = places[one] - places[other] or 0.01j
            error = (gap - gap * moves / abs(gap)) * min(1, boldness / moves / moves)
            places[one] -= error * (1 - others_share)
            places[other] += error * others_share
    return _laid_flat(places)


def _pivots(near: dict[int, list[int]], most: int) -> dict[int, dict[int, int]]:
    """Some vertices, each as far as can be from those before, with its moves to every other."""
    nearest = hops(near.__getitem__, next(iter(near)))
    found: dict[int, dict[int, int]] = {}
    while len(found) < most:
        pivot = max(nearest, key=nearest.__getitem__)
        moves = hops(near.__getitem__, pivot)
        nearest = {at: min(nearest[at], moves[at]) for at in near} if found else moves
        found[pivot] = moves
    return found


def _laid_flat(places: dict[int, complex]) -> dict[int, complex]:
    """Turned so that its length lies across, with its first vertex on the left."""
    middle = sum(places.values()) / len(places)
    turn = rect(1, -phase(sum((place - middle) ** 2 for place in places.values())) / 2)
    if ((places[min(places)] - middle) * turn).real > 0:
        turn = -turn
    return {at: (place - middle) * turn for at, place in places.items()}


@lru_cache(maxsize=4)
def levels(network: Network) -> list[list[int]] | None:
    """The vertices in levels, so that every edge leads to a later one; if that can be."""
    if not network.directed or network.points or not network.edges:
        return None
    try:
        order = list(TopologicalSorter(dict(enumerate(network.backward))).static_order())
    except CycleError:
        return None
    level: dict[int, int] = {}
    for at in order:
        level[at] = max((level[before] + 1 for before in network.backward[at]), default=0)
    for at in reversed(order):  # a vertex that nothing leads to waits until it is needed
        if network.onward[at] and not network.backward[at]:
            level[at] = min(level[after] for after in network.onward[at]) - 1
    rows: list[list[int]] = [[] for _ in range(max(level.values()) + 1)]
    for at in sorted(level):
        rows[level[at]].append(at)
    # Each vertex goes where its neighbours are on average, which untangles the edges.
    aside = {at: (place + 0.5) / len(row) for row in rows for place, at in enumerate(row)}
    for row in (rows + rows[::-1]) * 3:
        row.sort(key=lambda at: _mean([aside[near] for near in network.beside(at) or [at]]))
        aside.update((at, (place + 0.5) / len(row)) for place, at in enumerate(row))
    return rows


def _mean(numbers: list[float]) -> float:
    return sum(numbers) / len(numbers)


def level_places(rows: list[list[int]], downward: bool) -> list[complex]:
    places = {}
    for level, row in enumerate(rows):
        for place, at in enumerate(row):
            aside = (place + 0.5) / len(row)
            if len(row) == 1 and 0 < level < len(rows) - 1:  # a zigzag leaves room for long edges
                aside = 0.3 if level % 2 else 0.7
            places[at] = complex(aside, level) if downward else complex(level, aside)
    return [places[at] for at in sorted(places)]
