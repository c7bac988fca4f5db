"""The program in a real terminal: a pty, whose output pyte turns into a screen."""

import fcntl
import os
import pty
import select
import struct
import subprocess
import sys
import termios
import time

import pyte

from tests.helpers import ROOT

UP, DOWN, RIGHT, LEFT = (f"\x1bO{letter}" for letter in "ABCD")


class Screen(pyte.Screen):
    """pyte lacks the two sequences that scroll by several lines."""

    def scroll_up(self, count=1):
        self._from_the_top(self.delete_lines, count)

    def scroll_down(self, count=1):
        self._from_the_top(self.insert_lines, count)

    def _from_the_top(self, shift, count):
        place = self.cursor.x, self.cursor.y
        self.cursor.y = self.margins.top if self.margins else 0
        shift(count)
        self.cursor.x, self.cursor.y = place


class Stream(pyte.ByteStream):
    csi = pyte.ByteStream.csi | {"S": "scroll_up", "T": "scroll_down"}
    events = pyte.ByteStream.events | {"scroll_up", "scroll_down"}


class Terminal:
    def __init__(self, *words, size=(80, 24), piped=None, program=None, **environment):
        self.master, self.slave = pty.openpty()
        self.screen = Screen(*size)
        self.stream = Stream(self.screen)
        self.raw = b""
        self.resize(*size)
        self.modes = termios.tcgetattr(self.slave)
        # Stream knows the sequences of this TERM, and not all of xterm's.
        environment = os.environ | {"TERM": "screen-256color", "LC_ALL": "C.UTF-8"} | environment
        self.process = subprocess.Popen(
            [*(program or [sys.executable, str(ROOT / "maze.py")]), *words],
            stdin=subprocess.PIPE if piped else self.slave,
            stdout=self.slave,
            stderr=self.slave,
            env=environment,
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(1, termios.TIOCSCTTY, 0),
        )
        if piped:
            with self.process.stdin as pipe:
                pipe.write(piped.encode())

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.hang_up()
        self.process.wait()
        os.close(self.slave)

    def hang_up(self):
        if self.master is not None:
            os.close(self.master)
            self.master = None

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def resize(self, columns, lines):
        self.screen.resize(lines, columns)
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("4H", lines, columns, 0, 0))

    def press(self, keys):
        os.write(self.master, keys.encode())

    def read(self, seconds):
        """Take in some output, if there is any within the time."""
        if ready := bool(select.select([self.master], [], [], seconds)[0]):
            self.raw += (data := os.read(self.master, 1 << 16))
            self.stream.feed(data)
        return ready

    def wait_until(self, condition, seconds=20):
        deadline = time.monotonic() + seconds
        while not condition():
            assert time.monotonic() < deadline, f"Waited in vain. The screen:\n{self.text}"
            self.read(0.01)

    def wait_for(self, words):
        self.wait_until(lambda: words in self.text)

    def status(self):
        self.wait_until(lambda: self.process.poll() is not None and not self.read(0))
        return self.process.returncode

    def is_restored(self):
        """Its modes are as they were, and it has left the second screen and shows its cursor."""
        back = self.raw.rfind(b"\x1b[?1049l") >= self.raw.rfind(b"\x1b[?1049h")
        same = termios.tcgetattr(self.master) == self.modes
        return same and back and not self.screen.cursor.hidden
