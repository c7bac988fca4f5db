"""Calling an object's own `__repr__`, but only where that can't change anything."""

import dis
from contextlib import suppress
from functools import cache
from types import CodeType
from typing import Any

from mazes.debugger.recorder.inspecting import ATOMS, attributes_of

_FORMATTERS = {"str", "repr", "format", "round", "int", "type", "__class__", "__name__"}
_HOOKS = {
    "enter",
    "line",
    "result",
    "raised",
    "leave",
    "call",
    "read",
    "row",
    "read2",
    "add",
    "encode",
}
_UNSAFE = {"FOR_ITER", "JUMP_BACKWARD", "STORE_ATTR", "STORE_SUBSCR", "STORE_GLOBAL"}


def own_text(obj: Any) -> str | None:
    """None unless its `__repr__` only formats attributes that can't change unseen."""
    needs, attributes = _names_read(type(obj).__repr__.__code__), attributes_of(obj)
    if needs is not None and all(_is_plain(attributes.get(name, obj)) for name in needs):
        with suppress(Exception):
            return repr(obj)
    return None


def _is_plain(value: Any) -> bool:
    return all(type(item) in ATOMS for item in (value if type(value) is tuple else [value]))


@cache
def _names_read(code: CodeType) -> frozenset[str] | None:
    if any(step.opname in _UNSAFE for step in dis.get_instructions(code)):
        return None
    return frozenset(code.co_names) - _FORMATTERS - _HOOKS
