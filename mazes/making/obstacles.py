"""Scatter solid cells over a maze with no walls, and keep a route from the start to the goal."""

from array import array

from mazes.core.maze import Maze, costs_of, field, floor_indexes, floor_of, index_of, walled
from mazes.core.rng import Rng
from mazes.running import catalog
from mazes.system import progress

_DIGGING = 255  # the cost of going through an obstacle


def scatter(blank: Maze, share: float, rng: Rng) -> Maze:
    """The same maze with that share of its cells solid, but none on one route between its ends.

    The route is the one that the fewest obstacles would have fallen on. Those fall elsewhere.
    """
    from mazes.running import run  # the menu opens sooner without it

    progress.report("Adding obstacles")
    floor, order = floor_of(blank), array("i", floor_indexes(blank))
    rng.shuffle(order)
    wanted = round(share * len(order))
    trial = field(blank, floor)
    trial.start, trial.goal = blank.start, blank.goal
    for at in order[:wanted]:
        costs_of(trial)[at] = _DIGGING
    route = run.solve(catalog.find("solver", "dijkstra"), trial).path or []
    kept = {index_of(blank, cell) for cell in route}
    solid = [at for at in order if at not in kept][:wanted]
    if len(solid) < wanted:
        progress.remark(f"Only {len(solid) / len(order):.0%} can be solid with the ends joined.")
    for at in solid:
        floor[at] = 0
    maze = walled(blank, floor)
    maze.start, maze.goal = blank.start, blank.goal
    return maze
