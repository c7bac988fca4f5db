"""Gives each layer of a script a colour, and turns them into a Board that can be drawn."""

from abc import ABC, abstractmethod
from array import array
from collections.abc import Container, Iterable
from typing import NamedTuple

from mazes.core.grid import Cell
from mazes.core.maze import index_of
from mazes.debugger.detect.detected import Detected, DetectedMaze
from mazes.debugger.painted import PaintedLayer
from mazes.debugger.picture import RECENT, Picture
from mazes.debugger.trace.cursor import TraceCursor
from mazes.render import board as boards
from mazes.render import palette as p
from mazes.render.board import AnyBoard, Board, Token

# Each role's own colour, from the layer that lies lowest to the one on top.
_PAINTS = {
    "numbers": p.VISITED,
    "parents": p.VISITED,
    "marks": p.VISITED,
    "visited": p.VISITED,
    "pairs": p.VISITED,
    "order": p.VISITED,
    "groups": p.GROUP,
    "frontier": p.FRONTIER,
    "edges": p.PATH,
    "path": p.PATH,
}
_SPARE = range(p.GROUP + 1, p.GROUP + p.GROUPS)  # for a second layer with the same role
_SIGNS = {"numbers": "12", "parents": "←", "pairs": "12"}


class LegendEntry(NamedTuple):
    """A layer in the legend."""

    name: str
    paint: int
    sign: str  # for what it writes on its cells
    size: int


class Painting(ABC):
    def __init__(self, cursor: TraceCursor, detected: Detected) -> None:
        self.everything = detected  # with any other mazes that the script searches
        self.picture = Picture(cursor, detected)
        self.legend: list[LegendEntry] = []  # this and the next: as of the latest board
        self.changed: set[int] | None = None  # the cells that may have changed; None for all

    @property
    def detected(self) -> Detected:
        return self.everything.at(self.picture.cursor.step)

    @property
    def reading(self) -> Cell | None:
        """The cell that is being read."""
        return self.picture.reading

    @property
    def current(self) -> Cell:
        """The cell or vertex that is being read; or else the last that a layer gained or lost."""
        detected, cell = self.detected, self.reading
        start = detected.start if isinstance(detected, DetectedMaze) else None
        cell = next(
            (it for it in (cell, self._last_moved(), start) if it and detected.has(it)), (0, 0)
        )
        return cell if isinstance(detected, DetectedMaze) else (cell[1], cell[1])  # an edge's head

    def _last_moved(self) -> Cell | None:
        """It steps back to see, and returns."""
        cursor, picture = self.picture.cursor, self.picture
        step, layers = cursor.step, picture.layers()
        picture.latest = None
        while not picture.latest and cursor.step > max(0, step - RECENT) and layers:
            cursor.seek(cursor.step - 1)
        moved = picture.latest
        cursor.seek(step)
        return moved

    @abstractmethod
    def board(self, hidden: Container[str] = (), wrong: Cell | None = None) -> AnyBoard:
        """What there is where the cursor is. `wrong` is a cell to point out."""

    def _visible(self, hidden: Container[str]) -> list[tuple[PaintedLayer, int]]:
        """The layers to paint, from the top down, each with its paint. It also sets the legend."""
        layers = [layer for layer in self.picture.layers() if layer.cells or self._in_use(layer)]
        paints = _colours(layers)
        self.legend = [
            LegendEntry(it.name, paints[it.name], _SIGNS.get(it.role, ""), len(it.cells))
            for it in layers
        ]
        shown = sorted((layer for layer in layers if layer.name not in hidden), key=_height)
        return [(layer, paints[layer.name]) for layer in reversed(shown)]

    def _in_use(self, painted: PaintedLayer) -> bool:
        """Whether a call that holds it is still running."""
        live = self.picture.cursor.state.live
        return any(live.get(path.function) for path in painted.layer.paths)


