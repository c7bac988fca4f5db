"""Whatever is passed to the library, it works or raises MazeError."""

import inspect
from contextlib import suppress
from fractions import Fraction

import pytest

import mazes
from mazes import Maze, MazeError

JUNK = [
    *(None, True, -1, 1.5, float("nan"), 10**30, 1j, "", "ab", "a\0.py", b"\xff", object(), Maze),
    *((), (1,), (0.5, 0), ("a", "b"), (0, 0, 0), (99, 99), (None, 0), [], [[]], {}, {"a": 1}, {0}),
]
MAZE = mazes.generate("dfs", 2, 2, seed=1)
GOOD = {
    **dict.fromkeys(["cell", "a"], (0, 0)),
    **dict.fromkeys(["width", "height"], 2),
    **{"b": (1, 0), "maze": MAZE, "path": "m.json", "came_from": {}, "rng": mazes.Rng()},
    **{"value": 1, "text": "S.E", "grid": [[0, 0]], "rows": [[0, 0]]},
}
LEFT_OUT = "animate", "check", "debug"  # they open a screen, or start processes


def each_wrong_call(function):
    parameters = inspect.signature(function).parameters
    good = {name: GOOD[name] for name in parameters if name in GOOD}
    for name, parameter in parameters.items():
        for junk in JUNK if parameter.kind != parameter.VAR_POSITIONAL else []:
            with suppress(MazeError):
                result = function(**good | {name: junk})
                if inspect.isgenerator(result):
                    list(result)


@pytest.mark.parametrize(
    "name",
    [name for name in mazes.__all__ if name.islower() and name not in LEFT_OUT] + ["Maze"],
)
def test_a_function_raises_nothing_else(name):
    mazes.save(MAZE, "m.json")
    each_wrong_call(getattr(mazes, name))


@pytest.mark.parametrize("shape", ["square", "hex", "triangle", "circle"])
def test_a_maze_s_methods_raise_nothing_else(shape):
    maze = Maze(2, 2, shape)
    for name, method in inspect.getmembers(maze, inspect.ismethod):
        if not name.startswith("_") or name == "__contains__":
            each_wrong_call(method)


@pytest.mark.parametrize(
    ("call", "also", "words"),
    [
        (lambda: mazes.solve([[0, 1]]), TypeError, "from_grid"),
        (lambda: mazes.solve("maze.txt"), TypeError, "maze can't be 'maze.txt'. Give a Maze"),
        (lambda: mazes.solve(MAZE, start=(1, 2, 3)), ValueError, "start can't be (1, 2, 3)"),
        (lambda: mazes.generate(braid="lots"), TypeError, "from 0 to 1"),
        (lambda: mazes.generate(terrain="no"), TypeError, "True or False"),
        (lambda: mazes.load(None), TypeError, "a file's path"),
        (lambda: MAZE.copy().link((0, 0), 1), TypeError, "cell can't be 1."),
        (lambda: MAZE.neighbors((0.0, 1.0)), TypeError, "two whole numbers"),
        (lambda: mazes.path_to(1, {1: 1}), ValueError, "in a circle"),
        (lambda: mazes.Mark(9), ValueError, "Mark.CLEAR"),
    ],
)
def test_the_error_names_the_argument_and_is_still_the_usual_one(call, also, words):
    with pytest.raises(MazeError) as raised:
        call()
    assert isinstance(raised.value, also) and words in str(raised.value)


def test_what_stands_in_for_the_right_type_is_taken():
    maze = mazes.generate("dfs", 3, 3, seed="monday", braid=Fraction(1, 2), terrain=1)
    mazes.save(maze, b"m.json")
    assert mazes.solve(mazes.load("m.json"), start=[2, 2], goal=iter([2, 2])).moves == 0


@pytest.mark.parametrize("end", ["far", (9, 9)])
def test_an_end_that_was_assigned_wrongly_is_refused(end):
    maze = MAZE.copy()
    maze.goal = end
    for call in mazes.solve, lambda maze: mazes.save(maze, "m.txt"):
        with pytest.raises(MazeError, match="goal"):
            call(maze)


def test_the_solution_of_another_maze_is_refused():
    route = mazes.solve(MAZE)._replace(path=[(0, 0), (1, 0), (2, 0), (2, 1), (1, 1)])
    with pytest.raises(MazeError, match="this maze"):
        mazes.save(MAZE, "m.txt", route)
