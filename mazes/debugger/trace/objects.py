"""The script's containers, objects and frames, as they are rebuilt from a trace."""

from collections import deque
from collections.abc import Iterable
from enum import Enum
from typing import Any, Protocol

from mazes.debugger.trace import events
from mazes.debugger.trace.events import Category, FunctionInfo, Value


class _Gone(Enum):
    GONE = 0  # an Enum is still itself once it has been pickled


GONE = _Gone.GONE


class Watcher(Protocol):
    def change(self, obj: "RecordedObject", key: Value, old: Value, new: Value) -> None:
        """An entry has changed. GONE stands for none; a list's key is None if items moved."""


class RecordedObject:
    __slots__ = ("category", "data", "detail", "is_sequence", "kind", "ranks", "watchers")

    def __init__(self, category: Category, kind: str, data: Any, detail: Any) -> None:
        self.category, self.kind, self.detail = category, kind, detail
        self.is_sequence = category.is_sequence
        self.data: Any = deque(data) if category == Category.DEQUE else data.copy()
        self.watchers: tuple[Watcher, ...] = ()
        # A dict can't put a key back where it was, so once one goes, its order is kept here.
        self.ranks: dict[Value, int] | None = None

    def entries(self) -> Iterable[tuple[Value, Value]]:
        """Its keys or indexes with their values, in order."""
        if self.is_sequence:
            return enumerate(self.data)
        if self.ranks is None:
            return self.data.items()  # type: ignore[no-any-return]
        return ((key, self.data[key]) for key in sorted(self.data, key=self.ranks.__getitem__))

    def unwatch(self, watcher: Watcher) -> None:
        self.watchers = tuple(other for other in self.watchers if other is not watcher)

    def tell(self, key: Value, old: Value, new: Value) -> None:
        for watcher in self.watchers:
            watcher.change(self, key, old, new)


class CallFrame:
    __slots__ = ("code", "entered", "given", "names", "number", "place", "shared")

    def __init__(self, number: int, code: FunctionInfo, entered: int, shared: Any) -> None:
        self.number, self.code = number, code
        self.entered = entered  # its first step
        self.given: list[Value] = []  # its arguments
        self.names: dict[str, Value] = {}
        self.shared = shared  # where else its variables are: see ENTER
        self.place = events.place_at(code.file, code.line)

    @property
    def function(self) -> str:
        return self.code.name

    @property
    def file(self) -> int:
        return self.code.file

    @property
    def line(self) -> int:
        return events.split(self.place)[1]
