"""Draw the whole of a maze that is too large to show at any closer zoom."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from math import ceil

from mazes.core.grid import Cell, Plane, Size
from mazes.core.maze import costs_of, wall_bits
from mazes.render import palette as p
from mazes.render.board import Board, base_paints, paints_of
from mazes.render.plan import OVERVIEW, Pixel, Plan, Stroke
from mazes.render.squares import paints, squares, stamp
from mazes.render.text import Area

_RANK = bytes(p.STRENGTH.get(paint, 0) for paint in range(256))
_UNRANK = bytes(p.ORDER).ljust(256, b"\0")
_THIN = (p.FRONTIER, p.PATH, p.ERROR)  # which a sample might miss
_FLAG = bytes(1 << _THIN.index(paint) if paint in _THIN else 0 for paint in range(256))
_FLAG_RANK = bytes([0, *(_RANK[_THIN[n.bit_length() - 1]] for n in range(1, 8))]).ljust(256)


def shrunk(board: Board, scale: int) -> list[bytes]:
    """The whole maze, with `scale` by `scale` cells to a pixel. The strongest paint shows."""
    maze, rows = board.maze, []
    layers, base = (wall_bits(maze), board.looks, costs_of(maze)), base_paints(board)
    # Broad things are sampled: blocks two by two, so as not to land only on walls.
    spread = min(scale, 2) if maze.blocks else 1
    for top in range(0, maze.height, scale):
        first, last = top * maze.width, min(top + scale, maze.height) * maze.width
        samples = [_thin_things(board.looks[first:last], maze.width, scale)]
        for row in range(first, last, maze.width)[:spread]:
            for at in range(row, row + spread):
                part = slice(at, row + maze.width, scale)
                bits, looks, costs = (bytes(layer[part]) for layer in layers)
                sample = paints(bits, looks, costs, base).translate(_RANK)
                samples.append(sample.ljust(len(samples[0]), b"\0"))
        rows.append(bytes(map(max, *samples)).translate(_UNRANK))
    return rows


def _thin_things(band: Plane, width: int, scale: int) -> bytes:
    """Ranks for a row of pixels, where any cell at all is route or frontier."""
    pixels = ceil(width / scale)
    if not any(paint in band for paint in _THIN):
        return bytes(pixels)
    flags, merged, narrow = band.translate(_FLAG), 0, 0
    for at in range(0, len(flags), width):
        merged |= int.from_bytes(flags[at : at + width], "little")
    row = merged.to_bytes(width, "little")
    for offset in range(scale):
        narrow |= int.from_bytes(row[offset::scale], "little")
    return narrow.to_bytes(pixels, "little").translate(_FLAG_RANK)


@dataclass(frozen=True, kw_only=True)
class Overview(Plan):
    """A plan that shows only the paints of the cells, and no thin walls."""

    zoom: int = OVERVIEW
    pixels_across: int
    pixels_down: int

    @property
    def size(self) -> Size:
        return self.pixels_across, self.pixels_down

    def centre(self, cell: Cell) -> Pixel:
        (x, y), (across, down) = self.grid.centre(cell), self.grid.extent
        return int(x / across * self.pixels_across), int(y / down * self.pixels_down)

    def cell_at(self, pixel: Pixel) -> Cell | None:
        (x, y), (across, down) = pixel, self.grid.extent
        point = (x + 0.5) * across / self.pixels_across, (y + 0.5) * down / self.pixels_down
        return self.grid.cell_at(point)

    def fill(self, board: Board, window: Area) -> list[bytes]:
        rows = self._squares(board) if self.grid.shape == "square" else self._any_grid(board)
        stamp(rows, [(self.centre(cell), paint) for cell, paint in board.tokens])
        x, y, width, height = window
        return [row[x : x + width] for row in rows[y : y + height]]

    def _squares(self, board: Board) -> list[bytes]:
        """Shrunk a little too far, and stretched to size: the other way would lose thin things."""
        across, down = self.size
        small = shrunk(board, ceil(max(self.grid.width / across, self.grid.height / down)))
        columns = [(2 * x + 1) * len(small[0]) // (2 * across) for x in range(across)]
        wide = [bytes(map(row.__getitem__, columns)) for row in small]
        return [wide[(2 * y + 1) * len(wide) // (2 * down)] for y in range(down)]

    def _any_grid(self, board: Board) -> list[bytes]:
        scale, rows = _samples(self)
        small = shrunk(board, scale)
        found = []
        for columns, places, blocks in rows:
            row = bytearray([p.VOID]) * self.pixels_across
            for x, paint, (u, v) in zip(columns, paints_of(board, places), blocks, strict=True):
                row[x] = small[v][u] if small[v][u] in _THIN else paint
            found.append(bytes(row))
        return found


@lru_cache(maxsize=4)
def _samples(plan: Overview) -> tuple[int, list[tuple[list[int], list[int], list[Cell]]]]:
    """For each row: the columns that hold a cell, those cells, and their places once shrunk."""
    grid, rows = plan.grid, []
    scale = ceil(max(grid.extent[0] / plan.pixels_across, grid.extent[1] / plan.pixels_down))
    for y in range(plan.pixels_down):
        cells = {x: cell for x in range(plan.pixels_across) if (cell := plan.cell_at((x, y)))}
        blocks = [(u // scale, v // scale) for u, v in cells.values()]
        rows.append((list(cells), list(map(grid.index, cells.values())), blocks))
    return scale, rows


_QUARTERS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"  # 1 and 2 are the upper two, and 4 and 8 the lower


@dataclass(frozen=True, kw_only=True)
class SqueezedPlan(Plan):
    """A plan with one character for each square cell. Its walls are quarters of the character."""

    zoom: int = OVERVIEW
    rim: int  # 1 if there is room for the walls at the top and the left

    @property
    def size(self) -> Size:
        return self.grid.width + self.rim, self.grid.height + self.rim

    def centre(self, cell: Cell) -> Pixel:
        return cell[0] + self.rim, cell[1] + self.rim

    def cell_at(self, pixel: Pixel) -> Cell | None:
        return max(0, pixel[0] - self.rim), max(0, pixel[1] - self.rim)

    def fill(self, board: Board, window: Area) -> list[bytes]:
        void = bytes([p.VOID])
        rows = [void * self.rim + row for row in shrunk(board, 1)]
        rows = [void * len(rows[0])] * self.rim + rows
        return stamp(rows, [(self.centre(cell), paint) for cell, paint in board.tokens])

    def strokes(self, board: Board, window: Area) -> Iterator[Stroke]:
        whole = Area(0, 0, self.grid.width, self.grid.height)
        rows = [b"\0" + row for row in squares(board, whole)]
        rows.insert(0, bytes(len(rows[0])))
        skip = 2 - 2 * self.rim
        for y, (upper, lower) in enumerate(zip(rows[skip::2], rows[skip + 1 :: 2], strict=True)):
            for x, at in enumerate(range(skip, len(upper), 2)):
                four = enumerate(upper[at : at + 2] + lower[at : at + 2])
                yield x, y, _QUARTERS[sum(1 << n for n, paint in four if paint == p.WALL)]
