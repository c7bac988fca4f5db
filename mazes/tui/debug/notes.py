"""The note above the debugger's timeline: about this step, or else about the whole run."""

import re

from mazes.core.errors import count
from mazes.debugger import captions
from mazes.debugger.lost.wording import Lost
from mazes.debugger.session import Session
from mazes.debugger.trace.programs import ScriptProgram
from mazes.render import text
from mazes.render.palette import FAINT, ILL, KEY, PLAIN, STAR
from mazes.render.text import Frame, Row, Span
from mazes.tui.debug.replay import Replay

_SLOW = 1  # seconds for one line


def rows(replay: Replay, room: int) -> list[Row]:
    if here := captions.happening(replay.session, replay.cursor):
        words, style = here
        glued = re.sub(r"(?<=\d,) (?=-?\d)", "\0", text.clean(words[:1000]))  # a cell stays whole
        rows: list[Row] = [[(it.replace("\0", " "), style)] for it in text.wrap(glued, room)[:5]]
        lost = replay.session.lost
        if lost and replay.ended and lost.step != replay.position:
            (words, style), hint = _about_the_route(lost)
            rows.append([(text.clip(text.clean(words), room - text.length(hint)), style), *hint])
        return rows
    (words, style), hint = _about_the_run(replay)
    if not words and (doubt := captions.doubt(replay.session, replay.position)):
        return [[(line, STAR)] for line in text.wrap(text.clean(doubt[:1000]), room)[:2]]
    return [[(text.clip(text.clean(words[:1000]), room - text.length(hint)), style), *hint]]


def _hint(name: str, does: str = "goes there") -> Row:
    return [("  ", PLAIN), (name, KEY), (f" {does}", FAINT)]


def _about_the_route(lost: Lost) -> tuple[Span, Row]:
    if lost.is_mistake:
        return (f"Line {lost.line} is where it went wrong.", ILL), _hint("!")
    return (lost.text.partition(". ")[0].removesuffix(".") + ".", STAR), _hint("!", "shows why")


def _skipped(session: Session) -> str:
    """Some functions that were taken to only draw, in case the search is in one."""
    source, program = session.trace.sources[0], session.program
    is_asked = isinstance(program, ScriptProgram) and program.skips.functions
    heads = (source.by_line.get(lines.start - 1) for lines in source.skipped if not is_asked)
    return ", ".join(f"{getattr(head, 'name', '')}()" for head in list(heads)[:2])


def _about_the_run(replay: Replay) -> tuple[Span, Row]:
    """A sentence, and a hint of which key to press about it."""
    session, outcome = replay.session, captions.outcome(replay.session)
    stop = _hint("K", "stops it")
    went_wrong = session.ending and session.ending.went_wrong
    if session.complaint:
        return (session.complaint, ILL), []
    if session.silent_for > _SLOW and replay.trace.steps:
        line = replay.latest_line()
        return (f"Line {line} has been running for {session.silent_for:.0f} s.", STAR), stop
    if session.lost:
        return _about_the_route(session.lost)
    if session.mistakes:
        ahead = (mistake for mistake in session.mistakes if mistake.step > replay.position)
        mistake = next(ahead, None if went_wrong else session.mistakes[0])
        if mistake:
            return (f"Line {mistake.line}: {mistake.text}", ILL), _hint("!")
    if session.question is not None:
        return ("The script is waiting for input.", STAR), _hint("End")
    if outcome and went_wrong:
        return outcome, _hint("!")
    if not replay.trace.steps:
        return ("Starting Python…", FAINT), []
    if not session.ending:
        return (f"Recording: {count(replay.recorded, 'line')} so far.", FAINT), stop
    if not session.detected and (skipped := _skipped(session)):
        return (
            f"Each call of {skipped} is one step. --break on a line of it records it.",
            STAR,
        ), []
    return (f"At the end: {outcome[0]}" if outcome and session.ending.result else "", FAINT), []


def draw(frame: Frame, note: list[Row]) -> None:
    for y, row in enumerate(note, frame.height - 2 - len(note)):
        frame.paste(0, y, [[(" " * frame.width, PLAIN)]])
        frame.put(1, y, row)
