"""The base class of grids: which cells there are, which are adjacent, and where each is drawn.

A maze keeps a byte for each cell: a bit for each side that is open, or SOLID. A grid knows what
those bits mean. A new one needs only the abstract methods.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from math import dist
from typing import ClassVar, NamedTuple

from mazes.core.errors import MazeError
from mazes.core.rng import Rng

Cell = tuple[int, int]
Size = tuple[int, int]
Point = tuple[float, float]  # across and down, in units of about one cell
Plane = bytes | bytearray  # a byte for each place of a grid, in reading order

SIDE_BITS = (1, 2, 4, 8, 32, 64)
SOLID = 16  # saved files and scores hold this number
IS_FLOOR = bytes(byte != SOLID for byte in range(256))


def cell_name(cell: object) -> str:
    """How a cell is written, or a graph's vertex."""
    return f"({','.join(map(str, cell))})" if isinstance(cell, tuple | list) else str(cell)


class Side(NamedTuple):
    start: Point
    end: Point
    radius: float = 0  # of an arc about the grid's middle; 0 if it is straight


class Grid(ABC):
    shape: ClassVar[str]
    moves = 4  # 8 with diagonals, which only squares have
    cut_corners = False

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height

    @property
    @abstractmethod
    def extent(self) -> Point:
        """The width and height of its drawing."""

    @abstractmethod
    def around(self, cell: Cell) -> list[Cell]:
        """The cell beyond each side, clockwise. Some may be outside the grid."""

    @abstractmethod
    def corners(self, cell: Cell) -> list[Point]:
        """Where each side begins, in the order of `around`."""

    @abstractmethod
    def distance(self, a: Cell, b: Cell) -> float:
        """The moves between two cells if there were no walls, or fewer."""

    @abstractmethod
    def cell_at(self, point: Point) -> Cell | None: ...

    @property
    def middle(self) -> Point:
        return self.extent[0] / 2, self.extent[1] / 2

    def has(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height

    def outline(self, cell: Cell) -> list[Side]:
        corners = self.corners(cell)
        return list(map(Side, corners, corners[1:] + corners[:1]))

    def centre(self, cell: Cell) -> Point:
        xs, ys = zip(*self.corners(cell), strict=True)
        return sum(xs) / len(xs), sum(ys) / len(ys)

    def nearest(self, point: Point, cells: Iterable[Cell]) -> Cell | None:
        """Of these, the one whose centre is nearest, if it is in the grid."""
        cell = min(cells, key=lambda near: dist(point, self.centre(near)))
        return cell if self.has(cell) else None

    def floor(self) -> bytes:
        """1 for each place that holds a cell."""
        return b"\1" * (self.width * self.height)

    def ends(self, floor: Plane) -> tuple[Cell, Cell]:
        """The usual start and goal: the first cell and the last."""
        return self.cell(max(0, floor.find(1))), self.cell(max(0, floor.rfind(1)))

    def cell(self, at: int) -> Cell:
        return at % self.width, at // self.width

    def index(self, cell: Cell) -> int:
        if not self.has(cell):
            raise self.outside(cell)
        return cell[1] * self.width + cell[0]

    def outside(self, cell: Cell) -> MazeError:
        size = f"{self.width}x{self.height}"
        return MazeError(f"{cell} is outside this {size} maze. Cells are (x, y).")

    # What follows reads a maze's bytes. The square grid has quicker versions.

    def holds(self, bits: Plane, cell: Cell) -> bool:
        return self.has(cell) and bits[cell[1] * self.width + cell[0]] != SOLID

    def adjacent(self, bits: Plane, cell: Cell) -> list[Cell]:
        self.index(cell)
        return [near for near in self.around(cell) if self.holds(bits, near)]

    def neighbors(self, bits: Plane, cell: Cell) -> list[Cell]:
        here = bits[self.index(cell)]
        return [near for near, bit in zip(self.around(cell), SIDE_BITS, strict=False) if here & bit]

    def wall(self, bits: Plane, a: Cell, b: Cell) -> tuple[int, int, int, int] | None:
        """If two cells share a side: the index of each, then the bit of that side in each."""
        if not (self.holds(bits, a) and (b := (b[0], b[1])) in self.adjacent(bits, a)):
            return None
        here, there = self.around(a).index(b), self.around(b).index((a[0], a[1]))
        return self.index(a), self.index(b), SIDE_BITS[here], SIDE_BITS[there]

    def opened(self, floor: Plane) -> bytes:
        """The bytes of a maze with these cells, and no wall between any two."""

        def sides(at: int) -> int:
            beyond = zip(self.around(self.cell(at)), SIDE_BITS, strict=False)
            return sum(bit for near, bit in beyond if self.has(near) and floor[self.index(near)])

        return bytes(sides(at) if is_floor else SOLID for at, is_floor in enumerate(floor))

    def shuffled_walls(self, bits: Plane, rng: Rng) -> Iterator[tuple[int, int]]:
        """The indexes of each pair of adjacent cells, in random order."""
        cells = (self.cell(at) for at, byte in enumerate(bits) if byte != SOLID)
        pairs = [(a, b) for a in cells for b in self.adjacent(bits, a) if a < b]
        rng.shuffle(pairs)
        return ((self.index(a), self.index(b)) for a, b in pairs)
