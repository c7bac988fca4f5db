"""One expansion, a line at a time, with the cell that each line was trying."""

import ast
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice, pairwise
from math import inf

from mazes.core.grid import Cell
from mazes.debugger import graph_reading
from mazes.debugger.detect.cells import readers, touch
from mazes.debugger.detect.detected import Detected, DetectedGraph, DetectedMaze
from mazes.debugger.lost.lines import TracedLine, line_at, parts_in, value_of
from mazes.debugger.lost.search import Expansion
from mazes.debugger.trace import events
from mazes.debugger.trace.cursor import TraceCursor
from mazes.debugger.trace.events import Event, Value

_LONGEST = 5000  # steps

Assigned = list[tuple[str, Value]]  # the variables that one line set, in order


@dataclass
class TurnLine:
    line: TracedLine
    cell: Cell | None  # that is being tried
    reads_maze: bool = False  # at that cell


class Turn:
    def __init__(self, cursor: TraceCursor, detected: Detected, expansion: Expansion) -> None:
        self.steps: list[TurnLine] = []
        self.loops: list[TracedLine] = []  # over its neighbours, each at its first step
        self._cursor, self._detected, self._here = cursor, detected, expansion.cell
        self._outer = _loops_around(cursor, expansion)
        self.around = self._outer[0] if self._outer else None  # the search's own loop
        self._cell: Cell | None = None
        self._is_over = False  # once that loop goes round, the lines are about the next cell
        self._fresh: set[str] = set()  # the variables that have been set in this turn
        self._half: Assigned = []  # a number that may be the first of a cell's two
        lowest = self.around.depth if self.around else expansion.record.call[0]
        for line in islice(_lines(cursor, expansion), _LONGEST):
            if line.depth < lowest:
                break
            self._see(line)

    @property
    def tried(self) -> set[Cell]:
        return {it.cell for it in self.steps if it.cell}

    def about(self, cell: Cell | None) -> list[TurnLine]:
        return [it for it in self.steps if it.cell == cell]

    def lines(self, cell: Cell | None, until: float = inf) -> list[TracedLine]:
        return [it.line for it in self.about(cell) if it.line.step <= until]

    def last_in(self, loop: TracedLine) -> TracedLine | None:
        lines = (it.line for it in reversed(self.steps) if it.line.node)
        return next((it for it in lines if loop.encloses(it.call, it.number)), None)

    def _see(self, line: TracedLine) -> None:
        if self.steps:
            self._after(self.steps[-1], self._cursor.latest()[::-1])
        self._is_over |= bool(self.steps) and any(it.node is line.node for it in self._outer)
        if self._is_over or any(loop.node is line.node for loop in self._outer + self.loops):
            self._cell, self._half = None, []
        elif isinstance(line.node, ast.For) and not (self._cell and self.loops):
            self.loops.append(line)
            self._cell, self._half = None, []
        elif isinstance(self._detected, DetectedMaze):
            self._try(self._sums(self._detected, line))
        self.steps.append(TurnLine(line, self._cell))

    def _try(self, cells: Iterable[Cell | None]) -> None:
        """In a loop, the first cell that a round names is the one that it is for."""
        if not (self._cell and self.loops):
            is_graph = isinstance(self._detected, DetectedGraph)
            beside = (cell for cell in cells if cell and (is_graph or touch(cell, self._here)))
            self._cell = next(beside, self._cell)

    def _after(self, before: TurnLine, done: list[Event]) -> None:
        """Take in what the line before did."""
        detected, node, given = self._detected, before.line.node, self._given(done)
        if before is self.steps[0] or any(loop.node is node for loop in self._outer):
            self._fresh.update(name for name, _ in given)
        elif isinstance(detected, DetectedGraph):
            self._try(self._vertices(detected, given) if given and self.loops else ())
        elif isinstance(detected, DetectedMaze):
            if not any(
                isinstance(it, ast.For | ast.comprehension) for it in (node, *parts_in(node))
            ):
                reads = (event for event in done if event[0] in (events.READ, events.READ2))
                read = [detected.read_by(event, self._cursor.state.objects) for event in reads]
                self._try(read)
                if self._cell and self._cell in read:
                    before.cell, before.reads_maze = self._cell, True
            if not self._gives_directions(before.line):
                self._fresh.update(name for name, _ in given)
                self._try(self._cells(detected, given))

    def _given(self, done: list[Event]) -> Assigned:
        stack = self._cursor.state.stack
        if any(event[0] == events.ENTER for event in done):
            return list(zip(stack[-1].code.parameters, stack[-1].given, strict=False))
        shared = stack[0].shared  # the globals, if the search is at the top level
        sets = (it for it in done if it[0] == events.SET or it[:2] == (events.PUT, shared))
        return [it[-2:] for it in sets if not it[-2].startswith(events.TEMPORARY)]

    def _gives_directions(self, line: TracedLine) -> bool:
        """A loop over what is the same for every cell: (0, 1) is then a step, and no cell."""
        if not isinstance(line.node, ast.For) or line.call is not self._cursor.state.stack[-1]:
            return False
        names = {it.id for it in ast.walk(line.node.iter) if isinstance(it, ast.Name)}
        own = set(line.call.code.parameters) if not self._outer and line.call else set()
        return not names & (self._fresh | own)

    def _vertices(self, detected: DetectedGraph, given: Assigned) -> Iterator[Cell | None]:
        """Of several values, a weight can look like a vertex."""
        if len(given) == 1 and given[0][1] in detected.rooms:
            yield detected.rooms[given[0][1]]
        elif edge := graph_reading.being_read(self._cursor, detected):
            yield from ((end, end) for end in edge if end != self._here[0])

    def _cells(self, detected: DetectedMaze, given: Assigned) -> Iterator[Cell | None]:
        state = self._cursor.state
        for _, value in given:
            reader, obj = (
                next(readers(state.objects, detected.rooms, value), None),
                state.object_at(value),
            )
            if not reader or (
                obj and obj.category.is_container and (reader.path or len(obj.data) != 2)
            ):
                continue
            if pair := reader.compile(state.objects, detected.rooms)(value):
                yield detected.cell(
                    pair, detected.subscripts if value in detected.rooms else detected.order
                )
        numbers = [pair for pair in given if type(pair[1]) is int]
        if len(numbers) == 1:
            numbers, self._half = self._half + numbers, numbers
        for (first, a), (second, b) in pairwise(numbers):
            yield detected.cell((a, b), _order_of(first, second) or detected.order)

    def _sums(self, detected: DetectedMaze, line: TracedLine) -> Iterator[Cell]:
        """As in `0 <= r + dr < height and 0 <= c + dc < width`."""
        sums = [it for it in parts_in(line.node) if line.test and isinstance(it, ast.BinOp)]
        sums = [it for it in sums if isinstance(it.right, ast.Name | ast.Subscript)]
        sums.sort(key=lambda node: (node.lineno, node.col_offset))
        texts = list(dict.fromkeys(map(ast.unparse, sums)))[:2]
        values = [value_of(self._cursor, text) for text in texts]
        if list(map(type, values)) == [int, int] and self.loops:
            yield detected.cell((values[0], values[1]), _order_of(*texts) or detected.order)


