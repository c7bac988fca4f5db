"""The game on every shape, and what it and the editor keep."""

import os
import signal
import subprocess
import sys
from datetime import date, timedelta
from itertools import chain, pairwise

import pytest

import mazes
from mazes.core import bitmaps
from mazes.core.maze import costs_of, field, floor_of
from mazes.game import levels, scores
from mazes.game.levels import LEVELS
from mazes.game.steering import Steering
from mazes.lab import spare_copies
from mazes.making.recipe import Recipe
from mazes.render import palette as p
from mazes.tui.destinations import To
from mazes.tui.scene import Scene
from tests.helpers import ROOT, write
from tests.tui.session import Session
from tests.tui.test_screens import MAZE, SCENE, WAYS, way_through
from tests.tui.test_terminal import needs_pty

SHAPES = ["square", "hex", "triangle", "circle"]
PRESSES = [[way] for way in WAYS] + [[a, b] for a in WAYS for b in WAYS]


def arrows(maze, cell, near):
    """The fewest arrow keys that make this one move."""
    for ways in PRESSES:
        steering = Steering(maze)
        *waits, chosen = [steering.choose(cell, way) for way in ways]
        if chosen == near and not any(waits):
            return [WAYS[way] for way in ways]
    raise AssertionError(f"No arrows lead from {cell} to {near}")


@pytest.mark.parametrize("shape", SHAPES)
def test_the_arrows_alone_can_take_every_passage(shape):
    carved = mazes.generate("prim", 6, 6, seed=1, shape=shape, braid=1)
    for maze in carved, field(carved, floor_of(carved)):
        for cell in maze.cells:
            assert all(arrows(maze, cell, near) for near in maze.neighbors(cell))


@pytest.mark.parametrize("shape", SHAPES[1:])
def test_a_shape_shows_its_keys_and_is_won_in_fog_against_a_rival(shape):
    maze = mazes.generate("dfs", 5, 4, seed=2, shape=shape)
    session = Session(To.PLAY, Scene(maze=maze, fog=True, rival="tremaux"))
    assert "←" in session.text
    for cell, near in pairwise(mazes.solve(maze).path):
        session.press(*arrows(maze, cell, near))
    assert "★★★ Solved" in session.text and "You beat the rival" in session.text
    assert "Your walk" in session.press("m") and "Solved in" in session.press("o", "end")


def test_at_a_fork_an_arrow_asks_which_and_the_keypad_does_not():
    maze = mazes.Maze(3, 3, "hex")
    maze.start = (0, 1)
    for near in (1, 0), (1, 1):
        maze.link(maze.start, near)
    session = Session(To.PLAY, Scene(maze=maze))
    assert "Two passages" in session.press("right") and "moves 0" in session.text
    session.press("up")
    assert session.screen.game.at == (1, 0)
    session.press("1", "3")
    assert session.screen.game.at == (1, 1)


def test_giving_up_on_terrain_shows_the_cheapest_route():
    maze = bitmaps.room(3, 2)
    maze.goal = (2, 0)
    costs_of(maze)[1] = 9
    session = Session(To.PLAY, Scene(maze=maze))
    session.press("g", "end")
    assert session.screen.timeline.ending.solution.cost == 4


def test_a_maze_that_was_given_up_earns_two_stars_until_the_next_day():
    session = Session(To.PLAY, SCENE)
    assert "two stars at most" in session.press("g", "p")
    assert "★★☆ Solved" in session.press(*way_through(MAZE))
    assert "★★☆ Solved" in Session(To.PLAY, SCENE._replace(fog=True)).press(*way_through(MAZE))
    assert [best.stars for best in scores.load().values()] == [2, 2]
    assert not scores.gave_up_on(MAZE, date.today() + timedelta(1))


def test_giving_up_counts_even_where_nothing_can_be_saved():
    write("state", "a file in the way of the folder")
    assert "★★☆ Solved" in Session(To.PLAY, SCENE).press("g", "p", *way_through(MAZE))


def test_the_twentieth_level_leads_on_to_the_shapes():
    for level in LEVELS[:20]:
        scores.record(level.name, scores.Score(3, 9, 9.0))
    assert "▶ 21 Honeycomb" in Session(To.ADVENTURE).text


def test_games_that_end_at_the_same_moment_keep_every_score():
    code = "import sys; from mazes.game import scores; print(flush=True); input()\n"
    code += "for n in range(10): scores.record(f'{sys.argv[1]} {n}', scores.Score(3, 1, 1.0))"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "cwd": ROOT}
    games = [subprocess.Popen([sys.executable, "-c", code, name], **pipes) for name in "abcd"]
    for game in games:
        game.stdout.readline()
    for game in games:
        game.stdin.write(b"\n")
        game.stdin.flush()
    for game in games:
        game.communicate()
    assert len(scores.load()) == 40


def empty_room():
    return Session(To.EDIT, Scene(Recipe(size=(3, 1))), None, True)


@needs_pty
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "a closed window"])
def test_an_unsaved_drawing_outlives_the_editor(name):
    from tests.tui.pty import Terminal

    with Terminal("edit", "--empty", "--size", "3x1") as screen:
        screen.wait_for("2 moves")
        screen.press("\r")
        screen.wait_for("no path")
        if name.startswith("SIG"):
            screen.process.send_signal(getattr(signal, name))
            assert screen.status() > 128 and b"drawing is kept" in screen.raw
            assert b"Saving" not in screen.raw
        else:
            screen.hang_up()
            screen.process.wait(20)
    session = empty_room()
    assert "no path" in session.choose("Restore") and "unsaved" in session.text


