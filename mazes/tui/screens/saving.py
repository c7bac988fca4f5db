"""The dialogs that ask what to save and under which name, and then save it."""

import os
import re
from collections.abc import Callable
from functools import partial
from pathlib import PurePath

from mazes import formats
from mazes.core.errors import MazeError
from mazes.core.graph import Graph
from mazes.core.maze import Space
from mazes.export.film import Film
from mazes.export.runs import RaceFilm, RunFilm, title_of
from mazes.export.saving import save_film, save_maze
from mazes.formats import book
from mazes.making.recipe import Recipe
from mazes.recording.timeline import Timeline
from mazes.render import board as boards
from mazes.render import panels, snapshot
from mazes.render.palette import WELL
from mazes.running.solution import ShownAnswer
from mazes.system import files
from mazes.tui.app import App
from mazes.tui.keys import Commands
from mazes.tui.widgets import dialogs
from mazes.tui.widgets.dialogs import ChoiceDialog, Prompt, complete_path
from mazes.tui.widgets.race import RaceView

RouteFinder = Callable[[Space], ShownAnswer]
_HINTS = {
    "maze": "The ending picks the format: .json keeps everything; .txt .csv .png .svg .pdf .html",
    "graph": "The ending picks the format: .json keeps everything; .dot .graphml .png .svg .html",
}


def of_run(
    app: App,
    maze: Callable[[], Space],
    route: RouteFinder | None,
    timeline: Timeline,
    recipe: Recipe | None = None,
    quiz: bool = False,
) -> None:
    name = timeline.algorithm.key or PurePath(timeline.algorithm.name).stem
    moment = partial(_save_moment, timeline, app.display.theme)
    film = partial(RunFilm, timeline.algorithm, timeline.given, timeline.seed)
    options = maze_options(app, maze, route, timeline.given)
    options["This moment, as a picture"] = partial(ask, app, f"{name}.png", moment, ".png")
    options |= _film_options(app, "run", name, film, partial(film, recipe, quiz))
    app.push(ChoiceDialog(app, "Save", options))


def of_maze(app: App, maze: Callable[[], Space], noun: str = "maze") -> None:
    ask(app, f"{noun}.json", lambda path: save_maze(maze(), path), noun=noun)


def maze_options(
    app: App, maze: Callable[[], Space], route: RouteFinder | None, like: Space | None = None
) -> Commands:
    """`maze` and `route` may be slow: they are called only once there is a name to save under.

    If they are `like` a graph, the dialogs speak of one.
    """
    noun = "graph" if isinstance(like, Graph) else "maze"

    def solved(path: str) -> None:
        save_maze(made := maze(), path, route(made) if route else None)

    options: Commands = {f"The {noun}": partial(of_maze, app, maze, noun)}
    if route:
        options[f"The {noun}, solved"] = partial(ask, app, "solved.json", solved, noun=noun)
    return options


def worksheet(app: App, recipe: Recipe) -> None:
    def accept(typed: str) -> None:
        if not re.fullmatch(r"[0-9]{1,4}", typed) or not 1 <= int(typed) <= 1000:
            raise MazeError(f"{typed!r} is not a number of mazes. Give one from 1 to 1000.")
        ask(app, "worksheet.pdf", partial(book.save, recipe, count=int(typed)), ".pdf")

    hint = "One on each A4 page, then the answers. The menu's generator, size and options are used."
    app.push(Prompt(app, "How many mazes?", hint, "10", accept))


def of_race(app: App, lanes: RaceView) -> None:
    options = maze_options(app, lambda: lanes.maze, None, lanes.maze) if lanes.race.solving else {}
    film = partial(RaceFilm, lanes.runners, lanes.maze, lanes.seed)
    app.push(ChoiceDialog(app, "Save", options | _film_options(app, "race", "race", film, film)))


def _film_options(
    app: App, what: str, name: str, for_gif: Callable[[], Film], for_page: Callable[[], Film]
) -> Commands:
    def save_gif(path: str) -> None:
        save_film(for_gif(), path, theme=app.display.theme)

    def save_page(path: str) -> None:
        save_film(for_page(), path)  # with no theme, it follows the reader's system

    return {
        f"The whole {what}, as a GIF": partial(ask, app, f"{name}.gif", save_gif, ".gif"),
        f"The whole {what}, as a web page": partial(ask, app, f"{name}.html", save_page, ".html"),
    }


def ask(
    app: App,
    suggestion: str,
    write: Callable[[str], object],
    ending: str = "",
    then: Callable[[str], object] = lambda path: None,
    noun: str = "maze",
) -> None:
    """Ask for a file's name and write the file. Ask again before overwriting one."""

    def accept(name: str) -> None:
        if not name:
            raise MazeError("Type a name for the file.")
        path = os.path.expanduser(name if os.path.splitext(name)[1] else name + (ending or ".json"))
        if not path.lower().endswith(ending):
            raise MazeError(f"This is saved as {ending}: end the name with that.")
        formats.format_for(path, None, "graph" if formats.is_for_graphs(path) else "square")
        files.check_target(path)

        def saved(_: object) -> None:
            app.say(f"Saved {os.path.abspath(path)}", WELL)
            then(path)

        save = partial(dialogs.work, app, "Saving", partial(write, path), saved)
        if os.path.exists(path):
            again = partial(ask, app, name, write, ending, then, noun)
            options = {"Choose another name": again, "Overwrite it": save}
            app.push(ChoiceDialog(app, f"{os.path.basename(path)} exists", options))
        else:
            save()

    hint = f"A {ending} file." if ending else _HINTS[noun]
    app.push(Prompt(app, "Save as", hint, suggestion, accept, complete_path))


def _save_moment(timeline: Timeline, theme: str, path: str) -> None:
    caption = f"step {timeline.position:,} · {timeline.moment().text}"
    title = title_of(timeline.algorithm, timeline.given, timeline.seed)
    legend = panels.legend_of(timeline.recording)
    picture = snapshot.picture(boards.of_cursor(timeline), title, caption, legend, True, theme)
    with files.writing(path) as file:
        picture.save(file, "PNG")
