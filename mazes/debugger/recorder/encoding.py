"""Turning the script's values into plain data, and remembering which objects have been sent."""

import sys
import weakref
from collections.abc import Callable
from enum import Enum
from functools import partial
from itertools import chain, count
from operator import is_
from threading import RLock
from types import FunctionType
from typing import Any

from mazes.debugger.recorder.inspecting import (
    ATOMS,
    CATEGORIES,
    NUMBERS,
    OPENED,
    detail_of,
    is_networkx,
    parts_of,
    text_of,
)
from mazes.debugger.recorder.log import EventLog
from mazes.debugger.recorder.own_text import own_text
from mazes.debugger.recorder.texts import LongTexts
from mazes.debugger.trace import events
from mazes.debugger.trace.events import LONG, OWN_REPR, PUT, Address, Category, Named, Opaque, Value

_SHORT = 12  # items of a tuple that is sent each time, and not once
_MOST = 5_000_000  # items of a container or a string that is sent
_OBJECT_BYTES = 300


class SentObject:
    """An object that has been sent."""

    __slots__ = ("address", "category", "copy", "is_sequence", "kept", "keys", "rows")

    def __init__(self, address: Address, category: Category) -> None:
        self.address, self.category = address, category
        self.is_sequence = category.is_sequence
        self.kept: Any = None  # the object, so that no other can take its id; or a weak reference
        self.copy: Any = None  # its contents at the last check, unless it has changed since
        self.keys: dict[Any, Value] | None = None  # those that are equal by their own rules
        self.rows: list[SentObject] = []  # of an array


