"""A short animation of a level's maze being made, before the game starts. Any key skips it."""

from datetime import date

from mazes.game.levels import Level, daily
from mazes.recording.timeline import Timeline
from mazes.render import board as boards
from mazes.render.camera import Camera
from mazes.render.palette import BOLD, FAINT
from mazes.render.text import Frame
from mazes.tui.app import FRAME, App, Screen
from mazes.tui.keys import Key, key
from mazes.tui.scene import Scene
from mazes.tui.screens import play
from mazes.tui.widgets.game import area_of

_SECONDS = 1.5


class LevelIntro(Screen):
    def __init__(self, app: App, level: Level) -> None:
        super().__init__(app)
        self.level = level
        generator, blank, seed = level.recipe.prepare()
        # Under fog, seeing the real maze carved would give it away.
        self.timeline = Timeline(generator, blank, seed + 1 if level.fog else seed)
        self.timeline.read_ahead(float("inf"))
        self.camera = Camera()
        self.began: float | None = None

    def keys(self) -> list[Key]:
        return [key("any key", "skip", "skip to the game", self.finish)]

    def press(self, name: str) -> None:
        if name in ("q", "esc", "?"):
            super().press(name)
        else:
            self.finish()

    def finish(self) -> None:
        level = self.level
        scene = Scene(level.recipe, fog=level.fog, rival=level.rival)
        play.start(self.app, scene, self, level)

    def tick(self, now: float) -> float | None:
        self.began = now if self.began is None else self.began
        self.timeline.seek(self.timeline.recorded * (now - self.began) / _SECONDS)
        if self.timeline.ended:
            self.finish()
        return FRAME

    def draw(self, frame: Frame) -> None:
        frame.display = frame.display._replace(land=self.level.land)
        area = area_of((frame.width, frame.height))
        board = boards.of_cursor(self.timeline)._replace(tokens=[])  # here, @ means the player
        self.camera.draw(frame, area, board)
        maker = f"built by {self.timeline.algorithm.title}"
        if self.level.fog:
            maker = f"one like it, {maker}"
        self.header(frame, self.level.title, [(maker, FAINT)])
        frame.put(1, frame.height - 2, [(self.level.tip, BOLD)])


def start(app: App, level: Level | None = None, instead: Screen | None = None) -> None:
    app.push(LevelIntro(app, level or daily(date.today())), instead)
