"""Checking a program in any language, which reads block text and prints its answer."""

import os
import subprocess
import tempfile
from collections.abc import Sequence
from itertools import product

from mazes.checker import block_cases, cases
from mazes.checker.examiner import Examiner
from mazes.checker.results import Attempt, Case, Result, judged
from mazes.checker.subjects.own_grid import GridSolver
from mazes.core.errors import Flaw, count
from mazes.core.grid import Cell
from mazes.core.maze import Maze
from mazes.recognise.forms import Rows
from mazes.running.conventions import answers, grids, labels
from mazes.running.conventions.convention import (
    Convention,
    GridStyle,
    Hints,
    Reading,
    Setting,
    wording,
)
from mazes.running.conventions.naming import PartName
from mazes.running.conventions.solvers import NoConvention
from mazes.running.judge import Answer, Demands, GivenLength
from mazes.system.child import Ended

_OUTPUT = 1_000_000  # bytes, after which it is stopped


def convention_for(hints: Hints) -> Convention:
    return Convention(
        "it",
        style=GridStyle("input", hints.walls or "#", hints.floor or " ", "S", "E", "xy"),
        setting=Setting(ring=True, square=hints.square),
        rule=hints.rule,
        reading=Reading("$printed", "drawing"),
    )


class Program(GridSolver):
    """Its source is a shell command. A worker starts it, so that it can be ended with that."""

    can_be_debugged = False
    effort = 200
    snippet_heading = "Its input:"

    def our_cases(self, with_costs: bool) -> list[Case]:
        """Fewer of them, as a process is started for each."""
        every = block_cases.suite(self.convention.setting, self.convention.rule, dearest=1)
        drawable = enumerate(filter(_has_room_to_draw, every))
        return [case for at, case in drawable if at % 3 == 0 or case.group == cases.LARGE]

    def may_shrink_to(self, simpler: Case, case: Case) -> bool:
        return _has_room_to_draw(simpler) and super().may_shrink_to(simpler, case)

    def call(self, case: Case, demands: Demands, limit: int, seconds: float) -> Result:
        out, errors, status = _run(str(self.source), "\n".join(self._snippet(case.maze)) + "\n")
        if len(out) >= _OUTPUT:
            return Result(Flaw.OUT_OF_TIME, "it was still printing after a million characters.")
        try:
            answer = self._read(out, case.maze)
        except answers.Unreadable as why:
            return Result(Flaw.UNREADABLE, str(why), said=_said(out))
        result = judged(case.problem, answer or Answer(), demands, wording(self.convention.style))
        complaint = errors.strip().rpartition("\n")[2][:200]
        crash = ""
        if status < 0 or status > 128 or (status and complaint):  # a shell adds 128 to a signal
            crash = f"it {Ended(status)}" + (f", saying: {complaint}" if complaint else ".")
        if crash and result.flaw and not answer:
            result = Result(Flaw.CRASH, crash)
        said, silence = _said(out + errors) if result.flaw else "", None if answer else complaint
        return result._replace(said=said, silence=silence, crash=crash)

    def _read(self, out: str, maze: Maze) -> Answer | None:
        """None if it printed neither a route nor a number."""
        numbers = [(PartName(label), n) for label, n in labels.numbers(out) if n.is_integer()]
        if drawn := _drawn_on(grids.rows_of(self.convention.style, maze), out.splitlines()):
            answer = _route_among(drawn, maze)
            # It may count the cells with their ends or without, so one off is no mistake.
            moves = answer.length or len(answer.route or ()) - 1
            false = (n for name, n in numbers if name.says_length and abs(n - moves) > 1)
            return answer._replace(stated=tuple(map(GivenLength, false)))
        if lengths := [n for name, n in numbers if not name.says_work]:
            return Answer(True, length=lengths[-1]) if lengths[-1] > 0 else Answer()
        return None

    def review(self, tried: Sequence[Attempt]) -> list[str]:
        ran = [result for _, result in tried if result.flaw is not Flaw.SKIPPED]
        if all(result.silence is not None or result.unfinished for result in ran):
            said = next((f" It said: {result.silence}" for result in ran if result.silence), "")
            raise NoConvention(f"it printed neither a maze with a route nor a number.{said}")
        crashes = [result.crash for result in ran if result.crash and not result.flaw]
        where = f"It crashed on {count(len(crashes), 'maze')} that it got right"
        return [f"{where}: {crashes[0]}"] if crashes else []

    def waste(self, examiner: Examiner) -> str | None:
        return None

    def _snippet(self, maze: Maze) -> list[str]:
        return ["".join(row) for row in grids.rows_of(self.convention.style, maze)]


def _drawn_on(given: Rows, lines: list[str]) -> dict[Cell, str]:
    """The marks in the last copy of the maze that has any, as it may print the bare maze too."""
    rim, width, height = "".join(given[0]), len(given[0]), len(given)
    for top in reversed(range(len(lines) - height + 1)):
        copy = lines[top : top + height]
        has_rim = copy[0].rstrip() == copy[-1].rstrip() == rim
        if has_rim and all(len(line.rstrip()) == width for line in copy):
            squares = product(range(width), range(height))
            if marks := {(x, y): copy[y][x] for x, y in squares if copy[y][x] != given[y][x]}:
                return marks
    return {}


def _route_among(drawn: dict[Cell, str], maze: Maze) -> Answer:
    """The cells that it only visited may have a mark of their own, so each mark is tried alone."""
    by_mark = [{c for c in drawn if drawn[c] == mark} for mark in sorted(set(drawn.values()))]
    for cells in [*sorted(by_mark, key=len), set(drawn)]:
        if walls := [cell for cell in cells if cell not in maze]:
            raise answers.Unreadable(f"it drew on the wall at {min(walls)}.")
        if (answer := answers.through(cells, maze)).route:
            return answer
    raise answers.Unreadable("what it drew does not join the start to the goal.")


def _has_room_to_draw(case: Case) -> bool:
    route = case.problem.shortest
    return route is None or len(route) > 2


def _said(printed: str) -> str:
    return f"It printed:\n{printed.rstrip()[-2000:]}" if printed else ""


def _run(command: str, text: str) -> tuple[str, str, int]:
    """What the command prints when it is given this text, the end of its errors, and its status."""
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
        complaints = errors.read().decode(errors="replace")
        return out.decode(errors="replace"), complaints, process.returncode or 0
