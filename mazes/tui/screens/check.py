"""The screen that checks a user's solver, or a folder of them, and shows the results."""

import os
from contextlib import closing
from functools import lru_cache, partial

from mazes.checker import checking
from mazes.checker.options import CheckOptions
from mazes.checker.report import Report
from mazes.core.errors import MazeError, count
from mazes.render.palette import Display
from mazes.render.text import Frame, Row
from mazes.running import user_files
from mazes.running.judge import Demands
from mazes.tui.app import App, Screen
from mazes.tui.destinations import To
from mazes.tui.keys import Key, key
from mazes.tui.scene import Scene
from mazes.tui.widgets import dialogs
from mazes.tui.widgets.page import Page

_DEMANDS = {
    "A route with the fewest moves, as BFS finds": Demands(shortest=True),
    "The cheapest route, as Dijkstra and A* find": Demands(cheapest=True),
    "Any route, or another answer about a graph": Demands(),
}


class CheckScreen(Screen):
    def __init__(self, app: App, names: list[str], demands: Demands) -> None:
        super().__init__(app)
        self.again = partial(_run, app, names, demands, self)
        with closing(
            checking.check_files(names, CheckOptions(demands, explains=len(names) == 1))
        ) as reports:
            self.reports = list(reports)
        self.page = Page()
        self.rows = lru_cache(maxsize=1)(self._rows)

    def keys(self) -> list[Key]:
        keys = [self.page.key(), key("enter", "check again", "check it again", self.again)]
        if len(self.reports) == 1 and (scene := _failure(self.reports[0])):
            about = "debug it on the smallest maze that it failed on"
            keys.insert(0, key("d", "debug", about, self.app.go, To.DEBUG_SOLVER, scene))
        return keys

    def _rows(self, display: Display, width: int) -> list[Row]:
        rows: list[Row] = []
        for report in self.reports:
            for finding in report.findings:
                if len(self.reports) == 1:
                    rows += [*report.rows(finding, display, width), []]
                else:
                    rows += report.summary(finding, width)
        return rows

    def draw(self, frame: Frame) -> None:
        status = self.page.draw(frame, self.rows(frame.display, frame.width - 2))
        passed = f"{sum(map(bool, self.reports))} of {count(len(self.reports), 'file')} passed"
        self.header(frame, f"Check · {passed}", status)


def _failure(report: Report) -> Scene | None:
    """The solver and the maze that it failed on, if the debugger can run them."""
    case, subject = report.worst.to_debug, report.worst.subject
    if not (case and subject and subject.kind == "solver" and report.worst.failure):
        return None
    name = f"{report.path_of(report.worst)}:{subject.convention.function}"
    more = subject.for_debugger(report.worst.failure)
    return Scene(maze=report.options.attached_to(case.space, more), solver=name)


def _run(app: App, names: list[str], demands: Demands, instead: Screen | None = None) -> None:
    build = partial(CheckScreen, app, names, demands)
    dialogs.work(app, "Checking", build, partial(app.push, instead=instead))


def start(app: App, path: str = "") -> None:
    def accept(typed: str) -> None:
        _choose_demands(app, os.path.expanduser(typed))

    if path:
        _choose_demands(app, path)
    else:
        hint = "A .py file, or a folder of them. Tab completes a name."
        app.push(dialogs.Prompt(app, "Check a solver", hint, "", accept, dialogs.complete_path))


def _choose_demands(app: App, path: str) -> None:
    names = checking.files_at(path)
    if not os.path.exists(user_files.split(names[0])[0]):
        raise MazeError(f"There is no .py file at {path!r}. Tab completes a name.")
    options = {label: partial(_run, app, names, demands) for label, demands in _DEMANDS.items()}
    app.push(dialogs.ChoiceDialog(app, "What must it find?", options))
