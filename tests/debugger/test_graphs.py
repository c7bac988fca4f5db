"""`debug` on a script that has a graph."""

import json
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from textwrap import indent
from unittest.mock import patch

import pytest

import mazes
from mazes.debugger.detect.detected import DetectionHints
from mazes.debugger.detect.evidence import Evidence
from mazes.debugger.detect.finder import find
from mazes.debugger.detect.graphs import clues
from mazes.debugger.graph_painting import GraphPainting
from mazes.debugger.session import Session
from mazes.debugger.trace.cursor import TraceCursor
from mazes.debugger.trace.programs import ScriptProgram
from mazes.render import palette
from mazes.tui.destinations import To
from mazes.tui.scene import Scene
from tests.debugger.test_clues import needs
from tests.helpers import ROOT, write
from tests.scripts import graphs
from tests.scripts.debug_survey import RIGHT
from tests.scripts.graph_parts import ALGORITHMS, FORMS
from tests.scripts.graph_survey import drawn, script_for
from tests.tui.debugging import Debugging

DIJKSTRA = (ROOT / "examples/buggy_dijkstra.py").read_text(encoding="utf-8")


def generated():
    """Each form, with the algorithms in turn."""
    waiting = [*ALGORITHMS] * 4
    for seed, (name, form) in enumerate(FORMS.items()):
        suits = (
            it
            for it in waiting
            if ALGORITHMS[it].weighted in (None, form.weighted)
            if form.each or "EACH" not in ALGORITHMS[it].body
        )
        waiting.remove(algorithm := next(suits))
        yield graphs.choose(seed, algorithm=algorithm, form=name), seed


@pytest.mark.parametrize(("parts", "seed"), list(generated()), ids=str)
def test_a_generated_script_shows_its_graph_and_its_layers(parts, seed):
    script = graphs.GraphScript(parts, seed)
    assert drawn(script, write("script.py", script.source)) == (RIGHT, "")


@cache
def evidence_of(source):
    with TemporaryDirectory() as folder, patch.object(Evidence, "forget"):
        program = ScriptProgram(write(Path(folder, "script.py").as_posix(), source))
        with Session(program) as session:
            session.wait(look=False)
    assert session.ending.status == "finished", session.ending
    return session._evidence


SEARCH = """
seen, stack = {START}, [START]
while stack:
    u = stack.pop()
    for v in g[u]:
        if v not in seen:
            seen.add(v)
            stack.append(v)
"""
MERGE = """
boss = list(range(4))
for a, b, w in g:
    while boss[a] != a: a = boss[a]
    while boss[b] != b: b = boss[b]
    boss[a] = b
"""
FLOYD = """
for k in range(4):
    for i in range(4):
        for j in range(4):
            g[i][j] = min(g[i][j], g[i][k] + g[k][j])
"""
CHAIN = "g = [[], [2], [3, 5], [4], [5], [6], []]" + SEARCH.replace("START", "1")
FULL = "g = [[0, 9, 1, 9], [8, 0, 1, 9], [7, 1, 0, 1], [1, 9, 9, 0]]" + FLOYD
TRIPLES = "g = [(0, 1, 20), (0, 2, 30), (0, 3, 50), (1, 2, 90)]"
# The script that needs each clue, and what must be found in it
EXAMPLES = {
    "its keys are its neighbours": ("g = {'a': ['b'], 'b': ['c'], 'c': []}", "g, 3 vertices"),
    "it has gaps where there is no edge": (
        "g = [[0, 2, 5, None], [2, 0, 4, 1], [5, 4, 0, None], [None, 1, None, 0]]",
        "g, 4 vertices",
    ),
    "its edges run both ways": (
        "g = [[1, 2], [0, 2], [0, 1, 3], [2]]" + SEARCH.replace("START", "0"),
        "g, 4 vertices",
    ),
    "it has weights": (TRIPLES + MERGE, "g, 4 vertices"),
    "the run moves along it": (CHAIN, "g, 6 vertices"),
    "it is a list of weighted edges with a cycle": (
        TRIPLES.replace("]", ", (2, 3, 70)]")
        + "\nd = [0, 99, 99, 99]\nfor a, b, w in g:\n    if d[a] + w < d[b]: d[b] = d[a] + w",
        "g, 4 vertices",
    ),
    "its vertices are merged": (TRIPLES + MERGE, "g, 4 vertices"),
    "a spanning tree of it is stored": (
        TRIPLES + "\ntree = []\nfor edge in g[:3]: tree.append(edge)",
        "g, 4 vertices",
    ),
    "its routes are shortened": (FULL, "g, 4 vertices"),
    "its vertices are odd": ("g = {1: [1, 1], 2: [2, 2, 1], 40: [40]}", None),
    "other fields make plainer vertices": (script_for(21255).source, "graph, 8 vertices"),
    "it falls apart": (
        "g = [(0, 1), (2, 3), (4, 5), (6, 7), (8, 9)]\nd = [0] * 10\nfor a, b in g: d[b] = a",
        None,
    ),
    "it is an answer": (CHAIN + "tree = {1: [2], 2: [1, 3], 3: [2, 4], 4: [3]}", "g, 6 vertices"),
    "its rows are records": (
        "g = [[1, 2], [3, 4], [5, 6], [7, 0], [7, 0], [7, 0], [7, 0], [0, 1]]"
        + SEARCH.replace("START", "0"),
        None,
    ),
    "it leaves out a vertex": (
        CHAIN + "done = [False] * 7\nfor u in range(7): done[u] = True",
        "g, 7 vertices",
    ),
}


