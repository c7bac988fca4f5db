"""The hook that logs what a call changes, when the function is not one of the script's own."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from heapq import heappop, heappush
from random import Random
from types import (
    BuiltinFunctionType,
    CoroutineType,
    FunctionType,
    GeneratorType,
    MethodDescriptorType,
    MethodType,
    WrapperDescriptorType,
)
from typing import Any

from mazes.debugger.recorder.changes import FUNCTIONS, ChangeHooks
from mazes.debugger.recorder.encoding import SentObject
from mazes.debugger.recorder.inspecting import attributes_of
from mazes.debugger.trace.events import PAUSE, PUT, READ, SIFT_IN, SIFT_OUT, Category

# Their functions change nothing that they are given, or look at who called them.
_HARMLESS_MODULES = {
    *("builtins", "math", "cmath", "itertools", "copy", "json", "re", "time", "os", "posix", "nt"),
    *("sys", "typing", "warnings", "_warnings", "logging", "enum", "inspect", "traceback", "gc"),
    *("dataclasses", "doctest", "unittest", "pprint", "statistics", "asyncio", "random", "mazes"),
}
_EXCEPT = {"shuffle", "setattr", "delattr"}
_HARMLESS_NAMES = {
    *("namedtuple", "copy", "count", "index", "items", "keys", "values", "most_common", "union"),
    *("difference", "intersection", "issubset", "issuperset", "isdisjoint", "nsmallest", "tolist"),
    *("nlargest", "bisect", "bisect_left", "bisect_right", "empty", "qsize", "task_done"),
}
_HARMLESS_OWNERS: set[type] = {str, GeneratorType, CoroutineType, Random}
_UNBOUND = (MethodDescriptorType, WrapperDescriptorType)


class CallHooks:
    def __init__(self, changes: ChangeHooks) -> None:
        self._changes, self.log = changes, changes.log
        self.known, self.encode = changes.known, changes.encode
        self.files = changes.encoder.files  # these report their own changes
        self.reporting: set[Any] = set()  # and so do these functions outside them

    def call(self, function: Any) -> Any:
        kind = type(function)
        if kind is BuiltinFunctionType:
            owner = function.__self__
            if function is heappush:
                return self._heappush
            if function is heappop:
                return self._heappop
            if known := self.known.get(id(owner)):
                method = _METHODS.get((known.category, function.__name__))
                if method and type(owner).__module__ in ("builtins", "collections"):
                    return partial(method, self._changes, known, owner, function)
            elif type(owner) in _HARMLESS_OWNERS:
                return function
        elif kind is FunctionType:
            if function.__code__.co_filename in self.files:
                return function
        elif kind is MethodType and type(function.__func__) is FunctionType:
            if function.__func__.__code__.co_filename in self.files:
                return function
            if function.__func__ in self.reporting:
                return function
            known = self.known.get(id(function.__self__))
            if known and known.category == Category.MAZE:
                return partial(self._on_maze, known, function)
            if known and str(function.__func__.__module__).startswith("networkx.classes"):
                return partial(self._on_networkx, known, function)
        elif kind is type:
            return function
        return self._unseen(function, kind)

    def handed(self, function: Any) -> Any:
        """A function that something else will call, as `map(seen.add, cells)` does."""
        is_method = type(function) is BuiltinFunctionType and id(function.__self__) in self.known
        is_ours = is_method or function is heappush or function is heappop
        return self.call(function) if is_ours or type(function) is MethodType else function

    def _unseen(self, function: Any, kind: type) -> Any:
        if kind not in FUNCTIONS + _UNBOUND and not str(kind.__module__).startswith("numpy"):
            return function
        name = getattr(function, "__name__", "")
        module = str(getattr(function, "__module__", None)).partition(".")[0]
        if (module, name) == ("pdb", "set_trace"):
            return self.pause
        if name in _HARMLESS_NAMES or (module in _HARMLESS_MODULES and name not in _EXCEPT):
            return function
        return partial(self._changes.call_and_check, function)

    def pause(self, *arguments: Any, **keywords: Any) -> None:
        self.log.add((PAUSE,))

    def _on_maze(self, known: SentObject, method: Any, /, *arguments: Any, **keywords: Any) -> Any:
        name = method.__name__
        if name in ("neighbors", "adjacent", "cost") and arguments:
            self.log.add((READ, known.address, self.encode(arguments[0])))
        result = method(*arguments, **keywords)
        if name in ("link", "unlink"):
            wall = tuple(sorted(map(tuple, [*arguments, *keywords.values()])))
            self.log.add((PUT, known.address, self.encode(wall), name == "link"))
        return result

    def _on_networkx(
        self, known: SentObject, method: Any, /, *arguments: Any, **keywords: Any
    ) -> Any:
        """One edge is logged by itself, so that making a graph doesn't take quadratic time."""
        name, graph = method.__name__, method.__self__
        if name in ("neighbors", "successors") and arguments:
            self.log.add((READ, known.address, self.encode(arguments[0])))
        result = method(*arguments, **keywords)
        if name in ("add_edge", "add_node") and arguments and not graph.is_multigraph():
            for table in attributes_of(graph).values():
                self._put_rows(table, arguments[: 2 if name == "add_edge" else 1])
        elif name.startswith(("add_", "remove_", "clear", "update")):
            self._changes.check(graph)
        return result

    def _put_rows(self, table: Any, ends: tuple[Any, ...]) -> None:
        for end, other in zip(ends, ends[::-1], strict=True):
            if (row := self.known.get(id(table[end]))) and other in table[end]:
                self._changes.put(row, other, table[end][other])
                self._changes.check(table[end][other])
            elif not row:
                self._changes.put(self.known[id(table)], end, table[end])

    def _heappush(self, *arguments: Any, **keywords: Any) -> None:
        try:
            heappush(*arguments, **keywords)
        except BaseException:
            self._changes.check(arguments[0] if arguments else None)
            raise
        heap, item = arguments
        if known := self.known.get(id(heap)):
            at = len(heap) - 1
            while at and heap[at] is not item:
                at = (at - 1) // 2
            known.copy = None
            self.log.add((SIFT_IN, known.address, at, self.encode(item)))

    def _heappop(self, *arguments: Any, **keywords: Any) -> Any:
        """heapq's own steps, since nothing else tells where the last item came to rest."""
        heap: Any = arguments[0] if len(arguments) == 1 and not keywords else None
        known = self.known.get(id(heap))
        if not known or type(heap) is not list or not heap:
            return self._changes.call_and_check(heappop, *arguments, **keywords)
        if len(heap) == 1:
            self._changes.remove(known, 0)
            return heap.pop()
        path, last, size = [0], heap[-1], len(heap) - 1
        try:
            child = 1
            while child < size:
                if child + 1 < size and not heap[child] < heap[child + 1]:
                    child += 1
                path.append(child)
                child = 2 * child + 1
            while len(path) > 1 and last < heap[path[-1]]:
                path.pop()
        except Exception:
            path = []
        if not path:  # let heapq fail in its own way
            return self._changes.call_and_check(heappop, heap)
        rest = path[-1]
        heap.pop()
        for at in reversed(path):
            heap[at], last = last, heap[at]
        known.copy = None
        self.log.add((SIFT_OUT, known.address, rest))
        return last


