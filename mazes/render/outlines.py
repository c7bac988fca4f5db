"""Work out the lines that draw a maze's walls, cells and routes, on any grid."""

import re
from collections.abc import Collection, Iterable, Iterator
from itertools import compress, pairwise
from math import dist, isclose
from typing import NamedTuple

from mazes.core import bitmaps
from mazes.core.grid import SIDE_BITS, Cell, Grid, Plane, Point, Side
from mazes.core.maze import Maze, grid_of, index_of, wall_bits
from mazes.system import progress

# A place that a line passes, and how it gets there: straight if the third number is 0, and
# otherwise by an arc of that radius about the grid's middle, clockwise if it is above 0.
Node = tuple[float, float, float]
Polyline = list[Node]


class Door(NamedTuple):
    """A gap in the outer wall."""

    cell: Cell
    beyond: Cell
    at: Point
    outward: Point  # of length 1


def through(points: Iterable[Point]) -> Polyline:
    return [(x, y, 0) for x, y in points]


def along(grid: Grid, sides: list[Side]) -> Polyline:
    """The line made of these sides, each of which begins where the last ended."""
    line: Polyline = [(*sides[0].start, 0)]
    for (x, y), (u, v), radius in sides:
        if radius:
            across, down = grid.middle
            if (x - across) * (v - down) < (y - down) * (u - across):
                radius = -radius
        line.append((u, v, radius))
    return line


def areas(maze: Maze, chosen: Plane) -> Iterator[Polyline]:
    """Closed lines round the cells for which `chosen` has 1."""
    grid = grid_of(maze)
    if maze.shape != "square":
        for at in compress(range(len(chosen)), chosen):
            if grid.has(cell := grid.cell(at)):
                yield along(grid, grid.outline(cell))
        return
    for y in range(maze.height):
        for run in re.finditer(b"\1+", chosen[y * maze.width : (y + 1) * maze.width]):
            left, right = run.span()
            yield through([(left, y), (right, y), (right, y + 1), (left, y + 1), (left, y)])


def walls(maze: Maze, doors: Collection[Door] = (), framed: bool = False) -> Iterator[Polyline]:
    """Every closed side of a floor cell, once. A frame goes round the solid cells as well."""
    if maze.shape == "square":
        yield from _square_walls(maze, doors, framed)
        return
    grid, gaps = grid_of(maze), {(door.cell, door.beyond) for door in doors}
    for at in compress(range(len(wall_bits(maze))), grid.floor()):
        cell, bits = grid.cell(at), wall_bits(maze)[at]
        if cell[0] == 0:
            progress.report("Drawing", cell[1] / maze.height)
        for near, side, bit in zip(grid.around(cell), grid.outline(cell), SIDE_BITS, strict=False):
            if cell in maze:
                stands = not bits & bit and (near not in maze or cell < near)
            else:
                stands = framed and not grid.has(near)
            if stands and (cell, near) not in gaps:
                yield along(grid, [side])


