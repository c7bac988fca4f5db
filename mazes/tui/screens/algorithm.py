"""The base of the two screens that show one algorithm at work: a solver's and a generator's."""

from mazes.core.errors import MazeError
from mazes.core.graph import Graph
from mazes.core.maze import Space
from mazes.recording.timeline import Timeline
from mazes.tui.app import App
from mazes.tui.destinations import To
from mazes.tui.keys import Click, Key, both_ways, key
from mazes.tui.scene import Scene
from mazes.tui.screens.maze_helpers import FileWatch, screen_keys
from mazes.tui.screens.move_end import EndMover
from mazes.tui.widgets.playback import PlaybackScreen
from mazes.tui.widgets.run import BOTTOM_LINES, RunView


class AlgorithmScreen(PlaybackScreen):
    bottom_lines = BOTTOM_LINES

    def __init__(self, app: App, scene: Scene, timeline: Timeline) -> None:
        self.run = RunView(app, timeline, scene.speed)
        super().__init__(app, self.run.playback)
        self.scene, self.timeline, self.algorithm = scene, timeline, timeline.algorithm
        self.ends = EndMover(self.run, self.finished_maze, self.solve)
        self.files = FileWatch(app, [self.algorithm])

    def next_algorithm(self, by: int) -> None:
        raise NotImplementedError

    def solve(self, maze: Space) -> None:
        """Go on to watch the solver on this maze."""
        raise NotImplementedError

    def save(self) -> None:
        raise NotImplementedError

    def keys(self) -> list[Key]:
        kind, new = self.algorithm.kind, self.current_scene().fresh()
        tabbing = both_ways("shift-tab", "tab", self.next_algorithm)
        onward = [
            Key("tab", kind, f"the next {kind}", tabbing),
            key("n", "new", "a new maze", self.app.go, To.WATCH, new, self),
        ]
        is_graph = isinstance(self.timeline.given, Graph)
        if not is_graph:
            walk = screen_keys(self.app, self.finished_scene, self, "p")
            if self.timeline.ended and not self.run.view.camera.leaves_out:
                walk = walk._replace(word="walk it")
            onward.insert(0, walk)
        return [
            *self.run.keys(onward),
            key("d", "debug", "debug it from here", self.app.go, To.DEBUG_WATCHED, self.timeline),
            key("x", "save", "save the maze, a picture, a GIF or a web page", self.save),
            *([] if is_graph else [self.run.view.heat_key(self.finished_maze)]),
            self.ends.key(),
            screen_keys(self.app, self.finished_scene, self, "v" if is_graph else "ve"),
        ]

    def current_scene(self) -> Scene:
        return self.scene._replace(speed=self.playback.chosen)

    def finished_maze(self) -> Space:
        if not self.scene.maze:
            raise MazeError("The maze isn't finished yet. Press End to skip ahead.")
        return self.scene.maze

    def finished_scene(self) -> Scene:
        return self.current_scene()._replace(maze=self.finished_maze())

    def replace_with(self, screen: "AlgorithmScreen") -> None:
        """Show another run, with the same zoom and the same panels."""
        screen.run.view.cameras, screen.run.code_only = self.run.view.cameras, self.run.code_only
        screen.run.table_only = self.run.table_only and isinstance(screen.timeline.given, Graph)
        self.app.push(screen, self)

    def click(self, click: Click) -> None:
        if not self.playback.click(click) and self.scene.maze:
            self.ends.click(click)

    def close(self) -> None:
        self.timeline.close()
