"""Breakpoints, which may have a condition: "18", or "18 if cost > 30"."""

import re
from collections.abc import Iterable

from mazes.core.errors import MazeError, count
from mazes.debugger.expressions import Expression
from mazes.debugger.trace.cursor import TraceCursor
from mazes.debugger.trace.events import place_at
from mazes.debugger.trace.stand_ins import Unknown
from mazes.debugger.trace.trace import Source

FileLine = tuple[int, int]  # a file's number, and a line


class Breakpoint:
    """Where its condition can't be worked out, it doesn't stop, but `trouble` says so."""

    def __init__(self, line: int, condition: str | None = None) -> None:
        self.line = line
        self.condition = None if condition is None else Expression(condition)
        self.has_worked = False
        self._failed_at: set[int] = set()  # steps
        self._failure = ""  # the first

    def __str__(self) -> str:
        return f"{self.line} if {self.condition.text}" if self.condition else str(self.line)

    def holds(self, cursor: TraceCursor) -> bool:
        try:
            holds = not self.condition or self.condition.is_true(cursor)
        except Unknown as why:
            self._failed_at.add(cursor.step)
            self._failure = self._failure or str(why)
            return False
        self.has_worked = True
        return holds

    @property
    def trouble(self) -> str | None:
        if not self._failure:
            return None
        often = (
            f"failed {count(len(self._failed_at), 'time')}" if self.has_worked else "never worked"
        )
        return f"{often}: {self._failure}"


def parse(text: str, source: Source | None, usual: int | None = None) -> Breakpoint:
    """With a `usual` line, the text may be just a condition. With no source, nothing is checked."""
    if match := re.fullmatch(r"(?is)\s*(\d{1,9})(?:[\s,:]*if\b(.*)|\s*)", text):
        point = Breakpoint(int(match[1]), match[2])
    elif usual:
        point = Breakpoint(usual, re.sub(r"^\s*if\b", "", text))
    else:
        raise MazeError(f'--break needs a line, such as 18 or "18 if cost > 30", not {text!r}.')
    if source:
        point.line = _stop_for(source, point.line)
        if point.condition:
            point.condition.check_names([source], point.line)
    return point


def _stop_for(source: Source, line: int) -> int:
    if stop := source.stop_for(line):
        return stop
    runs = [node.lineno for node in source.statements if source.stop_for(node.lineno)]
    nearest = min(runs, key=lambda other: (abs(other - line), -other), default=1)
    advice = f"The nearest that runs is {nearest}."
    raise MazeError(f"Line {line} of {source.name} has nothing to stop at. {advice}")


def check_recorded(source: Source, line: int) -> None:
    if any(line in lines for lines in source.skipped):
        cure = f"Start with --break {line}, and no --skip for it."
        raise MazeError(f"Line {line} is in a function that is skipped, as one step. {cure}")


class Stops:
    """Some breakpoints, by where they stop."""

    def __init__(self, points: Iterable[tuple[FileLine, Breakpoint]]) -> None:
        self.by_place: dict[int, list[Breakpoint]] = {}
        for (file, line), point in points:
            self.by_place.setdefault(place_at(file, line), []).append(point)

    def are_at(self, cursor: TraceCursor) -> bool:
        return any(point.holds(cursor) for point in self.by_place.get(cursor.place, ()))
