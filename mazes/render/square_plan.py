"""Draw a square maze in pixels, at the zooms that show its walls."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from operator import itemgetter

from mazes.core.grid import Cell, Size
from mazes.core.square import EAST, NORTH, SOUTH, WEST
from mazes.render import palette as p
from mazes.render.board import Board
from mazes.render.plan import Pixel, Plan, Stroke
from mazes.render.squares import squares
from mazes.render.text import Area

POSTS = " ╵╶└╷│┌├╴┘─┴┐┤┬┼"  # by the sides on which a wall leaves the post


@dataclass(frozen=True, kw_only=True)
class SquarePlan(Plan):
    wall: int  # pixels thick; 0 in a maze of blocks
    pitch: Size  # pixels from one cell to the next, across and down

    @property
    def size(self) -> Size:
        across, down = self.pitch
        return self.grid.width * across + self.wall, self.grid.height * down + self.wall

    def centre(self, cell: Cell) -> Pixel:
        (x, y), (across, down) = cell, self.pitch
        return x * across + (across + self.wall) // 2, y * down + (down + self.wall) // 2

    def cell_at(self, pixel: Pixel) -> Cell | None:
        x, y = pixel[0] // self.pitch[0], pixel[1] // self.pitch[1]
        return min(x, self.grid.width - 1), min(y, self.grid.height - 1)

    def square_at(self, pixel: Pixel) -> Cell:
        """The square at a pixel. With thin walls, each wall and corner is a square too."""
        (x, y), (across, down) = pixel, self.pitch
        return _square(x, across, self.wall), _square(y, down, self.wall)

    def extent(self, square: Cell) -> Area:
        """The pixels of a square."""
        (x, width), (y, height) = map(self._span, square, self.pitch)
        return Area(x, y, width, height)

    def _span(self, square: int, pitch: int) -> tuple[int, int]:
        if not self.wall:
            return square * pitch, pitch
        if square % 2:
            return square // 2 * pitch + self.wall, pitch - self.wall
        return square // 2 * pitch, self.wall

    def _covering(self, window: Area, margin: int = 0) -> Area:
        (across, down), grid = self.pitch, self.grid
        left = max(0, min(window.x // across, grid.width - 1) - margin)
        top = max(0, min(window.y // down, grid.height - 1) - margin)
        right = min(grid.width, (window.x + window.width - 1) // across + 1 + margin)
        bottom = min(grid.height, (window.y + window.height - 1) // down + 1 + margin)
        return Area(left, top, right - left, bottom - top)

    def cells(self, window: Area) -> Iterator[Cell]:
        x, y, width, height = self._covering(window, 1)
        return ((u, v) for v in range(y, y + height) for u in range(x, x + width))

    def fill(self, board: Board, window: Area) -> list[bytes]:
        cells, (across, down) = self._covering(window), self.pitch
        rows = squares(board, cells)
        x, y = window.x - cells.x * across, window.y - cells.y * down
        return [
            _stretch(rows[_square(row, down, self.wall)], across, self.wall)[x : x + window.width]
            for row in range(y, y + window.height)
        ]


def _square(pixel: int, pitch: int, wall: int) -> int:
    cell, within = divmod(pixel, pitch)
    if not wall:
        return cell
    return 2 * cell if within < wall else 2 * cell + 1


@lru_cache(maxsize=1024)
def _stretch(row: bytes, pitch: int, wall: int) -> bytes:
    if wall <= 1 and pitch == wall + 1:  # a pixel for each square already
        return row
    return bytes(_spreader(len(row), pitch, wall)(row))


@cache
def _spreader(length: int, pitch: int, wall: int) -> "itemgetter[tuple[int, ...]]":
    pixels = length // 2 * pitch + wall if wall else length * pitch
    return itemgetter(*(_square(pixel, pitch, wall) for pixel in range(pixels)))


@dataclass(frozen=True, kw_only=True)
class RuledPlan(SquarePlan):
    """A plan that draws thin walls with line characters, for a terminal with few colours."""

    def strokes(self, board: Board, window: Area) -> Iterator[Stroke]:
        cells = self._covering(window, 1)
        rows = [b"\0" + row + b"\0" for row in squares(board, cells)]
        rows = [bytes(len(rows[0])), *rows, bytes(len(rows[0]))]
        for y in range(1, len(rows) - 1):
            for x in (x for x, paint in enumerate(rows[y]) if paint == p.WALL):
                glyph = "─" if y % 2 else "│"
                if x % 2 and y % 2:
                    beside = rows[y - 1][x], rows[y][x + 1], rows[y + 1][x], rows[y][x - 1]
                    sides = zip((NORTH, EAST, SOUTH, WEST), beside, strict=True)
                    glyph = POSTS[sum(side for side, paint in sides if paint == p.WALL)]
                left, top, width, height = self.extent((2 * cells.x + x - 1, 2 * cells.y + y - 1))
                yield from ((left, line, glyph * width) for line in range(top, top + height))
