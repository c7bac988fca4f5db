"""A failure is shrunk to a smaller one of the same kind, on a maze that the solver can take."""

import mazes
from mazes.checker import cases
from mazes.core import bitmaps
from tests.mistakes import BFS, HOMEWORK, edit


def function(source, name):
    exec(compile(source.partition("print(search")[0], "<solver>", "exec"), names := {})
    return names[name]


def test_it_keeps_its_flaw_and_its_exception():
    by_size = """\
    if len(maze.cells) < 5:
        return None
    if start in maze:
        raise (KeyError if len(maze.cells) < 9 else IndexError)
"""
    solver = function(edit(BFS, "    while frontier", by_size + "    while frontier"), "solve")
    report = mazes.check(solver, on=bitmaps.room(6, 6)).as_json()
    assert "IndexError" in report["reason"] and report["cells"] == 9


def test_a_square_maze_stays_square_if_the_solver_needs_that():
    solver = function(edit(HOMEWORK, "popleft()", "pop()"), "search")
    room = mazes.from_grid(["....S", *["....."] * 3, "....E"])
    assert " 3×3 maze" in repr(mazes.check(solver, shortest=True, square=True, on=room))


def test_running_out_of_lines_proves_nothing_on_a_maze_with_many_ways_to_walk():
    assert cases.walks(bitmaps.room(2, 2)) == 7  # staying put, and three lengths each way round
    assert cases.proves_endless(bitmaps.room(2, 3)) and not cases.proves_endless(bitmaps.room(3, 3))
