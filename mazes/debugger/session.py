"""One script being debugged: its child process, its trace so far, and the maze detected in it."""

import ast
import os
import subprocess
import tempfile
import threading
import time
from contextlib import ExitStack, suppress
from typing import Any, NamedTuple

from mazes.core.errors import MazeError
from mazes.debugger import endings
from mazes.debugger.breakpoints import Breakpoint
from mazes.debugger.detect.detected import DetectedGraph, DetectedMaze, DetectionHints, HandedGrid
from mazes.debugger.detect.evidence import Evidence
from mazes.debugger.detect.finder import find
from mazes.debugger.lost import finding
from mazes.debugger.lost.truth import Task
from mazes.debugger.lost.wording import Lost
from mazes.debugger.review import Mistake, Review, review_of
from mazes.debugger.trace import events
from mazes.debugger.trace.events import Asking, Compiled, ScriptEnding
from mazes.debugger.trace.pieces import TracePiece, pack
from mazes.debugger.trace.programs import CallProgram, ScriptProgram, is_meant
from mazes.debugger.trace.trace import MAX_BYTES, Trace
from mazes.system import progress
from mazes.system.child import Child, Ended
from mazes.user_code.worker import STEADY

MAX_LINES = 10_000_000
_FIRST_LOOK = 3000  # steps after which to look for the maze, if the run is still going


class Launch(NamedTuple):
    """All that it takes to record a run, and to record it again once its file is saved."""

    program: ScriptProgram | CallProgram
    hints: DetectionHints = DetectionHints()
    max_lines: int = MAX_LINES
    breaks: tuple[Breakpoint, ...] = ()
    opens_where_lost: bool = False

    def start(self) -> "Session":
        return Session(self.program, self.hints, self.max_lines)


