"""Write an SVG, for slides and the web. One unit is one cell."""

from collections.abc import Iterator
from html import escape
from typing import BinaryIO

from mazes.core.grid import Cell, Plane
from mazes.core.maze import Maze
from mazes.formats import text_file
from mazes.making.recipe import describe
from mazes.render.drawing import LETTER, Drawing, Shape, colours, has_blocks
from mazes.render.outlines import areas, number, svg_path
from mazes.render.text import clean


def write(
    maze: Maze,
    route: list[Cell] | None,
    file: BinaryIO,
    ground: Plane | None = None,
    theme: str | None = None,
) -> None:
    text_file.write(file, _elements(Drawing(maze, route, ground), colours(theme)))


def _elements(drawing: Drawing, palette: dict[str, str]) -> Iterator[str]:
    maze, (*_, across, down) = drawing.maze, drawing.box
    scale = max(4, min(32, 1600 / max(across, down)))
    left, top, width, height = map(number, drawing.box)
    blocks = f' data-blocks="{maze.width}x{maze.height}"' if maze.blocks else ""
    yield (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{across * scale:.0f}"'
        f' height="{down * scale:.0f}" viewBox="{left} {top} {width} {height}"'
        f' data-shape="{maze.shape}"{blocks}>'
    )
    yield f"<title>{escape(clean(describe(maze)))}</title>"
    place = f'x="{left}" y="{top}" width="{width}" height="{height}"'
    yield f'<rect {place} fill="{palette["paper"]}"/>'
    if maze.shape == "square" and 1 in drawing.solid and not has_blocks(maze):
        outside = svg_path(areas(maze, drawing.solid))  # unseen, and there to be read back
        yield f'<path class="outside" fill="none" d="{outside}"/>'
    yield from (_path(shape, palette[shape.colour]) for shape in drawing.under())
    for kind, (x, y), radius, _ in drawing.discs:
        place = f'cx="{number(x)}" cy="{number(y)}" r="{number(radius)}"'
        yield f'<circle class="{kind}" {place} fill="{palette[kind]}"/>'
    yield from (_path(shape, palette[shape.colour]) for shape in drawing.over())
    # Type is set large and scaled down, since browsers round up a size of less than one.
    font = 'font-family="Helvetica,Arial,sans-serif" font-weight="bold" font-size="20"'
    for _, (x, y), _, letter in drawing.discs:
        place = f'transform="translate({number(x)} {number(y)}) scale({number(LETTER / 20)})" y="7"'
        yield f'<text {place} text-anchor="middle" {font} fill="{palette["wall"]}">{letter}</text>'
    yield "</svg>"


def _path(shape: Shape, colour: str) -> str:
    if shape.width:
        pen = f'stroke-width="{number(shape.width)}" stroke-linecap="round" stroke-linejoin="round"'
        paint = f'fill="none" stroke="{colour}" {pen}'
    elif shape.kind == "ground":  # with soft edges, seams would show between the cells
        paint = f'fill="{colour}" shape-rendering="crispEdges"'
    else:
        paint = f'fill="{colour}"'
    return f'<path class="{shape.kind}" {paint} d="{svg_path(shape.lines)}"/>'
