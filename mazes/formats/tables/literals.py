"""Read the data in a JSON or Python text. Python is parsed and never run."""

import ast
import json
import re
import warnings
from typing import Any

from mazes.core.errors import MazeError
from mazes.formats.text_file import MAX_LINES, broken_json

# Parsing takes some hundred times a source's size in memory. A longer one is read as text.
_MAX_SOURCE = 500_000
_ASSIGNS = re.compile(r"(?m)^\w+ *(:.{0,80})?= *[\[({\"'\\r]|\A\s*[\[({]")
_OPENS = re.compile(r"(?m)^[ \t]{0,40}([\[{])")


def of(text: str) -> Any:
    """The data in the text, or None if it is neither. A Python file is a dict of its names."""
    if not (opening := _OPENS.search(text, 0, 2000)) or (_ASSIGNS.match(text) and "=" in text[:80]):
        return _python(text)[0] if _ASSIGNS.search(text, 0, 20_000) else None
    check_lists(text)
    try:
        data, end = json.JSONDecoder().raw_decode(text, opening.start(1))
        before = text[: opening.start()]
        if not re.search(r"[=\[{]", before) and not re.search(r"[\[{\]}#]", text[end : end + 200]):
            return data
    except json.JSONDecodeError as error:
        if (data := _python(text)[0]) is None and re.match(r'\s*\{\s*"[^"]+"\s*:', text):
            raise broken_json(error) from None
        return data
    except (RecursionError, ValueError):
        raise MazeError("The data here is nested too deeply, or too long, for a maze.") from None
    return _python(text)[0]


def check_lists(text: str) -> None:
    """Refuse a text with too many lists: each takes twenty times the memory of its brackets."""
    if text.count("[") + text.count("{") > MAX_LINES:
        raise MazeError("There are too many lists here, or they are nested too deeply, for a maze.")


def is_only_data(source: str) -> bool:
    """Whether a Python file holds literals and nothing that would run."""
    data, whole = _python(source)
    return whole and data is not None


def _python(text: str) -> tuple[Any, bool]:
    """The literals at the top level, and whether there is nothing else."""
    if len(text) > _MAX_SOURCE:
        return None, False
    try:
        with warnings.catch_warnings(action="ignore"):
            statements = ast.parse(text).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None, False
    names, whole = {}, True
    for statement in statements:
        try:
            match statement:
                case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, value):
                    names[name] = ast.literal_eval(value or "")
                case ast.Expr(ast.List() | ast.Dict() as value) if len(statements) == 1:
                    return ast.literal_eval(value), True
                case ast.Expr(ast.Constant()):
                    pass
                case _:
                    whole = False
        except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
            whole = False
    return names or None, whole
