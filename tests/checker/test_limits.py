"""Time and memory: what takes none, what runs out, and what is then said."""

import os
import re
import subprocess
import sys
import time

import pytest

import mazes
from mazes.checker import block_cases, cases
from mazes.running.conventions.convention import Convention, GridStyle, Setting
from mazes.user_code.output import quietly
from tests.checker.scripts import BFS, OWN_RUN, RINGED_RUN
from tests.helpers import write
from tests.mistakes import edit

LONG, SHORT = (mazes.from_grid(["S" + "." * n + "E"]) for n in (28, 1))
posix = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no signals or timers")


def on_long_mazes(statement):
    lines = f"    if len(grid[0]) == 30:\n        {statement}\n    while waiting"
    return write("hw.py", edit(BFS, "    while waiting", lines) + OWN_RUN)


@posix
def test_pauses_and_clearing_the_screen_are_skipped_but_other_commands_are_run():
    real = time.sleep, os.system, subprocess.run
    with quietly():
        time.sleep(1000)
        assert os.system("clear; exit 3") == subprocess.call(["sleep", "1000"]) == 0
        assert subprocess.run("cls", check=True).returncode == 0
        assert subprocess.call("exit 3", shell=True) == 3
    assert (time.sleep, os.system, subprocess.run) == real


@pytest.mark.parametrize("hang", ["9**9**9", "import threading; threading.Event().wait(1000)"])
def test_a_hang_ends_only_its_own_group(hang):
    report = mazes.check(on_long_mazes(hang), on=[LONG, SHORT], timeout=0.3).as_json()
    assert "still running after 0.3 s" in report["reason"] and report["score"] == 0.5


def test_a_group_is_given_up_after_one_hang(monkeypatch):
    three = [cases.grouped("rooms", maze) for maze in (LONG, SHORT, SHORT)]
    monkeypatch.setattr(block_cases, "for_convention", lambda *_: three)
    assert mazes.check(on_long_mazes("9**9**9"), timeout=0.3).score == 0


def test_no_cost_looks_like_a_wall():
    convention = Convention("f", style=GridStyle(wall=5, floor=1, costs=True))
    every = block_cases.for_convention(convention, with_costs=True)
    assert max(case.maze.cost(cell) for case in every for cell in case.maze.cells) == 4


@posix
def test_time_that_the_machine_gives_to_others_is_not_counted():
    """It gets a tenth of a processor, so it outlasts the timeout, but only by the clock."""
    pause = "__import__('select').select([], [], [], 0.02)"
    work = f"for _ in range(40): {pause}; sum(range(150_000))"
    assert mazes.check(on_long_mazes(work), on=LONG, timeout=0.5)


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS can't cap memory")
def test_running_out_of_memory_is_called_that_even_if_most_mazes_cause_it():
    source = edit(BFS, "    while", "    [0] * (10**10 if len(grid) > 4 else 1)\n    while")
    report = mazes.check(write("hw.py", source + OWN_RUN)).as_json()
    assert report["verdict"] == "fail" and "ran out of memory" in report["reason"]


@pytest.mark.parametrize(
    ("own_run", "fault", "cause"),
    [
        (OWN_RUN, "sum(row.count(0) for row in grid) == 29", "aren't square"),
        (RINGED_RUN, "sum(row.count(0) for row in grid) == 29", "Inside a ring"),
    ],
    ids=["square", "ring"],
)
def test_no_cause_is_named_if_the_same_maze_fails_without_it(own_run, fault, cause, monkeypatch):
    corridor = mazes.from_grid(["S" + "." * 27 + "E"])
    corridor.blocks = True

    def only(convention, with_costs):
        group = block_cases.NO_RING if convention.setting.ring else "rooms"
        return [] if convention.setting.square else [cases.grouped(group, corridor)]

    monkeypatch.setattr(block_cases, "for_convention", only)
    monkeypatch.setattr("mazes.checker.shrinking._EFFORT", 0)
    source = edit(BFS, "while waiting:", f"while waiting and not {fault}:") + own_run
    said = repr(mazes.check(write("hw.py", source)))
    assert said.startswith("FAIL") and cause not in said


def test_a_maze_that_is_made_square_keeps_its_corners():
    maze = block_cases.walled_in(Setting((0, 0), (-1, -1), square=True), SHORT, 0)
    assert (maze.goal, len(maze.cells), mazes.solve(maze).moves) == ((2, 2), 5, 4)


@posix
@pytest.mark.parametrize(
    ("program", "rows", "words"),
    [
        ("kill -SEGV $$", "S.#.E", "PASS .* It crashed on 1 maze .* SIGSEGV"),
        ("echo oops >&2; exit 3", "S.#.E", "PASS .* status 3, saying: oops"),
        ("exit 1", "S.#.E", r"PASS (?!.*crashed)"),
        ("kill -SEGV $$", "S...E", "FAIL .*: it was killed by SIGSEGV"),
    ],
)
def test_a_program_s_crash_is_told(program, rows, words, mazes_command, monkeypatch):
    monkeypatch.setattr("mazes.checker.shrinking._EFFORT", 0)
    write("a.txt", f"#######\n#{rows}#\n#######\n")
    write("b.txt", "#####\n#S.E#\n#####\n")
    command = f"if grep -q '^#S E#$'; then echo 2; else {program}; fi"
    out = mazes_command("check", "--run", command, "--on", "a.txt", "b.txt").out
    assert re.match(words, out, re.DOTALL)
