"""Rulers: the numbers of the columns and rows, beside a view of a maze."""

from bisect import bisect_left
from typing import NamedTuple

from mazes.core.grid import Cell
from mazes.render import palette as p
from mazes.render.palette import FAINT, KEY, Display, Style
from mazes.render.plan import OVERVIEW, Plan
from mazes.render.square_plan import SquarePlan
from mazes.render.text import Area, Row, Span

_STEPS = [step * 10**power for power in range(8) for step in (1, 2, 5)]


class Rulers(NamedTuple):
    plan: Plan
    origin: Cell  # the numbers of the first column and row

    @property
    def gutter(self) -> int:
        """The columns that the row numbers take."""
        return self._digits(1) + 1

    def added(self, rows: list[Row], window: Area, area: Area, display: Display) -> list[Row]:
        """The rows of a view, with as much of the rulers as the area has room for."""
        ticks = self._ticks(1, window, gap=1)
        numbers = [
            [(str(ticks.get(y, "")).rjust(self.gutter - 1), FAINT), mark]
            for y, mark in enumerate(self._scroll_bar(window))
        ]
        if window.height < area.height:
            rows = [[(self._across(window), FAINT)], *rows]
            numbers.insert(0, [(" " * self.gutter, FAINT)])
        elif self._ends_in_a_wall(window):
            rows = [*rows[:-1], [(self._across(window), Style(p.ink_on(p.WALL, display), p.WALL))]]
        if window.width + self.gutter > area.width:
            return rows
        return [number + row for number, row in zip(numbers, rows, strict=True)]

    def _scroll_bar(self, window: Area) -> list[Span]:
        """Which part of the maze's height is in view, if not all of it is."""
        total, lines = self.plan.characters[1], window.height
        if lines == total:
            return [(" ", FAINT)] * lines
        long = max(1, lines * lines // total)
        first = round(window.y / (total - lines) * (lines - long))
        return [("┃", KEY) if first <= y < first + long else ("│", FAINT) for y in range(lines)]

    def _numbers(self, axis: int) -> range:
        count = self.plan.grid.height if axis else self.plan.grid.width
        return range(self.origin[axis], self.origin[axis] + count)

    def _digits(self, axis: int) -> int:
        return max(len(str(self._numbers(axis)[end])) for end in (0, -1))

    def _ticks(self, axis: int, window: Area, gap: int) -> dict[int, int]:
        """Round numbers that are at least `gap` apart, by their places in the window."""

        def place(number: int) -> int:
            at = number - numbers.start
            column = at % 2 if self.plan.grid.shape == "triangle" else 0  # all point the same way
            return self.plan.place((column, at) if axis else (at, 0))[axis] - window[axis]

        numbers = self._numbers(axis)
        pitch = (place(numbers[-1]) - place(numbers[0])) / max(1, len(numbers) - 1) or gap
        step = next(step for step in _STEPS if step * pitch >= gap)
        first = bisect_left(numbers, 0, key=place)
        shown = numbers[first : bisect_left(numbers, window[axis + 2], key=place)]
        return {place(number): number for number in shown[-shown.start % step :: step]}

    def _across(self, window: Area) -> str:
        line = ""
        for x, number in self._ticks(0, window, self._digits(0) + 1).items():
            first = x - len(str(number)) // 2
            if len(line) <= first <= window.width - len(str(number)):
                line = line.ljust(first) + str(number)
        return line.ljust(window.width)

    def _ends_in_a_wall(self, window: Area) -> bool:
        """Whether the last line shows only the outer wall, which can then carry the numbers."""
        plan = self.plan
        at_bottom = window.y + window.height == plan.characters[1]
        half_line = plan.tall == 2 and plan.size[1] % 2 == 1
        flat = plan.grid.shape == "triangle" or (isinstance(plan, SquarePlan) and plan.wall > 0)
        return at_bottom and half_line and flat and plan.zoom != OVERVIEW
