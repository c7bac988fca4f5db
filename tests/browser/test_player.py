import random
from math import inf
from pathlib import Path

import pytest
from playwright.sync_api import expect

import mazes
from mazes.core.graph import network_of
from mazes.core.grid import cell_name
from mazes.core.maze import cell_at, grid_of, index_of, with_moves
from mazes.debugger import captions
from mazes.debugger.painting import MazePainting
from mazes.debugger.session import Launch
from mazes.debugger.trace.cursor import TraceCursor
from mazes.debugger.trace.programs import ScriptProgram
from mazes.export.page import Player
from mazes.export.runs import RaceFilm, RunFilm
from mazes.lab.race import Race
from mazes.making.recipe import Recipe
from mazes.recording.timeline import Timeline
from mazes.render import board as boards
from mazes.render import listing
from mazes.render import palette as p
from mazes.render.graph_board import box_paint, line_paint
from mazes.render.graphs import figure
from mazes.running import catalog
from tests.helpers import write

LOOKS = "board => grid.cells.map((cell, at) => look(board, at))"
PIXELS = """points => points.map(([x, y]) => [...document.querySelector("canvas").getContext("2d")
    .getImageData(view.margin + x * view.scale, view.margin + y * view.scale, 1, 1).data])"""
WRITING = """() => {
    const written = [], cells = (pixels) => (pixels - view.margin) / view.scale;
    document.querySelector("canvas").getContext("2d").fillText = (words, x, y) =>
        written.push([words, cells(x), cells(y)]);
    paintBoards();
    return written;
}"""
MARKUP = "</script><script>window.broken=1</script><!--<img src=x>&amp;{{data}}"


def solving(name, moves=4, **recipe):
    maze = with_moves(mazes.generate("wilson", 8, 5, seed=2, **recipe), moves)
    return catalog.find("solver", name), maze


def save(film):
    Player(film).save("run.html")
    return "run.html"


def steps_both_ways(page, total):
    """Each sampled step is reached from before and from after."""
    sample = sorted({1, total - 1, *random.Random(total).sample(range(total), 4)})
    for step in [*sample, total, *reversed(sample), 0]:
        page.locator("input[type=range]").fill(str(step))
        assert page.inner_text("#step") == f"step {step} of {total}"
        yield step


def assert_shows(page, cursor, number=0):
    maze, board, looks = cursor.maze, boards.of_cursor(cursor), page.evaluate(LOOKS, number)
    for cell in maze.cells:
        at = index_of(maze, cell)
        look, paint = looks[at], boards.paint_at(board, at)
        assert (look["line"] or look["fill"]) == paint
        around = list(enumerate(grid_of(maze).around(cell)))
        drawn_open = {near for side, near in around if not look["walls"] >> side & 1}
        if paint != p.FOG:
            assert drawn_open == set(maze.neighbors(cell)) & {near for _, near in around}
        if board.arrows:
            assert look["parent"] == cursor.parents[at]
        if (label := cursor.label(at)) is None:
            assert look["label"] is None
        else:
            assert float(look["label"]) == pytest.approx(label, abs=0.051)
    tokens = {cell_at(maze, at): look["token"] for at, look in enumerate(looks) if look["token"]}
    assert tokens == dict(board.tokens)


@pytest.mark.parametrize(
    "run",
    [
        lambda: solving("astar", braid=1, terrain=True),
        lambda: solving("bidirectional", shape="hex"),
        lambda: solving("tremaux", shape="triangle"),
        lambda: solving("flood-fill", shape="circle"),
        lambda: solving("jps", moves=8, obstacles=0.2),
        lambda: Recipe("kruskal", (4, 4), 1, shape="circle").prepare(),
        lambda: Recipe("division", (7, 5), 1).prepare(),
    ],
)
def test_the_page_s_state_is_the_cursor_s_from_both_directions(visit, run):
    page, cursor = visit(save(RunFilm(*run()))), Timeline(*run())
    cursor.seek(inf)
    source = listing.of_algorithm(cursor.algorithm)
    for step in steps_both_ways(page, cursor.total):
        cursor.seek(step)
        assert_shows(page, cursor)
        assert page.text_content("#words") == cursor.moment().text
        lit = [
            line.text for line in source.lines if line.number == source.lit(cursor.moment().line)
        ]
        assert page.locator(".lit").all_text_contents() == lit
        for waiting in cursor.frontiers(3)[:2]:
            assert f"{waiting.kind} ({waiting.size})" in page.inner_text("#panels")
            assert all(cell_name(e.cell) in page.inner_text("#panels") for e in waiting.entries)


