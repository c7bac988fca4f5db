from itertools import pairwise
from pathlib import Path
from xml.etree import ElementTree

import pypdfium2
import pytest

import mazes
from mazes.core.maze import with_moves
from mazes.render import outlines
from mazes.render.drawing import Drawing
from tests.formats.seeing import Seen, pixels, share, where
from tests.helpers import as_blocks

SHAPES = {"square": (7, 6), "hex": (7, 6), "triangle": (9, 5), "circle": (4, 4)}
PICTURES = ["m.svg", "m.pdf", "m.png"]


def seen(maze, name, solution=None):
    mazes.save(maze, name, solution)
    return Seen(pixels(name), maze)


@pytest.mark.parametrize("name", PICTURES)
@pytest.mark.parametrize("shape", SHAPES)
def test_a_picture_has_the_walls_the_ground_and_the_route(shape, name):
    maze = mazes.generate("wilson", *SHAPES[shape], seed=3, shape=shape, braid=0.3, terrain=True)
    solution = mazes.solve(maze)
    picture = seen(maze, name, solution)
    passages = {(cell, near) for cell in maze.cells for near in maze.neighbors(cell)}
    gaps = picture.open_sides() ^ passages
    if (shape, name) == ("square", "m.png"):
        assert not gaps
    else:
        at_edge = {maze.start} if shape == "circle" else {maze.start, maze.goal}
        assert sorted(cell for cell, near in gaps if near not in maze) == sorted(at_edge)
        assert len(gaps) == len(at_edge)
        for cell, near in gaps:
            arrow = "way in" if cell == maze.start else "way out"
            assert picture.on_side(cell, near, beyond=0.6) == {arrow}
    crossed = {pair for pair in passages if "route" in picture.on_side(*pair)}
    assert set(map(frozenset, crossed)) == set(map(frozenset, pairwise(solution.path)))
    ground = {cell: picture.in_cell(cell) for cell in set(maze.cells) - set(solution.path)}
    assert ground == {cell: {1: "paper", 3: "sand", 9: "mud"}[maze.cost(cell)] for cell in ground}
    assert len(set(ground.values())) > 1


@pytest.mark.parametrize("name", PICTURES)
def test_a_masked_maze_has_nothing_round_it(name):
    maze = mazes.generate("dfs", 12, 12, seed=1, mask="ring")
    picture = seen(maze, name)
    assert {picture.in_cell(cell) for cell in [(0, 0), (11, 0), (0, 11), (6, 6)]} == {"paper"}
    inner = {pair for pair in picture.open_sides() if pair[1] in maze}
    assert inner == {(cell, near) for cell in maze.cells for near in maze.neighbors(cell)}


@pytest.mark.parametrize("shape", SHAPES)
def test_a_pdf_has_an_s_on_the_start_and_an_e_on_the_goal(shape):
    mazes.save(mazes.generate("dfs", *SHAPES[shape], seed=1, shape=shape), "m.pdf")
    picture = pixels("m.pdf")
    with pypdfium2.PdfDocument("m.pdf") as document:
        page = document[0]
        points = page.get_width() / picture.width  # to a pixel
        for end, letter in ("start", "S"), ("goal", "E"):
            left, top, right, bottom = (points * side for side in where(picture, end).getbbox())
            box = left, page.get_height() - bottom, right, page.get_height() - top
            assert page.get_textpage().get_text_bounded(*box).strip() == letter


def test_an_end_that_faces_a_hole_has_no_opening():
    maze = mazes.generate("dfs", 15, 15, seed=1, mask="ring")
    maze.start = next((7, y) for y in range(7, 15) if (7, y) in maze)
    assert [door.cell for door in Drawing(maze).doors] == [maze.goal]


@pytest.mark.parametrize("name", ["m.svg", "m.pdf"])
def test_blocks_take_little_ink_and_the_route_stays_off_the_letters(name):
    maze = as_blocks(mazes.generate("dfs", 5, 5, seed=1))
    picture = seen(maze, name, mazes.solve(maze))
    solid = {(x, y) for x in range(11) for y in range(11)} - set(maze.cells)
    assert {picture.in_cell(cell) for cell in solid} == {"blocks"}
    assert share(picture.picture, "wall") < 0.1
    for x, y in maze.start, maze.goal:
        letter = [(x + dx / 20, y + dy / 20) for dx in range(6, 15) for dy in range(6, 15)]
        assert "route" not in set(map(picture.at, letter))


@pytest.mark.parametrize("name", PICTURES)
def test_a_diagonal_move_is_drawn_as_a_diagonal(name):
    maze = with_moves(mazes.generate(width=5, height=5, obstacles=0), 8)
    picture = seen(maze, name, mazes.solve(maze, "astar"))
    assert {picture.at((n / 4, n / 4)) for n in range(5, 16)} == {"route"}
    assert picture.in_cell((2, 1)) == picture.in_cell((1, 2)) == "paper"


def test_the_walls_of_a_circle_are_arcs():
    maze = mazes.generate(height=3, shape="circle", seed=1)
    radii = {abs(line[-1][2]) for line in outlines.walls(maze)}
    assert radii == {0, 1, 2, 3}
    mazes.save(maze, "m.svg")
    assert "A3 3 " in Path("m.svg").read_text()


@pytest.mark.parametrize("name", PICTURES)
@pytest.mark.parametrize("shape", SHAPES)
def test_the_smallest_maze_can_be_drawn(shape, name):
    maze = mazes.Maze(1, 1, shape)
    mazes.save(maze, name, mazes.solve(maze))
    assert where(pixels(name), "start").getbbox()


def test_an_svg_is_small_and_keeps_a_user_s_text_as_text():
    maze = mazes.generate("dfs", 30, 20, seed=1)
    maze.origin["generator"] = "<script>&\x1b.py"
    mazes.save(maze, "m.svg", mazes.solve(maze))
    title = ElementTree.parse("m.svg").getroot().find("{http://www.w3.org/2000/svg}title")
    assert title.text.startswith("<script>&?.py")
    assert Path("m.svg").stat().st_size < 6000


@pytest.mark.parametrize("name", PICTURES)
def test_explored_shades_just_the_cells_that_were_expanded(name, mazes_command):
    mazes.save(maze := mazes.generate("prim", 8, 6, seed=2, shape="hex", braid=1), "m.json")
    assert mazes_command("solve", "m.json", "-a", "astar", "--explored", "-o", name).status == 0
    picture, solution = Seen(pixels(name), maze), mazes.solve(maze, "astar")
    shaded = {cell for cell in maze.cells if picture.in_cell(cell) == "explored"}
    assert shaded and len(shaded | set(solution.path[:-1])) == solution.expanded


@pytest.mark.parametrize("name", PICTURES)
def test_heat_rises_with_the_distance_from_the_start(name, mazes_command):
    mazes.save(maze := mazes.generate("dfs", 6, 5, seed=2), "m.json")
    assert mazes_command("convert", "m.json", "--heat", "-o", name).status == 0
    picture = Seen(pixels(name), maze)
    levels = [int(picture.in_cell(cell).split()[1]) for cell in mazes.solve(maze).path[1:-1]]
    assert levels == sorted(levels) and len(set(levels)) > 4


def test_shading_needs_a_picture(mazes_command):
    ran = mazes_command("solve", "--explored", "-o", "m.txt")
    assert ran.status == 2 and ".svg, .png or .pdf" in ran.err
