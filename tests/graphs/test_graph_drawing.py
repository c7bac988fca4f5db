import re
from collections import Counter
from itertools import combinations, pairwise
from xml.etree import ElementTree

import pytest
from PIL import Image

import mazes
from mazes import Graph, MazeError
from mazes.core.graph import network_of
from mazes.lab.examples import COURSES, EXAMPLES, NEGATIVE, ROMANIA, SPANNING_TREE
from mazes.lab.lessons import LESSONS
from mazes.recording.timeline import Timeline
from mazes.render import board as boards
from mazes.render import palette as p
from mazes.render import text
from mazes.render.camera import Camera
from mazes.render.graphs import figure, plan
from mazes.render.palette import Display
from mazes.render.text import Area
from mazes.running import catalog
from mazes.tui.destinations import To
from mazes.tui.scene import Scene
from tests.graphs.making import varied
from tests.tui.session import Session

ARROWS = "↑↗→↘↓↙←↖"


def watch(graph, solver, size=(80, 24), display=None):
    session = Session(To.WATCH, Scene(maze=graph, solver=solver), size=size, display=display)
    session.press("home")
    return session


def picture(session):
    """The lines of the screen's text in which the graph is drawn."""
    x, y, width, height = session.screen.run.view.camera.place
    lines = session.text.split("\n")[y : y + height]
    return "\n".join(line[x : x + width].ljust(width) for line in lines)


def without_places(example):
    return example._replace(places="").graph()


def boxes_in(rows):
    """Read back each run of characters that has a colour behind it: its line, columns and words."""
    found = []
    for y, row in enumerate(rows):
        x = 0
        for words, style in row:
            if style.back != p.DEFAULT:
                found.append((y, x, x + text.width(words), words.strip()))
            x += text.width(words)
    return found


@pytest.mark.parametrize("size", [(38, 12), (78, 15), (100, 21)])
def test_every_vertex_has_a_box_of_its_own_and_no_two_overlap(size):
    graphs = [*(it.graph() for it in EXAMPLES), without_places(ROMANIA), *map(varied, range(8))]
    graphs += [
        mazes.generate(shape="graph", width=30, seed=1),
        Graph([("東京", "e\u0301clair", 2)]),
    ]
    drawn = 0
    for graph in graphs:
        camera = Camera()
        rows = camera.look(boards.answered(graph, None), Area(0, 0, *size), Display())
        assert {text.length(row) for row in rows} <= set(range(size[0] + 1)) and len(rows) <= size[
            1
        ]
        if camera.plan.detail:
            drawn += 1
            boxes = boxes_in(rows)
            assert len({words for *_, words in boxes}) == len(boxes) == len(graph.vertices)
            assert sorted(b[2] - b[1] for b in boxes) == sorted(b.width for b in camera.plan.boxes)
            assert all(a[0] != b[0] or a[2] < b[1] for a, b in combinations(boxes, 2))
    assert drawn >= len(graphs) - 3


@pytest.mark.parametrize("places", [True, False])
@pytest.mark.parametrize("example", [SPANNING_TREE, NEGATIVE, COURSES], ids=lambda it: it.name)
def test_a_textbook_example_shows_every_name_weight_and_arrow_with_some_code(example, places):
    graph = example.graph() if places else without_places(example)
    session = watch(graph, example.solver)
    shown = picture(session)
    weights = [str(weight) for *_, weight in graph.edges] if network_of(graph).weighted else []
    assert Counter(re.findall(r"-?\d+|[A-Za-z]+", shown)) == Counter([*graph.vertices, *weights])
    assert sum(map(shown.count, ARROWS)) == graph.directed * len(graph.edges)
    assert "▶" in session.press("right")


@pytest.mark.parametrize("size", [(80, 24), (140, 40)])
@pytest.mark.parametrize("graph", [ROMANIA.graph(), without_places(ROMANIA)])
def test_romania_shows_every_city_and_in_a_large_window_every_weight(graph, size):
    session = watch(graph, "dijkstra", size)
    shown = picture(session)
    assert all(city in shown for city in graph.vertices)
    if size == (140, 40):
        assert sorted(map(int, re.findall(r"\d+", shown))) == sorted(w for *_, w in graph.edges)
        assert re.search(r"vertex +cost +from", session.text)


@pytest.mark.parametrize("size", [(78, 15), (70, 20), (98, 21), (99, 21)])
@pytest.mark.parametrize("example", EXAMPLES, ids=lambda it: it.name)
def test_no_edge_of_an_example_passes_behind_a_box(example, size):
    drawn = plan.plan_for(network_of(example.graph()), size, plan.CLOSE)
    lines = {at for wire in drawn.wires for at in wire.dots}
    assert lines and not [at for at in lines for box in drawn.boxes if box.has(*at)]


