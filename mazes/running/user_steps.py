"""Turning a user's plain function into steps that can be watched, and its errors into Faults."""

import inspect
import sys
import threading
import traceback
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from operator import index
from queue import Empty, SimpleQueue
from types import FrameType, GeneratorType
from typing import Any, NoReturn

from mazes.core.errors import Fault, Flaw, GaveUp
from mazes.core.graph import Graph, network_of
from mazes.core.grid import Cell, cell_name
from mazes.core.maze import Maze, Space, place_count
from mazes.core.step import Mark, Step
from mazes.running.algorithm import Algorithm
from mazes.running.counting import Counted
from mazes.running.solution import Answered
from mazes.user_code.errors import explain, within

Steps = Generator[Any, Any, Any]

_METHODS = "neighbors", "link", "unlink"  # a call to one of these is a step


class _Stop(BaseException):
    """Ends the user's function from inside, past any `except Exception` of theirs."""


def step_cap(maze: Space) -> int:
    """More steps than any sound algorithm takes, a random walk included."""
    edges = len(network_of(maze).edges) if isinstance(maze, Graph) else 0
    return 10_000 + 300 * (place_count(maze) + edges)


def call(algorithm: Algorithm, maze: Counted, arguments: tuple[Any, ...], watched: bool) -> Steps:
    """The user's function as a generator, whether or not it yields."""
    function = algorithm.function
    if inspect.isgeneratorfunction(function):
        steps: Steps = function(maze, *arguments)
        return steps
    run = _in_steps if watched else _at_once
    return run(lambda: function(maze, *arguments), maze, algorithm.file)


def guard(algorithm: Algorithm, maze: Counted, steps: Steps) -> Generator[Step, None, Any]:
    """Pass on a user's steps and result in a form that can be trusted, or raise a Fault."""
    try:
        for _ in range(step_cap(maze)):
            try:
                item = next(steps)
            except StopIteration as stop:
                return _route(algorithm, maze, stop.value) if algorithm.kind == "solver" else None
            yield _step(maze, item)
        raise _Stop
    except (GaveUp, Fault, KeyboardInterrupt, GeneratorExit) as error:
        if isinstance(error, GaveUp) and algorithm.kind == "generator":
            raise Fault(f"{algorithm.title}: only a solver can give up.") from None
        raise
    except _Stop:
        where = f"{algorithm.title}, line {maze.frame.f_lineno}" if maze.frame else algorithm.title
        cure = "Is there a loop that never ends, or a cell that is never marked as visited?"
        raise Fault(
            f"{where}: stopped after {step_cap(maze):,} steps. {cure}", Flaw.OUT_OF_STEPS
        ) from None
    except BaseException as error:
        why, trace, frame = explain(error, algorithm.file)
        maze.frame = frame or maze.frame
        raise Fault(why, Flaw.CRASH, trace, type(error).__name__) from error


def _at_once(work: Callable[[], Any], maze: Counted, file: str) -> Steps:
    """Call `work`, and stop it if it calls neighbors, link and unlink more often than the cap."""
    left = step_cap(maze)
    look = maze.neighbors

    def stop() -> NoReturn:
        maze.frame = next(_frames_in(file), None)
        raise _Stop

    def neighbors(cell: Cell) -> list[Cell]:
        nonlocal left
        left -= 1
        return look(cell) if left >= 0 else stop()

    def capped(method: str) -> Callable[[Cell, Cell], None]:
        change: Callable[[Cell, Cell], None] = getattr(maze, method)

        def counted(a: Cell, b: Cell) -> None:
            nonlocal left
            left -= 1
            return change(a, b) if left >= 0 else stop()

        return counted

    with _replacing(maze, lambda name: neighbors if name == "neighbors" else capped(name)):
        result = work()
    return (yield result) if isinstance(result, GeneratorType) else result


