"""The functions of the Python library: generate, solve, load, save, check and the rest."""

import io
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any, cast

from mazes.arguments import cell_or_none, checked, graph_of
from mazes.core.errors import MazeError, unknown
from mazes.core.graph import Graph, is_drawable
from mazes.core.grid import Cell
from mazes.core.maze import Maze, Space, as_maze, goals_of, with_moves
from mazes.core.network import Vertex
from mazes.core.step import Step
from mazes.making.graphs import USUAL_VERTICES
from mazes.making.recipe import DEFAULT_SIZE, Recipe, set_ends
from mazes.running import catalog, fit
from mazes.running.algorithm import Algorithm
from mazes.running.catalog import Spec
from mazes.running.solution import GraphSolution, Solution, with_ends_of
from mazes.system import progress
from mazes.tui.destinations import To

if TYPE_CHECKING:
    from mazes.checker.report import Report
    from mazes.export.page import Player

Path = str | os.PathLike[str]


class _Default(int):
    """A default number. `is` tells it from an equal number that the caller gave."""


class _DefaultName(str):
    """The same, for a name."""


_WIDTH, _HEIGHT = map(_Default, DEFAULT_SIZE)
_BFS = _DefaultName("bfs")  # on a graph with weights, it gives way to a solver that counts them

# A Maze or a Graph; or a networkx graph or a dict of neighbours, which is made into a Graph.
Searchable = Space | Any


@checked
def generate(
    algorithm: Spec = "dfs",
    width: int = _WIDTH,
    height: int = _HEIGHT,
    *,
    seed: int | None = None,
    braid: float = 0,
    terrain: bool = False,
    mask: Path | None = None,
    ends: str = "corners",
    shape: str = "square",
    obstacles: float | None = None,
    mask_text: str | None = None,
) -> Maze | Any:
    """Make a maze. `algorithm` is a name, a .py file or a function. A circle has `height` rings.

    With `mask_text`, a width or height that is not given is the one that fits the word.
    With `shape="graph"` it makes a Graph, and `width` is its number of vertices.
    """
    outline, usual = None, DEFAULT_SIZE
    if mask is not None or mask_text is not None:
        from mazes.formats.mask import chosen_mask

        outline = chosen_mask(None if mask is None else os.fspath(mask), mask_text)
        if mask_text is not None:
            usual = outline.size(DEFAULT_SIZE, shape)
    size = usual[0] if width is _WIDTH else width, usual[1] if height is _HEIGHT else height
    if shape == Graph.shape:
        given = [side for side in (width, height) if not isinstance(side, _Default)]
        size = (given[0], given[-1]) if given else (USUAL_VERTICES, USUAL_VERTICES)
    return Recipe(algorithm, size, seed, braid, terrain, outline, ends, shape, obstacles).build()


@checked
def solve(
    maze: Searchable,
    algorithm: Spec = _BFS,
    *,
    start: Vertex = None,
    goal: Vertex = None,
    moves: int | None = None,
    cut_corners: bool = False,
) -> GraphSolution:
    """Solve a maze or a graph, which is left as it was.

    `algorithm` is a name, a .py file or a function.
    """
    from mazes.running import run

    solver, maze = _prepare(maze, algorithm, start, goal, moves, cut_corners)
    solution = run.solve(solver, maze)
    vars(solution)["_space"] = maze
    return cast(GraphSolution, solution)  # so that a typed program may ask a graph's for its `tree`


@checked
def steps(
    maze: Searchable,
    algorithm: Spec = _BFS,
    *,
    start: Vertex = None,
    goal: Vertex = None,
    moves: int | None = None,
    cut_corners: bool = False,
) -> Iterator[Step]:
    """The steps of a solver's run, each taken when it is asked for."""
    from mazes.running.run import Run

    return Run(*_prepare(maze, algorithm, start, goal, moves, cut_corners), watched=True).steps


@checked
def animate(
    maze: Searchable,
    algorithm: Spec = _BFS,
    *,
    start: Vertex = None,
    goal: Vertex = None,
    moves: int | None = None,
    cut_corners: bool = False,
) -> "Player | None":
    """Watch a solver at work. With no terminal, as in a notebook, return the web player."""
    solver, maze = _prepare(maze, algorithm, start, goal, moves, cut_corners)
    if _has_terminal():
        from mazes.tui import main
        from mazes.tui.scene import Scene

        main.run(To.WATCH, (Scene(maze=maze, solver=solver, carve=False),), None, False)
        return None
    from mazes.export.page import Player
    from mazes.export.runs import RunFilm

    if "IPython" not in sys.modules:
        progress.remark("There is no terminal. To watch, use: animate(...).save('run.html')")
    return Player(RunFilm(solver, maze))


