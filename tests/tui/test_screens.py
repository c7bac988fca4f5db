import os
import random
import re
import subprocess
import sys
import threading
from datetime import date
from functools import partial
from itertools import pairwise
from pathlib import Path

import pytest

import mazes
from mazes.core import bitmaps
from mazes.core.maze import costs_of, with_moves
from mazes.game import levels, scores
from mazes.game.levels import LEVELS
from mazes.lab.examples import COURSES, NEGATIVE, ROMANIA
from mazes.lab.lessons import LESSONS
from mazes.making.recipe import Recipe
from mazes.render.camera import ZOOMS
from mazes.render.palette import ILL, Display
from mazes.system import progress
from mazes.tui.destinations import To
from mazes.tui.keys import Click
from mazes.tui.scene import Scene
from mazes.tui.screens import check
from mazes.tui.widgets import dialogs
from tests.helpers import ROOT, as_blocks, write
from tests.mistakes import BFS, edit
from tests.tui.session import Session

RECIPE = Recipe("prim", (9, 5), 42)
MAZE = RECIPE.make()
SCENE = Scene(RECIPE, MAZE, speed=10)
WAYS = {(0, -1): "up", (1, 0): "right", (0, 1): "down", (-1, 0): "left"}


def way_through(maze):
    return [WAYS[b[0] - a[0], b[1] - a[1]] for a, b in pairwise(mazes.solve(maze, "astar").path)]


def test_one_key_from_the_menu_carves_and_then_solves():
    session = Session(To.HOME, Scene(RECIPE))
    assert "Prim · 9×5 · seed 42" in session.press("enter")
    assert "The maze is finished" in session.wait(60)
    assert "A* on Prim" in session.wait(1)
    assert f"Solved in {mazes.solve(MAZE).moves} moves" in session.wait(60)
    assert session.sleep is None and "p walk it" in session.text
    assert "moves 0" in session.press("p") and session.screen.maze == MAZE


def test_the_code_panel_keeps_to_the_function_that_is_running():
    session = Session(To.WATCH, Scene(Recipe("kruskal", seed=1)), size=(100, 30))
    shown = session.press("right", "right")
    assert "for cell, near in" in shown and "class UnionFind" not in shown


def test_the_whole_menu_fits_80_by_24_in_groups_and_a_click_skips_their_headings():
    session = Session(To.HOME, Scene(RECIPE))
    lines = [line[:34].strip(" ▶─") for line in session.text.split("\n")[2:-1]]
    assert lines[:3] == ["Watch and debug", "Watch", "Debug a script…"]
    assert {"Learn", "Games", "Maze of the day", "Your maze", "Save or print…"} < set(lines)
    assert "█▄ ▄█" in session.text and "▶ Watch" in session.click("Learn")
    assert "Mazes › Lessons" in session.click("Lessons")


def test_in_a_short_window_the_chosen_entry_stays_in_view_below_the_headings():
    session = Session(To.ADVENTURE, size=(80, 12))
    assert all("▶" in session.press("down") for _ in range(26))
    assert session.app.frame(session.size).display.land == "garden"


def test_a_maze_that_needs_the_code_s_extra_lines_gets_them():
    session = Session(To.WATCH, Scene(maze=Recipe("dfs", (23, 10), 1).make()), size=(100, 30))
    assert ZOOMS[session.screen.run.view.camera.zoom] == "close"


def test_the_menu_s_first_frame_waits_for_no_code_that_records_or_draws_a_maze():
    code = """if True:
        import sys
        from mazes.tui.main import App, To, opener
        app = App(opener)
        app.go(To.HOME)
        assert "Save or print" in str(app.frame((80, 24)))
        assert app.screens[-1].wait_after_drawing(None) == 0  # and the preview follows at once
        print(*sys.modules)
    """
    loaded = subprocess.check_output([sys.executable, "-S", "-c", code], cwd=ROOT, text=True)
    slow = {"mazes.recording", "mazes.render.camera", "mazes.formats", "dataclasses", "subprocess"}
    slow |= {"mazes.running.run", "threading", "json"}
    assert not slow & set(loaded.split())


