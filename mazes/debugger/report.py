"""A finished run as the object that `--json` prints."""

from collections.abc import Collection, Iterator
from itertools import islice
from typing import Any

from mazes.core.maze import Maze, exit_counts
from mazes.debugger.breakpoints import Breakpoint, Stops
from mazes.debugger.detect.detected import DetectedGraph, DetectedMaze
from mazes.debugger.picture import Picture
from mazes.debugger.session import Session
from mazes.debugger.trace.cursor import TraceCursor
from mazes.debugger.trace.describe import whole
from mazes.debugger.trace.trace import Trace

MOST_STOPS, MOST_MISTAKES = 1000, 100


def report(session: Session, breaks: Collection[Breakpoint]) -> dict[str, Any]:
    ending, found = session.ending, session.detected
    detected = found if isinstance(found, DetectedMaze) else None
    assert ending
    error = {"type": ending.type, "line": ending.line, "message": ending.message}
    maze = detected and {
        "variable": detected.variable,
        "width": detected.width,
        "height": detected.height,
        "floor": detected.floor,
        "order": detected.order,
        "passages": _passages(_at_the_end(session.trace, detected)),
    }
    return {
        "status": ending.status,
        "lines": ending.lines,
        "output": session.output,
        "error": error if ending.status == "error" else None,
        "maze": maze,
        "graph": _graph(found) if isinstance(found, DetectedGraph) else None,
        "layers": [
            {"variable": name, "peak": peak} for name, peak in session.peaks.items() if peak
        ],
        "stops": list(islice(_stops(session, breaks), MOST_STOPS)) if breaks else [],
        "mistakes": [
            {"line": each.line, "text": each.text} for each in session.mistakes[:MOST_MISTAKES]
        ],
        "lost": session.lost and {"line": session.lost.line, "text": session.lost.text},
        "doubt": session.doubt,
    }


def _graph(detected: DetectedGraph) -> dict[str, Any]:
    graph = detected.maze
    sizes = {"vertices": len(graph.vertices), "edges": len(graph.edges)}
    return {"variable": detected.variable, **sizes, "directed": graph.directed}


def _passages(maze: Maze) -> int:
    return sum(sides * cells for sides, cells in enumerate(exit_counts(maze))) // 2


def _at_the_end(trace: Trace, detected: DetectedMaze) -> Maze:
    """One of our own is detected as it began, so its walls must be followed."""
    if detected.form or detected.searched < trace.steps:
        return detected.maze
    cursor = TraceCursor(trace)
    cursor.seek(trace.steps - 1)
    return Picture(cursor, detected).maze


def _stops(session: Session, breaks: Collection[Breakpoint]) -> Iterator[dict[str, Any]]:
    cursor = TraceCursor(session.trace)
    detected = session.detected
    picture = Picture(cursor, detected) if isinstance(detected, DetectedMaze) else None
    stops = Stops(((0, point.line), point) for point in breaks)
    for step, place in enumerate(session.trace.places(0)):
        if place in stops.by_place and cursor.seek(step) and stops.are_at(cursor):
            frame = cursor.stack[-1]
            values = cursor.state.variables(frame)
            yield {
                "line": cursor.line,
                "function": frame.function.rpartition(".")[2],
                "variables": {name: whole(cursor.state, value) for name, value in values.items()},
                "passages": picture and _passages(picture.maze),
            }
