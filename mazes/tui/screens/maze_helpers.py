"""Helpers for screens that show a maze: making it, changing solver, and noticing saved files."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from mazes.core.errors import MazeError
from mazes.core.maze import Space
from mazes.making.recipe import Recipe
from mazes.running import catalog, fit
from mazes.running.algorithm import Algorithm
from mazes.tui.app import App, Screen
from mazes.tui.destinations import To
from mazes.tui.keys import Commands, Key, after
from mazes.tui.scene import Scene
from mazes.tui.widgets import dialogs
from mazes.user_code.watching import SaveWatcher

T = TypeVar("T")

_SCREENS = {
    "o": ("watch", To.WATCH),
    "p": ("play", To.PLAY),
    "v": ("race", To.RACE),
    "e": ("edit", To.EDIT),
}
_POLL = 0.3  # seconds between looks at a user's file


def build_on_maze(
    app: App, scene: Scene, recipe: Recipe, build: Callable[[Scene], T], then: Callable[[T], object]
) -> None:
    """Make the scene's maze if it has none, and build something on it, while keys still work."""
    dialogs.work(
        app, "Generating", lambda: build(scene._replace(maze=scene.maze or recipe.build())), then
    )


def with_maze(app: App, scene: Scene, recipe: Recipe, then: Callable[[Scene], object]) -> None:
    """Make the scene's maze if it has none, and pass the scene on."""
    build_on_maze(app, scene, recipe, lambda made: made, then)


def next_solver(app: App, current: Algorithm, maze: Space, by: int) -> str:
    """The next that can solve the maze. A user's file, or one with options, joins the list."""
    if current.options or catalog.is_file(current.name):
        app.own_solvers[current.name] = current
    names = fit.able("solver", maze)
    for name, solver in app.own_solvers.items():
        with suppress(MazeError):
            fit.check(solver, maze)
            names.append(name)
    return after(names, current.name, by)


def show_warnings(app: App, solvers: list[Algorithm], maze: Space) -> None:
    for solver in solvers:
        if warning := fit.caution(solver, maze):
            app.say(warning)


def screen_keys(app: App, scene: Callable[[], Scene], instead: Screen | None, letters: str) -> Key:
    """The keys that open this maze in other screens."""

    def take(letter: str) -> None:
        app.go(_SCREENS[letter][1], scene()._replace(search=True, race_generators=False), instead)

    commands: Commands = {letter: partial(take, letter) for letter in letters}
    about = ", ".join(_SCREENS[letter][0] for letter in letters)
    return Key(" ".join(letters), "", f"{about} this maze", commands)


class FileWatch:
    """Notices when the user saves an algorithm's file, or a file that it imports."""

    def __init__(self, app: App, running: list[Algorithm]) -> None:
        self.app, self._watcher = app, SaveWatcher()
        own = [algorithm for algorithm in running if algorithm.in_child]
        self._paths = [path for algorithm in own for path in (algorithm.file, *algorithm.helpers)]
        self._watcher.any_saved(self._paths)

    def changed(self) -> bool:
        if saved := self._watcher.any_saved(self._paths):
            self.app.message = None
        return saved

    def limit_wait(self, wait: float | None) -> float | None:
        """How long a screen may sleep and still notice."""
        if not self._paths:
            return wait
        return _POLL if wait is None else min(wait, _POLL)
