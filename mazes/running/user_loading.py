"""Running a user's file to get its function. Only a child process does this."""

import ast
import os
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache
from types import CodeType, ModuleType
from typing import Any

from mazes.core.errors import Fault, Flaw, MazeError
from mazes.core.graph import Graph
from mazes.core.grid import Cell
from mazes.core.maze import Space
from mazes.running import graph_scripts, user_files
from mazes.running.algorithm import FORMS, Algorithm, Kind
from mazes.running.conventions import translation
from mazes.running.conventions.convention import KINDS, Convention, Hints, describe, for_our_maze
from mazes.running.conventions.graphs.learning import GraphFunction, GraphScript, graphs_or_mazes
from mazes.running.conventions.graphs.problems import GraphConvention
from mazes.running.conventions.solvers import NoConvention, Solver, learn
from mazes.system import progress
from mazes.user_code.bytecode import underlying
from mazes.user_code.errors import explain
from mazes.user_code.script import Given, Script


def load(algorithm: Algorithm, hints: object = None, on_graph: bool = False) -> Algorithm:
    """The same algorithm with its function. `hints` are the flags that `check` was given."""
    path, function = user_files.split(algorithm.name)
    look_beside(algorithm)
    try:
        if algorithm.kind == "solver":
            script = Script(algorithm.file)
            convention = convention_of(algorithm, script, hints, on_graph)
            if isinstance(convention, GraphConvention):
                return _for_graphs(algorithm, script, convention)
            if not convention.native:
                return _adapted(algorithm, script, convention)
            function = convention.function
        code = compile(algorithm.source, algorithm.file, "exec", dont_inherit=True)
        return take(algorithm, code, function or "generate")
    except SyntaxError as error:
        raise user_files.bad_syntax(error, path) from None


def from_function(function: Callable[..., Any], kind: Kind) -> Algorithm:
    """A function that was passed to the library. A solver may take a grid of its own kind."""
    adapted = _with_own_grid(function) if kind == "solver" and underlying(function) else None
    return adapted or user_files.adopt(function, kind)


@lru_cache(16)  # it is called on trial only once, however many mazes it is given
def _with_own_grid(function: Callable[..., Any]) -> Algorithm | None:
    script = Given(function)
    given = Algorithm("solver", script.name, script.name, function, script.file, from_user=True)
    try:
        convention = learn(script)[0].convention
    except NoConvention:
        return None
    return None if convention.native else _adapted(given, script, convention)


def hints_in(saved: object) -> Hints:
    """The flags of a check, which come from a maze file."""
    said = saved if isinstance(saved, dict) else {}
    return Hints(**{key: said[key] for key in Hints._fields if key in said})


def convention_of(
    algorithm: Algorithm, script: Script, hints: object, on_graph: bool = False
) -> Convention | GraphConvention:
    """Which of a file's solvers is meant, and how it is called."""
    wanted, known = user_files.split(algorithm.name)[1], hints_in(hints)
    try:
        found = _solvers(script, wanted, known, on_graph)
        conventions = [solver.convention for solver in found]
    except NoConvention as why:
        if any(isinstance(node, ast.For | ast.While) for node in ast.walk(script.tree)):
            raise MazeError(f"{algorithm.name}: {why}") from None
        conventions = []  # it is hardly a search, and loading it will say what it lacks
    if not conventions:
        return for_our_maze(wanted or "solve")
    convention, *others = sorted(conventions, key=lambda found: not found.gives_route)
    if others:
        names = ", ".join(other.function for other in others)
        also = f"It also has {names}; choose with {algorithm.name}:FUNCTION."
        progress.remark(f"{algorithm.name}: using {convention.function}. {also}")
    return convention


def _solvers(
    script: Script, name: str | None, hints: Hints, on_graph: bool
) -> Sequence[Solver | GraphFunction]:
    """A function that could take either a maze or a graph is tried on the one at hand first."""

    def on_mazes() -> list[Solver]:
        return learn(script, name, hints)

    if on_graph:
        return graphs_or_mazes(script, name, hints, True, on_mazes, prefers_graphs=True)
    try:
        return on_mazes()
    except NoConvention as error:
        with suppress(NoConvention):
            graphs = GraphScript(script, name)
            return graphs.learn(graphs.given, None)
        raise error from None


