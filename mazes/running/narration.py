"""Finding an algorithm's narration: the lines that only yield Steps.

The code panel hides them, and a run that nobody watches skips them.
"""

import ast
import linecache
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any


def narration(tree: ast.AST) -> list[ast.stmt]:
    """Each `yield Step(...)`, and the assignments and functions that only those use."""
    found = [node for node in ast.walk(tree) if isinstance(node, ast.stmt) and _yields_step(node)]
    everywhere, in_steps = _reads([tree]), _reads(found)
    only_told = {name for name, times in in_steps.items() if times == everywhere[name]}
    for node in ast.walk(tree):
        match node:
            case ast.FunctionDef(name=name) if name in only_told:
                found.append(node)
            case ast.Assign(targets=[ast.Name(id=name)]) if name in only_told:
                if not any(isinstance(part, ast.Call | ast.Yield) for part in ast.walk(node)):
                    found.append(node)
    return found


def _yields_step(node: ast.AST) -> bool:
    match node:
        case ast.Expr(ast.Yield(ast.Call(ast.Name("Step")))):
            return True
    return False


def _reads(nodes: Iterable[ast.AST]) -> Counter[str]:
    names = (part for node in nodes for part in ast.walk(node) if isinstance(part, ast.Name))
    return Counter(name.id for name in names if isinstance(name.ctx, ast.Load))


@cache
def unnarrated(function: Callable[..., Any], pausing: bool) -> Callable[..., Any]:
    """A built-in algorithm compiled without narration. If `pausing`, a bare `yield` is left."""
    file = function.__code__.co_filename
    tree = ast.parse("".join(linecache.getlines(file, function.__globals__)))
    dropped = narration(tree)

    class Strip(ast.NodeTransformer):
        def visit(self, node: ast.AST) -> ast.AST:
            if node not in dropped:
                return self.generic_visit(node)
            stand_in = ast.Expr(ast.Yield()) if pausing and _yields_step(node) else ast.Pass()
            return ast.copy_location(stand_in, node)

    names: dict[str, Any] = {"__name__": function.__module__}
    Strip().visit(tree)
    for loop in ast.walk(tree):
        # Python 3.11 only speeds up a function's long `while` loop if it meets a `continue`.
        if isinstance(loop, ast.While):
            loop.body.append(ast.Continue())
    exec(compile(ast.fix_missing_locations(tree), file, "exec"), names)
    stripped: Callable[..., Any] = names[function.__name__]
    return stripped
