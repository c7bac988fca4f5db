import csv
import json
import os
import random
import subprocess
import sys
from contextlib import suppress
from itertools import permutations
from pathlib import Path

import networkx as nx
import pytest

import mazes
from mazes import Graph, Maze, MazeError
from mazes.core.graph import network_of
from mazes.formats.graphs import clues
from tests.graphs.making import content, in_networkx, varied
from tests.helpers import ROOT, child_environment, parse, remarks_of, write

BOTH = "0 0 0 1\n0 0 0 1\n0 0 0 0\n1 1 0 0"  # a maze with a route, and a symmetric matrix
TOWNS = "Ash Brook Cove Dale Elm Ford Glen Holt".split()


def towns(seed, directed=False, names=TOWNS):
    """Connected, with no loop and no parallel edge, so that every kind of file can hold it."""
    rng = random.Random(seed)
    pairs = {(names[rng.randrange(at)], names[at]) for at in range(1, len(names))}
    pairs |= {pair for pair in rng.sample(list(permutations(names, 2)), 6) if pair[0] < pair[1]}
    return Graph([(a, b, rng.randint(2, 40)) for a, b in sorted(pairs)], directed=directed)


def edge_lines(graph, form):
    return "\n".join(form.format(*edge) for edge in graph.edges)


def neighbour_lines(graph, form, between):
    def line(vertex):
        others = (form.format(near, graph.cost(near, vertex)) for near in graph.neighbors(vertex))
        return f"{vertex}: {between.join(others)}"

    return "\n".join(map(line, graph.vertices))


def matrix_lines(graph, gap, between, named=False):
    order = sorted(graph.vertices)
    rows = [[graph.cost(b, a) if b in graph.neighbors(a) else gap for b in order] for a in order]
    if named:
        rows = [["", *order], *([name, *row] for name, row in zip(order, rows, strict=True))]
    return "\n".join(between.join(map(str, row)) for row in rows)


def as_dict(graph):
    return {a: {b: graph.cost(b, a) for b in graph.neighbors(a)} for a in graph.vertices}


