"""Choose the scale at which a maze is drawn in a terminal, or the size of maze that fills it."""

from bisect import bisect
from collections.abc import Iterator
from functools import lru_cache, partial

from mazes.core.graph import Graph, network_of
from mazes.core.grid import Grid, Size
from mazes.core.maze import GRIDS, Maze, Space, grid_of
from mazes.making.recipe import Recipe
from mazes.render.overview import Overview, SqueezedPlan
from mazes.render.palette import Display
from mazes.render.plan import CLOSE, FINE, OVERVIEW, Plan
from mazes.render.shape_plan import ShapePlan, scale_of
from mazes.render.slashes import SlashPlan
from mazes.render.square_plan import RuledPlan, SquarePlan
from mazes.render.text import Area

ZOOMS = ("close", "fine", "overview")
_LARGEST = 36  # pixels from cell to cell
_RULER = 3  # columns
_FEW_ROWS = 7  # a maze with fewer is too easy to be the one that is made when no size is given


@lru_cache(maxsize=16)
def plans_with_walls(grid: Grid, blocks: bool, painted: bool) -> list[Plan]:
    """The plans that show walls, from the smallest to the largest."""
    return list(_plans(grid, blocks, painted))


def _plans(grid: Grid, blocks: bool, painted: bool) -> Iterator[Plan]:
    if grid.shape == "square":
        return _painted_squares(grid, blocks) if painted else _plain_squares(grid, blocks)
    return _painted_shapes(grid) if painted else _plain_shapes(grid)


