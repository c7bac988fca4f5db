"""The screen after a win: it shows the result, replays the route and counts up the stars."""

from collections.abc import Callable
from contextlib import suppress
from datetime import date
from functools import partial

from mazes.core.errors import MazeError, count
from mazes.core.maze import has_terrain
from mazes.game import scores
from mazes.game.levels import LEVELS, Level, streak
from mazes.game.rules import Game
from mazes.game.scores import Score, stars
from mazes.render import board as boards
from mazes.render import palette as p
from mazes.render import text
from mazes.render.palette import BOLD, FAINT, KEY, PLAIN, STAR, WELL, Display
from mazes.render.text import Frame, Row
from mazes.tui.app import FRAME, App, Screen
from mazes.tui.destinations import To
from mazes.tui.keys import Key, key
from mazes.tui.scene import Scene
from mazes.tui.screens import saving
from mazes.tui.screens.review import WalkReview
from mazes.tui.widgets import dialogs
from mazes.tui.widgets.game import GameView

_REPLAY, _EACH_STAR = 1.5, 0.4  # seconds
_STAR = ["     ▄     ", "▄▄▄▄███▄▄▄▄", " ▀▀█████▀▀ ", "  ▄██▀██▄  ", "  ▀     ▀  "]
_PRAISE = {1: "You made it!", 2: "Well done!", 3: "Brilliant!"}


class Won(Screen):
    bottom_lines = 2

    def __init__(
        self,
        app: App,
        scene: Scene,
        view: GameView,
        again: Callable[[Screen], None],
        before: Score | None,
    ) -> None:
        """`before` is the best score that this maze had."""
        super().__init__(app)
        self.scene, self.view, self.again, self.before = scene, view, again, before
        self.game, self.level = view.game, view.level
        self.score = self.game.score(app.now)
        self.route = self.game.trail()
        self.began = app.now
        self.celebrating = True
        self.streak = 0
        if self.level and self.level.is_daily:
            with suppress(MazeError):  # the game has said so
                self.streak = streak(scores.load(), date.today())

    def next_level(self) -> Level | None:
        return LEVELS[LEVELS.index(self.level) + 1] if self.level in LEVELS[:-1] else None

    def keys(self) -> list[Key]:
        new = partial(self.app.go, To.PLAY, self.scene.fresh(), self)
        onward = key("enter", "new maze", "a new maze", new)
        if level := self.next_level():
            play = partial(self.app.go, To.LEVEL, level, self)
            onward = key("enter", "next level", "the next level", play)
        return [
            onward,
            key("p", "again", "play this maze again", self.again, self),
            key("m", "review", "a heat map of your walk, beside the best route", self.review),
            *self.walk_keys(),
            key("M", "menu", "the menu", self.app.go, To.HOME),
            key("n", "", "a new maze", new),
            key("space", "", "put the stars away, to see the maze", self.cover),
            *self.view.maze.keys(pan=False),
            key("x", "", "save the maze", saving.of_maze, self.app, lambda: self.game.maze),
        ]

    def walk_keys(self) -> list[Key]:
        walk = self.game.recording()
        scene = self.scene._replace(maze=self.game.maze)  # its goal is the cell that was reached
        watching = scene._replace(solver=walk, search=True)
        racing = scene._replace(racers=(walk, "bfs", "astar"), race_generators=False)
        return [
            key("o", "watch", "watch your walk, and rewind it", self.app.go, To.WATCH, watching),
            key("v", "race", "race your walk against BFS and A*", self.app.go, To.RACE, racing),
        ]

    def review(self) -> None:
        self.app.push(WalkReview(self.app, self.game, self.walk_keys()))

    def cover(self) -> None:
        self.celebrating = False

    def counted(self) -> int:
        """How many stars have been counted up. It is negative while the route is replayed."""
        return min(self.score.stars, int((self.app.now - self.began - _REPLAY) // _EACH_STAR))

    def tick(self, now: float) -> float | None:
        return FRAME if self.celebrating and self.counted() < self.score.stars else None

    def draw(self, frame: Frame) -> None:
        route = self.route
        if self.celebrating and self.counted() < 0:
            route = route[: 1 + int(len(route) * (self.app.now - self.began) / _REPLAY)]
        board = boards.still(self.game.maze, route)  # with no fog
        board = board._replace(tokens=[*board.tokens, (route[-1], p.CURRENT)])
        self.view.draw(frame, board, route[-1])
        if self.celebrating and self.counted() >= 0:
            self.draw_stars(frame)
        self.header(frame, self.view.title(self.scene), self.view.status())
        frame.put(1, frame.height - 2, self.result())

    def draw_stars(self, frame: Frame) -> None:
        counted = self.counted()
        rows = _stars(counted, frame.display, frame.height)
        words: list[Row] = [[], []]
        if counted == self.score.stars:
            level = self.next_level()
            offer = f"level {LEVELS.index(level) + 1}, {level.name}" if level else "a new maze"
            praise = "That was the last level!" if self.level == LEVELS[-1] else _PRAISE[counted]
            if self.streak:
                praise += f" Streak: {count(self.streak, 'day')}"
            words = [[(praise, WELL)], [("Enter", KEY), (f": {offer}", PLAIN)]]
        width = min(39, frame.width - 6)
        rows = [[(" " * ((width - text.length(row)) // 2), PLAIN), *row] for row in rows + words]
        dialogs.box(frame, "", rows, width)

    def result(self) -> Row:
        game = self.game
        if self.level and self.level.is_daily:
            line = line_to_share(game, self.level, self.score)
            days = f" · streak {self.streak}" if self.streak else ""
            return [("Solved! ", WELL), (line, BOLD), (days, STAR)]
        against = f"; the shortest is {game.best.moves:,}."
        if has_terrain(game.maze):
            against = f" at cost {game.cost:,}; the cheapest is {game.best.cost:,}."
        return [
            (f"{stars(self.score.stars)} ", STAR),
            ("Solved", WELL),
            (f" in {count(len(game.moves), 'move')}{against}", BOLD),
            (self.note(), STAR),
        ]

    def note(self) -> str:
        game, score, before = self.game, self.score, self.before
        if game.beaten(self.app.now):
            return " The rival won."
        if game.shown:
            return " You saw the way."
        if game.hints:
            return " Hints cost stars."
        if game.rival:
            return " You beat the rival."
        if not before:
            return ""
        if score.cost < before.cost or score.seconds < before.seconds:
            return " A new best!"
        return f" Your best: {before.cost:,} in {text.clock(before.seconds)}."


def line_to_share(game: Game, level: Level, score: Score) -> str:
    moves = f"{count(len(game.moves), 'move')} (par {game.best.cost})"
    return f"Mazes {level.name} {stars(score.stars)} {moves} in {text.clock(score.seconds)}"


def _stars(lit: int, display: Display, room: int) -> list[Row]:
    if not display.painted or room < 16:
        return [[(" ".join(stars(lit)), STAR)]]
    return [[(f" {line} ", STAR if at < lit else FAINT) for at in range(3)] for line in _STAR]
