"""Telling from its source which of a script's functions only draw.

One that is taken for such wrongly would hide a search, so all that it does must be known.
"""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator

Definition = ast.FunctionDef | ast.AsyncFunctionDef

_LIBRARIES = {"pygame", "tkinter", "turtle", "matplotlib", "pylab", "pyglet", "arcade", "graphics"}
# Methods that draw, whatever they are called on: a canvas may be a parameter.
_DRAWS = re.compile(
    r"create_(line|rectangle|oval|text|polygon|image|arc)|itemconfig(ure)?|update_idletasks|blits?"
    r"|fill|set_at|goto|setpos(ition)?|stamp|pen(up|down|color|size)|(fill)?color|(begin|end)_fill"
    r"|forward|setheading|imshow|matshow|pcolormesh|plot|scatter|add_patch|set_(data|[xy]ticks)"
)
_RUNS_THE_REST = {"mainloop", "done", "exitonclick", "run"}  # the script's callbacks run in these
_READS = re.compile(
    r"abs|all|any|bool|dict|divmod|enumerate|float|int|isinstance|len|list|max|min|print|range"
    r"|reversed|round|set|sorted|str|sum|tuple|zip|get|items|keys|values|format|join|sleep|sqrt"
    r"|floor|ceil|sin|cos|array|zeros|copy|exit|quit"
)
_SAYS_SO = re.compile(r"(?i)draw|paint|render|plot|show|display|visuali")
_NEVER = ast.While | ast.Yield | ast.YieldFrom | ast.Await | ast.Global | ast.Nonlocal | ast.Delete


class DrawingFunctions:
    """`found` has each, with whether it stores anything, such as the ids of what it drew."""

    def __init__(self, tree: ast.Module) -> None:
        self._own: dict[str, list[Definition]] = defaultdict(list)
        self._libraries: set[str] = set()  # names for a library, or for something that it made
        self._has_all = False  # whether it imports * from one
        for node in ast.walk(tree):
            self._note(node)
        for node in [*ast.walk(tree)] * 2 if self._libraries or self._has_all else ():
            if isinstance(node, ast.Assign) and self._is_drawing(node.value):
                self._libraries.update(map(_last_name, _parts_of(node.targets)))
        self._draws: dict[Definition, bool | None] = {}  # None if it may do more than read and draw
        functions = [function for same in self._own.values() for function in same]
        self.found = {
            function: any(map(_stores, ast.walk(function)))
            for function in (functions if self._libraries or self._has_all else ())
            if self._only_draws(function) and self._gives_nothing(function)
        }

    def _note(self, node: ast.AST) -> None:
        if isinstance(node, Definition):
            self._own[node.name].append(node)
        for alias in node.names if isinstance(node, ast.Import | ast.ImportFrom) else ():
            module = getattr(node, "module", None) or alias.name
            if module.partition(".")[0] in _LIBRARIES:
                self._has_all |= alias.name == "*" and module in ("turtle", "tkinter", "pylab")
                self._libraries.add(alias.asname or alias.name.partition(".")[0])

    def _is_drawing(self, node: ast.AST) -> bool:
        if not isinstance(node, ast.Call) or (name := _last_name(node.func)) in _RUNS_THE_REST:
            return False
        is_method = isinstance(node.func, ast.Attribute)
        if not self._libraries.isdisjoint(_owners(node.func) if is_method else [name]):
            return True
        if name in self._own:
            return False
        if is_method:
            return bool(_DRAWS.fullmatch(name)) or (name == "update" and not node.args)
        return self._has_all and bool(_DRAWS.fullmatch(name) or name in _FROM_ALL)

    def _only_draws(self, function: Definition) -> bool | None:
        """False if it only reads, and None if it may do anything else or calls itself."""
        if function not in self._draws:
            self._draws[function] = None
            parts = [part for node in function.body for part in ast.walk(node)]
            doings = [doing for part in parts for doing in self._doings(function, part)]
            self._draws[function] = None if None in doings else any(doings)
        return self._draws[function]

    def _doings(self, function: Definition, node: ast.AST) -> Iterator[bool | None]:
        if isinstance(node, _NEVER):
            yield None
        elif self._is_drawing(node):
            yield True
        elif _stores(node):
            is_own = _SAYS_SO.search(function.name) and _root(node) in _made_in(function)
            yield False if is_own or any(map(self._is_drawing, ast.walk(node))) else None
        elif isinstance(node, ast.Call) and (name := _last_name(node.func)) not in self._own:
            yield False if _READS.fullmatch(name) else None
        elif isinstance(node, ast.Name | ast.Attribute) and self._libraries.isdisjoint(
            _owners(node)
        ):
            yield from map(self._only_draws, self._own.get(_last_name(node), ()))

    def _gives_nothing(self, function: Definition) -> bool:
        """But for what it drew."""
        values = (node.value for node in ast.walk(function) if isinstance(node, ast.Return))
        drawn = (it for it in values if it and not self._is_drawing(it))
        return all(_last_name(it) in self._libraries for it in drawn)


_FROM_ALL = {"left", "right", "backward", "up", "down", "dot", "circle", "write", "update", "clear"}


def _last_name(node: ast.AST) -> str:
    """Of `self.canvas`, it is canvas."""
    return str(getattr(node, "attr", None) or getattr(node, "id", ""))


def _owners(node: ast.AST) -> Iterator[str]:
    """Of `self.canvas.delete`, they are canvas and self."""
    while inner := getattr(node, "value", None) or getattr(node, "func", None):
        yield _last_name(node := inner)


def _parts_of(targets: list[ast.expr]) -> list[ast.expr]:
    """Those that are names or attributes."""
    parts = (part for it in targets for part in (it.elts if isinstance(it, ast.Tuple) else [it]))
    return [part for part in parts if _last_name(part)]


def _stores(node: ast.AST) -> bool:
    """Whether it sets an item or an attribute, or appends to a list."""
    if isinstance(node, ast.Assign | ast.AugAssign | ast.AnnAssign):
        targets = node.targets if isinstance(node, ast.Assign) else [node.target]
        parts = (part for target in targets for part in ast.walk(target))
        return any(isinstance(part, ast.Subscript | ast.Attribute) for part in parts)
    return isinstance(node, ast.Call) and _last_name(node.func) == "append"


def _root(node: ast.AST) -> str:
    """The variable through which it stores."""
    target = getattr(node, "targets", [getattr(node, "target", node)])[0]
    return [_last_name(target), *_owners(target)][-1]


def _made_in(function: Definition) -> set[str]:
    sets = (node for node in ast.walk(function) if isinstance(node, ast.Assign))
    made = (
        it for it in sets if isinstance(it.value, ast.List | ast.ListComp | ast.Call | ast.Dict)
    )
    return {target.id for it in made for target in it.targets if isinstance(target, ast.Name)}
