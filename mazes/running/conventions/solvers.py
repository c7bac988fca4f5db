"""Finding the solvers in a script, and saying why if there are none."""

import ast
import traceback
from collections.abc import Collection, Iterable, Iterator
from itertools import chain, islice, takewhile
from time import process_time
from typing import NamedTuple

from mazes.core.errors import MazeError
from mazes.recognise.symbols import series
from mazes.recognise.values import as_pair
from mazes.running.conventions import guesses
from mazes.running.conventions.convention import NO_HINTS, Convention, Hints, for_our_maze
from mazes.running.conventions.functions import (
    Call,
    Function,
    functions_of,
    is_data,
    outermost,
    own_calls,
)
from mazes.running.conventions.guesses import Guess
from mazes.running.conventions.learning import Fit, Learner, with_costs
from mazes.user_code.errors import explain
from mazes.user_code.limits import Overrun
from mazes.user_code.script import Given, Names, Script

_ROUNDS = 12, 100, 1000  # guesses about each function
_SECONDS = 3.0  # of processor time, after which a script in which nothing has fitted is given up
_ALWAYS = 2  # guesses about each function that are made even so
_CRASHES = LookupError, TypeError, AttributeError, NameError, RecursionError, MemoryError
_FLAGS = "--walls, --floor, --order and --moves say what it takes"
_TRIED = (
    "Tried: the grid as lists, strings, a dict or a set; "
    "the ends as pairs, numbers, letters or corners."
)


class NoConvention(MazeError):
    """No way to call it was found, which says nothing of whether it is right."""


class Solver(NamedTuple):
    convention: Convention
    grid_name: str = "maze"  # what the script calls its grid
    unfitted: tuple[str, ...] = ()  # functions that take the same, but for which nothing fitted
    rival: Convention | None = None  # one that fitted nearly as well


def learn(
    script: Script,
    name: str | None = None,
    hints: Hints = NO_HINTS,
    own_run: bool = True,
    no_solvers: Collection[str] = (),
    is_likely: bool = True,
) -> list[Solver]:
    """The script's solvers, or the one of this name. Raises NoConvention.

    For a file that defines `solve` or `generate` for our Maze, the list is empty.
    Unless a solver `is_likely`, the last and longest round of guesses is left out.
    """
    if name is None and script.is_for_our_maze():
        return []
    names = loaded(script)
    every = functions_of(script, names)
    functions = possible_solvers(every, name)
    calls, ending = own_calls(script, every) if own_run else ({}, None)
    native = [it for it in functions if it.name not in calls and _takes_our_maze(it, every)]
    learners = [
        Learner(script, function, function.name in calls, hints)
        for function in functions
        if function not in native and function.name not in no_solvers
    ]
    fits = _learned(script, learners, names, calls, hints, is_likely)
    if solvers := _fitted_solvers(functions, fits) or _native_solvers(native):
        return solvers
    if name is None and not isinstance(script, Given) and _meant_for_us(script, names, calls):
        return []
    searches = (function for function in functions if _got_maze(calls.get(function.name)))
    if ending and is_crash(ending, searches):
        raise MazeError(f"it crashes on its own maze: {explain(ending, script.file)[0]}")
    raise NoConvention(_why_not(script, learners, ending, hints))


def loaded(script: Script) -> Names:
    try:
        return script.definitions()
    except Overrun:
        why = "the top of the file did not finish in time, so it could not be loaded."
        raise NoConvention(why) from None


def possible_solvers(functions: list[Function], name: str | None) -> list[Function]:
    """Those of this name; or with none, all that search. Raises NoConvention."""
    if not name:
        return [function for function in functions if function.searches]
    if named := [f for f in functions if name in (f.name, f.name.rpartition(".")[2])]:
        return named
    listed = ", ".join(function.name for function in functions) or "none"
    raise NoConvention(f"it has no function called {name}. It has: {listed}.")


def _takes_our_maze(function: Function, every: list[Function]) -> bool:
    """Whether it asks for `neighbors`, which no class of the script has."""
    methods = {other.name.partition(".")[2] for other in every}
    return len(function.parameters) == 3 and "neighbors" in function.attributes - methods


def _fitted_solvers(functions: list[Function], fits: dict[str, Fit]) -> list[Solver]:
    chosen = _chosen([function for function in functions if function.name in fits], fits)
    return [_solver(function, fits, functions, chosen) for function in chosen]


