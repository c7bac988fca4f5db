"""Telling from its source which of a script's functions only draw.

One that is taken for such wrongly would hide a search, so all that it does must be known.
"""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator
from enum import IntEnum

Definition = ast.FunctionDef | ast.AsyncFunctionDef

_LIBRARIES = {"pygame", "tkinter", "turtle", "matplotlib", "pylab", "pyglet", "arcade", "graphics"}
# Methods that draw, whatever they are called on: a canvas may be a parameter.
_DRAWS = re.compile(
    r"create_(line|rectangle|oval|text|polygon|image|arc)|itemconfig(ure)?|update_idletasks|blits?"
    r"|set_at|goto|setpos(ition)?|stamp|pen(up|down|color|size)|(fill)?color|(begin|end)_fill"
    r"|forward|setheading|imshow|matshow|pcolormesh|plot|scatter|add_patch|set_(data|[xy]ticks)"
)
_FROM_ALL = {"left", "right", "backward", "up", "down", "dot", "circle", "write", "update", "clear"}
_RUNS_THE_REST = {"mainloop", "done", "exitonclick", "run"}  # the script's callbacks run in these
_READS = re.compile(
    r"abs|all|any|bool|dict|divmod|enumerate|float|int|isinstance|len|list|max|min|print|range"
    r"|reversed|round|set|sorted|str|sum|tuple|zip|get|items|keys|values|format|join|sleep|sqrt"
    r"|floor|ceil|sin|cos|array|zeros|copy|exit|quit"
)
_CHANGES = re.compile(r"append(left)?|add|pop(left)?|insert|remove|extend|clear|fill|heapp(ush|op)")
_SAYS_SO = re.compile(r"(?i)draw|paint|render|plot|show|display|visuali")
_NEVER = ast.While | ast.Await | ast.Global | ast.Nonlocal | ast.Delete


class Doing(IntEnum):
    """The most that some code does."""

    READS, DRAWS, MORE = range(3)


class DrawingFunctions:
    """`found` has each, with whether it may change an object, such as a list of what it drew."""

    def __init__(self, tree: ast.Module) -> None:
        nodes = list(ast.walk(tree))
        self._own: dict[str, list[Definition]] = defaultdict(list)
        self._methods = {it for node in nodes if isinstance(node, ast.ClassDef) for it in node.body}
        self._libraries: set[str] = set()  # names for a library, or for something that it made
        self._imports_all = self._has_surfaces = False
        self._doings: dict[Definition, Doing] = {}
        self.found: dict[Definition, bool] = {}
        for node in nodes:
            self._note(node)
        if not self._libraries:
            return
        for _ in "the window", "what is made from that":
            for node in nodes:
                if isinstance(node, ast.Assign) and self._is_drawing(node.value):
                    self._libraries.update(map(_last_name, _parts_of(node.targets)))
        grows_when_read = any(_last_name(node) == "defaultdict" for node in nodes)
        for function in (it for same in self._own.values() for it in same):
            if self._doing_of(function) is Doing.DRAWS and self._only_gives_what_it_drew(function):
                self.found[function] = grows_when_read or any(map(_may_change, ast.walk(function)))

    def _note(self, node: ast.AST) -> None:
        if isinstance(node, Definition):
            self._own[node.name].append(node)
        for alias in node.names if isinstance(node, ast.Import | ast.ImportFrom) else ():
            module = getattr(node, "module", None) or alias.name
            if (library := module.partition(".")[0]) in _LIBRARIES:
                self._has_surfaces |= library == "pygame"
                self._imports_all |= alias.name == "*" and module == library
                self._libraries.add(alias.asname or alias.name.partition(".")[0])

    def _is_drawing(self, node: ast.AST) -> bool:
        if not isinstance(node, ast.Call) or (name := _last_name(node.func)) in _RUNS_THE_REST:
            return False
        is_method = isinstance(node.func, ast.Attribute)
        if not self._libraries.isdisjoint(_owners(node.func) if is_method else [name]):
            return True
        if self._meant_by(node.func):
            return False
        if not is_method:
            return self._imports_all and bool(_DRAWS.fullmatch(name) or name in _FROM_ALL)
        is_fill = name == "fill" and self._has_surfaces  # or else it is numpy's
        return bool(_DRAWS.fullmatch(name)) or is_fill or (name == "update" and not node.args)

    def _meant_by(self, name: ast.AST) -> list[Definition]:
        """The script's own methods for an attribute, and its other functions for a plain name."""
        same = self._own.get(_last_name(name), ())
        return [it for it in same if (it in self._methods) == isinstance(name, ast.Attribute)]

    def _doing_of(self, function: Definition) -> Doing:
        if function not in self._doings:
            self._doings[function] = Doing.MORE  # as it is if it calls itself
            parts = (part for node in function.body for part in ast.walk(node))
            self._doings[function] = max(self._doing(function, part) for part in parts)
        return self._doings[function]

    def _doing(self, function: Definition, node: ast.AST) -> Doing:
        if isinstance(node, _NEVER) or (
            isinstance(node, ast.For) and _feeds_itself(function, node)
        ):
            return Doing.MORE
        if self._is_drawing(node):
            return Doing.DRAWS
        if _stores(node):
            is_own = _SAYS_SO.search(function.name) and _root(node) in _made_in(function)
            return (
                Doing.READS if is_own or any(map(self._is_drawing, ast.walk(node))) else Doing.MORE
            )
        if isinstance(node, ast.Call) and not self._meant_by(node.func):
            return Doing.READS if _READS.fullmatch(_last_name(node.func)) else Doing.MORE
        if isinstance(node, ast.Name | ast.Attribute) and self._libraries.isdisjoint(_owners(node)):
            is_another_s = isinstance(node, ast.Attribute) and _last_name(node.value) != "self"
            meant = (it for it in self._meant_by(node) if not (it is function and is_another_s))
            return max(map(self._doing_of, meant), default=Doing.READS)
        return Doing.READS

    def _only_gives_what_it_drew(self, function: Definition) -> bool:
        nodes = list(ast.walk(function))
        values = (node.value for node in nodes if isinstance(node, ast.Return) and node.value)
        is_drawn = all(self._is_drawing(it) or _last_name(it) in self._libraries for it in values)
        return is_drawn and not any(isinstance(it, ast.Yield | ast.YieldFrom) for it in nodes)


