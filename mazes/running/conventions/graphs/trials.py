"""The usual ways to take a graph, for a function that its script never calls."""

from collections.abc import Iterator
from itertools import permutations
from math import inf

from mazes.recognise import graph_forms
from mazes.recognise.graph_forms import EdgeList
from mazes.running.conventions.functions import Function
from mazes.running.conventions.graphs.calls import GraphCall, GraphHole
from mazes.running.conventions.graphs.samples import GraphSetting
from mazes.running.conventions.graphs.templates import GraphGuess

# The plainest first, since a search that needs no weights can't tell whether it was given any.
_USUAL = [
    {"A": ["B"], "B": ["A"]},
    {"A": {"B": 2}, "B": {"A": 2}},
    {"A": [("B", 2)], "B": [("A", 2)]},
    {"A": [(2, "B")], "B": [(2, "A")]},
    [[1, 2, 3], [0], [0], [0]],
    [[(1, 5)], [(0, 5)]],
    [[0, 2, 0, 0], [2, 0, 3, 0], [0, 3, 0, 4], [0, 0, 4, 0]],
    [[0, 2, inf, inf], [2, 0, 3, inf], [inf, 3, 0, 4], [inf, inf, 4, 0]],
    [(0, 1, 2.5), (1, 2, 2.5)],
    [(2.5, 0, 1), (2.5, 1, 2)],
    [(0, 1), (1, 2), (2, 3)],
]


def guesses(function: Function, is_for_order: bool, directed: bool | None) -> Iterator[GraphGuess]:
    """With no graph of its own to go by, its graphs are undirected unless they must not be."""
    owner, _, method = function.name.partition(".")
    if function.constructor or not 1 <= len(function.parameters) <= 4:
        return
    callee = f"{owner}().{method}" if method else owner
    for example in _USUAL:
        found = next(graph_forms.readings(example))
        is_list = isinstance(found.form, EdgeList)
        directions = [False, True] if is_list else [False]
        if is_for_order or directed is not None:
            directions = [is_for_order or bool(directed)]
        holes = {"hole0": GraphHole(found.form, not is_list)}
        for arguments in _arguments(len(function.parameters), type(found.vertices[0]) is int):
            for is_directed in directions:
                setting = GraphSetting(
                    tuple(sorted(found.vertices)),
                    is_directed,
                    found.is_weighted,
                    acyclic=is_for_order,
                    lone_vertices=not is_list or "$n" in arguments,
                    has_start="$start" in arguments,
                    has_goal="$goal" in arguments,
                )
                expression = f"{callee}({', '.join(arguments)})"
                setup = ("graph = $hole0",)
                yield GraphGuess(
                    GraphCall(function.name, setup, expression, holes, setting, ("graph",)), None
                )


def _arguments(number: int, is_numbered: bool) -> Iterator[list[str]]:
    for size in [[], ["$n"]] if is_numbered else [[]]:
        if 0 <= (ends := number - 1 - len(size)) <= 2:
            groups = filter(None, [["graph"], size, ["$start", "$goal"][:ends]])
            yield from (
                [part for group in order for part in group] for order in permutations(groups)
            )
