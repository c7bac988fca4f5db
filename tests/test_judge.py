"""The one judge, and that `check`, `debug` and `solve` say the same of one answer."""

import re
import shlex
import sys
from pathlib import Path

import pytest

import mazes
from mazes.checker.options import CheckOptions
from mazes.core.errors import Flaw
from mazes.core.maze import costs_of, with_moves
from mazes.debugger.solving import launch_for
from mazes.running import catalog
from mazes.running.judge import Answer, Demands, Problem, judge, route_cost
from mazes.running.run import problem_of
from tests.helpers import fewest_moves, is_route, least_cost, varied, write
from tests.mistakes import ASTAR, BFS, HOMEWORK, edit

ANY, SHORTEST, CHEAPEST = Demands(), Demands(shortest=True), Demands(cheapest=True)
RING = mazes.from_grid(["S.E", ".#.", "..."])
SHORT = [(0, 0), (1, 0), (2, 0)]
ROUND = [(0, 0), (0, 1), (0, 2), (1, 2), (2, 2), (2, 1), (2, 0)]
MUDDY = RING.copy()
costs_of(MUDDY)[1] = 9  # so the short way costs 10, and the way round 6
SEALED = mazes.from_grid(["S#E", ".#.", ".#."])


def flaw(maze, demands=ANY, **answer):
    return judge(Problem(maze), Answer(bool(answer.pop("found", True)), **answer), demands).flaw


@pytest.mark.parametrize(
    ("route", "expected", "words"),
    [
        ([], Flaw.EMPTY, "is empty"),
        (SHORT[::-1], Flaw.BACKWARDS, "begins at (2,0), not at the start (0,0)"),
        (SHORT[1:], Flaw.WRONG_START, "begins at (1,0), not at the start (0,0)"),
        (SHORT[:-1], Flaw.WRONG_GOAL, "ends at (1,0), not at the goal (2,0)"),
        ([(0, 0), *SHORT], Flaw.TWICE, "has (0,0) twice"),
        ([(0, 0), (2, 0)], Flaw.JUMP, "jumps from (0,0) to (2,0)"),
        ([(0, 0), (0, -1), *SHORT], Flaw.OUTSIDE, "leaves the maze, from (0,0) to (0,-1)"),
        ([(0, 0), (1, 0), (1, 1), (2, 1), (2, 0)], Flaw.WALL, "into a wall, from (1,0) to (1,1)"),
    ],
)
def test_a_route_that_cannot_be_walked_is_told_its_first_flaw(route, expected, words):
    verdict = judge(Problem(RING), Answer(True, route))
    assert verdict.flaw is expected and words in verdict.reason


def test_a_diagonal_may_pass_a_corner_only_if_corners_may_be_cut():
    route = [(0, 0), (0, 1), (1, 0), (2, 0)]
    assert flaw(RING, route=route) is Flaw.JUMP
    assert flaw(with_moves(RING, 8), route=route) is Flaw.CORNER
    assert flaw(with_moves(RING, 8, cut_corners=True), route=route) is None


@pytest.mark.parametrize(
    ("answer", "flaws"),
    [
        ({"route": SHORT}, [None, None, Flaw.TOO_COSTLY]),
        ({"route": ROUND}, [None, Flaw.TOO_LONG, None]),
        ({"route": SHORT, "length": 3}, [None, Flaw.TOO_LONG, Flaw.TOO_COSTLY]),
        ({"route": ROUND, "length": 7}, [None, Flaw.TOO_LONG, Flaw.TOO_COSTLY]),
        ({"length": 1}, [Flaw.TOO_SHORT] * 3),
        ({"length": 2}, [None, None, Flaw.TOO_SHORT]),
        ({"route": SHORT, "stated": [(2, False), (10, True)]}, [None, None, Flaw.TOO_COSTLY]),
        ({"route": SHORT, "stated": [(2, False), (3, False)]}, [Flaw.MISCOUNTED] * 3),
        ({"route": SHORT, "stated": [(2, True)]}, [Flaw.MISCOUNTED] * 3),
        ({"length": 6}, [None, Flaw.TOO_LONG, None]),
        ({"length": 7}, [None, Flaw.TOO_LONG, Flaw.TOO_COSTLY]),
        ({}, [None] * 3),
        ({"found": False}, [Flaw.MISSED] * 3),
    ],
)
def test_an_answer_is_held_to_what_was_demanded(answer, flaws):
    assert [flaw(MUDDY, demands, **answer) for demands in (ANY, SHORTEST, CHEAPEST)] == flaws


def test_a_length_that_no_route_could_have_is_false():
    room = mazes.from_grid(["S..", "..E"])
    assert [flaw(room, length=length) for length in (3, 4, 5)] == [None, Flaw.MISCOUNTED, None]


def test_the_length_beside_a_route_may_round_its_diagonals():
    room, route = with_moves(mazes.from_grid(["S..", "..E"]), 8), [(0, 0), (1, 1), (2, 1)]
    flaws = [flaw(room, route=route, stated=[(length, True)]) for length in (2, 2.4, 2.5)]
    assert flaws == [None, None, Flaw.MISCOUNTED]


def test_where_there_is_no_route_only_saying_so_is_right():
    assert flaw(SEALED, found=False) is None
    for answer in (
        {},
        {"length": 2},
        {"route": [(0, 0), (2, 0)]},
        {"route": [(2, 0)]},
        {"route": [(0, 0)]},
    ):
        assert flaw(SEALED, **answer) is Flaw.PHANTOM
    assert flaw(SEALED, route=SHORT) is Flaw.WALL


