"""Checking a solver or a generator that was written for our Maze."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from statistics import fmean

from mazes.checker import cases
from mazes.checker.examiner import Examiner
from mazes.checker.options import CheckOptions
from mazes.checker.results import Attempt, Case, Result, figures, judged, mean
from mazes.checker.subjects.base import LISTED, Drawn, Subject, overran
from mazes.core.errors import Fault, Flaw, MazeError, count
from mazes.core.grid import Cell, cell_name
from mazes.core.maze import Maze, as_maze, with_moves
from mazes.making.recipe import Recipe
from mazes.render.palette import PLAIN
from mazes.render.text import Row
from mazes.running import catalog, measure, user_files, user_loading
from mazes.running.algorithm import FORMS, Algorithm, Kind
from mazes.running.counting import CountingMaze
from mazes.running.judge import OUR_WORDING, Answer, Demands, Problem
from mazes.running.run import Run, solve
from mazes.user_code.limits import Lines
from mazes.user_code.output import quietly

_LOAD_LINES = 10_000_000
_ALONE = "On a first run it passes: does a global, or a default argument, outlive the call?"


class ForOurMaze(Subject):
    def algorithm(self) -> Algorithm:
        if callable(self.source):
            return user_files.adopt(self.source, self.kind)
        path, name = user_files.split(self.source)[0], self.convention.function
        return _load(path if name == FORMS[self.kind][0] else f"{path}:{name}", self.kind)

    def call(self, case: Case, demands: Demands, limit: int, seconds: float) -> Result:
        algorithm = self.algorithm()
        run, lines = (
            Run(algorithm, case.maze, case.seed, probe=_Tally(case.maze)),
            Lines(algorithm.file, limit, seconds),
        )
        try:
            with quietly(), lines:
                result = self.assess(run.finish(), case, demands)
        except Fault as fault:
            reason = str(fault).removeprefix(algorithm.title).lstrip(",: ")
            result = Result(fault.flaw, reason, fault.trace, fault.exception)
        if lines.stopped:
            result = overran(lines)
        return (
            result._replace(route=run.claimed, carved=as_maze(run.maze).copy())
            if result.flaw
            else result
        )

    @abstractmethod
    def assess(self, run: Run, case: Case, demands: Demands) -> Result:
        """How a finished run did."""


class MazeSolver(ForOurMaze):
    def cases(self, options: CheckOptions, remarks: list[str]) -> list[Case]:
        moves = options.hints.moves, options.hints.cut_corners
        if options.on:
            return [Case(name, Problem(with_moves(maze, *moves))) for name, maze in options.mazes]
        return cases.for_solvers(*moves, options.hints.square)

    def new_small_mazes(self, case: Case) -> list[Maze]:
        return cases.new_small_mazes(case)

    def simpler(self, smallest: Case, case: Case) -> Iterable[Maze]:
        return cases.simpler(smallest.maze)

    def assess(self, run: Run, case: Case, demands: Demands) -> Result:
        solution = run.solution
        assert solution and isinstance(run.maze, _Tally)
        if solution.outcome == "gave up":
            return Result(Flaw.GAVE_UP, "it gave up, rather than find a route or return None.")
        answer = Answer(solution.path is not None, solution.path)
        result, times = judged(case.problem, answer, demands, OUR_WORDING), run.maze.times.values()
        work = {
            "expanded": solution.expanded,
            "expansions": sum(times),
            "most": max(times, default=0),
        }
        return result._replace(figures=(result.figures or {}) | work)

    def diagnose(
        self, examiner: Examiner, shown: Attempt, failures: Sequence[Attempt], remarks: list[str]
    ) -> str:
        if not shown.result.unfinished:
            examiner.close()
            if not self.attempt(examiner, shown.case, patient=True).flaw:
                return f"{shown.result.reason} {_ALONE}"
        return shown.result.reason

    def remarks_on_passing(self, examiner: Examiner, passes: Sequence[Attempt]) -> list[str]:
        most = int(max(figures(passes, "most"), default=0))
        cells, times = mean(passes, "expanded") or 1, mean(passes, "expansions") or 0
        if most <= 4 and times < 2 * cells:
            return []
        return [
            f"It wastes work by expanding cells many times: {times / cells:.1f} times each on "
            f"average, and one of them {count(most, 'time')}."
        ]

    def show(self, failure: Attempt, right: list[Cell] | None, snippet: Sequence[str]) -> list[Row]:
        route = failure.result.route
        if not route or len(route) > LISTED:
            return []
        return [[(f"  It returned {' '.join(map(cell_name, route))}", PLAIN)]]

    def table(self, name: str, passes: Sequence[Attempt]) -> list[list[str]]:
        table = [["", "mean cells expanded"], [name, f"{mean(passes, 'expanded') or 0:.1f}"]]
        for ours in "bfs", "astar":
            solver = catalog.find("solver", ours)
            expanded = fmean(solve(solver, case.maze).expanded for case, _ in passes)
            table.append([ours, f"{expanded:.1f}"])
        return table


class MazeGenerator(ForOurMaze):
    """Its cases are every size in order, so the first failure needs no shrinking."""

    kind = "generator"

    def cases(self, options: CheckOptions, remarks: list[str]) -> list[Case]:
        return cases.for_generators()

    def assess(self, run: Run, case: Case, demands: Demands) -> Result:
        maze = as_maze(run.maze).copy()
        if why := measure.imperfection(maze):
            return Result(Flaw.NOT_A_TREE, f"{why}.")
        if Run(run.algorithm, run.given, run.seed).finish().maze != maze:
            cure = "Take all randomness from rng, not from the random module."
            return Result(Flaw.UNSTABLE, f"the same seed gave two different mazes. {cure}")
        if (maze.width, maze.height) != cases.TEXTURE_SIZE:
            return Result()
        return Result(figures=measure.texture(maze)._asdict())

    def pictures(self, failure: Attempt, right: list[Cell] | None) -> list[Drawn]:
        maze, seed = failure.case.maze, failure.case.seed
        ours = Recipe("dfs", (maze.width, maze.height), seed).make()
        return [("Your maze", failure.result.carved or maze, None), ("A right one", ours, None)]

    def table(self, name: str, passes: Sequence[Attempt]) -> list[list[str]]:
        textures = {name: [mean(passes, key) or 0 for key in measure.Texture._fields]}
        textures |= {ours: _texture_of(ours) for ours in ("dfs", "prim", "kruskal", "wilson")}
        size = "at {}×{}".format(*cases.TEXTURE_SIZE)
        table = [[size, "dead ends", "junctions", "corridor", "route"]]
        for title, (dead_ends, junctions, corridor, route) in textures.items():
            shares = f"{dead_ends:.0%}", f"{junctions:.0%}"
            table.append([title, *shares, f"{corridor:.1f}", f"{route:.0f}"])
        return table


class _Tally(CountingMaze):
    """It also counts how often each cell is expanded."""

    def __init__(self, maze: Maze) -> None:
        super().__init__(maze)
        self.times: Counter[Cell] = Counter()

    def neighbors(self, cell: Cell) -> list[Cell]:
        found = super().neighbors(cell)
        self.times[cell[0], cell[1]] += 1
        return found


@cache
def _load(name: str, kind: Kind) -> Algorithm:
    """Once in each worker, so that its globals last from one maze to the next."""
    described = user_files.describe(name, kind)
    lines = Lines(described.file, _LOAD_LINES)
    try:
        with quietly(), lines:
            return user_loading.load(described)
    except MazeError:
        if lines.stopped:
            raise MazeError(f"on being loaded, {overran(lines).reason}") from None
        raise


@cache
def _texture_of(generator: str) -> list[float]:
    textures = [
        measure.texture(Recipe(generator, cases.TEXTURE_SIZE, seed).make()) for seed in range(6)
    ]
    return [fmean(column) for column in zip(*textures, strict=True)]
