"""Finding what there is to check in a file or a function."""

import ast
from contextlib import closing
from functools import partial

from mazes.checker.examiner import Examiner, Stopped
from mazes.checker.options import CheckOptions
from mazes.checker.subjects import pairing, references
from mazes.checker.subjects.base import Subject, UserCode, function_named, script_of
from mazes.checker.subjects.our_maze import MazeGenerator, MazeSolver
from mazes.checker.subjects.own_generator import OwnGenerator
from mazes.checker.subjects.own_graph import GraphSolver, named_only
from mazes.checker.subjects.own_grid import GridSolver
from mazes.checker.subjects.parties import Party
from mazes.core.errors import MazeError
from mazes.core.graph import Graph
from mazes.running import user_files
from mazes.running.algorithm import FORMS
from mazes.running.conventions.convention import Hints, for_our_maze
from mazes.running.conventions.generators.finding import (
    Generator,
    find_generators,
    other_searches,
    uses_chance,
    why_no_generator,
)
from mazes.running.conventions.graphs.learning import GraphFunction, graphs_or_mazes
from mazes.running.conventions.solvers import NoConvention, Solver, learn
from mazes.user_code.script import Given, Script
from mazes.user_code.worker import LOADING

_NO_SOLVER = "No solver was found in it either. Watch it with: mazes debug"


def reference_for(options: CheckOptions, in_worker: bool = True) -> Party | None:
    """How to call what `--against` names. What is wrong with it is the user's mistake."""
    if not options.against:
        return None
    with closing(Examiner(options, in_worker)) as examiner:
        try:
            arguments = options.against, options.hints
            return examiner.call(references.reference, *arguments, more_seconds=LOADING)
        except (Stopped, MazeError) as error:
            why = error.result.reason if isinstance(error, Stopped) else error
            raise MazeError(f"The reference can't be used: {why}") from None


def subjects_in(
    source: UserCode, right: Party | None, examiner: Examiner, own_run: bool = True
) -> list[Subject]:
    """Raises NoConvention, or MazeError if the file is broken."""
    try:
        if right:
            arguments = source, right, examiner.options
            return examiner.call(pairing.subjects, *arguments, more_seconds=LOADING)
        return examiner.call(_learn, source, examiner.options, own_run, more_seconds=LOADING)
    except Stopped as stopped:
        if Script(user_files.split(str(source))[0]).is_for_our_maze():
            raise MazeError(f"on being loaded, {stopped.result.reason}") from None
        if own_run and not right:
            return subjects_in(source, right, examiner, own_run=False)
        raise NoConvention(f"while it was being tried, {stopped.result.reason}") from None


def _learn(source: UserCode, options: CheckOptions, own_run: bool) -> list[Subject]:
    script, hints, named = script_of(source), options.hints, function_named(source)
    as_mazes = partial(_for_mazes, source, options, own_run)
    on_graphs = [isinstance(space, Graph) for _, space in options.on]
    if on_graphs and not any(on_graphs):
        return as_mazes()
    found = graphs_or_mazes(script, named, hints, own_run, as_mazes, any(on_graphs))
    return [it if isinstance(it, Subject) else _on_graphs(source, it, options) for it in found]


def _on_graphs(source: UserCode, function: GraphFunction, options: CheckOptions) -> Subject:
    return GraphSolver(
        source,
        named_only(function.convention),
        way=function.convention,
        own=function.own,
        unread=function.unread,
        is_demanded=bool(options.hints.problem) or options.demands.cheapest,
        words=ast.unparse(script_of(source).tree),
    )


def _for_mazes(source: UserCode, options: CheckOptions, own_run: bool) -> list[Subject]:
    script, hints, named = script_of(source), options.hints, function_named(source)
    is_meant = bool(named) or isinstance(script, Given)
    searches, has_chance = set(other_searches(script)), uses_chance(script)
    has_solver = bool(searches) and not is_meant
    wants_solver = not is_meant and (any(options.demands) or bool(options.on))
    # To try a generator as a solver takes long, so it is looked for first if that is likely.
    generators = [] if has_solver else find_generators(script, named, hints, own_run)
    carving = {name for generator in generators for name in generator.parts}
    is_likely = bool(searches) or not has_chance
    try:
        solvers = learn(script, named, hints, own_run, carving, is_likely)
    except NoConvention as no_solver:
        if has_solver or (generators and wants_solver):
            cure = _to_check(generators or find_generators(script, named, hints, own_run))
            raise NoConvention(f"{no_solver}{cure}") from None
        if generators:
            return [OwnGenerator.of(source, generator, hints.square) for generator in generators]
        if not has_chance or (named and named.rpartition(".")[2] in searches):
            raise
        why = why_no_generator(script, named, own_run, may_fail=not wants_solver)
        rest = f"As a solver: {no_solver}" if wants_solver or named else _NO_SOLVER
        raise NoConvention(f"tried as a generator, {why} {rest}") from None
    return _of_solvers(source, solvers, hints) or [_of_our_maze(source, script, hints)]


def _to_check(generators: list[Generator]) -> str:
    if generators and (name := generators[0].launch.function):
        return f" To check its generator instead, name it: FILE.py:{name}"
    return ""


def _of_solvers(source: UserCode, solvers: list[Solver], hints: Hints) -> list[Subject]:
    says_more = not all(solver.convention.says_only_yes_or_no for solver in solvers)
    return [
        MazeSolver(source, solver.convention._replace(rule=hints.rule))
        if solver.convention.native
        else GridSolver(source, *solver, says_more)
        for solver in solvers
    ]


def _of_our_maze(source: UserCode, script: Script, hints: Hints) -> Subject:
    subject_type = MazeSolver if script.defines("solve") else MazeGenerator
    convention = for_our_maze(FORMS[subject_type.kind][0])._replace(rule=hints.rule)
    subject = subject_type(source, convention)
    subject.algorithm()  # which says what is wrong with the file, if anything is
    return subject
