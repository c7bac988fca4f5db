"""`debug` and `check` on generated scripts, whose truth is known by construction.

Each part is tried at least once. GENERATED_SCRIPTS=1000 adds that many at random for `debug`.
`survey.py` does the same for `check`.
"""

import os
import re

import pytest

import mazes
from mazes.debugger.picture import Picture
from mazes.debugger.session import Session
from mazes.debugger.trace.cursor import TraceCursor
from mazes.debugger.trace.programs import ScriptProgram
from tests.helpers import write
from tests.scripts.build import TABLES, Generated, Parts, choose
from tests.scripts.parts import MISTAKES, NO_MAZE
from tests.scripts.survey import check_understands

MORE = range(1000, 1000 + int(os.environ.get("GENERATED_SCRIPTS", 0)))
TABLES_OF_SYMBOLS = "1 is wall", "0 is wall", "booleans", "letters", "strings", "numpy", "costs"


def debug_understands(parts):
    """To support more is to delete a line here."""
    if parts.answer == "marks" or parts.answer.endswith("directions"):
        return False  # these scripts have more variables of cells than `layers` knows of
    return not parts.second and (parts.cell != "dataclass" or parts.maze in TABLES_OF_SYMBOLS)


def one_with_each(fields, allowed):
    """Parts and a seed for enough scripts to have every value of these fields that is allowed."""
    chosen = []
    for field in fields:
        for value in getattr(TABLES, field):
            if value not in (getattr(parts, field) for parts, _ in chosen):
                seed = len(chosen)
                if parts := choose(seed, allowed, **{field: value}):
                    chosen.append((parts, seed))
    return chosen


def scripts(chosen):
    names = [f"{seed}: {', '.join(filter(None, parts))}" for parts, seed in chosen]
    return pytest.mark.parametrize(("parts", "seed"), chosen, ids=names)


def debugged(source):
    with Session(ScriptProgram(write("script.py", source))) as session:
        session.wait()
    assert session.ending.status == "finished"
    return session


def plain_name(layer):
    return re.sub(r"^(self|solver)\.", "", layer)


@scripts(
    one_with_each(Parts._fields[:-1], debug_understands)
    + [(choose(n, debug_understands, frontier="heap of triples"), n) for n in range(101, 109, 2)]
    + [(choose(seed, debug_understands), seed) for seed in MORE]
)
def test_debug_finds_the_maze_and_the_layers_and_accuses_no_right_script(parts, seed):
    script = Generated(parts, seed)
    session, maze = debugged(script.source), script.maze
    detected = session.detected
    assert (detected.variable, detected.order) == ("grid", script.order)
    assert (detected.width, detected.height) == (maze.width, maze.height)
    assert set(detected.maze.passages()) == set(maze.passages())
    assert (detected.start, detected.goal) == (maze.start, maze.goal)
    assert session.mistakes == []

    moments = script.layers()
    cursor = TraceCursor(session.trace)
    cursor.seek(session.trace.steps)
    shown = {
        plain_name(layer.name): set(layer.cells) for layer in Picture(cursor, detected).layers()
    }
    assert shown == moments[-1]
    peaks = {name: max(len(moment.get(name, ())) for moment in moments) for name in shown}
    assert {plain_name(name): peak for name, peak in session.peaks.items()} == peaks


@pytest.mark.parametrize("seed", [0, *MORE[::50]])
@pytest.mark.parametrize("name", NO_MAZE)
def test_debug_draws_nothing_for_a_script_with_no_maze(name, seed):
    session = debugged(NO_MAZE[name].replace("$seed", str(seed)))
    assert (session.detected, session.mistakes) == (None, [])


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
