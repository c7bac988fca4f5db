"""The menu in which the user picks the algorithms for a race."""

from functools import partial

from mazes.core.errors import MazeError
from mazes.lab.race import DEFAULTS, usual_racers
from mazes.running import catalog
from mazes.running.algorithm import Kind
from mazes.tui.app import App
from mazes.tui.destinations import To
from mazes.tui.screens.settings import Settings, explanation, title_of
from mazes.tui.widgets.dialogs import Prompt, complete_path
from mazes.tui.widgets.menu import Entry, Menu


class Racers(Menu):
    def __init__(self, app: App, settings: Settings) -> None:
        super().__init__(app, "Race", self.list_entries)
        self.settings = settings
        self.kind: Kind = "solver"
        self.picked = {kind: list(names) for kind, names in DEFAULTS.items()}
        self.picked["solver"] = list(usual_racers(settings.scene.maze) or DEFAULTS["solver"])

    def list_entries(self) -> list[Entry]:
        how = "Pick two to four below. They differ most with loops: see Options."
        start = Entry("Start", ["Start the race.", how], self.race, self.settings.preview())
        about = ["Solvers on one maze, or generators."]
        switch = Entry("Race", about, self.switch, None, f"{self.kind}s", self.switch)
        names = [
            *self.settings.titles(self.kind),
            self.settings.get(self.kind),
            *self.picked[self.kind],
        ]
        first, *rest = (self.entry_for(name) for name in dict.fromkeys(names) if name != "manual")
        example = "astar:weight=2" if self.kind == "solver" else "growing-tree:pick=oldest"
        hint = f"A name with options, like {example}, or a .py file of your own."
        ask = Prompt(self.app, f"Another {self.kind}", hint, "", self.add, complete_path)
        about = [f"Add another {self.kind}.", hint]
        another = Entry("Another…", about, partial(self.app.push, ask))
        return [start, switch, first._replace(heading=""), *rest, another]

    def entry_for(self, name: str) -> Entry:
        kind = self.kind
        label = f"[{'x' if name in self.picked[kind] else ' '}] {title_of(kind, name)}"
        preview = self.settings.preview_of(kind, name)
        return Entry(label, explanation(kind, name), partial(self.toggle, name), preview)

    def add(self, typed: str) -> None:
        if (name := catalog.automatic(self.kind, typed).name) not in self.picked[self.kind]:
            self.toggle(name)

    def switch(self, _: int = 0) -> None:
        self.kind = "generator" if self.kind == "solver" else "solver"

    def toggle(self, name: str) -> None:
        picked = self.picked[self.kind]
        if name in picked:
            picked.remove(name)
        elif len(picked) == 4:
            raise MazeError("Four is the most. Take one out first.")
        else:
            picked.append(name)

    def race(self) -> None:
        if len(racers := tuple(self.picked[self.kind])) < 2:
            raise MazeError("A race needs two. Pick another.")
        scene = self.settings.scene._replace(racers=racers, race_generators=self.kind != "solver")
        self.app.go(To.RACE, scene)
