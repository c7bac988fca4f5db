"""`check --against`: a reference says what is right."""

import json
from pathlib import Path

import pytest

import mazes
from mazes.checker.comparing import Response, difference
from mazes.running.judge import ANY_ROUTE, OUR_WORDING, Problem
from mazes.tui.destinations import To
from mazes.tui.scene import Scene
from tests.checker.test_graph_homework import DAG, POSTORDER, dijkstra
from tests.helpers import write
from tests.tui.debugging import Debugging

# The fewest bends on a route
BENDS = """
def bends(rows, start, goal):
    level, seen, turns = [start], {start}, 0
    while level:
        reached = []
        for r, c in level:
            for dr, dc in (0, 1), (1, 0), (0, -1), (-1, 0):
                a, b = r + dr, c + dc
                while 0 <= a < len(rows) and 0 <= b < len(rows[0]) and rows[a][b] != WALL:
                    if (a, b) == goal:
                        return turns
                    if (a, b) not in seen:
                        seen.add((a, b))
                        reached.append((a, b))
                    a, b = a + dr, b + dc
        level, turns = reached, turns + 1
"""
AS_TEXT = BENDS + "WALL = '#'\nbends(['..#.', '.#..', '....'], (0, 0), (0, 3))"
AS_NUMBERS = BENDS + "WALL = 1\nbends([[0, 1, 0], [0, 0, 0], [1, 0, 1]], (0, 0), (0, 2))"
STOPS_SHORT = AS_NUMBERS.replace("!= WALL:", "!= WALL and (a, b) not in seen:")
KEYS = """
def escape(rows):
    [start] = [(r, c) for r, row in enumerate(rows) for c, at in enumerate(row) if at == 'S']
    queue, seen = [(start, False, 0)], set()
    for (r, c), has_key, moves in queue:
        if not (0 <= r < len(rows) and 0 <= c < len(rows[0])) or (r, c, has_key) in seen:
            continue
        seen.add((r, c, has_key))
        if rows[r][c] == 'E':
            return moves
        if rows[r][c] != '#' and (rows[r][c] != 'D' or has_key):
            for near in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
                queue.append((near, has_key or rows[r][c] == 'k', moves + 1))
    return -1
escape(['S..#k', '.#...', '.##D#', '.#..E'])
"""


def test_a_folder_is_marked_with_each_file_in_its_own_form(mazes_command):
    Path("class").mkdir()
    write("class/right.py", AS_NUMBERS), write("class/wrong.py", STOPS_SHORT)
    write("class/zero.py", "print('no function')")
    ran = mazes_command("check", "class", "--against", write("mine.py", AS_TEXT), "--json")
    right, wrong, other = json.loads(ran.out)
    assert [it["verdict"] for it in (right, wrong, other)] == ["pass", "fail", "none"]
    assert (right["points"], wrong["points"]) == (10, 0)
    assert wrong["cells"] <= 20 and "but the reference gives" in wrong["reason"]


def test_further_symbols_are_put_in_the_mazes_and_the_debugger_shows_both_answers():
    forgetful = KEYS.replace("(r, c, has_key) in", "(r, c) in").replace("c, has_key))", "c))")
    report = mazes.check(write("hw.py", forgetful), against=write("mine.py", KEYS))
    assert not report and "k" in report.as_json()["counterexample"]
    case, subject, failure = report.worst.case, report.worst.subject, report.worst.failure
    maze = report.options.attached_to(case.space, subject.for_debugger(failure))
    with Debugging(To.DEBUG_SOLVER, Scene(maze=maze, solver="hw.py")) as screen:
        assert f"{failure.said}. The reference returned" in screen.press("end")


def test_on_graphs_any_best_answer_will_do_but_an_order_must_be_the_same():
    reference = write("mine.py", dijkstra())
    assert mazes.check(
        write("a.py", dijkstra("return cost", "return parent, cost")), against=reference
    )
    wrong = dijkstra("cost[u] + w < cost.get(v, 1e9)", "v not in cost")
    assert mazes.check(write("b.py", wrong), against=reference).as_json()["cells"] == 3
    order = POSTORDER.replace("return order", "return order[::-1]") + DAG + "arrange(G)"
    other = order.replace("for u in graph:", "for u in reversed(graph):")
    assert not mazes.check(write("c.py", other), against=write("order.py", order))


def test_a_graph_on_which_the_reference_fails_is_skipped():
    farthest = dijkstra("return cost", "return max(cost[v] for v in graph)")
    gentle = dijkstra("return cost", "return max(cost.values())")
    report = mazes.check(write("hw.py", gentle), against=write("mine.py", farthest))
    assert report and "skipped, as the reference gave no answer" in repr(report)


def test_a_reference_that_cannot_be_called_is_the_users_mistake():
    with pytest.raises(mazes.MazeError, match="The reference can't be used"):
        mazes.check(write("hw.py", AS_TEXT), against=write("mine.py", "x = 1"))


@pytest.mark.parametrize(
    ("given", "wanted", "is_same"),
    [
        (["A", "C", "D"], ["A", "B", "D"], True),
        (["A", "D"], ["A", "B", "D"], False),
        ([7, ["A", "D"]], [7, ["A", "B", "D"]], True),
        ([7, ["A", "C", "B", "D"]], [7, ["A", "B", "D"]], False),
        ([8, ["A", "B", "D"]], [7, ["A", "B", "D"]], False),
        (0.1 + 0.2, 0.3, True),
        (-1, None, False),
    ],
)
def test_routes_are_compared_by_cost_and_the_rest_by_equality(given, wanted, is_same):
    graph = mazes.Graph([("A", "B"), ("B", "D"), ("A", "C"), ("C", "D"), ("A", "D", 5)])
    graph.start, graph.goal = "A", "D"

    def place(item):
        return item if item in graph else None

    responses = (Response(value, place, OUR_WORDING) for value in (given, wanted))
    assert (difference(Problem(graph), *responses, ANY_ROUTE) is None) == is_same
