"""The grid of triangles. A cell is (column, row), and points up if their sum is even."""

from math import floor

from mazes.core.errors import MazeError
from mazes.core.grid import Cell, Grid, Point

_HALF = 0.75  # of a side, and so from column to column
_HIGH = _HALF * 3**0.5


class Triangles(Grid):
    shape = "triangle"

    def __init__(self, width: int, height: int) -> None:
        if width == 1 and height > 2:
            raise MazeError("One column of triangles falls into pieces. Make it at least 2 wide.")
        super().__init__(width, height)

    @property
    def extent(self) -> Point:
        return (self.width + 1) * _HALF, self.height * _HIGH

    def around(self, cell: Cell) -> list[Cell]:
        x, y = cell
        if (x + y) % 2 == 0:
            return [(x + 1, y), (x, y + 1), (x - 1, y)]
        return [(x, y - 1), (x + 1, y), (x - 1, y)]

    def corners(self, cell: Cell) -> list[Point]:
        x, y = cell
        left, middle, right = x * _HALF, (x + 1) * _HALF, (x + 2) * _HALF
        top, bottom = y * _HIGH, (y + 1) * _HIGH
        if (x + y) % 2 == 0:
            return [(middle, top), (right, bottom), (left, bottom)]
        return [(left, top), (right, top), (middle, bottom)]

    def distance(self, a: Cell, b: Cell) -> float:
        """Each move crosses one line, and the lines run three ways."""
        (x, y), (u, v) = a, b
        rising = abs((x + y) // 2 - (u + v) // 2)
        falling = abs((x - y + 1) // 2 - (u - v + 1) // 2)
        return abs(y - v) + rising + falling

    def cell_at(self, point: Point) -> Cell | None:
        x, y = floor(point[0] / _HALF), floor(point[1] / _HIGH)
        return self.nearest(point, [(x - 1, y), (x, y)])
