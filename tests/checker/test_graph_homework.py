"""`check`, `solve` and `race` on functions that take a graph of their own kind."""

import csv
import json
import os
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import pytest

import mazes
from mazes.checker import graph_cases
from mazes.checker.options import CheckOptions
from mazes.checker.subjects import discovery
from mazes.lab.race import Race, entrants
from mazes.running.conventions.graphs import problems
from mazes.running.conventions.graphs.learning import GraphScript
from mazes.running.conventions.solvers import NoConvention
from mazes.user_code.script import Script
from tests.debugger.test_clues import needs
from tests.helpers import ROOT, write
from tests.scripts import graphs
from tests.scripts.graph_parts import ALGORITHMS, FORMS
from tests.scripts.graph_survey import script_for

WEIGHTED = (
    "G = {'A': {'B': 2, 'C': 9}, 'B': {'A': 2, 'C': 3, 'D': 8}, 'C': {'A': 9, 'B': 3, 'D': 1},"
)
WEIGHTED += " 'D': {'B': 8, 'C': 1}}\n"
DAG = "G = {'A': ['B', 'C'], 'B': ['D'], 'C': ['B', 'D'], 'D': []}\n"
DIJKSTRA = """
import heapq
def search(graph, start):
    cost, parent, heap, done = {start: 0}, {start: None}, [(0, start)], []
    while heap:
        _, u = heapq.heappop(heap)
        if u not in done:
            done.append(u)
            for v, w in graph[u].items():
                if v not in done and cost[u] + w < cost.get(v, 1e9):
                    cost[v], parent[v] = cost[u] + w, u
                    heapq.heappush(heap, (cost[v], v))
    return cost
"""
POSTORDER = """
def arrange(graph):
    order = []
    def visit(u):
        if u not in order:
            for v in graph[u]:
                visit(v)
            order.append(u)
    for u in graph:
        visit(u)
    return order
"""


def dijkstra(*edits, call="search(G, 'A')"):
    source = DIJKSTRA
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in source
        source = source.replace(old, new)
    return source + WEIGHTED + call


def renamed(source, names):
    """With other names for A, B, C and D. A digit is a number."""
    for old, new in zip("ABCD", names, strict=True):
        source = source.replace(repr(old), new if new.isdigit() else repr(new))
    return source


def subjects(source, **hints):
    """What is learned of a script, in this process, which is much quicker."""
    name = write(f"hw{abs(hash(source))}.py", dedent(source))
    options = CheckOptions()
    return discovery._learn(
        os.path.abspath(name), options._replace(hints=options.hints._replace(**hints)), True
    )


def flaws(subject, demands=None, step=8):
    demands = demands or CheckOptions().demands
    cases = graph_cases.suite(subject.setting)[::step]
    results = ((case, subject.call(case, demands, 100_000, 0)) for case in cases)
    return [result for case, result in results if result.flaw and not subject.excuse(case, result)]


def checked(source, **flags):
    return mazes.check(write("hw.py", dedent(source)), **flags)


def generated():
    """One with each form, and a right one with each algorithm and each of its answers."""
    for seed, form in enumerate(FORMS):
        algorithm = "Bellman-Ford" if FORMS[form].weighted else "BFS"
        yield graphs.choose(seed, algorithm=algorithm, form=form), seed
    answers = {answer: name for name, it in ALGORITHMS.items() for answer in it.answers}
    for seed, (answer, algorithm) in enumerate(answers.items()):
        yield graphs.choose(seed, algorithm=algorithm, answer=answer), seed
    for seed, algorithm in enumerate(ALGORITHMS):
        yield (
            graphs.choose(
                seed, is_wrong=True, algorithm=algorithm, answer=ALGORITHMS[algorithm].answers[0]
            ),
            seed,
        )


@pytest.mark.parametrize(("parts", "seed"), list(generated()), ids=str)
def test_a_generated_script_is_read_as_its_problem_and_is_wrong_only_if_it_is(parts, seed):
    script = graphs.GraphScript(parts, seed)
    [subject] = subjects(script.source)
    demands = CheckOptions().demands._replace(**script.demand)
    assert subject.question.value == script.algorithm.problem and not subject.doubt(demands)
    assert bool(flaws(subject, demands, 2 if parts.mistake else 16)) == bool(parts.mistake)


