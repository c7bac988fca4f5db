"""The base of the debugger's modes: screens that open over it, and share its run and panels."""

from mazes.render import text
from mazes.render.palette import SELECTED
from mazes.render.text import Area, Frame, Row
from mazes.tui.app import Screen
from mazes.tui.debug.layout import NOWHERE, Layout
from mazes.tui.debug.view import View
from mazes.tui.widgets.picker import Picker


class Mode(Screen):
    """By default, its panel takes the place of the variables."""

    bottom_lines = 2

    def __init__(self, view: View) -> None:
        super().__init__(view.app)
        self.view, self.motion, self.replay = view, view.motion, view.replay
        self.motion.halt()
        self.motion.opening = False

    def tick(self, now: float) -> float | None:
        wait = self.motion.tick(now)
        if self.replay.saved:
            self.finish()
        return wait

    def finish(self) -> None:
        """Close this mode and any under it, to go back to the debugger's main screen."""
        while isinstance(self.app.screens[-1], Mode):
            self.app.pop()

    def draw(self, frame: Frame) -> None:
        self.view.draw(frame, self._draw_lower)

    def _draw_lower(self, frame: Frame, areas: Layout) -> None:
        if areas.output != NOWHERE:
            self.view.draw_output(frame, areas.output)
        self.draw_panel(frame, areas.variables)

    def draw_panel(self, frame: Frame, area: Area) -> None:
        raise NotImplementedError

    def draw_list(self, frame: Frame, area: Area, picker: Picker, rows: list[Row]) -> None:
        if picker.at < len(rows):
            words = text.clip("".join(part for part, _ in rows[picker.at]), area.width)
            rows[picker.at] = [(words + " " * (area.width - text.width(words)), SELECTED)]
        picker.draw(frame, area, rows)
