"""Loading a user's functions without running the rest of their file, afresh for each maze."""

import __future__

import ast
import os
import sys
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import chdir, suppress
from copy import deepcopy
from types import CodeType, FunctionType, ModuleType
from typing import Any, NamedTuple

from mazes.system import files
from mazes.user_code.bytecode import codes_in, globals_used, names_in, underlying
from mazes.user_code.limits import Lines
from mazes.user_code.output import quietly

Names = dict[str, Any]
Compiler = Callable[[ast.Module, str], CodeType]

_MODULE = "mazes_homework"
_DEFINITIONS = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef | ast.Import | ast.ImportFrom
_FILLING = "add", "append", "extend", "insert", "put", "set", "update"  # how such methods begin
_INPUT = {"input", "stdin", "argv", "open", "read_text"}


class Statement(NamedTuple):
    node: ast.stmt
    code: CodeType
    uses: frozenset[str]  # the globals that it reads, in functions that it defines too
    sets: frozenset[str]  # those that it assigns or changes
    reads_input: bool

    @property
    def defines(self) -> bool:
        return isinstance(self.node, _DEFINITIONS)


def _set_by(statements: Iterable[Statement]) -> set[str]:
    return {name for statement in statements for name in statement.sets}


def _compile(tree: ast.Module, file: str) -> CodeType:
    """Annotations are left unevaluated, as they often name what was never imported."""
    code: CodeType = compile(tree, file, "exec", __future__.annotations.compiler_flag, True)
    return code


