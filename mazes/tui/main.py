"""Opens the terminal and runs the screens in it, until the last one is closed."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from importlib import import_module
from typing import TYPE_CHECKING, Any

from mazes.core.errors import MazeError
from mazes.render import text
from mazes.render.palette import THEMES, Display
from mazes.system import progress, state
from mazes.tui.app import App
from mazes.tui.destinations import To

if TYPE_CHECKING:
    from mazes.tui.terminal import Terminal

# By name, so that the menu doesn't wait for screens that may never be opened.
_OPENERS = {
    To.HOME: "screens.home:start",
    To.HELP: "screens.help:start",
    To.WATCH: "screens.carve:start",
    To.RACE: "screens.race:start",
    To.PLAY: "screens.play:start",
    To.EDIT: "screens.edit:start",
    To.COMPARE: "screens.compare:start",
    To.LESSONS: "screens.lessons:start",
    To.GRAPHS: "screens.graphs:start",
    To.ADVENTURE: "screens.adventure:start",
    To.LEVEL: "screens.level:start",
    To.DEBUG: "debug.opening:script",
    To.DEBUG_SOLVER: "debug.opening:solver",
    To.DEBUG_WATCHED: "debug.opening:watched",
    To.CHECK: "screens.check:start",
}


def opener(destination: To) -> Callable[..., None]:
    """The function that opens a screen. It takes the app first."""
    module, name = _OPENERS[destination].split(":")
    function: Callable[..., None] = getattr(import_module(f"mazes.tui.{module}"), name)
    return function


def last_theme() -> str:
    """The theme that the user chose last."""
    name = state.recall("settings").get("theme")
    return str(name) if name in list(THEMES) else Display().theme


def run(
    first: To,
    arguments: tuple[Any, ...],
    colors: int | None,
    ascii: bool,
    message: str = "",
    theme: str | None = None,
) -> int:
    """Show a screen, and those that it leads to, until the last is left."""
    from mazes.tui import terminal

    app = App(opener)
    try:
        with (
            progress.muted(),  # the command line's progress bar must not be drawn over a screen
            terminal.opened(colors, ascii) as window,
            open(os.devnull, "w", errors="ignore") as nowhere,  # no print may reach the screen
            redirect_stdout(nowhere),
            redirect_stderr(nowhere),
            _closing_screens(app),
        ):
            app.display = window.display._replace(theme=last_theme())
            if App.fits(window.size()):
                app.size = window.size()
            if theme:
                with suppress(MazeError):  # it is used all the same
                    app.choose_theme(theme)
            if message:
                app.say(message)
            app.attempt(lambda: app.go(first, *arguments))
            _loop(app, window)
    finally:
        if app.farewell:
            with suppress(OSError):  # the window may have been closed
                print(text.to_ascii(app.farewell) if app.display.ascii else app.farewell)
    return app.status


@contextmanager
def _closing_screens(app: App) -> Iterator[None]:
    try:
        yield
    finally:
        for screen in app.screens:
            screen.abandon()
            screen.close()


def _loop(app: App, window: "Terminal") -> None:
    wait: float | None = 0
    while app.screens:
        size = window.size()
        window.draw(app.frame(size))
        wait = app.screens[-1].wait_after_drawing(wait)
        if not app.fits(size):  # time stands still, so that nothing is missed
            app.screens[-1].cover()
            wait = None
        if wait:  # drawing has used some of it
            wait = max(0, app.now + wait - time.monotonic())
        for event in window.read(wait):
            app.now = time.monotonic()
            if app.fits(window.size()) or event in ("q", "esc"):  # no blind moves
                app.handle(event)
        wait = app.tick(time.monotonic()) if app.fits(window.size()) else None
