"""What to call in place of a function that may change what it is given."""

import heapq
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from types import (
    BuiltinFunctionType,
    CoroutineType,
    FunctionType,
    GeneratorType,
    MethodDescriptorType,
    MethodType,
    MethodWrapperType,
    WrapperDescriptorType,
)
from typing import Any

from mazes.debugger.recorder.changes import Changes
from mazes.debugger.recorder.encoding import Known
from mazes.debugger.recorder.inspecting import parts_of
from mazes.debugger.trace.events import (
    DEQUE,
    DICT,
    LIST,
    MAZE,
    PAUSE,
    PUT,
    READ,
    SET_OF,
    SIFT_IN,
    SIFT_OUT,
)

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
_FUNCTIONS = (FunctionType, MethodType, BuiltinFunctionType, MethodWrapperType, partial)
_UNBOUND = (MethodDescriptorType, WrapperDescriptorType)


class Calls(Changes):
    files: dict[str, int]  # those that report their own changes
    reporting: set[Any]  # functions outside them that do

    def call(self, function: Any) -> Any:
        kind = type(function)
        if kind is BuiltinFunctionType:
            owner = function.__self__
            if known := self.known.get(id(owner)):
                method = _METHODS.get((known.form, function.__name__))
                if method and type(owner).__module__ in ("builtins", "collections"):
                    return partial(method, self, known, owner, function)
            elif function is heapq.heappush:
                return self._heappush
            elif function is heapq.heappop:
                return self._heappop
            elif type(owner) in (str, GeneratorType, CoroutineType):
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
            if known and known.form == MAZE:
                return partial(self._on_maze, known, function)
        elif kind is type:
            return function
        return self._unseen(function, kind)

    def _unseen(self, function: Any, kind: type) -> Any:
        if kind not in _FUNCTIONS + _UNBOUND and not str(kind.__module__).startswith("numpy"):
            return function
        name = getattr(function, "__name__", "")
        module = str(getattr(function, "__module__", None)).partition(".")[0]
        if (module, name) == ("pdb", "set_trace"):
            return self.pause
        if name in _HARMLESS_NAMES or (module in _HARMLESS_MODULES and name not in _EXCEPT):
            return function
        return partial(self._call_and_check, function)

    def pause(self, *arguments: Any, **keywords: Any) -> None:
        self.log((PAUSE,))

    def _call_and_check(self, function: Any, /, *arguments: Any, **keywords: Any) -> Any:
        try:
            return function(*arguments, **keywords)
        finally:
            given = [*arguments, *keywords.values()]
            if type(function) is partial:
                given += function.args
                function = function.func
            owner = getattr(function, "__self__", None) if type(function) in _FUNCTIONS else None
            self.check(owner)
            if type(owner) not in (list, set, dict, deque):  # those change only themselves
                for thing in given:
                    self._check_deeply(thing)

    def _check_deeply(self, thing: Any) -> None:
        """The thing, and what it holds if that is little."""
        self.check(thing)
        known = self.known.get(id(thing))
        if known and known.form >= LIST and len(parts := parts_of(thing, known.form)) <= 200:
            for part in parts:
                self.check(part)

    def _on_maze(self, known: Known, method: Any, /, *arguments: Any, **keywords: Any) -> Any:
        name = method.__name__
        if name in ("neighbors", "adjacent", "cost") and arguments:
            self.log((READ, known.address, self.encode(arguments[0])))
        result = method(*arguments, **keywords)
        if name in ("link", "unlink"):
            wall = tuple(sorted(map(tuple, [*arguments, *keywords.values()])))
            self.log((PUT, known.address, self.encode(wall), name == "link"))
        return result

    def _heappush(self, *arguments: Any, **keywords: Any) -> None:
        try:
            heapq.heappush(*arguments, **keywords)
        except BaseException:
            self.check(arguments[0] if arguments else None)
            raise
        heap, item = arguments
        if known := self.known.get(id(heap)):
            at = len(heap) - 1
            while at and heap[at] is not item:
                at = (at - 1) // 2
            known.copy = None
            self.log((SIFT_IN, known.address, at, self.encode(item)))

    def _heappop(self, *arguments: Any, **keywords: Any) -> Any:
        """heapq's own steps, since nothing else tells where the last item came to rest."""
        heap: Any = arguments[0] if len(arguments) == 1 and not keywords else None
        known = self.known.get(id(heap))
        if not known or type(heap) is not list or not heap:
            return self._call_and_check(heapq.heappop, *arguments, **keywords)
        if len(heap) == 1:
            self.remove(known, 0)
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
            return self._call_and_check(heapq.heappop, heap)
        rest = path[-1]
        heap.pop()
        for at in reversed(path):
            heap[at], last = last, heap[at]
        known.copy = None
        self.log((SIFT_OUT, known.address, rest))
        return last


