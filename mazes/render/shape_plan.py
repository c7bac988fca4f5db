"""Draw a maze of any grid, such as hexagons or rings, in pixels.

Geometry is slow, so it is worked out once for each tile of pixels as that comes into view.
"""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import product
from math import ceil, dist, floor, hypot, isqrt
from typing import ClassVar, NamedTuple

from mazes.core.grid import SIDE_BITS, Cell, Grid, Point, Side, Size
from mazes.core.maze import wall_bits
from mazes.render import palette as p
from mazes.render.board import Board, door_paint, paints_of
from mazes.render.outlines import at_radius
from mazes.render.plan import Pixel, Plan
from mazes.render.text import Area

# These repeat every two columns and rows, and are drawn so. Others are scaled by their own units.
_REPEATING = ("hex", "triangle")


class _Wall(NamedTuple):
    cell: int  # this and the next are numbers in its tile
    beyond: int
    bit: int
    pixels: list[int]


@dataclass(frozen=True, eq=False)
class _Tile:
    cells: list[Cell]  # numbered from 1; 0 is outside the grid
    numbers: bytes  # of the cell under each pixel
    walls: list[_Wall]


def scale_of(grid: Grid, across: float, down: float) -> Point:
    """The scale at which columns and rows, or else units, are so many pixels apart.

    Columns and rows must be a whole number apart, so that every cell looks the same.
    """
    if grid.shape not in _REPEATING:
        return across, down
    (left, top), (right, _), (_, lower) = map(grid.centre, [(0, 0), (2, 0), (0, 2)])
    return 2 * across / (right - left), 2 * down / (lower - top)