# Each of these stands in for a method of a container. It gets the container as it is known, the
# container itself, the real method, and the arguments of the call.


def _append(
    changes: ChangeHooks, known: SentObject, obj: Any, method: Any, /, *given: Any, **k: Any
) -> None:
    size = len(obj)
    method(*given, **k)
    left = method.__name__ == "appendleft"
    if len(obj) > size:
        changes.insert(known, 0 if left else size, given[0])
    elif size:  # a full deque
        changes.remove(known, size - 1 if left else 0)
        changes.insert(known, 0 if left else size - 1, given[0])


def _insert(
    changes: ChangeHooks, known: SentObject, obj: Any, method: Any, /, *given: Any, **k: Any
) -> None:
    method(*given, **k)
    changes.insert(known, slice(given[0]).indices(len(obj) - 1)[1], given[1])


def _pop(
    changes: ChangeHooks, known: SentObject, obj: Any, method: Any, /, *given: Any, **k: Any
) -> Any:
    item = method(*given, **k)
    if given:
        changes.remove(known, given[0].__index__() % (len(obj) + 1))
    else:
        changes.remove(known, 0 if method.__name__ == "popleft" else len(obj))
    return item


def _remove(
    changes: ChangeHooks, known: SentObject, obj: Any, method: Any, /, *given: Any, **k: Any
) -> Any:
    index = None
    if len(given) == 1 and not k:
        with suppress(ValueError):
            index = obj.index(given[0])
    if index is None or index >= len(obj):  # let it fail in its own way
        return changes.call_and_check(method, *given, **k)
    del obj[index]
    return changes.remove(known, index)


def _extend(
    changes: ChangeHooks, known: SentObject, obj: Any, method: Any, /, *given: Any, **k: Any
) -> Any:
    return changes.extend(known, obj, partial(method, *given, **k))


def _update(
    changes: ChangeHooks, known: SentObject, obj: Any, method: Any, /, *given: Any, **k: Any
) -> Any:
    if len(given) == 1 and type(given[0]) in (set, list, tuple):
        with suppress(TypeError):
            return changes.update(known, obj, partial(method, *given, **k), given[0])
    return changes.call_and_check(method, *given, **k)


def _by_key(
    changes: ChangeHooks, known: SentObject, obj: Any, method: Any, /, *given: Any, **k: Any
) -> Any:
    """A method that adds or removes at most one key."""
    if k:
        return changes.call_and_check(method, *given, **k)
    size = len(obj)
    result = method(*given)
    if len(obj) > size:
        changes.put(known, given[0], result)
    elif len(obj) < size and method.__name__ == "popitem":
        changes.drop(known, result[0])
    elif len(obj) < size and given and type(given[0]) is set:  # it stands for a frozenset
        changes.check(obj)
    elif len(obj) < size:
        changes.drop(known, given[0] if given else result)
    return result


def _get(
    changes: ChangeHooks, known: SentObject, obj: Any, method: Any, /, *given: Any, **k: Any
) -> Any:
    if given:
        changes.log.add((READ, known.address, changes.encode(given[0])))
    return method(*given, **k)


_METHODS: dict[tuple[Category, str], Callable[..., Any]] = {
    **{(Category.SET, name): _by_key for name in ("add", "remove", "discard", "pop")},
    **{(Category.DICT, name): _by_key for name in ("setdefault", "pop", "popitem")},
    (Category.SET, "update"): _update,
    (Category.DICT, "get"): _get,
    (Category.DEQUE, "appendleft"): _append,
    (Category.DEQUE, "popleft"): _pop,
}
for _category in Category.LIST, Category.DEQUE:
    for _method in _append, _insert, _pop, _remove, _extend:
        _METHODS[_category, _method.__name__[1:]] = _method
