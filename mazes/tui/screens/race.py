"""A race of solvers on one maze, or of generators."""

from functools import partial

from mazes.making.recipe import Recipe, describe
from mazes.render import text
from mazes.render.camera import FINE, capacity
from mazes.render.palette import ILL
from mazes.render.text import Area, Frame, Row
from mazes.render.zoom import fitted
from mazes.tui.app import App, Screen
from mazes.tui.keys import Click, Key, key
from mazes.tui.scene import Scene
from mazes.tui.screens import saving, stage
from mazes.tui.widgets import dialogs
from mazes.tui.widgets.race import RaceView, layouts


class Racing(Screen):
    def __init__(self, app: App, scene: Scene, recipe: Recipe) -> None:
        super().__init__(app)
        self.scene, self.recipe = scene, recipe
        self.lanes = RaceView(app, scene, recipe)
        self.playback = self.lanes.playback
        self.files = stage.FileWatch(app, self.lanes.runners)
        stage.caution(app, self.lanes.runners, self.lanes.maze)

    def keys(self) -> list[Key]:
        new = key("n", "new", "a new maze", self.new_maze)
        return [*self.playback.keys(), new, *maze_keys(self, self.scene, self.lanes)]

    def new_maze(self) -> None:
        """A player's walk belongs to this maze, and so is left behind."""
        named = tuple(each for each in self.scene.racers if isinstance(each, str))
        start(self.app, self.scene.fresh()._replace(racers=named, speed=self.playback.chosen), self)

    def close(self) -> None:
        self.lanes.race.close()

    def cover(self) -> None:
        self.playback.stop_clock()

    def click(self, click: Click) -> None:
        self.playback.click(click)

    def tick(self, now: float) -> float | None:
        if self.files.changed():
            self.app.push(Racing(self.app, self.scene, self.recipe), self)
            return 0
        return self.files.sooner(self.playback.tick(now))

    def draw(self, frame: Frame) -> None:
        notes: list[Row] = []
        for lane in self.lanes.race.lanes:
            if lane.ended and (fault := lane.ending.fault):
                notes += [[(line, ILL)] for line in text.wrap(str(fault), frame.width - 2)]
        self.kept = self.lanes.draw(frame, notes)
        title = self.scene.title or f"{describe(self.lanes.maze)} · seed {self.recipe.seed}"
        self.header(frame, f"Race on {title}", self.playback.status())


def maze_keys(screen: Screen, scene: Scene, lanes: RaceView) -> list[Key]:
    """For looking at a race's maze, saving it, and taking it elsewhere."""
    save = key("x", "save", "save the race or its maze", saving.of_race, screen.app, lanes)
    keys = [*lanes.view.keys(), save]
    if lanes.race.solving:
        keys.append(lanes.view.heat_key(lambda: lanes.maze))
        keys.append(stage.way_keys(screen.app, lambda: scene, screen, "ope"))
    return keys


def start(app: App, scene: Scene, instead: Screen | None = None) -> None:
    def cells(pane: Area) -> int:
        return min(capacity(pane, FINE, app.display))

    pane = max((panes[0] for panes in layouts(app.size, len(scene.racers) or 3)), key=cells)
    recipe = fitted(scene.recipe, pane, app.display, FINE)
    build, show = partial(Racing, app, recipe=recipe), partial(app.push, instead=instead)
    if scene.race_generators:
        dialogs.work(app, "Preparing", partial(build, scene._replace(maze=None, file="")), show)
    else:
        stage.with_maze(app, scene, recipe, build, show)
