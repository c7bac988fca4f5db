"""A GraphPlan says where each box, line, arrow and weight of a graph goes, in characters."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from math import atan2, dist, sqrt, tau

from mazes.core.grid import Cell, Point, Size
from mazes.core.network import Network, Vertex
from mazes.render.graphs import curves, positions
from mazes.render.graphs import detail as details
from mazes.render.graphs.curves import Curve, NameBox
from mazes.render.graphs.detail import DETAILS, FULL, SHORT, Detail
from mazes.render.graphs.fitting import Link, Tidier, apart
from mazes.render.plan import CLOSE, FINE, OVERVIEW
from mazes.render.views import ARROWS

_SMALL = 100  # vertices: more are not tidied, and need more room, as they lie unevenly
_ROOMY, _AIRY = 1.7, 5  # times the room that a graph needs: to be read at ease, and at most
_WHOLE_NAMES = Detail(80)
_STRETCH = 1.8  # by which a map may be wider or taller than it should be
_LONGEST = 400_000  # characters in all the lines of a plan that is larger than its window


@dataclass(slots=True)
class DrawnLink:
    """A link as it is drawn."""

    link: Link
    points: Curve
    dots: dict[Cell, int]  # the characters that it passes through, in order
    arrow: tuple[Cell, str] | None = None
    spot: Cell | None = None  # where its weight begins, if there is room for that


@dataclass(frozen=True, eq=False)
class GraphPlan:
    network: Network
    zoom: int
    characters: Size
    detail: Detail | None  # None if the vertices are dots
    boxes: list[NameBox]
    centres: list[Point]
    wires: list[DrawnLink]

    def place(self, vertex: Vertex) -> tuple[int, int]:
        """The column and line of a vertex's middle."""
        x, y = self.centres[self.network.numbers[vertex]]
        return int(x), int(y)

    def next_vertex(self, vertex: Vertex, way: Cell) -> Vertex:
        """The nearest that lies in that direction, or else the same one."""
        x, y = self.centres[self.network.numbers[vertex]]
        turned = [complex(u - x, 2 * (v - y)) / complex(*way) for u, v in self.centres]
        ahead = [
            (gap.real + 2 * abs(gap.imag), at) for at, gap in enumerate(turned) if gap.real > 0
        ]
        return self.network.vertices[min(ahead)[1]] if ahead else vertex

    def vertex_at(self, column: int, line: int) -> Vertex:
        """The one that is drawn there, or just beside there; or None."""

        def gap(box: NameBox) -> int:
            return max(0, box.x - column, column - box.x - box.width + 1) + 2 * abs(box.y - line)

        nearest = min(self.boxes, key=gap)
        return self.network.vertices[self.boxes.index(nearest)] if gap(nearest) < 3 else None

    def links_at(self, column: int, line: int) -> list[int]:
        """The numbers of those that pass there or just beside there, the nearest first."""

        def gap(wire: DrawnLink) -> int:
            x, y = wire.spot or (0, 0)
            weight = [(x + at, y) for at in range(len(wire.link.label)) if wire.spot]
            if (column, line) in weight:
                return -1
            return min((abs(u - column) + 2 * abs(v - line) for u, v in wire.dots), default=3)

        gaps = sorted((gap(wire), number) for number, wire in enumerate(self.wires))
        return [number for distance, number in gaps if distance < 3]


def best_detail(network: Network, size: Size) -> Detail | None:
    times = 1 if len(network.vertices) <= _SMALL else _ROOMY
    return next((each for each in DETAILS if details.fits(network, each, size, times)), None)


def closest(network: Network, size: Size) -> int:
    """The closest zoom at which all of it fits."""
    detail = best_detail(network, size)
    if detail is None:
        return OVERVIEW
    return CLOSE if detail == FULL else FINE


def is_roomy(network: Network, size: Size) -> bool:
    return details.fits(network, FULL, size, _ROOMY)


@lru_cache(maxsize=8)
def plan_for(network: Network, size: Size, zoom: int) -> GraphPlan:
    """It fits the window, unless the zoom is closer than that allows."""
    if zoom != OVERVIEW:
        detail = best_detail(network, size)
        if detail is None or zoom < closest(network, size):
            detail = FULL if zoom == CLOSE else SHORT
            plan = _with_boxes(network, _own_size(network, detail), detail, zoom)
        else:
            spare = size[0] * size[1] / (_AIRY * details.room_needed(network, detail))
            smaller = max(40, size[0] / sqrt(spare)), max(15, size[1] / sqrt(spare))
            fitting = min(size[0], round(smaller[0])), min(size[1], round(smaller[1]))
            plan = _with_boxes(network, fitting, detail, zoom)
        if plan:
            return plan
    return _with_dots(network, size, zoom)


@lru_cache(maxsize=2)
def plan_for_picture(network: Network) -> GraphPlan:
    """For a picture, which has no window to fit, and no one waiting for its first frame."""
    if len(network.vertices) <= _SMALL:
        plan = _with_boxes(network, _own_size(network, _WHOLE_NAMES), _WHOLE_NAMES, CLOSE, effort=4)
        if plan:
            return plan
    return _with_dots(network, (100, 40), OVERVIEW)


def _own_size(network: Network, detail: Detail) -> Size:
    """One in which it can be read at ease."""
    is_small = len(network.vertices) <= _SMALL
    area = max(900, details.room_needed(network, detail) * (2 if is_small else 8))
    shape = positions.extent(positions.free_places(network)) if network.points else 0j
    wide = 2 * min(3, max(0.6, shape.real / shape.imag)) if shape.imag else 4
    widest = max(details.widths_of(network, detail))
    return max(2 * widest, round(sqrt(area * wide))), round(sqrt(area / wide))


