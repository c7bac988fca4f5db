"""The film of a script's run, a line at a time."""

from collections.abc import Container, Sequence

from mazes.core.errors import MazeError
from mazes.debugger import captions
from mazes.debugger.detect.detected import DetectedMaze
from mazes.debugger.graph_painting import painting_of
from mazes.debugger.painting import Painting
from mazes.debugger.session import Launch, Session
from mazes.debugger.trace.cursor import TraceCursor
from mazes.export import limits
from mazes.export.film import Pane, Shot, code_of, table_of
from mazes.export.page import Player
from mazes.render import listing
from mazes.render import palette as p
from mazes.render.text import Span
from mazes.system import progress


def check_fits(session: Session, path: str) -> None:
    """Refuse a run that the GIF or the page at this path could not show."""
    if path.lower().endswith(".html"):
        if session.trace.steps - 1 > (most := limits.MAX_LINES):
            raise MazeError(
                f"This run is too long for a web page, which holds {most:,} lines. "
                f"Use a smaller maze, keep its start with --max-lines {most}, or save a .gif."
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
        self._problems = set(captions.problem_steps(session))

    def _title(self, step: int) -> str:
        return f"{self._session.trace.sources[0].name} · {captions.conclusion(self._session, step)}"

    def record(self, most: float) -> int:
        return self._session.trace.steps - 1

    def shot(self, step: int) -> Shot:
        session, cursor = self._session, self._cursor
        while not cursor.seek(step, 0.1):
            progress.report("Replaying the script", cursor.step / session.trace.steps)
        caption, doubt = _caption(session, cursor), captions.doubt(session, step)
        shot = Shot(
            [],
            [],
            caption[0],
            words=[[caption], [(doubt, p.STAR)]] if doubt else [[caption]],
            files=self._codes,
            lit=captions.place(session, cursor),
            mark=captions.problem_style(session).fore if step in self._problems else None,
            trace=session.trace,
            title=self._title(step),
        )
        return self._with_maze(shot, self._painting) if self._painting else shot

    def _with_maze(self, shot: Shot, painting: Painting) -> Shot:
        pointed_out = captions.cell_to_point_out(self._session, self._cursor.step)
        board = painting.board(self._hidden, pointed_out)
        shown = (layer for layer in painting.legend if layer.name not in self._hidden)
        return shot._replace(
            panes=[Pane(board, painting.changed)],
            panels=table_of(board),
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
