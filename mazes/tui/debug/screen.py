"""The debugger's main screen: step through a script in both directions, beside its maze."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from mazes.core.grid import Cell
from mazes.debugger import captions
from mazes.debugger.graph_painting import GraphPainting
from mazes.debugger.session import Launch
from mazes.recording.timeline import Timeline
from mazes.render.listing import Listing
from mazes.render.text import Frame
from mazes.tui.app import App, Screen
from mazes.tui.debug import asking, saving
from mazes.tui.debug.mode import Mode
from mazes.tui.debug.modes import AnswerMode, InspectMode, OutputMode, SourceMode
from mazes.tui.debug.motion import Motion
from mazes.tui.debug.replay import Replay
from mazes.tui.debug.view import View
from mazes.tui.debug.why import WhyCell
from mazes.tui.keys import Click, Commands, Key, both_ways, key


class Debuggee(NamedTuple):
    """What is being debugged."""

    name: str
    launch: Callable[[], Launch]  # called for each run, since the file may have changed
    keys: Callable[[Screen], list[Key]] = lambda screen: []  # extra ones, for this debuggee only
    speed: float | None = None
    yielded: int = 0  # how many Steps to open after; 0 to open where the search begins
    listing: Listing | None = None  # to show in place of its whole file
    graph_run: Timeline | None = None  # the same run as a recording, if it is on a graph


class Debug(Screen):
    bottom_lines = Mode.bottom_lines

    def __init__(self, app: App, debuggee: Debuggee) -> None:
        super().__init__(app)
        self.debuggee = debuggee
        self.replay = Replay(debuggee.launch())
        narration = debuggee.listing.told if debuggee.listing else {}
        self.motion = Motion(self.replay, debuggee.speed, debuggee.yielded, narration)
        self.view = View(app, debuggee.name, self.motion, debuggee.listing, debuggee.graph_run)
        self.asks = True  # whether to ask for input on getting to where the script waits for it

    def keys(self) -> list[Key]:
        """Those that come first are in the footer."""
        motion, view = self.motion, self.view
        play, _, speed, ends, reverse = motion.playback.keys()
        lines = both_ways("left , S", "right . s", motion.by_line)
        changes = both_ways("up", "down", motion.to_step if view.graph_run else motion.to_change)
        onward = both_ways("backspace", "enter", motion.to_breakpoint)
        over = both_ways("( < shift-left", ") > shift-right", motion.over)
        out = both_ways("{ shift-up", "} shift-down", motion.out)
        layers: Commands = {str(n + 1): partial(view.toggle, n) for n in range(9)}
        on_graph = isinstance(self.replay.painting, GraphPainting)
        cell = "change" if on_graph else "cell" if self.replay.painting else ""
        change = "step" if view.graph_run else cell
        return [
            play._replace(about="play, until a breakpoint; or pause"),
            Key("← →", "step", "one line back or forward (or , and . or S and s)", lines),
            Key("↑ ↓", change, "back or forward to the next change on the maze", changes),
            key(
                "w",
                "why",
                "why: each line that read or changed a cell or vertex (or click it)",
                self.why,
            ),
            *(view.table_keys() if on_graph else []),
            key("b", "break", "a breakpoint on this line (or click any line)", view.toggle_break),
            key(
                "B",
                "",
                "a breakpoint that stops only if a condition is true",
                asking.condition,
                view,
            ),
            Key("enter", "continue", "continue to a breakpoint; Backspace goes back", onward),
            key("p", "watch", "watch an expression, such as len(queue)", asking.watch, view),
            key("g", "", "go to a cell or vertex, by typing it", asking.cell, view, self.show_cell),
            key("i", "inspect", "open containers; ask why of a variable", self.open, InspectMode),
            Key("( )", "over", "back or forward over a call (or Shift ← →)", over),
            Key("{ }", "out", "back or forward out of this call (or Shift ↑ ↓)", out),
            key(
                "!",
                "",
                "go to the next mistake or error, or to where the route was lost",
                self.to_mistake,
            ),
            view.stack_key(),
            Key("1-9", "layers" if cell else "", "hide or show a layer (or click it)", layers),
            key("c", "code", "the whole code, to set breakpoints in", self.open, SourceMode),
            key("O", "", "all the output so far", self.open, OutputMode),
            ends,
            speed._replace(word=""),
            reverse,
            *view.maze.keys(),  # ↑ and ↓ don't pan, as they are taken above
            key("K", "", "stop the script, and keep the recording", self.replay.session.stop),
            key("x", "save", "save the run as a GIF or a web page", saving.offer, self.app, view),
            *self.debuggee.keys(self),
        ]

    def press(self, name: str) -> None:
        motion, before = self.motion, self.replay.position
        stopping = name == "space" and motion.job is not None
        motion.interrupt()
        self.asks = self.asks or name in ("end", "$", "enter")
        if name == "n" and not self.debuggee.keys(self):  # "next" in pdb, but "new maze" here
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
            self.show_cell(cell)
        elif line := self.view.code().line_at(click):
            self.view.toggle_break(line)
        elif self.view.values.has(click.x, click.y):
            self.open(InspectMode)

    def open(self, mode: Callable[[View], Mode]) -> None:
        self.app.push(mode(self.view))

    def show_cell(self, cell: Cell) -> None:
        self.app.push(WhyCell(self.view, cell, listing=True))

    def why(self) -> None:
        if painting := self.replay.painting:
            cell = self.view.pointed_out
            if not (cell and painting.detected.has(cell)):
                cell = painting.current
            self.app.push(WhyCell(self.view, cell))
        else:
            self.open(InspectMode)

    def to_mistake(self) -> None:
        lost, steps = self.replay.session.lost, captions.problem_steps(self.replay.session)
        if lost and (self.replay.ended or self.replay.position not in steps):
            self.motion.go_to(lost.step)  # as the note offers
        elif steps:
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
        screen = Debug(self.app, self.debuggee)
        screen.replay.breakpoints, screen.view.hidden = self.replay.breakpoints, self.view.hidden
        screen.view.watches = self.view.watches
        self.app.push(screen, self)
        self.app.say(f"{self.debuggee.name} was saved: running it again.")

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
            self.open(AnswerMode)
        return wait

    def draw(self, frame: Frame) -> None:
        self.view.draw(frame, self.view.draw_values)
