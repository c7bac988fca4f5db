"""The camera chooses which part of a maze is in view, and at what zoom."""

from typing import TYPE_CHECKING

from mazes.core import bitmaps
from mazes.core.graph import network_of
from mazes.core.grid import Cell, Size
from mazes.core.maze import Maze, Space, grid_of
from mazes.render import palette as p
from mazes.render import views
from mazes.render.board import AnyBoard
from mazes.render.graph_board import GraphBoard
from mazes.render.palette import Display
from mazes.render.plan import CLOSE, FINE, OVERVIEW, Pixel, Plan
from mazes.render.rulers import Rulers
from mazes.render.square_plan import SquarePlan
from mazes.render.text import Area, Frame, Row, length
from mazes.render.zoom import ZOOMS, capacity, closest, plan_for, plans_with_walls, squeezes

if TYPE_CHECKING:
    from mazes.render.graphs.plan import GraphPlan

__all__ = ["CLOSE", "FINE", "OVERVIEW", "ZOOMS", "Camera", "capacity", "closest", "printed"]

_WORTH_SCROLLING = 0.35  # of a maze: to show so much with its walls beats all of it without


class Camera:
    def __init__(self, zoom: int | None = None, lead: float = 0.1, rulers: bool = False) -> None:
        self.lead = lead  # the share of the view to keep between the focus and the edge
        self.chosen = zoom  # None for the closest that fits
        self.rulers = rulers
        self.origin = 0, 0  # the first numbers on them
        self.following = True
        self.zoom = CLOSE  # this and what follows: as it was last drawn
        self.plan: Plan | GraphPlan | None = None
        self.window = Area(0, 0, 1, 1)  # the characters of the plan that show
        self.place = Area(0, 0, 0, 0)  # and where they are on the screen
        self.middle = [0.0, 0.0]  # of the window, as shares of the plan

    @property
    def leaves_out(self) -> bool:
        """Whether the view lacks the walls, or a part of the maze."""
        cropped = self.plan is not None and self.window[2:] != self.plan.characters
        return cropped or self.zoom == OVERVIEW

    def turn(self, by: int) -> None:
        self.chosen = self.zoom = (self.zoom + by) % len(ZOOMS)

    def pan(self, dx: int, dy: int) -> None:
        self.following = False
        if self.plan:
            self.middle[0] += dx * (self.window.width // 4 + 1) / self.plan.characters[0]
            self.middle[1] += dy * (self.window.height // 4 + 1) / self.plan.characters[1]

    def look(
        self,
        board: AnyBoard,
        area: Area,
        display: Display,
        focus: Cell | None = None,
        bold: bool = False,
    ) -> list[Row]:
        """The view that fits in `area`. With `bold`, tokens are letters at every zoom."""
        if isinstance(board, GraphBoard):
            from mazes.render.graphs import plan as graph_plan  # the menu opens sooner without
            from mazes.render.graphs import view as graph_view

            size = max(1, area.width), max(1, area.height)
            zoom = closest(board.maze, area, display) if self.chosen is None else self.chosen
            drawn = graph_plan.plan_for(network_of(board.maze), size, zoom)
            self._aim(drawn, size, focus)
            return graph_view.rows(board, drawn, self.window, display)
        plan, inner = self._choose(board.maze, area, display)
        self._aim(plan, inner[2:], focus)
        rows = views.rows(board, plan, self.window, display, bold)
        if self._has_rulers(board.maze):
            return Rulers(plan, self.origin).added(rows, self.window, area, display)
        return rows

    def _aim(self, plan: "Plan | GraphPlan", room: Size, focus: Cell | None) -> None:
        across, down = map(min, room, plan.characters)
        self.plan, self.zoom = plan, plan.zoom
        spot = plan.place(focus) if focus is not None and self.following else None
        left, top = self._slide(0, across, plan, spot), self._slide(1, down, plan, spot)
        self.window = Area(left, top, across, down)

    def measure(self, maze: Maze, area: Area, display: Display) -> tuple[int, float, Size]:
        """The zoom of a view in this area, the share of the maze left out, and its size."""
        plan, inner = self._choose(maze, area, display)
        across, down = plan.characters
        spare = max(0, inner.width - across), max(0, inner.height - down)
        return plan.zoom, 1 - plan.share_in(inner), (area.width - spare[0], area.height - spare[1])

    def _has_rulers(self, maze: Maze) -> bool:
        return self.rulers and maze.shape != "circle"

    def _choose(self, maze: Maze, area: Area, display: Display) -> tuple[Plan, Area]:
        """A plan and the room for it. The rulers are dropped if the whole maze then fits."""
        area = area._replace(width=max(1, area.width), height=max(1, area.height))
        zoom = self._automatic(maze, area, display) if self.chosen is None else self.chosen
        plan = plan_for(maze, area, display, zoom)
        if not self._has_rulers(maze) or area.width < 12 or area.height < 4:
            return plan, area
        narrow = area._replace(width=area.width - Rulers(plan, self.origin).gutter)
        for inner in narrow._replace(height=area.height - 1), narrow:
            smaller = plan_for(maze, inner, display, zoom)
            if type(smaller) is type(plan) and smaller.fits(inner) == plan.fits(area):
                return smaller, inner
        return plan, area

    def _automatic(self, maze: Maze, area: Area, display: Display) -> int:
        zoom = closest(maze, area, display)
        if zoom != OVERVIEW or not self.rulers or squeezes(maze, area, display):
            return zoom
        share = plan_for(maze, area, display, FINE).share_in(area)
        return FINE if share >= _WORTH_SCROLLING else OVERVIEW

    def _slide(self, axis: int, showing: int, plan: "Plan | GraphPlan", focus: Pixel | None) -> int:
        """The first column or line to show. It moves only to keep the focus off the edges."""
        total = plan.characters[axis]
        first = round(self.middle[axis] * total - showing / 2)
        if focus:
            margin = min((showing - 1) // 2, max(2, int(showing * self.lead)))
            first = max(focus[axis] + margin + 1 - showing, min(first, focus[axis] - margin))
        first = max(0, min(first, total - showing))
        if showing < total:
            self.middle[axis] = (first + showing / 2) / total
        return first

    def draw(
        self,
        frame: Frame,
        area: Area,
        board: AnyBoard,
        focus: Cell | None = None,
        bold: bool = False,
    ) -> None:
        rows = self.look(board, area, frame.display, focus, bold)
        wide, (_, _, across, down) = length(rows[0]), self.window
        x, y = area.x + (area.width - wide) // 2, area.y + (area.height - len(rows)) // 2
        self.place = Area(x + wide - across, y + len(rows) - down, across, down)
        frame.paste(x, y, rows)

    def point_to(self, frame: Frame, cell: Cell) -> None:
        """If the cell is out of view, draw an arrow towards it at the edge of the view."""
        if not self.plan or self.sees(cell):
            return
        column, line = self.plan.place(cell)
        across = (column - self.window.x + 0.5) / self.window.width  # 0 to 1 is in view
        down = (line - self.window.y + 0.5) / self.window.height
        arrow = ("↖↑↗", "← →", "↙↓↘")[_third(down)][_third(across)]
        x = self.place.x + round(min(1, max(0, across)) * (self.place.width - 4))
        y = self.place.y + round(min(1, max(0, down)) * (self.place.height - 1))
        glyph, style = views.square(p.GOAL, frame.display)
        frame.put(x, y, [(f" {glyph}{arrow} ", style)], 4)

    def sees(self, cell: Cell) -> bool:
        return self.plan is not None and self.window.has(*self.plan.place(cell))

    def _in_plan(self, column: int, line: int) -> tuple[int, int]:
        """The character of the plan that is at this place on the screen."""
        return column - self.place.x + self.window.x, line - self.place.y + self.window.y

    def _pixels_at(self, column: int, line: int) -> list[Pixel]:
        """The pixels of the character at this place on the screen, from the top."""
        if not (isinstance(self.plan, Plan) and self.place.has(column, line)):
            return []
        x, y = self._in_plan(column, line)
        tall = self.plan.tall
        return [(x, row) for row in range(y * tall, min((y + 1) * tall, self.plan.size[1]))]

    def cell_at(self, maze: Space, column: int, line: int) -> Cell | None:
        """The cell that was drawn at this place. Of two, the one whose middle is on this line."""
        pixels, plan = self._pixels_at(column, line), self.plan
        if not (plan and self.place.has(column, line)):
            return None
        if not isinstance(plan, Plan):
            vertex: Cell | None = plan.vertex_at(*self._in_plan(column, line))
            return vertex
        cells = [cell for pixel in pixels if (cell := plan.cell_at(pixel))]
        line += self.window.y - self.place.y
        return min(cells, key=lambda c: (c not in maze, abs(plan.place(c)[1] - line)), default=None)

    def links_at(self, column: int, line: int) -> list[int]:
        """Those of a graph that were drawn at this place or beside it, the nearest first."""
        if not self.plan or isinstance(self.plan, Plan) or not self.place.has(column, line):
            return []
        return self.plan.links_at(*self._in_plan(column, line))

    def square_at(self, maze: Maze, column: int, line: int) -> Cell | None:
        """Like `cell_at`, for the editor, in which a thin wall can be picked too."""
        pixels = self._pixels_at(column, line)
        if pixels and isinstance(self.plan, SquarePlan) and not maze.blocks:
            squares = list(map(self.plan.square_at, pixels))
            # A wall has only half a line. Close up, a cell has another line to itself.
            return min(squares, key=lambda square: (square[1] % 2 == 0) != (self.zoom == CLOSE))
        cell = self.cell_at(maze, column, line)
        return cell and bitmaps.square_of(maze, cell)

    def spot(self, maze: Maze, square: Cell) -> Area:
        """Where on the screen a square that is in view was drawn: the middle line of it."""
        assert self.plan
        if isinstance(self.plan, SquarePlan):
            x, y, wide, high = self.plan.extent(square)
            y = (y + high // 2) // self.plan.tall
        else:
            (x, y), wide = self.plan.place(bitmaps.cell_of(maze, square)), 1
        return Area(x - self.window.x + self.place.x, y - self.window.y + self.place.y, wide, 1)


def _third(share: float) -> int:
    """0 if it is before the view, 1 if it is in it, and 2 if it is after it."""
    if share <= 0:
        return 0
    return 1 if share <= 1 else 2


def printed(board: AnyBoard, display: Display, width: int, height: int) -> list[Row]:
    """A view to print to standard output. It is not enlarged, and may be taller than `height`."""
    if isinstance(board, GraphBoard):  # its answer follows, and needs two lines
        return Camera().look(board, Area(0, 0, width - 1, height - 2), display)
    maze = board.maze
    plans = plans_with_walls(grid_of(maze), maze.blocks, display.painted)
    close = next(place for place, plan in enumerate(plans) if plan.zoom == CLOSE)
    window, scroll = Area(0, 0, width, height), Area(0, 0, width, 1000)
    choices = [(plan, area) for area in (window, scroll) for plan in plans[close::-1]]
    fitting = (plan for plan, area in choices if plan.fits(area))
    plan = next(fitting, None) or plan_for(maze, scroll, display, OVERVIEW)
    return views.rows(board, plan, Area(0, 0, *plan.characters), display, bold=True)
