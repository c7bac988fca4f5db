"""The work that is timed, ours and the peers'. Each job is run in a process of its own.

A job does its set-up, and returns the function to time and one that sums up that one's result.
"""

import os
import resource
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import mazes
from mazes.core import bitmaps
from mazes.core.maze import index_of
from mazes.formats import scenarios
from mazes.recording.timeline import Timeline
from mazes.running import catalog, measure
from mazes.system import progress

Job = tuple[Callable[[], Any], Callable[[Any], Any]]


class Result(NamedTuple):
    seconds: float
    peak: float  # MB, of the whole process
    grown: float  # MB, by the work alone
    answer: Any


def run(job: Callable[..., Job], *arguments: Any) -> Result:
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(_timed, job, *arguments).result()


def _timed(job: Callable[..., Job], *arguments: Any) -> Result:
    work, sum_up = job(*arguments)
    before, began = _peak(), time.process_time()
    result = work()
    seconds, peak = time.process_time() - began, _peak()
    return Result(seconds, peak, peak - before, sum_up(result))


def _peak() -> float:
    if sys.platform == "linux":  # where ru_maxrss starts from the parent's
        return int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) / 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20


@cache
def _folder() -> "TemporaryDirectory[str]":
    return TemporaryDirectory(prefix="mazes-bench-")


@cache
def maze_file(generator: str, side: int) -> str:
    path = f"{_folder().name}/{generator}-{side}.json"
    mazes.save(mazes.generate(generator, side, side, seed=1), path)
    return path


def generate(name: str, side: int) -> Job:
    return lambda: mazes.generate(name, side, side, seed=1), _perfect_cells


def _perfect_cells(maze: mazes.Maze) -> int | None:
    return None if measure.imperfection(maze) else len(maze.cells)


def mazelib_generate(name: str, side: int) -> Job:
    from mazelib import Maze
    from mazelib.generate.BacktrackingGenerator import BacktrackingGenerator
    from mazelib.generate.Prims import Prims

    def as_ours(squares: Any) -> mazes.Maze:
        east, south = (1 - squares[1::2, 2::2]).tobytes(), (1 - squares[2::2, 1::2]).tobytes()
        return bitmaps.from_doors(side, bitmaps.ones(east), east, south)

    Maze.set_seed(1)
    generator = {"dfs": BacktrackingGenerator, "prim": Prims}[name](side, side)
    return generator.generate, lambda squares: _perfect_cells(as_ours(squares))


def networkx_kruskal(side: int) -> Job:
    import networkx

    grid, rng = networkx.grid_2d_graph(side, side), mazes.Rng(1)
    networkx.set_edge_attributes(grid, {edge: rng.random() for edge in grid.edges}, "weight")

    def tree_cells(tree: Any) -> int | None:
        return len(tree) if networkx.is_tree(tree) else None

    return lambda: networkx.minimum_spanning_tree(grid, algorithm="kruskal"), tree_cells


def solve(name: str, path: str) -> Job:
    maze = mazes.load(path)
    return lambda: mazes.solve(maze, name), lambda found: (found.moves, found.expanded)


def generate_and_solve(side: int) -> Job:
    def both() -> mazes.Solution:
        return mazes.solve(mazes.generate("kruskal", side, side, seed=1), "astar")

    return both, lambda found: found.moves


def networkx_solve(name: str, path: str, building: bool) -> Job:
    import networkx

    maze = mazes.load(path)
    edges = list(maze.passages())
    built = None if building else networkx.Graph(edges)

    def manhattan(a: mazes.Cell, b: mazes.Cell) -> int:
        return abs(a[0] - b[0]) + abs(a[1] - b[1])

    def search() -> Any:
        graph = networkx.Graph(edges) if building else built
        if name == "bfs":
            return graph, networkx.shortest_path(graph, maze.start, maze.goal)
        return graph, networkx.astar_path(graph, maze.start, maze.goal, manhattan)

    return search, lambda found: len(found[1]) - 1


