"""The debugger's ways of moving through a run. Long moves are split up, so keys still work."""

from collections.abc import Container, Iterator
from math import inf
from time import monotonic

from mazes.debugger import stepping
from mazes.debugger.breakpoints import Stops
from mazes.render.palette import BOLD, FAINT, ILL
from mazes.render.text import Row
from mazes.tui.app import FRAME
from mazes.tui.debug.replay import Replay
from mazes.tui.widgets.playback import Playback

_POLL = 0.3  # seconds between looks at the script's file
_BUDGET = 0.04  # seconds of moving between frames


class Motion:
    """In its moves, `direction` is 1 or -1."""

    def __init__(
        self, replay: Replay, speed: float | None, yielded: int, hidden: Container[int]
    ) -> None:
        """It opens after so many `yielded` Steps, if any. It never stops on `hidden` lines."""
        self.replay, self.cursor, self.session = replay, replay.cursor, replay.session
        self.playback = Playback(replay, 100, speed)
        self.playback.paused = True
        self.job: Iterator[None] | None = None  # the move that is under way
        self.opening = True  # until the user moves, it goes to wherever the search begins
        self.asked_at = 0  # the step at which the script last asked for input
        self._yielded, self._hidden = yielded, hidden

    def halt(self) -> None:
        self.job, self.playback.paused, self.playback.jumping = None, True, None

    def interrupt(self) -> None:
        """Stop the move that is under way. Called before each key or click."""
        self.job, self.replay.playing = None, False

    def by_line(self, direction: int) -> None:
        cursor = self.cursor
        self._start(stepping.until(cursor, direction, lambda: cursor.line not in self._hidden))

    def over(self, direction: int) -> None:
        self._start(stepping.over(self.cursor, direction))

    def out(self, direction: int) -> None:
        self._start(stepping.out(self.cursor, direction))

    def to_change(self, direction: int) -> None:
        if self.replay.painting:
            self._start(stepping.to_change(self.replay.painting.picture, direction))
        else:
            self.over(direction)

    def to_step(self, direction: int) -> None:
        """To where a built-in algorithm next yields a Step."""
        steps = set(self.replay.trace.yields)
        self._start(stepping.until(self.cursor, direction, lambda: self.cursor.step in steps))

    def to_breakpoint(self, direction: int) -> None:
        self._start(self._continuing(direction))

    def go_to(self, step: int) -> None:
        self._start(self._travelling(step))

    def _continuing(self, direction: int) -> Iterator[None]:
        """Going forward, it keeps up with a run that is being recorded, and stops at its error."""
        cursor, session, stops = self.cursor, self.session, Stops(self.replay.placed())
        while True:
            before, running = cursor.step, self.replay.running
            yield from stepping.to_breakpoint(cursor, direction, stops)
            arrived = cursor.step != before and self.replay.stops_here(stops)
            if arrived or direction < 0 or not running:
                break
            yield
        if session.ending and before < session.ending.step < cursor.step:
            yield from self._travelling(session.ending.step)

    def _travelling(self, step: int) -> Iterator[None]:
        while not self.cursor.seek(step, 0.01):
            yield

    def _start(self, job: Iterator[None]) -> None:
        self.halt()
        self.job, self.opening = job, False
        self._advance()

    def _advance(self) -> None:
        deadline = monotonic() + _BUDGET
        for _ in self.job or ():
            if monotonic() >= deadline:
                return
        self.job = None

    def tick(self, now: float) -> float:
        """Take in more of the run, and move. Returns the seconds until there may be more to do."""
        replay, playback = self.replay, self.playback
        replay.poll()
        if self.opening and not self.job and (step := self._first_step()) is not None:
            self.job = self._travelling(step)
        self._advance()
        replay.playing = not playback.paused and playback.jumping is None
        waits = [_POLL, playback.tick(now) or inf]
        if replay.arrived:
            replay.arrived, playback.paused = False, True
        if self.job or (self.session.busy and self.session.question is None):
            waits.append(FRAME if self.session.silent_for > FRAME else 0.001)
        return min(waits)

    def _first_step(self) -> int | None:
        """Where to open, once that is known."""
        session, yields = self.session, self.replay.trace.yields
        if session.question is not None and not session.detected:
            return self.replay.recorded
        if session.lost and self.replay.opens_where_lost:
            return session.lost.step
        if self._yielded:
            return yields[self._yielded - 1] if self._yielded <= len(yields) else self.replay.total
        if session.ending and session.ending.status == "error" and not session.detected:
            return session.ending.step
        return None if session.begin is None else max(session.begin, self.asked_at)

    def status(self) -> Row:
        replay, ending = self.replay, self.session.ending
        if self.job or self.playback.jumping is not None:
            doing = "running" if replay.position == replay.recorded else "seeking"
            return [(doing, BOLD), (" (space stops)", FAINT)]
        if replay.ended and ending and ending.status != "finished":
            return [(ending.status, ILL)]
        return self.playback.status()[:1] if self.playback.resting else self.playback.status()
