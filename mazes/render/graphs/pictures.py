"""Draw a graph's shapes as SVG, or with Pillow."""

from collections.abc import Iterator
from html import escape
from typing import TYPE_CHECKING
from unicodedata import combining, normalize

from mazes.core.graph import network_of
from mazes.render import palette as p
from mazes.render import raster, text
from mazes.render.graph_board import GraphBoard
from mazes.render.graphs.figure import TYPE, PenLine, Tile, figure_of, shapes
from mazes.render.outlines import number

if TYPE_CHECKING:
    from PIL.Image import Image

_ANCHORS = {"start": "lm", "middle": "mm", "end": "rm"}


def svg(board: GraphBoard, title: str, theme: str) -> Iterator[str]:
    width, height = figure_of(network_of(board.maze)).size
    yield (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
        f' viewBox="0 0 {width} {height}" data-shape="graph" font-size="{TYPE}"'
        ' font-family="Helvetica,Arial,sans-serif" stroke-linecap="round" stroke-linejoin="round">'
    )
    yield f"<title>{escape(text.clean(title))}</title>"
    yield f'<rect width="{width}" height="{height}" fill="{p.css(p.NIGHT, theme)}"/>'
    for shape in shapes(board, theme):
        colour = p.css(shape.paint, theme)
        if isinstance(shape, PenLine):
            points = " ".join(f"{number(x)},{number(y)}" for x, y in shape.points)
            line = f'fill="none" stroke="{colour}" stroke-width="{shape.width}"'
            paint = line if shape.width else f'fill="{colour}"'
            yield f'<polyline points="{points}" {paint}/>'
        elif isinstance(shape, Tile):
            left, top, right, bottom = shape.box
            size = f'width="{number(right - left)}" height="{number(bottom - top)}"'
            place = f'x="{number(left)}" y="{number(top)}" {size} rx="{number(shape.radius)}"'
            yield f'<rect {place} fill="{colour}"/>'
        else:
            place = f'x="{number(shape.at[0])}" y="{number(shape.at[1] + 0.35 * TYPE)}"'
            look = f'text-anchor="{shape.align}" fill="{colour}"'
            yield f"<text {place} {look}>{escape(shape.text)}</text>"
    yield "</svg>"


def image(board: GraphBoard, theme: str, scale: float, smooth: bool = False) -> "Image":
    """Each pixel is a paint's number; or if `smooth`, a colour, so that edges can be soft."""
    raster.need_pillow()
    from PIL import Image, ImageDraw

    def colour(paint: int) -> int | tuple[int, int, int]:
        return p.rgb(paint, theme) if smooth else paint

    fine = 2 if smooth else 1
    width, height = (round(side * scale) * fine for side in figure_of(network_of(board.maze)).size)
    picture = Image.new("RGB" if smooth else "P", (width, height), colour(p.NIGHT))
    pen, scale = ImageDraw.Draw(picture), scale * fine
    for shape in shapes(board, theme):
        fill = colour(shape.paint)
        if isinstance(shape, PenLine):
            points = [(x * scale, y * scale) for x, y in shape.points]
            if shape.width:
                pen.line(points, fill, max(1, round(shape.width * scale)), "curve")
            else:
                pen.polygon(points, fill)
        elif isinstance(shape, Tile):
            pen.rounded_rectangle([side * scale for side in shape.box], shape.radius * scale, fill)
        else:
            at, font = (shape.at[0] * scale, shape.at[1] * scale), raster.font(round(TYPE * scale))
            pen.text(at, _in_our_font(shape.text), fill, font, _ANCHORS[shape.align])
    return picture.reduce(fine) if smooth else picture


def _in_our_font(words: str) -> str:
    """Pillow's own font has only ASCII, so a letter loses its accent."""
    bare = "".join(char for char in normalize("NFKD", words) if not combining(char))
    return text.to_ascii(bare)
