"""Packs a film for the web page, as the changes that each step makes to the page's state.

That state is a list of slots: one for each of PARTS, then FIGURES, then a LOOK for each cell of
each board. A step is the slots that it changes, with their new values. All that a value means is
decided here, so the page's script only swaps values and paints them. `calls.py` adds more slots.
"""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import chain, repeat
from typing import TYPE_CHECKING, Any

from mazes.core.graph import Graph, network_of
from mazes.core.grid import SIDE_BITS, Cell, Grid
from mazes.core.maze import Space, cell_at, grid_of, index_of, wall_bits
from mazes.export.film import CodePanel, PanelRow, Shot
from mazes.export.limits import check_size
from mazes.lab.quiz import QuizQuestion
from mazes.render import board as boards
from mazes.render import outlines
from mazes.render import palette as p
from mazes.render.board import Board
from mazes.render.graph_board import GraphBoard
from mazes.render.graphs import figure
from mazes.render.text import Row, Span, clean

if TYPE_CHECKING:
    from mazes.export.player.calls import ScriptChanges

PARTS: tuple[str, ...] = ("words", "counts", "legend", "panels", "titles", "lit", "grid", "title")
PARTS += ("scores", "question", "stack", "output")
FIGURES = 6  # the first numbers in the words
LOOK = ("fill", "walls", "parent", "line", "label", "token", "letter")
_GRAPH_SIZES = figure.TYPE, figure.COLUMN
_LETTERS = {p.START: "S", p.GOAL: "E"}


class PageChanges:
    """Turns shots into steps. Each value is kept once, and is known by its number.

    Slots and numbers are in lists of their own, and a number that is the highest so far is
    written as minus its rise. Both make long runs repeat themselves, and so compress well.
    """

    def __init__(self) -> None:
        self.steps: list[list[int]] = []  # the slots that each changes
        self.numbers: list[int] = []  # of their new values, all in one list
        self.values: dict[Hashable, int] = {None: 0}
        self.files: list[Hashable] = []
        self.marks: list[tuple[int, int]] = []  # each a step and a paint
        self.script: ScriptChanges | None = None
        self._highest = 0
        self._slots: dict[int, Hashable] = {}
        self._tokens: dict[int, dict[int, int]] = {}  # of each board: the paint at each index
        self._drawn: object = None  # a graph's network, or a maze's shape and size
        self._grid: Hashable = None

    def add(self, shot: Shot) -> None:
        step = len(self.steps)
        self.steps.append([])
        if step == 0:
            self._begin(shot)
        if shot.mark is not None:
            self.marks.append((step, shot.mark))
        variables = list(self.script.advance(step)) if self.script else []
        for slot, value in chain(enumerate(self._parts(shot)), self._cells(shot), variables):
            if self._slots.get(slot) != value:
                self._slots[slot] = value
                self.steps[-1].append(slot)
                number = self._number(value)
                self.numbers.append(self._highest - number if number > self._highest else number)
                self._highest = max(self._highest, number)

    def _begin(self, shot: Shot) -> None:
        self.files = list(map(self._file, shot.files))
        if shot.trace:
            from mazes.export.player.calls import ScriptChanges

            self.script = ScriptChanges(shot.trace, self._number)

    def _number(self, value: Hashable) -> int:
        return self.values.setdefault(value, len(self.values))

    def _rows(self, rows: Iterable[Sequence[Span]]) -> tuple[int, ...]:
        return tuple(self._number(_plain(row)) for row in rows)

    def _parts(self, shot: Shot) -> list[Hashable]:
        if shot.panes:
            self._follow(shot.panes[0].board.maze, shot.origin)
        words, figures = _without_figures(shot.words)
        legend = *shot.more_legend, *shot.legend
        parts = {
            "words": words,
            "counts": shot.counts,
            "legend": tuple((paint, clean(word)) for paint, word in legend),
            "panels": tuple(tuple(map(self._panel_row, panel)) for panel in shot.panels),
            "titles": self._rows(pane.title for pane in shot.panes),
            "lit": shot.lit,
            "grid": self._grid,
            "title": clean(shot.title) or None,
            "scores": tuple(self._number(tuple(map(clean, row))) for row in shot.scores) or None,
            "question": shot.question and self._question(shot.question),
            "stack": self.script and self.script.stack(),
            "output": self.script and len(self.script.printed),
        }
        return [*(parts[name] for name in PARTS), *figures]

    def _panel_row(self, listed: PanelRow) -> int:
        return self._number((_plain(listed.row), listed.place, clean(listed.name)))

    def _question(self, question: QuizQuestion) -> Hashable:
        """Its words, a ruling on each choice, and which of them is taken."""
        rulings = map(question.rule_on, question.choices)
        numbers = tuple(self._number((is_right, clean(words))) for is_right, words in rulings)
        return question.prompt, numbers, question.choices.index(question.taken)

    def _file(self, code: CodePanel) -> Hashable:
        numbers, rows = zip(*code.lines, strict=True)
        return clean(code.name), numbers, self._rows(rows)

    def _follow(self, maze: Space, origin: Cell) -> None:
        """A script may search one maze or graph, and then another."""
        drawn = (
            network_of(maze) if isinstance(maze, Graph) else (maze.shape, maze.width, maze.height)
        )
        if drawn == self._drawn:
            return
        check_size(maze)
        self._drawn, self._tokens = drawn, {}
        if isinstance(maze, Graph):
            diagram = figure.cropped(figure.figure_of(network_of(maze)))
            self._grid = diagram.size, None, self._number(_graph_places(diagram)), _GRAPH_SIZES
        else:
            grid, rulers = grid_of(maze), origin if maze.shape == "square" else None
            self._grid = grid.extent, rulers, self._number(_places(grid))

    def _cells(self, shot: Shot) -> Iterator[tuple[int, Hashable]]:
        for number, (board, changed, *_) in enumerate(shot.panes):
            size = len(board.looks)
            look: Callable[[Any, int, int | None], tuple[Hashable, ...]] = _look
            tokens = {index_of(board.maze, cell): paint for cell, paint in board.tokens}
            if isinstance(board, GraphBoard):
                tokens |= {} if board.lit is None else {size + board.lit: p.CURRENT}
                look, size = _graph_look, size + len(board.edges)
            if changed is None or number not in self._tokens:
                changed = range(size)
            for at in sorted({*changed, *tokens, *self._tokens.get(number, ())}):
                first = len(PARTS) + FIGURES + (number * size + at) * len(LOOK)
                yield from enumerate(look(board, at, tokens.get(at)), first)
            self._tokens[number] = tokens


