"""Gathers, as a trace arrives, the facts from which its maze is detected."""

from collections import defaultdict, deque
from dataclasses import dataclass, field
from itertools import islice
from operator import itemgetter
from typing import Any, NamedTuple

from mazes.debugger.detect.cells import pair_of
from mazes.debugger.trace import events
from mazes.debugger.trace.events import (
    EXTRA,
    INSERT,
    PUT,
    READ,
    READ2,
    SET,
    SIFT_IN,
    SKIP,
    Address,
    Category,
    Event,
    Value,
)
from mazes.debugger.trace.objects import CallFrame, RecordedObject
from mazes.debugger.trace.state import State
from mazes.debugger.trace.trace import Trace
from mazes.recognise.forms import ABSENT, MOST_CELLS

SAMPLES = 120  # of the keys that a line reads, and of what is added to a container
_FIRST_HANDS, _LAST_HAND = 16, 5000  # after the first few, what is in hand is noted ever less often
_CALLS_IN_HAND = 3
_OBJECTS_A_LINE = 12
_MOST_SWAPS = 64
_MOST_VISITS = 24
_MOST_MARKS = 100_000
_WIDEST = 5000
_LOSSES = events.REMOVE, events.DROP, events.SIFT_OUT
_NEWS = 50_000  # steps that are read in full after a new line or object
_ROUTINE = 16  # after that, one in so many pieces is
_NAMES, _OBJECT = Category.NAMES, Category.OBJECT  # as looking into an Enum is slow
_SMALL = 16  # parts of an object that may be a cell

# The variables of the newest calls, each with a copy of what it held, if that was small.
Hand = list[dict[str, Any]]
ITSELF = ""  # in the copy of an object, the key of its address


class Holder(NamedTuple):
    """A variable of a function, given by its number; or an attribute of a class, by its name."""

    owner: int | str
    name: str


@dataclass(slots=True)
class Period:
    """The first and last steps at which something happened, and how often it did."""

    first: int
    last: int
    times: int = 1

    def meets(self, other: "Period") -> bool:
        return self.first <= other.last and other.first <= self.last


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
    reads: tuple[Any, ...] = ()  # the last few before it, each an object and a key
    hand: Hand | None = None


@dataclass
class History:
    """What became of a container that had a name.

    A matrix is taken as a dict by `(a, b)`, and an attribute as a dict from object to value.
    """

    named: Holder | None
    born: int
    first: list[tuple[Value, Value]] = field(default_factory=list)  # a few that it was born with
    added: list[Added] = field(default_factory=list)  # the first few
    swaps: dict[tuple[Value, Value], Period] = field(default_factory=dict)  # by old and new entry
    removed: int = 0
    newest_removed: int = 0
    last_change: int = -1
    before: Any = None  # its contents, before any entry was written over
    undo: list[tuple[int, Address, Value]] = field(
        default_factory=list
    )  # an attribute's old values


@dataclass(eq=False)
class Reads:
    """One line's reads of one object."""

    snapshot: Any  # the object, as it was at the first
    frames: list[tuple[CallFrame, int]]  # those that have lasted, each with its place at that time
    asks: bool  # whether it is `key in obj`
    visits: list[Period]  # another begins when the line comes back from some other object
    keys: list[Value] = field(default_factory=list)  # the first few
    hands: list[tuple[Value, Hand]] = field(default_factory=list)  # some keys, with what was held
    count: int = 0
    next_hand: int = 1

    @property
    def first(self) -> int:
        return self.visits[0].first


