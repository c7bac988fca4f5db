"""A maze on a screen, in one pane or several: its zoom, its panning and its heat map."""

from array import array
from collections.abc import Callable

from mazes.core.grid import Cell
from mazes.core.maze import Space, as_maze
from mazes.render import board as boards
from mazes.render import panels
from mazes.render.board import AnyBoard, Board
from mazes.render.camera import Camera
from mazes.running import measure
from mazes.tui.app import App
from mazes.tui.keys import VI, Key, both_ways, directions, key, on
from mazes.tui.widgets import dialogs


class MazeView:
    def __init__(self, app: App, *cameras: Camera) -> None:
        self.app = app
        self.cameras = list(cameras) or [Camera()]
        self.heat: tuple[bytearray, array[int]] | None = None

    @property
    def camera(self) -> Camera:
        return self.cameras[0]

    def keys(self, pan: bool = True) -> list[Key]:
        zooming = both_ways("Z", "z", self.zoom)
        keys = [Key("z", "zoom", "zoom: close, fine, overview (Z goes back)", zooming)]
        if pan:
            panning = directions(self.pan, VI) | on("f", self.follow)
            panning |= on("up", self.pan, (0, -1)) | on("down", self.pan, (0, 1))
            keys.append(Key("hjkl f", "", "pan; follow the action again", panning))
        return keys

    def heat_key(self, maze: Callable[[], Space]) -> Key:
        return key("m", "", "heat map: how far each cell is from the start", self.toggle_heat, maze)

    def zoom(self, by: int) -> None:
        for camera in self.cameras:
            camera.turn(by)

    def pan(self, way: Cell) -> None:
        for camera in self.cameras:
            camera.pan(*way)

    def follow(self) -> None:
        for camera in self.cameras:
            camera.following = True

    def toggle_heat(self, find_maze: Callable[[], Space]) -> None:
        def keep(far: "array[int]") -> None:
            self.heat = boards.heat(far), far

        if self.heat:
            self.heat = None
        else:
            maze = as_maze(find_maze())
            dialogs.work(self.app, "Measuring", lambda: measure.distances(maze, maze.start), keep)

    def heated(self, board: AnyBoard) -> AnyBoard:
        if not (self.heat and isinstance(board, Board)):
            return board
        return boards.heated(board, *self.heat)

    def legend(self, usual: panels.Legend) -> panels.Legend:
        return panels.heat_legend("near the start", "far from it") if self.heat else usual
