"""`check --against`: a reference says what is right."""

import json
from pathlib import Path

import pytest

import mazes
from mazes.checker.comparing import Response, difference
from mazes.running.judge import ANY_ROUTE, OUR_WORDING, Answer, GivenLength, Problem
from mazes.tui.destinations import To
from mazes.tui.scene import Scene
from tests.checker.test_graph_homework import DAG, POSTORDER, dijkstra, renamed
from tests.helpers import write
from tests.tui.debugging import Debugging

TWO = GivenLength(2)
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


def diamond():
    graph = mazes.Graph([("A", "B"), ("B", "D"), ("A", "C"), ("C", "D"), ("A", "D", 5)])
    graph.start, graph.goal = "A", "D"
    return graph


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


def against(theirs, reference, **flags):
    return mazes.check(write("hw.py", theirs), against=write("mine.py", reference), **flags)


def test_a_right_answer_to_another_problem_fails():
    assert against(dijkstra("return cost", "return done"), dijkstra()).worst.verdict == "fail"


HAS_CYCLE = """
def has_cycle(graph):
    left = set(graph)
    while ends := {u for u in left if left.isdisjoint(graph[u])}:
        left -= ends
    return bool(left)
"""
CALL = DAG + "has_cycle(G)"
TELLING = "'cyclic' if left else 'fine'"


def test_a_reference_that_looks_for_cycles_gets_some_though_its_example_has_none():
    never = HAS_CYCLE.replace("bool(left)", "False")
    assert against(never + CALL, HAS_CYCLE + CALL).as_json()["counterexample"]
    constant = never + "has_cycle({'A': ['B'], 'B': ['A', 'C'], 'C': ['B']})"
    assert "on every graph: The reference returned False" in repr(against(constant, constant))


@pytest.mark.parametrize(("printed", "verdict"), [("'fine'", "fail"), (TELLING, "pass")])
def test_printed_words_count_if_the_references_answer_is_in_them(printed, verdict):
    def source(words):
        call = "has_cycle({'A': ['B'], 'B': ['C'], 'C': ['A']})"
        return HAS_CYCLE.replace("return bool(left)", f"print(len(graph), {words})") + call

    assert against(source(printed), source(TELLING)).worst.verdict == verdict


@pytest.mark.parametrize("names", ["1234", "ABCD"])
def test_a_vertex_under_another_name_is_no_wrong_answer(names):
    farthest = dijkstra("return cost", "return done[-1]")
    report = against(renamed(farthest, names), renamed(farthest, "0123"))
    assert "how it numbers the vertices" in repr(report)


def test_sets_are_equal_in_any_order():
    reached = dijkstra("return cost", "return set(done)")
    assert against(renamed(reached, "0123"), renamed(reached, "ZYXW"))


DELAY = """
def delay(times, n, k):
    wait = {k: 0}
    for _ in range(n):
        for a, b, w in times:
            if a in wait:
                wait[b] = min(wait.get(b, 99), wait[a] + w)
    return max(wait.values()) if len(wait) == n else -1
delay([[2, 1, 1], [2, 3, 1], [3, 4, 1], [1, 4, 5]], 4, 2)
"""


def test_the_same_example_is_read_in_the_same_way_and_its_direction_is_found():
    both_ways = DELAY.replace("in times:", "in times + [[b, a, w] for a, b, w in times]:")
    report = against(both_ways, DELAY).as_json()
    assert "(from, to, weight); directed" in report["convention"]["text"]
    assert f"delay(times, {report['cells']}, " in report["counterexample"]


def test_costs_in_the_references_maze_are_given_to_both():
    source = """
def price(rows):
    return sum(cost for row in rows for cost in row)
price([[1, 0, 5], [2, 9, 1], [1, 0, 3], [4, 1, 1]])
"""
    assert against(source.replace("sum(cost", "sum(min(cost, 1)"), source).worst.verdict == "fail"


@pytest.mark.parametrize(
    ("given", "wanted", "reason"),
    [
        (Answer(), Answer(True, [*"ABD"]), "but the reference found one"),
        (Answer(True), Answer(), "but the reference did not"),
        (Answer(True), Answer(True, length=2), "it says only yes"),
        (Answer(True, [*"AD"], stated=(TWO,)), Answer(True, [*"ABD"], stated=(TWO,)), "comes to 5"),
    ],
)
def test_routes_that_were_read_differ_in_each_way(given, wanted, reason):
    responses = (Response(None, str, OUR_WORDING, answer) for answer in (given, wanted))
    assert reason in difference(Problem(diamond()), *responses, ANY_ROUTE).reason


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
        ({"A": 1}, {"A": 2}, False),
        ({"A": 1}, {"B": 1}, False),
    ],
)
def test_routes_are_compared_by_cost_and_the_rest_by_equality(given, wanted, is_same):
    graph = diamond()

    def place(item):
        return item if item in graph else None

    responses = (Response(value, place, OUR_WORDING) for value in (given, wanted))
    assert (difference(Problem(graph), *responses, ANY_ROUTE) is None) == is_same
