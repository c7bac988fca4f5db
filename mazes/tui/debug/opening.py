"""Opens the debugger on a script, on a user's solver, or on a built-in algorithm."""

import os
import shlex
from collections import deque
from functools import partial

from mazes.core.errors import MazeError
from mazes.core.graph import Graph
from mazes.core.maze import Space
from mazes.debugger import solving
from mazes.debugger.detect.detected import DetectionHints
from mazes.debugger.session import Launch
from mazes.debugger.trace.events import Conclusion
from mazes.debugger.trace.programs import CallProgram, ScriptProgram
from mazes.recording.timeline import Timeline
from mazes.render import listing, zoom
from mazes.render.text import Area
from mazes.running import catalog
from mazes.running.algorithm import Kind
from mazes.running.run import Run
from mazes.tui.app import App, Screen
from mazes.tui.debug.screen import Debug, Debuggee
from mazes.tui.destinations import To
from mazes.tui.keys import Key, key
from mazes.tui.scene import Scene
from mazes.tui.screens.maze_helpers import next_solver, screen_keys, with_maze
from mazes.tui.widgets import dialogs


def script(app: App, launch: Launch | None = None) -> None:
    if not launch:
        _ask(app)
        return
    assert isinstance(launch.program, ScriptProgram)
    app.push(Debug(app, Debuggee(os.path.basename(launch.program.path), lambda: launch)))


def _ask(app: App) -> None:
    """Ask which script to debug."""

    def accept(typed: str) -> None:
        if not typed:
            raise MazeError("Type the name of a Python file. Tab completes it.")
        path, *arguments = _words(os.path.expanduser(typed))
        script(app, Launch(ScriptProgram(path, tuple(arguments), "ask")))

    hint = "Its file, and any arguments. Tab completes a name. It runs as Python would run it."
    app.push(dialogs.Prompt(app, "Debug a script", hint, "", accept, dialogs.complete_path))


def _words(typed: str) -> list[str]:
    """Split into a path and arguments. The path may have spaces, as Tab doesn't quote them."""
    path, ending, rest = typed.partition(".py ")
    lexer = shlex.shlex(rest if ending else "", posix=True)
    lexer.whitespace_split, lexer.escape, lexer.commenters = True, "", ""  # for Windows' paths
    try:
        return [(path + ending).strip().strip("\"'"), *lexer]
    except ValueError:
        raise MazeError("A quotation mark is not closed. Add the other one.") from None


def solver(app: App, scene: Scene, instead: Screen | None = None) -> None:
    """Debug a user's solver, on the scene's maze or a new one."""
    room = Area(0, 0, app.size[0] * 2 // 5, app.size[1] - 8 if app.size[0] > 111 else 11)

    def show(made: Scene) -> None:
        def launch() -> Launch:
            assert made.maze
            return solving.launch_for(catalog.find("solver", made.solver), made.maze)

        name = catalog.find("solver", made.solver).title
        debuggee = Debuggee(name, launch, keys=partial(_solver_keys, made), speed=made.speed)
        app.push(Debug(app, debuggee), instead)

    with_maze(app, scene, zoom.fitted(scene.recipe, room, app.display), show)


def _solver_keys(scene: Scene, screen: Screen) -> list[Key]:
    app = screen.app

    def watch_next() -> None:
        assert scene.maze
        name = next_solver(app, catalog.find("solver", scene.solver), scene.maze, 1)
        app.go(To.WATCH, scene._replace(solver=name), screen)

    return [
        key("n", "", "a new maze", solver, app, scene.fresh(), screen),
        key("tab", "", "watch the next solver on this maze", watch_next),
        key("a", "", "a quiz on this solver", app.go, To.WATCH, scene._replace(quiz=True)),
        screen_keys(app, lambda: scene, None, "ove"),
        key("P", "", "play this maze", screen_keys(app, lambda: scene, None, "p").commands["p"]),
    ]


def watched(app: App, timeline: Timeline) -> None:
    """Debug the algorithm that is being watched, from the same step."""
    algorithm = timeline.algorithm
    is_graph = isinstance(timeline.given, Graph)
    if algorithm.from_user:
        if algorithm.kind != "solver" or not algorithm.in_child:
            raise MazeError("Only a built-in algorithm, or a solver in a file, can be debugged.")
        solver(app, Scene(maze=timeline.given, solver=algorithm.name))
        return
    arguments = algorithm.kind, algorithm.name, timeline.given, timeline.seed
    launch = Launch(
        CallProgram(_run_built_in, arguments, (algorithm.file,)), DetectionHints(is_off=is_graph)
    )
    code = listing.of_algorithm(algorithm)
    debuggee = Debuggee(algorithm.title, lambda: launch, yielded=timeline.yielded, listing=code)
    if is_graph:
        debuggee = debuggee._replace(graph_run=Timeline(algorithm, timeline.given))
    app.push(Debug(app, debuggee))


def _run_built_in(kind: Kind, name: str, maze: Space, seed: int) -> Conclusion:
    """Runs in the child process. The run's last step gives the verdict."""
    run = Run(catalog.find(kind, name), maze, seed, watched=True)
    return Conclusion(True, f"{deque(run.steps, maxlen=1)[0]}.")
