"""Looking into the script's objects without running any of its code."""

from array import array
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from types import CellType, MemberDescriptorType
from typing import Any

from mazes.core.graph import Graph
from mazes.core.maze import Maze
from mazes.debugger.trace.events import Category

NUMBERS = frozenset({int, float, bool, complex, type(None)})
ATOMS = NUMBERS | {str}
CATEGORIES: dict[type, Category] = {
    list: Category.LIST,
    bytearray: Category.LIST,
    array: Category.LIST,
    deque: Category.DEQUE,
    tuple: Category.TUPLE,
}
CATEGORIES |= {
    set: Category.SET,
    frozenset: Category.SET,
    dict: Category.DICT,
    CellType: Category.NAMES,
    Maze: Category.MAZE,
}
# Classes that are not the script's own, but that we open. Their methods report their changes.
OPENED = {
    "queue.Queue": ("queue",),
    "mazes.core.frontier.Frontier": ("_items",),
    "networkx.classes.graph.Graph": ("_adj", "_pred"),
    "types.SimpleNamespace": None,
    "argparse.Namespace": None,
}
_SAFE_TO_SHOW = {"builtins", "decimal", "fractions", "datetime", "pathlib", "re", "typing", "_io"}


def parts_of(obj: Any, category: Category) -> list[Any]:
    """An object's items, or its keys and values in turn."""
    if category == Category.MAZE or type(obj) is CellType:
        return []
    if category == Category.OBJECT:
        return [part for pair in attributes_of(obj).items() for part in pair]
    kind = type(obj)
    base: Any = next(
        parent for parent in kind.__mro__ if parent in CATEGORIES or _is_ordered_dict(parent)
    )
    if category.is_sequence:
        return list(base.__iter__(obj))
    if category == Category.SET:
        return [part for key in list(base.__iter__(obj)) for part in (key, None)]
    pairs = list(base.items(obj))
    if category == Category.NAMES:
        pairs = [pair for pair in pairs if not str(pair[0]).startswith("__")]
    return [part for pair in pairs for part in pair]


def is_networkx(kind: type) -> bool:
    return any(base.__module__ == "networkx.classes.graph" for base in kind.__mro__)


def _is_ordered_dict(kind: type) -> bool:
    return (kind.__module__, kind.__name__) == ("collections", "OrderedDict")


def attributes_of(obj: Any) -> dict[str, Any]:
    if issubclass(type(obj), type):
        members = vars(obj).items()
        return {k: v for k, v in members if k[:1] != "_" and not hasattr(type(v), "__get__")}
    try:
        found = dict(object.__getattribute__(obj, "__dict__"))
    except (AttributeError, TypeError):
        found = {}
    for base in type(obj).__mro__:
        if shown := OPENED.get(f"{base.__module__}.{base.__name__}"):
            return {name: found[name] for name in shown if name in found}
    slots = {}
    for name, slot in _slots_of(type(obj)):
        with suppress(AttributeError):
            slots[name] = slot.__get__(obj)
    return slots | found if slots else found


def _slots_of(kind: type) -> Iterator[tuple[str, MemberDescriptorType]]:
    """In the order in which they were written. A class keeps them in that of the alphabet."""
    for base in reversed(kind.__mro__):
        written = vars(base).get("__slots__", ())
        for name in [written] if type(written) is str else written:
            name = mangled(name, base.__name__)
            if type(slot := vars(base).get(name)) is MemberDescriptorType:
                yield name, slot


def mangled(name: str, owner: str) -> str:
    """What Python makes of a name like __this, in the class `owner`."""
    is_private = name.startswith("__") and not name.endswith("__") and owner.strip("_")
    return f"_{owner.lstrip('_')}{name}" if is_private else name


def detail_of(obj: Any, category: Category) -> Any:
    """What else is needed to show an object as `repr` would."""
    kind: Any = type(obj)
    if category == Category.MAZE:
        return Maze.copy(obj)
    if category == Category.DEQUE:
        return obj.maxlen
    if category == Category.DICT and kind.__name__ == "defaultdict":
        return text_of(obj.default_factory)
    if category == Category.OBJECT and issubclass(kind, type):
        return type.__repr__(obj)
    if category == Category.OBJECT and kind.__repr__ is object.__repr__:
        return object.__repr__(obj)
    return None


def text_of(value: Any) -> str:
    """A short text that takes no time to make."""
    kind = type(value)
    if issubclass(kind, type):
        return type.__repr__(value)
    if issubclass(kind, BaseException):
        return f"{kind.__name__}({', '.join(map(text_of, value.args[:5]))})"
    if issubclass(kind, Graph):
        return Graph.__repr__(value)
    if kind in (bytes, str):
        return repr(value[:1000]) + ("..." if len(value) > 1000 else "")
    if kind is int and value.bit_length() > 10_000:
        return "<a huge int>"
    holds_more = hasattr(kind, "__len__") or kind.__name__ in ("method", "slice", "super")
    safe = str(kind.__module__).partition(".")[0] in _SAFE_TO_SHOW
    if kind is range or (safe and not holds_more):
        try:
            return repr(value)
        except Exception:
            return object.__repr__(value)
    return object.__repr__(value)
