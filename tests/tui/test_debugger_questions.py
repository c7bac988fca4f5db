"""Asking the debugger's screen: conditions, watches, typed cells, and where the route was lost."""

import shlex
from pathlib import Path

import pytest

import mazes
from mazes.debugger.detect.detected import DetectionHints
from mazes.tui.destinations import To
from mazes.tui.scene import Scene
from tests.debugger.lost_scripts import SCRIPTS, planted
from tests.helpers import ROOT
from tests.tui.debugging import Debugging
from tests.tui.test_debugger import BFS, PLAIN

TURNS = """
import heapq
maze = ["....", ".#..", "...."]
WAYS = {"east": (0, 1), "south": (1, 0), "west": (0, -1), "north": (-1, 0)}
def search(maze, start):
    pq, best = [(0, start, "east")], {}
    while pq:
        cost, (r, c), facing = heapq.heappop(pq)
        if (r, c, facing) in best:
            continue
        best[r, c, facing] = cost
        for way, (dr, dc) in WAYS.items():
            if 0 <= r + dr < 3 and 0 <= c + dc < 4 and maze[r + dr][c + dc] == ".":
                heapq.heappush(pq, (cost + 1 + 1000 * (way != facing), (r + dr, c + dc), way))
    return best
print(len(search(maze, (0, 0))))
"""
HOMEWORK = (ROOT / "examples" / "homework.py").read_text()


def answer(screen, key, text):
    return screen.press(key, "ctrl-u", *("space" if it == " " else it for it in text), "enter")


def test_a_condition_and_a_watch_work_both_ways_and_a_bad_one_gets_a_message():
    with Debugging.of(BFS, display=PLAIN) as screen:
        assert "(parent has no value here)" in answer(screen, "p", "len(parent)")
        assert "? stop at 11 if c == 2" in answer(screen, "B", "11 if c == 2")
        assert "len(parent) = 6" in screen.press("enter")
        assert screen.lit.startswith("for near") and "?▶ 11" in screen.text
        assert "len(parent) = 6" not in screen.press(*["enter"] * 6)
        assert "len(parent) = 6" in screen.press("0", "enter", "right", "right", "backspace")
        assert "no variable parnet" in answer(screen, "p", "parnet")
        assert "not a Python expression" in screen.press("[", "enter")
        screen.press("esc")
        assert "len(parent)  =" not in answer(screen, "p", "") and "p len(" not in screen.text
        answer(screen, "B", "11 if todo[99]")
        assert "never worked: IndexError" in screen.press("enter")


def test_the_last_five_watches_are_kept_each_once():
    with Debugging.of(BFS, size=(140, 40)) as screen:
        for number in 1, 2, 3, 4, 5, 6, 6:
            text = " ".join(answer(screen, "p", f"{number}*11").split())
        assert [text.count(f"{n}*11 = {n}{n}") for n in range(1, 7)] == [0, 1, 1, 1, 1, 1]


def test_a_cell_is_typed_and_why_shows_the_whole_of_each_entry():
    with Debugging.of(TURNS, size=(140, 40)) as screen:
        assert "from (0, 0) to (2, 3)" in answer(screen, "g", "7 1")
        screen.press("esc")
        text = answer(screen, "g", "(1, 0)")
        assert "why (1, 0)" in text and "added to pq, as (1001, (1, 0), 'south')" in text
        assert "added to best, as (1, 0, 'south'): 1001" in text
        assert "why (2, 3)" in answer(screen, "g", "2,3")


def test_a_vertex_is_typed_in_any_case():
    with Debugging.of(planted(SCRIPTS["dict of dicts", None], None)[0]) as screen:
        assert "no such vertex: try A, B" in answer(screen, "g", "x")
        screen.press("esc")
        assert "why D" in answer(screen, "g", "d")


def test_why_opens_on_the_cell_in_hand_whatever_was_asked_before():
    with Debugging.of(BFS, display=PLAIN) as screen:
        answer(screen, "g", "2 3")
        assert "why (1, 0)" in screen.press("q", "down", "down", "down", "w")
    reads_no_cell = BFS.replace("grid[r][c] !=", "grid[r][c:][0] !=")
    with Debugging.of(reads_no_cell, display=PLAIN, hints=DetectionHints("grid")) as screen:
        assert "why (0, 1)" in screen.press(*["down"] * 5, "w")


def test_long_variables_take_the_rows_that_there_are_and_the_maze_takes_none():
    with Debugging.of(TURNS, size=(140, 40)) as screen:
        text = screen.press("end", "left")
        assert "maze (drawn)" in " ".join(text.split()) and "'....'" not in text
        assert text.count("'): ") > 15


def test_a_route_that_is_not_the_best_is_noted_and_the_key_goes_there():
    with Debugging.of(HOMEWORK) as screen:
        assert "Its route has 13 moves, and the shortest has 5.  ! shows why" in screen.text
        assert "! shows why" in screen.press("end")
        assert "was waiting" in screen.press("!") and screen.lit.endswith("queue.pop()")
        assert screen.app.status == 0


@pytest.mark.explained
def test_the_debugger_that_check_offers_opens_at_that_step_on_the_right_maze(mazes_command):
    Path("hw.py").write_text(HOMEWORK)
    out = mazes_command("check", "hw.py", "--shortest").out
    *_, path, _, solver, _ = (
        it.strip('"') for it in shlex.split(out.splitlines()[-1], posix=False)
    )
    scene = Scene(maze=mazes.load(path), solver=solver)
    with Debugging(To.DEBUG_SOLVER, scene) as screen:
        text = " ".join(screen.wait_for("was waiting").split())
        assert out.partition("went wrong:\n")[2].split("\n")[0].strip() in text
        assert screen.lit.endswith("queue.pop()") and "grid 2×3, 1 is wall" in text
