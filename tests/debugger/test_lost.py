"""Where the best route was lost: the line is the planted one, and all that is said is true."""

import csv
import json
import os
from contextlib import closing
from dataclasses import replace
from itertools import islice
from pathlib import Path

import networkx
import pytest

import mazes
from mazes.checker import losing
from mazes.checker.examiner import Examiner
from mazes.checker.marking import Finding
from mazes.checker.options import CheckOptions
from mazes.checker.results import Attempt
from mazes.checker.subjects.discovery import subjects_in
from mazes.running.conventions.convention import pair
from mazes.running.judge import Demands
from tests.debugger.lost_scripts import SCRIPTS, mistakes_of, planted
from tests.debugger.sentences import PlainRun, false_claims
from tests.debugger.test_trace import record
from tests.helpers import ROOT, write

pytestmark = pytest.mark.explained
BY_NAME = {name: source for (name, _), source in SCRIPTS.items()}


def plain_run(source, subject, case, snippet, demand):
    space = case.space
    is_graph = isinstance(space, mazes.Graph)

    def name(cell):
        return cell if is_graph else pair(subject.convention.style, cell)

    places = networkx.DiGraph()
    places.add_nodes_from(map(name, space.cells))
    for a, b in ((cell, near) for cell in space.cells for near in space.neighbors(cell)):
        places.add_edge(name(a), name(b), cost=1 if demand == "shortest" else space.cost(b, a))
    squares = [] if is_graph else [(x, y) for x in range(space.width) for y in range(space.height)]
    walls = [name(cell) for cell in squares if cell not in space]
    definitions = source.splitlines()[:-1]
    return PlainRun("\n".join(definitions + snippet), places, name(space.start), walls)


def explained(name, demand):
    """Each mistake on the first case of some size that shows it, called as the right script is."""
    source, options = (
        SCRIPTS[name, demand],
        CheckOptions(Demands(**{demand: True} if demand else {})),
    )
    with closing(Examiner(options)) as examiner:
        right = subjects_in(write("right.py", planted(source, None)[0]), None, examiner)[-1]
        cases = sorted(right.cases(options, []), key=lambda case: case.cells)
        cases = [
            it
            for it in cases
            if it.cells >= 4 and (right.inputs == "graph" or min(it.maze.width, it.maze.height) > 2)
        ]
        for number, mistake in enumerate(mistakes_of(source)):
            text, lines = planted(source, mistake)
            subject = replace(right, source=write(f"wrong{number}.py", text))
            attempts = (Attempt(case, subject.attempt(examiner, case)) for case in cases)
            failures = (it for it in attempts if it.result.flaw and not subject.excuse(*it))
            for case, result in islice(failures, 4):  # as a start in a corner may show nothing
                finding = losing.with_lost(Finding("fail", subject, (), result, case), options)
                if finding.lost:
                    break
            run = plain_run(text, subject, case, subject.snippet(examiner, case), demand)
            yield mistake, lines, finding.lost, run


@pytest.mark.parametrize(("name", "demand"), SCRIPTS)
def test_the_planted_line_is_named_in_sentences_that_are_true(name, demand):
    for mistake, lines, lost, run in explained(name, demand):
        assert lost, mistake
        assert (lost.line in lines, false_claims(lost.text, run)) == (True, []), (mistake, lost)


def test_a_false_sentence_would_be_noticed():
    places = networkx.DiGraph([("A", "B", {"cost": 1})])
    run = PlainRun("def f(u):\n    if u == 'B':\n        pass\nf('A')", places, "A")
    assert not false_claims("On line 2, `u == 'B'` was False (u = 'A').", run)
    for text in (
        "On line 2, `u == 'B'` was True (u = 'A').",
        "On line 2, `u == 'B'` was False (u = 'B').",
        "Line 3, `u == 'B'`, ran.",
        "A route goes from B to A.",
        "The search reached B in 0 moves.",
    ):
        assert false_claims(text, run), text