class MazePainting(Painting):
    """Only the cells that changed are painted again, so a step costs the same in any maze."""

    def __init__(self, cursor: TraceCursor, detected: DetectedMaze) -> None:
        super().__init__(cursor, detected)
        self._mazes = detected
        self._shown: list[tuple[PaintedLayer, int]] = []  # from the top down, each with its paint
        self._scheme: list[tuple[str, int]] | None = None
        self._varied = {id(each) for each in (detected, *detected.others) if _is_varied(each)}
        self._lined: set[int] = set()
        self._looks = bytearray()
        self._parents = array("i")

    @property
    def detected(self) -> DetectedMaze:
        return self._mazes.at(self.picture.cursor.step)

    def board(self, hidden: Container[str] = (), wrong: Cell | None = None) -> Board:
        self._shown, maze = self._visible(hidden), self.picture.maze
        self._repaint()
        board = Board(maze, self._looks, self._tokens(wrong), self._parents, self._label, True)
        if any(paint == p.VISITED for _, paint in self._shown):
            board = board._replace(under=p.VISITED)
        before, self._lined = self._lined, set()
        for layer, paint in reversed(self._shown):
            if line := [cell for cell in layer.line if cell in maze]:
                board = boards.with_line(board, self._turned(line), paint)
                self._lined.update(index_of(maze, cell) for cell in line)
        if self.changed is not None:
            self.changed |= before | self._lined
        return board

    def _turned(self, line: list[Cell]) -> list[Cell]:
        """So that its arrows agree with the script's parents, or else point along it."""
        if line[1:] and self._way_back(line[-1]) == self._offset(line[-1], line[-2]):
            return line
        return line[::-1]

    def _offset(self, cell: Cell, other: Cell) -> int:
        return other[0] - cell[0] + (other[1] - cell[1]) * self.detected.width

    def _tokens(self, wrong: Cell | None) -> list[Token]:
        cursor = self.picture.cursor
        reading = self.picture.reading if cursor.state.stack else None
        is_made = cursor.step >= self.detected.settled
        ends = (self.detected.start, self.detected.goal) if is_made else (None, None)
        cells = *ends, reading, wrong
        tokens = zip(cells, (p.START, p.GOAL, p.CURRENT, p.ERROR), strict=True)
        return [(cell, paint) for cell, paint in tokens if cell and self.detected.has(cell)]

    def _repaint(self) -> None:
        maze = self.picture.maze
        cells: Iterable[Cell] | None = self.picture.dirty()
        scheme = [(layer.name, paint) for layer, paint in self._shown]
        self.changed = set()
        if cells is None or scheme != self._scheme:
            self._scheme, self.changed = scheme, None
            self._looks = bytearray(maze.width * maze.height)
            self._parents = array("i", [0]) * len(self._looks)
            cells = {cell for layer, _ in self._shown for cell in layer.cells}
        for cell in filter(self.detected.has, cells):
            at = index_of(maze, cell)
            self._looks[at], self._parents[at] = self._look(cell), self._way_back(cell)
            if self.changed is not None:
                self.changed.add(at)

    def _look(self, cell: Cell) -> int:
        for layer, paint in self._shown:
            if cell in layer.cells:
                if cell in self.picture.maze:
                    return paint
                if self.picture.cursor.step >= self.detected.searched:
                    return p.ERROR
                if paint == p.FRONTIER:  # a generator's, which has yet to be dug
                    return paint
        return p.FLOOR

    def _way_back(self, cell: Cell) -> int:
        for layer, _ in self._shown:
            if (parent := layer.arrows.get(cell)) and self.detected.has(parent):
                return self._offset(cell, parent)
        return 0

    def _label(self, at: int) -> str | None:
        """What a layer writes on a cell. On bare ground, its cost or height, if those vary."""
        y, x = divmod(at, self.detected.width)
        if (
            self._looks[at] == p.FLOOR
            and id(self.detected) in self._varied
            and (x, y) in self.picture.maze
        ):
            return str(self.detected.symbols[y][x])
        return next(
            (layer.labels[x, y] for layer, _ in self._shown if (x, y) in layer.labels), None
        )


def _is_varied(detected: DetectedMaze) -> bool:
    """Whether it has more symbols than wall, floor, start and goal, and all are fit to write."""
    symbols = {symbol for row in detected.symbols for symbol in row}
    return len(symbols) > 4 and all(type(symbol) in (int, str) for symbol in symbols)


def _height(layer: PaintedLayer) -> int:
    return list(_PAINTS).index(layer.role)


def _colours(layers: list[PaintedLayer]) -> dict[str, int]:
    """Arrows and numbers are told apart by what they write, so they may share a colour."""
    paints: dict[str, int] = {}
    filled = [layer for layer in layers if layer.role not in _SIGNS]
    for layer in sorted(filled, key=lambda layer: layer.layer.passing):
        choices = _PAINTS[layer.role], *_SPARE
        paints[layer.name] = next((n for n in choices if n not in paints.values()), choices[0])
    shared = p.JUMPED if p.VISITED in paints.values() else p.VISITED
    return {layer.name: paints.get(layer.name, shared) for layer in layers}
