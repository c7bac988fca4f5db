"""What a file finds around it when it is checked or run: the same each time, and its own."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

import mazes
from mazes.user_code.output import quietly
from tests.helpers import write
from tests.mistakes import BFS, HOMEWORK, edit

ROOM = mazes.from_grid([".S", "..", ".E"])


@pytest.fixture
def teachers_folder(tmp_path, monkeypatch):
    """It is on the caller's path, and has a module of the name that a student uses too."""
    write("utils.py", "def solve(maze, start, goal):\n    return None\n")
    write("only_here.py", BFS)
    monkeypatch.syspath_prepend(tmp_path)
    Path("student").mkdir()


def test_a_student_s_helper_is_not_hidden_by_the_caller_s(teachers_folder):
    write("student/utils.py", BFS)
    name = write("student/mine.py", "from utils import solve")
    assert mazes.check(name, on=ROOM)
    assert mazes.solve(ROOM, name).moves == 2


def test_solve_can_import_what_its_caller_can_but_a_marked_file_cannot(teachers_folder):
    name = write("student/mine.py", "from only_here import solve")
    assert mazes.solve(ROOM, name).moves == 2
    assert not mazes.check(name, on=ROOM)


def test_hashes_and_random_numbers_are_the_same_in_every_check(monkeypatch):
    line = "import random; raise ValueError(hash('a'), random.random())"
    name = write("mine.py", edit(BFS, "    while frontier", f"    {line}\n    while frontier"))
    monkeypatch.setenv("PYTHONHASHSEED", "random")
    first, second = (mazes.check(name, on=mazes.Maze(1, 1)).as_json()["reason"] for _ in range(2))
    assert "ValueError" in first and first == second


def test_only_the_last_output_is_kept_and_bytes_may_be_written():
    with quietly() as printed:
        for _ in range(30):
            print("x" * 100_000)
        sys.stdout.buffer.write("é".encode())
    assert printed.getvalue().endswith("x\né") and len(printed.getvalue()) < 1_200_000


def test_the_saved_maze_holds_the_flags_that_say_how_to_call_it(mazes_command):
    mazes.save(ROOM, "room.json")
    name = write("hw.py", edit(HOMEWORK, "popleft()", "pop()"))
    mazes_command("check", name, "--shortest", "--order", "rc", "--on", "room.json")
    [saved] = Path().rglob("failures/*.json")
    flags = json.loads(saved.read_text())["origin"]["check"]
    assert (flags["order"], flags["shortest"], flags["cheapest"]) == ("rc", True, False)


def test_a_program_that_draws_on_a_wall_fails_and_is_offered_no_debugger(
    mazes_command, monkeypatch
):
    monkeypatch.setattr("mazes.checker.shrinking._EFFORT", 0)
    write("room.txt", "#####\n#S#E#\n#...#\n#####\n")
    write("program.py", "import sys; print(sys.stdin.read().replace('S#E', 'S*E'))")
    command = subprocess.list2cmdline([sys.executable, "-S", "program.py"])
    out = mazes_command("check", "--run", command, "--on", "room.txt").out
    assert "it drew on the wall at (2, 1)" in out and "Step through" not in out
