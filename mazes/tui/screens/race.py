"""The screen that shows a race: of solvers on one maze, or of generators."""

from functools import partial

from mazes.core.graph import Graph
from mazes.making.recipe import Recipe, describe
from mazes.render import text
from mazes.render.camera import FINE, capacity
from mazes.render.palette import ILL
from mazes.render.text import Area, Frame, Row
from mazes.render.zoom import fitted
from mazes.tui.app import App, Screen
from mazes.tui.keys import Key, key
from mazes.tui.scene import Scene
from mazes.tui.screens import saving
from mazes.tui.screens.maze_helpers import FileWatch, build_on_maze, screen_keys, show_warnings
from mazes.tui.widgets import dialogs
from mazes.tui.widgets.playback import PlaybackScreen
from mazes.tui.widgets.race import RaceView, layouts


class RaceScreen(PlaybackScreen):
    """What a plain race and a lesson have in common."""

    def __init__(self, app: App, scene: Scene, recipe: Recipe) -> None:
        self.lanes = RaceView(app, scene, recipe)
        super().__init__(app, self.lanes.playback)
        self.scene, self.recipe = scene, recipe

    def race_keys(self, new_maze: Key) -> list[Key]:
        save = key("x", "save", "save the race or its maze", saving.of_race, self.app, self.lanes)
        keys = [*self.playback.keys(), new_maze, *self.lanes.view.keys(), save]
        if isinstance(self.lanes.maze, Graph):
            keys.append(screen_keys(self.app, self.first_racers_scene, self, "o"))
        elif self.lanes.race.solving:
            keys.append(self.lanes.view.heat_key(lambda: self.lanes.maze))
            keys.append(screen_keys(self.app, lambda: self.scene, self, "ope"))
        return keys

    def first_racers_scene(self) -> Scene:
        return self.scene._replace(solver=self.lanes.runners[0])

    def close(self) -> None:
        self.lanes.race.close()


class PlainRace(RaceScreen):
    def __init__(self, app: App, scene: Scene, recipe: Recipe) -> None:
        super().__init__(app, scene, recipe)
        self.files = FileWatch(app, self.lanes.runners)
        show_warnings(app, self.lanes.runners, self.lanes.maze)

    def keys(self) -> list[Key]:
        return self.race_keys(key("n", "new", "a new maze", self.new_maze))

    def new_maze(self) -> None:
        """A player's walk fits only this maze, so it leaves the race."""
        named = tuple(racer for racer in self.scene.racers if isinstance(racer, str))
        start(self.app, self.scene.fresh()._replace(racers=named, speed=self.playback.chosen), self)

    def tick(self, now: float) -> float | None:
        if self.files.changed():
            self.app.push(PlainRace(self.app, self.scene, self.recipe), self)
            return 0
        return self.files.limit_wait(self.playback.tick(now))

    def draw(self, frame: Frame) -> None:
        notes: list[Row] = []
        for lane in self.lanes.race.lanes:
            if lane.ended and (fault := lane.ending.fault):
                notes += [[(line, ILL)] for line in text.wrap(str(fault), frame.width - 2)]
        self.bottom_lines = self.lanes.draw(frame, notes)
        title = self.scene.title or f"{describe(self.lanes.maze)} · seed {self.recipe.seed}"
        self.header(frame, f"Race on {title}", self.playback.status())


def start(app: App, scene: Scene, instead: Screen | None = None) -> None:
    def cells(pane: Area) -> int:
        return min(capacity(pane, FINE, app.display))

    pane = max((panes[0] for panes in layouts(app.size, len(scene.racers) or 3)), key=cells)
    recipe = fitted(scene.recipe, pane, app.display, FINE)
    build, show = partial(PlainRace, app, recipe=recipe), partial(app.push, instead=instead)
    if scene.race_generators:
        dialogs.work(app, "Preparing", partial(build, scene._replace(maze=None, file="")), show)
    else:
        build_on_maze(app, scene, recipe, build, show)
