"""A copy of the maze that records how each action of an algorithm changes the picture."""

from functools import cached_property
from typing import Any

from mazes.core.frontier import Priority
from mazes.core.grid import SOLID, Cell
from mazes.core.maze import NOT_A_CELL, Maze, field, floor_of, grid_of, no_cell, no_wall, wall_bits
from mazes.core.step import GROUP, GROUPS, JUMPED, Mark, Step
from mazes.recording.forests import Forests
from mazes.recording.recorder import CLEAR, FRONTIER, VISITED, Recorder
from mazes.recording.recording import LABELS, PARENTS, WALLS, pack_change
from mazes.running.algorithm import Algorithm
from mazes.running.counting import CountingMaze
from mazes.solvers import SHORT_SIGHTED

_LARGEST_LABEL = 20_000_000  # in hundredths it fits 31 bits, and no cell has room for more
_MOST_KEPT_APART = 40_000  # cells; telling touching forests apart about doubles a run's time


def as_known(algorithm: Algorithm, maze: Maze) -> Maze:
    """The maze as it is drawn before the first step. A short-sighted solver has seen no wall."""
    if algorithm.key not in SHORT_SIGHTED:
        return maze
    known = field(maze, grid_of(maze).floor() if maze.blocks else floor_of(maze))
    known.start, known.goal, known.blocks = maze.start, maze.goal, maze.blocks
    return known


class MazeRecorder(Recorder, CountingMaze):
    def __init__(self, maze: Maze) -> None:
        super().__init__(maze)
        self._before: Cell | None = None
        self._solving = self._shows_found = self._jumps = False
        self._known: bytearray | None = None  # the walls that a short-sighted solver has seen

    def watch(self, algorithm: Algorithm) -> None:
        self._solving = algorithm.kind == "solver"
        # With no frontier of ours to watch, a user's solver is shown what neighbors() gave it.
        self._shows_found = self._solving and algorithm.from_user
        self._jumps = self._solving and self.moves == 8
        if algorithm.key in SHORT_SIGHTED:
            self._known = wall_bits(as_known(algorithm, self))

    def show(self, step: Step) -> tuple[int, int]:
        cell, source = step.at, step.via
        if cell is None:
            return -1, -1
        at = cell[1] * self.width + cell[0]
        via = -1 if source is None else source[1] * self.width + source[0]
        if step.mark is not None:
            self.paint(at, step.mark)
            if step.mark == Mark.ERROR and source is not None:
                return at, self._show_flaw(at, via if source in self else -1)
        elif step.group is not None:
            if self._solving:
                self.paint(at, GROUP + hash(step.group) % GROUPS)
            else:
                self._forests.join([at] if via < 0 else [at, via])
        elif not self.looks[at] and self._known is None:
            self.paint(at, VISITED)
        if source is not None and self._solving:
            if change := self.parents[at] ^ (via - at):  # as _set does: a call would be felt
                self.parents[at] = via - at
                self.piece.changes += pack_change(at << 2 | PARENTS, change)
            if self._jumps:
                self._show_jump(source, cell)
        elif step.mark == CLEAR:
            self._set(PARENTS, self.parents, at, 0)
        if step.label is not None:
            fits = 0 <= step.label < _LARGEST_LABEL
            self._set(LABELS, self.labels, at, round(100 * step.label) + 1 if fits else 0)
        return at, via

    def _show_flaw(self, at: int, via: int) -> int:
        """Mark both ends of a move that can't be made."""
        self._set(PARENTS, self.parents, at, 0)
        if via >= 0:
            self.paint(via, Mark.ERROR)
        return via

    def _show_jump(self, source: Cell, cell: Cell) -> None:
        """Mark the cells that lie in a straight line between two that are far apart."""
        across, down = cell[0] - source[0], cell[1] - source[1]
        moves = max(abs(across), abs(down))
        if moves > 1 and (across == 0 or down == 0 or abs(across) == abs(down)):
            first, move = source[1] * self.width + source[0], (down * self.width + across) // moves
            for at in range(first + move, first + moves * move, move):
                if not self.looks[at]:
                    self.paint(at, JUMPED)
                    self._set(PARENTS, self.parents, at, -move)

    def _show_walls(self, cell: Cell, known: bytearray) -> None:
        """Show the walls that can be seen from a cell."""
        grid, bits, (x, y) = self._grid, self._bits, cell
        near = grid.around(cell)
        if self.blocks and self.moves == 8:
            near += [(x + dx, y + dy) for dx in (-1, 1) for dy in (-1, 1)]
        for other in filter(grid.has, near):
            if bits[grid.index(other)] == SOLID:
                self._set(WALLS, known, grid.index(other), SOLID)
            elif not self.blocks and (wall := grid.wall(bits, cell, other)):
                here, there, side, facing = wall
                if not bits[here] & side:
                    self._set(WALLS, known, here, known[here] & ~side)
                    self._set(WALLS, known, there, known[there] & ~facing)

    @cached_property
    def _forests(self) -> Forests:
        grid, width = self._grid, self.width

        def linked(at: int) -> list[int]:
            return [y * width + x for x, y in grid.neighbors(self._bits, grid.cell(at))]

        def beside(at: int) -> list[int]:
            return [y * width + x for x, y in self.adjacent(grid.cell(at))]

        cells = len(self.looks)
        return Forests(cells, linked, beside if cells <= _MOST_KEPT_APART else None, self.paint)

    def neighbors(self, cell: Cell) -> list[Cell]:
        try:
            found = self._grid.neighbors(self._bits, cell)
        except NOT_A_CELL:
            raise no_cell(cell) from None
        at = cell[1] * self.width + cell[0]
        if not self.looked[at]:
            self.looked[at] = 1
            self.expanded += 1
            if self._known is not None:
                self._show_walls(cell, self._known)
        if cell != self._before:  # a new cell expanded, or a walker's move: a tick of a race
            self._before = cell
            self.ticks += 1
        if not self.looks[at]:
            self.paint(at, VISITED)
        if self._shows_found and not self.frontiers:
            if self.looks[at] == FRONTIER:
                self.paint(at, VISITED)
            for x, y in found:
                if not self.looks[near := y * self.width + x]:
                    self.paint(near, FRONTIER)
        return found

    def link(self, a: Cell, b: Cell) -> None:
        self._set_wall(a, b, opening=True)

    def unlink(self, a: Cell, b: Cell) -> None:
        self._set_wall(a, b, opening=False)

    def _set_wall(self, a: Cell, b: Cell, opening: bool) -> None:
        bits = self._bits
        try:
            here, there, side, facing = self._grid.wall(bits, a, b) or no_wall(a, b)
        except NOT_A_CELL:
            raise no_cell(a, b) from None
        for at, bit in (here, side), (there, facing):
            self._set(WALLS, bits, at, bits[at] | bit if opening else bits[at] & ~bit)
            if not self.looks[at]:
                self.paint(at, VISITED)

    def cells_in(self, item: Any, priority: Priority) -> tuple[int, int]:
        at = via = -1
        if type(item) is tuple:
            width = self.width
            if len(item) == 2 and type(x := item[0]) is type(y := item[1]) is int:
                if 0 <= x < width and 0 <= y < self.height:
                    return y * width + x, -1
                return -1, -1
            for part in item:
                if type(part) is tuple and len(part) == 2:
                    x, y = part
                    if type(x) is type(y) is int and 0 <= x < width and 0 <= y < self.height:
                        at, via = y * width + x, at
        return at, via
