"""A maze that is being edited, with undo and redo, and the brush that draws on it.

Drawing is by squares. A square is a cell, the wall between two cells, or a corner of walls.
"""

from collections import deque

from mazes.core import bitmaps
from mazes.core.errors import MazeError
from mazes.core.grid import SOLID, Cell, Size
from mazes.core.maze import Maze, costs_of, index_of, wall_bits
from mazes.making.finishing import MUD, SAND

PENS = ("wall", "erase", "sand", "mud")
_COSTS = {"erase": 1, "sand": SAND, "mud": MUD}
_UNDO_BYTES = 100 * 2**20


class Draft:
    def __init__(self, maze: Maze) -> None:
        self.maze = maze  # never changed in place, so others may hold it
        self.saved: Maze | None = maze
        self._undo: deque[Maze] = deque(maxlen=_UNDO_BYTES // (2 * maze.width * maze.height + 500))
        self._redo: list[Maze] = []

    @property
    def unsaved(self) -> bool:
        return self.maze != self.saved

    @property
    def size(self) -> Size:
        """In squares."""
        maze = self.maze
        if maze.blocks:
            return maze.width, maze.height
        return 2 * maze.width + 1, 2 * maze.height + 1

    def change(self, maze: Maze, same_stroke: bool = False) -> bool:
        """Take a new version, if it differs. A stroke is undone as one."""
        if maze == self.maze:
            return False
        if not same_stroke:
            self._undo.append(self.maze)
        self._redo.clear()
        self.maze = maze
        return True

    def undo(self) -> None:
        if not self._undo:
            raise MazeError("There is nothing to undo.")
        self._redo.append(self.maze)
        self.maze = self._undo.pop()

    def redo(self) -> None:
        if not self._redo:
            raise MazeError("There is nothing to redo.")
        self._undo.append(self.maze)
        self.maze = self._redo.pop()

    def pen_to_toggle(self, square: Cell) -> str:
        """The pen that would change this square: a wall goes on or off, ground to the next kind."""
        maze, cell = self.maze, bitmaps.cell_of(self.maze, square)
        if maze.blocks:
            return "wall" if cell in maze and maze.cost(cell) == 1 else "erase"
        if door := self._door(square):
            return "wall" if door[1] in maze.neighbors(door[0]) else "erase"
        if square != bitmaps.square_of(maze, cell):
            return "wall"
        return {1: "sand", SAND: "mud"}.get(int(maze.cost(cell)), "erase")

    def snap(self, square: Cell, way: Cell, pen: str) -> Cell:
        """Where a pen that moves this way must be: walls run between cells, and ground on them."""
        if self.maze.blocks or pen == "erase" or not any(way):
            return square
        (x, y), (width, height) = square, self.size
        if pen == "wall":  # walls are on even rows and columns, and cells on odd ones
            return (x, y - y % 2) if way[0] else (x - x % 2, y)
        return (x, min(y | 1, height - 2)) if way[0] else (min(x | 1, width - 2), y)

    def draw(self, square: Cell, pen: str, same_stroke: bool = False) -> bool:
        maze = self.maze.copy()
        cell = bitmaps.cell_of(maze, square)
        if maze.blocks and cell not in (maze.start, maze.goal):
            _set_block(maze, cell, solid=pen == "wall")
        if door := self._door(square):
            if pen == "wall":
                maze.unlink(*door)
            elif pen == "erase":
                maze.link(*door)
        elif square == bitmaps.square_of(maze, cell) and cell in maze and pen in _COSTS:
            costs_of(maze)[index_of(maze, cell)] = _COSTS[pen]
        maze.origin = {}
        return self.change(maze, same_stroke)

    def _door(self, square: Cell) -> tuple[Cell, Cell] | None:
        """The two cells that this square lies between."""
        x, y = square
        pair = ((x - 1) // 2, (y - 1) // 2), (x // 2, y // 2)
        is_door = (x + y) % 2 and not self.maze.blocks and all(cell in self.maze for cell in pair)
        return pair if is_door else None


class Brush:
    """The cursor on a draft, and the pen that it holds."""

    def __init__(self, draft: Draft) -> None:
        self.draft, maze = draft, draft.maze
        x, y = bitmaps.square_of(maze, (maze.width // 2, maze.height // 2))
        self.cursor = (x, y) if maze.blocks else (x - 1, y)  # where a wall can be drawn
        self.pen: str | None = None  # the one that is down
        self.stroke = False  # whether the pen has changed anything since it went down
        self._dragging = PENS[0]

    def stay_inside(self) -> None:
        (x, y), (width, height) = self.cursor, self.draft.size
        self.cursor = max(0, min(x, width - 1)), max(0, min(y, height - 1))

    def move(self, way: Cell) -> None:
        self.cursor = self.cursor[0] + way[0], self.cursor[1] + way[1]
        self.stay_inside()
        if self.pen:
            self.cursor = self.draft.snap(self.cursor, way, self.pen)
            self._draw(self.pen)

    def stride(self, way: Cell) -> None:
        for _ in range(8):
            self.move(way)

    def take_pen(self, pen: str) -> None:
        self.pen = None if pen == self.pen else pen
        self.stroke = False
        self.move((0, 0))

    def toggle(self) -> bool:
        return self.draft.draw(self.cursor, self.draft.pen_to_toggle(self.cursor))

    def grab(self, square: Cell, erase: bool) -> None:
        """Begin a stroke with the mouse."""
        self.cursor, self.stroke = square, False
        self._dragging = "erase" if erase else self.pen or self.draft.pen_to_toggle(square)

    def drag(self, square: Cell) -> None:
        """Draw all the way there, since a quick drag skips squares."""
        self._draw(self._dragging)
        while self.cursor != square:
            (x, y), (u, v) = self.cursor, square
            if abs(u - x) >= abs(v - y):
                self.cursor = (x + 1 if u > x else x - 1), y
            else:
                self.cursor = x, (y + 1 if v > y else y - 1)
            self._draw(self._dragging)

    def _draw(self, pen: str) -> None:
        if self.draft.draw(self.cursor, pen, self.stroke):
            self.stroke = True


def _set_block(maze: Maze, cell: Cell, solid: bool) -> None:
    at = index_of(maze, cell)
    wall_bits(maze)[at] = 0
    for near in maze.adjacent(cell):
        if solid:
            maze.unlink(cell, near)
        else:
            maze.link(cell, near)
    if solid:
        wall_bits(maze)[at], costs_of(maze)[at] = SOLID, 1
    maze.blocks = True
