"""Draw the visible part of a maze as rows of styled text for a terminal."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import groupby
from math import atan2, tau
from operator import itemgetter

from mazes.core.grid import Cell, Grid
from mazes.core.maze import costs_of, wall_bits
from mazes.render import palette as p
from mazes.render.board import Board, base_paints, cell_paint
from mazes.render.palette import GLYPHS, Display, Style, ink_on
from mazes.render.plan import FINE, Plan
from mazes.render.text import Area, Row, Span

ARROWS = "↑↗→↘↓↙←↖"
_Note = tuple[int, Span]  # and its column
_FILLING = (p.WALL, p.FOG, p.ROCK, p.PATH)  # without colour, these are more than a mark in a cell
_TEXTURE = {p.SAND: p.SAND, p.SEEN_SAND: p.SAND, p.MUD: p.MUD, p.SEEN_MUD: p.MUD}


def rows(board: Board, plan: Plan, window: Area, display: Display, bold: bool = False) -> list[Row]:
    """The rows in `window`, which is in characters. With `bold`, tokens are always letters."""
    top = window.y * plan.tall
    part = window._replace(y=top, height=min(window.height * plan.tall, plan.size[1] - top))
    pixels = plan.pixels(board, part)
    pixels.append(bytes([p.VOID]) * window.width)
    uppers, lowers = pixels[:: plan.tall], pixels[plan.tall - 1 :: plan.tall]
    notes: dict[int, list[_Note]] = defaultdict(list)
    for column, line, glyphs in plan.strokes(board, part):
        for x, glyph in enumerate(glyphs, column - window.x):
            if window.has(x + window.x, line):
                y = line - window.y
                notes[y].append((x, _stroke(glyph, uppers[y][x], display)))
    # A square's middle is always clear. In other shapes, a label must not hide a wall.
    tight, (left, first, width, height) = board.maze.shape != "square", window
    for cell, span in _notes(board, plan, part, display, bold):
        x, y = plan.centre(cell)
        x, y, long = x - len(span[0]) // 2 - left, y // plan.tall - first, len(span[0])
        if 0 <= y < height and 0 <= x <= width - long:
            hides = tight and p.WALL in uppers[y][x : x + long] + lowers[y][x : x + long]
            if not hides or span[1].bold:
                notes[y].append((x, span))
    sparse = plan.room > 0
    return [
        _line(uppers[y], lowers[y], tuple(notes[y]), display, sparse) for y in range(window.height)
    ]


@cache
def square(paint: int, display: Display) -> Span:
    """One character that stands for a paint."""
    if paint in (p.WALL, p.FOG, p.ROCK) and not display.painted:
        return GLYPHS[paint], Style(p.LINE if paint == p.WALL else p.FLOOR)
    return GLYPHS[paint], _on(paint, display)


@cache
def _on(paint: int, display: Display) -> Style:
    """The style for text that is written on a paint."""
    if paint == p.VOID or (paint == p.FLOOR and not display.painted):
        return p.PLAIN
    token = paint in p.TOKENS
    bold = token or (paint == p.PATH and not display.colors)
    return Style(ink_on(paint, display), paint, bold, token and not display.colors)


@cache
def _halves(upper: int, lower: int) -> Span:
    if upper == lower:
        return " ", p.PLAIN if upper == p.VOID else Style(upper, upper)
    if p.VOID in (upper, lower):
        return ("▄", Style(lower)) if upper == p.VOID else ("▀", Style(upper))
    # Either half block will do, so the two orders share a colour pair.
    return ("▀", Style(upper, lower)) if upper < lower else ("▄", Style(lower, upper))


@lru_cache(maxsize=512)
def _line(
    upper: bytes, lower: bytes, notes: tuple[_Note, ...], display: Display, sparse: bool
) -> Row:
    """One row of text. With `sparse`, a cell is large, and its glyph is one of the notes."""
    if display.painted:
        spans = list(map(_halves, upper, lower))
    else:
        spans = [_blank(paint, display) if sparse else square(paint, display) for paint in upper]
    for x, (words, style) in notes:
        spans[x : x + len(words)] = [(char, style) for char in words]
    # Drawing costs by the span, not by the character, so neighbours of one style are joined.
    return [
        ("".join(map(itemgetter(0), run)), style) for style, run in groupby(spans, itemgetter(1))
    ]


@cache
def _blank(paint: int, display: Display) -> Span:
    if paint in _FILLING:
        return square(paint, display)
    return " ", _on(paint, display)._replace(reverse=False)


def _stroke(glyph: str, under: int, display: Display) -> Span:
    """A character of a wall, on the paint that lies under it."""
    if not display.painted:
        return glyph, Style(p.LINE)
    return glyph, Style(p.WALL, p.DEFAULT if under == p.VOID else under)


def _notes(
    board: Board, plan: Plan, window: Area, display: Display, bold: bool
) -> Iterator[tuple[Cell, Span]]:
    """What is written on cells."""
    room, blocks = plan.room, board.maze.blocks
    for cell, paint, label, arrow in writing(board, plan, window):
        may_fill = room == 1 or sum(cell) % 2 == 0  # as on a chessboard, so that none touch
        if span := _note(paint, label, arrow, room, blocks, may_fill, display):
            yield cell, span
    specks = plan.zoom == FINE and board.maze.shape == "square" and display.painted
    if bold or not specks:
        yield from ((cell, square(paint, display)) for cell, paint in board.tokens)


def writing(
    board: Board, plan: Plan, window: Area
) -> Iterator[tuple[Cell, int, float | str | None, str]]:
    """Each cell that has room for text and may have some, with its paint, label and arrow."""
    if not plan.room:
        return
    maze, looks, tokens, base = board.maze, board.looks, dict(board.tokens), base_paints(board)
    bits, costs, parents = wall_bits(maze), costs_of(maze), board.arrows and board.parents
    for cell in plan.cells(window):
        at = cell[1] * maze.width + cell[0]
        label = board.label(at) if board.label else None
        if (looks[at] or costs[at] > 1 or label is not None) and cell not in tokens:
            paint, arrow = cell_paint(bits[at], looks[at], costs[at], base), ""
            if parents and parents[at] and not (paint == p.PATH and plan.line):
                arrow = _arrow(plan.grid, at, parents[at])
            if paint not in p.UNSEEN:
                yield cell, paint, label, arrow


@lru_cache(maxsize=8192)
def _arrow(grid: Grid, at: int, offset: int) -> str:
    (x, y), (u, v) = grid.centre(grid.cell(at)), grid.centre(grid.cell(at + offset))
    return ARROWS[round(atan2(u - x, y - v) / tau * 8) % 8]


@lru_cache(maxsize=8192)
def _note(
    paint: int,
    label: float | str | None,
    arrow: str,
    room: int,
    blocks: bool,
    may_fill: bool,
    display: Display,
) -> Span | None:
    # Blocks have no wall between them, so a gap must keep two numbers apart.
    spaced = room - 1 if blocks else room
    words = fitted(label, spaced)
    if not words and may_fill and (paint == p.FRONTIER or not arrow):
        words = fitted(label, room)
    if not words or len(words) < (spaced if blocks else room - 2):
        words += arrow
    if not display.painted and room == 1:
        words = GLYPHS[paint].strip()
    elif not display.painted and len(words) < room and not (paint == p.PATH and words):
        words = (GLYPHS[paint] + words).strip()
    elif paint in _TEXTURE and words == arrow:
        grain = GLYPHS[_TEXTURE[paint]]
        words = (grain + (arrow or grain) + grain)[:room]
    return (words, _on(paint, display)) if words else None


def fitted(label: float | str | None, room: int) -> str:
    """A number is rounded to fit. What can't fit is left out, as a part of it would mislead."""
    if label is None:
        return ""
    forms = [label] if isinstance(label, str) else [f"{round(label, n):.10g}" for n in (1, 0)]
    return next((form for form in forms if len(form) <= room), "")
