"""A user's solver, called once on one of our mazes for the debugger."""

import inspect

import pytest

import mazes
from mazes.debugger.session import Session
from mazes.debugger.solving import launch_for
from mazes.debugger.trace.programs import CallProgram
from mazes.running import catalog
from tests.helpers import write
from tests.mistakes import BFS, HOMEWORK, edit

MAZE = mazes.generate("prim", 6, 5, seed=4, braid=1)


def debugged(source):
    with launch_for(catalog.find("solver", write("mine.py", source)), MAZE).start() as session:
        session.wait()
        return session


@pytest.mark.parametrize(
    ("source", "best", "words"),
    [
        (BFS, True, "the shortest route: 9 moves"),
        (edit(HOMEWORK, "return path", "return len(path)"), True, "the shortest route: 18 moves"),
        (edit(HOMEWORK, "popleft()", "pop()"), False, "moves, but the shortest has 18."),
    ],
    ids=["right", "a length", "too long"],
)
def test_the_call_is_recorded_with_its_maze_and_a_verdict(source, best, words):
    session = debugged(source)
    assert session.ending.result[0] == best and words in session.ending.result[1]
    assert session.detected.layers and not session.output


def test_an_exception_in_a_helper_ends_the_recording_on_its_line():
    write("helping.py", "def solve(maze, start, goal):\n    maze.neighbors(start)\n    1 / 0\n")
    session = debugged("from helping import solve")
    assert (session.ending.type, session.ending.line) == ("ZeroDivisionError", 3)
    assert session.trace.sources[session.ending.file].path.endswith("helping.py")


def test_the_methods_of_a_class_that_is_already_loaded_are_recorded():
    with Session(
        CallProgram(mazes.Rng(1).choice, ([1, 2],), (inspect.getfile(mazes.Rng),))
    ) as session:
        session.wait(look=False)
    assert session.ending.lines > 0
