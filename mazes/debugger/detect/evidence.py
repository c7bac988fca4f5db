"""Gathers, as a trace arrives, the facts from which its maze is detected."""

from collections import defaultdict, deque
from dataclasses import dataclass, field
from itertools import islice, pairwise
from typing import Any, NamedTuple

from mazes.debugger.detect.cells import Pair, beside, pair_of
from mazes.debugger.trace import events
from mazes.debugger.trace.events import (
    EXTRA,
    INSERT,
    PUT,
    READ,
    READ2,
    SET,
    SIFT_IN,
    Address,
    Category,
    Event,
    Value,
)
from mazes.debugger.trace.objects import CallFrame, RecordedObject
from mazes.debugger.trace.state import State
from mazes.debugger.trace.trace import Trace

SAMPLES = 120
MOST_CELLS = 2_000_000
_OBJECTS_A_LINE = 12
_MOST_MARKS = 100_000


class Holder(NamedTuple):
    """A variable of a function, given by its number; or an attribute of a class, by its name."""

    owner: int | str
    name: str


@dataclass
class Assignments:
    """What a holder was given."""

    first: int  # step
    depth: int
    times: int = 0
    values: list[Value] = field(default_factory=list)  # a sample
    last: Value = None


class Added(NamedTuple):
    key: Value
    value: Value
    reads: tuple[Any, ...]  # the last few before it, each an object and a key


@dataclass
class History:
    """What became of a container that had a name."""

    named: Holder | None
    born: int
    first: list[tuple[Value, Value]] = field(default_factory=list)  # a few that it was born with
    added: list[Added] = field(default_factory=list)  # the first few
    removed: int = 0
    newest_removed: int = 0
    last_change: int = -1
    before: Any = None  # a matrix's rows, before any was written to


@dataclass
class Reads:
    """One line's reads of one obj."""

    first: int
    snapshot: Any  # the object, as it was then
    frames: list[tuple[CallFrame, int]]  # those that have lasted, each with its place at that time
    asks: bool  # whether it is `key in obj`
    keys: list[Value] = field(default_factory=list)  # the first few
    count: int = 0
    last: int = 0
    votes: int = 0  # above 0 if variables are declared in the order of the subscripts