def does_work(generator: Definition) -> bool:
    """Whether it may be a search that is drawn as it goes, and not only a way to list cells."""
    for node in ast.walk(generator):
        if isinstance(node, ast.While | ast.YieldFrom) or _may_change(node):
            return True
        if isinstance(node, ast.For) and _feeds_itself(generator, node):
            return True
    return False


def _feeds_itself(function: Definition, loop: ast.For) -> bool:
    """Whether it looks in a container from before it that it also changes, as a search does."""
    inside = list(ast.walk(loop))
    sets = (node for node in inside if isinstance(node, ast.Name) and _is_set(node))
    changed = {node.id for node in sets} | {_root(node) for node in inside if _stores(node)}
    earlier = (it for it in ast.walk(function) if getattr(it, "lineno", loop.lineno) < loop.lineno)
    before = {getattr(it, "arg", None) or _last_name(it) for it in earlier if _is_set(it)}
    targets = {part for node in inside if _stores(node) for part in ast.walk(_target(node))}
    looked_in = {_root(it) for node in inside if node not in targets for it in _containers(node)}
    return bool(changed & before & looked_in - {"self"})


def _containers(node: ast.AST) -> list[ast.expr]:
    match node:
        case ast.For(iter=container) | ast.comprehension(iter=container) | ast.Subscript(container):
            return [container]
        case ast.Compare(_, [ast.In() | ast.NotIn()], containers):
            return containers
    return []


def _is_set(node: ast.AST) -> bool:
    return isinstance(node, ast.arg) or isinstance(getattr(node, "ctx", None), ast.Store)


def _last_name(node: ast.AST) -> str:
    """Of `self.canvas`, it is canvas."""
    return str(getattr(node, "attr", None) or getattr(node, "id", ""))


def _owners(node: ast.AST) -> Iterator[str]:
    """Of `self.canvas.delete`, they are canvas and self."""
    while isinstance(inner := getattr(node, "value", getattr(node, "func", None)), ast.AST):
        yield _last_name(inner)
        node = inner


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


def _may_change(node: ast.AST) -> bool:
    is_call = isinstance(node, ast.Call) and _CHANGES.fullmatch(_last_name(node.func))
    return bool(is_call) or isinstance(node, ast.AugAssign) or _stores(node)


def _target(node: ast.AST) -> ast.AST:
    """What it stores in."""
    target: ast.AST = getattr(node, "target", None) or getattr(node, "func", node)
    return node.targets[0] if isinstance(node, ast.Assign) else target


def _root(node: ast.AST) -> str:
    """The variable through which it stores or reads."""
    return [_last_name(target := _target(node)), *_owners(target)][-1]


def _made_in(function: Definition) -> set[str]:
    sets = (node for node in ast.walk(function) if isinstance(node, ast.Assign))
    made = (
        it for it in sets if isinstance(it.value, ast.List | ast.ListComp | ast.Call | ast.Dict)
    )
    return {target.id for it in made for target in it.targets if isinstance(target, ast.Name)}
