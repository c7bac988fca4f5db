"""Fit a graph's boxes onto the grid of characters, so that its edges and weights can be read."""

from collections.abc import Callable, Iterator
from functools import reduce
from itertools import islice
from math import inf, log
from operator import or_
from typing import NamedTuple

from mazes.core.grid import Size
from mazes.core.network import Network
from mazes.core.rng import Rng
from mazes.render.graphs import curves
from mazes.render.graphs.curves import NameBox

_MARGIN = 8  # columns, and lines, round the window: a curve or a weight may stray into them
_MOST_ROUNDS, _MOST_EDGES_TRIED, _TRIES = 40, 13_000, 8
_CLEARING_WORK, _CLEARING_TRIES = 250, 120  # boxes moved times links; and places for each box

# What each character costs that is shared. A mark is a weight or an arrow.
_LINE_IN_BOX, _MARK_HIDDEN, _LINE_ON_MARK, _LINE_ON_LINE, _BOXES_TOUCH = 10, 10, 4, 2, 1
_PULL, _MAP_PULL = 0.008, 0.06  # times the square of the columns by which a box is astray
_MAP_HEAT = 0.25  # a map is shaken less, or a town might not find its way back
_CONTENT = 1.5  # for each of its edges: a box that costs less is hardly worth moving
_GRAZING = 6  # of a line that passes right beside a box, as if it ended there
_THROUGH = 30  # of a line that passes through a box: it shows two edges that aren't there
_TURNED = 8  # of an edge of a map that no longer leads south, or east, as it should
_SLANT, _STUB, _UNSEEN, _BACKWARDS = 1, 2.5, 30, 30  # of an edge. A stub hardly shows


class Link(NamedTuple):
    """The line between two vertices."""

    a: int
    b: int
    bowed: bool  # as another runs the opposite way
    label: str


def _run(length: int) -> int:
    """So many bits in a row."""
    return (1 << length) - 1


def apart(wanted: list[NameBox], size: Size) -> list[NameBox] | None:
    """Each box at the nearest place where it touches none beside it. None if there is no room."""
    taken = [0] * size[1]  # a bit for each column of each line
    boxes = []
    for box in wanted:
        for x, y in _outward(box, size):
            if not taken[y] & (_run(box.width + 2) << x):
                taken[y] |= _run(box.width) << (x + 1)
                boxes.append(box._replace(x=x, y=y))
                break
        else:
            return None
    return boxes


