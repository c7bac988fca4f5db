"""Make, solve, open and save mazes and graphs.

The names here are the public library; all else is private.

>>> maze = generate("prim", 6, 4, seed=7)
>>> solve(maze, "astar").outcome
'solved'
"""

from mazes.api import (
    animate,
    check,
    debug,
    dumps,
    from_graph,
    from_grid,
    generate,
    load,
    loads,
    save,
    solve,
    steps,
    to_grid,
)
from mazes.core.errors import GaveUp, MazeError
from mazes.core.graph import Graph
from mazes.core.grid import Cell
from mazes.core.maze import Maze
from mazes.core.rng import Rng
from mazes.core.step import Carving, Mark, Parents, Search, Step, path_to
from mazes.notebook import load_ipython_extension as load_ipython_extension
from mazes.running.solution import Solution

__all__ = [
    "Carving",
    "Cell",
    "GaveUp",
    "Graph",
    "Mark",
    "Maze",
    "MazeError",
    "Parents",
    "Rng",
    "Search",
    "Solution",
    "Step",
    "animate",
    "check",
    "debug",
    "dumps",
    "from_graph",
    "from_grid",
    "generate",
    "load",
    "loads",
    "path_to",
    "save",
    "solve",
    "steps",
    "to_grid",
]
