"""Watching a generator. Once it has finished, the scene gains its maze and the search begins."""

from functools import cached_property, partial

from mazes.core.errors import MazeError
from mazes.core.maze import Maze
from mazes.making.recipe import Recipe, describe
from mazes.recording.timeline import Timeline
from mazes.render import board as boards
from mazes.render.palette import ILL, WELL
from mazes.render.text import Frame, Row
from mazes.render.zoom import fitted
from mazes.running import fit, measure
from mazes.tui.app import App, Screen
from mazes.tui.destinations import To
from mazes.tui.keys import Click, Key, after, key, on
from mazes.tui.scene import Scene
from mazes.tui.screens import saving, stage, watch
from mazes.tui.screens.place import Ends
from mazes.tui.widgets import dialogs
from mazes.tui.widgets.run import KEPT, RunView, areas

_BREATH = 0.8  # seconds between the carving and the search


class Carve(Screen):
    kept = KEPT

    def __init__(self, app: App, scene: Scene, recipe: Recipe) -> None:
        super().__init__(app)
        self.scene, self.recipe = scene._replace(maze=None), recipe
        self.timeline = Timeline(*recipe.prepare())
        self.algorithm = self.timeline.algorithm
        self.run = RunView(app, self.timeline, scene.speed)
        self.ends = Ends(self.run, self.finished_maze, self.go_on)
        self.files = stage.FileWatch(app, [self.algorithm])
        self.finished_at: float | None = None

    def keys(self) -> list[Key]:
        tabbing = on("tab", self.next, 1) | on("shift-tab", self.next, -1)
        onward = [
            Key("tab", "generator", "the next generator", tabbing),
            key("n", "new", "a new maze", start, self.app, self.as_now().fresh(), self),
        ]
        return [
            key("enter", "solve" if self.timeline.ended else "", "go on to the solver", self.go_on),
            *self.run.keys(onward),
            key("d", "debug", "debug it from here", self.app.go, To.DEBUG_WATCHED, self.timeline),
            key("x", "save", "save the maze, a picture, a GIF or a web page", self.save),
            self.run.view.heat_key(self.finished_maze),
            self.ends.key(),
            stage.way_keys(self.app, self.finished_scene, self, "pve"),
        ]

    def as_now(self) -> Scene:
        return self.scene._replace(speed=self.run.playback.chosen)

    def finished_maze(self) -> Maze:
        if not self.scene.maze:
            raise MazeError("The maze isn't finished yet. Press End to skip ahead.")
        return self.scene.maze

    def finished_scene(self) -> Scene:
        return self.as_now()._replace(maze=self.finished_maze())

    def close(self) -> None:
        self.timeline.close()

    def cover(self) -> None:
        self.run.playback.stop_clock()

    def again(self, generator: str) -> None:
        scene = self.as_now()._replace(recipe=self.scene.recipe._replace(generator=generator))
        screen = Carve(self.app, scene, self.recipe._replace(generator=generator))
        screen.run.look_like(self.run)
        self.app.push(screen, self)

    def next(self, by: int) -> None:
        if self.recipe.obstacles is not None:
            raise MazeError("A field of obstacles has no generator to change.")
        self.again(after(fit.able("generator", self.timeline.given), self.algorithm.key, by))

    def go_on(self, maze: Maze | None = None) -> None:
        search = self.scene.search is not False
        scene = self.as_now()._replace(maze=maze or self.scene.maze, search=search)
        solve = partial(watch.search, self.app, self)
        stage.with_maze(self.app, scene, self.recipe, lambda made: made, solve)

    def click(self, click: Click) -> None:
        if not self.run.playback.click(click) and self.scene.maze:
            self.ends.click(click)

    def save(self) -> None:
        saving.start(
            self.app,
            lambda: self.scene.maze or self.recipe.make(),
            None,
            self.timeline,
            self.recipe,
        )

    def tick(self, now: float) -> float | None:
        if self.files.changed():
            self.again(self.algorithm.name)
            self.app.say(f"{self.algorithm.title} was saved: running it again.")
            return 0
        playback = self.run.playback
        wait = self.files.sooner(playback.tick(now))
        if not self.timeline.ended or self.timeline.ending.fault:
            self.finished_at = None
            return wait
        if not self.scene.maze:
            complete = partial(
                self.recipe.finish, self.timeline.maze.copy(), self.algorithm, self.timeline.seed
            )
            dialogs.work(self.app, "Finishing", complete, self.keep)
            return 0
        self.finished_at = self.finished_at or now
        if self.scene.search is None or playback.paused or playback.direction < 0:
            return wait
        if now >= self.finished_at + _BREATH:
            self.go_on()
        return _BREATH / 4

    def keep(self, maze: Maze) -> None:
        self.scene = self.scene._replace(maze=maze)
        self.app.latest = maze, None

    @cached_property
    def result(self) -> Row:
        if self.algorithm.from_user and (why := measure.imperfection(self.timeline.maze)):
            return [(f"Finished, but {why}", ILL)]
        return [("The maze is finished", WELL)]

    def draw(self, frame: Frame) -> None:
        finished = self.timeline.ended and self.scene.maze
        self.run.draw(frame, lambda: self.result, boards.still(finished) if finished else None)
        title = f"{self.algorithm.title} · {describe(self.timeline.maze)} · seed {self.recipe.seed}"
        self.header(frame, title, self.run.status(frame.width))


def start(app: App, scene: Scene, instead: Screen | None = None) -> None:
    recipe = fitted(scene.recipe, areas(app.size)[0], app.display)
    build = partial(Carve, app, scene, recipe)
    dialogs.work(app, "Preparing", build, partial(app.push, instead=instead))


def start_watching(app: App, scene: Scene, instead: Screen | None = None) -> None:
    """From the carving, if there is a maze to be made and the scene shows that."""
    if scene.carve and not scene.maze:
        start(app, scene, instead)
    else:
        watch.start(app, scene, instead)
