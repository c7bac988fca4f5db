"""Keys and clicks. Each screen lists its keys once, and its footer and help come from the list."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple, TypeVar

from mazes.core.grid import Cell

T = TypeVar("T")
Commands = dict[str, Callable[[], object]]


class Click(NamedTuple):
    x: int
    y: int
    other: bool = False  # with Ctrl, or the right button
    drag: bool = False


InputEvent = str | Click


class Key(NamedTuple):
    """One line of a screen's help, and the commands that it describes."""

    shown: str
    word: str  # for the footer; if it is empty, the key is only in the help
    about: str
    commands: Commands


def on(names: str, command: Callable[..., object], *arguments: Any) -> Commands:
    return dict.fromkeys(names.split(), partial(command, *arguments))


def key(name: str, word: str, about: str, command: Callable[..., object], *arguments: Any) -> Key:
    return Key(name, word, about, on(name, command, *arguments))


def both_ways(back: str, forward: str, command: Callable[[int], object], by: int = 1) -> Commands:
    """The `back` keys call the command with `-by`, and the `forward` keys with `by`."""
    return on(back, command, -by) | on(forward, command, by)


def directions(command: Callable[[Cell], object], *sets: str) -> Commands:
    """Each set names four keys: up, right, down, left."""
    ways = (0, -1), (1, 0), (0, 1), (-1, 0)
    pairs = (pair for names in sets for pair in zip(names.split(), ways, strict=True))
    return {name: partial(command, way) for name, way in pairs}


def character(name: str) -> str:
    """What a key types in a line of text. It is empty for a key such as Enter."""
    if name == "space":
        return " "
    return name if len(name) == 1 and name.isprintable() else ""


def after(values: Sequence[T], current: object, by: int) -> T:
    """The value `by` places on, going round the list; or the first, if `current` is not in it."""
    return values[(values.index(current) + by) % len(values)] if current in values else values[0]


ARROWS, VI, WASD = "up right down left", "k l j h", "w d s a"
SHIFTED = "shift-up shift-right shift-down shift-left"