def test_a_kept_drawing_is_offered_until_it_is_saved_or_thrown_away():
    mazes.save(bitmaps.room(3, 1), "mine.json")
    first = Session(To.EDIT, Scene(maze=mazes.load("mine.json"), file="mine.json"))
    first.press("enter")
    first.wait(5)  # and then it is killed
    assert "2 moves" in empty_room().choose("Not now")
    session = empty_room()
    assert "Edit mine.json" in session.choose("Restore")
    session.press("x")
    session.type("new.json")
    assert mazes.solve(mazes.load("new.json")).path is None and not spare_copies.newest()
    session.press("enter")
    session.wait(5)
    empty_room().choose("Throw")
    assert not spare_copies.newest() and os.path.exists("new.json")


def test_a_restored_drawing_is_not_lost_to_an_undo_or_to_the_editor_that_drew_it():
    first = empty_room()
    first.press("enter")
    first.wait(5)
    second = empty_room()
    second.choose("Restore")
    assert "nothing to undo" in second.press("u")
    second.wait(5)
    first.press("q")
    first.choose("Leave without")
    assert mazes.solve(spare_copies.newest().maze).path is None


def test_leaving_without_saving_keeps_nothing():
    session = empty_room()
    session.press("enter")
    session.wait(5)
    session.press("q")
    session.choose("Leave without")
    assert not spare_copies.newest()


def test_the_editor_solves_with_diagonals_and_refuses_other_shapes():
    session = Session(To.EDIT, Scene(Recipe(size=(3, 3), moves=8)), None, True)
    assert "2 moves, cost 2.83" in session.text
    with pytest.raises(mazes.MazeError, match="only square"):
        Session(To.EDIT, Scene(Recipe(shape="hex")))


@pytest.mark.parametrize(
    ("shape", "goal"), [("hex", (3, 2)), ("triangle", (3, 2)), ("circle", (10, 2))]
)
def test_the_arrows_move_an_end_on_any_shape(shape, goal):
    session = Session(To.WATCH, Scene(maze=mazes.generate("dfs", 6, 4, seed=1, shape=shape)))
    session.press("]", "left", "left", "up", "enter")
    assert session.screen.maze.goal == goal


def win_the_daily_maze(*days_ago):
    for ago in days_ago:
        scores.record(levels.daily(date.today() - timedelta(ago)).name, scores.Score(2, 90, 30))


@pytest.mark.parametrize(
    ("days_ago", "streak"), [((), 0), ((0,), 1), ((1, 2), 2), ((0, 1, 2, 4), 3), ((2, 3), 0)]
)
def test_a_streak_counts_the_days_in_a_row_and_lasts_until_a_day_is_missed(days_ago, streak):
    win_the_daily_maze(*days_ago)
    assert levels.streak(scores.load(), date.today()) == streak
    shown = Session(To.ADVENTURE).press("home")
    assert (f"Streak: {streak} day" in shown) == ("Streak" in shown) == bool(streak)


def test_the_menu_leads_to_the_maze_of_the_day_and_winning_it_adds_to_the_streak():
    win_the_daily_maze(1, 2)
    before = scores.load()
    session = Session(To.HOME)
    assert "Streak: 2 days. Today's is next." in session.press(*["down"] * 9)
    assert f"Daily {date.today()}" in session.choose("Maze of the day")
    session.press("enter")
    assert "streak 3" in session.press(*way_through(session.screen.maze))
    assert "Streak: 3 days" in session.wait(9)
    assert "Streak: 3 days. Today's is solved." in session.press("M")
    assert before.items() < scores.load().items()


@pytest.mark.parametrize("theme", ["dark", "light"])
def test_each_group_of_levels_has_colours_of_its_own_that_nothing_else_has(theme):
    def colours(session):
        display = session.app.frame(session.size).display
        return tuple(p.xterm(paint, display.theme, display.land) for paint in (p.WALL, p.FLOOR))

    found = {}
    for level in [*LEVELS[::4], LEVELS[5], levels.daily(date.today())]:
        session = Session(To.LEVEL, level, display=p.Display(theme=theme))
        carving = colours(session)
        session.press("enter")
        assert colours(session) == carving == found.setdefault(level.land, carving)
    assert len(set(found.values())) == len(p.LANDS)
    others = *p.TOKENS, p.PATH, p.FRONTIER, p.FOG, p.SAND, p.MUD, p.FLOOR
    assert not {p.xterm(paint, theme) for paint in others} & set(chain(*found.values()))


@needs_pty
def test_a_level_s_colours_reach_the_terminal():
    from tests.tui.pty import Terminal

    with Terminal("play", "--level", "6") as screen:
        screen.wait_until(lambda: b"48;5;%dm" % p.LANDS["lake"]["dark"][p.FLOOR] in screen.raw)


def test_the_review_of_a_steady_walk_has_no_hot_cell_and_a_long_stop_is_one():
    for stop, hottest in (0.2, p.HEAT + 1), (9, p.HEAT + p.HEATS - 1):
        session = Session(To.PLAY, SCENE)
        for number, way in enumerate(way_through(MAZE)):
            session.wait(stop if number == 3 else 0.2)
            session.press(way)
        session.press("m")
        yours, _ = session.screen.sides.values()
        assert max(yours.looks) == hottest


def test_a_level_that_is_not_the_maze_of_the_day_says_nothing_of_the_streak():
    win_the_daily_maze(0)
    session = Session(To.LEVEL, LEVELS[0])
    session.press("enter")
    session.press(*way_through(session.screen.maze))
    assert "next level" in session.wait(9) and "streak" not in session.text.lower()
