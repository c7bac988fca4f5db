"""A recorded run as a GIF or a web page."""

from collections.abc import Container, Iterator
from functools import partial
from pathlib import PurePath
from typing import TYPE_CHECKING

from mazes.core.errors import MazeError
from mazes.debugger import captions
from mazes.debugger.painting import Painting
from mazes.debugger.session import Session
from mazes.debugger.trace import events
from mazes.debugger.trace.cursor import TraceCursor, Variable
from mazes.formats import gif, html
from mazes.formats.player.changes import Pane, Shot
from mazes.render import listing
from mazes.render import palette as p
from mazes.render.board import Board
from mazes.render.panels import Legend
from mazes.render.text import Row, Span
from mazes.system import files, progress
from mazes.tui.app import App
from mazes.tui.debug.view import View
from mazes.tui.films import code_of
from mazes.tui.screens import saving
from mazes.tui.widgets.dialogs import Choice

if TYPE_CHECKING:
    from PIL.Image import Image

_KINDS = {".gif": "a GIF", ".html": "a web page"}
MAX_LINES = 50_000  # on a page, for which every variable is written out at each
_WIDTH, _PRINTED = 60, 5  # columns of a panel on the page, and lines of output


def check_target(path: str) -> None:
    if not path.lower().endswith(tuple(_KINDS)):
        raise MazeError(f"A run is saved as .gif or .html: end {path} with one of those.")
    files.check_target(path)


def offer(app: App, view: View) -> None:
    """Ask on the screen what to save it as."""
    session = view.replay.session
    if not session.trace.sources:
        raise MazeError("Nothing has run, so there is nothing to save.")
    if session.busy:
        raise MazeError("The run is still being recorded. Wait for its end, or stop it with K.")
    name = PurePath(session.trace.sources[0].path).stem
    write = partial(save, session, theme=app.display.theme, hidden=view.hidden)
    options = {
        f"The whole run, as {kind}": partial(saving.ask, app, name + ending, write, ending)
        for ending, kind in _KINDS.items()
        if session.detected or ending != ".gif"
    }
    app.push(Choice(app, "Save", options))


def save(
    session: Session,
    path: str,
    seconds: float = gif.SECONDS,
    theme: str | None = None,
    hidden: Container[str] = (),
) -> None:
    """The whole of a run that has ended."""
    steps = session.trace.steps - 1
    if path.lower().endswith(".html"):
        if steps > MAX_LINES:
            raise MazeError(
                f"{steps:,} lines are too long a run for a web page, which holds {MAX_LINES:,}. "
                f"Use a smaller maze, keep its start with --max-lines {MAX_LINES}, or save a .gif."
            )
        html.Player(html.Film(_title(session), steps, _shots(session, hidden)), theme).save(path)
    elif session.detected:
        with files.writing(path) as file:
            gif.stream(_frames(session, seconds, theme or "dark", hidden), file)
    else:
        cure = "Name its variable with --maze, or save a .html, which shows the code."
        if session.ending and session.ending.status != "finished":
            cure = session.ending.text
        raise MazeError(f"No maze was found, so there is nothing for a GIF to show. {cure}")


def _title(session: Session) -> str:
    return f"{session.trace.sources[0].name} · {captions.conclusion(session)}"


def _board(session: Session, painting: Painting, step: int, hidden: Container[str]) -> Board:
    mistake = captions.mistake_at(session, step)
    return painting.board(hidden, mistake.cell if mistake else None)


def _legend(painting: Painting, hidden: Container[str]) -> Legend:
    return [(each.paint, each.name) for each in painting.legend if each.name not in hidden]


def _frames(
    session: Session, seconds: float, theme: str, hidden: Container[str]
) -> Iterator[tuple["Image", int]]:
    """From where the search begins."""
    assert session.detected and session.ending
    cursor = TraceCursor(session.trace)
    painting = Painting(cursor, session.detected)
    first, last = session.begin or 0, session.trace.steps - 1
    for offset, milliseconds in gif.pace(last - first, seconds):
        while not cursor.seek(first + offset, 0.1):
            progress.report("Making the GIF", cursor.step / last)
        board = _board(session, painting, cursor.step, hidden)
        caption, _ = _caption(session, cursor)
        legend = _legend(painting, hidden)
        yield gif.picture(board, _title(session), caption, legend, theme=theme), milliseconds


def _shots(session: Session, hidden: Container[str]) -> Iterator[Shot]:
    cursor = TraceCursor(session.trace)
    painting = Painting(cursor, session.detected) if session.detected else None
    codes = [code_of(each.name, listing.whole(each.text)) for each in session.trace.sources]
    known: dict[Variable, Row] = {}
    output: list[list[Row]] = []
    for step in range(session.trace.steps):
        cursor.seek(step)
        panes, legend, origin = [], [], (0, 0)
        if painting:
            panes = [Pane(_board(session, painting, step, hidden), painting.changed)]
            legend = [(p.CURRENT, "being read"), *_legend(painting, hidden)]
            origin = painting.detected.origin
        words = [[_caption(session, cursor)]]
        if any(event[0] == events.PRINT for event in cursor.latest()):
            output = [[], _output(cursor)]
        panels = _variables(cursor, known) + output
        yield Shot(panes, legend, words, "", panels, codes[cursor.file], cursor.line, origin)


def _caption(session: Session, cursor: TraceCursor) -> Span:
    """What is happening, or else the line that is about to run."""
    code = captions.source_line(session.trace, cursor.file, cursor.line)
    return captions.happening(session, cursor) or (f"line {cursor.line}:  {code}", p.PLAIN)


def _variables(cursor: TraceCursor, known: dict[Variable, Row]) -> list[list[Row]]:
    """Each variable is a panel, so that short ones share a line. `known` is from the last step."""
    calls = " ‹ ".join(captions.call_name(cursor, frame) for frame in cursor.stack[:-5:-1])
    rows = {}
    for each in captions.variables(cursor, width=_WIDTH):
        row = None if each.changed else known.get(each)
        rows[each] = row or captions.variable_row(cursor, each, 0, _WIDTH)
    known.clear()
    known.update(rows)
    return [[[(calls, p.BOLD)]], [], *([row] for row in rows.values())]


def _output(cursor: TraceCursor) -> list[Row]:
    rows: list[Row] = [[(line[:200], p.PLAIN)] for line in cursor.output(_PRINTED).splitlines()]
    return [[("output", p.BOLD)], *rows]
