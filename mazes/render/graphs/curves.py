"""The curve that an edge takes between two boxes, and the characters that it passes through."""

from functools import lru_cache
from itertools import pairwise
from math import ceil, cos, floor, hypot, pi, sin
from typing import NamedTuple

from mazes.core.grid import Cell, Point

Curve = list[Point]  # in columns and lines. The middle of the first character is (0.5, 0.5)

_BOW = 2.4  # columns by which each of two opposite edges keeps to its side
_LOOP = 3.2, 1.25  # a loop's half width, and its height
_DOTS = ((1, 2, 4, 64), (8, 16, 32, 128))  # the bit of each dot of a braille character


class NameBox(NamedTuple):
    """Where a vertex is written. It is one line high."""

    x: int
    y: int
    width: int

    def has(self, x: int, y: int) -> bool:
        return y == self.y and 0 <= x - self.x < self.width


def anchors(a: NameBox, b: NameBox) -> tuple[int, int]:
    """The columns at which an edge leaves one box and enters another. It is upright if it can."""
    left, right = max(a.x, b.x), min(a.x + a.width, b.x + b.width) - 1
    if left <= right:
        return (left + right) // 2, (left + right) // 2
    inset_a, inset_b = min(2, (a.width - 1) // 2), min(2, (b.width - 1) // 2)
    if a.x < b.x:
        return a.x + a.width - 1 - inset_a, b.x + inset_b
    return a.x + inset_a, b.x + b.width - 1 - inset_b


@lru_cache(maxsize=8192)
def curve(across: int, down: int, bowed: bool) -> Curve:
    """From the first character to one that is so far away. Its middle point is half-way."""
    shares = [part / 8 for part in range(9)]
    if across == down == 0:
        wide, high = _LOOP
        turns = [pi * (1.5 * share - 0.25) for share in shares]
        return [(0.5 - wide * cos(turn), 0.5 - high * (0.42 + 0.58 * sin(turn))) for turn in turns]
    if not bowed:
        return [(0.5 + across * share, 0.5 + down * share) for share in (0, 0.5, 1)]
    length = hypot(across, 2 * down)  # a line is two columns high
    points = []
    for share in shares:
        aside = _BOW * (0.25 + 3 * share * (1 - share)) / length
        x, y = across * share + 2 * down * aside, down * share - across * aside / 2
        points.append((0.5 + x, 0.5 + y))
    return points


@lru_cache(maxsize=8192)
def characters(across: int, down: int, bowed: bool) -> dict[Cell, int]:
    return braille(curve(across, down, bowed))


def braille(points: Curve) -> dict[Cell, int]:
    """The characters that a curve passes through, in order, with the bits of their dots."""
    found: dict[Cell, int] = {}
    for (x, y), (u, v) in pairwise(points):
        steps = ceil(max(2 * abs(u - x), 4 * abs(v - y))) or 1
        dx, dy = (u - x) / steps, (v - y) / steps
        for step in range(steps + 1):
            column, row = floor(2 * (x + dx * step)), floor(4 * (y + dy * step))
            cell = column >> 1, row >> 2
            found[cell] = found.get(cell, 0) | _DOTS[column & 1][row & 3]
    return found


def ascii_strokes(points: Curve) -> dict[Cell, str]:
    """The same curve in ASCII: one character for each line, or each column if it is shallow."""
    found = {}
    for (x, y), (u, v) in pairwise(points):
        slash = "\\" if (u - x) * (v - y) > 0 else "/"
        if abs(u - x) > 1.5 * abs(v - y):
            for column in range(round(min(x, u)), round(max(x, u))):
                line = y + (v - y) * (column + 0.5 - x) / (u - x)
                found[column, floor(line)] = "'-."[floor(line % 1 * 3) % 3]
        else:
            for line in range(round(min(y, v)), round(max(y, v))):
                across = x + (u - x) * (line + 0.5 - y) / (v - y)
                found[floor(across), line] = slash if 3 * abs(u - x) > abs(v - y) else "|"
    return found
