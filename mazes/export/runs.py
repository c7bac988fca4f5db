"""The films of one algorithm's run, and of a race."""

from collections.abc import Sequence
from contextlib import closing
from functools import partial
from math import inf
from time import monotonic

from mazes.core.errors import MazeError
from mazes.core.graph import Graph
from mazes.core.maze import Space, as_maze, cell_count, index_of
from mazes.export import limits
from mazes.export.film import Pane, PanelRow, Shot, code_of, table_of
from mazes.lab import quiz as quizzes
from mazes.lab.race import Race, finished, outcome_style
from mazes.making.recipe import Recipe, describe
from mazes.recording.cursor import FrontierEntry, FrontierState
from mazes.recording.timeline import Timeline
from mazes.render import board as boards
from mazes.render import frontier, listing, panels
from mazes.render.graph_board import GraphBoard
from mazes.render.palette import BAD, BOLD, FAINT, ILL, STAR
from mazes.render.text import Row
from mazes.running.algorithm import Algorithm
from mazes.running.solution import WHOLE
from mazes.system import progress

_FRONTIER = 8  # rows of its table


class RunFilm:
    """With its `recipe`, a generator's last step shows the maze's ends, loops and terrain.

    As a `quiz`, a solver's hides the order of its frontier, and asks what is taken next.
    """

    first = 0
    largest: Sequence[int] = ()

    def __init__(
        self,
        algorithm: Algorithm,
        maze: Space,
        seed: int = 0,
        recipe: Recipe | None = None,
        quiz: bool = False,
    ) -> None:
        self.title = title_of(algorithm, maze, seed)
        self._algorithm, self.maze, self._seed, self._recipe = algorithm, maze, seed, recipe
        self._source = listing.of_algorithm(algorithm)
        self._files = [code_of(listing.file_name(algorithm), self._source)]
        self._is_quiz, self._questions, self._listed = quiz, 0, 0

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
        question, waiting = self._quiz() if self._is_quiz else (None, self._frontiers())
        return Shot(
            [pane],
            legend,
            " · ".join(caption),
            words=words,
            counts=" · ".join(counts),
            panels=waiting + table_of(pane.board),
            files=self._files,
            lit=(0, self._source.lit(now.line)),
            mark=BAD if timeline.ended and timeline.ending.fault else None,
            question=question,
        )

    def _frontiers(self) -> list[list[PanelRow]]:
        found = []
        for state in self._timeline.frontiers(_FRONTIER)[:2]:
            heading, *rows = frontier.table(state, _FRONTIER)
            listed = list(map(self._placed, frontier.fitting(state, _FRONTIER), rows))
            found.append([PanelRow(heading), *listed, *map(PanelRow, rows[len(listed) :])])
        return found

    def _quiz(self) -> tuple[quizzes.QuizQuestion | None, list[list[PanelRow]]]:
        timeline = self._timeline
        timeline.record_to(timeline.position + 1)
        question = quizzes.question_at(timeline)
        states = quizzes.to_list(timeline, question)
        self._questions += bool(question)
        self._listed += sum(state.size for state in states)
        if self._listed > limits.MAX_CHOICES:
            raise limits.too_many_choices()
        if timeline.ended and not (self._questions or timeline.ending.fault):
            raise MazeError(f"{self._algorithm.title} {quizzes.NO_FRONTIER}. Drop --quiz.")
        return question, list(map(self._choices, states))

    def _choices(self, state: FrontierState) -> list[PanelRow]:
        heading = PanelRow([(frontier.full_title(state), BOLD), (", by name", FAINT)])
        return [heading, *(self._placed(it, frontier.choice(state, it)) for it in state.entries)]

    def _placed(self, entry: FrontierEntry, row: Row) -> PanelRow:
        if entry.cell is None:
            return PanelRow(row, None, frontier.name(entry, 20))
        maze, place = self.maze, index_of(self.maze, entry.cell)
        if isinstance(maze, Graph) and (link := quizzes.link_of(maze, entry)) is not None:
            place = len(maze.vertices) + link
        return PanelRow(row, place, frontier.name(entry, 20))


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
        faults = [lane.ending.fault for lane in race.lanes if lane.ended and lane.ending.fault]
        clock = f"All go by one clock: at each tick, {self._clock}."
        words = [[(str(fault), ILL)] for fault in faults] or [[(clock, FAINT)]]
        caption = f"tick {step:,} of {self._ticks:,}"
        return Shot(panes, self._legend, caption, words=words, scores=scoreboard)


def title_of(algorithm: Algorithm, maze: Space, seed: int) -> str:
    if algorithm.kind == "solver":
        return f"{algorithm.title} on {describe(maze)}"
    return f"{algorithm.title} · {describe(maze)} · seed {seed}"


def _record(run: Timeline | Race, most: float) -> int:
    with closing(run):
        while not run.seek(most + 1, monotonic() + 0.1):
            progress.report("Counting steps")
    return run.position


def _pane(timeline: Timeline, before: int) -> Pane:
    """The board, and which cells have changed since the timeline was at the step `before`."""
    known = timeline.first <= before <= timeline.position
    changed = timeline.recording.changed(before, timeline.position) if known else None
    return Pane(boards.of_cursor(timeline), changed)
