"""Draws the debugger's panels: maze, legend, code, variables and output."""

from collections.abc import Callable
from functools import partial

from mazes.core.errors import MazeError
from mazes.core.grid import Cell
from mazes.debugger import captions
from mazes.debugger.breakpoints import Breakpoint, check_recorded
from mazes.debugger.detect.detected import DetectedGraph
from mazes.debugger.expressions import Expression
from mazes.debugger.graph_painting import GraphPainting
from mazes.debugger.painting import MazePainting
from mazes.debugger.trace.objects import CallFrame as Call
from mazes.making.recipe import describe
from mazes.recording.timeline import Timeline
from mazes.render import listing, text
from mazes.render import palette as p
from mazes.render.camera import Camera
from mazes.render.palette import BOLD, FAINT, KEY, PLAIN, STAR
from mazes.render.text import Area, Frame, Row
from mazes.tui.app import App
from mazes.tui.debug import graph_panel, graph_run, layout, legend, notes, variables
from mazes.tui.debug.layout import Layout
from mazes.tui.debug.motion import Motion
from mazes.tui.keys import Click, Key, both_ways, key, on
from mazes.tui.widgets.code import Code
from mazes.tui.widgets.maze import MazeView

_REMEMBERED = 100_000  # steps


def heading(frame: Frame, area: Area, title: Row, remark: Row | None = None) -> Area:
    """Draw a line with a title on it. Returns the room under it."""
    right: Row = [(" ", PLAIN), *remark] if remark else []
    if text.length(title + right) + 4 > area.width:
        right = []
    rule = "─" * (area.width - text.length(title + right) - 1)
    frame.put(area.x, area.y, [*title, (f" {rule}", FAINT), *right], area.width)
    return area._replace(y=area.y + 1, height=area.height - 1)


def folded(printed: str, width: int) -> list[Row]:
    """Output as a terminal shows it: a long line runs on to the next."""
    rows: list[Row] = []
    for line in map(text.clean, printed.splitlines()):
        room = width if text.width(line[:1000]) == len(line[:1000]) else width // 2
        rows += ([(line[at : at + room], PLAIN)] for at in range(0, len(line) or 1, room))
    return rows