def _shares(
    network: Network, size: Size, widest: int, stretch: float
) -> tuple[Size, Curve, complex]:
    """The size that it takes, each vertex's share across and down, and the way its edges flow."""
    width, height = size
    if rows := positions.levels(network):
        downward = len(rows) * (widest + 4) > width and 2 * len(rows) <= height + 1
        places, flow = positions.level_places(rows, downward), 1j if downward else 1
    else:
        places, flow = positions.free_places(network), 0
    corner, extent = positions.top_left(places), positions.extent(places)
    if extent.real and extent.imag and network.points:
        wide = 2 * extent.real / extent.imag  # columns for each line
        width = min(width, max(widest, round(height * wide * stretch)))
        height = min(height, max(3, round(width / wide * stretch)))
    shares = [
        (_share((place - corner).real, extent.real), _share((place - corner).imag, extent.imag))
        for place in places
    ]
    return (width, height), shares, flow


def _share(part: float, whole: float) -> float:
    return part / whole if whole > 1e-300 else 0.5


def _with_dots(network: Network, size: Size, zoom: int) -> GraphPlan:
    (width, height), shares, _ = _shares(network, size, 1, stretch=1)
    centres = [(0.01 + x * (width - 0.02), 0.01 + y * (height - 0.02)) for x, y in shares]
    wires = []
    for link in details.links_of(network):
        points = [centres[link.a], centres[link.b]]
        wires.append(DrawnLink(link, points, curves.braille(points)))
    boxes = [NameBox(int(x), int(y), 1) for x, y in centres]
    return GraphPlan(network, zoom, (width, height), None, boxes, centres, wires)


def _with_boxes(
    network: Network, size: Size, detail: Detail, zoom: int, effort: int = 1
) -> GraphPlan | None:
    widths, links = details.widths_of(network, detail), details.links_of(network)
    is_small = len(widths) <= _SMALL
    size, shares, flow = _shares(network, size, max(widths), 9 if len(widths) < 13 else _STRETCH)
    wanted = [
        NameBox(round(x * (size[0] - width)), round(y * (size[1] - 1)), width)
        for (x, y), width in zip(shares, widths, strict=True)
    ]
    if sum(dist(wanted[link.a][:2], wanted[link.b][:2]) for link in links) > _LONGEST:
        return None
    if not (boxes := apart(wanted, size)):
        return None
    if is_small:
        written = links if detail.weights else [link._replace(label="") for link in links]
        boxes = Tidier(network, boxes, wanted, written, size, flow).tidy(effort)
    wires = [_wire(link, boxes[link.a], boxes[link.b], network.directed) for link in links]
    if detail.weights:
        _place_weights(wires, boxes, size)
    centres = [(box.x + box.width / 2, box.y + 0.5) for box in boxes]
    return GraphPlan(network, zoom, size, detail, boxes, centres, wires)


def _wire(link: Link, a: NameBox, b: NameBox, directed: bool) -> DrawnLink:
    leaves, enters = curves.anchors(a, b)
    shape = enters - leaves, b.y - a.y, link.bowed
    points = [(leaves + x, a.y + y) for x, y in curves.curve(*shape)]
    moved = (((leaves + x, a.y + y), dots) for (x, y), dots in curves.characters(*shape).items())
    wire = DrawnLink(
        link, points, {at: dots for at, dots in moved if not (a.has(*at) or b.has(*at))}
    )
    if directed and wire.dots:
        tip = next(reversed(wire.dots))
        (x, y), (u, v) = points[-2:]
        across, down = u - x, 2 * (v - y)
        if tip[1] != b.y:  # however shallow its line, it must point at the box, and not past it
            down = max(abs(down), abs(across)) * (b.y - tip[1])
        wire.arrow = tip, ARROWS[round(atan2(across, -down) / tau * 8) % 8]
    return wire


def _place_weights(wires: list[DrawnLink], boxes: list[NameBox], size: Size) -> None:
    """Each as near to the middle of its line as it can be without hiding anything."""
    taken = {(box.x + x, box.y) for box in boxes for x in range(box.width)}
    taken.update(wire.arrow[0] for wire in wires if wire.arrow)
    lines = Counter(at for wire in wires for at in wire.dots)
    for wire in sorted(wires, key=lambda wire: len(wire.dots)):
        long, middle, choices = len(wire.link.label), wire.points[len(wire.points) // 2], []
        if not long:
            continue
        for x, y in wire.dots:
            for left in {x - long // 2, x, x - long + 1, x + 1, x - long}:
                cells = {(left + column, y) for column in range(long)}
                if 0 <= left <= size[0] - long and 0 <= y < size[1] and taken.isdisjoint(cells):
                    astray = abs(left + long / 2 - middle[0]) + 2 * abs(y + 0.5 - middle[1])
                    choices.append((astray + _harm(wire, cells, lines), left, y))
        if choices:
            _, left, y = min(choices)
            wire.spot = left, y
            taken.update((left + column, y) for column in range(-1, long + 1))


def _harm(wire: DrawnLink, cells: set[Cell], lines: Counter[Cell]) -> int:
    """What it costs to write a weight on these characters, in columns away from its middle."""
    harm = 10 * sum(lines[at] - (at in wire.dots) for at in cells)  # for hiding other lines
    if cells >= wire.dots.keys():  # some of its own must show
        harm += 10
    if cells.isdisjoint(wire.dots):  # beside its line is less clear than on it
        harm += 8
    return harm