def test_each_lane_of_a_race_is_its_cursor(visit):
    runners, maze = [catalog.find("solver", n) for n in ("bfs", "dfs", "astar")], solving("bfs")[1]
    page, race = visit(save(RaceFilm(runners, maze))), Race(runners, maze)
    race.seek(inf)
    for tick in steps_both_ways(page, race.total):
        race.seek(tick)
        for number, lane in enumerate(race.lanes):
            assert_shows(page, lane, number)
        assert (
            page.inner_text("#panels").split() == " ".join(map(" ".join, race.scoreboard())).split()
        )


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_the_canvas_has_the_walls_and_the_route_in_the_theme_s_colours(visit, theme):
    solver, maze = solving("bfs")
    page = visit(save(RunFilm(solver, maze)), "#step=9999", color_scheme=theme)
    pairs = [(a, b) for a in maze.cells for b in maze.adjacent(a) if a < b]
    doors = [((a[0] + b[0] + 1) / 2, (a[1] + b[1] + 1) / 2) for a, b in pairs]
    colours = dict(zip(pairs, (tuple(c[:3]) for c in page.evaluate(PIXELS, doors)), strict=True))
    route = set(mazes.solve(maze).path)
    for (a, b), colour in colours.items():
        assert (colour == p.rgb(p.WALL, theme)) == (b not in maze.neighbors(a))
        assert (colour == p.rgb(p.PATH, theme)) == ({a, b} <= route and b in maze.neighbors(a))
    expect(page.locator("body")).to_have_css("background-color", f"rgb{p.rgb(p.NIGHT, theme)}")


def test_it_opens_paused_and_answers_keys_buttons_and_the_address(visit):
    film = RunFilm(*solving("bfs"))
    last = film.record(inf)
    page = visit(save(film))

    def is_at(step):
        expect(page.locator("#step")).to_have_text(f"step {step} of {last}")

    is_at(0)
    assert page.inner_text("#play") == "Play"
    for key, step in ("ArrowRight", 1), ("End", last), ("ArrowLeft", last - 1):
        page.keyboard.press(key)
        is_at(step)
    for button, step in ("#first", 0), ("#back", 0), ("#next", 1), ("#last", last):
        page.click(button)
        is_at(step)
    page.keyboard.press("Home")
    page.select_option("#speed", "1")
    page.keyboard.press("Space")
    is_at(2)
    page.keyboard.press("Space")
    assert page.inner_text("#play") == "Play"
    page.select_option("#speed", "1000")
    page.click("#play")
    is_at(last)
    page = visit("run.html", "#step=23")
    is_at(23)
    page.evaluate("location.hash = 'step=5'")
    is_at(5)


@pytest.mark.parametrize("size", [(320, 640), (768, 1024), (844, 390), (1920, 1080)])
def test_it_fits_a_phone_and_a_projector(visit, size):
    viewport = {"width": size[0], "height": size[1]}
    page = visit(save(RunFilm(*solving("astar"))), "#step=20", viewport=viewport)
    assert page.evaluate("document.documentElement.scrollWidth") == size[0]
    for part in "canvas", "#slider", "#play", "#step", "#words":
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    assert page.locator("canvas").bounding_box()["width"] > size[0] / 3


def test_a_user_s_source_output_and_names_stay_text(visit):
    source = f"""from mazes import Step
def solve(maze, start, goal):
    print({MARKUP!r})
    yield Step("<b>bold</b> 007", start)
"""
    maze = mazes.generate(width=3, height=3, seed=1)
    maze.origin["generator"] = "<i>&lt;{{script}}"
    solver = catalog.find("solver", write("a&amp;'.py", source))
    page = visit(save(RunFilm(solver, maze)), "#step=1")
    assert page.text_content("#words") == f"prints {MARKUP}<b>bold</b> 007"
    assert MARKUP in page.inner_text("#code")
    assert page.title() == page.inner_text("h1") and "<i>&lt;{{script}}" in page.title()
    assert "a&amp;'" in page.inner_text("#file")
    assert page.evaluate("window.broken") is None


def test_two_players_in_a_notebook_keep_to_themselves(visit):
    player = Player(RunFilm(*solving("bfs")))
    Path("notebook.html").write_text(player._repr_html_() * 2, encoding="utf-8")
    page = visit("notebook.html")
    first, second = (page.frame_locator("iframe").nth(number) for number in (0, 1))
    first.locator("#next").click()
    page.keyboard.press("ArrowRight")
    expect(first.locator("#step")).to_contain_text("step 2 ")
    expect(second.locator("#step")).to_contain_text("step 0 ")


