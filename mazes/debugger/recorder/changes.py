"""The hooks that read or change an object for the script, and log just what was done."""

import operator
import sys
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from types import (
    BuiltinFunctionType,
    FrameType,
    FunctionType,
    MethodType,
    MethodWrapperType,
    ModuleType,
)
from typing import Any

from mazes.debugger.recorder.encoding import Encoder, SentObject
from mazes.debugger.recorder.inspecting import NUMBERS, attributes_of, parts_of
from mazes.debugger.recorder.log import EventLog
from mazes.debugger.trace.events import DROP, INSERT, PUT, READ, READ2, REMOVE, Category

FUNCTIONS = (FunctionType, MethodType, BuiltinFunctionType, MethodWrapperType, partial)
_USUAL = frozenset({list, deque, bytearray, dict, defaultdict, Counter, OrderedDict})


class ChangeHooks:
    """Each change is made first, so that one that fails raises just what it always would."""

    def __init__(self, encoder: Encoder, log: EventLog) -> None:
        self.encoder, self.known, self.encode = encoder, encoder.known, encoder.encode
        self.log = log

    def items(self, obj: Any) -> "Items":
        return Items(self, obj)

    def attributes(self, obj: Any) -> "Attributes":
        return Attributes((self, obj))

    def read(self, obj: Any, key: Any) -> Any:
        known = self.known.get(id(obj))
        if known is None:
            return obj[key]
        self.log.add((READ, known.address, key if type(key) is int else self.encode(key)))
        if not isinstance(obj, defaultdict):
            return obj[key]
        size = len(obj)
        value = obj[key]
        if len(obj) > size:
            self.put(known, key, value)
        return value

    def row(self, obj: Any, a: Any, later: str) -> tuple[Any, Any, Any]:
        """The first half of `obj[a][later]`, which comes before `later` is worked out.

        It gives `obj` and `a` too, if the two reads may yet be logged as one.
        """
        if type(obj) is not list and not self._is_table(obj, a):
            return None, a, self.read(obj, a)
        try:
            return obj, a, obj[a]
        except IndexError:
            self._note_miss(obj, a, later, sys._getframe(1))
            raise

    def _is_table(self, obj: Any, a: Any) -> bool:
        known = self.known.get(id(obj))
        return _is_index(a) and (known.is_sequence if known else _is_grid(obj))

    def _note_miss(self, obj: Any, a: Any, later: str, frame: FrameType) -> None:
        """So that a crash shows its cell, if that takes only sums of whole numbers."""
        names = frame.f_globals | dict(frame.f_locals)
        numbers = {name: it for name, it in names.items() if type(it) in (int, tuple)}
        with suppress(Exception):
            self._note_cell(obj, a, self.log.quietly(eval, later, {**numbers, "__builtins__": {}}))

    def read2(self, first: tuple[Any, Any, Any], b: Any) -> Any:
        obj, a, row = first
        known = self.known.get(id(obj))
        if known and type(a) is type(b) is int:
            self.log.add((READ2, known.address, a, b))
        elif obj is None or not self._note_cell(obj, a, b):
            return self.read(row, b)
        return self.read(row, b) if type(row) is defaultdict else row[b]

    def _note_cell(self, obj: Any, a: Any, b: Any) -> bool:
        if is_cell := _is_index(b) and self._is_table(obj, a):
            self.log.add((READ2, self.encode(obj), int(a), int(b)))
        elif known := self.known.get(id(obj)):
            self.log.add((READ, known.address, self.encode(a)))
        return is_cell

    def has(self, key: Any, obj: Any) -> bool:
        answer, known = key in obj, self.known.get(id(obj))
        # A number that is looked for in a list is not logged, as it would pass for an index.
        if known and (type(key) is not int or not known.is_sequence):
            self.log.add((READ, known.address, self.encode(key), answer))
        return answer

    def check(self, obj: Any) -> None:
        """Look again at something that may have been changed, and at what it is a view of."""
        if known := self.known.get(id(obj)):
            self.encoder.check(obj, known)
        if type(obj).__name__ == "ndarray" and obj.base is not None:
            self.check(obj.base)

    def call_and_check(self, function: Any, /, *arguments: Any, **keywords: Any) -> Any:
        """Call what we can't see into, then look again at all that it was given."""
        self.encoder.unseen_calls += 1
        try:
            return function(*arguments, **keywords)
        finally:
            self.encoder.unseen_calls -= 1
            given = [*arguments, *keywords.values()]
            if type(function) is partial:
                given += function.args
                function = function.func
            owner = getattr(function, "__self__", None) if type(function) in FUNCTIONS else None
            self.check(owner)
            if type(owner) not in (list, set, dict, deque):  # those change only themselves
                for obj in given:
                    self._check_deeply(obj)

    def _check_deeply(self, obj: Any) -> None:
        """The object, and what it holds if that is little."""
        self.check(obj)
        known = self.known.get(id(obj))
        if (
            known
            and known.category != Category.ARRAY
            and len(parts := parts_of(obj, known.category)) <= 200
        ):
            for part in parts:
                self.check(part)

    def put(self, known: SentObject, key: Any, value: Any) -> None:
        known.copy = None
        if type(key) is not str and self.encode(key) is not key:
            key = self.encoder.key(known, key)
        self.log.add((PUT, known.address, key, value if type(value) is int else self.encode(value)))

    def drop(self, known: SentObject, key: Any) -> None:
        known.copy = None
        self.log.add((DROP, known.address, self.encoder.key(known, key, forget=True)))

    def insert(self, known: SentObject, index: int, value: Any) -> None:
        known.copy = None
        self.log.add((INSERT, known.address, index, self.encode(value)))

    def remove(self, known: SentObject, index: int) -> None:
        known.copy = None
        self.log.add((REMOVE, known.address, index))

    def set_item(self, obj: Any, key: Any, value: Any) -> None:
        obj[key] = value
        known = self.known.get(id(obj))
        if known and type(obj) in _USUAL and not known.is_sequence:
            self.put(known, key, value)
        elif known and type(obj) in _USUAL and _is_index(key):
            self.put(known, operator.index(key) % len(obj), value)
        elif type(obj).__name__ != "ndarray" or not self._set_element(obj, key):
            self.check(obj)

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

    def delete_item(self, obj: Any, key: Any) -> None:
        del obj[key]
        known = self.known.get(id(obj))
        if known and type(obj) in _USUAL and not known.is_sequence:
            self.drop(known, key)
        elif known and type(obj) in _USUAL and _is_index(key):
            self.remove(known, operator.index(key) % (len(obj) + 1))
        else:
            self.check(obj)

    def note_attribute(self, obj: Any, name: str) -> None:
        """Log what an attribute holds now, which a property may have made something else."""
        if type(obj) is ModuleType:
            known, attributes = self.known.get(id(vars(obj))), vars(obj)
        else:
            known = self.known.get(id(obj))
            if not known or known.category != Category.OBJECT:
                return
            attributes = attributes_of(obj)
        if known and name in attributes:
            self.put(known, name, attributes[name])
        elif known:
            self.drop(known, name)
        self.encoder.note_repr(obj)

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

    def extend(self, known: SentObject, obj: Any, act: Callable[[], Any]) -> Any:
        """`act` adds to the end of a list."""
        size = len(obj) if type(obj) in (list, deque) else None
        self.encoder.unseen_calls += 1
        try:
            return act()
        finally:
            self.encoder.unseen_calls -= 1
            if size is None or getattr(obj, "maxlen", None) is not None or len(obj) < size:
                self.check(obj)
            else:
                for index in range(size, len(obj)):
                    self.insert(known, index, obj[index])

    def update(self, known: SentObject, obj: Any, act: Callable[[], Any], members: Any) -> Any:
        """`act` adds `members` to a set."""
        result = act()
        for member in list(members):
            self.put(known, member, None)
        return result


