"""A list of entries, beside a live preview and an explanation of the one that is selected."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from mazes.render import text
from mazes.render.palette import BOLD, FAINT, KEY, PLAIN, SELECTED
from mazes.render.text import Area, Frame, Row
from mazes.tui.app import App, Screen
from mazes.tui.keys import Click, Key, both_ways, key
from mazes.tui.scene import PreviewSource
from mazes.tui.widgets.picker import Picker

if TYPE_CHECKING:
    from mazes.tui.widgets.preview import Preview


WIDEST = 100  # columns of a preview


class Entry(NamedTuple):
    label: str
    about: list[str]  # paragraphs; the first is the heading
    choose: Callable[[], object]
    preview: PreviewSource | None = None
    value: str = ""
    change: Callable[[int], object] | None = None  # for the left and right keys
    heading: str | None = None  # of the group that it begins; an empty one is a blank line
    land: str = ""  # of palette.LANDS, to colour its preview


def group(heading: str, entries: list[Entry]) -> list[Entry]:
    return [entries[0]._replace(heading=heading), *entries[1:]]


class Menu(Screen):
    def __init__(
        self, app: App, title: str, entries: Callable[[], list[Entry]], at: int = 0, width: int = 33
    ) -> None:
        super().__init__(app)
        self.title, self.entries, self.width = title, entries, width
        self.picker = Picker(at)
        self.preview: Preview | None = None  # until the first tick

    @property
    def entry(self) -> Entry:
        entries = self.entries()
        return entries[min(self.picker.at, len(entries) - 1)]

    def keys(self) -> list[Key]:
        self.picker.size = len(self.entries())
        choose, *paging = self.picker.keys()
        keys = [choose]
        if change := self.entry.change:
            keys.append(Key("← →", "change", "change it", both_ways("left h", "right l", change)))
        return [*keys, key("enter", "go", "go", self.entry.choose), *paging]

    def click(self, click: Click) -> None:
        if self.picker.click(click):
            self.entry.choose()

    def cover(self) -> None:
        if self.preview:
            self.preview.rest()

    def wait_after_drawing(self, wait: float | None) -> float | None:
        return 0 if not self.preview or self.preview.fresh else wait

    def tick(self, now: float) -> float | None:
        # It needs all the code that records and draws. The list is shown while that loads.
        from mazes.tui.widgets.preview import Preview

        self.preview = self.preview or Preview()
        return self.preview.tick(now)

    def draw(self, frame: Frame) -> None:
        self.header(frame, self.title, [])
        width = min(self.width, frame.width - 2)
        entries = self.entries()
        headings = {
            at: _heading(entry.heading, width)
            for at, entry in enumerate(entries)
            if entry.heading is not None
        }
        here = min(self.picker.at, len(entries) - 1)
        rows = [_row(entry, at == here, width) for at, entry in enumerate(entries)]
        self.picker.draw(frame, Area(1, 2, width, frame.height - 3), rows, headings)
        beside = Area(width + 3, 2, frame.width - width - 4, frame.height - 3)
        if beside.width >= 20:
            self.draw_beside(frame, beside, entries[here])

    def draw_beside(self, frame: Frame, area: Area, entry: Entry) -> None:
        wide = min(area.width, WIDEST)
        rows: list[Row] = []
        notes = self.preview.notes(entry.preview) if self.preview else []
        for at, paragraph in enumerate([*entry.about, *notes]):
            label, colon, _ = paragraph.partition(": ")
            has_label = at > 0 and colon and " " not in label  # such as "Options:"
            for part, line in enumerate(text.wrap(paragraph, min(wide, 76))):
                cut = len(label) + 1 if has_label and part == 0 else 0
                rows.append([(line[:cut], KEY), (line[cut:], PLAIN if at else BOLD)])
        height = min(max(12, area.height - 12), area.height - len(rows) - 1)
        if entry.preview and height >= 5:
            frame.display = frame.display._replace(land=entry.land)
            if self.preview:
                self.preview.draw(frame, area._replace(width=wide, height=height), entry.preview)
            area = Area(area.x, area.y + height + 1, area.width, area.height - height - 1)
        frame.put_all(area, rows)


def _heading(words: str, width: int) -> Row:
    return [(f"{words} ".ljust(width, "─"), FAINT)] if words else []


def _row(entry: Entry, selected: bool, width: int) -> Row:
    value = text.clip(text.clean(entry.value), width - min(len(entry.label), 12) - 8)
    if entry.change:
        value = f"‹ {value} ›" if selected else f"{value}  "
    label = text.clip(text.clean(entry.label), width - text.width(value) - 4)
    gap = " " * (width - text.width(label + value) - 3)
    if selected:
        return [(f"▶ {label}{gap}{value} ", SELECTED)]
    return [(f"  {label}{gap}", PLAIN), (value, KEY if entry.change else FAINT)]
