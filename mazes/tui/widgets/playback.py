"""The controls for playing a run or a race: speed, direction, steps and jumps."""

from math import inf
from time import monotonic
from typing import Protocol

from mazes.core.errors import count
from mazes.core.graph import Graph
from mazes.core.maze import Space
from mazes.render import text
from mazes.render.palette import BOLD, FAINT, PLAIN
from mazes.render.text import Area, Frame, Row, Span
from mazes.tui.app import FRAME, App, Screen
from mazes.tui.keys import Click, Key, both_ways, key, on

SPEEDS = [1, 2, 4, 8, 15, 30, 60, 120, 250, 500, 1000, 3000, 10_000, 30_000, 100_000, inf]
_SECONDS = 14  # that a run should take, if no speed is chosen
_BUDGET = 0.05  # seconds of work between frames
_TOO_FAST, _STILL = 1000, 0.5  # past this speed, the camera moves only every so many seconds


class Playable(Protocol):
    """Numbered steps to move through: a Timeline, a Race or the debugger's Replay."""

    @property
    def position(self) -> int: ...
    @property
    def first(self) -> int: ...
    @property
    def recorded(self) -> int: ...
    @property
    def total(self) -> int | None: ...
    @property
    def ended(self) -> bool: ...
    def seek(self, target: float, deadline: float = inf) -> bool: ...
    def read_ahead(self, deadline: float) -> None: ...


class Playback:
    def __init__(
        self, track: Playable, estimate: int, speed: float | None, unit: str = "step"
    ) -> None:
        self.track, self.estimate, self.unit = track, estimate, unit
        self.chosen = speed
        self.least_speed, self.most_speed = 5, inf  # if none is chosen
        self.advance = track.seek  # how it moves while it plays
        self.paused = False
        self.direction = 1
        self.jumping: float | None = None  # where to, while a long jump is under way
        self._due = 0.0
        self._then: float | None = None
        self._bar = Area(0, 0, 0, 0)
        self._followed = -inf

    @property
    def speed(self) -> float:
        suited = max(self.least_speed, round((self.track.total or self.estimate) / _SECONDS))
        return self.chosen or min(suited, self.most_speed)

    @property
    def resting(self) -> bool:
        track = self.track
        at_end = track.ended if self.direction > 0 else track.position == track.first
        return self.jumping is None and (self.paused or at_end)

    def suit(self, maze: Space) -> None:
        if isinstance(maze, Graph):  # which has few steps, each with names and numbers to read
            self.least_speed = 2

    def keys(self) -> list[Key]:
        stepping = both_ways("left ,", "right .", self.step)
        speeding = on("+ =", self.faster) | on("- _", self.slower)
        jumping = on("home 0", self.jump, 0) | on("end $", self.jump, inf)
        word = "replay" if self.track.ended and self.direction > 0 else "play"
        return [
            key("space", word if self.resting else "pause", "pause, or play", self.toggle),
            Key("← →", "step", f"one {self.unit} back or forward (or , and .)", stepping),
            Key("+ −", "speed", "faster, slower", speeding),
            Key("home end", "", "jump to either end (or 0 and $), or click the timeline", jumping),
            key("r", "", "reverse", self.reverse),
        ]

    def toggle(self) -> None:
        if not self.resting:
            self.paused, self.jumping = True, None
            return
        if self.track.ended and self.direction > 0:
            self.jump(0)
        if self.track.position == self.track.first:
            self.direction = 1
        self.paused = False

    def reverse(self) -> None:
        self.direction, self.paused, self.jumping = -self.direction, False, None

    def faster(self) -> None:
        self.chosen = min((speed for speed in SPEEDS if speed > self.speed), default=self.speed)

    def slower(self) -> None:
        self.chosen = max((speed for speed in SPEEDS if speed < self.speed), default=self.speed)

    def step(self, by: int) -> None:
        self.jump(self.track.position + by)

    def jump(self, target: float) -> None:
        self.paused = True
        self.jumping = None if self.track.seek(target, monotonic() + _BUDGET) else target

    def click(self, click: Click) -> bool:
        if hit := click.y == self._bar.y:
            share = min(1, max(0, (click.x - self._bar.x) / max(1, self._bar.width - 1)))
            self.jump(round(share * self._length()))
        return hit

    def should_follow(self, now: float) -> bool:
        """Whether the camera should go to the current cell. Jumping in every frame is a blur."""
        if due := self.resting or self.speed < _TOO_FAST or now >= self._followed + _STILL:
            self._followed = now
        return due

    def stop_clock(self) -> None:
        self._then = None

    def tick(self, now: float) -> float | None:
        track, deadline = self.track, monotonic() + _BUDGET
        passed = 0 if self._then is None else now - self._then
        if self.jumping is not None:
            self.jumping = None if track.seek(self.jumping, deadline) else self.jumping
        elif not self.resting:
            self._due += min(passed * self.speed, 1e12) if passed else 0  # 0 * inf is no number
            steps, self._due = divmod(self._due, 1)
            if self.advance(track.position + steps * self.direction, deadline):
                track.read_ahead(deadline - _BUDGET + FRAME / 3)
        self._then = None if self.resting else now
        if self.resting:
            return None
        return FRAME if self.jumping is not None else max(FRAME, (1 - self._due) / self.speed)

    def _length(self) -> int:
        return self.track.total or max(self.track.recorded, self.estimate)

    def status(self) -> Row:
        state = "playing" if self.direction > 0 else "reversing"
        if self.jumping is not None:
            state = "skipping (space stops)"
        elif self.resting:
            state = "finished" if self.track.ended else "paused"
        speed = "top speed" if self.speed == inf else f"{count(round(self.speed), self.unit)}/s"
        return [(state, BOLD), (f" · {speed}", FAINT)]

    def draw(self, frame: Frame, y: int) -> None:
        track = self.track
        words = f"{self.unit} {track.position:,}" + (f" / {track.total:,}" if track.total else "")
        if track.first:
            words = f"too long to rewind · {words}"
        room = max(len(words), len(f"{self.unit} {self._length():,} / {self._length():,}"))
        self._bar = Area(1, y, max(2, frame.width - room - 3), 1)
        frame.put(1, y, text.bar(track.position / max(1, self._length()), self._bar.width))
        frame.put_right(y, [(words, PLAIN)])

    def mark(self, frame: Frame, positions: list[int], sign: Span) -> None:
        """Put a sign at these positions on the timeline that was just drawn."""

        def column(position: int) -> int:
            return round(min(1, position / max(1, self._length())) * (self._bar.width - 1))

        for x in set(map(column, positions)) - {column(self.track.position)}:
            frame.put(self._bar.x + x, self._bar.y, [sign])


class PlaybackScreen(Screen):
    """A screen that plays a run or a race. Time stops for it while another screen is on top."""

    def __init__(self, app: App, playback: Playback) -> None:
        super().__init__(app)
        self.playback = playback

    def cover(self) -> None:
        self.playback.stop_clock()

    def click(self, click: Click) -> None:
        self.playback.click(click)

    def tick(self, now: float) -> float | None:
        return self.playback.tick(now)
