"""Read a maze from an SVG, whose walls are horizontal and vertical lines or filled squares."""

from bisect import bisect
from collections import Counter
from collections.abc import Iterator
from colorsys import rgb_to_hsv
from itertools import pairwise
from math import dist

from mazes.core import bitmaps
from mazes.core.errors import MazeError
from mazes.core.maze import check_size
from mazes.formats import text_file
from mazes.formats.pictures import own_svg, shades, svg_figures, wall_colours
from mazes.formats.pictures.svg_figures import Figure
from mazes.formats.pictures.svg_grid import NO_GRID, Axis, pieces_of, squares_of
from mazes.recognise.evidence import WallTrial
from mazes.recognise.meanings import Choices, ParsedMaze


def read(text: str, choices: Choices) -> ParsedMaze:
    text_file.pick(["svg"], choices.nth)
    root = svg_figures.parse(text)
    if root.get("data-shape", "square") != "square":
        raise MazeError(shades.NOT_SQUARE)
    figures = list(svg_figures.figures(root))
    if ours := own_svg.read(root.findtext("{*}title", ""), figures, "data-blocks" in root.attrib):
        return ours
    if (walls := _walls(figures)) and (trial := _of_strokes(walls, figures)):
        return wall_colours.read(trial, choices._replace(walls=None, floor=None))
    best, doubt = wall_colours.best(_of_tiles(figures, wall_colours.asked(choices)))
    if not best or min(best.width, best.height) < 3:
        raise MazeError(NO_GRID)
    return wall_colours.read(best, choices, doubt)


def _walls(figures: list[Figure]) -> list[Figure]:
    """The strokes in the colour that is most drawn in, unless they only outline rectangles."""
    pens = [pen for pen in figures if pen.stroke and pen.tag not in ("circle", "ellipse")]
    lengths: dict[str, float] = {}
    for pen in pens:
        length = sum(dist(a, b) for a, b in pairwise(pen.points))
        lengths[pen.stroke] = lengths.get(pen.stroke, 0) + length
    colour = max(lengths, key=lengths.__getitem__, default="")
    walls = [pen for pen in pens if pen.stroke == colour]
    return walls if sum(len(pen.points) for pen in walls if not pen.is_rectangle) > 5 else []


def _brightness(colour: str) -> float:
    red, green, blue = svg_figures.rgb(colour)
    return 0.299 * red + 0.587 * green + 0.114 * blue


def _shade(colour: str) -> int:
    red, green, blue = levels = svg_figures.rgb(colour)
    shade = shades.LIGHT if _brightness(colour) >= 128 else shades.DARK
    if max(levels) - min(levels) > 64:  # a strong colour
        shade += shades.SHADE_OF_HUE[int(255 * rgb_to_hsv(red, green, blue)[0])]
    return shade


def _shades_of(figures: list[Figure], tiles: list[Figure], paper: str) -> dict[str, int]:
    """The shade of each colour. Walls stay apart from the floor and the ends, however alike."""
    fills = filter(None, (figure.fill for figure in figures + tiles))
    found = {colour: _shade(colour) for colour in {paper, *fills}}
    counts = Counter(tile.fill for tile in tiles)
    surfaces = {colour for colour, times in counts.items() if times > 2}
    marks = {shade for colour, shade in found.items() if colour not in surfaces}
    for colour in surfaces:
        if found[colour] > shades.LIGHT and found[colour] in marks:
            found[colour] %= 2  # it loses its hue, and is only dark or light
    if len(surfaces) == 1:
        surfaces.add(paper)
    if len(surfaces) == 2 and len({found[colour] for colour in surfaces}) == 1:
        darker, lighter = sorted(surfaces, key=_brightness)
        found |= {darker: shades.DARK, lighter: shades.LIGHT}
    return found


