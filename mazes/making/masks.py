"""Masks: shapes, such as a heart or a ring, that a maze can be cut to."""

from collections.abc import Callable
from typing import NamedTuple

from mazes.core.errors import MazeError, count
from mazes.core.grid import Grid, Size
from mazes.core.maze import Maze, cell_at, field, grid_of, new_grid, walled
from mazes.running import measure
from mazes.system import progress


def _heart(x: float, y: float) -> bool:
    x, y = x * 1.15, 0.15 - y * 1.1
    ring = x * x + y * y - 1
    return ring * ring * ring <= x * x * y * y * y


# Whether a point is inside, with x and y from -1 to 1.
SHAPES: dict[str, Callable[[float, float], bool]] = {
    "circle": lambda x, y: x * x + y * y <= 1,
    "ring": lambda x, y: 0.18 <= x * x + y * y <= 1,
    "heart": _heart,
    "diamond": lambda x, y: abs(x) + abs(y) <= 1.08,
    "cross": lambda x, y: min(abs(x), abs(y)) <= 0.4,
}


class Mask(NamedTuple):
    """One of SHAPES, or else rows of ink from a file, 1 where the maze is."""

    name: str
    ink: tuple[bytes, ...] = ()

    def size(self, room: Size, shape: str = "square") -> Size:
        """Its own size, if it is a small drawing; or else what fills the room, in proportion."""
        across, down = (len(self.ink[0]), len(self.ink)) if self.ink else (1, 1)
        if self.ink and max(across, down) <= 100 and shape == "square":
            return across, down
        wide, high = new_grid(100, 100, shape).extent  # cells may be wider than they are high
        width, height = across * (high / wide), down
        scale = min(room[0] / width, room[1] / height)
        return max(1, round(width * scale)), max(1, round(height * scale))

    def cut(self, maze: Maze) -> Maze:
        """A maze like this one, with every wall up, and solid outside the shape's largest piece."""
        floor = self._stretch(grid_of(maze))
        total = left = floor.count(1)
        if not total:
            size = f"{maze.width}x{maze.height}"
            raise MazeError(f"The mask {self.name} has no cell at {size}. Go larger.")
        whole, best = field(maze, floor), b""
        while left > best.count(1):
            piece = bytes(map(bool, measure.distances(whole, cell_at(whole, floor.find(1)))))
            best = max(best, piece, key=lambda plane: plane.count(1))
            floor = (int.from_bytes(floor) ^ int.from_bytes(piece)).to_bytes(len(floor))
            left = floor.count(1)
        if lost := total - best.count(1):
            what = f"{count(lost, 'cell')} outside the largest were left out"
            progress.remark(f"The mask {self.name} is in pieces: {what}.")
        return walled(maze, best)

    def _stretch(self, grid: Grid) -> bytes:
        """1 for each cell whose centre is in the shape, when that is stretched over the grid."""
        wide, high = grid.extent

        def inside(at: int) -> bool:
            x, y = grid.centre(grid.cell(at))
            u, v = x / wide, y / high
            if not self.ink:
                return SHAPES[self.name](2 * u - 1, 2 * v - 1)
            row = self.ink[int(v * len(self.ink))]
            return bool(row[int(u * len(row))])

        return bytes(is_cell and inside(at) for at, is_cell in enumerate(grid.floor()))
