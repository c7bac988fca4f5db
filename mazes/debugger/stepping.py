"""Ways to move a cursor by more than a line. `direction` is 1 or -1.

Each is an iterator that yields every few milliseconds, so that a screen can answer keys on the way.
Each stops at either end of the trace.
"""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from mazes.debugger.breakpoints import Stops
from mazes.debugger.trace.cursor import TraceCursor

if TYPE_CHECKING:
    from mazes.debugger.picture import Picture


def until(cursor: TraceCursor, direction: int, there: Callable[[], bool]) -> Iterator[None]:
    while 0 <= cursor.step + direction < cursor.trace.steps:
        cursor.seek(cursor.step + direction)
        if there():
            return
        if cursor.step % 1000 == 0:
            yield


def over(cursor: TraceCursor, direction: int) -> Iterator[None]:
    """To the next line of this call, or of its caller."""
    return _to_depth(cursor, direction, len(cursor.state.stack))


def out(cursor: TraceCursor, direction: int) -> Iterator[None]:
    """To the caller: after this call, or before it."""
    return _to_depth(cursor, direction, len(cursor.state.stack) - 1)


def _to_depth(cursor: TraceCursor, direction: int, depth: int) -> Iterator[None]:
    state = cursor.state
    thread, depth = state.thread, depth if state.stack else 1
    return until(cursor, direction, lambda: len(state.stack) <= depth and state.thread == thread)


def to_breakpoint(cursor: TraceCursor, direction: int, stops: Stops) -> Iterator[None]:
    """To one of these, or to the line after a `breakpoint()`."""
    pauses = set(cursor.trace.pauses)
    return until(cursor, direction, lambda: stops.are_at(cursor) or cursor.step in pauses)


def to_change(picture: "Picture", direction: int) -> Iterator[None]:
    """To where the layers or the maze are not as they are here."""
    before = picture.signature()
    return until(picture.cursor, direction, lambda: picture.signature() != before)
