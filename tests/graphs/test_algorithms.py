import json
import pickle
from itertools import combinations, pairwise

import networkx as nx
import numpy
import pytest

import mazes
from mazes import Graph, MazeError
from mazes.core.graph import network_of
from mazes.lab.examples import COURSES, NEGATIVE, ROMANIA, SPANNING_TREE
from mazes.recording.timeline import Timeline
from mazes.running import catalog, fit
from tests.graphs.making import in_networkx, varied
from tests.helpers import remarks_of, write

SEEDS = range(200)
SEARCHES = "bfs dfs backtrack astar dijkstra greedy bidirectional tremaux dead-end-fill iddfs"


def weight_of(judge, route):
    return sum(min(edge["weight"] for edge in judge[a][b].values()) for a, b in pairwise(route))


@pytest.mark.parametrize("name", [*SEARCHES.split(), "bellman-ford"])
def test_a_search_finds_a_route_just_when_there_is_one(name):
    outcomes = set()
    for seed in SEEDS:
        graph = varied(seed, directed=False if name == "dead-end-fill" else None)
        judge, ends, found = in_networkx(graph), (graph.start, graph.goal), mazes.solve(graph, name)
        outcomes.add(found.outcome)
        assert (found.outcome == "solved") == nx.has_path(judge, *ends), seed
        if found.path:
            assert (found.path[0], found.path[-1]) == ends
            assert found.cost == weight_of(judge, found.path)
            if name in ("dijkstra", "astar", "bellman-ford"):
                assert found.cost == nx.dijkstra_path_length(judge, *ends), seed
            if name in ("bfs", "bidirectional", "dead-end-fill", "iddfs"):
                assert found.moves == nx.shortest_path_length(judge, *ends), seed
    assert outcomes == {"solved", "no path"}


@pytest.mark.parametrize("name", ["bfs", "dijkstra", "bellman-ford"])
def test_a_start_alone_gives_the_distance_to_every_vertex(name):
    for graph in map(varied, SEEDS):
        weight = None if name == "bfs" else "weight"
        truth = nx.shortest_path_length(in_networkx(graph), graph.start, weight=weight)
        found = mazes.solve(graph, name, start=graph.start)
        assert found.distances == {vertex: truth.get(vertex) for vertex in graph.vertices}


def test_bellman_ford_gives_the_costs_or_a_negative_cycle():
    cycles = 0
    for graph in (varied(seed, negative=True) for seed in range(400)):
        judge, found = in_networkx(graph), mazes.solve(graph, "bellman-ford", start=graph.start)
        reached = judge.subgraph({graph.start, *nx.descendants(judge, graph.start)}).copy()
        if nx.negative_edge_cycle(reached):
            cycles += 1
            assert found.outcome == "cycle" and found.cycle[0] == found.cycle[-1]
            assert weight_of(reached, found.cycle) < 0
        else:
            truth = nx.single_source_bellman_ford_path_length(reached, graph.start)
            assert found.distances == {vertex: truth.get(vertex) for vertex in graph.vertices}
    assert 50 < cycles < 350


@pytest.mark.parametrize("name", ["prim", "kruskal"])
def test_a_spanning_forest_is_the_lightest(name):
    for graph in (varied(seed, directed=False, negative=seed % 2) for seed in SEEDS):
        judge, found = in_networkx(graph), mazes.solve(graph, name)
        forest = in_networkx(Graph(found.tree, vertices=graph.vertices))
        assert nx.is_forest(forest)
        assert nx.number_connected_components(forest) == nx.number_connected_components(judge)
        assert all(weight == weight_of(judge, (a, b)) for a, b, weight in found.tree)
        assert found.cost == forest.size("weight") == nx.minimum_spanning_tree(judge).size("weight")


def test_toposort_gives_an_order_or_a_cycle():
    orders = 0
    for graph in (varied(seed, directed=True) for seed in SEEDS):
        judge, found = in_networkx(graph), mazes.solve(graph, "toposort")
        if nx.is_directed_acyclic_graph(judge):
            orders += 1
            assert sorted(found.order) == sorted(graph.vertices)
            assert all(found.order.index(a) < found.order.index(b) for a, b, _ in graph.edges)
        else:
            assert found.outcome == "cycle" and found.cycle[0] == found.cycle[-1]
            assert len(found.cycle) > 1 and nx.is_path(judge, found.cycle)
    assert 20 < orders < 180


def test_components_are_strong_if_the_graph_is_directed():
    for graph in map(varied, SEEDS):
        parts = nx.strongly_connected_components if graph.directed else nx.connected_components
        found = mazes.solve(graph, "components").components
        assert sorted(map(sorted, found)) == sorted(map(sorted, parts(in_networkx(graph))))


@pytest.mark.parametrize("name", ["toposort", "components", "backtrack"])
def test_a_long_chain_is_not_too_deep(name):
    assert mazes.solve(Graph(pairwise(range(3000)), directed=True), name).outcome == "solved"


