"""The only file that uses curses: it reads keys, draws frames and restores the terminal."""

import locale
import os
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress

from mazes.core.errors import MazeError
from mazes.core.grid import Size
from mazes.render.palette import BASICS, CHALK, DEFAULT, NIGHT, PLAIN, Display, Style, xterm
from mazes.render.text import Frame, Row, to_ascii
from mazes.tui import decoding
from mazes.tui.keys import Click, InputEvent

_INSTEAD = "generate, solve, compare and check work without one."

try:
    import curses
except ImportError:
    _advice = "On Windows: py -m pip install windows-curses (Python 3.11 to 3.14)."
    raise MazeError(f"This Python has no curses, so there is no screen. {_advice}") from None

_WINDOWS = sys.platform == "win32"
_NAMES = {
    curses.KEY_UP: "up",
    curses.KEY_DOWN: "down",
    curses.KEY_LEFT: "left",
    curses.KEY_RIGHT: "right",
    curses.KEY_SR: "shift-up",
    curses.KEY_SF: "shift-down",
    curses.KEY_SLEFT: "shift-left",
    curses.KEY_SRIGHT: "shift-right",
    curses.KEY_HOME: "home",
    curses.KEY_END: "end",
    curses.KEY_PPAGE: "pgup",
    curses.KEY_NPAGE: "pgdn",
    curses.KEY_BTAB: "shift-tab",
    curses.KEY_ENTER: "enter",
    curses.KEY_BACKSPACE: "backspace",
    curses.KEY_RESIZE: "resize",
}
# What some Windows consoles send instead.
PDCURSES = {450: "up", 456: "down", 452: "left", 454: "right", 449: "home", 455: "end"}
PDCURSES |= {451: "pgup", 457: "pgdn", 459: "enter", 464: "-", 465: "+"}
PDCURSES |= {547: "shift-up", 548: "shift-down"}
if _WINDOWS:
    _NAMES |= PDCURSES
_ENCODING = "latin-1" if _WINDOWS else "utf-8"
_MOUSE_MODES = (1000, 1002, 1006)  # buttons; dragging; reports in decimal
_REST_OF_SEQUENCE = 50  # milliseconds to wait for it


class Terminal:
    def __init__(self, window: "curses.window", colors: int | None, ascii: bool) -> None:
        self._window = window
        self._styles: dict[Style, int] = {}
        self._pairs: dict[tuple[int, int], int] = {}
        self._drawn: list[list[tuple[int, Row]] | None] = []
        self._size = (0, 0)
        self._held: Click | None = None
        available = 0
        with suppress(curses.error):
            curses.start_color()
            curses.use_default_colors()
            if 256 <= curses.COLORS < 1000:  # one with millions lacks the palette of 256
                available = 256
            elif curses.COLORS >= 8:
                available = 8
        if colors is None:
            colors = 0 if os.environ.get("NO_COLOR") else available
        unicode = _WINDOWS or "utf" in window.encoding.lower()
        self.display = Display(min(colors, available), ascii or not unicode)

    def size(self) -> Size:
        return self._window.getmaxyx()[::-1]

    def draw(self, frame: Frame) -> None:
        if self._size != (frame.width, frame.height):
            self._size, self._drawn = (frame.width, frame.height), [None] * frame.height
        crowded = len(self._pairs) > min(255, getattr(curses, "COLOR_PAIRS", 0) - 1) * 0.8
        if crowded or frame.display != self.display:
            self.display = frame.display
            self._pairs, self._styles, self._drawn = {}, {}, [None] * frame.height
        window, styles, ascii = self._window, self._styles, self.display.ascii
        for y, placed in enumerate(frame.lines):
            if placed == self._drawn[y]:
                continue
            self._drawn[y] = placed
            # Writing the bottom right character raises, once it is written.
            with suppress(curses.error):
                window.addstr(y, 0, " " * frame.width, styles.get(PLAIN) or self._add_style(PLAIN))
            with suppress(curses.error):
                for x, row in placed:
                    window.move(y, x)
                    for text, style in row:
                        look = styles[style] if style in styles else self._add_style(style)
                        window.addstr(to_ascii(text) if ascii else text, look)
        window.refresh()

    def _add_style(self, style: Style) -> int:
        pair = self._colour(style.fore, CHALK), self._colour(style.back, NIGHT)
        if pair != (-1, -1) and pair not in self._pairs and len(self._pairs) < 255:
            with suppress(curses.error, ValueError):
                curses.init_pair(len(self._pairs) + 1, *pair)
                self._pairs[pair] = len(self._pairs) + 1
        look = curses.color_pair(self._pairs[pair]) if pair in self._pairs else 0
        if style.bold and not (_WINDOWS and self.display.colors):  # there, it changes the colour
            look |= curses.A_BOLD
        if style.reverse:
            look |= curses.A_REVERSE
        self._styles[style] = look
        return look

    def _colour(self, paint: int, usual: int) -> int:
        """The dark theme leaves plain text in the terminal's own colours. The others use theirs."""
        if paint == DEFAULT and self.display.colors == 256 and self.display.theme != "dark":
            paint = usual
        if paint == DEFAULT or not self.display.colors:
            return -1
        if self.display.colors == 256:
            return xterm(paint, self.display.theme, self.display.land)
        name = BASICS.get(paint)
        return int(getattr(curses, f"COLOR_{name.upper()}")) if name else -1

    def read(self, wait: float | None) -> list[InputEvent]:
        """Every event that is waiting, so that a key that is held down never builds up a queue."""
        events: list[InputEvent] = []
        typed = bytearray()
        code = self._first_code(wait)
        while code != -1:
            if code < 256:
                typed.append(code)
            elif code == curses.KEY_MOUSE and not _WINDOWS:
                typed += curses.tigetstr("kmous") or b""  # the start of a report; the rest follows
            else:
                event = self._mouse() if code == curses.KEY_MOUSE else _NAMES.get(code)
                events += decoding.events(bytes(typed), _ENCODING)
                events += [event] if event else []
                typed.clear()
            self._window.timeout(_REST_OF_SEQUENCE if decoding.is_cut_off(bytes(typed)) else 0)
            code = self._window.getch()
        events += decoding.events(bytes(typed), _ENCODING)
        if "\x03" in events:  # a Windows console may hand Ctrl-C over as a key
            raise KeyboardInterrupt
        return events

    def _first_code(self, wait: float | None) -> int:
        deadline = time.monotonic() + (3600 if wait is None else wait)
        while True:
            left = max(0, deadline - time.monotonic())
            # PDCurses rounds any short timeout up to 50 ms, so there we sleep by ourselves.
            self._window.timeout(0 if _WINDOWS else round(1000 * min(left, 1)))
            if (code := self._window.getch()) != -1 or left < 0.001:
                return code
            if _WINDOWS:
                time.sleep(min(left, 0.02))
            elif not os.isatty(0):  # the terminal is gone, and getch will never wait again
                # As a signal, so that the one that a shell passes on can't cut our saving short.
                signal.raise_signal(signal.SIGHUP)
                raise SystemExit(129)

    def _mouse(self) -> Click | None:
        """On Windows, where curses reads the mouse."""
        try:
            _, x, y, _, state = curses.getmouse()
        except curses.error:
            return None
        if state & curses.REPORT_MOUSE_POSITION and self._held:
            return self._held._replace(x=x, y=y, drag=True)
        right = state & (curses.BUTTON3_PRESSED | curses.BUTTON3_CLICKED)
        pressed = right or state & (curses.BUTTON1_PRESSED | curses.BUTTON1_CLICKED)
        self._held = Click(x, y, bool(right or state & curses.BUTTON_CTRL)) if pressed else None
        return self._held


