"""The help screen, which lists the keys of the screen that it was opened from."""

from mazes.render import text
from mazes.render.palette import KEY, PLAIN
from mazes.render.text import Frame, Row
from mazes.tui.app import App, Screen
from mazes.tui.keys import Key, on
from mazes.tui.widgets.page import Page


class Help(Screen):
    def __init__(self, app: App, about: Screen) -> None:
        super().__init__(app)
        self.table = about.all_keys()
        self.page = Page()

    def all_keys(self) -> list[Key]:
        return [self.page.key(), Key("q", "back", "", on("q esc ? enter space", self.leave))]

    def draw(self, frame: Frame) -> None:
        rows: list[Row] = []
        for entry in self.table:
            for part, line in enumerate(text.wrap(entry.about, frame.width - 17)):
                rows.append([(f"{'' if part else entry.shown:>12}  ", KEY), (line, PLAIN)])
        self.header(frame, "Keys", self.page.draw(frame, rows))


def start(app: App, about: Screen) -> None:
    app.push(Help(app, about))
