"""The debugger's screen without a terminal. Each wait lasts until it has nothing left to do."""

import time
from pathlib import Path
from textwrap import dedent

from mazes.debugger.session import Launch
from mazes.debugger.trace.programs import ScriptProgram
from mazes.tui.debug.mode import Mode
from mazes.tui.debug.screen import Debug
from mazes.tui.debug.why import Why
from mazes.tui.destinations import To
from tests.tui.session import Session


class Debugging(Session):
    def __init__(self, start, *arguments, patient=True, **window):
        self.patient = patient  # whether to wait for the run to end
        super().__init__(start, *arguments, **window)

    @classmethod
    def of(cls, source, *, patient=True, size=(80, 24), display=None, **launch):
        Path("mine.py").write_text(dedent(source).lstrip(), encoding="utf-8")
        script = Launch(ScriptProgram("mine.py", (), "ask"), **launch)
        return cls(To.DEBUG, script, patient=patient, size=size, display=display)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        while self.app.screens:
            self.app.pop()

    def _busy(self):
        if not isinstance(self.screen, Debug | Mode):
            return super()._busy()
        motion, session = self.screen.motion, self.screen.motion.session
        if self.patient and session.busy and session.question is None:
            time.sleep(0.002)
            return True
        asking = isinstance(self.screen, Why) and self.screen.search
        return bool(motion.job or asking or (self.patient and motion.playback.jumping is not None))

    def wait_for(self, words):
        deadline = time.monotonic() + 20
        while words not in self.wait(0):
            assert time.monotonic() < deadline, f"Waited in vain. The screen:\n{self.text}"
            time.sleep(0.01)
        return self.text

    @property
    def lit(self):
        """The code on the line that is about to run."""
        line = next(line for line in self.text.split("\n") if "▶" in line)
        return line.partition("▶")[2].split(maxsplit=1)[1].strip()
