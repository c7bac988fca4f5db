"""A user's own algorithm, as it is watched and solved."""

import os
import runpy
import shutil
from math import inf

import pytest

import mazes
from mazes.generators import GENERATORS
from mazes.recording.timeline import Timeline
from mazes.render import board as boards
from mazes.render import squares
from mazes.render.text import Area
from mazes.running import catalog, fit
from mazes.running.algorithm import FORMS
from mazes.tui.app import App
from mazes.tui.screens.maze_helpers import FileWatch
from tests.helpers import remarks_of, write
from tests.mistakes import ASTAR, BFS, CARVER, MISTAKES, RECURSIVE, edit

MAZE = mazes.generate("prim", 6, 5, seed=2, braid=0.5)


def watched(source, maze=MAZE, kind="solver", in_child=False):
    algorithm = catalog.find(kind, write("mine.py", source))
    if not in_child:  # the steps are the same, and it is much quicker
        names = runpy.run_path(algorithm.file)
        algorithm = algorithm._replace(function=names[FORMS[kind][0]], in_child=False)
    timeline = Timeline(algorithm, maze)
    timeline.seek(inf)
    return timeline


def lit(timeline, position=None):
    return timeline.algorithm.source.split("\n")[timeline.moment(position).line - 1].strip()


@pytest.mark.parametrize("source", [BFS, ASTAR, RECURSIVE], ids=["deque", "heapq", "recursion"])
def test_ordinary_python_is_watched_a_call_at_a_time(source):
    timeline = watched(source)
    assert timeline.moment(1).text.startswith("neighbors((0,0)) gave (")
    assert "maze.neighbors(cell)" in lit(timeline, 1)
    assert lit(timeline).startswith("return")
    assert timeline.ending.solution == mazes.solve(MAZE, "mine.py")


def test_a_plain_generator_is_watched_a_link_at_a_time():
    timeline = watched(CARVER, mazes.Maze(4, 3), "generator", in_child=True)
    assert lit(timeline, 1) == "maze.link(cell, near)"
    assert timeline.total == 11 + 1
    assert timeline.maze == mazes.generate("mine.py", 4, 3, seed=0)


def copy_of(kind, name):
    return runpy.run_path(shutil.copy(catalog.find(kind, name).file, "copy.py"))


def test_a_copy_of_a_built_in_runs_as_it_is():
    for name in fit.able("solver", MAZE):
        copy = copy_of("solver", name)["solve"]
        for each in [copy, "copy.py"] if name == "astar" else [copy]:
            assert mazes.solve(MAZE, each)[1:] == mazes.solve(MAZE, name)[1:]
            assert [*map(str, mazes.steps(MAZE, each))] == [*map(str, mazes.steps(MAZE, name))]
    for name in GENERATORS:
        copy = copy_of("generator", name)["generate"]
        assert mazes.generate(copy, 6, 5, seed=1) == mazes.generate(name, 6, 5, seed=1)


def test_a_function_may_yield_cells_words_and_steps():
    def solve(maze, start, goal):
        yield start
        yield "{braces} and {"
        yield mazes.Step("Off the map at {at}", (99, 99), label=-1.5)

    said = [str(step) for step in mazes.steps(MAZE, solve)]
    assert said[:3] == ["At (0,0)", "{braces} and {", "Off the map at (99,99)"]


def test_an_exception_is_the_last_step_with_its_line_lit():
    timeline = watched(edit(BFS, "route = []", "route = [1 / 0]"), in_child=True)
    assert "ZeroDivisionError" in timeline.moment().text
    assert lit(timeline) == "route = [1 / 0]"
    assert timeline.ending.fault.trace.count("File ") == 1
    timeline.seek(3)
    assert timeline.moment().expanded == 3