def test_nothing_moves_during_a_run_and_rewinding_gives_the_same_screen():
    def places(shown):
        return [shown.index(city) for city in ROMANIA.graph().vertices]

    session = watch(ROMANIA.graph(), "astar")
    first, before = session.text, places(picture(session))
    for _ in range(12):
        session.press("right")
        assert places(picture(session)) == before
    assert session.press("home").split("\n")[:16] == first.split("\n")[:16]
    plan.plan_for.cache_clear()
    assert watch(ROMANIA.graph(), "astar").text == first


def test_a_map_keeps_north_up_and_levels_follow_the_arrows():
    place = plan.plan_for(network_of(ROMANIA.graph()), (78, 15), plan.CLOSE).place
    assert place("Oradea")[1] < place("Sibiu")[1] < place("Craiova")[1]
    assert place("Fagaras")[1] < place("Bucharest")[1] < place("Giurgiu")[1]
    assert place("Arad")[0] < place("Bucharest")[0] < place("Eforie")[0]
    place = plan.plan_for(network_of(COURSES.graph()), (100, 21), plan.CLOSE).place
    assert all(place(a)[0] < place(b)[0] for a, b, _ in COURSES.graph().edges)


def test_an_arrow_is_beside_the_box_that_its_edge_leads_to():
    drawn = plan.plan_for(network_of(NEGATIVE.graph()), (60, 15), plan.CLOSE)
    for wire in drawn.wires:
        (x, y), glyph = wire.arrow
        dx, dy = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)][
            ARROWS.index(glyph)
        ]
        head = drawn.boxes[wire.link.b]
        assert head.has(x + dx, y + dy) or head.has(x + dx, y) or head.has(x, y + dy)


def test_the_table_has_each_cost_and_parent():
    session = watch(ROMANIA.graph(), "dijkstra")
    shown = session.press("end", "T")
    assert re.search(r"Bucharest +418 +Pitesti", shown) and re.search(r"Neamt +∞", shown)
    assert re.search(r"z +-2 +t", watch(NEGATIVE.graph(), "bellman-ford").press("end"))
    assert re.search(r"Sibiu +1 +Arad", watch(ROMANIA.graph(), "bfs").press("end", "T"))


def marked(graph, name, paint):
    timeline = Timeline(catalog.find("solver", name), graph)
    timeline.seek(float("inf"))
    links = zip(network_of(graph).links, timeline.edges, strict=True)
    pairs = {frozenset(graph.vertices[at] for at in pair) for pair, look in links if look == paint}
    return pairs, timeline


def test_the_edges_that_are_marked_are_those_of_the_answer():
    for graph in (varied(seed, directed=False) for seed in range(60)):
        for name in "prim", "kruskal":
            pairs, timeline = marked(graph, name, p.PATH)
            assert pairs == {frozenset(edge[:2]) for edge in timeline.ending.solution.tree}
    for graph in (varied(seed, negative=seed % 2) for seed in range(60)):
        for name in "bidirectional", "bellman-ford":
            found = mazes.solve(graph, name)
            route, paint = (found.cycle, p.ERROR) if found.cycle else (found.path or [], p.PATH)
            assert marked(graph, name, paint)[0] == set(map(frozenset, pairwise(route)))


def test_a_still_picture_shows_a_cycle():
    graph = Graph([("a", "b"), ("b", "c"), ("c", "b")], directed=True)
    board = boards.answered(graph, mazes.solve(graph, "toposort"))
    assert list(board.looks) == list(board.edges) == [p.FLOOR, p.ERROR, p.ERROR]


def test_a_film_is_told_of_each_vertex_and_edge_that_changes():
    timeline = Timeline(catalog.find("solver", "dijkstra"), ROMANIA.graph())
    for step in range(20):
        before = timeline.looks + timeline.edges
        timeline.seek(step + 1)
        pairs = enumerate(zip(before, timeline.looks + timeline.edges, strict=True))
        assert {at for at, (old, new) in pairs if old != new} <= set(
            timeline.recording.changed(step, step + 1)
        )


def test_kruskal_shows_its_sorted_edges_and_gives_each_forest_a_colour():
    session = watch(SPANNING_TREE.graph(), "kruskal", (140, 40))
    assert re.search(r"Sorted edges \(10\).*\n.*next → c–f +4", session.press(*["right"] * 4))
    colour = dict(zip(session.screen.maze.vertices, session.screen.timeline.looks, strict=True))
    assert colour["f"] == colour["g"] == colour["h"] and colour["a"] == colour["b"]
    assert len({colour[vertex] for vertex in "acdf"}) == 4


def test_two_forests_that_are_left_have_different_colours():
    pairs = [(n, n + 1, 1) for n in range(0, 14, 2)]  # seven forests, so two share a colour
    joins = [(n, n + 2, 2) for n in range(2, 12, 2)]
    for edges in pairs + joins, pairs + [(12, n, 2) for n in range(2, 12, 2)]:
        _, timeline = marked(Graph(edges), "kruskal", p.PATH)
        assert len(set(timeline.looks)) == 2 and len(set(timeline.looks[2:])) == 1


