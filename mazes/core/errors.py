"""The error types, and helpers that word their messages."""

import reprlib
from collections.abc import Iterable
from enum import Enum, auto
from typing import Any


class MazeError(Exception):
    """Something that the user can put right. The message names the cause and the cure."""


class Flaw(Enum):
    """The ways in which an algorithm can go wrong."""

    # A route that can't be walked
    EMPTY = auto()
    BACKWARDS = auto()
    WRONG_START = auto()
    WRONG_GOAL = auto()
    OUTSIDE = auto()
    WALL = auto()
    CORNER = auto()
    TWICE = auto()
    JUMP = auto()
    # An answer that is not true, or not the best
    MISSED = auto()  # it found no route, and there is one
    PHANTOM = auto()  # it found a route, and there is none
    TOO_LONG = auto()
    TOO_SHORT = auto()
    TOO_COSTLY = auto()
    MISCOUNTED = auto()  # the length that it gave is not that of its route, or of any
    DIFFERENT = auto()  # from the answer of a reference
    NOT_A_TREE = auto()
    UNSTABLE = auto()  # one seed gave two mazes
    # No answer
    UNUSABLE = auto()  # it could not be loaded, or not be given this maze
    UNREADABLE = auto()
    GAVE_UP = auto()
    CRASH = auto()  # it raised an exception
    DIED = auto()  # its process ended
    OUT_OF_STEPS = auto()
    OUT_OF_LINES = auto()
    OUT_OF_TIME = auto()
    WAITS = auto()  # for what can't come
    SLOW = auto()  # it ran out of lines, but would have ended
    SKIPPED = auto()  # it was not tried, as it did not finish easier mazes


class Fault(MazeError):
    """An algorithm failed: it crashed, ran for ever, or returned something that is no route."""

    def __init__(
        self, message: str, flaw: Flaw = Flaw.CRASH, trace: str = "", exception: str = ""
    ) -> None:
        super().__init__(message)
        self.flaw = flaw
        self.trace = trace  # the frames of the user's own file, if it raised
        self.exception = exception  # the name of what it raised

    def plain(self) -> "Fault":
        """A copy without a traceback, which can be sent to another process."""
        return Fault(str(self), self.flaw, self.trace, self.exception)


class BadArgument(MazeError, TypeError, ValueError):
    """A program passed the library something of the wrong type or value."""


class GaveUp(Exception):
    """Raised by a solver that stops without having proved that there is no route."""


class Cycle(Exception):
    """Raised by a solver that has found a cycle, which shows that there is no answer."""

    def __init__(self, vertices: list[Any]) -> None:
        self.vertices = vertices  # the last is the first again


def unknown(what: str, name: object, names: Iterable[str]) -> MazeError:
    return MazeError(f"There is no {what} called {name!r}. Choose from: {', '.join(names)}.")


def wrong(name: str, value: object, wanted: str) -> BadArgument:
    return BadArgument(f"The {name} can't be {reprlib.repr(value)}. Give {wanted}.")


def count(number: int, noun: str, plural: str = "") -> str:
    """A number with its noun: '1 move', '1,200 moves'."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def amount(cost: float) -> str:
    """A cost as it is shown: '1,200', or '4.24' with diagonal moves."""
    if abs(cost) < 1 or abs(cost) >= 1e15:  # as a graph's weights may be
        return f"{cost:.3g}"
    return f"{cost:,.2f}".rstrip("0").rstrip(".")


def plain_amount(cost: float) -> str:
    """The same with no commas, for where room is short."""
    return amount(cost).replace(",", "")
