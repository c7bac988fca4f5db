"""What the screens show, step by step, for a web page or a GIF of a race."""

from collections.abc import Iterator
from math import inf
from time import monotonic
from typing import TYPE_CHECKING

from mazes.core.maze import Maze
from mazes.formats import gif, html
from mazes.formats.html import Film
from mazes.formats.player.changes import CodePanel, Pane, Shot, check_size
from mazes.lab import race as races
from mazes.lab.race import Race
from mazes.making.recipe import Recipe, describe
from mazes.recording.cursor import Cursor
from mazes.recording.timeline import Timeline
from mazes.render import board as boards
from mazes.render import frontier, listing, panels, text
from mazes.render.listing import Listing
from mazes.render.palette import FAINT, ILL, PLAIN, STAR
from mazes.render.text import Row
from mazes.running.algorithm import Algorithm
from mazes.system import files, progress
from mazes.tui.widgets import code
from mazes.tui.widgets.race import legend_of, outcome_style

if TYPE_CHECKING:
    from PIL.Image import Image

_FRONTIER = 8  # rows of its table


def of_run(
    algorithm: Algorithm,
    maze: Maze,
    seed: int = 0,
    recipe: Recipe | None = None,
    speed: float | None = None,
) -> Film:
    """With its `recipe`, a generator's last step shows the maze's ends, loops and terrain."""
    check_size(maze)
    timeline = Timeline(algorithm, maze, seed)
    total = _for_a_page(timeline)
    title = gif.title_of(algorithm, maze, seed)
    return Film(title, total, _run_shots(timeline, total, recipe), speed)


def _length(run: Timeline | Race, most: float) -> int:
    """Record it to its end, or to just past `most` steps."""
    try:
        while not run.seek(most + 1, monotonic() + 0.1):
            progress.report("Counting steps")
    finally:
        for timeline in run.lanes if isinstance(run, Race) else [run]:
            timeline.close()
    return run.position


def _for_a_page(run: Timeline | Race) -> int:
    total = _length(run, html.MAX_STEPS)
    if total > html.MAX_STEPS or run.first:
        raise html.too_long()
    return total


def _run_shots(timeline: Timeline, total: int, recipe: Recipe | None) -> Iterator[Shot]:
    algorithm, legend = timeline.algorithm, panels.legend_of(timeline.recording)
    source = listing.of_algorithm(algorithm)
    name = "/".join(algorithm.file.replace("\\", "/").split("/")[-2:])
    shown = code_of(algorithm.title if algorithm.from_user else name, source)
    for step in range(total + 1):
        before = timeline.position
        timeline.seek(step)
        now, waiting = timeline.moment(), timeline.frontiers(_FRONTIER)[:2]
        pane = _pane(timeline, before)
        if recipe and races.finished(timeline):
            finished = recipe.finish(timeline.maze.copy(), algorithm, timeline.seed)
            pane, legend = Pane(boards.still(finished)), panels.terrain_legend(finished)
        counts = [f"expanded {now.expanded:,}"] if algorithm.kind == "solver" else []
        if now.peak:
            counts.append(f"peak {now.peak:,}")
        words = [[("prints ", FAINT), (line, STAR)] for line in now.printed.splitlines()[-3:]]
        words += [[(line, outcome_style(timeline))] for line in now.text.splitlines()]
        tables = [frontier.table(each, _FRONTIER) for each in waiting]
        yield Shot([pane], legend, words, " · ".join(counts), tables, shown, source.lit(now.line))


def code_of(name: str, source: Listing) -> CodePanel:
    rows = [
        [(word, code.STYLES.get(kind, PLAIN)) for word, kind in line.words] for line in source.lines
    ]
    return CodePanel(
        name, [(line.number, row) for line, row in zip(source.lines, rows, strict=True)]
    )


def _pane(cursor: Cursor, before: int) -> Pane:
    """The board, and which cells have changed since the cursor was at an earlier step."""
    return Pane(boards.of_cursor(cursor), cursor.recording.changed(before, cursor.position))


def of_race(
    runners: list[Algorithm], maze: Maze, seed: int = 0, speed: float | None = None
) -> Film:
    """A step of the film is a tick of the race."""
    check_size(maze)
    race = Race(runners, maze, seed)
    total = _for_a_page(race)
    return Film(_race_title(race, maze, seed), total, _race_shots(race, total), speed)


def _race_title(race: Race, maze: Maze, seed: int) -> str:
    return f"Race on {describe(maze)}" + ("" if race.solving else f" · seed {seed}")


def _race_shots(race: Race, total: int) -> Iterator[Shot]:
    legend = legend_of(race)
    clock = "All go by one clock: at each tick, every generator does one thing."
    if race.solving:
        clock = "All go by one clock: at each tick, every solver expands a cell or makes a move."
    for tick in range(total + 1):
        before = [lane.position for lane in race.lanes]
        race.seek(tick)
        panes = [
            _pane(lane, step)._replace(title=[(lane.algorithm.title, outcome_style(lane))])
            for lane, step in zip(race.lanes, before, strict=True)
        ]
        heading, *scores = text.table(race.scoreboard())
        table: list[Row] = [[(heading, FAINT)], *([(line, PLAIN)] for line in scores)]
        faults = [lane.ending.fault for lane in race.lanes if lane.ended and lane.ending.fault]
        words = [[(str(fault), ILL)] for fault in faults] or [[(clock, FAINT)]]
        yield Shot(panes, legend, words, panels=[table])


def save_race_gif(
    runners: list[Algorithm],
    maze: Maze,
    seed: int,
    path: str,
    seconds: float = gif.SECONDS,
    theme: str = "dark",
) -> None:
    race = Race(runners, maze, seed)
    total = _length(race, inf)
    title, legend = _race_title(race, maze, seed), legend_of(race)
    if race.first:  # it was too long to keep
        race = Race(runners, maze, seed)

    def picture(tick: int) -> "Image":
        race.seek(tick)
        heading, *scores = race.scoreboard()
        panes = []
        for lane, row in zip(race.lanes, scores, strict=True):
            score = dict(zip(heading, row, strict=True))
            work = "expanded" if race.solving else "steps"
            name = [lane.algorithm.title, f"{score[work]} {work}", score["place"]]
            panes.append((" · ".join(filter(None, name)), boards.of_cursor(lane)))
        return gif.side_by_side(panes, title, f"tick {tick:,} of {total:,}", legend, theme=theme)

    with files.writing(path) as file:
        gif.stream(((picture(tick), time) for tick, time in gif.pace(total, seconds)), file)
