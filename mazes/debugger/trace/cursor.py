"""A position in a trace, with the script's variables and output at that step."""

import pickle
import re
import time
from collections.abc import Container, Iterator
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

from mazes.debugger.trace import events
from mazes.debugger.trace.describe import brief, key_text, members, with_names
from mazes.debugger.trace.events import Category, Event, LongText, Named, Opaque, Value
from mazes.debugger.trace.objects import CallFrame
from mazes.debugger.trace.state import State
from mazes.debugger.trace.trace import Trace

_DEFINITIONS = {"function", "builtin_function_or_method", "module", "type", "EnumType", "ABCMeta"}
_DEFINITIONS |= {"_SpecialForm", "_SpecialGenericAlias", "_TupleType", "_lru_cache_wrapper"}
_TERMINAL_CODE = re.compile(r"\x1b\[[\d;?]*[A-Za-z]")  # sets a colour or moves the cursor


def without_colours(printed: str) -> str:
    return _TERMINAL_CODE.sub("", printed)


class Variable(NamedTuple):
    name: str
    text: str
    changed: bool  # by the line that has just run
    opens: bool
    key: Value  # its recorded value
    kind: str  # the name of its type
    size: int | None  # of a container

    @property
    def is_definition(self) -> bool:
        """Whether it is a function, class or module, which a list of variables may leave out."""
        return self.kind in _DEFINITIONS


