"""The judge's rules for answers that are no routes, with networkx for an oracle."""

import networkx as nx
import pytest

import mazes
from mazes.checker import graph_cases
from mazes.core.errors import Flaw
from mazes.running import graph_judge as rules
from mazes.running.conventions.graphs.samples import GraphSetting
from mazes.running.judge import Answer, Demands, Problem, judge


def suite(**setting):
    cases = graph_cases.suite(GraphSetting((0, 1), weighted=True, **setting))
    return [case.graph for case in cases[::6]]


def as_networkx(graph):
    made = nx.DiGraph() if graph.directed else nx.Graph()
    made.add_nodes_from(graph.vertices)
    made.add_weighted_edges_from(graph.edges)
    return made


def test_the_answers_of_networkx_pass_and_a_small_change_to_any_fails():
    for graph in suite(directed=True, negative=True):
        theirs = as_networkx(graph)
        costs, routes = nx.single_source_bellman_ford(theirs, graph.start)
        parts = [*map(list, nx.strongly_connected_components(theirs))]
        right = [(rules.distances, costs), (rules.routes, routes), (rules.components, parts)]
        right += [(rules.all_distances, dict(nx.all_pairs_bellman_ford_path_length(theirs)))]
        right += [(rules.component_count, len(parts)), (rules.visits, list(costs))]
        right += [(rules.visits_by_level, list(nx.bfs_tree(theirs, graph.start)))]
        assert not any(rule(graph, value) for rule, value in right)
        last = graph.vertices[-1]
        assert rules.distances(graph, costs | {last: costs.get(last, 0) + 1})
        assert rules.component_count(graph, len(parts) + 1)
        assert rules.visits(graph, [*costs, graph.start]) and rules.visits(graph, [*costs][1:])
    for graph in suite():
        tree = [*nx.minimum_spanning_tree(as_networkx(graph)).edges(data="weight")]
        weight = sum(edge[2] for edge in tree)
        assert not rules.tree(graph, tree) and not rules.tree_weight(graph, weight)
        assert rules.tree_weight(graph, weight + 1)
    for graph in suite(directed=True, acyclic=True):
        order = list(nx.topological_sort(as_networkx(graph)))
        assert not rules.order(graph, order)
        assert bool(rules.order(graph, order[::-1])) == bool(graph.edges)


SQUARE = mazes.Graph([("A", "B", 1), ("B", "C", 1), ("C", "D", 1), ("D", "A", 5)], vertices="ABCDE")
SQUARE.start = "A"


@pytest.mark.parametrize(
    ("rule", "value", "words"),
    [
        (rules.distances, {"B": 1, "C": 2}, "no route from A to D, but one costs 3"),
        (rules.distances, {"B": 1, "C": 2, "D": 5}, "5 from A to D, but the least is 3"),
        (rules.distances, {"B": 1, "C": 2, "D": 3, "E": 4}, "to E, but there is no route"),
        (rules.routes, {"B": "AB", "C": "ABC", "D": "AD"}, "to D costs 5, but the cheapest"),
        (rules.routes, {"B": "AB", "C": "AC"}, "from A to C, where there is no edge"),
        (rules.routes, {"B": "AB", "C": "BC"}, "to C does not lead there from the start"),
        (rules.tree, ["AB", "BC", "DA"], "weighs 7, but the least is 3"),
        (rules.tree, ["AB", "BC"], "has 2 edges, but it takes 3"),
        (rules.tree, ["AB", "BC", "CD", "DA"], "D–A closes a cycle"),
        (rules.tree, ["AB", "BC", "BD"], "from B to D, where there is no edge"),
        (rules.tree, [("A", "B", 2)], "2 for the edge A–B, which weighs 1"),
        (rules.components, ["AB", "CD", "E"], "separates A and C"),
        (rules.components, ["ABCDE"], "joins A and E"),
        (rules.components, ["ABCD"], "E is missing"),
        (rules.visits, "ABCDE", "visits E, which can't be reached"),
        (rules.visits_by_level, "ABCD", "visits C, 2 moves from the start, before D"),
    ],
)
def test_what_is_wrong_is_said(rule, value, words):
    assert words in rule(SQUARE, value).reason


def test_a_length_on_a_graph_is_not_held_to_the_rules_of_a_grid():
    graph = mazes.Graph([(0, 1, 0.25), (1, 2, 0.25), (0, 2, 4)])
    graph.start, graph.goal = 0, 2
    assert not judge(Problem(graph), Answer(True, length=0.5)).flaw
    assert judge(Problem(graph), Answer(True, length=0.25)).flaw is Flaw.TOO_SHORT
    triangle = mazes.Graph([(0, 1), (1, 2), (0, 2)])
    triangle.start, triangle.goal = 0, 2
    assert not judge(Problem(triangle), Answer(True, length=2)).flaw


def test_the_cheapest_route_may_go_by_a_negative_weight():
    graph = mazes.Graph([(0, 2, 1), (0, 1, 5), (1, 2, -7)], directed=True)
    graph.start, graph.goal = 0, 2
    assert judge(Problem(graph), Answer(True, [0, 2]), Demands(cheapest=True)).flaw


def test_the_test_graphs_keep_to_the_setting():
    assert all(weight > 0 for graph in suite() for *_, weight in graph.edges)
    negative = [as_networkx(graph) for graph in suite(directed=True, negative=True)]
    assert any(map(nx.is_negatively_weighted, negative))
    assert not any(map(nx.negative_edge_cycle, negative))
    assert not any(nx.number_of_isolates(as_networkx(it)) for it in suite(lone_vertices=False))
    assert {graph.start for graph in suite(has_start=False)} == {0}
    assert {len(graph.vertices) for graph in suite(size=5)} == {5}
