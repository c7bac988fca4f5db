"""The screen that compares a player's walk, as a heat map of time spent, with the best route."""

from array import array
from math import isqrt

from mazes.core.errors import count
from mazes.core.maze import has_terrain, index_of
from mazes.game.rules import Game
from mazes.render import board as boards
from mazes.render import palette, panels
from mazes.render.camera import Camera
from mazes.render.text import Area, Frame
from mazes.tui.app import App, Screen
from mazes.tui.keys import Key, key
from mazes.tui.widgets.maze import MazeView

_LINGERING = 4000  # milliseconds on a cell; a walk with no such stop has no hot cell


class WalkReview(Screen):
    def __init__(self, app: App, game: Game, onward: list[Key]) -> None:
        super().__init__(app)
        self.onward, maze = onward, game.maze
        self.view = MazeView(app, Camera(), Camera())
        times = array("I", [0]) * len(game.looks)
        for cell, milliseconds in game.lingered.items():
            times[index_of(maze, cell)] = isqrt(milliseconds)  # or one long stop hides the rest
        times[index_of(maze, maze.goal)] = 1
        yours, best = (
            f"cost {cost:,}" if has_terrain(maze) else count(int(cost), "move")
            for cost in (game.cost, game.best.cost or 0)
        )
        self.sides = {
            f"Your walk: {yours}": boards.still(maze, under=boards.heat(times, isqrt(_LINGERING))),
            f"The best route: {best}": boards.still(maze, game.best.path),
        }

    def keys(self) -> list[Key]:
        return [*self.onward, *self.view.keys(), key("m", "", "close the heat map", self.leave)]

    def draw(self, frame: Frame) -> None:
        wide = frame.width // 2
        for side, (title, board) in enumerate(self.sides.items()):
            camera, left = self.view.cameras[side], side * wide
            camera.draw(frame, Area(left, 2, wide - 1, frame.height - 4), board)
            indent = max(0, wide - len(title)) // 2
            frame.put(left + indent, camera.place.y - 1, [(title, palette.BOLD)], wide)
        self.header(frame, "Your walk", [])
        entries = [*panels.heat_legend("passed through", "lingered"), (palette.PATH, "route")]
        frame.put(1, frame.height - 2, panels.legend(entries, frame.display, frame.width - 2))
