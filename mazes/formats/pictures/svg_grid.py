"""Fit the horizontal and vertical lines of an SVG to a grid of cells."""

from itertools import pairwise

from mazes.core.errors import MazeError
from mazes.core.grid import Point
from mazes.core.maze import check_size
from mazes.formats.pictures.svg_figures import Figure

NO_GRID = "This SVG has no maze of level and upright walls on a square grid. Use one that has."


class Axis:
    """Evenly spaced grid lines, with one at each of these places."""

    def __init__(self, places: list[float], pitch: float = 0) -> None:
        ordered = sorted(set(places))
        self.first, span = ordered[0], ordered[-1] - ordered[0]
        steps = [b - a for a, b in pairwise(ordered) if b - a > span / 20_000]
        self.cells = round(span / (pitch or min(steps, default=1)))
        self.pitch = span / self.cells if self.cells else pitch or 1
        if any(abs((at - self.first) / self.pitch - self.line(at)) > 0.1 for at in ordered):
            raise MazeError(NO_GRID)

    def line(self, place: float) -> int:
        return round((place - self.first) / self.pitch)

    def cell(self, place: float) -> int:
        return int((place - self.first) // self.pitch)


def pieces_of(walls: list[Figure]) -> list[tuple[Point, Point]]:
    pieces = [(a, b) for figure in walls for a, b in pairwise(figure.points) if a != b]
    if not pieces or any(min(abs(x - u), abs(y - v)) > 1e-3 for (x, y), (u, v) in pieces):
        raise MazeError(NO_GRID)
    return pieces


def squares_of(pieces: list[tuple[Point, Point]], across: Axis, down: Axis) -> bytearray:
    """The squares of a maze with thin walls, 1 for floor."""
    width, height = 2 * across.cells + 1, 2 * down.cells + 1
    check_size(across.cells, down.cells)
    floor = bytearray(b"\1") * (width * height)
    for piece in set(pieces):
        (x, y), (u, v) = sorted((2 * across.line(x), 2 * down.line(y)) for x, y in piece)
        if min(x, y) < 0 or u >= width or v >= height or (x != u and y != v):
            raise MazeError(NO_GRID)
        step, squares = 1 if y == v else width, u - x + v - y + 1
        floor[y * width + x : v * width + u + 1 : step] = bytes(squares)
    for y in range(0, height, 2):
        floor[y * width : (y + 1) * width : 2] = bytes(across.cells + 1)
    return floor
