"""A `Film` is a run that is ready to be saved, and a `Shot` is how one step of it looks."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple, Protocol

from mazes.core.grid import Cell
from mazes.core.maze import Space
from mazes.making.recipe import describe
from mazes.render import board as boards
from mazes.render import panels
from mazes.render.board import AnyBoard
from mazes.render.graph_board import GraphBoard
from mazes.render.graphs import table
from mazes.render.listing import STYLES, Listing
from mazes.render.palette import PLAIN, Display
from mazes.render.text import Row, Span
from mazes.running.solution import ShownAnswer

if TYPE_CHECKING:
    from mazes.debugger.trace.trace import Trace
    from mazes.lab.quiz import QuizQuestion

_TABLE = 40  # vertices, at most, for a page to have their table


class Pane(NamedTuple):
    board: AnyBoard
    changed: Iterable[int] | None = None  # the cells that may differ from the last shot; None: all
    title: Sequence[Span] = ()
    caption: str = ""  # in a GIF, in place of the title and the panels


class CodePanel(NamedTuple):
    name: str
    lines: Sequence[tuple[int, Row]]  # each with its number


class PanelRow(NamedTuple):
    row: Row
    place: int | None = None  # the index of its cell; a graph's edges come after its vertices
    name: str = ""  # of that


class Shot(NamedTuple):
    """How one step looks. A GIF shows its panes, legend and caption; a page shows the rest too."""

    panes: Sequence[Pane]
    legend: panels.Legend
    caption: str = ""  # in a GIF, in place of all that follows
    more_legend: Sequence[tuple[int, str]] = ()  # goes before the legend
    words: Sequence[Row] = ()
    counts: str = ""
    panels: Sequence[Sequence[PanelRow]] = ()  # side by side
    scores: Sequence[Sequence[str]] = ()  # a table with a heading
    files: Sequence[CodePanel] = ()  # the same in every shot
    lit: tuple[int, int] = (0, 0)  # which of those is shown, and the number of a line in it
    mark: int | None = None  # the paint of a mark on the slider, if something went wrong here
    question: "QuizQuestion | None" = None  # its choices follow the first panel's heading
    trace: "Trace | None" = None  # of a script, whose variables and output are shown
    origin: Cell = (0, 0)  # the numbers of the first column and row
    title: str = ""  # in place of the film's


class Film(Protocol):
    title: str
    first: int  # the step at which there is first something to see in its picture
    largest: Sequence[int]  # the steps at which its picture may be larger than at the first

    @property
    def maze(self) -> Space | None:
        """If it is known before the run, so that one that is too large is refused at once."""

    def record(self, most: float) -> int:
        """Run it to its end, or just past `most` steps. Returns how many there are."""

    def shot(self, step: int) -> Shot:
        """What to show at a step, once it is recorded. Ask for them in rising order."""


class Still:
    """A maze with no run, as a film of one picture."""

    first = 0
    largest: Sequence[int] = ()

    def __init__(self, maze: Space, found: ShownAnswer) -> None:
        self.title, self.maze, self._found = describe(maze), maze, found

    def record(self, most: float) -> int:
        return 0

    def shot(self, step: int) -> Shot:
        return Shot(
            [Pane(boards.answered(self.maze, self._found))], panels.terrain_legend(self.maze)
        )


def code_of(name: str, source: Listing) -> CodePanel:
    rows = [[(word, STYLES.get(kind, PLAIN)) for word, kind in line.words] for line in source.lines]
    return CodePanel(
        name, [(line.number, row) for line, row in zip(source.lines, rows, strict=True)]
    )


def table_of(board: AnyBoard) -> list[list[PanelRow]]:
    """A panel with a row for each vertex, if it is a small graph."""
    if not isinstance(board, GraphBoard) or len(board.looks) > _TABLE:
        return []
    return [list(map(PanelRow, table.rows(board, (1, _TABLE + 1), Display())))]
