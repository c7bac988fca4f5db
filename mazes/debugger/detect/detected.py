"""The result of detection: a script's maze or graph, and the variables that are its layers."""

from abc import ABC, abstractmethod
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, NamedTuple, Self

from mazes.core.graph import Graph, network_of, size_of
from mazes.core.grid import Cell, cell_name
from mazes.core.maze import Maze, floor_count
from mazes.core.network import Vertex
from mazes.debugger.detect.cells import Reader, pair_of
from mazes.debugger.detect.legends import WallLegend
from mazes.debugger.detect.plain import Objects
from mazes.debugger.trace.events import READ, READ2, Address, Value
from mazes.recognise.forms import Form
from mazes.recognise.graph_forms import EdgeList, GraphForm
from mazes.recognise.values import Pair

WORDS = {"rc": "(row, col)", "xy": "(x, y)"}  # for each order of a cell's numbers


class HandedGrid(NamedTuple):
    """One of our mazes, as it was written out for a function of the script's."""

    maze: Maze
    value: Value
    order: str
    origin: int  # the number of its first row and column
    walls: str  # in words
    symbols: list[list[Any]]


class DetectionHints(NamedTuple):
    """What the user said, which overrules the evidence."""

    maze: str | None = None
    order: str | None = None
    walls: str | None = None
    is_off: bool = False  # the run is known to have no maze
    directed: bool | None = None
    graph: Graph | None = None  # that we handed to a function of the script's
    grid: HandedGrid | None = None


class AttributePath(NamedTuple):
    """How to get to a value: a variable of a function, and then some attributes."""

    function: int
    variable: str
    attributes: tuple[str, ...] = ()

    def __str__(self) -> str:
        return ".".join((self.variable, *self.attributes))


@dataclass
class Layer:
    """`role` is frontier, visited, path, parents, numbers or marks.

    `form` is "members" for a container of cells, "matrix" for one with an entry for each cell,
    and "field" for an attribute of the objects in a matrix.

    On a graph, a role may also be order, edges, groups or pairs; and a form "table" for an entry
    for each vertex, "attribute" for one of vertex objects, "groups" or "pairs".
    """

    name: str
    role: str
    form: str = "members"
    paths: tuple[AttributePath, ...] = ()  # with none, it is in the maze itself
    reader: Reader = Reader()  # noqa: RUF009
    order: str = "rc"  # of the pairs that the reader gives, or of a matrix's subscripts
    parent: Reader | None = None
    parent_order: str = "rc"
    blank: frozenset[Value] = frozenset()  # entries that mean "not yet"
    only: Value = None  # if it is just the objects whose attribute has this value
    first_room: int | None = None  # if it holds rooms, the row and column of room (0, 0)
    passing: bool = False  # a few cells, made afresh at each step, such as a cell's neighbours
    is_tested_later: bool = False  # it rightly holds walls, from which the search doesn't go on

    @property
    def is_in_rooms(self) -> bool:
        """Whether it is an attribute of the maze's own objects."""
        return self.form == "field" and not self.paths


