"""The script's frames and objects at one moment, and how each event changes them, both ways."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from typing import Any

from mazes.debugger.trace import events
from mazes.debugger.trace.events import Address, Category, Event, FunctionInfo, Value
from mazes.debugger.trace.objects import GONE, CallFrame, RecordedObject


class State:
    def __init__(self, functions: list[FunctionInfo]) -> None:
        self.step = -1
        self.objects: dict[Address, RecordedObject] = {}
        self.thread = 0
        self.stack: list[CallFrame] = []
        self.live: dict[int, list[CallFrame]] = defaultdict(list)  # by function
        self.finished: dict[int, CallFrame] = {}  # the last of each function
        self.last_finished = -1
        self._functions = functions
        self._stacks: dict[int, list[CallFrame]] = defaultdict(list, {0: self.stack})
        self._suspended: dict[int, CallFrame] = {}
        self._ranks = count(2**32)

    def object_at(self, value: Value) -> RecordedObject | None:
        return self.objects.get(value) if type(value) is bytes else None

    def value(self, frame: CallFrame, name: str) -> Value:
        """What a variable holds, or GONE."""
        if type(frame.shared) is bytes:
            return self.objects[frame.shared].data.get(name, GONE)
        if frame.shared and name in frame.shared:
            return self.objects[frame.shared[name]].data.get(name, GONE)
        return frame.names.get(name, GONE)

    def look_up(self, frame: CallFrame, name: str) -> Value:
        """As Python would: a variable of this call, or else a global of its file. Or GONE."""
        value = frame.names.get(events.TEMPORARY + name, self.value(frame, name))
        if value is not GONE or name in frame.code.variables:
            return value
        module = self.module_of(frame)
        return self.value(module, name) if module else GONE

    def module_of(self, frame: CallFrame) -> CallFrame | None:
        """The top level of its file, which has its globals."""
        for number, function in enumerate(self._functions):
            if function.name == "<module>" and function.file == frame.file:
                return next(iter(self.live.get(number, ())), self.finished.get(number))
        return None

    def variables(self, frame: CallFrame) -> dict[str, Value]:
        if type(frame.shared) is bytes:
            found = dict(self.objects[frame.shared].entries())
        else:
            names = *frame.code.variables, *(frame.shared or ())
            found = {name: self.value(frame, name) for name in names}
        for name in sorted(frame.names):
            if name.startswith(events.TEMPORARY):
                found[name.lstrip()] = frame.names[name]
        return {name: value for name, value in found.items() if value is not GONE}

    def apply(self, event: Event) -> Any:
        """Make a change, or take a step. Returns what `undo` needs."""
        if type(event) is int:
            self.step += 1
            if not self.stack:
                return 0
            frame = self.stack[-1]
            old, frame.place = frame.place, event
            return old
        try:
            return _APPLY[event[0]](self, event)
        except LookupError:  # threads that race may log their changes in another order
            return None

    def undo(self, event: Event, old: Any) -> None:
        if type(event) is int:
            self.step -= 1
            if self.stack:
                self.stack[-1].place = old
        elif undo := _UNDO.get(event[0]):
            with suppress(LookupError, TypeError):
                undo(self, event, old)

    # Each change, and its opposite.

    def _nothing(self, event: Event) -> None:
        pass

    def _set(self, event: Event) -> Value:
        names = self.stack[-1].names
        old = names.get(event[1], GONE)
        names[event[1]] = event[2]
        return old

    def _unset(self, event: Event) -> Value:
        return self.stack[-1].names.pop(event[1], GONE)

    def _restore(self, event: Event, old: Value) -> None:
        if old is GONE:
            self.stack[-1].names.pop(event[1], None)
        else:
            self.stack[-1].names[event[1]] = old

    def _new(self, event: Event) -> None:
        for address, category, kind, contents, detail in event[1]:
            if type(contents) is tuple:
                contents = self.objects[contents[0]].data + contents[1]
            self.objects[address] = RecordedObject(category, kind, contents, detail)

    def _forget(self, event: Event, old: None) -> None:
        for described in event[1]:
            del self.objects[described[0]]

    def _put(self, event: Event) -> Value:
        _, address, key, value = event
        obj = self.objects[address]
        old = obj.data[key] if obj.is_sequence else obj.data.get(key, GONE)
        obj.data[key] = value
        if old is GONE and obj.ranks is not None:
            obj.ranks[key] = next(self._ranks)
        if obj.watchers:
            obj.tell(key, old, value)
        return old

    def _unput(self, event: Event, old: Value) -> None:
        if old is GONE:
            self._drop(event, ranked=False)  # it is the last key, so the order stays right
        else:
            self._put((*event[:3], old))

    def _drop(self, event: Event, ranked: bool = True) -> Any:
        obj, key = self.objects[event[1]], event[2]
        if key not in obj.data:
            return None
        if ranked and obj.ranks is None:
            obj.ranks = {other: rank for rank, other in enumerate(obj.data)}
        old = obj.data.pop(key)
        obj.tell(key, old, GONE)
        return old, obj.ranks.pop(key) if obj.ranks else 0

    def _undrop(self, event: Event, old: Any) -> None:
        value, rank = old
        obj = self.objects[event[1]]
        self._put((*event, value))
        if obj.ranks is not None:
            obj.ranks[event[2]] = rank

    def _insert(self, event: Event) -> None:
        obj = self.objects[event[1]]
        obj.data.insert(event[2], event[3])
        if obj.watchers:
            obj.tell(None, GONE, event[3])

    def _uninsert(self, event: Event, old: None) -> None:
        self._remove(event)

    def _remove(self, event: Event) -> Value:
        obj = self.objects[event[1]]
        old = obj.data[event[2]]
        del obj.data[event[2]]
        if obj.watchers:
            obj.tell(None, old, GONE)
        return old

    def _unremove(self, event: Event, old: Value) -> None:
        self._insert((*event, old))

    def _sift_in(self, event: Event) -> None:
        obj = self.objects[event[1]]
        obj.data.append(event[3])
        _move_up(obj.data, len(obj.data) - 1, event[2])
        obj.tell(None, GONE, event[3])

    def _unsift_in(self, event: Event, old: None) -> None:
        obj = self.objects[event[1]]
        _move_down(obj.data, len(obj.data) - 1, event[2])
        obj.tell(None, obj.data.pop(), GONE)

    def _sift_out(self, event: Event) -> Value:
        obj = self.objects[event[1]]
        first, obj.data[0] = obj.data[0], obj.data[-1]
        obj.data.pop()
        if obj.data:
            _move_down(obj.data, event[2], 0)
        obj.tell(None, first, GONE)
        return first

    def _unsift_out(self, event: Event, first: Value) -> None:
        obj = self.objects[event[1]]
        if obj.data:
            _move_up(obj.data, event[2], 0)
        obj.data.append(first)
        obj.data[0], obj.data[-1] = first, obj.data[0]
        obj.tell(None, GONE, first)

    def _replace(self, event: Event) -> Any:
        obj = self.objects[event[1]]
        return self._swap(
            obj, deque(event[2]) if obj.category == Category.DEQUE else event[2].copy(), None
        )

    def _unreplace(self, event: Event, old: Any) -> None:
        self._swap(self.objects[event[1]], *old)

    def _swap(self, obj: RecordedObject, data: Any, ranks: Any) -> Any:
        old = obj.data, obj.ranks
        obj.data, obj.ranks = data, ranks
        if obj.watchers:
            _tell_differences(obj, old[0], data)
        return old

    def _enter(self, event: Event) -> None:
        _, number, arguments, shared = event
        frame = CallFrame(number, self._functions[number], self.step + 1, shared)
        frame.given = arguments
        frame.names.update(zip(frame.code.parameters, arguments, strict=True))
        self.stack.append(frame)
        self.live[number].append(frame)

    def _unenter(self, event: Event, old: None) -> None:
        self.stack.pop()
        self.live[event[1]].pop()

    def _leave(self, event: Event) -> Any:
        frame = self.stack.pop()
        live = self.live[frame.number]
        at = len(live) - 1 if live[-1] is frame else live.index(frame)
        del live[at]
        old = at, self.finished.get(frame.number), self.last_finished
        self.finished[frame.number], self.last_finished = frame, frame.number
        return old

    def _unleave(self, event: Event, old: Any) -> None:
        frame = self.finished.pop(self.last_finished)
        at, earlier, self.last_finished = old
        if earlier:
            self.finished[frame.number] = earlier
        self.live[frame.number].insert(at, frame)
        self.stack.append(frame)

    def _suspend(self, event: Event, old: None = None) -> None:
        self._suspended[event[1]] = self.stack.pop()

    def _resume(self, event: Event, old: None = None) -> None:
        self.stack.append(self._suspended.pop(event[1]))

    def _switch(self, event: Event) -> int:
        old, self.thread = self.thread, event[1]
        self.stack = self._stacks[self.thread]
        return old

    def _unswitch(self, event: Event, old: int) -> None:
        self._switch((event[0], old))


def _move_up(heap: list[Value], low: int, top: int) -> None:
    """The item at `low` goes up to `top`, and those on the way come down a level."""
    moving = heap[low]
    while low > top:
        parent = (low - 1) // 2
        heap[low] = heap[parent]
        low = parent
    heap[low] = moving


def _move_down(heap: list[Value], low: int, top: int) -> None:
    """The opposite of that."""
    moving = heap[top]
    while low > top:
        heap[low], moving = moving, heap[low]
        low = (low - 1) // 2
    heap[low] = moving


def _tell_differences(obj: RecordedObject, old: Any, new: Any) -> None:
    if obj.is_sequence:
        if Counter(old) == Counter(new):  # sorting takes nothing out
            obj.tell(None, GONE, GONE)
            return
        old, new = dict(enumerate(old)), dict(enumerate(new))
    for key, value in old.items():
        if new.get(key, GONE) != value:
            obj.tell(key, value, GONE)
    for key, value in new.items():
        if old.get(key, GONE) != value:
            obj.tell(key, GONE, value)


_CHANGES: dict[int, tuple[Callable[..., Any], Callable[..., Any]]] = {
    events.SET: (State._set, State._restore),
    events.UNSET: (State._unset, State._restore),
    events.NEW: (State._new, State._forget),
    events.PUT: (State._put, State._unput),
    events.DROP: (State._drop, State._undrop),
    events.INSERT: (State._insert, State._uninsert),
    events.REMOVE: (State._remove, State._unremove),
    events.SIFT_IN: (State._sift_in, State._unsift_in),
    events.SIFT_OUT: (State._sift_out, State._unsift_out),
    events.REPLACE: (State._replace, State._unreplace),
    events.ENTER: (State._enter, State._unenter),
    events.LEAVE: (State._leave, State._unleave),
    events.SUSPEND: (State._suspend, State._resume),
    events.RESUME: (State._resume, State._suspend),
    events.THREAD: (State._switch, State._unswitch),
}
_APPLY = [_CHANGES.get(code, (State._nothing,))[0] for code in range(events.PAUSE + 1)]
_UNDO = {code: undo for code, (_, undo) in _CHANGES.items()}
