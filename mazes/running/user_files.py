"""Reading a user's algorithm without running it: its name, its source and the files it imports."""

import os
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any, NoReturn

from mazes.core.errors import MazeError
from mazes.running.algorithm import FORMS, Algorithm, Kind
from mazes.system import files

if TYPE_CHECKING:
    import ast

NAME = re.compile(r"(.*\.py)(?::([\w.]+))?", re.IGNORECASE | re.DOTALL)


def split(name: str) -> tuple[str, str | None]:
    """FILE.py:FUNCTION as its two parts. The second may be left out."""
    match = NAME.fullmatch(name)
    return (match[1], match[2]) if match else (name, None)


def adopt(function: Callable[..., Any], kind: Kind) -> Algorithm:
    """A function that was passed to the library. It runs in the caller's process."""
    title = getattr(function, "__name__", kind)
    file = function.__code__.co_filename if hasattr(function, "__code__") else ""
    return checked(Algorithm(kind, title, title, function, file, from_user=True))


def describe(name: str, kind: Kind) -> Algorithm:
    """The algorithm in a file, for a child process to load."""
    import ast
    from importlib.util import decode_source

    from mazes.system import child

    path, wanted = split(name)
    data, file = files.read(path), os.path.abspath(path)
    try:
        source = decode_source(data)
    except (SyntaxError, UnicodeError):
        raise MazeError(f"{path} is not UTF-8 text. Save it as that.") from None
    try:
        tree = _parse(source, file)
    except SyntaxError as error:
        if child.python() == sys.executable:  # a newer Python may have newer syntax
            raise bad_syntax(error, path) from None
        tree = _parse("", file)
    functions = {node.name: node for node in tree.body if isinstance(node, ast.FunctionDef)}
    function = functions.get(wanted or FORMS[kind][0])
    return Algorithm(
        *(kind, name, os.path.basename(name), _not_loaded, file),
        from_user=True,
        in_child=True,
        source=source,
        helpers=tuple(sorted(_helpers(tree, os.path.dirname(file), {file}) - {file})),
        about=(function and ast.get_docstring(function)) or "",
    )


def _not_loaded(*_: object) -> NoReturn:
    raise RuntimeError("a user's file runs only in a child process")


def _parse(source: str | bytes, file: str) -> "ast.Module":
    import ast
    import warnings

    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source, file)
    except (ValueError, RecursionError, MemoryError) as error:
        raise SyntaxError(str(error) or "it is nested too deeply") from None


def _helpers(tree: "ast.Module", folder: str, found: set[str]) -> set[str]:
    """Add the files in the folder that this code imports, and those that they import."""
    import ast

    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            for name in getattr(node, "module", None), *(alias.name for alias in node.names):
                file = os.path.join(folder, *f"{name}".split(".")) + ".py"
                if file not in found and os.path.isfile(file):
                    found.add(file)
                    with suppress(SyntaxError, MazeError):  # running it will say so
                        _helpers(_parse(files.read(file), file), folder, found)
    return found


def bad_syntax(error: SyntaxError, path: str) -> MazeError:
    where = path if error.filename in (os.path.abspath(path), None) else error.filename
    cause = f"{where}, line {error.lineno or 1}: {type(error).__name__}: {error.msg}."
    line = (error.text or "").strip()
    return MazeError(f"{cause} The line is: {line}" if line else cause)


def form(kind: Kind) -> str:
    return f"def {FORMS[kind][0]}({', '.join(FORMS[kind][1:])})"


def checked(algorithm: Algorithm) -> Algorithm:
    import inspect

    function = algorithm.function
    try:
        inspect.signature(function).bind(*FORMS[algorithm.kind][1:])
        fits = not inspect.iscoroutinefunction(function)
    except (TypeError, ValueError):
        fits = False
    if not fits:
        line = function.__code__.co_firstlineno if hasattr(function, "__code__") else 1
        cure = f"It needs: {form(algorithm.kind)}"
        raise MazeError(f"{algorithm.name}, line {line}: the function has the wrong form. {cure}")
    return algorithm