def test_a_watched_run_gives_the_same_answer_and_rewinds_to_a_blank_picture():
    for seed in range(40):
        graph = varied(seed, negative=seed % 4 == 0)
        for name in fit.able("solver", graph):
            timeline = Timeline(catalog.find("solver", name), graph)
            timeline.seek(float("inf"))
            assert timeline.ending.solution == mazes.solve(graph, name), (seed, name)
            timeline.seek(0)
            assert not any([*timeline.looks, *timeline.edges, *timeline.parents])


def test_the_guess_is_never_too_high_and_saves_work():
    for graph in map(varied, SEEDS):
        assert all(graph.distance(a, b) <= weight for a, b, weight in graph.edges)
    astar, dijkstra = (mazes.solve(ROMANIA.graph(), name) for name in ("astar", "dijkstra"))
    assert astar.cost == dijkstra.cost == 418 and 2 * astar.expanded <= dijkstra.expanded


def test_the_examples_give_the_books_answers():
    assert mazes.solve(SPANNING_TREE.graph(), "prim").cost == 37
    assert mazes.solve(NEGATIVE.graph()).distances == {"s": 0, "t": 2, "x": 4, "y": 7, "z": -2}
    assert mazes.solve(COURSES.graph(), "toposort").outcome == "solved"


@pytest.mark.parametrize(
    ("graph", "name", "words"),
    [
        (NEGATIVE.graph(), "dijkstra", "x to t weighs -2. Use bellman-ford"),
        (Graph([("a", "b", -1)], directed=True), "astar", "negative weight"),
        (NEGATIVE.graph(), "dfs", "needs a goal"),
        (COURSES.graph(), "prim", "--undirected"),
        (COURSES.graph(), "dead-end-fill", "--undirected"),
        (ROMANIA.graph(), "toposort", "--directed"),
        (ROMANIA.graph(), "wall-follower", "needs walls"),
        (ROMANIA.graph(), "astar:heuristic=manhattan", "can't guess on a graph"),
        (mazes.generate(seed=1), "kruskal", "needs a graph"),
    ],
)
def test_what_does_not_fit_is_refused_with_the_reason(graph, name, words):
    with pytest.raises(MazeError, match=words):
        mazes.solve(graph, name)


def test_bfs_says_that_its_distances_ignore_weights():
    assert "ignores weights" in remarks_of(
        lambda: mazes.solve(ROMANIA.graph(), "bfs", start="Iasi")
    )


def test_an_unknown_vertex_gets_the_nearest_name():
    with pytest.raises(MazeError, match=r"no vertex 'Bukarest'\. Did you mean Bucharest\?"):
        mazes.solve(ROMANIA.graph(), goal="Bukarest")
    assert mazes.solve(ROMANIA.graph(), start="arad", goal="SIBIU").path == ["Arad", "Sibiu"]


def test_the_usual_ends_are_far_apart_with_a_route_between():
    chain = Graph([(3, 4), (2, 3), (4, 5), (1, 2), (0, 1), (8, 9)], directed=True)
    assert mazes.solve(chain).path == [0, 1, 2, 3, 4, 5]
    assert mazes.solve(chain, goal=2).path == [0, 1, 2]


@pytest.mark.parametrize(
    ("value", "directed", "edges"),
    [
        ({1: [2], 2: [1, 3], 3: [2]}, False, [(1, 2, 1), (2, 3, 1)]),
        ({"a": {"b": 2.5}}, True, [("a", "b", 2.5)]),
        ({"a": [("b", 3)], "b": [(4, "a")]}, True, [("a", "b", 3), ("b", "a", 4)]),
        ({"a": [1]}, True, [("a", 1, 1)]),
        (
            [[(1, 5), (2, 3)], [(0, 5), (2, 1)], [(0, 3), (1, 1)]],
            False,
            [(0, 1, 5), (0, 2, 3), (1, 2, 1)],
        ),
        ([(0, 1, 5), (1, 0, 3), (1, 2, 0)], False, [(0, 1, 5), (1, 0, 3), (1, 2, 0)]),
        ({(0, 0): [(0, 1)]}, True, [((0, 0), (0, 1), 1)]),
        ([("a", "b", 2), ("b", "a", 2)], False, [("a", "b", 2), ("b", "a", 2)]),
        ([(0, 1, 5), (1, 2, 6), (2, 0, 7)], False, [(0, 1, 5), (1, 2, 6), (2, 0, 7)]),
        (numpy.array([[0, 2, 0], [2, 0, 0], [0, 0, 0]]), False, [(0, 1, 2)]),
        ([[0, float("inf")], [7, 0]], True, [(1, 0, 7)]),
        (nx.DiGraph([(1, "x", {"length": 4, "lanes": 2})]), True, [(1, "x", 4)]),
        (nx.MultiGraph([(1, 2), (1, 2)]), False, [(1, 2, 1), (1, 2, 1)]),
    ],
)
def test_from_graph_takes_each_form(value, directed, edges):
    graph = mazes.from_graph(value)
    assert (graph.directed, graph.edges) == (directed, edges)


