"""The game's screen, in which the player walks through a maze with the keys."""

from datetime import date
from functools import partial

from mazes.core.grid import Point
from mazes.core.maze import as_maze, index_of, with_moves
from mazes.game import scores
from mazes.game.levels import Level
from mazes.game.rules import Game
from mazes.game.scores import stars
from mazes.game.steering import Steering
from mazes.render import board as boards
from mazes.render import palette as p
from mazes.render import panels
from mazes.render.palette import BOLD, FAINT, ILL, STAR
from mazes.render.text import Frame, Row
from mazes.render.zoom import fitted
from mazes.running import catalog
from mazes.tui.app import App, Screen
from mazes.tui.keys import ARROWS, SHIFTED, VI, WASD, Commands, Key, directions, key, on
from mazes.tui.scene import Scene
from mazes.tui.screens import saving
from mazes.tui.screens.maze_helpers import build_on_maze
from mazes.tui.screens.way_out import WayOut
from mazes.tui.screens.won import Won, line_to_share
from mazes.tui.widgets import dialogs
from mazes.tui.widgets.game import GameView, area_of

_HOW_TO_MOVE = {
    "hex": "↑ ↓ go straight, ← → slant up or down. Or the keypad: 7 ↖  9 ↗  1 ↙  3 ↘",
    "triangle": "← → cross a triangle's slanting sides, and ↑ or ↓ its flat one.",
    "circle": "← ↑ ↓ → go the way that they point on the screen: round, in or out.",
}
# The corners of a keypad, with Num Lock on and off, and a hexagon's slanting ways.
_SLANTS = {"7 home": (-7, -4), "9 pgup": (7, -4), "1 end": (-7, 4), "3 pgdn": (7, 4)}
_KEYPAD = "8 6 2 4"


