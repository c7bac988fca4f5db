"""How much is written of a graph's vertices and edges, and how much room that takes."""

from collections import defaultdict
from functools import lru_cache
from math import sqrt
from typing import NamedTuple

from mazes.core.errors import plain_amount
from mazes.core.grid import Size, cell_name
from mazes.core.network import Network
from mazes.render import text
from mazes.render.graphs.fitting import Link


class Detail(NamedTuple):
    letters: int  # of a name, at most
    numbers: bool = True
    weights: bool = True  # if not, they show only round the current vertex
    padding: int = 1  # on each side


_DOTTED = 8  # letters: a name that is cut to fewer has no room to say so

# As room runs out, each gives way to the next. After the last, the vertices are dots.
FULL, SHORT = Detail(24), Detail(4, numbers=False)
DETAILS = [FULL, Detail(12), Detail(8), Detail(8, False), SHORT, Detail(4, False, padding=0)]
DETAILS.append(Detail(4, False, False, 0))


@lru_cache(maxsize=4)
def links_of(network: Network) -> list[Link]:
    """In the order of their numbers. Parallel edges share a line, which has all their weights."""
    weights = defaultdict(list)
    for a, b, weight in network.edges:
        weights[network.link(a, b)].append(weight)
    links = []
    for (a, b), number in network.links.items():
        least = sorted(weights[number])
        label = "/".join([*map(plain_amount, least[:2]), "…"][: len(least)])
        if not network.weighted:
            label = f"×{len(least)}" if len(least) > 1 else ""
        links.append(Link(a, b, a != b and (b, a) in network.links, label))
    return links


@lru_cache(maxsize=4)
def number_room(network: Network) -> int:
    """Columns for a vertex's number: about what a long route costs."""
    weights = [weight for _, _, weight in network.edges] or [1]
    cost = sum(map(abs, weights)) / len(weights) * 2 * sqrt(len(network.vertices))
    room = len(plain_amount(round(cost)))
    if cost < 100 and any(weight % 1 for weight in weights):
        room += 3
    return min(8, max(room + bool(network.negative), len(str(len(network.vertices)))))


@lru_cache(maxsize=16)
def names_of(network: Network, letters: int) -> list[str]:
    """As short as that, if they can then still be told apart."""
    names = [text.clean(cell_name(vertex)) for vertex in network.vertices]
    while True:
        for shorten in _beginning, _both_ends:
            short = [shorten(name, letters) if len(name) > letters else name for name in names]
            if len(set(short)) == len(set(names)):
                return short
        letters += 1


def _beginning(name: str, letters: int) -> str:
    """The beginning of a number would be taken for another number."""
    if name[letters - 1].isdigit():
        return _both_ends(name, letters)
    return name[:letters].rstrip() if letters < _DOTTED else name[: letters - 1] + "…"


def _both_ends(name: str, letters: int) -> str:
    first = 0 if name.isdigit() else (letters - 1) // 2
    return name[:first] + "…" + name[first + 1 - letters :]


@lru_cache(maxsize=16)
def widths_of(network: Network, detail: Detail) -> list[int]:
    more = 2 * detail.padding + (number_room(network) + 1 if detail.numbers else 0)
    return [max(1, text.width(name)) + more for name in names_of(network, detail.letters)]


@lru_cache(maxsize=16)
def room_needed(network: Network, detail: Detail) -> int:
    """In characters, if it were packed as tightly as can still be read."""
    boxes = sum(3 * (width + 2) for width in widths_of(network, detail))
    per_line = 8 if network.directed else 5
    labels = sum(2 * len(link.label) for link in links_of(network)) if detail.weights else 0
    return boxes + labels + per_line * len(network.links)


def fits(network: Network, detail: Detail, size: Size, times: float = 1) -> bool:
    """Whether a window has that many times the room that it needs."""
    if 9 * len(network.vertices) > size[0] * size[1]:  # which is much quicker to tell
        return False
    is_narrow = max(widths_of(network, detail)) > size[0]
    return not is_narrow and times * room_needed(network, detail) <= size[0] * size[1]
