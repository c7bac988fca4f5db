"""Recorded values as objects that Python can work with. They can be read, and never changed."""

import ast
import math
import operator
import re
from collections import deque, namedtuple
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any

from mazes.debugger.trace.cursor import TraceCursor
from mazes.debugger.trace.describe import brief, joined_text
from mazes.debugger.trace.events import LONG, Address, Category, LongText, Named, Opaque, Value
from mazes.debugger.trace.trace import Trace

_READERS = {"get", "keys", "values", "items", "count", "index", "copy", "maxlen", "isdisjoint"}
_READERS |= {"union", "intersection", "difference", "issubset", "issuperset"}
_ATOMS = int, float, str, complex, type(None)


class Unknown(Exception):
    """The trace can't tell. The message says why."""


def stand_in(cursor: TraceCursor, value: Value) -> Any:
    if obj := cursor.state.object_at(value):
        if obj.category is Category.MAZE:
            return _Closed(Opaque(obj.kind, repr(obj.detail)))
        return (_Container if obj.category.is_container else _Instance)(cursor, value)
    if isinstance(value, tuple):
        items = [stand_in(cursor, item) for item in value]
        has_names = isinstance(value, Named) and value.fields
        return _named(value.kind, value.fields)(*items) if has_names else tuple(items)  # type: ignore[attr-defined]
    if isinstance(value, LongText):
        return joined_text(cursor.state, value)
    if isinstance(value, Opaque):
        return math if value.text.startswith("<module 'math'") else _Closed(value)
    return value


@lru_cache(maxsize=64)
def _named(kind: str, fields: tuple[str, ...]) -> Any:
    return namedtuple(kind, fields, rename=True)


class _Closed:
    """Something that was not looked into. Only members of an Enum can be compared."""

    def __init__(self, value: Opaque) -> None:
        self._value = value

    def __repr__(self) -> str:
        return self._value.text

    def __getattr__(self, name: str) -> Any:
        if member := re.fullmatch(r"<\w+\.(\w+): (.*)>", self._value.text):
            with suppress(KeyError, ValueError, SyntaxError):
                return {"name": member[1], "value": ast.literal_eval(member[2])}[name]
        return self._refuse()

    def __hash__(self) -> int:
        return hash(self.value)

    def __eq__(self, other: object) -> bool:
        if other is None:
            return False
        if isinstance(other, _Closed) and other._value.kind == self._value.kind:
            return bool(other.name == self.name)
        if other != self.value:
            return False
        raise Unknown(f"a {self._value.kind} may or may not equal its value, so compare its .value")

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        raise Unknown("the script's functions are never run again")

    def _refuse(self, *arguments: Any) -> Any:
        raise Unknown(f"the inside of this {self._value.kind} was not recorded")

    __getitem__ = __iter__ = __len__ = __bool__ = _refuse


class _Recorded:
    def __init__(self, cursor: TraceCursor, address: Address) -> None:
        self._cursor, self._address = cursor, address
        self._obj = cursor.state.objects[address]

    def __repr__(self) -> str:
        return brief(self._cursor.state, self._address, 2000)

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(name)

    def _part(self, value: Value) -> Any:
        return stand_in(self._cursor, value)


class _Instance(_Recorded):
    def __getattr__(self, name: str) -> Any:
        if name not in self._obj.data:
            known = ", ".join(key for key in self._obj.data if not key.startswith("__"))
            raise Unknown(f"{self._obj.kind} has no recorded attribute {name}, only {known}")
        return self._part(self._obj.data[name])

    __call__ = _Closed.__call__

    def __bool__(self) -> bool:
        if _methods(self._cursor.trace, self._obj.kind) & {"__bool__", "__len__"}:
            raise Unknown(f"{self._obj.kind} says for itself whether it is true")
        return True

    def __hash__(self) -> int:
        is_by_identity = "__eq__" not in _methods(self._cursor.trace, self._obj.kind)
        return hash(self._address if is_by_identity else self._obj.kind)

    def __eq__(self, other: object) -> bool:
        is_alike = isinstance(other, _Instance) and other._obj.kind == self._obj.kind
        if is_alike and other._obj is self._obj:  # type: ignore[attr-defined]
            return True
        methods = _methods(self._cursor.trace, self._obj.kind)
        if "__eq__" in methods and "dataclass" not in methods:
            raise Unknown(f"{self._obj.kind} has its own __eq__, so compare its attributes")
        names = (name for name in self._obj.data if not name.startswith("__"))
        is_by_fields = is_alike and "dataclass" in methods
        return is_by_fields and all(attribute(self, it) == attribute(other, it) for it in names)


