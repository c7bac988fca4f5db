"""The hooks that read or change an object for the script, and log just what was done."""

import operator
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Callable
from functools import partial
from types import BuiltinFunctionType, FunctionType, MethodType, MethodWrapperType, ModuleType
from typing import Any

from mazes.debugger.recorder.encoding import Known, Things
from mazes.debugger.recorder.inspecting import NUMBERS, attributes_of, parts_of
from mazes.debugger.recorder.log import EventLog
from mazes.debugger.trace.events import DROP, INSERT, PUT, READ, READ2, REMOVE, Category

FUNCTIONS = (FunctionType, MethodType, BuiltinFunctionType, MethodWrapperType, partial)
_USUAL = frozenset({list, deque, bytearray, dict, defaultdict, Counter, OrderedDict})


class Changes:
    """Each change is made first, so that one that fails raises just what it always would."""

    def __init__(self, things: Things, log: EventLog) -> None:
        self.things, self.known, self.encode = things, things.known, things.encode
        self.log = log

    def items(self, thing: Any) -> "Items":
        return Items(self, thing)

    def attributes(self, thing: Any) -> "Attributes":
        return Attributes((self, thing))

    def read(self, thing: Any, key: Any) -> Any:
        known = self.known.get(id(thing))
        if known is None:
            return thing[key]
        self.log.add((READ, known.address, key if type(key) is int else self.encode(key)))
        if not isinstance(thing, defaultdict):
            return thing[key]
        size = len(thing)
        value = thing[key]
        if len(thing) > size:
            self.put(known, key, value)
        return value

    def read2(self, thing: Any, a: Any, b: Any) -> Any:
        known = self.known.get(id(thing))
        if known and known.is_sequence and type(a) is type(b) is int:
            self.log.add((READ2, known.address, a, b))
        elif _is_index(a) and _is_index(b) and (known.is_sequence if known else _is_grid(thing)):
            self.log.add((READ2, self.encode(thing), int(a), int(b)))
        else:
            return self.read(self.read(thing, a), b)
        row = thing[a]
        return self.read(row, b) if type(row) is defaultdict else row[b]

    def has(self, key: Any, thing: Any) -> bool:
        answer, known = key in thing, self.known.get(id(thing))
        if known and (
            type(key) is not int or not known.is_sequence
        ):  # or it would read as an index
            self.log.add((READ, known.address, self.encode(key), answer))
        return answer

    def check(self, thing: Any) -> None:
        """Look again at something that may have been changed, and at what it is a view of."""
        if known := self.known.get(id(thing)):
            self.things.check(thing, known)
        if type(thing).__name__ == "ndarray" and thing.base is not None:
            self.check(thing.base)

    def call_and_check(self, function: Any, /, *arguments: Any, **keywords: Any) -> Any:
        """Call what we can't see into, then look again at all that it was given."""
        try:
            return function(*arguments, **keywords)
        finally:
            given = [*arguments, *keywords.values()]
            if type(function) is partial:
                given += function.args
                function = function.func
            owner = getattr(function, "__self__", None) if type(function) in FUNCTIONS else None
            self.check(owner)
            if type(owner) not in (list, set, dict, deque):  # those change only themselves
                for thing in given:
                    self._check_deeply(thing)

    def _check_deeply(self, thing: Any) -> None:
        """The thing, and what it holds if that is little."""
        self.check(thing)
        known = self.known.get(id(thing))
        if (
            known
            and known.category != Category.ARRAY
            and len(parts := parts_of(thing, known.category)) <= 200
        ):
            for part in parts:
                self.check(part)

    def put(self, known: Known, key: Any, value: Any) -> None:
        known.copy = None
        if self.encode(key) is not key:
            key = self.things.key(known, key)
        self.log.add((PUT, known.address, key, value if type(value) is int else self.encode(value)))

    def drop(self, known: Known, key: Any) -> None:
        known.copy = None
        self.log.add((DROP, known.address, self.things.key(known, key, forget=True)))

    def insert(self, known: Known, index: int, value: Any) -> None:
        known.copy = None
        self.log.add((INSERT, known.address, index, self.encode(value)))

    def remove(self, known: Known, index: int) -> None:
        known.copy = None
        self.log.add((REMOVE, known.address, index))

    def set_item(self, thing: Any, key: Any, value: Any) -> None:
        thing[key] = value
        known = self.known.get(id(thing))
        if known and type(thing) in _USUAL and known.category in (Category.DICT, Category.NAMES):
            self.put(known, key, value)
        elif known and type(thing) in _USUAL and _is_index(key):
            self.put(known, operator.index(key) % len(thing), value)
        elif type(thing).__name__ != "ndarray" or not self._set_element(thing, key):
            self.check(thing)

    def _set_element(self, array: Any, key: Any) -> bool:
        """Log one element of a numpy matrix, set as `a[r, c]` or through the view `a[r]`."""
        whole = array
        if array.ndim == 1 and type(array.base) is type(array) and _is_index(key):
            whole, key = array.base, (_row_number(array), key)
        known = self.known.get(id(whole))
        if not (
            known and known.category == Category.ARRAY and whole.ndim == 2 and whole.base is None
        ):
            return False
        if not (type(key) is tuple and len(key) == 2 and all(map(_is_index, key))):
            return False
        row, column = int(key[0]) % whole.shape[0], int(key[1]) % whole.shape[1]
        known.copy = None
        self.put(known.rows[row], column, whole.item(row, column))
        if whole is not array and (view := self.known.get(id(array))):
            self.put(view, column, array.item(column))
        return True

    def delete_item(self, thing: Any, key: Any) -> None:
        del thing[key]
        known = self.known.get(id(thing))
        if known and type(thing) in _USUAL and known.category in (Category.DICT, Category.NAMES):
            self.drop(known, key)
        elif known and type(thing) in _USUAL and _is_index(key):
            self.remove(known, operator.index(key) % (len(thing) + 1))
        else:
            self.check(thing)

    def note_attribute(self, thing: Any, name: str) -> None:
        """Log what an attribute holds now, which a property may have made something else."""
        if type(thing) is ModuleType:
            known, attributes = self.known.get(id(vars(thing))), vars(thing)
        else:
            known = self.known.get(id(thing))
            if not known or known.category != Category.OBJECT:
                return
            attributes = attributes_of(thing)
        if known and name in attributes:
            self.put(known, name, attributes[name])
        elif known:
            self.drop(known, name)
        self.things.note_repr(thing)

    def in_place(self, name: str, target: Any, operand: Any) -> Any:
        """`target += operand`, or another such operator."""
        operate = getattr(operator, name)
        if type(target) in NUMBERS:
            return operate(target, operand)
        known = self.known.get(id(target))
        if known and name == "iadd" and known.category in (Category.LIST, Category.DEQUE):
            return self.extend(known, target, lambda: operate(target, operand))
        if known and name == "ior" and type(target) is set and type(operand) is set:
            return self.update(known, target, lambda: operate(target, operand), operand)
        try:
            return operate(target, operand)
        finally:
            self.check(target)

    def extend(self, known: Known, thing: Any, act: Callable[[], Any]) -> Any:
        """`act` adds to the end of a list."""
        size = len(thing) if type(thing) in (list, deque) else None
        try:
            return act()
        finally:
            if size is None or getattr(thing, "maxlen", None) is not None or len(thing) < size:
                self.check(thing)
            else:
                for index in range(size, len(thing)):
                    self.insert(known, index, thing[index])

    def update(self, known: Known, thing: Any, act: Callable[[], Any], members: Any) -> Any:
        """`act` adds `members` to a set."""
        result = act()
        for member in list(members):
            self.put(known, member, None)
        return result


