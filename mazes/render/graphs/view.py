"""Draw the visible part of a graph as rows of styled text for a terminal."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from operator import itemgetter

from mazes.core.errors import plain_amount
from mazes.core.grid import Cell
from mazes.render import palette as p
from mazes.render import text, views
from mazes.render.graph_board import GraphBoard, box_paint, line_paint
from mazes.render.graphs import curves
from mazes.render.graphs import detail as details
from mazes.render.graphs.plan import DrawnLink, GraphPlan
from mazes.render.palette import GLYPHS, Display, Style
from mazes.render.text import Area, Row, Span

_BRAILLE = 0x2800
_ASCII_ARROWS = str.maketrans("↑↗→↘↓↙←↖", "^^>vvv<^")
_SPARSE = 8  # characters for each vertex, at least, for one to be a whole character

_Ink = dict[Cell, tuple[str, int]]  # a glyph and its paint


def rows(board: GraphBoard, plan: GraphPlan, window: Area, display: Display) -> list[Row]:
    spans = [[(" ", p.PLAIN)] * window.width for _ in range(window.height)]

    def write(at: Cell, words: str, style: Style) -> None:
        x, y = at[0] - window.x, at[1] - window.y
        for char, wide in _clusters(words) if 0 <= y < window.height else ():
            if 0 <= x <= window.width - wide:
                spans[y][x : x + wide] = [(char, style), ("", style)][:wide]
            x += wide

    paints = board.paints()
    for at, (glyph, paint) in _lines(board, plan, window, display).items():
        write(at, glyph, _line_style(paint, display))
    if plan.detail:
        on_top = [*_marks(board, plan, window, display)]
        on_top += [
            (box[:2], _box(board, plan, at, paints[at], display))
            for at, box in enumerate(plan.boxes)
            if 0 <= box.y - window.y < window.height
        ]
    else:
        on_top = _dots(plan, paints, spans, window, display)
    for at, span in on_top:
        write(at, *span)
    runs = (groupby(line, itemgetter(1)) for line in spans)
    return [[("".join(map(itemgetter(0), run)), style) for style, run in line] for line in runs]


@lru_cache(maxsize=4096)
def _clusters(words: str) -> list[tuple[str, int]]:
    """Each character with any accents on it, and its width."""
    found: list[tuple[str, int]] = []
    for char in words:
        if wide := text.width(char):
            found.append((char, wide))
        elif found:
            found[-1] = found[-1][0] + char, found[-1][1]
    return found


@lru_cache(maxsize=8)
def _in_view(plan: GraphPlan, window: Area) -> list[int]:
    """The links that pass through the window."""
    if window[2:] == plan.characters:
        return list(range(len(plan.wires)))
    return [n for n, wire in enumerate(plan.wires) if any(window.has(*at) for at in wire.dots)]


def _lines(board: GraphBoard, plan: GraphPlan, window: Area, display: Display) -> _Ink:
    """The edges. A character has one colour, so one that is marked covers those that are not."""
    ink = dict(_bare_lines(plan, window, display.ascii))
    marked = [link for link in _in_view(plan, window) if board.edges[link] or link == board.lit]
    for link in sorted(marked, key=lambda link: p.STRENGTH[board.edge_paint(link)]):
        paint, wire = board.edge_paint(link), plan.wires[link]
        if not plan.detail:  # a map keeps all its dots, or it would crumble as it is searched
            strokes = {at: ink[at][0] for at in wire.dots if at in ink}
        else:
            strokes = _strokes(wire, True, display.ascii)
        if not display.colors and paint in (p.PATH, p.ERROR):
            thin = curves.ascii_strokes(wire.points) or strokes
            ink.update((at, (" ", paint)) for at in strokes if plan.detail)
            strokes = dict.fromkeys(thin, GLYPHS[paint])
        _add(ink, strokes, paint)
    return ink


@lru_cache(maxsize=8)
def _bare_lines(plan: GraphPlan, window: Area, ascii: bool) -> _Ink:
    ink: _Ink = {}
    for link in _in_view(plan, window):
        _add(ink, _strokes(plan.wires[link], bool(plan.detail), ascii), p.FLOOR)
    return ink


def _add(ink: _Ink, strokes: dict[Cell, str], paint: int) -> None:
    for at, glyph in strokes.items():
        old, old_paint = ink.get(at, (" ", paint))
        if old_paint == paint and ord(old) >> 8 == ord(glyph) >> 8 == _BRAILLE >> 8:
            glyph = chr(ord(old) | ord(glyph))
        ink[at] = glyph, paint


def _strokes(wire: DrawnLink, between_boxes: bool, ascii: bool) -> dict[Cell, str]:
    (x, y), (u, v) = wire.points[0], wire.points[-1]
    is_straight = between_boxes and len(wire.points) == 3
    if is_straight and (x == u or y == v):
        return dict.fromkeys(wire.dots, "│" if x == u else "─")
    if ascii:
        return curves.ascii_strokes(wire.points) or dict.fromkeys(wire.dots, ".")
    return {at: chr(_BRAILLE + dots) for at, dots in wire.dots.items()}


def _line_style(paint: int, display: Display) -> Style:
    is_bold = paint == p.CURRENT or (not display.painted and paint not in (p.FLOOR, p.DEAD))
    return Style(line_paint(paint), bold=is_bold)


def _middle(wire: DrawnLink) -> Cell:
    x, y = wire.points[len(wire.points) // 2]
    return int(x) - len(wire.link.label) // 2, int(y)


def _marks(
    board: GraphBoard, plan: GraphPlan, window: Area, display: Display
) -> Iterator[tuple[Cell, Span]]:
    """The weights, and then the arrows. A weight with no place shows round the current vertex."""
    current, arrows = plan.network.numbers.get(board.current), []
    for link in _in_view(plan, window):
        wire, paint = plan.wires[link], board.edge_paint(link)
        is_bare = paint in (p.FLOOR, p.DEAD)
        if wire.link.label and (spot := wire.spot or (current in wire.link[:2] and _middle(wire))):
            if display.ascii:  # a dash before it would be read as a minus
                yield (spot[0] - 1, spot[1]), (" ", p.PLAIN)
            style = Style(p.LINE) if is_bare else Style(line_paint(paint), bold=True)
            yield spot, (wire.link.label, style)
        if wire.arrow:
            tip, glyph = wire.arrow
            style = Style(p.CHALK if is_bare else line_paint(paint), bold=True)
            arrows.append(
                (tip, (glyph.translate(_ASCII_ARROWS) if display.ascii else glyph, style))
            )
    yield from arrows


def _dots(
    plan: GraphPlan,
    paints: bytearray,
    spans: list[Row],
    window: Area,
    display: Display,
) -> list[tuple[Cell, Span]]:
    """Vertices with no room for their names. If they are many, they only colour their edges."""
    is_sparse = _SPARSE * len(paints) <= plan.characters[0] * plan.characters[1]
    strongest: dict[Cell, int] = {}
    for box, paint in zip(plan.boxes, paints, strict=True):
        if window.has(box.x, box.y):
            strongest[box[:2]] = p.strongest(paint, strongest.get(box[:2], paint))
    found = []
    for (x, y), paint in strongest.items():
        glyph, style = spans[y - window.y][x - window.x]
        if paint in p.TOKENS or (paint and not display.colors):
            glyph, style = views.square(paint, display)
        elif is_sparse:
            glyph, style = "●", _line_style(paint, display)
        elif glyph == " " or (paint and style.fore != p.PATH):
            glyph, style = glyph.strip() or "·", _line_style(paint, display)
        found.append(((x, y), (glyph, style)))
    return found


def _box(board: GraphBoard, plan: GraphPlan, at: int, paint: int, display: Display) -> Span:
    """A vertex's name and number. Where colour can't tell its state, a glyph follows them."""
    assert plan.detail
    name, padding = details.names_of(plan.network, plan.detail.letters)[at], plan.detail.padding
    spare = plan.boxes[at].width - 2 * padding - text.width(name)
    words = " " * (spare // 2) + name + " " * (spare - spare // 2)
    if board.heading and plan.detail.numbers:
        number = label_of(board, at, spare - 1)
        sign = ":" if name[-1:].isdigit() else ""  # or which of the two numbers is the name?
        words = name + sign + number.rjust(spare - len(sign))
    if display.colors == 256:
        style = Style(p.ink_on(box_paint(paint), display), box_paint(paint), paint in p.TOKENS)
    else:
        style = views.square(paint, display)[1]
        style = style._replace(reverse=not display.colors or paint not in p.BASICS)
    if display.painted or not padding:
        return " " * padding + words + " " * padding, style
    is_group = p.GROUP <= paint < p.GROUP + p.GROUPS  # whose letters would be taken for names
    return f"{words} {' ' if is_group else GLYPHS[paint]}", style


def label_of(board: GraphBoard, at: int, room: int) -> str:
    """A vertex's number, rounded if it must be. A part of it would mislead, so it is never cut."""
    if (label := board.label(at)) is None:
        return board.blank
    exact = plain_amount(label)
    return exact if len(exact) <= room else views.fitted(label, room) or "…"