def _native_solvers(native: list[Function]) -> list[Solver]:
    """Neither methods, nor the helpers of another."""
    plain = [function for function in native if function.constructor is None]
    return [Solver(for_our_maze(function.name)) for function in outermost(plain)]


def _learned(
    script: Script,
    learners: list[Learner],
    names: Names,
    calls: dict[str, Call],
    hints: Hints,
    is_likely: bool,
) -> dict[str, Fit]:
    """How to call each function that is a solver: as the script does, or else by trial."""
    shown = [value for call in calls.values() for value in call.values]
    if not isinstance(script, Given):
        shown += [value for key, value in names.items() if key[:2] != "__" and is_data(value)]
    known = guesses.samples_in(shown)
    searches, retries, deadline = [], [], process_time() + _SECONDS
    for learner in learners:
        function = learner.function
        call = calls.get(function.name) or Call(None, None, function.data_in(names))
        searches.append((learner, guesses.guesses(function, call, script.typed_in(), known, hints)))
        retries.append((learner, guesses.by_trial(function, call, hints)))
    if not (fits := _fits(searches, is_likely, deadline)):
        known, fits = [], _fits(retries, is_likely, deadline)
    for learner in learners:
        if fit := _completed(script, learner, fits.pop(learner.function.name, None), bool(known)):
            fits[learner.function.name] = fit
    return fits


def _completed(script: Script, learner: Learner, fit: Fit | None, has_maze: bool) -> Fit | None:
    """With its whole answer and its costs, and the same for its rival."""
    if not fit or not (convention := learner.understood(fit)):
        return None
    rival = _completed(script, learner, fit.rival, has_maze)
    return fit._replace(convention=with_costs(script, convention, has_maze), rival=rival)


def _got_maze(call: Call | None) -> bool:
    """Whether it was given a grid and two cells, as what only draws a maze is not."""
    arguments = (call and call.arguments) or []
    return bool(guesses.samples_in(arguments)) and len([*filter(as_pair, arguments)]) == 2


def is_crash(error: BaseException, searches: Iterable[Function]) -> bool:
    """Whether Python raised it inside one of these, for no lack of input, a file or a library."""
    lines = {(code.co_filename, code.co_firstlineno) for f in searches for code in f.codes[:1]}
    codes = (frame.f_code for frame, _ in traceback.walk_tb(error.__traceback__))
    inside = any((code.co_filename, code.co_firstlineno) in lines for code in codes)
    # Other ValueErrors are often raised on purpose, or come from parsing input that is missing.
    failed_to_unpack = isinstance(error, ValueError) and "values to unpack" in str(error)
    return inside and (isinstance(error, _CRASHES) or failed_to_unpack)


def _fits(
    searches: list[tuple[Learner, Iterator[Guess]]], is_likely: bool, deadline: float
) -> dict[str, Fit]:
    """Each function's likeliest guesses are tried first, as most functions are no solvers."""
    fits: dict[str, Fit] = {}
    used: set[str] = set()  # by those that fit
    for learner, _ in searches:
        learner.lines = 0

    def is_in_time(_: Guess) -> bool:
        return bool(fits or learner.has_fitted) or process_time() < deadline

    for effort in _ROUNDS:
        for learner, ways in searches:
            function = learner.function
            fit = fits.get(function.name)
            if (fit and fit.right == 1) or (function.name in used and effort > _ROUNDS[0]):
                continue
            if (fits or not is_likely) and effort == _ROUNDS[-1]:
                break
            borrowed: list[Guess] = [
                (each.convention._replace(function=function.name), None)
                for each in fits.values()
                if effort == _ROUNDS[1] and not fit and _takes(function, each.convention)
            ]
            sure = [*islice(ways, _ALWAYS if effort == _ROUNDS[0] else 0)]
            more = takewhile(is_in_time, islice(ways, effort - len(sure)))
            if fit := learner.best(chain(sure, more, borrowed)):
                fits[function.name] = fit
                used |= function.helpers
    return fits


def _takes(function: Function, convention: Convention) -> bool:
    is_method = function.constructor is not None
    same_kind = is_method == (convention.constructor is not None)
    return same_kind and len(function.parameters) == len(convention.arguments)


def _chosen(fitted: list[Function], fits: dict[str, Fit]) -> list[Function]:
    """Where one calls another, only one of the two is the solver."""
    kept = [function for function in fitted if not _only_uses(function, fitted, fits)]
    return outermost(kept) or kept or fitted


