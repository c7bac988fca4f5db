"""Debugging a user's solver on one of our mazes or graphs, whatever its convention."""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from mazes.core.errors import MazeError, amount, count
from mazes.core.graph import Graph
from mazes.core.maze import Maze, Space, costs_vary, has_terrain
from mazes.debugger.detect.detected import DetectionHints, HandedGrid
from mazes.debugger.detect.legends import text_of
from mazes.debugger.lost.finding import ENDLESS
from mazes.debugger.lost.truth import Task
from mazes.debugger.recorder import run
from mazes.debugger.session import Launch
from mazes.debugger.trace.events import Conclusion
from mazes.debugger.trace.programs import CallProgram
from mazes.running import graph_scripts, user_files, user_loading
from mazes.running.algorithm import Algorithm
from mazes.running.conventions import adapter, answers, as_called, grids, translation
from mazes.running.conventions.adapter import Outcome
from mazes.running.conventions.as_called import AnyConvention
from mazes.running.conventions.convention import Convention, GridStyle, in_words, wording
from mazes.running.conventions.graphs import calls
from mazes.running.conventions.graphs.answers import Said
from mazes.running.conventions.graphs.problems import GraphConvention
from mazes.running.graph_judge import Question
from mazes.running.judge import OUR_WORDING, Answer, Demands, Problem, Wording, judge
from mazes.running.run import Run
from mazes.system import progress
from mazes.user_code.script import Names, Script


def launch_for(algorithm: Algorithm, maze: Space, known: AnyConvention | None = None) -> Launch:
    """One call of the solver in a file. Its result is a Conclusion."""
    program = CallProgram(_solve, (algorithm, maze.copy(), known))
    launch = Launch(program, DetectionHints(graph=maze if isinstance(maze, Graph) else None))
    if not isinstance(saved := maze.origin.get("check"), dict):
        return launch
    lines = ENDLESS if saved.get("is_endless") else launch.max_lines
    return launch._replace(max_lines=lines, opens_where_lost=True)


def _solve(algorithm: Algorithm, maze: Space, known: AnyConvention | None) -> Conclusion:
    try:
        user_loading.look_beside(algorithm)
        script, flags = Script(algorithm.file), maze.origin.get("check")
        compared = flags if isinstance(flags, dict) and "expected" in flags else {}
        with progress.muted():
            convention = (
                known
                or _as_compared(algorithm, script, maze, compared)
                or user_loading.convention_of(algorithm, script, flags, isinstance(maze, Graph))
            )
        run.record_imports(algorithm.helpers)  # not before: learning how to call it runs it
        if isinstance(convention, GraphConvention) or not convention.native:
            script.compiler = lambda tree, path: run.compile_file(path, tree)
            if isinstance(convention, GraphConvention):
                return _on_own_graph(script, convention, maze, compared)
            return _on_own_grid(script, convention, maze, compared)
        code = run.compile_file(algorithm.file)
        return _written_for_us(user_loading.take(algorithm, code, convention.function), maze)
    except MazeError as error:
        if error.__cause__:  # their own exception, which the debugger shows on its line
            raise error.__cause__ from None
        return Conclusion(False, str(error))


def _written_for_us(algorithm: Algorithm, maze: Space) -> Conclusion:
    _announce_task(maze, maze.origin.get("check"))
    solution = Run(algorithm, maze).finish().solution
    assert solution
    if solution.outcome == "gave up":
        return Conclusion(False, "It gave up, though there may be a route.")
    answer = Answer(solution.path is not None, solution.path)
    return _judged(Problem(maze), answer, maze.origin.get("check"), OUR_WORDING)


def _as_compared(
    algorithm: Algorithm, script: Script, maze: Space, saved: dict[str, Any]
) -> AnyConvention | None:
    """The way in which `check --against` called it, if that is not the way of any solver."""
    if type(number := saved.get("way")) is not int:
        return None
    name, hints = user_files.split(algorithm.name)[1], user_loading.hints_in(saved)
    if isinstance(maze, Graph):
        ways = as_called.ways_on_graphs(script, name, hints)
        ways = ways or as_called.ways_on_graphs(script, name, hints, uncalled=True)
    else:
        ways = as_called.ways_on_mazes(script, name, hints)
    if not 0 <= number < len(ways):
        raise MazeError("The file has changed too much to be called as it was. Check it again.")
    convention = ways[number].convention
    if isinstance(convention, Convention):
        others = tuple(map(tuple, saved.get("others", ())))
        return convention._replace(style=convention.style._replace(others=others))
    return convention


