"""A pass over a whole recording with its maze known, which tells of all that befalls the cells."""

from collections import defaultdict

from mazes.core.grid import Cell
from mazes.debugger.detect.detected import Found
from mazes.debugger.layers import Layers, Painted
from mazes.debugger.trace import events
from mazes.debugger.trace.events import ENTER, LEAVE, PUT, READ, READ2, SET, Event
from mazes.debugger.trace.state import State
from mazes.debugger.trace.trace import Recording


class Tour:
    thorough = True  # whether it needs labels, arrows, and reads that can't be mistakes

    def __init__(self, recording: Recording, found: Found) -> None:
        self.recording, self.found = recording, found
        self.state = State(recording.functions)
        self._turns = sorted([found, *found.others], key=lambda each: each.begin, reverse=True)
        self._piece = 0
        self._steps: dict[int, int] = {}  # at which the line at each depth began
        self._turn()

    def read(self, event: Event) -> None:
        """Something has been read."""

    def moved(self, painted: Painted, cell: Cell, added: bool) -> None:
        """A cell has been added to a layer, or removed."""

    def rebound(self, old: Painted | None, new: Painted | None) -> None:
        """A layer's variable holds something else."""

    @property
    def behind(self) -> bool:
        return self._piece < len(self.recording.pieces)

    def where(self) -> tuple[int, int, int]:
        """The step, file and line of what is running."""
        stack = self.state.stack
        place = stack[-1].place if stack else 0
        return self._steps.get(len(stack), max(self.state.step, 0)), *events.split(place)

    def advance(self) -> None:
        """Go through one more piece."""
        state, steps, piece = self.state, self._steps, self.recording.events(self._piece)
        self._piece += 1
        for event in piece:
            if type(event) is int:
                state.step += 1
                if stack := state.stack:
                    stack[-1].place = event
                    steps[len(stack)] = state.step
                if state.step >= self._next_look:
                    self._look()
                continue
            code = event[0]
            if code == SET:
                if event[1] in self._by_name and state.stack:  # no other variable matters here
                    state.apply(event)
                    self._refresh(self._by_name[event[1]])
            elif code == READ2:
                if self.thorough or event[2] < 0 or event[3] < 0:
                    self.read(event)
            elif code == READ:
                if self.thorough or event[1] == self.found.value or event[1] in self.found.rows:
                    self.read(event)
            elif code == LEAVE and state.stack:
                function = state.stack[-1].number
                state.apply(event)
                if function in self._by_function:
                    self._refresh(self._by_function[function])
            else:
                state.apply(event)
                if code == PUT and type(event[2]) is str and event[2] in self._by_name:
                    self._refresh(self._by_name[event[2]])
                elif code == ENTER and event[1] in self._by_function:
                    self._refresh(self._by_function[event[1]])

    def _refresh(self, which: set[int] | None) -> None:
        for old, new in self.layers.refresh(which):
            self.rebound(old, new)

    def _look(self) -> None:
        """At the start of a search, and now and then for a matrix whose rows have changed."""
        if self._turns and self.state.step >= self._turns[-1].begin:
            self.layers.close()
            self._turn()
        self._refresh(None)
        begins = [each.begin for each in (self.found, *self._turns)]
        self._next_look = min([self.state.step + 1000, *(e for e in begins if e > self.state.step)])

    def _turn(self) -> None:
        self.found = self._turns.pop()
        self.layers = Layers(self.state, self.found, self.moved, self.thorough)
        self._next_look = 0
        self._by_name: dict[str, set[int]] = defaultdict(set)
        self._by_function: dict[int, set[int]] = defaultdict(set)
        for at, layer in enumerate(self.found.layers):
            for route in layer.routes:
                self._by_function[route.function].add(at)
                for name in route.variable, *route.attributes:
                    self._by_name[name].add(at)
