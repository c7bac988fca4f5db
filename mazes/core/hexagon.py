"""The grid of hexagons with flat tops.

A cell is (column, row), and odd columns sit half a cell lower.
"""

from math import floor

from mazes.core.grid import Cell, Grid, Point

_SIDE = 3**-0.5  # which makes a hexagon 1 high
_PITCH = 1.5 * _SIDE  # from column to column
_CORNERS = [(-0.5, -0.5), (0.5, -0.5), (1, 0), (0.5, 0.5), (-0.5, 0.5), (-1, 0)]


class Hexagons(Grid):
    shape = "hex"

    @property
    def extent(self) -> Point:
        return self.width * _PITCH + _SIDE / 2, self.height + (0.5 if self.width > 1 else 0)

    def around(self, cell: Cell) -> list[Cell]:
        x, y = cell
        low = y + x % 2  # the row of the lower cell on each side
        return [
            (x, y - 1),
            (x + 1, low - 1),
            (x + 1, low),
            (x, y + 1),
            (x - 1, low),
            (x - 1, low - 1),
        ]

    def centre(self, cell: Cell) -> Point:
        x, y = cell
        return _SIDE + x * _PITCH, y + 0.5 + x % 2 / 2

    def corners(self, cell: Cell) -> list[Point]:
        x, y = self.centre(cell)
        return [(x + dx * _SIDE, y + dy) for dx, dy in _CORNERS]

    def distance(self, a: Cell, b: Cell) -> float:
        across = b[0] - a[0]
        slanting = (b[1] - b[0] // 2) - (a[1] - a[0] // 2)
        return max(abs(across), abs(slanting), abs(across + slanting))

    def cell_at(self, point: Point) -> Cell | None:
        column = floor(point[0] / _PITCH)
        return self.nearest(point, [(x, floor(point[1] - x % 2 / 2)) for x in (column - 1, column)])
