"""Calling a function as its own script does, when there is no judge to tell a right answer."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import Any, NamedTuple

from mazes.core.graph import Graph
from mazes.core.maze import Space, as_maze
from mazes.recognise.values import attributes
from mazes.running.conventions import adapter, guesses
from mazes.running.conventions.adapter import Outcome
from mazes.running.conventions.convention import Convention, Hints
from mazes.running.conventions.functions import (
    Call,
    Function,
    functions_of,
    is_data,
    outermost,
    own_calls,
)
from mazes.running.conventions.graphs import calls
from mazes.running.conventions.graphs.calls import GraphCall
from mazes.running.conventions.graphs.learning import GraphScript
from mazes.running.conventions.graphs.problems import GraphConvention
from mazes.running.conventions.graphs.templates import Unwritable
from mazes.running.conventions.grids import Sample
from mazes.running.conventions.solvers import loaded, possible_solvers
from mazes.user_code.limits import Lines
from mazes.user_code.script import Script

AnyConvention = Convention | GraphConvention
_GUESSES = 24  # about a maze
_DEEPEST = 6


class OwnWay(NamedTuple):
    convention: AnyConvention
    own: Graph | None = None


def ways_on_graphs(
    script: Script, name: str | None, hints: Hints, uncalled: bool = False
) -> list[OwnWay]:
    """The likeliest first. With `uncalled`, they are the usual ways, for want of an own call."""
    graphs = GraphScript(script, name, directed=hints.directed)
    if graphs.has_cells:
        return []
    for function in _largest_first(graphs.uncalled if uncalled else graphs.given):
        with suppress(Unwritable):
            return [way for guess in graphs.guesses(function) for way in _ways_of(*guess)]
    return []


def _ways_of(call: GraphCall, own: Graph | None) -> Iterator[OwnWay]:
    """That its own graph has no cycle may be meant, or may be chance."""
    convention = GraphConvention(call, None)
    yield OwnWay(convention, own)
    if call.setting.acyclic:
        yield OwnWay(convention.within(call.setting._replace(acyclic=False)), own)


def ways_on_mazes(script: Script, name: str | None, hints: Hints) -> list[OwnWay]:
    names = loaded(script)
    every = functions_of(script, names)
    functions = possible_solvers(every, name)
    first, _ = own_calls(script, every)
    given = [it for it in functions if it.name in first]
    given = [it for it in given if guesses.samples_in(first[it.name].values)]
    known = guesses.samples_in([value for value in names.values() if is_data(value)])
    for function in _largest_first(given or [it for it in functions if it.name not in first]):
        call = first.get(function.name) or Call(None, None, function.data_in(names))
        found = guesses.guesses(function, call, script.typed_in(), known, hints)
        return [OwnWay(_with_others(*guess)) for guess in islice(found, _GUESSES)]
    return []


def _largest_first(functions: list[Function]) -> list[Function]:
    """Without those that only help another."""
    return sorted(outermost(functions), key=lambda it: -sum(len(code.co_code) for code in it.codes))


def _with_others(convention: Convention, sample: Sample | None) -> Convention:
    """Its own maze may have more symbols, such as keys and doors."""
    style = convention.style
    if not sample or style.costs or style.has_no_symbols:
        return convention
    usual = style.wall, style.floor, style.start, style.goal
    symbols = [symbol for symbol in chain(*sample.rows) if symbol not in usual]
    others = tuple((symbol, symbols.count(symbol)) for symbol in dict.fromkeys(symbols))
    return convention._replace(style=style._replace(others=others))


def call(script: Script, convention: AnyConvention, space: Space, lines: Lines | None) -> Outcome:
    if isinstance(convention, Convention):
        return adapter.call(script, convention, as_maze(space), lines)
    assert isinstance(space, Graph)
    return calls.call(script, convention.call, space, lines)


def of_reference(sentence: str) -> str:
    """From "It returned 4"."""
    return sentence.replace("It", "The reference", 1)


def plain(value: Any, named: Callable[[Any], Any] = lambda value: value, depth: int = 0) -> Any:
    """A value that can be compared with another script's: no tuple, array or class of its own."""
    value = named(value.tolist() if hasattr(value, "tolist") else value)
    if value is None or isinstance(value, int | float | str | complex) or depth > _DEEPEST:
        return value if depth <= _DEEPEST else "…"

    def inner(part: Any) -> Any:
        return plain(part, named, depth + 1)

    def hashable(part: Any) -> Any:
        return tuple(map(hashable, part)) if isinstance(part, list) else part

    if isinstance(value, dict):
        return {hashable(inner(key)): inner(entry) for key, entry in value.items()}
    if isinstance(value, set | frozenset):
        return frozenset(hashable(inner(member)) for member in value)
    if hasattr(value, "__iter__"):
        return list(map(inner, value))
    return list(map(inner, attributes(value).values())) or repr(value)
