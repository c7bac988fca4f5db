"""Find the grid of a maze's squares in a picture, which may have been scaled or smoothed."""

import re
from collections.abc import Iterator
from itertools import pairwise
from math import gcd
from typing import TYPE_CHECKING, NamedTuple

from mazes.core import bitmaps

if TYPE_CHECKING:
    from PIL.Image import Image

Edges = dict[int, int]  # the rows that differ from the one above, and in how many pixels
Samples = list[int]  # along one side, a pixel in each square

_COARSE = 20  # squares along a side; a grid of fewer is not too fine
_REPEATED = 0.6  # the greatest share of lines that are the same as the one before
_TINY = 48 * 48  # squares; so few pixels leave no room to draw a maze in any other way
_SOME_DETAIL, _MUCH_DETAIL = 0.05, 0.3  # narrow passages and lone pillars, for each passage


def middles(side: int, wall: int, pitch: int) -> Samples:
    """The middle of each square, if walls `wall` thick repeat every `pitch` pixels."""
    lines = sorted({*range(0, side, pitch), *range(wall, side, pitch), side})
    return [(a + b) // 2 for a, b in pairwise(lines)]


class PixelGrid(NamedTuple):
    samples: list[Samples]  # across, and down
    has_thin_walls: bool = False
    remark: str = ""


def find(light: "Image", sharp: bool) -> PixelGrid | None:
    """`light` is cropped to the maze, and has 0 for wall. The last resort is a pixel a square."""
    from PIL.Image import Transpose

    turned = light.transpose(Transpose.TRANSPOSE), light
    axes = [_edges(picture) for picture in turned]
    if exact := _exact(axes, light.size, sharp):
        return PixelGrid(exact, _has_thin_walls(exact))
    fits = [_fit(edges, picture, sharp) for edges, picture in zip(axes, turned, strict=True)]
    if all(fits) and 0.6 < len(fits[0]) * light.height / len(fits[1]) / light.width < 1.7:
        remark = f"The picture seems to be scaled: read as {len(fits[0])}x{len(fits[1])} squares."
        return PixelGrid(fits, _has_thin_walls(fits), remark)
    return PixelGrid([list(range(side)) for side in light.size]) if sharp else None


def _has_thin_walls(samples: list[Samples]) -> bool:
    """Whether the first square is far narrower than the second. Each sample is in a middle."""
    return all(len(axis) > 2 and 4 * (axis[0] + 0.5) < axis[2] - axis[0] - 2 for axis in samples)


def is_too_fine(floor: bytes, width: int, by_pixel: bool) -> bool:
    """Whether these are not a maze's own squares, but only parts of broad shapes.

    Then little is one square wide, and most lines repeat the one before. A grid of single pixels
    fits any picture, so it must have some such detail, unless the picture is tiny.
    """
    rows, columns = list(bitmaps.rows(floor, width)), [floor[x::width] for x in range(width)]
    passages = sum(line.count(b"\0\1") for line in rows + columns)
    narrow = sum(line.count(b"\0\1\0") for line in rows + columns)
    solid = int.from_bytes(floor) ^ int.from_bytes(b"\1" * len(floor))
    beside = solid << 8 | solid >> 8 | solid << 8 * width | solid >> 8 * width
    pillars = (solid & ~beside).bit_count()
    detail = (narrow + pillars) / max(1, passages)
    if min(len(rows), width) < _COARSE or detail > _MUCH_DETAIL:
        return False
    repeats = max(sum(a == b for a, b in pairwise(lines)) / len(lines) for lines in (rows, columns))
    return repeats > _REPEATED or (by_pixel and len(floor) > _TINY and detail < _SOME_DETAIL)


def _exact(axes: list[Edges], size: tuple[int, int], sharp: bool) -> list[Samples] | None:
    """A grid that fits every edge exactly. If the picture isn't sharp, specks are ignored."""
    least = 1 if sharp else 3
    lines = [
        [*(y for y, pixels in edges.items() if pixels >= least), side]
        for edges, side in zip(axes, size, strict=True)
    ]
    every = sorted({*lines[0], *lines[1]})
    wall, pitch = every[0], every[min(1, len(every) - 1)]
    fewest = min(map(len, lines))
    is_fringe = pitch != 2 * wall and (pitch - wall < 3 or size[0] % pitch != wall)
    if not sharp and (pitch < 6 or fewest < 4 or is_fringe):
        return None  # a fringe beside an edge is no row of squares
    if pitch > wall and all(line % pitch in (0, wall) for line in every):
        return [middles(side, wall, pitch) for side in size]
    squares = [gcd(*places) for places in lines]
    if max(squares) > 2 * min(squares) or fewest < 8:
        squares = [gcd(*every)] * 2  # too few edges to tell that it was stretched
    if sharp and min(squares) > 1:
        return [middles(side, n, n) for side, n in zip(size, squares, strict=True)]
    return None


def tiles(picture: "Image") -> list[Samples] | None:
    """The middles of tiles, if what isn't 0 is all in even squares, with thin lines between."""
    found = []
    for shadow in picture.getprojection():
        runs = [run.span() for run in re.finditer(b"\1+", bytes(shadow))]
        if len(runs) < 2:
            return None
        centres, sides = [(a + b) / 2 for a, b in runs], [b - a for a, b in runs]
        span = centres[-1] - centres[0]
        steps = round(span / min(b - a for a, b in pairwise(centres)))
        pitch = span / steps
        strays = (abs((at - centres[0] + pitch / 2) % pitch - pitch / 2) for at in centres)
        if min(sides) < max(3, 0.66 * pitch, max(sides) - 2) or max(strays) > 1.5:
            return None
        samples = [int(centres[0] + n * pitch) for n in range(steps + 1)]
        found.append(continued(samples, len(shadow)))
    return found


def continued(samples: Samples, side: int) -> Samples:
    """The samples, with as many more even squares as there is room for at each end."""
    if len(samples) < 2:
        return samples
    pitch = (samples[-1] - samples[0]) / (len(samples) - 1)
    before = max(0, int(samples[0] / pitch - 0.3))
    after = max(0, int((side - 1 - samples[-1]) / pitch - 0.3))
    return [round(samples[0] + n * pitch) for n in range(-before, len(samples) + after)]


def _rows(picture: "Image") -> Iterator[bytes]:
    width = picture.width
    for top in range(0, picture.height, 256):  # not all at once, to spare memory
        data = picture.crop((0, top, width, min(picture.height, top + 256))).tobytes()
        yield from (data[at : at + width] for at in range(0, len(data), width))


def _edges(picture: "Image") -> Edges:
    pairs = enumerate(pairwise(map(int.from_bytes, _rows(picture))), 1)
    return {y: (above ^ row).bit_count() for y, (above, row) in pairs if above != row}


def _fit(edges: Edges, picture: "Image", sharp: bool) -> Samples:
    """The coarsest grid that fits the edges down a picture: even squares, or thin walls."""
    side, most = picture.height, max(edges.values(), default=0)
    strong = [y for y, pixels in edges.items() if 4 * pixels > most]
    enough = 4 if strong and strong[0] > 6 and not sharp else 8
    if len(strong) < enough:  # any grid might fit fewer
        return []
    border = (strong[0] + side - strong[-1]) / 2
    if border < 1.5 and not sharp:  # some walls will have faded away
        return []
    peaks = _peaks(edges, border)
    total = sum(peaks.values())
    for squares, wall, pitch in _grids(side, border, sharp):
        if _lie_on_grid(peaks, total, wall, pitch):
            # A fringe can hide the true grid and leave a finer one, with lines that are unused.
            used = (round(y / wall) for y, pixels in peaks.items() if 2 * pixels > wall)
            finer = gcd(squares, *used) if pitch == 2 * wall else 1
            return _samples(picture, squares // finer, wall * finer, pitch * finer)
    return []


def _peaks(edges: Edges, border: float) -> Edges:
    """Smoothing rounds the corners, which makes weak edges beside each true one. Drop those."""
    reach = range(-round(1 + min(border, 30) / 3), round(2 + min(border, 30) / 3))
    return {y: n for y, n in edges.items() if all(2 * n > edges.get(y + by, 0) for by in reach)}


def _grids(side: int, border: float, sharp: bool) -> Iterator[tuple[int, float, float]]:
    """The squares, the wall and the pitch of each grid that suits this border, coarsest first."""
    for squares in range(3, int(side / (1.9 if sharp else 2.9)) + 1):
        if side / squares < border + 1:
            yield squares, side / squares, 2 * side / squares
        if squares % 2 and 2.5 * border < (pitch := (side - border) / (squares // 2)):
            yield squares, border, pitch


def _lie_on_grid(edges: Edges, total: int, wall: float, pitch: float) -> bool:
    """Whether the edges lie far nearer to these lines than they would by chance."""
    chance = (wall**2 + (pitch - wall) ** 2) / (4 * pitch)
    error = strays = 0.0
    for y, pixels in edges.items():
        off = min(y % pitch, abs(y % pitch - wall), pitch - y % pitch)
        error += off * pixels
        if off > max(1.5, min(wall, pitch - wall) / 4):
            strays += pixels
        if error > 0.42 * chance * total or strays > 0.02 * total:
            return False
    return True


def _samples(picture: "Image", squares: int, wall: float, pitch: float) -> Samples:
    """The middle of each square; of a wall so thin that it could be missed, the darkest row."""
    darkness, found = [row.count(0) for row in _rows(picture)], []
    for square in range(squares):
        middle = int(square // 2 * pitch + (wall + pitch * (square % 2)) / 2)
        thin = square % 2 == 0 and wall < min(3, pitch / 3)
        reach = 1 if thin else 0
        near = range(max(0, middle - reach), min(picture.height, middle + reach + 1))
        found.append(max(near, key=darkness.__getitem__))
    return found
