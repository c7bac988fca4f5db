"""`debug` and `check` on generated scripts, whose truth is known by construction.

Each part is tried at least once. `debug_survey.py` and `survey.py` try many more at random.
"""

import re

import networkx
import pytest

import mazes
from tests.helpers import write
from tests.scripts import build, generators
from tests.scripts.build import Generated, Parts, choose
from tests.scripts.debug_survey import RIGHT, RIGHT_WITH_DOUBT, has_known_layers, judge, script_for
from tests.scripts.generators import GeneratorScript
from tests.scripts.no_maze import NO_MAZE, NoMazeScript
from tests.scripts.parts import MISTAKES
from tests.scripts.survey import check_understands


def one_with_each(fields, allowed=lambda parts: True, builder=build):
    """Parts and a seed for enough scripts to have every value of these fields that is allowed."""
    chosen = []
    for field in fields:
        for value in getattr(builder.TABLES, field):
            if value not in (getattr(parts, field) for parts, _ in chosen):
                seed = len(chosen)
                if parts := builder.choose(seed, allowed, **{field: value}):
                    chosen.append((parts, seed))
    return chosen


def scripts(chosen):
    names = [f"{seed}: {', '.join(filter(None, parts))}" for parts, seed in chosen]
    return pytest.mark.parametrize(("parts", "seed"), chosen, ids=names)


@scripts(
    one_with_each(Parts._fields[:-1], has_known_layers)
    + [(choose(n, has_known_layers, frontier="heap of triples"), n) for n in range(101, 109, 2)]
)
def test_debug_finds_the_maze_and_the_layers_and_accuses_no_right_script(parts, seed):
    outcome, detail = judge(Generated(parts, seed))
    assert outcome in (RIGHT, RIGHT_WITH_DOUBT), detail


@scripts(one_with_each(generators.Parts._fields[:-1], builder=generators))
def test_debug_shows_the_walls_that_a_generator_has_at_each_moment(parts, seed):
    outcome, detail = judge(GeneratorScript(parts, seed))
    assert outcome in (RIGHT, RIGHT_WITH_DOUBT), detail


@scripts(one_with_each(generators.Parts._fields, builder=generators))
def test_a_generator_script_makes_a_spanning_tree_unless_it_has_a_mistake(parts, seed):
    script = GeneratorScript(parts, seed)
    graph, rooms = networkx.Graph(script.passages), script.rooms[0] * script.rooms[1]
    cells = 2 * rooms - 1 if script.storage.holds == "squares" else rooms
    assert (len(graph) == cells and networkx.is_tree(graph)) == (parts.mistake is None)


@pytest.mark.parametrize(
    "seed",
    [
        137,
        179,
        324,
        481,
        927,
        1080,
        1130,
        2774,
        3141,
        3167,
        4104,
        4133,
        4558,
        5087,
        6284,
        6830,
        7117,
    ],
)
def test_debug_is_right_about_scripts_that_are_near_to_another_reading(seed):
    assert judge(script_for(seed)) == (RIGHT, "")


@pytest.mark.parametrize("name", NO_MAZE)
def test_debug_draws_a_graph_or_nothing_for_a_script_with_no_maze(name):
    outcome, detail = judge(NoMazeScript(name, 0))
    assert outcome in (RIGHT, RIGHT_WITH_DOUBT), detail


def checked(parts, seed):
    script = Generated(parts, seed)
    return script, mazes.check(write("script.py", script.source), **script.demand).as_json()


def is_quick_to_check(parts):
    """A dataclass is made afresh for each maze, and numpy takes long to import."""
    return check_understands(parts) and parts.cell != "dataclass" and parts.maze != "numpy"


@scripts(
    [
        *one_with_each(
            ["answer", "second", "maze", "frontier", "cell", "owner"], is_quick_to_check
        ),
        (choose(0, check_understands, maze="numpy", cell="dataclass"), 0),
    ]
)
def test_check_passes_a_right_script(parts, seed):
    script, report = checked(parts, seed)
    assert (report["verdict"], report["score"]) == ("pass", 1), report.get("reason")
    assert report["convention"]["moves"] == 4
    for demand in script.demand:
        assert report[f"{demand}_share"] == 1


WRONG_ANSWERS = {
    "takes the newest": [("route", None), ("printed moves", None)],
    "ignores costs": [("cost", "route"), ("cost", None)],
    "takes the first of a heap": [("route", None)],
    "gives up early": [("route backwards", None), ("yes or no", None)],
    "never goes west": [("yes or no", None)],
    "guesses when stuck": [("printed route", None), ("cells counted", None), ("marks", "moves")],
    "raises text when stuck": [("yes or no", None)],
    "breaks a wall late": [("printed list", None)],
    "skips a cell of a long route": [("route without the start", None)],
    "miscounts a long route": [("route", "printed moves")],
    "skips every other cell": [("yes or no", "printed lines")],
    "gives its visits as the route": [("route", "moves")],
    "gives its work as the length": [("route", "printed length"), ("moves", None)],
}


@scripts(
    [
        (choose(seed, is_quick_to_check, mistake=mistake, answer=answer, second=second), seed)
        for seed, mistake in enumerate(MISTAKES)
        for answer, second in WRONG_ANSWERS[mistake]
    ]
)
def test_check_fails_a_wrong_script_for_its_mistake(parts, seed):
    _, report = checked(parts, seed)
    assert report["verdict"] == "fail"
    assert re.search(MISTAKES[parts.mistake].reason, report["reason"])
    assert 0 < report["score"] < 1