def _in_steps(work: Callable[[], Any], maze: Counted, file: str) -> Steps:
    """Make a step of each call that `work` makes to neighbors, link and unlink.

    A thread is the only way to pause a function that doesn't yield.
    """
    turns: SimpleQueue[bool] = SimpleQueue()
    news: SimpleQueue[Step | BaseException | list[Any]] = SimpleQueue()
    outermost: list[FrameType] = []

    def pausing(method: str) -> Callable[..., Any]:
        inner = getattr(maze, method)

        def step(*cells: Any, **named: Any) -> Any:
            found = inner(*cells, **named)
            frames = _frames_in(file)
            maze.frame = next(frames, None)
            if maze.frame and not outermost:
                outermost.append([maze.frame, *frames][-1])
            news.put(_narrate(method, [*cells, *named.values()], found))
            if not turns.get():
                turns.put(False)
                raise _Stop
            return found

        return step

    def worker() -> None:
        try:
            with _replacing(maze, pausing):
                result = work()
            news.put([result])
        except BaseException as error:
            news.put(error)

    threading.Thread(target=worker, daemon=True).start()
    try:
        while isinstance(item := _receive(news), Step):
            yield item
            turns.put(True)
    finally:
        turns.put(False)
    if isinstance(item, BaseException):
        raise item
    maze.frame = outermost[0] if outermost else None  # now on the line that returned
    return (yield item[0]) if isinstance(item[0], GeneratorType) else item[0]


@contextmanager
def _replacing(maze: Counted, replacement: Callable[[str], object]) -> Iterator[None]:
    methods = [name for name in _METHODS if hasattr(maze, name)]  # a graph has only the first
    for name in methods:
        setattr(maze, name, replacement(name))
    yield
    for name in methods:
        delattr(maze, name)


def _frames_in(file: str) -> Iterator[FrameType]:
    """Those of our callers that are in the user's file, the innermost first."""
    return (frame for frame, _ in traceback.walk_stack(sys._getframe(1)) if within(frame, file))


def _receive(news: "SimpleQueue[Any]") -> Any:
    while True:
        try:
            return news.get(timeout=0.1)  # on Windows, Ctrl-C can't break into an endless wait
        except Empty:
            continue


def _narrate(method: str, cells: list[Any], found: list[Cell] | None) -> Step:
    if found is None:
        return Step(method + "({via}, {at})", cells[1], via=cells[0])
    return Step("neighbors({at}) gave " + (" ".join(map(cell_name, found)) or "nothing"), cells[0])


def _cell(maze: Space, thing: Any) -> Cell | None:
    if isinstance(maze, Graph):
        return thing if thing in maze else None
    try:
        x, y = thing
        return index(x), index(y)
    except (TypeError, ValueError):
        return None


def _step(maze: Space, item: Any) -> Step:
    """Whatever was yielded, as a Step whose cells exist and whose numbers are whole."""
    if not isinstance(item, Step):
        cell = _cell(maze, item)
        item = Step(str(item or "A step")) if cell is None else Step("At {at}", cell)
    at, via = (_cell(maze, given) for given in (item.at, item.via))
    text = str(item.text)
    label = item.label if isinstance(item.label, int | float) and abs(item.label) < 1e9 else None
    if label is not None and isinstance(maze, Maze):
        label = int(label) if label >= 0 else None
    group = None if item.group is None else hash(item.group)
    mark = None if item.mark is None else Mark(item.mark)
    inside = [cell if cell is not None and cell in maze else None for cell in (at, via)]
    if item.values or label != item.label or inside != [at, via] or inside[0] is None:
        text = str(Step(text, at, via=via, label=item.label, values=item.values))
    return Step(text, inside[0], via=inside[1], mark=mark, label=label, group=group)


def _route(algorithm: Algorithm, maze: Space, result: Any) -> list[Cell] | Answered | None:
    if result is None or isinstance(result, Answered):
        return result
    try:
        is_unordered = isinstance(result, set | frozenset | dict | str)
        cells = [] if is_unordered else [_cell(maze, thing) for thing in result]
    except TypeError:
        cells = [None]
    if None in cells or (result and not cells):
        import reprlib

        what = "vertices" if isinstance(maze, Graph) else "(x, y) cells"
        cure = f"Return a list of the {what} from start to goal, or None."
        raise Fault(
            f"{algorithm.title}: it returned {reprlib.repr(result)}. {cure}", Flaw.UNREADABLE
        )
    return [cell for cell in cells if cell is not None]
