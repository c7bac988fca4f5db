"""The functions of a script that may be solvers, and how its own run calls them."""

import inspect
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from copy import deepcopy
from types import CodeType, FrameType, FunctionType
from typing import Any, NamedTuple

from mazes.recognise.values import attributes
from mazes.running.conventions import grids
from mazes.user_code.bytecode import (
    codes_in,
    constants_in,
    globals_used,
    instructions,
    names_in,
    underlying,
)
from mazes.user_code.limits import Lines, Overrun
from mazes.user_code.output import quietly
from mazes.user_code.script import Given, Names, Script

_OWN_LINES = 300_000
_MOST_OBJECTS = 2000  # whose making is remembered


class Function(NamedTuple):
    name: str  # "search", or "Solver.search"
    parameters: list[str]  # that have no default
    constructor: list[str] | None  # its parameters, if this is a method
    codes: list[CodeType]  # its own, and those of all that it may call
    calls: set[str]  # the names of those

    @property
    def helpers(self) -> set[str]:
        """The names of the other functions that it may call."""
        return self.calls - {self.name}

    @property
    def globals(self) -> set[str]:
        return globals_used(self.codes)

    @property
    def mentions(self) -> set[str]:
        """Its globals and attributes."""
        return {name for code in self.codes for name in code.co_names}

    def data_in(self, names: Names) -> Names:
        """Those of a script's globals that it uses, and that hold data."""
        used = self.globals
        return {name: value for name, value in names.items() if name in used and is_data(value)}

    def constants(self, held: Iterable[Any] = ()) -> list[Any]:
        """The values that are written in its code or `held` for it, and the parts of short ones."""
        found = [*(each for code in self.codes for each in constants_in(code)), *held]
        for value in found:
            several = isinstance(value, str) and 1 < len(value) < 4 and not value.isalpha()
            if several or (isinstance(value, tuple | frozenset) and len(value) < 10):
                found += value
        return found

    @property
    def attributes(self) -> set[str]:
        return names_in(self.codes, "LOAD_ATTR", "LOAD_METHOD")

    @property
    def searches(self) -> bool:
        """Whether it loops or recurses, as no solver can do without."""
        if self.name in self.calls or any(c.co_name in _read_by(c) for c in self.codes):
            return True
        return any("BACKWARD" in each.opname for c in self.codes for each in instructions(c))


class Made(NamedTuple):
    """An object of one of the script's classes, as the call that made it."""

    kind: str
    arguments: list[Any]


class Call(NamedTuple):
    """How things stood when a function was first called."""

    arguments: list[Any] | None  # None if it never was
    constructor: list[Any] | None
    variables: Names  # the globals that hold data, and its object's attributes as "self.name"

    @property
    def values(self) -> list[Any]:
        return [*(self.arguments or []), *(self.constructor or []), *self.variables.values()]


def functions_of(script: Script, names: Names, *special: str) -> list[Function]:
    """Of the methods with names like `__init__`, only those that are `special`."""
    table = dict(_table(script, names))
    found = []
    for name in table:
        owner, _, method = name.partition(".")
        is_left_out = method.startswith("__") and method not in special
        if is_left_out or (isinstance(script, Given) and name != script.name):
            continue
        calls = _reach(name, table)
        own = [table[each] for each in [name, *sorted(calls - {name})]]
        codes = [code for each in own for code in codes_in(each.__code__)]
        constructor, bound = None, 0
        if method:
            constructor = _required(names[owner])
            bound = int(isinstance(inspect.getattr_static(names[owner], method), FunctionType))
        callee = getattr(names[owner], method) if method else names[owner]
        if isinstance(callee, FunctionType):
            callee = table[name]  # and not its decorator
        found.append(Function(name, _required(callee)[bound:], constructor, codes, calls))
    return found


def outermost(functions: list[Function]) -> list[Function]:
    """Those that none of the others calls."""
    helpers = {name for function in functions for name in function.helpers}
    return [function for function in functions if function.name not in helpers]


def _table(script: Script, names: Names) -> Iterator[tuple[str, FunctionType]]:
    for name, value in names.items():
        members = {name: value}
        if isinstance(value, type):
            inherited = {k: v for base in value.__mro__[::-1] for k, v in vars(base).items()}
            members = {f"{name}.{key}": each for key, each in inherited.items()}
        for key, each in members.items():
            function = underlying(each)
            if function and function.__code__.co_filename == script.file:
                yield key, function


