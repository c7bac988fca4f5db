"""Our own solvers, changed one line at a time: each change that makes them wrong is caught."""

import ast
import inspect
from functools import cache
from importlib import import_module
from itertools import pairwise

import pytest

from mazes.checker import cases
from mazes.checker.subjects.our_maze import MazeSolver
from mazes.running import user_files
from mazes.running.conventions.convention import for_our_maze
from mazes.running.judge import Demands
from mazes.user_code.limits import Lines, Overrun
from tests.helpers import fewest_moves, varied

EDITS = [
    *((" < ", each) for each in (" <= ", " > ", " != ")),
    *((" > ", each) for each in (" >= ", " < ")),
    *((" + ", each) for each in (" - ", " * ", " + 2 * ", " + 0 * ")),
    *((" * ", each) for each in (" * 1.3 * ", " * 2 * ", " * -1 * ")),
    *((" or ", each) for each in (" and ", " or False and ", " or True or ")),
    *(("maze.queue()", "maze.stack()"), ("neighbors", "adjacent"), ("(cell):", "(cell)[:3]:")),
    *((" == ", " != "), (" not in ", " in "), ("continue", "break"), ("while ", "if ")),
    *(("near", "cell"), ("cell", "near"), ("goal", "start"), ("start", "goal"), ("0", "1")),
    *(("maze.cost(near, cell)", "1"), ("new + h,", "h,"), ("new)", "-new)")),
]


def mutants(name):
    module = import_module(f"mazes.solvers.{name}")
    lines = ast.unparse(ast.parse(inspect.getsource(module.solve))).splitlines()
    body = next(at for at, line in enumerate(lines) if "frontier =" in line)
    lines[1:body] = []
    lines = [line for line in lines if "yield" not in line and "text =" not in line]
    for at, line in enumerate(lines[1:], 1):
        changes = [line.replace(old, new, 1) for old, new in EDITS if old in line]
        for changed in [*changes, line[: -len(line.lstrip())] + "pass"]:
            names = dict(vars(module))
            try:
                exec(
                    compile("\n".join([*lines[:at], changed, *lines[at + 1 :]]), "<m>", "exec"),
                    names,
                )
            except SyntaxError:
                continue
            yield changed.strip(), user_files.adopt(names["solve"], "solver")


def is_caught(algorithm, every, demands):
    subject = MazeSolver(algorithm.function, for_our_maze("solve"))
    return any(subject.call(case, demands, 5000, 0).flaw for case in every)


def changes_an_answer(algorithm, answers, by_cost):
    for maze, best in answers:
        try:
            with Lines("<m>", 3000):
                route = algorithm.function(maze, maze.start, maze.goal)
            length = route and (sum(map(maze.cost, route[1:])) if by_cost else len(route) - 1)
            if length != best or (route and not is_route(maze, route)):
                return True
        except (Exception, Overrun):
            return True
    return False


def is_route(maze, route):
    ends = route[0], route[-1]
    return ends == (maze.start, maze.goal) and all(
        b in maze.neighbors(a) for a, b in pairwise(route)
    )


@cache
def other_mazes():
    """Not the checker's own. networkx gives their answers."""
    return [maze for maze in map(varied, range(1, 150)) if len(maze.cells) < 40]


@pytest.mark.parametrize("name", ["bfs", "dijkstra", "astar"])
def test_every_mutant_that_changes_an_answer_is_caught(name):
    by_cost = name != "bfs"
    answers = [(maze, fewest_moves(maze, "weight" if by_cost else None)) for maze in other_mazes()]
    wrong = [each for each in mutants(name) if changes_an_answer(each[1], answers, by_cost)]
    every, demands = cases.for_solvers(None, False, False), Demands(not by_cost, by_cost)
    assert len(wrong) > 20
    assert [line for line, mutant in wrong if not is_caught(mutant, every, demands)] == []


def test_an_a_star_that_never_takes_a_cheaper_way_is_caught_by_the_traps_alone():
    [mutant] = [each for line, each in mutants("astar") if "or False and" in line]
    traps = [case for case in cases.for_solvers(None, False, False) if case.group == "traps"]
    assert is_caught(mutant, traps, Demands(cheapest=True))
    assert not is_caught(mutant, traps, Demands())
