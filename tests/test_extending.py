"""A new format or shape is one file and one line, as docs/architecture.md says."""

import sys
from math import floor
from types import SimpleNamespace

import mazes
from mazes import formats
from mazes.core.grid import Grid
from mazes.core.maze import GRIDS
from mazes.recognise.meanings import ParsedMaze
from tests import test_render


class Leaning(Grid):
    """Unlike ours, it has no two rows that begin at the same place."""

    shape = "leaning"

    @property
    def extent(self):
        return self.width + self.height / 2, self.height

    def around(self, cell):
        x, y = cell
        return [(x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)]

    def corners(self, cell):
        x, y = cell
        return [(u + v / 2, v) for u, v in ((x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1))]

    def distance(self, a, b):
        return abs(a[0] - b[0]) + abs(a[1] - b[1])

    def cell_at(self, point):
        cell = floor(point[0] - point[1] / 2), floor(point[1])
        return cell if self.has(cell) else None


def test_a_new_shape_is_drawn_fitted_and_saved(monkeypatch):
    monkeypatch.setitem(GRIDS, "leaning", Leaning)
    test_render.test_at_every_scale_the_walls_are_drawn_where_they_are("leaning")
    test_render.test_a_maze_made_to_fit_shows_whole_with_its_walls("leaning")
    maze = mazes.generate(seed=1, shape="leaning")
    assert list(mazes.loads(mazes.dumps(maze)).passages()) == list(maze.passages())


def test_a_new_format_is_known_by_its_content(monkeypatch):
    module = SimpleNamespace(
        claim=lambda sample: sample[0].startswith("cells "),
        read=lambda lines: ParsedMaze(mazes.Maze(int(lines[0].split()[1]), 1)),
    )
    monkeypatch.setitem(sys.modules, "mazes.formats.cells", module)
    monkeypatch.setitem(formats.FORMATS, "cells", formats.Format("a row", claims=True))
    maze = mazes.loads("cells 7\n")
    assert maze.width == 7
    assert not formats.keeps("cells", mazes.from_grid(["S.E"]))  # it has promised nothing