class View:
    def __init__(
        self,
        app: App,
        name: str,
        motion: Motion,
        shown: listing.Listing | None,
        graph_run: Timeline | None,
    ) -> None:
        self.app, self.name, self.motion, self.replay = app, name, motion, motion.replay
        self._shown = shown  # in place of the whole file
        self.graph_run = graph_run
        self.maze = MazeView(app, Camera(rulers=True))
        self.hidden: set[str] = set()  # layers
        self.table_only = False  # in place of a graph's picture
        self.page = 0  # of that table, counted from the one that has the current vertex
        self.picked: Cell | None = None  # the cell that is being asked about
        self.watches: list[Expression] = []
        self.opened: dict[variables.TreePath, int] = {}  # containers, and how many parts of each
        self._chosen = 0, 0  # a step, and how far up the stack we look from it
        self._seen: dict[int, list[float]] = {}  # where the camera was, to go back to the same view
        self.values = layout.NOWHERE  # where the variables were drawn
        self._codes: dict[int, Code] = {}
        self._buttons: list[tuple[Area, Callable[[], None]]] = []

    @property
    def up(self) -> int:
        step, up = self._chosen
        return up if step == self.replay.position else 0

    def choose(self, up: int) -> None:
        cursor = self.replay.cursor
        self._chosen = cursor.step, max(0, min(up, len(cursor.stack) - 1))

    def stack_key(self) -> Key:
        def climb(by: int) -> None:
            self.choose(self.up + by)

        climbing = on("u", climb, 1) | on("d", climb, -1)
        return Key("u d", "stack", "look up or down the call stack (or click a call)", climbing)

    @property
    def call(self) -> Call | None:
        """The frame whose line and variables show."""
        stack = self.replay.cursor.stack
        return stack[-1 - min(self.up, len(stack) - 1)] if stack else None

    @property
    def place(self) -> tuple[int, int]:
        if self.up and (call := self.call):
            return call.file, call.line
        return captions.place(self.replay.session, self.replay.cursor)

    def code(self) -> Code:
        file, sources = self.place[0], self.replay.trace.sources
        if file >= len(sources):
            return Code(listing.whole(""))
        if file not in self._codes:
            source = sources[file]
            blocks = [range(node.lineno, (node.end_lineno or 0) + 1) for node in source.statements]
            self._codes[file] = Code(self._shown or listing.whole(source.text), blocks)
        return self._codes[file]

    def toggle(self, number: int) -> None:
        """Hide or show the layer with this place in the legend."""
        if self.replay.painting:
            entries = self.replay.painting.legend[number : number + 1]
            self.hidden ^= {entry.name for entry in entries}

    def table_keys(self) -> list[Key]:
        def swap() -> None:
            self.table_only = not self.table_only

        def turn(by: int) -> None:
            self.page += by

        word = "picture" if self.table_only else "table"
        return [
            key("T", word, "swap the graph's picture and its table", swap),
            Key("pgup pgdn", "", "turn the pages of a long table", both_ways("pgup", "pgdn", turn)),
        ]

    def toggle_break(self, line: int | None = None) -> None:
        file, stop = self.place[0], self.stop_at(line)
        if (file, stop) in dict(self.replay.placed()):
            self.replay.set_break(file, stop, None)
            return
        self.replay.set_break(file, stop, Breakpoint(stop))
        if not line:
            self.app.say("Enter continues to this line. For another line, click it or press c.")

    def stop_at(self, line: int | None) -> int:
        """Where a breakpoint on a line would stop. By default, it is the line that is lit."""
        file, lit = self.place
        sources = self.replay.trace.sources
        stop = sources[file].stop_for(line or self.code().listing.lit(lit)) if sources else None
        if not stop:
            raise MazeError("That line does nothing, so the run can't stop there.")
        check_recorded(sources[file], stop)
        return stop

    def click(self, click: Click) -> bool:
        """Returns whether it hit a layer in the legend, or a call on the stack."""
        pressed = [act for area, act in self._buttons if area.has(click.x, click.y)]
        for act in pressed:
            act()
        return bool(pressed)

    def cell_at(self, click: Click) -> Cell | None:
        painting, camera = self.replay.painting, self.maze.camera
        if isinstance(painting, MazePainting):
            return camera.cell_at(painting.detected.maze, click.x, click.y)
        if isinstance(painting, GraphPainting) and not self.table_only:
            return painting.detected.cell_of(
                camera.cell_at(painting.detected.maze, click.x, click.y)
            )
        return None

    def draw(self, frame: Frame, lower: Callable[[Frame, Layout], None]) -> None:
        """`lower` draws the variables and the output, or something in their place."""
        note, body = notes.rows(self.replay, frame.width - 2), self.draw_edges(frame)
        if self.replay.trace.steps and self.replay.trace.sources:
            areas = self.draw_maze(frame, body).above(frame.height - 2 - len(note))
            lower(frame, areas.with_code_ending(self.draw_code(frame, areas.code)))
        notes.draw(frame, note)

    def draw_edges(self, frame: Frame) -> Area:
        """Draw the title and timeline. Returns the room between, less a line for the note."""
        session, status = self.replay.session, self.motion.status()
        about = captions.conclusion(session, self.replay.position)
        if self.graph_run:
            about = describe(self.graph_run.given)
        kind = "graph" if isinstance(session.detected, DetectedGraph) else "maze"
        if session.detected and session.detected.at(self.replay.position).variable != kind:
            about = f"{kind}: {about}"
        title = f"{self.name} · {about}" if about else self.name
        if text.width(title) + 20 > frame.width:
            title = self.name
            frame.put(1, 1, [(about, PLAIN)])
        if text.width(title) + text.length(status) + 12 > frame.width:
            status = status[:1]
        self.app.screens[-1].header(frame, title, status)
        self.motion.playback.draw(frame, frame.height - 2)
        mark = "!", captions.problem_style(session)
        self.motion.playback.mark(frame, captions.problem_steps(session), mark)
        return Area(1, 2, frame.width - 2, frame.height - 5)

    def draw_maze(self, frame: Frame, body: Area) -> Layout:
        """Draw the maze and its legend. Returns where every panel goes."""
        self._buttons = []
        if self.graph_run:
            return graph_run.draw(frame, body, self.maze.camera, self.graph_run, self.replay)
        if not (painting := self.replay.painting):
            return layout.arrange(body, None)
        if isinstance(painting, GraphPainting):
            areas, focus = self._draw_graph(frame, body, painting)
        else:
            assert isinstance(painting, MazePainting)
            areas, focus = self._draw_walls(frame, body, painting)
        doing = "why" if self.picked else "read"
        cursor = f"{doing} {painting.detected.name(focus)}" if focus else ""
        spots = legend.draw(frame, areas.legend, painting.legend, self.hidden, cursor)
        self._buttons += [(spot, partial(self.toggle, n)) for n, spot in enumerate(spots)]
        return areas

    @property
    def pointed_out(self) -> Cell | None:
        return captions.cell_to_point_out(self.replay.session, self.replay.position)

    def _draw_graph(
        self, frame: Frame, body: Area, painting: GraphPainting
    ) -> tuple[Layout, Cell | None]:
        board = painting.board(self.hidden, self.pointed_out)
        if self.picked and painting.detected.has(self.picked):
            vertex = board.maze.vertices[self.picked[0]]
            board = board._replace(tokens=[(vertex, p.CURRENT)], lit=None)
        areas = graph_panel.draw(frame, body, self.maze.camera, board, self.table_only, self.page)
        return areas, self.picked or painting.reading

    def _draw_walls(
        self, frame: Frame, body: Area, painting: MazePainting
    ) -> tuple[Layout, Cell | None]:
        board = painting.board(self.hidden, self.pointed_out)
        if self.picked:
            others = [token for token in board.tokens if token[1] != p.CURRENT]
            board = board._replace(tokens=[*others, (self.picked, p.CURRENT)])
        camera = self.maze.camera
        camera.origin = painting.detected.origin
        areas = layout.arrange(body, lambda area: camera.measure(board.maze, area, frame.display))
        focus = next((cell for cell, paint in board.tokens if paint == p.CURRENT), None)
        if camera.following and not self.picked:
            camera.middle = list(self._seen.get(self.replay.position, camera.middle))
        camera.draw(frame, areas.maze, board, focus, bold=True)
        if camera.following and camera.leaves_out and len(self._seen) < _REMEMBERED:
            self._seen[self.replay.position] = list(camera.middle)
        return areas, focus

    def draw_code(self, frame: Frame, area: Area) -> int:
        """Returns the first line of the screen that it left empty."""
        file, line = self.place
        sources = self.replay.trace.sources
        if len(sources) > 1:
            area = heading(frame, area, [(sources[file].name, BOLD)])
        placed = self.replay.placed()
        marks = {stop: "?" if it.condition else "●" for (at, stop), it in placed if at == file}
        return area.y + self.code().draw(frame, area, line, marks)

    def draw_stack(self, frame: Frame, area: Area, hint: Row) -> Area:
        """Draw the call stack as a heading. Returns the room under it."""
        cursor = self.replay.cursor
        title: Row = []
        for up, row in variables.calls(cursor, self.up, area.width - 4):
            spot = Area(area.x + text.length(title), area.y, text.length(row), 1)
            self._buttons.append((spot, partial(self.choose, up)))
            title += row
        remarks: list[Row] = [hint, [("*", STAR), (" just changed", FAINT)]]
        room = area.width - text.length(title) - 5
        if (returned := cursor.returned) and not self.up:
            remarks = [[("a call returned ", FAINT), (text.clip(returned, room - 16), STAR)]]
        return heading(frame, area, title, text.join(filter(None, remarks), "  ", room))

    def draw_values(self, frame: Frame, areas: Layout) -> None:
        """Draw the variables and the output. With no area of its own, output goes under them."""
        if not (call := self.call):
            return
        cursor = self.replay.cursor
        area = self.draw_stack(frame, areas.variables, [("i", KEY), (" inspect", FAINT)])
        shared = areas.output == layout.NOWHERE
        rows = variables.asked(cursor, call, self.watches, self.replay.placed(), area.width)
        rows = rows[: max(1, area.height - 2)]
        printed = len(cursor.output(area.height // 3 + 1).splitlines()) if shared else 0
        height = area.height - len(rows) - min(printed, 1)
        spare = height - printed if printed > 1 else height
        code, room = captions.source_line(cursor.trace, *self.place), (area.width, height)
        maze = self.replay.painting and self.replay.painting.detected.value
        rows += variables.brief(cursor, call, code, room, maze, spare)
        self.values = area._replace(height=len(rows))
        frame.put_all(area, rows)
        rest = area._replace(y=area.y + len(rows), height=area.height - len(rows))
        if not shared or cursor.output(1):
            self.draw_output(frame, rest if shared else areas.output)

    def draw_output(self, frame: Frame, area: Area) -> None:
        printed = self.replay.cursor.output(max(1, area.height))
        if area.height > 2:
            area = heading(frame, area, [("output", BOLD)], [("O", KEY), (" all of it", FAINT)])
            frame.put_all(area, folded(printed, area.width)[-area.height :])
        else:
            frame.put(area.x, area.y, [("output", BOLD)])
            lines = printed.splitlines()[-area.height :]
            beside = area._replace(x=area.x + 7, width=area.width - 7)
            frame.put_all(beside, [[(line, PLAIN)] for line in lines])
