"""The film of a script's run, a line at a time."""

from collections.abc import Container, Sequence

from mazes.core.errors import MazeError
from mazes.debugger import captions
from mazes.debugger.detect.detected import DetectedMaze
from mazes.debugger.graph_painting import painting_of
from mazes.debugger.painting import Painting
from mazes.debugger.session import Launch, Session
from mazes.debugger.trace import events
from mazes.debugger.trace.cursor import TraceCursor, Variable
from mazes.export.film import Pane, Shot, code_of
from mazes.export.page import Player
from mazes.render import listing
from mazes.render import palette as p
from mazes.render.text import Row, Span
from mazes.system import progress

MAX_LINES = 50_000  # on a page, for which every variable is written out at each
_WIDTH, _PRINTED = 60, 5  # columns of a panel on the page, and lines of output


def check_fits(session: Session, path: str) -> None:
    """Refuse a run that the GIF or the page at this path could not show."""
    if path.lower().endswith(".html"):
        if (steps := session.trace.steps - 1) > MAX_LINES:
            raise MazeError(
                f"{steps:,} lines are too long a run for a web page, which holds {MAX_LINES:,}. "
                f"Use a smaller maze, keep its start with --max-lines {MAX_LINES}, or save a .gif."
            )
    elif not session.detected:
        cure = "Name its variable with --maze, or save a .html, which shows the code."
        cure = session.doubt or cure
        if session.ending and session.ending.status != "finished":
            cure = session.ending.text
        raise MazeError(
            f"No maze or graph was found, so there is nothing for a GIF to show. {cure}"
        )


def page_of(launch: Launch) -> Player:
    """Run a script to its end, or to its limit of lines."""
    with launch.start() as session:
        session.wait()
        if session.complaint:
            raise MazeError(session.complaint)
        check_fits(session, ".html")
        if session.ending and session.ending.status != "finished":
            progress.remark(session.ending.text)
        return Player(ScriptFilm(session))


class ScriptFilm:
    """For a run that has ended. `hidden` are the names of layers to leave out."""

    maze = None

    def __init__(self, session: Session, hidden: Container[str] = ()) -> None:
        sources = session.trace.sources
        self._session, self._hidden, self._cursor = session, hidden, TraceCursor(session.trace)
        self.title, self.first = self._title(0), session.begin or 0
        turns = session.detected.turns if session.detected else []
        self.largest: Sequence[int] = [
            *(max(0, turn.begin - 1) for turn in turns[1:]),
            session.trace.steps - 1,
        ]
        self._painting = painting_of(self._cursor, session.detected) if session.detected else None
        self._codes = [code_of(source.name, listing.whole(source.text)) for source in sources]
        self._rows: dict[Variable, Row] = {}  # this and the next are kept from step to step
        self._output: list[list[Row]] = []

    def _title(self, step: int) -> str:
        return f"{self._session.trace.sources[0].name} · {captions.conclusion(self._session, step)}"

    def record(self, most: float) -> int:
        return self._session.trace.steps - 1

    def shot(self, step: int) -> Shot:
        session, cursor = self._session, self._cursor
        jumped = not 0 <= step - cursor.step <= 1
        while not cursor.seek(step, 0.1):
            progress.report("Replaying the script", cursor.step / session.trace.steps)
        if jumped:
            self._rows.clear()
        if jumped or any(event[0] == events.PRINT for event in cursor.latest()):
            self._output = _output(cursor)
        caption, panels = _caption(session, cursor), _variables(cursor, self._rows) + self._output
        doubt = captions.doubt(session, step)
        words = [[caption], [(doubt, p.STAR)]] if doubt else [[caption]]
        shot = Shot([], [], caption[0], words=words, panels=panels, title=self._title(step))
        shot = shot._replace(code=self._codes[cursor.file], line=cursor.line)
        return self._with_maze(shot, self._painting) if self._painting else shot

    def _with_maze(self, shot: Shot, painting: Painting) -> Shot:
        pointed_out = captions.cell_to_point_out(self._session, self._cursor.step)
        board = painting.board(self._hidden, pointed_out)
        shown = (layer for layer in painting.legend if layer.name not in self._hidden)
        return shot._replace(
            panes=[Pane(board, painting.changed)],
            legend=[(layer.paint, layer.name) for layer in shown],
            more_legend=[(p.CURRENT, "being read")],
            origin=painting.detected.origin
            if isinstance(painting.detected, DetectedMaze)
            else (0, 0),
        )


def _caption(session: Session, cursor: TraceCursor) -> Span:
    """What is happening, or else the line that is about to run."""
    code = captions.source_line(session.trace, cursor.file, cursor.line)
    return captions.happening(session, cursor) or (f"line {cursor.line}:  {code}", p.PLAIN)


def _variables(cursor: TraceCursor, known: dict[Variable, Row]) -> list[list[Row]]:
    """Each variable is a panel, so that short ones share a line. `known` is from the last step."""
    calls = " ‹ ".join(captions.call_name(cursor, frame) for frame in cursor.stack[:-5:-1])
    rows = {}
    for variable in captions.variables(cursor, width=_WIDTH):
        row = None if variable.changed else known.get(variable)
        rows[variable] = row or captions.variable_row(cursor, variable, 0, _WIDTH)
    known.clear()
    known.update(rows)
    return [[[(calls, p.BOLD)]], [], *([row] for row in rows.values())]


def _output(cursor: TraceCursor) -> list[list[Row]]:
    """A panel on a line of its own, if anything has been printed."""
    rows: list[Row] = [[(line[:200], p.PLAIN)] for line in cursor.output(_PRINTED).splitlines()]
    return [[], [[("output", p.BOLD)], *rows]] if rows else []
