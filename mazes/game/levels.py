"""The adventure's levels, and the maze of the day."""

from collections.abc import Container
from datetime import date, timedelta
from typing import NamedTuple

from mazes.making.masks import Mask
from mazes.making.recipe import Recipe


class Level(NamedTuple):
    name: str  # progress is kept under it, so it must not change
    tip: str
    recipe: Recipe
    fog: bool = False
    rival: str | None = None

    @property
    def is_daily(self) -> bool:
        return self not in LEVELS

    @property
    def land(self) -> str:
        """The name of its colours, which its whole group of levels shares."""
        if self.is_daily:
            return "night"
        return [land for first, land in GROUPS.items() if first <= LEVELS.index(self) + 1][-1]

    @property
    def title(self) -> str:
        return self.name if self.is_daily else f"Level {LEVELS.index(self) + 1} · {self.name}"


def _level(
    name: str,
    tip: str,
    generator: str,
    size: tuple[int, int],
    seed: int,
    braid: float = 0,
    *,
    shape: str = "square",
    terrain: bool = False,
    mask: str | None = None,
    fog: bool = False,
    rival: str | None = None,
) -> Level:
    recipe = Recipe(generator, size, seed, braid, terrain, shape=shape)
    if mask:
        recipe = recipe._replace(mask=Mask(mask), ends="farthest")
    return Level(name, tip, recipe, fog, rival)


# fmt: off
LEVELS = [
    _level("First steps", "You are @. Walk to E with the arrow keys.",
           "dfs", (5, 3), 1),
    _level("Long corridors", "Hold Shift with a direction to run to the next junction.",
           "dfs", (10, 5), 2),
    _level("Thicket", "Prim's mazes are all short dead ends. Look before you turn.",
           "prim", (13, 7), 3),
    _level("Patchwork", "Kruskal's grow everywhere at once. Try tracing back from the goal.",
           "kruskal", (16, 8), 4),
    _level("Rooms", "Every long wall has just one door. Find the doors first.",
           "division", (19, 9), 5),
    _level("Many ways", "Loops: now there are many routes, and the stars are for the shortest.",
           "dfs", (14, 8), 6, 0.7),
    _level("Roundabouts", "The route that sets off towards the goal isn't always the best.",
           "hunt-and-kill", (19, 9), 7, 0.5),
    _level("Mist", "Fog: you see along corridors, and remember what you saw.",
           "dfs", (9, 6), 8, fog=True),
    _level("Thick fog", "Stuck? Go back to the last untried turn. That is depth-first search.",
           "growing-tree", (15, 8), 9, fog=True),
    _level("Dunes", "Sand costs 3 and mud 9. The long way round may be cheaper.",
           "kruskal", (13, 7), 10, 1, terrain=True),
    _level("Marsh", "Add up the cost as you go, as Dijkstra's algorithm does.",
           "prim", (19, 9), 11, 1, terrain=True),
    _level("Heart", "A maze can take any shape.",
           "wilson", (17, 10), 12, mask="heart"),
    _level("Company", "R keeps a hand on the wall, and sets off when you do. Get there first.",
           "kruskal", (14, 8), 13, rival="wall-follower"),
    _level("Chalk", "This rival chalks its passages, so loops can't trap it.",
           "dfs", (19, 9), 14, 0.4, rival="tremaux"),
    _level("Far horizons", "Larger than the window: follow the arrow, or press z to zoom out.",
           "growing-tree", (36, 19), 15, 0.2),
    _level("The ring", "Left or right? In the fog, either way round may be the one.",
           "hunt-and-kill", (19, 15), 16, 0.3, mask="ring", fog=True),
    _level("Long drop", "Sidewinder mazes are easy going up. You are going down.",
           "sidewinder", (24, 22), 17, rival="tremaux"),
    _level("Bog at dusk", "Mud, and you can't see it coming.",
           "kruskal", (20, 11), 18, 0.8, terrain=True, fog=True),
    _level("Blind race", "You can't see the rival until it crosses ground that you have seen.",
           "dfs", (23, 15), 19, 0.4, mask="diamond", fog=True, rival="tremaux"),
    _level("The labyrinth", "Everything at once. Good luck.",
           "growing-tree", (40, 22), 20, 0.6, terrain=True, fog=True, rival="tremaux"),
    _level("Honeycomb", "Hexagons: every cell has six sides.",
           "dfs", (11, 5), 21, shape="hex"),
    _level("Shards", "Triangles: every cell has only three ways out.",
           "hunt-and-kill", (15, 5), 22, 0.3, shape="triangle"),
    _level("Bullseye", "From the rim to the centre. The way in may lead out first.",
           "dfs", (5, 5), 23, shape="circle"),
    _level("Sticky hive", "Six ways to go, and sand and mud to go round.",
           "kruskal", (15, 6), 24, 0.8, shape="hex", terrain=True),
    _level("The minotaur", "Rings in the fog, and you are not alone.",
           "growing-tree", (6, 6), 37, 0.2, shape="circle", fog=True, rival="tremaux"),
]
# fmt: on
# The level at which each group begins, and the name of its colours.
GROUPS = {1: "garden", 6: "lake", 10: "canyon", 15: "cave", 21: "reef"}


def next_level(won: Container[str]) -> Level:
    """The first that has not been won, or else the last."""
    return next((level for level in LEVELS if level.name not in won), LEVELS[-1])


def daily(day: date) -> Level:
    recipe = Recipe("growing-tree", (19, 10), int(f"{day:%Y%m%d}"), braid=0.3, ends="farthest")
    return Level(f"Daily {day}", "The same maze for everyone today. Find the best route.", recipe)


def streak(won: Container[str], today: date) -> int:
    """On how many days in a row the maze of the day was won. Today's may be still to play."""
    day, days = today, 0
    if daily(today).name not in won:
        day -= timedelta(1)
    while daily(day).name in won:
        day, days = day - timedelta(1), days + 1
    return days
