"""Finding an algorithm: by its name, in a user's .py file, or as a function."""

import os
import sys
from collections.abc import Callable
from importlib import import_module
from types import ModuleType
from typing import Any, Literal, NamedTuple

from mazes import files
from mazes.errors import MazeError, unknown
from mazes.generators import GENERATORS
from mazes.solvers import SOLVERS

Kind = Literal["solver", "generator"]
TITLES = {"solver": SOLVERS, "generator": GENERATORS}
FORMS = {"solver": ("solve", "maze", "start", "goal"), "generator": ("generate", "maze", "rng")}
_ALIASES = {"prims": "prim", "kruskals": "kruskal", "bt": "backtrack", "a*": "astar"}
_helpers: set[str] = set()


class Algorithm(NamedTuple):
    kind: Kind
    name: str  # as typed: "astar", or the path of a user's file
    title: str
    function: Callable[..., Any]
    file: str
    foreign: bool = False  # a user's, so nothing that it does is trusted
    source: str = ""  # a user's file, as it was when it was loaded
    helpers: tuple[str, ...] = ()  # the files beside it that it imports

    @property
    def explanation(self) -> list[str]:
        """The paragraphs of its docstring."""
        text = self.function.__doc__ or f"Your own {self.kind}, from {self.title}."
        return [" ".join(paragraph.split()) for paragraph in text.split("\n\n")]


Spec = str | os.PathLike[str] | Callable[..., Any] | Algorithm


def is_file(name: str) -> bool:
    return name.lower().endswith(".py")


def find(kind: Kind, spec: Spec) -> Algorithm:
    if isinstance(spec, Algorithm):
        return spec
    if callable(spec):
        title = getattr(spec, "__name__", kind)
        file = spec.__code__.co_filename if hasattr(spec, "__code__") else ""
        return _checked(Algorithm(kind, title, title, spec, file, foreign=True))
    name = str(spec)
    if is_file(name):
        return load(name, kind)
    key = name.strip().lower().replace("_", "-")
    key = _ALIASES.get(key, key)
    if key not in TITLES[kind]:
        raise unknown(kind, name, [*TITLES[kind], "or a .py file"])
    module = import_module(f"mazes.{kind}s.{key.replace('-', '_')}")
    function = getattr(module, FORMS[kind][0])
    return Algorithm(kind, key, TITLES[kind][key], function, str(module.__file__))


def automatic(kind: Kind, spec: Spec) -> Algorithm:
    """The same, for where there is no person at the keys."""
    algorithm = find(kind, spec)
    if isinstance(spec, str) and algorithm.name == "manual":
        raise MazeError("The solver 'manual' needs a person at the keys. Use: mazes play")
    return algorithm


def load(path: str, kind: Kind | None = None) -> Algorithm:
    """Run a user's file and take its function; with no `kind`, whichever it has."""
    from importlib.util import decode_source

    from mazes.blame import explain

    data, file = files.read(path), os.path.abspath(path)
    module = ModuleType(f"mazes_user_{abs(hash(file))}")
    module.__file__ = file
    try:
        helpers = _execute(data, file, module)
    except SyntaxError as error:
        where = f"{path if error.filename in (file, None) else error.filename}"
        line = (error.text or "").strip()
        cause = f"{where}, line {error.lineno or 1}: {type(error).__name__}: {error.msg}."
        raise MazeError(f"{cause} The line is: {line}" if line else cause) from None
    except (Exception, SystemExit) as error:
        raise MazeError(f"{explain(error, file)[0]} It did so on being loaded.") from None
    kinds: list[Kind] = [kind] if kind else ["solver", "generator"]
    for each in kinds:
        if callable(function := getattr(module, FORMS[each][0], None)):
            title, source = os.path.basename(path), decode_source(data)
            return _checked(Algorithm(each, path, title, function, file, True, source, helpers))
    forms = " or ".join(map(_form, kinds))
    raise MazeError(f"{path} has no {' or '.join(kinds)} in it. It needs: {forms}")


def _execute(source: bytes, file: str, module: ModuleType) -> tuple[str, ...]:
    """Run it, and return the files beside it that it imported. Those too are read afresh."""
    from mazes.blame import beside, user_files

    for name, other in list(sys.modules.items()):
        if getattr(other, "__file__", None) in _helpers:
            del sys.modules[name]
    sys.modules[module.__name__] = module  # dataclasses look for it there
    if os.path.dirname(file) not in sys.path:
        sys.path.append(os.path.dirname(file))
    user_files.add(file)
    known, caching = set(sys.modules), sys.dont_write_bytecode
    sys.dont_write_bytecode = True  # a cache can miss a second save within the second
    try:
        exec(compile(source, file, "exec", dont_inherit=True), vars(module))
    finally:
        sys.dont_write_bytecode = caching
        new = (getattr(sys.modules[name], "__file__", "") for name in set(sys.modules) - known)
        helpers = tuple(sorted(each for each in new if each and beside(each, file)))
        _helpers.update(helpers)
        user_files.update(helpers)
    return helpers


def _form(kind: Kind) -> str:
    return f"def {FORMS[kind][0]}({', '.join(FORMS[kind][1:])})"


def _checked(algorithm: Algorithm) -> Algorithm:
    import inspect

    function = algorithm.function
    try:
        inspect.signature(function).bind(*FORMS[algorithm.kind][1:])
        fits = not inspect.iscoroutinefunction(function)
    except (TypeError, ValueError):
        fits = False
    if not fits:
        line = function.__code__.co_firstlineno if hasattr(function, "__code__") else 1
        cure = f"It needs: {_form(algorithm.kind)}"
        raise MazeError(f"{algorithm.name}, line {line}: the function has the wrong form. {cure}")
    return algorithm


def saved_at(algorithm: Algorithm) -> int:
    """A number that changes when a user's file or one of its helpers is saved; or 0."""
    watched = [algorithm.file, *algorithm.helpers] if algorithm.source else []
    try:
        return sum(os.stat(file).st_mtime_ns for file in watched)
    except OSError:
        return 0
