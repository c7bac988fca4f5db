"""Checking a program in any language, which reads block text and prints its answer."""

import os
import re
import subprocess
import tempfile
from contextlib import suppress
from itertools import product

from mazes.checker.examiner import ChildExaminer, timed_out
from mazes.checker.judge_homework import on_answer
from mazes.checker.verdict import Case, Demands, Subject, Verdict
from mazes.core.maze import Maze
from mazes.running.conventions import answers, grids
from mazes.running.conventions.answers import Answer
from mazes.running.conventions.convention import Convention, GridStyle, Reading, Rule, Setting
from mazes.running.conventions.solvers import NoConvention
from mazes.system.channel import Channel
from mazes.system.child import Child, Ended

_OUTPUT = 1_000_000  # bytes, after which it is stopped


class ProgramExaminer(ChildExaminer):
    def __init__(self, command: str, demands: Demands) -> None:
        super().__init__(command, demands)
        self._answered = False  # whether it has ever printed what could be read
        self._complaint = ""
        hints = demands.hints
        self._style = GridStyle("input", hints.walls or "#", hints.floor or " ", "S", "E", "xy")

    def subjects(self, own_run: bool = True) -> list[Subject]:
        hints = self._demands.hints
        rule = Rule(8, 0) if hints.cut_corners else Rule(hints.moves or 4)
        convention = Convention(
            "it",
            style=self._style,
            setting=Setting(ring=True, square=hints.square),
            rule=rule,
            reading=Reading("$printed", "drawing"),
        )
        return [Subject("solver", convention)]

    def judge(self, subject: Subject, case: Case, patient: bool) -> Verdict:
        # A child of ours starts it, so that it and all that it starts can be ended with that.
        self._child = self._child or Child(f"{__name__}:serve", self._source)
        self._child.send("\n".join(self.snippet(subject, case.maze)) + "\n")
        try:
            printed = self._child.receive(self._demands.timeout + case.cells / 1000)
        except Ended:
            printed = "", ""
            self.close()
        if printed is None or len(printed[0]) >= _OUTPUT:
            self.close()
            flood = Verdict("timeout", "it was still printing after a million characters.")
            return flood if printed else timed_out(self._demands)
        out, errors = printed
        self._complaint = self._complaint or errors.strip().rpartition("\n")[2]
        try:
            answer = self._read(out, case.maze)
        except answers.Unreadable as flaw:
            return Verdict("drawing", str(flaw), said=f"It printed:\n{out.rstrip()[-2000:]}")
        verdict = on_answer(answer, case.puzzle, self._demands, self._style)
        said = f"It printed:\n{(out + errors).rstrip()[-2000:]}" if out + errors else ""
        return verdict._replace(said=said) if verdict.flaw else verdict

    def _read(self, out: str, maze: Maze) -> Answer:
        given = grids.rows_of(self._style, maze)
        lines, rim = out.splitlines(), "".join(given[0])
        tops = [
            at
            for at in range(len(lines) - maze.height + 1)
            if lines[at].rstrip() == lines[at + maze.height - 1].rstrip() == rim
            if all(len(line.rstrip()) == maze.width for line in lines[at : at + maze.height])
        ]
        drawn: dict[tuple[int, int], str] = {}
        for top in tops:  # it may print the bare maze too
            squares = product(range(maze.width), range(maze.height))
            marks = {
                (x, y): lines[top + y][x] for x, y in squares if lines[top + y][x] != given[y][x]
            }
            drawn = marks or drawn
        numbers = [] if drawn else re.findall(r"(?<![\w.])-?\d+(?!\w)", out)
        self._answered = self._answered or bool(drawn or numbers)
        if numbers:
            moves = int(numbers[-1][:18])
            return Answer(True, length=moves) if moves > 0 else Answer()
        if not drawn:
            return Answer()
        # The cells that it only visited may have a mark of their own.
        choices = [{c for c in drawn if drawn[c] == mark} for mark in sorted(set(drawn.values()))]
        for cells in [*sorted(choices, key=len), set(drawn)]:
            if walls := sorted(cell for cell in cells if cell not in maze):
                raise answers.Unreadable(f"it drew on the wall at {walls[0]}.")
            if (answer := answers.through(cells, maze)).found:
                return answer
        raise answers.Unreadable("what it drew does not join the start to the goal.")

    def conclude(self) -> None:
        if not self._answered:
            said = f" It said: {self._complaint}" if self._complaint else ""
            raise NoConvention(f"it printed neither a maze with a route nor a number.{said}")

    def waste(self, convention: Convention) -> str | None:
        return None

    def snippet(self, subject: Subject, maze: Maze) -> list[str]:
        return ["".join(row) for row in grids.rows_of(self._style, maze)]


def serve(channel: Channel, command: str) -> None:
    """In the child: run the command on each text that is sent."""
    with suppress(EOFError):
        while text := channel.receive():
            with tempfile.TemporaryFile() as given, tempfile.TemporaryFile() as errors:
                given.write(text.encode())
                given.seek(0)
                process = subprocess.Popen(
                    command, shell=True, stdin=given, stdout=subprocess.PIPE, stderr=errors
                )
                assert process.stdout
                if len(out := process.stdout.read(4 * _OUTPUT)) < 4 * _OUTPUT:
                    process.wait()
                process.stdout.close()
                errors.seek(max(0, errors.seek(0, os.SEEK_END) - 2000))
                channel.send([each.decode(errors="replace") for each in (out, errors.read())])
