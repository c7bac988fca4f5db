"""Measure, cut and wrap styled text, and lay it out on a Frame, which is one screenful."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import accumulate
from typing import NamedTuple

from mazes.render.palette import ACCENT, BASIC, BASICS, DEFAULT, FAINT, PLAIN, Display, Style, xterm

Span = tuple[str, Style]
Row = list[Span]

_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
_TO_ASCII = str.maketrans(
    "┃─│┌┐└┘├┤┬┴┼╴╵╶╷╭╮╰╯━●▶◀▲▼←→↑↓↖↗↘↙›‹·×…█▒░≈■★☆±−é–✓✗▏▎▍▌▋▊▉∞",
    "#-|+++++++++++++++++=O><^v<>^v\\/\\/><.x~#%'=#*.~-e-+x       -",
)


def clean(text: str) -> str:
    """A user's text with nothing in it that a terminal would take for a command."""
    if text.isprintable():
        return text
    return "".join(map(_printable, text))


def _printable(char: str) -> str:
    if char.isprintable():
        return char
    return " " if char.isspace() else "?"


def to_ascii(text: str) -> str:
    text = text.translate(_TO_ASCII)
    if text.isascii():
        return text
    return _NOT_ASCII.sub(lambda char: "?" * width(char[0]), text)


def width(text: str) -> int:
    """How many columns it takes: two for an East Asian character, none for an accent."""
    if text.isascii():
        return len(text)
    others = _NOT_ASCII.findall(text)
    wide = sum(unicodedata.east_asian_width(char) in "WF" for char in others)
    return len(text) + wide - sum(map(bool, map(unicodedata.combining, others)))


def length(row: Row) -> int:
    return sum(width(text) for text, _ in row)


def clip(text: str, room: int) -> str:
    if width(text) <= room:
        return text
    text = text[: max(0, room - 1)]
    while text and width(text) >= room:
        text = text[:-1]
    return text + "…" if room > 0 else ""


def wrap(text: str, room: int) -> list[str]:
    lines = [""]
    for word in text.split():
        if lines[-1] and width(lines[-1]) + 1 + width(word) > room:
            lines.append("")
        lines[-1] += f" {word}" if lines[-1] else word
        while room > 0 and width(word := lines[-1]) > room and len(word) > 1:
            cut = max(1, sum(wide <= room for wide in accumulate(map(width, word[: 2 * room]))))
            lines[-1:] = word[:cut], word[cut:]
    return lines


def join(rows: Iterable[Row], gap: str, room: int) -> Row:
    """As many of the rows as there is room for, one after another."""
    joined: Row = []
    for row in rows:
        longer = [*joined, (gap, PLAIN), *row] if joined else row
        if length(longer) > room:
            break
        joined = longer
    return joined


def table(rows: list[list[str]], gap: str = "  ") -> list[str]:
    """Columns lined up: the first to the left, the others to the right."""
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    lines = []
    for row in rows:
        pads = [" " * (most - width(cell)) for cell, most in zip(row, widths, strict=True)]
        cells = [row[0] + pads[0], *map(str.__add__, pads[1:], row[1:])]
        lines.append(gap.join(cells))
    return lines


def natural_order(name: str) -> list[tuple[int, str]]:
    """A key that sorts v2 before v10."""
    runs = re.findall(r"[0-9]+|[^0-9]+", name.casefold())
    return [(len(run) if run.isdigit() else 99, run) for run in runs]


def bar(share: float, width: int) -> Row:
    done = round(max(0, min(1, share)) * (width - 1))
    return [("━" * done + "●", Style(ACCENT)), ("─" * (width - 1 - done), FAINT)]


def clock(seconds: float) -> str:
    return f"{int(seconds) // 60}:{int(seconds) % 60:02}"


def ansi(row: Row, display: Display) -> str:
    """A row with ANSI escape codes for its styles, to print to standard output."""
    parts = []
    for text, style in row:
        codes = [code for code, wanted in (("1", style.bold), ("7", style.reverse)) if wanted]
        for paint, layer in (style.fore, 3), (style.back, 4):
            if paint != DEFAULT and display.colors == 256:
                codes.append(f"{layer}8;5;{xterm(paint, display.theme)}")
            elif basic := BASICS.get(paint):
                codes.append(f"{layer}{BASIC.index(basic)}")
        parts.append(f"\x1b[{';'.join(codes)}m{text}\x1b[m" if codes and display.colors else text)
    return to_ascii("".join(parts)) if display.ascii else "".join(parts)


class Area(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    def has(self, x: int, y: int) -> bool:
        return 0 <= x - self.x < self.width and 0 <= y - self.y < self.height


class Frame:
    """One screenful. Each line is a list of (column, row), and later ones cover earlier."""

    def __init__(self, columns: int, lines: int, display: Display) -> None:
        self.width, self.height, self.display = columns, lines, display
        self.lines: list[list[tuple[int, Row]]] = [[] for _ in range(lines)]

    def put(self, x: int, y: int, row: Row, room: int | None = None) -> None:
        """Write any text: it is made harmless, and cut to the room that there is."""
        room = self.width - x - 1 if room is None else min(room, self.width - x)
        kept = []
        for text, style in row:
            kept.append((text := clip(clean(text), room), style))
            room -= width(text)
        self.paste(x, y, [kept])

    def put_right(self, y: int, row: Row) -> None:
        self.put(max(0, self.width - 1 - length(row)), y, row)

    def put_all(self, area: Area, rows: list[Row]) -> None:
        for y, row in enumerate(rows[: area.height], area.y):
            self.put(area.x, y, row, area.width)

    def paste(self, x: int, y: int, rows: list[Row]) -> None:
        """Write rows that are known to fit."""
        for line, row in enumerate(rows, y):
            if 0 <= line < self.height and x >= 0:
                self.lines[line].append((x, row))

    def __str__(self) -> str:
        lines = []
        for placed in self.lines:
            line = " " * self.width
            for x, row in placed:
                text = "".join(to_ascii(text) if self.display.ascii else text for text, _ in row)
                line = line[:x] + text + line[x + len(text) :]
            lines.append(line.rstrip())
        return "\n".join(lines)