def test_a_picture_has_whole_names_and_a_screen_keeps_short_ones_apart():
    names = [f"Introduction to Programming, part {n}" for n in range(1, 4)]
    graph = Graph(pairwise(names))
    assert all(name in mazes.dumps(graph, "svg") for name in names)
    assert (
        len(
            set(
                re.findall(
                    r"Introduct\S+ .*? part \d|Introduct\S*….*? part \d",
                    picture(watch(graph, "bfs")),
                )
            )
        )
        == 3
    )


def test_a_frontier_tells_a_numbered_vertex_from_its_cost():
    session = watch(Graph([(0, 1, 2), (0, 2, 1), (2, 3, 9)]), "dijkstra")
    assert "next → 2 cost=1  1 cost=2" in session.press("right", "right", "right")


def test_a_large_graph_is_dots_until_it_is_zoomed():
    session = watch(mazes.generate(shape="graph", width=400, seed=1), "dijkstra")
    assert not re.search(r"[A-DF-R\d]", picture(session))
    session.press("right", "z")
    assert re.search(rf"\b{session.screen.maze.start} +0\b", picture(session))


def test_ascii_is_ascii_and_tells_the_route_without_colour():
    session = watch(NEGATIVE.graph(), "bfs", display=Display(0, True))
    assert session.press("]", "right", "enter", "end").isascii()
    assert "?" not in picture(session) and picture(session).count("*") >= 4
    assert sorted(re.findall(r"-\d", picture(session))) == ["-2", "-3", "-4"]


def test_the_ends_can_be_moved_by_a_click():
    session = watch(ROMANIA.graph(), "dijkstra")
    session.click("Iasi")
    assert "Solved in 3 moves at cost 319" in session.press("end")


def test_the_menu_offers_examples_and_a_new_graph():
    session = Session(To.HOME)
    session.choose("Graphs")
    assert "Kruskal on A spanning tree" in session.choose("A spanning tree")
    assert "8 edges, of weight 37" in session.press("end")
    assert "Kruskal on 12 vertices" in session.press("n")


def test_a_race_of_trees_weighs_them():
    shown = Session(To.LESSONS, LESSONS[-1]).press("space", "end")
    assert re.search(r"Dijkstra .* 4 +20 +solved\n Prim .* 4 +10 +solved", shown)


def test_the_debugger_opens_on_the_same_step_with_the_graph_in_view():
    session = watch(SPANNING_TREE.graph(), "prim", (140, 40))
    session.press("right", "right", "d")
    while session.screen.replay.session.busy or session.screen.motion.job:
        session.wait(0.01)
    session.wait(0.01)
    assert "cell 'b'" in re.sub(" +", " ", session.text) and " b  4 " in session.text
    assert " h  8 " not in session.text and " h  8 " in session.press("down")
    session.screen.close()


def test_names_stay_text_in_a_picture_and_in_the_terminal(mazes_command):
    graph = Graph([("<b>&x", "red\x1b[31m", 2)])
    root = ElementTree.fromstring(mazes.dumps(graph, "svg"))
    assert {node.text for node in root.iter() if node.tag.endswith("text")} == {
        "<b>&x",
        "red?[31m",
        "2",
    }
    assert "\x1b" not in watch(graph, "dijkstra").press("end")
    mazes.save(graph, "odd.json")
    assert mazes_command("solve", "odd.json").out == "<b>&x → red?[31m\n"
    assert graph._repr_svg_().startswith("<svg")


@pytest.mark.parametrize("format", ["png", "gif"])
def test_a_picture_has_the_route_where_the_figure_says(format, mazes_command):
    graph = ROMANIA.graph()
    mazes.save(graph, "map.json")
    mazes_command("solve", "map.json", "-o", f"map.{format}", "--theme", "dark", "--seconds", 1)
    image, drawn = Image.open(f"map.{format}"), figure.figure_of(network_of(graph))
    image.seek(getattr(image, "n_frames", 1) - 1)
    scale, corner = (1.5, (0, 0)) if format == "png" else (1, (14, 36))
    gold = set()
    for city, (left, top, right, _) in zip(graph.vertices, drawn.boxes, strict=True):
        pixel = corner[0] + scale * (left + right) / 2, corner[1] + scale * (top + 2)
        if image.convert("RGB").getpixel(pixel) == p.rgb(p.PATH):
            gold.add(city)
    assert gold == {"Sibiu", "Rimnicu Vilcea", "Pitesti"}


def test_a_graph_that_is_too_large_to_draw_is_still_solved(mazes_command):
    flags = "--shape", "graph", "--size", 10_001, "--seed", 1
    assert "too large to draw" in mazes_command("solve", *flags, "-o", "big.svg").err
    assert mazes_command("solve", *flags).status == 0
    assert "past the limit" in mazes_command("generate", "--shape", "graph", "--size", 10**9).err


def test_what_needs_walls_refuses_a_graph():
    with pytest.raises(MazeError, match="needs a maze"):
        Session(To.PLAY, Scene(maze=ROMANIA.graph()))
    with pytest.raises(MazeError, match="can't hold a graph"):
        mazes.dumps(ROMANIA.graph(), "blocks")
