"""The films of one algorithm's run, and of a race."""

from collections.abc import Sequence
from contextlib import closing
from functools import partial
from math import inf
from time import monotonic

from mazes.core.graph import Graph
from mazes.core.maze import Space, as_maze, cell_count
from mazes.export.film import Pane, Shot, code_of
from mazes.lab.race import Race, finished, outcome_style
from mazes.making.recipe import Recipe, describe
from mazes.recording.timeline import Timeline
from mazes.render import board as boards
from mazes.render import frontier, listing, panels, text
from mazes.render.board import AnyBoard
from mazes.render.graph_board import GraphBoard
from mazes.render.graphs import table
from mazes.render.palette import FAINT, ILL, PLAIN, STAR, Display
from mazes.render.text import Row
from mazes.running.algorithm import Algorithm
from mazes.running.solution import WHOLE
from mazes.system import progress

_TABLE = 40  # vertices, at most, for a page to have their table
_FRONTIER = 8  # rows of its table


class RunFilm:
    """With its `recipe`, a generator's last step shows the maze's ends, loops and terrain."""

    first = 0
    largest: Sequence[int] = ()

    def __init__(
        self, algorithm: Algorithm, maze: Space, seed: int = 0, recipe: Recipe | None = None
    ) -> None:
        self.title = title_of(algorithm, maze, seed)
        self._algorithm, self.maze, self._seed, self._recipe = algorithm, maze, seed, recipe
        self._source = listing.of_algorithm(algorithm)
        self._code = code_of(listing.file_name(algorithm), self._source)

    def record(self, most: float) -> int:
        self._timeline = timeline = Timeline(self._algorithm, self.maze, self._seed)
        self._steps, self._legend = _record(timeline, most), panels.legend_of(timeline.recording)
        if timeline.first:  # it was too long to keep, so it must run again
            self._timeline = Timeline(self._algorithm, self.maze, self._seed, bound=0)
        return self._steps

    def shot(self, step: int) -> Shot:
        timeline, before = self._timeline, self._timeline.position
        timeline.seek(step if step < self._steps else inf)
        now, pane, legend = timeline.moment(), _pane(timeline, before), self._legend
        if self._recipe and finished(timeline):
            maze = self._recipe.finish(as_maze(timeline.maze).copy(), self._algorithm, self._seed)
            pane, legend = Pane(boards.still(maze)), panels.terrain_legend(maze)
        caption, counts = [f"step {step:,} of {self._steps:,}"], []
        if self._algorithm.kind == "solver" and self._algorithm.key not in WHOLE:
            caption.append(f"{cell_count(self.maze, now.expanded)} expanded")
            counts.append(f"expanded {now.expanded:,}")
        if timeline.ended or isinstance(pane.board, GraphBoard):
            caption.append(now.text)
        if now.peak:
            counts.append(f"peak {now.peak:,}")
        words = [[("prints ", FAINT), (line, STAR)] for line in now.printed.splitlines()[-3:]]
        words += [[(line, outcome_style(timeline))] for line in now.text.splitlines()]
        waiting = timeline.frontiers(_FRONTIER)[:2]
        return Shot(
            [pane],
            legend,
            " · ".join(caption),
            words=words,
            counts=" · ".join(counts),
            panels=[frontier.table(it, _FRONTIER) for it in waiting] + _table(pane.board),
            code=self._code,
            line=self._source.lit(now.line),
        )


class RaceFilm:
    """A step of the film is a tick of the race."""

    first = 0
    largest: Sequence[int] = ()

    def __init__(self, runners: list[Algorithm], maze: Space, seed: int = 0) -> None:
        self.maze, self._start = maze, partial(Race, runners, maze, seed)
        self.title = f"Race on {describe(maze)}"
        self._clock = "every solver expands a cell or makes a move"
        if isinstance(maze, Graph):
            self._clock = "every algorithm takes one vertex or edge"
        if runners[0].kind == "generator":
            self.title += f" · seed {seed}"
            self._clock = "every generator does one thing"

    def record(self, most: float) -> int:
        self._race = race = self._start()
        self._ticks, self._legend = _record(race, most), race.legend()
        if race.first:  # it was too long to keep, so it must run again
            self._race = self._start()
        return self._ticks

    def shot(self, step: int) -> Shot:
        race, before = self._race, [lane.position for lane in self._race.lanes]
        race.seek(step)
        scoreboard, work = race.scoreboard(), race.work
        panes = []
        for lane, position, row in zip(race.lanes, before, scoreboard[1:], strict=True):
            name, score = lane.algorithm.title, dict(zip(scoreboard[0], row, strict=True))
            caption = " · ".join(filter(None, [name, f"{score[work]} {work}", score["place"]]))
            title = [(name, outcome_style(lane))]
            panes.append(_pane(lane, position)._replace(title=title, caption=caption))
        heading, *scores = text.table(scoreboard)
        rows: list[Row] = [[(heading, FAINT)], *([(line, PLAIN)] for line in scores)]
        faults = [lane.ending.fault for lane in race.lanes if lane.ended and lane.ending.fault]
        clock = f"All go by one clock: at each tick, {self._clock}."
        words = [[(str(fault), ILL)] for fault in faults] or [[(clock, FAINT)]]
        caption = f"tick {step:,} of {self._ticks:,}"
        return Shot(panes, self._legend, caption, words=words, panels=[rows])


def title_of(algorithm: Algorithm, maze: Space, seed: int) -> str:
    if algorithm.kind == "solver":
        return f"{algorithm.title} on {describe(maze)}"
    return f"{algorithm.title} · {describe(maze)} · seed {seed}"


def _record(run: Timeline | Race, most: float) -> int:
    with closing(run):
        while not run.seek(most + 1, monotonic() + 0.1):
            progress.report("Counting steps")
    return run.position


def _table(board: AnyBoard) -> list[list[Row]]:
    if not isinstance(board, GraphBoard) or len(board.looks) > _TABLE:
        return []
    return [table.rows(board, (1, _TABLE + 1), Display())]


def _pane(timeline: Timeline, before: int) -> Pane:
    """The board, and which cells have changed since the timeline was at the step `before`."""
    known = timeline.first <= before <= timeline.position
    changed = timeline.recording.changed(before, timeline.position) if known else None
    return Pane(boards.of_cursor(timeline), changed)
