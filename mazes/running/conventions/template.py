"""Turning a call that the script made into a template, which can be filled in for other mazes."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice, product
from math import inf
from typing import Any

from mazes.core.grid import Cell
from mazes.recognise.values import as_pair
from mazes.running.conventions import grids
from mazes.running.conventions.convention import GridStyle, Hints, our_cell
from mazes.running.conventions.functions import Made
from mazes.running.conventions.grids import Sample

START, GOAL = ("$start0", "$start1"), ("$goal0", "$goal1")


class Template:
    """A call's values as expressions, with a numbered hole for each whole number in them."""

    def __init__(self, sample: Sample | None) -> None:
        self.sample = sample
        self.numbers: list[int] = []
        self.pairs: list[int] = []  # each hole that may begin a cell
        self.has_costs = False  # whether it has a table of them beside the maze, which is made even
        self._cells: set[int] = set()  # those of them that plainly do

    def run(self, values: list[Any]) -> list[str]:
        """The expressions of values that stand side by side."""
        found = []
        for at, value in enumerate(values):
            if at and type(value) is int and type(values[at - 1]) is int:
                self.pairs.append(len(self.numbers) - 1)
            found.append(self._expression(value))
        return found

    def _expression(self, value: Any) -> str:
        if type(value) is int:
            self.numbers.append(value)
            return f"{{{len(self.numbers) - 1}}}"
        if isinstance(value, Made):
            return f"{value.kind}({', '.join(self.run(value.arguments))})"
        if isinstance(value, tuple | list | complex) and (cell := as_pair(value)):
            self._cells.add(len(self.numbers))
            numbers = ", ".join(self.run(list(cell)))
            return f"complex({numbers})" if isinstance(value, complex) else _like(value, numbers)
        sample = grids.recognise(value)
        if sample and sample == self.sample:
            return "$grid"
        if isinstance(value, dict) and value and all(map(_is_cost_of_cell, value.items())):
            self.has_costs = True
            return "{{(a, b): 1 for n in [$width + $height] for a in range(n) for b in range(n)}}"
        if sample and self.sample and sample.size == self.sample.size:
            self.has_costs |= len(set(chain(*sample.rows))) > 2
            return _blank_table(sample)
        return _route_begun(value) or _literal(value)

    def pair_at(self, hole: int) -> Cell:
        return self.numbers[hole], self.numbers[hole + 1]

    def fill(self, expressions: list[str], roles: dict[int, str]) -> tuple[str, ...]:
        """A hole that has no role keeps its number."""
        holes = [roles.get(at, number) for at, number in enumerate(self.numbers)]
        return tuple(each.format(*holes) for each in expressions)

    def ends(self, passed: int, hints: Hints) -> Iterator[tuple[int, int, GridStyle]]:
        """The holes at which the start and the goal may begin (-1 for none), and in what style."""
        assert self.sample
        sample, own = self.sample, self.sample.style
        styles = [own._replace(order=hints.order or own.order)]
        if own.form in ("lists", "strings", "text", "file", "array"):
            styles = [own._replace(order=order, origin=n) for n in (0, 1) for order in hints.orders]
        inside = [(style, self._holes_inside(sample, style)) for style in styles]
        cells = {hole for hole in self._cells if hole < passed}
        both_passed = any(len(cells.intersection(holes)) > 1 for _, holes in inside)
        choices = []
        for style, holes in inside:
            for start, goal in product(holes[:6] + ([] if both_passed else [-1]), repeat=2):
                missing = [start, goal].count(-1)
                if (missing or abs(start - goal) > 1) and not (style.origin and missing == 2):
                    rank = missing, start >= passed, goal >= passed, start < 0, start > goal >= 0
                    choices.append((rank, start, goal, style))
        for _, start, goal, style in sorted(choices, key=lambda each: each[0]):
            yield start, goal, style

    def _holes_inside(self, sample: Sample, style: GridStyle) -> list[int]:
        """Those at which a cell of the sample begins, if cells are written in this style."""
        width, height = (inf, inf) if style.form in ("walls", "graph") else sample.size
        cells = ((hole, our_cell(style, self.pair_at(hole))) for hole in self.pairs)
        return [hole for hole, (x, y) in cells if 0 <= x < width and 0 <= y < height]

    def sizes(self, taken: dict[int, str]) -> Iterator[dict[int, str]]:
        """Which of the other numbers are the maze's height or width, or its last row or column."""
        options: dict[int, list[Any]] = {}
        for hole, number in enumerate(self.numbers):
            if hole not in taken and number > 1 and (names := self._sizes_equal_to(number)):
                options[hole] = [*names, number]

        def unlikely(choice: tuple[Any, ...]) -> int:
            named = [each for each in choice if isinstance(each, str)]
            return 2 * (len(choice) - len(set(named))) + sum("-" in each for each in named)

        for choice in sorted(islice(product(*options.values()), 500), key=unlikely)[:8]:
            yield dict(zip(options, choice, strict=True))

    def _sizes_equal_to(self, number: int) -> list[str]:
        if not self.sample:
            return ["$height", "$width"]
        width, height = self.sample.size
        if self.sample.style.form == "walls" and number >= min(width, height) - 1:
            return ["$width", "$height", "$width - 1", "$height - 1"]  # it shows no edge
        meant = {"$height": height, "$width": width}
        meant |= {"$height - 1": height - 1, "$width - 1": width - 1}
        return [name for name, value in meant.items() if value == number]


def _like(cell: Any, numbers: str) -> str:
    """The numbers, in the same brackets as this cell."""
    return f"[{numbers}]" if isinstance(cell, list) else f"({numbers})"


def _blank_table(sample: Sample) -> str:
    """One of the maze's size, filled with the commonest entry of this one."""
    [(blank, _)] = Counter(chain(*sample.rows)).most_common(1)
    blank = "float('inf')" if blank == inf else repr(blank)
    rows = f"[[{blank}] * $width for _ in range($height)]"
    return f"__import__('numpy').array({rows})" if sample.style.form == "array" else rows


def _route_begun(value: Any) -> str | None:
    """A list or set of one cell is taken to hold the start."""
    if not (isinstance(value, list | set) and len(value) == 1 and as_pair(*value)):
        return None
    start = _like(next(iter(value)), ", ".join(START))
    return f"[{start}]" if isinstance(value, list) else f"set([{start}])"


def _literal(value: Any) -> str:
    """The value as it is, with nothing in it that could be taken for a hole."""
    source = value.__name__ if callable(value) and hasattr(value, "__name__") else repr(value)
    if isinstance(value, float):
        source = f"float('{value}')"
    return source.replace("{", "{{").replace("}", "}}").replace("$", "$$")


def _is_cost_of_cell(item: tuple[Any, Any]) -> bool:
    cell, cost = item
    return bool(as_pair(cell)) and type(cost) in (int, float) and 0 < cost < 1000