# A method gets the hooks, the thing as it is known, the thing, the real method and its arguments.


def _append(calls: Calls, known: Known, thing: Any, method: Any, /, *given: Any, **k: Any) -> None:
    size = len(thing)
    method(*given, **k)
    left = method.__name__ == "appendleft"
    if len(thing) > size:
        calls.insert(known, 0 if left else size, given[0])
    elif size:  # a full deque
        calls.remove(known, size - 1 if left else 0)
        calls.insert(known, 0 if left else size - 1, given[0])


def _insert(calls: Calls, known: Known, thing: Any, method: Any, /, *given: Any, **k: Any) -> None:
    method(*given, **k)
    calls.insert(known, slice(given[0]).indices(len(thing) - 1)[1], given[1])


def _pop(calls: Calls, known: Known, thing: Any, method: Any, /, *given: Any, **k: Any) -> Any:
    item = method(*given, **k)
    if given:
        calls.remove(known, given[0].__index__() % (len(thing) + 1))
    else:
        calls.remove(known, 0 if method.__name__ == "popleft" else len(thing))
    return item


def _remove(calls: Calls, known: Known, thing: Any, method: Any, /, *given: Any, **k: Any) -> Any:
    index = None
    if len(given) == 1 and not k:
        with suppress(ValueError):
            index = thing.index(given[0])
    if index is None or index >= len(thing):  # let it fail in its own way
        return calls._call_and_check(method, *given, **k)
    del thing[index]
    return calls.remove(known, index)


def _extend(calls: Calls, known: Known, thing: Any, method: Any, /, *given: Any, **k: Any) -> Any:
    return calls.extend(known, thing, partial(method, *given, **k))


def _update(calls: Calls, known: Known, thing: Any, method: Any, /, *given: Any, **k: Any) -> Any:
    if len(given) == 1 and type(given[0]) in (set, list, tuple):
        with suppress(TypeError):
            return calls.update(known, thing, partial(method, *given, **k), given[0])
    return calls._call_and_check(method, *given, **k)


def _by_key(calls: Calls, known: Known, thing: Any, method: Any, /, *given: Any, **k: Any) -> Any:
    """A method that adds or removes at most one key."""
    if k:
        return calls._call_and_check(method, *given, **k)
    size = len(thing)
    result = method(*given)
    if len(thing) > size:
        calls.put(known, given[0], result)
    elif len(thing) < size and method.__name__ == "popitem":
        calls.drop(known, result[0])
    elif len(thing) < size and given and type(given[0]) is set:  # it stands for a frozenset
        calls.check(thing)
    elif len(thing) < size:
        calls.drop(known, given[0] if given else result)
    return result


def _get(calls: Calls, known: Known, thing: Any, method: Any, /, *given: Any, **k: Any) -> Any:
    if given:
        calls.log((READ, known.address, calls.encode(given[0])))
    return method(*given, **k)


_METHODS: dict[tuple[int, str], Callable[..., Any]] = {
    **{(SET_OF, name): _by_key for name in ("add", "remove", "discard", "pop")},
    **{(DICT, name): _by_key for name in ("setdefault", "pop", "popitem")},
    (SET_OF, "update"): _update,
    (DICT, "get"): _get,
    (DEQUE, "appendleft"): _append,
    (DEQUE, "popleft"): _pop,
}
for _form in LIST, DEQUE:
    for _method in _append, _insert, _pop, _remove, _extend:
        _METHODS[_form, _method.__name__[1:]] = _method
