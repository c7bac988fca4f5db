"""The debugger: a script beside its maze, line by line, forwards and backwards."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from mazes.debugger.session import Launch
from mazes.render.listing import Listing
from mazes.render.text import Frame
from mazes.tui.app import App, Screen
from mazes.tui.debug import modes, notes, saving
from mazes.tui.debug.mode import Mode
from mazes.tui.debug.motion import Motion
from mazes.tui.debug.replay import Replay
from mazes.tui.debug.view import View
from mazes.tui.debug.why import WhyCell
from mazes.tui.keys import VI, Click, Commands, Key, directions, key, on


class Debuggee(NamedTuple):
    """What is being debugged."""

    name: str
    launch: Callable[[], Launch]  # called for each run, since the file may have changed
    keys: Callable[[Screen], list[Key]] = lambda screen: []  # that only it has
    speed: float | None = None
    yielded: int = 0  # how many Steps to open after; 0 to open where the search begins
    listing: Listing | None = None  # to show in place of its whole file


class Debug(Screen):
    kept = Mode.kept

    def __init__(self, app: App, subject: Debuggee) -> None:
        super().__init__(app)
        self.subject = subject
        self.replay = Replay(subject.launch())
        narration = subject.listing.told if subject.listing else {}
        self.motion = Motion(self.replay, subject.speed, subject.yielded, narration)
        self.view = View(app, subject.name, self.motion, subject.listing)
        self.asks = True  # whether to ask for input on getting to where the script waits for it

    def keys(self) -> list[Key]:
        """Those that come first are in the footer."""
        motion, view = self.motion, self.view
        play, _, speed, ends, reverse = motion.playback.keys()
        lines = _both("left , S", "right . s", motion.by_line)
        changes = _both("up", "down", motion.to_change)
        onward = _both("backspace", "enter", motion.to_breakpoint)
        over = _both("( < shift-left", ") > shift-right", motion.over)
        out = _both("{ shift-up", "} shift-down", motion.out)
        layers: Commands = {str(n + 1): partial(view.toggle, n) for n in range(9)}
        panning = directions(view.maze.pan, VI) | on("f", view.maze.follow)
        cell = "cell" if self.replay.painting else ""
        return [
            play._replace(about="play, until a breakpoint; or pause"),
            Key("← →", "line", "one line back or forward (or , and . or S and s)", lines),
            Key("↑ ↓", cell, "back or forward to the next change on the maze", changes),
            key("w", "why", "why: each line that read or changed a cell (or click it)", self.why),
            key("b", "break", "a breakpoint on this line (or click any line)", view.toggle_break),
            Key("enter", "continue", "continue to a breakpoint; Backspace goes back", onward),
            key(
                "i",
                "inspect",
                "open containers; ask why of a variable",
                self.open,
                modes.InspectMode,
            ),
            Key("( )", "over", "back or forward over a call (or Shift ← →)", over),
            Key("{ }", "out", "back or forward out of this call (or Shift ↑ ↓)", out),
            key("!", "", "go to the next mistake or error", self.to_mistake),
            view.stack_key(),
            Key("1-9", "layers" if cell else "", "hide or show a layer (or click it)", layers),
            key("c", "code", "the whole code, to set breakpoints in", self.open, modes.SourceMode),
            key("O", "", "all the output so far", self.open, modes.OutputMode),
            *(ends, speed._replace(word=""), reverse, view.maze.keys(pan=False)[0]),
            Key("hjkl f", "", "pan; follow the action again", panning),
            key("K", "", "stop the script, and keep the recording", self.replay.session.stop),
            key("x", "save", "save the run as a GIF or a web page", saving.offer, self.app, view),
            *self.subject.keys(self),
        ]

    def press(self, name: str) -> None:
        motion, before = self.motion, self.replay.position
        stopping = name == "space" and motion.job is not None
        motion.interrupt()
        self.asks = self.asks or name in ("end", "$", "enter")
        if name == "n" and not self.subject.keys(self):  # pdb's letter, which is a new maze to us
            self.app.say("To step over a call, press ). To step out of one, press }.")
        elif not stopping:
            super().press(name)
        if stopping or not motion.playback.resting or self.replay.position != before:
            motion.opening = False

    def click(self, click: Click) -> None:
        self.motion.interrupt()
        if self.motion.playback.click(click):
            self.motion.opening = False
        elif click.drag or self.view.click(click):
            return
        elif cell := self.view.cell_at(click):
            self.app.push(WhyCell(self.view, cell, listing=True))
        elif line := self.view.code().line_at(click):
            self.view.toggle_break(line)
        elif self.view.values.has(click.x, click.y):
            self.open(modes.InspectMode)

    def open(self, mode: Callable[[View], Mode]) -> None:
        self.app.push(mode(self.view))

    def why(self) -> None:
        if painting := self.replay.painting:
            cell = self.view.asked or painting.picture.reading or painting.detected.start
            self.app.push(
                WhyCell(self.view, cell if cell and painting.detected.has(cell) else (0, 0))
            )
        else:
            self.open(modes.InspectMode)

    def to_mistake(self) -> None:
        if steps := notes.trouble(self.replay.session):
            later = (step for step in steps if step > self.replay.position)
            self.motion.go_to(next(later, steps[0]))
        else:
            self.app.say("No mistake has been noticed. `mazes check` tries other mazes too.")

    def cover(self) -> None:
        self.motion.playback.stop_clock()

    def close(self) -> None:
        self.replay.session.close()

    def run_again(self) -> None:
        self.replay.saved, self.app.message = False, None
        screen = Debug(self.app, self.subject)
        screen.replay.breakpoints, screen.view.hidden = self.replay.breakpoints, self.view.hidden
        self.app.push(screen, self)
        self.app.say(f"{self.subject.name} was saved: running it again.")

    def tick(self, now: float) -> float | None:
        replay, wait = self.replay, self.motion.tick(now)
        ending = replay.session.ending
        self.app.status = 1 if ending and ending.went_wrong else 0
        if replay.saved:
            self.run_again()
        elif replay.session.question is None:
            self.asks = True
        elif self.asks and replay.position == replay.recorded:
            self.asks = False
            self.open(modes.AnswerMode)
        return wait

    def draw(self, frame: Frame) -> None:
        self.view.draw(frame, self.view.draw_values)


def _both(back: str, forward: str, move: Callable[[int], None]) -> Commands:
    return on(back, move, -1) | on(forward, move, 1)