def test_check_gives_the_line_and_a_right_script_gets_none(mazes_command):
    names = [ROOT / "examples" / name for name in ("homework.py", "fixed_bfs.py", "buggy_bfs.py")]
    wrong, right, for_our_maze = json.loads(
        mazes_command("check", "--shortest", "--json", *names).out
    )
    took = "took (1, 1), reached in 2 moves, while (1, 0), reached in 1 move, was waiting."
    assert wrong["lost"] == {
        "line": 18,
        "text": f"Line 18, `(row, col), path = queue.pop()`, {took}",
    }
    assert (right["lost"], for_our_maze["lost"]["line"]) == (None, 10)


def test_a_larger_failure_is_used_if_the_smallest_shows_nothing():
    text, lines = planted(BY_NAME["A* with a helper"], "wraps round")
    report = mazes.check(write("hw.py", text), shortest=True)
    lost = report.as_json()["lost"]
    assert lost["line"] in lines and lost["text"].startswith("This shows on a")
    assert report.worst.to_debug.cells > report.worst.case.cells


def test_a_table_that_is_not_searched_is_explained_by_its_loop():
    source = """\
def bellman_ford(edges, n, source):
    dist = [float("inf")] * n
    dist[source] = 0
    for _ in range(n - 2):
        for u, v, w in edges:
            if dist[u] + w < dist[v]:
                dist[v] = dist[u] + w
    return dist
print(bellman_ford([(0, 1, 4), (0, 2, 7), (1, 2, 2), (2, 3, 3), (1, 3, 9), (3, 4, 1)], 5, 0))
"""
    lost = mazes.check(write("hw.py", source)).as_json()["lost"]
    assert lost["line"] == 4 and "ended, dist had no cost yet for vertex" in lost["text"]


@pytest.mark.parametrize("cost", ["dist[u] + w", "new"])
def test_a_few_costs_that_are_also_the_numbers_of_vertices_are_not_taken_for_parents(cost):
    session = record(f"""\
graph = {{1: {{2: 1}}, 2: {{}}, 3: {{2: 3, 1: 1}}}}
def search(graph, start):
    dist, todo = {{start: 0}}, [start]
    while todo:
        u = todo.pop(0)
        for v, w in graph[u].items():
            new = dist[u] + w
            if v not in dist:
                dist[v] = {cost}
                todo.append(v)
search(graph, 3)
""")
    assert {it.name: it.role for it in session.detected.layers}["dist"] == "numbers"


def own_run(name, mistake, arguments=None):
    text = planted(BY_NAME[name], mistake)[0]
    if arguments:
        text = f"{text.rpartition('print(')[0]}print(bfs({arguments}))\n"
    return record(text)


def test_a_script_s_own_route_that_is_not_the_best_is_a_fact_and_no_mistake():
    session = own_run(
        "paths in a queue", "stack", "[[0, 0, 0], [0, 0, 0], [0, 1, 0], [0, 0, 0]], (0, 0), (0, 2)"
    )
    assert session.lost.text.startswith("Its route has 8 moves, and the shortest has 2. Line 7,")
    assert not session.lost.is_mistake and not session.mistakes
    lost = own_run("a set of the unvisited", "keeps the first parent").lost
    assert lost.line == 12 and lost.text.startswith("Its route costs 10, and the cheapest costs 7.")


