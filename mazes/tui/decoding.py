"""Turns the bytes that a terminal sends into keys and clicks, where curses doesn't."""

import re
from collections.abc import Iterator

from mazes.tui.keys import Click, InputEvent

_CHARS = {"\n": "enter", "\r": "enter", "\t": "tab", " ": "space", "\x1b": "esc"}
_CHARS |= {"\b": "backspace", "\x7f": "backspace", "\x15": "ctrl-u"}
_ARROWS = {b"A": "up", b"B": "down", b"C": "right", b"D": "left", b"H": "home", b"F": "end"}
_PARTS = re.compile(
    rb"\x1b\[M(?P<old>...)"  # a mouse report in three bytes, each 32 too high
    rb"|\x1b\[<(?P<mouse>\d+;\d+;\d+)M"
    rb"|\x1b[\[O](?P<numbers>[<\d;]*)(?P<final>[A-Za-z~])"
    rb"|(?P<text>\x1b|[^\x1b]+)",
    re.DOTALL,
)
_CUT_OFF = re.compile(rb"(\x1b\[(M.{0,2}|[<\d;]*)|[\xc0-\xff]|[\xe0-\xff].|[\xf0-\xff]..)\Z", re.S)
_LEFT, _RIGHT = 0, 2
_SHIFT, _ALT, _CTRL, _DRAG = 4, 8, 16, 32


def is_cut_off(typed: bytes) -> bool:
    """Whether it ends in the middle of a sequence or a character."""
    return bool(_CUT_OFF.search(typed[-32:]))


def events(typed: bytes, encoding: str = "utf-8") -> Iterator[InputEvent]:
    """A sequence that means nothing to us is dropped whole, so that it isn't taken for Esc."""
    for part in _PARTS.finditer(typed):
        if part["text"]:
            yield from (_CHARS.get(char, char) for char in part["text"].decode(encoding, "ignore"))
        elif part["old"]:
            yield from _clicks(*(byte - 32 for byte in part["old"]))
        elif part["mouse"]:
            yield from _clicks(*map(int, part["mouse"].split(b";")))
        elif name := _ARROWS.get(part["final"]):
            yield f"shift-{name}" if part["numbers"].endswith(b";2") else name


def _clicks(code: int, column: int, line: int) -> list[Click]:
    """One click for the left or the right button, and none for a wheel or another button."""
    button = code & ~(_SHIFT | _ALT | _CTRL | _DRAG)
    if button not in (_LEFT, _RIGHT):
        return []
    return [Click(column - 1, line - 1, button == _RIGHT or bool(code & _CTRL), bool(code & _DRAG))]
