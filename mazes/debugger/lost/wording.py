"""The pieces of which the sentences are made: a line, a test, and where a value came from."""

import ast
from typing import NamedTuple

from mazes.core.errors import Flaw, amount, count
from mazes.core.grid import Cell
from mazes.debugger import why
from mazes.debugger.detect.detected import Detected
from mazes.debugger.lost.decisions import Decision, decision_at
from mazes.debugger.lost.lines import TracedLine, line_at, names_in, parts_in, passed_on, quoted
from mazes.debugger.lost.records import LayerChange
from mazes.debugger.lost.search import Expansion, TracedSearch
from mazes.debugger.lost.truth import Truth
from mazes.debugger.lost.turn import Turn
from mazes.debugger.lost.walk import Walk
from mazes.debugger.trace.cursor import TraceCursor
from mazes.debugger.trace.events import PUT
from mazes.debugger.trace.trace import Trace


class Lost(NamedTuple):
    step: int
    file: int
    line: int
    cell: Cell
    text: str
    is_mistake: bool = True  # it is none if nobody asked for the best route
    may_be_meant: bool = False  # the script avoided the cell for a reason of its own


class Narrator:
    """For speaking of a run. It has a cursor of its own, for looking at any step."""

    def __init__(self, trace: Trace, detected: Detected, truth: Truth) -> None:
        self.cursor, self.detected, self.truth = TraceCursor(trace), detected, truth

    def name(self, cell: Cell) -> str:
        """A vertex that is a number must not be taken for a cost."""
        name = self.detected.name(cell)
        return f"vertex {name}" if name.isdigit() else name

    def line(self, step: int) -> TracedLine:
        """It moves the cursor there."""
        return line_at(self.cursor, step)

    def at(self, line: TracedLine) -> str:
        sources = self.cursor.trace.sources
        is_elsewhere = sources[line.file].path != sources[0].path
        return f"line {line.number}" + (f" of {sources[line.file].name}" if is_elsewhere else "")

    def code(self, line: TracedLine) -> str:
        return f"{self.at(line)}, {quoted(self.cursor, line)}"

    def adding_up(self, so_far: float, cell: Cell, near: Cell) -> str:
        step = self.truth.step(cell, near)
        parts = f"{amount(so_far)} to reach {self.name(cell)}, and {amount(step)} for the step"
        return f"{amount(so_far + step)}: {parts}"

    def how_far(self, cost: float) -> str:
        return f"at cost {amount(cost)}" if self.truth.by_cost else f"in {count(int(cost), 'move')}"

    def said(self, line: TracedLine, cell: Cell, *sentences: str) -> Lost:
        """A sentence that begins with a vertex's name keeps its case."""
        ours = "line ", "vertex ", "a route ", "a best route "
        begun = (it[0].upper() + it[1:] if it.startswith(ours) else it for it in sentences if it)
        return Lost(line.step, line.file, line.number, cell, " ".join(begun))


class SearchNarrator(Narrator):
    """The same, for a run that is a search."""

    def __init__(self, trace: Trace, detected: Detected, search: TracedSearch, flaw: Flaw) -> None:
        super().__init__(trace, detected, search.truth)
        self.search, self.walk = search, Walk(search, flaw)
        self.route = "a best route" if self.walk.wants_best else "a route"

    def turn(self, expansion: Expansion) -> Turn:
        return Turn(self.cursor, self.detected, expansion)

    def decision(self, lines: list[TracedLine], inside: bool = True) -> Decision | None:
        """The last test of these lines, but for those in the helpers that it called."""
        tests = [line for line in lines if line.test]
        while len(tests) > 1 and any(it.depth < tests[-1].depth for it in tests):
            tests.pop()
        return decision_at(self.cursor, tests[-1], inside) if tests else None

    def on_test(self, decision: Decision | None) -> str:
        return f"On {self.at(decision.line)}, {decision.words}." if decision else ""

    def origin(self, line: TracedLine, value: object, since: int) -> TracedLine:
        """The line that worked out a value which this one only passes on."""
        for name in self.holding(line, value):
            if name in passed_on(line.node) and (step := self.last_change(name, line)) >= since:
                earlier = self.line(step)
                if not isinstance(earlier.node, ast.For):
                    return earlier
        return line

    def source_of(self, record: LayerChange, key: object, since: int) -> TracedLine:
        """The line that worked out one of the numbers that were stored."""
        line = self.line(record.step)
        step = line.step
        for event in self.cursor.history() if type(key) is str else ():  # it is an attribute
            if type(event) is int and (step := step - 1) < since:
                break
            if type(event) is tuple and event[:3] == (PUT, record.item, key):
                line = self.line(step - 1)
                while line.call and line.call.function.endswith("__init__"):
                    line = self.line(line.call.entered - 1)
                break
        return self.origin(line, record.numbers[key], since)

    def goes(self, cell: Cell, near: Cell) -> str:
        verb = "goes" if cell == self.truth.start else "goes on"
        return f"{self.route} {verb} from {self.name(cell)} to {self.name(near)}"

    def holding(self, line: TracedLine, value: object) -> list[str]:
        """The variables in a line that have this value."""
        self.cursor.seek(line.step)
        state, call = self.cursor.state, self.cursor.stack[-1]
        return [name for name in names_in(line.node) if state.look_up(call, name) == value]

    def last_change(self, name: str, line: TracedLine) -> int:
        """The step that last changed a variable before a line used it, or -1."""
        self.cursor.seek(line.step)
        cursor, call = self.cursor, self.cursor.stack[-1]
        reasons = filter(None, why.of_variable(cursor, call, name))
        last = -1
        for step in (reason.step for reason in reasons):
            if step >= cursor.step:
                break
            last = step if step > call.entered else -1  # and not its value as a parameter
        return last

    def helper_of(self, line: TracedLine) -> str:
        """What the last call on this line returned, such as "line 5 returned 8"."""
        last, end = line, self.cursor.trace.steps - 1
        while last.step < end and (after := self.line(last.step + 1)).depth > line.depth:
            last = after
        returned = self.cursor.returned
        called = (ast.unparse(it.func) for it in parts_in(line.node) if isinstance(it, ast.Call))
        name = last.call.function.rpartition(".")[2] if last.call and last is not line else None
        is_written = any(it.rpartition(".")[2] == name for it in called)  # as no __lt__ is
        is_return = is_written and isinstance(last.node, ast.Return)
        return f"{self.at(last)} returned {returned[:60]}" if is_return and returned else ""

    def layers_in(self, decision: Decision) -> set[str]:
        named = {getattr(it, "id", getattr(it, "attr", "")) for it in ast.walk(decision.part)}
        names = (layer.name for layer in self.detected.layers)
        return {
            name
            for name in names
            if name.rpartition(".")[2] in named and name in self.search.changed
        }

    def stored(self, cell: Cell, decision: Decision) -> str:
        """A sentence on how the cell got into a layer that a test has used."""
        records = (it for it in self.search.records[cell] if it.step < decision.line.step)
        used = [it for it in records if it.layer.name in self.layers_in(decision)]
        if not used:
            return ""
        arrival = self.search.arrival_of(used[-1])
        way = f", on reaching it {self.how_far(arrival.cost)}" if arrival else ""
        line = self.at(self.line(used[-1].step))
        return f"{line} had put {self.name(cell)} in {used[-1].layer.name}{way}."
