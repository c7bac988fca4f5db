"""Look into a script's values: the attributes of an object, and the two numbers of a cell."""

import re
from enum import Enum
from functools import singledispatch
from numbers import Real
from types import MemberDescriptorType
from typing import Any

Pair = tuple[int, int]  # in the script's own order and numbers

_TEXT = re.compile(r"[(\[]?(-?\d{1,6})(?:, ?|[ _:;|x-])(-?\d{1,6})[)\]]?")


@singledispatch
def attributes(value: object) -> dict[str, Any]:
    """Those of an instance of a script's own class. Anything else has none."""
    if isinstance(value, Enum) or callable(value) or type(value).__module__ == "builtins":
        return {}
    members = [each for kind in type(value).__mro__[::-1] for each in vars(kind).items()]
    names = [name for name, member in members if isinstance(member, MemberDescriptorType)]  # slots
    names += getattr(value, "__dict__", ())
    return {name: getattr(value, name) for name in names if hasattr(value, name)}


def is_whole(value: Any) -> bool:
    if type(value) is int:
        return True
    return isinstance(value, Real) and not isinstance(value, bool) and float(value).is_integer()


def as_pair(value: Any) -> Pair | None:
    """The two numbers of a value that is only a cell.

    >>> as_pair([3, 4]), as_pair(3 + 4j), as_pair("3,4"), as_pair((3, 4, 5))
    ((3, 4), (3, 4), (3, 4), None)
    """
    if isinstance(value, tuple) and len(value) == 2 and type(value[0]) is type(value[1]) is int:
        return value[0], value[1]  # the usual case, which must be quick
    if isinstance(value, str):
        match = _TEXT.fullmatch(value)
        return (int(match[1]), int(match[2])) if match else None
    if isinstance(value, complex):
        value = value.real, value.imag
    elif not isinstance(value, tuple | list):
        value = list(attributes(value).values())
    if len(value) == 2 and is_whole(value[0]) and is_whole(value[1]):
        return int(value[0]), int(value[1])
    return None


@singledispatch
def place_of(value: Any) -> Pair | None:
    """The cell that a value is, or that it starts with, as `Room(3, 4, walls)` does."""
    if pair := as_pair(value):
        return pair
    parts = list((value if isinstance(value, dict) else attributes(value)).values())
    if isinstance(value, tuple):
        parts = list(value)
    numbers = [part for part in parts if type(part) is int]
    return next(filter(None, map(as_pair, [*parts[:2], numbers[:2]])), None)
