"""The maze: the cells of a grid, the links between them, their costs, a start and a goal."""

from array import array
from collections.abc import Iterator, Sequence
from itertools import compress
from typing import Any, NoReturn, TypeVar, cast

from mazes.core.circle import Rings
from mazes.core.errors import BadArgument, MazeError, count, unknown, wrong
from mazes.core.frontier import Frontiers
from mazes.core.graph import Graph, network_of
from mazes.core.grid import IS_FLOOR, SOLID, Cell, Grid, Plane
from mazes.core.hexagon import Hexagons
from mazes.core.network import vertex_count
from mazes.core.rng import Rng, require_rng
from mazes.core.square import DIAGONAL, METRICS, EightWays, Square
from mazes.core.triangle import Triangles

GRIDS: dict[str, type[Grid]] = {grid.shape: grid for grid in (Square, Hexagons, Triangles, Rings)}
MAX_CELLS = 4096 * 4096
# What a wrong argument causes. Catching these costs nothing, where checking first would.
NOT_A_CELL = TypeError, ValueError, LookupError, OverflowError
_WALLED = bytes([SOLID, 0]).ljust(256)


def check_size(width: int, height: int) -> None:
    if not (isinstance(width, int) and isinstance(height, int) and width > 0 and height > 0):
        raise MazeError(f"A maze can't be {width!r}x{height!r}. The smallest is 1x1.")
    if width * height > MAX_CELLS:
        limit = f"{MAX_CELLS:,} cells (4096x4096)"
        raise MazeError(f"{width}x{height} is past the limit of {limit}. Use a smaller maze.")


def new_grid(width: int, height: int, shape: str) -> Grid:
    check_size(width, height)
    if shape not in list(GRIDS):
        raise unknown("shape", shape, GRIDS)
    grid = GRIDS[shape](width, height)
    if grid.width * grid.height > MAX_CELLS:
        raise MazeError(f"{height:,} rings are past the limit of {MAX_CELLS:,} cells. Use fewer.")
    return grid


