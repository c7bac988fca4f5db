"""The line above the timeline: what is special here, or else what matters most in the run."""

import re

from mazes.core.errors import count
from mazes.debugger import captions
from mazes.debugger.session import Session
from mazes.render import text
from mazes.render.palette import FAINT, ILL, KEY, PLAIN, STAR
from mazes.render.text import Frame, Row, Span
from mazes.tui.debug.replay import Replay

_SLOW = 1  # seconds for one line


def trouble(session: Session) -> list[int]:
    """The steps at which a mistake was noticed, or the run went wrong."""
    steps = {each.step for each in session.mistakes}
    if session.ending and session.ending.went_wrong:
        steps.add(session.ending.step)
    return sorted(steps)


def rows(replay: Replay, room: int) -> list[Row]:
    if here := captions.happening(replay.session, replay.cursor):
        words, style = here
        glued = re.sub(r"(?<=\d,) (?=-?\d)", "\0", text.clean(words[:1000]))  # a cell stays whole
        return [[(line.replace("\0", " "), style)] for line in text.wrap(glued, room)[:4]]
    (words, style), name = _elsewhere(replay)
    does = " stops it" if name == "K" else " goes there"
    way: Row = [("  ", PLAIN), (name, KEY), (does, FAINT)] if name else []
    return [[(text.clip(text.clean(words[:1000]), room - text.length(way)), style), *way]]


def _elsewhere(replay: Replay) -> tuple[Span, str]:
    """A sentence, and the key that leads to what it tells of."""
    session, outcome = replay.session, captions.outcome(replay.session)
    went_wrong = session.ending and session.ending.went_wrong
    if session.complaint:
        return (session.complaint, ILL), ""
    if session.silent_for > _SLOW and replay.trace.steps:
        line = replay.latest_line()
        return (f"Line {line} has been running for {session.silent_for:.0f} s.", STAR), "K"
    if session.mistakes:
        ahead = (each for each in session.mistakes if each.step > replay.position)
        mistake = next(ahead, None if went_wrong else session.mistakes[0])
        if mistake:
            return (f"Line {mistake.line}: {mistake.text}", ILL), "!"
    if session.question is not None:
        return ("The script is waiting for input.", STAR), "End"
    if outcome and went_wrong:
        return outcome, "!"
    if not replay.trace.steps:
        return ("Starting Python…", FAINT), ""
    if not session.ending:
        return (f"Recording: {count(replay.recorded, 'line')} so far.", FAINT), "K"
    return (f"At the end: {outcome[0]}" if outcome and session.ending.result else "", FAINT), ""


def draw(frame: Frame, note: list[Row]) -> None:
    for y, row in enumerate(note, frame.height - 2 - len(note)):
        frame.paste(0, y, [[(" " * frame.width, PLAIN)]])
        frame.put(1, y, row)
