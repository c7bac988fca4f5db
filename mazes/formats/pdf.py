"""Lay out PDF pages to print, with one maze or several on each."""

import unicodedata
from collections.abc import Iterable, Iterator
from typing import BinaryIO, NamedTuple

from mazes.core.grid import Cell, Plane, Point, Size
from mazes.core.maze import Maze, costs_of, has_terrain
from mazes.formats import pdf_file
from mazes.formats.pdf_file import colour, text, width
from mazes.making.finishing import MUD, SAND
from mazes.making.recipe import describe
from mazes.render import outlines
from mazes.render.drawing import COLOURS, LETTER, Drawing, Shape
from mazes.render.text import clean
from mazes.system import progress

PAPERS = {"a4": (595, 842), "letter": (612, 792)}  # in points
_MARGIN, _GUTTER = 42, 22
_LABEL = 17  # the line above each of several mazes
_LARGEST_CELL = 64
_INK, _GREY = colour(COLOURS["wall"]), colour("#6b7280")

Box = tuple[float, float, float, float]  # left, top, width, height


class PdfPage(NamedTuple):
    title: str
    drawings: dict[str, Drawing]  # by their labels, which show if the page has several places
    places: int = 1
    number: int = 0  # 0 if it is no part of a book
    suffix: str = ""  # of the title; it stays when a long title is cut


def write(
    maze: Maze, route: list[Cell] | None, file: BinaryIO, ground: Plane | None = None
) -> None:
    drawing = Drawing(maze, route, ground)
    short, long = PAPERS["a4"]
    is_wide = drawing.box[2] > 1.3 * drawing.box[3]
    write_pages([PdfPage("Maze", {"": drawing})], file, (long, short) if is_wide else (short, long))


def write_pages(pages: Iterable[PdfPage], file: BinaryIO, size: Size) -> None:
    pdf_file.write(((page.number, _page(page, size)) for page in pages), file, size)


def check_title(title: str) -> None:
    if (shown := pdf_file.printable(title)) != unicodedata.normalize("NFC", clean(title)):
        progress.remark(f"The PDF's font has only Western European letters, so it says: {shown}")


def _page(page: PdfPage, size: Size) -> Iterator[str]:
    room, right, bottom = size[0] - 2 * _MARGIN, size[0] - _MARGIN, size[1] - _MARGIN
    drawings = list(page.drawings.values())
    y: float = _MARGIN
    yield _INK
    type_size, lines = _heading(page.title, page.suffix, room)
    for line in lines:
        y += 1.2 * type_size
        yield text(line, type_size, _MARGIN, y - 0.3 * type_size)
    y += 4
    yield f".75 w {_MARGIN} {y} m {right} {y} l S {_GREY}"
    if not any(drawing.route for drawing in drawings):
        y += 16
        yield text(_task(drawings), 10, _MARGIN, y)
        if page.number:
            yield text("Name", 9, right - 180, _MARGIN - 8)
            yield f".4 w {right - 152} {_MARGIN - 7} m {right} {_MARGIN - 7} l S"
    if page.number:
        yield text(str(page.number), 9, right - width(str(page.number), 9), bottom + 14)
    body = _MARGIN, y + 14, room, bottom - y - 18
    if page.places == 1:
        yield text(_cut(_origin(drawings[0].maze), 8, room - 30), 8, _MARGIN, bottom + 14)
        yield from _maze(drawings[0], _fitted(drawings[0], body))
        return
    boxes = _places(page.places, body, [drawing.box[2:] for drawing in drawings])
    for (label, drawing), (x, y, across, down) in zip(page.drawings.items(), boxes, strict=False):
        edge = x + across
        x, y, across, down = _fitted(drawing, (x, y + _LABEL, across, down - _LABEL))
        yield f"{_INK} {text(label, 12, x, y - 7, bold=True)} {_GREY}"
        indent = width(label, 12) + 8
        yield text(_cut(_origin(drawing.maze), 7, edge - x - indent), 7, x + indent, y - 7)
        yield from _maze(drawing, (x, y, across, down))


