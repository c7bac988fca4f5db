import csv
import io
import json
from math import inf
from statistics import fmean

import pytest

import mazes
from mazes.core import bitmaps
from mazes.lab import race as races
from mazes.lab.draft import Draft
from mazes.lab.lessons import LESSONS
from mazes.lab.race import Race
from mazes.running import measure
from tests.helpers import as_blocks, fewest_moves, write
from tests.mistakes import BFS, MISTAKES

MAZE = mazes.generate("prim", 9, 7, seed=2, braid=0.6, terrain=True)


def test_a_tick_is_one_cell_expanded_in_every_lane_going_either_way():
    race = Race(races.entrants("solver", ["bfs", "astar", "bidirectional", "dijkstra"]), MAZE)
    for tick in 5, 17, 1, 11, 0:
        race.seek(tick)
        assert [lane.moment().expanded for lane in race.lanes] == [tick] * 4


def test_a_walker_s_tick_is_one_move():
    maze = mazes.generate("prim", 9, 7, seed=2)
    race = Race(races.entrants("solver", ["wall-follower", "bfs"]), maze)
    race.seek(inf)
    moves = sum(step.mark is None for step in mazes.steps(maze, "wall-follower"))
    assert race.lanes[0].moment().ticks == moves > race.lanes[0].moment().expanded


def test_the_scoreboard_agrees_with_solving_alone():
    names = ["bfs", "astar", "greedy"]
    race = Race(races.entrants("solver", names), MAZE)
    race.seek(inf)
    head, *rows = race.scoreboard()
    scores = [dict(zip(head, row, strict=True)) for row in rows]
    for name, score in zip(names, scores, strict=True):
        alone = mazes.solve(MAZE, name)
        shown = [int(score[column]) for column in ("moves", "cost", "expanded", "peak")]
        assert shown == [alone.moves, alone.cost, alone.expanded, alone.peak_frontier]
    assert [score["place"] for score in scores] == ["3rd", "2nd", "1st"]
    assert [score["best route"] for score in scores] == ["no", "yes", "no"]


def test_generators_race_to_the_mazes_that_they_make_alone():
    race = Race(races.entrants("generator", ["dfs", "wilson"]), mazes.Maze(6, 5), seed=9)
    race.seek(inf)
    alone = [mazes.generate(name, 6, 5, seed=9) for name in ("dfs", "wilson")]
    assert [lane.maze for lane in race.lanes] == alone


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.question)
def test_a_lesson_s_claims_hold(lesson):
    def figures(name):
        if lesson.generators:
            return measure.texture(lesson.source._replace(generator=name).make())
        return mazes.solve(lesson.maze(), lesson.runners()[lesson.racers.index(name)])

    def called(name):
        return "weighted" if "weight" in name else name.rpartition("=")[2].replace("-", "_")

    racers = {called(name): figures(name) for name in lesson.racers}
    assert lesson.claims and lesson.answer in lesson.guesses
    assert [claim for claim in lesson.claims if not eval(claim, racers)] == []


def test_compare_gives_the_figures_of_the_mazes_from_its_seed(mazes_command):
    flags = "-a", "bfs,dfs", "--runs", 8, "--seed", 3, "--size", "8x6", "--braid", 0.5
    bfs, dfs = json.loads(mazes_command("compare", *flags, "--json").out)
    made = [mazes.generate("dfs", 8, 6, seed=seed, braid=0.5) for seed in range(3, 11)]
    solved = [mazes.solve(maze, "dfs") for maze in made]
    shortest = [s.moves == fewest_moves(maze) for s, maze in zip(solved, made, strict=True)]
    assert (bfs["algorithm"], bfs["shortest_share"]) == ("bfs", 1)
    assert dfs["mean_expanded"] == fmean(each.expanded for each in solved)
    assert dfs["mean_moves"] == fmean(each.moves for each in solved)
    assert 0 < dfs["shortest_share"] == fmean(shortest) < 1


def test_compare_s_csv_has_a_row_a_run_and_no_formula(mazes_command):
    write("=sum.py", "print('noise')\n" + BFS)
    out = mazes_command("compare", "-a", "bfs,=sum.py", "--runs", 3, "--csv").out
    assert [row["algorithm"] for row in csv.DictReader(io.StringIO(out))] == [
        "bfs",
        "./=sum.py",
    ] * 3


def test_compare_draws_bars_for_generators_within_80_columns(mazes_command):
    out = mazes_command("compare", "--generators", "--runs", 2, "--seed", 1).out
    bars = {line.split()[0]: line.count("━") for line in out.splitlines() if "━" in line}
    assert len(bars) == 11 and bars["prim"] > 2 * bars["dfs"]
    assert max(map(len, out.splitlines())) < 80


def test_compare_names_the_seed_on_which_a_user_s_solver_fails(mazes_command):
    write("mine.py", MISTAKES["reversed"][0])
    status, _, err = mazes_command("compare", "-a", "mine.py", "--seed", 5, "--runs", 2)
    assert status == 2
    assert "backwards" in err and "seed 5" in err


def test_a_stroke_is_undone_and_redone_as_one():
    draft = Draft(room := bitmaps.room(3, 3))
    for y in range(7):
        draft.draw((2, y), "wall", same_stroke=draft.maze != room)
    assert fewest_moves(walled := draft.maze) is None
    draft.undo()
    assert draft.maze == bitmaps.room(3, 3)
    draft.redo()
    assert draft.maze == walled
    with pytest.raises(mazes.MazeError, match="nothing to redo"):
        draft.redo()


def test_blocks_are_drawn_square_by_square_but_never_over_an_end():
    draft = Draft(as_blocks(mazes.Maze(2, 1)))
    assert not draft.draw((1, 1), "wall")
    draft.draw((2, 1), "mud")
    assert mazes.solve(draft.maze).cost == 9 + 1
    draft.draw((2, 1), "wall")
    assert draft.maze == as_blocks(mazes.Maze(2, 1))


def test_a_narrow_lane_keeps_the_values_of_its_options():
    race = Race(races.entrants("solver", ["astar:heuristic=manhattan:weight=2", "bfs"]), MAZE)
    assert race.titles(40) == ["A* heuristic=manhattan weight=2", "BFS"]
    assert race.titles(22) == ["A* manhattan weight=2", "BFS"]