def _only_uses(function: Function, fitted: list[Function], fits: dict[str, Fit]) -> bool:
    """Whether it shows or compares the answers of solvers, rather than starts a helper."""
    inner = [other for other in fitted if other.name in function.helpers]
    whole = [other for other in inner if not _is_helper(fits[other.name])]
    rank = fits[function.name].rank
    better = [other for other in inner if fits[other.name].rank > rank]
    return len(outermost(whole)) > 1 or any(
        other in whole or fits[other.name].rank[1] > rank[1] + 2 for other in better
    )


def _is_helper(fit: Fit) -> bool:
    """Whether its caller must give it somewhere to keep its work."""
    return any(each in ("[]", "set()") or "range(" in each for each in fit.convention.arguments)


def _solver(
    function: Function, fits: dict[str, Fit], functions: list[Function], chosen: list[Function]
) -> Solver:
    convention, rival = fits[function.name].convention, fits[function.name].rival
    given = dict(convention.variables)
    given |= zip(function.constructor or [], convention.constructor or (), strict=False)
    given |= zip(function.parameters, convention.arguments, strict=False)
    name = next((key for key, value in given.items() if value == "$grid"), "maze")
    used = {name for each in chosen for name in each.calls}
    alike = [
        each.name
        for each in functions
        if each.parameters == function.parameters and len(each.parameters) > 2
        if each.name not in fits and each.name not in used and function.name not in each.calls
    ]
    return Solver(
        convention, name.removeprefix("self."), tuple(alike), rival.convention if rival else None
    )


def _meant_for_us(script: Script, names: dict[str, object], calls: dict[str, Call]) -> bool:
    """Whether a `solve` or `generate` that fits no convention is a faulty one for our Maze."""
    for node in script.tree.body:
        if isinstance(node, ast.FunctionDef) and node.name not in calls:
            first = node.args.args[0].arg if node.args.args else ""
            indexed = any(f"{first}[" in ast.unparse(each) for each in script.tree.body)
            is_maze = first == "maze" or f"{first}." in ast.unparse(node)  # and not a width
            shapes = [("solve", 3), ("generate", 2)] if is_maze else [("solve", 3)]
            if (node.name, len(node.args.args)) in shapes and not indexed:
                return True
    borrowed = [names.get(name) for name in ("solve", "generate")]
    return any(
        callable(each) and getattr(each, "__module__", None) != names["__name__"]
        for each in borrowed
    )


def _why_not(
    script: Script, learners: list[Learner], ending: BaseException | None, hints: Hints
) -> str:
    if not learners:
        cure = "Put the search in a function, or watch it as it is with: mazes debug"
        return f"it has no function that searches. {cure}"
    tried = series([learner.function.name for learner in learners])
    it, was, them = ("they", "were", "them") if len(learners) > 1 else ("it", "was", "it")
    errors = [error for learner in learners for error in learner.errors]
    if any(isinstance(each, EOFError) for each in errors):
        return f"{tried} could not be called without typing. Move input() out of the search."
    if has_answered := any(learner.has_answered for learner in learners):
        words = f"{tried} {was} called, but got too few tiny mazes right to be sure of reading "
        words += f"{them}. {it.title()} may be badly wrong, solve another puzzle, "
        words += "or take another form of maze."
    elif errors:
        words = f"{tried} gave no answer, however {it} {was} called."
    else:
        words = f"{tried} could not be called as a maze solver."
    cure = f"FILE.py:FUNCTION names the solver, and {_FLAGS}."
    if hints.walls or hints.floor or hints.order or hints.moves:
        cure = "It may not be written as the flags say: try without them."
    cause = _cause(script, errors, ending, has_answered)
    return " ".join(filter(None, [words, _TRIED, cause, cure]))


def _cause(
    script: Script, errors: list[BaseException], ending: BaseException | None, has_answered: bool
) -> str | None:
    """The error that tells most: why a name is missing, or how its own run or a try ended."""
    missing = (error for error in errors if isinstance(error, NameError))
    causes: list[BaseException] = [script.failures.get(it.name or "", it) for it in missing]
    if isinstance(ending, Exception) and not isinstance(ending, EOFError):
        causes.append(ending)
    if not has_answered:
        causes += errors
    if not causes:
        return "Its own run did not finish." if isinstance(ending, Overrun) else None
    if isinstance(causes[0], Overrun):
        return "It did not finish."
    when = "The first try gave this: " if errors and causes[0] is errors[0] else ""
    return when + explain(causes[0], script.file)[0]
