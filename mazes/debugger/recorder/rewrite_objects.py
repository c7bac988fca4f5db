"""Rewriting a tree so that it reports what it reads from objects, and what it changes in them."""

import ast
import re
from typing import Any

from mazes.debugger.recorder.syntax import Rewriter, hook

# Built-in functions that change nothing that they are given, or that look at their caller.
_HARMLESS = {
    *("abs", "all", "any", "bool", "chr", "dict", "divmod", "enumerate", "float", "int", "len"),
    *("isinstance", "list", "max", "min", "ord", "print", "range", "reversed", "round", "set"),
    *("sorted", "str", "sum", "super", "tuple", "zip"),
}
# These call their first argument.
_CALLERS = re.compile(r"map|filter|(\w+tools\.)?(starmap|reduce|takewhile|dropwhile)")


class ObjectRewriter(Rewriter):
    def __init__(self, tree: ast.Module) -> None:
        self._harmless = _HARMLESS - {_bound(node) for node in ast.walk(tree)}
        self._defined = {_bound(node) for node in ast.walk(tree) if not isinstance(node, ast.alias)}

    def visit_Call(self, node: ast.Call) -> ast.AST:
        name = _plain_name(node.func)
        self.generic_visit(node)
        is_caller = _CALLERS.fullmatch(name) and name not in self._defined
        if is_caller and node.args and not isinstance(node.args[0], ast.Starred):
            node.args[0] = hook("calls.handed", node.args[0], node.args[0])
        if name in self._harmless:
            for keyword in (it for it in node.keywords if it.arg == "key"):
                keyword.value = hook("calls.handed", keyword.value, keyword.value)
            return node
        node.func = hook("calls.call", node.func, node.func)
        return node

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        if not isinstance(node.ctx, ast.Load):
            self.generic_visit(node)
            node.value = hook("changes.items", node.value, node.value)
            return node
        if not _is_key(node.slice):
            return self._keep(node)
        row = node.value
        if isinstance(row, ast.Subscript) and _is_key(row.slice) and not _acts(node.slice):
            later = ast.unparse(node.slice)
            first = hook("changes.row", node, self.visit(row.value), self.visit(row.slice), later)
            return hook("changes.read2", node, first, self.visit(node.slice))
        return hook("changes.read", node, self.visit(node.value), self.visit(node.slice))

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        self.generic_visit(node)
        if not isinstance(node.ctx, ast.Load):
            node.value = hook("changes.attributes", node.value, node.value)
        return node

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        self.generic_visit(node)
        match node.ops:
            case [ast.In()]:
                return hook("changes.has", node, node.left, *node.comparators)
            case [ast.NotIn()]:
                test = hook("changes.has", node, node.left, *node.comparators)
                return ast.copy_location(ast.UnaryOp(ast.Not(), test), node)
        return node

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AST:
        self.generic_visit(node)
        if not isinstance(node.target, ast.Name):
            return node
        now = ast.copy_location(ast.Name(node.target.id, ast.Load()), node.target)
        value = hook("changes.in_place", node, _OPERATORS[type(node.op)], now, node.value)
        return ast.copy_location(ast.Assign([node.target], value), node)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        return self._keep(node) if node.value else node

    def visit_TypeAlias(self, node: Any) -> Any:
        return node

    def _keep(self, node: ast.AST) -> ast.AST:
        kept: ast.AST = self.generic_visit(node)
        return kept


_OPERATORS = {
    **{ast.Add: "iadd", ast.Sub: "isub", ast.Mult: "imul", ast.Div: "itruediv", ast.Mod: "imod"},
    **{ast.FloorDiv: "ifloordiv", ast.Pow: "ipow", ast.MatMult: "imatmul", ast.BitOr: "ior"},
    **{ast.BitAnd: "iand", ast.BitXor: "ixor", ast.LShift: "ilshift", ast.RShift: "irshift"},
}


def _plain_name(node: ast.expr) -> str:
    match node:
        case ast.Name(name):
            return name
        case ast.Attribute(ast.Name(module), name):
            return f"{module}.{name}"
    return ""


def _bound(node: ast.AST) -> str | None:
    """The name that a node gives a value to."""
    if isinstance(node, ast.Name):
        return None if isinstance(node.ctx, ast.Load) else node.id
    return getattr(node, "asname", None) or getattr(node, "arg", getattr(node, "name", None))


def _is_key(index: ast.expr) -> bool:
    parts = index.elts if isinstance(index, ast.Tuple) else [index]
    return not any(isinstance(part, ast.Slice | ast.Starred) for part in parts)


def _acts(node: ast.expr) -> bool:
    """Whether it matters just when this is worked out."""
    acts = ast.Call | ast.NamedExpr | ast.Yield | ast.YieldFrom | ast.Await
    return any(isinstance(part, acts) for part in ast.walk(node))
