"""Packs a script's containers and objects for the web page. See `calls.py` for the scheme."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from functools import partial
from itertools import islice

from mazes.debugger import captions
from mazes.debugger.trace import describe
from mazes.debugger.trace.cursor import TraceCursor
from mazes.debugger.trace.events import OWN_REPR, Address, Category, FunctionInfo, Value
from mazes.debugger.trace.objects import RecordedObject
from mazes.debugger.trace.state import State
from mazes.debugger.trace.trace import Trace
from mazes.export.limits import MAX_ITEMS
from mazes.render.text import clean

_WIDTH = 66  # characters for one that is closed
_MOST_READERS = 40  # texts that one change may rewrite


class _NotingState(State):
    """It notes which objects are read, so that we know which texts a change can reach.

    If every cell points to its maze, and the maze counts its steps, each step would rewrite every
    cell. So inside others, an object that is `popular` is written as Maze(…).
    """

    def __init__(self, functions: list[FunctionInfo]) -> None:
        super().__init__(functions)
        self.read: set[Address] = set()
        self.popular: set[Address] = set()
        self.subject: Value = None  # that is being written

    def object_at(self, value: Value) -> RecordedObject | None:
        if not (obj := super().object_at(value)):
            return None
        self.read.add(value)
        if self.subject is None or value == self.subject or value not in self.popular:
            return obj
        return RecordedObject(Category.OBJECT, obj.kind, {OWN_REPR: f"{obj.kind}(…)"}, None)


class ObjectChanges:
    def __init__(self, trace: Trace, number: Callable[[Hashable], int]) -> None:
        self._number, self._state = number, _NotingState(trace.functions)
        self.cursor = TraceCursor(trace, self._state)
        self._slots: dict[Hashable, int] = {}
        self._values: dict[int, Value] = {}  # by slot
        self._contents: dict[int, tuple[int, int]] = {}  # by slot, until its object changes
        self._readers: dict[Address, set[int]] = defaultdict(set)  # the slots that show some of it
        self._stale: set[int] = set()
        # These two are by id, since 1 == True. Each holds its value, so that the id stays its own.
        self._references: dict[int, tuple[Value, int]] = {}
        self._keys: dict[int, tuple[Value, str, set[Address]]] = {}  # with the objects in its text
        # For each object, the keys whose text shows it: each as its dict's slot and its own id.
        self._in_keys: dict[Address, set[tuple[int, int]]] = defaultdict(set)

    def slot(self, key: Hashable) -> int:
        return self._slots.setdefault(key, -1 - len(self._slots))

    def refer(self, value: Value) -> int:
        """A value has a slot if it can change, or is a tuple that is too long to be shown."""
        if type(value) is bytes:
            return self._slots.get(value) or self._follow(value, value)
        if id(value) not in self._references:
            self._state.read.clear()
            text = describe.brief(self._state, value)
            if self._state.read or (isinstance(value, tuple) and text.endswith("…")):
                self._references[id(value)] = value, self._follow(("tuple", id(value)), value)
            else:
                self._references[id(value)] = value, self._number(clean(text))
        return self._references[id(value)][1]

    def changes(self, touched: set[Address]) -> Iterator[tuple[int, Hashable]]:
        """Each slot that is new, or that shows a part of these objects."""
        for address in touched:
            self._stale |= (readers := self._readers.pop(address, set()))
            self._contents.pop(self._slots.get(address, 0), None)
            for slot, key in self._in_keys.pop(address, ()):
                self._keys.pop(key, None)
                self._contents.pop(slot, None)
                self._stale.add(slot)
            if len(readers) > _MOST_READERS:
                self._state.popular.add(address)
        while self._stale:
            yield (slot := self._stale.pop()), (*self._closed(slot), *self._opened(slot))

    def _follow(self, key: Hashable, value: Value) -> int:
        self._stale.add(slot := self.slot(key))
        self._values[slot] = value
        return slot

    def _closed(self, slot: int) -> tuple[str, int | None]:
        """Its text, and its length."""
        state, value = self._state, self._values[slot]
        state.read, state.subject = set(), value
        variable = self.cursor.described(value, _WIDTH + 1)
        text = captions.shortened(self.cursor, variable, _WIDTH)
        state.subject = None
        for address in state.read:
            if address == value or address not in state.popular:
                self._readers[address].add(slot)
        return clean(text), variable.size

    def _opened(self, slot: int) -> tuple[int, int]:
        """The numbers of two lists: the names of what is in it, and a reference for each."""
        if slot not in self._contents:
            state, value, half = self._state, self._values[slot], MAX_ITEMS // 2
            obj = state.object_at(value)
            members = iter(describe.members(state, value))
            pairs = list(islice(members, half))
            left_out = max(0, len(obj.data if obj else value) - MAX_ITEMS) if pairs else 0
            pairs += islice(members, left_out, None)
            named = describe.with_names(state, value, pairs, partial(self._key_text, slot))
            names = [self._number(clean(name)) for name, _ in named]
            references = [self.refer(item) for _, item in named]
            if left_out:
                names.insert(half, self._number(""))
                references.insert(half, self._number(f"… {left_out:,} more are left out here"))
            self._contents[slot] = self._number(tuple(names)), self._number(tuple(references))
        return self._contents[slot]

    def _key_text(self, slot: int, key: Value) -> str:
        if id(key) not in self._keys:
            self._state.read.clear()
            text = describe.key_text(self._state, key)
            self._keys[id(key)] = key, text, self._state.read.copy()
        _, text, read = self._keys[id(key)]
        for address in read:
            self._in_keys[address].add((slot, id(key)))
        return text
