"""The events that have been recorded, which are sent to the parent a piece at a time."""

import _thread
import sys
import threading
from collections.abc import Callable
from types import FunctionType, MethodType
from typing import Any

from mazes.debugger.trace import events
from mazes.debugger.trace.events import Event
from mazes.debugger.trace.pieces import pack

_EVENTS_A_PIECE = 20_000
_NEVER_IN_HIDING = events.READ, events.READ2, events.RETURN, events.RAISE
_OF_A_CALL = events.SET, events.UNSET, events.ENTER, events.LEAVE


def _pause_tracers() -> list[tuple[Callable[[Any], None], Any]]:
    """One of the script's own would log faster than we could pack. Those in C log nothing."""
    both = (sys.settrace, sys.gettrace()), (sys.setprofile, sys.getprofile())
    own = [(restore, it) for restore, it in both if type(it) in (FunctionType, MethodType)]
    for restore, _ in own:
        restore(None)
    return own


class EventLog:
    """Call `add` with an event. That is a bare append, until something needs more care."""

    def __init__(self, send: Callable[[Any], None]) -> None:
        self.unsent: list[Event] = []
        self.add: Callable[[Event], None] = self.unsent.append
        self.weight = 0  # bytes, of the objects in what is unsent
        self.lines = 0
        self.check_at = 0  # the number of lines at which to see whether it is time to send
        self._send = send
        self._sending, self._switching = threading.RLock(), threading.RLock()
        self._main = self._running = _thread.get_ident()
        self.quiet: set[int] = set()  # threads in which we are calling the script's code
        self.has_threads = self._packing = False
        # The skipped calls that are running, and the generators in them that are not skipped.
        self.hidden: dict[int, tuple[int, bool]] = {}  # each with its thread, and which it is
        self.is_in_generator: Callable[[], bool] = lambda: False

    def weigh(self, size: int) -> None:
        self.weight += size
        if self.weight > 2**21:
            self.check_at = 0

    def flush(self) -> None:
        with self._sending:
            if self._packing:  # a __del__ has run in the middle of it
                return
            self._packing = True
            paused = _pause_tracers()
            try:
                for _ in range(0, len(self.unsent), _EVENTS_A_PIECE):
                    batch = self.unsent[:_EVENTS_A_PIECE]
                    piece = pack(batch, self.weight)
                    del self.unsent[: len(batch)]
                    self.weight = 0
                    self._send(piece)
            finally:
                self._packing = False
                for restore, tracer in paused:
                    restore(tracer)

    def print(self, text: str, standard: bool) -> None:
        self.unsent.append((events.PRINT, text, standard))
        self.weigh(2 * len(text))

    def stop(self) -> None:
        """Record no more, as in the copy that a fork makes."""
        self.quiet.add(_thread.get_ident())
        self._sending, self._switching = threading.RLock(), threading.RLock()
        self.expect_threads()

    def expect_threads(self) -> None:
        self.has_threads, self.add = True, self._add_carefully

    def _add_carefully(self, event: Event) -> None:
        thread = _thread.get_ident()
        if thread not in self.quiet and not (self.hidden and self._is_hidden(thread, event)):
            with self._switching:
                if thread != self._running:
                    self._running = thread
                    self.unsent.append((events.THREAD, 0 if thread == self._main else thread))
                self.unsent.append(event)
        elif type(event) is int:
            self.lines -= 1

    def _is_hidden(self, thread: int, event: Event) -> bool:
        """A skipped call's changes are kept. So are its generators, which may outlast it."""
        if not self.hides(thread):
            return False
        if type(event) is int or event[0] in _NEVER_IN_HIDING:
            return True
        return event[0] in _OF_A_CALL and not self.is_in_generator()

    def hides(self, thread: int) -> bool:
        """Whether its lines are left out. A search that is drawn as it yields its cells is not."""
        calls = [hides for owner, hides in list(self.hidden.values()) if owner == thread]
        return bool(calls) and calls[-1]

    def hide(self, call: int, hides: bool = True) -> None:
        self.hidden[call] = _thread.get_ident(), hides
        self.add = self._add_carefully

    def show(self, call: int) -> None:
        self.hidden.pop(call, None)
        self._relax()

    def _relax(self) -> None:
        if not (self.has_threads or self.hidden or self.quiet):
            self.add = self.unsent.append

    def quietly(self, function: Callable[..., Any], *arguments: Any) -> Any:
        """Call something that may run the script's own `__hash__` or `__repr__`, unrecorded."""
        thread = _thread.get_ident()
        if thread in self.quiet:
            return function(*arguments)
        self.quiet.add(thread)
        self.add = self._add_carefully
        try:
            return function(*arguments)
        finally:
            self.quiet.discard(thread)
            self._relax()
