"""A panel of source code, with the current line highlighted, breakpoints and a cursor."""

import re
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from itertools import groupby, takewhile
from typing import NamedTuple

from mazes.render import text
from mazes.render.listing import STYLES, Line, Listing
from mazes.render.palette import BOLD, FAINT, ILL, PLAIN, SELECTED
from mazes.render.text import Area, Frame, Row
from mazes.tui.keys import Click

WIDTH = 68  # columns that the code of a built-in algorithm needs
_MARGIN = 6  # columns for a mark, a pointer and a line's number


class _Part(NamedTuple):
    """One row on the screen: a line, or a piece of a long one."""

    number: int
    row: Row
    continued: bool


class Code:
    """The window follows the highlighted line, or the cursor while there is one."""

    def __init__(self, listing: Listing, blocks: Sequence[range] = ()) -> None:
        """With `blocks` of lines, it keeps still on the largest one around the current line."""
        self.listing, self.blocks = listing, blocks
        self.cursor: int | None = None  # a line's number
        self._area = Area(0, 0, 0, 0)  # this and what follows: as it was last drawn
        self._parts: list[_Part] = []
        self._first = 0
        self._lit = 0

    def move(self, by: int) -> None:
        """Move the cursor by so many lines. It starts from the highlighted one."""
        numbers = [line.number for line in self.listing.lines]
        at = bisect_left(numbers, self.cursor or self._lit) + by
        self.cursor = numbers[max(0, min(at, len(numbers) - 1))]

    def line_at(self, click: Click) -> int | None:
        if self._area.has(click.x, click.y):
            return self._parts[self._first + click.y - self._area.y].number
        return None

    def draw(self, frame: Frame, area: Area, line: int, marks: Mapping[int, str] = {}) -> int:
        """`line` is where the run is, and `marks` are for breakpoints. Returns the rows it took."""
        if area.width != self._area.width or not self._parts:
            room = max(8, area.width - _MARGIN)
            self._parts = [part for whole in self.listing.lines for part in _parts(whole, room)]
        self._lit, height = self.listing.lit(line), max(0, area.height)
        self._scroll(height)
        shown = self._parts[self._first : self._first + height]
        self._area = area._replace(height=len(shown))
        frame.put_all(self._area, [self._row(part, marks.get(part.number, " ")) for part in shown])
        return len(shown)

    def _scroll(self, height: int) -> None:
        at = self._row_of(self.cursor or self._lit)
        last_page = max(0, len(self._parts) - height)
        if self.cursor:
            first = max(at - height + 1, min(self._first, at))
        elif self.blocks:
            around = (block for block in self.blocks if self._lit in block)
            spans = (range(self._row_of(block.start), self._row_of(block.stop)) for block in around)
            fitting = (span for span in spans if len(span) <= height)
            span = max(fitting, key=len, default=range(at, at + 1))
            first = span.start - (height - len(span) + 1) // 2
        else:  # the main loop is at the end of its function: keep that still if we can
            first = self._end_of_function(self._lit) - height
            if first >= at:
                first = at - height // 2
        self._first = max(0, min(first, last_page))

    def _end_of_function(self, number: int) -> int:
        """The row after the last of the indented lines that follow this line."""
        later = (line for line in self.listing.lines if line.number > number and line.text)
        for line in takewhile(lambda line: line.text.startswith(" "), later):
            number = line.number
        return self._row_of(number + 1)

    def _row_of(self, line: int) -> int:
        return bisect_left(self._parts, line, key=lambda part: part.number)

    def _row(self, part: _Part, sign: str) -> Row:
        number = "" if part.continued else part.number
        mark = (sign if number else " ", ILL)
        at_cursor = part.number == self.cursor and not part.continued
        if part.number == self._lit:
            body = "".join(words for words, _ in part.row)
            body = f"{'▶' if number else ' '}{number:>3}{'›' if at_cursor else ' '}{body}"
            return [mark, (body + " " * (self._area.width - 1 - text.width(body)), SELECTED)]
        margin = (f"{number:>4}›", BOLD._replace(reverse=True))
        return [mark, margin if at_cursor else (f"{number:>4} ", FAINT), *part.row]


def _parts(line: Line, room: int) -> list[_Part]:
    """Split a line into rows that fit. Its indent is halved, to save room."""
    indent = " " * min((len(line.text) - len(line.text.lstrip())) // 2, room // 3)
    parts = [_Part(line.number, [(indent, PLAIN)], False)]
    used = len(indent)
    pieces = [
        (text.clean(piece), STYLES.get(kind, PLAIN))
        for at, (words, kind) in enumerate(line.words)
        for piece in re.findall(rf"\S{{1,{room // 2}}}|\s+", words if at else words.lstrip())
    ]
    for is_space, group in groupby(pieces, lambda piece: piece[0].isspace()):
        run = list(group)  # such as `grid[0])`, which is kept whole if it can be
        for word in [run] if text.length(run) <= room // 2 else [[piece] for piece in run]:
            if used + text.length(word) > room and not is_space:
                parts.append(_Part(line.number, [(indent + "  ", PLAIN)], True))
                used = len(indent) + 2
            used += text.length(word)
            if used <= room or not is_space:
                parts[-1].row.extend(word)
    return parts
