"""A script's maze or graph at the cursor's step: its walls, its layers, and the cell being read."""

from itertools import islice

from mazes.core.grid import Cell
from mazes.core.maze import Maze
from mazes.debugger.detect.detected import Detected, DetectedMaze
from mazes.debugger.layers import Layers
from mazes.debugger.painted import PaintedLayer
from mazes.debugger.trace.cursor import TraceCursor
from mazes.debugger.trace.events import READ, READ2
from mazes.debugger.trace.state import State
from mazes.debugger.walls import Walls, walls_of

RECENT = 400  # events; a cell that was read before these is no longer being read


class Picture:
    """It follows its cursor, at a cost that depends only on what changes."""

    def __init__(self, cursor: TraceCursor, detected: Detected) -> None:
        self.cursor = cursor
        self.latest: Cell | None = None  # that the cursor's moves added to a layer, or removed
        self._all = detected
        self._layers = Layers(cursor.state, detected, self._touch)
        self._dirty: set[Cell] | None = None
        self._walls = _walls_of(cursor.state, detected)

    @property
    def detected(self) -> Detected:
        """The maze in use here, for a script may search several."""
        self._follow()
        return self._layers.detected

    @property
    def maze(self) -> Maze:
        self._follow()
        assert self._walls
        return self._walls.maze

    def layers(self) -> list[PaintedLayer]:
        """Those that exist here. An object with two names is given once."""
        self._follow()
        painted = filter(None, self._layers.painted)
        first: dict[object, PaintedLayer] = {}
        for layer in painted:
            first.setdefault(
                (layer.obj, layer.layer.reader, layer.layer.form, layer.layer.only), layer
            )
        return list(first.values())

    @property
    def reading(self) -> Cell | None:
        """The cell that was just read. It may be outside the maze."""
        detected = self.detected
        for event in islice(self.cursor.history(), RECENT):
            if (
                type(event) is tuple
                and event[0] in (READ, READ2)
                and (cell := detected.read_by(event, self.cursor.state.objects))
            ):
                return cell
        return None

    def dirty(self) -> set[Cell] | None:
        """The cells that have changed since the last call; or None, for any of them."""
        self._follow()
        dirty, self._dirty = self._dirty, set()
        return dirty

    def signature(self) -> object:
        """Equal whenever the layers and walls are the same."""
        layers = {(layer.name, layer.digest) for layer in self.layers() if layer.cells}
        return self._walls and self._walls.digest, layers

    def close(self) -> None:
        """Stop following the cursor."""
        self._layers.close()
        if self._walls:
            self._walls.close()

    def _follow(self) -> None:
        state, detected = self.cursor.state, self._all.at(self.cursor.step)
        if detected is not self._layers.detected:
            self.close()
            self._layers, self._walls = (
                Layers(state, detected, self._touch),
                _walls_of(state, detected),
            )
            self._dirty = None
        changed = [layer.cells for pair in self._layers.refresh() for layer in pair if layer]
        moved = self._walls.refresh() if self._walls else ()
        if self._dirty is not None:
            self._dirty.update(moved, *changed)

    def _touch(self, painted: PaintedLayer, cell: Cell, added: bool) -> None:
        self.latest = cell
        if self._dirty is not None:
            self._dirty.add(cell)


def _walls_of(state: State, detected: Detected) -> Walls | None:
    return walls_of(state, detected) if isinstance(detected, DetectedMaze) else None
