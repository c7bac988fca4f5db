"""The maze editor: the user draws walls and terrain, and a solver shows its route at once."""

import os
from collections import deque
from functools import partial
from itertools import islice
from time import monotonic

from mazes import formats
from mazes.core import bitmaps
from mazes.core.errors import MazeError, amount, count
from mazes.core.grid import Size
from mazes.core.maze import as_maze
from mazes.export.saving import save_maze
from mazes.lab import spare_copies
from mazes.lab.draft import PENS, Brush, Draft
from mazes.making.recipe import set_ends
from mazes.render import board as boards
from mazes.render import palette as p
from mazes.render import panels, text
from mazes.render.camera import CLOSE, FINE, Camera, closest
from mazes.render.palette import BOLD, FAINT, ILL, PLAIN, SELECTED, WELL, Style
from mazes.render.text import Area, Frame, Row
from mazes.render.zoom import fitted
from mazes.running import catalog, fit
from mazes.running.run import Run
from mazes.tui.app import FRAME, App, Screen
from mazes.tui.keys import ARROWS, SHIFTED, VI, Click, Commands, Key, both_ways, directions, key, on
from mazes.tui.scene import Scene
from mazes.tui.screens import saving
from mazes.tui.screens.maze_helpers import FileWatch, build_on_maze, next_solver, screen_keys
from mazes.tui.widgets import dialogs
from mazes.tui.widgets.dialogs import ChoiceDialog
from mazes.tui.widgets.maze import MazeView

_KEEP_AFTER = 2  # seconds from a change until a spare copy is kept, in case we are killed


def area_of(size: Size) -> Area:
    return Area(1, 1, size[0] - 2, size[1] - 4)


