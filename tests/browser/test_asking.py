"""Pointing at a frontier, answering a quiz, and looking into a script, with a mouse and keys."""

import pytest
from playwright.sync_api import expect

import mazes
from mazes.core.graph import network_of
from mazes.core.maze import grid_of
from mazes.export.page import Player
from mazes.export.runs import RunFilm
from mazes.render.graphs import figure
from mazes.running import catalog
from tests.helpers import write

ROADS = mazes.loads("A B 7\nA C 2\nC B 3\nA D 5\nB E 1\nD E 4\n", start="A", goal="E")
ON_THE_PAGE = """([x, y]) => {
    const { left, top } = document.querySelector("canvas").getBoundingClientRect();
    return [left + view.margin + x * view.scale, top + view.margin + y * view.scale];
}"""
SCRIPT = """\
class Tower:
    def __init__(self):
        self.name, self.floors, self.height = "a very long name " * 6, [[7]], 42
    def climb(self, n):
        print(n, end=" ")
        return self.climb(n + 1) if n < 15 else rooms[n]
rooms = ["<b>"]
print("line\\n" * 99)
try:
    Tower().climb(0)
finally:
    print("tidied")
"""


def saved(solver, maze, **options):
    Player(RunFilm(catalog.find("solver", solver), maze, **options), speed=1000).save("run.html")
    return "run.html"


@pytest.mark.parametrize("shape", ["square", "hex", "triangle", "circle"])
def test_a_row_of_the_frontier_leads_to_its_cell_and_the_cell_to_its_row(visit, shape):
    maze = mazes.generate("prim", 9, 7, seed=2, shape=shape, braid=1)
    page = visit(saved("bfs", maze), "#step=24")
    while page.locator("[data-place]").count() < 2 and page.inner_text("#words")[:6] != "Solved":
        page.keyboard.press("ArrowRight")
    rows = page.locator("[data-place]").all()
    assert len(rows) > 1
    for row in rows:
        cell = tuple(map(int, row.inner_text().split()[-1].strip("()").split(",")))
        centre = page.evaluate(ON_THE_PAGE, grid_of(maze).centre(cell))
        row.hover()
        x, y, width, height = page.locator("#spot").bounding_box().values()
        assert [x + width / 2, y + height / 2] == pytest.approx(centre, abs=1)
        page.mouse.click(*centre)
        assert page.inner_text(".pointed") == row.inner_text()
    page.keyboard.press("ArrowDown")
    assert page.inner_text(".pointed") == rows[0].inner_text()


def test_a_quiz_is_answered_in_the_list_in_the_picture_and_by_keys(visit):
    page, drawn = visit(saved("dijkstra", ROADS, quiz=True)), figure.figure_of(network_of(ROADS))

    def asks(*names):
        expect(page.locator(".choice")).to_have_text(list(names))
        expect(page.locator("#words")).to_have_text("Which vertex is taken next?")

    def click_on(vertex):
        left, top, right, bottom = figure.cropped(drawn).boxes[ROADS.vertices.index(vertex)]
        page.mouse.click(*page.evaluate(ON_THE_PAGE, [(left + right) / 2, (top + bottom) / 2]))

    page.keyboard.press("ArrowRight")
    asks("A at 0")
    page.click(".choice")
    asks("B at 7", "C at 2", "D at 5")
    assert page.locator("#spot").is_hidden()
    click_on("E")
    assert "not waiting" in page.inner_text("#ruling")
    click_on("D")
    assert page.inner_text("#ruling") == "No: C costs 2, and you chose D at 5."
    assert page.inner_text("#lists .right") == "C at 2" and "step 4 " in page.inner_text("#step")
    page.keyboard.press("Enter")
    asks("B at 5", "D at 5")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    asks("B at 5", "E at 9")
    assert "B ties with D" in page.inner_text("#ruling")
    page.keyboard.press("End")
    assert page.inner_text("#ruling") == "Score: 2 right of 3 answered, and 2 not answered"
    page.click("#play")
    asks("A at 0")


def test_an_edge_is_answered_by_a_click_on_it(visit):
    page = visit(saved("kruskal", ROADS, quiz=True))
    (x, y), (u, v), *_ = figure.cropped(figure.figure_of(network_of(ROADS))).links[0].points
    page.mouse.click(*page.evaluate(ON_THE_PAGE, [x + 0.3 * (u - x), y + 0.3 * (v - y)]))
    assert page.inner_text("#ruling") == "No: B–E weighs 1, and you chose A–B at 7."


@pytest.fixture
def page(visit, mazes_command):
    mazes_command("debug", "-o", "run.html", write("tower.py", SCRIPT))
    return visit("run.html", viewport={"width": 900, "height": 600})


def lit(page):
    return page.get_attribute(".lit", "data-number")


@pytest.mark.parametrize("way", ["#mistake", "#track button", "!"])
def test_a_mistake_has_a_mark_a_button_and_a_key(page, way):
    page.keyboard.press(way) if way == "!" else page.click(way)
    assert "IndexError on line 6" in page.inner_text("#words") and lit(page) == "6"
    assert "n 15" in page.inner_text("#variables")
    assert "rooms ['<b>']" in page.inner_text("#variables")


def test_a_caller_and_an_object_can_be_opened(page):
    page.keyboard.press("!")
    assert page.inner_text("#stack").startswith("depth 17 Tower.climb():6‹Tower.climb():6‹")
    page.click("#stack button >> nth=2")
    assert "n 13" in page.inner_text("#variables") and ".height 42" in page.inner_text("#variables")
    page.click("summary:has-text('.floors')")
    expect(page.locator("#variables")).to_contain_text("[0] [7]")
    for _ in range(20):
        page.keyboard.press("u")
    assert page.inner_text(".chosen") == "tower.py:10" and lit(page) == "10"
    page.keyboard.press("ArrowLeft")
    assert "[0] [7]" in page.inner_text("#variables") and lit(page) == "6"  # it is still open


def test_all_the_output_is_there_and_a_focused_panel_scrolls_by_keys(page):
    page.keyboard.press("End")
    numbers = "".join(f"{n} " for n in range(16))
    assert page.text_content("#printed") == "line\n" * 99 + f"\n{numbers}tidied\n"
    step, is_at_top = page.inner_text("#step"), "() => $('printed').scrollTop === 0"
    assert not page.evaluate(is_at_top)
    page.focus("#printed")
    page.keyboard.press("Home")
    expect(page.locator("#printed")).to_have_js_property("scrollTop", 0)
    page.keyboard.press("ArrowDown")
    expect(page.locator("#printed")).not_to_have_js_property("scrollTop", 0)
    assert page.inner_text("#step") == step


def test_the_speed_is_the_one_that_was_asked_for(visit, mazes_command):
    mazes_command("solve", "--size", 3, "--speed", 3, "-o", "run.html")
    assert visit("run.html").input_value("#speed") == "3"