# Each has whether its graph is directed, its names, and how to write it.
FROM_0, FROM_1 = range(8), range(1, 9)
SPELLINGS = {
    "spaces": (False, TOWNS, lambda g: edge_lines(g, "{} {} {}")),
    "csv": (False, TOWNS, lambda g: "Source,Target,km\n" + edge_lines(g, '"{}", "{}", {}')),
    "other order": (False, TOWNS, lambda g: "cost;to;from\n" + edge_lines(g, "{2},0;{1};{0}")),
    "own heading": (False, FROM_0, lambda g: "x\ty\ttime\n" + edge_lines(g, "{}\t{}\t{}")),
    "counted": (False, FROM_1, lambda g: f"8 {len(g.edges)}\n" + edge_lines(g, "{} {} {}")),
    "counts apart": (False, FROM_0, lambda g: f"8\n{len(g.edges)}\n" + edge_lines(g, "{} {} {}")),
    "bare numbers": (False, FROM_1, lambda g: edge_lines(g, "{} {} {}")),
    "says directed": (True, TOWNS, lambda g: "directed\n" + edge_lines(g, "{} {} {}")),
    "arrows": (True, TOWNS, lambda g: edge_lines(g, "{} -> {} {}")),
    "dashes": (False, TOWNS, lambda g: edge_lines(g, "{} - {}: {}")),
    "networkx": (False, FROM_0, lambda g: "\n".join(nx.generate_edgelist(in_networkx(g)))),
    "brackets": (False, TOWNS, lambda g: neighbour_lines(g, "{}({})", ", ")),
    "pairs": (True, FROM_0, lambda g: neighbour_lines(g, "({}, {})", " ")),
    "name, number": (True, TOWNS, lambda g: neighbour_lines(g, "{} {}", " ")),
    "zeros": (False, FROM_0, lambda g: matrix_lines(g, 0, " ")),
    "inf": (True, FROM_0, lambda g: "8\n" + matrix_lines(g, "INF", "  ")),
    "huge": (False, FROM_0, lambda g: matrix_lines(g, 0, ",").replace(",0", ",99999")),
    "named": (False, TOWNS, lambda g: matrix_lines(g, "-", ",", named=True)),
    "named, no corner": (True, TOWNS, lambda g: matrix_lines(g, 0, " ", named=True)),
    "numbered": (True, FROM_1, lambda g: matrix_lines(g, "", "\t", named=True)),
    "dict": (True, TOWNS, lambda g: json.dumps(as_dict(g), indent=1)),
    "python": (False, FROM_0, lambda g: f"graph = {as_dict(g)}"),
    "node-link": (True, FROM_0, lambda g: json.dumps(nx.node_link_data(in_networkx(g)))),
    "gml": (True, TOWNS, lambda g: "\n".join(nx.generate_gml(in_networkx(g)))),
    "graphml": (False, TOWNS, lambda g: "\n".join(nx.generate_graphml(in_networkx(g)))),
    "dot": (True, TOWNS, lambda g: "digraph {\n" + edge_lines(g, "{} -> {} [label={}]") + "\n}"),
    "dimacs": (True, FROM_1, lambda g: f"p sp 8 {len(g.edges)}\n" + edge_lines(g, "a {} {} {}")),
}
SAVED = {
    "clean": lambda text: text.encode(),
    "windows": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "old mac": lambda text: text.replace("\n", "\r").encode("utf-16"),
    "blank lines": lambda text: ("\n" + text.replace("\n", "\n\n") + "\n\n").encode(),
    "title": lambda text: f"Roads of the north valley\n\n{text}".encode(),
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_a_graph_comes_back_however_it_is_written_and_saved(spelling):
    directed, names, spell = SPELLINGS[spelling]
    for seed, (saved, save) in enumerate(SAVED.items()):
        graph = towns(seed, directed, names)
        if (spelling, saved) != ("python", "title"):  # which is no Python
            assert content(mazes.loads(save(spell(graph)))) == content(graph), saved


@pytest.mark.parametrize("spelling", [name for name in SPELLINGS if name != "dot"])
def test_a_damaged_file_opens_or_gets_a_message(spelling):
    directed, names, spell = SPELLINGS[spelling]
    rng, text = random.Random(spelling), spell(towns(1, directed, names))
    for _ in range(40):
        at = rng.randrange(len(text))
        junk = rng.choice(["", "\n", '"', ",", "-", "1e999", "[]", "null", ":", "²", "\t"])
        rest = text[at + rng.choice([0, 1, 9, len(text)]) :]
        with suppress(MazeError):
            mazes.loads(text[:at] + junk + rest, rng.choice([None, "graph"]))


@pytest.mark.parametrize("format", ["json", "dot", "graphml"])
def test_what_is_saved_opens_again(format):
    odd = Graph([('say "hi"\\', "<b>&", 0.1), ("node", "a:b", -3), ("é 東", "<svg x", 1e-7)])
    for graph in [odd, *map(varied, range(0, 24, 2 if format == "dot" else 1))]:
        opened = mazes.loads(mazes.dumps(graph, format))
        if format == "json":
            assert opened == graph
        elif not isinstance(graph.vertices[0], tuple):
            assert content(opened) == content(graph)
            assert network_of(opened).points in (network_of(graph).points, None)


def test_the_first_version_of_our_json_opens_and_its_seed_gives_the_same_graph():
    stored = ROOT / "tests/stored/graph-v1.json"
    assert mazes.load(stored) == mazes.generate(shape="graph", width=6, seed=1)
    assert nx.node_link_graph(json.loads(stored.read_text()), edges="edges").size() == 5
    with pytest.raises(MazeError, match="Upgrade"):
        mazes.loads(stored.read_text().replace('"version": 1', '"version": 2'))


def test_dot_has_chains_groups_ports_and_defaults():
    graph = mazes.loads(
        """strict graph { node [shape=box]; edge [weight=2]; "old mill"
        a -- b:n -- {c "d e"}; subgraph inner { c -- f [weight=5] }; b -- a [weight=3] }"""
    )
    assert graph.edges == [("b", "a", 3), ("b", "c", 2), ("b", "d e", 2), ("c", "f", 5)]
    assert "old mill" in graph and "node" not in graph


def test_dimacs_takes_its_positions_from_the_file_beside_it():
    write("town.co", "p aux sp co 2\nv 1 0 0\nv 2 3 4\n")
    graph = mazes.load(write("town.gr", "c roads\np sp 2 1\na 1 2 10\n"))
    assert graph.distance(1, 2) == pytest.approx(10)


def test_a_solved_graph_is_saved_with_its_answer_or_a_remark():
    graph = Graph([("a", "b", 2)])
    found = mazes.solve(graph, "prim")
    assert json.loads(mazes.dumps(graph, "json", found))["tree"] == [["a", "b", 2]]
    assert "not the answer" in remarks_of(lambda: mazes.dumps(graph, "dot", found))


def test_a_count_adds_the_vertices_that_have_no_edge():
    assert list(mazes.loads("6\n0 1\n1 2\n2 3\n3 4\n0 4").vertices) == [0, 1, 2, 3, 4, 5]
    assert list(mazes.loads("5 2\n2 3\n3 5").vertices) == [1, 2, 3, 4, 5]
    assert len(mazes.loads('{"n": 4, "edges": [[0, 1, 4], [1, 2, 3]]}').vertices) == 4


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("a b 1\nb c far\nc a 2", "Line 2: the weight 'far' is no number"),
        ("a b nan\nb c 1\nc a 2", "Line 1: the weight 'nan' is no number"),
        ("from,to,km\na,b,\nb,c,1\nc,a,2", "Line 2 .* has 2 fields"),
        ("A: B(2), C(x)\nB: C(1)", "Line 1: the weight 'x' is no number"),
        (",a,b,c\na,0,1,2\nb,1,0,?!\nc,2,3,0", "Line 3: the weight '\\?!' is no number"),
        (",a,b,c\na,0,1,2\nb,1,0,3", "2 rows of 3 entries"),
        ("4 5\n1 2 3\n2 3 4\n3 4 5\n1 4 2", "5 edges, but there are 4. Is the file cut off"),
        ("p sp 3 2\na 1 2 5", "only 1 of the 2 edges"),
        ('{"a": {"b": "far"}, "b": {"a": 1}}', "from a to b is 'far', which is no number"),
        ('{"nodes": ["a"], "edges": [["a", "b"]]}', "'b', which is not among the nodes"),
        ("from,to,km,toll\na,b,1,2", "several numbers: km and toll. Choose one with --weight"),
        ("A -> B -> C\nC -> D\nD -> C", "Line 1 has two arrows"),
        ("digraph { a -> ", "This DOT is damaged"),
        ("<graphml><graph>", "This GraphML is damaged"),
        ("graph [ node [ id 0 ", "This GML is damaged"),
        ("p sp 900000000 1\na 1 2 3", "past the limit of 500,000 vertices"),
        ("900000000 1\n1 2 3", "past the limit of 500,000 vertices"),
    ],
)
def test_damage_is_named(text, words):
    with pytest.raises(MazeError, match=words):
        mazes.loads(text)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("a b 1\nb c 2\nsee the map for more\nc a 3", "Found no edge in 1 line: 3 (see the map"),
        ("5 4\n1 2\n2 3\n3 4\n4 5\n1 5", "Took line 1 (5 4) for an edge. If it is a count"),
        ("Person,Friend\nAnn,Bob\nBob,Cyd", "for an edge. If it is a heading"),
        ('digraph { a -> b [label="4 km"] }', "'4 km' is no plain number"),
        ("a b 1\nb c 2", "Took the edges to run both ways"),
        ("Ash Elm 1\nASH Oak 2\nAsh Fir 3", "Took ASH to mean Ash"),
        ("graph { a -- b [weight=2]; b -- c }", "1 of the edges have no weight"),
        (BOTH, "If it is an adjacency matrix, use --from graph"),
    ],
)
def test_a_guess_is_remarked_on(text, words):
    assert words in remarks_of(lambda: mazes.loads(text))


