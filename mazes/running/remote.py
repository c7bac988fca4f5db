"""Starting a worker that loads users' algorithms from their files, and runs a job on them."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from math import inf
from typing import Any

from mazes.core.graph import Graph
from mazes.core.maze import Space, place_count
from mazes.running.algorithm import Algorithm
from mazes.system import child, progress
from mazes.user_code.worker import Worker

Job = Callable[..., Iterator[Any]]

_BYTES_A_CELL = 500  # on top of the usual cap, so that a sound search of a huge maze fits
PATIENCE = 5.0  # seconds with no step, and one more for each 20,000 cells


def start(
    job: Job,
    algorithms: Sequence[Algorithm],
    *arguments: object,
    maze: Space | None = None,
    cells: int = 0,
    quiet: bool = False,
    on_screen: bool = False,
    on_graph: bool = False,
) -> Worker:
    """A worker that calls `job(algorithms, *arguments)`, with the files loaded.

    A job that is `on_screen` is quiet, and is stopped if it shows no sign of progress for some
    seconds. The `maze` that it works on, or just its number of `cells`, sets its limits.
    """
    own = [algorithm for algorithm in algorithms if algorithm.in_child]
    who = " or ".join(algorithm.title for algorithm in own) or "A run"
    cells = place_count(maze) if maze else cells
    python = child.python() if own else sys.executable
    # What our caller can import, after what lies beside the files, so that it hides none of that.
    path = [os.path.dirname(algorithm.file) for algorithm in own]
    path += map(os.fspath, sys.path) if python == sys.executable else ()
    worker = Worker(
        who,
        [algorithm.file for algorithm in own],
        quiet=quiet or on_screen,
        patience=PATIENCE + cells / 20_000 if on_screen else inf,
        memory=child.MEMORY + _BYTES_A_CELL * cells,
        python=python,
        path=path,
    )
    hints = maze.origin.get("check") if maze else None  # saved with a counterexample
    on_graph = on_graph or isinstance(maze, Graph)
    worker.start(_load_and_run, job, algorithms, arguments, (hints, on_graph), who)
    return worker


def _load_and_run(
    job: Job,
    algorithms: list[Algorithm],
    arguments: tuple[Any, ...],
    given: tuple[object, bool],
    who: str,
) -> Iterator[Any]:
    loaded = [
        _load(algorithm, *given) if algorithm.in_child else algorithm for algorithm in algorithms
    ]
    progress.report(f"Running {who}")  # from here on it has no extra time for loading
    yield from job(loaded, *arguments)


def _load(algorithm: Algorithm, hints: object, on_graph: bool) -> Algorithm:
    from mazes.running import user_loading

    sys.argv = [algorithm.file]
    return user_loading.load(algorithm, hints, on_graph)


def batch_sizes(most: int) -> Iterator[int]:
    """Steps to send at a time. Those not yet sent are lost in a hang, so it is 1 in 200 at most."""
    sent = 0
    while True:
        size = min(1 + sent // 200, most)
        sent += size
        yield size


def try_loading(algorithms: Sequence[Algorithm]) -> None:
    """Raise now what loading these would raise later."""
    if any(algorithm.in_child for algorithm in algorithms):
        with start(_nothing, algorithms) as worker:
            worker.next()


def _nothing(algorithms: list[Algorithm]) -> Iterator[bool]:
    yield True
