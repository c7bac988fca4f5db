"""The places where a call may have left its answer, and what each may be."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, product
from typing import Any

from mazes.recognise.values import as_pair, attributes
from mazes.running.conventions import answers, labels
from mazes.running.conventions.adapter import Outcome
from mazes.running.conventions.convention import LENGTHS, Convention, Reading
from mazes.running.conventions.functions import Function, is_data
from mazes.running.judge import Problem


def readings_of(
    guess: Convention, function: Function, outcome: Outcome, problem: Problem
) -> Iterator[Reading]:
    """Each that the type of a value allows, on a maze that has one route."""
    values = outcome.values
    places = dict(_parts("$returned", values["returned"], 2))
    for name, value in attributes(values["self"]).items():
        places |= _parts(f"$self.{name}", value, 1)
    for at, expression in enumerate(guess.arguments):
        if not expression.startswith(("$", "(")):
            places[f"$arguments[{at}]"] = values["arguments"][at]
    places |= {name: outcome.names.get(name) for name in sorted(function.globals)}
    places |= {"$printed": values["printed"], "$grid": values["grid"]}
    for source, value in places.items():
        if is_data(value):
            plain = value.tolist() if hasattr(value, "tolist") else value
            yield from _by_type(source, plain, guess.style.order, problem)


def _by_type(source: str, value: Any, order: str, problem: Problem) -> Iterator[Reading]:
    if isinstance(value, int | float):
        yield from _lengths(source)
        if source.startswith("$returned"):
            yield Reading(source, "truth")
    elif isinstance(value, dict):
        yield Reading(source, "parents")
        yield from _lengths(f"{source}[$goal0, $goal1]")
    elif isinstance(value, str) and value:
        yield from _of_text(source, value, order, problem)
    elif value:
        yield from _of_sequence(source, value, order, problem)


def _of_text(source: str, text: str, order: str, problem: Problem) -> Iterator[Reading]:
    for label in _once(labels.listings(text)):
        yield from _cells(source, order, label)
    for label in _once(labels.numbers(text)):
        yield from _lengths(source, label)
    yield from _of_sequence(source, text, order, problem)
    if source in ("$returned", "$printed"):
        yield from (Reading(source, *way) for way in product(LENGTHS, [0, -1]))
        yield Reading(source, "message")


def _of_sequence(source: str, value: Any, order: str, problem: Problem) -> Iterator[Reading]:
    """It may list cells or directions, or be a picture of the maze with marks or distances."""
    yield from _cells(source, order)
    yield from (Reading(source, "directions", way) for way in (None, "turned"))
    if rows := answers.picture(value, problem.maze):
        route = problem.shortest or []
        for symbol in [rows[y][x] for x, y in route[1:-1]][:2]:
            if type(symbol) in (int, bool, str) and [*chain(*rows)].count(symbol) <= len(route):
                yield Reading(source, "marks", symbol)
        at_goal = "[$goal0][$goal1]" if order == "rc" else "[$goal1][$goal0]"
        yield from _lengths(source + at_goal)


def _lengths(source: str, label: str | None = None) -> list[Reading]:
    return [Reading(source, kind, label=label) for kind in LENGTHS]


def _cells(source: str, order: str, label: str | None = None) -> list[Reading]:
    other = "xy" if order == "rc" else "rc"
    return [Reading(source, "cells", way, label) for way in (order, other)]


def _once(labelled: Iterable[tuple[str, object]]) -> list[str]:
    """The labels that occur once. Any other belongs to a trace of the search."""
    times = Counter(label for label, _ in labelled)
    return [label for label in times if times[label] == 1][-10:]


def _parts(source: str, value: Any, depth: int) -> Iterator[tuple[str, Any]]:
    """A value, and those that it is made of, each with the expression that gives it."""
    yield source, value
    parts: dict[str, Any] = {}
    if isinstance(value, list) and value and all(isinstance(each, list | str) for each in value):
        parts[f"min({source}, key=len)"] = min(value, key=len)  # it may give every route
    elif isinstance(value, tuple | list):
        if len(value) < 7 and not all(map(as_pair, value)):
            parts = {f"{source}[{at}]": each for at, each in enumerate(value)}
    elif isinstance(value, dict) and all(isinstance(key, str) for key in value):
        parts = {f"{source}[{key!r}]": each for key, each in list(value.items())[:10]}
    elif is_data(value):
        parts = {f"{source}.{name}": each for name, each in attributes(value).items()}
    for name, each in parts.items() if depth else ():
        yield from _parts(name, each, depth - 1)
