"""Watching a solver, beside its code and its frontier."""

from functools import cached_property, partial
from math import inf

from mazes.core.errors import amount, count
from mazes.core.grid import Cell
from mazes.core.maze import Maze, costs_vary, floor_count
from mazes.recording.timeline import Timeline
from mazes.render import text
from mazes.render.palette import ILL, PLAIN, STAR, WELL
from mazes.render.text import Frame, Row
from mazes.render.zoom import fitted
from mazes.running import catalog
from mazes.running.run import problem_of, solve
from mazes.tui.app import App, Screen
from mazes.tui.destinations import To
from mazes.tui.keys import Click, Key, key, on
from mazes.tui.scene import Scene
from mazes.tui.screens import saving, stage
from mazes.tui.screens.place import Ends
from mazes.tui.widgets.run import KEPT, RunView, areas

_SMALL = 40_000  # cells: so few that a second solver can be run without a wait


class Watch(Screen):
    kept = KEPT

    def __init__(self, app: App, scene: Scene) -> None:
        super().__init__(app)
        assert scene.maze
        self.scene, self.maze = scene, scene.maze
        self.algorithm = catalog.find("solver", scene.solver)
        self.timeline = Timeline(self.algorithm, self.maze)
        self.run = RunView(app, self.timeline, scene.speed)
        self.ends = Ends(self.run, lambda: self.maze, lambda maze: self.again(maze=maze))
        self.files = stage.FileWatch(app, [self.algorithm])
        stage.caution(app, [self.algorithm], self.maze)
        if scene.search is False:
            self.run.playback.jump(inf)

    def keys(self) -> list[Key]:
        tabbing = on("tab", self.next, 1) | on("shift-tab", self.next, -1)
        onward = [
            Key("tab", "solver", "the next solver", tabbing),
            key("n", "new", "a new maze", self.app.go, To.WATCH, self.as_now().fresh(), self),
        ]
        return [
            *self.run.keys(onward),
            key("d", "debug", "debug it from here", self.app.go, To.DEBUG_WATCHED, self.timeline),
            key("x", "save", "save the maze, a picture, a GIF or a web page", self.save),
            self.run.view.heat_key(lambda: self.maze),
            self.ends.key(),
            stage.way_keys(self.app, self.as_now, self, "pve"),
        ]

    def as_now(self) -> Scene:
        return self.scene._replace(speed=self.run.playback.chosen)

    def close(self) -> None:
        self.timeline.close()

    def cover(self) -> None:
        self.run.playback.stop_clock()

    def again(self, maze: Maze | None = None, solver: str | None = None) -> None:
        """The same view, of another run."""
        scene = self.as_now()._replace(maze=maze or self.maze, solver=solver or self.scene.solver)
        screen = Watch(self.app, scene)
        screen.run.look_like(self.run)
        self.app.push(screen, self)

    def next(self, by: int) -> None:
        self.again(solver=stage.next_solver(self.app, self.algorithm, self.maze, by))

    def click(self, click: Click) -> None:
        if not self.run.playback.click(click):
            self.ends.click(click)

    def save(self) -> None:
        def route(maze: Maze) -> list[Cell] | None:
            return (self.timeline.ending.solution or solve(self.algorithm, maze)).path

        saving.start(self.app, lambda: self.maze, route, self.timeline)

    def tick(self, now: float) -> float | None:
        if self.files.changed():
            self.again()
            self.app.say(f"{self.algorithm.title} was saved: running it again.")
        wait = self.run.playback.tick(now)
        solution = self.timeline.ending.solution
        self.app.latest = self.maze, solution and solution.path
        failed = self.timeline.ending.fault or (solution and not solution.path)
        self.app.status = 1 if failed else 0
        return self.files.sooner(wait)

    @cached_property
    def result(self) -> Row:
        solution = self.timeline.ending.solution
        assert solution
        work = (f" · {count(solution.expanded, 'cell')} expanded", PLAIN)
        words = self.timeline.moment().text
        if solution.moves is None:
            return [(words, ILL), work]
        if floor_count(self.maze) > _SMALL:
            return [(words, WELL), work]
        problem = problem_of(self.maze)
        if not problem.is_cheapest(solution.cost or 0):
            better = f"shortest has {problem.fewest_moves:,}"
            if costs_vary(self.maze):
                better = f"cheapest costs {amount(problem.least_cost)}"
            return [(words, WELL), work, (f" · the {better}", STAR)]
        longer = solution.moves != problem.fewest_moves
        verdict = "cheapest, not shortest" if longer else "the best route"
        return [(words, WELL), work, (f" · {verdict}", PLAIN)]

    def result_in(self, room: int) -> Row:
        """If it is too long, less the cells expanded, which the line above gives too."""
        outcome, _, *verdict = self.result
        return self.result if text.length(self.result) <= room else [outcome, *verdict]

    def draw(self, frame: Frame) -> None:
        self.run.draw(frame, partial(self.result_in, frame.width - 2))
        title = f"{self.algorithm.title} on {self.scene.title}"
        self.header(frame, title, self.run.status(frame.width))


def search(app: App, instead: Screen | None, scene: Scene) -> None:
    if scene.solver == "manual":
        app.go(To.PLAY, scene, instead)
    else:
        app.push(Watch(app, scene), instead)


def start(app: App, scene: Scene, instead: Screen | None = None) -> None:
    recipe = fitted(scene.recipe, areas(app.size)[0], app.display)
    stage.with_maze(app, scene, recipe, lambda made: made, partial(search, app, instead))
