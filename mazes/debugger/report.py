"""A finished run as the object that `--json` prints."""

from collections.abc import Collection, Iterator
from itertools import islice
from typing import Any

from mazes.debugger.session import Session
from mazes.debugger.trace.cursor import Cursor
from mazes.debugger.trace.describe import whole
from mazes.debugger.trace.trace import Recording

MOST_STOPS = 1000


def report(session: Session, breaks: Collection[int]) -> dict[str, Any]:
    ending, found = session.ending, session.found
    assert ending
    error = {"type": ending.type, "line": ending.line, "message": ending.message}
    maze = found and {
        "variable": found.variable,
        "width": found.width,
        "height": found.height,
        "floor": found.floor,
        "order": found.order,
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
        "stops": list(islice(_stops(session.recording, breaks), MOST_STOPS)) if breaks else [],
    }


def _stops(recording: Recording, breaks: Collection[int]) -> Iterator[dict[str, Any]]:
    cursor = Cursor(recording)
    for step, place in enumerate(recording.places(0)):
        if place in breaks:  # in the script itself, a place is a line
            cursor.seek(step)
            frame = cursor.stack[-1]
            values = cursor.state.variables(frame)
            yield {
                "line": place,
                "function": frame.function.rpartition(".")[2],
                "variables": {name: whole(cursor.state, value) for name, value in values.items()},
            }