def test_a_failure_is_shrunk_and_its_lines_show_it_when_they_are_pasted():
    source = (ROOT / "examples/buggy_dijkstra.py").read_text(encoding="utf-8")
    report = checked(source).as_json()
    assert (report["verdict"], report["problem"], report["cells"]) == ("fail", "distances", 3)
    assert report["reason"].endswith("but the least is 2.") and report["points"] == 2.5
    pasted = write("pasted.py", f"{source}\n{report['counterexample']}")
    assert ": 3" in subprocess.check_output([sys.executable, pasted], text=True).splitlines()[-1]


def test_a_dijkstra_that_ignores_weights_is_no_right_bfs():
    report = checked(dijkstra("cost[u] + w", "cost[u] + 1"))
    assert not report and "It counts moves, and ignores the weights." in repr(report)


def test_a_plain_bfs_on_a_weighted_graph_is_failed_only_if_that_is_asked_for():
    source = """
def levels(graph, start):
    far, queue = {start: 0}, [start]
    for u in queue:
        for v in graph[u]:
            if v not in far:
                far[v] = far[u] + 1
                queue.append(v)
    return far
"""
    source += WEIGHTED + "levels(G, 'A')"
    assert "NO VERDICT hw.py: it counts moves rightly" in repr(checked(source))
    assert checked(source, problem="distances").worst.verdict == "fail"


def test_parents_that_suit_two_problems_get_no_verdict_until_one_is_named():
    source = dijkstra("return cost", "return parent")
    with pytest.raises(NoConvention, match="--problem distances or --problem tree"):
        subjects(source)
    assert not flaws(*subjects(source, problem="distances"))
    assert flaws(*subjects(source, problem="tree"))


AS_PRIM = "cost[u] + w", "w", "return cost", "return cost, parent"
PROBLEM_EXAMPLES = {
    "it is right on its own graph": (
        dijkstra("return cost", "return parent")
        .replace("'C': 9", "'C': 4")
        .replace("'A': 9", "'A': 4"),
        "distances",
    ),
    "it explains more of the answer": (dijkstra("return cost", "return cost, parent"), "distances"),
    "the answer is handed over": (
        dijkstra("    return cost", "    global last\n    last = parent\n    return cost"),
        "distances",
    ),
    "the name says otherwise": (
        dijkstra("search", "dijkstra", "return cost", "return parent", call="dijkstra(G, 'A')"),
        "distances",
    ),
    "any search visits": (dijkstra("return cost", "return cost, done"), "distances"),
    "a table is more than a row": (
        dijkstra(call="")
        + "def show(graph):\n    for u in graph:\n"
        + "        print(*(search(graph, u).get(v) for v in graph))\nshow(G)",
        "all-distances",
    ),
}


@pytest.mark.parametrize("clue", problems.PROBLEM_CLUES, ids=lambda clue: clue.name)
def test_each_clue_to_the_problem_is_needed(clue):
    source, problem = PROBLEM_EXAMPLES[clue.name]

    def is_found():
        try:
            return [it.question.value for it in subjects(source)] == [problem]
        except NoConvention:
            return False

    assert needs(problems, "PROBLEM_CLUES", clue, is_found)


def test_a_dijkstra_that_has_become_prim_does_not_pass_as_a_tree():
    with pytest.raises(NoConvention, match="may answer tree or distances"):
        subjects(dijkstra(*AS_PRIM))
    [named] = subjects(dijkstra(*AS_PRIM, "search", "dijkstra", call="dijkstra(G, 'A')"))
    assert named.question.value == "distances" and flaws(named)


def test_an_order_that_is_backwards_fails_unless_the_lists_may_be_prerequisites():
    assert "right if it is read backwards" in repr(checked(POSTORDER + DAG + "arrange(G)"))
    report = checked(POSTORDER + DAG + "prerequisites = G\narrange(prerequisites)")
    assert report.worst.verdict == "none" and "--problem order" in repr(report)


def test_a_crash_where_its_own_graph_is_connected_is_a_remark_but_a_hang_is_not():
    route = """way = [goal]
    while way[0] != start:
        way.insert(0, parent[way[0]])
    return way"""
    edits = "(graph, start)", "(graph, start, goal)", "return cost", route
    report = checked(dijkstra(*edits, call="search(G, 'A', 'D')"), cheapest=True)
    assert report and "Its own graph is connected" in repr(report)
    endless = """
        def bfs(graph, start, goal):
            routes = [[start]]
            for route in routes:
                if route[-1] == goal:
                    return route
                routes += [route + [v] for v in graph[route[-1]]]
    """
    [subject] = subjects(dedent(endless) + DAG + "bfs(G, 'A', 'D')")
    graph = mazes.Graph([("A", "B"), ("B", "A"), ("C", "A")], directed=True)
    graph.start, graph.goal = "A", "C"
    case = graph_cases.grouped("", graph)
    result = subject.call(case, CheckOptions().demands, 1000, 0)
    assert result.unfinished and not subject.excuse(case, result)


