"""Make the mazes of a puzzle book: each has the next seed, and may be larger than the last."""

import re
from collections.abc import Iterator
from itertools import count, islice
from math import isqrt

from mazes.core.errors import MazeError
from mazes.core.grid import Cell, Size
from mazes.core.maze import Maze, floor_count
from mazes.making.recipe import Recipe, parse_size
from mazes.running import measure

_FEW = 10  # moves
_TRIES = 50  # a tiny maze may have no longer route, so the best of this many is taken


def parse_sizes(text: str) -> tuple[Size, Size]:
    """The first size and the last, from '20x28' or '8x10..30x40'."""
    ends = re.split(r"\.{2,3}|…", text)
    if len(ends) > 2 or not all(map(str.strip, ends)):
        raise MazeError(f"{text!r} is not a range of sizes. Give the first and last: 8x10..30x40.")
    return parse_size(ends[0]), parse_size(ends[-1])


def sizes(first: Size, last: Size, number: int) -> Iterator[Size]:
    """That many sizes, evenly spaced from the first to the last."""
    for at in range(number):
        share = at / max(1, number - 1)
        width, height = (round(a + (b - a) * share) for a, b in zip(first, last, strict=True))
        yield width, height


def puzzles(recipes: Iterator[Recipe], seed: int) -> Iterator[tuple[Maze, list[Cell] | None]]:
    """A maze for each recipe, and its answer. Seeds whose ends fall close together are skipped."""
    seeds = count(seed)
    for recipe in recipes:
        tried = []
        for next_seed in islice(seeds, _TRIES if recipe.ends == "random" else 1):
            maze = recipe._replace(seed=next_seed).make()
            tried.append((maze, route := measure.cheapest(maze).path))
            if route and len(route) > max(_FEW, isqrt(floor_count(maze))):
                break
        yield max(tried, key=lambda puzzle: len(puzzle[1] or ()))