@pytest.mark.parametrize(
    ("result", "words"),
    [
        ("[start, goal]", "jumps from (0,0) to (5,4)"),
        ("[start, start]", "twice in a row"),
        ("[start]", "ends at (0,0), not at the goal"),
        ("[start, (-1, 0)]", "through a wall"),
        ("[(9, 9)]", "begins at (9,9)"),
        ("[]", "With no route, return None"),
        ("True", "Return a list"),
        ("False", "Return a list"),
        ("{start, goal}", "Return a list"),
        ("([start, goal], 2)", "Return a list"),
    ],
)
def test_what_is_no_route_is_the_last_step(result, words):
    timeline = watched(f"def solve(maze, start, goal):\n    return {result}")
    assert words in timeline.moment().text
    with pytest.raises(mazes.MazeError):
        mazes.solve(MAZE, timeline.algorithm)


def test_a_wall_that_is_crossed_is_marked_on_both_sides():
    timeline = watched(MISTAKES["through_wall"][0])
    rows = squares.squares(boards.of_cursor(timeline), Area(0, 0, 6, 5))
    assert b"".join(rows).count(mazes.Mark.ERROR) == 3  # two cells, and the wall between


@pytest.mark.parametrize("step", ["maze.neighbors(start)", "yield start"])
def test_an_endless_loop_ends_at_the_step_cap(step):
    source = f"def solve(maze, start, goal):\n    while True:\n        {step}"
    assert "line 3: stopped after 10,300 steps" in watched(source, mazes.Maze(1, 1)).moment().text


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("x = 1\ndef solve(maze, start, goal)\n", r"mine.py, line 2: SyntaxError"),
        ("def search(maze): pass", r"no solver in it. It needs: def solve\(maze, start, goal\)"),
        ("\ndef solve(maze): pass", r"line 2: .* def solve\(maze, start, goal\)"),
        ("import nothing_by_this_name", r"line 1: ModuleNotFoundError"),
        ("import sys\nsys.exit()", r"line 2: it called exit"),
    ],
)
def test_a_file_that_will_not_load_is_reported_with_its_line(source, words):
    with pytest.raises(mazes.MazeError, match=words):
        mazes.solve(MAZE, write("mine.py", source))


def test_a_file_saved_on_windows_loads():
    with open("mine.py", "w", encoding="utf-8-sig", newline="\r\n") as file:
        file.write(BFS)
    assert mazes.solve(MAZE, "mine.py").moves == mazes.solve(MAZE).moves


def test_cheating_by_breaking_walls_is_caught():
    source = "def solve(maze, start, goal):\n    maze.link(start, goal)\n    return [start, goal]"
    assert "through a wall" in watched(source, mazes.Maze(2, 1)).moment().text


def test_a_helper_file_is_blamed_for_its_own_error_and_read_again_when_saved():
    write("helping.py", "def route(start):\n    return [][1]\n")
    source = "import helping\ndef solve(maze, start, goal):\n    return helping.route(start)\n"
    timeline = watched(source, mazes.Maze(1, 1), in_child=True)
    assert timeline.moment().text.startswith("helping.py, line 2: IndexError")
    assert lit(timeline) == "return helping.route(start)"
    files = FileWatch(App(None), [timeline.algorithm])
    assert not files.changed()
    os.utime(write("helping.py", "def route(start):\n    return [start]\n"), (1, 1))
    assert files.changed() and not files.changed()
    assert mazes.solve(mazes.Maze(1, 1), "mine.py").moves == 0


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("maze.neighbours(start)", "the maze has no 'neighbours'. It has neighbors."),
        ("maze.cells[0] = goal", "Use a copy: list(maze.cells)"),
        ("return None", "It returned None, but there is a route"),
    ],
)
def test_a_common_slip_is_put_plainly(line, words):
    assert words in watched(f"def solve(maze, start, goal):\n    {line}\n").moment().text


def test_what_is_plainly_wrong_is_remarked_on_even_with_no_screen():
    assert "there is a route" in remarks_of(lambda: mazes.solve(MAZE, lambda *_: None))
    assert remarks_of(lambda: mazes.solve(mazes.Maze(2, 1), lambda *_: None)) == ""
    assert "island" in remarks_of(lambda: mazes.generate(lambda *_: None))


def test_a_run_that_goes_wrong_still_makes_its_gif(mazes_command):
    ran = mazes_command("solve", "-a", write("mine.py", MISTAKES["reversed"][0]), "-o", "a.gif")
    assert ran.status == 2 and "backwards" in ran.err and os.path.getsize("a.gif")