@dataclass
class Detected(ABC):
    """A script's maze or graph."""

    variable: str
    value: Value  # the script's own
    _: KW_ONLY
    begin: int = 0  # the step at which the run begins to make it, or to search it
    searched: int = 0  # from this one its layers are those of a search
    layers: list[Layer] = field(default_factory=list)
    rows: dict[Address, int] = field(default_factory=dict)  # the number of each row of it
    rooms: dict[Value, Pair] = field(default_factory=dict)  # the cell of each object or vertex
    doubt: str | None = None
    others: list[Self] = field(default_factory=list)  # that it works on before or after

    @property
    @abstractmethod
    def width(self) -> int: ...

    @property
    @abstractmethod
    def height(self) -> int: ...

    @property
    @abstractmethod
    def title(self) -> str: ...

    @property
    def wraps(self) -> bool:
        """Whether a negative index goes round to the other side."""
        return False

    @property
    def turns(self) -> list[Self]:
        """It and the others, in the order that they are shown."""
        return sorted([self, *self.others], key=lambda detected: detected.begin)

    def at(self, step: int) -> Self:
        """The one in use at a step, if the script works on several."""
        if not self.others:
            return self
        turns = self.turns
        return next((turn for turn in reversed(turns) if turn.begin <= step), turns[0])

    def has(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height

    @abstractmethod
    def cell(self, pair: Pair, order: str, first_room: int | None = None) -> Cell:
        """Where a pair that a layer's reader gives is."""

    @abstractmethod
    def name(self, cell: Cell) -> str:
        """A cell as the script would write it."""

    @abstractmethod
    def read_by(self, event: Any, objects: Objects) -> Cell | None:
        """The cell that a READ or READ2 asks for. It may lie outside."""


@dataclass
class DetectedGraph(Detected):
    """Its cells are those of its matrix: the vertex with number a is (a, a), and an edge (a, b).

    So its layers are followed, counted and asked about just as those of a maze are.
    """

    maze: Graph
    form: GraphForm

    @property
    def width(self) -> int:
        return len(self.maze.vertices)

    @property
    def height(self) -> int:
        return self.width

    @property
    def title(self) -> str:
        return f"{self.variable}, {size_of(self.maze)}"

    def cell(self, pair: Pair, order: str, first_room: int | None = None) -> Cell:
        return pair

    def cell_of(self, vertex: Vertex) -> Cell | None:
        at = network_of(self.maze).numbers.get(vertex)
        return None if at is None else (at, at)

    def name(self, cell: Cell) -> str:
        a, b = (cell_name(self.maze.vertices[end]) for end in cell)
        return a if cell[0] == cell[1] else f"{a}{'→' if self.maze.directed else '–'}{b}"

    def read_by(self, event: Any, objects: Objects) -> Cell | None:
        is_keyed = event[1] == self.value and not isinstance(self.form, EdgeList)
        return self.rooms.get(event[2]) if is_keyed else None


@dataclass
class DetectedMaze(Detected):
    """Cells are `(x, y)` from `(0, 0)`, whatever the script calls them."""

    maze: Maze
    order: str  # in which the script writes a cell: rc or xy
    walls: str  # in words
    subscripts: str = "rc"  # the order of the keys with which its value is read
    settled: int = 0  # from this step its walls are those of `maze`
    origin: Cell = (0, 0)  # the script's numbers for the first column and row
    start: Cell | None = None
    goal: Cell | None = None
    form: Form | None = None  # with the legend, how to read the value. Ours needs neither
    legend: WallLegend | None = None
    symbols: list[list[Any]] = field(default_factory=list)  # its rows, as the search began
    has_states: bool = False  # whether its search rightly comes to a cell in several ways

    @property
    def floor(self) -> int:
        return floor_count(self.maze)

    @property
    def wraps(self) -> bool:
        return bool(self.form and not self.form.is_keyed)

    @property
    def width(self) -> int:
        return self.maze.width

    @property
    def height(self) -> int:
        return self.maze.height

    @property
    def title(self) -> str:
        parts = (
            f"{self.variable} {self.width}×{self.height}",
            self.walls,
            f"cells are {WORDS[self.order]}",
        )
        return ", ".join(filter(None, parts))

    def cell(self, pair: Pair, order: str, first_room: int | None = None) -> Cell:
        x, y = pair if order == "xy" else pair[::-1]
        if first_room is not None:
            return 2 * x + first_room, 2 * y + first_room
        return x - self.origin[0], y - self.origin[1]

    def name(self, cell: Cell) -> str:
        x, y = cell[0] + self.origin[0], cell[1] + self.origin[1]
        return f"({x}, {y})" if self.order == "xy" else f"({y}, {x})"

    def is_wall(self, cell: Cell) -> bool:
        return self.has(cell) and cell not in self.maze

    def read_by(self, event: Any, objects: Objects) -> Cell | None:
        if event[1] == self.value:
            pair = event[2:] if event[0] == READ2 else pair_of(event[2], objects)
            return pair and self.cell(pair, self.subscripts)
        if event[0] == READ and type(event[2]) is int and event[1] in self.rows:
            return self.cell((self.rows[event[1]], event[2]), self.subscripts)
        return None
