"""The list of levels, with the stars won on each."""

from datetime import date
from functools import partial

from mazes.core.errors import MazeError, count
from mazes.game import levels, scores
from mazes.game.levels import LEVELS, Level
from mazes.game.scores import stars
from mazes.render import text
from mazes.render.palette import ILL
from mazes.tui.app import App
from mazes.tui.destinations import To
from mazes.tui.scene import PreviewSource
from mazes.tui.widgets.menu import Entry, Menu


def saved_scores(app: App) -> dict[str, scores.Score]:
    try:
        return scores.load()
    except MazeError as error:
        app.say(str(error), ILL)
        return {}


def daily_notes(bests: dict[str, scores.Score]) -> list[str]:
    days = levels.streak(bests, date.today())
    today = "Today's is solved." if levels.daily(date.today()).name in bests else "Today's is next."
    return [f"Streak: {count(days, 'day')}. {today}"] if days else []


class Adventure(Menu):
    def __init__(self, app: App) -> None:
        super().__init__(app, "Adventure", self.list_entries)
        self.bests: dict[str, scores.Score] | None = None
        self.picker.at = 1 + LEVELS.index(levels.next_level(self.best_scores()))

    def best_scores(self) -> dict[str, scores.Score]:
        if self.bests is None:
            self.bests = saved_scores(self.app)
        return self.bests

    def cover(self) -> None:
        super().cover()
        self.bests = None

    def list_entries(self) -> list[Entry]:
        entries = [self.entry_for("   Maze of the day", levels.daily(date.today()))]
        for number, level in enumerate(LEVELS, 1):
            entry = self.entry_for(f"{number:2} {level.name}", level)
            entries.append(
                entry._replace(heading=f"The {level.land}") if number in levels.GROUPS else entry
            )
        return entries

    def entry_for(self, label: str, level: Level) -> Entry:
        about = [level.name, level.tip, "The picture is of another maze like it."]
        best = self.best_scores().get(level.name)
        if best:
            about.append(f"Best: {best.cost:,} in {text.clock(best.seconds)}")
        if level.is_daily:
            about += daily_notes(self.best_scores())
        alike = PreviewSource(level.recipe._replace(seed=0))  # the real one would give it away
        play = partial(self.app.go, To.LEVEL, level)
        return Entry(label, about, play, alike, stars(best.stars if best else 0), land=level.land)


def start(app: App) -> None:
    app.push(Adventure(app))
