"""Drives an algorithm, counts its work, and checks its result."""

from collections import deque
from collections.abc import Callable, Generator, Iterator
from functools import partial
from itertools import islice, pairwise
from math import inf
from types import FunctionType, GeneratorType
from typing import Any

from mazes.core.errors import Cycle, Fault, Flaw, GaveUp, MazeError, amount, count
from mazes.core.frontier import Frontier
from mazes.core.graph import Graph
from mazes.core.grid import Cell
from mazes.core.maze import Maze, Space, costs_vary, index_of, place_count, wall_bits
from mazes.core.numbered import BEAT, can_number, numbered
from mazes.core.rng import Rng
from mazes.core.step import Mark, Step, without_detours
from mazes.running import catalog, fit
from mazes.running.algorithm import Algorithm
from mazes.running.counting import Counted, counted
from mazes.running.graph_judge import Question
from mazes.running.judge import Answer, Problem, Verdict, judge, route_cost
from mazes.running.solution import (
    WHOLE,
    Answered,
    GraphSolution,
    Solution,
    distances_in,
    question_of,
    summary,
)
from mazes.system import progress

_MISSED = "It returned None, but there is a route"


class Run:
    """One algorithm at work on its own copy of a maze. Take from `steps` to make it go.

    Once they end there is a `fault`, or else the result: `solution`, or the carved `maze`.
    """

    def __init__(
        self,
        algorithm: Algorithm,
        maze: Space,
        seed: int = 0,
        *,
        probe: Counted | None = None,
        watched: bool = False,
    ) -> None:
        fit.check(algorithm, maze)
        self.algorithm = algorithm
        self.given = maze
        self.maze = probe or counted(maze)
        self.question = question_of(algorithm.key if algorithm.kind == "solver" else "", maze)
        self.seed = seed
        self.watched = watched  # whether anyone reads the steps; if not, they may be None
        self.solution: Solution | None = None
        self.fault: Fault | None = None
        self.claimed: list[Cell] = []  # the route that it returned, right or wrong
        self.missed = False  # whether it said that there is no route, when there is
        self.done = False
        self.steps = self._steps_of_child() if algorithm.in_child else self._steps()
        self._last: object = None  # that was yielded
        self._to_the_end = False  # whether it will be run without a pause
        self._taken = 0

    def finish(self) -> "Run":
        """Run to the end, reporting progress. Raises the fault, if there is one."""
        self._to_the_end = True
        while deque(islice(self.steps, 20_000), maxlen=1):
            if not self.done:
                self._report(20_000)
        if self.fault:
            raise self.fault
        return self

    def _report(self, steps: int) -> None:
        self._taken += steps
        share = self._taken / (2 * place_count(self.maze))  # most take two a cell
        doing = "Solving" if self.algorithm.kind == "solver" else "Generating"
        progress.report(doing, share if share < 1 else None)

    def _steps(self) -> Generator[Step, None, None]:
        algorithm, maze = self.algorithm, self.maze
        solving = algorithm.kind == "solver"
        arguments: tuple[Any, ...] = (maze.start, maze.goal) if solving else (Rng(self.seed),)
        if solving and algorithm.key in WHOLE:  # it has no goal, and only Prim has a start
            arguments = (maze.start,) if algorithm.key == "prim" else ()
        try:
            if algorithm.from_user:
                from mazes.running import user_steps

                call = user_steps.call(algorithm, maze, arguments, self.watched)
                result = yield from user_steps.guard(algorithm, maze, self._drive(call))
            else:
                result = yield from self._built_in(arguments)
            if not solving:
                yield Step("The maze is finished")
            elif isinstance(result, Answered):
                for a, b, _ in result.value if result.name == "tree" else ():
                    yield Step("Its tree joins {via} and {at}", b, via=a, mark=Mark.PATH)
                for via, at in pairwise(result.path or ()):
                    yield Step("The route goes on to {at}", at, via=via, mark=Mark.PATH)
                yield self._conclude_graph("solved", result)
            elif self.question is Question.ROUTE:
                yield from self._conclude(result)
            else:
                yield self._conclude_graph("solved", self._answered(result))
        except Cycle as cycle:
            for via, at in pairwise(cycle.vertices):
                yield Step("The cycle goes from {via} to {at}", at, via=via, mark=Mark.ERROR)
            yield self._conclude_graph("cycle", Answered("cycle", cycle.vertices))
        except GaveUp as why:
            self._settle("gave up")
            yield Step(f"Gave up: {str(why) or 'it stopped'}. There may still be a route")
        except Fault as fault:
            self.fault = fault
            at = self._last.at if isinstance(self._last, Step) else None
            yield Step(str(fault), at if is_cell(maze, at) else None, mark=Mark.ERROR)
        finally:
            self.done = True
            maze.frame = None  # it holds on to all of the algorithm's variables

    def _steps_of_child(self) -> Generator[Any, None, None]:
        """On a screen, it yields None in place of waiting, and any error becomes the fault."""
        from mazes.running import remote

        on_screen = not (self.watched or self._to_the_end)
        arguments = self.given.copy(), self.seed, self.watched
        try:
            with remote.start(
                _run_for_parent, [self.algorithm], *arguments, maze=self.given, on_screen=on_screen
            ) as worker:
                while not isinstance(news := worker.next(0 if on_screen else inf), tuple):
                    yield from news or [None]
            self.solution, self.fault, self.missed, self.claimed, looked, carved = news
            self.maze.looked[:] = looked
            if isinstance(self.maze, Maze):
                wall_bits(self.maze)[:] = carved
        except MazeError as error:
            if not on_screen:
                raise
            self.fault = error if isinstance(error, Fault) else Fault(str(error), Flaw.UNUSABLE)
        self.done = True

    def _built_in(self, arguments: tuple[Any, ...]) -> Generator[Any, None, Any]:
        """When nobody watches, the same source runs without narration, on numbers if it can."""
        function, options = self.algorithm.function, dict(self.algorithm.options)
        if self.watched or not isinstance(function, FunctionType):  # a player's walk isn't
            return self._drive(function(self.maze, *arguments, **options))

        from mazes.running.narration import unnarrated

        needs_cells = self.algorithm.key in fit.NEED_CELLS or self.question is not Question.ROUTE
        if needs_cells or not (self._to_the_end and can_number(self.maze)):
            call = unnarrated(function, pausing=True)(self.maze, *arguments, **options)
            return self._drive(call)
        return self._on_numbers(partial(unnarrated(function, pausing=False), **options), arguments)

    def _on_numbers(
        self, function: Callable[..., Any], arguments: tuple[Any, ...]
    ) -> Generator[Any, None, Any]:
        view = numbered(self.maze, self.maze.looked, lambda: self._report(BEAT))
        if self.algorithm.kind == "solver":
            arguments = tuple(index_of(self.maze, end) for end in arguments)
        result = function(view, *arguments)
        if isinstance(result, GeneratorType):  # it recurses
            result = yield from self._drive(result)
        return result and view.as_cells(result)

    def _drive(self, top: Any) -> Generator[Any, None, Any]:
        """Yield what `top` yields, making the calls that it yields on a stack of our own."""
        maze = self.maze
        callers: list[Any] = []
        calls: Frontier | None = None
        value = None
        while True:
            if top.gi_code.co_filename == self.algorithm.file:
                maze.frame = top.gi_frame
            try:
                item = top.send(value)
                while type(item) is not GeneratorType:
                    self._last = item
                    yield item
                    item = next(top)
            except StopIteration as stop:
                if calls is None or not callers:
                    return stop.value
                top, value = callers.pop(), stop.value
                calls.pop()
            else:
                calls = maze.call_stack() if calls is None else calls
                calls.push(_first_argument(item) if self.watched else None)
                callers.append(top)
                top, value = item, None

    def _conclude(self, path: list[Cell] | None) -> Iterator[Step]:
        verdict = Verdict()  # a built-in is trusted
        if self.algorithm.from_user:
            verdict = judge(problem_of(self.given), Answer(path is not None, path))
        if path is None:
            self._settle("no path")
            self.missed = verdict.flaw is Flaw.MISSED
            yield Step(_MISSED if self.missed else "No path: nothing is left to try")
            return
        self.claimed = path
        if verdict.flaw:
            for via, at in pairwise(path[: verdict.walked]):
                yield Step("The route goes on to {at}", at, via=via, mark=Mark.PATH)
            why = verdict.reason + _cure(verdict.flaw, self.given)
            self.fault = Fault(f"{self.algorithm.title}: {why}", verdict.flaw)
            where = verdict.at if is_cell(self.given, verdict.at) else None
            yield Step(str(self.fault), where, via=verdict.towards, mark=Mark.ERROR)
            return
        solution = self._settle("solved", path)
        if self.watched and not (isinstance(self._last, Step) and self._last.mark == Mark.PATH):
            for at, via in pairwise(reversed(without_detours(path))):
                yield Step("Trace back: {at} came from {via}", at, via=via, mark=Mark.PATH)
        cost = f" at cost {amount(solution.cost or 0)}" if costs_vary(self.given) else ""
        yield Step(f"Solved in {count(len(path) - 1, 'move')}{cost}", path[0], mark=Mark.PATH)

    def _answered(self, result: Any) -> Answered:
        """What a built-in returned, when it was not asked for a route."""
        assert isinstance(self.given, Graph)
        if self.question is Question.DISTANCES:
            result = distances_in(self.given, result, by_moves=self.algorithm.key == "bfs")
        weight = sum(edge[2] for edge in result) if self.question is Question.TREE else None
        return Answered(self.question.value, result, cost=weight)

    def _conclude_graph(self, outcome: str, answer: Answered) -> Step:
        solution = self._settle(outcome, answer.path, answer.cost)
        assert isinstance(solution, GraphSolution) and isinstance(self.given, Graph)
        setattr(solution, answer.name, answer.value)
        return Step(summary(solution, self.given))

    def _settle(
        self, outcome: str, path: list[Cell] | None = None, cost: float | None = None
    ) -> Solution:
        maze = self.maze
        moves = len(path) - 1 if path else None
        cost = route_cost(self.given, path) if path else cost
        peak = sum(frontier.peak for frontier in maze.frontiers)
        expanded = maze.looked.count(1)
        kind = GraphSolution if isinstance(maze, Graph) else Solution
        self.solution = kind(self.algorithm.name, outcome, moves, cost, path, expanded, peak)
        if isinstance(self.solution, GraphSolution):
            self.solution._ends = self.given.start, self.given.goal
        return self.solution


