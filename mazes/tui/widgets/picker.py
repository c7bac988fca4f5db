"""A list in which one row is selected. It scrolls to keep that row in view."""

from collections.abc import Mapping, Sequence

from mazes.render.text import Area, Frame, Row
from mazes.tui.keys import Click, Key, both_ways

_PAGE = 10


class Picker:
    def __init__(self, at: int = 0, size: int = 1) -> None:
        self.at = at
        self.size = size  # this and what follows: as it was last drawn
        self._area = Area(0, 0, 0, 0)
        self._shown: list[int | None] = []

    def keys(self) -> list[Key]:
        moving = both_ways("up k shift-tab", "down j tab", self.move)
        paging = both_ways("pgup", "pgdn", self.page, _PAGE)
        paging |= both_ways("home 0", "end $", self.page, self.size)
        return [
            Key("↑ ↓", "choose", "choose (or k and j, or click)", moving),
            Key("home end", "", "the first, the last; PgUp and PgDn move ten", paging),
        ]

    def move(self, by: int) -> None:
        """Moving past one end leads to the other end."""
        self.at = (self.at + by) % max(1, self.size)

    def page(self, by: int) -> None:
        self.at = max(0, min(self.at + by, self.size - 1))

    def click(self, click: Click) -> bool:
        """Select the row that was clicked. Returns whether there is one."""
        if click.drag or not self._area.has(click.x, click.y):
            return False
        if (at := self._shown[click.y - self._area.y]) is not None:
            self.at = at
        return at is not None

    def near(self, area: Area, size: int) -> range:
        """The rows that may be in view. In a long list, the others need not be made."""
        return range(size)[max(0, self.at - area.height) :][: 2 * area.height]

    def draw(
        self, frame: Frame, area: Area, rows: Sequence[Row], headings: Mapping[int, Row] = {}
    ) -> None:
        """The caller styles the row that is selected. `headings` go above the rows they name."""
        self.size = len(rows)
        self.page(0)
        lines: list[tuple[int | None, Row]] = []
        for at, row in enumerate(rows):
            if at in headings:
                lines.append((None, headings[at]))
            lines.append((at, row))
        here = self.at + sum(at <= self.at for at in headings)
        first = max(0, min(here - area.height // 2, len(lines) - area.height))
        lines = lines[first : first + max(0, area.height)]
        self._shown = [at for at, _ in lines]
        self._area = area._replace(height=len(lines))
        frame.put_all(area, [row for _, row in lines])
