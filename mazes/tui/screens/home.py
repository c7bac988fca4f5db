"""The main menu."""

from collections.abc import Callable
from functools import partial

from mazes.core.maze import Space
from mazes.making.recipe import Recipe
from mazes.render.palette import STAR
from mazes.render.text import Area, Frame
from mazes.running import catalog, measure
from mazes.running.solution import ShownAnswer
from mazes.tui.app import App
from mazes.tui.destinations import To
from mazes.tui.scene import PreviewSource, Scene
from mazes.tui.screens import browse
from mazes.tui.screens.settings import Settings
from mazes.tui.widgets import dialogs
from mazes.tui.widgets.menu import WIDEST, Entry, Menu, group

_TITLE = [
    "█▄ ▄█ ▄▀▀▀▄ ▀▀▀█▀ █▀▀▀▀ ▄▀▀▀▀",
    "█ ▀ █ █▀▀▀█  ▄▀   █▀▀▀   ▀▀▀▄",
    "▀   ▀ ▀   ▀ ▀▀▀▀▀ ▀▀▀▀▀ ▀▀▀▀ ",
]
_DAILY = "Maze of the day"
# fmt: off
_ABOUT = {
    "Watch": ["See a maze carved, then solved.",
              "Pause and rewind at any step, beside the code. Tab tries another algorithm."],
    "Play": ["Find the way yourself, with the arrow keys."],
    "Adventure": ["Levels to win stars on.", "Loops, fog, mud, shapes and a rival, one at a time."],
    _DAILY: ["The same maze for everyone today.", "Solve one each day, for a streak."],
    "Lessons": ["Make a guess, then let a race answer.",
                "Questions about BFS, DFS, Dijkstra, A* and more."],
    "Graphs": ["Watch a search on a map, a spanning tree or a sort.",
               "Dijkstra in Romania, Kruskal, Bellman-Ford and more. Your own files open too."],
    "Race": ["Two to four algorithms, side by side."],
    "Compare": ["One race may be luck.",
                "Run every solver on a hundred mazes, or on the one that you opened."],
    "Edit": ["Draw a square maze.", "The solver's route keeps up as you add walls and mud."],
    "Debug a script…": ["Step through your own Python, forwards and backwards.",
                        "It runs unchanged, and its variables are painted on its maze or graph."],
    "Check a solver…": ["Test your solver, as you wrote it, on hundreds of mazes or graphs.",
                        "See the smallest that it gets wrong. Or mark a whole folder."],
    "Options…": ["Shape, loops, terrain, obstacles and seed.",
                 "Also diagonal moves, A*'s heuristic, speed, theme, fog and a rival."],
    "Open a file…": ["Open a maze or a graph that you have.",
                     "Text, CSV, a picture, micromouse, benchmark maps and more. "
                     "It is used until you change the generator or the size."],
    "Save or print…": ["Save the latest maze, solved or not.",
                       "As JSON, text, CSV, PNG, SVG, PDF or a web page. "
                       "Or make a worksheet of new mazes, with their answers."],
}
# fmt: on


_GRAPH = Recipe(size=(8, 8), seed=4, shape="graph")