def scipy_solve(path: str) -> Job:
    import numpy
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import breadth_first_order

    maze = mazes.load(path)
    pairs = [(index_of(maze, a), index_of(maze, b)) for a, b in maze.passages()]
    start, goal, cells = index_of(maze, maze.start), index_of(maze, maze.goal), len(maze.cells)

    def search() -> Any:
        graph = csr_array((numpy.ones(len(pairs)), numpy.array(pairs).T), shape=(cells, cells))
        return breadth_first_order(graph, start, directed=False)[1]

    def moves(parents: Any) -> int:
        at, found = goal, 0
        while at != start:
            at, found = parents[at], found + 1
        return found

    return search, moves


def _problems(path: str) -> tuple[mazes.Maze, list[scenarios.Scenario]]:
    problems = scenarios.read(path)
    with progress.muted():
        return mazes.load(scenarios.find_map(problems[0].map, path)), problems


def _matching(problems: list[scenarios.Scenario], costs: list[float]) -> int | None:
    right = all(abs(cost - each.length) < 1e-4 for each, cost in zip(problems, costs, strict=True))
    return len(costs) if right else None


def solve_set(path: str) -> Job:
    maze, problems = _problems(path)

    def search() -> Any:
        return [mazes.solve(maze, "astar", start=p.start, goal=p.goal, moves=8) for p in problems]

    return search, lambda found: _matching(problems, [each.cost for each in found])


def pathfinding_set(path: str) -> Job:
    """Its grid keeps the marks of a search, and it cleans them up when the next one begins."""
    from pathfinding.core.diagonal_movement import DiagonalMovement
    from pathfinding.core.grid import Grid
    from pathfinding.finder.a_star import AStarFinder

    maze, problems = _problems(path)
    grid = Grid(matrix=[list(row) for row in bitmaps.squares(maze)])
    finder = AStarFinder(diagonal_movement=DiagonalMovement.only_when_no_obstacle)

    def cost(problem: scenarios.Scenario) -> float:
        route, _ = finder.find_path(grid.node(*problem.start), grid.node(*problem.goal), grid)
        return float(route[-1].g)

    return lambda: list(map(cost, problems)), lambda costs: _matching(problems, costs)


@cache
def set_file() -> str:
    """The set that SCEN names, or else one of our own on a field of the arena's size."""
    if named := os.environ.get("SCEN"):
        return named
    field, rng = mazes.generate(width=49, height=49, seed=1, obstacles=0.1), mazes.Rng(1)
    rows = ("".join("T."[square] for square in row) for row in bitmaps.squares(field))
    folder = Path(_folder().name)
    (folder / "field.map").write_text("type octile\nheight 49\nwidth 49\nmap\n" + "\n".join(rows))
    lines = []
    while len(lines) < 160:
        start, goal = rng.choice(field.cells), rng.choice(field.cells)
        if cost := mazes.solve(field, "dijkstra", start=start, goal=goal, moves=8).cost:
            lines.append("0 field.map 49 49 {} {} {} {} {:.8f}".format(*start, *goal, cost))
    (folder / "field.scen").write_text("\n".join(["version 1", *lines]))
    return str(folder / "field.scen")


def pathfinding_solve(path: str) -> Job:
    """It knows only blocks, so it is given the maze's squares, and takes two steps to a move."""
    from pathfinding.core.grid import Grid
    from pathfinding.finder.a_star import AStarFinder

    maze = mazes.load(path)
    squares = Grid(matrix=[list(row) for row in bitmaps.squares(maze)])
    start, goal = (squares.node(*bitmaps.square_of(maze, end)) for end in (maze.start, maze.goal))
    return lambda: AStarFinder().find_path(start, goal, squares), lambda got: len(got[0]) // 2


def watch(name: str, path: str | None) -> Job:
    """Record a whole run, as a screen does. With no file, it is a generator's at 1000x1000."""
    algorithm = catalog.find("solver" if path else "generator", name)
    timeline = Timeline(algorithm, mazes.load(path) if path else mazes.Maze(1000, 1000), 1)
    return lambda: timeline.seek(float("inf")), lambda _: (timeline.total, timeline.first)
