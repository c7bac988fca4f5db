"""The quiz on the solver's screen."""

import inspect
import re
from pathlib import Path

import pytest

import mazes
from mazes.render.palette import Display
from mazes.solvers import bfs
from mazes.tui.destinations import To
from mazes.tui.keys import Click
from mazes.tui.scene import Scene
from tests.helpers import write
from tests.pages import film_in
from tests.tui.debugging import Debugging
from tests.tui.session import Session

ROADS = mazes.loads("A B 7\nA C 2\nC B 3\nA D 5\nB E 1\nD E 4\n", start="A", goal="E")
FIELD = mazes.generate(width=5, height=4, seed=1, obstacles=0)


def quiz(maze=ROADS, solver="dijkstra", size=(80, 24), **scene):
    scene = Scene(maze=maze, solver=solver, carve=False, **{"quiz": True} | scene)
    return Session(To.WATCH, scene, size=size, display=Display(0))


def run_on(session):
    for _ in range(3):
        session.wait(10)
        assert "next →" not in session.text
    return session.text


@pytest.mark.parametrize("size", [(80, 24), (140, 40), (100, 30)])
def test_it_stops_at_each_question_and_ends_with_a_score(size):
    session = quiz(size=size)
    assert "Which vertex is taken next?" in run_on(session) and "step 0 " in session.text
    assert "arrows choose" in session.text and "← → step" not in session.text
    assert "Right: A costs 0" in session.press("enter")
    assert re.search(r"▶ B at 7.*\n.*C at 2.*\n.*D at 5", run_on(session))
    session.press("down", "down", "enter")
    assert "No: C costs 2, and you chose D at 5." in run_on(session)
    assert "step 4 " in session.text and "1 of 2 right" in session.text  # it waits
    for _ in range(4):
        session.press("enter")
        run_on(session)
    assert "Score: 4 right of 5 answered" in session.text and "Solved in 3" in session.text
    assert "0 of 0 right" in session.press("space") and "taken next?" in session.text


def test_a_click_answers_in_the_list_or_on_the_board_and_moves_no_end():
    session = quiz(FIELD, "bfs")
    session.click("▶ (0,0)")
    assert "1 of 1 right" in run_on(session)

    def click_on(cell):
        camera = session.screen.run.view.camera
        x, y = camera.plan.place(cell)
        return session.press(Click(x + camera.place.x, y + camera.place.y))

    assert "not waiting in the frontier" in click_on((3, 2)) and "1 of 1" in session.text
    assert "No: (1,0) was pushed before (0,1)" in click_on((0, 1))
    assert session.screen.maze.start == (0, 0)


def test_an_edge_is_answered_by_a_click_on_its_weight():
    session = quiz(solver="kruskal")
    assert "No: B–E weighs 1, and you chose A–B at 7." in session.click("7")


def test_the_selected_choice_is_the_current_cell():
    session = quiz(FIELD, "bfs")
    session.press("enter")
    places = [run_on(session).index("@"), session.press("down").index("@")]
    assert places[0] > places[1]  # (0,1) is below (1,0)


def test_a_long_list_turns_its_pages_and_a_tiny_window_still_has_the_choice():
    session = quiz(mazes.generate(shape="graph", width=30, seed=1), "kruskal")
    assert " 1 to " in session.text and "for more" in session.text
    last = session.screen.run.quiz.question.choices[-1]
    assert f"▶ {last.via}–{last.cell}" in session.press("up")
    session.size = 40, 12
    assert f"▶ {last.via}–{last.cell}" in session.wait(0)


def test_the_key_starts_and_ends_a_quiz_which_lasts_through_tab():
    session = quiz(quiz=False)
    session.press("end", "a")
    assert "step 0 " in session.text and "taken next?" in session.text
    assert "Greedy" in session.press("tab") and "taken next?" in session.text
    session.press("a", "space")
    assert "next →" in session.press(".", ".")
    session.press("space")
    session.wait(0)
    assert "finished" in session.wait(60)


def test_a_solver_with_no_frontier_says_so():
    assert "tremaux has none" in quiz(FIELD, "tremaux").text
    assert "Nothing was asked" in run_on(quiz(FIELD, lambda maze, start, goal: None))


def test_a_page_that_is_saved_during_a_quiz_is_a_quiz():
    session = quiz()
    session.press("x")
    session.choose("The whole run, as a web page")
    session.press("enter")
    assert film_in(Path("dijkstra.html").read_text(encoding="utf-8"))["questions"] == 5


def test_debugging_from_after_a_skip_opens_at_the_same_step():
    session = quiz(
        mazes.loads("A B 7\nA C 2\nC B 3\nB D 9\nD E 1", start="A", goal="E"), quiz=False
    )
    while "Take D" not in session.text:
        session.press("right")
    timeline = session.screen.timeline
    with Debugging(To.DEBUG_WATCHED, timeline) as debugging:
        assert debugging.screen.debuggee.graph_run.moment().text.startswith("Take D")


def test_an_outdated_entry_is_no_choice_and_the_arrows_go_by_columns():
    session = quiz()
    for choice in "A at 0", "C at 2":
        run_on(session)
        session.click(choice)
    run_on(session)
    assert "not waiting" in session.click("B at 7 outdated")
    session = quiz(solver="kruskal")
    assert "▶ A–B" in session.text
    assert "▶ B–E" in session.press("right")


@pytest.mark.parametrize("flags", ["--quiz", "--quiz --animate", "--quiz -a mine.py"])
def test_the_flag_opens_a_quiz(mazes_command, monkeypatch, flags):
    def screen(first, arguments, *_):
        session = Session(first, *arguments)
        while "Which cell is taken next?" not in session.wait(0.1):
            assert session.screen.run.quiz
        session.app.pop()
        return 7

    monkeypatch.setattr("mazes.tui.main.run", screen)
    write("mine.py", inspect.getsource(bfs))
    assert mazes_command("solve", "--size", 3, *flags.split()).status == 7


def test_the_frontier_has_one_count_though_a_user_s_pushes_have_not_been_shown():
    source = """
def solve(maze, start, goal):
    queue = maze.queue()
    queue.push(start)
    for near in maze.neighbors(queue.pop()):
        queue.push(near)
    queue.pop()
"""
    session = quiz(FIELD, write("plain.py", source), size=(140, 40))
    assert "taken next?" in run_on(session)
    session.press("enter")
    assert "Queue (2)" in run_on(session) and "peak" in session.text
    assert not re.search(r"frontier \d", session.text)