GUIDED = """
def h(v):
    return {'A': 6, 'B': 4, 'C': 1, 'D': 0}[v]
"""
A_STAR = "(graph, start)", "(graph, start, goal)", "return cost", "return cost.get(goal)"


def test_a_heuristic_for_one_map_is_replaced_or_there_is_no_verdict():
    call = "search(G, 'A', 'D')"
    [subject] = subjects(
        GUIDED + dijkstra(*A_STAR, "(cost[v], v)", "(cost[v] + h(v), v)", call=call)
    )
    assert not flaws(subject, CheckOptions().demands._replace(cheapest=True))
    inline = "(cost[v] + {'A': 6, 'B': 4, 'C': 1, 'D': 0}[v], v)"
    with pytest.raises(NoConvention, match="the vertex 'B' in the code of search"):
        subjects(dijkstra(*A_STAR, "(cost[v], v)", inline, call=call))


def test_a_function_that_only_lists_the_edges_is_no_spanning_tree():
    source = """
        def show(edges):
            for a, b, w in edges:
                print(a, '-', b, w)
        show([('A', 'B', 1), ('B', 'C', 2), ('A', 'C', 5)])
    """
    with pytest.raises(NoConvention, match="could not be read"):
        subjects(source)


def test_a_table_of_something_else_is_no_list_of_visits():
    source = dijkstra("return cost", "for v in graph:\n        print(v, 7 * len(graph[v]))")
    with pytest.raises(NoConvention, match="could not be read"):
        subjects(source)


@pytest.mark.parametrize("seed", [20765, 21901])
def test_a_badly_wrong_script_is_not_taken_for_a_maze_solver_or_a_count(seed):
    with pytest.raises(NoConvention, match="could not be read"):
        subjects(script_for(seed).source)


def test_a_search_that_only_helps_with_another_problem_gives_the_file_no_pass():
    source = """
def reach(graph, u, seen):
    seen.add(u)
    for v in graph[u]:
        if v not in seen:
            reach(graph, v, seen)
def is_rooted(graph):
    for u in graph:
        reach(graph, u, seen := set())
        if len(seen) == len(graph):
            return True
    return False
"""
    [subject] = subjects(source + DAG + "is_rooted(G)")
    assert "only a helper of is_rooted" in subject.doubt(CheckOptions().demands)


WALK = """
def walk(graph, u, seen, parent):
    seen.add(u)
    for v in graph[u]:
        if v not in seen:
            parent[v] = u
            if walk(graph, v, seen, parent):
                return True
        elif v != parent.get(u):
            pass
walk({'A': ['B', 'C'], 'B': ['A', 'C'], 'C': ['A', 'B', 'D'], 'D': ['C']}, 'A', set(), {})
"""


@pytest.mark.parametrize(
    ("edit", "verdict"),
    [
        (("pass", "return True"), "none"),  # it looks for a cycle
        (("walk", "walk"), "none"),
        (("walk", "dfs"), "pass"),
        (("walk", "bfs"), "fail"),
    ],
)
def test_a_depth_first_search_fails_only_if_it_is_meant_to_find_the_nearest(edit, verdict):
    assert checked(WALK.replace(*edit)).worst.verdict == verdict


def test_a_goal_that_happens_to_count_the_vertices_is_still_the_goal():
    source = dijkstra(*A_STAR[:2], "return cost", "return parent", call="search(G, 'A', 'D')")
    assert [it.question.value for it in subjects(renamed(source, "1234"))] == ["route"]


def test_a_number_that_is_called_the_cost_may_not_count_moves():
    ending = """way = [goal] * (goal in parent)
    while way and way[0] != start:
        way.insert(0, parent[way[0]])
    NAME = len(way) - 1
    return way, NAME"""
    source = dijkstra(*A_STAR[:2], "return cost", ending, call="search(G, 'A', 'D')")
    assert not flaws(*subjects(source.replace("NAME", "moves")))
    assert flaws(*subjects(source.replace("NAME", "total_cost")))


def test_the_cheapest_network_is_not_by_its_name_the_cheapest_route():
    source = dijkstra("cost[u] + w", "w", "return cost", "return parent").replace(
        "start)", "start='A')", 1
    )
    source = source.replace("search(G, 'A')", "search(G)").replace("search", "cheapest_network")
    assert [it.question.value for it in subjects(source, problem="tree")] == ["tree"]
    with pytest.raises(NoConvention, match="may answer"):
        subjects(source)


