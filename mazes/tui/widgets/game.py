"""The parts of a game that are shown both during play and after a win: maze, title and score."""

from mazes.core.grid import Cell, Size
from mazes.core.maze import has_terrain
from mazes.game.levels import Level
from mazes.game.rules import Game
from mazes.game.scores import stars
from mazes.render import text
from mazes.render.board import Board
from mazes.render.camera import CLOSE, OVERVIEW, Camera, closest
from mazes.render.palette import BOLD, FAINT, STAR
from mazes.render.text import Area, Frame, Row
from mazes.tui.app import App
from mazes.tui.scene import Scene
from mazes.tui.widgets.maze import MazeView


def area_of(size: Size) -> Area:
    return Area(1, 1, size[0] - 2, size[1] - 3)


class GameView:
    def __init__(self, app: App, game: Game, level: Level | None) -> None:
        self.app, self.game, self.level = app, game, level
        too_far = closest(game.maze, area_of(app.size), app.display) == OVERVIEW
        scrolls = too_far or (level and game.maze.shape == "square")
        self.maze = MazeView(app, Camera(CLOSE if scrolls else None, lead=0.35))

    def title(self, scene: Scene) -> str:
        return self.level.title if self.level else scene.title

    def status(self) -> Row:
        game, now = self.game, self.app.now
        spent = f"cost {game.cost:,}" if has_terrain(game.maze) else f"moves {len(game.moves):,}"
        clock = (f" · {text.clock(game.elapsed(now))} ", BOLD)
        if not game.best.path:
            return [(spent, BOLD), clock]
        par = (f" · par {game.best.cost:,}", FAINT)
        return [(spent, BOLD), par, clock, (stars(game.stars(now)), STAR)]

    def draw(self, frame: Frame, board: Board, focus: Cell) -> None:
        land = self.level.land if self.level else "garden"
        frame.display = frame.display._replace(land=land)
        self.maze.camera.draw(frame, area_of((frame.width, frame.height)), board, focus, bold=True)
        self.maze.camera.point_to(frame, self.game.maze.goal)
