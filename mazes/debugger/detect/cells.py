"""The ways in which a value can hold a cell: `(r, c)`, `(cost, (r, c))`, `node.x`, "3,4"..."""

import itertools
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from mazes.debugger.detect.plain import Objects, plain
from mazes.debugger.trace.events import Address, Category, Value
from mazes.debugger.trace.objects import GONE, RecordedObject
from mazes.recognise.values import Pair, as_pair, place_of

MOSTLY_CONNECTED = 0.7  # the share of some cells that are beside another of them
_LONGEST = 8  # parts of a tuple or object that is looked into


class Reader(NamedTuple):
    """Go down `path`, a key at a time, and read what is there as `spelling`.

    It is "parts" (two whole numbers, under `keys`), "complex", "text", "number" (a cell's place
    in reading order, where `keys` holds the width), or "room" (one of the maze's own objects, or a
    graph's vertex), or "edge" (two vertices, under `keys`).
    """

    path: tuple[Any, ...] = ()
    spelling: str = "parts"
    keys: tuple[Any, ...] = (0, 1)

    def compile(
        self, objects: Objects, rooms: dict[Address, Pair]
    ) -> Callable[[Value], Pair | None]:
        path, spelling, keys = self

        def read(value: Value) -> Pair | None:
            try:
                for key in path:
                    value = (objects[value].data if type(value) is bytes else value)[key]
                if spelling == "room":
                    return rooms.get(value)
                if spelling not in ("parts", "edge"):
                    return _spelled(value, spelling, keys)
                parts = objects[value].data if type(value) is bytes else value
                a, b = parts[keys[0]], parts[keys[1]]
                if spelling == "edge":
                    return rooms[a][0], rooms[b][0]
            except (LookupError, TypeError):
                return None
            return (a, b) if type(a) is type(b) is int else None

        return read


def _spelled(value: Value, spelling: str, keys: tuple[Any, ...]) -> Pair | None:
    if spelling == "complex" and type(value) in (complex, int, float):
        if value.real % 1 == 0 and value.imag % 1 == 0:
            return int(value.real), int(value.imag)
    elif spelling == "text" and type(value) is str:
        return as_pair(value)
    elif spelling == "number" and type(value) is int:
        return divmod(value, int(keys[0]))
    return None


def readers(
    objects: Objects, rooms: dict[Address, Pair], value: Value, path: tuple[Any, ...] = ()
) -> Iterator[Reader]:
    """Each way in which this value might hold a cell, the plainest first."""
    if value in rooms:
        yield Reader(path, "room", ())
        return
    if type(value) is complex:
        yield Reader(path, "complex", ())
    elif type(value) is str and as_pair(value):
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
                yield from readers(objects, rooms, part, (*path, key))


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
    if isinstance(key, tuple):
        return (key[0], key[1]) if len(key) == 2 and type(key[0]) is type(key[1]) is int else None
    if type(key) is bytes:
        return as_pair(plain(key, objects)) if objects else None
    return as_pair(key) if type(key) in (str, complex) else None


def entries_in(objects: Objects, table: RecordedObject) -> dict[Pair, Value]:
    """The recorded entry for each cell of a dict, a list of rows, or a list of rooms."""
    found = {}
    for key, value in table.entries():
        part = objects.get(value) if type(value) is bytes else None
        if not table.is_sequence:
            found[pair_of(key + 0j if type(key) is int else key, objects)] = value
        elif part and part.is_sequence:
            found |= {(key, at): entry for at, entry in enumerate(part.data)}
        elif part:
            found[place_of(plain(value, objects))] = value
    return {pair: entry for pair, entry in found.items() if pair}


def entry_at(objects: Objects, table: RecordedObject, pair: Pair) -> Value:
    """That of one cell of a dict or a list of rows, or GONE."""
    if not table.is_sequence:
        return table.data.get(pair, GONE)
    with suppress(LookupError, TypeError):
        row = table.data[pair[0]]
        return (objects[row].data if type(row) is bytes else row)[pair[1]]
    return GONE


def rooms_in(objects: Objects, table: RecordedObject) -> dict[Address, Pair]:
    """Where each of its entries is, if they are objects."""
    return {
        entry: pair
        for pair, entry in entries_in(objects, table).items()
        if entry in objects and objects[entry].category in (Category.OBJECT, Category.DICT)
    }


def beside(cell: Pair, far: int = 1) -> list[Pair]:
    x, y = cell
    return [(x + far, y), (x - far, y), (x, y + far), (x, y - far)]


def touch(a: Pair, b: Pair) -> bool:
    """Along a side, or at a corner."""
    return max(abs(a[0] - b[0]), abs(a[1] - b[1])) == 1


def joined(cells: set[Pair]) -> float:
    """The share of them that are beside another; or two away, if all could be rooms."""
    far = 2 if len({(x % 2, y % 2) for x, y in cells}) == 1 else 1
    return sum(not cells.isdisjoint(beside(cell, far)) for cell in cells) / max(len(cells), 1)


def is_never(value: Value) -> bool:
    """Whether an entry for a cell says that it has not been reached."""
    return value is False or (type(value) in (int, float) and abs(value) >= 99_999_999)
