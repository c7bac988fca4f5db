"""Debugging a user's solver on one of our mazes, whatever convention it was written in."""

from mazes.core.errors import MazeError, amount, count
from mazes.core.maze import Maze, costs_vary, has_terrain
from mazes.debugger.recorder import run
from mazes.debugger.trace.programs import CallProgram
from mazes.running import user_loading
from mazes.running.algorithm import Algorithm
from mazes.running.conventions import adapter, answers, translation
from mazes.running.conventions.convention import KINDS, Convention
from mazes.running.conventions.samples import Puzzle, cost_of
from mazes.running.run import Run
from mazes.system import progress
from mazes.user_code.script import Script

Verdict = tuple[bool, str]  # whether its answer is the best, and a sentence that says so


def program_for(algorithm: Algorithm, maze: Maze) -> CallProgram:
    """One call of the solver in a file. Its result is a Verdict."""
    return CallProgram(_solve, (algorithm, maze.copy()))


def _solve(algorithm: Algorithm, maze: Maze) -> Verdict:
    try:
        user_loading.look_beside(algorithm)
        script = Script(algorithm.file)
        with progress.muted():
            convention = user_loading.convention_of(algorithm, script, maze.origin.get("check"))
        run.record_imports(algorithm.helpers)  # not before: learning how to call it runs it
        if not convention.native:
            return _homework(script, convention, maze)
        code = run.compile_file(algorithm.file)
        return _written_for_us(user_loading.take(algorithm, code, convention.function), maze)
    except MazeError as error:
        if error.__cause__:  # their own exception, which the debugger shows on its line
            raise error.__cause__ from None
        return False, str(error)


def _written_for_us(algorithm: Algorithm, maze: Maze) -> Verdict:
    solution = Run(algorithm, maze).finish().solution
    assert solution
    if solution.outcome == "gave up":
        return False, "It gave up, though there may be a route."
    return _compared(Puzzle(maze), solution.moves, solution.cost)


def _homework(script: Script, convention: Convention, maze: Maze) -> Verdict:
    squares, _ = translation.as_blocks(convention, maze)
    script.compiler = lambda tree, path: run.compile_file(path, tree)
    outcome = adapter.call(script, convention, squares)
    if outcome.error and not outcome.refused:
        raise outcome.error
    try:
        answer = answers.read(convention, outcome, squares)
    except answers.Unreadable:
        return False, f"Its answer is not {KINDS[convention.reading.kind]}."
    puzzle = Puzzle(squares)
    if not answer.found:
        return _compared(puzzle, None, None)
    if answer.route and (flaw := answers.flaw(squares, answer.route)):
        return False, f"Wrong: {answers.describe_flaw(convention.style, *flaw)}"
    if answer.route:
        return _compared(puzzle, len(answer.route) - 1, cost_of(squares, answer.route))
    if answer.length is None and puzzle.shortest:
        return True, "It says that there is a route, and there is."
    return _compared(puzzle, answer.length or 0, answer.length)


def _compared(puzzle: Puzzle, moves: float | None, cost: float | None) -> Verdict:
    """The verdict on a route of this length, or on finding none."""
    if not puzzle.shortest:
        if moves is None:
            return True, "It found no route, and there is none."
        return False, "It says that there is a route, but there is none."
    fewest = len(puzzle.shortest) - 1
    if moves is None or cost is None:
        return False, f"It found no route, but there is one of {count(fewest, 'move')}."
    if costs_vary(puzzle.maze):
        least = amount(cost_of(puzzle.maze, puzzle.cheapest or []))
        if puzzle.is_least_cost(cost):
            return True, f"It found the cheapest route, which costs {least}."
        if has_terrain(puzzle.maze):
            return False, f"Its route costs {amount(cost)}; the cheapest costs {least}."
    if moves == fewest:
        return True, f"It found the shortest route: {count(fewest, 'move')}."
    return (
        False,
        f"Its route has {count(round(moves), 'move')}, but the shortest has {fewest}.",
    )
