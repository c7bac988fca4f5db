"""The picture beside a built-in algorithm that is being debugged on a graph.

It is the run's own recording, at the last Step that the traced code has yielded.
"""

from bisect import bisect_right
from math import inf

from mazes.recording.timeline import Timeline
from mazes.render import board as boards
from mazes.render import panels
from mazes.render.camera import Camera, closest
from mazes.render.text import Area, Frame
from mazes.tui.debug import layout
from mazes.tui.debug.layout import Layout
from mazes.tui.debug.replay import Replay


def draw(frame: Frame, body: Area, camera: Camera, run: Timeline, replay: Replay) -> Layout:
    """Draw the graph and its legend. Returns where every panel goes."""
    if replay.ended:
        run.seek(inf)
    else:
        run.seek_yield(bisect_right(replay.trace.yields, replay.position))
    areas = layout.for_graph(body, lambda area: closest(run.maze, area, frame.display))
    camera.draw(frame, areas.maze, boards.of_cursor(run), run.moment().at)
    legend = panels.legend(panels.legend_of(run.recording), frame.display, areas.legend.width)
    frame.put_all(areas.legend, [legend])
    return areas
