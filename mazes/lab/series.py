"""The mazes that algorithms are compared on: made from seeds, or read from a file or benchmark."""

import os
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from mazes import formats
from mazes.core.errors import MazeError, count
from mazes.core.graph import Graph
from mazes.core.maze import Maze, Space, with_moves
from mazes.core.rng import Rng
from mazes.formats import scenarios
from mazes.formats.scenarios import Scenario
from mazes.generators import GENERATORS
from mazes.making.recipe import Recipe, describe, moves_name, set_ends, size_name
from mazes.running import fit
from mazes.running.algorithm import Kind
from mazes.running.solution import WHOLE
from mazes.solvers import SLOW
from mazes.system import progress

Trial = int | Scenario | None  # a seed; a problem of a set; or the one maze that was opened


class Series(NamedTuple):
    kind: Kind
    title: str
    trials: Sequence[Trial]
    sample: Space  # one that is like the rest, for telling which algorithms can work on them
    recipe: Recipe = Recipe()
    maps: Mapping[str, Maze] = {}  # of a set, by the names that it gives them
    hint: str = ""

    def maze(self, trial: Trial) -> Space:
        if trial is None:
            return self.sample
        if isinstance(trial, int):
            return self.recipe._replace(seed=trial).build()
        maze = self.maps[trial.map].copy()
        set_ends(maze, trial.start, trial.goal)
        return maze

    @property
    def everyone(self) -> list[str]:
        """The algorithms that are compared when none is named."""
        named_only = (*SLOW, *WHOLE) if self.kind == "solver" else ()
        return [name for name in fit.able(self.kind, self.sample) if name not in named_only]


def of_seeds(kind: Kind, recipe: Recipe, runs: int) -> Series:
    """Mazes from `runs` seeds, counted up from the recipe's."""
    assert recipe.size and recipe.seed is not None
    is_field = recipe.obstacles is not None
    if kind == "generator" and is_field:
        raise MazeError("A field has no walls for generators to carve. Drop --obstacles.")
    is_graph = recipe.shape == Graph.shape
    if kind == "generator" and is_graph:
        raise MazeError("A graph has no walls for generators to carve. Drop --generators.")
    parts = [
        count(runs, "graph" if is_graph else "maze"),
        size_name(recipe.shape, *recipe.size),
        f"from seed {recipe.seed}",
    ]
    hint = ""
    if is_field:
        parts.append(f"obstacles {recipe.obstacles:g}")
    elif kind == "solver" and not is_graph:
        parts.append(f"made by {recipe.generator}")
        if not recipe.braid and recipe.generator in GENERATORS:
            hint = "Each maze has one route. For more, add loops: --braid, or Options."
    if recipe.braid:
        parts.append(f"braid {recipe.braid:g}")
    if recipe.terrain:
        parts.append("terrain")
    small = (min(recipe.size[0], 30), min(recipe.size[1], 30))
    generator = recipe.generator if is_graph else "dfs"
    with progress.muted():
        sample = recipe._replace(generator=generator, size=small).build()
    seeds = range(recipe.seed, recipe.seed + runs)
    return Series(kind, " · ".join(parts + moves_name(sample)), seeds, sample, recipe, hint=hint)


def of_maze(maze: Space, path: str) -> Series:
    title = describe(maze) if path == "-" else f"{os.path.basename(path)} · {describe(maze)}"
    return Series("solver", title, [None], maze)


def of_set(
    path: str, map: str | None, runs: int | None, seed: int, moves: int | None, cut_corners: bool
) -> Series:
    """The problems of a Moving AI set, or `runs` of them picked at random."""
    problems = scenarios.read(path)
    Rng(seed, "problems").shuffle(problems)
    total, problems = len(problems), sorted(problems[:runs])
    maps: dict[str, Maze] = {}
    for problem in problems:
        if problem.map not in maps:
            with progress.muted():  # it would remark that the map has no ends
                opened = formats.load(map or scenarios.find_map(problem.map, path))
            maps[problem.map] = with_moves(opened, moves or 8, cut_corners)
        sample = maps[problem.map]
        try:
            if (sample.width, sample.height) != problem.size:
                sizes = "{}x{}, not {}x{}".format(*problem.size, sample.width, sample.height)
                raise MazeError(f"It is for a map of {sizes}. Name the right one with --map.")
            set_ends(sample, problem.start, problem.goal)
        except MazeError as error:
            raise MazeError(f"{path}, line {problem.line}: {error}") from None
    hint = "cheapest: judged by the published lengths."
    if moves == 4 or cut_corners:
        hint = "The published lengths are for eight moves that cut no corner, so they aren't used."
        problems = [problem._replace(length=None) for problem in problems]
    some = f"{len(problems):,} of " if len(problems) < total else ""
    parts = [os.path.basename(path), some + count(total, "problem"), *moves_name(sample)]
    return Series("solver", " · ".join(parts), problems, sample, maps=maps, hint=hint)