class Maze(Frontiers):
    """A grid with every wall standing. A cell is `(x, y)`, from `(0, 0)` at the top left.

    In a circle it is `(place, ring)`, and `height` is the number of rings.
    """

    start: Cell
    _bits: bytearray

    def __init__(self, width: int, height: int, shape: str = "square") -> None:
        self._grid = new_grid(width, height, shape)
        self.width, self.height = self._grid.width, self._grid.height
        self.blocks = False  # whether its walls are solid cells, as in a file of blocks
        self.origin: dict[str, Any] = {}  # how it was made
        self._costs = bytearray(b"\1") * (self.width * self.height)
        self._lay(self._grid.floor())

    @property
    def shape(self) -> str:
        return self._grid.shape

    @property
    def goal(self) -> Cell:
        """The cell to reach. If the goal is an area, one cell of it; setting it drops the area."""
        return self._goal

    @goal.setter
    def goal(self, cell: Cell) -> None:
        self._goal = cell
        self._area: tuple[Cell, ...] = ()

    @property
    def moves(self) -> int:
        """8 if diagonal moves are allowed, and otherwise 4."""
        return self._grid.moves

    @property
    def cut_corners(self) -> bool:
        return self._grid.cut_corners

    @property
    def cells(self) -> "Cells":
        """Every cell that isn't solid, in reading order."""
        return Cells(self.width, floor_indexes(self))

    def __contains__(self, cell: Cell) -> bool:
        try:
            x, y = cell
            inside = 0 <= x < self.width and 0 <= y < self.height
            return inside and self._bits[y * self.width + x] != SOLID
        except NOT_A_CELL:
            raise no_cell(cell) from None

    def adjacent(self, cell: Cell) -> list[Cell]:
        """The cells that share a side with this one, walls or not, clockwise from north."""
        try:
            return self._grid.adjacent(self._bits, cell)
        except NOT_A_CELL:
            raise no_cell(cell) from None

    def neighbors(self, cell: Cell) -> list[Cell]:
        """The cells that can be walked to from this one, clockwise from north."""
        try:
            return self._grid.neighbors(self._bits, cell)
        except NOT_A_CELL:
            raise no_cell(cell) from None

    def predecessors(self, cell: Cell) -> list[Cell]:
        """The cells from which this one can be walked to. In a maze, they are its neighbours."""
        return self.neighbors(cell)

    def cost(self, cell: Cell, via: Cell | None = None) -> float:
        """The cost of entering a cell: 1, or more on terrain, or diagonally from `via`."""
        try:
            x, y = cell
            if not (0 <= x < self.width and 0 <= y < self.height):
                raise self._grid.outside(cell)
            cost = self._costs[y * self.width + x]
            if via is not None and self._grid.moves == 8 and via[0] != x and via[1] != y:
                return cost * DIAGONAL
            return cost
        except NOT_A_CELL:
            raise no_cell(cell, via or cell) from None

    def distance(self, a: Cell, b: Cell, metric: str = "auto") -> float:
        """A guess at the cost between two cells. Only with another `metric` can it be too high."""
        try:
            if metric == "auto":
                return self._grid.distance(a, b)
            if metric not in list(METRICS):
                raise unknown("metric", metric, ["auto", *METRICS])
            return METRICS[metric](abs(a[0] - b[0]), abs(a[1] - b[1]))
        except NOT_A_CELL:
            raise no_cell(a, b) from None

    def passages(self) -> Iterator[tuple[Cell, Cell]]:
        """Each pair of joined cells, once."""
        return ((cell, near) for cell in self.cells for near in self.neighbors(cell) if cell < near)

    def shuffled_walls(self, rng: Rng) -> Iterator[tuple[Cell, Cell]]:
        """Each pair of adjacent cells, once, in random order."""
        require_rng(rng)
        cell = self._grid.cell
        return ((cell(a), cell(b)) for a, b in self._grid.shuffled_walls(self._bits, rng))

    def link(self, a: Cell, b: Cell) -> None:
        """Take down the wall between two adjacent cells."""
        try:
            here, there, side, facing = self._grid.wall(self._bits, a, b) or no_wall(a, b)
            self._bits[here] |= side
            self._bits[there] |= facing
        except NOT_A_CELL:
            raise no_cell(a, b) from None

    def unlink(self, a: Cell, b: Cell) -> None:
        """Put up the wall between two adjacent cells."""
        try:
            here, there, side, facing = self._grid.wall(self._bits, a, b) or no_wall(a, b)
            self._bits[here] &= ~side
            self._bits[there] &= ~facing
            self.blocks = False  # blocks can't show a wall between two floor cells
        except NOT_A_CELL:
            raise no_cell(a, b) from None

    def copy(self) -> "Maze":
        maze = Maze.__new__(Maze)
        maze._become(self)
        return maze

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Maze) and self._content() == other._content()

    def __repr__(self) -> str:
        shape = "" if self.shape == "square" else f" {self.shape}"
        return f"<Maze {self.width}x{self.height}{shape} from {self.start} to {self.goal}>"

    def _content(self) -> tuple[object, ...]:
        return self.shape, self.width, self.start, self.goal, self._bits, self._costs

    def _become(self, maze: "Maze") -> None:
        self._grid, self.width, self.height = maze._grid, maze.width, maze.height
        self.start, self._goal, self._area = maze.start, maze._goal, maze._area
        self.blocks, self.origin = maze.blocks, dict(maze.origin)
        self._bits, self._costs = maze._bits[:], maze._costs[:]

    def _lay(self, floor: Plane) -> None:
        self._bits = bytearray(floor.translate(_WALLED))
        self.start, self.goal = self._grid.ends(floor)


Space = Maze | Graph  # what a solver can search