def test_its_own_graph_is_a_case_and_its_fractions_are_in_the_others():
    [subject] = subjects(dijkstra().replace(": 9", ": 9.5"))
    *others, own = subject.cases(CheckOptions(), [])
    assert own.graph.cost("A", "C") == 9.5
    assert any(weight % 1 for case in others for *_, weight in case.graph.edges)


def test_undirected_holds_a_list_of_edges_to_both_ways():
    source = """
        def bellman_ford(edges, n, start):
            far = [0 if v == start else 999 for v in range(n)]
            for a, b, w in edges * n:
                far[b] = min(far[b], far[a] + w)
            return far
        bellman_ford([(0, 1, 7), (1, 2, 8), (0, 2, 20), (2, 3, 9)], 4, 0)
    """
    assert not flaws(*subjects(source)) and flaws(*subjects(source, directed=False))


def test_a_matrix_may_join_each_vertex_to_itself():
    source = """
        def provinces(joined):
            groups = []
            for row in joined:
                near = {at for at, is_joined in enumerate(row) if is_joined}
                groups = [it for it in groups if not it & near] + [
                    near.union(*(it for it in groups if it & near))
                ]
            return len(groups)
        provinces([[1, 1, 0, 0], [1, 1, 0, 0], [0, 0, 1, 1], [0, 0, 1, 1]])
    """
    [subject] = subjects(source)
    assert subject.question.value == "components" and not flaws(subject)


def test_a_search_between_two_cells_is_not_tried_on_graphs():
    source = "def bfs(rows, a, b):\n    while a != b: a = b\n"
    source += "bfs([[0, 1, 0], [0, 0, 1], [1, 0, 0]], (0, 0), (2, 2))"
    assert not GraphScript(Script(os.path.abspath(write("hw.py", source))), None).given


def test_a_weight_of_0_is_shrunk_or_refused_and_a_maze_solver_is_not_failed_for_a_graph():
    zero = write("zero.txt", "A B 0\nB C 2\nA C 5\n")
    assert mazes.check(ROOT / "examples/buggy_dijkstra.py", on=zero).as_json()["cells"] == 3
    assert mazes.check(ROOT / "examples/buggy_bfs.py", on=zero).worst.verdict == "none"
    with pytest.raises(mazes.MazeError, match="takes 0 for no edge"):
        mazes.solve(
            mazes.load(zero), script_file("Dijkstra", "distances", form="matrix with zeros")
        )


def test_vertices_may_be_objects():
    source = """
        class Town:
            def __init__(self, name):
                self.name, self.roads, self.km = name, {}, 999
        def spread(town, km=0):
            if km < town.km:
                town.km = km
                for near, length in town.roads.items():
                    spread(near, km + length)
        a, b, c = map(Town, "abc")
        a.roads, b.roads = {b: 2, c: 9}, {c: 3}
        spread(a)
    """
    [subject] = subjects(source)
    assert "leaves each vertex's distance in .km" in subject.description and not flaws(subject)
    assert flaws(*subjects(source.replace("km < town.km", "town.km == 999")))


def test_a_function_that_is_never_called_is_tried_in_the_usual_forms():
    def cheapest(graph, start):
        cost, waiting = {start: 0}, [start]
        for u in waiting:
            for v, w in graph[u]:
                if cost[u] + w < cost.get(v, float("inf")):
                    cost[v] = cost[u] + w
                    waiting.append(v)
        return cost

    assert "dict of lists of (to, weight)" in repr(
        report := mazes.check(cheapest, problem="distances")
    )
    assert report


def test_every_problem_has_points_a_row_and_tests_that_add_up(mazes_command):
    Path("class").mkdir()
    by_problem = {it.problem: name for name, it in ALGORITHMS.items()}
    for problem, algorithm in by_problem.items():
        parts = graphs.choose(2, True, algorithm=algorithm, answer=ALGORITHMS[algorithm].answers[0])
        write(f"class/{problem}.py", graphs.GraphScript(parts, 2).source)
    ran = mazes_command(
        "check", "class", "--cheapest", "--csv", "--points", "20", "--gradescope", "out.json"
    )
    rows = list(csv.DictReader(ran.out.splitlines()))
    tests = json.loads(Path("out.json").read_text(encoding="utf-8"))["tests"]
    assert len(rows) == len(by_problem) == 7
    for row in rows:
        own = [test for test in tests if test["name"].startswith(row["file"])]
        assert (
            row["verdict"] == "fail"
            and f"the problem is {Path(row['file']).stem}" in row["convention"]
        )
        assert sum(test["max_score"] for test in own) == 20
        assert sum(test["score"] for test in own) == float(row["points"]) <= 10