@pytest.mark.parametrize(("size", "lines"), [((80, 24), 3), ((100, 30), 8)])
def test_a_taller_window_shows_more_code(size, lines):
    session = Session(To.WATCH, Scene(Recipe(seed=1), carve=False), size=size)
    above, _ = session.press(*["right"] * 3).split("Heap (")
    assert len(re.findall(r"(?m)^ +▶? +\d\d {3,}[a-z]", above)) == lines


@pytest.mark.parametrize(
    ("costs", "words"),
    [
        ((3, 9), ":; sand costs 3  ~≈ mud 9"),
        ((2, 3), "sand costs 2 to 3 "),
        ((5, 5), "mud costs 5 "),
    ],
)
def test_the_legend_says_what_the_ground_of_this_maze_costs(costs, words):
    maze = MAZE.copy()
    costs_of(maze)[5:7] = costs
    assert re.search(words, Session(To.WATCH, Scene(maze=maze), display=Display(0)).press("end"))


def test_a_finished_carving_can_be_reversed_however_long_it_has_rested():
    session = Session(To.HOME, Scene(RECIPE))
    session.press("enter", "end")
    session.wait(2)
    assert "reversing" in session.press("r") and "A* on" not in session.wait(1)


def test_a_contest_maze_shows_its_walls_at_80_by_24_and_a_larger_one_offers_zoom():
    session = Session(To.WATCH, Scene(maze=Recipe("dfs", (16, 16), 1).make()))
    assert ZOOMS[session.screen.run.view.camera.zoom] == "fine"
    assert re.search(r"▶ \d+ .*\n Heap", session.press("right")) and "c code" in session.text
    assert "z zoom" in Session(To.WATCH, Scene(maze=bitmaps.room(99, 99))).press("end")


def test_a_cheapest_route_is_not_called_the_best_if_another_is_shorter():
    maze = bitmaps.room(3, 2)
    maze.goal = (2, 0)
    costs_of(maze)[1] = 9
    assert "cheapest, not shortest" in Session(To.WATCH, Scene(maze=maze)).press("end")
    assert "the cheapest costs 4" in Session(To.WATCH, Scene(maze=maze, solver="bfs")).press("end")
    costs_of(maze)[1] = 2
    assert "the best route" in Session(To.WATCH, Scene(maze=maze)).press("end")


def test_a_long_result_keeps_its_verdict_whole():
    maze = with_moves(mazes.generate("dfs", 18, 7, seed=3, braid=1), 8, True)
    screen = Session(To.WATCH, Scene(maze=maze, solver="astar:heuristic=manhattan")).press("end")
    assert f"the cheapest costs {mazes.solve(maze, 'dijkstra').cost:.2f}" in screen


def test_a_remark_fades_from_a_moving_screen_and_an_error_waits_for_a_key():
    session = Session(To.WATCH, SCENE)
    session.app.say("A remark.")
    assert "A remark." in session.wait(1) and "A remark." in session.wait(4)
    assert "A remark." not in session.wait(3)
    session.app.say("An error.", ILL)
    assert "An error." in session.wait(1) and "An error." in session.wait(60)


WATCH = """
 Mazes › A* on Prim · 9×5 · seed 42                         paused · 10 steps/s

                        0   1   2   3   4   5   6   7   8
                      ┌───┬───────────────────────┬───────┐
                    0 │ S │                       │       │
                      │   └───────────╴   ╷   ╶───┘   ╶───┤
                    1 │·12 ·12  @         │               │
                      │   ╷   ╶───────┐   │   ╷   ╷   ╷   │
                    2 │o12│o12        │   │   │   │   │   │
                      │   │   ┌───┬───┼───┘   └───┼───┤   │
                    3 │   │   │   │   │           │   │   │
                      ├───┴───┘   ╵   ╵   ╷   ╷   ╵   └───┤
                    4 │                   │   │         E │
                      └───────────────────┴───┴───────────┘


    33   while frontier:
  ▶ 34     cell, g = frontier.pop()
    35     if g > best[cell]:
 Heap (2)  next → (1,2) f=12 h=9 g=3  (0,2) f=12 h=10 g=2
 @ current  o frontier  · visited  * route                  expanded 3 · peak 3
 Take (2,1): lowest f = g + h = 3 + 9
 ━━━━━━━●─────────────────────────────────────────────────────────  step 9 / 79
 space play  ← → step  + − speed  tab solver  n new  c code      ? help  q quit
"""


