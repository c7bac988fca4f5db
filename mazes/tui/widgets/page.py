"""Rows of text between the header and the footer, which scroll if there are too many."""

from mazes.render.palette import PLAIN
from mazes.render.text import Area, Frame, Row
from mazes.tui.keys import Key, both_ways

_PAGE = 10


class Page:
    def __init__(self) -> None:
        self.first = 0

    def key(self) -> Key:
        scrolling = both_ways("up k", "down j", self.scroll)
        scrolling |= both_ways("pgup", "pgdn", self.scroll, _PAGE)
        return Key("↑ ↓", "scroll", "scroll (or k and j, PgUp and PgDn)", scrolling)

    def scroll(self, by: int) -> None:
        self.first += by

    def draw(self, frame: Frame, rows: list[Row]) -> Row:
        """Returns a status for the header."""
        room = frame.height - 2
        self.first = max(0, min(self.first, len(rows) - room))
        top = 2 if len(rows) < room else 1
        frame.put_all(Area(1, top, frame.width - 2, room), rows[self.first :])
        return [("more below", PLAIN)] if self.first + room < len(rows) else []
