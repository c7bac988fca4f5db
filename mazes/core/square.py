"""The square grid, with four moves or eight. A cell is (column, row)."""

from array import array
from collections.abc import Callable, Iterator
from math import floor, hypot

from mazes.core.grid import IS_FLOOR, SOLID, Cell, Grid, Plane, Point
from mazes.core.rng import Rng

NORTH, EAST, SOUTH, WEST = 1, 2, 4, 8
SIDES = {(0, -1): NORTH, (1, 0): EAST, (0, 1): SOUTH, (-1, 0): WEST}
OPPOSITE = {NORTH: SOUTH, EAST: WEST, SOUTH: NORTH, WEST: EAST}

# The root of 2 to twelve places, with its last bits clear. Sums of it are then exact in any
# order, so two routes that are equally long tie, and a search doesn't chase rounding errors.
DIAGONAL = round(2**0.5 * 2**40) / 2**40

# Guesses at a route's length, from how far it goes across and down.
METRICS: dict[str, Callable[[int, int], float]] = {
    "manhattan": lambda across, down: across + down,
    "octile": lambda across, down: abs(across - down) + DIAGONAL * min(across, down),
    "euclidean": hypot,
    "chebyshev": max,
    "zero": lambda across, down: 0,
}


def side_of(a: Cell, b: Cell) -> int:
    """The side of `a` on which `b` lies, or 0 if they don't touch."""
    return SIDES.get((b[0] - a[0], b[1] - a[1]), 0)


class Square(Grid):
    shape = "square"

    @property
    def extent(self) -> Point:
        return self.width, self.height

    def around(self, cell: Cell) -> list[Cell]:
        x, y = cell
        return [(x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)]

    def corners(self, cell: Cell) -> list[Point]:
        x, y = cell
        return [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)]

    def centre(self, cell: Cell) -> Point:
        return cell[0] + 0.5, cell[1] + 0.5

    def distance(self, a: Cell, b: Cell) -> float:
        return abs(a[0] - b[0]) + abs(a[1] - b[1])

    def cell_at(self, point: Point) -> Cell | None:
        cell = floor(point[0]), floor(point[1])
        return cell if self.has(cell) else None

    def adjacent(self, bits: Plane, cell: Cell) -> list[Cell]:
        x, y = cell
        width = self.width
        if not (0 <= x < width and 0 <= y < self.height):
            raise self.outside(cell)
        at = y * width + x
        found = []
        if y and bits[at - width] != SOLID:
            found.append((x, y - 1))
        if x + 1 < width and bits[at + 1] != SOLID:
            found.append((x + 1, y))
        if y + 1 < self.height and bits[at + width] != SOLID:
            found.append((x, y + 1))
        if x and bits[at - 1] != SOLID:
            found.append((x - 1, y))
        return found

    def neighbors(self, bits: Plane, cell: Cell) -> list[Cell]:
        x, y = cell
        if not (0 <= x < self.width and 0 <= y < self.height):
            raise self.outside(cell)
        here = bits[y * self.width + x]
        found = []
        if here & NORTH:
            found.append((x, y - 1))
        if here & EAST:
            found.append((x + 1, y))
        if here & SOUTH:
            found.append((x, y + 1))
        if here & WEST:
            found.append((x - 1, y))
        return found

    def wall(self, bits: Plane, a: Cell, b: Cell) -> tuple[int, int, int, int] | None:
        (x, y), (u, v) = a, b
        width, height = self.width, self.height
        side = SIDES.get((u - x, v - y))
        if side and 0 <= x < width and 0 <= u < width and 0 <= y < height and 0 <= v < height:
            here, there = y * width + x, v * width + u
            if bits[here] != SOLID and bits[there] != SOLID:
                return here, there, side, OPPOSITE[side]
        return None

    def opened(self, floor: Plane) -> bytes:
        return self.with_doors(floor, floor, floor)

    def with_doors(self, floor: Plane, east: Plane, south: Plane) -> bytes:
        """The bytes of a maze with these cells, open on these sides wherever floor lies beyond.

        A plane read as one huge integer is shifted and masked in a single operation.
        """
        row = 8 * self.width
        not_last = (b"\1" * (self.width - 1) + b"\0") * self.height
        cells, right, down, inner, every = (
            int.from_bytes(plane, "little")
            for plane in (floor, east, south, not_last, self.floor())
        )
        right &= cells & cells >> 8 & inner
        down &= cells & cells >> row
        bits = right * EAST | (right << 8) * WEST | down * SOUTH | (down << row) * NORTH
        return (bits | (every ^ cells) * SOLID).to_bytes(len(floor), "little")

    def shuffled_walls(self, bits: Plane, rng: Rng) -> Iterator[tuple[int, int]]:
        """Seeds depend on this order, in which every east and south side is drawn, even the rim."""
        sides, width, random = self.opened(bits.translate(IS_FLOOR)), self.width, rng.random
        walls = array("i", range(2 * len(bits)))
        for last in reversed(range(len(walls))):
            pick = floor(random() * (last + 1))
            wall = walls[pick]
            walls[pick] = walls[last]
            at = wall // 2
            if wall % 2:
                if sides[at] & SOUTH:
                    yield at, at + width
            elif sides[at] & EAST:
                yield at, at + 1


class EightWays(Square):
    """A square grid with diagonal moves.

    Two routes of straight moves go round a corner. A diagonal needs `ways_round` of them open.
    """

    moves = 8

    def __init__(self, width: int, height: int, ways_round: int) -> None:
        super().__init__(width, height)
        self.ways_round = ways_round
        self.cut_corners = ways_round < 2
        sides = [(side, dx, dy, dy * width + dx) for (dx, dy), side in SIDES.items()]
        self._turns = list(zip(sides, sides[1:] + sides[:1], strict=True))

    def distance(self, a: Cell, b: Cell) -> float:
        return METRICS["octile"](abs(a[0] - b[0]), abs(a[1] - b[1]))

    def neighbors(self, bits: Plane, cell: Cell) -> list[Cell]:
        (x, y), at = cell, self.index(cell)
        here, needed = bits[at], self.ways_round
        found = []
        for (side, dx, dy, step), (turn, du, dv, next_step) in self._turns:
            ways = 0
            if here & side:
                found.append((x + dx, y + dy))
                if bits[at + step] & turn:
                    ways += 1
            if here & turn and bits[at + next_step] & side:
                ways += 1
            if ways >= needed:
                corner = x + dx + du, y + dy + dv
                if ways or (here != SOLID and self.holds(bits, corner)):
                    found.append(corner)
        return found
