"""How a script writes one edge or one neighbour: `"B"`, `("B", 4)` or `Edge(a, b, 4)`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import isfinite
from typing import Any, NamedTuple

from mazes.core.network import Vertex, is_number
from mazes.recognise.values import attributes

TAIL, HEAD, WEIGHT = "tail", "head", "weight"
_MOST_FIELDS = 5


@dataclass(eq=False)
class Built:
    """A copy of an object of the script's, with the arguments that it was made from."""

    kind: str
    arguments: dict[str, Any]
    held: dict[str, Any]


@attributes.register
def _held(built: Built) -> dict[str, Any]:
    return built.held


class Arc(NamedTuple):
    """An edge as it is listed. One that runs both ways may be listed twice."""

    tail: Vertex
    head: Vertex
    weight: float | None = None


def fields_of(item: Any) -> dict[Any, Any]:
    """The parts of a tuple, list, dict or object, by index, key or name."""
    if isinstance(item, tuple | list):
        return dict(enumerate(item))
    return item if isinstance(item, dict) else attributes(item)


def is_vertex(value: Any) -> bool:
    if isinstance(value, tuple):
        return bool(value) and all(type(part) in (int, str) for part in value)
    return type(value) in (int, str) or (not isinstance(value, dict) and bool(attributes(value)))


def source_of(value: Any) -> str:
    """Python for a plain value."""
    is_infinite = isinstance(value, float) and not isfinite(value)
    return f"float('{value}')" if is_infinite else repr(value)


class EdgeRecord(NamedTuple):
    """Which field holds each role. With no fields, the item is just the vertex that it leads to."""

    roles: tuple[tuple[Any, str], ...] = ()
    pattern: str | None = "{head}"  # its source; None if another can't be written

    @property
    def has_weight(self) -> bool:
        return any(role == WEIGHT for _, role in self.roles)

    def read(self, item: Any, tail: Vertex = None) -> Arc | None:
        fields = fields_of(item) if self.roles else {}
        found: dict[str, Any] = {TAIL: tail, HEAD: item}
        found |= {role: fields.get(key) for key, role in self.roles}
        if not (is_vertex(found[TAIL]) and is_vertex(found[HEAD])):
            return None
        if type(found[TAIL]) is not type(found[HEAD]):
            return None
        if self.has_weight and not (is_number(found[WEIGHT]) and abs(found[WEIGHT]) < 1e100):
            return None
        return Arc(**found)

    def write(self, arc: Arc) -> str:
        """The ends of the arc are source text."""
        assert self.pattern
        return self.pattern.format(**arc._asdict())

    def describe(self) -> str:
        words = {TAIL: "from", HEAD: "to", WEIGHT: "weight"}
        return f"({', '.join(words[role] for _, role in self.roles)})" if self.roles else "vertices"


def records(items: Sequence[Any], ends: tuple[str, ...]) -> Iterator[EdgeRecord]:
    """Each way to find these ends in items of one kind, the likeliest first.

    >>> [it.describe() for it in records([(4, 0, 1)], (TAIL, HEAD))]
    ['(from, to, weight)', '(weight, from, to)', '(from, weight, to)']
    """
    fields = fields_of(items[0])
    keys = list(fields) if len(fields) <= _MOST_FIELDS else []
    numbers = [key for key in keys if is_number(fields[key])]
    for weight in dict.fromkeys([*numbers[-1:], *numbers, None]):
        others = [key for key in keys if key != weight and is_vertex(fields[key])]
        has_spare = len(others) > len(ends)
        if len(others) >= len(ends) and not (has_spare and isinstance(items[0], tuple | list)):
            roles = dict(zip(others, ends, strict=False)) | {weight: WEIGHT}
            in_order = {key: roles[key] for key in keys if key in roles}
            yield EdgeRecord(tuple(in_order.items()), _pattern(items, in_order))


def _pattern(items: Sequence[Any], roles: dict[Any, str]) -> str | None:
    first = items[0]
    if isinstance(first, Built):
        holes = [_role_of_argument(items, name, roles) for name in first.arguments]
        is_whole = sorted(holes) == sorted(roles.values())
        return f"{first.kind}({', '.join(f'{{{role}}}' for role in holes)})" if is_whole else None
    if len(roles) < len(fields_of(first)):
        return None
    if isinstance(first, dict):
        pairs = (f"{escaped(repr(key))}: {{{role}}}" for key, role in roles.items())
        return "{{" + ", ".join(pairs) + "}}"
    parts = ", ".join(f"{{{role}}}" for role in roles.values())
    if isinstance(first, list):
        return f"[{parts}]"
    return f"{type(first).__name__}({parts})" if hasattr(first, "_fields") else f"({parts})"


def _role_of_argument(items: Sequence[Any], name: str, roles: dict[Any, str]) -> str:
    """That of the attribute in which every object keeps this argument."""
    for key, role in roles.items():
        if all(item.arguments.get(name) == item.held.get(key) for item in items):
            return role
    return ""


def escaped(text: str) -> str:
    """For `str.format`."""
    return text.replace("{", "{{").replace("}", "}}")