class Play(Screen):
    bottom_lines = 2

    def __init__(self, app: App, scene: Scene, level: Level | None = None) -> None:
        super().__init__(app)
        assert scene.maze
        self.maze = with_moves(as_maze(scene.maze), 4)
        self.scene, self.level = scene._replace(maze=self.maze), level
        rival = catalog.automatic("solver", scene.rival) if scene.rival else None
        shown = self.maze in app.given_up or scores.gave_up_on(self.maze, date.today())
        self.game = Game(self.maze, scene.fog, rival, shown)
        self.steering = Steering(self.maze)
        self.view = GameView(app, self.game, level)
        app.latest = self.maze, None

    def keys(self) -> list[Key]:
        walking = directions(self.move, ARROWS, VI, WASD, _KEYPAD)
        running = directions(partial(self.move, far=True), SHIFTED, VI.upper(), WASD.upper())
        about = "move (or hjkl, or wasd)"
        if self.maze.shape in _HOW_TO_MOVE:
            about += f". {_HOW_TO_MOVE[self.maze.shape]}"
        keys = [Key("arrows", "move", about, walking)]
        if self.maze.shape == "hex":
            about = "↖ ↗ ↙ ↘, as on a keypad (or Home, PgUp, End, PgDn)"
            keys.append(slants := Key("7 9 1 3", "slant", about, {}))
            for names, way in _SLANTS.items():
                slants.commands.update(on(names, self.move, way))
        return [
            *keys,
            Key("shift", "run", "with a direction: run to the next junction", running),
            key("i", "hint", "a hint: the next few cells, for a star", self.hint),
            key("g", "give up", "give up, and be shown the way out", self.give_up),
            key("space", "pause", "pause: stop the clock", self.toggle_pause),
            *self.view.maze.keys(pan=False),
            key("n", "" if self.level else "new", "a new maze", self.new_maze),
            key("p", "", "play this maze again", self.again, self),
            key("x", "", "save the maze", saving.of_maze, self.app, lambda: self.maze),
        ]

    def move(self, way: Point, far: bool = False) -> None:
        if near := self.steering.choose(self.game.at, way):
            if far:
                self.game.run(near, self.app.now)
            else:
                self.game.move(near, self.app.now)
            if self.game.won:
                self.win()

    def hint(self) -> None:
        dialogs.work(self.app, "Thinking", self.game.hint, lambda _: None)

    def toggle_pause(self) -> None:
        if self.game.running:
            self.game.pause(self.app.now)
        else:
            self.game.resume(self.app.now)

    def cover(self) -> None:
        self.game.pause(self.app.now)

    def again(self, instead: Screen) -> None:
        start(self.app, self.scene, instead, self.level)

    def new_maze(self) -> None:
        new = partial(start, self.app, self.scene.fresh(), self)
        if self.level and self.game.moves:
            options: Commands = {"Keep playing": lambda: None, "Leave it for a new maze": new}
            self.app.push(dialogs.ChoiceDialog(self.app, "This level isn't finished", options))
        else:
            new()

    def give_up(self) -> None:
        scene = self.scene._replace(maze=self.game.from_here())
        self.app.push(WayOut(self.app, scene, self.again), self)
        self.app.given_up.append(self.maze)
        scores.note_giving_up(self.maze, date.today())

    def win(self) -> None:
        score = self.game.score(self.app.now)
        if self.level and self.level.is_daily:
            self.app.farewell = line_to_share(self.game, self.level, score)
        name = self.level.name if self.level else scores.name_for(self.maze, self.game.fog)
        before = None
        try:
            before = scores.record(name, score)
        finally:  # a score that can't be saved is still a win
            self.app.push(Won(self.app, self.scene, self.view, self.again, before), self)

    def tick(self, now: float) -> float | None:
        self.app.status = 0 if self.game.best.path else 1
        if self.game.won:  # the start is the goal
            self.app.push(Won(self.app, self.scene, self.view, self.again, None), self)
        if not self.game.running:
            return None
        rate = self.game.rival.pace if self.game.rival and not self.game.beaten(now) else 1
        seconds = self.game.elapsed(now)
        return min(1 - seconds % 1, (1 - seconds * rate % 1) / rate) + 0.002

    def board(self) -> boards.Board:
        game, maze = self.game, self.maze
        tokens = [*((cell, p.FRONTIER) for cell in self.steering.fork), *boards.ends(maze)]
        if game.rival:
            at = game.rival.at(game.elapsed(self.app.now))
            if game.looks[index_of(maze, at)] != p.FOG:
                tokens.append((at, p.RIVAL))
        board = boards.Board(maze, game.looks, [*tokens, (game.at, p.CURRENT)], game.parents)
        if game.hinted:
            return boards.with_line(board, [game.at, *game.hinted], p.FRONTIER, first=False)
        return board

    def draw(self, frame: Frame) -> None:
        self.view.draw(frame, self.board(), self.game.at)
        self.header(frame, self.view.title(self.scene), self.view.status())
        frame.put(1, frame.height - 2, self.advice() or self.legend(frame))

    def advice(self) -> Row:
        game = self.game
        if self.steering.fork:
            choice = "↑ for the upper or ↓ for the lower" if self.steering.way[0] else "← or →"
            return [(f"Two passages lead that way. Press {choice}.", STAR)]
        if not game.best.path:
            return [("There is no route to the goal in this maze.", ILL)]
        if game.moves and not game.running:
            return [("Paused. Press space, or move, to go on.", STAR)]
        if game.beaten(self.app.now):
            advice = "Finish for one star, or press p to try again."
            return [(f"The rival got there first. {advice}", ILL)]
        if game.shown and not game.moves:
            return [("You were shown the way through this maze, so two stars at most today.", STAR)]
        tip = _HOW_TO_MOVE.get(self.maze.shape) or (self.level and self.level.tip)
        if tip and len(game.moves) < min(12, (game.best.moves or 0) // 2 + 1):
            return [(tip, BOLD)]
        return []

    def legend(self, frame: Frame) -> Row:
        game = self.game
        entries = [(p.CURRENT, "you"), (p.GOAL, "goal"), (p.PATH, "trail")]
        if game.rival:
            entries.append((p.RIVAL, "rival"))
        if game.hinted:
            entries.append((p.FRONTIER, "hint"))
        entries += panels.terrain_legend(self.maze)
        limit = f"{stars(3)} up to {game.three_stars:,}"
        if game.shown:
            limit = f"{stars(2)} at most today"
        elif game.fog:
            limit = f"in fog, {limit}"
        room = frame.width - len(limit) - 5
        return [*panels.legend(entries, frame.display, room), (f"   {limit}", FAINT)]


def start(
    app: App, scene: Scene, instead: Screen | None = None, level: Level | None = None
) -> None:
    def show(play: Play) -> None:
        app.push(play, instead)
        if not app.has_played:
            app.has_played = True
            if (as_maze(scene.maze).moves if scene.maze else scene.recipe.moves) == 8:
                app.say("The game has no diagonal moves.")
            app.attempt(scores.load)  # so that a damaged file is reported now, and only once

    recipe = fitted(scene.recipe, area_of(app.size), app.display)
    build_on_maze(app, scene, recipe, partial(Play, app, level=level), show)
