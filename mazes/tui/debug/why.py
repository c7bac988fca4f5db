"""The debugger's "why" list: every line that read or changed a cell or a variable."""

from bisect import bisect_right
from collections.abc import Iterator
from time import monotonic

from mazes.core.errors import count
from mazes.core.grid import Cell
from mazes.debugger import captions, why
from mazes.debugger.detect.detected import DetectedGraph
from mazes.debugger.trace.objects import CallFrame as Call
from mazes.debugger.why import Reason
from mazes.render import text
from mazes.render.graphs.plan import GraphPlan
from mazes.render.palette import BOLD, FAINT, PLAIN
from mazes.render.text import Area, Frame, Row
from mazes.tui.debug import asking
from mazes.tui.debug.mode import Mode
from mazes.tui.debug.view import View, heading
from mazes.tui.keys import ARROWS, VI, Click, Key, directions, key
from mazes.tui.widgets.picker import Picker

_BUDGET = 0.03  # seconds of looking between frames
_MOST = 20_000  # lines in the list


class Why(Mode):
    listing = True  # whether the keys move in the list

    def ask(self, name: str, search: Iterator[Reason | None]) -> None:
        self.name = name
        self.search: Iterator[Reason | None] | None = search
        self.reasons: list[Reason] = []
        self.picker, self.untouched = Picker(), True
        self.look()

    def look(self) -> None:
        """Find more lines. Until the user moves, the last one that has run is selected."""
        deadline = monotonic() + _BUDGET
        for reason in self.search or ():
            if reason:
                self.reasons.append(reason)
            if len(self.reasons) >= _MOST:
                self.search = None
            if not self.search or monotonic() > deadline:
                break
        else:
            self.search = None
        self.picker.size = len(self.reasons)
        if self.untouched:
            past = bisect_right(self.reasons, self.replay.position, key=lambda reason: reason.step)
            self.picker.at = max(0, past - 1)

    def keys(self) -> list[Key]:
        return [*self.picker.keys(), key("enter", "go there", "go to that moment", self.go)]

    def press(self, name: str) -> None:
        self.untouched = self.untouched and not self.listing
        super().press(name)

    def go(self) -> None:
        if self.reasons:
            self.finish()
            self.motion.go_to(self.reasons[self.picker.at].step)

    def click(self, click: Click) -> None:
        if self.picker.click(click):
            self.go()

    def tick(self, now: float) -> float | None:
        wait = super().tick(now)
        if self.search:
            self.look()
            return 0.001
        return wait

    def draw_panel(self, frame: Frame, area: Area) -> None:
        found = count(len(self.reasons), "time")
        if len(self.reasons) >= _MOST:
            found = f"the first {found}"
        remark: Row = [("looking…" if self.search else found, FAINT)]
        area = heading(frame, area, [(f"why {self.name}", BOLD)], remark)
        rows: list[Row] = [[] for _ in self.reasons]
        near = self.picker.near(area, len(rows))
        said = max((text.width(self.reasons[at].text) for at in near), default=0)
        for at in near:
            rows[at] = self.row(self.reasons[at], min(said, area.width - 12))
        if self.listing:
            self.draw_list(frame, area, self.picker, rows)
        else:
            self.picker.draw(frame, area, rows)
        if not rows and not self.search:
            frame.put(area.x, area.y, [("No line read it or changed it.", FAINT)], area.width)

    def row(self, reason: Reason, room: int) -> Row:
        """Changes are bold, and what is still to come is faint."""
        style = PLAIN if reason.step <= self.replay.position else FAINT
        style = style._replace(bold=reason.is_change)
        said = text.clip(reason.text, room)
        said += " " * (room - text.width(said))
        code = captions.source_line(self.replay.trace, reason.file, reason.line)
        return [
            (f" {said}", style),
            (f"  line {reason.line:<3}", captions.NAME),
            (f" {code}", FAINT),
        ]


class WhyVariable(Why):
    def __init__(self, view: View, call: Call, name: str) -> None:
        super().__init__(view)
        self.ask(name, why.of_variable(self.replay.cursor, call, name))


class WhyCell(Why):
    """The arrow keys first pick a cell on the maze. After Enter, they move in its list."""

    def __init__(self, view: View, cell: Cell, listing: bool = False) -> None:
        super().__init__(view)
        assert self.replay.painting
        self.painting, self.listing = self.replay.painting, listing
        self.pick(cell)

    def pick(self, cell: Cell) -> None:
        self.cell = self.view.picked = cell
        detected = self.painting.detected
        trace, step = self.replay.trace, self.replay.position
        self.ask(detected.name(cell), why.of_cell(trace, self.painting.everything, cell, step))

    def keys(self) -> list[Key]:
        what = "vertex" if isinstance(self.painting.detected, DetectedGraph) else "cell"
        typing = key(
            "g", "type one", f"go to a {what}, by typing it", asking.cell, self.view, self.pick
        )
        if self.listing:
            return [
                *super().keys(),
                key("w", f"another {what}", f"pick another {what}", self.switch),
                typing,
            ]
        moving = directions(self.move, ARROWS, VI)
        return [
            Key("← ↑ ↓ →", what, f"pick a {what} (or hjkl, or click)", moving),
            key("enter", "choose a line", "choose one of its lines, to go to", self.switch),
            typing,
        ]

    def switch(self) -> None:
        self.listing = not self.listing

    def move(self, way: Cell) -> None:
        detected, plan = self.painting.detected, self.view.maze.camera.plan
        cell: Cell | None = self.cell[0] + way[0], self.cell[1] + way[1]
        if isinstance(detected, DetectedGraph) and isinstance(plan, GraphPlan):
            cell = detected.cell_of(plan.next_vertex(detected.maze.vertices[self.cell[0]], way))
        if cell and detected.has(cell):
            self.pick(cell)

    def click(self, click: Click) -> None:
        if not click.drag and (cell := self.view.cell_at(click)):
            self.pick(cell)
        else:
            super().click(click)

    def close(self) -> None:
        self.view.picked = None
