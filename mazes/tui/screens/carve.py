"""The screen that shows a generator at work. When the maze is finished, the solver begins."""

from functools import cached_property, partial

from mazes.core.errors import MazeError
from mazes.core.graph import Graph
from mazes.core.maze import Maze, Space, as_maze
from mazes.making.recipe import Recipe, describe
from mazes.recording.timeline import Timeline
from mazes.render import board as boards
from mazes.render.palette import ILL, WELL
from mazes.render.text import Frame, Row
from mazes.render.zoom import fitted
from mazes.running import fit, measure
from mazes.tui.app import App, Screen
from mazes.tui.keys import Key, after, key
from mazes.tui.scene import Scene
from mazes.tui.screens import saving, watch
from mazes.tui.screens.algorithm import AlgorithmScreen
from mazes.tui.screens.maze_helpers import with_maze
from mazes.tui.widgets import dialogs
from mazes.tui.widgets.run import areas

_PAUSE = 0.8  # seconds between the carving and the search


class Carve(AlgorithmScreen):
    def __init__(self, app: App, scene: Scene, recipe: Recipe) -> None:
        super().__init__(app, scene._replace(maze=None), Timeline(*recipe.prepare()))
        self.recipe = recipe
        self.finished_at: float | None = None

    def keys(self) -> list[Key]:
        word = "solve" if self.timeline.ended else ""
        return [key("enter", word, "go on to the solver", self.solve), *super().keys()]

    def carve_with(self, generator: str) -> None:
        wanted = self.scene.recipe._replace(generator=generator)
        scene = self.current_scene()._replace(recipe=wanted)
        self.replace_with(Carve(self.app, scene, self.recipe._replace(generator=generator)))

    def next_algorithm(self, by: int) -> None:
        if self.recipe.obstacles is not None:
            raise MazeError("A field of obstacles has no generator to change.")
        self.carve_with(after(fit.able("generator", self.timeline.given), self.algorithm.key, by))

    def solve(self, maze: Space | None = None) -> None:
        search = self.scene.search is not False
        scene = self.current_scene()._replace(maze=maze or self.scene.maze, search=search)
        with_maze(self.app, scene, self.recipe, partial(watch.open_solver, self.app, self))

    def save(self) -> None:
        def maze() -> Space:
            return self.scene.maze or self.recipe.make()

        saving.of_run(self.app, maze, None, self.timeline, self.recipe)

    def tick(self, now: float) -> float | None:
        if self.files.changed():
            self.carve_with(self.algorithm.name)
            self.app.say(f"{self.algorithm.title} was saved: running it again.")
            return 0
        wait = self.files.limit_wait(self.playback.tick(now))
        if not self.timeline.ended or self.timeline.ending.fault:
            self.finished_at = None
            return wait
        if not self.scene.maze:
            complete = partial(
                self.recipe.finish,
                as_maze(self.timeline.maze).copy(),
                self.algorithm,
                self.timeline.seed,
            )
            dialogs.work(self.app, "Finishing", complete, self.keep)
            return 0
        self.finished_at = self.finished_at or now
        if self.scene.search is None or self.playback.paused or self.playback.direction < 0:
            return wait
        if now >= self.finished_at + _PAUSE:
            self.solve()
        return _PAUSE / 4

    def keep(self, maze: Maze) -> None:
        self.scene = self.scene._replace(maze=maze)
        self.app.latest = maze, None

    @cached_property
    def result(self) -> Row:
        if self.algorithm.from_user and (why := measure.imperfection(as_maze(self.timeline.maze))):
            return [(f"Finished, but {why}", ILL)]
        return [("The maze is finished", WELL)]

    def draw(self, frame: Frame) -> None:
        finished = self.timeline.ended and self.scene.maze
        self.run.draw(
            frame, lambda: self.result, boards.answered(finished, None) if finished else None
        )
        title = f"{self.algorithm.title} · {describe(self.timeline.maze)} · seed {self.recipe.seed}"
        self.header(frame, title, self.run.status(frame.width))


def start(app: App, scene: Scene, instead: Screen | None = None) -> None:
    """Begin with the generator if there is a maze to make and the scene asks to see that."""
    if scene.carve and not scene.maze and scene.recipe.shape != Graph.shape:
        recipe = fitted(scene.recipe, areas(app.size)[0], app.display)
        build = partial(Carve, app, scene, recipe)
        dialogs.work(app, "Preparing", build, partial(app.push, instead=instead))
    else:
        watch.start(app, scene, instead)