def _plain(row: Sequence[Span]) -> tuple[tuple[str, int, int, int], ...]:
    """Each span as its words, its paint and that behind it, and 1 if it is bold."""
    return tuple((clean(words), how.fore, how.back, int(how.bold)) for words, how in row)


def _without_figures(rows: Sequence[Row]) -> tuple[Hashable, list[str]]:
    """The rows with a NUL for each number, and the numbers. Most steps then share their words."""
    figures: list[str] = []

    def take(match: re.Match[str]) -> str:
        if len(figures) == FIGURES:
            return match[0]
        figures.append(match[0])
        return "\0"

    def span(words: str, *style: int) -> Hashable:
        return re.sub(r"\d+", take, words), *style

    return tuple(tuple(span(*plain) for plain in _plain(row)) for row in rows), figures


def _look(board: Board, at: int, token: int | None) -> tuple[Hashable, ...]:
    """How to paint a cell: a value for each of LOOK."""
    maze, fill = board.maze, boards.paint_at(board, at)
    bits, parent = wall_bits(maze)[at], board.parents[at] if board.parents else 0
    walls = 0
    if fill == p.WALL:
        walls = 0b111111
    elif cell_at(maze, at) in maze and fill not in p.UNSEEN:
        walls = sum(1 << side for side, bit in enumerate(SIDE_BITS) if not bits & bit)
    line = None
    if fill == p.PATH and bits and (parent or token in _LETTERS):
        line, fill = fill, boards.paint_at(board._replace(lined=True), at)
    label = board.label(at) if board.label else None
    if isinstance(label, float):
        label = round(label, 1)
    words = None if label is None else clean(str(label))
    letter = _LETTERS.get(token or 0)
    return fill, walls, parent if line or board.arrows else 0, line, words, token, letter


def _graph_look(board: GraphBoard, at: int, token: int | None) -> tuple[Hashable, ...]:
    """The same for a vertex, or an edge after them. `line` is its thickness, or its swelling."""
    if at >= len(board.looks):
        paint, width, ink = figure.link_look(board, at - len(board.looks))
        return paint, None, None, width, None, ink, None
    paint, label, swelling = figure.box_look(board, at, token or board.looks[at])
    return paint, None, None, swelling, label, None, None


def _graph_places(drawn: figure.Diagram) -> Hashable:
    """A box and a name for each vertex; then each edge's points, arrow, weight and its place."""
    vertices = zip(drawn.boxes, drawn.names or repeat(""), strict=False)
    edges = ((tuple(line), tuple(arrow), *rest) for line, arrow, *rest in drawn.links)
    return *vertices, *edges


def _places(grid: Grid) -> Hashable:
    """Where each cell is: its centre, then as paths its outline and each of its sides."""

    def place(cell: Cell) -> Hashable:
        sides = grid.outline(cell)
        lines = [outlines.along(grid, run) for run in (sides, *([side] for side in sides))]
        x, y = grid.centre(cell)
        return round(x, 3), round(y, 3), *(outlines.svg_path([line]) for line in lines)

    cells = map(grid.cell, range(grid.width * grid.height))
    return tuple(place(cell) if grid.has(cell) else None for cell in cells)
