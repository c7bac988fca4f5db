"""Draw one moment of a run as a Pillow image, with a title, a caption and a legend."""

from collections.abc import Sequence
from functools import lru_cache
from math import cos, sin, tau
from typing import TYPE_CHECKING

from mazes.core.graph import network_of
from mazes.core.grid import Grid
from mazes.core.maze import grid_of
from mazes.render import palette as p
from mazes.render import raster, text, views
from mazes.render.board import AnyBoard
from mazes.render.graph_board import GraphBoard
from mazes.render.graphs import pictures
from mazes.render.graphs.figure import figure_of
from mazes.render.overview import Overview
from mazes.render.panels import Legend
from mazes.render.plan import Plan
from mazes.render.shape_plan import ShapePlan, scale_of
from mazes.render.square_plan import SquarePlan
from mazes.render.text import Area

if TYPE_CHECKING:
    from PIL.Image import Image

COLOURS = 64  # in its palette, the last of which is no paint
_SIDE = 760  # pixels that a maze may take
_LARGEST, _LEGIBLE = 64, 22  # pixels from cell to cell: at most, and for a label to be written
_DETAILED = 4200  # pixels that a maze may take for the sake of its walls
_GRAPH_SHARE = 1.4  # a graph may take so much more, as its names must be read
_MARGIN, _LINE = 14, 24


def picture(
    board: AnyBoard,
    title: str,
    caption: str,
    legend: Legend,
    detailed: bool = False,
    theme: str = "dark",
) -> "Image":
    """One board. With `detailed`, the image grows, up to a limit, until the walls show."""
    return side_by_side([("", board)], title, caption, legend, detailed, theme)


def side_by_side(
    panes: Sequence[tuple[str, AnyBoard]],
    title: str,
    caption: str,
    legend: Legend,
    detailed: bool = False,
    theme: str = "dark",
    size: tuple[int, int] | None = None,
) -> "Image":
    """Boards of one size, each under its name. Four go in two rows. `size` is that of the page."""
    raster.need_pillow()
    from PIL import Image, ImageDraw

    columns = 2 if len(panes) == 4 else len(panes)
    side = _SIDE if columns == 1 else 1200 // columns
    mazes = [_maze(board, side, detailed, theme) for _, board in panes]
    named = _LINE if any(name for name, _ in panes) else 0
    wide, high = mazes[0].width + _MARGIN, mazes[0].height + named + 8
    keys = sum(30 + round(raster.font(15).getlength(word)) for _, word in legend)
    needed = max(560, keys + _MARGIN, columns * wide + _MARGIN), len(panes) // columns * high + 88
    width, height = size or needed
    page = Image.new("P", (width, height), p.NIGHT)
    colours = bytes(n for paint in sorted(p.THEMES[theme]) for n in p.rgb(paint, theme))
    page.putpalette(colours.ljust(3 * COLOURS, b"\0"))
    pen = ImageDraw.Draw(page)

    def write(x: float, y: float, words: str, paint: int = p.CHALK, room: float = width) -> None:
        words = text.to_ascii(text.clean(words).replace(" · ", ",  "))[:300]
        while raster.font(15).getlength(words) > room - 2 * _MARGIN and len(words) > 4:
            words = words[:-4] + "..."
        pen.text((x, y), words, paint, raster.font(15))

    for number, ((name, _), maze) in enumerate(zip(panes, mazes, strict=True)):
        left = (width - columns * wide + _MARGIN) // 2 + number % columns * wide
        top = 36 + (height - needed[1]) // 2 + number // columns * high
        write(left, top, name, room=wide + _MARGIN)
        page.paste(maze, (left, top + named))
    write(_MARGIN, 10, title)
    write(_MARGIN, page.height - 52, caption)
    x, y = float(_MARGIN), page.height - 28
    for paint, word in legend:
        pen.rectangle((x, y + 3, x + 11, y + 14), paint)
        write(x + 17, y, word, p.LINE)
        x += 30 + raster.font(15).getlength(word)
    return page


@lru_cache(maxsize=4)
def _plan(grid: Grid, blocks: bool, side: int, detailed: bool) -> tuple[Plan, int]:
    """The plan of a picture that is at most `side` each way, and the pixels to a cell."""
    longest = max(grid.extent)
    if blocks:
        least, largest_side = 1, _DETAILED
    elif grid.shape == "square":
        least, largest_side = 2, _DETAILED
    else:
        least, largest_side = 4, 1600
    pitch = min(_LARGEST, int(side / longest))
    if pitch < least and detailed and least * longest <= largest_side:
        pitch = least
    if pitch < least:
        across, down = (max(1, round(length * side / longest)) for length in grid.extent)
        return Overview(grid=grid, pixels_across=across, pixels_down=down), 0
    line = pitch // 4 if pitch >= 8 else 0
    room = 4 if pitch >= _LEGIBLE else 0
    if grid.shape != "square":
        columns, rows = scale_of(grid, 1, 1)  # in a unit of the grid
        scale = scale_of(grid, round(pitch / columns), round(pitch / rows))
        wall = max(1, pitch // 8)
        return ShapePlan(grid=grid, line=line, room=room, scale=scale, wall=wall), pitch
    wall = 0 if blocks else max(1, pitch // 7)
    return SquarePlan(grid=grid, line=line, room=room, wall=wall, pitch=(pitch, pitch)), pitch


def _maze(board: AnyBoard, side: int, detailed: bool, theme: str) -> "Image":
    from PIL import Image, ImageDraw

    if isinstance(board, GraphBoard):
        longest = max(figure_of(network_of(board.maze)).size)
        return pictures.image(board, theme, min(1, _GRAPH_SHARE * side / longest))
    plan, pitch = _plan(grid_of(board.maze), board.maze.blocks, side, detailed)
    whole, display = Area(0, 0, *plan.size), p.Display(theme=theme)
    image = Image.frombytes("P", plan.size, b"".join(plan.pixels(board, whole)))
    pen = ImageDraw.Draw(image)
    marks = list(views.writing(board, plan, whole))
    if plan.room:
        ends = [(cell, paint) for cell, paint in dict(board.tokens).items() if paint != p.CURRENT]
        marks += [(cell, paint, p.GLYPHS[paint], "") for cell, paint in ends]
    for cell, paint, label, arrow in marks:
        (x, y), ink = plan.centre(cell), p.ink_on(paint, display)
        if words := views.fitted(label, 3 if pitch < 36 else 4):
            mask = _lettering(text.to_ascii(text.clean(words)), max(10, pitch * 3 // 8))
            left, top = x - mask.width // 2, y - mask.height // 2
            if paint == p.PATH:  # the line is narrower than the label
                box = left - 2, top - 2, left + mask.width + 1, top + mask.height + 1
                pen.rectangle(box, paint)
            image.paste(ink, (left, top), mask)
        elif arrow:
            turn, reach = views.ARROWS.index(arrow) / 8, pitch / 8
            corners = [tau * (turn + part) for part in (0, 0.4, 0.6)]
            pen.polygon([(x + reach * sin(at), y - reach * cos(at)) for at in corners], ink)
    return image


@lru_cache(maxsize=2048)
def _lettering(words: str, size: int) -> "Image":
    from PIL import Image, ImageDraw

    mask = Image.new("1", (size * (len(words) + 1), 2 * size))
    ImageDraw.Draw(mask).text((2, 0), words, 1, raster.font(size))
    return mask.crop(mask.getbbox())
