"""Draw hexagons and triangles with characters for walls, for a terminal with few colours."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from math import ceil, floor

from mazes.core.grid import SIDE_BITS, Cell, Point, Side, Size
from mazes.core.maze import wall_bits
from mazes.render import palette as p
from mazes.render.board import Board, paints_of
from mazes.render.plan import Pixel, Stroke
from mazes.render.shape_plan import ShapePlan
from mazes.render.text import Area


@dataclass(frozen=True, kw_only=True)
class SlashPlan(ShapePlan):
    """Hexagons or triangles, with `/`, `\\` and `_` for walls. A pixel is a whole character."""

    tile = 16  # since a cell may be only two or three characters

    @property
    def size(self) -> Size:
        across, down = self.grid.extent
        return round(across * self.scale[0]), round(down * self.scale[1]) + 1

    def exact(self, point: Point) -> Point:
        """The first line holds only the `_` of the top wall."""
        return point[0] * self.scale[0] - 0.5, point[1] * self.scale[1] + 0.5

    def centre(self, cell: Cell) -> Pixel:
        x, y = self.exact(self.grid.centre(cell))
        return floor(x + 0.501), floor(y + 0.499)

    def trace(self, side: Side) -> list[Pixel]:
        return []

    def strokes(self, board: Board, window: Area) -> Iterator[Stroke]:
        grid, bits = self.grid, wall_bits(board.maze)
        cells = self.cells(window)
        paints = dict(zip(cells, paints_of(board, list(map(grid.index, cells))), strict=True))
        for cell, paint in paints.items():
            sides = bits[cell[1] * grid.width + cell[0]]
            for near, bit, strokes in _slashes(self, cell):
                seen = paint not in p.UNSEEN or paints.get(near, p.VOID) not in p.UNSEEN
                if seen and not sides & bit:
                    yield from strokes


@lru_cache(maxsize=8192)
def _slashes(plan: SlashPlan, cell: Cell) -> list[tuple[Cell, int, list[Stroke]]]:
    grid, found = plan.grid, []
    for near, side, bit in zip(grid.around(cell), grid.outline(cell), SIDE_BITS, strict=False):
        (x, y), (u, v) = sorted(map(plan.exact, side[:2]))
        if abs(y - v) < 0.1:
            strokes = [(ceil(x), floor(y), "_" * (floor(u) - ceil(x) + 1))]
        else:
            lines = range(ceil(min(y, v)), ceil(max(y, v)))
            glyph = "\\" if v > y else "/"
            strokes = [(round(x + (u - x) * (n - y) / (v - y)), n, glyph) for n in lines]
        found.append((near, bit, strokes))
    return found