def test_the_watch_screen_at_80x24():
    assert "\n" + Session(To.WATCH, SCENE, display=Display(0)).press(*["right"] * 9) + "\n" == WATCH


def test_everything_on_the_screen_rewinds():
    session = Session(To.WATCH, SCENE, size=(140, 40))
    session.press("end")
    before = session.press("home", *["right"] * 12)
    assert session.press(*["right"] * 5) != before
    assert session.press(*["left"] * 5) == before


def test_speed_reverse_and_the_timeline():
    session = Session(To.WATCH, SCENE)
    assert "step 20" in session.wait(2)
    session.press("r")
    assert "step 10" in session.wait(1)
    session.press("r", "+")
    assert "step 25" in session.wait(1)
    session.press("space")
    assert "step 25" in session.wait(9) and session.sleep is None
    assert "step 0" in session.click("━")


def test_at_speed_the_camera_holds_still_and_catches_up_on_a_pause(monkeypatch):
    monkeypatch.setattr("mazes.tui.widgets.playback._BUDGET", 60)
    session = Session(To.WATCH, Scene(maze=bitmaps.room(150, 150), solver="bfs", speed=20_000))
    camera = session.screen.run.view.camera
    session.press("z")
    session.wait(0.6)
    view = camera.window
    session.wait(0.2)
    assert camera.window == view and not camera.sees(session.screen.timeline.moment().at)
    session.press("space")
    assert camera.sees(session.screen.timeline.moment().at)


def test_tab_runs_the_next_solver_on_the_same_maze_and_n_makes_another():
    session = Session(To.WATCH, SCENE._replace(carve=False))
    assert "Dijkstra on" in session.press("tab")
    assert session.screen.maze == MAZE
    session.press("n")
    assert session.screen.maze != MAZE


def test_the_ends_move_by_key_and_by_click():
    session = Session(To.WATCH, SCENE)
    session.press("]", "left", "up", "enter")
    assert session.screen.maze.goal == (7, 3)
    camera, maze = session.screen.run.view.camera, session.screen.maze
    session.press(Click(*camera.spot(maze, (3, 1))[:2]))
    session.press(Click(*camera.spot(maze, (3, 3))[:2], other=True))
    assert (session.screen.maze.start, session.screen.maze.goal) == ((1, 0), (1, 1))


def test_the_heat_map_numbers_cells_by_distance():
    shown = Session(To.WATCH, Scene(maze=bitmaps.room(5, 1))).press("m")
    assert "S 1 2 3 E" in " ".join(shown.split())


def test_saving_asks_before_overwriting():
    session = Session(To.WATCH, SCENE)
    write("m.json", "precious")
    session.press("x", "enter")
    assert "no folder" in session.type("nowhere/m.json")
    session.press("ctrl-u")
    assert "m.json exists" in session.type("m")
    assert Path("m.json").read_text() == "precious"
    assert "Saved" in session.choose("Overwrite")
    assert mazes.load("m.json") == MAZE


@pytest.mark.parametrize(
    ("what", "name", "sign"),
    [
        ("The maze, solved", "solved.json", b"route"),
        ("This moment", "astar.png", b"PNG"),
        ("The whole run, as a GIF", "astar.gif", b"GIF"),
        ("The whole run, as a web page", "astar.html", b"<title>A* on Prim"),
    ],
)
def test_a_run_is_saved_in_each_way(what, name, sign):
    session = Session(To.WATCH, SCENE)
    session.press("right", "x")
    session.choose(what)
    session.press("enter")
    assert sign in Path(name).read_bytes()


def test_the_browser_previews_and_a_bad_file_leaves_the_maze_alone():
    mazes.save(MAZE, "a.json")
    write("b.txt", "#####\n#S?E#\n#####")
    session = Session(To.HOME)
    assert "Prim · 9×5" in session.choose("Open")
    session.choose("a.json")
    session.choose("Open")
    assert "Line 2, column 3" in session.choose("b.txt")
    session.press("q")
    assert "A* on a.json" in session.choose("Watch")
    session.press("M")
    assert "a.json" in session.choose("Compare")


