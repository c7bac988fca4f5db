"""Turn a recorded value back into plain Python, so that the forms can recognise it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import Any

from mazes.debugger.trace.events import OWN_REPR, Address, Category, Opaque, Value
from mazes.debugger.trace.objects import RecordedObject
from mazes.recognise import values
from mazes.recognise.values import Pair

Objects = dict[Address, RecordedObject]

_DEEPEST = 5
_NESTED = {bytes, tuple, list, dict}


@dataclass(frozen=True, slots=True)
class Instance:
    """An object of the script's. Its attributes are looked up only when they are asked for."""

    address: Address
    objects: Objects = field(compare=False, repr=False)


@values.attributes.register
def _attributes(instance: Instance) -> dict[str, Any]:
    data = instance.objects[instance.address].data
    return {name: plain(part, instance.objects) for name, part in data.items() if name != OWN_REPR}


@values.place_of.register
def _place(instance: Instance) -> Pair | None:
    """Without looking into its other objects, for it may have many neighbours."""
    data = instance.objects[instance.address].data
    pair = values.as_pair(tuple(islice(data.values(), 2)))
    return pair or values.place_of(_attributes(instance))


@values.attributes.register
def _number_of_member(member: Opaque) -> dict[str, Any]:
    """That of an Enum, which may be bits."""
    match = re.fullmatch(r"<[\w.|]+: (\d{1,5})>", member.text)
    return {"value": int(match[1])} if match else {}


def plain(value: Value, objects: Objects, depth: int = 0) -> Any:
    """`value` may also be a list or dict of recorded values."""
    kind: type = type(value)
    if kind is bytes:
        obj = objects.get(value)
        if obj is None or depth > _DEEPEST:
            return None
        if not obj.category.is_container:
            return Instance(value, objects)
        kinds = {Category.TUPLE: tuple, Category.SET: frozenset, Category.DICT: dict}
        kind, value = kinds.get(obj.category, list), obj.data
    elif kind not in _NESTED:
        return value
    if kind is dict:
        keys = plain(list(value), objects, depth)
        return dict(zip(keys, plain(list(value.values()), objects, depth), strict=True))
    if _NESTED.isdisjoint(map(type, value)):
        return kind(value)
    if set(map(type, value)) <= {tuple, type(None)}:  # as cells are
        parts = chain.from_iterable(filter(None, value))
        if _NESTED.isdisjoint(map(type, parts)):
            return kind(value)
    return kind([plain(part, objects, depth + 1) for part in value])


def inside(value: Value, objects: Objects) -> Iterator[Address]:
    """The objects that a value is, and the containers that those hold directly."""
    for address in value if isinstance(value, tuple) else [value]:
        if type(address) is bytes and (obj := objects.get(address)):
            yield address
            for part in obj.data if obj.is_sequence else obj.data.values():
                if type(part) is bytes and part in objects and objects[part].category.is_container:
                    yield part


def members_of(objects: Objects, value: Value) -> list[Value]:
    """The items of a tuple or a container. Anything else has none."""
    if obj := objects.get(value) if type(value) is bytes else None:
        return list(obj.data) if obj.category.is_container else []
    return list(value) if isinstance(value, tuple) else []
