"""The base class of screens, and the app: a stack of screens whose top one gets the keys."""

from collections.abc import Callable
from typing import Any

from mazes.core.errors import MazeError
from mazes.core.grid import Size
from mazes.core.maze import Maze, Space
from mazes.render import text
from mazes.render.palette import BOLD, FAINT, ILL, KEY, PLAIN, STAR, THEMES, Display, Style
from mazes.render.text import Frame, Row
from mazes.running.algorithm import Algorithm
from mazes.running.solution import ShownAnswer
from mazes.system import progress, state
from mazes.tui.destinations import To
from mazes.tui.keys import Click, InputEvent, Key, after, key, on

SMALLEST = (40, 12)
FRAME = 1 / 30
_READING_TIME = 6  # seconds that a message may cover a screen that is moving


class Screen:
    """State, a table of keys, and a way to draw itself."""

    floats = False  # whether the screen below it is drawn too
    asks_before_closing = False
    bottom_lines = 1  # that a message must leave in view

    def __init__(self, app: "App") -> None:
        self.app = app

    def keys(self) -> list[Key]:
        return []

    def draw(self, frame: Frame) -> None:
        raise NotImplementedError

    def tick(self, now: float) -> float | None:
        """Move on in time. Returns the seconds until it wants to again, or None to sleep."""
        return None

    def wait_after_drawing(self, wait: float | None) -> float | None:
        """How long to sleep, given what `tick` asked for. Drawing may have started something."""
        return wait

    def click(self, click: Click) -> None:
        """A mouse is never needed, so a screen may ignore it."""

    def cover(self) -> None:
        """Called before another screen goes on top of this one, and before this one closes."""

    def close(self) -> None:
        """Called last: the screen was left or replaced, or the program is ending."""

    def abandon(self) -> None:
        """Called if the program ends while this screen is still open."""

    def leave(self) -> None:
        self.app.pop()

    def all_keys(self) -> list[Key]:
        word = "quit" if self.app.screens[:1] == [self] else "back"
        keys = self.keys()
        if not any("M" in entry.commands for entry in keys):
            keys = [*keys, key("M", "", "the menu", self.app.go, To.HOME)]
        return [
            *keys,
            key("t", "", f"the next theme: {', '.join(THEMES)}", self.app.next_theme),
            key("?", "help", "this help", self.app.go, To.HELP, self),
            Key("q", word, f"{word} (or Esc); Ctrl-C quits at once", on("q esc", self.leave)),
        ]

    def press(self, name: str) -> None:
        for entry in self.all_keys():
            if name in entry.commands:
                entry.commands[name]()
                return

    def header(self, frame: Frame, title: str, status: Row) -> None:
        room = frame.width - text.length(status) - 4
        frame.put(1, 0, [("Mazes", KEY), (" › ", FAINT), (title, BOLD)], room)
        frame.put_right(0, status)

    def footer(self, frame: Frame) -> None:
        """Show as many keys as fit. The keys for help and for leaving are always shown."""
        hints = [[(k.shown, KEY), (f" {k.word}", PLAIN)] for k in self.all_keys() if k.word]
        last = text.join(hints[-2:], "  ", frame.width)
        frame.lines[-1] = []
        frame.put(
            1, frame.height - 1, text.join(hints[:-2], "  ", frame.width - text.length(last) - 4)
        )
        frame.put_right(frame.height - 1, last)


class App:
    def __init__(
        self,
        opener: Callable[[To], Callable[..., None]],
        size: Size = (80, 24),
        display: Display | None = None,
    ) -> None:
        self._opener = opener
        self.screens: list[Screen] = []
        self.size = size
        self.display = display or Display()
        self.now = 0.0
        self.message: tuple[str, Style] | None = None
        self._fades: float | None = None
        self.latest: tuple[Space, ShownAnswer] | None = None  # what the menu's Save saves
        self.own_solvers: dict[str, Algorithm] = {}  # that Tab comes back to, by name
        self.has_played = False
        self.given_up: list[Maze] = []  # in case the state folder can't be written
        self.farewell = ""  # printed once the terminal is restored
        self.status = 0

    def go(self, destination: To, *arguments: object) -> None:
        """Open another screen, without having to import it."""
        self._opener(destination)(self, *arguments)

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
        if self.message and words not in self.message[0]:
            words = f"{self.message[0]} {words}"
        self.message, self._fades = (words, style), None

    def attempt(self, action: Callable[[], Any]) -> Any:
        """Run an action, and show a MazeError as a message. With no screen open, raise it."""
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
        self._fades = self._fades or now + _READING_TIME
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
            top = max(0, frame.height - self.screens[base].bottom_lines - len(lines))
            for y, line in enumerate(lines, top):
                frame.lines[y] = []
                frame.put(1, y, [(line, self.message[1])])
        return frame

    @staticmethod
    def fits(size: Size) -> bool:
        return size[0] >= SMALLEST[0] and size[1] >= SMALLEST[1]
