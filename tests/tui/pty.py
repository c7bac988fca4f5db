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


class Terminal:
    def __init__(self, *words, size=(80, 24), piped=None, program=None, **environment):
        self.master, self.slave = pty.openpty()
        self.screen = pyte.Screen(*size)
        self.stream = pyte.ByteStream(self.screen)
        self.raw = b""
        self.resize(*size)
        self.modes = termios.tcgetattr(self.slave)
        # pyte knows all the sequences of this TERM, and not all of xterm's.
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
