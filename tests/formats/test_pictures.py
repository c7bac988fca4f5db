import sys
from itertools import pairwise
from pathlib import Path

import networkx as nx
import pytest
from PIL import Image, ImageSequence

import mazes
from mazes.recording.timeline import Timeline
from mazes.render import board as boards
from mazes.render import palette as p
from mazes.render import snapshot
from mazes.running import catalog
from tests.formats.seeing import Seen, where
from tests.helpers import graph


@pytest.mark.parametrize(
    ("size", "flags", "seconds"), [("30x20", [], 10), ("2x2", ["--seconds", 4], 4)]
)
def test_a_gif_is_small_lasts_as_asked_and_holds_its_end(size, flags, seconds, mazes_command):
    mazes_command("generate", "-a", "kruskal", "--size", size, "--seed", 1, "-o", "k.gif", *flags)
    with Image.open("k.gif") as movie:
        delays = [frame.info["duration"] for frame in ImageSequence.Iterator(movie)]
    assert sum(delays) == 1000 * seconds
    assert min(delays) >= 20 and delays[-1] >= 1000
    assert Path("k.gif").stat().st_size < 1_000_000


def test_the_changes_in_a_gif_add_up_to_the_last_picture(mazes_command):
    maze = mazes.generate("dfs", 8, 6, seed=1)
    mazes_command("solve", "--size", "8x6", "--seed", 1, "-o", "b.gif", "--seconds", 3)
    timeline = Timeline(catalog.find("solver", "bfs"), maze)
    timeline.seek(float("inf"))
    last = snapshot.picture(boards.of_cursor(timeline), "", "", []).convert("RGB")
    view = (0, 34, last.width, last.height - 56)
    with Image.open("b.gif") as movie:
        movie.seek(movie.n_frames - 1)
        assert movie.convert("RGB").crop(view).tobytes() == last.crop(view).tobytes()


def test_a_gif_ends_with_the_route_between_the_ends(mazes_command):
    maze = mazes.generate("dfs", 8, 6, seed=1)
    mazes_command("solve", "--size", "8x6", "--seed", 1, "-o", "b.gif", "--seconds", 2)
    with Image.open("b.gif") as movie:
        movie.seek(movie.n_frames - 1)
        last = movie.convert("RGB")
    last = last.crop((0, 0, last.width, last.height - 40))  # less the legend
    colours = {"start": p.START, "goal": p.GOAL, "route": p.PATH, "wall": p.WALL, "": p.VISITED}
    picture = Seen(last, maze, {name: p.rgb(paint) for name, paint in colours.items()})
    lit = {cell for cell in maze.cells if picture.in_cell(cell) == "route"}
    assert lit == set(mazes.solve(maze).path[1:-1])
    assert all("wall" not in picture.on_side(*pair) for pair in pairwise(mazes.solve(maze).path))


def test_a_gif_writes_each_cell_s_label_on_it_and_a_letter_on_each_end(mazes_command):
    maze = mazes.generate("prim", 8, 6, seed=1)
    mazes.save(maze, "m.json")
    mazes_command("solve", "m.json", "-a", "dijkstra", "-o", "b.gif", "--seconds", 1)
    with Image.open("b.gif") as movie:
        movie.seek(movie.n_frames - 1)
        last = movie.convert("RGB")
    last = last.crop((0, 0, last.width, last.height - 40))  # less the legend
    picture = Seen(last, maze, {"start": p.rgb(p.START), "goal": p.rgb(p.GOAL)})

    def writing(cell):
        """The shape of the ink in the middle of a cell."""
        x, y = ((number + 0.5) * picture.scale for number in cell)
        x, y, reach = x + picture.left, y + picture.top, picture.scale / 4
        middle = last.crop((x - reach, y - reach, x + reach, y + reach))
        paper = middle.getpixel((middle.width // 2, 0))
        ink = where(middle, "paper", {"paper": paper}).point(lambda level: 255 - level)
        return ink.getbbox() and ink.crop(ink.getbbox()).tobytes()

    distances = nx.shortest_path_length(graph(maze), maze.start)
    route = mazes.solve(maze).path
    reached = [
        cell for cell in maze.cells if distances[cell] < len(route) - 1 and cell not in route
    ]
    written = {(distances[cell], writing(cell)) for cell in reached}
    numbers, shapes = map(set, zip(*written, strict=True))
    assert len(written) == len(numbers) == len(shapes) > 5  # a shape of its own for each number
    assert len({None, writing(maze.start), writing(maze.goal)} | shapes) == len(shapes) + 3


@pytest.mark.parametrize("name", ["m.png", "m.gif"])
def test_without_pillow_the_cure_is_named(name, mazes_command, monkeypatch):
    monkeypatch.setitem(sys.modules, "PIL", None)
    status, _, err = mazes_command("generate", "-o", name)
    assert status == 2
    assert "pip install pillow" in err
    assert list(Path().iterdir()) == []