def test_the_menu_s_settings_reach_the_maze():
    session = Session(To.HOME)
    session.choose("Generator")
    session.choose("Wilson")
    session.choose("Size")
    assert "smallest is 1x1" in session.type("0x0")
    session.press("ctrl-u")
    session.type("7x6")
    session.choose("Options")
    session.choose("Seed")
    session.type("12")
    for label in "Loops", "Terrain", "Carving":
        session.choose(label)
    session.press("q")
    session.choose("Watch")
    assert session.screen.maze == mazes.generate("wilson", 7, 6, seed=12, braid=0.25, terrain=True)


def test_racers_are_picked_in_the_menu():
    session = Session(To.HOME, SCENE)
    for label in "Race", "[x] DFS", "[ ] Greedy", "Start":
        session.choose(label)
    assert re.findall(r"^ (\S+) +\d(?:st|nd|rd)", session.press("end"), re.M) == [
        "BFS",
        "A*",
        "Greedy",
    ]


def test_long_work_shows_progress_and_can_be_cancelled():
    session, go_on, done = Session(To.WATCH, SCENE), threading.Event(), []

    def work():
        progress.report("Digging", 0.25)
        go_on.wait()
        progress.report("Digging", 0.5)
        done.append(True)

    dialogs.work(session.app, "Starting", work, done.append)
    thread = session.screen.thread
    while "25%" not in session.wait(0.1, for_work=False):
        thread.join(0.01)
    assert "Cancelled" in session.press("q")
    go_on.set()
    thread.join()
    assert done == []


def test_a_user_s_file_shows_its_prints_and_reloads_when_saved():
    write(
        "mine.py", edit(BFS, "        if cell ==", "        print('at', cell)\n        if cell ==")
    )
    session = Session(To.WATCH, SCENE._replace(solver="mine.py"))
    assert "prints at (0, 0)" in session.press("right")
    assert re.search(r"▶ \d+ +for near in maze.neighbors", session.text)
    for time, source, words in [
        (1, "def solve(:", "SyntaxError"),
        (2, edit(BFS, "route[::-1]", "route"), "backwards"),
        (3, BFS, "Solved in"),
    ]:
        os.utime(write("mine.py", source), (time, time))
        assert words in session.wait(1) + session.press("end")
        assert session.screen.maze == MAZE


def test_the_editor_solves_at_once_undoes_and_asks_before_leaving():
    session = Session(To.EDIT, Scene(Recipe(size=(3, 1))), None, True)
    assert "2 moves" in session.text
    assert "no path" in session.press("enter")
    assert "2 moves, cost 4" in session.press("u", "right", "enter")
    assert "unsaved changes" in session.press("q")
    session.press("enter", "enter")
    assert (session.app.screens, mazes.load("maze.json").cost((1, 0))) == ([], 3)


def test_a_drag_draws_one_wall_that_is_undone_as_one():
    session = Session(To.EDIT, Scene(Recipe(size=(3, 3))), None, True)
    top, bottom = (session.screen.view.camera.spot(session.screen.maze, (2, y)) for y in (1, 5))
    session.press(Click(top.x, top.y))
    assert "no path" in session.press(Click(bottom.x, bottom.y, drag=True))
    assert "4 moves" in session.press("u") and "unsaved" not in session.text


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.question)
def test_a_lesson_asks_for_a_guess_before_it_answers_and_fits_80x24(lesson):
    def shows(words):
        return words in " ".join(session.text.split())

    session = Session(To.LESSONS, lesson)
    assert "tick 0" in session.wait(60) and "…" not in session.text and not session.app.message
    assert all(map(shows, [lesson.question, lesson.setting, *lesson.guesses]))
    assert not shows(lesson.notice[:30])
    assert "playing" in session.press(str(lesson.guesses.index(lesson.answer) + 1))
    assert "You were right" in session.press("end") and "…" not in session.text
    assert shows(lesson.notice)


def test_a_low_window_keeps_a_lesson_s_guesses():
    assert "3 Under a third" in Session(To.LESSONS, LESSONS[1], size=(80, 16)).text


def test_the_game_has_one_thing_to_save_so_it_asks_only_for_a_name():
    assert "Save as" in Session(To.PLAY, SCENE).press("x")


def test_a_wrong_guess_is_told_the_answer_and_enter_goes_on():
    session = Session(To.LESSONS, LESSONS[0])
    assert "The answer: BFS's. Your guess: DFS's." in session.press("2", "end")
    assert LESSONS[1].question in session.press("enter") and "Guess:" in session.text


