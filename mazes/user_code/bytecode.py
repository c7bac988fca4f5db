"""Finding which names a compiled function reads and assigns."""

import dis
import inspect
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache, partial
from types import CodeType, FunctionType
from typing import Any


def underlying(thing: Any) -> FunctionType | None:
    """The function inside a method, a property, a partial or a decorator, if there is one."""
    if isinstance(thing, property | partial):
        thing = thing.fget if isinstance(thing, property) else thing.func
    if callable(thing) or isinstance(thing, classmethod):
        thing = inspect.unwrap(getattr(thing, "__func__", thing))
    if not isinstance(thing, FunctionType):
        return None
    return _decorated(thing) or thing


def _decorated(wrapper: FunctionType, depth: int = 3) -> FunctionType | None:
    """The function that has lost its name to this one, if a decorator left no `__wrapped__`."""
    for cell in (wrapper.__closure__ or ()) if depth else ():
        with suppress(ValueError):  # the cell is empty
            if isinstance(inner := cell.cell_contents, FunctionType):
                if "<" not in inner.__qualname__:
                    if inner.__globals__.get(inner.__name__) is not inner:
                        return inner
                elif deeper := _decorated(inner, depth - 1):
                    return deeper
    return None


def codes_in(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from codes_in(constant)


def constants_in(code: CodeType) -> list[Any]:
    """Since Python 3.14, small whole numbers are in the instructions, and not with the others."""
    small = (it.argval for it in instructions(code) if it.opname == "LOAD_SMALL_INT")
    listed = {it for it in code.co_consts if type(it) is int}
    return [*code.co_consts, *(it for it in dict.fromkeys(small) if it not in listed)]


@cache
def instructions(code: CodeType) -> list[dis.Instruction]:
    return list(dis.get_instructions(code))


def globals_used(codes: Iterable[CodeType]) -> set[str]:
    return names_in(codes, "LOAD_GLOBAL", "LOAD_NAME", "STORE_GLOBAL")


def names_in(codes: Iterable[CodeType], *operations: str) -> set[str]:
    return {step.argval for c in codes for step in instructions(c) if step.opname in operations}