class TraceCursor:
    """It stands before a step's line has run. Moving costs only the events in between."""

    def __init__(self, trace: Trace, state: State | None = None) -> None:
        self.trace = trace
        self.state = state or State(trace.functions)
        self.place = 0
        self._piece = -1
        self._events: list[Event] = []
        self._undo: list[Any] = []  # for each event of this piece that has been applied
        self._earlier: list[bytes] = []  # the same for each piece before, pickled to be small
        self.seek(0)

    @property
    def step(self) -> int:
        return max(self.state.step, 0)

    @property
    def file(self) -> int:
        return events.split(self.place)[0]

    @property
    def line(self) -> int:
        return events.split(self.place)[1]

    @property
    def stack(self) -> list[CallFrame]:
        """Outermost first. At the end of a run it is the frame that finished last."""
        state = self.state
        if not state.stack and state.last_finished >= 0:
            return [state.finished[state.last_finished]]
        return state.stack

    def seek(self, step: int, seconds: float | None = None) -> bool:
        """Go to a step, or towards it for some seconds. Returns whether it got there."""
        state, step = self.state, min(max(step, 0), self.trace.steps - 1)
        deadline = None if seconds is None else time.monotonic() + seconds
        while state.step != step:
            if state.step < step:
                self._forward(min(step, state.step + 2000))
            else:
                self._back(max(step, state.step - 2000))
            if deadline is not None and time.monotonic() > deadline:
                break
        return state.step == step

    def _forward(self, step: int) -> None:
        state = self.state
        apply = state.apply
        while state.step < step:
            if len(self._undo) == len(self._events):
                self._earlier.append(pickle.dumps(self._undo, protocol=5))
                self._piece += 1
                self._events, self._undo = self.trace.events(self._piece), []
            known, undo = self._events, self._undo
            for at in range(len(undo), len(known)):
                undo.append(apply(known[at]))
                if state.step == step:
                    self.place = known[at]
                    return

    def _back(self, step: int) -> None:
        state = self.state
        while True:
            if not self._undo:
                self._piece -= 1
                self._events = self.trace.events(self._piece)
                self._undo = pickle.loads(self._earlier.pop())
                continue
            event = self._events[len(self._undo) - 1]
            if state.step == step and type(event) is int:
                self.place = event
                return
            state.undo(event, self._undo.pop())

    def history(self) -> Iterator[Event]:
        """The events before this step, latest first."""
        for at in range(len(self._undo) - 2, -1, -1):
            yield self._events[at]
        for piece in range(self._piece - 1, -1, -1):
            yield from reversed(self.trace.events(piece))

    def latest(self, most: int | None = 5000) -> list[Event]:
        """What the line that has just run did, latest first. With no `most`, all of it."""
        found = []
        for event in islice(self.history(), most):
            if type(event) is int:
                break
            found.append(event)
        return found

    @property
    def raised(self) -> str | None:
        """The exception, if this step is one."""
        if self.place < events.EXTRA:
            return None
        return next((event[1] for event in self.latest() if event[0] == events.RAISE), None)

    @property
    def returned(self) -> str | None:
        """What a call that has just ended gave back."""
        given = (event[1] for event in self.latest() if event[0] == events.RETURN)
        return next((brief(self.state, value) for value in given), None)

    def output(self, last: int | None = None) -> str:
        """What has been printed so far, or just its last lines, as plain text to show."""
        done = islice(self._events, len(self._undo))
        text = "".join(e[1] for e in done if type(e) is tuple and e[0] == events.PRINT)
        if last is None:
            return "".join(self.trace.printed[: max(self._piece, 0)]) + text
        for piece in range(self._piece - 1, -1, -1):
            if earlier := self.trace.printed[piece]:
                if text.count("\n") > last or len(text) > 2000 * last:
                    break
                text = earlier + text
        text = without_colours(text[-2000 * last :]).expandtabs()
        lines = text.rsplit("\n", last + 1)
        return "\n".join(lines[-last - 1 if text.endswith("\n") else -last :])

    def variables(
        self, frame: CallFrame | None = None, width: int = 200, among: Container[str] | None = None
    ) -> list[Variable]:
        if not self.stack:
            return []
        frame = frame or self.stack[-1]
        names, touched = self._changes(frame)
        return [
            self._variable(name, value, name in names, touched, width)
            for name, value in self.state.variables(frame).items()
            if among is None or name in among
        ]

    def children(
        self, variable: Variable, start: int = 0, limit: int = 200, width: int = 200
    ) -> list[Variable]:
        """What is inside a container or an object."""
        obj, (_, touched) = self.state.object_at(variable.key), self._changes(None)
        keys = touched.get(variable.key, ()) if obj else ()
        pairs = list(islice(members(self.state, variable.key), start, start + limit))
        named = with_names(self.state, variable.key, pairs, partial(key_text, self.state))
        return [
            self._variable(name, value, key in keys, touched, width)
            for (key, _), (name, value) in zip(pairs, named, strict=True)
        ]

    def described(self, value: Value, width: int) -> Variable:
        """Any recorded value, as a variable with no name."""
        return self._variable("", value, False, {}, width)

    def _changes(self, frame: CallFrame | None) -> tuple[set[str], dict[bytes, set[Value]]]:
        """The frame's names that the last line set, and the keys that it changed in each object."""
        names: set[str] = set()
        touched: dict[bytes, set[Value]] = {}
        depth = len(self.stack) - 1
        for event in self.latest():
            code = event[0]
            here = 0 <= depth < len(self.stack) and self.stack[depth] is frame
            if code == events.SET and here:
                names.add(event[1].lstrip())
            elif code in (events.ENTER, events.RESUME):
                if here and frame and code == events.ENTER:
                    names.update(frame.code.parameters)
                depth -= 1
            elif code in (events.LEAVE, events.SUSPEND):
                depth += 1
            elif events.PUT <= code <= events.REPLACE:
                keys = touched.setdefault(event[1], set())
                if code in (events.PUT, events.INSERT, events.SIFT_IN):
                    keys.add(event[2])
        if frame and frame.shared:
            for address in [frame.shared] if type(frame.shared) is bytes else frame.shared.values():
                names.update(touched.get(address, ()))
        return names, touched

    def _variable(
        self, name: str, value: Value, changed: bool, touched: Any, width: int = 200
    ) -> Variable:
        obj, text = self.state.object_at(value), brief(self.state, value, width)
        if obj is None:
            kind = value.kind if isinstance(value, Opaque | Named) else type(value).__name__
            kind = "str" if isinstance(value, LongText) else kind
            opens = isinstance(value, tuple) and any(isinstance(e, tuple | bytes) for e in value)
            return Variable(name, text, changed, opens, value, kind, None)
        changed = changed or (bool(touched) and self._reaches(value, touched))
        size = len(obj.data) if obj.category.is_container else None
        opens = bool(obj.data) and obj.category != Category.MAZE
        return Variable(name, text, changed, opens, value, obj.kind, size)

    def _reaches(self, address: bytes, touched: Any, depth: int = 0) -> bool:
        """Whether an object was touched, or a row or an attribute of it."""
        if address in touched:
            return True
        obj = self.state.objects[address]
        if depth == 2 or len(obj.data) > 2000 or obj.category in (Category.SET, Category.MAZE):
            return False
        inside = obj.data.values() if isinstance(obj.data, dict) else obj.data
        further = depth + 1 if obj.category == Category.OBJECT else 2
        return any(type(item) is bytes and self._reaches(item, touched, further) for item in inside)
