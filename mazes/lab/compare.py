"""Runs algorithms on a series of mazes to compare them, using every processor core."""

import os
from collections.abc import Generator, Iterator, Sequence
from contextlib import ExitStack
from time import monotonic

from mazes.core.errors import Fault, MazeError
from mazes.core.graph import Graph
from mazes.core.maze import MAX_CELLS, place_count
from mazes.formats.scenarios import Scenario
from mazes.lab.figures import Record
from mazes.lab.series import Series, Trial
from mazes.running import catalog, fit, measure, remote, run
from mazes.running.algorithm import Algorithm
from mazes.running.graph_judge import Question
from mazes.running.solution import Solution, question_of
from mazes.system import progress

RUNS = 100


def runs(series: Series, names: Sequence[str]) -> Generator[Record, None, None]:
    """A record for each algorithm on each maze, as it comes."""
    named = (catalog.automatic(series.kind, name) for name in names)
    found = {algorithm.name: algorithm for algorithm in named}
    if (
        len({question_of(it.key, series.sample) for it in found.values()}) > 1
        and series.kind == "solver"
    ):
        raise MazeError("These answer different questions. Compare those that answer the same one.")
    for algorithm in found.values():
        fit.check(algorithm, series.sample)
        if warning := fit.caution(algorithm, series.sample):
            progress.remark(warning)
    algorithms = [catalog.find("generator", series.recipe.generator), *found.values()]
    total = len(series.trials)
    cores = min(os.cpu_count() or 1, total)
    size = series.recipe.size
    cells = place_count(series.sample) if not size else size[0] * size[1]
    shares = [series._replace(trials=series.trials[core::cores]) for core in range(cores)]
    with ExitStack() as stack:
        workers = [
            stack.enter_context(
                remote.start(
                    _work,
                    algorithms,
                    share,
                    cells=min(cells, MAX_CELLS),
                    quiet=True,
                    on_graph=isinstance(series.sample, Graph),
                )
            )
            for share in shares
        ]
        for done in range(total):
            records = None
            while records is None:
                progress.report("Comparing", done / total)
                records = workers[done % cores].next(monotonic() + 0.1)
            yield from records


def _work(algorithms: list[Algorithm], series: Series) -> Iterator[list[Record]]:
    """In a child process. The first algorithm makes the mazes for solvers."""
    maker, *compared = algorithms
    if series.recipe.shape != Graph.shape:
        series = series._replace(recipe=series.recipe._replace(generator=maker))
    measured = _solutions if series.kind == "solver" else _textures
    for trial in series.trials:
        key = _key(trial)
        try:
            with progress.muted():
                found = list(measured(compared, series, trial))
        except Fault as fault:
            where = "".join(f" (On the maze of {what} {which}.)" for what, which in key.items())
            raise MazeError(f"{fault}{where}") from None
        pairs = zip(compared, found, strict=True)
        yield [{"algorithm": algorithm.name} | key | record for algorithm, record in pairs]


def _key(trial: Trial) -> Record:
    if isinstance(trial, Scenario):
        return {"line": trial.line}
    return {} if trial is None else {"seed": trial}


def _textures(generators: list[Algorithm], series: Series, trial: Trial) -> Iterator[Record]:
    assert isinstance(trial, int)
    for generator in generators:
        maze = series.recipe._replace(generator=generator, seed=trial).make()
        yield measure.texture(maze)._asdict()


def _solutions(solvers: list[Algorithm], series: Series, trial: Trial) -> Iterator[Record]:
    maze = series.maze(trial)
    if question_of(solvers[0].key, maze) is not Question.ROUTE:
        yield from (_figures_of(run.solve(solver, maze)) for solver in solvers)
        return
    best: Record = {"fewest_moves": measure.shortest(maze).moves}
    if isinstance(trial, Scenario) and trial.length is not None:
        best |= {"least_cost": trial.length, "slack": trial.slack}
    else:
        best |= {"least_cost": measure.cheapest(maze).cost, "slack": 1e-6}
    for solver in solvers:
        yield _figures_of(run.solve(solver, maze)) | best


def _figures_of(solution: Solution) -> Record:
    return {
        key: value for key, value in zip(solution._fields, solution, strict=True) if key != "path"
    }