@dataclass(frozen=True, kw_only=True)
class ShapePlan(Plan):
    scale: Point  # pixels to a unit of the grid, across and down, as `scale_of` gives them
    wall: int = 1  # pixels thick
    tile: ClassVar[int] = 32  # pixels each way, which must hold fewer than 255 cells

    @property
    def size(self) -> Size:
        x, y = self._pixel(self.grid.extent)
        return x + (self.wall + 1) // 2, y + (self.wall + 1) // 2

    def exact(self, point: Point) -> Point:
        margin = self.wall // 2
        return point[0] * self.scale[0] + margin, point[1] * self.scale[1] + margin

    def _pixel(self, point: Point) -> Pixel:
        x, y = self.exact(point)
        return floor(x + 0.501), floor(y + 0.501)

    def centre(self, cell: Cell) -> Pixel:
        return self._pixel(self.grid.centre(cell))

    def cell_at(self, pixel: Pixel) -> Cell | None:
        x, y = self.exact((0, 0))
        return self.grid.cell_at(((pixel[0] - x) / self.scale[0], (pixel[1] - y) / self.scale[1]))

    def cells(self, window: Area) -> set[Cell]:
        return {cell for row in self._tiles(window) for tile in row for cell in tile.cells}

    def fill(self, board: Board, window: Area) -> list[bytes]:
        rows = []
        left, top = window.x % self.tile, window.y % self.tile
        for tiles in self._tiles(window):
            painted = [_painted(tile, *self._state(board, tile)) for tile in tiles]
            rows += [
                b"".join(row)[left : left + window.width] for row in zip(*painted, strict=True)
            ]
        rows = rows[top : top + window.height]
        return _without_specks(rows) if self.grid.shape == "circle" and self.wall == 1 else rows

    def _state(self, board: Board, tile: _Tile) -> tuple[bytes, bytes, bytes]:
        """For the cells of a tile: their paints, their wall bits, and their paints with tokens."""
        places = [y * self.grid.width + x for x, y in tile.cells]
        paints = bytes([p.VOID, *paints_of(board, places)])
        bits = bytes([0, *map(wall_bits(board.maze).__getitem__, places)])
        shown = bytearray(paints)
        for cell, paint in board.tokens:
            if cell in tile.cells:
                shown[1 + tile.cells.index(cell)] = paint
        return paints, bits, bytes(shown)

    def _tiles(self, window: Area) -> list[list[_Tile]]:
        columns = range(window.x // self.tile, (window.x + window.width - 1) // self.tile + 1)
        rows = range(window.y // self.tile, (window.y + window.height - 1) // self.tile + 1)
        return [[_tile(self, x * self.tile, y * self.tile) for x in columns] for y in rows]

    def trace(self, side: Side) -> list[Pixel]:
        """The pixels of a wall."""
        if side.radius:
            steps = ceil(dist(*map(self.exact, side[:2])) * (1 if self.wall > 2 else 6))
            points = [self.exact(self._on_arc(side, step / steps)) for step in range(steps + 1)]
            return [*map(self._pixel, side[:2]), *_near(points, self.wall, self.wall / 2)]
        # Straight walls are mostly alike, but for where they are.
        (x, y), (u, v) = sorted(map(self.exact, side[:2]))
        left, top = floor(x + 0.501), floor(y + 0.501)
        ends = ((round(a - left, 3), round(b - top, 3)) for a, b in ((x, y), (u, v)))
        line = _line(*ends, self.wall, zigzag=self.grid.shape == "hex")
        return [(left + across, top + down) for across, down in line]

    def _on_arc(self, side: Side, share: float) -> Point:
        (x, y), (u, v), radius = side
        return at_radius(self.grid, (x + (u - x) * share, y + (v - y) * share), radius)

    def under(self, left: int, top: int) -> list[Cell | None]:
        """The cell under each pixel of a tile."""
        pixels = [
            (x, y) for y in range(top, top + self.tile) for x in range(left, left + self.tile)
        ]
        if self.grid.shape not in _REPEATING:
            return list(map(self.cell_at, pixels))
        (across, down), motif = self._motif
        found = ((motif[y % down][x % across], x // across * 2, y // down * 2) for x, y in pixels)
        width, height = self.grid.width, self.grid.height
        cells = ((u + x, v + y) for (u, v), x, y in found)
        return [(x, y) if 0 <= x < width and 0 <= y < height else None for x, y in cells]

    @cached_property
    def _motif(self) -> tuple[Size, list[list[Cell]]]:
        """The size of two columns by two rows, and the cell under each of its pixels."""
        plan = replace(self, grid=type(self.grid)(8, 8))
        (x, y), (across, down) = plan.centre((0, 0)), plan.centre((2, 2))
        across, down = across - x, down - y

        def cell(x: int, y: int) -> Cell:
            u, v = plan.cell_at((x + across, y + down)) or (0, 0)
            return u - 2, v - 2

        return (across, down), [[cell(x, y) for x in range(across)] for y in range(down)]


def _without_specks(picture: list[bytes]) -> list[bytes]:
    """Join the pixels of a thin wall that meet only at a corner, unless that closes a passage."""
    rows = [bytearray(row) for row in picture]

    def is_wall(x: int, y: int) -> bool:
        return 0 <= y < len(rows) and 0 <= x < len(rows[y]) and rows[y][x] == p.WALL

    def only_corner(x: int, y: int, dx: int, dy: int) -> bool:
        """Whether a wall touches this corner of a pixel, and neither side next to it.

        From a floor pixel, that means that a passage bends round the wall, through this pixel.
        """
        return is_wall(x + dx, y + dy) and not is_wall(x + dx, y) and not is_wall(x, y + dy)

    for y, row in enumerate(picture[:-1]):
        walls = [x for x, paint in enumerate(row) if paint == p.WALL]
        for x, dx in product(walls, (-1, 1)):
            if only_corner(x, y, dx, 1):
                # Either pixel between the two will join them, unless a passage needs it.
                if not only_corner(x + dx, y, dx, -1):
                    rows[y][x + dx] = p.WALL
                elif not only_corner(x, y + 1, -dx, 1):
                    rows[y + 1][x] = p.WALL
    return list(map(bytes, rows))


@lru_cache(maxsize=256)
def _line(start: Point, end: Point, wall: int, zigzag: bool) -> set[Pixel]:
    """The pixels of a wall from near (0, 0). A thin zigzag needs more, or it looks dashed."""
    last = floor(end[0] + 0.501), floor(end[1] + 0.501)
    if wall == 1 and not zigzag:
        steps = max(*map(abs, last), 1)
        shares = [step / steps for step in range(steps + 1)]
        return {(floor(last[0] * share + 0.49), floor(last[1] * share + 0.5)) for share in shares}
    steps = ceil(dist(start, end) * (1 if wall > 2 else 6))
    (x, y), (u, v) = start, end
    points = [(x + (u - x) * step / steps, y + (v - y) * step / steps) for step in range(steps + 1)]
    return {(0, 0), last, *_near(points, wall, max(wall / 2, 0.6))}


def _near(points: list[Point], wall: int, radius: float) -> set[Pixel]:
    shift = 0.001 if wall % 2 else -0.499  # an even thickness lies between pixels
    reach, found = range(-round(radius), round(radius) + 1), set()
    for x, y in points:
        x, y = x + shift, y + shift
        square = product([round(x) + n for n in reach], [round(y) + n for n in reach])
        found.update([(u, v) for u, v in square if hypot(u - x, v - y) <= radius])
    return found


@lru_cache(maxsize=1024)
def _tile(plan: ShapePlan, left: int, top: int) -> _Tile:
    grid = plan.grid
    under = plan.under(left, top)
    # A wall of a cell that is just outside the tile may reach into it.
    span = plan.tile
    rim = [(x, y) for x in range(-2, span + 4, 3) for y in (-2, span + 1)]
    rim = [(left + x, top + y) for pair in rim for x, y in (pair, pair[::-1])]
    own = sorted(filter(None, {*under, *map(plan.cell_at, rim)}))
    numbers: dict[Cell | None, int] = {None: 0} | {cell: n for n, cell in enumerate(own, 1)}
    walls = []
    for cell in own:
        for near, side, bit in zip(grid.around(cell), grid.outline(cell), SIDE_BITS, strict=False):
            if near < cell and near in own:
                continue
            inside = [(x - left, y - top) for x, y in _traced(plan, side)]
            if pixels := [y * span + x for x, y in inside if 0 <= x < span and 0 <= y < span]:
                beyond = numbers.setdefault(near if grid.has(near) else None, len(numbers))
                walls.append(_Wall(numbers[cell], beyond, bit, pixels))
    return _Tile(list(filter(None, numbers)), bytes(map(numbers.__getitem__, under)), walls)


@lru_cache(maxsize=2048)
def _traced(plan: ShapePlan, side: Side) -> list[Pixel]:
    return plan.trace(side)


@lru_cache(maxsize=1024)
def _painted(tile: _Tile, paints: bytes, bits: bytes, shown: bytes) -> list[bytes]:
    flat = bytearray(tile.numbers.translate(shown.ljust(256)))
    for cell, beyond, bit, pixels in tile.walls:
        if not bits[cell] & bit:
            paint = door_paint(paints[cell], paints[beyond], False, False, False)
            if paint not in p.UNSEEN:
                for pixel in pixels:
                    flat[pixel] = paint
    side = isqrt(len(flat))
    return [bytes(flat[at : at + side]) for at in range(0, len(flat), side)]
