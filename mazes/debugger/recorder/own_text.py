"""Calling an object's own `__repr__`, but only where that can't change anything."""

import dis
from contextlib import suppress
from functools import cache
from itertools import pairwise
from types import CodeType
from typing import Any

from mazes.debugger.recorder.inspecting import ATOMS, attributes_of

_FORMATTERS = {"str", "repr", "format", "round", "int", "type", "__class__", "__name__"}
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
    steps = [step for step in dis.get_instructions(code) if step.opname != "EXTENDED_ARG"]
    if any(step.opname in _UNSAFE for step in steps):
        return None
    named = ((before, step) for before, step in pairwise(steps) if step.opcode in dis.hasname)
    # Our hooks are attributes of constants.
    own = (
        step for before, step in named if not (_is_hook(before) and step.opname != "LOAD_GLOBAL")
    )
    return frozenset(step.argval for step in own) - _FORMATTERS


def _is_hook(step: dis.Instruction) -> bool:
    return step.opname == "LOAD_CONST" and type(step.argval).__module__.startswith("mazes.")
