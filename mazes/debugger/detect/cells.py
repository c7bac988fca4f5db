"""The ways in which a value can hold a cell: `(r, c)`, `(cost, (r, c))`, `node.x`, "3,4"..."""

import itertools
import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from mazes.debugger.trace.events import OWN_REPR, Address, Category, Value
from mazes.debugger.trace.objects import RecordedObject

Pair = tuple[int, int]  # in the script's own order and numbers
Objects = dict[Address, RecordedObject]

MOSTLY_CONNECTED = 0.7  # the share of some cells that are beside another of them
_TEXT = re.compile(r"[(\[]?(-?\d{1,6})(?:, ?|[ _:;|x-])(-?\d{1,6})[)\]]?")
_LONGEST = 8  # parts of a tuple or object that is looked into


class Reader(NamedTuple):
    """Go down `path`, a key at a time, and read what is there as `spelling`.

    It is "parts" (two whole numbers, under `keys`), "complex", "text", or "number" (a cell's
    place in reading order, where `keys` holds the width).
    """

    path: tuple[Any, ...] = ()
    spelling: str = "parts"
    keys: tuple[Any, ...] = (0, 1)

    def compile(self, objects: Objects) -> Callable[[Value], Pair | None]:
        path, spelling, keys = self

        def read(value: Value) -> Pair | None:
            try:
                for key in path:
                    value = (objects[value].data if type(value) is bytes else value)[key]
                if spelling != "parts":
                    return _spelled(value, spelling, keys)
                parts = objects[value].data if type(value) is bytes else value
                a, b = parts[keys[0]], parts[keys[1]]
            except (LookupError, TypeError):
                return None
            return (a, b) if type(a) is type(b) is int else None

        return read


def _spelled(value: Value, spelling: str, keys: tuple[Any, ...]) -> Pair | None:
    if spelling == "complex" and type(value) in (complex, int, float):
        if value.real % 1 == 0 and value.imag % 1 == 0:
            return int(value.real), int(value.imag)
    elif spelling == "text" and type(value) is str and (match := _TEXT.fullmatch(value)):
        return int(match[1]), int(match[2])
    elif spelling == "number" and type(value) is int:
        return divmod(value, int(keys[0]))
    return None


def readers(objects: Objects, value: Value, path: tuple[Any, ...] = ()) -> Iterator[Reader]:
    """Each way in which this value might hold a cell, the plainest first."""
    if type(value) is complex:
        yield Reader(path, "complex", ())
    elif type(value) is str and _TEXT.fullmatch(value):
        yield Reader(path, "text", ())
    parts = _parts(objects, value)
    if len(parts) > 1 and _is_path(objects, value, parts):
        parts = {-1: parts[max(parts)], 0: parts[0]}
    whole = [key for key, part in parts.items() if type(part) is int]
    for a, b in itertools.pairwise(whole):
        if type(a) is not int or b == a + 1:
            yield Reader(path, "parts", (a, b))
    if len(path) < 3:
        for key, part in parts.items():
            if not _same_class(objects, value, part):  # a node's parent is not the node
                yield from readers(objects, part, (*path, key))


def _parts(objects: Objects, value: Value) -> dict[Any, Value]:
    obj = objects.get(value) if type(value) is bytes else None
    if obj and obj.category in (Category.OBJECT, Category.DICT):
        named = {key: part for key, part in obj.data.items() if type(key) is str}
        return named if len(obj.data) <= 3 * _LONGEST else {}
    items = obj.data if obj and obj.is_sequence else value
    if isinstance(items, bytes | str) or not hasattr(items, "__len__") or not items:
        return {}
    if len(items) <= _LONGEST:
        return dict(enumerate(items))
    return {} if type(items[0]) is int else {0: items[0], len(items) - 1: items[-1]}


def _is_path(objects: Objects, value: Value, parts: dict[Any, Value]) -> bool:
    """Whether it is a list of cells, which stands for the last of them."""
    obj = objects.get(value) if type(value) is bytes else None
    alike = len({type(part) for part in parts.values()}) == 1
    return bool(obj and obj.is_sequence and alike and type(parts[0]) is not int)


def _same_class(objects: Objects, value: Value, part: Value) -> bool:
    if type(value) is not bytes or type(part) is not bytes:
        return False
    return objects[value].category == Category.OBJECT and objects[value].kind == objects[part].kind


def pair_of(key: Value, objects: Objects | None = None) -> Pair | None:
    """The two numbers of a key: `(r, c)`, `x + y * 1j` or "3,4"; with `objects`, `Point(x, y)`."""
    if objects and type(key) is bytes and objects[key].category == Category.OBJECT:
        key = tuple(part for name, part in objects[key].data.items() if name != OWN_REPR)
    if isinstance(key, tuple):
        return (key[0], key[1]) if len(key) == 2 and type(key[0]) is type(key[1]) is int else None
    if type(key) is str:
        return _spelled(key, "text", ())
    return _spelled(key, "complex", ()) if type(key) is complex else None


def objects_in(objects: Objects, matrix: RecordedObject) -> dict[Address, Pair]:
    """The `(x, y)` of each object in a list of rows."""
    rows = [objects.get(row) for row in matrix.data] if matrix.is_sequence else []
    return {
        each: (x, y)
        for y, row in enumerate(rows)
        for x, each in enumerate(row.data if row and row.is_sequence else ())
        if each in objects and objects[each].category == Category.OBJECT
    }


def beside(cell: Pair) -> list[Pair]:
    x, y = cell
    return [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]


def joined(cells: set[Pair]) -> float:
    """The share of them that are beside another."""
    return sum(not cells.isdisjoint(beside(cell)) for cell in cells) / max(len(cells), 1)


def is_never(value: Value) -> bool:
    """Whether an entry for a cell says that it has not been reached."""
    return value is False or (type(value) in (int, float) and abs(value) >= 99_999_999)
