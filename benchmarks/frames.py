"""Times the frames of BFS at one zoom, curses included. It is run in a terminal by `screens`."""

import sys
import time
from statistics import fmean

import mazes
from mazes.render.camera import ZOOMS, capacity
from mazes.tui import terminal
from mazes.tui.app import FRAME, App
from mazes.tui.main import opener
from mazes.tui.scene import Scene
from mazes.tui.screens.watch import Watch
from mazes.tui.widgets.run import areas

FRAMES = 100


def frame_seconds(zoom: int, path: str | None) -> float:
    """From a third of the way through the run, at the steps a frame that are the default."""
    with terminal.opened(256, False) as window:
        app = App(opener, window.size(), window.display)
        filling = capacity(areas(app.size)[0], zoom, app.display)
        maze = mazes.load(path) if path else mazes.generate("prim", *filling, seed=1)
        app.push(screen := Watch(app, Scene(maze=maze, solver="bfs")))
        screen.run.view.camera.chosen = zoom
        timeline, times = screen.timeline, []
        timeline.read_ahead(float("inf"))
        for frame in range(FRAMES):
            app.now = frame * FRAME
            timeline.seek(timeline.recorded / 3 + app.now * screen.run.playback.speed)
            began = time.perf_counter()
            window.draw(app.frame(app.size))
            times.append(time.perf_counter() - began)
    return fmean(times[1:])


if __name__ == "__main__":
    print(f"took {frame_seconds(ZOOMS.index(sys.argv[1]), ''.join(sys.argv[2:]) or None)} s")
