"""Rewriting a tree so that it reports its calls and returns, and each value given to a name."""

import ast
import inspect
from collections.abc import Container
from dataclasses import dataclass, field
from types import CodeType
from typing import Any

from mazes.debugger.recorder.inspecting import mangled
from mazes.debugger.recorder.syntax import (
    Rewriter,
    after,
    constant,
    hook,
    is_hook,
    preamble,
    statement,
)
from mazes.debugger.trace.events import SET, TEMPORARY, FunctionInfo
from mazes.user_code.bytecode import codes_in

_SUSPENDS = inspect.CO_GENERATOR | inspect.CO_COROUTINE | inspect.CO_ASYNC_GENERATOR
_CATCHES = ast.Try | ast.TryStar | ast.With | ast.AsyncWith | ast.AsyncFor


@dataclass
class _Scope:
    owner: str = ""  # the class, for names like __this
    module: bool = False
    suspends: bool = False
    catches: bool = False  # if it suspends, it may then go on at some line other than a yield
    shared: set[str] = field(default_factory=set)  # variables of closures
    globals: set[str] = field(default_factory=set)
    names: dict[str, None] = field(default_factory=dict)


class NameRewriter(Rewriter):
    """`original` is the code of the tree as it was written. Its functions join `functions`.

    `working` are those that are recorded even when a skipped call goes through them.
    """

    def __init__(
        self,
        original: CodeType,
        file: int,
        functions: list[FunctionInfo],
        working: Container[ast.AST],
    ) -> None:
        self._working = working
        self._codes = {(code.co_name, code.co_firstlineno): code for code in codes_in(original)}
        self._file, self._functions = file, functions
        self._scope = _Scope(module=True)

    def visit_Module(self, node: ast.Module) -> ast.AST:
        node.body = node.body or [ast.Pass(lineno=1, col_offset=0, end_lineno=1)]
        self._frame(node, "<module>", (), self._scope)
        return node

    def visit_FunctionDef(self, node: Any) -> Any:
        first = min(part.lineno for part in [node, *node.decorator_list])
        code = self._codes.get((node.name, first))
        if code is None:  # the compiler saw that it can't be reached
            return node
        body, node.body = node.body, []
        self.generic_visit(node)
        node.body = body
        if isinstance(node, ast.ClassDef):
            self._frame(node, code.co_qualname, (), _Scope(node.name))
        else:
            count = code.co_argcount + code.co_kwonlyargcount
            count += len([starred for starred in (node.args.vararg, node.args.kwarg) if starred])
            suspends = bool(code.co_flags & _SUSPENDS)
            catches = any(isinstance(part, _CATCHES) for part in ast.walk(node))
            scope = _Scope(self._scope.owner, False, suspends, catches, _shared(code))
            self._frame(node, code.co_qualname, code.co_varnames[:count], scope)
        return self._then(node, [node.name])

    visit_AsyncFunctionDef = visit_ClassDef = visit_FunctionDef

    def _frame(self, node: Any, name: str, parameters: tuple[str, ...], scope: _Scope) -> None:
        first = preamble(node)
        at = node.body[0] if scope.module else node
        outer, self._scope = self._scope, scope
        scope.names = dict.fromkeys(parameters)
        body = self.generic_visit(ast.Module(node.body[first:], [])).body
        self._scope = outer

        number = len(self._functions)
        lines = at.lineno, max(part.end_lineno or 0 for part in node.body)
        self._functions.append(
            FunctionInfo(name, self._file, *lines, parameters, tuple(scope.names))
        )
        arguments = ast.Tuple(list(map(_load, parameters)), ast.Load())
        cells = _closure(sorted(scope.shared)) if scope.shared else None
        if scope.module:
            enter = hook("enter_module", at, number)
        else:
            enter = hook(
                "enter", at, number, arguments, cells, scope.suspends, node in self._working
            )
        failed = ast.ExceptHandler(None, None, [statement(hook("raised", at, self._file))])
        failed.body.append(ast.Raise())
        guarded = ast.Try(body or [ast.Pass()], [failed], [], [statement(hook("leave", at))])
        node.body[first:] = [statement(enter), ast.copy_location(guarded, at)]

    def _report(self, name: str, at: ast.AST, gone: bool = False) -> ast.expr:
        """The hook for a name that has just been given a value, or deleted."""
        scope = self._scope
        name = mangled(name, scope.owner)
        if scope.module or name in scope.globals:
            return hook("set_global", at, name)
        scope.names[name] = None
        if name in scope.shared:
            return hook("set_shared", at, name, _closure([name]))
        return hook("unset", at, name) if gone else _set_local(name, at)

    def _reports(self, names: list[str], at: ast.AST, gone: bool = False) -> list[ast.stmt]:
        return [statement(self._report(name, at, gone)) for name in names]

    def _then(self, node: ast.stmt, names: list[str], gone: bool = False) -> list[ast.stmt]:
        return [node, *self._reports(names, node, gone)]

    def visit_Global(self, node: ast.Global) -> ast.AST:
        self._scope.globals.update(node.names)
        return node

    def visit_Assign(self, node: ast.Assign) -> Any:
        return self._then(self.generic_visit(node), _targets(*node.targets))

    def visit_AnnAssign(self, node: ast.AnnAssign) -> Any:
        return self._then(self.generic_visit(node), _targets(node.target)) if node.value else node

    def visit_TypeAlias(self, node: Any) -> Any:
        return self._then(node, [node.name.id])

    def visit_Delete(self, node: ast.Delete) -> Any:
        return self._then(self.generic_visit(node), _targets(*node.targets), gone=True)

    def visit_Import(self, node: ast.Import | ast.ImportFrom) -> Any:
        names = [alias.asname or alias.name.partition(".")[0] for alias in node.names]
        if names == ["*"]:
            return [node, statement(hook("check_globals", node))]
        return self._then(node, names)

    visit_ImportFrom = visit_Import

    def visit_Expr(self, node: ast.Expr) -> Any:
        runs_text = any(isinstance(part, ast.Name) and part.id == "exec" for part in ast.walk(node))
        self.generic_visit(node)
        return [node, statement(hook("check_globals", node))] if runs_text else node

    def visit_For(self, node: ast.For | ast.AsyncFor) -> ast.AST:
        reports = self._reports(_targets(node.target), node.target)
        self.generic_visit(node)
        node.body[:0] = reports
        if isinstance(node, ast.AsyncFor):
            node.iter = hook("suspend", node.iter, node.iter)
            self._awaits_around(node)
        return node

    def visit_With(self, node: ast.With | ast.AsyncWith) -> ast.AST:
        names = _targets(*(item.optional_vars for item in node.items))
        self.generic_visit(node)
        node.body[:0] = self._reports(names, node)
        if isinstance(node, ast.AsyncWith):
            last = node.items[-1]
            last.context_expr = hook("suspend", node, last.context_expr)
            self._awaits_around(node)
        return node

    visit_AsyncFor, visit_AsyncWith = visit_For, visit_With

    def _awaits_around(self, node: ast.AsyncFor | ast.AsyncWith) -> None:
        body = [statement(hook("resume", node, None)), *node.body]
        node.body = [ast.Try(body, [], [], [statement(hook("suspend", node, None))])]

    def visit_ExceptHandler(self, node: ast.ExceptHandler) -> ast.AST:
        self.generic_visit(node)
        if node.name:  # Python deletes it at the end; do so first, to report that
            clear = ast.parse(f"{node.name} = None; del {node.name}").body
            for part in (part for cleared in clear for part in ast.walk(cleared)):
                ast.copy_location(part, node)
            body = [*self._reports([node.name], node), *node.body]
            node.body = [ast.Try(body, [], [], clear + self._reports([node.name], node, True))]
        return node

    def visit_match_case(self, node: ast.match_case) -> ast.AST:
        self.generic_visit(node)
        parts = ast.walk(node.pattern)
        names = [getattr(part, "name", getattr(part, "rest", None)) for part in parts]
        reports = [self._report(name, node.pattern) for name in names if name]
        if node.guard:
            node.guard = after(reports, node.guard)
        else:
            node.body[:0] = map(statement, reports)
        return node

    def visit_NamedExpr(self, node: ast.NamedExpr) -> ast.AST:
        both = ast.Tuple([self.generic_visit(node), self._report(node.target.id, node)], ast.Load())
        return ast.copy_location(ast.Subscript(both, ast.Constant(0), ast.Load()), node)

    def visit_comprehension(self, node: ast.comprehension) -> ast.AST:
        self.generic_visit(node)
        for name in reversed(_targets(node.target)):
            node.ifs.insert(0, hook("set_temporary", node.target, TEMPORARY + name, _load(name)))
        return node

    def visit_Lambda(self, node: ast.Lambda) -> ast.AST:
        return node  # it has no lines and no frame

    def visit_Return(self, node: ast.Return) -> ast.AST:
        if node.value:
            node.value = hook("result", node, self.visit(node.value))
        return node

    def visit_Yield(self, node: Any) -> ast.AST:
        self.generic_visit(node)
        node.value = hook("suspend", node, node.value)
        return hook("resume", node, node)

    visit_YieldFrom = visit_Await = visit_Yield

    def visit_Call(self, node: Any) -> Any:
        if self._scope.suspends and self._scope.catches and is_hook(node):
            method: Any = node.func
            if method.attr == "line":
                method.attr = "line_of_generator"
        return self.generic_visit(node)


