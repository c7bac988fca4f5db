"""The screen that shows a solver at work, beside its code and its frontier."""

from functools import cached_property, partial
from math import inf

from mazes.core.errors import MazeError, amount
from mazes.core.graph import Graph
from mazes.core.maze import Space, cell_count, costs_vary, floor_count
from mazes.lab.quiz import require_frontier
from mazes.recording.timeline import Timeline
from mazes.render import text
from mazes.render.palette import ILL, PLAIN, STAR, WELL
from mazes.render.text import Frame, Row
from mazes.render.zoom import fitted
from mazes.running import catalog
from mazes.running.run import problem_of, solve
from mazes.running.solution import ShownAnswer
from mazes.solvers import GRAPH_SOLVERS, WITH_FRONTIER
from mazes.tui.app import App, Screen
from mazes.tui.destinations import To
from mazes.tui.keys import Click, Key, key
from mazes.tui.scene import Scene
from mazes.tui.screens import saving
from mazes.tui.screens.algorithm import AlgorithmScreen
from mazes.tui.screens.maze_helpers import next_solver, show_warnings, with_maze
from mazes.tui.widgets.quiz import QuizView
from mazes.tui.widgets.run import areas

_SMALL = 40_000  # cells: so few that a second solver can be run without a wait


class Watch(AlgorithmScreen):
    def __init__(self, app: App, scene: Scene) -> None:
        assert scene.maze
        self.maze = scene.maze
        super().__init__(app, scene, Timeline(catalog.find("solver", scene.solver), self.maze))
        show_warnings(app, [self.algorithm], self.maze)
        if scene.search is False:
            self.playback.jump(inf)
        if scene.quiz:
            try:
                self.start_quiz()
            except MazeError as error:  # Tab has led to a solver with no frontier
                app.say(str(error))

    def keys(self) -> list[Key]:
        about = "start or end a quiz: say what leaves the frontier next"
        if quiz := self.run.quiz:
            usual = super().keys()
            if quiz.is_open:  # the arrows choose an answer, so the footer must not say they step
                usual = [it._replace(word="") if "left" in it.commands else it for it in usual]
            return [*quiz.keys(), key("a", "end the quiz", about, self.end_quiz), *usual]
        word = "quiz" if self.algorithm.key in WITH_FRONTIER else ""
        return [*super().keys(), key("a", word, about, self.start_quiz)]

    def start_quiz(self) -> None:
        require_frontier(self.algorithm, "A quiz")
        if self.timeline.ended:
            self.playback.jump(0)
        self.scene = self.scene._replace(quiz=True)
        self.run.quiz = QuizView(self.timeline, self.playback)
        self.run.quiz.start()

    def end_quiz(self) -> None:
        assert self.run.quiz
        self.run.quiz.stop()
        self.scene, self.run.quiz = self.scene._replace(quiz=False), None

    def click(self, click: Click) -> None:
        """In a quiz it answers, and never moves an end."""
        run = self.run
        if not run.quiz:
            super().click(click)
        elif not self.playback.click(click) and run.quiz.is_open and not click.drag:
            camera = None if run.code_only or run.table_only else run.view.camera
            if chosen := run.quiz.clicked(click, camera):
                run.quiz.answer(chosen)
            else:
                self.app.say("That is not waiting in the frontier. Choose one that is listed.")

    def solve(self, maze: Space) -> None:
        self.replace_with(Watch(self.app, self.current_scene()._replace(maze=maze)))

    def next_algorithm(self, by: int) -> None:
        solver = next_solver(self.app, self.algorithm, self.maze, by)
        self.replace_with(Watch(self.app, self.current_scene()._replace(solver=solver)))

    def save(self) -> None:
        def route(maze: Space) -> ShownAnswer:
            return self.timeline.ending.solution or solve(self.algorithm, maze)

        saving.of_run(self.app, lambda: self.maze, route, self.timeline, quiz=bool(self.run.quiz))

    def tick(self, now: float) -> float | None:
        if self.files.changed():
            self.solve(self.maze)
            self.app.say(f"{self.algorithm.title} was saved: running it again.")
        wait = self.playback.tick(now)
        solution = self.timeline.ending.solution
        self.app.latest = self.maze, solution
        failed = self.timeline.ending.fault or (solution and solution.outcome != "solved")
        self.app.status = 1 if failed else 0
        return self.files.limit_wait(wait)

    @cached_property
    def result(self) -> Row:
        solution = self.timeline.ending.solution
        assert solution
        work = (f" · {cell_count(self.maze, solution.expanded)} expanded", PLAIN)
        words = self.timeline.moment().text
        if solution.moves is None and solution.outcome in ("solved", "cycle"):  # it is no route
            return [(words, WELL if solution.outcome == "solved" else ILL), ("", PLAIN)]
        if solution.moves is None:
            return [(words, ILL), work]
        if floor_count(self.maze) > _SMALL:
            return [(words, WELL), work]
        problem = problem_of(self.maze)
        if not problem.cheapest:
            return [(words, WELL), work, (" · a negative cycle makes none the cheapest", STAR)]
        if not problem.is_cheapest(solution.cost or 0):
            better = f"shortest has {problem.fewest_moves:,}"
            if costs_vary(self.maze):
                better = f"cheapest costs {amount(problem.least_cost)}"
            return [(words, WELL), work, (f" · the {better}", STAR)]
        longer = solution.moves != problem.fewest_moves
        verdict = "cheapest, not shortest" if longer else "the best route"
        if isinstance(self.maze, Graph):  # where "shortest" is often said for "cheapest"
            verdict = "the cheapest route"
        return [(words, WELL), work, (f" · {verdict}", PLAIN)]

    def result_in(self, room: int) -> Row:
        """If the result is too long, leave out the cells expanded: the line above has them."""
        outcome, _, *verdict = self.result
        return self.result if text.length(self.result) <= room else [outcome, *verdict]

    def draw(self, frame: Frame) -> None:
        self.run.draw(frame, partial(self.result_in, frame.width - 2))
        title = f"{self.algorithm.title} on {self.scene.title}"
        self.header(frame, title, self.run.status(frame.width))


def open_solver(app: App, instead: Screen | None, scene: Scene) -> None:
    if scene.solver == "manual":
        app.go(To.PLAY, scene, instead)
    else:
        app.push(Watch(app, scene), instead)


def start(app: App, scene: Scene, instead: Screen | None = None) -> None:
    recipe = fitted(scene.recipe, areas(app.size)[0], app.display)
    if not scene.maze and isinstance(scene.solver, str) and scene.solver in GRAPH_SOLVERS:
        # What suited the last graph may not suit what is about to be made.
        is_fit = recipe.shape == Graph.shape and scene.solver != "toposort"
        scene = scene if is_fit else scene._replace(solver="dijkstra")
    with_maze(app, scene, recipe, partial(open_solver, app, instead))
