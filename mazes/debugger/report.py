"""A finished run as the object that `--json` prints."""

from collections.abc import Collection, Iterator
from itertools import islice
from typing import Any

from mazes.debugger.session import Session
from mazes.debugger.trace.cursor import TraceCursor
from mazes.debugger.trace.describe import whole
from mazes.debugger.trace.trace import Trace

MOST_STOPS = 1000


def report(session: Session, breaks: Collection[int]) -> dict[str, Any]:
    ending, detected = session.ending, session.detected
    assert ending
    error = {"type": ending.type, "line": ending.line, "message": ending.message}
    maze = detected and {
        "variable": detected.variable,
        "width": detected.width,
        "height": detected.height,
        "floor": detected.floor,
        "order": detected.order,
    }
    return {
        "status": ending.status,
        "lines": ending.lines,
        "output": session.output,
        "error": error if ending.status == "error" else None,
        "maze": maze,
        "layers": [
            {"variable": name, "peak": peak} for name, peak in session.peaks.items() if peak
        ],
        "stops": list(islice(_stops(session.trace, breaks), MOST_STOPS)) if breaks else [],
    }


def _stops(trace: Trace, breaks: Collection[int]) -> Iterator[dict[str, Any]]:
    cursor = TraceCursor(trace)
    for step, place in enumerate(trace.places(0)):
        if place in breaks:  # in the script itself, a place is a line
            cursor.seek(step)
            frame = cursor.stack[-1]
            values = cursor.state.variables(frame)
            yield {
                "line": place,
                "function": frame.function.rpartition(".")[2],
                "variables": {name: whole(cursor.state, value) for name, value in values.items()},
            }
