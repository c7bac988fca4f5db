"""A Plan says how a maze is laid out in pixels: at what scale, and where each cell is.

In a terminal a pixel is half a character, or a whole one. GIFs use the same plans, larger.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

from mazes.core.grid import Cell, Grid, Size
from mazes.render import palette as p
from mazes.render.board import Board
from mazes.render.text import Area

CLOSE, FINE, OVERVIEW = range(3)
Pixel = tuple[int, int]
Stroke = tuple[int, int, str]  # a character of a wall: column, line and glyph

_UNDER_TOKENS = bytes(paint if paint in p.TOKENS else p.PATH for paint in range(256))


@dataclass(frozen=True, kw_only=True)
class Plan(ABC):
    grid: Grid
    zoom: int = CLOSE
    tall: int = 1  # pixels in the height of a character
    room: int = 0  # characters that can be written in a cell
    line: int = 0  # the width of the route as a line; at 0 it fills its cells instead

    @property
    @abstractmethod
    def size(self) -> Size: ...

    @abstractmethod
    def centre(self, cell: Cell) -> Pixel: ...

    @abstractmethod
    def cell_at(self, pixel: Pixel) -> Cell | None: ...

    @abstractmethod
    def fill(self, board: Board, window: Area) -> list[bytes]:
        """The paint of each pixel in a window, which lies within the plan."""

    def cells(self, window: Area) -> Iterable[Cell]:
        """The cells that show in a window, and perhaps some more."""
        return ()

    def strokes(self, board: Board, window: Area) -> Iterable[Stroke]:
        """The walls that are drawn as characters, not as pixels."""
        return ()

    @property
    def characters(self) -> Size:
        return self.size[0], -(-self.size[1] // self.tall)

    def fits(self, area: Area) -> bool:
        return self.characters[0] <= area.width and self.characters[1] <= area.height

    def share_in(self, area: Area) -> float:
        """How much of the maze fits in the area, from 0 to 1."""
        across, down = self.characters
        return min(1, area.width / across) * min(1, area.height / down)

    def place(self, cell: Cell) -> tuple[int, int]:
        """The column and line of a cell's middle."""
        x, y = self.centre(cell)
        return x, y // self.tall

    def pixels(self, board: Board, window: Area) -> list[bytes]:
        if not (self.line and board.parents and p.PATH in board.looks):
            return self.fill(board, window)
        rows = [bytearray(row) for row in self.fill(board._replace(lined=True), window)]
        grid, looks = self.grid, board.looks
        for cell in self.cells(window):
            if looks[at := cell[1] * grid.width + cell[0]] != p.PATH:
                continue
            (x, y), (u, v) = map(self._route_point, (cell, grid.cell(at + board.parents[at])))
            for dy, left, right in _band(u - x, v - y, self.line):
                if 0 <= y + dy - window.y < len(rows):
                    row = rows[y + dy - window.y]
                    part = slice(max(0, x + left - window.x), max(0, x + right - window.x))
                    row[part] = row[part].translate(_UNDER_TOKENS)
        return list(map(bytes, rows))

    def _route_point(self, cell: Cell) -> Pixel:
        """Where the route passes through a cell: along the line on which a label is written."""
        x, y = self.centre(cell)
        if self.tall == 2 and self.line % 2 == 0:
            return x, y | 1
        return x, y


@lru_cache(maxsize=4096)
def _band(across: int, down: int, width: int) -> list[tuple[int, int, int]]:
    """A thick line from (0, 0), as each row with its first column and the one past its last."""
    steps, brush = max(abs(across), abs(down), 1), range(-(width // 2), width - width // 2)
    spots = [(round(across * n / steps), round(down * n / steps)) for n in range(steps + 1)]
    rows = groupby(sorted((y + dy, x) for x, y in spots for dy in brush), key=lambda spot: spot[0])
    columns = [(y, [x for _, x in row]) for y, row in rows]
    return [(y, xs[0] + brush.start, xs[-1] + brush.stop) for y, xs in columns]