@pytest.mark.parametrize(
    ("text", "edges"),
    [
        ("start end 4\nstart a 5", [("start", "end", 4), ("start", "a", 5)]),
        ("start end\nend a", [("start", "end", 1), ("end", "a", 1)]),
        ("from,to\nHall,Room # 2", [("Hall", "Room # 2", 1)]),
        ("a b 1  # near\nb c 2 // far", [("a", "b", 1), ("b", "c", 2)]),
        ("0 3 -1 5\n3 0 4 -1\n-1 4 0 -1\n5 -1 -1 0", [(0, 1, 3), (0, 3, 5), (1, 2, 4)]),
        ("1\n3 2\n1 2\n2 3", [(1, 2, 1), (2, 3, 1)]),
        ("Task,Depends on\nA,B", [("A", "B", 1)]),
        ("1 2 4\n1 3 1\n2 3 0", [(1, 2, 4), (1, 3, 1), (2, 3, 0)]),
        ("1.0E+01\t20\n２０\t30.0", [(10, 20, 1), (20, 30, 1)]),
        ("A: B-7, C-3", [("A", "B", 7), ("A", "C", 3)]),
        ("A -->|4| B", [("A", "B", 4)]),
        ("| from | to |\n|---|---|\n| a | b |", [("a", "b", 1)]),
        (",A,B,C\nA,,,\nB,3,,\nC,5,,", [("B", "A", 3), ("C", "A", 5)]),
        ('{"0": [1], "1": [0]}', [("0", "1", 1)]),
    ],
)
def test_what_looks_like_something_else_is_read_rightly(text, edges):
    assert mazes.loads(text, "graph").edges == edges