def _claim_keyboard() -> None:
    if not os.isatty(1) or os.environ.get("TERM") == "dumb":
        raise MazeError(f"This needs a terminal that can move its cursor. {_INSTEAD}")
    if not os.isatty(0):  # the maze came down a pipe
        try:
            os.dup2(os.open("CONIN$" if _WINDOWS else "/dev/tty", os.O_RDWR), 0)
        except OSError:
            raise MazeError(f"This needs a terminal with a keyboard. {_INSTEAD}") from None


@contextmanager
def opened(colors: int | None, ascii: bool) -> Iterator[Terminal]:
    _claim_keyboard()
    with suppress(locale.Error):
        locale.setlocale(locale.LC_CTYPE, "")
    for frozen in "LINES", "COLUMNS":  # they would stop curses from seeing a resize
        os.environ.pop(frozen, None)
    name = os.environ.get("TERM", "")
    try:
        if not _WINDOWS:
            curses.setupterm(name or "unknown", 1)
            if not curses.tigetstr("cup"):
                raise curses.error
        window = curses.initscr()
    except curses.error:
        advice = "Try TERM=xterm-256color, or point TERMINFO_DIRS at your terminfo folder."
        raise MazeError(f"The terminal {name!r} is unknown. {advice}") from None
    try:
        curses.noecho()
        curses.cbreak()
        window.keypad(True)
        if hasattr(curses, "set_escdelay"):
            curses.set_escdelay(25)
        with suppress(curses.error):
            curses.curs_set(0)
        with _exiting_on_signals(), _mouse_reports(window):
            yield Terminal(window, colors, ascii)
    finally:
        with suppress(curses.error):
            curses.endwin()


@contextmanager
def _handling(number: int, handler: Callable[..., object]) -> Iterator[None]:
    with ExitStack() as undo:
        with suppress(ValueError):  # only the main thread may set handlers
            before = signal.signal(number, handler)
            undo.callback(signal.signal, number, signal.SIG_DFL if before is None else before)
        yield


def _exiting_on_signals() -> ExitStack:
    """For the library's users. By default, these signals end us before the terminal is restored."""

    def leave(number: int, _: object) -> None:
        signal.signal(number, signal.SIG_IGN)  # it may come twice, and drawings are yet to be saved
        sys.exit(128 + number)

    handlers = ExitStack()
    for name in "SIGTERM", "SIGHUP", "SIGQUIT":
        if (number := getattr(signal, name, 0)) and signal.getsignal(number) == signal.SIG_DFL:
            handlers.enter_context(_handling(number, leave))
    return handlers


@contextmanager
def _mouse_reports(window: "curses.window") -> Iterator[None]:
    """Turn on mouse reports. We read them ourselves: ncurses takes a sideways wheel for the right
    button, and drops clicks that come close together."""
    curses.mouseinterval(0)
    if sys.platform == "win32":
        curses.mousemask(curses.ALL_MOUSE_EVENTS | curses.REPORT_MOUSE_POSITION)
        yield
        return

    def report(switch: str) -> None:
        if curses.tigetstr("kmous"):
            with suppress(OSError):
                os.write(1, "".join(f"\x1b[?{mode}{switch}" for mode in _MOUSE_MODES).encode())

    def suspend(*_: object) -> None:
        """Ctrl-Z: the shell must not be sent reports, and we need them again after fg."""
        report("l")
        curses.endwin()
        signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        os.kill(os.getpid(), signal.SIGTSTP)
        signal.signal(signal.SIGTSTP, suspend)
        window.refresh()
        report("h")

    with ExitStack() as undo:
        if signal.getsignal(signal.SIGTSTP) != signal.SIG_IGN:
            undo.enter_context(_handling(signal.SIGTSTP, suspend))
        undo.callback(report, "l")
        window.refresh()
        report("h")
        yield