class Encoder:
    def __init__(self, log: EventLog, on_opened: Callable[[type], None]) -> None:
        """`on_opened` is told of each class in OPENED that is met."""
        self.known: dict[int, SentObject] = {}
        self.files: dict[str, int] = {}  # those that are recorded, each with its number
        self.unseen_calls = 0  # that are running, and whose changes are not yet logged
        self._log, self._on_opened = log, on_opened
        self._numbers = count()
        self._lock = RLock()
        self._fresh: dict[int, SentObject] = {}  # not `known` until they are in the log
        self._waiting: list[tuple[Any, SentObject]] = []
        self._texts = LongTexts(log, self._new_dict)
        self._in_hand: list[Any] = []  # the last long list that was named, which may be copied next
        self._sweep_at = 1000

    def encode(self, value: Any, depth: int = 0) -> Value:
        kind = type(value)
        if kind is tuple and len(value) <= _SHORT and depth < 3:
            for item in value:
                if type(item) not in ATOMS and (depth or not _is_pair(item)):
                    return tuple([self.encode(item, depth + 1) for item in value])
            return value
        if kind in NUMBERS:
            return value
        if kind is str:
            if len(value) > _MOST:
                return Opaque("str", text_of(value))
            if len(value) > LONG and not depth:
                return self._texts.encode(value)
            return value
        if known := self.known.get(id(value)):
            if kind is list and len(value) > _SHORT:
                self._in_hand = value
            return known.address
        category = self._category(value, kind, depth)
        return (
            self._inline(value, kind, depth)
            if category is None
            else self.meet(value, category).address
        )

    def _category(self, value: Any, kind: type, depth: int) -> Category | None:
        if issubclass(kind, tuple) and tuple.__len__(value) <= _SHORT and depth < 3:
            return None
        if issubclass(kind, Enum):
            return None
        for base in kind.__mro__:
            if base in CATEGORIES:
                large = CATEGORIES[base].is_container and base.__len__(value) > _MOST  # type: ignore
                return None if large else CATEGORIES[base]
            name = f"{base.__module__}.{base.__name__}"
            if name == "numpy.ndarray":
                return Category.ARRAY if value.ndim and value.size <= _MOST else None
            if name in OPENED:
                self._on_opened(kind)
                return Category.OBJECT
        if issubclass(kind, type):
            return Category.OBJECT if self._is_own(value) and not issubclass(value, Enum) else None
        simple = not issubclass(kind, (int, float, str, bytes, BaseException))
        return Category.OBJECT if simple and self._is_own(kind) else None

    def _is_own(self, kind: type) -> bool:
        module = getattr(kind, "__module__", None)
        if type(module) is str and getattr(sys.modules.get(module), "__file__", 0) in self.files:
            return True
        functions = [member for member in vars(kind).values() if type(member) is FunctionType]
        if any(member.__code__.co_filename in self.files for member in functions):
            return True
        return type(module) is str and module not in sys.modules

    def note_repr(self, obj: Any) -> None:
        """Log an object's own text, if its class is the script's and has a `__repr__`."""
        method, known = type(obj).__repr__, self.known.get(id(obj))
        if known and type(method) is FunctionType and method.__code__.co_filename in self.files:
            self._log.add((PUT, known.address, OWN_REPR, self._log.quietly(own_text, obj)))

    def _inline(self, value: Any, kind: type, depth: int) -> Value:
        if issubclass(kind, tuple) and tuple.__len__(value) <= _SHORT:
            items = Named([self.encode(item, depth + 1) for item in tuple.__iter__(value)])
            items.kind, items.fields = kind.__name__, tuple(getattr(kind, "_fields", ()))
            return items
        if issubclass(kind, Enum):
            return Opaque(
                kind.__name__, f"<{kind.__name__}.{value._name_}: {text_of(value._value_)}>"
            )
        if (
            kind.__module__ == "numpy"
            and getattr(value, "shape", None) == ()
            and type(item := value.item()) in ATOMS
        ):
            return item
        for base, plain in (int, int.__int__), (float, float.__float__), (str, str.__str__):
            if issubclass(kind, base):
                return plain(value)
        return Opaque(kind.__name__, text_of(value))

    def meet(self, value: Any, category: Category) -> SentObject:
        """Send a new object, and all that it holds. A long chain of them needs no recursion."""
        with self._lock:
            if known := self._fresh.get(id(value)) or self.known.get(id(value)):
                return known
            outermost = not self._fresh
            known = self._fresh[id(value)] = self._new(category)
            self._waiting.append((value, known))
            if not outermost:
                return known
            try:
                new: list[Any] = []
                for obj, sent in self._waiting:
                    self._describe(obj, sent, new)
                self._log.unsent.append((events.NEW, new))
                self.known.update(self._fresh)
                met = [obj for obj, sent in self._waiting if sent.category == Category.OBJECT]
            finally:
                self._fresh.clear()
                self._waiting.clear()
        for obj in met:
            self.note_repr(obj)
        return known

    def _new_dict(self, contents: dict[int, str]) -> Address:
        """Add a dict to the trace that the script doesn't have."""
        address = self._new(Category.DICT).address
        self._log.unsent.append((events.NEW, [(address, Category.DICT, "dict", contents, None)]))
        return address

    def _new(self, category: Category) -> SentObject:
        return SentObject(next(self._numbers).to_bytes(4), category)

    def _describe(self, obj: Any, known: SentObject, new: list[Any]) -> None:
        kind = type(obj)
        try:
            known.kept = weakref.ref(obj, partial(self.known.pop, id(obj)))
        except TypeError:
            known.kept = obj
        category, detail = known.category, detail_of(obj, known.category)
        contents: Any
        if category == Category.ARRAY:
            category, contents, known.copy = (
                Category.LIST,
                self._array(obj, known, new),
                obj.tobytes(),
            )
        elif (base := self._base_of(obj)) is not None:
            contents = base, list(map(self.encode, obj[len(self._in_hand) :]))
            self._log.weight += 8 * len(obj)
        else:
            contents = self.contents(obj, known)
        new.append((known.address, category, kind.__name__, contents, detail))
        self._log.weight += _OBJECT_BYTES + 8 * len(contents)

    def _base_of(self, obj: Any) -> Address | None:
        """The list that this one begins with, as `path + [cell]` does."""
        base, known = self._in_hand, self.known.get(id(self._in_hand))
        if not known or self.unseen_calls or self._log.has_threads:  # it may not be as we sent it
            return None
        is_longer = type(obj) is list and len(obj) >= len(base) > _SHORT
        return known.address if is_longer and all(map(is_, base, obj)) else None

    def contents(self, obj: Any, known: SentObject) -> Any:
        category, encode = known.category, self.encode
        parts = parts_of(obj, category)
        if category.is_sequence:
            return parts if _are_plain(parts) else list(map(encode, parts))
        known.keys = None
        pairs = zip(parts[::2], parts[1::2], strict=True)
        return {self.key(known, key): encode(value) for key, value in pairs}

    def _array(self, obj: Any, known: SentObject, new: list[Any]) -> list[Value]:
        items = obj.tolist()
        if obj.ndim == 1:
            return [self.encode(item) for item in items]
        known.rows = [self._new(Category.LIST) for _ in items]
        for row, items_of_row in zip(known.rows, items, strict=True):
            new.append((row.address, Category.LIST, "list", self.array_row(items_of_row), None))
        self._log.weight += 8 * obj.size
        return [row.address for row in known.rows]

    def array_row(self, items: list[Any]) -> list[Value]:
        return [self.encode(tuple(item) if type(item) is list else item) for item in items]

    def key(self, known: SentObject, key: Any, forget: bool = False) -> Value:
        """A key as the trace has it: of equal objects, a dict keeps the first."""
        encoded = key if type(key) is str else self.encode(key)
        if encoded is key or not _has_address(encoded):
            return encoded
        if known.keys is None:
            known.keys = {}
        return self._log.quietly(known.keys.pop if forget else known.keys.setdefault, key, encoded)

    def check(self, obj: Any, known: SentObject) -> None:
        """Send an object's contents again, if code that we can't see has changed them."""
        if known.category == Category.ARRAY:
            self._check_array(obj, known)
        elif known.category not in (Category.TUPLE, Category.MAZE):
            parts, old = parts_of(obj, known.category), known.copy
            if old is None or len(old) != len(parts) or not all(map(is_, old, parts)):
                self._log.unsent.append((events.REPLACE, known.address, self.contents(obj, known)))
                self._log.weigh(4 * len(parts))
                known.copy = parts
                if known.category == Category.OBJECT:
                    self.note_repr(obj)
            if known.category == Category.OBJECT and is_networkx(type(obj)):
                self._check_within(parts[1::2], 3)

    def _check_within(self, tables: Any, depth: int) -> None:
        """Dicts, and the dicts in them."""
        for table in tables:
            if known := self.known.get(id(table)):
                self.check(table, known)
                self._check_within(table.values() if depth > 1 else (), depth - 1)

    def _check_array(self, obj: Any, known: SentObject) -> None:
        now, old = obj.tobytes(), known.copy
        if now != old and (obj.ndim == 1 or len(obj) != len(known.rows)):
            new: list[Any] = []
            rows = self._array(obj, known, new)
            self._log.unsent.append((events.NEW, new))
            self._log.unsent.append((events.REPLACE, known.address, rows))
        elif now != old:
            size = len(now) // max(len(obj), 1)
            for at, row in enumerate(known.rows):
                part = slice(at * size, (at + 1) * size)
                if old is None or now[part] != old[part]:
                    self._log.unsent.append(
                        (events.REPLACE, row.address, self.array_row(obj[at].tolist()))
                    )
        known.copy = now

    def sweep(self, now: bool = False) -> None:
        """Let go of what only we still hold."""
        if now or len(self.known) > self._sweep_at:
            for key in list(self.known):
                known = self.known.get(key)
                if (
                    known
                    and type(known.kept) is not weakref.ref
                    and sys.getrefcount(known.kept) <= 2
                ):
                    self.known.pop(key, None)
            self._sweep_at = 2 * len(self.known) + 1000


def _is_pair(value: Any) -> bool:
    return type(value) is tuple and len(value) == 2 and type(value[0]) is type(value[1]) is int


def _are_plain(items: list[Any]) -> bool:
    """Whether each is a number, or else each a cell. It is far quicker than encoding them."""
    kinds = set(map(type, items))
    if kinds == {tuple} and max(map(len, items)) <= _SHORT:
        return NUMBERS.issuperset(map(type, chain.from_iterable(items)))
    return kinds <= NUMBERS


def _has_address(value: Value) -> bool:
    if isinstance(value, tuple):
        return any(map(_has_address, value))
    return type(value) is bytes
