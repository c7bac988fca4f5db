"""A recorded run: its files, its events in pieces, and its output. It is plain data."""

import ast
import os
import warnings
from bisect import bisect_right
from collections.abc import Iterator
from copy import copy
from functools import cached_property

from mazes.debugger.trace.events import Compiled, Event, FunctionInfo
from mazes.debugger.trace.pieces import TracePiece, unpack

MAX_BYTES = 256 * 2**20


class Source:
    def __init__(self, path: str, text: str, skipped: tuple[range, ...] = ()) -> None:
        self.path, self.text, self.skipped = path, text, skipped
        self.name = os.path.basename(path)

    @cached_property
    def nodes(self) -> list[ast.AST]:
        try:
            with warnings.catch_warnings(action="ignore"):  # the script's own run gives them
                return list(ast.walk(ast.parse(self.text, self.path)))
        except (SyntaxError, ValueError, RecursionError):
            return []

    @cached_property
    def statements(self) -> list[ast.stmt | ast.ExceptHandler]:
        return [node for node in self.nodes if isinstance(node, ast.stmt | ast.ExceptHandler)]

    @cached_property
    def by_line(self) -> dict[int, ast.stmt | ast.ExceptHandler]:
        """The outermost statement that starts on each line."""
        return {node.lineno: node for node in reversed(self.statements)}

    @cached_property
    def _stops(self) -> dict[int, int]:
        stops: dict[int, int] = {}
        for node in self.statements:
            if isinstance(node, ast.Global | ast.Nonlocal):
                continue
            if (
                isinstance(node, ast.Expr)
                and isinstance(node.value, ast.Constant)
                and isinstance(node.value.value, str)
            ):
                continue
            header = [child for child in ast.iter_child_nodes(node) if isinstance(child, ast.expr)]
            last = max((child.end_lineno or 0 for child in header), default=0)
            if isinstance(node, ast.Match):
                stops |= {case.pattern.lineno: case.pattern.lineno for case in node.cases}
            elif not hasattr(node, "body"):
                last = node.end_lineno or 0
            stops |= dict.fromkeys(range(node.lineno, max(last, node.lineno) + 1), node.lineno)
        return stops

    def stop_for(self, line: int) -> int | None:
        """Where a breakpoint on this line stops: the start of its statement, if it has one."""
        return self._stops.get(line)


class Trace:
    def __init__(self) -> None:
        self.sources: list[Source] = []
        self.functions: list[FunctionInfo] = []
        self.pieces: list[TracePiece] = []
        self.starts: list[int] = []  # the number of each piece's first step
        self.printed: list[str] = []  # by each piece, to either stream
        self.steps = 0
        self.size = 0  # bytes, with what a cursor needs to go back
        self.pauses: list[int] = []  # the step after each breakpoint()
        self.yields: list[int] = []  # the step at which each Step was yielded
        self._open: dict[int, list[Event]] = {}

    def shared(self) -> "Trace":
        """For another thread to read, once nothing more is added."""
        other = copy(self)
        other._open = {}
        return other

    def add_file(self, file: Compiled) -> None:
        self.sources.append(Source(file.path, file.text, file.skipped))
        self.functions += file.functions

    def add(self, piece: TracePiece) -> None:
        self.pieces.append(piece)
        self.starts.append(self.steps)
        self.steps += piece.steps
        self.size += 2 * len(piece.packed) + len(piece.outline) + piece.weight

    def events(self, piece: int) -> list[Event]:
        if piece not in self._open:
            if len(self._open) > 8:
                del self._open[next(iter(self._open))]
            self._open[piece] = unpack(self.pieces[piece].packed)
        return self._open[piece]

    def outline(self, piece: int) -> list[Event]:
        return unpack(self.pieces[piece].outline)

    def places(self, first: int) -> Iterator[int]:
        """The place of each step from `first` on."""
        for piece in range(max(bisect_right(self.starts, first) - 1, 0), len(self.pieces)):
            places = [event for event in self.events(piece) if type(event) is int]
            yield from places[max(first - self.starts[piece], 0) :]