def _run_for_parent(
    algorithms: list[Algorithm], maze: Space, seed: int, watched: bool
) -> Iterator[object]:
    """In a child process: lists of steps if they are wanted, and then a tuple of the results."""
    from mazes.running.remote import batch_sizes

    run = Run(algorithms[0], maze, seed, watched=watched)
    sizes = batch_sizes(500)
    while watched and (steps := list(islice(run.steps, next(sizes)))):
        yield steps
    if not watched:
        run.finish()
    carved = wall_bits(run.maze) if isinstance(run.maze, Maze) else b""
    yield run.solution, run.fault, run.missed, run.claimed, run.maze.looked, carved


def solve(algorithm: Algorithm, maze: Space) -> Solution:
    solution = solved(algorithm, maze).solution
    assert solution
    return solution


def solved(algorithm: Algorithm, maze: Space) -> Run:
    """A solver's finished run, with a remark on anything that is wrong with it."""
    run = Run(algorithm, maze).finish()
    if warning := fit.caution(algorithm, maze):
        progress.remark(warning)
    if run.missed:
        progress.remark(f"{algorithm.title} is wrong. {_MISSED}.")
    return run


def best(maze: Space, by_cost: bool) -> Solution:
    """A route of least cost or of fewest moves, by a solver that is quick on a maze of any size."""
    cheapest = fit.usual_solver(maze) if isinstance(maze, Graph) else "astar"
    return solve(catalog.find("solver", cheapest if by_cost else "bfs"), maze)


def problem_of(maze: Space) -> Problem:
    """For the judge, with our own solvers to find the best routes."""
    return Problem(maze, lambda maze, by_cost: best(maze, by_cost).path)


def _cure(flaw: Flaw, maze: Space) -> str:
    """What to add to the judge's reason, for a solver that was written for our Maze."""
    empty = "It must hold the start" if maze.start == maze.goal else "With no route, return None"
    return {
        Flaw.EMPTY: f" {empty}.",
        Flaw.BACKWARDS: " It is backwards: reverse it.",
        Flaw.WRONG_START: " Put the start in it.",
    }.get(flaw, "")


def is_cell(maze: Space, cell: Any) -> bool:
    """Or a vertex. It may be anything that a user's code gave."""
    if isinstance(maze, Graph):
        return cell in maze
    return type(cell) is tuple and tuple(map(type, cell)) == (int, int) and cell in maze


def _first_argument(call: Any) -> Any:
    code = call.gi_code
    return call.gi_frame.f_locals.get(code.co_varnames[0]) if code.co_argcount else None
