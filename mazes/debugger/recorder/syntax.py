"""Putting calls to our hooks into a syntax tree, and a hook before each line.

The hooks are a constant of the compiled code, so the script's names are just what they were.
"""

import ast
import warnings
from collections.abc import Mapping
from types import CodeType
from typing import Any, TypeGuard

from mazes.debugger.trace.events import place_at

_HOOKS = "<the hooks of Mazes>"  # with a name after it, stands for an object until it is compiled
_AS_WRITTEN = ("annotation", "returns", "type_params", "pattern")


def hook(name: str, at: ast.AST, *arguments: Any) -> ast.Call:
    """A call to a hook, such as "changes.read", or "line" for "frames.line".

    An argument that is not an expression becomes a constant.
    """
    owner, _, name = name.rpartition(".")
    given = [value if isinstance(value, ast.expr) else ast.Constant(value) for value in arguments]
    method = ast.Attribute(constant(owner or "frames"), name, ast.Load())
    return ast.copy_location(ast.Call(method, given, []), at)


def constant(name: str) -> ast.expr:
    """One of the objects that `compile_with` is given."""
    return ast.Constant(_HOOKS + name)


def statement(value: ast.expr) -> ast.stmt:
    return ast.copy_location(ast.Expr(value), value)


def after(first: list[ast.expr], value: ast.expr) -> ast.expr:
    """`value`, once some hooks that return None have run."""
    return ast.copy_location(ast.BoolOp(ast.Or(), [*first, value]), value) if first else value


def is_hook(node: ast.AST) -> TypeGuard[ast.Call]:
    match node:
        case ast.Call(ast.Attribute(ast.Constant(str(value)))):
            return value.startswith(_HOOKS)
    return False


def preamble(node: Any) -> int:
    """How many statements must stay first in this body: a docstring, and `__future__` imports."""
    count = 0
    if isinstance(node, ast.Module | ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
        if ast.get_docstring(node, clean=False) is not None:
            count = 1
        for child in node.body[count:]:
            if isinstance(child, ast.ImportFrom) and child.module == "__future__":
                count += 1
    return count


def compile_with(hooks: Mapping[str, object], tree: ast.Module, path: str) -> CodeType:
    """Compile a rewritten tree, with these objects for the names that its hooks use."""
    owners = {_HOOKS + name: owner for name, owner in hooks.items()}

    def fill(value: Any) -> Any:
        if isinstance(value, CodeType):
            return value.replace(co_consts=tuple(map(fill, value.co_consts)))
        return owners.get(value, value) if isinstance(value, str) else value

    with warnings.catch_warnings(action="ignore"):
        code = compile(ast.fix_missing_locations(tree), path, "exec", dont_inherit=True)
    filled: CodeType = fill(code)
    return filled


class Rewriter(ast.NodeTransformer):
    """Leaves alone annotations and patterns, where Python reads the text and not the value."""

    def generic_visit(self, node: ast.AST) -> Any:
        kept = {name: getattr(node, name) for name in _AS_WRITTEN if hasattr(node, name)}
        for name in kept:
            setattr(node, name, None)
        super().generic_visit(node)
        for name, value in kept.items():
            setattr(node, name, value)
        return node


def add_lines(node: Any, file: int, loop: ast.stmt | None = None) -> None:
    """Put the hook `line` wherever a line of this node is about to run.

    `loop` is the `for` that a `continue` would go back to.
    """

    def step(at: Any) -> ast.expr:
        return hook("line", at, place_at(file, at.lineno))

    for field in "body", "orelse", "finalbody":
        if not getattr(node, field, None):
            continue
        inner = loop
        if field == "body" and isinstance(node, ast.For | ast.AsyncFor | ast.While):
            inner = None if isinstance(node, ast.While) else node
        first = preamble(node)
        block = getattr(node, field)[:first]
        # Statements that share a line are one step, but a call always has a first step.
        line = 0 if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef) else _line_of(node)
        for child in getattr(node, field)[first:]:
            add_lines(child, file, inner)
            if (
                not isinstance(child, ast.Global | ast.Nonlocal | ast.While)
                and child.lineno != line
            ):
                block.append(statement(step(child)))
                line = child.lineno
            if isinstance(child, ast.Continue) and inner:
                block.append(statement(step(inner)))
            block.append(child)
        if inner is node:
            block.append(statement(step(node)))
        setattr(node, field, block)
    for part in *getattr(node, "handlers", ()), *getattr(node, "cases", ()):
        add_lines(part, file, loop)
    if isinstance(node, ast.While):
        node.test = after([step(node)], node.test)
    elif isinstance(node, ast.ExceptHandler) and node.type:
        node.type = after([step(node)], node.type)
    elif isinstance(node, ast.ExceptHandler):
        node.body.insert(0, statement(step(node)))
    elif isinstance(node, ast.match_case):
        node.body.insert(0, statement(step(node.pattern)))


def _line_of(node: Any) -> int:
    return int(getattr(getattr(node, "pattern", node), "lineno", 0))