def _of_strokes(walls: list[Figure], figures: list[Figure]) -> WallTrial | None:
    """The squares that these walls make. None if they are only a grid that closes every cell."""
    pieces = pieces_of(walls)
    xs = [a[0] for a, b in pieces if abs(a[0] - b[0]) <= 1e-3]
    ys = [a[1] for a, b in pieces if abs(a[1] - b[1]) <= 1e-3]
    if len(set(xs)) < 2 or len(set(ys)) < 2:
        raise MazeError(NO_GRID)
    try:
        across, down = (Axis([point[n] for piece in pieces for point in piece]) for n in (0, 1))
        tidy = across.cells <= 2 * len(set(xs)) and down.cells <= 2 * len(set(ys))
    except MazeError:
        tidy = False
    if not tidy:  # the strokes run on a little, to fill the corners
        across, down = Axis(xs), Axis(ys)
    squares, width = squares_of(pieces, across, down), 2 * across.cells + 1
    check_size(width, len(squares) // width)
    if squares.count(1) <= across.cells * down.cells:
        return None
    for figure in figures:
        x, y = across.cell(figure.middle[0]), down.cell(figure.middle[1])
        inside = 0 <= x < across.cells and 0 <= y < down.cells
        if inside and _is_mark(figure, across.pitch):
            squares[(2 * y + 1) * width + 2 * x + 1] = _shade(figure.fill)
    return wall_colours.trial(width, bytes(squares), "dark", {shades.DARK})


def _is_mark(figure: Figure, pitch: float) -> bool:
    small = figure.tag != "line" and 0 < max(figure.size) < 1.1 * pitch
    return small and bool(figure.fill) and _shade(figure.fill) > shades.LIGHT


def _of_tiles(figures: list[Figure], side: str | None) -> list[WallTrial]:
    """Rectangles, painted in turn over a ground. Those that are thin stand for thin walls."""
    ground, tiles = _ground_and_tiles(figures)
    usual = Counter(tile.size for tile in tiles).most_common(1)[0][0]
    clear = [tile for tile in figures if not tile.fill and tile.is_rectangle and tile.size == usual]
    if len(tiles) + len(clear) < 8:
        raise MazeError(NO_GRID)
    background = _paper(ground, tiles)
    tiles = [_over(background, tile) for tile in tiles if not _is_mark(tile, 0.9 * min(usual))]
    lines = [_lines(tiles + clear, axis) for axis in (0, 1)]
    shade_of = _shades_of(figures, tiles, background)
    width, paper = len(lines[0]) - 1, shade_of[background]
    squares = _painted(tiles, lines, paper, shade_of)
    for at, colour in _marks(figures, lines):
        squares[at] = shade_of[colour]
    trials = []
    for name, walls in wall_colours.candidates(list(map(squares.count, range(256))), side, True):
        trial = wall_colours.trial(width, bytes(squares), name, walls)
        if ground and paper in walls and not trial.fenced:  # only the floor is drawn
            trial = wall_colours.trial(*_framed(squares, lines, ground, paper), name, walls)
        trials.append(trial)
    return trials


def _ground_and_tiles(figures: list[Figure]) -> tuple[Figure | None, list[Figure]]:
    """The filled rectangle that lies under all the others, if one does; and those others."""
    tiles = [tile for tile in figures if tile.fill and tile.is_rectangle]
    ground = None
    for _ in range(3):
        if tiles and _covers(tiles[0], tiles):
            ground = tiles.pop(0)
    if tiles and tiles[-1].opacity < 1 and _covers(tiles[-1], tiles):
        tiles.pop()  # a tint over everything
    if not tiles:
        raise MazeError(NO_GRID)
    return ground, tiles


def _marks(figures: list[Figure], lines: list[list[float]]) -> Iterator[tuple[int, str]]:
    """The square and the colour of each figure that may mark an end."""
    xs, ys = lines
    width, height = len(xs) - 1, len(ys) - 1
    for figure in figures:
        x, y = (bisect(lines[axis], at) - 1 for axis, at in enumerate(figure.middle))
        if 0 <= x < width and 0 <= y < height and _is_mark(figure, xs[x + 1] - xs[x]):
            yield y * width + x, figure.fill


def _paper(ground: Figure | None, tiles: list[Figure]) -> str:
    """The colour behind the tiles. If there is none, it is one on which they can be seen."""
    if ground:
        return _over("white", ground).fill
    counts = Counter(tile.fill for tile in tiles)
    surfaces = [svg_figures.rgb(colour) for colour, times in counts.items() if times > 2]
    return "black" if surfaces == [(255, 255, 255)] else "white"


def _over(paper: str, tile: Figure) -> Figure:
    """The tile in the grey that it has on this paper. A colour keeps its hue, however faint."""
    if tile.opacity == 1 or _shade(tile.fill) > shades.LIGHT:
        return tile
    level = tile.opacity * _brightness(tile.fill) + (1 - tile.opacity) * _brightness(paper)
    return tile._replace(fill="#" + 3 * f"{int(level):02x}", opacity=1)


def _covers(big: Figure, tiles: list[Figure]) -> bool:
    left, top, right, bottom = big.box
    return all(left <= x <= right and top <= y <= bottom for x, y in (it.middle for it in tiles))


def _painted(
    tiles: list[Figure], lines: list[list[float]], paper: int, shade_of: dict[str, int]
) -> bytearray:
    width, height = (len(axis) - 1 for axis in lines)
    check_size(width, height)
    squares, work = bytearray([paper]) * (width * height), 0
    for tile in tiles:
        x, y, u, v = (bisect(lines[n % 2], at + 0.01) - 1 for n, at in enumerate(tile.box))
        u, v = min(width, max(u, x + 1)), min(height, max(v, y + 1))
        if (work := work + (u - x) * (v - y)) > 8 * len(squares):
            raise MazeError(NO_GRID)
        for row in range(y * width, v * width, width):
            squares[row + x : row + u] = bytes([shade_of[tile.fill]]) * (u - x)
    return squares


def _framed(
    squares: bytearray, lines: list[list[float]], ground: Figure, shade: int
) -> tuple[int, bytes]:
    """The width and the squares, with one more of the ground on each side where it shows."""
    (xs, ys), box, paper = lines, ground.box, bytes([shade])
    left = paper if box[0] < xs[0] - 0.01 else b""
    right = paper if box[2] > xs[-1] + 0.01 else b""
    rows = [left + row + right for row in bitmaps.rows(squares, len(xs) - 1)]
    top = paper * len(rows[0]) if box[1] < ys[0] - 0.01 else b""
    bottom = paper * len(rows[0]) if box[3] > ys[-1] + 0.01 else b""
    return len(rows[0]), top + b"".join(rows) + bottom


def _lines(tiles: list[Figure], axis: int) -> list[float]:
    """The lines between squares, along one axis."""
    if len({tile.size for tile in tiles}) > 1:
        return _edges([round(tile.box[n], 3) for tile in tiles for n in (axis, axis + 2)])
    even = Axis([tile.box[axis] for tile in tiles])  # there may be a gap between them
    return [even.first + n * even.pitch for n in range(even.cells + 2)]


def _edges(places: list[float]) -> list[float]:
    """The lines between squares: even ones, or those of thin walls and wide cells in turn."""
    ordered = sorted(set(places))
    steps = [round(b - a, 1) for a, b in pairwise(ordered)]
    if len(steps) > 4 and len(set(steps[::2])) == len(set(steps[1::2])) == 1:
        return ordered
    axis = Axis(ordered)
    return [axis.first + n * axis.pitch for n in range(axis.cells + 1)]
