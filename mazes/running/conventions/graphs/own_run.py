"""Running a script as it is, to copy all that each of its functions is first given."""

from collections import defaultdict, deque
from contextlib import suppress
from types import FrameType
from typing import Any, NamedTuple

from mazes.recognise.edges import Built
from mazes.recognise.values import attributes
from mazes.running.conventions.functions import Function, is_data, run_own
from mazes.user_code.script import Names, Script

_MOST_PARTS = 100_000  # of all that one function is given


class Foreign(NamedTuple):
    """A value that can't be copied: a function, or an object from a library."""

    is_function: bool


class FirstCall(NamedTuple):
    arguments: Names  # by parameter, without `self`
    defaults: frozenset[str]  # the parameters that were left to their default
    this: Built | None
    variables: Names  # the globals that it uses


class _Copier:
    """What is one object in the script is one object in the copy."""

    def __init__(self, script: Script, made: dict[int, tuple[Any, Names]]) -> None:
        self._script, self._made = script, made
        self._copies: dict[int, Any] = {}
        self._left = _MOST_PARTS

    def copy(self, value: Any) -> Any:
        self._left -= 1
        if self._left < 0:
            raise OverflowError
        if value is None or type(value) in (bool, int, float, str):
            return value
        if id(value) not in self._copies:
            self._copies[id(value)] = self._new(value)
        return self._copies[id(value)]

    def _new(self, value: Any) -> Any:
        kind = type(value)
        if isinstance(value, dict):
            items = {self.copy(key): self.copy(entry) for key, entry in value.items()}
            return (
                defaultdict(value.default_factory, items)
                if isinstance(value, defaultdict)
                else items
            )
        if kind in (list, tuple, set, frozenset, deque, range):
            return (list if kind is range else kind)([self.copy(item) for item in value])
        if hasattr(value, "_fields"):
            return kind(*map(self.copy, value))
        if kind.__module__.startswith(("numpy", "networkx")):
            return value.copy()
        if kind.__module__ == "__main__" and not callable(value):
            return self._built(value)
        return Foreign(callable(value))

    def _built(self, value: Any) -> Built:
        built = self._copies[id(value)] = Built(type(value).__name__, {}, {})
        own = attributes(value)
        shared = {key: it for key, it in vars(type(value)).items() if type(it) in (dict, list, set)}
        held = {key: it for key, it in (own | shared | own).items() if not key.startswith("__")}
        built.held = {key: self.copy(entry) for key, entry in held.items()}
        fields = {key: own[key] for key in getattr(value, "__dataclass_fields__", ()) if key in own}
        given = self._made.get(id(value), (None, fields))[1]
        built.arguments = {key: self.copy(argument) for key, argument in given.items()}
        return built


def first_calls(
    script: Script, functions: list[Function]
) -> tuple[dict[str, FirstCall], BaseException | None]:
    """The first call of each function that is made, and what the run ended with."""
    calls: dict[str, FirstCall] = {}
    made: dict[int, tuple[Any, Names]] = {}  # it holds each object, so that no id is reused
    waiting = {(it.codes[0].co_firstlineno, it.codes[0].co_name): it for it in functions}

    def on_call(frame: FrameType) -> None:
        code = frame.f_code
        if code.co_name == "__init__" and len(made) < _MOST_PARTS:
            given = {name: frame.f_locals[name] for name in code.co_varnames[: code.co_argcount]}
            this = given.pop(code.co_varnames[0], None)
            made.setdefault(id(this), (this, given))
        elif function := waiting.pop((code.co_firstlineno, code.co_name), None):
            with suppress(Exception):  # it is too large or too deep, or its objects are odd
                calls[function.name] = _first_call(function, frame, _Copier(script, made))

    return calls, run_own(script, on_call)


def _first_call(function: Function, frame: FrameType, copier: _Copier) -> FirstCall:
    code, owner = frame.f_code, function.name.partition(".")[0]
    given = {name: frame.f_locals[name] for name in code.co_varnames[: code.co_argcount]}
    callee, this = frame.f_globals[owner], None
    if function.constructor is not None:
        if given and isinstance(next(iter(given.values())), callee):
            this = copier.copy(given.pop(code.co_varnames[0]))
        callee = getattr(callee, code.co_name)
    usual = zip(reversed(given), reversed(callee.__defaults__ or ()), strict=False)
    used = {name: it for name, it in frame.f_globals.items() if name in function.globals}
    return FirstCall(
        {name: copier.copy(value) for name, value in given.items()},
        frozenset(name for name, default in usual if given[name] is default),
        this,
        {name: copier.copy(value) for name, value in used.items() if is_data(value)},
    )
