"""Packs a script's calls, variables and output for the web page, one step after another.

Each call on the stack has a slot, and so has each container or object that can be reached from one.
They refer to each other by slot, so a step changes only those whose own text it changes. These
slots are numbered down from -1. A *reference* is such a slot, or else the number of a plain text.
A global, or a variable of a closure, has a slot that holds a reference, as many calls may show it.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator

from mazes.debugger import captions
from mazes.debugger.trace import events
from mazes.debugger.trace.cursor import TraceCursor, Variable, without_colours
from mazes.debugger.trace.events import Address, Event
from mazes.debugger.trace.objects import CallFrame
from mazes.debugger.trace.trace import Trace
from mazes.export.limits import MAX_OUTPUT
from mazes.export.player.objects import ObjectChanges
from mazes.render.text import clean

_CUT = f"\n… The output is cut here, as a page keeps {MAX_OUTPUT:,} characters."


class ScriptChanges:
    def __init__(self, trace: Trace, number: Callable[[Hashable], int]) -> None:
        """`number` keeps a value for the page, and gives its number."""
        self.printed: list[str] = []  # by each step that prints
        self._room = MAX_OUTPUT
        self._number, self._objects = number, ObjectChanges(trace, number)
        self._cursor: TraceCursor = self._objects.cursor
        self._stack: list[CallFrame] = []
        # A scope holds the globals or a variable of a closure. For each of those:
        self._names: dict[Address, set[str]] = {}  # what it holds
        self._users: dict[Address, set[int]] = defaultdict(set)  # the depths of calls that show it

    def advance(self, step: int) -> Iterator[tuple[int, Hashable]]:
        """Go on to the next step, and give the slots that may have changed."""
        self._cursor.seek(step)
        latest = self._cursor.latest(most=None)
        self._print(reversed(latest))
        touched = {event[1] for event in latest if events.PUT <= event[0] <= events.REPLACE}
        depths = self._new_depths()
        for scope in sorted(touched & self._names.keys()):
            names = self._names[scope]
            yield from self._shared(scope)
            if names != self._names[scope]:
                depths |= {it for it in self._users.pop(scope, ()) if it <= len(self._stack)}
        for depth in sorted(depths):
            yield from self._call(depth)
        yield from self._objects.changes(touched)

    def stack(self) -> Hashable:
        """Its depth, the slot of its innermost call, and what a call has just returned."""
        depth, returned = len(self._stack), self._cursor.returned
        return depth, self._slot_of_call(depth), returned and clean(returned)

    def _print(self, latest: Iterable[Event]) -> None:
        text = "".join(event[1] for event in latest if event[0] == events.PRINT)
        if text and self._room >= 0:
            lines = without_colours(text).replace("\r\n", "\n").split("\n")
            text = "\n".join("\t".join(map(clean, line.split("\t"))) for line in lines)
            self.printed.append(text if len(text) <= self._room else text[: self._room] + _CUT)
            self._room -= len(text)

    def _new_depths(self) -> set[int]:
        """Those of the calls that have run since the last step. The outermost is 1."""
        before, self._stack = self._stack, self._cursor.stack[:]
        same = min(len(before), len(self._stack))
        while before[:same] != self._stack[:same]:
            same -= 1
        return set(range(max(1, same), len(self._stack) + 1))

    def _slot_of_call(self, depth: int) -> int | None:
        return self._objects.slot(depth) if depth else None

    def _shared(self, scope: Address) -> Iterator[tuple[int, Hashable]]:
        held = self._cursor.state.objects[scope].data
        self._names[scope] = set(held)
        for name, value in held.items():
            yield self._objects.slot((scope, name)), self._objects.refer(value)

    def _call(self, depth: int) -> Iterator[tuple[int, Hashable]]:
        """A call's slot has its name, its place, its variables, and its caller's slot."""
        cursor, frame = self._cursor, self._stack[depth - 1]
        scopes = [*_scopes_of(frame), *_scopes_of(cursor.state.module_of(frame) or frame)]
        for scope in scopes:
            self._users[scope].add(depth)
            if scope not in self._names:
                yield from self._shared(scope)
        rows = []
        for it in captions.variables(cursor, frame, 1) + captions.globals_used(cursor, frame, 1):
            is_changed = it.changed and depth == len(self._stack)
            rows.append(self._number((clean(it.name), is_changed, self._refer(it, frame, scopes))))
        name, caller = clean(captions.call_name(cursor, frame)), self._slot_of_call(depth - 1)
        variables = self._number(tuple(rows))
        yield self._objects.slot(depth), (name, frame.file, frame.line, variables, caller)

    def _refer(self, variable: Variable, frame: CallFrame, scopes: list[Address]) -> int:
        name, shared = variable.name, frame.shared if isinstance(frame.shared, dict) else {}
        is_local = name in frame.names and name not in shared
        if not is_local and events.TEMPORARY + name not in frame.names:
            for scope in scopes:
                if name in self._names[scope]:
                    return self._objects.slot((scope, name))
        return self._objects.refer(variable.key)


def _scopes_of(frame: CallFrame) -> list[Address]:
    return [frame.shared] if type(frame.shared) is bytes else list((frame.shared or {}).values())