RIGHT_FOR_ANOTHER_MEASURE = {
    "fewest moves among weights": """
roads = {"A": {"B": 1, "D": 9}, "B": {"A": 1, "C": 1}, "C": {"B": 1, "D": 1}, "D": {"C": 1, "A": 9}}
def bfs(roads, start, goal):
    queue, seen = [[start]], {start}
    while queue:
        path = queue.pop(0)
        if path[-1] == goal:
            return path
        for town in roads[path[-1]]:
            if town not in seen:
                seen.add(town)
                queue.append(path + [town])
print(bfs(roads, "A", "D"))
""",
    "kinds of ground": """
import heapq
land, price = [[1, 2, 2, 1], [1, 2, 2, 1], [1, 1, 1, 1]], {1: 1, 2: 30}
def search(land, start, goal):
    heap, done = [(0, start, [start])], set()
    while heap:
        cost, (r, c), path = heapq.heappop(heap)
        if (r, c) == goal:
            return path
        done.add((r, c))
        for a, b in (r, c + 1), (r + 1, c), (r - 1, c), (r, c - 1):
            if 0 <= a < 3 and 0 <= b < 4 and (a, b) not in done:
                heapq.heappush(heap, (cost + price[land[a][b]], (a, b), path + [(a, b)]))
print(search(land, (0, 0), (0, 3)))
""",
    "cells that it keeps away from": """
grid, ghosts = [[0, 0, 0, 0], [0, 0, 0, 0], [0, 1, 1, 0]], {(0, 1)}
def bfs(grid, start, goal):
    paths, seen = [[start]], {start}
    while paths:
        path = paths.pop(0)
        r, c = path[-1]
        if (r, c) == goal:
            return path
        for a, b in (r, c + 1), (r + 1, c), (r - 1, c), (r, c - 1):
            if not (0 <= a < 3 and 0 <= b < 4) or grid[a][b] or (a, b) in seen:
                continue
            if (a, b) not in ghosts:
                seen.add((a, b))
                paths.append(path + [(a, b)])
print(bfs(grid, (0, 0), (0, 3)))
""",
    "a stack that is backed along": """
grid = [[0, 0, 0, 0, 0], [0, 1, 1, 0, 0], [0, 0, 0, 0, 1], [0, 1, 1, 1, 1], [0, 0, 0, 0, 1]]
def walk(grid, r, c, goal):
    trail = [(r, c)]
    while trail:
        r, c = trail[-1]
        if (r, c) == goal:
            return trail
        grid[r][c] = 2
        for a, b in (r + 1, c), (r, c + 1), (r - 1, c), (r, c - 1):
            if 0 <= a < 5 and 0 <= b < 5 and grid[a][b] == 0:
                trail.append((a, b))
                break
        else:
            trail.pop()
print(walk(grid, 0, 0, (0, 2)))
""",
    "an order of visits": """
graph = {"A": ["B", "D"], "B": ["A", "C"], "C": ["B", "D"], "D": ["C", "A"]}
def visit(graph, start):
    order, stack = [], [start]
    while stack:
        vertex = stack.pop()
        if vertex not in order:
            order.append(vertex)
            stack.extend(reversed(graph[vertex]))
    return order
print(visit(graph, "A"))
""",
}


@pytest.mark.parametrize("name", [*BY_NAME, *RIGHT_FOR_ANOTHER_MEASURE])
def test_nothing_is_said_of_a_right_script_s_own_run(name):
    session = own_run(name, None) if name in BY_NAME else record(RIGHT_FOR_ANOTHER_MEASURE[name])
    assert session.detected and session.lost is None


@pytest.mark.parametrize(
    "ending",
    [
        "print(bfs(grid, (0, 0), (0, 2)) + bfs(grid, (0, 2), (2, 0))[1:])",  # by way of a stop
        "print(bfs(grid, (0, 0), (2, 0)))\ngrid[1][0] = 0\nprint(bfs(grid, (0, 0), (2, 0)))",
    ],
)
def test_nothing_is_said_of_two_right_searches(ending):
    search = planted(BY_NAME["paths in a queue"], None)[0].rpartition("print(")[0]
    session = record(f"{search}grid = [[0, 0, 0], [1, 1, 0], [0, 0, 0], [0, 1, 0]]\n{ending}")
    assert session.detected and session.lost is None and not session.mistakes


def test_weights_below_zero_are_not_judged():
    text = planted(BY_NAME["a set of the unvisited"], "keeps the first parent")[0]
    session = record(text.replace("'E': 2}", "'E': -1}"))
    assert "'E': 2}" in text and session.detected and session.lost is None


@pytest.mark.skipif("LOST_HOMEWORK" not in os.environ, reason="names a folder of scripts")
def test_each_sample_is_told_one_of_its_lines():
    folder = Path(os.environ["LOST_HOMEWORK"])
    with open(folder / "expected.tsv", encoding="utf-8") as table:
        for row in csv.DictReader(table, delimiter="\t"):
            report = mazes.check(folder / row["file"], **{row["flags"].lstrip("-"): True})
            assert str(report.as_json()["lost"]["line"]) in row["lines"].split(","), row["file"]