class Session:
    def __init__(
        self,
        program: ScriptProgram | CallProgram,
        hints: DetectionHints | None = None,
        max_lines: int = MAX_LINES,
    ) -> None:
        self.program, self.hints = program, hints or DetectionHints()
        self.trace = Trace()
        self.ending: ScriptEnding | None = None
        self.detected: DetectedMaze | DetectedGraph | None = None
        self.doubt: str | None = None  # if another reading of the run is nearly as good
        self.complaint: str | None = None  # if a hint names what is not in the run
        self.question: str | None = None  # the prompt, while the script waits in input()
        self.task: Task | None = None  # if it is a solver that we call
        self.lost: Lost | None = None  # where its search lost the best route
        self._explaining: threading.Thread | None = None
        self._is_explained = False
        self._evidence = Evidence(self.trace)
        self._review: Review | None = None
        self._looked_at = 0  # how many steps there were when we last looked for the maze
        self._heard = time.monotonic()
        self._child = _start(program, max_lines)

    @property
    def busy(self) -> bool:
        """Whether there is more to come."""
        looking = self._looked_at < self.trace.steps
        return not self._is_explained or looking or bool(self._review and self._review.behind)

    @property
    def silent_for(self) -> float:
        """Seconds for which one line has been running."""
        return 0 if self.ending or self.question is not None else time.monotonic() - self._heard

    @property
    def begin(self) -> int | None:
        """The step at which the work on a maze begins."""
        if self.detected:
            return self.detected.turns[0].begin
        return 0 if self.ending and not self.busy else None

    @property
    def output(self) -> str:
        """All that went to standard output."""
        return "".join(self._evidence.output)

    @property
    def mistakes(self) -> list[Mistake]:
        return self._review.mistakes if self._review else []

    @property
    def peaks(self) -> dict[str, int]:
        return self._review.peaks if self._review else {}

    def poll(self, seconds: float = 0.02) -> bool:
        """Take in what has come, for no longer than this. Returns whether there is any news."""
        deadline, news = time.monotonic() + seconds, False
        while self.busy:
            worked = self._receive(0)
            new = self.trace.steps - self._looked_at
            paused = self.ending or self.question is not None or self.silent_for > 1
            if new > max(_FIRST_LOOK, 2 * self._looked_at) or (new and paused):
                self._look()
                worked = True
            elif self._review and self._review.behind:
                self._review.advance()
                worked = True
            elif self.ending:
                worked = self._explain(self.ending, deadline - time.monotonic())
            news = news or worked
            if not worked or time.monotonic() > deadline:
                break
        return news

    def wait(self, seconds: float | None = None, look: bool = True) -> None:
        """Go on until the end, a question, or the time is up. `look` is for the maze."""
        deadline = time.monotonic() + (float("inf") if seconds is None else seconds)
        while not self.ending and self.question is None and time.monotonic() < deadline:
            self._receive(0.05)
        while look and self.ending and self.busy:
            self.poll(1)

    def answer(self, text: str | None) -> None:
        """Give a line to input(), or None for the end of the input."""
        self.question, self._heard = None, time.monotonic()
        self._child.send([text])

    def stop(self, why: str = "You stopped it") -> None:
        """End the run here, and keep what was recorded."""
        if not self.ending:
            self._end(ScriptEnding("stopped", why))

    def close(self) -> None:
        self._child.close()

    def __enter__(self) -> "Session":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _receive(self, seconds: float) -> bool:
        if self.ending:
            return False
        try:
            message = self._child.receive(seconds)
        except Ended as ended:
            message = ScriptEnding("error", "", "Crash", f"Python {ended}")
        if isinstance(message, TracePiece):
            self._add(message)
            if self.trace.size > MAX_BYTES:
                self.stop(f"The trace is full, at {MAX_BYTES // 2**20} MB")
        elif isinstance(message, Compiled):
            self.trace.add_file(message)
        elif isinstance(message, Task):
            self.task = message
        elif isinstance(message, HandedGrid):
            self.hints = self.hints._replace(grid=message)
        elif isinstance(message, Asking):
            self.question = "".join(self.trace.printed[-50:]).rpartition("\n")[2]
        elif isinstance(message, ScriptEnding):
            self._end(message)
        return message is not None

    def _add(self, piece: TracePiece) -> None:
        self.trace.add(piece)
        self._evidence.add(len(self.trace.pieces) - 1)
        if piece.steps:
            self._heard = time.monotonic()

    def _end(self, ending: ScriptEnding) -> None:
        self._child.close()
        self.question = None
        self.ending = ending = endings.complete(ending, self._evidence)
        if ending.step != self.trace.steps - 1:  # a step from which to see the last line's work
            place = self._evidence.place % events.EXTRA
            if not self.trace.steps:
                place = events.place_at(ending.file, ending.line or 1)
            main = [(events.THREAD, 0)] if ending.status == "finished" else []
            self._add(pack([*main, events.EXTRA | place]))

    def _look(self) -> None:
        self._looked_at = self.trace.steps
        detected = self.doubt = self.complaint = None
        try:
            detected, self.doubt = find(self._evidence, self.hints)
        except MazeError as error:
            self.complaint = str(error) if self.ending else None
        except (ArithmeticError, LookupError, TypeError, ValueError) as error:
            # The guessing meets data of every shape. The run can be stepped through without it.
            progress.remark(f"The search for a maze failed ({error!r}). Try --maze NAME.")
        if detected != self.detected:
            self.detected = detected
            self._review = review_of(self.trace, detected) if detected else None
        if self.ending:
            self.complaint = self.complaint or _unknown_skip(self.program, self.trace)
            self._evidence.forget()

    def _explain(self, ending: ScriptEnding, seconds: float) -> bool:
        """In a thread, as a long run is read again. Returns whether that is over."""
        if not self._explaining:
            self._explaining = threading.Thread(target=self._find_lost, args=[ending], daemon=True)
            self._explaining.start()
        self._explaining.join(max(seconds, 0))
        self._is_explained = not self._explaining.is_alive()
        return self._is_explained

    def _find_lost(self, ending: ScriptEnding) -> None:
        trace, detected, is_script = self.trace.shared(), self.detected, not ending.result
        with suppress(Exception):  # a thread's traceback would be printed over the screen
            if detected and self.task:
                self.lost = finding.in_call(trace, detected, self.task, ending)
            elif detected and self._review and is_script and ending.status == "finished":
                self.lost = finding.in_script(trace, detected, self._review)


def _unknown_skip(program: ScriptProgram | CallProgram, trace: Trace) -> str | None:
    if not isinstance(program, ScriptProgram) or not program.skips.functions:
        return None
    defined = (it for it in trace.functions if it.name != "<module>")
    names = [
        it.name.replace("<locals>.", "")
        for it in defined
        if not isinstance(trace.sources[it.file].by_line.get(it.line), ast.ClassDef)
    ]
    for typed in program.skips.functions if trace.functions else ():
        if not any(is_meant(name, typed) for name in names):
            there = f"Choose from: {', '.join(names[:20])}." if names else "It has none."
            return f"--skip names {typed!r}, which is no function of the script. {there}"
    return None


def _start(program: ScriptProgram | CallProgram, max_lines: int) -> Child:
    if isinstance(program, ScriptProgram) and program.text is None:
        if os.path.isdir(program.path):
            raise MazeError(f"{program.path} is a folder. Name a Python file in it.")
        if not os.access(program.path, os.R_OK):
            raise MazeError(f"Can't read {program.path}. Check its name, and the folder.")
    with ExitStack() as stack:
        stdin: Any = None if program.stdin == "inherit" else subprocess.DEVNULL
        if isinstance(program.stdin, bytes):
            stdin = stack.enter_context(tempfile.TemporaryFile())
            stdin.write(program.stdin)
            stdin.seek(0)
        env = STEADY if isinstance(program, CallProgram) else None
        return Child("mazes.debugger.recorder.run:record", program, max_lines, stdin=stdin, env=env)
