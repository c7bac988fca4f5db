"""Debugging a user's solver on one of our mazes, whatever convention it was written in."""

from mazes.core.errors import MazeError, amount, count
from mazes.core.maze import Maze, costs_vary, has_terrain
from mazes.debugger.recorder import run
from mazes.debugger.trace.events import Conclusion
from mazes.debugger.trace.programs import CallProgram
from mazes.running import user_loading
from mazes.running.algorithm import Algorithm
from mazes.running.conventions import adapter, answers, translation
from mazes.running.conventions.convention import Convention, in_words, wording
from mazes.running.judge import OUR_WORDING, Answer, Demands, Problem, Wording, judge
from mazes.running.run import Run
from mazes.system import progress
from mazes.user_code.script import Script


def program_for(algorithm: Algorithm, maze: Maze) -> CallProgram:
    """One call of the solver in a file. Its result is a Conclusion."""
    return CallProgram(_solve, (algorithm, maze.copy()))


def _solve(algorithm: Algorithm, maze: Maze) -> Conclusion:
    try:
        user_loading.look_beside(algorithm)
        script = Script(algorithm.file)
        with progress.muted():
            convention = user_loading.convention_of(algorithm, script, maze.origin.get("check"))
        run.record_imports(algorithm.helpers)  # not before: learning how to call it runs it
        if not convention.native:
            return _with_own_convention(script, convention, maze)
        code = run.compile_file(algorithm.file)
        return _written_for_us(user_loading.take(algorithm, code, convention.function), maze)
    except MazeError as error:
        if error.__cause__:  # their own exception, which the debugger shows on its line
            raise error.__cause__ from None
        return Conclusion(False, str(error))


def _written_for_us(algorithm: Algorithm, maze: Maze) -> Conclusion:
    solution = Run(algorithm, maze).finish().solution
    assert solution
    if solution.outcome == "gave up":
        return Conclusion(False, "It gave up, though there may be a route.")
    answer = Answer(solution.path is not None, solution.path)
    return _judged(Problem(maze), answer, maze.origin.get("check"), OUR_WORDING)


def _with_own_convention(script: Script, convention: Convention, maze: Maze) -> Conclusion:
    squares, _ = translation.as_blocks(convention, maze)
    script.compiler = lambda tree, path: run.compile_file(path, tree)
    outcome = adapter.call(script, convention, squares)
    if outcome.error and not outcome.answered:
        raise outcome.error
    try:
        answer = answers.read(convention, outcome, squares)
    except answers.Unreadable:
        return Conclusion(False, f"Its answer is not {in_words(convention)}.")
    return _judged(Problem(squares), answer, maze.origin.get("check"), wording(convention.style))


def _judged(problem: Problem, answer: Answer, flags: object, words: Wording) -> Conclusion:
    """By the `flags` of the check that saved this maze. Without those, it must be the best."""
    if isinstance(flags, dict) and "shortest" in flags:
        demands = Demands(bool(flags["shortest"]), bool(flags.get("cheapest")))
    else:
        demands = Demands(cheapest=True) if has_terrain(problem.maze) else Demands(shortest=True)
    verdict = judge(problem, answer, demands, words)
    if verdict.flaw:
        return Conclusion(False, verdict.reason[0].upper() + verdict.reason[1:])
    if not answer.found:
        return Conclusion(True, "It found no route, and there is none.")
    if not verdict.size:
        return Conclusion(True, "It says that there is a route, and there is.")
    (moves, cost), least = verdict.size, amount(problem.least_cost)
    if costs_vary(problem.maze) and problem.is_cheapest(cost, rounded=answer.route is None):
        return Conclusion(True, f"It found the cheapest route, which costs {least}.")
    if moves == problem.fewest_moves:
        return Conclusion(True, f"It found the shortest route: {count(int(moves), 'move')}.")
    why = "as a diagonal may be rounded" if any(demands) else "as any route will do"
    return Conclusion(
        True, f"Its route costs {amount(cost)}, not the least, {least}. That passes, {why}."
    )