def _heading(title: str, suffix: str, room: float) -> tuple[float, list[str]]:
    """The size of type and the lines: one if that can be read, and otherwise up to three."""
    words = " ".join((title + suffix).split())
    if width(words, 14) <= room:
        return min(22, room / (width(words, 1) or 1)), [words] if words else []
    lines: list[str] = []
    while len(lines) < 2 and width(words, 14) > room:
        fits = _fitting(words, 14, room)
        lines.append(fits.rpartition(" ")[0] or fits)
        words = words[len(lines[-1]) :].lstrip()
    if width(words, 14) > room:
        words = _cut(words.removesuffix(suffix), 14, room - width(suffix, 14)) + suffix
    return 14, [*lines, words]


def _fitting(words: str, size: float, room: float) -> str:
    """As much of the words as there is room for."""
    for at, char in enumerate(words):
        room -= width(char, size)
        if room < 0:
            return words[:at]
    return words


def _cut(words: str, size: float, room: float) -> str:
    return words if width(words, size) <= room else _fitting(words, size, room - size) + "…"


def _task(drawings: list[Drawing]) -> str:
    mazes = [drawing.maze for drawing in drawings]
    if not any(map(has_terrain, mazes)):
        return "Find the way from S to E."
    if all(set(costs_of(maze)) <= {1, SAND, MUD} for maze in mazes):
        key = f"A step costs 1 on white, {SAND} on light ground and {MUD} on dark."
    else:
        key = f"A step costs 1 on white, up to {SAND} on light ground and more on dark."
    return f"Find the cheapest way from S to E. {key}"


def _origin(maze: Maze) -> str:
    shown = ("braid", "obstacles", "mask")
    extras = [f"{key} {value}" for key, value in maze.origin.items() if key in shown]
    return " · ".join([describe(maze), *extras])


def _places(count: int, body: Box, extents: list[Point]) -> list[Box]:
    """Divide the page into the rows and columns in which these drawings come out largest."""
    left, top, whole_width, whole_height = body

    def divided(columns: int) -> list[Box]:
        across = (whole_width + _GUTTER) / columns
        down = (whole_height + _GUTTER) / (count // columns)
        corners = [
            (left + at % columns * across, top + at // columns * down) for at in range(count)
        ]
        return [(x, y, across - _GUTTER, down - _GUTTER) for x, y in corners]

    def scale(boxes: list[Box]) -> float:
        *_, across, down = boxes[0]
        return min(min(across / x, (down - _LABEL) / y) for x, y in extents)

    return max((divided(n) for n in range(1, count + 1) if count % n == 0), key=scale)


def _fitted(drawing: Drawing, box: Box) -> Box:
    """The place for a drawing: as large as it can be, in the middle of the box."""
    *_, across, down = drawing.box
    scale = min(_LARGEST_CELL, box[2] / across, box[3] / down)
    across, down = scale * across, scale * down
    return box[0] + (box[2] - across) / 2, box[1] + (box[3] - down) / 2, across, down


def _maze(drawing: Drawing, box: Box) -> Iterator[str]:
    left, top, across, _ = drawing.box
    scale = box[2] / across
    x, y = box[0] - scale * left, box[1] - scale * top
    yield f"q {scale:.5f} 0 0 {scale:.5f} {x:.2f} {y:.2f} cm"
    for shape in drawing.under():
        yield from _shape(shape, drawing.middle)
    for kind, centre, radius, _ in drawing.discs:
        (x, y), turn = centre, [(0, -1), (1, 0), (0, 1), (-1, 0), (0, -1)]
        ring = [(x + dx * radius, y + dy * radius, radius) for dx, dy in turn]
        yield f"{colour(COLOURS[kind])} {pdf_file.path(ring, centre)} f"
    for shape in drawing.over(wall=min(0.12, 3 / scale)):
        yield from _shape(shape, drawing.middle)
    yield _INK
    for _, (x, y), _, letter in drawing.discs:
        yield text(letter, LETTER, x - LETTER / 3, y + 0.36 * LETTER, bold=True)
    yield "Q"


def _shape(shape: Shape, middle: Point) -> Iterator[str]:
    # S draws a line. B fills it and draws its edge too, which hides the seams between cells.
    operator = "S" if shape.width else "B"
    yield f"{colour(COLOURS[shape.colour])} {outlines.number(shape.width)} w"
    for line in shape.lines:
        yield f"{pdf_file.path(line, middle)} {operator}"