def _outward(box: NameBox, size: Size) -> Iterator[tuple[int, int]]:
    for reach in range(size[0] + 3 * size[1]):
        for down in sorted(range(-(reach // 3), reach // 3 + 1), key=abs):
            across = reach - 3 * abs(down)
            for x in box.x + across, box.x - across:
                if 0 <= x <= size[0] - box.width and 0 <= box.y + down < size[1]:
                    yield x, box.y + down


def _bearing(a: NameBox, b: NameBox) -> tuple[int, int]:
    return b.x + b.width // 2 - a.x - a.width // 2, b.y - a.y


class Tidier:
    """Moves one box at a time to where it and its edges are least in the way.

    A set of characters is the bits of one integer, so what two things share is a single `&`.
    """

    def __init__(
        self,
        network: Network,
        boxes: list[NameBox],
        wanted: list[NameBox],
        links: list[Link],
        size: Size,
        flow: complex,
    ) -> None:
        """Edges should lead in the direction `flow`, unless it is 0."""
        self.boxes, self.links, self.size = list(boxes), links, size
        self.wanted, self.flow = wanted, flow
        self.directed, self.is_map = network.directed, bool(network.points)
        self.stride = size[0] + 2 * _MARGIN
        inside = sum(self._bits(NameBox(0, y, size[0])) for y in range(size[1]))
        self.outside = inside ^ _run(self.stride * (size[1] + 2 * _MARGIN))
        self.own: list[list[int]] = [[] for _ in boxes]  # the links of each vertex
        for number, link in enumerate(links):
            for end in {link.a, link.b}:
                self.own[end].append(number)
        self._shapes: dict[tuple[int, int, bool], tuple[int, int, list[int], int]] = {}
        self.box_bits = list(map(self._bits, boxes))
        self.link_bits = list(map(self._link_bits, links))

    def tidy(self, effort: int) -> list[NameBox]:
        rng = Rng(0, "tidy")
        rounds = min(
            effort * _MOST_ROUNDS,
            effort * _MOST_EDGES_TRIED // (_TRIES * (2 * len(self.links) + 1)),
        )
        for done in range(rounds):
            heat = 1 - (done + 1) / rounds  # at first a box may go far, or to a worse place
            heat *= _MAP_HEAT if self.is_map else 1
            for at in range(len(self.boxes)):
                self._improve(at, heat, rng)
        for at in islice(self._tangled(), _CLEARING_WORK // (len(self.links) + 1)):
            self._clear(at)
        return self.boxes

    def _tangled(self) -> Iterator[int]:
        """Each box that a line passes through; the ends of that line; and the box once more."""
        for number, link in enumerate(self.links):
            for at in range(len(self.boxes)):
                if self.link_bits[number][0] & self.box_bits[at]:
                    yield from (at, link.a, link.b, at)

    def _clear(self, at: int) -> None:
        """Try every place nearby, where chance has left a line through a box."""
        cost = self._pricing(at)

        def price(box: NameBox) -> float:
            trouble = cost(box)
            self._place(at, box)
            self._redraw(at)
            boxes = reduce(or_, self.box_bits)
            return trouble + _THROUGH * sum(bool(line & boxes) for line, _ in self.link_bits)

        here = self.boxes[at]
        places = islice(_outward(here, self.size), _CLEARING_TRIES)
        self._place(at, min((NameBox(x, y, here.width) for x, y in places), key=price))
        self._redraw(at)

    def _place(self, at: int, box: NameBox) -> None:
        self.boxes[at], self.box_bits[at] = box, self._bits(box)

    def _redraw(self, at: int) -> None:
        """Its links, after a vertex has moved."""
        for number in self.own[at]:
            self.link_bits[number] = self._link_bits(self.links[number])

    def _pricing(self, at: int) -> Callable[[NameBox], float]:
        """What each place would cost this vertex, while the others stay where they are."""
        wanted, pull = self.wanted[at], _MAP_PULL if self.is_map else _PULL
        boxes = reduce(or_, self.box_bits[:at] + self.box_bits[at + 1 :], 0)
        lines = marks = 0
        for link, (line, mark) in zip(self.links, self.link_bits, strict=True):
            if at != link.a and at != link.b:
                lines, marks = lines | line, marks | mark

        def cost(box: NameBox) -> float:
            astray = (box.x - wanted.x) ** 2 + 4 * (box.y - wanted.y) ** 2
            return pull * astray + self._trouble(at, box, boxes, lines, marks)

        return cost

    def _improve(self, at: int, heat: float, rng: Rng) -> None:
        cost = self._pricing(at)
        best = here = self.boxes[at]
        least = cost(here)
        tries = _TRIES if least > _CONTENT * len(self.own[at]) else 2
        least -= 3 * heat * heat * log(1 - rng.random())
        for _ in range(tries):
            reach = (3 + 16 * heat) * rng.random() + 1
            x = round(here.x + reach * (2 * rng.random() - 1))
            y = round(here.y + (0.6 + reach / 3) * (2 * rng.random() - 1))
            x, y = max(0, min(x, self.size[0] - here.width)), max(0, min(y, self.size[1] - 1))
            if (box := NameBox(x, y, here.width)) != here and (price := cost(box)) < least:
                best, least = box, price
        self._place(at, best)
        if best != here:
            self._redraw(at)

    def _trouble(self, at: int, box: NameBox, boxes: int, lines: int, marks: int) -> float:
        """Try a vertex here. The bits are those of all the other vertices, and their edges."""
        bits = self._bits(box)
        if (bits << 1 | bits >> 1 | bits) & boxes:
            return inf
        self.boxes[at], self.box_bits[at] = box, bits
        trouble: float = _LINE_IN_BOX * (bits & lines).bit_count()
        trouble += _MARK_HIDDEN * (bits & marks).bit_count()
        trouble += _BOXES_TOUCH * ((bits << self.stride | bits >> self.stride) & boxes).bit_count()
        trouble += _GRAZING * ((bits << 1 | bits >> 1) & (lines | marks)).bit_count()
        blocked, beside = boxes | bits | self.outside, boxes << 1 | boxes >> 1
        for number in self.own[at]:
            link = self.links[number]
            line, mark = self._link_bits(link)
            trouble += _LINE_IN_BOX * (line & blocked).bit_count() + self._direction_trouble(link)
            trouble += _MARK_HIDDEN * (mark & (blocked | marks)).bit_count()
            trouble += _LINE_ON_MARK * (line & marks | mark & lines).bit_count()
            trouble += _LINE_ON_LINE * (line & lines).bit_count() + (0 if line else _UNSEEN)
            trouble += 0 if line & ~mark and line.bit_count() > 1 else _STUB
            other = self.box_bits[link.a + link.b - at]
            trouble += _GRAZING * (line & beside & ~(other << 1 | other >> 1)).bit_count()
            lines, marks = lines | line, marks | mark
        return trouble

    def _direction_trouble(self, link: Link) -> int:
        a, b = self.boxes[link.a], self.boxes[link.b]
        is_upright = a.x < b.x + b.width and b.x < a.x + a.width
        trouble = 0 if is_upright or a.y == b.y else _SLANT
        if (self.flow.imag and b.y <= a.y) or (self.flow.real and b.x < a.x + a.width):
            trouble += _BACKWARDS
        if self.is_map:
            across, down = _bearing(self.wanted[link.a], self.wanted[link.b])
            now = _bearing(a, b)
            if (abs(down) > 1 and down * now[1] <= 0) or (abs(across) > 6 and across * now[0] < 0):
                trouble += _TURNED
        return trouble

    def _bits(self, box: NameBox) -> int:
        return _run(box.width) << ((box.y + _MARGIN) * self.stride + box.x + _MARGIN)

    def _link_bits(self, link: Link) -> tuple[int, int]:
        """The characters of its line, and of its marks."""
        a, b = self.boxes[link.a], self.boxes[link.b]
        leaves, enters = curves.anchors(a, b)
        key = enters - leaves, b.y - a.y, link.bowed
        shape, first, backwards, middle = self._shapes.get(key) or self._new_shape(key)
        origin = (a.y + _MARGIN) * self.stride + leaves + _MARGIN
        line = (shape << (origin + first)) & ~(self.box_bits[link.a] | self.box_bits[link.b])
        mark = 0
        if long := len(link.label):  # with a column on each side, in which its line can show
            mark = _run(long + 2) << (origin + middle - long // 2 - 1)
        if self.directed and line:
            arrow = 1 << next(origin + at for at in backwards if (line >> (origin + at)) & 1)
            # If its own weight would hide the arrow, count that as a mark that a box hides.
            mark |= self._bits(b._replace(width=1)) if mark & arrow else arrow
        return line, mark

    def _new_shape(self, key: tuple[int, int, bool]) -> tuple[int, int, list[int], int]:
        """Its bits, counted from its first; then places, counted from where it begins."""
        places = [y * self.stride + x for x, y in curves.characters(*key)]
        first, points = min(places), curves.curve(*key)
        x, y = points[len(points) // 2]
        middle = int(y // 1) * self.stride + int(x // 1)
        self._shapes[key] = sum(1 << (at - first) for at in places), first, places[::-1], middle
        return self._shapes[key]
