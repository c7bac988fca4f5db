"""The screen that runs every algorithm on many mazes, and shows a table of their figures."""

from functools import partial

from mazes.lab import compare, figures, series
from mazes.making.recipe import Recipe
from mazes.render.text import Frame
from mazes.running.algorithm import Kind
from mazes.tui.app import App, Screen
from mazes.tui.keys import Key, key
from mazes.tui.scene import Scene
from mazes.tui.widgets import dialogs
from mazes.tui.widgets.page import Page


class Comparison(Screen):
    def __init__(self, app: App, scene: Scene, kind: Kind, recipe: Recipe) -> None:
        super().__init__(app)
        self.scene, self.kind = scene, kind
        self.page = Page()
        own = scene.solver if kind == "solver" else recipe.generator
        if kind == "generator":
            recipe = recipe._replace(obstacles=None)
        if scene.maze and kind == "solver":
            self.series = series.of_maze(scene.maze, scene.file)
        else:
            self.series = series.of_seeds(kind, recipe, compare.RUNS)
        names = self.series.everyone
        if isinstance(own, str) and own not in (*names, "manual"):
            names.append(own)
        self.summary = figures.summarise(compare.runs(self.series, names))

    def keys(self) -> list[Key]:
        other: Kind = "generator" if self.kind == "solver" else "solver"
        switch = partial(start, self.app, self.scene, self, other)
        return [
            key("tab", f"{other}s", f"compare the {other}s", switch),
            key("n", "new", "new mazes", start, self.app, self.scene.fresh(), self, self.kind),
            self.page.key()._replace(word=""),
        ]

    def draw(self, frame: Frame) -> None:
        rows = figures.table(self.summary, self.series, frame.width - 2)
        self.header(frame, f"Compare {self.kind}s", self.page.draw(frame, rows))


def start(app: App, scene: Scene, instead: Screen | None = None, kind: Kind = "solver") -> None:
    build = partial(Comparison, app, scene, kind, scene.recipe.settle())
    dialogs.work(app, "Comparing", build, partial(app.push, instead=instead))