def test_degrees_east_are_narrowed_to_the_north():
    nodes = [{"id": "a", "lon": 10, "lat": 60}, {"id": "b", "lon": 12, "lat": 60}]
    (a, _), (b, _) = network_of(mazes.from_graph({"nodes": nodes, "edges": []})).points
    assert b - a == pytest.approx(1)


def test_cells_for_ends_make_a_doubtful_file_a_maze():
    ring = "0 1 0 0 1\n1 0 1 0 0\n0 1 0 1 0\n0 0 1 0 1\n1 0 0 1 0"
    assert isinstance(mazes.loads(ring, start=(2, 0), goal=(3, 1)), Maze)


def test_flags_overrule_the_direction_and_the_weight():
    text = "from,to,km,toll\na,b,1,2\nb,a,1,5"
    assert mazes.loads(text, weight="TOLL", directed=True).cost("a", "b") == 5
    assert mazes.loads(text, weight="none").edges == [("a", "b", 1), ("b", "a", 1)]
    assert mazes.loads("a -> b\nb -> a\nb -> c", directed=False).edges == [
        ("a", "b", 1),
        ("b", "c", 1),
    ]
    assert len(mazes.loads("graph { a -- b }", directed=True).edges) == 2


EXAMPLES = [
    (Maze, BOTH),
    (Maze, "2 1 0\n1 0 3"),
    (Maze, "1 1 1\n1 0 1\n1 0 1\n1 0 1\n1 0 1\n1 1 1"),
    (Maze, '{"grid": [[0, 0, 0], [1, 1, 0]], "start": [0, 0]}'),
    (Graph, "1 2 7\n2 3 8\n3 4 9\n4 5 6\n5 1 5"),
    (Graph, "3 2\n1 2 1\n2 3 1"),
    (Graph, "a b 1"),
    (Maze, '{"north": ["east"], "west": ["south", "up"], "grid": ["S.#", "#.E"]}'),
    (MazeError, '{"fruit": ["apple", "pear"], "nuts": ["pecan"]}'),
    (Maze, "[[10, 0, 0, 0, 0], [10, 10, 10, 10, 0], [0, 0, 0, 0, 0]]"),
    (MazeError, "[[1, 2, 3, 4], [4, 3, 2, 1], [5, 6, 7, 8], [9, 9, 2, 1]]"),
    (Graph, "0 1 4\n1 2 3\n0 2 9"),
    (Graph, "1 2 7\n2 3 8\n3 4 9\n4 5 6\n7 8 5"),
    (Graph, "4 2\n1 2 7\n3 4 9"),
    (Graph, "from,to\na,b"),
    (Maze, "3 6\n1 0 1\n0 1 0\n1 0 0\n0 1 1\n1 0 1\n0 1 0"),
    (Maze, "2 0 1\n1 0 1\n1 0 1\n1 0 1\n1 0 1\n1 3 1"),
    (Maze, "1 1 1 1 1\n1 0 0 0 1\n1 0 0 0 1\n1 0 0 0 1\n1 1 1 1 1"),
    (Maze, "S,O,O\nO,X,O\nX,O,E"),
    (Graph, "a b\nb c\nd c\ne f"),
    (MazeError, "1 3 1\n1 5 1\n4 2 1"),
    (Maze, "3 3\nS,1,1\n1,3,1\n3,1,E"),
    (Graph, "a b 1\na b 2\nb b 1"),
    (
        MazeError,
        "a b\nb c\nc d\nbut this is a long line\nand so is this one here\nend\nof\nit all, at last",
    ),
    (Graph, "0 1 0 0 1\n1 0 1 0 0\n0 1 0 1 0\n0 0 1 0 1\n1 0 0 1 0"),
    (Graph, "0 5 0 0\n5 0 7 0\n0 7 0 4\n0 0 4 0"),
    (Maze, "0 1 1 1 1\n1 0 1 1 1\n1 1 0 1 1\n1 1 1 0 1\n1 1 1 1 0"),
    (Maze, '[["S", "O", "O"], ["O", "X", "O"], ["X", "O", "E"]]'),
    (Maze, '[["start", "open", "wall"], ["wall", "open", "end"]]'),
    (Maze, "wall,start,wall,end\nwall,open,wall,open\nwall,open,open,open"),
    (Graph, "0 5 2 0\n0 0 7 9\n0 0 0 4\n3 0 0 0"),
    (MazeError, "hello world\ngood morning"),
    (MazeError, "one two\ntwo birds\nsat on the old wall\nand flew off to sea\nend\nof\nit"),
]