class Evidence:
    def __init__(self, trace: Trace) -> None:
        self.trace = trace
        self.state = State(trace.functions)
        self.held: dict[Holder, Assignments] = {}
        self.histories: dict[Value, History] = {}
        self.reads: dict[int, dict[Value, Reads]] = defaultdict(dict)  # by place, then by object
        self.rows: dict[Address, tuple[Address, int]] = {}  # the matrix of each row
        self.first_put: dict[tuple[str, str], Value] = {}  # by class and attribute
        self.last_put: dict[tuple[str, str], int] = {}  # a step
        self.raised: dict[int, tuple[int, int]] = {}  # the step and place of the latest exceptions
        self.output: list[str] = []  # to standard output only
        self.extras = 0
        self.place = 0
        self._latest: deque[tuple[Value, Value]] = deque(maxlen=5)
        self._exception = 0

    def add(self, piece: list[Event]) -> None:
        state, printed, output = self.state, [], []
        for event in piece:
            if type(event) is int:
                state.step += 1
                self.place = event
                if state.stack:
                    state.stack[-1].place = event
                if event >= EXTRA:
                    self._extra()
                continue
            code = event[0]
            if code == SET and state.stack:
                frame, value = state.stack[-1], event[2]
                frame.names[event[1]] = value
                if type(value) is not int:
                    self._hold(frame.number, event[1], value)
            elif code == READ2:
                self._read(event[1], event[2:])
            elif code == READ and type(event[2]) is not int:
                key = pair_of(event[2], state.objects) if type(event[2]) is bytes else event[2]
                self._read(event[1], key, asks=len(event) > 3)
            elif code == READ:
                if row := self.rows.get(event[1]):
                    self._read(row[0], (row[1], event[2]))
            elif PUT <= code <= events.REPLACE:
                self._change(event)
            elif code == events.PRINT:
                printed.append(event[1])
                if event[2]:
                    output.append(event[1])
            else:
                state.apply(event)
                if code not in (events.RESUME, events.LEAVE, events.RETURN):
                    self._other(event)
        self.trace.printed.append("".join(printed))
        self.output.append(self.trace.printed[-1] if output == printed else "".join(output))

    def forget(self) -> None:
        """Free the evidence, once it has been weighed for the last time."""
        self.state = State([])
        for table in self.held, self.histories, self.reads, self.rows:
            table.clear()

    def _extra(self) -> None:
        self.extras += 1
        self.raised[self._exception] = self.state.step, self.place
        self.raised.pop(self._exception - 1000, None)
        self._exception = -1

    def _other(self, event: Event) -> None:
        code, state = event[0], self.state
        if code == events.ENTER:
            frame = state.stack[-1]
            for name, value in frame.names.items():
                if type(value) is not int:
                    self._hold(frame.number, name, value)
        elif code == events.NEW:
            for _, category, kind, contents, _ in event[1]:
                for name, value in contents.items() if category == Category.OBJECT else ():
                    self.first_put.setdefault((kind, name), value)
                    self._hold(kind, name, value)
        elif code == events.RAISE:
            self._exception = event[2]
        elif code == events.PAUSE and len(self.trace.pauses) < _MOST_MARKS:
            self.trace.pauses.append(state.step + 1)
        elif code == events.SUSPEND and event[2]:
            self.trace.yields.append(state.step)

    def _hold(self, owner: int | str, name: str, value: Value) -> None:
        kind = type(value)
        if kind is not bytes:
            is_text = kind is str and "\n" in value
            if not is_text and not (kind is tuple and len(value) > 2 and _is_nested(value)):
                return
        held = self.held.get((owner, name))  # type: ignore[call-overload]
        if held is None:
            held = self.held[Holder(owner, name)] = Assignments(
                self.state.step, len(self.state.stack)
            )
        if value != held.last:
            held.times += 1
            held.last = value
            if held.times < 10 or held.times & (held.times - 1) == 0:
                held.values.append(value)
                if kind is bytes and value not in self.histories:
                    first = list(islice(self.state.objects[value].entries(), SAMPLES))
                    self.histories[value] = History(Holder(owner, name), self.state.step, first)
                    self._note_rows(value)

    def _note_rows(self, address: Address) -> None:
        obj = self.state.objects[address]
        if obj.is_sequence and obj.data and type(obj.data[0]) is bytes:
            for number, row in enumerate(obj.data):
                if type(row) is bytes:
                    self.rows.setdefault(row, (address, number))

    def _change(self, event: Event) -> None:
        code, address, state = event[0], event[1], self.state
        obj = state.objects.get(address)
        if obj is None:
            return
        if address in self.rows and code in (PUT, events.REPLACE) and obj.is_sequence:
            matrix, number = self.rows[address]
            self._write(matrix, (number, event[2]) if code == PUT else None, event[-1])
        if history := self.histories.get(address):
            history.last_change = state.step
            if code in (PUT, INSERT, SIFT_IN):
                if len(history.added) < SAMPLES:
                    history.added.append(Added(event[2], event[3], tuple(self._latest)))
                if (
                    type(event[3]) is bytes
                    and code != SIFT_IN
                    and obj.category == Category.LIST
                    and len(obj.data) < 5000
                ):
                    self.rows.setdefault(event[3], (address, event[2]))
            elif code != events.REPLACE:
                history.removed += 1
                if code == events.REMOVE and event[2] == len(obj.data) - 1:
                    history.newest_removed += 1
        state.apply(event)
        if code == PUT and obj.category == Category.OBJECT:
            self.first_put.setdefault((obj.kind, event[2]), event[3])
            self.last_put[obj.kind, event[2]] = state.step
            self._hold(obj.kind, event[2], event[3])
        elif (
            code == PUT
            and obj.category == Category.NAMES
            and type(event[3]) is not int
            and (frame := self._owner(address, event[2]))
        ):
            self._hold(frame.number, event[2], event[3])

    def _owner(self, address: Address, name: str) -> CallFrame | None:
        """The frame that shows a global, or a variable of a closure."""
        stack = self.state.stack
        for frame in (*stack[:3], *stack[-3:], *self.state.finished.values()):
            shared = frame.shared
            if shared == address or (type(shared) is dict and shared.get(name) == address):
                return frame
        return None

    def _write(self, matrix: Address, key: Value, value: Value) -> None:
        history = self.histories[matrix]
        if history.before is None:
            history.before, history.added = self.snapshot(matrix), []
        history.last_change = self.state.step
        if key and len(history.added) < SAMPLES:
            history.added.append(Added(key, value, tuple(self._latest)))

    def _read(self, address: Value, key: Value, asks: bool = False) -> None:
        here = self.reads[self.place]
        reads = here.get(address)
        if reads is None:
            if len(here) >= _OBJECTS_A_LINE:
                return
            frames = [(frame, frame.place) for frame in self.state.stack]
            reads = here[address] = Reads(self.state.step, self.snapshot(address), frames, asks)
        reads.count += 1
        reads.last = self.state.step
        self._latest.append((address, key))
        if reads.count <= SAMPLES:
            reads.keys.append(key)
            stack, frames = self.state.stack, reads.frames
            del frames[len(stack) :]
            while frames and frames[-1][0] is not stack[len(frames) - 1]:
                frames.pop()
            if stack and type(key) is tuple and pair_of(key) and key[0] != key[1]:
                reads.votes += _vote(self.state, stack[-1], key)

    def snapshot(self, value: Value) -> Any:
        """A copy of a container, and of the lists or objects in it that may be rows or cells."""
        obj = self.state.object_at(value)
        if obj is None:
            return list(value) if isinstance(value, tuple) else None
        if self.is_huge(obj):
            return None
        if not obj.is_sequence:
            return dict(obj.data)
        return [self._row(each) for each in obj.data]

    def is_huge(self, obj: RecordedObject) -> bool:
        """Whether it is too large to be taken for a maze."""
        row = self.state.object_at(obj.data[0]) if obj.is_sequence and obj.data else None
        width = len(row.data) if row else 1
        return width > 5000 or width * len(obj.data) > MOST_CELLS

    def _row(self, value: Value) -> Value:
        row: RecordedObject | None = self.state.object_at(value)
        return list(row.data) if row and row.is_sequence else value


def _is_nested(value: tuple[Value, ...]) -> bool:
    return type(value[0]) in (tuple, str, bytes) and type(value[0]) is type(value[-1])


def _vote(state: State, frame: CallFrame, key: Pair) -> int:
    """1 if the frame has a pair of variables in the order of the subscripts; -1 if the other.

    A pair that is one move off counts too, as for `grid[y][x + 1]`.
    """
    values = state.variables(frame).values()
    pairs = {(a, b) for a, b in pairwise(values) if type(a) is type(b) is int}
    for near in [key], beside(key):
        forwards = any(each in pairs for each in near)
        backwards = any(each[::-1] in pairs for each in near)
        if forwards or backwards:
            return int(forwards) - int(backwards)
    return 0