class Home(Menu):
    def __init__(self, app: App, scene: Scene) -> None:
        super().__init__(app, "a debugger for graph algorithms", self.list_entries)
        self.settings = Settings(app, scene)
        self.streak: list[str] | None = None  # read when first shown, so that the menu opens sooner

    def draw_beside(self, frame: Frame, area: Area, entry: Entry) -> None:
        if area.height >= 20 and area.width >= len(_TITLE[0]) and not frame.display.ascii:
            x = area.x + (min(area.width, WIDEST) - len(_TITLE[0])) // 2
            frame.paste(x, area.y, [[(line, STAR)] for line in _TITLE])
            area = area._replace(y=area.y + len(_TITLE), height=area.height - len(_TITLE))
        if entry.label == _DAILY:
            entry = entry._replace(about=[*entry.about, *self.streak_notes()])
        super().draw_beside(frame, area, entry)

    def streak_notes(self) -> list[str]:
        from mazes.tui.screens.adventure import daily_notes, saved_scores

        if self.streak is None:
            self.streak = daily_notes(saved_scores(self.app))
        return self.streak

    def cover(self) -> None:
        super().cover()
        self.streak = None  # a game may change it

    def list_entries(self) -> list[Entry]:
        settings, scene = self.settings, self.settings.scene
        app, solved = self.app, settings.preview(str(scene.solver))

        def entry(label: str, choose: Callable[..., object], *arguments: object) -> Entry:
            return Entry(label, _ABOUT[label], partial(choose, *arguments), settings.preview())

        watch = entry("Watch", app.go, To.WATCH, scene)._replace(preview=settings.preview("carve"))
        if scene.maze:
            about = [f"See {scene.title} solved.", *watch.about[1:]]
            watch = watch._replace(about=about, preview=solved)
        graph = PreviewSource(_GRAPH, "dijkstra")
        opening = entry("Open a file…", browse.start, app, "Open", self.open_file, True)
        stepping = [
            watch,
            entry("Debug a script…", app.go, To.DEBUG)._replace(preview=solved),
            entry("Check a solver…", app.go, To.CHECK),
            entry("Graphs", app.go, To.GRAPHS, scene)._replace(preview=graph),
        ]
        learning = [
            entry("Lessons", app.go, To.LESSONS),
            entry("Race", self.race)._replace(preview=solved),
            entry("Compare", app.go, To.COMPARE, scene),
        ]
        playing = [
            entry("Play", app.go, To.PLAY, scene)._replace(land="garden"),
            entry("Adventure", app.go, To.ADVENTURE)._replace(land="cave"),
            entry(_DAILY, app.go, To.LEVEL)._replace(land="night"),
        ]
        choosing = [
            settings.algorithm("generator"),
            settings.algorithm("solver"),
            settings.size(),
            entry("Options…", self.options),
            entry("Edit", self.edit),
            opening._replace(value=scene.file_name),
            entry("Save or print…", self.save),
        ]
        return [
            *group("Watch and debug", stepping),
            *group("Learn", learning),
            *group("Games", playing),
            *group("Your maze", choosing),
        ]

    def race(self) -> None:
        from mazes.tui.screens.racers import Racers

        self.app.push(Racers(self.app, self.settings))

    def options(self) -> None:
        from mazes.tui.screens.options import Options

        self.app.push(Options(self.settings))

    def open_file(self, path: str, close: Callable[[], None]) -> None:
        from mazes import formats

        def opened(maze: Space) -> None:
            self.settings.take_maze(maze, path)
            self.picker.at = 0
            close()

        if catalog.is_file(path) and not formats.holds_only_data(path):
            self.open_script(path)
        else:
            dialogs.work(self.app, "Opening", partial(formats.load_any, path), opened)

    def open_script(self, path: str) -> None:
        from mazes.debugger.session import Launch
        from mazes.debugger.trace.programs import ScriptProgram

        options = {
            "Debug it": partial(self.app.go, To.DEBUG, Launch(ScriptProgram(path, (), "ask"))),
            "Check its solver": partial(self.app.go, To.CHECK, path),
        }
        self.app.push(dialogs.ChoiceDialog(self.app, "This is a script", options))

    def save(self) -> None:
        from mazes.tui.screens import saving

        latest, recipe = self.app.latest, self.settings.scene.recipe

        def maze() -> Space:
            return latest[0] if latest else recipe.make()

        def route(made: Space) -> ShownAnswer:
            return (latest and latest[1]) or measure.cheapest(made)

        options = saving.maze_options(self.app, maze, route, latest and latest[0])
        options["A worksheet of new mazes, to print"] = partial(saving.worksheet, self.app, recipe)
        self.app.push(dialogs.ChoiceDialog(self.app, "Save", options))

    def edit(self) -> None:
        scene = self.settings.scene
        if (scene.maze or scene.recipe).shape != "square":
            self.app.say("The editor draws only square mazes, so this one will be square.")
            recipe = scene.recipe._replace(shape="square", size=None)
            scene = scene._replace(recipe=recipe, maze=None, file="")
        edit = partial(self.app.go, To.EDIT, scene, None)
        options = {scene.title or "A generated maze": edit, "An empty room": partial(edit, True)}
        self.app.push(dialogs.ChoiceDialog(self.app, "Start from", options))


def start(app: App, scene: Scene | None = None) -> None:
    """Go back to the menu, or open one if the program began elsewhere."""
    while app.screens and not isinstance(top := app.screens[-1], Home):
        if top.asks_before_closing:
            top.leave()
            return
        app.pop()
    if not app.screens:
        app.push(Home(app, scene or Scene()))