@lru_cache(maxsize=256)
def _methods(trace: Trace, kind: str) -> frozenset[str]:
    """Those of a class of the script's. "dataclass" is one if that compares all of its fields."""
    found: set[str] = set()
    for node in (node for source in trace.sources for node in source.statements):
        if isinstance(node, ast.ClassDef) and node.name == kind:
            found |= {part.name for part in node.body if isinstance(part, ast.FunctionDef)}
            heading = " ".join(map(ast.unparse, node.decorator_list))
            if "dataclass" in heading and "eq=False" not in heading and "__eq__" not in found:
                is_plain = "compare=False" not in ast.unparse(node)
                found |= {"__eq__", "dataclass"} if is_plain else {"__eq__"}
            for base in {ast.unparse(base) for base in node.bases} - {kind}:
                found |= _methods(trace, base)
    return frozenset(found)


class _Container(_Recorded):
    """Its length, and one item of it, cost the same however large it is."""

    def _copy(self) -> Any:
        obj = self._obj
        if obj.category is Category.DICT:
            return {self._part(key): self._part(value) for key, value in obj.entries()}
        kinds = {Category.TUPLE: tuple, Category.DEQUE: deque, Category.SET: frozenset}
        return kinds.get(obj.category, list)(self)

    def _refuse_array(self) -> None:
        if self._obj.kind == "ndarray":
            raise Unknown("of a numpy array, only an item or a row can be read")

    def __len__(self) -> int:
        return len(self._obj.data)

    def __iter__(self) -> Iterator[Any]:
        obj = self._obj
        return map(self._part, obj.data if obj.is_sequence else (key for key, _ in obj.entries()))

    def __contains__(self, key: Any) -> bool:
        self._refuse_array()
        return key in (self._obj.data if _is_plain(key) else self._copy())

    def __getitem__(self, key: Any) -> Any:
        if self._obj.kind == "ndarray" and type(key) is tuple and set(map(type, key)) == {int}:
            return self[key[0]][key[1:] if key[2:] else key[1]]
        if self._obj.kind == "Counter" and key not in self:
            return 0
        if _is_plain(key) and self._obj.category is not Category.SET:
            return self._part(self._obj.data[key])
        return self._copy()[key]

    def __getattr__(self, name: str) -> Any:
        if name == "get" and self._obj.category is Category.DICT:
            return lambda key, default=None: self[key] if key in self else default  # noqa: SIM401
        if name not in _READERS:
            raise Unknown(f"{self._obj.kind}.{name} can't be used, as a recording is only read")
        return getattr(self._copy(), name)

    def __hash__(self) -> int:
        return hash(self._copy())


def _is_plain(key: Any) -> bool:
    """Whether the trace has it as itself."""
    parts = key if isinstance(key, tuple) and len(key) < 9 else [key]
    is_long = isinstance(key, str) and len(key) > LONG
    return not is_long and all(isinstance(part, _ATOMS) for part in parts)


def _on_copies(name: str, is_reflected: bool) -> Callable[[Any, Any], Any]:
    def operate(self: _Container, other: Any) -> Any:
        self._refuse_array()
        both = self._copy(), other._copy() if isinstance(other, _Container) else other
        return getattr(operator, f"__{name}__")(*(both[::-1] if is_reflected else both))

    return operate


for _name in "eq", "ne", "lt", "le", "gt", "ge", "add", "sub", "and", "or", "xor":
    setattr(_Container, f"__{_name}__", _on_copies(_name, False))
for _name in "add", "sub", "and", "or", "xor":
    setattr(_Container, f"__r{_name}__", _on_copies(_name, True))


def attribute(owner: Any, name: str) -> Any:
    """The script's, even if a stand-in has one of that name."""
    return (
        owner.__getattr__(name) if isinstance(owner, _Recorded | _Closed) else getattr(owner, name)
    )


def is_identical(one: Any, other: Any) -> bool:
    """`is`, for two stand-ins."""
    if isinstance(one, _Recorded) and isinstance(other, _Recorded):
        return one._obj is other._obj
    if isinstance(one, _Closed) and isinstance(other, _Closed):
        return one == other
    return one is other
