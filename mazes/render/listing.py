"""Turn Python source into numbered lines of coloured words, for a screen or a web page."""

import ast
import io
import keyword
import linecache
import os
import tokenize
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from mazes.render import palette as p
from mazes.render.palette import FAINT, KEY, Style
from mazes.running.algorithm import Algorithm
from mazes.running.narration import narration

STYLES = {"keyword": KEY, "string": Style(p.GOOD), "comment": FAINT, "number": Style(p.GOLD)}


_CHANGES = {"link": 2, "unlink": 2, "push": 1, "pop": 1}  # and how much each matters
Word = tuple[str, str]  # some text, and its kind: "keyword", "string", "comment", "number" or ""


class Line(NamedTuple):
    number: int
    words: list[Word]

    @property
    def text(self) -> str:
        return "".join(text for text, _ in self.words)


class Listing(NamedTuple):
    lines: list[Line]
    told: dict[int, int]  # for the hidden line of a step, the line of the statement it describes

    def lit(self, number: int) -> int:
        """The line to highlight when a run is on this one."""
        return self.told.get(number, number)


@lru_cache(maxsize=16)
def whole(source: str) -> Listing:
    """Every line. Source that isn't Python is coloured as far as it can be read."""
    lines = [line.expandtabs(4).rstrip() for line in io.StringIO(source, newline=None)] or [""]
    kinds = [[""] * len(line) for line in lines]
    with suppress(tokenize.TokenError, SyntaxError, ValueError):
        for token in tokenize.generate_tokens(io.StringIO("\n".join(lines) + "\n").readline):
            if kind := _kind(token):
                (first, begin), (last, end) = token.start, token.end
                for number in range(first, last + 1):
                    row = kinds[number - 1]
                    part = slice(begin if number == first else 0, end if number == last else None)
                    row[part] = [kind] * len(row[part])
    return Listing([Line(n + 1, _words(line, kinds[n])) for n, line in enumerate(lines)], {})


def _kind(token: tokenize.TokenInfo) -> str:
    name = tokenize.tok_name[token.type].lower()
    if "string" in name:  # since Python 3.12, an f-string comes in parts
        return "string"
    if name == "name" and keyword.iskeyword(token.string):
        return "keyword"
    return name if name in ("comment", "number") else ""


def _words(line: str, kinds: list[str]) -> list[Word]:
    runs = groupby(zip(line, kinds, strict=True), key=lambda pair: pair[1])
    return [("".join(char for char, _ in run), kind) for kind, run in runs]


@lru_cache(maxsize=16)
def of_algorithm(algorithm: Algorithm) -> Listing:
    """All of a user's file; or a built-in without its imports, docstring, types and steps."""
    source = algorithm.source or "".join(linecache.getlines(algorithm.file))
    if algorithm.from_user:
        return whole(source)
    tree = ast.parse(source)
    main = next(node for node in tree.body if isinstance(node, ast.FunctionDef))
    lines = {line.number: line for line in whole(source).lines[main.lineno - 1 :]}
    hidden = [main.body[0], *narration(tree)]
    for statement in hidden:
        for number in _numbers(statement):
            lines.pop(number, None)
    for numbers, code in _simplified(tree, source.splitlines()):
        if numbers.start in lines:
            for number in numbers:
                del lines[number]
            lines[numbers.start] = Line(numbers.start, whole(code).lines[0].words)
    shown = sorted(lines.values())
    while not shown[-1].text:
        shown.pop()
    return Listing(shown, _told(tree, hidden))


def _simplified(tree: ast.AST, source: list[str]) -> Iterator[tuple[range, str]]:
    """Statements as a student would write them: the lines that each takes, and one in their place.

    They lose their types, and the `yield` by which a call escapes Python's limit on depth.
    """
    for node in ast.walk(tree):
        if isinstance(node, ast.Yield):
            yield range(node.lineno, node.lineno + 1), source[node.lineno - 1].replace("yield ", "")
        elif isinstance(node, ast.AnnAssign):
            line = source[node.lineno - 1]
            target = line[: node.annotation.col_offset].removesuffix(": ")
            yield _numbers(node), target + line[node.annotation.end_col_offset :]
        elif isinstance(node, ast.FunctionDef) and node.returns:
            for parameter in node.args.args:
                parameter.annotation = None
            parameters = ast.unparse(node.args).replace("'", '"')
            code = f"{' ' * node.col_offset}def {node.name}({parameters}):"
            yield range(node.lineno, node.returns.lineno + 1), code


def _told(tree: ast.AST, hidden: list[ast.stmt]) -> dict[int, int]:
    told = {}
    for owner, block in _blocks(tree):
        work: list[ast.stmt] = []  # since the last step
        for statement in block:
            if statement not in hidden:
                work = [statement] if isinstance(statement, ast.While) else [*work, statement]
            elif isinstance(statement, ast.Expr):
                subject = _subject(statement, work) or owner
                told.update(dict.fromkeys(_numbers(statement), subject.lineno))
                work = [] if subject is owner else [subject]
    return told


def _blocks(tree: ast.AST) -> Iterator[tuple[ast.stmt, list[ast.stmt]]]:
    """Each indented block, with the statement that it belongs to."""
    for node in ast.walk(tree):
        for part in "body", "orelse":
            if isinstance(node, ast.stmt) and (block := getattr(node, part, None)):
                yield node, block


def _subject(step: ast.Expr, work: list[ast.stmt]) -> ast.stmt | None:
    """The statement that a step describes.

    That is the last change to the maze or a frontier, or else the choice of the cell that the step
    names, or else the last simple statement, or else the loop that has just ended.
    """
    simple = [statement for statement in work if not hasattr(statement, "body")]
    named = {node.id for node in ast.walk(step) if isinstance(node, ast.Name)}

    def weight(statement: ast.stmt) -> tuple[int, bool, int]:
        nodes = list(ast.walk(statement))
        methods = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
        names = [node for node in nodes if isinstance(node, ast.Name)]
        assigned = {name.id for name in names if isinstance(name.ctx, ast.Store)}
        change = max((_CHANGES.get(method, 0) for method in methods), default=0)
        return change, bool(assigned & named), statement.lineno

    ended = work[0] if work and isinstance(work[0], ast.While) else None
    return max(simple, key=weight, default=ended)


def _numbers(node: ast.stmt) -> range:
    return range(node.lineno, (node.end_lineno or node.lineno) + 1)


def file_name(algorithm: Algorithm) -> str:
    """What to write above its code: solvers/bfs.py, or the name of a user's file."""
    if algorithm.from_user:
        return algorithm.title
    return f"{algorithm.kind}s/{os.path.basename(algorithm.file)}"