def _is_index(key: Any) -> bool:
    kind = type(key)
    return kind is int or (kind.__module__ == "numpy" and "int" in kind.__name__)


def _is_grid(thing: Any) -> bool:
    """Whether it is a small tuple of rows, which is sent as a value and has no address."""
    rows = thing if type(thing) is tuple else ()
    return len(rows) > 2 and type(rows[0]) in (str, tuple) and len(rows[0]) > 2


def _row_number(view: Any) -> int | None:
    whole = view.base
    if whole.ndim != 2 or (view.shape, view.strides) != (whole.shape[1:], whole.strides[1:]):
        return None
    offset = view.__array_interface__["data"][0] - whole.__array_interface__["data"][0]
    return int(offset // whole.strides[0]) if whole.flags.c_contiguous else None


class Items:
    """Stands in for `thing` in `thing[key] = value`, `thing[key] += value` and `del`."""

    __slots__ = ("changes", "thing")

    def __init__(self, changes: Changes, thing: Any) -> None:
        self.changes, self.thing = changes, thing

    def __getitem__(self, key: Any) -> Any:
        return _Operand(self.changes, self.thing[key])

    def __setitem__(self, key: Any, value: Any) -> None:
        self.changes.set_item(self.thing, key, value)

    def __delitem__(self, key: Any) -> None:
        self.changes.delete_item(self.thing, key)


class Attributes(tuple[Changes, Any]):
    """The same for `thing.name`. It is a tuple, since it can have no attributes of its own."""

    __slots__ = ()

    def __getattribute__(self, name: str) -> Any:
        changes, thing = self
        return _Operand(changes, getattr(thing, name))

    def __setattr__(self, name: str, value: Any) -> None:
        changes, thing = self
        setattr(thing, name, value)
        changes.note_attribute(thing, name)

    def __delattr__(self, name: str) -> None:
        changes, thing = self
        delattr(thing, name)
        changes.note_attribute(thing, name)


class _Operand:
    """Stands in for the old value in `a[i] += b`, which may change it in place."""

    __slots__ = ("changes", "value")

    def __init__(self, changes: Changes, value: Any) -> None:
        self.changes, self.value = changes, value


def _operator(name: str) -> Callable[[_Operand, Any], Any]:
    return lambda self, operand: self.changes.in_place(name, self.value, operand)


for _name in dir(operator):
    if _name.startswith("__i") and f"__{_name[3:]}" in dir(operator):
        setattr(_Operand, _name, _operator(_name.strip("_")))
