"""Points, and a row for every submission."""

import csv
import io
import json
from pathlib import Path

import pytest

import mazes
from tests.checker.scripts import BFS, OWN_RUN, UNMARKING
from tests.helpers import write
from tests.mistakes import CARVER, edit

RIGHT = BFS + OWN_RUN
STACK = edit(RIGHT, "popleft()", "pop()")
CRASHES_WHEN_STUCK = edit(RIGHT, "return None", "return {}[goal]")
MISSES = edit(RIGHT, "while waiting:", "while waiting and len(grid[0]) != 30:")
ENDLESS = edit(RIGHT, "seen.add((a, b))", "pass")
MAZES = {"room.txt": ".S\n..\n.E", "shut.txt": "S..#E", "long.txt": "S" + "." * 28 + "E"}


@pytest.fixture(autouse=True)
def on(monkeypatch):
    monkeypatch.setattr("mazes.checker.shrinking._EFFORT", 0)
    for name, rows in MAZES.items():
        mazes.save(mazes.from_grid(rows.split(), walls="#"), name.replace("txt", "json"))
    return [name.replace("txt", "json") for name in MAZES]


@pytest.mark.parametrize(
    ("source", "demanded", "not_demanded"),
    [
        (RIGHT, 20, 20),
        (STACK, 10, 20),
        (CRASHES_WHEN_STUCK, 15, 15),
        (ENDLESS, 0, 0),
        (MISSES, 5, 5),
        (STACK.replace("bfs", "dfs") + MISSES, 5, 5),
        ("def solve(:", 0, 0),
    ],
    ids=["right", "stack", "crashes", "endless", "misses", "the worst counts", "broken"],
)
def test_each_requirement_is_all_or_nothing(source, demanded, not_demanded, on):
    for shortest, points in (True, demanded), (False, not_demanded):
        report = mazes.check(write("hw.py", source), shortest=shortest, points=20, on=on)
        tests = list(report.as_tests())
        assert report.as_json()["points"] == sum(test["score"] for test in tests) == points
        assert sum(test["max_score"] for test in tests) == 20
        assert f" {points}/20 points." in repr(report)


def test_being_slow_costs_nothing_and_a_generator_has_one_requirement(monkeypatch):
    shut_in = mazes.from_grid(["S.....#."] + ["......#."] * 4 + ["......#E"], walls="#")
    report = mazes.check(write("slow.py", UNMARKING), on=shut_in).as_json()
    assert (report["verdict"], report["points"]) == ("slow", 10)
    [test] = mazes.check(write("hw.py", CARVER + "generate = lambda maze, rng: 0")).as_tests()
    assert (test["name"], test["score"], test["max_score"]) == ("hw.py: a perfect maze", 0, 10)


def test_every_submission_gets_a_row(mazes_command, on):
    for folder in "smith.py", "empty", "nested/src", "two", "draft", "__pycache__", ".git", "venv":
        Path("class", folder).mkdir(parents=True)
    texts = {
        "JONES.PY": RIGHT,
        "draft/hw.py": RIGHT,
        "draft/old.py": "print 1",
        "nested/main.py": "import src.hw",
        "kim.ipynb": "{}",
        "maze.txt": "S.E",
        "nested/src/hw.py": STACK,
        "two/a.py": RIGHT,
        "two/b.py": STACK,
        "two/colours.py": "RED = 1",
        "venv/pyvenv.cfg": "",
    }
    for name, text in texts.items():
        write(f"class/{name}", text)
    out = mazes_command("check", "class", "gone.py", "--shortest", "--csv", "--on", *on).out
    assert out.splitlines()[0].endswith(",remarks,points")
    rows = csv.DictReader(io.StringIO(out))
    assert [(Path(row["file"]).as_posix(), row["verdict"], row["points"]) for row in rows] == [
        ("class/JONES.PY", "pass", "10.0"),
        ("class/draft", "none", ""),
        ("class/empty", "none", ""),
        ("class/kim.ipynb", "none", ""),
        ("class/nested", "fail", "5.0"),
        ("class/smith.py", "none", ""),
        ("class/two", "fail", "5.0"),
        ("gone.py", "none", ""),
    ]
    assert "No solver that can be called was found in colours.py" in out


def test_a_student_s_failure_is_opened_in_the_file_that_has_it(mazes_command, on):
    Path("class/lee").mkdir(parents=True)
    write("class/lee/a.py", RIGHT)
    write("class/lee/b.py", STACK)
    out = mazes_command("check", "class", "--shortest", "--on", *on).out
    assert "b.py:bfs" in out.splitlines()[-1]


@pytest.mark.parametrize("words", ["gone.py", "empty", "empty --points 0", "empty --on gone.txt"])
def test_gradescope_gets_its_file_even_if_nothing_can_be_checked(words, mazes_command):
    Path("empty").mkdir()
    status, _, error = mazes_command("check", *words.split(), "--gradescope", "results.json")
    results = json.loads(Path("results.json").read_text())
    assert (status, results["score"]) == (2, 0) and results["output"] in error
