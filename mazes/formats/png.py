"""Write a PNG. A square maze is drawn in whole pixels, so that it can be read back."""

from collections.abc import Iterator
from itertools import pairwise
from math import atan2, ceil, cos, sin, tau
from typing import TYPE_CHECKING, BinaryIO

from mazes.core import bitmaps
from mazes.core.errors import MazeError
from mazes.core.grid import SOLID, Cell, Plane, Point
from mazes.core.maze import MAX_CELLS, Maze, grid_of, wall_bits
from mazes.formats.pictures.shades import MAX_PIXELS, NOTE
from mazes.render import drawing, outlines, raster
from mazes.render.drawing import LETTER, NUMBERS, Drawing, Shape
from mazes.render.outlines import Polyline
from mazes.system import progress

if TYPE_CHECKING:
    from PIL.Image import Image


def write(
    maze: Maze,
    route: list[Cell] | None,
    file: BinaryIO,
    ground: Plane | None = None,
    theme: str | None = None,
) -> None:
    raster.need_pillow()
    from PIL import PngImagePlugin

    progress.report("Drawing")
    if maze.shape == "square":
        picture, note = _on_squares(maze, route, ground or drawing.terrain(maze))
        picture.putpalette(drawing.packed(theme))
    else:
        picture = _from_outlines(maze, route, ground, drawing.colours(theme))
        note = f"shape {maze.shape}"
    notes = PngImagePlugin.PngInfo()
    notes.add_text(NOTE, note)
    picture.save(file, "PNG", pnginfo=notes)


def _on_squares(maze: Maze, route: list[Cell] | None, ground: Plane) -> tuple["Image", str]:
    """The picture, and the note that says how to read it."""
    from PIL import Image, ImageDraw

    pitch = max(1 if maze.blocks else 2, min(40, 4200 // max(maze.width, maze.height)))
    wall = pitch if maze.blocks else max(1, pitch // 10)
    cell = pitch if maze.blocks else pitch - wall
    margin = pitch // 2 if pitch > 3 else 0
    squares = _squares(maze, ground)
    if squares.width * squares.height > MAX_CELLS:
        progress.remark("As squares this maze is too large to be opened again. Keep it as json.")
    inner = raster.image(bitmaps.rows(squares.tobytes(), squares.width), wall, cell)
    picture = inner.crop((-margin, -margin, inner.width + margin, inner.height + margin))
    walls = Image.frombytes("L", picture.size, drawing.where(picture.tobytes(), NUMBERS["wall"]))
    pen = ImageDraw.Draw(picture)

    def pixel(x: float, y: float) -> Point:
        shift = margin + (0 if maze.blocks else wall / 2) - 0.5
        return round(shift + x * pitch - 0.01), round(shift + y * pitch - 0.01)

    def spot(centre: Point, radius: int, colour: str) -> None:
        x, y = centre
        shape = pen.ellipse if radius > 1 and colour != "goal" else pen.rectangle
        shape((x - radius, y - radius, x + radius, y + radius), NUMBERS[colour])

    if route:
        points = [pixel(x, y) for x, y, _ in outlines.route(maze, route)]
        radius = int(cell * 0.15)
        pen.line(points, NUMBERS["route"], 2 * radius + 1)
        for point in points:
            spot(point, radius, "route")
        picture.paste(NUMBERS["wall"], mask=walls.point(lambda at: 255 * at))  # cut corners stay
    for end, name in (maze.goal, "goal"), (maze.start, "start"):
        spot(pixel(*grid_of(maze).centre(end)), int((cell - 1) * 0.38), name)
    places = (*bitmaps.square_of(maze, maze.start), *bitmaps.square_of(maze, maze.goal))
    return picture, " ".join(map(str, (1, picture.width, wall, cell, margin, *places)))


def _squares(maze: Maze, ground: Plane) -> "Image":
    """A pixel for each cell, door and post, which holds the number of its colour."""
    from PIL import Image, ImageFilter

    rows = bitmaps.squares(maze)
    size = len(rows[0]), len(rows)
    floor = Image.frombytes("L", size, b"".join(rows)).point(lambda at: 255 * at)
    squares = Image.new("L", size, NUMBERS["wall"])
    if SOLID in wall_bits(maze) and not drawing.has_blocks(maze):
        far = floor.filter(ImageFilter.BoxBlur(1)).point(lambda near: 0 if near else 255)
        squares.paste(NUMBERS["outside"], mask=far)
    colours = Image.frombytes("L", (maze.width, maze.height), bytes(ground))
    if not maze.blocks:  # the doors to the east and south go with the cell
        doubled = colours.resize((size[0] - 1, size[1] - 1), Image.Resampling.NEAREST)
        colours = doubled.crop((-1, -1, *doubled.size))
    squares.paste(colours, mask=floor)
    return squares


def _from_outlines(
    maze: Maze, route: list[Cell] | None, ground: Plane | None, palette: dict[str, str]
) -> "Image":
    """A maze on any grid. It is drawn large and then reduced, which smooths its edges."""
    from PIL import Image, ImageDraw, ImageFont

    drawn = Drawing(maze, route, ground)
    left, top, across, down = drawn.box
    pitch = max(6, min(48, 2400 // ceil(max(across, down))))
    width, height = ceil((across + 0.5) * pitch), ceil((down + 0.5) * pitch)
    if width * height > MAX_PIXELS:
        raise MazeError("This maze is too large for a PNG. Save it as .svg or .pdf.")
    fine = 3 if width * height < MAX_PIXELS // 9 else 1
    scale = pitch * fine
    picture = Image.new("RGB", (width * fine, height * fine), palette["paper"])
    pen = ImageDraw.Draw(picture)

    def pixel(point: Point) -> Point:
        return (point[0] - left + 0.25) * scale, (point[1] - top + 0.25) * scale

    def spot(centre: Point, radius: float, colour: str) -> None:
        x, y = centre
        pen.ellipse((x - radius, y - radius, x + radius, y + radius), palette[colour])

    def draw(shape: Shape) -> None:
        thickness = max(1, round(shape.width * scale))
        for line in shape.lines:
            points = [pixel(point) for point in _flattened(line, drawn.middle)]
            if not shape.width:
                pen.polygon(points, palette[shape.colour])
                continue
            pen.line(points, palette[shape.colour], thickness)
            for point in points:
                spot(point, (thickness - 1) / 2, shape.colour)

    for shape in drawn.under():
        draw(shape)
    for disc in drawn.discs:
        spot(pixel(disc.centre), disc.radius * scale, disc.kind)
    for shape in drawn.over():
        draw(shape)
    font = ImageFont.load_default(LETTER * scale)
    for disc in drawn.discs:
        centre = pixel(disc.centre)
        pen.text(centre, disc.letter, palette["wall"], font, "mm", stroke_width=scale // 80)
    return picture.reduce(fine)


def _flattened(line: Polyline, middle: Point) -> Iterator[Point]:
    """A line with each arc as short straight pieces."""
    yield line[0][:2]
    for (x, y, _), (u, v, radius) in pairwise(line):
        if radius:
            first, last = atan2(y - middle[1], x - middle[0]), atan2(v - middle[1], u - middle[0])
            turn = (last - first + tau / 2) % tau - tau / 2
            pieces = ceil(abs(turn) / 0.06)
            for piece in range(1, pieces):
                angle = first + turn * piece / pieces
                yield middle[0] + abs(radius) * cos(angle), middle[1] + abs(radius) * sin(angle)
        yield u, v
