"""Recorded values as text: briefly for the screen, or whole as `repr` gives them."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from mazes.debugger.trace.events import OWN_REPR, Category, LongText, Named, Opaque, Value
from mazes.debugger.trace.objects import RecordedObject
from mazes.debugger.trace.state import State

_BRACKETS = {
    Category.LIST: "[]",
    Category.DEQUE: "[]",
    Category.TUPLE: "()",
    Category.SET: "{}",
    Category.DICT: "{}",
    Category.NAMES: "{}",
}
_DEEPEST = 100


def brief(state: State, value: Value, width: int = 200) -> str:
    """One line. The time that it takes depends on the width, and not on the value."""
    text = ""
    for part in _Writer(state, exact=False).parts(value):
        text += part
        if len(text) > width:
            return text[: width - 1] + "…"
    return text


def whole(state: State, value: Value) -> str:
    return "".join(_Writer(state, exact=True).parts(value))


def joined_text(state: State, text: LongText, most: int | None = None) -> str:
    """All of it, or at least its first `most` characters."""
    pieces, parts, at = state.objects[text.pieces].data, [], text.start
    while at < (text.stop if most is None else min(text.stop, text.start + most)):
        parts.append(pieces[at])
        at += len(pieces[at])
    return "".join(parts)


def members(state: State, value: Value) -> Iterable[tuple[Value, Value]]:
    """The keys and values inside a value."""
    if obj := state.object_at(value):
        if obj.category == Category.OBJECT:
            return [pair for pair in obj.entries() if pair[0] != OWN_REPR]
        return () if obj.category == Category.MAZE else obj.entries()
    if isinstance(value, Named) and value.fields:
        return zip(value.fields, value, strict=False)
    return enumerate(value) if isinstance(value, tuple) else ()


def with_names(
    state: State, value: Value, pairs: Iterable[tuple[Value, Value]], text: Callable[[Value], str]
) -> list[tuple[str, Value]]:
    """Some of its `members` as [key] or .attribute, and what that holds. `text` writes a key."""
    obj = state.object_at(value)
    category = obj.category if obj else None
    if isinstance(value, Named) or category in (Category.OBJECT, Category.NAMES):
        return [(f".{key}" if type(key) is str else f"[{text(key)}]", item) for key, item in pairs]
    if category == Category.SET:
        return [("", key) for key, _ in pairs]
    if category == Category.DICT:
        return [(f"[{text(key)}]", item) for key, item in pairs]
    return [(f"[{index}]", item) for index, item in pairs]


def key_text(state: State, key: Value) -> str:
    return brief(state, key, 40)


class _Writer:
    def __init__(self, state: State, exact: bool) -> None:
        self._state, self._exact = state, exact
        self._inside: list[RecordedObject] = []

    def parts(self, value: Value) -> Iterator[str]:
        if obj := self._state.object_at(value):
            if obj in self._inside or len(self._inside) > _DEEPEST:
                yield "...".join(_BRACKETS.get(obj.category, ["", ""]))
            else:
                self._inside.append(obj)
                yield from self._object(value, obj)
                self._inside.pop()
        elif isinstance(value, Named) and value.fields:
            yield from self._call(value.kind, value)
        elif isinstance(value, tuple):
            yield from self._items("(", value, ",)" if len(value) == 1 else ")")
        elif isinstance(value, LongText):
            yield from self.parts(joined_text(self._state, value, None if self._exact else 1000))
        elif isinstance(value, Opaque):
            yield value.text
        elif type(value) is int and value.bit_length() > 14_000:  # Python refuses to write it
            yield f"<an int of about {int(value.bit_length() * 0.30103):,} digits>"
        elif type(value) is str and not self._exact:
            yield repr(value[:1000])
        else:
            yield repr(value)

    def _object(self, address: Value, obj: RecordedObject) -> Iterator[str]:
        if obj.category == Category.MAZE:
            yield repr(obj.detail)
        elif obj.category != Category.OBJECT:
            yield from self._container(obj)
        elif own := obj.data.get(OWN_REPR):
            yield own
        elif obj.detail and (self._exact or obj.detail.startswith("<class")):
            yield obj.detail
        else:
            yield from self._call(obj.kind, address)

    def _container(self, obj: RecordedObject) -> Iterator[str]:
        kind, (left, right) = obj.kind, tuple(_BRACKETS[obj.category])
        if obj.category == Category.SET and not obj.data:
            yield f"{kind}()"
            return
        if obj.category == Category.TUPLE and len(obj.data) == 1:
            right = ",)"
        if kind == "defaultdict" and self._exact:
            left, right = f"{kind}({obj.detail}, {left}", f"{right})"
        elif obj.category == Category.DEQUE and obj.detail is not None:
            left, right = f"{kind}({left}", f"{right}, maxlen={obj.detail})"
        elif kind not in ("list", "tuple", "set", "dict"):
            left, right = f"{'array' if kind == 'ndarray' else kind}({left}", f"{right})"
        if obj.is_sequence:
            yield from self._items(left, obj.data, right)
        elif obj.category == Category.SET:
            keys: Iterable[Value] = (key for key, _ in obj.entries())
            yield from self._items(left, set(keys) if self._exact else keys, right)
        else:
            yield left
            for at, (key, item) in enumerate(obj.entries()):
                yield ", " if at else ""
                yield from self.parts(key)
                yield ": "
                yield from self.parts(item)
            yield right

    def _items(self, left: str, items: Iterable[Value], right: str) -> Iterator[str]:
        yield left
        for at, item in enumerate(items):
            yield ", " if at else ""
            yield from self.parts(item)
        yield right

    def _call(self, kind: str, value: Value) -> Iterator[str]:
        if not self._exact and len(self._inside) > 2 and type(value) is bytes:
            yield f"{kind}(…)"  # a chain of parents would fill the line
            return
        yield f"{kind}("
        for at, (name, item) in enumerate(islice(members(self._state, value), 1000)):
            yield f", {name}=" if at else f"{name}="
            yield from self.parts(item)
        yield ")"
