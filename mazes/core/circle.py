"""The grid of a round maze, which is made of rings.

A cell is (place, ring): ring 0 is the centre, and places run clockwise from the top.
"""

from math import atan2, ceil, cos, dist, hypot, sin, tau

from mazes.core.grid import Cell, Grid, Plane, Point, Side

_LONGEST_MOVE = 1.6  # from one cell's centre to the next


class Rings(Grid):
    """A grid of `height` rings. Its width is not chosen: it is the number of cells on the rim."""

    shape = "circle"

    def __init__(self, width: int, height: int) -> None:
        self.counts = [1, 6][:height]
        for ring in range(2, height):  # cells split in two before they grow too wide
            inner = self.counts[-1]
            self.counts.append(2 * inner if tau * ring / inner >= 1.5 else inner)
        super().__init__(self.counts[-1], height)

    @property
    def extent(self) -> Point:
        return 2 * self.height, 2 * self.height

    def has(self, cell: Cell) -> bool:
        return 0 <= cell[1] < self.height and 0 <= cell[0] < self.counts[cell[1]]

    def floor(self) -> bytes:
        return b"".join((b"\1" * count).ljust(self.width, b"\0") for count in self.counts)

    def ends(self, floor: Plane) -> tuple[Cell, Cell]:
        """The usual start and goal: a cell on the rim, and the centre."""
        first, (_, rim) = super().ends(floor)
        return self.cell(max(0, floor.find(1, rim * self.width))), first

    def _split(self, ring: int) -> int:
        """How many cells lie just outside each cell of this ring."""
        if ring + 1 < self.height:
            return self.counts[ring + 1] // self.counts[ring]
        return 1 if ring else 6

    def around(self, cell: Cell) -> list[Cell]:
        place, ring = cell
        split, count = self._split(ring), self.counts[ring]
        outer = [(place * split + part, ring + 1) for part in range(split)]
        if ring == 0:
            return outer
        inner = place // self._split(ring - 1), ring - 1
        return [*outer, ((place + 1) % count, ring), inner, ((place - 1) % count, ring)]

    def _point(self, turns: float, radius: float) -> Point:
        return self.height + radius * sin(tau * turns), self.height - radius * cos(tau * turns)

    def corners(self, cell: Cell) -> list[Point]:
        place, ring = cell
        split, count = self._split(ring), self.counts[ring]
        outer = [self._point((place + part / split) / count, ring + 1) for part in range(split + 1)]
        if ring == 0:
            return outer[:-1]
        return [*outer, self._point((place + 1) / count, ring), self._point(place / count, ring)]

    def outline(self, cell: Cell) -> list[Side]:
        ring = cell[1]
        radii = [ring + 1] * self._split(ring) + [0, ring, 0]
        return [Side(a, b, r) for (a, b, _), r in zip(super().outline(cell), radii, strict=False)]

    def centre(self, cell: Cell) -> Point:
        place, ring = cell
        return self._point((place + 0.5) / self.counts[ring], ring + 0.5 if ring else 0)

    def distance(self, a: Cell, b: Cell) -> float:
        return max(abs(a[1] - b[1]), ceil(dist(self.centre(a), self.centre(b)) / _LONGEST_MOVE))

    def cell_at(self, point: Point) -> Cell | None:
        across, up = point[0] - self.height, self.height - point[1]
        if (ring := int(hypot(across, up))) >= self.height:
            return None
        count = self.counts[ring]
        return int(atan2(across, up) / tau % 1 * count) % count, ring