def _loops_around(cursor: TraceCursor, expansion: Expansion) -> list[TracedLine]:
    """The outermost first. A queue may be a class of the script's, which a loop calls."""
    cursor.seek(expansion.step)
    calls = list(enumerate(cursor.state.stack, 1))
    for depth, call in reversed(calls[-1:] if expansion.record.added else calls):
        loops = [
            TracedLine(expansion.step, call.file, node.lineno, node, call, depth)
            for node in cursor.trace.sources[call.file].statements
            if isinstance(node, ast.While | ast.For)
            if call.code.line <= node.lineno <= call.line <= (node.end_lineno or 0)
        ]
        if loops:
            return loops
    return []


def _lines(cursor: TraceCursor, expansion: Expansion) -> Iterator[TracedLine]:
    """Without those of the expansions that it led to by calling itself."""
    inner = {it.step: it.record.call[0] for it in expansion.inner}
    away = inf  # the depth of the call of an inner expansion, while that goes on
    for step in range(expansion.step, int(min(expansion.end + 1, cursor.trace.steps))):
        cursor.seek(step)
        if len(cursor.state.stack) < away:
            away = inner.get(step, inf)
        if away == inf:
            yield line_at(cursor)


def _order_of(first: str, second: str) -> str | None:
    """If the names of two numbers tell it, against the script's habit."""
    if "y" in first and "x" in second:
        return "rc"
    return "xy" if "col" in first and "row" in second else None