@pytest.mark.parametrize("clue", clues.CLUES, ids=lambda clue: clue.name)
def test_each_clue_to_the_graph_is_needed(clue):
    source, title = EXAMPLES[clue.name]

    def is_found():
        detected, doubt = find(evidence_of(source), DetectionHints())
        return (
            bool(detected and not doubt and detected.title.startswith(title))
            if title
            else not detected
        )

    assert needs(clues, "CLUES", clue, is_found)


def boards(source):
    """The painting, and each step's line with its board."""
    with Session(ScriptProgram(write("script.py", source))) as session:
        session.wait()
    cursor = TraceCursor(session.trace)
    painting = GraphPainting(cursor, session.detected)
    steps = list(range(session.begin, session.trace.steps))
    found = [
        cursor.seek(step) and (cursor.line, painting.board(), painting.reading) for step in steps
    ]
    for step, (_, board, _) in zip(steps[::-3], found[::-3], strict=True):
        cursor.seek(step)
        again = painting.board()
        assert (again.looks, again.edges, again.columns) == (
            board.looks,
            board.edges,
            board.columns,
        )
    return painting, found


def test_the_lit_edge_is_the_one_in_hand_and_the_boxes_have_the_scripts_numbers():
    painting, steps = boards(DIJKSTRA)
    names = [painting.detected.name(edge) for line, _, edge in steps if line == 20]
    assert names[:3] == ["Harbour–Chapel", "Harbour–Mill", "Chapel–Harbour"] and len(names) == 12
    assert all(board.lit is not None for line, board, _ in steps if line == 20)
    assert list(map(steps[-1][1].label, range(5))) == [0, 2, 3, 8, 11]


def test_a_tree_and_its_forests_are_painted():
    parts = graphs.choose(0, algorithm="Kruskal", form="edges", answer="edges", owner="argument")
    script = graphs.GraphScript(parts, 0)
    _, steps = boards(script.source)
    last = steps[-1][1]
    assert last.edges.count(palette.PATH) == len(script.vertices) - 1
    assert len(set(last.looks)) == 1 and last.looks[0] - palette.GROUP in range(palette.GROUPS)
    assert max(len(set(board.looks)) for _, board, _ in steps) > 2


def test_a_matrix_that_is_worked_in_is_drawn_as_it_was_and_shown_as_a_matrix():
    painting, steps = boards(FULL)
    assert painting.detected.maze.cost(1, 0) == 9
    assert [column.entries[0] for column in steps[-1][1].columns] == ["0", "2", "1", "2"]


def test_a_matrix_that_a_function_works_in_is_called_as_it_is_there():
    work = indent(FLOYD.replace("g[", "table["), "    ")
    painting, _ = boards(f"def shorten(table):{work}{FULL.removesuffix(FLOYD)}\nshorten(g)")
    assert [layer.name for layer in painting.detected.layers] == ["table"]


def test_each_of_two_graphs_is_drawn_in_its_turn():
    painting, _ = boards(DIJKSTRA + "other = {1: {2: 5}, 2: {3: 1}, 3: {}}\ndijkstra(other, 1)")
    assert [len(turn.maze.vertices) for turn in painting.everything.turns] == [5, 3]