def test_with_diagonals_the_least_distance_is_shortest_too_and_may_be_rounded():
    maze = with_moves(mazes.from_grid(["S..", "...", "..E"]), 8)
    lengths = 2, 2.8, 8**0.5, 3
    assert [flaw(maze, SHORTEST, length=length) for length in lengths] == [
        *[None] * 3,
        Flaw.TOO_LONG,
    ]
    assert not Problem(maze).is_cheapest(2.8) and flaw(maze, CHEAPEST, length=2.78)
    assert flaw(mazes.from_grid(["S" + "." * 199 + "E"]), CHEAPEST, length=201)  # no diagonals
    assert flaw(with_moves(MUDDY, 8), SHORTEST, route=ROUND) is Flaw.TOO_LONG  # mud is no distance


@pytest.mark.parametrize("make", [Problem, problem_of])
def test_the_best_routes_are_those_of_networkx(make):
    for seed in range(40):
        maze = with_moves(varied(seed), 8 if seed % 3 == 0 else 4)
        problem = make(maze)
        if fewest_moves(maze) is None:
            assert (problem.shortest, problem.cheapest) == (None, None)
            continue
        assert is_route(maze, problem.shortest) and is_route(maze, problem.cheapest)
        assert problem.fewest_moves == fewest_moves(maze)
        assert route_cost(maze, problem.cheapest) == pytest.approx(least_cost(maze))


def conclusion(solver, maze):
    with launch_for(catalog.find("solver", solver), maze).start() as session:
        session.wait(look=False)
        return session.ending.result[:2]


@pytest.mark.parametrize(
    ("source", "maze", "flags"),
    [
        (ASTAR, MUDDY, "--shortest"),
        (BFS, MUDDY, "--cheapest"),
        (BFS, mazes.from_grid(["...", "S.E", "..."]), "--cheapest --moves 8"),
        (edit(BFS, "route[::-1]", "route"), RING, ""),
        (edit(HOMEWORK, "popleft()", "pop()"), mazes.from_grid([".S", "..", ".E"]), "--shortest"),
    ],
    ids=["cheapest is not shortest", "shortest is not cheapest", "diagonals", "flaw", "own grid"],
)
def test_the_debugger_says_what_check_said(source, maze, flags, mazes_command):
    mazes.save(maze, "maze.json")
    out = mazes_command("check", write("mine.py", source), "--on", "maze.json", *flags.split()).out
    assert out.startswith("FAIL")
    words = [
        word.strip('"') for word in shlex.split(out.splitlines()[-1], posix=sys.platform != "win32")
    ]
    saved = with_moves(mazes.load(Path(words[2])), 8 if "8" in words else 4)
    is_right, text = conclusion(words[4], saved)
    reason = re.search(r"maze: (.*) \S+ points", out)[1]
    assert not is_right and reason.lower() in text.lower()


def test_with_nothing_demanded_the_debugger_asks_for_the_best_route():
    assert conclusion(write("a.py", ASTAR), MUDDY) == (
        True,
        "It found the cheapest route, which costs 6.",
    )
    assert conclusion(write("b.py", BFS), MUDDY) == (
        False,
        "Its route costs 10, but the cheapest costs 6.",
    )
    assert conclusion("b.py", SEALED) == (True, "It found no route, and there is none.")


def test_the_debugger_demands_no_more_than_the_check_that_saved_the_maze():
    maze = CheckOptions().attached_to(MUDDY)
    is_right, text = conclusion(
        write("b.py", f"def solve(maze, a, b):\n    return {SHORT[:2] + SHORT}"), maze
    )
    assert (
        is_right
        and text == "Its route costs 20, not the least, 6. That passes, as any route will do."
    )


def test_a_route_that_passes_only_by_rounding_is_not_called_the_cheapest():
    maze = with_moves(mazes.from_grid(["S" + "." * 99 + "E", "." * 101]), 8)
    kinked = [(x, int(x == 50)) for x in range(101)]
    name = write("kink.py", f"def solve(maze, a, b):\n    maze.neighbors(a)\n    return {kinked}")
    report = mazes.check(name, cheapest=True, moves=8, on=maze)
    assert report and report.as_json()["cheapest_share"] == 0
    assert conclusion(name, maze) == (True, "It found the shortest route: 100 moves.")


def test_giving_up_is_no_right_answer():
    source = "import mazes\ndef solve(maze, a, b):\n    maze.neighbors(a)\n    raise mazes.GaveUp"
    assert not conclusion(write("a.py", source), SEALED)[0]
    assert "it gave up" in repr(mazes.check("a.py", on=SEALED))


def test_a_crash_in_a_solver_with_its_own_grid_is_a_crash_everywhere():
    name = write("hw.py", edit(HOMEWORK, "    while", "    [0][len(grid) // 40]\n    while"))
    tall = mazes.from_grid(["S.", *[".."] * 40, ".E"])
    assert "line 4: IndexError" in repr(mazes.check(name, on=tall))
    with pytest.raises(mazes.MazeError, match="line 4: IndexError"):
        mazes.solve(tall, name)
    with launch_for(catalog.find("solver", name), tall).start() as session:
        session.wait(look=False)
    assert (session.ending.type, session.ending.line) == ("IndexError", 4)


def test_solve_adds_the_cure_and_draws_the_route_as_far_as_it_is_sound():
    def steps(route):
        return list(mazes.steps(RING, lambda maze, start, goal: route))

    assert str(steps(SHORT[1:])[-1]).endswith("Put the start in it.")
    assert [step.at for step in steps(ROUND[:3])] == [(0, 1), (0, 2), (0, 2)]
