"""Finding an algorithm: by its name, in a user's .py file, or as a function."""

import os
from collections.abc import Callable, Sequence
from importlib import import_module
from typing import Any

from mazes.core.errors import MazeError, unknown
from mazes.generators import GENERATORS
from mazes.running import options, user_files
from mazes.running.algorithm import FORMS, Algorithm, Kind
from mazes.solvers import GRAPH_SOLVERS, SOLVERS

TITLES = {"solver": SOLVERS | GRAPH_SOLVERS, "generator": GENERATORS}
_ALIASES = {"prims": "prim", "kruskals": "kruskal", "bt": "backtrack", "a*": "astar"}


Spec = str | os.PathLike[str] | Callable[..., Any] | Algorithm


def is_file(name: str) -> bool:
    """Whether it is FILE.py or FILE.py:FUNCTION."""
    return bool(user_files.NAME.fullmatch(name))


def key_of(name: str) -> str:
    """A built-in's own name, however it was typed."""
    key = name.lower().partition(":")[0].strip().replace("_", "-")
    return _ALIASES.get(key, key)


def find(kind: Kind, spec: Spec) -> Algorithm:
    if isinstance(spec, Algorithm):
        return spec
    if callable(spec):
        from mazes.running import user_loading  # which a built-in algorithm needn't wait for

        return user_loading.from_function(spec, kind)
    name = str(spec)
    if is_file(name):
        return user_files.describe(name, kind)
    key, words = key_of(name), [word.strip() for word in name.lower().split(":")[1:]]
    if key not in TITLES[kind]:
        raise unknown(kind, name, [*TITLES[kind], "or a .py file"])
    return built_in(kind, key, TITLES[kind][key], words)


def built_in(kind: Kind, key: str, title: str, typed: Sequence[str] = ()) -> Algorithm:
    """The algorithm in the module of that name, with the options that were typed after it."""
    module = import_module(f"mazes.{kind}s.{key.replace('-', '_')}")
    function = getattr(module, FORMS[kind][0])
    chosen = tuple(options.parse(key, function, typed).items())
    words = [f"{option}={value}" for option, value in chosen]
    name, title = ":".join([key, *words]), " ".join([title, *words])
    return Algorithm(kind, name, title, function, str(module.__file__), options=chosen)


def automatic(kind: Kind, spec: Spec) -> Algorithm:
    """The same, for where there is no person at the keys."""
    algorithm = find(kind, spec)
    if isinstance(spec, str) and algorithm.name == "manual":
        raise MazeError("The solver 'manual' needs a person at the keys. Use: mazes play")
    return algorithm
