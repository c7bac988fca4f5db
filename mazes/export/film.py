"""A `Film` is a run that is ready to be saved, and a `Shot` is how one step of it looks."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Protocol

from mazes.core.grid import Cell
from mazes.core.maze import Space
from mazes.making.recipe import describe
from mazes.render import board as boards
from mazes.render import panels
from mazes.render.board import AnyBoard
from mazes.render.listing import STYLES, Listing
from mazes.render.palette import PLAIN
from mazes.render.text import Row, Span
from mazes.running.solution import ShownAnswer


class Pane(NamedTuple):
    board: AnyBoard
    changed: Iterable[int] | None = None  # the cells that may differ from the last shot; None: all
    title: Sequence[Span] = ()
    caption: str = ""  # in a GIF, in place of the title and the panels


class CodePanel(NamedTuple):
    name: str
    lines: Sequence[tuple[int, Row]]  # each with its number


class Shot(NamedTuple):
    """How one step looks. A GIF shows its panes, legend and caption; a page shows the rest too."""

    panes: Sequence[Pane]
    legend: panels.Legend
    caption: str = ""  # in a GIF, in place of all that follows
    more_legend: Sequence[tuple[int, str]] = ()  # goes before the legend
    words: Sequence[Row] = ()
    counts: str = ""
    panels: Sequence[Sequence[Row]] = ()  # side by side; an empty one starts a new line
    code: CodePanel | None = None
    line: int = 0  # the number of the one that is lit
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