def _line(pitch: int) -> int:
    """The route's width: whole lines, on which labels can be written."""
    return 0 if pitch < 6 else 2 * (1 + pitch // 14)


def _painted_squares(grid: Grid, blocks: bool) -> Iterator[Plan]:
    plan = partial(SquarePlan, grid=grid, tall=2)
    if blocks:  # whole lines high, or their labels would be unevenly spaced
        yield plan(zoom=FINE, wall=0, pitch=(1, 1))
        yield from (plan(room=across, wall=0, pitch=(across, 2)) for across in (2, 3, 4))
        for pitch in range(4, _LARGEST + 1, 2):
            yield plan(room=pitch, line=_line(pitch + 2), wall=0, pitch=(pitch, pitch))
        return
    yield from (plan(zoom=FINE, wall=1, pitch=(pitch, pitch)) for pitch in (2, 3))
    for pitch in range(4, _LARGEST + 1):
        wall = 1 + pitch // 10
        yield plan(room=pitch - wall, line=_line(pitch), wall=wall, pitch=(pitch, pitch))


def _plain_squares(grid: Grid, blocks: bool) -> Iterator[Plan]:
    if blocks:
        yield SquarePlan(grid=grid, zoom=FINE, wall=0, pitch=(1, 1))
        for down in range(1, _LARGEST // 2):
            line = 1 if down > 1 else 0
            yield SquarePlan(grid=grid, room=2 * down, line=line, wall=0, pitch=(2 * down, down))
    else:
        yield SquarePlan(grid=grid, zoom=FINE, wall=1, pitch=(2, 2))
        for down in range(2, _LARGEST // 2):
            yield RuledPlan(grid=grid, room=2 * down - 1, line=1, wall=1, pitch=(2 * down, down))


def _painted_shapes(grid: Grid) -> Iterator[Plan]:
    pitches: list[tuple[float, float]]
    if grid.shape == "circle":  # half a pixel less in all, so that it fills whole lines
        pitches = [(ring, ring) for ring in (n / 2 - 0.5 / grid.height for n in range(6, 72))]
    elif grid.shape == "hex":
        pitches = [(3, 4), (4, 4), *((round(0.87 * n), n) for n in range(6, _LARGEST, 2))]
    elif grid.shape == "triangle":
        pitches = [(round(0.55 * n), n) for n in range(4, _LARGEST)]
    else:
        pitches = [(n, n) for n in range(4, _LARGEST)]
    for across, down in pitches:
        close = down > 5
        yield ShapePlan(
            grid=grid,
            zoom=CLOSE if close else FINE,
            tall=2,
            room=max(2, round(across) - 2) if close else 0,
            line=_line(round(across)),
            scale=scale_of(grid, across, down),
            wall=1 + int(down) // 18,
        )


def _plain_shapes(grid: Grid) -> Iterator[Plan]:
    slashes = partial(SlashPlan, grid=grid, line=1)
    if grid.shape == "hex":
        yield slashes(zoom=FINE, room=1, scale=scale_of(grid, 2, 2))
    for step in range(1, _LARGEST // 4):
        zoom, room = (FINE, 1) if step == 1 else (CLOSE, step + 1)
        if grid.shape == "hex":
            yield slashes(room=2 * step + 1, scale=scale_of(grid, 3 * step + 1, 2 * step))
        elif grid.shape == "triangle":
            yield slashes(zoom=zoom, room=room, scale=scale_of(grid, step + 1, step + 1))
        else:
            scale = 2 * step + 2, step + 1
            yield ShapePlan(grid=grid, zoom=zoom, room=room, line=1, scale=scale)


def plan_for(maze: Maze, area: Area, display: Display, zoom: int) -> Plan:
    """The largest plan at that zoom that fits, or else the smallest."""
    grid = grid_of(maze)
    if zoom != OVERVIEW:
        plans = [
            plan
            for plan in plans_with_walls(grid, maze.blocks, display.painted)
            if plan.zoom == zoom
        ]
        return next((plan for plan in reversed(plans) if plan.fits(area)), plans[0])
    if squeezes(maze, area, display):
        rim = SqueezedPlan(grid=grid, rim=1)
        return rim if rim.fits(area) else SqueezedPlan(grid=grid, rim=0)
    across, down = grid.extent
    scale = min(area.width / across, 2 * area.height / down)  # a line is two columns high
    if maze.shape == "square" and scale > 1:
        scale = min(int(scale), 2)
    tall = 2 if display.painted else 1
    size = max(1, round(across * scale)), max(1, round(down * scale * tall / 2))
    return Overview(grid=grid, tall=tall, pixels_across=size[0], pixels_down=size[1])


def closest(maze: Space, area: Area, display: Display) -> int:
    """The closest zoom at which the whole maze fits."""
    if isinstance(maze, Graph):
        from mazes.render.graphs import plan  # the menu opens sooner without it

        return plan.closest(network_of(maze), area[2:])
    plans = plans_with_walls(grid_of(maze), maze.blocks, display.painted)
    return min((plan.zoom for plan in plans if plan.fits(area)), default=OVERVIEW)


def squeezes(maze: Space, area: Area, display: Display) -> bool:
    """Whether the overview has room to show every wall."""
    if isinstance(maze, Graph):
        return False
    fits = maze.width <= area.width and maze.height <= area.height
    return fits and display.painted and maze.shape == "square" and not maze.blocks


def capacity(
    area: Area, zoom: int, display: Display, blocks: bool = False, shape: str = "square"
) -> Size:
    """How many cells fit across and down, beside a ruler; for the overview, how many pixels."""
    if zoom == OVERVIEW:
        return area.width, area.height * (2 if display.painted else 1)
    room = area._replace(width=area.width - _RULER)
    if blocks or shape == "hex":  # the others can carry the ruler on their bottom wall
        room = room._replace(height=area.height - 1)

    def too_large(width: int, height: int) -> bool:
        plans = _plans(GRIDS[shape](width, height), blocks, display.painted)
        return not next(plan for plan in plans if plan.zoom == zoom).fits(room)

    down = max(1, bisect(range(1, 2 * area.height + 1), False, key=partial(too_large, 2)))
    if shape != "square" and zoom == CLOSE and down < _FEW_ROWS:
        return capacity(area, FINE, display, blocks, shape)
    if shape == "circle":
        return down, down
    across = bisect(range(1, area.width + 1), False, key=partial(too_large, height=down))
    if shape == "hex" and zoom == FINE:  # the narrowest hexagons are only for a maze that is given
        across = across * 3 // 4 if display.painted else across // 2
    return max(1, across), down


def fitted(recipe: Recipe, area: Area, display: Display, zoom: int = CLOSE) -> Recipe:
    """The recipe with a seed, and a size that fills the area. A mask needs smaller cells."""
    blocks = recipe.obstacles is not None and recipe.shape == "square"
    shape = recipe.shape if recipe.shape in GRIDS else "square"  # the recipe will refuse it
    room = capacity(area, zoom, display, blocks, shape)
    return recipe.settle(room, mask_room=capacity(area, FINE, display, blocks, shape))
