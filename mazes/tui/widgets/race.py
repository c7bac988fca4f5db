"""Two to four runs side by side, over a scoreboard and a timeline."""

from mazes.core.grid import Size
from mazes.core.maze import Space, floor_count
from mazes.lab import race as races
from mazes.lab.race import Race
from mazes.making.recipe import Recipe
from mazes.render import board as boards
from mazes.render import panels, text
from mazes.render.camera import OVERVIEW, Camera, closest
from mazes.render.palette import FAINT, PLAIN
from mazes.render.text import Area, Frame, Row
from mazes.render.zoom import squeezes
from mazes.tui.app import App
from mazes.tui.scene import Scene
from mazes.tui.widgets.maze import MazeView
from mazes.tui.widgets.playback import Playback


def layouts(size: Size, lanes: int, notes: int = 0) -> list[list[Area]]:
    """The ways to share out the room: all in a row, or in two rows. Each has a line above it."""
    width, height = size[0], size[1] - 5 - lanes - notes
    found = []
    for columns, rows in (lanes, 1), ((lanes + 1) // 2, 2):
        wide, high = (width + 1) // columns, height // rows
        corners = [(at % columns * wide, 2 + at // columns * high) for at in range(lanes)]
        found.append([Area(x, y, wide - 1, max(2, high - 1)) for x, y in corners])
    return found


class RaceView:
    def __init__(self, app: App, scene: Scene, recipe: Recipe) -> None:
        """Solvers run on the scene's maze, and generators follow the recipe."""
        self.app = app
        self.runners = races.entrants(
            "generator" if scene.race_generators else "solver",
            scene.racers or races.usual_racers(scene.maze),
        )
        self.maze: Space
        if scene.race_generators:
            for runner in self.runners:  # any of them may refuse the recipe
                _, self.maze, self.seed = recipe._replace(generator=runner).prepare()
        else:
            assert scene.maze
            self.maze, self.seed = scene.maze, 0
        self.race = Race(self.runners, self.maze, self.seed)
        self.view = MazeView(app, *(Camera() for _ in self.runners))
        estimate = floor_count(self.maze) * (2 if scene.race_generators else 1)
        self.playback = Playback(self.race, estimate, scene.speed, "tick")
        self.playback.suit(self.maze)

    def lines_for_notes(self, frame: Frame) -> int:
        return max(1, frame.height - 13 - len(self.runners))

    def draw(self, frame: Frame, notes: list[Row]) -> int:
        """Draw all but the header and footer. Returns the lines from the scoreboard down."""
        lanes, display = self.race.lanes, frame.display
        notes = notes[: self.lines_for_notes(frame)]

        def shows_walls(panes: list[Area]) -> bool:
            zoom = closest(self.maze, panes[0], display)
            return zoom < OVERVIEW or squeezes(self.maze, panes[0], display)

        def detail(panes: list[Area]) -> tuple[int, bool]:
            return -closest(self.maze, panes[0], display), shows_walls(panes)

        def best(lines: int) -> list[Area]:
            return max(layouts((frame.width, frame.height), len(lanes), lines), key=detail)

        roomy, tight = best(len(notes)), best(len(notes) - 1)
        no_legend = shows_walls(tight) and not shows_walls(roomy)  # the maze needs its line
        self.draw_lanes(frame, tight if no_legend else roomy)
        heading, *scores = text.table(self.race.scoreboard())
        rows: list[Row] = [[(heading, FAINT)], *([(line, PLAIN)] for line in scores), *notes]
        top = frame.height - 2 - len(rows)
        frame.put_all(Area(1, top, frame.width - 2, len(rows)), rows)
        if not no_legend:
            entries = self.view.legend(self.race.legend())
            frame.put(1, top - 1, panels.legend(entries, display, frame.width - 2))
        self.playback.draw(frame, frame.height - 2)
        return frame.height - top

    def draw_lanes(self, frame: Frame, panes: list[Area]) -> None:
        follow, titles = self.playback.should_follow(self.app.now), self.race.titles(panes[0].width)
        lanes = zip(self.race.lanes, self.view.cameras, panes, titles, strict=True)
        for lane, camera, pane, title in lanes:
            focus = lane.moment().at if follow else None
            camera.draw(frame, pane, self.view.heated(boards.of_cursor(lane)), focus)
            x = pane.x + (pane.width - text.width(title)) // 2
            frame.put(x, camera.place.y - 1, [(title, races.outcome_style(lane))])
