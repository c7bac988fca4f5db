"""Working out a Python expression from a trace, without running any of the script."""

import ast
import builtins
import operator
import warnings
from collections.abc import Iterable, Iterator, Sized
from typing import Any

from mazes.core.errors import MazeError
from mazes.debugger.trace.cursor import TraceCursor
from mazes.debugger.trace.objects import GONE, CallFrame
from mazes.debugger.trace.stand_ins import Unknown, attribute, is_identical, stand_in
from mazes.debugger.trace.trace import Source

_LARGEST = 1_000_000  # items or bits that an expression may make
_NAMES = """abs all any bool chr complex dict divmod enumerate float frozenset int len list max min
    ord range repr reversed round set sorted str sum tuple zip"""
_CHANGES = ast.NamedExpr | ast.Await | ast.Yield | ast.YieldFrom


class _Effort:
    """Counts the rounds of one working out, so that none can hang the screen."""

    def __init__(self) -> None:
        self._rounds = 0

    def counted(self, items: Iterable[Any]) -> Iterator[Any]:
        for item in items:
            self._spend(1)
            yield item

    def range(self, *numbers: int) -> range:
        self._spend(len(made := range(*numbers)))
        return made

    def _spend(self, rounds: int) -> None:
        self._rounds += rounds
        _limit(self._rounds)


def _limit(size: float) -> None:
    if size > _LARGEST:
        raise Unknown("it is too large to work out")


def _operate(name: str, a: Any, b: Any) -> Any:
    """An operator that could fill the memory, and hang the screen while it did."""
    if type(a) is type(b) is int:
        _limit({"pow": a.bit_length() * b, "lshift": b}.get(name, 0))
    for items, times in (a, b), (b, a):
        if isinstance(items, Sized) and type(times) is int:
            _limit(len(items) * times)
    return getattr(operator, name)(a, b)


BUILT_IN = {name: getattr(builtins, name) for name in _NAMES.split()}
_HELPERS = {"<operate>": _operate, "<is>": is_identical, "<attribute>": attribute}


class _Guards(ast.NodeTransformer):
    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        name = {ast.Pow: "pow", ast.Mult: "mul", ast.LShift: "lshift"}.get(type(node.op))
        return _call("<operate>", ast.Constant(name), node.left, node.right) if name else node

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        return _call("<attribute>", self.visit(node.value), ast.Constant(node.attr))

    def visit_comprehension(self, node: ast.comprehension) -> ast.AST:
        self.generic_visit(node)
        node.iter = _call("<counted>", node.iter)
        return node

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        self.generic_visit(node)
        match node.ops:
            case [ast.Is()]:
                return _call("<is>", node.left, *node.comparators)
            case [ast.IsNot()]:
                return ast.UnaryOp(ast.Not(), _call("<is>", node.left, *node.comparators))
        return node


def _call(name: str, *arguments: ast.expr) -> ast.Call:
    return ast.Call(ast.Name(name, ast.Load()), list(arguments), [])


class Expression:
    """Raises MazeError if the text is not one that only reads."""

    def __init__(self, text: str) -> None:
        self.text = text.strip()
        if not self.text:
            raise MazeError("The condition is missing. Try one such as len(queue) > 5.")
        try:
            with warnings.catch_warnings(action="ignore"):
                tree = ast.parse(self.text, mode="eval")
                nodes = list(ast.walk(tree))
                guarded = ast.fix_missing_locations(_Guards().visit(tree))
                self._code = compile(guarded, "<expression>", "eval")
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            cure = "To compare, use ==." if " = " in text else "Try one such as len(queue) > 5."
            raise MazeError(f"`{self.text}` is not a Python expression. {cure}") from None
        special = any(isinstance(it, ast.Attribute) and it.attr.startswith("__") for it in nodes)
        if special or any(isinstance(node, _CHANGES) for node in nodes):
            raise MazeError(f"`{self.text}` may only read variables, their items and attributes.")
        self._read = {it.id for it in nodes if isinstance(it, ast.Name)}
        self._own = _bound_in(nodes)

    def check_names(self, sources: list[Source], line: int | None = None) -> None:
        """Raises MazeError for a name that these files never set, or that this line can't see."""
        nodes = [node for source in sources for node in source.nodes]
        known, seen = _bound_in(nodes), _bound_in(_seen_from(line, nodes) if line else nodes)
        if "*" in known:  # such an import may set any name
            return
        for name in sorted(self._read - seen - self._own - set(BUILT_IN)):
            if name in known:
                cure = f"For another line, start with its number, as in 18 if {self.text}"
                raise MazeError(f"{name} is not a variable at line {line}. {cure}")
            if hasattr(builtins, name):
                raise MazeError(f"{name} can't be used. These can: {', '.join(BUILT_IN)}.")
            raise MazeError(f"The script has no variable {name}. If it is text, put it in quotes.")

    def value(self, cursor: TraceCursor, frame: CallFrame | None = None) -> Any:
        """Where the cursor is, in its newest call unless another is given. Raises Unknown."""
        frame = frame or (cursor.stack[-1] if cursor.stack else None)
        effort = _Effort()
        names = {
            "__builtins__": BUILT_IN,
            "range": effort.range,
            "<counted>": effort.counted,
            **_HELPERS,
        }
        for name in self._read:
            if frame and (value := cursor.state.look_up(frame, name)) is not GONE:
                names[name] = stand_in(cursor, value)
        try:
            return eval(self._code, names)
        except Unknown:
            raise
        except NameError as error:
            raise Unknown(f"{error.name} has no value here") from None
        except Exception as error:
            words = str(error).replace("_Container", "container").replace("_Instance", "object")
            raise Unknown(f"{type(error).__name__}: {words[:200]}") from None

    def is_true(self, cursor: TraceCursor) -> bool:
        return bool(self.value(cursor))

    def shown(self, cursor: TraceCursor, frame: CallFrame | None = None) -> str:
        """Its value as text. Raises Unknown."""
        try:
            return repr(self.value(cursor, frame))[:2000]
        except ValueError:  # Python refuses to write a huge int
            raise Unknown("it is too large to show") from None


def _seen_from(line: int, nodes: list[ast.AST]) -> list[ast.AST]:
    """All but the insides of other functions. One that sets a global is kept."""
    functions = (it for it in nodes if isinstance(it, ast.FunctionDef))
    others = [it for it in functions if not it.lineno < line <= (it.end_lineno or 0)]
    private = (it for it in others if not any(isinstance(part, ast.Global) for part in it.body))
    hidden = {part for it in private for part in ast.walk(it) if part is not it}
    return [node for node in nodes if node not in hidden]


def _bound_in(nodes: list[ast.AST]) -> set[str]:
    names = {it.id for it in nodes if isinstance(it, ast.Name) and not isinstance(it.ctx, ast.Load)}
    given = (getattr(node, field, None) for node in nodes for field in ("arg", "asname", "name"))
    return names | {name.partition(".")[0] for name in given if isinstance(name, str)}