def test_a_race_is_saved_as_a_web_page():
    session = Session(To.RACE, SCENE)
    session.press("x")
    session.choose("The whole race, as a web")
    session.press("enter")
    assert "<title>Race on Prim" in Path("race.html").read_text("utf-8")


def test_shapes_fields_moves_and_an_algorithm_s_options_are_in_the_menu():
    session = Session(To.HOME, Scene(RECIPE, carve=False))
    for label in "Options", "Obstacles", "Cut corners", "A* heuristic", "A* weight":
        session.choose(label)
    session.type("1.5")
    session.press("q")
    assert "A* heuristic=manhattan weight=1.5" in session.choose("Watch")
    assert "can guess too high" in session.text and session.screen.maze.cut_corners
    session.press("q")
    session.choose("Options")
    session.choose("Shape")
    assert "no diagonal moves" in session.choose("Moves")
    session.press("q")
    assert "counts squares" in session.choose("Watch")


def test_the_menu_prints_a_worksheet_in_the_shape_of_a_word():
    session = Session(To.HOME)
    for label in "Options", "Mask", "A word":
        session.choose(label)
    assert "HI" in session.type("HI")
    session.press("q")
    session.choose("Save or print")
    session.choose("A worksheet")
    assert "from 1 to 1000" in session.type("0")
    session.press("ctrl-u")
    session.type("2")
    assert "Saved" in session.press("enter") and b"/Count 3" in Path("worksheet.pdf").read_bytes()


def test_a_solver_is_checked_from_the_menu_and_its_failure_leads_to_the_debugger(monkeypatch):
    monkeypatch.setattr(check, "CheckOptions", partial(check.CheckOptions, on=(("one", MAZE),)))
    write("backwards.py", edit(BFS, "route[::-1]", "route"))
    session = Session(To.HOME)
    session.choose("Check")
    assert "no .py file" in session.type("nothing.py")
    session.press("ctrl-u", "b", "tab", "enter")
    assert "0 of 1 file passed" in session.choose("Any route") and "FAIL" in session.text
    assert "Mazes › backwards.py" in session.press("d")
    session.press("M")
    session.choose("Open")
    assert "Debug it" in session.choose("backwards.py")


def test_tab_goes_only_through_what_can_work_on_a_shape():
    recipe = Recipe(size=(4, 3), shape="hex")
    for scene, left_out in (Scene(recipe), "Eller"), (Scene(recipe, carve=False), "Jump"):
        session = Session(To.WATCH, scene)
        titles = {session.press("tab").split("›")[1].split(" 4×3")[0] for _ in range(12)}
        assert len(titles) >= 7 and left_out not in str(titles) and not session.app.message


def test_a_win_stays_and_leads_to_review_replay_and_race():
    session = Session(To.PLAY, SCENE)
    first, *rest = way_through(MAZE)
    session.press(first)
    assert "1:15" in session.wait(75)
    won = session.press(*rest)
    assert f"Solved in {len(rest) + 1} moves; the shortest is {len(rest) + 1}" in won
    assert scores.load() and "Enter" not in won
    session.press("up", "left")
    assert session.wait(0.5) != won and "Brilliant" not in session.wait(1.5)
    assert "Brilliant" in session.wait(60) and "Enter: a new maze" in session.text
    assert "★★★ Solved" in session.text and session.sleep is None
    assert "The best route" in session.press("m")
    assert "You go to" in session.press("q", "o", "right", "right")
    assert re.search(r"You +1st", session.press("q", "v", "end"))


def test_giving_up_floods_from_where_you_stand():
    session = Session(To.PLAY, SCENE)
    session.press(*way_through(MAZE)[:3], "g")
    assert f"Solved in {len(way_through(MAZE)) - 3} moves" in session.wait(60)
    assert "moves 0" in session.press("p")


def test_an_arrow_points_to_a_goal_that_is_out_of_view():
    assert "E↘" in Session(To.PLAY, Scene(Recipe(size=(80, 60)))).text


def test_a_level_that_is_won_is_remembered_and_leads_on():
    session = Session(To.LEVEL, LEVELS[0])
    session.press("z", *way_through(LEVELS[0].recipe.make()))
    assert "Level 2" in session.press("enter")
    assert re.search(r"First steps +★★★ *(.*\n)+.*▶  2 Long", Session(To.ADVENTURE).text)


