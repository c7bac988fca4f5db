"""The menu of example graphs, each with an algorithm that fits it."""

from functools import partial

from mazes.core.graph import Graph
from mazes.lab.examples import EXAMPLES
from mazes.making.recipe import Recipe
from mazes.running import catalog, fit
from mazes.tui.app import App
from mazes.tui.destinations import To
from mazes.tui.keys import after
from mazes.tui.scene import PreviewSource, Scene
from mazes.tui.widgets.menu import Entry, Menu

_RANDOM = "A random graph", "Points that are joined by roads that don't cross. n makes another."


class Graphs(Menu):
    def __init__(self, app: App, scene: Scene) -> None:
        super().__init__(app, "Graphs", self.list_entries, width=40)
        recipe = Recipe(shape=Graph.shape)
        scene = Scene(recipe, speed=scene.speed)
        self.scenes = {
            (it.name, it.about): scene._replace(maze=it.graph(), solver=it.solver)
            for it in EXAMPLES
        }
        self.scenes[_RANDOM] = scene._replace(maze=recipe.build(), solver="astar")

    def list_entries(self) -> list[Entry]:
        entries = []
        for key, scene in self.scenes.items():
            assert scene.maze
            solver = catalog.find("solver", scene.solver)
            about = [
                f"{solver.title}: {solver.explanation[0]}".replace("cells", "vertices").replace(
                    "cell", "vertex"
                ),
                key[1],
            ]
            watch, change = partial(self.app.go, To.WATCH, scene), partial(self.change, key)
            preview = PreviewSource(scene.maze, solver.name)
            entries.append(Entry(key[0], about, watch, preview, solver.name, change))
        return entries

    def change(self, key: tuple[str, str], by: int) -> None:
        scene = self.scenes[key]
        assert scene.maze
        solver = after(fit.able("solver", scene.maze), scene.solver, by)
        self.scenes[key] = scene._replace(solver=solver)


def start(app: App, scene: Scene) -> None:
    app.push(Graphs(app, scene))