def _is_index(key: Any) -> bool:
    kind = type(key)
    return kind is int or (kind.__module__ == "numpy" and "int" in kind.__name__)


def _is_grid(obj: Any) -> bool:
    """Whether it is a small tuple of rows, which is sent as a value and has no address."""
    rows = obj if type(obj) is tuple else ()
    return len(rows) > 2 and type(rows[0]) in (str, tuple) and len(rows[0]) > 2


def _row_number(view: Any) -> int | None:
    whole = view.base
    if whole.ndim != 2 or (view.shape, view.strides) != (whole.shape[1:], whole.strides[1:]):
        return None
    offset = view.__array_interface__["data"][0] - whole.__array_interface__["data"][0]
    return int(offset // whole.strides[0]) if whole.flags.c_contiguous else None


class Items:
    """Stands in for `obj` in `obj[key] = value`, `obj[key] += value` and `del`."""

    __slots__ = ("changes", "obj")

    def __init__(self, changes: ChangeHooks, obj: Any) -> None:
        self.changes, self.obj = changes, obj

    def __getitem__(self, key: Any) -> Any:
        return _Operand(self.changes, self.obj[key])

    def __setitem__(self, key: Any, value: Any) -> None:
        self.changes.set_item(self.obj, key, value)

    def __delitem__(self, key: Any) -> None:
        self.changes.delete_item(self.obj, key)


class Attributes(tuple[ChangeHooks, Any]):
    """The same for `obj.name`. It is a tuple, since it can have no attributes of its own."""

    __slots__ = ()

    def __getattribute__(self, name: str) -> Any:
        changes, obj = self
        return _Operand(changes, getattr(obj, name))

    def __setattr__(self, name: str, value: Any) -> None:
        changes, obj = self
        setattr(obj, name, value)
        changes.note_attribute(obj, name)

    def __delattr__(self, name: str) -> None:
        changes, obj = self
        delattr(obj, name)
        changes.note_attribute(obj, name)


class _Operand:
    """Stands in for the old value in `a[i] += b`, which may change it in place."""

    __slots__ = ("changes", "value")

    def __init__(self, changes: ChangeHooks, value: Any) -> None:
        self.changes, self.value = changes, value


def _operator(name: str) -> Callable[[_Operand, Any], Any]:
    return lambda self, operand: self.changes.in_place(name, self.value, operand)


for _name in dir(operator):
    if _name.startswith("__i") and f"__{_name[3:]}" in dir(operator):
        setattr(_Operand, _name, _operator(_name.strip("_")))