ROADS = str(ROOT / "examples/roads.txt")


def script_file(algorithm, answer, mistake=None, form="list of pairs"):
    parts = graphs.choose(0, algorithm=algorithm, answer=answer, form=form, mistake=mistake)
    return write("mine.py", graphs.GraphScript(parts, 0).source)


@pytest.mark.parametrize(
    ("algorithm", "answer", "ours", "key"),
    [
        ("Dijkstra to a goal", "printed route", "dijkstra", "path"),
        ("Dijkstra", "distances and parents", "dijkstra", "path"),
        ("Floyd-Warshall", "table", "dijkstra", "cost"),
        ("Kruskal", "edges", "kruskal", "cost"),
    ],
)
def test_solve_runs_a_script_on_our_graph_with_our_names(algorithm, answer, ours, key):
    graph = mazes.load(ROADS)
    theirs = mazes.solve(graph, script_file(algorithm, answer))
    assert getattr(theirs, key) == getattr(mazes.solve(graph, ours), key) and theirs.expanded


def test_solve_prints_the_distances_of_a_script_that_has_parents_too(mazes_command):
    ran = mazes_command("solve", ROADS, "-a", script_file("Dijkstra", "distances and parents"))
    assert ran.out.splitlines()[-1].split() == ["Lighthouse", "13"]


def test_solve_never_calls_a_wrong_tree_the_least():
    with pytest.raises(mazes.MazeError, match=r"its tree weighs .*, but the least is 13"):
        mazes.solve(mazes.load(ROADS), script_file("Kruskal", "edges", "does not sort"))


def test_a_script_races_our_algorithm_for_the_same_problem():
    race = Race(entrants("solver", ["kruskal", script_file("Prim", "edges")]), mazes.load(ROADS))
    race.seek(10**6)
    _, *rows = race.scoreboard()
    race.close()
    assert sorted(row[1] for row in rows) == ["1st", "2nd"] and {row[5] for row in rows} == {"13"}


SAMPLES = Path(os.environ.get("GRAPH_HOMEWORK", "none"))


@pytest.mark.skipif(not SAMPLES.is_dir(), reason="GRAPH_HOMEWORK names no folder")
def test_the_sample_scripts_get_their_verdicts():
    with open(SAMPLES / "expected.tsv", encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if row["function"] != "-"]
    for row in rows:
        report = mazes.check(SAMPLES / row["file"], cheapest=True).as_json()
        assert (report["passed"], report["problem"]) == (row["truth"] == "right", row["problem"])


@pytest.mark.explained
def test_a_heap_with_the_name_before_the_cost_is_caught_where_it_is_taken_from():
    source = DIJKSTRA.replace("(0, start)", "(start, 0)").replace("(cost[v], v)", "(v, cost[v])")
    source = source.replace("_, u =", "u, _ =")
    report = repr(mazes.check(write("swapped.py", WEIGHTED + source + "search(G, 'A')")))
    assert "`u, _ = heapq.heappop(heap)`, took " in report and "was waiting" in report


@pytest.mark.explained
def test_a_wrong_order_that_cannot_be_seen_is_not_blamed_on_the_end_of_the_loop():
    source = DIJKSTRA.replace("(0, start)", "(start, 0)").replace("(cost[v], v)", "(v, cost[v])")
    source = source.replace("_, u =", "u, _ =").replace("v not in done and ", "")
    numbered = WEIGHTED.translate(str.maketrans("ABCD", "0123", "'"))
    report = repr(mazes.check(write("swapped.py", numbered + source + "search(G, 0)")))
    assert report.startswith("FAIL") and "The loop on line" not in report


def test_a_pass_whose_routes_are_not_the_cheapest_names_the_flag_that_demands_them():
    route = "path = [goal]\n    while path[-1] != start:\n        path.append(parent[path[-1]])"
    source = DIJKSTRA.replace("graph, start)", "graph, start, goal)").replace(
        "return cost", f"if goal not in cost: return None\n    {route}\n    return path[::-1]"
    )
    source = WEIGHTED + source + "search(G, 'A', 'D')"
    wrong = source.replace("cost[u] + w < cost.get(v, 1e9)", "v not in cost")
    assert "add --cheapest" in repr(report := mazes.check(write("wrong.py", wrong))) and report
    assert "add --cheapest" not in repr(mazes.check(write("right.py", source)))
