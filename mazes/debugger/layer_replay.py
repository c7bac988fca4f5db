"""Replay a trace, and call back when a cell is read, added or removed."""

from collections import defaultdict

from mazes.core.grid import Cell
from mazes.debugger.detect.detected import Detected
from mazes.debugger.layers import Layers
from mazes.debugger.painted import Followed, PaintedLayer
from mazes.debugger.trace import events
from mazes.debugger.trace.events import ENTER, LEAVE, PUT, READ2, SET, SKIP, Event, Value
from mazes.debugger.trace.state import State
from mazes.debugger.trace.trace import Trace


class LayerReplay:
    detail = Followed.DRAWN
    thorough = True  # whether it needs more than the outline

    def __init__(self, trace: Trace, detected: Detected) -> None:
        self.trace, self.detected = trace, detected
        self.state = State(trace.functions)
        self._turns = detected.turns[::-1]
        self.returned: dict[int, Value] = {}  # the last object from each function, in that order
        self._piece = 0
        self._steps: dict[int, int] = {}  # at which the line at each depth began
        self._turn()

    def read(self, event: Event) -> None:
        """Something has been read."""

    def moved(self, painted: PaintedLayer, cell: Cell, added: bool) -> None:
        """A cell has been added to a layer, or removed."""

    def rebound(self, old: PaintedLayer | None, new: PaintedLayer | None) -> None:
        """A layer's variable holds something else."""

    @property
    def behind(self) -> bool:
        return self._piece < len(self.trace.pieces)

    def where(self) -> tuple[int, int, int]:
        """The step, file and line of what is running."""
        stack = self.state.stack
        place = stack[-1].place if stack else 0
        return self._steps.get(len(stack), max(self.state.step, 0)), *events.split(place)

    def advance(self) -> None:
        """Go through one more piece."""
        state, trace, at = self.state, self.trace, self._piece
        self._piece += 1
        for event in trace.events(at) if self.thorough else trace.outline(at):
            if type(event) is int:
                self._arrive(state.step + 1, event)
            elif (code := event[0]) == SKIP:
                self._arrive(state.step + event[1], event[2])
            elif code == SET:
                if event[1] in self._by_name and state.stack:  # no other variable matters here
                    state.apply(event)
                    self._refresh(self._by_name[event[1]])
            elif code <= READ2:
                self.read(event)
            elif code <= events.REPLACE:
                state.apply(event)
                if code == PUT and type(event[2]) is str and event[2] in self._by_name:
                    self._refresh(self._by_name[event[2]])
            else:
                self._call_or_return(event)

    def _arrive(self, step: int, place: int) -> None:
        state = self.state
        state.step = step
        if stack := state.stack:
            stack[-1].place = place
            self._steps[len(stack)] = step
        if step >= self._next_look:
            self._look()

    def _call_or_return(self, event: Event) -> None:
        code, stack = event[0], self.state.stack
        function = event[1] if code == ENTER else stack[-1].number if stack else -1
        self.state.apply(event)
        if code in (ENTER, LEAVE) and function in self._by_function:
            self._refresh(self._by_function[function])
        elif code == events.RETURN and type(event[1]) in (bytes, tuple):
            self.returned.pop(function, None)
            self.returned[function] = event[1]

    def _refresh(self, which: set[int] | None) -> None:
        for old, new in self.layers.refresh(which):
            self.rebound(old, new)

    def _look(self) -> None:
        """At the start of a search, and now and then for a matrix whose rows have changed."""
        if self._turns and self.state.step >= self._turns[-1].begin:
            self.layers.close()
            self._turn()
        self._refresh(None)
        begins = [self.detected.searched, *(maze.begin for maze in (self.detected, *self._turns))]
        self._next_look = min([self.state.step + 1000, *(e for e in begins if e > self.state.step)])

    def _turn(self) -> None:
        self.detected = self._turns.pop()
        self.layers = Layers(self.state, self.detected, self.moved, self.detail)
        self._next_look = 0
        self._by_name: dict[str, set[int]] = defaultdict(set)
        self._by_function: dict[int, set[int]] = defaultdict(set)
        for at, layer in enumerate(self.detected.layers):
            for path in layer.paths:
                self._by_function[path.function].add(at)
                for name in path.variable, *path.attributes:
                    self._by_name[name].add(at)
