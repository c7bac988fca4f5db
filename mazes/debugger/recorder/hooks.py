"""What rewritten code calls. Each hook adds to the log, which is sent a piece at a time."""

import _thread
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from types import FrameType, FunctionType
from typing import Any

from mazes.core.step import Step
from mazes.debugger.recorder.calls import Calls
from mazes.debugger.recorder.encoding import NUMBERS, Things
from mazes.debugger.recorder.own_text import own_text
from mazes.debugger.trace import events
from mazes.debugger.trace.events import EXTRA, FILE_SHIFT, NAMES, OWN_REPR, PUT, SET, Event

_LINES_A_PIECE = 4000
_EVENTS_A_PIECE = 20_000
_CAREFUL = 100  # the first lines are sent one by one, as is any line the first time that it runs


class _Thread(threading.local):
    def __init__(self) -> None:
        # For each frame: its id if it can be suspended, and how many `yield from`s led to it.
        self.stack: list[tuple[int, int]] = []
        self.temporaries: dict[int, set[str]] = {}  # by depth


class Hooks(Calls):
    """Those for lines, names and frames. It inherits those for objects and for calls."""

    def __init__(self, send: Callable[[Any], None], max_lines: int) -> None:
        self._events: list[Event] = []
        super().__init__(Things(self._events.append, self._is_own), self._events.append)
        self.things.quietly, self.things.on_object = self.quietly, self._note_repr
        self.things.on_heavy = self._check_soon
        self.files, self.reporting = {}, set()
        self.lines = 0
        self.max_depth = sys.getrecursionlimit()
        self.exceptions = 0
        self.on_limit: Callable[[], None] = lambda: None
        self._send, self._max_lines = send, max_lines
        self._check_at = 0
        self._seen: set[int] = set()
        self._thread = _Thread()
        self._suspended: set[int] = set()
        self._raising: tuple[int, ...] = ()
        self._sending, self._switching = threading.RLock(), threading.RLock()
        self._main = self._running = _thread.get_ident()
        self._quiet: set[int] = set()  # threads in which we are calling the script's code
        self._threaded = self._packing = False

    # Sending

    def flush(self) -> None:
        with self._sending:
            if self._packing:  # a __del__ has run in the middle of it
                return
            self._packing = True
            try:
                for _ in range(0, len(self._events), _EVENTS_A_PIECE):
                    batch = self._events[:_EVENTS_A_PIECE]
                    piece = events.pack(batch, self.things.weight)
                    del self._events[: len(batch)]
                    self.things.weight = 0
                    self._send(piece)
            finally:
                self._packing = False

    def _check_soon(self) -> None:
        self._check_at = 0

    def print(self, text: str, standard: bool) -> None:
        self._events.append((events.PRINT, text, standard))
        self.things.weigh(2 * len(text))

    def stop(self) -> None:
        """Record no more, as in the copy that a fork makes."""
        self._quiet.add(_thread.get_ident())
        self._sending, self._switching = threading.RLock(), threading.RLock()
        self.expect_threads()

    def expect_threads(self) -> None:
        self._threaded, self.log = True, self._log_carefully

    def _log_carefully(self, event: Event) -> None:
        thread = _thread.get_ident()
        if thread not in self._quiet:
            with self._switching:
                if thread != self._running:
                    self._running = thread
                    self._events.append((events.THREAD, 0 if thread == self._main else thread))
                self._events.append(event)
        elif type(event) is int:
            self.lines -= 1

    def quietly(self, function: Callable[..., Any], *arguments: Any) -> Any:
        """Call something that may run the script's own `__hash__` or `__repr__`, unrecorded."""
        thread = _thread.get_ident()
        if thread in self._quiet:
            return function(*arguments)
        self._quiet.add(thread)
        self.log = self._log_carefully
        try:
            return function(*arguments)
        finally:
            self._quiet.discard(thread)
            if not self._threaded:
                self.log = self._events.append

    # Lines

    def line(self, place: int) -> None:
        if self.lines < self._check_at and place in self._seen:
            self.lines += 1
            self.log(place)
        elif _thread.get_ident() not in self._quiet:
            self._checkpoint(place)

    def _checkpoint(self, place: int) -> None:
        if self.lines >= self._max_lines:
            self.on_limit()
        thread = self._thread
        for name in thread.temporaries.pop(len(thread.stack), ()):
            self.log((events.UNSET, name))
        self.lines += 1
        self.log(place)
        # What is not sent is lost if the line never ends, or kills the process.
        due = len(self._events) > _LINES_A_PIECE or self.things.weight > 2**20
        if due or self.lines < _CAREFUL or place not in self._seen:
            self._seen.add(place)
            self.flush()
            self.things.sweep()
        if not thread.temporaries and self.lines >= _CAREFUL:
            self._check_at = min(self.lines + _LINES_A_PIECE, self._max_lines)

    def line_of_generator(self, place: int) -> None:
        self._wake(sys._getframe(1))
        self.line(place)

    # Variables

    def set_local(self, name: str, value: Any) -> None:
        self.log((SET, name, value if type(value) in NUMBERS else self.encode(value)))

    def unset(self, name: str) -> None:
        self.log((events.UNSET, name))

    def set_temporary(self, name: str, value: Any) -> bool:
        thread = self._thread
        if thread.stack:
            thread.temporaries.setdefault(len(thread.stack), set()).add(name)
            self._check_at = 0
            self.log((SET, name, self.encode(value)))
        return True

    def set_global(self, name: str) -> None:
        names = sys._getframe(1).f_globals
        known = self.known.get(id(names)) or self.things.meet(names, NAMES)
        if name in names:
            known.copy = None
            self.log((PUT, known.address, name, self.encode(names[name])))
        else:
            self.drop(known, name)

    def check_globals(self) -> None:
        self.check(sys._getframe(1).f_globals)

    def set_shared(self, name: str, closure: Any) -> None:
        self._share(name, closure.__closure__[0])

    def _share(self, name: str, cell: Any) -> bytes:
        known = self.things.meet(cell, NAMES)
        try:
            value = cell.cell_contents
        except ValueError:
            self.drop(known, name)
        else:
            self.put(known, name, value)
        return known.address

    # Frames

    def enter_module(self, function: int) -> None:
        names = self.things.meet(sys._getframe(1).f_globals, NAMES)
        self._thread.stack.append((0, 0))
        self.log((events.ENTER, function, (), names.address))

    def enter(self, function: int, arguments: Any, closure: Any, suspends: bool) -> None:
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
            stack.append((id(frame), self._wake_callers(frame)))
        else:
            stack.append((0, 0))
        self.log(event)

    def result(self, value: Any) -> Any:
        self.log((events.RETURN, self.encode(value)))
        return value

    def raised(self, file: int) -> None:
        """An exception is leaving a frame. In the first that it leaves, that is a step."""
        error: Any = sys.exception()
        here = error.__traceback__
        if here is None or isinstance(error, GeneratorExit | StopIteration):
            return
        self._wake(sys._getframe(1))
        if not self.has_reported(error):
            self.exceptions += 1
            self.log((events.RAISE, self.words_for(error), self.exceptions))
            self.log(EXTRA | file << FILE_SHIFT | (here.tb_lineno or 0))
        self._raising = id(error), id(here), id(here.tb_frame), here.tb_lasti

    def has_reported(self, error: BaseException) -> bool:
        here = error.__traceback__
        while here := here and here.tb_next:
            if self._raising == (id(error), id(here), id(here.tb_frame), here.tb_lasti):
                return True
        return False

    def words_for(self, error: BaseException) -> str:
        message = ""
        with suppress(Exception):
            message = self.quietly(str, error)[:2000]
        return f"{type(error).__name__}: {message}" if message else type(error).__name__

    def leave(self) -> None:
        if self._suspended:
            self._wake(sys._getframe(1))
        self._pop((events.LEAVE,))

    def _pop(self, event: Event) -> None:
        thread = self._thread
        if thread.temporaries:
            for name in thread.temporaries.pop(len(thread.stack), ()):
                self.log((events.UNSET, name))
        if thread.stack:
            _, callers = thread.stack.pop()
            self.log(event)
            for _ in range(callers):
                key, _ = thread.stack.pop()
                self._suspended.add(key)
                self.log((events.SUSPEND, key, False))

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
        self._thread.stack.append((key, callers))
        self.log((events.RESUME, key))

    def _is_own(self, kind: type) -> bool:
        module = getattr(kind, "__module__", None)
        if type(module) is str and getattr(sys.modules.get(module), "__file__", 0) in self.files:
            return True
        functions = [each for each in vars(kind).values() if type(each) is FunctionType]
        if any(each.__code__.co_filename in self.files for each in functions):
            return True
        return type(module) is str and module not in sys.modules

    def _note_repr(self, thing: Any) -> None:
        method, known = type(thing).__repr__, self.known.get(id(thing))
        if known and type(method) is FunctionType and method.__code__.co_filename in self.files:
            self.log((PUT, known.address, OWN_REPR, self.quietly(own_text, thing)))