class Script:
    """Raises SyntaxError."""

    compiler: Compiler | None = None  # the debugger's, if calls are to be recorded

    def __init__(self, path: str) -> None:
        self.file = os.path.abspath(path)
        self.tree = ast.parse(files.read(path), self.file)
        self.failures: dict[str, Exception] = {}  # why each of these names could not be set
        self._statements = list(self._split(self.tree.body))
        self._slices: dict[tuple[str, frozenset[str]], list[Statement]] = {}
        # Dataclasses look for it there, and the debugger tells a script's own classes by its file.
        sys.modules.setdefault(_MODULE, ModuleType(_MODULE)).__file__ = self.file

    def _split(self, body: list[ast.stmt]) -> Iterator[Statement]:
        changes: dict[str, set[str]] = {}  # the globals that each function assigns
        for node in _unguarded(body):
            code = _compile(ast.Module([node], []), self.file)
            codes = list(codes_in(code))
            uses, sets = globals_used(codes), names_in(codes[:1], "STORE_NAME", "STORE_GLOBAL")
            reads_input = False
            if isinstance(node, ast.FunctionDef):
                changes[node.name] = names_in(codes, "STORE_GLOBAL")
            elif not isinstance(node, _DEFINITIONS):
                sets |= _changed(node).union(*(changes.get(name, ()) for name in uses))
                reads_input = any(_INPUT.intersection(inner.co_names) for inner in codes)
            yield Statement(node, code, frozenset(uses), frozenset(sets), reads_input)

    def is_for_our_maze(self) -> bool:
        """Whether the file plainly defines `solve` or `generate` for our Maze. It is not run."""
        nodes = list(ast.walk(self.tree))
        functions = {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
        named = functions | {node.id for node in nodes if isinstance(node, ast.Name)}
        asked = _asked_of_parameters(nodes)
        if "solve" in named and asked & {"neighbors", "adjacent"}:
            return True
        return "generate" in named and bool(asked & {"link", "unlink"})

    @property
    def imports(self) -> set[str]:
        """The packages that it names."""
        nodes = (
            node for node in ast.walk(self.tree) if isinstance(node, ast.Import | ast.ImportFrom)
        )
        modules = (getattr(node, "module", None) or it.name for node in nodes for it in node.names)
        return {module.partition(".")[0] for module in modules}

    def defines(self, name: str) -> bool:
        return any(name in statement.sets for statement in self._statements)

    def unloaded(self) -> set[str]:
        """The globals that its own run would set, and that a call may be left without."""
        return _set_by(self._statements) | set(self.failures)

    def definitions(self) -> Names:
        """Its functions and classes, with the imports and constants that they use."""
        wanted = _set_by(statement for statement in self._statements if statement.defines)
        names = self._namespace()
        with quietly(), Lines(self.file, 300_000):
            for statement in self._needed(wanted, (), self._statements):
                self._run(statement, names)
        return names

    def typed_in(self) -> list[str]:
        """The globals that come from its input, in the order in which it reads them."""
        found = [
            name
            for statement in self._statements
            if statement.reads_input
            for name in sorted(statement.sets, key=ast.unparse(statement.node).find)
        ]
        return [name for name in dict.fromkeys(found) if name not in _INPUT]

    def setup(self, function: str, bound: Collection[str]) -> list[Statement]:
        """The statements that a function needs, when these globals are given to it."""
        key = function, frozenset(bound)
        if key not in self._slices:
            callers = {function.partition(".")[0]}
            definitions = [statement for statement in self._statements if statement.defines]
            for _ in range(3):
                callers |= _set_by(other for other in definitions if other.uses & callers)
            usable, begun = [], False  # once the search has begun, the rest is about its result
            for statement in self._statements:
                begun = begun or (not statement.defines and bool(statement.uses & callers))
                if statement.defines or not begun:
                    usable.append(statement)
            classes = (other for other in usable if isinstance(other.node, ast.ClassDef))
            wanted = {function.partition(".")[0]} | _set_by(classes)
            self._slices[key] = self._needed(wanted, bound, usable)
        return self._slices[key]

    def _needed(
        self, wanted: set[str], bound: Collection[str], statements: list[Statement]
    ) -> list[Statement]:
        def is_needed(statement: Statement) -> bool:
            if isinstance(statement.node, ast.Import | ast.ImportFrom) and not statement.sets:
                return True  # import *
            return not statement.reads_input and bool((statement.sets & wanted).difference(bound))

        while True:
            needed = list(filter(is_needed, statements))
            used = {name for statement in needed for name in statement.uses}
            if used <= wanted:
                return needed
            wanted = wanted | used

    def fresh(self, function: str, bound: Mapping[str, Callable[[Names], Any]]) -> Names:
        """New globals for one call of a function. Each of `bound` makes the value of a name."""
        names, given = self._namespace(), {}
        for name, make in bound.items():
            with suppress(NameError):  # it needs a class of the script's
                given[name] = make(names)
        statements = self.setup(function, bound)
        if self.compiler:
            sound = [part.node for part in statements if part.sets.isdisjoint(self.failures)]
            statements = [
                statements[0]._replace(code=self.compiler(ast.Module(sound, []), self.file))
            ]
        for statement in statements:
            names |= given
            self._run(statement, names)
        names |= {name: given[name] if name in given else bound[name](names) for name in bound}
        return names

    def _namespace(self) -> Names:
        return {"__name__": _MODULE, "__file__": self.file}

    def _run(self, statement: Statement, names: Names) -> None:
        try:
            exec(statement.code, names)
        except (Exception, SystemExit) as error:
            if isinstance(error, Exception):
                self.failures = dict.fromkeys(statement.sets, error) | self.failures

    def run_as_main(self) -> None:
        """Its own run, in its own folder, where its data files are."""
        before, sys.argv = sys.argv, [self.file]
        try:
            with chdir(os.path.dirname(self.file)):
                exec(_compile(self.tree, self.file), {**self._namespace(), "__name__": "__main__"})
        finally:
            sys.argv = before


class Given(Script):
    """A function that was passed to the library, in place of a file."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.function, self.name = function, getattr(function, "__name__", "solver").strip("<>")
        self.file = inner.__code__.co_filename if (inner := underlying(function)) else ""
        self.tree, self.failures, self._statements = ast.Module([], []), {}, []
        self._slices = {}

    def definitions(self) -> Names:
        return getattr(underlying(self.function), "__globals__", {}) | {self.name: self.function}

    def fresh(self, function: str, bound: Mapping[str, Callable[[Names], Any]]) -> Names:
        """Copies of the functions and containers that it uses, so that the real ones are safe."""
        names, home = self.definitions(), getattr(underlying(self.function), "__globals__", None)
        waiting, seen = [self.name], {self.name}
        for name in waiting:
            value = names.get(name)
            if isinstance(value, FunctionType) and value.__globals__ is home:
                defaults = _copied(value.__defaults__)
                names[name] = FunctionType(value.__code__, names, name, defaults, value.__closure__)
                names[name].__kwdefaults__ = _copied(value.__kwdefaults__)
                waiting += (more := globals_used(codes_in(value.__code__)) - seen)
                seen |= more
            elif isinstance(value, list | dict | set):
                names[name] = deepcopy(value)
        names |= {name: make(names) for name, make in bound.items()}
        return names

    def run_as_main(self) -> None:
        pass


def _copied(defaults: Any) -> Any:
    """A module, as in `rng=random`, can't be copied and is kept."""
    values = defaults.values() if isinstance(defaults, dict) else defaults or ()
    return deepcopy(defaults, {id(v): v for v in values if isinstance(v, ModuleType)})


def _asked_of_parameters(nodes: list[ast.AST]) -> set[str]:
    """The attributes that are looked up on a parameter, and that the file doesn't define itself."""
    parameters = {node.arg for node in nodes if isinstance(node, ast.arg)}
    asked, own = set(), set()
    for node in nodes:
        if isinstance(node, ast.ClassDef):
            own |= {member.name for member in node.body if isinstance(member, ast.FunctionDef)}
        elif isinstance(node, ast.Attribute):
            if isinstance(node.ctx, ast.Store):
                own.add(node.attr)
            elif isinstance(node.value, ast.Name) and node.value.id in parameters:
                asked.add(node.attr)
    return asked - own


def _unguarded(body: list[ast.stmt]) -> Iterator[ast.stmt]:
    for node in body:
        if isinstance(node, ast.If) and "__name__" in ast.unparse(node.test):
            yield from node.body
        else:
            yield node


def _changed(statement: ast.stmt) -> set[str]:
    """The names whose values it changes in place: `a[i] = 1`, `a.append(1)`."""
    found = set()
    for node in ast.walk(statement):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            root = node.value.func
            if not (isinstance(root, ast.Attribute) and root.attr.startswith(_FILLING)):
                continue
        elif isinstance(node, ast.Subscript | ast.Attribute) and isinstance(node.ctx, ast.Store):
            root = node
        else:
            continue
        while isinstance(root, ast.Subscript | ast.Attribute):
            root = root.value
        if isinstance(root, ast.Name):
            found.add(root.id)
    return found