SCRIPT = f"""
from collections import deque

def search(grid):
    todo, seen = deque([(0, 0)]), {{(0, 0)}}
    while todo:
        r, c = todo.popleft()
        for near in (r + 1, c), (r, c + 1):
            nr, nc = near
            if nr < len(grid) and nc < len(grid[0]) and grid[nr][nc] == 0 and near not in seen:
                seen.add(near)
                todo.append(near)
    print(len(seen), {MARKUP!r})

search([[0, 0, 1], [1, 0, 1], [1, 0, 0]])
search([[0, 0, 0, 0, 1], [1, 0, 1, 0, 1], [1, 0, 1, 0, 0], [1, 0, 0, 1, 0]])
"""


def test_a_script_s_page_is_its_cursor_s_through_mazes_of_two_sizes(visit, mazes_command):
    assert mazes_command("debug", "-o", "run.html", write("bfs.py", SCRIPT)).status == 0
    page, sizes = visit("run.html"), set()
    with Launch(ScriptProgram("bfs.py", (), "none")).start() as session:
        session.wait()
        cursor = TraceCursor(session.trace)
        painting = MazePainting(cursor, session.detected)
        for step in steps_both_ways(page, session.trace.steps - 1):
            cursor.seek(step)
            board, looks = painting.board(), page.evaluate(LOOKS, 0)
            paints = [boards.paint_at(board, at) for at in range(len(board.looks))]
            assert [look["line"] or look["fill"] for look in looks] == paints
            assert page.get_attribute(".lit", "data-number") == str(
                captions.place(session, cursor)[1]
            )
            panels = " ".join(page.inner_text("#variables").split())
            short = [each for each in captions.variables(cursor) if len(each.text) < 20]
            assert all(f"{each.name} {each.text}" in panels for each in short)
            assert page.inner_text("h1") == f"bfs.py · {painting.detected.title}"
            sizes.add(len(looks))
    assert sizes == {9, 20}
    page.keyboard.press("End")
    assert f"5 {MARKUP}" in page.inner_text("#output")
    assert page.evaluate("window.broken") is None


def test_a_page_opens_in_the_theme_that_it_was_given_and_its_button_goes_on(visit):
    film = RunFilm(catalog.find("solver", "bfs"), mazes.generate("dfs", 3, 2, seed=1))
    Player(film, "contrast").save("themed.html")
    page = visit("themed.html", color_scheme="light")
    for theme in "contrast", "dark", "light":
        expect(page.locator("body")).to_have_css("background-color", f"rgb{p.rgb(p.NIGHT, theme)}")
        page.click("#theme")
    page.click("#theme")
    page.reload()
    expect(page.locator("body")).to_have_css("background-color", f"rgb{p.rgb(p.NIGHT, 'dark')}")


def test_the_canvas_has_the_start_the_goal_the_cursor_and_the_labels(visit):
    solver, maze = solving("dijkstra")
    steps = list(mazes.steps(maze, "dijkstra"))[:20]
    page = visit(save(RunFilm(solver, maze)), "#step=20", color_scheme="dark")
    tokens = {maze.start: p.START, maze.goal: p.GOAL, steps[-1].at: p.CURRENT}
    beside_the_letters = [(x + 0.2, y + 0.5) for x, y in tokens]
    colours = [tuple(colour[:3]) for colour in page.evaluate(PIXELS, beside_the_letters)]
    assert colours == [p.rgb(paint) for paint in tokens.values()]
    written = {(int(x), int(y)): words for words, x, y in page.evaluate(WRITING) if min(x, y) > 0}
    labels = {step.at: str(step.label) for step in steps if step.label is not None}
    assert written == labels | {maze.start: "S", maze.goal: "E"}


def test_a_graph_is_painted_as_its_cursor_has_it(visit):
    graph = mazes.Graph(
        [(MARKUP[:20], "B", 2), ("B", "C", 3), (MARKUP[:20], "C", 9)], directed=True
    )
    graph.goal = "C"
    solver, drawn = catalog.find("solver", "dijkstra"), figure.figure_of(network_of(graph))
    drawn = figure.cropped(drawn)
    page, cursor = visit(save(RunFilm(solver, graph))), Timeline(solver, graph)
    cursor.seek(inf)
    for step in steps_both_ways(page, cursor.total):
        cursor.seek(step)
        board = boards.of_cursor(cursor)
        pixels = page.evaluate(
            PIXELS, [(left + 3, (top + low) / 2) for left, top, _, low in drawn.boxes]
        )
        assert [tuple(pixel[:3]) for pixel in pixels] == [
            p.rgb(box_paint(it), "light") for it in board.paints()
        ]
        edges = [look["fill"] for look in page.evaluate(LOOKS, 0)[3:]]
        assert edges == [line_paint(board.edge_paint(link)) for link in range(3)]
        written = {words for words, *_ in page.evaluate(WRITING)}
        costs = {str(cursor.label(at)).replace("None", "∞") for at in range(3)}
        assert written == {*graph.vertices, "2", "3", "9", *costs}
