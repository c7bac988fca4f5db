"""The queue, stack, heap and bag in which an algorithm keeps the cells it has not tried yet.

They share one interface, so that searches differ only where they really differ.
"""

from collections import deque
from collections.abc import Iterator
from heapq import heappop, heappush
from math import floor
from typing import Any

from mazes.core.errors import BadArgument
from mazes.core.rng import Rng, require_rng

Priority = float | tuple[float, ...]


class Frontier:
    """A stack: the newest item comes out first. The subclasses change that order."""

    def __init__(self, kind: str = "Stack", columns: tuple[str, ...] = ()) -> None:
        self.kind = kind
        self.columns = columns  # a name for each number of a priority
        self.peak = 0
        self._items: Any = []

    def push(self, item: Any, priority: Priority = 0) -> None:
        items = self._items
        items.append(item)
        if len(items) > self.peak:
            self.peak = len(items)

    def pop(self) -> Any:
        return self._items.pop()

    def peek(self) -> Any:
        """The item that `pop` would give."""
        return self._items[-1]

    def __len__(self) -> int:
        return len(self._items)

    def __iter__(self) -> Iterator[Any]:
        yield from self._items


class Queue(Frontier):
    """The oldest item comes out first."""

    def __init__(self) -> None:
        super().__init__("Queue")
        self._items = deque()

    def pop(self) -> Any:
        return self._items.popleft()

    def peek(self) -> Any:
        return self._items[0]


class Heap(Frontier):
    """The item of lowest priority comes out first; of equals, the oldest."""

    def __init__(self, columns: tuple[str, ...], kind: str = "Heap") -> None:
        super().__init__(kind, columns or ("priority",))
        self._pushes = 0

    def push(self, item: Any, priority: Priority = 0) -> None:
        items = self._items
        self._pushes += 1
        heappush(items, (priority, self._pushes, item))
        if len(items) > self.peak:
            self.peak = len(items)

    def pop(self) -> Any:
        return heappop(self._items)[2]

    def peek(self) -> Any:
        return self._items[0][2]

    def __iter__(self) -> Iterator[Any]:
        return (entry[2] for entry in self._items)


class Bag(Frontier):
    """A random item comes out."""

    def __init__(self, rng: Rng) -> None:
        super().__init__("Bag")
        self._random = rng.random

    def pop(self) -> Any:
        items = self._items
        pick = floor(self._random() * len(items))
        item = items[pick]
        items[pick] = items[-1]
        items.pop()
        return item

    def peek(self) -> Any:
        raise BadArgument("A bag has no next item to peek at. Use pop().")


class Frontiers:
    """The methods by which a maze makes frontiers, so that a run can count and show them."""

    def queue(self) -> Frontier:
        """A frontier that gives back its oldest item."""
        return self._adopt(Queue())

    def stack(self) -> Frontier:
        """A frontier that gives back its newest item."""
        return self._adopt(Frontier())

    def heap(self, *columns: str) -> Frontier:
        """A frontier that gives back the item of lowest priority, whose numbers are `columns`."""
        return self._adopt(Heap(columns))

    def bag(self, rng: Rng) -> Frontier:
        """A frontier that gives back a random item."""
        require_rng(rng)
        return self._adopt(Bag(rng))

    def _adopt(self, frontier: Frontier) -> Frontier:
        return frontier
