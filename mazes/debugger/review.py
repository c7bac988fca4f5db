"""Finding a script's likely mistakes, such as entering a wall, and the peak size of each layer."""

import ast
from bisect import insort
from typing import NamedTuple

from mazes.core.grid import Cell
from mazes.debugger.detect.cells import entry_at
from mazes.debugger.detect.detected import Detected, DetectedMaze
from mazes.debugger.layer_replay import LayerReplay
from mazes.debugger.painted import Followed, PaintedLayer
from mazes.debugger.trace.events import Event
from mazes.debugger.trace.trace import Trace
from mazes.recognise.sides import reach


class Mistake(NamedTuple):
    step: int
    file: int
    line: int
    cell: Cell
    text: str
    kind: str  # wraps, wall or again


class Review(LayerReplay):
    """It only counts. On a graph, nothing that one run does is sure to be a mistake."""

    detail, thorough = Followed.CELLS, False

    def __init__(self, trace: Trace, detected: Detected) -> None:
        self.peaks = {layer.name: 0 for layer in detected.layers}
        self.mistakes: list[Mistake] = []  # the first of each kind on each line
        self._main = detected.value
        super().__init__(trace, detected)

    def rebound(self, old: PaintedLayer | None, new: PaintedLayer | None) -> None:
        if new and self.detected.value == self._main:
            self.peaks[new.name] = max(self.peaks.get(new.name, 0), len(new.cells))

    def moved(self, painted: PaintedLayer, cell: Cell, added: bool) -> None:
        if self.detected.value == self._main and len(painted.cells) > self.peaks[painted.name]:
            self.peaks[painted.name] = len(painted.cells)


def review_of(trace: Trace, detected: Detected) -> Review:
    return (
        MazeReview(trace, detected)
        if isinstance(detected, DetectedMaze)
        else Review(trace, detected)
    )


class MazeReview(Review):
    detected: DetectedMaze

    def __init__(self, trace: Trace, detected: DetectedMaze) -> None:
        self._told: set[object] = set()
        self._mark_floor: set[tuple[int, int]] = set()  # lines, each with its file
        self._taken: dict[str, dict[Cell, int]] = {}
        self._queued: dict[Cell | None, Mistake] = {}  # walls that were put in a frontier
        self._last_taken: dict[str, Cell] = {}  # from each frontier
        self._has_states = False  # whether the search rightly comes to a cell in several states
        super().__init__(trace, detected)

    def rebound(self, old: PaintedLayer | None, new: PaintedLayer | None) -> None:
        super().rebound(old, new)
        if new:
            self._taken[new.name] = {}

    def moved(self, painted: PaintedLayer, cell: Cell, added: bool) -> None:
        detected, name = self.detected, painted.name
        if added:
            Review.moved(self, painted, cell, added)
            if painted.cells[cell] > 1 and not painted.obj.is_sequence:
                self._has_states = True
            if self._queued and (wall := self._last_taken.pop(name, None)) in self._queued:
                self._tell(self._queued[wall])  # the search has gone on from it
            if cell in detected.maze:
                if painted.layer.form == "matrix" or painted.role == "visited":
                    self._mark_floor.add(self.where()[1:])
            elif self._keeps_off_walls(painted) and not self._was_opened(cell):
                text = f"{detected.name(cell)} is a wall, but it was put in {name}."
                mistake = Mistake(*self.where(), cell, text, "wall")
                if painted.role == "frontier":  # which may test each cell as it takes it
                    self._queued.setdefault(cell, mistake)
                else:
                    self._tell(mistake)
        elif painted.role == "frontier" and painted.layer.form == "members":
            taken, self._last_taken[name] = self._taken[name], cell
            taken[cell] = taken.get(cell, 0) + 1
            if (
                taken[cell] > 4
                and taken[cell] > self._ways_in(cell)
                and not (self._has_states or detected.has_states)
            ):
                text = f"{detected.name(cell)} has been taken from {name} {taken[cell]} times."
                self._tell(
                    Mistake(*self.where(), cell, f"{text} Is it known to be visited?", "again")
                )

    def _keeps_off_walls(self, painted: PaintedLayer) -> bool:
        """A line that marks only walls, in a matrix or as visited, is setting that up."""
        layer = painted.layer
        if self.detected.has_states or (layer.is_tested_later and layer.role != "frontier"):
            return False
        if layer.form == "matrix" or layer.role == "visited":
            return bool(layer.paths) and self.where()[1:] in self._mark_floor
        return layer.form == "members" and not layer.passing

    def _was_opened(self, cell: Cell) -> bool:
        """Whether the script has since made this wall floor, as between two searches."""
        detected, table = self.detected, self.state.object_at(self.detected.value)
        if not table or not detected.symbols or detected.rooms:
            return False
        is_turned = detected.subscripts == "xy"
        x, y = cell[0] + detected.origin[0], cell[1] + detected.origin[1]
        entry = entry_at(self.state.objects, table, (x, y) if is_turned else (y, x))
        return any(detected.symbols[y][x] == entry for x, y in detected.maze.cells[:50])

    def _ways_in(self, cell: Cell) -> int:
        """A search may rightly queue a cell once from each cell around it."""
        x, y = cell
        return (
            sum((x + dx, y + dy) in self.detected.maze for dx in (-1, 0, 1) for dy in (-1, 0, 1))
            - 1
        )

    def read(self, event: Event) -> None:
        detected = self.detected
        if not detected.wraps or (event[1] != detected.value and event[1] not in detected.rows):
            return
        cell = detected.read_by(event, self.state.objects)
        if cell and min(cell) < 0 and cell[0] >= -detected.width and cell[1] >= -detected.height:
            other = cell[0] % detected.width, cell[1] % detected.height
            text = f"{detected.name(cell)} is outside the maze, but a negative index wraps round"
            text += f": Python read {detected.name(other)}."
            self._tell(Mistake(*self.where(), other, text, "wraps"))

    def _tell(self, mistake: Mistake) -> None:
        step, file, line, _, _, kind = mistake
        detected, is_search = self.detected, step >= self.detected.searched
        if (kind, file, line) in self._told or step < detected.begin or detected.doubt:
            return
        if kind == "wraps":
            # A generator may look over the edge, so long as its maze comes out in one piece.
            is_harmless = not is_search and reach(detected.maze) == 1
            is_mistake = not is_harmless and not self._counts_from_the_end(file, line)
        elif not (is_mistake := is_search):
            return
        self._told.add((kind, file, line))
        if is_mistake:
            insort(self.mistakes, mistake)

    def _counts_from_the_end(self, file: int, line: int) -> bool:
        """Whether the line means its negative index, as `grid[-1][-1]` does."""
        for node in self.trace.sources[file].statements:
            parts = [child for child in ast.iter_child_nodes(node) if isinstance(child, ast.expr)]
            for part in parts if node.lineno == line else ():
                for inner in ast.walk(part):
                    if isinstance(inner, ast.Subscript) and _is_negative(inner):
                        return True
        return False


def _is_negative(node: ast.Subscript) -> bool:
    """`g[-1][c]`, `g[r][-1]` or `g[-1, c]`; but not `g[path[-1][0]][c]`, where it is the path's."""
    if isinstance(node.slice, ast.Tuple):
        indexes = node.slice.elts
    elif isinstance(node.value, ast.Subscript):
        indexes = [node.value.slice, node.slice]
    else:
        return False
    return any(isinstance(index, ast.UnaryOp) for index in indexes)
