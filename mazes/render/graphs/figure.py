"""A graph in real lines, for SVG, PNG, GIF and the web page. It is measured in pixels."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from math import dist
from typing import NamedTuple

from mazes.core.graph import network_of
from mazes.core.grid import Point
from mazes.core.network import Network
from mazes.render import palette as p
from mazes.render.graph_board import GraphBoard, box_paint, line_paint
from mazes.render.graphs import detail as details
from mazes.render.graphs.plan import DrawnLink, plan_for_picture
from mazes.render.graphs.view import label_of

COLUMN, LINE = 10, 22  # the size of a character of the plan
TYPE = 16  # and of the letters
_MARGIN = 18
_DOT, _TOKEN = 2.2, 7  # the radius of a vertex that has no room for its name

Rectangle = tuple[float, float, float, float]  # left, top, right and bottom


class DiagramLink(NamedTuple):
    """A link as it is in a picture."""

    points: list[Point]
    arrow: list[Point]  # a triangle, or nothing
    weight: str
    spot: Point  # the middle of that


class Diagram(NamedTuple):
    size: tuple[int, int]
    boxes: list[Rectangle]
    names: list[str]  # none, if the vertices are dots
    links: list[DiagramLink]


class PenLine(NamedTuple):
    points: list[Point]
    paint: int
    width: float  # 0 to fill it


class Tile(NamedTuple):
    box: Rectangle
    paint: int
    radius: float


class Words(NamedTuple):
    at: Point  # half-way up the letters
    text: str
    paint: int
    align: str = "middle"  # or "start", or "end"


@lru_cache(maxsize=2)
def figure_of(network: Network) -> Diagram:
    plan = plan_for_picture(network)
    boxes = []
    for box, centre in zip(plan.boxes, plan.centres, strict=True):
        x, y = _pixel(centre)
        across, down = (box.width * COLUMN / 2, LINE / 2 - 0.5) if plan.detail else (_DOT, _DOT)
        boxes.append((x - across, y - down, x + across, y + down))
    links = [_link(wire, boxes[wire.link.b]) for wire in plan.wires]
    names = details.names_of(network, plan.detail.letters) if plan.detail else []
    width, height = _pixel(plan.characters)
    return Diagram((round(width) + _MARGIN, round(height) + _MARGIN), boxes, names, links)


def cropped(figure: Diagram) -> Diagram:
    """Without the empty space around it, which a small screen can't spare."""
    corners = [corner for box in figure.boxes for corner in (box[:2], box[2:])]
    xs, ys = zip(*corners, *(point for link in figure.links for point in link.points), strict=True)
    left, top = min(xs) - _MARGIN, min(ys) - _MARGIN

    def moved(point: Point) -> Point:
        return round(point[0] - left, 1), round(point[1] - top, 1)

    boxes = [(*moved(box[:2]), *moved(box[2:])) for box in figure.boxes]
    links = [
        DiagramLink(list(map(moved, points)), list(map(moved, arrow)), weight, moved(spot))
        for points, arrow, weight, spot in figure.links
    ]
    size = round(max(xs) - left + _MARGIN), round(max(ys) - top + _MARGIN)
    return Diagram(size, boxes, figure.names, links)


def _pixel(point: Point) -> Point:
    return round(_MARGIN + point[0] * COLUMN, 1), round(_MARGIN + point[1] * LINE, 1)


def _link(wire: DrawnLink, head: Rectangle) -> DiagramLink:
    points, label = list(map(_pixel, wire.points)), wire.link.label
    if not (wire.spot or wire.arrow):
        return DiagramLink(points, [], "", points[0])
    along = [
        (x + (u - x) * step / steps, y + (v - y) * step / steps)
        for (x, y), (u, v) in pairwise(points)
        for steps in [int(dist((x, y), (u, v))) + 1]
        for step in range(steps)
    ]
    arrow, spot = [], points[0]
    outside = [(x, y) for x, y in along if not (head[0] < x < head[2] and head[1] < y < head[3])]
    if wire.arrow and len(outside) > 1:
        tip, tail = complex(*outside[-1]), complex(*outside[max(-len(outside), -10)])
        back = (tail - tip) / abs(tail - tip) * 12
        corners = tip, tip + back * (1 + 0.4j), tip + back * (1 - 0.4j)
        arrow = [(round(corner.real, 1), round(corner.imag, 1)) for corner in corners]
    if wire.spot:
        wanted = _pixel((wire.spot[0] + len(label) / 2, wire.spot[1] + 0.5))
        x, y = min(along, key=lambda point: dist(point, wanted))
        spot = round(x, 1), round(y, 1)
    return DiagramLink(points, arrow, label if wire.spot else "", spot)


def link_look(board: GraphBoard, link: int) -> tuple[int, float, int]:
    """An edge's paint, its width, and the paint of its weight."""
    paint = board.edge_paint(link)
    if paint in (p.FLOOR, p.DEAD):
        return line_paint(paint), 1.2, p.LINE
    return line_paint(paint), 2.2 if paint == p.VISITED else 3.6, p.CHALK


def box_look(board: GraphBoard, at: int, paint: int) -> tuple[int, str | None, float]:
    """A vertex's paint, its number or None, and how much larger than its box it is drawn."""
    network = network_of(board.maze)
    if not figure_of(network).names:
        is_token = paint in p.TOKENS
        return paint if is_token else line_paint(paint), None, _TOKEN - _DOT if is_token else 0
    room = details.number_room(network) + 1
    return box_paint(paint), label_of(board, at, room) if board.heading else None, 0


def shapes(board: GraphBoard, theme: str) -> Iterator[PenLine | Tile | Words]:
    """From the lowest to the one on top."""
    figure, paints = figure_of(network_of(board.maze)), board.paints()
    order = sorted(range(len(figure.links)), key=lambda link: link_look(board, link)[1])
    for link in order:
        paint, width, _ = link_look(board, link)
        yield PenLine(figure.links[link].points, paint, width)
    for link in order:
        (paint, _, ink), (_, arrow, weight, (x, y)) = link_look(board, link), figure.links[link]
        if arrow:
            yield PenLine(arrow, paint, 0)
        if weight:
            half = len(weight) * COLUMN / 2 + 1
            yield Tile((x - half, y - 8, x + half, y + 8), p.NIGHT, 6)
            yield Words((x, y), weight, ink)
    for at in sorted(range(len(paints)), key=lambda at: p.STRENGTH[paints[at]]):
        paint, number, more = box_look(board, at, paints[at])
        left, top, right, bottom = figure.boxes[at]
        yield Tile((left - more, top - more, right + more, bottom + more), paint, 6 + more)
        ink, y = p.ink_on(paint, p.Display(theme=theme)), (top + bottom) / 2
        if number is not None:
            yield Words((left + 7, y), figure.names[at], ink, "start")
            yield Words((right - 7, y), number, ink, "end")
        elif figure.names:
            yield Words(((left + right) / 2, y), figure.names[at], ink)
