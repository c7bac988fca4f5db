"""The settings that the menus change, and the menu entries for them."""

import os
from collections.abc import Callable
from functools import partial
from typing import Any

from mazes.core.errors import MazeError
from mazes.core.graph import Graph
from mazes.core.maze import Maze, Space, with_moves
from mazes.making.recipe import Recipe, parse_size, size_name
from mazes.running import catalog, fit, options
from mazes.running.algorithm import Kind
from mazes.running.catalog import TITLES
from mazes.solvers import GRAPH_SOLVERS, SOLVERS
from mazes.tui.app import App
from mazes.tui.keys import after
from mazes.tui.scene import PreviewSource, Scene
from mazes.tui.screens import browse
from mazes.tui.widgets.dialogs import Prompt
from mazes.tui.widgets.menu import Entry, Menu

_SIZES = [(10, 6), (39, 14), (100, 60), (300, 200), (1000, 1000)]
_RINGS = [(n, n) for n in (5, 10, 25, 100)]


def title_of(kind: Kind, name: str) -> str:
    return os.path.basename(name) if catalog.is_file(name) else catalog.find(kind, name).title


def explanation(kind: Kind, name: str) -> list[str]:
    if catalog.is_file(name):
        return [f"Your own {kind}.", name]
    algorithm = catalog.find(kind, name)
    if keys := " and ".join(options.offered(algorithm.function)):
        return [*algorithm.explanation, f"Options: {keys}."]
    return algorithm.explanation


class Settings:
    def __init__(self, app: App, scene: Scene) -> None:
        self.app, self.scene = app, scene

    def get(self, field: str) -> Any:
        return getattr(self.scene.recipe if field in Recipe._fields else self.scene, field)

    def set(self, field: str, value: Any) -> None:
        scene, recipe = self.scene, self.scene.recipe
        if field == "moves":
            self.set_moves(value == 8, cut_corners=False)
        elif field == "cut_corners":
            self.set_moves(True, value)
        elif field in Recipe._fields:  # which asks for a new maze, in place of one that was opened
            if field == "shape":
                size = None if "circle" in (value, recipe.shape) else recipe.size
                recipe = recipe._replace(size=size, moves=None, cut_corners=False)
            recipe = recipe._replace(**{field: value})
            self.scene = scene._replace(recipe=recipe, maze=None, file="")
            self.app.latest = None
        else:
            self.scene = scene._replace(**{field: value})

    def set_moves(self, diagonal: bool, cut_corners: bool) -> None:
        recipe, maze = self.scene.recipe, self.scene.maze
        if diagonal and (shape := (maze or recipe).shape) != "square":
            raise MazeError(f"A {shape} maze has no diagonal moves. Choose the square shape first.")
        recipe = recipe._replace(moves=8 if diagonal else None, cut_corners=cut_corners)
        if isinstance(maze, Maze):
            maze = with_moves(maze, recipe.moves or 4, cut_corners)
        self.scene = self.scene._replace(recipe=recipe, maze=maze)

    def take_maze(self, maze: Space, file: str) -> None:
        recipe = self.scene.recipe
        self.scene = self.scene._replace(maze=maze, file=file)
        if isinstance(maze, Graph) or self.scene.solver in GRAPH_SOLVERS:
            self.scene = self.scene._replace(solver=fit.usual_solver(maze))
        diagonal = recipe.moves == 8 and maze.shape == "square"
        self.set_moves(diagonal, diagonal and recipe.cut_corners)
        self.app.latest = maze, None

    def preview(self, show: str = "still", **changes: Any) -> PreviewSource:
        """The scene's maze, or one like it that fits the preview."""
        if self.scene.maze and not changes:
            return PreviewSource(self.scene.maze, show)
        return PreviewSource(self.scene.recipe._replace(size=None, seed=7, **changes), show)

    def preview_of(self, kind: Kind, name: str) -> PreviewSource:
        return self.preview(name) if kind == "solver" else self.preview("carve", generator=name)

    def setting(
        self, label: str, field: str, values: dict[Any, str], *about: str, show: str = "still"
    ) -> Entry:
        """An entry whose value goes through `values`, by the arrow keys or by Enter."""
        now = self.get(field)

        def change(by: int) -> None:
            self.set(field, after(list(values), now, by))

        shown = values.get(now) or str(getattr(now, "name", now))
        return Entry(label, list(about), partial(change, 1), self.preview(show), shown, change)

    def typed(self, entry: Entry, field: str, parse: Callable[[str], Any], hint: str) -> Entry:
        """Make an entry ask for its value on Enter. An empty answer means the default."""

        def ask() -> None:
            def accept(text: str) -> None:
                self.set(field, None if text in ("", "fit", "random") else parse(text))

            self.app.push(Prompt(self.app, entry.label, hint, "", accept))

        return entry._replace(choose=ask)

    def titles(self, kind: Kind) -> dict[str, str]:
        """The algorithms to offer."""
        if kind == "generator":
            return TITLES[kind]
        if isinstance(self.scene.maze, Graph):
            return {name: TITLES[kind][name] for name in fit.able(kind, self.scene.maze)}
        return SOLVERS | {"manual": "Arrow keys"}

    def algorithm(self, kind: Kind) -> Entry:
        name = self.get(kind)
        titles = self.titles(kind)
        entry = self.setting(kind.title(), kind, titles)
        about, preview = explanation(kind, name), self.preview_of(kind, name)
        value = titles.get(name) or title_of(kind, name)
        listing = partial(self.list_algorithms, kind, titles)
        return entry._replace(about=about, preview=preview, choose=listing, value=value)

    def list_algorithms(self, kind: Kind, titles: dict[str, str]) -> None:
        def pick(name: str) -> None:
            self.set(kind, name)
            self.app.pop()

        def take(path: str, close: Callable[[], None]) -> None:
            if not catalog.is_file(path):
                raise MazeError("That is not a .py file. Choose one that is.")
            catalog.find(kind, path)
            close()
            pick(path)

        entries = []
        for name, title in titles.items():
            about = explanation(kind, name)
            entries.append(
                Entry(title, about, partial(pick, name), self.preview_of(kind, name), name)
            )
        about = [f"Watch a {kind} that you wrote.", f"To start one: mazes new {kind} mine.py"]
        own = partial(browse.start, self.app, f"Your {kind}", take)
        entries.append(Entry("Your own .py file…", about, own, heading=""))
        key = self.get(kind).partition(":")[0]
        at = list(titles).index(key) if key in titles else len(titles)
        self.app.push(Menu(self.app, f"{kind.title()}s", lambda: entries, at))

    def size(self) -> Entry:
        about, hint, sizes = "Width and height, in cells.", "Like 30x20.", _SIZES
        shape = "circle" if self.get("shape") == "circle" else "square"
        if shape == "circle":
            about, hint, sizes = "The number of rings.", "Like 12.", _RINGS
        values = {None: "fit"} | {size: size_name(shape, *size) for size in sizes}
        how = "Fit fills the window. Enter types one."
        entry = self.setting("Size", "size", values, about, how)
        if size := self.get("size"):
            entry = entry._replace(value=size_name(shape, *size))
        return self.typed(entry, "size", parse_size, f"{hint} Leave it empty to fit the window.")