def kind_of(text):
    try:
        return type(mazes.loads(text))
    except MazeError:
        return MazeError


@pytest.mark.parametrize(("kind", "text"), EXAMPLES)
def test_a_maze_is_told_from_a_graph(kind, text):
    assert kind_of(text) is kind


@pytest.mark.parametrize("clue", clues.CLUES, ids=lambda clue: clue.name)
def test_each_clue_has_an_example_that_fails_without_it(clue, monkeypatch):
    monkeypatch.setattr(clues, "CLUES", [other for other in clues.CLUES if other != clue])
    assert any(kind_of(text) is not kind for kind, text in EXAMPLES)


@pytest.mark.parametrize("flags", ["--start 3", "-a components", "--from graph", "--undirected"])
def test_a_name_an_algorithm_or_a_flag_settles_a_doubtful_file(flags, mazes_command):
    write("both.txt", BOTH)
    assert "graph" not in json.loads(mazes_command("solve", "both.txt", "--json").out)
    found = json.loads(mazes_command("solve", "both.txt", "--json", *flags.split()).out)
    assert found["graph"] == {"vertices": 4, "edges": 2, "directed": False}


def test_networkx_and_pydot_are_imported_only_for_their_formats():
    code = "import sys, mazes; mazes.dumps(mazes.loads('a b 1'), 'dot'); print(*sys.modules)"
    ran = subprocess.run([sys.executable, "-c", code], capture_output=True, env=child_environment())
    assert b"mazes.core.graph" in ran.stdout
    assert b"networkx" not in ran.stdout and b"pydot" not in ran.stdout


@pytest.mark.skipif("GRAPH_SAMPLES" not in os.environ, reason="needs a folder of graph files")
def test_the_samples_give_their_figures():
    folder = Path(os.environ["GRAPH_SAMPLES"])
    for row in csv.DictReader((folder / "expected.tsv").read_text().splitlines(), delimiter="\t"):
        graph = mazes.load(folder / row["file"], start=row["start"], goal=row["goal"])
        assert (len(graph.vertices), len(graph.edges)) == (int(row["vertices"]), int(row["edges"]))
        assert graph.directed == (row["directed"] == "yes")
        assert mazes.solve(graph).cost == pytest.approx(float(row["cost"]))
        if not graph.directed:
            assert mazes.solve(graph, "kruskal").cost == pytest.approx(float(row["tree"]))


def test_a_narrow_maze_of_spaced_symbols_stays_a_maze():
    rng = random.Random(1)
    for _ in range(150):
        width, height, (floor, wall) = (
            rng.randint(3, 4),
            rng.randint(4, 8),
            rng.choice(["01", "OX"]),
        )
        rows = [[rng.choice([floor, floor, wall]) for _ in range(width)] for _ in range(height)]
        rows[0][0], rows[-1][-1] = rng.choice(["SE", "23"])
        text = rng.choice(["", f"{width} {height}\n"]) + "\n".join(map(" ".join, rows))
        try:
            maze = parse(text)
        except MazeError:
            continue
        assert mazes.loads(text) == maze, text
