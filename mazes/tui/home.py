"""The first menu, and the lists that it leads to."""

from collections.abc import Callable
from functools import partial

from mazes import algorithms, measure
from mazes.algorithms import TITLES, Kind
from mazes.errors import MazeError
from mazes.grid import Maze
from mazes.render.palette import STAR
from mazes.render.text import Frame
from mazes.tui.app import App
from mazes.tui.menu import Entry, Menu
from mazes.tui.scene import Scene
from mazes.tui.settings import Settings

_TITLE = [
    "┌─┬─┐ ┌───┐ ╶───┐ ┌───╴ ┌───╴",
    "│ ╵ │ ├───┤ ┌───┘ ├──╴  └───┐",
    "╵   ╵ ╵   ╵ └───╴ └───╴ ╶───┘",
]


class Home(Menu):
    def __init__(self, app: App, scene: Scene) -> None:
        super().__init__(app, "a debugger for graph algorithms", self.list_entries)
        self.settings = Settings(app, scene)

    def draw_banner(self, frame: Frame, spare: int) -> int:
        if spare <= len(_TITLE) or frame.display.ascii:
            return 0
        frame.paste(3, 2, [[(line, STAR)] for line in _TITLE])
        return len(_TITLE) + 1

    def list_entries(self) -> list[Entry]:
        settings, scene = self.settings, self.settings.scene
        still, solver = settings.subject("still"), settings.subject(str(scene.solver))

        def go(label: str, screen: str, *about: str) -> Entry:
            return Entry(label, list(about), partial(self.app.open, screen, scene), still)

        def then(label: str, choose: Callable[[], object], *about: str) -> Entry:
            return Entry(label, list(about), choose, still)

        watch = go(
            "Watch",
            "watch",
            f"See {scene.title} solved." if scene.maze else "See a maze carved, then solved.",
            "Pause and rewind at any step, beside the algorithm's own code and its queue.",
        )
        options = Menu(self.app, "Options", settings.options)
        return [
            watch._replace(subject=solver if scene.maze else settings.subject("carve")),
            go("Play", "play", "Find the way yourself, with the arrow keys."),
            go(
                "Adventure",
                "adventure",
                "Twenty levels, and a maze of the day.",
                "Loops, fog, mud, shapes and a rival, one at a time.",
            ),
            go(
                "Lessons",
                "lessons",
                "Eight questions, each answered by a race.",
                "Why does A* beat BFS? When is DFS wrong? Why Dijkstra?",
            ),
            then("Race", self.choose_racers, "Two to four algorithms, side by side.")._replace(
                subject=solver
            ),
            go(
                "Compare",
                "compare",
                "One race is an anecdote.",
                "Run every solver, or every generator, on a hundred mazes.",
            ),
            then(
                "Edit",
                self.edit,
                "Draw a maze.",
                "The solver's route keeps up as you add walls and mud.",
            ),
            settings.algorithm("generator")._replace(gap=True),
            settings.algorithm("solver"),
            settings.size(),
            then(
                "Options…",
                partial(self.app.push, options),
                "Seed, loops, terrain, shape and ends.",
                "Also speed, what is animated, fog and a rival.",
            ),
            then(
                "Open a file…",
                partial(self.app.open, "browse", "Open", self.open_file, True),
                "Open a maze that you have.",
                "Text, CSV, micromouse, benchmark maps, PNG and more. "
                "Watch, Play, Race and Edit use it until you change the generator or size.",
            )._replace(gap=True, value=scene.title.partition(" · ")[0]),
            then(
                "Save…",
                self.save,
                "Save the latest maze, solved or not.",
                "As JSON, text, CSV, PNG, SVG or PDF.",
            ),
        ]

    def open_file(self, path: str, close: Callable[[], None]) -> None:
        from mazes import formats
        from mazes.tui import dialogs

        def opened(maze: Maze) -> None:
            self.settings.scene = self.settings.scene._replace(maze=maze, file=path)
            self.app.latest, self.at = (maze, None), 0
            close()

        dialogs.work(self.app, "Opening", partial(formats.load, path), opened)

    def save(self) -> None:
        latest = self.app.latest
        maze = (lambda: latest[0]) if latest else self.settings.scene.recipe.make
        self.app.open(
            "saving", maze, lambda made: (latest and latest[1]) or measure.cheapest(made).path
        )

    def edit(self) -> None:
        from mazes.tui.dialogs import Choice

        scene = self.settings.scene
        edit = partial(self.app.open, "edit", scene, None)
        options = {scene.title or "A generated maze": edit, "An empty room": partial(edit, True)}
        self.app.push(Choice(self.app, "Start from", options))

    def choose_racers(self) -> None:
        from mazes.lab.race import DEFAULTS

        settings = self.settings
        kind: Kind = "solver"
        picked = {each: list(names) for each, names in DEFAULTS.items()}

        def switch(_: int = 0) -> None:
            nonlocal kind
            kind = "generator" if kind == "solver" else "solver"

        def toggle(name: str) -> None:
            if name in picked[kind]:
                picked[kind].remove(name)
            elif len(picked[kind]) == 4:
                raise MazeError("Four is the most. Take one out first.")
            else:
                picked[kind].append(name)

        def race() -> None:
            if len(picked[kind]) < 2:
                raise MazeError("A race needs two. Pick another.")
            racers, generators = tuple(picked[kind]), kind == "generator"
            self.app.open(
                "race", settings.scene._replace(racers=racers, race_generators=generators)
            )

        def entries() -> list[Entry]:
            about = [
                "Start the race.",
                "Pick two to four below. They differ most with loops: see Options.",
            ]
            found = [
                Entry("Start", about, race, settings.subject("still")),
                Entry(
                    "Race",
                    ["Solvers on one maze, or generators."],
                    switch,
                    None,
                    f"{kind}s",
                    switch,
                ),
            ]
            for name in dict.fromkeys([*TITLES[kind], settings.get(kind)]):
                if name != "manual":
                    own = algorithms.is_file(name)
                    about = [name] if own else algorithms.find(kind, name).explanation
                    subject = (
                        settings.subject(name)
                        if kind == "solver"
                        else settings.subject("carve", generator=name)
                    )
                    tick = "x" if name in picked[kind] else " "
                    label = f"[{tick}] {TITLES[kind].get(name, 'Your own')}"
                    found.append(
                        Entry(label, about, partial(toggle, name), subject, gap=len(found) == 2)
                    )
            return found

        self.app.push(Menu(self.app, "Race", entries))


def start(app: App, scene: Scene | None = None) -> None:
    """Go back to the menu, or open one if the program began elsewhere."""
    while app.screens and not isinstance(top := app.screens[-1], Home):
        if not top.disposable:
            return
        app.pop()
    if not app.screens:
        app.push(Home(app, scene or Scene()))