def _set_local(name: str, at: ast.AST) -> ast.expr:
    """This is the commonest event, so it is written out, and a whole number needs no call."""
    kind = ast.Call(constant("type"), [_load(name)], [])  # the script may have its own `type`
    is_whole = ast.Compare(kind, [ast.Is()], [constant("int")])
    value = ast.IfExp(is_whole, _load(name), hook("encoder.encode", at, _load(name)))
    return hook(
        "log.add", at, ast.Tuple([ast.Constant(SET), ast.Constant(name), value], ast.Load())
    )


def _load(name: str) -> ast.expr:
    return ast.Name(name, ast.Load())


def _closure(names: list[str]) -> ast.expr:
    """A lambda that is never called. It is the way to get hold of the names' cells."""
    nothing = ast.arguments([], [], None, [], [], None, [])
    return ast.Lambda(nothing, ast.Tuple(list(map(_load, names)), ast.Load()))


def _targets(*targets: ast.expr | None) -> list[str]:
    names = []
    for target in targets:
        match target:
            case ast.Name(name):
                names.append(name)
            case ast.Starred(inner):
                names += _targets(inner)
            case ast.Tuple(parts) | ast.List(parts):
                names += _targets(*parts)
    return names


def _shared(code: CodeType) -> set[str]:
    """The variables that a function has in common with a `def` inside it or around it."""
    inner = [child for child in codes_in(code) if child is not code and child.co_name[0] != "<"]
    lent = {name for child in inner for name in child.co_freevars} & set(code.co_cellvars)
    return {name for name in (*lent, *code.co_freevars) if not name.endswith("__")}
