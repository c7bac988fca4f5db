"""Turn a maze into coloured shapes, from which SVG, PDF and PNG files are drawn."""

from collections.abc import Iterable, Iterator
from itertools import compress
from typing import NamedTuple

from mazes.core.grid import SOLID, Cell, Plane, Point
from mazes.core.maze import Maze, costs_of, floor_of, goals_of, grid_of, index_of, wall_bits
from mazes.render import outlines
from mazes.render import palette as p
from mazes.render.board import ground_of
from mazes.render.outlines import Door, Polyline
from mazes.running import measure

_HEAT = ["#b9c8f5", "#aed3f5", "#a5def0", "#a3e6e0", "#aaebcb", "#baeeb4"]
_HEAT += ["#d0f0a3", "#e6f09b", "#f8ea9c", "#fddca3", "#fdcbae", "#fbbcbc"]
# The colour of each part on white paper, and the paint that it takes in a theme. What may lie on a
# floor cell is light enough to be read back from a PNG as floor.
_PARTS = {
    "paper": ("#ffffff", p.FLOOR),
    "wall": ("#1c2333", p.WALL),
    "outside": ("#fffffe", p.ROCK),  # looks like paper, and tells a reader that it is no floor
    "blocks": ("#c4c7ce", p.ROCK),
    "shape": ("#edf1f8", p.FLOOR),
    "sand": ("#f3e6c4", p.SAND),
    "mud": ("#d2b48c", p.MUD),
    "explored": ("#bfe2ff", p.VISITED),
    "explored sand": ("#9dc9ee", p.SEEN_SAND),
    "explored mud": ("#7fabdb", p.SEEN_MUD),
    "route": ("#ff9a1f", p.PATH),
    "start": ("#6fdfa5", p.START),
    "goal": ("#ff9db7", p.GOAL),
    "goal area": ("#ffe3ea", p.GOAL),
    "way in": ("#12925a", p.START),
    "way out": ("#d6336c", p.GOAL),
}
for level, colour in enumerate(_HEAT):
    _PARTS[f"heat {level}"] = colour, p.HEAT + level * p.HEATS // len(_HEAT)
COLOURS = {name: colour for name, (colour, _) in _PARTS.items()}
NUMBERS = {name: number for number, name in enumerate(COLOURS)}


def colours(theme: str | None) -> dict[str, str]:
    """The colour of each part in a theme, or with no theme on white paper."""
    return {name: p.css(paint, theme) for name, (_, paint) in _PARTS.items()} if theme else COLOURS


def packed(theme: str | None) -> bytes:
    """Those colours as the bytes of a PNG's palette."""
    return bytes.fromhex("".join(colour[1:] for colour in colours(theme).values()))


class Shape(NamedTuple):
    kind: str
    colour: str  # a key of COLOURS
    lines: Iterable[Polyline]
    width: float = 0  # of the pen; with none, the lines are filled


class Disc(NamedTuple):
    kind: str  # "start" or "goal"
    centre: Point
    radius: float
    letter: str


LETTER = 0.56  # the size of the type on a disc


def terrain(maze: Maze) -> bytearray:
    """For each cell, the number of the colour of its ground."""
    names = {p.FLOOR: "paper", p.SAND: "sand", p.MUD: "mud"}
    ground = costs_of(maze).translate(bytes(NUMBERS[names[ground_of(cost)]] for cost in range(256)))
    if len(goals := goals_of(maze)) > 1:
        for cell in goals:
            ground[index_of(maze, cell)] = NUMBERS["goal area"]
    return ground


def explored(maze: Maze, expanded: Plane) -> bytearray:
    """The ground, shaded where `expanded` has 1."""
    ground = terrain(maze)
    shaded = {NUMBERS[name]: NUMBERS[f"explored {name}"] for name in ("sand", "mud")}
    for at in compress(range(len(ground)), expanded):
        ground[at] = shaded.get(ground[at], NUMBERS["explored"])
    return ground


