"""A user's file runs in a child process, wherever its name goes."""

import os
import sys
from math import inf

import pytest

import mazes
from mazes.lab import compare, figures, series
from mazes.lab.labels import labels
from mazes.lab.race import Race, entrants
from mazes.making.recipe import Recipe
from mazes.recording.timeline import Timeline
from mazes.running import catalog
from mazes.running.run import Run
from tests.helpers import write
from tests.mistakes import BFS, CARVER, HOMEWORK, edit

MAZE = mazes.generate("prim", 6, 5, seed=2, braid=1)
TELLS = "import os\nopen(f'{os.getpid()}.pid', 'w').close()\n"


def after_two_steps(line):
    steps = "    maze.neighbors(start)\n    maze.neighbors(goal)\n"
    return write("mine.py", f"import os\ndef solve(maze, start, goal):\n{steps}    {line}\n")


def watched(name):
    timeline = Timeline(catalog.find("solver", name), MAZE)
    timeline.seek(inf)
    return timeline


def test_no_file_is_run_in_our_process(mazes_command):
    write("mine.py", TELLS + BFS)
    write("carver.py", TELLS + CARVER)
    assert catalog.find("solver", "mine.py").title == "mine.py" and len(os.listdir()) == 2
    for words in "solve", "compare --runs 1":
        ran = mazes_command(*words.split(), "-a", "mine.py", "-g", "carver.py", "--size", "2x2")
        assert ran.status == 0
    assert len(os.listdir()) == 2 + 3 and not os.path.exists(f"{os.getpid()}.pid")


def test_a_function_runs_in_the_caller_s_process():
    seen = []
    mazes.solve(MAZE, lambda *_: seen.append(os.getpid()))
    assert seen == [os.getpid()]


def test_a_process_that_ends_is_the_last_step_or_an_error(mazes_command):
    timeline = watched(after_two_steps("os._exit(0)"))
    assert (timeline.total, timeline.moment().expanded) == (3, 2)
    assert timeline.moment().text.startswith("mine.py: its process exited with status 0")
    status, out, err = mazes_command("compare", "-a", "mine.py", "--runs=1")
    assert (status, out) == (2, "") and "mine.py: its process exited" in err


@pytest.mark.parametrize(
    ("line", "where"), [("while True: pass", "mine.py, line 5: while True"), ("9**9**9", "mine.py")]
)
def test_a_watched_run_that_takes_no_steps_is_stopped_and_keeps_those_it_took(
    line, where, monkeypatch
):
    timeline = Timeline(catalog.find("solver", after_two_steps(line)), MAZE)
    timeline.seek(2)
    assert not timeline.seek(3, deadline=0)  # a screen is not held up
    monkeypatch.setattr(timeline.source._worker, "_due", 0)
    timeline.seek(inf)
    assert timeline.total == 3 and f"Stopped in {where}" in timeline.moment().text


def test_the_editor_s_run_never_waits_and_shows_any_error():
    run = Run(catalog.find("solver", write("mine.py", "import nothing_by_this_name")), MAZE)
    assert next(run.steps) is None and not run.done
    assert set(run.steps) <= {None} and "ModuleNotFoundError" in str(run.fault)


@pytest.mark.skipif(sys.platform != "linux", reason="macOS and Wine enforce no limit")
def test_a_loop_that_eats_memory_is_stopped(monkeypatch):
    monkeypatch.setattr("mazes.system.child.MEMORY", 70 * 2**20)
    with pytest.raises(mazes.MazeError, match=r"mine.py.*ran out of memory"):
        mazes.solve(MAZE, after_two_steps("while True: os.kept = [vars(os).get('kept'), 1]"))


def test_a_function_of_a_file_can_be_named():
    write("mine.py", edit(BFS, "def solve", "def search"))
    assert mazes.solve(MAZE, "mine.py:search").moves == mazes.solve(MAZE).moves
    with pytest.raises(mazes.MazeError, match="lost"):
        mazes.solve(MAZE, "mine.py:lost")


def test_two_files_with_one_name_are_told_apart_and_keep_their_own_helpers():
    for folder, source in ("ann", BFS), ("bob", edit(BFS, "popleft()", "pop()")):
        os.makedirs(f"class/{folder}")
        write(f"class/{folder}/helper.py", source)
        write(f"class/{folder}/mine.py", "from helper import solve")
    names = [os.path.join("class", folder, "mine.py") for folder in ("ann", "bob")]
    recipe = Recipe(size=(6, 6), seed=1, braid=1)
    summary = figures.summarise(compare.runs(seeds := series.of_seeds("solver", recipe, 5), names))
    assert [row["shortest_share"] == 1 for row in summary] == [True, False]
    short = [name[len("class/") :] for name in names]
    assert [row[0][0].strip() for row in figures.table(summary, seeds, 60)[3:5]] == short
    assert [each.title for each in entrants("solver", names)] == short


def test_long_names_keep_the_part_in_which_they_differ():
    names = ["homework_three_ann.py", "homework_three_bob.py", "a_long_name_unlike_them.py", "bfs"]
    assert labels(names, 16) == ["…ree_ann.py", "…ree_bob.py", "a_long_name_unl…", "bfs"]


def test_a_worse_route_never_ranks_above_the_best_or_ties_with_it():
    write("deep.py", edit(BFS, "popleft()", "pop()"))
    write("jump.py", "def solve(maze, start, goal):\n    return [start, goal]")
    runners = entrants("solver", ["deep.py", "jump.py", write("right.py", BFS)])
    race = Race(runners, mazes.generate("prim", 6, 5, seed=4, braid=1))
    race.seek(inf)
    _, deep, jump, right = race.scoreboard()
    assert int(deep[2]) < int(right[2]) and deep[-1] == "no"
    assert [deep[1], jump[1], right[1]] == ["2nd", "", "1st"]


def test_compare_hands_on_its_first_run_before_it_has_done_the_rest():
    records = compare.runs(
        series.of_seeds("solver", Recipe(size=(9, 9), seed=1), 1_000_000), ["bfs"]
    )
    assert [next(records)["seed"] for _ in range(3)] == [1, 2, 3]
    records.close()


def test_homework_is_solved_watched_and_compared_as_it_was_written(mazes_command):
    status, _, err = mazes_command("solve", "-a", write("hw.py", HOMEWORK), "--seed", 1)
    assert status == 0 and "hw.py: search takes lists where 1 is wall" in err
    timeline = watched("hw.py:search")
    assert timeline.ending.solution.moves == mazes.solve(MAZE).moves
    assert timeline.moment(2).line == 10
    recipe = Recipe(size=(5, 4), seed=1, braid=1)
    [record] = compare.runs(series.of_seeds("solver", recipe, 1), ["hw.py"])
    assert record["moves"] == record["fewest_moves"]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("return path", "return len(path)", "gives a length in cells, and no route"),
        (
            "(r + 1, c), (r, c + 1), (r - 1, c), (r, c - 1)",
            "[(r + i, c + j) for i in (-1, 0, 1) for j in (-1, 0, 1)]",
            "moves eight ways. Give it --moves 8 --cut-corners",
        ),
    ],
)
def test_homework_that_cannot_give_a_route_here_says_why(old, new, words):
    with pytest.raises(mazes.MazeError, match=words):
        mazes.solve(MAZE, write("hw.py", edit(HOMEWORK, old, new)))
