"""The events that the recorder sends, and the values in them.

An event is a step or a change. A step is an int: the place of a line that is about to run.
A change is a tuple that starts with one of the codes below.

A value that can't change is sent as itself. Anything else is a *object*: it is sent whole when
first seen, and after that is named by its address, which is `bytes`. So aliases are right.
"""

from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import Any, NamedTuple

Value = Any
Address = bytes
Event = Any

FILE_SHIFT = 20  # a place is file << FILE_SHIFT | line
EXTRA = 1 << 30  # added to a step that is no line: an exception, or the end

SET = 0  # name, value: a variable of the running frame
READ = 1  # address, key: `obj[key]`; or address, key, answer: `key in obj`
READ2 = 2  # address, a, b: `obj[a][b]`
PUT = 3  # address, key, value: an item, attribute, global or member of a set
INSERT = 4  # address, index, value
REMOVE = 5  # address, index
DROP = 6  # address, key
SIFT_IN = 7  # address, index, value: a heap's new item, and where it came to rest
SIFT_OUT = 8  # address, index: where a heap's last item came to rest, once the first was taken
REPLACE = 9  # address, contents
# A list of (address, category, kind, contents, detail): they may hold each other. The contents of
# a list may be a pair: the address of one that it begins with, and the rest of its items.
NEW = 10
UNSET = 11  # name
ENTER = 12  # function, arguments, {name: address of its closure cell} or address of the globals
LEAVE = 13
SUSPEND = 14  # key, whether it yields a Step
RESUME = 15  # key
THREAD = 16  # its number, which is 0 for the main one
RETURN = 17  # value
RAISE = 18  # text, a number for this exception
PRINT = 19  # text, whether to standard output
PAUSE = 20  # breakpoint()
SKIP = 21  # how many steps, the place of the last: it stands for them in an outline


LONG = 500  # characters, past which a string may be sent as a LongText
TEMPORARY = " "  # starts the name of a comprehension's variable
OWN_REPR = "__repr__"  # the attribute under which an object's own text is kept


class Category(IntEnum):
    """What sort of object it is. The contents of a sequence are a list, and of the rest a dict."""

    LIST, DEQUE, TUPLE, SET, DICT = range(5)
    OBJECT = 5  # an instance or a class, by its attributes
    NAMES = 6  # a module's globals, or the cell of a closure
    MAZE = 7  # one of ours, by the walls that have been changed
    ARRAY = 8  # numpy's. Only the recorder has these: it sends one as a list of lists

    @cached_property
    def is_sequence(self) -> bool:
        return self in (Category.LIST, Category.DEQUE, Category.TUPLE, Category.ARRAY)

    @cached_property
    def is_container(self) -> bool:
        return self.is_sequence or self in (Category.SET, Category.DICT)

    @cached_property
    def is_mapping(self) -> bool:
        """Whether each of its keys has a value."""
        return not self.is_sequence and self is not Category.SET


@dataclass(frozen=True, slots=True)
class Opaque:
    """A value that we don't look into: a function, a file, a member of an Enum."""

    kind: str
    text: str

    def __reduce__(self) -> tuple[type, tuple[str, str]]:
        return Opaque, (self.kind, self.text)  # several times as fast as a dataclass's own


@dataclass(frozen=True, slots=True)
class LongText:
    """A string that keeps growing. Its object is a dict of pieces, by where each one starts."""

    pieces: Address
    start: int
    stop: int

    def __reduce__(self) -> tuple[type, tuple[Address, int, int]]:
        return LongText, (self.pieces, self.start, self.stop)


class Named(tuple[Value, ...]):
    """A named tuple."""

    kind: str
    fields: tuple[str, ...]


class FunctionInfo(NamedTuple):
    """A function, or the body of a class or module."""

    name: str
    file: int
    line: int
    last_line: int
    parameters: tuple[str, ...]
    variables: tuple[str, ...]  # in the order of the source


class Compiled(NamedTuple):
    """A message: a file is about to run."""

    path: str
    text: str
    functions: list[FunctionInfo]
    skipped: tuple[range, ...] = ()  # the lines of each function whose calls are one step


class Asking(NamedTuple):
    """A message: the script waits for a line of input."""


class Conclusion(NamedTuple):
    """What came of a solver that we called."""

    is_right: bool
    text: str
    flaw: Any = None  # the judge's


class ScriptEnding(NamedTuple):
    """How a run ended."""

    status: str  # finished, error or stopped
    text: str = ""  # a sentence for the screen
    type: str = ""
    message: str = ""
    file: int = 0
    line: int | None = None
    step: int = 0  # where to go to see it
    lines: int = 0
    result: Conclusion | None = None  # what the entry of a CallProgram returned
    exception: int = 0  # its number in a RAISE event

    @property
    def went_wrong(self) -> bool:
        return self.status != "finished" or bool(self.result and not self.result.is_right)


def place_at(file: int, line: int) -> int:
    return file << FILE_SHIFT | line


def split(place: int) -> tuple[int, int]:
    """The file and line of a step."""
    return divmod(place % EXTRA, 1 << FILE_SHIFT)
