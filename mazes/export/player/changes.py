"""Packs a film for the web page, as the changes that each step makes to the page's state.

That state is a list of slots: one for each of PARTS, then FIGURES, then a LOOK for each cell of
each board. A step is the slots that it changes, with their new values. All that a value means is
decided here, so the page's script only swaps values and paints them.
"""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import chain, repeat
from typing import Any

from mazes.core.errors import MazeError
from mazes.core.graph import Graph, check_drawable, network_of
from mazes.core.grid import SIDE_BITS, Cell, Grid
from mazes.core.maze import Space, cell_at, grid_of, index_of, wall_bits
from mazes.export.film import Shot
from mazes.render import board as boards
from mazes.render import outlines
from mazes.render import palette as p
from mazes.render.board import Board
from mazes.render.graph_board import GraphBoard
from mazes.render.graphs import figure
from mazes.render.text import Row, Span, clean

MAX_CELLS = 256 * 256
PARTS = ("words", "counts", "legend", "panels", "titles", "code", "line", "grid", "title")
FIGURES = 6  # the first numbers in the words
LOOK = ("fill", "walls", "parent", "line", "label", "token", "letter")
_GRAPH_SIZES = figure.TYPE, figure.COLUMN
_LETTERS = {p.START: "S", p.GOAL: "E"}


def check_size(maze: Space) -> None:
    if isinstance(maze, Graph):
        check_drawable(maze)
    elif (cells := grid_of(maze).floor().count(1)) > MAX_CELLS:
        limit = f"A web page holds {MAX_CELLS:,} cells (256x256), and this maze has {cells:,}."
        raise MazeError(f"{limit} Use a smaller maze, or save a .gif or an .svg.")


class PageChanges:
    """Turns shots into steps. Each value is kept once, and is known by its number.

    Slots and numbers are in lists of their own, and a number that is the highest so far is
    written as minus its rise. Both make long runs repeat themselves, and so compress well.
    """

    def __init__(self) -> None:
        self.steps: list[list[int]] = []  # the slots that each changes
        self.numbers: list[int] = []  # of their new values, all in one list
        self.values: dict[Hashable, int] = {None: 0}
        self._highest = 0
        self._slots: dict[int, Hashable] = {}
        self._tokens: dict[int, dict[int, int]] = {}  # of each board: the paint at each index
        self._codes: dict[int, Hashable] = {}  # by id
        self._size: tuple[str, int, int] | None = None
        self._grid: Hashable = None

    def add(self, shot: Shot) -> None:
        self.steps.append([])
        for slot, value in chain(enumerate(self._parts(shot)), self._cells(shot)):
            if self._slots.get(slot) != value:
                self._slots[slot] = value
                self.steps[-1].append(slot)
                number = self._number(value)
                self.numbers.append(self._highest - number if number > self._highest else number)
                self._highest = max(self._highest, number)

    def _number(self, value: Hashable) -> int:
        return self.values.setdefault(value, len(self.values))

    def _rows(self, rows: Iterable[Sequence[Span]]) -> tuple[int, ...]:
        return tuple(self._number(_plain(row)) for row in rows)

    def _parts(self, shot: Shot) -> list[Hashable]:
        code = shot.code
        if code and id(code) not in self._codes:
            numbers = tuple(number for number, _ in code.lines)
            rows = self._rows(row for _, row in code.lines)
            self._codes[id(code)] = clean(code.name), numbers, rows
        if shot.panes:
            self._follow(shot.panes[0].board.maze, shot.origin)
        words, figures = _without_figures(shot.words)
        return [
            words,
            shot.counts,
            tuple((paint, clean(word)) for paint, word in (*shot.more_legend, *shot.legend)),
            tuple(map(self._rows, shot.panels)),
            self._rows(pane.title for pane in shot.panes),
            code and self._codes[id(code)],
            shot.line,
            self._grid,
            clean(shot.title) or None,
            *figures,
        ]

    def _follow(self, maze: Space, origin: Cell) -> None:
        """A script may search one maze, and then another of a different size."""
        if isinstance(maze, Graph):
            if not self._grid:
                drawn = figure.figure_of(network_of(maze))
                self._grid = drawn.size, None, self._number(_graph_places(drawn)), _GRAPH_SIZES
        elif self._size != (size := (maze.shape, maze.width, maze.height)):
            check_size(maze)
            grid, rulers = grid_of(maze), origin if maze.shape == "square" else None
            self._grid = grid.extent, rulers, self._number(_places(grid))
            self._size, self._tokens = size, {}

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