def _square_walls(maze: Maze, doors: Collection[Door], framed: bool) -> Iterator[Polyline]:
    """The walls of a square maze, joined into long lines, as there may be millions."""
    floor = bitmaps.thin_squares(maze)
    gaps = [(a[0] + b[0] + 1, a[1] + b[1] + 1) for a, b, _, _ in doors]
    for horizontal in True, False:
        rows = floor if horizontal else [bytearray(column) for column in zip(*floor, strict=True)]
        for at in range(0, len(rows), 2):
            progress.report("Drawing", (at / len(rows) + (0 if horizontal else 1)) / 2)
            beside = [int.from_bytes(row[1::2]) for row in rows[max(0, at - 1) : at + 2]]
            closed = (beside[0] | beside[-1]) & ~int.from_bytes(rows[at][1::2])
            wall = bytearray(closed.to_bytes(len(rows[at]) // 2))
            if framed and at in (0, len(rows) - 1):
                wall = bytearray(b"\1" * len(wall))
            for place, row in gaps if horizontal else [gap[::-1] for gap in gaps]:
                if row == at:
                    wall[place // 2] = 0
            for run in re.finditer(b"\1+", wall):
                ends = [(place, at // 2) for place in run.span()]
                yield through(ends if horizontal else [end[::-1] for end in ends])


def door(maze: Maze, cell: Cell, outside: Plane, upward: bool) -> Door | None:
    """The way out of a cell at the maze's edge. `outside` has 1 for what is no part of it.

    There must be nothing in the way from there on, so a door never opens into a hole.
    """
    grid = grid_of(maze)

    def is_clear(found: Door) -> bool:
        (x, y), (dx, dy) = found.at, found.outward
        steps = range(1, 2 * int(sum(grid.extent)))
        passed = (grid.cell_at((x + dx * step / 2, y + dy * step / 2)) for step in steps)
        return all(outside[index_of(maze, other)] for other in passed if other)

    (x, y), found = grid.centre(cell), []
    for near, side in zip(grid.around(cell), grid.outline(cell), strict=True):
        if near not in maze:
            u, v = halfway(grid, side)
            reach = dist((x, y), (u, v))
            found.append(Door(cell, near, (u, v), ((u - x) / reach, (v - y) / reach)))
    found.sort(key=lambda gap: gap.outward[1], reverse=not upward)
    return next(filter(is_clear, found), None)


def halfway(grid: Grid, side: Side) -> Point:
    (x, y), (u, v), radius = side
    point = (x + u) / 2, (y + v) / 2
    return at_radius(grid, point, radius) if radius else point


def at_radius(grid: Grid, point: Point, radius: float) -> Point:
    """The point moved towards the grid's middle or away from it, until it is at this radius."""
    x, y = grid.middle
    scale = radius / dist(point, (x, y))
    return x + (point[0] - x) * scale, y + (point[1] - y) * scale


def route(maze: Maze, cells: list[Cell]) -> Polyline:
    """The line through these cells, with a node only where it turns."""
    grid = grid_of(maze)
    if maze.shape == "circle":
        return _round_route(grid, cells)
    points = [grid.centre(cell) for cell in cells]
    turns = [b for a, b, c in zip(points, points[1:], points[2:], strict=False) if _bends(a, b, c)]
    return through([points[0], *turns, points[-1]])


def _bends(a: Point, b: Point, c: Point) -> bool:
    return not isclose(dist(a, b) + dist(b, c), dist(a, c))


def _round_route(grid: Grid, cells: list[Cell]) -> Polyline:
    """A route that follows the middle of each ring, and goes straight through each door."""
    hub = grid.middle
    points = [grid.centre(cells[0])]
    for a, b in pairwise(cells):
        if b in grid.around(a):
            gap = halfway(grid, grid.outline(a)[grid.around(a).index(b)])
            points += [at_radius(grid, gap, dist(grid.centre(cell), hub)) for cell in (a, b)]
        else:
            points.append(grid.centre(b))
    points.append(grid.centre(cells[-1]))
    sides = []
    for start, end in pairwise(points):
        radius = dist(end, hub)
        if dist(start, end) > 1e-6:
            sides.append(Side(start, end, radius if isclose(radius, dist(start, hub)) else 0))
    return along(grid, sides) if sides else through(points)


def number(value: float) -> str:
    """A number written as shortly as possible, to three decimal places."""
    return str(value) if isinstance(value, int) else f"{value:.3f}".rstrip("0").rstrip(".")


def svg_path(lines: Iterable[Polyline]) -> str:
    """The lines in SVG's path syntax, which a web page's canvas also takes."""
    parts = []
    for line in lines:
        parts.append(f"M{number(line[0][0])} {number(line[0][1])}")
        for (x, y, _), (u, v, radius) in pairwise(line):
            if radius:
                size, clockwise = number(abs(radius)), int(radius > 0)
                parts.append(f"A{size} {size} 0 0 {clockwise} {number(u)} {number(v)}")
            elif y == v:
                parts.append(f"H{number(u)}")
            elif x == u:
                parts.append(f"V{number(v)}")
            else:
                parts.append(f"L{number(u)} {number(v)}")
    return "".join(parts)