@checked
def debug(
    script: Path,
    *args: object,
    variable: str | None = None,
    walls: object = None,
    order: str | None = None,
    skip: str | Iterable[str] = (),
    max_lines: int | None = None,
) -> "Player | None":
    """Step through a script, which is given `args`. With no terminal, return the web player."""
    return debugged(os.fspath(script), None, args, variable, walls, order, skip, max_lines)


def debugged(
    path: str,
    text: str | None,
    args: Iterable[object],
    variable: str | None,
    walls: object,
    order: str | None,
    skip: Iterable[str],
    max_lines: int | None,
) -> "Player | None":
    """`text` stands in for the file's."""
    from mazes.debugger.detect.detected import DetectionHints
    from mazes.debugger.session import MAX_LINES, Launch
    from mazes.debugger.trace.programs import ScriptProgram, Skips
    from mazes.export import limits, scripts

    if order not in (None, "rc", "xy"):
        raise unknown("order", str(order), ["rc", "xy"])
    if max_lines is not None and max_lines < 1:
        raise MazeError(f"The most lines can't be {max_lines}. Give a number above 0.")
    skips = Skips(tuple(skip))
    stdin = "ask" if _has_terminal() else "none"
    program = ScriptProgram(path, tuple(map(str, args)), stdin, skips, text)
    hints = DetectionHints(variable, order, None if walls is None else str(walls))
    if _has_terminal():
        from mazes.tui import main

        main.run(To.DEBUG, (Launch(program, hints, max_lines or MAX_LINES),), None, False)
        return None
    if "IPython" not in sys.modules:
        progress.remark("There is no terminal. To see it, use: debug(...).save('run.html')")
    most = limits.lines_to_record(max_lines or limits.MAX_LINES)
    return scripts.page_of(Launch(program, hints, most))


def _has_terminal() -> bool:
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))


@checked
def load(
    path: Path,
    format: str | None = None,
    *,
    start: Vertex = None,
    goal: Vertex = None,
    walls: object = None,
    floor: object = None,
    nth: int | None = None,
    costs: bool | None = None,
    directed: bool | None = None,
    weight: str | None = None,
) -> Maze | Any:
    """Open a Maze or a Graph. Its format and what its symbols mean are worked out, unless named."""
    from mazes import formats

    options = {"walls": walls, "floor": floor, "nth": nth, "costs": costs}
    return formats.load_any(
        os.fspath(path), format, start, goal, directed=directed, weight=weight, **options
    )


@checked
def loads(
    text: str | bytes,
    format: str | None = None,
    *,
    start: Vertex = None,
    goal: Vertex = None,
    walls: object = None,
    floor: object = None,
    nth: int | None = None,
    costs: bool | None = None,
    directed: bool | None = None,
    weight: str | None = None,
) -> Maze | Any:
    """The same as `load`, from what a file would hold."""
    from mazes import formats

    data = text.encode(errors="replace") if isinstance(text, str) else text
    options: dict[str, Any] = {"walls": walls, "floor": floor, "nth": nth, "costs": costs}
    return formats.parse_any(
        data, "", format, start, goal, directed=directed, weight=weight, **options
    )


@checked
def from_grid(
    grid: Any,
    *,
    walls: object = None,
    floor: object = None,
    start: Cell | None = None,
    goal: Cell | None = None,
    costs: bool | None = None,
) -> Maze:
    """A maze from rows of symbols: lists, strings or an array.

    A cell is `(x, y)`, which is (column, row): the square `grid[r][c]` is the cell `(c, r)`. That
    holds for `start` and `goal`, and for the cells of a solution's path.
    """
    from mazes import formats
    from mazes.formats import in_memory

    start, goal = cell_or_none("start", start), cell_or_none("goal", goal)
    if isinstance(grid, str):
        data = grid.encode(errors="replace")
        return formats.parse(data, "", None, start, goal, walls=walls, floor=floor, costs=costs)
    return in_memory.read(grid, start=start, goal=goal, walls=walls, floor=floor, costs=costs)


@checked
def from_graph(value: Any, directed: bool | None = None, *, weight: str | None = None) -> Graph:
    """A Graph from a networkx graph, a dict of neighbours, a list of edges or a square matrix.

    A dict or a matrix is directed unless it is symmetric, and a list of edges is not directed.
    """
    return graph_of(value, directed, weight)