class Cells(Sequence[Cell]):
    """The cells of a maze, made as they are asked for. `maze.cells()` is `maze.cells`."""

    def __init__(self, width: int, indexes: Sequence[int]) -> None:
        self._width, self._indexes = width, indexes

    def __len__(self) -> int:
        return len(self._indexes)

    def __getitem__(self, number: Any) -> Any:
        if isinstance(number, slice):
            return list(self)[number]
        return divmod(self._indexes[number], self._width)[::-1]

    def __iter__(self) -> Iterator[Cell]:
        width = self._width
        return ((at % width, at // width) for at in self._indexes)

    def __setitem__(self, *_: object) -> None:
        raise MazeError("maze.cells can't be changed. Use a copy: list(maze.cells).")

    def __repr__(self) -> str:
        return repr(list(self))

    def __call__(self) -> "Cells":
        return self


def no_cell(*given: object) -> BadArgument:
    """The error for the first of these that is not a cell."""
    for value in given:
        if not (isinstance(value, tuple) and [*map(type, value)] == [int, int]):
            break
    return wrong("cell", value, "(x, y), two whole numbers")


def no_wall(a: Cell, b: Cell) -> NoReturn:
    raise MazeError(f"{a} and {b} are not adjacent cells of this maze. See maze.adjacent().")


# What follows is for code in this package that works on a whole maze at once.


def as_maze(maze: Space) -> Maze:
    """For work that needs walls."""
    if isinstance(maze, Graph):
        raise MazeError("That needs a maze, and this is a graph. Try solve, race or compare.")
    return maze


def grid_of(maze: Maze) -> Grid:
    return maze._grid


def wall_bits(maze: Maze) -> bytearray:
    """The maze's own byte for each cell, in reading order."""
    return maze._bits


def costs_of(maze: Maze) -> bytearray:
    """The maze's own cost for each cell, in reading order."""
    return maze._costs


def goals_of(maze: Maze) -> tuple[Cell, ...]:
    """Every cell that counts as the goal: one, unless it is an area."""
    return tuple(cell for cell in maze._area if cell in maze) or (maze.goal,)


def set_goals(maze: Maze, cells: Sequence[Cell], aim: Cell) -> None:
    """Make these cells the goal. Solvers are sent to `aim`, which is one of them."""
    maze.goal = aim
    if len(cells) > 1:
        maze._area = tuple(cells)


def place_count(maze: Space) -> int:
    """How many indexes it has: one for each vertex, or each cell, solid or not."""
    return len(maze.vertices) if isinstance(maze, Graph) else maze.width * maze.height


def index_of(maze: Space, cell: Cell) -> int:
    if isinstance(maze, Graph):
        return network_of(maze).numbers[cell]
    return cell[1] * maze.width + cell[0]


def cell_at(maze: Space, at: int) -> Cell:
    if isinstance(maze, Graph):
        vertex: Cell = maze.vertices[at]
        return vertex
    return at % maze.width, at // maze.width


def floor_of(maze: Maze) -> bytearray:
    """1 for each cell that isn't solid."""
    return maze._bits.translate(IS_FLOOR)


def floor_indexes(maze: Maze) -> Sequence[int]:
    every = range(len(maze._bits))
    return array("i", compress(every, floor_of(maze))) if SOLID in maze._bits else every


def floor_count(maze: Space) -> int:
    if isinstance(maze, Graph):
        return len(maze.vertices)
    return len(maze._bits) - maze._bits.count(SOLID)


def exit_counts(maze: Maze) -> list[int]:
    """How many cells have no open side, one, two and so on."""
    exits = maze._bits.translate(bytes(9 if b == SOLID else b.bit_count() for b in range(256)))
    return [exits.count(number) for number in range(7)]


def has_terrain(maze: Space) -> bool:
    return isinstance(maze, Maze) and maze._costs != b"\1" * len(maze._costs)


def has_diagonals(maze: Space) -> bool:
    return isinstance(maze, Maze) and maze.moves == 8


def cell_count(maze: Space, number: int) -> str:
    """'3 cells', or '3 vertices'."""
    return vertex_count(number) if isinstance(maze, Graph) else count(number, "cell")


def costs_vary(maze: Space) -> bool:
    """Whether a route's cost can differ from its number of moves."""
    if isinstance(maze, Graph):
        return network_of(maze).weighted
    return maze.moves == 8 or has_terrain(maze)


def is_field(maze: Maze) -> bool:
    """Whether it is a maze of blocks, or has nothing in the way at all."""
    return maze.blocks or maze._bits == maze._grid.opened(maze._grid.floor())


def walled(like: Maze, floor: Plane) -> Maze:
    """A maze on the same grid, with just these cells, the usual ends, and every wall up."""
    maze = like.copy()
    maze._lay(floor)
    maze.blocks = False
    return maze


def field(like: Maze, floor: Plane) -> Maze:
    """Like `walled`, but with no walls, so that only its solid cells are in the way."""
    maze = walled(like, floor)
    maze._bits[:] = maze._grid.opened(floor)
    maze.blocks = maze.shape == "square"
    return maze


AnySpace = TypeVar("AnySpace", bound=Space)


def with_moves(maze: AnySpace, moves: int | None, cut_corners: bool = False) -> AnySpace:
    """A copy in which these moves are allowed. With neither given, it keeps its own."""
    maze = cast(AnySpace, maze.copy())
    if moves is None and not cut_corners:
        return maze
    if not isinstance(maze, Maze):
        raise MazeError("A graph's moves are its edges. Drop --moves and --cut-corners.")
    if moves not in (None, 4, 8):
        raise MazeError(f"There can't be {moves!r} moves. Choose 4, or 8 to add diagonals.")
    if moves == 4 and cut_corners:
        raise MazeError("Only diagonal moves can cut corners. Use 8 moves, or don't cut corners.")
    if maze.shape != "square":
        if moves != 4:
            raise MazeError(f"A {maze.shape} maze has no diagonal moves. Only a square one has.")
    elif moves == 4:
        maze._grid = Square(maze.width, maze.height)
    else:
        ways_round = 2
        if cut_corners:
            ways_round = 0 if maze.blocks else 1
        maze._grid = EightWays(maze.width, maze.height, ways_round)
    return maze
