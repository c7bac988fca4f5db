"""Each clue earns its place: without it, some example is read wrongly."""

from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import pytest

from mazes.debugger.detect import clues, fits, orders
from mazes.debugger.detect.cells import readers
from mazes.debugger.detect.detected import DetectionHints
from mazes.debugger.detect.evidence import Added, Evidence
from mazes.debugger.detect.finder import find_maze
from mazes.debugger.detect.grids import grids_in
from mazes.debugger.detect.names import names_in
from mazes.debugger.session import Session
from mazes.debugger.trace.programs import ScriptProgram
from mazes.recognise import sides
from mazes.recognise.forms import Sheet
from mazes.recognise.scorer import Lead
from tests.debugger.clue_scripts import EXAMPLES, NEEDED_BY, PRELUDE


@cache
def evidence_of(example):
    with TemporaryDirectory() as folder, patch.object(Evidence, "forget"):
        path = Path(folder, "script.py")
        path.write_text(PRELUDE + EXAMPLES[example].source, encoding="utf-8")
        with Session(ScriptProgram(str(path))) as session:
            session.wait(look=False)
    assert session.ending.status == "finished"
    return session._evidence


def is_read_rightly(example):
    evidence = evidence_of(example)
    detected, doubt = find_maze(evidence, names_in(evidence), DetectionHints())
    return (detected and detected.title, bool(doubt)) == (
        EXAMPLES[example].title,
        EXAMPLES[example].has_doubt,
    )


def needs(module, table, clue, holds):
    """Whether something holds with the clue in its table, and not without it."""
    others = [other for other in getattr(module, table) if other is not clue]
    with patch.object(module, table, others):
        holds_without = holds()
    return holds() and not holds_without


@pytest.mark.parametrize("example", EXAMPLES)
def test_each_example_is_read_rightly(example):
    assert is_read_rightly(example)


TABLES = (clues, "CLUES"), (orders, "UP_CLUES"), (orders, "ORDER_CLUES")
ROWS = {clue.name: (*table, clue) for table in TABLES for clue in getattr(*table)}


@pytest.mark.parametrize("name", ROWS)
def test_each_clue_to_the_maze_is_needed(name):
    assert needs(*ROWS[name], lambda: is_read_rightly(NEEDED_BY[name]))


# Some items, the place of a cell in each, and what the script had just read. The grid is
#   ...#..
#   .#.#.#
#   .#....
#   ...##.
FITS = {
    "they lie in the grid": ([(0, 0, 1), (0, 1, 1), (0, 2, 2), (9, 2, 3)], slice(1, 3), None),
    "each was just read in the grid": ([(0, 0, 2), (0, 1, 0), (0, 2, 5)], slice(1, 3), "grid"),
    "each was just a key": ([(0, 0, 2), (3, 2, 0)], slice(1, 3), "other"),
    "they differ": ([(1, 2, 5), (1, 2, 2), (2, 0, 0)], slice(1, 3), None),
    "they are on one symbol": ([(1, 3, 0), (2, 0, 5)], slice(1, 3), None),
    "they are side by side": ([(1, 2, 5), (2, 0, 5)], slice(1, 3), None),
    "the two numbers are kept together": ([(1, 0, (2, 5)), (2, 2, (0, 2))], 2, None),
}


def best_fit(items, pairs, read_in=None, usual=None):
    evidence = evidence_of("a short search")
    grid = next(
        grid for grid in grids_in(evidence, names_in(evidence)) if grid.sheet.shape == (4, 6)
    )
    read = grid.value if read_in == "grid" else read_in
    samples = [
        Added(0, item, ((read, pair),) if read else ())
        for item, pair in zip(items, pairs, strict=True)
    ]
    return fits.best_of(
        fits.CellFit(grid, samples, items, reader, is_flipped, is_flipped is usual)
        for reader in readers(grid.objects, {}, items[0])
        for is_flipped in ([False] if usual is None else [False, True])
    )


@pytest.mark.parametrize("clue", fits.FIT_CLUES, ids=lambda clue: clue.name)
def test_each_clue_to_a_layers_cells_is_needed(clue):
    def holds():
        if clue.name == "it is the script's usual order":
            return best_fit([(0, 2)], [(2, 0)], usual=True).cells == [(2, 0)]
        if clue.name == "a path stands for its last cell":
            grid = best_fit([(0, 0)], [(0, 0)]).grid
            ends = [fits.Reader((0,)), fits.Reader((-1,))]
            paths = [((0, 0), (0, 1))]
            return fits.best_of(
                fits.CellFit(grid, [Added(0, 0)], paths, end, False) for end in ends
            ).cells == [(0, 1)]
        items, place, read_in = FITS[clue.name]
        pairs = [item[place] for item in items]
        return best_fit(items, pairs, read_in).cells == pairs

    assert needs(fits, "FIT_CLUES", clue, holds)


# A sheet, and how many passages it has. A room's bits are open to the right, below, left and above.
SIDES = {
    "each wall is kept by both its cells": ([[2, 0, 3, 4], [9, 5, 14, 0], [1, 5, 13, 4]], 9),
    "the rooms are joined up": ([[1, 2, 2], [2, 3, 2], [1, 0, 0]], 8),
    "its border is wall": ([[2, 2, 2, 2], [1, 2, 2, 2], [1, 1, 1, 0]], 11),
    "it is more room than maze": ([[1, 2, 2], [2, 3, 2], [1, 0, 0]], 8),
}


@pytest.mark.parametrize("clue", sides.CLUES, ids=lambda clue: clue.name)
def test_each_clue_to_a_rooms_sides_is_needed(clue):
    rows, passages = SIDES[clue.name]

    def holds():
        best, _, lead = sides.choose_sides(Sheet(rows))
        return best and lead == Lead.CLEAR and len([*best.maze.passages()]) == passages

    assert needs(sides, "CLUES", clue, holds)


def test_a_visited_set_that_stands_in_for_a_maze_of_unknown_form_is_doubted(tmp_path):
    (path := tmp_path / "script.py").write_text(
        PRELUDE
        + """
grid = {}
for r, row in enumerate("0001000 0101010 0100010 0111110 0000000".split()):
    grid[r] = dict(enumerate(map(int, row)))
todo, seen = [(0, 0)], {(0, 0)}
while todo:
    r, c = todo.pop(0)
    for y, x in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
        if 0 <= y < 5 and 0 <= x < 7 and grid[y][x] == 0 and (y, x) not in seen:
            seen.add((y, x))
            todo.append((y, x))
"""
    )
    for hints, doubt in (DetectionHints(), "seen may be only"), (DetectionHints("seen"), "None"):
        with Session(ScriptProgram(str(path)), hints) as session:
            session.wait()
        assert str(session.doubt).startswith(doubt) and session.detected.variable == "seen"