@checked
def to_grid(maze: Maze) -> list[list[int]]:
    """Rows of 0 and 1, where 1 is wall. A thin wall becomes a square of its own."""
    from mazes.formats import in_memory

    return in_memory.write(as_maze(maze))


@checked
def dumps(maze: Searchable, format: str = "json", solution: Solution | None = None) -> str:
    """A maze as text, with a route if one is given."""
    from mazes import formats
    from mazes.export.saving import write_maze

    if formats.format_for("", format, maze.shape) in ("png", "pdf", "gif"):
        raise MazeError(f"The format {format} is not text. Write it to a file with save.")
    write_maze(_with_ends_of(maze, solution), file := io.BytesIO(), solution, format)
    return file.getvalue().decode()


@checked
def save(
    maze: Searchable, path: Path, solution: Solution | None = None, *, format: str | None = None
) -> None:
    """Write a maze, with a route if one is given, in the format that the extension implies."""
    from mazes.export.saving import save_maze

    save_maze(_with_ends_of(maze, solution), os.fspath(path), solution, format)


@checked
def check(
    algorithm: Path | Callable[..., Any],
    *,
    shortest: bool = False,
    cheapest: bool = False,
    walls: object = None,
    floor: object = None,
    order: str | None = None,
    moves: int | None = None,
    cut_corners: bool = False,
    square: bool = False,
    on: Space | Path | Iterable[Space | Path] = (),
    timeout: float = 10.0,
    points: float = 10.0,
    problem: str | None = None,
    directed: bool | None = None,
    against: Path | Callable[..., Any] | None = None,
) -> "Report":
    """Test a function or a FILE.py[:FUNCTION]. The report is true if it passed."""
    from mazes.checker import checking
    from mazes.checker.options import options_of
    from mazes.running.conventions.convention import Hints
    from mazes.running.judge import Demands

    wall_text, floor_text = (None if symbol is None else str(symbol) for symbol in (walls, floor))
    hints = Hints(wall_text, floor_text, order, moves, cut_corners, square, problem, directed)
    given = on if isinstance(on, Iterable) and not isinstance(on, str | bytes) else [on]
    named = [
        (f"maze {number}", maze) if isinstance(maze, Space) else (str(maze), load(maze))
        for number, maze in enumerate(given, 1)
    ]
    reference = against if against is None or callable(against) else str(against)
    options = options_of(Demands(shortest, cheapest), hints, named, timeout, points, reference)
    if callable(algorithm):
        return checking.check_function(algorithm, options)
    [report] = checking.check_files([str(algorithm)], options)
    return report


def _with_ends_of(maze: Space, solution: Solution | None) -> Space:
    """The maze, with its start and goal where the route begins and ends."""
    if isinstance(maze, Graph):
        return with_ends_of(maze, solution) if solution else maze
    route = solution.path if solution else None
    if route and not all(cell in maze for cell in route):
        raise MazeError("The solution's route leaves this maze. Give one that was found in it.")
    if route and (route[0], route[-1]) != (maze.start, maze.goal):
        maze = maze.copy()
        set_ends(maze, route[0], None if route[-1] in goals_of(maze) else route[-1])
    return maze


def _prepare(
    maze: Space,
    spec: Spec,
    start: Vertex,
    goal: Vertex,
    moves: int | None,
    cut_corners: bool,
) -> tuple[Algorithm, Space]:
    """The solver, and a copy of the maze with these moves and ends."""
    maze = with_moves(maze, moves, cut_corners)
    solver = catalog.automatic("solver", fit.usual_solver(maze) if spec is _BFS else spec)
    if isinstance(maze, Maze):
        start, goal = cell_or_none("start", start), cell_or_none("goal", goal)
    set_ends(maze, start, goal)
    return solver, maze


def _in_a_notebook(maze: Space, solution: Solution | None = None) -> str | None:
    """The maze as SVG, unless that would be too large for a page."""
    fits = is_drawable(maze) if isinstance(maze, Graph) else maze.width * maze.height <= 250_000
    return dumps(maze, "svg", solution) if fits else None


def _with_its_route(solution: Solution) -> str | None:
    maze = vars(solution).get("_space")
    return maze and _in_a_notebook(maze, solution)


# Set here, as the core knows nothing of formats.
Maze._repr_svg_ = Graph._repr_svg_ = _in_a_notebook  # type: ignore[attr-defined]
Solution._repr_svg_ = _with_its_route  # type: ignore[attr-defined]
