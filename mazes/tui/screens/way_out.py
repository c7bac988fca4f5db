"""The screen after the player gives up: a search from their cell for the cheapest way out."""

from collections.abc import Callable

from mazes.core.maze import has_terrain
from mazes.recording.timeline import Timeline
from mazes.render.palette import ILL, WELL
from mazes.render.text import Frame, Row
from mazes.running import catalog
from mazes.tui.app import App, Screen
from mazes.tui.destinations import To
from mazes.tui.keys import Key, key
from mazes.tui.scene import Scene
from mazes.tui.widgets.playback import PlaybackScreen
from mazes.tui.widgets.run import BOTTOM_LINES, RunView


class WayOut(PlaybackScreen):
    bottom_lines = BOTTOM_LINES

    def __init__(self, app: App, scene: Scene, again: Callable[[Screen], None]) -> None:
        assert scene.maze
        self.scene, self.again = scene, again
        self.solver = catalog.find("solver", "dijkstra" if has_terrain(scene.maze) else "bfs")
        self.timeline = Timeline(self.solver, scene.maze)
        self.run = RunView(app, self.timeline, None)
        super().__init__(app, self.run.playback)
        self.playback.chosen = max(15, self.playback.estimate // 4)

    def keys(self) -> list[Key]:
        return [
            key("p", "again", "play this maze again", self.again, self),
            key("n", "new", "play a new maze", self.app.go, To.PLAY, self.scene.fresh(), self),
            key("M", "menu", "the menu", self.app.go, To.HOME),
            *self.run.keys([]),
        ]

    def result(self) -> Row:
        solution = self.timeline.ending.solution
        return [(self.timeline.moment().text, WELL if solution and solution.path else ILL)]

    def draw(self, frame: Frame) -> None:
        self.run.draw(frame, self.result)
        self.header(frame, f"The way out, by {self.solver.title}", self.run.status(frame.width))
