"""The menu of options: how a maze is made, how it is solved, and how it is shown."""

from collections.abc import Callable
from functools import partial
from math import inf

from mazes.core.errors import count
from mazes.core.maze import GRIDS
from mazes.making.finishing import ENDS
from mazes.making.masks import SHAPES, Mask
from mazes.making.recipe import parse_seed
from mazes.render.palette import THEMES
from mazes.running import catalog, options
from mazes.running.algorithm import Algorithm, Kind
from mazes.tui.keys import Commands, after
from mazes.tui.screens import browse
from mazes.tui.screens.settings import Settings
from mazes.tui.widgets.dialogs import ChoiceDialog, Prompt
from mazes.tui.widgets.menu import Entry, Menu

_ON_OFF: dict[object, str] = {False: "off", True: "on"}
_ANIMATE: dict[object, str] = {True: "animate", False: "skip"}
_NUMBERS = [0, 0.5, 1, 1.5, 2, 5]  # that the arrows offer for an algorithm's option
_VALUES: dict[str, dict[object, str]] = {
    "shape": {name: name for name in GRIDS},
    "mask": {None: "none", **{Mask(name): name for name in SHAPES}},
    "obstacles": {None: "none", **{n / 10: f"{n}0%" for n in range(5)}},
    "braid": {0: "none", 0.25: "a few", 0.5: "some", 1: "many"},
    "ends": {name: name for name in ENDS},
    "seed": {None: "random", **{n: str(n) for n in range(1, 10)}},
    "moves": {None: "4", 8: "8"},
    "speed": {
        None: "auto",
        inf: "top",
        **{n: f"{count(n, 'step')}/s" for n in (1, 4, 15, 60, 250)},
    },
    "rival": {None: "none", "wall-follower": "Wall follower", "tremaux": "Trémaux"},
    "carve": _ANIMATE,
    "search": _ANIMATE,
}
_ABOUT = {
    "shape": ["The shape of the cells.", "Squares, hexagons, triangles, or rings round a centre."],
    "mask": ["Cut the maze to an outline.", "Enter takes a word, a text file or a picture."],
    "obstacles": ["An open field in place of a maze.", "This share of its cells are solid."],
    "braid": ["Open dead ends, to make loops.", "With many routes, solvers find different ones."],
    "terrain": [
        "Patches of sand and mud.",
        "Sand costs 3 to enter and mud 9. Add loops, so that there is a way round.",
    ],
    "ends": ["Where the start and the goal go."],
    "seed": ["The same seed and size give the same maze.", "Enter types one."],
    "moves": [
        "8 lets a solver move diagonally, on squares.",
        "A diagonal costs 1.41, and needs both ways round its corner open. Try it with obstacles.",
    ],
    "cut_corners": ["Let a diagonal move pass the corner of a wall."],
    "speed": ["Steps a second.", "Auto makes a run last about a quarter of a minute."],
    "carve": ["Watch the generator at work, or skip to the maze."],
    "search": ["Watch the solver at work, or skip to its result."],
    "fog": ["When playing, see only along corridors."],
    "rival": ["When playing, race a solver that walks."],
    "heuristic": [
        "How A* guesses the cost that is left.",
        "Auto suits the maze. A guess that is too high may miss the cheapest route.",
    ],
    "weight": [
        "What A* multiplies its guess by.",
        "Above 1 it does less work, but may miss the cheapest route. Enter types a number.",
    ],
    "pick": ["Which cell the tree grows from next."],
}


class Options(Menu):
    def __init__(self, settings: Settings) -> None:
        super().__init__(settings.app, "Options", self.list_entries)
        self.settings = settings

    def list_entries(self) -> list[Entry]:
        settings, solver = self.settings, str(self.settings.scene.solver)

        def setting(label: str, field: str, show: str = "still") -> Entry:
            values = _VALUES.get(field, _ON_OFF)
            return settings.setting(label, field, values, *_ABOUT[field], show=show)

        seed = setting("Seed", "seed")._replace(heading="Making")
        return [
            settings.typed(seed, "seed", parse_seed, "A whole number. Leave it empty for any."),
            setting("Loops", "braid"),
            setting("Terrain", "terrain"),
            setting("Shape", "shape"),
            setting("Mask", "mask")._replace(choose=self.ask_for_mask),
            setting("Obstacles", "obstacles"),
            setting("Ends", "ends"),
            *self.of_algorithm("generator"),
            setting("Moves", "moves", solver)._replace(heading="Solving"),
            setting("Cut corners", "cut_corners", solver),
            *self.of_algorithm("solver"),
            setting("Speed", "speed")._replace(heading="Showing"),
            setting("Carving", "carve", "carve"),
            setting("Solving", "search", solver),
            self.theme(),
            setting("Fog", "fog")._replace(heading="Playing"),
            setting("Rival", "rival"),
        ]

    def of_algorithm(self, kind: Kind) -> list[Entry]:
        name = self.settings.get(kind)
        if catalog.is_file(name):
            return []
        algorithm = catalog.find(kind, name)
        offered = options.offered(algorithm.function)
        return [self.option(algorithm, key, option) for key, option in offered.items()]

    def option(self, algorithm: Algorithm, key: str, option: options.Option) -> Entry:
        kind, chosen = algorithm.kind, dict(algorithm.options)
        now = chosen.pop(key, option.default)

        def take(value: object) -> None:
            value = option.parse(key, str(value))
            pairs = chosen if value == option.default else {**chosen, key: value}
            self.settings.set(kind, ":".join([algorithm.key, *(f"{k}={pairs[k]}" for k in pairs)]))

        def change(by: int) -> None:
            take(after(option.choices or _NUMBERS, now, by))

        def choose() -> None:
            if option.choices:
                change(1)
            else:
                self.app.push(Prompt(self.app, label, "A number, like 1.5.", str(now), take))

        label = f"{catalog.TITLES[kind][algorithm.key]} {key}"
        preview = self.settings.preview_of(kind, algorithm.name)
        return Entry(label, _ABOUT.get(key, [label]), choose, preview, str(now), change)

    def theme(self) -> Entry:
        about = [f"The colours: {', '.join(THEMES)}.", "Light suits a projector. t changes it too."]
        preview, change = self.settings.preview("bfs"), self.app.next_theme
        return Entry("Theme", about, change, preview, self.app.display.theme, change)

    def ask_for_mask(self) -> None:
        word = Prompt(self.app, "A word", "Its letters become the maze.", "", self.take_word)
        sources: Commands = {
            "A word": partial(self.app.push, word),
            "A text file or a picture": partial(browse.start, self.app, "Mask", self.take_mask),
        }
        self.app.push(ChoiceDialog(self.app, "Cut the maze to", sources))

    def take_word(self, word: str) -> None:
        from mazes.making.lettering import word_mask

        self.settings.set("mask", word_mask(word))

    def take_mask(self, path: str, close: Callable[[], None]) -> None:
        from mazes.formats.mask import load_mask

        self.settings.set("mask", load_mask(path))
        close()