@pytest.mark.parametrize(
    "value", [7, "ab", {}, [], {"a": 3}, {"a": {"b": "far"}}, [("a", None)], [("a", "b", True)]]
)
def test_from_graph_refuses_what_is_no_graph(value):
    with pytest.raises(MazeError):
        mazes.from_graph(value)


def test_an_end_may_be_any_vertex():
    group = frozenset({1, 2})
    graph = Graph([(group, 0), (0, ""), ((1, 2), "")])
    assert mazes.solve(graph, start=group, goal="").path == [group, 0, ""]
    assert mazes.solve(graph, start="", goal=0).path == ["", 0]


def test_a_copy_shares_nothing_that_can_change():
    graph = ROMANIA.graph()
    other = graph.copy()
    other.goal, other.origin["name"] = "Iasi", "Moldavia"
    assert (graph.goal, graph.origin) == ("Bucharest", {"name": "Romania"})


def test_one_of_several_numbers_can_be_named_as_the_weight():
    flows = nx.Graph([(1, 2, {"capacity": 7, "flow": 3})])
    assert mazes.from_graph(flows, weight="flow").edges == [(1, 2, 3)]


def test_rounding_makes_no_negative_cycle():
    graph = Graph([("a", "b", 0.1), ("b", "c", 0.7), ("c", "a", -0.8)], directed=True)
    assert mazes.solve(graph, start="a").outcome == "solved"


def test_distances_are_by_name_in_json(mazes_command):
    mazes.save(Graph([((0, 0), (0, 1), 2)]), "g.json")
    found = json.loads(mazes_command("solve", "g.json", "--start", "0,1", "--json").out)
    assert found["distances"] == {"(0,0)": 2, "(0,1)": 0}


def test_a_solution_still_unpacks_and_keeps_its_answer():
    found = mazes.solve({"a": ["b"]}, "toposort")
    assert isinstance(found, mazes.Solution) and len(found) == 7
    assert pickle.loads(pickle.dumps(found)).order == ["a", "b"]
    assert "order=['a', 'b']" in repr(found)
    with pytest.raises(MazeError, match="leaves this graph"):
        mazes.dumps(ROMANIA.graph(), "svg", found)


def test_a_users_solver_is_run_and_judged(mazes_command):
    write("g.txt", "from to\n0 1\n1 2\n")
    write("mine.py", "def solve(maze, start, goal):\n    return [start, *maze.neighbors(start)]\n")
    ran = mazes_command("solve", "g.txt", "-a", "mine.py", "--start", 0, "--goal", 1, "--json")
    assert json.loads(ran.out)["path"] == [0, 1]
    with pytest.raises(MazeError, match="from Arad to Bucharest, where there is no edge"):
        mazes.solve(ROMANIA.graph(), lambda maze, start, goal: [start, goal])


def crosses(one, other):
    def side(a, b, c):
        return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])

    return all(side(*a, b[0]) * side(*a, b[1]) < 0 for a, b in [(one, other), (other, one)])


@pytest.mark.parametrize("size", [1, 2, 7, 30, 61])
def test_a_random_graph_is_connected_and_no_edges_cross(size):
    graph = mazes.generate(shape="graph", width=size, seed=size)
    network = network_of(graph)
    lines = [(network.points[a], network.points[b]) for a, b, _ in network.edges]
    assert len(graph.vertices) == size and nx.is_connected(in_networkx(graph))
    assert all(weight in range(1, 10) for *_, weight in graph.edges)
    assert not any(crosses(*pair) for pair in combinations(lines, 2))


def test_the_command_gives_each_answer_as_json(mazes_command):
    write("g.txt", "a -> b 2\nb -> c -1\nd -> a 1\n")
    ran = mazes_command("solve", "g.txt", "--start", "a", "--json")
    assert json.loads(ran.out) | {"expanded": 0} == {
        **dict.fromkeys(["moves", "cost", "path"]),
        **{"algorithm": "bellman-ford", "outcome": "solved", "expanded": 0, "peak_frontier": 0},
        "distances": {"a": 0, "b": 2, "d": None, "c": 1},
        "graph": {"vertices": 4, "edges": 3, "directed": True},
    }
    assert mazes_command("solve", "g.txt", "-a", "toposort").out == "d\na\nb\nc\n"
    write("g.txt", "a -> b 2\nb -> a -3\n")
    for name in "bellman-ford", "toposort":
        ran = mazes_command("solve", "g.txt", "-a", name, "--json")
        assert ran.status == 1 and set(json.loads(ran.out)["cycle"]) == {"a", "b"}


def test_compare_runs_on_graphs(mazes_command):
    def compare(names):
        return mazes_command("compare", "--shape", "graph", "--runs", 3, "-a", names, "--json")

    bfs, dijkstra = json.loads(compare("bfs,dijkstra").out)
    assert bfs["shortest_share"] == dijkstra["cheapest_share"] == 1
    prim, kruskal = json.loads(compare("prim,kruskal").out)
    assert prim["mean_cost"] == kruskal["mean_cost"] > 11
    assert "different questions" in compare("prim,bfs").err