def _for_graphs(algorithm: Algorithm, script: Script, convention: GraphConvention) -> Algorithm:
    progress.remark(f"{algorithm.name}: {convention.describe()}.")
    adapted = graph_scripts.as_solver(script, convention, algorithm.title)

    def solve(graph: Space, start: Cell, goal: Cell) -> Any:
        look_beside(algorithm)
        return adapted(graph, start, goal)

    return algorithm._replace(function=solve, in_child=False)


def _adapted(algorithm: Algorithm, script: Script, convention: Convention) -> Algorithm:
    if not convention.gives_route:
        cause = f"it gives {KINDS[convention.reading.kind]}, and no route"
        raise MazeError(f"{algorithm.name}: {cause}. Use `mazes check` or `mazes debug` on it.")
    progress.remark(f"{algorithm.name}: {describe(convention)}.")
    adapted = translation.as_solver(script, convention)

    def solve(maze: Space, start: Cell, goal: Cell) -> list[Cell] | None:
        if isinstance(maze, Graph):
            cure = "Give it a maze, or call it in its file on a graph, to show how it takes one."
            raise Fault(f"{algorithm.title} takes a grid. {cure}", Flaw.UNUSABLE)
        cuts = convention.rule.ways_round < 2
        fits = maze.blocks and maze.moves == 8 and (maze.cut_corners or not cuts)
        if convention.rule.moves == 8 and not fits:
            flags = "--moves 8 --cut-corners" if cuts else "--moves 8"
            if isinstance(script, Given):
                flags = "cut_corners=True" if cuts else "moves=8"
            cure = f"Give it {flags}, and a maze of blocks, such as --obstacles 0.3 makes."
            raise Fault(f"{algorithm.title} moves eight ways. {cure}", Flaw.UNUSABLE)
        if not isinstance(script, Given):
            look_beside(algorithm)  # its imports are run again for each maze
        return adapted(maze, start, goal)

    return algorithm._replace(function=solve, in_child=False)


def take(algorithm: Algorithm, code: CodeType, name: str) -> Algorithm:
    """Run a file's code, and take the function of this name, which is written for our Maze."""
    module = ModuleType(f"mazes_user_{abs(hash(algorithm.file))}")
    module.__file__ = algorithm.file
    sys.modules[module.__name__] = module  # dataclasses look for it there
    try:
        exec(code, vars(module))
    except (SyntaxError, MemoryError):
        raise
    except BaseException as error:
        why = explain(error, algorithm.file)[0]
        raise MazeError(f"{why} It did so on being loaded.") from error
    function = getattr(module, name, None)
    if not callable(function):
        what = algorithm.kind if name == FORMS[algorithm.kind][0] else f"function {name}"
        path, form = user_files.split(algorithm.name)[0], user_files.form(algorithm.kind)
        raise MazeError(f"{path} has no {what} in it. It needs: {form}")
    return user_files.checked(algorithm._replace(function=function, in_child=False))


_folders: list[str] = []  # of the files that have been loaded, the latest first


def look_beside(algorithm: Algorithm) -> None:
    """Let a file import what lies beside it, and not another file's helper of the same name."""
    folder = os.path.dirname(algorithm.file)
    if _folders[:1] == [folder]:
        return
    for name, module in list(sys.modules.items()):
        package, file = name.partition(".")[0], getattr(module, "__file__", None) or ""
        if _folders and package != "mazes" and file.startswith(os.path.join(_folders[0], package)):
            del sys.modules[name]
    _folders[:] = [folder, *(other for other in _folders if other != folder)]
    at = next((at for at, other in enumerate(sys.path) if other in _folders), len(sys.path))
    sys.path[at:] = _folders + [other for other in sys.path[at:] if other not in _folders]
    sys.dont_write_bytecode = True  # a cache can miss a second save within the second