def test_a_graph_that_is_taken_apart_is_drawn_whole():
    painting, _ = boards(
        "g = {'a': ['b', 'c'], 'b': ['c'], 'c': []}\nfor u in g:\n    g[u].clear()"
    )
    assert len(painting.detected.maze.edges) == 3


def test_the_attributes_of_vertex_objects_are_layers():
    source = """
class Town:
    def __init__(self, name):
        self.name, self.near, self.via = name, [], None
towns = a, b, c = [Town(name) for name in "abc"]
a.near += [b]
b.near += [c]
for town in towns:
    for other in town.near:
        other.via = town
"""
    _, steps = boards(source)
    assert steps[-1][1].columns[0][:2] == (".via", {0: "–", 1: "a", 2: "b"})


@pytest.mark.parametrize("back", ["", "; d[b][a] = w"])
def test_a_list_of_edges_has_the_direction_of_the_table_that_it_fills(back):
    source = f"{TRIPLES}\nd = [[0 if a == b else 999 for b in range(4)] for a in range(4)]"
    source += f"\nfor a, b, w in g: d[a][b] = w{back}{FLOYD.replace('g[', 'd[')}"
    detected = boards(source)[0].detected
    assert (detected.maze.directed, detected.doubt) == (not back, None)


def test_degrees_are_no_parents_and_an_unused_0_is_no_vertex():
    painting, _ = boards(script_for(1065).source)
    roles = {layer.name: layer.role for layer in painting.detected.layers}
    assert (roles["waits"], painting.detected.maze.vertices[0]) == ("numbers", 1)


def test_a_count_of_1_is_shown_while_degrees_are_counted_up():
    source = "g = {'a': 'bc', 'b': 'd', 'c': 'd', 'd': ''}\ng = {u: [*g[u]] for u in g}\n"
    source += "deg = {u: 0 for u in g}\nfor u in g:\n    for v in g[u]: deg[v] += 1\n"
    _, steps = boards(source + "for v in g['d'] + ['d']: deg[v] -= 1\npass")
    assert list(map(steps[-1][1].label, range(1, 4))) == [1, 1, 1]


def test_a_weight_that_could_be_a_vertex_does_not_light_another_edge():
    source = "g = [(20, 0, 1), (30, 1, 2), (10, 0, 3), (4, 2, 3), (2, 3, 4), (50, 2, 4)]"
    painting, steps = boards(source + MERGE.replace("a, b, w", "w, a, b").replace("(4)", "(5)"))
    lit = [painting.detected.name(edge) for line, _, edge in steps if edge]
    assert [*dict.fromkeys(lit)] == ["0–1", "1–2", "0–3", "2–3", "3–4", "2–4"]


def test_json_has_the_graph_and_flags_overrule_it(mazes_command):
    def found(*flags):
        return json.loads(mazes_command("debug", "--json", *flags, write("mine.py", DIJKSTRA)).out)

    assert found()["graph"] == {"variable": "ROADS", "vertices": 5, "edges": 6, "directed": False}
    assert "'nope'" in mazes_command("debug", "--directed", "--maze", "nope", "mine.py").err
    report = found("--directed", "--maze", "roads")
    assert (report["graph"]["edges"], report["maze"], report["mistakes"]) == (12, None, [])
    assert {"variable": "km", "peak": 5} in report["layers"]


def test_the_screen_has_the_picture_the_table_and_why():
    with Debugging.of(DIJKSTRA) as screen:
        assert "graph: ROADS, 5 vertices, 6 edges" in screen.text
        assert "Quarry" in screen.press("down", "down", "down", "down")
        assert "why Mill" in screen.press("w") or "why Chapel" in screen.text
        assert "added to km, as" in screen.text
        before = screen.text
        assert any(screen.press(way) != before for way in ("left", "right"))
        screen.press("esc")
        assert "T picture" in screen.press("T") and "km  heap" in screen.text


def test_the_failure_that_check_saves_opens_with_its_graph_and_its_verdict(mazes_command):
    command = mazes_command("check", write("hw.py", DIJKSTRA)).out.splitlines()[-1].split()
    graph = mazes.load(command[-4])
    with Debugging(To.DEBUG_SOLVER, Scene(maze=graph, solver=command[-2])) as screen:
        assert "graph: roads, 3 vertices, 3 edges" in screen.text
        assert "but the least is 2." in screen.press("end")
