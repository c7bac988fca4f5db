"""Making each call of some functions one step: those that only draw, and those named by --skip."""

import ast
from collections.abc import Iterator
from contextlib import contextmanager

from mazes.debugger.recorder.drawing import Definition, DrawingFunctions
from mazes.debugger.recorder.syntax import hook, preamble, statement
from mazes.debugger.trace.programs import Skips, is_meant


def functions_in(node: ast.AST, owner: str = "") -> Iterator[tuple[str, Definition]]:
    """Each with its full name, such as Tile.show."""
    for child in ast.iter_child_nodes(node):
        is_named = isinstance(child, Definition | ast.ClassDef)
        name = f"{owner}.{getattr(child, 'name', '')}".lstrip(".") if is_named else owner
        if isinstance(child, Definition):
            yield name, child
        yield from functions_in(child, name)


def skipped_in(tree: ast.Module, skips: Skips, is_main: bool) -> dict[Definition, bool]:
    """Each with whether it may change anything. A breakpoint in one keeps it from being skipped."""
    skipped = DrawingFunctions(tree).found
    stops = [*skips.breaks] if is_main else []
    if any(it.lineno < line <= (it.end_lineno or 0) for it in skipped for line in stops):
        skipped = {}  # its callers must be recorded too
    for name, function in functions_in(tree):
        if any(is_meant(name, typed) for typed in skips.functions):
            skipped[function] = True
    return skipped


@contextmanager
def skipping(skipped: dict[Definition, bool], file: int) -> Iterator[None]:
    """The tree is rewritten inside this. A function that changes nothing is kept as it is."""
    kept = {function: function.body for function, changes in skipped.items() if not changes}
    for function, body in kept.items():
        function.body = [ast.copy_location(ast.Pass(), body[-1])]
    yield
    for function in skipped:
        function.body = kept.get(function, function.body)
        _hide(function, file)


def _hide(function: Definition, file: int) -> None:
    first = preamble(function)
    body = [_Pauses().visit(node) for node in function.body[first:]] or [ast.Pass()]
    failed = [statement(hook("failed_in_hiding", function, file)), ast.Raise()]
    shown = [statement(hook("show", function, None))]
    guarded = ast.Try(body, [ast.ExceptHandler(None, None, failed)], [], shown)
    function.body[first:] = [
        statement(hook("hide", function, None)),
        ast.copy_location(guarded, function),
    ]


class _Pauses(ast.NodeTransformer):
    """While a generator waits, its caller's lines are recorded."""

    def visit_Yield(self, node: ast.Yield | ast.YieldFrom | ast.Await) -> ast.AST:
        self.generic_visit(node)
        node.value = hook("show", node, node.value)
        return hook("hide", node, node)

    visit_YieldFrom = visit_Await = visit_Yield

    def visit_FunctionDef(self, node: Definition | ast.Lambda) -> ast.AST:
        return node

    visit_AsyncFunctionDef = visit_Lambda = visit_FunctionDef
