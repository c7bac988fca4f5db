"""The stack of screens, and the loop that feeds the top one keys and time."""

import os
import time
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout, suppress
from typing import TYPE_CHECKING, Any

from mazes.core.errors import MazeError
from mazes.core.grid import Cell, Size
from mazes.core.maze import Maze
from mazes.render import text
from mazes.render.palette import ILL, PLAIN, STAR, THEMES, Display, Style
from mazes.render.text import Frame
from mazes.running.algorithm import Algorithm
from mazes.system import progress, state
from mazes.tui.keys import Click, InputEvent, after
from mazes.tui.screen import Screen

if TYPE_CHECKING:
    from mazes.tui.terminal import Terminal

SMALLEST = (40, 12)
FRAME = 1 / 30
_READING = 6  # seconds that a remark may cover a screen that is moving


class App:
    def __init__(self, size: Size = (80, 24), display: Display | None = None) -> None:
        self.screens: list[Screen] = []
        self.size = size
        self.display = display or Display()
        self.now = 0.0
        self.message: tuple[str, Style] | None = None
        self._fades: float | None = None
        self.latest: tuple[Maze, list[Cell] | None] | None = None  # what the menu's Save saves
        self.own: dict[str, Algorithm] = {}  # solvers that Tab comes back to, by name
        self.has_played = False
        self.given_up: list[Maze] = []  # in case the state folder can't be written
        self.farewell = ""  # printed once the terminal is restored
        self.status = 0

    def push(self, screen: Screen, instead: Screen | None = None) -> None:
        if self.screens:
            self.screens[-1].cover()
        if instead and instead in self.screens:
            self.screens.remove(instead)
            instead.close()
        self.screens.append(screen)

    def pop(self) -> None:
        screen = self.screens.pop()
        screen.cover()
        screen.close()

    def next_theme(self, by: int = 1) -> None:
        if self.display.colors != 256:
            raise MazeError("Themes need 256 colours, and this screen is drawn with fewer.")
        self.choose_theme(after(list(THEMES), self.display.theme, by))

    def choose_theme(self, name: str) -> None:
        self.display = self.display._replace(theme=name)
        state.remember("settings", "theme", name)

    def say(self, words: str, style: Style = STAR) -> None:
        """Show a message until the next key. Unless it is an error, it also fades with time."""
        before = f"{self.message[0]} " if self.message and words not in self.message[0] else ""
        self.message, self._fades = (before + words, style), None

    def attempt(self, action: Callable[[], Any]) -> Any:
        """What the user can put right becomes a message; with no screen to show it, an exit."""
        try:
            with progress.listening(lambda doing, share: None, self.say):
                return action()
        except MazeError as error:
            if not self.screens:
                raise
            self.say(str(error), ILL)
            return 0

    def handle(self, event: InputEvent) -> None:
        if self.screens and event != "resize":
            self.message, top = None, self.screens[-1]
            self.attempt(lambda: top.click(event) if isinstance(event, Click) else top.press(event))

    def tick(self, now: float) -> float | None:
        self.now = now
        if not self.screens:
            return 0
        self._fades = self._fades or now + _READING
        if self.message and self.message[1] != ILL and now >= self._fades:
            self.message = None
        top = self.screens[-1]
        wait: float | None = self.attempt(lambda: top.tick(now))
        return wait if self.screens[-1:] == [top] else 0

    def frame(self, size: Size) -> Frame:
        frame = Frame(*size, self.display)
        if not self.fits(size):
            words = "Too small. Make the window at least {}×{}, or press q.".format(*SMALLEST)
            frame.paste(0, 0, [[(line, PLAIN)] for line in text.wrap(words, size[0])])
            return frame
        self.size = size
        base = max((at for at, screen in enumerate(self.screens) if not screen.floats), default=0)
        for screen in self.screens[base:]:
            screen.draw(frame)
        self.screens[-1].footer(frame)
        if self.message:
            lines = text.wrap(self.message[0], frame.width - 2)[:4]
            for y, line in enumerate(
                lines, max(0, frame.height - self.screens[base].kept - len(lines))
            ):
                frame.lines[y] = []
                frame.put(1, y, [(line, self.message[1])])
        return frame

    @staticmethod
    def fits(size: Size) -> bool:
        return size[0] >= SMALLEST[0] and size[1] >= SMALLEST[1]


def usual_theme() -> str:
    """The one that was last chosen."""
    name = state.recall("settings").get("theme")
    return str(name) if name in list(THEMES) else Display().theme


def run(
    start: Callable[..., None],
    arguments: tuple[Any, ...],
    colors: int | None,
    ascii: bool,
    said: str = "",
    theme: str | None = None,
) -> int:
    """Show a screen, and those that it leads to, until the last is left."""
    from mazes.tui import terminal

    app = App()
    try:
        with (
            progress.muted(),  # the command line's progress bar must not be drawn over a screen
            terminal.opened(colors, ascii) as window,
            open(os.devnull, "w", errors="ignore") as nowhere,  # no print may reach the screen
            redirect_stdout(nowhere),
            redirect_stderr(nowhere),
        ):
            app.display = window.display._replace(theme=usual_theme())
            if App.fits(window.size()):
                app.size = window.size()
            if theme:
                with suppress(MazeError):  # it is used all the same
                    app.choose_theme(theme)
            if said:
                app.say(said)
            app.attempt(lambda: start(app, *arguments))
            _loop(app, window)
    finally:
        with progress.muted():
            for each in app.screens:
                each.abandon()
                each.close()
        if app.farewell:
            with suppress(OSError):  # the window may have been closed
                print(text.to_ascii(app.farewell) if app.display.ascii else app.farewell)
    return app.status


def _loop(app: App, window: "Terminal") -> None:
    wait: float | None = 0
    while app.screens:
        size = window.size()
        window.draw(app.frame(size))
        wait = app.screens[-1].wakes(wait)
        if not app.fits(size):  # time stands still, so that nothing is missed
            app.screens[-1].cover()
            wait = None
        for event in window.read(wait and max(0, app.now + wait - time.monotonic())):
            app.now = time.monotonic()
            if app.fits(window.size()) or event in ("q", "esc"):  # no blind moves
                app.handle(event)
        wait = app.tick(time.monotonic()) if app.fits(window.size()) else None
