"""Small boxes over a screen: a choice, a line of text, and the progress of long work."""

import os
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from mazes.core.errors import MazeError
from mazes.render import text
from mazes.render.palette import BOLD, FAINT, ILL, PLAIN, SELECTED
from mazes.render.text import Area, Frame, Row
from mazes.system import progress
from mazes.tui.app import App, Screen
from mazes.tui.keys import Click, Key, character, key, on
from mazes.tui.widgets.picker import Picker

T = TypeVar("T")


def box(frame: Frame, title: str, rows: list[Row], width: int = 56) -> Area:
    """Draw rows in a frame in the middle of the screen, and say where they went."""
    width, rows = min(width, frame.width - 6), rows[: frame.height - 3]
    x, y = (frame.width - width) // 2, (frame.height - len(rows) - 1) // 2
    top: Row = [("┌" + "─" * (width + 2) + "┐", FAINT)]
    side: Row = [("│" + " " * (width + 2) + "│", FAINT)]
    frame.paste(x - 2, y - 1, [top, *[side] * len(rows), [("└" + "─" * (width + 2) + "┘", FAINT)]])
    if title:
        frame.put(x - 1, y - 1, [(f" {title} ", BOLD)], width)
    frame.put_all(area := Area(x, y, width, len(rows)), rows)
    return area


class ChoiceDialog(Screen):
    floats = True

    def __init__(self, app: App, title: str, options: Mapping[str, Callable[[], object]]) -> None:
        super().__init__(app)
        self.title, self.options = title, list(options.items())
        self.picker = Picker(size=len(options))

    def keys(self) -> list[Key]:
        return [*self.picker.keys(), key("enter", "go", "go", self.choose)]

    def choose(self) -> None:
        self.app.pop()
        self.options[self.picker.at][1]()

    def click(self, click: Click) -> None:
        if self.picker.click(click):
            self.choose()

    def draw(self, frame: Frame) -> None:
        rows: list[Row] = [
            [(f"▶ {label} ", SELECTED) if at == self.picker.at else (f"  {label}", PLAIN)]
            for at, (label, _) in enumerate(self.options)
        ]
        self.picker.draw(frame, box(frame, self.title, [[] for _ in rows]), rows)


class Prompt(Screen):
    """Asks for a line of text, until `accept` takes it. The first key replaces the suggestion."""

    floats = True

    def __init__(
        self,
        app: App,
        title: str,
        hint: str,
        suggestion: str,
        accept: Callable[[str], object],
        complete: Callable[[str], str] | None = None,
    ) -> None:
        super().__init__(app)
        self.title, self.hint, self.text, self.accept = title, hint, suggestion, accept
        self.complete = complete
        self.untouched = True

    def all_keys(self) -> list[Key]:
        keys = [
            key("backspace", "delete", "", self.edit, self.text[:-1]),
            key("ctrl-u", "clear", "", self.edit, ""),
            Key("", "", "", on("left right end", self.edit, self.text)),
            key("enter", "accept", "", self.finish),
            key("esc", "back", "", self.leave),
        ]
        if complete := self.complete:
            keys.insert(0, key("tab", "complete", "", lambda: self.edit(complete(self.text))))
        return keys

    def edit(self, new_text: str) -> None:
        self.text, self.untouched = new_text, False

    def press(self, name: str) -> None:
        if typed := character(name):
            self.edit(typed if self.untouched else self.text + typed)
        else:
            super().press(name)

    def finish(self) -> None:
        self.app.pop()
        try:
            self.accept(self.text.strip())
        except MazeError:
            self.app.push(self)
            raise

    def draw(self, frame: Frame) -> None:
        room = min(56, frame.width - 6)
        shown = self.text[2 - room :]
        while text.width(shown) > room - 2:
            shown = shown[1:]
        line: Row = [(shown, SELECTED if self.untouched else BOLD), ("_", BOLD)]
        box(frame, self.title, [line, [], *([(s, FAINT)] for s in text.wrap(self.hint, room))])


def complete_path(typed: str, folder: str = "") -> str:
    """Add to a path the letters that all the files that begin with it have in common."""
    import glob

    start = os.path.join(folder, os.path.expanduser(typed))
    found = glob.glob(glob.escape(start) + "*")
    if len(found) == 1 and os.path.isdir(found[0]):
        found[0] += os.sep
    shared = os.path.commonprefix(found)  # noqa: RUF071 (letter by letter is what is wanted)
    return typed + shared[len(start) :]


class _Cancelled(BaseException):
    pass


class Work(Screen):
    """Long work in a thread, so that the screen goes on answering keys."""

    floats = True

    def __init__(self, app: App, doing: str, work: Callable[[], T], then: Callable[[T], object]):
        import threading  # the menu opens sooner without it

        super().__init__(app)
        self.doing, self.then = doing, then
        self.share: float | None = None
        self.began = app.now
        self.cancelled = False
        self.result: Any = None
        self.error: BaseException | None = None
        self.thread = threading.Thread(target=self._work, args=(work,), daemon=True)

    def _work(self, work: Callable[[], Any]) -> None:
        try:
            with progress.listening(self._progress, self.app.say):
                self.result = work()
        except BaseException as error:
            self.error = error

    def _progress(self, doing: str, share: float | None) -> None:
        if self.cancelled:
            raise _Cancelled
        self.doing, self.share = doing, share

    def all_keys(self) -> list[Key]:
        return [Key("q", "cancel", "", on("q esc", self.leave))]

    def leave(self) -> None:
        self.cancelled = True
        self.app.pop()
        self.app.say("Cancelled.", ILL)

    def abandon(self) -> None:
        """The program is ending: give a file that is half written the time to be removed."""
        self.cancelled = True
        self.thread.join(1)

    def tick(self, now: float) -> float | None:
        self.began = self.began or now
        if self.thread.is_alive():
            return 0.05
        self.app.pop()
        self.conclude()
        return 0

    def conclude(self) -> None:
        if self.error:
            raise self.error
        self.then(self.result)

    def draw(self, frame: Frame) -> None:
        seconds = self.app.now - (self.began or self.app.now)
        share = abs(seconds % 2 - 1) if self.share is None else self.share
        figure = text.clock(seconds) if self.share is None else f"{share:.0%}"
        box(frame, self.doing, [[*text.bar(share, 28), (f" {figure:>5}", PLAIN)]], 34)


def work(app: App, doing: str, task: Callable[[], T], then: Callable[[T], object]) -> None:
    """Do `task` and pass its result on. A box shows only if it takes more than a moment."""
    screen = Work(app, doing, task, then)
    screen.thread.start()
    screen.thread.join(0.08)
    if screen.thread.is_alive():
        app.push(screen)
    else:
        screen.conclude()