def test_the_daily_ends_with_a_line_to_paste():
    session = Session(To.LEVEL, level := levels.daily(date(2027, 1, 1)))
    session.wait(2)
    session.press(*(moves := way_through(level.recipe.make())))
    line = f"Mazes Daily 2027-01-01 ★★★ {len(moves)} moves (par {len(moves)}) in 0:00"
    assert session.app.farewell == line and line in session.text


def test_where_progress_cannot_be_saved_the_game_is_still_won():
    write("state", "a file in the way of the folder")
    session = Session(To.PLAY, SCENE)
    assert "can't be saved" in session.press(*way_through(MAZE))
    assert "Solved" in session.press("up") and scores.load() == {}


KEYS = "up down left right enter enter space tab shift-tab home end pgdn shift-up shift-right esc "
KEYS += "backspace ? a a n z Z x r c m f h j k l [ ] + - o p v e M i g u U 1 2 3 4 7 9 t é 迷"
SIZES = [(80, 24), (140, 40), (40, 12), (1, 1), (41, 50), (200, 12), (118, 30), (63, 17)]
TINY = Recipe(size=(1, 1))
FIELD = Recipe(size=(9, 5), obstacles=0.2, moves=8)
STARTS = [
    (To.HOME, Scene(RECIPE)),
    (To.WATCH, Scene(Recipe("kruskal", (12, 9), 1, 0.5, True))),
    (To.WATCH, Scene(TINY)),
    (To.WATCH, Scene(RECIPE, as_blocks(MAZE), "迷路\x1b.txt", "bidirectional")),
    (To.PLAY, Scene(Recipe(size=(2, 1)), rival="tremaux")),
    (To.PLAY, Scene(RECIPE, as_blocks(MAZE), fog=True)),
    (To.PLAY, Scene(TINY, mazes.Maze(3, 3), rival="wall-follower")),
    (To.RACE, Scene(RECIPE, racers=("bfs", "backtrack", "wall-follower", "astar"))),
    (To.RACE, Scene(RECIPE, race_generators=True)),
    (To.EDIT, SCENE),
    (To.EDIT, Scene(TINY, as_blocks(MAZE))),
    (To.LESSONS, None),
    (To.ADVENTURE,),
    (To.LESSONS, LESSONS[-1]),
    (To.LEVEL, LEVELS[-1]),
    (To.COMPARE, Scene(RECIPE)),
    (To.CHECK, ".own/broken.py"),
    (To.EDIT, Scene(FIELD, solver="jps")),
    (To.WATCH, Scene(FIELD, solver="jps")),
    (To.WATCH, Scene(Recipe(size=(5, 4), braid=1, terrain=True, shape="hex"))),
    (To.WATCH, Scene(Recipe(size=(1, 1), shape="circle"))),
    (To.PLAY, Scene(Recipe(size=(2, 2), shape="circle"), fog=True, rival="tremaux")),
    (To.PLAY, Scene(Recipe(size=(2, 2), shape="hex"))),
    (To.RACE, Scene(Recipe(size=(6, 3), shape="triangle"), racers=("flood-fill", "iddfs"))),
    (To.WATCH, Scene(maze=COURSES.graph(), solver="toposort")),
    (To.WATCH, Scene(maze=NEGATIVE.graph(), solver="bellman-ford")),
    (To.RACE, Scene(Recipe(size=(9, 9), shape="graph"), racers=("prim", "kruskal", "bfs"))),
    (To.HOME, Scene(maze=NEGATIVE.graph())),
]
SHORT = Scene(Recipe(size=(2, 1), seed=1))
# The screens that are reached from another, and the keys that lead there. The debugger's own are
# in test_debugger.py.
FURTHER = [
    ("CheckScreen", (To.CHECK, ".own/broken.py"), "enter"),
    ("Prompt", (To.CHECK,), ""),
    ("Prompt", (To.DEBUG,), ""),
    ("Help", (To.WATCH, SHORT), "?"),
    ("MoveEnd", (To.WATCH, SHORT._replace(carve=False)), "["),
    ("Won", (To.PLAY, SHORT), "z right"),
    ("WalkReview", (To.PLAY, SHORT), "z right m"),
    ("WayOut", (To.PLAY, SHORT), "g"),
    ("Racers", (To.HOME, SHORT), "down down down down down enter"),
    ("Graphs", (To.HOME, SHORT), "down down down enter"),
    ("MoveEnd", (To.WATCH, Scene(maze=ROMANIA.graph())), "]"),
    ("Options", (To.HOME, SHORT), "up up up up enter"),
    ("Browser", (To.HOME, SHORT), "up up enter"),
]
WAYS_IN = [*((None, start, "") for start in STARTS), *FURTHER]