class Edit(Screen):
    bottom_lines = 2
    asks_before_closing = True

    def __init__(self, app: App, scene: Scene) -> None:
        super().__init__(app)
        assert scene.maze
        self.scene = scene._replace(solver="astar") if scene.solver == "manual" else scene
        self.drawn = as_maze(scene.maze)  # the version of the draft that is shown
        self.maze = self.drawn  # the same, with the moves that it is solved by
        self.draft = Draft(self.maze)
        self.solver = catalog.find("solver", self.scene.solver)
        self.files = FileWatch(app, [self.solver])
        zoom = min(FINE, closest(self.maze, area_of(app.size), app.display))
        self.view = MazeView(app, Camera(zoom))
        self.brush = Brush(self.draft)
        self.spare = spare_copies.new_name()
        self.keep_at: float | None = None
        self.run = Run(self.solver, self.maze)
        self.solve()

    def keys(self) -> list[Key]:
        brush = self.brush
        pens = {str(number): partial(brush.take_pen, pen) for number, pen in enumerate(PENS, 1)}
        tabbing = both_ways("shift-tab", "tab", self.change_solver)
        striding = directions(brush.stride, SHIFTED, VI.upper())
        undoing = on("u", self.draft.undo) | on("U", self.draft.redo)
        placing = on("[", self.move_end, True) | on("]", self.move_end, False)
        about = "change the wall or ground here (or click, and drag)"
        return [
            Key("arrows", "move", "move the cursor (or hjkl)", directions(brush.move, ARROWS, VI)),
            key("enter", "toggle", about, self.toggle),
            Key("1-4", "pen", "a pen that draws as you move; the same key lifts it", dict(pens)),
            Key("u", "undo", "undo (U redoes)", undoing),
            key("x", "save", "save the maze", self.save),
            Key("[ ]", "ends", "put the start, the goal here", placing),
            Key("tab", "solver", "the next solver", tabbing),
            Key("shift", "", "with a direction: eight squares at a time", striding),
            key("n", "", "start again from an empty room or a new maze", self.new_maze),
            *self.view.keys(pan=False),
            self.view.heat_key(lambda: self.maze),
            screen_keys(self.app, lambda: self.scene, None, "opv"),
        ]

    def close(self) -> None:
        self.run.steps.close()

    def solve(self) -> None:
        self.close()
        self.drawn, self.view.heat = self.draft.maze, None
        self.maze = self.scene.recipe.walked(self.drawn)
        if self.solver.key and self.solver.key not in fit.able("solver", self.maze):
            self.app.say(f"{self.solver.title} can't solve this maze, so A* takes over.")
            self.use("astar")
            return
        self.scene = self.scene._replace(maze=self.maze)
        self.run = Run(self.solver, self.maze)
        self.board = boards.Board(self.maze, self.run.maze.looked, boards.ends(self.maze))
        self.app.latest = self.maze, None

    def change_solver(self, by: int) -> None:
        self.use(next_solver(self.app, self.solver, self.maze, by))

    def use(self, name: str) -> None:
        self.solver = catalog.find("solver", name)
        self.scene = self.scene._replace(solver=name)
        self.files = FileWatch(self.app, [self.solver])
        self.solve()

    def toggle(self) -> None:
        if not self.brush.toggle():
            self.app.say("Nothing here can change. Move onto a cell, or between two.")

    def press(self, name: str) -> None:
        if name in ("u", "U", "enter", "[", "]"):
            self.brush.stroke = False
        super().press(name)

    def click(self, click: Click) -> None:
        if square := self.view.camera.square_at(self.maze, click.x, click.y):
            if not click.drag:
                self.brush.grab(square, erase=click.other)
            self.brush.drag(square)

    def move_end(self, is_start: bool) -> None:
        maze, cell = self.draft.maze.copy(), bitmaps.cell_of(self.maze, self.brush.cursor)
        set_ends(maze, cell if is_start else None, None if is_start else cell)
        self.draft.change(maze)

    def new_maze(self) -> None:
        size = self.maze.width, self.maze.height
        make = self.scene.fresh().recipe._replace(size=size).make
        options = {
            "An empty room": lambda: self.draft.change(bitmaps.room(*size)),
            "A new maze": lambda: dialogs.work(self.app, "Generating", make, self.draft.change),
        }
        self.app.push(ChoiceDialog(self.app, "Start again from (u undoes it)", options))

    def save(self, then_leave: bool = False) -> None:
        maze = self.draft.maze

        def saved(path: str) -> None:
            if not formats.keeps(formats.format_for(path, None), maze):
                self.app.say("To edit it again, save it as .json too.")
                return
            self.draft.saved = maze
            self.keep_spare()
            if then_leave:
                self.app.pop()

        name = os.path.splitext(self.scene.file or "maze")[0] + ".json"
        saving.ask(self.app, name, partial(save_maze, maze), then=saved)

    def leave(self) -> None:
        if not self.draft.unsaved:
            self.drop()
            return
        options: Commands = {
            "Save, then leave": partial(self.save, True),
            "Leave without saving": self.drop,
            "Keep editing": lambda: None,
        }
        self.app.push(ChoiceDialog(self.app, "There are unsaved changes", options))

    def drop(self) -> None:
        spare_copies.discard(self.spare)
        self.app.pop()

    def keep_spare(self) -> None:
        self.keep_at = None
        if self.draft.unsaved:
            spare_copies.keep(self.spare, self.draft.maze, self.scene.file)
        else:
            spare_copies.discard(self.spare)

    def abandon(self) -> None:
        try:
            self.keep_spare()
            if self.draft.unsaved:
                self.app.farewell = "Your drawing is kept. To have it back: mazes edit"
        except MazeError as error:
            self.app.farewell = str(error)

    def offer(self, found: spare_copies.SpareCopy) -> None:
        def restore() -> None:
            editor = Edit(self.app, self.scene._replace(maze=found.maze, file=found.file))
            editor.draft.saved = None
            self.app.push(editor, self)
            editor.keep_spare()  # under its own name: the editor that drew it may still be open
            spare_copies.discard(found.name)

        options: Commands = {
            f"Restore it ({Scene(maze=found.maze, file=found.file).title})": restore,
            "Not now": lambda: None,
            "Throw it away": partial(spare_copies.discard, found.name),
        }
        self.app.push(ChoiceDialog(self.app, "An unsaved drawing was kept", options))

    def tick(self, now: float) -> float | None:
        if self.keep_at and now >= self.keep_at:
            self.keep_spare()
        if self.draft.maze is not self.drawn:
            self.keep_at = now + _KEEP_AFTER
            self.solve()
            self.brush.stay_inside()
        if self.files.changed():
            self.use(self.solver.name)
        deadline = monotonic() + FRAME
        while not self.run.done and monotonic() < deadline:
            deque(islice(self.run.steps, 500), maxlen=0)
            if solution := self.run.solution:
                self.board = boards.still(self.maze, solution.path, self.run.maze.looked)
                self.app.latest = self.maze, solution.path
        if not self.run.done:
            return 0
        return self.files.limit_wait(self.keep_at - now if self.keep_at else None)

    def result(self) -> Row:
        solution = self.run.solution
        if not solution:
            return [("solving…", FAINT)]
        work = (f" · {count(solution.expanded, 'cell')} expanded", PLAIN)
        if solution.moves is None:
            return [("it missed the route" if self.run.missed else solution.outcome, ILL), work]
        return [(f"{count(solution.moves, 'move')}, cost {amount(solution.cost or 0)}", WELL), work]

    def draw_cursor(self, frame: Frame) -> None:
        camera, square = self.view.camera, self.brush.cursor
        x, y, wide, _ = camera.spot(self.maze, square)
        if wide == 1 and camera.zoom != CLOSE and frame.display.painted:  # it is half a character
            frame.put(x, y, [("▀▄"[square[1] % 2], Style(p.CURRENT, p.ERROR))], 1)
            return
        mark = "+".center(min(wide, 3))
        style = Style(p.ink_on(p.CURRENT, frame.display), p.CURRENT, True, not frame.display.colors)
        frame.put(x + (wide - len(mark)) // 2, y, [(mark, style)], len(mark))

    def draw(self, frame: Frame) -> None:
        camera, maze = self.view.camera, self.maze
        focus = bitmaps.cell_of(maze, self.brush.cursor)
        area = area_of((frame.width, frame.height))
        camera.draw(frame, area, self.view.heated(self.board), focus)
        self.draw_cursor(frame)
        unsaved = "unsaved" if self.draft.unsaved else ""
        self.header(frame, f"Edit {self.scene.title}", [(unsaved, p.STAR)])
        if self.run.fault:
            lines = text.wrap(str(self.run.fault), frame.width - 2)
            below = Area(1, frame.height - 3, frame.width - 2, 2)
            frame.put_all(below, [[(line, ILL)] for line in lines])
            return
        pens: Row = [
            (f" {number} {pen} ", SELECTED if pen == self.brush.pen else PLAIN)
            for number, pen in enumerate(PENS, 1)
        ]
        legend = [(p.PATH, "route"), *panels.terrain_legend(maze), (p.VISITED, "visited")]
        frame.put(1, frame.height - 3, panels.legend(legend, frame.display, frame.width - 42))
        frame.put_right(frame.height - 3, [("pen ", FAINT), *pens])
        frame.put(1, frame.height - 2, [(f"{self.solver.title}: ", BOLD), *self.result()])


def start(app: App, scene: Scene, instead: Screen | None = None, empty: bool = False) -> None:
    def show(editor: Edit) -> None:
        app.push(editor, instead)
        if found := spare_copies.newest():
            editor.offer(found)

    if (shape := (scene.maze or scene.recipe).shape) != "square":
        raise MazeError(f"The editor draws only square mazes, not {shape} ones.")
    if editor := next((screen for screen in app.screens if isinstance(screen, Edit)), None):
        while app.screens[-1] is not editor:  # go back to it: with two, there would be two drafts
            app.pop()
        editor.draft.change(as_maze(scene.maze or editor.maze))
        return
    recipe = fitted(scene.recipe, area_of(app.size), app.display)
    if empty and recipe.size:
        scene = scene._replace(maze=bitmaps.room(*recipe.size), file="")
    build_on_maze(app, scene, recipe, partial(Edit, app), show)
