import json
import shutil
from datetime import date
from itertools import pairwise
from math import inf
from pathlib import Path

import pytest

import mazes
from mazes.core import bitmaps
from mazes.core.maze import index_of
from mazes.core.square import SIDES
from mazes.core.step import FOG
from mazes.game import levels, scores, sight
from mazes.game.levels import LEVELS
from mazes.game.rival import HUMAN_PACE
from mazes.game.rules import Game
from mazes.game.scores import Score
from mazes.running import catalog, run
from mazes.system import state
from tests.helpers import ROOT, least_cost, parse
from tests.test_generators import fingerprint

UP, RIGHT, DOWN, LEFT = SIDES
FORK = """
+-+-+-+-+
|S  |   |
+-+ + +-+
|      E|
+-+-+-+-+
"""


def game_of(level):
    rival = level.rival and catalog.find("solver", level.rival)
    return Game(level.recipe.make(), level.fog, rival)


def walk(game, cells, pace=HUMAN_PACE):
    for move, cell in enumerate(cells[1:]):
        assert game.move(cell, move / pace)


def beside(game, way):
    return game.at[0] + way[0], game.at[1] + way[1]


def painted(game, paint):
    return [c for c in game.maze.cells if game.looks[index_of(game.maze, c)] == paint]


@pytest.mark.parametrize("level", LEVELS, ids=lambda level: level.name)
def test_a_level_is_won_with_three_stars_at_a_human_s_pace(level):
    game = game_of(level)
    walk(game, sight.explore(game.maze) if level.fog else game.best.path)
    assert game.best.cost == least_cost(game.maze)
    assert (game.won, game.beaten(inf), game.stars(inf)) == (True, False, 3)


@pytest.mark.parametrize(
    "level", [each for each in LEVELS if each.rival], ids=lambda each: each.name
)
def test_a_rival_walks_and_beats_a_dawdler(level):
    game = game_of(level)
    assert all(b in game.maze.neighbors(a) for a, b in pairwise(game.rival.walk))
    walk(game, sight.explore(game.maze) if level.fog else game.best.path, HUMAN_PACE / 2)
    assert (game.beaten(inf), game.stars(inf)) == (True, 1)


def test_the_trail_is_rubbed_out_on_stepping_back_and_walls_stop_you():
    game = Game(parse(FORK))
    moved = [game.move(beside(game, way), 0) for way in (DOWN, RIGHT, DOWN, LEFT, RIGHT)]
    assert moved == [False, True, True, True, True]
    assert painted(game, mazes.Mark.PATH) == [(0, 0), (1, 0), (1, 1)]


def test_running_goes_round_corners_and_stops_at_a_junction():
    game = Game(parse(FORK))
    game.run(beside(game, RIGHT), 0)
    assert (game.at, len(game.moves)) == ((1, 1), 2)


def test_running_round_a_ring_ends():
    maze = bitmaps.room(3, 2)
    maze.unlink((1, 0), (2, 0))
    maze.unlink((1, 1), (2, 1))
    game = Game(maze)
    game.run(beside(game, RIGHT), 0)
    assert len(game.moves) == 4


def test_the_clock_starts_at_the_first_move_and_stops_for_a_pause_and_a_win():
    game = Game(bitmaps.room(3, 1))
    game.move(beside(game, RIGHT), 100)
    game.pause(103)
    assert game.elapsed(500) == 3
    game.resume(600)
    game.move(beside(game, RIGHT), 602)
    assert game.elapsed(900) == 5
    assert game.lingered.most_common(1)[0][0] == (1, 0)


def test_a_hint_shows_the_way_and_costs_a_star():
    game = Game(parse(FORK))
    game.hint()
    game.hint()
    assert (game.hinted, game.stars(0)) == ([(1, 0), (1, 1), (2, 1), (3, 1)], 2)


def test_wandering_costs_stars():
    game, stars = Game(bitmaps.room(11, 1)), []
    for _ in range(3):
        stars.append(game.stars(0))
        for way in [RIGHT, LEFT] * 7:
            game.move(beside(game, way), 0)
    assert stars == [3, 2, 1]


def test_fog_lifts_along_corridors_and_stays_lifted():
    game = Game(parse(FORK), fog=True)
    assert len(painted(game, FOG)) == 6
    game.run(beside(game, RIGHT), 0)
    assert painted(game, FOG) == [(2, 0), (3, 0)]


def test_a_walk_replays_as_a_solver():
    game = Game(parse(FORK))
    walk(game, [(0, 0), (1, 0), (1, 1), (0, 1), (1, 1), (2, 1), (3, 1)])
    solution = run.solve(game.recording(), game.maze)
    assert (solution.path, solution.expanded) == (game.best.path, 5)


def test_the_daily_maze_is_pinned_to_its_date():
    made = [fingerprint(levels.daily(date(2027, 1, day)).recipe.make()) for day in (1, 2)]
    assert made == ["1066229ccb", "9a97830a2b"]


def test_progress_of_version_1_opens_whole():
    Path(scores.location()).parent.mkdir(parents=True)
    shutil.copy(ROOT / "tests/stored/progress-v1.json", scores.location())
    free = scores.name_for(mazes.generate(seed=1), fog=True)
    assert scores.load() == {"First steps": Score(3, 8, 4.2), free: Score(1, 90, 61.0)}
    assert levels.next_level(scores.load()) == LEVELS[1]


def test_a_score_is_merged_with_what_another_game_has_saved(tmp_path):
    scores.record("one", Score(3, 20, 9.0))
    scores.record("two", Score(1, 5, 1.0))
    assert scores.record("one", Score(2, 25, 7.5)) == Score(3, 20, 9.0)
    assert scores.load() == {"one": Score(3, 20, 7.5), "two": Score(1, 5, 1.0)}
    assert json.loads((tmp_path / "state/mazes/progress.json").read_text())["version"] == 1


@pytest.mark.parametrize(
    ("content", "word"),
    [
        ('{"version": 1, "bes', "damaged"),
        ("[]", "damaged"),
        ('{"version": 1, "bests": {"a": {"stars": "3", "cost": 1, "seconds": 1}}}', "damaged"),
        ('{"version": 2}', "newer"),
    ],
)
def test_a_damaged_or_newer_file_is_kept(content, word):
    (path := Path(scores.location())).parent.mkdir(parents=True)
    path.write_text(content)
    with pytest.raises(mazes.MazeError, match=word):
        scores.record("one", Score(3, 20, 9.0))
    assert path.read_text() == content


def test_settings_and_given_up_mazes_stored_as_version_1_are_recalled():
    for name in "settings", "given-up":
        shutil.copy(ROOT / f"tests/stored/{name}-v1.json", state.prepare(f"{name}.json"))
    assert state.recall("settings")["theme"] == "light"
    assert scores.gave_up_on(mazes.generate("dfs", 4, 3, seed=1), date(2026, 1, 2))