@pytest.mark.parametrize("seed", range(int(os.environ.get("MONKEY_ROUNDS", 1)) * len(WAYS_IN)))
def test_random_keys_clicks_and_resizes_break_nothing(seed, monkeypatch, tmp_path):
    rng = random.Random(seed)

    def pick(options):
        return options[int(rng.random() * len(options))]

    # Keep it in its own folder, and to small and repeatable work.
    monkeypatch.setattr("os.scandir", lambda path, real=os.scandir: real(tmp_path))
    monkeypatch.setattr("mazes.making.recipe.new_seed", random.Random(seed).getrandbits(16).__int__)
    monkeypatch.setattr("mazes.tui.screens.settings._SIZES", [(3, 2)])
    monkeypatch.setattr("mazes.tui.screens.settings._RINGS", [(2, 2)])
    monkeypatch.setattr("mazes.tui.screens.settings.parse_size", lambda text: (4, 4))
    monkeypatch.setattr("mazes.export.gif._RATE", 1)
    monkeypatch.setattr("mazes.lab.compare.RUNS", 1)
    os.mkdir(".own")
    write(".own/broken.py", "def solve(:")
    display = pick([Display(), Display(), Display(8), Display(0, True)])
    session = None
    name, start, keys = WAYS_IN[seed % len(WAYS_IN)]
    for _ in range(25 if name else 90):
        if not (session and session.app.screens):
            session = Session(*start, display=display)
            session.press(*keys.split())
            assert name in (None, type(session.screen).__name__), session.text
        if (chance := rng.random()) < 0.05:
            session.size = pick(SIZES)
        elif chance < 0.2:
            place = map(pick, map(range, session.size))
            session.press(Click(*place, rng.random() < 0.3, rng.random() < 0.3))
        else:
            session.press(pick(KEYS.split()))
        lines = session.wait(pick([0, 0.1, 3])).split("\n")
        assert max(map(len, lines)) <= session.size[0] and "\x1b" not in session.text
        if session.text and session.app.fits(session.size):
            assert re.search(r"(q|esc) (back|quit)$", lines[-1]), session.text


def test_the_wall_pen_draws_along_its_stroke_and_mud_lands_on_cells():
    session = Session(To.EDIT, Scene(Recipe(size=(3, 3))), None, True)
    assert "no path" in session.press("right", "up", "up", "up", "1", "shift-down")
    session.press("1", "u", "4", "shift-right")
    assert [cell for cell in session.screen.maze.cells if session.screen.maze.cost(cell) > 1] == [
        (1, 2),
        (2, 2),
    ]


def test_a_save_that_loses_something_leaves_the_drawing_unsaved():
    session = Session(To.EDIT, Scene(Recipe(size=(3, 1))), None, True)
    session.press("enter")
    for name, unsaved in ("a.svg", True), ("a.txt", True), ("a.maze", False):
        session.press("x")
        assert ("unsaved" in session.type(name)) == unsaved


def test_e_goes_back_to_the_editor_that_is_open():
    session = Session(To.EDIT, Scene(Recipe(size=(3, 1))), None, True)
    assert "unsaved" in session.press("enter", "o", "e")
    assert len(session.app.screens) == 1


def test_a_slip_of_the_finger_does_not_lose_a_level():
    session = Session(To.LEVEL, LEVELS[0])
    assert "isn't finished" in session.press("enter", "right", "n")
    assert "Level 1" in session.press("enter") and "moves 1" in session.text


def test_three_lanes_of_a_contest_maze_show_whole_at_80x24():
    session = Session(To.RACE, Scene(maze=mazes.generate("dfs", 16, 16, seed=1)))
    session.press("end")
    assert [camera.place[2:] for camera in session.screen.lanes.view.cameras] == [(16, 16)] * 3
