"""The hooks that log each line of a script, its variables, and its calls and returns."""

import _thread
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from types import FrameType, TracebackType
from typing import Any

from mazes.core.step import Step
from mazes.debugger.recorder.changes import ChangeHooks
from mazes.debugger.trace import events
from mazes.debugger.trace.events import EXTRA, PUT, SET, Category, Event

_LINES_A_PIECE = 4000
_CAREFUL = 100  # the first lines are sent one by one, as is any line the first time that it runs


Passage = tuple[int, ...]  # an exception at one call on its way, which keeps neither of them alive


def _mark_of(error: BaseException, here: Any) -> Passage:
    return id(error), id(here), id(here.tb_frame), here.tb_lasti


def _has_passed(error: BaseException, here: TracebackType | None, mark: Passage) -> bool:
    while here and _mark_of(error, here) != mark:
        here = here.tb_next
    return here is not None


class _Thread(threading.local):
    def __init__(self) -> None:
        # For each frame: its id if it can be suspended, and how many `yield from`s led to it.
        self.stack: list[tuple[int, int]] = []
        self.temporaries: dict[int, set[str]] = {}  # by depth


class FrameHooks:
    def __init__(self, changes: ChangeHooks, max_lines: int, on_limit: Callable[[], None]) -> None:
        self.log, self._changes, self.encoder = changes.log, changes, changes.encoder
        self.known, self.encode = self.encoder.known, self.encoder.encode
        self.max_depth = sys.getrecursionlimit()
        self.exceptions = 0
        self._max_lines, self._on_limit = max_lines, on_limit
        self._seen: set[int] = set()
        self._thread = _Thread()
        self._suspended: set[int] = set()
        self._working: set[int] = set()
        self._raising: Passage = ()
        self._hidden_failure: tuple[Passage, int] = (), 0  # in a skipped call, with its place
        self.log.is_in_generator = lambda: any(key for key, _ in self._thread.stack[-1:])

    # Lines

    def line(self, place: int) -> None:
        log = self.log
        if log.lines < log.check_at and place in self._seen:
            log.lines += 1
            log.add(place)
        elif log.hides(thread := _thread.get_ident()):
            if log.weight > 2**20 or len(log.unsent) > _LINES_A_PIECE:
                log.flush()
        elif thread not in log.quiet:
            self._checkpoint(place)

    def _checkpoint(self, place: int) -> None:
        if self.log.lines >= self._max_lines:
            self._on_limit()
        thread = self._thread
        for name in thread.temporaries.pop(len(thread.stack), ()):
            self.log.add((events.UNSET, name))
        self.log.lines += 1
        self.log.add(place)
        # What is not sent is lost if the line never ends, or kills the process.
        due = len(self.log.unsent) > _LINES_A_PIECE or self.log.weight > 2**20
        if due or self.log.lines < _CAREFUL or place not in self._seen:
            self._seen.add(place)
            self.log.flush()
            self.encoder.sweep()
        if not thread.temporaries and self.log.lines >= _CAREFUL:
            self.log.check_at = min(self.log.lines + _LINES_A_PIECE, self._max_lines)

    def line_of_generator(self, place: int) -> None:
        self._wake(sys._getframe(1))
        self.line(place)

    # Variables

    def unset(self, name: str) -> None:
        self.log.add((events.UNSET, name))

    def set_temporary(self, name: str, value: Any) -> bool:
        thread = self._thread
        if thread.stack:
            thread.temporaries.setdefault(len(thread.stack), set()).add(name)
            self.log.check_at = 0
            self.log.add((SET, name, self.encode(value)))
        return True

    def set_global(self, name: str) -> None:
        names = sys._getframe(1).f_globals
        known = self.known.get(id(names)) or self.encoder.meet(names, Category.NAMES)
        if name in names:
            known.copy = None
            self.log.add((PUT, known.address, name, self.encode(names[name])))
        else:
            self._changes.drop(known, name)

    def check_globals(self) -> None:
        self._changes.check(sys._getframe(1).f_globals)

    def set_shared(self, name: str, closure: Any) -> None:
        self._share(name, closure.__closure__[0])

    def _share(self, name: str, cell: Any) -> bytes:
        known = self.encoder.meet(cell, Category.NAMES)
        try:
            value = cell.cell_contents
        except ValueError:
            self._changes.drop(known, name)
        else:
            self._changes.put(known, name, value)
        return known.address

    # Frames

    def enter_module(self, function: int) -> None:
        names = self.encoder.meet(sys._getframe(1).f_globals, Category.NAMES)
        self._thread.stack.append((0, 0))
        self.log.add((events.ENTER, function, (), names.address))

    def enter(
        self, function: int, arguments: Any, closure: Any, suspends: bool, works: bool
    ) -> None:
        """`works` is for a generator that may be a search: its caller's skipping leaves it out."""
        stack = self._thread.stack
        if len(stack) >= self.max_depth:  # Python's own limit is higher, to make room for us
            raise RecursionError("maximum recursion depth exceeded")
        shared = None
        if closure:
            shared = {}
            for name, cell in zip(closure.__code__.co_freevars, closure.__closure__, strict=True):
                known = self.known.get(id(cell))
                shared[name] = known.address if known else self._share(name, cell)
        event = events.ENTER, function, list(map(self.encode, arguments)), shared
        if suspends:
            frame = sys._getframe(1)
            (self._working.add if works else self._working.discard)(id(frame))
            self._stack_up(id(frame), self._wake_callers(frame))
        else:
            stack.append((0, 0))
        self.log.add(event)

    def result(self, value: Any) -> Any:
        self.log.add((events.RETURN, self.encode(value)))
        return value

    def raised(self, file: int) -> None:
        """An exception is leaving a frame. In the first that it leaves, that is a step."""
        error: Any = sys.exception()
        here = error.__traceback__
        if here is None or isinstance(error, GeneratorExit | StopIteration):
            return
        self._wake(sys._getframe(1))
        place = events.place_at(file, here.tb_lineno or 0)
        if self.log.hides(_thread.get_ident()):
            self._fail_in_hiding(error, place)
            return
        if not self.has_reported(error):
            self.exceptions += 1
            self.log.add((events.RAISE, self.words_for(error), self.exceptions))
            self.log.add(EXTRA | self._first_place(error, place))
        self._raising = _mark_of(error, here)

    # Skipped calls

    def hide(self, value: Any) -> Any:
        self.log.hide(id(sys._getframe(1)))
        return value

    def show(self, value: Any) -> Any:
        self.log.show(id(sys._getframe(1)))
        return value

    def failed_in_hiding(self, file: int) -> None:
        error: Any = sys.exception()
        if here := error.__traceback__:
            self._fail_in_hiding(error, events.place_at(file, here.tb_lineno or 0))

    def _fail_in_hiding(self, error: BaseException, place: int) -> None:
        """It becomes a step once it reaches a recorded call, but it keeps its own line."""
        self._hidden_failure = _mark_of(error, error.__traceback__), self._first_place(error, place)

    def _first_place(self, error: BaseException, place: int) -> int:
        mark, earlier = self._hidden_failure
        return earlier if _has_passed(error, error.__traceback__, mark) else place

    def has_reported(self, error: BaseException) -> bool:
        return _has_passed(
            error, error.__traceback__ and error.__traceback__.tb_next, self._raising
        )

    def words_for(self, error: BaseException) -> str:
        message = ""
        with suppress(Exception):
            message = self.log.quietly(str, error)[:2000]
        return f"{type(error).__name__}: {message}" if message else type(error).__name__

    def leave(self) -> None:
        if self._suspended:
            self._wake(sys._getframe(1))
        self._pop((events.LEAVE,))

    def _pop(self, event: Event) -> None:
        thread = self._thread
        if thread.temporaries:
            for name in thread.temporaries.pop(len(thread.stack), ()):
                self.log.add((events.UNSET, name))
        if thread.stack:
            self.log.add(event)
            key, callers = thread.stack.pop()
            self._stack_down(key)
            for _ in range(callers):
                key, _ = thread.stack.pop()
                self._stack_down(key)
                self._suspended.add(key)
                self.log.add((events.SUSPEND, key, False))

    def _stack_down(self, key: int) -> None:
        if key and self.log.hidden and key in self._working:
            self.log.show(key)

    def suspend(self, value: Any) -> Any:
        key, stack = id(sys._getframe(1)), self._thread.stack
        if stack and stack[-1][0] == key:
            self._suspended.add(key)
            self._pop((events.SUSPEND, key, type(value) is Step))
        return value

    def resume(self, value: Any) -> Any:
        self._wake(sys._getframe(1))
        return value

    def _wake(self, frame: FrameType) -> None:
        if id(frame) in self._suspended:
            self._push(id(frame), self._wake_callers(frame))

    def _wake_callers(self, frame: Any) -> int:
        """Frames in a `yield from` or an `await` go on without running any hook."""
        if id(frame.f_back) not in self._suspended:
            return 0
        keys = []
        while id(frame := frame.f_back) in self._suspended:
            keys.append(id(frame))
        for key in reversed(keys):
            self._push(key, 0)
        return len(keys)

    def _push(self, key: int, callers: int) -> None:
        self._suspended.discard(key)
        self._stack_up(key, callers)
        self.log.add((events.RESUME, key))

    def _stack_up(self, key: int, callers: int) -> None:
        self._thread.stack.append((key, callers))
        if self.log.hidden and key in self._working:
            self.log.hide(key, hides=False)