class Evidence:
    def __init__(self, trace: Trace) -> None:
        self.trace = trace
        self.state = State(trace.functions)
        self.held: dict[Holder, Assignments] = {}
        self.histories: dict[Value, History] = {}
        self.attributes: dict[tuple[str, str], History] = {}  # by class and name, once changed
        self.changes: dict[Address, Period] = {}  # of every object
        self.emptied: dict[Address, int] = {}  # the step at which each first lost an item
        self.reads: dict[int, dict[Value, Reads]] = defaultdict(dict)  # by place, then by object
        self.rows: dict[Address, tuple[Address, int]] = {}  # the matrix of each row
        self.first_put: dict[tuple[str, str], Value] = {}  # by class and attribute
        self.raised: dict[int, tuple[int, int]] = {}  # the step and place of the latest exceptions
        self.output: list[str] = []  # to standard output only
        self.prints: list[int] = []  # the step of each
        self.extras = 0
        self.place = 0
        self._latest: deque[tuple[Value, Value]] = deque(maxlen=5)
        self._turned: dict[int, int] = {}  # the step at which each line last began a visit
        self._exception = 0
        self._last_lines: set[int] = set()  # of the pieces
        self._news = 0  # the step at which there was last a new line or object

    def add(self, piece: int) -> None:
        """Take in the next piece of the trace. Of a routine one, the outline is enough."""
        state, printed, output = self.state, [], []
        outline = self.trace.outline(piece)
        for event in outline if self._is_routine(piece, outline) else self.trace.events(piece):
            if type(event) is int:
                state.step += 1
                self.place = event
                if state.stack:
                    state.stack[-1].place = event
                if event >= EXTRA:
                    self._extra()
                continue
            code = event[0]
            if code == SKIP:
                state.step += event[1]
                self.place = event[2]
                if state.stack:
                    state.stack[-1].place = event[2]
            elif code == SET and state.stack:
                frame, value = state.stack[-1], event[2]
                frame.names[event[1]] = value
                if type(value) is not int:
                    self._hold(frame.number, event[1], value)
            elif code == READ2:
                self._read(event[1], event[2:])
            elif code == READ and type(event[2]) is not int:
                self._read(event[1], event[2], asks=len(event) > 3)
            elif code == READ:
                if row := self.rows.get(event[1]):
                    self._read(row[0], (row[1], event[2]))
            elif PUT <= code <= events.REPLACE:
                self._change(event)
            elif code == events.PRINT:
                printed.append(event[1])
                if len(self.prints) < _MOST_MARKS:
                    self.prints.append(state.step)
                if event[2]:
                    output.append(event[1])
            else:
                state.apply(event)
                if code not in (events.RESUME, events.LEAVE, events.RETURN):
                    self._other(event)
        self.trace.printed.append("".join(printed))
        self.output.append(self.trace.printed[-1] if output == printed else "".join(output))

    def _is_routine(self, piece: int, outline: list[Event]) -> bool:
        """Whether the run has long been at the same lines and objects, which are well sampled.

        The first time that a line runs, it ends its piece. So each new line is noticed.
        """
        step, codes = self.state.step, set(map(itemgetter(0), outline))
        last = next((event[2] for event in reversed(outline) if event[0] == SKIP), 0)
        if last not in self._last_lines or last >= EXTRA or codes & {events.NEW, events.RAISE}:
            self._last_lines.add(last)
            self._news = step + self.trace.pieces[piece].steps
        if step < self._news + _NEWS or piece % _ROUTINE == 0:
            return False
        changed = {event[1] for event in outline if PUT <= event[0] <= SIFT_IN}
        matrices = (self.rows[row][0] for row in changed & self.rows.keys())
        histories = filter(None, map(self.histories.get, (*changed, *matrices)))
        return all(len(history.added) in (0, SAMPLES) for history in histories)

    def history(self, value: Value) -> History:
        return self.histories.get(value) or History(None, 0)

    def snapshot(self, value: Value) -> Any:
        """A copy of a container, and of the lists in it that may be rows."""
        obj = self.state.object_at(value)
        if obj is None:
            return value
        if self.is_huge(obj):
            return None
        if obj.is_sequence:
            return [self._row(row) for row in obj.data]
        return dict(obj.data) if obj.category.is_mapping else list(obj.data)

    def is_huge(self, obj: RecordedObject) -> bool:
        """Whether it is too large to be taken for a maze."""
        row = self.state.object_at(obj.data[0]) if obj.is_sequence and obj.data else None
        width = len(row.data) if row else 1
        return width > _WIDEST or width * len(obj.data) > MOST_CELLS

    def forget(self) -> None:
        """Free the evidence, once it has been weighed for the last time."""
        self.state = State([])
        for table in (
            self.held,
            self.histories,
            self.attributes,
            self.changes,
            self.emptied,
            self.reads,
            self.rows,
        ):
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
        if obj.category is _NAMES:
            if code == PUT and type(event[3]) is not int:
                self._hold_shared(*event[1:])
        elif obj.category is _OBJECT:
            if code == PUT:
                self._set_attribute(obj, *event[1:])
            elif code == events.REPLACE:  # as by setattr
                for name, value in event[2].items() - obj.data.items():
                    self._set_attribute(obj, address, name, value)
        else:
            _extend(self.changes, address, state.step)
            if code in _LOSSES or (code == events.REPLACE and len(event[2]) < len(obj.data)):
                self.emptied.setdefault(address, state.step)
            if address in self.rows and obj.is_sequence:
                self._change_row(obj, event)
            if history := self.histories.get(address):
                self._change_container(history, obj, event)
        state.apply(event)

    def _change_row(self, row: RecordedObject, event: Event) -> None:
        matrix, number = self.rows[event[1]]
        if event[0] == PUT and event[2] < len(row.data):
            writes = [(event[2], row.data[event[2]], event[3])]
        elif event[0] == events.REPLACE:
            pairs = enumerate(zip(row.data, event[2], strict=False))
            writes = [(at, old, new) for at, (old, new) in pairs if old != new]
        else:
            return
        history = self.histories[matrix]
        if history.before is None:
            history.before, history.added = self.snapshot(matrix), []
        for at, old, new in writes:
            self._write(history, (number, at), old, new)

    def _change_container(self, history: History, obj: RecordedObject, event: Event) -> None:
        code, address = event[0], event[1]
        history.last_change = self.state.step
        if code == PUT and not obj.is_sequence:
            old = obj.data.get(event[2], ABSENT)
            if history.before is None and old is not ABSENT and obj.category == Category.DICT:
                history.before = self.snapshot(address)
            self._write(history, event[2], old, event[3])
        elif code in (PUT, INSERT, SIFT_IN):
            self._sample(history, event[2], event[3])
            is_row = type(event[3]) is bytes and code != SIFT_IN and obj.category == Category.LIST
            if is_row and len(obj.data) < _WIDEST:
                self.rows.setdefault(event[3], (address, event[2]))
        elif code != events.REPLACE:
            history.removed += 1
            if code == events.REMOVE and event[2] == len(obj.data) - 1:
                history.newest_removed += 1

    def _set_attribute(self, obj: RecordedObject, address: Address, name: str, new: Value) -> None:
        key, old, stack = (obj.kind, name), obj.data.get(name, ABSENT), self.state.stack
        self.first_put.setdefault(key, new)
        self._hold(obj.kind, name, new)
        if old is not ABSENT or (stack and not stack[-1].code.name.endswith("__init__")):
            if key not in self.attributes:
                self.attributes[key] = History(None, self.state.step)
            history, step = self.attributes[key], self.state.step
            _extend(self.changes, address, step)
            self._write(history, address, old, new)
            if len(history.undo) < _MOST_MARKS:
                history.undo.append((step, address, old))

    def _hold_shared(self, address: Address, name: str, value: Value) -> None:
        """A global, or a variable of a closure, belongs to the frame that shows it."""
        stack = self.state.stack
        for frame in (*stack[:3], *stack[-3:], *self.state.finished.values()):
            shared = frame.shared
            if shared == address or (type(shared) is dict and shared.get(name) == address):
                self._hold(frame.number, name, value)
                return

    def _write(self, history: History, key: Value, old: Value, new: Value) -> None:
        history.last_change = step = self.state.step
        if old != new and (len(history.swaps) < _MOST_SWAPS or (old, new) in history.swaps):
            _extend(history.swaps, (old, new), step)
        self._sample(history, key, new)

    def _sample(self, history: History, key: Value, value: Value) -> None:
        if (number := len(history.added)) < SAMPLES:
            hand = self._hand() if number < _FIRST_HANDS or number % 8 == 0 else None
            history.added.append(Added(key, value, tuple(self._latest), hand))

    def _read(self, address: Value, key: Value, asks: bool = False) -> None:
        reads = self.reads[self.place].get(address)
        if not reads and not (reads := self._first_read(address, asks)):
            return
        step, visit = self.state.step, reads.visits[-1]
        if visit.last < self._turned[self.place] and len(reads.visits) < _MOST_VISITS:
            reads.visits.append(Period(step, step))
            self._turned[self.place] = step
        else:
            visit.last = step
        reads.count += 1
        self._latest.append((address, key))
        if reads.count < _LAST_HAND:
            self._note_read(reads, key)

    def _note_read(self, reads: Reads, key: Value) -> None:
        if reads.count <= SAMPLES:
            reads.keys.append(key)
            stack, frames = self.state.stack, reads.frames
            del frames[len(stack) :]
            while frames and frames[-1][0] is not stack[len(frames) - 1]:
                frames.pop()
        if reads.count == reads.next_hand:
            reads.next_hand += 1 if reads.count < _FIRST_HANDS else reads.count // 6
            if type(key) is bytes or pair_of(key):
                reads.hands.append((key, self._hand()))

    def _first_read(self, address: Value, asks: bool) -> Reads | None:
        here, step = self.reads[self.place], self.state.step
        if len(here) == _OBJECTS_A_LINE:
            return None
        frames = [(frame, frame.place) for frame in self.state.stack]
        here[address] = Reads(self.snapshot(address), frames, asks, [Period(step, step)])
        self._turned[self.place] = step
        return here[address]

    def _hand(self) -> Hand:
        state = self.state
        hand = [state.variables(frame) for frame in state.stack[: -_CALLS_IN_HAND - 1 : -1]]
        for variables in hand:
            for name, value in variables.items():
                obj = state.objects.get(value) if type(value) is bytes else None
                if obj and obj.category == Category.OBJECT and len(obj.data) <= _SMALL:
                    variables[name] = {ITSELF: value, **obj.data}
                elif obj and obj.is_sequence and len(obj.data) in (2, 3, 4):
                    variables[name] = tuple(obj.data)
        return hand

    def _row(self, value: Value) -> Value:
        row: RecordedObject | None = self.state.object_at(value)
        return list(row.data) if row and row.is_sequence else value


def _extend(periods: dict[Any, Period], key: Any, step: int) -> None:
    if period := periods.get(key):
        period.last = step
        period.times += 1
    else:
        periods[key] = Period(step, step)


def _is_nested(value: tuple[Value, ...]) -> bool:
    return type(value[0]) in (tuple, str, bytes) and type(value[0]) is type(value[-1])