def _beside_reference(outcome: Outcome, saved: dict[str, Any]) -> Conclusion:
    """Only what the reference gave is kept, as opening a maze's file must never run code."""
    given = outcome.said("$printed" if saved.get("is_printed") else "$returned")
    if as_called.of_reference(given) == saved["expected"]:
        return Conclusion(True, f"{given}, as the reference did.")
    return Conclusion(False, f"{given}. {saved['expected']}.")


def _on_own_graph(
    script: Script, convention: GraphConvention, graph: Space, compared: dict[str, Any]
) -> Conclusion:
    _, theirs, vertices = graph_scripts.translated(convention, graph, bool(compared))
    if not compared and convention.question is Question.ROUTE:
        _announce_task(theirs, graph.origin.get("check"))
    elif not compared and convention.question is Question.DISTANCES:
        run.announce(Task(theirs, costs_vary(theirs), has_goal=False))
    outcome = calls.call(script, convention.call, theirs, prepare=_record_setup)
    if outcome.error and not outcome.answered:
        raise outcome.error
    if compared:
        return _beside_reference(outcome, compared)
    names = {name: name for name in vertices}  # as the screen shows them
    answer = graph_scripts.answer_of(convention, Said(outcome, convention.call.setting), names)
    words = Wording(no_route="it found no route")
    return _judged(Problem(theirs), answer, graph.origin.get("check"), words)


def _record_setup(source: str, names: Names) -> None:
    """As a file of its own, so that the trace has the graph under a name."""
    with TemporaryDirectory() as folder:
        (path := Path(folder, "the call")).write_text(source, encoding="utf-8")
        code = run.compile_file(str(path))
    exec(code, names)


def _on_own_grid(
    script: Script, convention: Convention, maze: Space, compared: dict[str, Any]
) -> Conclusion:
    if not isinstance(maze, Maze):
        raise MazeError(f"{convention.function} takes a grid, and this is a graph.")
    squares, _ = translation.as_blocks(convention, maze)
    if not compared:
        _announce_task(squares, maze.origin.get("check"))
    announce = partial(_announce_grid, convention.style, squares)
    outcome = adapter.call(script, convention, squares, on_written=announce)
    if outcome.error and not outcome.answered:
        raise outcome.error
    if compared:
        return _beside_reference(outcome, compared)
    try:
        answer = answers.read(convention, outcome, squares)
    except answers.Unreadable:
        return Conclusion(False, f"Its answer is not {in_words(convention)}.")
    return _judged(Problem(squares), answer, maze.origin.get("check"), wording(convention.style))


def _announce_grid(style: GridStyle, maze: Maze, grid: Any) -> None:
    walls = "" if style.has_no_symbols else f"{text_of(style.wall)} is wall"
    symbols = grids.rows_of(style, maze)
    run.announce(HandedGrid(maze, run.encode(grid), style.order, style.origin, walls, symbols))


def _announce_task(space: Space, flags: object) -> None:
    run.announce(Task(space, costs_vary(space) and not _demands(space, flags).shortest))


def _demands(space: Space, flags: object) -> Demands:
    """By the `flags` of the check that saved this maze. Without those, it must be the best."""
    if isinstance(flags, dict) and "shortest" in flags:
        return Demands(bool(flags["shortest"]), bool(flags.get("cheapest")))
    has_costs = has_terrain(space) or (isinstance(space, Graph) and costs_vary(space))
    return Demands(cheapest=True) if has_costs else Demands(shortest=True)


def _judged(problem: Problem, answer: Answer, flags: object, words: Wording) -> Conclusion:
    demands = _demands(problem.space, flags)
    verdict = judge(problem, answer, demands, words)
    if verdict.flaw:
        return Conclusion(False, verdict.reason[0].upper() + verdict.reason[1:], verdict.flaw)
    if answer.claims:
        return Conclusion(True, "Its answer is right.")
    if not answer.found:
        return Conclusion(True, "It found no route, and there is none.")
    if not verdict.size:
        return Conclusion(True, "It says that there is a route, and there is.")
    (moves, cost), least = verdict.size, amount(problem.least_cost)
    if costs_vary(problem.space) and problem.is_cheapest(cost, rounded=answer.route is None):
        return Conclusion(True, f"It found the cheapest route, which costs {least}.")
    if moves == problem.fewest_moves:
        return Conclusion(True, f"It found the shortest route: {count(int(moves), 'move')}.")
    why = "as a diagonal may be rounded" if any(demands) else "as any route will do"
    return Conclusion(
        True, f"Its route costs {amount(cost)}, not the least, {least}. That passes, {why}."
    )