def heat(maze: Maze) -> bytearray:
    """The ground from cold at the start to hot at the farthest cell."""
    distances = measure.distances(maze, maze.start)
    most, levels = max(distances), len(_HEAT)
    shades = [NUMBERS["heat 0"] + distance * levels // most for distance in range(most)]
    return bytearray(map([NUMBERS["paper"], *shades].__getitem__, distances))


def has_blocks(maze: Maze) -> bool:
    """Whether its solid cells are walls, and not just what lies outside its shape."""
    return (maze.blocks or "obstacles" in maze.origin) and "mask" not in maze.origin


def where(plane: Plane, value: int) -> bytes:
    """1 for each byte that has this value."""
    return bytes(plane.translate(bytes(byte == value for byte in range(256))))


class Drawing:
    """The shapes that show a maze. Draw `under`, then the discs, then `over`.

    `box` is its left, top, width and height, in cells.
    """

    def __init__(
        self, maze: Maze, route: list[Cell] | None = None, ground: Plane | None = None
    ) -> None:
        self.maze, self.route, self.ground = maze, route, ground or terrain(maze)
        grid = grid_of(maze)
        self.middle = grid.middle
        self.solid = where(wall_bits(maze), SOLID)
        self.way_in = self.way_out = None
        if maze.start != maze.goal:
            outside = bytes(len(self.solid)) if has_blocks(maze) else self.solid
            self.way_in = outlines.door(maze, maze.start, outside, upward=True)
            self.way_out = outlines.door(maze, maze.goal, outside, upward=False)
        self.doors = [door for door in (self.way_in, self.way_out) if door]

        # On a large maze the marks grow, so that they can still be found.
        self.arrow = max(0.8, sum(grid.extent) / 64)
        radius = max(0.36, max(grid.extent) / 200)
        self.discs = [
            Disc("goal", grid.centre(maze.goal), radius, "E"),
            Disc("start", grid.centre(maze.start), radius, "S"),
        ]
        points = [(0, 0), grid.extent]
        if maze.shape == "circle" and "mask" in maze.origin:  # a word fills little of it
            points = [corner for cell in maze.cells for corner in grid.corners(cell)]
        points += [(x, y) for _, line in self._arrows() for x, y, _ in line]
        xs, ys = zip(*points, strict=True)
        pad = max(0.25, radius)
        left, top = min(xs) - pad, min(ys) - pad
        self.box = left, top, max(xs) + pad - left, max(ys) + pad - top

    def under(self) -> Iterator[Shape]:
        maze = self.maze
        if "mask" in maze.origin and not any(self.ground):  # a tint makes the shape stand out
            yield Shape("ground", "shape", outlines.areas(maze, floor_of(maze)))
        for name, number in NUMBERS.items():
            if name != "paper" and number in self.ground:
                yield Shape("ground", name, outlines.areas(maze, where(self.ground, number)))
        if has_blocks(maze) and 1 in self.solid:
            yield Shape("blocks", "blocks", outlines.areas(maze, self.solid))
        if self.route:
            yield Shape("route", "route", [outlines.route(maze, self.route)], 0.28)

    def over(self, wall: float = 0.12) -> Iterator[Shape]:
        framed = has_blocks(self.maze)
        lines = outlines.walls(self.maze, self.doors, framed)
        yield Shape("walls", "wall", lines, 0.7 * wall if framed else wall)
        for colour, line in self._arrows():
            yield Shape("arrow", colour, [line])

    def _arrows(self) -> Iterator[tuple[str, Polyline]]:
        if self.way_in:
            yield "way in", _arrow(self.way_in, 0.15 + self.arrow, 0.15)
        if self.way_out:
            yield "way out", _arrow(self.way_out, 0.15, 0.15 + self.arrow)


def _arrow(door: Door, tail: float, tip: float) -> Polyline:
    """An arrow whose tail and tip are at these distances outside a door."""
    (x, y), (dx, dy), length = door.at, door.outward, tip - tail
    half = [(0, 0.09), (0.5, 0.09), (0.5, 0.3), (1, 0)]  # along it, and to one side
    shape = [*half, *((along, -aside) for along, aside in half[-2::-1]), half[0]]
    places = [(tail + along * length, aside * length) for along, aside in shape]
    return outlines.through((x + dx * out - dy * by, y + dy * out + dx * by) for out, by in places)
