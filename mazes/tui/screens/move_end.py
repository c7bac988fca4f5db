"""Moving the start or the goal of a maze that is being watched, by keys or by a click."""

from collections.abc import Callable
from typing import NamedTuple

from mazes.core.graph import Graph
from mazes.core.grid import Cell, Grid, cell_name
from mazes.core.maze import Maze, Space, grid_of
from mazes.making.recipe import set_ends
from mazes.render import palette
from mazes.render.graphs.plan import GraphPlan
from mazes.render.text import Frame
from mazes.tui.app import Screen
from mazes.tui.keys import ARROWS, SHIFTED, VI, Click, Key, directions, on
from mazes.tui.widgets.run import RunView

_SLIDE = 0.125  # of a cell


def _next_cell(grid: Grid, cell: Cell, way: Cell) -> Cell:
    """The cell in that direction on the screen, ignoring walls. At the edge, the same cell."""
    x, y = cell
    if grid.shape != "circle":
        near = x + way[0], y + way[1]
        return near if grid.has(near) else cell
    across, down = grid.centre(cell)
    found: Cell | None = cell
    while found == cell:
        across, down = across + way[0] * _SLIDE, down + way[1] * _SLIDE
        found = grid.cell_at((across, down))
    return found or cell


class EndMover(NamedTuple):
    """The keys and clicks that move an end, for a screen that shows a run."""

    run: RunView
    maze: Callable[[], Space]
    moved: Callable[[Space], object]  # given a copy with its new ends

    def key(self) -> Key:
        placing = on("[", self.ask, "start") | on("]", self.ask, "goal")
        return Key("[ ]", "", "move the start, the goal (or click, Ctrl-click)", placing)

    def ask(self, end: str) -> None:
        self.run.app.push(MoveEnd(self, end))

    def click(self, click: Click) -> None:
        if click.drag or self.run.code_only or self.run.table_only:
            return
        if (cell := self.run.view.camera.cell_at(self.maze(), click.x, click.y)) is not None:
            self.put("goal" if click.other else "start", cell)

    def put(self, end: str, cell: Cell) -> None:
        maze = self.maze().copy()
        if isinstance(maze, Graph):
            setattr(maze, end, cell)
        else:
            set_ends(maze, cell if end == "start" else None, cell if end == "goal" else None)
        self.moved(maze)


class MoveEnd(Screen):
    floats = True

    def __init__(self, ends: EndMover, end: str) -> None:
        super().__init__(ends.run.app)
        self.ends, self.end, self.run, self.maze = ends, end, ends.run, ends.maze()
        self.run.code_only = self.run.table_only = False
        self.run.view.follow()
        cell = getattr(self.maze, end)
        self.point_at(self.maze.start if cell is None else cell)

    def keys(self) -> list[Key]:
        moving = directions(self.move, ARROWS, VI)
        striding = directions(lambda way: self.move(way, 10), SHIFTED, VI.upper())
        return [
            Key("arrows", f"move the {self.end}", "move (or hjkl)", moving),
            Key("enter", "put it here", "put it here, and solve", on("enter [ ]", self.put)),
            Key("shift", "", "with a direction: ten cells at a time", striding),
        ]

    def point_at(self, cell: Cell) -> None:
        self.cell = cell
        self.run.cursor = cell, palette.START if self.end == "start" else palette.GOAL

    def move(self, way: Cell, cells: int = 1) -> None:
        for _ in range(cells):
            if isinstance(self.maze, Maze):
                self.point_at(_next_cell(grid_of(self.maze), self.cell, way))
            elif isinstance(plan := self.run.view.camera.plan, GraphPlan):
                self.point_at(plan.next_vertex(self.cell, way))

    def click(self, click: Click) -> None:
        cell = self.run.view.camera.cell_at(self.maze, click.x, click.y)
        self.point_at(self.cell if cell is None else cell)
        self.put()

    def put(self) -> None:
        self.ends.put(self.end, self.cell)
        self.app.screens.remove(self)

    def leave(self) -> None:
        self.run.cursor = None
        super().leave()

    def draw(self, frame: Frame) -> None:
        frame.lines[-3] = []  # the narration
        words = f"Move the {self.end} to {cell_name(self.cell)}?"
        frame.put(1, frame.height - 3, [(words, palette.STAR)])
