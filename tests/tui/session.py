"""The screens without a terminal or a clock."""

from mazes.tui.app import App
from mazes.tui.keys import Click
from mazes.tui.main import opener
from mazes.tui.widgets.dialogs import Work
from mazes.tui.widgets.playback import PlaybackScreen


class Session:
    def __init__(self, first, *arguments, size=(80, 24), display=None):
        self.app, self.size, self.text = App(opener, size, display), size, ""
        self.app.now = 1.0
        self.app.attempt(lambda: self.app.go(first, *arguments))
        self.wait(0)

    @property
    def screen(self):
        return self.app.screens[-1]

    def wait(self, seconds, for_work=True):
        """Let time pass, and any long work finish."""
        self.sleep = self.app.tick(self.app.now + seconds)
        while for_work and self.app.screens and (self.sleep == 0 or self._busy()):
            self.sleep = self.app.tick(self.app.now)
        self.text = str(self.app.frame(self.size)) if self.app.screens else ""
        return self.text

    def _busy(self):
        if isinstance(self.screen, Work):
            self.screen.thread.join()
            return True
        return isinstance(self.screen, PlaybackScreen) and self.screen.playback.jumping is not None

    def press(self, *keys):
        for name in keys:
            self.app.handle(name)
            self.wait(0)
        return self.text

    def type(self, words):
        return self.press(*words, "enter")

    def choose(self, label):
        for _ in range(40):
            if f"▶ {label}" in self.text:
                return self.press("enter")
            self.press("down")
        raise AssertionError(f"{label!r} is not offered:\n{self.text}")

    def click(self, words, dx=0, dy=0, **how):
        y, line = next(pair for pair in enumerate(self.text.split("\n")) if words in pair[1])
        return self.press(Click(line.index(words) + dx, y + dy, **how))
