"""What a script calls a part of its output, and what that name suggests."""

import ast
import inspect
import re
import textwrap
from functools import cache
from types import CodeType
from typing import NamedTuple

from mazes.running.conventions.convention import Convention, Reading
from mazes.running.conventions.functions import Function

# How the words begin that suggest each thing
_ROUTE = "path|route|trail|solution|camino|caminho|cammino|ruta|chemin|percorso|weg|pfad"
_MEASURE = "len|dist|cost"
_ABOUT_A_ROUTE = f"{_ROUTE}|{_MEASURE}|step|move|short"
_COUNT = "count|nodes|states|size"
_WORK = (
    "visit|explor|expan|seen|closed|open|check|searched|search path|trace|histor|order|iterat|pop|"
    "call|queue|stack|frontier|backtrack|dead|turns|max|highest|average|avg|heurist|estimat|"
    "manhattan|time|elapsed|duration|second|ms"
)
# The only words in a name that plainly means the length
_PLAIN = re.compile(
    "(path|route|shortest|cheapest|lowest|total|min|minimum|best|final|found|self|goal|end|target|"
    "the|of|is|was|with|to|in|length|len|dist|distance|cost|step|move|cell|node)s?"
)


class PartName(NamedTuple):
    text: str

    @property
    def words(self) -> list[str]:
        """The `len` of anything but a route is a size."""
        text = re.sub(r"(?i)len\((?![\w.]*(path|route))", "size(", self.text)
        return [word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+", text) if len(word) > 1]

    def has(self, beginnings: str) -> bool:
        return bool(re.search(rf"\b({beginnings})", " ".join(self.words)))

    @property
    def says_route(self) -> bool:
        return self.has(_ROUTE)

    @property
    def says_length(self) -> bool:
        """Plainly: "path length" does, and "open list length" doesn't."""
        return self.has(_MEASURE) and all(map(_PLAIN.fullmatch, self.words))

    @property
    def hints_at_length(self) -> bool:
        return self.has(_ABOUT_A_ROUTE) or not any(map(str.isalpha, self.text))

    @property
    def says_cost(self) -> bool:
        return self.says_length and self.has("cost")

    @property
    def says_work(self) -> bool:
        return self.has(_WORK) or (self.has(_COUNT) and not self.has(_ABOUT_A_ROUTE))


def name_of(reading: Reading, function: Function, call: Convention) -> PartName:
    """Its label, its key, its variable, or the expression that is returned."""
    if reading.label is not None:
        return PartName(reading.label)
    code = function.codes[0]
    parameters = code.co_varnames[: code.co_argcount][-len(call.arguments) :]
    names = {f"$arguments[{at}]": name for at, name in enumerate(parameters)}
    for code in reversed(function.codes):  # its own returns overrule those of what it calls
        names |= returned_by(code)
    return PartName(names.get(reading.source) or reading.source.removeprefix("$returned"))


@cache
def returned_by(code: CodeType) -> dict[str, str]:
    """For "$returned" and each "$returned[N]", the longest expression that gives it."""
    try:
        nodes = ast.walk(ast.parse(textwrap.dedent(inspect.getsource(code))))
    except (OSError, SyntaxError):
        return {}
    found = []
    for value in (node.value for node in nodes if isinstance(node, ast.Return) and node.value):
        if isinstance(value, ast.Tuple | ast.List):
            found += [(f"$returned[{at}]", item) for at, item in enumerate(value.elts)]
        else:
            found.append(("$returned", value))
    named = [(place, ast.unparse(node)) for place, node in found if not _is_fixed(node)]
    return dict(sorted(named, key=lambda pair: len(pair[1])))


def _is_fixed(node: ast.expr) -> bool:
    """Whether it is like None, -1, [] or float("inf")."""
    return all(part.id == "float" for part in ast.walk(node) if isinstance(part, ast.Name))