def _reach(name: str, table: dict[str, FunctionType]) -> set[str]:
    """The functions that this one may call, at any depth."""
    owner = name.partition(".")[0]
    waiting = [name, *(each for each in table if each == f"{owner}.__init__")]
    found = set(waiting[1:])
    for caller in waiting:
        codes = list(codes_in(table[caller].__code__))
        used, mentioned = globals_used(codes), {each for code in codes for each in code.co_names}
        for callee in table.keys() - found:
            kind, _, method = callee.partition(".")
            if method in mentioned or (kind in used and method[:2] in ("", "__")):
                found.add(callee)
                waiting.append(callee)
    return found


def _read_by(code: CodeType) -> tuple[str, ...]:
    return code.co_names + code.co_freevars


def _required(callee: Any) -> list[str]:
    with suppress(TypeError, ValueError):
        return [
            each.name
            for each in inspect.signature(callee).parameters.values()
            if each.default is each.empty and each.kind <= each.POSITIONAL_OR_KEYWORD
        ]
    return []


def own_calls(
    script: Script, functions: list[Function]
) -> tuple[dict[str, Call], BaseException | None]:
    """Run the script as it is, for the first call of each function, and what it ended with."""
    copier = _CallCopier(functions)
    return copier.calls, run_own(script, copier.on_call)


class _CallCopier:
    """Copies the first call of each function, with an object as the call that made it."""

    def __init__(self, functions: list[Function]) -> None:
        self.calls: dict[str, Call] = {}
        self._functions = functions
        self._waiting = {it.codes[0].co_firstlineno: it.codes[0].co_name for it in functions}
        self._made: dict[int, tuple[Any, list[Any]]] = {}  # with the object, so no id is reused

    def on_call(self, frame: FrameType) -> None:
        code = frame.f_code
        if code.co_name == "__init__" and code.co_argcount and len(self._made) < _MOST_OBJECTS:
            given = _arguments_in(frame)
            self._made.setdefault(id(given[0]), (given[0], list(map(self._copy, given[1:]))))
        elif self._waiting.get(line := code.co_firstlineno) == code.co_name:
            del self._waiting[line]
            for function in self._functions:
                if function.codes[0].co_firstlineno == line:
                    self._keep(function, frame)

    def _keep(self, function: Function, frame: FrameType) -> None:
        arguments, variables = _arguments_in(frame), function.data_in(frame.f_globals)
        constructor: list[Any] | None = None
        if function.constructor is not None:
            constructor = []
            if arguments and type(arguments[0]).__name__ == function.name.partition(".")[0]:
                this = arguments.pop(0)
                if isinstance(made := self._copy(this), Made):
                    constructor = made.arguments
                held = attributes(this).items()
                variables |= {f"self.{k}": v for k, v in held if k in function.mentions}
            elif len(arguments) > len(function.parameters):
                return  # it is another class's use of the method
        data = {k: self._copy(v) for k, v in variables.items() if is_data(v)}
        self.calls[function.name] = Call(list(map(self._copy, arguments)), constructor, data)

    def _copy(self, value: Any) -> Any:
        if id(value) in self._made:
            return Made(type(value).__name__, self._made[id(value)][1])
        if hasattr(value, "_fields") or hasattr(value, "__dataclass_fields__"):
            parts = value if isinstance(value, tuple) else attributes(value).values()
            return Made(type(value).__name__, list(map(self._copy, parts)))
        if isinstance(value, str):
            return grids.recognise(value) or value  # a file's name means nothing elsewhere
        with suppress(Exception):
            return deepcopy(value)
        return None


def _arguments_in(frame: FrameType) -> list[Any]:
    code = frame.f_code
    return [frame.f_locals.get(name) for name in code.co_varnames[: code.co_argcount]]


def run_own(script: Script, on_call: Callable[[FrameType], None]) -> BaseException | None:
    """Run the script as it is. Returns what it raised."""
    try:
        with quietly(), Lines(script.file, _OWN_LINES, on_call=on_call):
            script.run_as_main()
    except (Exception, SystemExit, Overrun) as error:
        return error
    return None


def is_data(value: Any) -> bool:
    return not (callable(value) or inspect.ismodule(value))
