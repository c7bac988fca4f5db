from itertools import product
from math import inf

import networkx
import pytest

import mazes
from mazes.core import bitmaps
from mazes.core.maze import costs_of, grid_of, with_moves
from mazes.making.masks import Mask
from mazes.making.recipe import Recipe
from mazes.recording.timeline import Timeline
from mazes.render import board as boards
from mazes.render import overview, squares, text, views
from mazes.render import palette as p
from mazes.render.camera import CLOSE, FINE, OVERVIEW, Camera
from mazes.render.palette import PLAIN, Display
from mazes.render.shape_plan import _without_specks
from mazes.render.text import Area, Frame
from mazes.render.zoom import closest, fitted, plans_with_walls
from mazes.running import catalog
from tests.helpers import parse, varied

DISPLAYS = [Display(), Display(8), Display(0), Display(256, True), Display(0, True)]
SMALL = parse("+-+-+-+\n|S  | |\n+-+ + +\n|    E|\n+-+-+-+")


def shown(board, display, zoom, size=(30, 9), focus=None):
    frame, camera = Frame(*size, display), Camera(zoom)
    camera.draw(frame, Area(0, 0, *size), board, focus, bold=True)
    return frame, camera


def colour(frame, x, y):
    """The paint of the half-block pixel at this place, read back from the styled text."""
    [(left, row)] = frame.lines[y // 2]
    char, style = [(char, style) for words, style in row for char in words][x - left]
    return style.fore if char == "▀▄"[y % 2] else style.back


def picture(board, display, zoom):
    return [line.strip() for line in str(shown(board, display, zoom)[0]).strip().splitlines()]


def test_close_has_solid_walls_and_labels_and_without_colour_ruled_walls():
    timeline = Timeline(catalog.find("solver", "dijkstra"), SMALL)
    timeline.seek(6)
    frame, camera = shown(boards.of_cursor(timeline), Display(), CLOSE, (13, 5))
    assert str(frame).split("\n")[1].split() == ["S", "1"]
    assert [colour(frame, x, 4) for x in (0, 1, 4, 8, 12)] == [p.WALL] * 5
    assert camera.zoom == CLOSE
    assert str(shown(boards.of_cursor(timeline), Display(0), CLOSE, (13, 5))[0]).split("\n") == [
        "┌───────┬───┐",
        "│ S  ·1 │   │",
        "├───╴   ╵   │",
        "│    ·2   @ │",
        "└───────────┘",
    ]


def test_in_plain_ascii_the_route_is_unbroken():
    assert picture(boards.still(SMALL, mazes.solve(SMALL).path), Display(0, True), FINE) == [
        "#######",
        "#S**# #",
        "###*# #",
        "#  **E#",
        "#######",
    ]


@pytest.mark.parametrize("display", DISPLAYS[1:], ids=str)
def test_without_256_colours_every_state_has_a_glyph_of_its_own(display):
    states = [p.FLOOR, p.VISITED, p.DEAD, p.FRONTIER, p.PATH, p.ERROR, p.FOG, p.ROCK, p.WALL]
    states += [p.SAND, p.MUD, p.SEEN_SAND, p.SEEN_MUD, p.CURRENT, p.START, p.GOAL, p.RIVAL]
    glyphs = {text.to_ascii(views.square(paint, display)[0]) for paint in states}
    assert len(glyphs) == len(states)


def test_the_squares_that_are_drawn_are_the_maze_s_with_just_its_route_lit():
    for seed in range(60):
        maze = varied(seed)
        timeline = Timeline(catalog.find("solver", ("dfs", "bidirectional")[seed % 2]), maze)
        timeline.seek(inf)
        board = boards.of_cursor(timeline)._replace(tokens=[])
        rows = squares.squares(board, Area(0, 0, maze.width, maze.height))
        paints = {(x, y): paint for y, row in enumerate(rows) for x, paint in enumerate(row)}
        route = bitmaps.squares_along(maze, timeline.ending.solution.path or [])
        assert {square for square in paints if paints[square] == p.PATH} == set(route)
        floor = bitmaps.squares(maze)
        for (x, y), paint in paints.items():
            if maze.blocks or x % 2 or y % 2:  # a post with no wall at it is left out
                assert floor[y][x] == (paint not in (p.WALL, p.VOID))


@pytest.mark.parametrize("zoom", [CLOSE, FINE, OVERVIEW])
@pytest.mark.parametrize("display", DISPLAYS, ids=str)
def test_the_view_follows_and_a_click_finds_what_was_drawn(display, zoom):
    maze = mazes.generate("prim", 90, 50, seed=1)
    for cell in (0, 0), (44, 31), (89, 49):
        board = boards.Board(maze, bytearray(90 * 50), [(cell, p.CURRENT)])
        frame, camera = shown(board, display, zoom, focus=cell)
        lines = str(frame).split("\n")
        [(x, y)] = [(line.index("@"), y) for y, line in enumerate(lines) if "@" in line]
        assert max(map(len, lines)) <= 30
        assert camera.cell_at(maze, x, y) == pytest.approx(cell, abs=5 * (zoom == OVERVIEW))


def test_the_overview_never_loses_a_thin_route():
    maze = mazes.generate("prim", 100, 100, seed=1)
    route = mazes.solve(maze).path
    rows = overview.shrunk(boards.still(maze, route)._replace(tokens=[]), 7)
    lit = {(x, y) for y, row in enumerate(rows) for x, paint in enumerate(row) if paint == p.PATH}
    assert lit == {(x // 7, y // 7) for x, y in route}


def test_a_user_s_text_cannot_command_the_terminal_or_overflow():
    frame = Frame(12, 2, Display())
    frame.put(0, 0, [("\x1b[2J\nx", PLAIN)])
    frame.put(0, 1, [("迷路迷路迷路迷路", PLAIN)])
    assert str(frame) == "?[2J x\n迷路迷路迷…"


SHAPES = ["square", "hex", "triangle", "circle"]


@pytest.mark.parametrize("shape", SHAPES)
def test_at_every_scale_the_walls_are_drawn_where_they_are(shape):
    """Flooding the picture's floor from the start reaches just the cells that a search does."""
    maze = mazes.generate("prim", 7, 5, seed=2, shape=shape)
    route = mazes.solve(maze).path
    maze.unlink(*route[len(route) // 2 :][:2])
    reached = networkx.node_connected_component(networkx.Graph(maze.passages()), maze.start)
    board = boards.still(maze)._replace(tokens=[])
    for plan in plans_with_walls(grid_of(maze), False, True)[:7]:
        rows = plan.pixels(board, Area(0, 0, *plan.size))
        floor = networkx.grid_2d_graph(*plan.size)
        floor.remove_nodes_from([(x, y) for x, y in floor if rows[y][x] != p.FLOOR])
        flooded = networkx.node_connected_component(floor, plan.centre(maze.start))
        assert {cell for cell in maze.cells if plan.centre(cell) in flooded} == reached, plan


def test_a_corner_is_left_open_where_both_ways_of_filling_it_would_close_a_passage():
    picture = ["...#", ".#..", "..#.", "#..."]
    rows = [bytes(p.WALL if char == "#" else p.FLOOR for char in row) for row in picture]
    assert _without_specks(rows) == rows


@pytest.mark.parametrize("rings", [4, 5, 6])
def test_a_small_circle_s_walls_are_lines_and_not_specks(rings):
    maze = mazes.generate("dfs", rings, rings, seed=3, shape="circle")
    for plan in plans_with_walls(grid_of(maze), False, True)[:3]:
        rows = plan.pixels(boards.still(maze)._replace(tokens=[]), Area(0, 0, *plan.size))
        pixels = networkx.grid_2d_graph(*plan.size)
        walls, floor = (
            pixels.subgraph((x, y) for x, y in pixels if rows[y][x] == paint)
            for paint in (p.WALL, p.FLOOR)
        )
        assert networkx.number_connected_components(walls) <= 2
        assert sum(len(part) > 2 for part in networkx.connected_components(floor)) == 1


@pytest.mark.parametrize("shape", SHAPES)
def test_a_small_maze_scales_up_to_fill_the_room(shape):
    board = boards.still(mazes.generate("prim", 6, 4, seed=2, shape=shape))
    for size in (78, 21), (138, 37):
        place = shown(board, Display(), None, size)[1].place
        assert max(place.width / size[0], place.height / size[1]) > 0.8


def test_a_walker_s_route_leaves_out_the_dead_ends_that_it_backed_out_of():
    walk = [(0, 0), (1, 0), (1, 1), (0, 1), (1, 1), (2, 1)]
    timeline = Timeline(catalog.find("solver", lambda maze, start, goal: walk), SMALL)
    timeline.seek(inf)
    assert timeline.ending.solution.moves == 5
    for board in boards.of_cursor(timeline), boards.still(SMALL, walk):
        assert [at for at, look in enumerate(board.looks) if look == p.PATH] == [0, 1, 4, 5]


@pytest.mark.parametrize("zoom", [CLOSE, FINE])
@pytest.mark.parametrize("display", DISPLAYS[:3], ids=str)
@pytest.mark.parametrize("shape", SHAPES[1:])
def test_on_every_grid_a_click_finds_the_cell_that_was_followed(shape, display, zoom):
    maze = mazes.generate("prim", 20, 9, seed=1, shape=shape)
    for cell in maze.cells[::17]:
        board = boards.still(maze)._replace(tokens=[(cell, p.CURRENT)])
        frame, camera = shown(board, display, zoom, focus=cell)
        lines = str(frame).split("\n")
        [(x, y)] = [(line.index("@"), y) for y, line in enumerate(lines) if "@" in line]
        assert camera.cell_at(maze, x, y) == cell


@pytest.mark.parametrize("display", DISPLAYS[:2], ids=str)
@pytest.mark.parametrize("shape", SHAPES)
def test_a_view_never_outgrows_its_room(shape, display):
    for width, height in (2, 1), (30, 12):
        maze = mazes.generate("prim", width, height, seed=1, shape=shape)
        board = boards.still(maze, mazes.solve(maze).path)
        for zoom, size in product([None, CLOSE, FINE, OVERVIEW], [(1, 1), (13, 4), (41, 11)]):
            rows = Camera(zoom, rulers=True).look(board, Area(0, 0, *size), display, maze.goal)
            assert len(rows) <= size[1] and len(set(map(text.length, rows))) == 1
            assert text.length(rows[0]) <= size[0]


@pytest.mark.parametrize("shape", SHAPES)
def test_a_maze_made_to_fit_shows_whole_with_its_walls(shape):
    for display, area in product(DISPLAYS[::2], [Area(0, 0, 78, 15), Area(0, 0, 138, 37)]):
        for mask in None, Mask("heart"):
            maze = fitted(Recipe(shape=shape, mask=mask, seed=1), area, display).make()
            assert closest(maze, area, display) != OVERVIEW


def test_rulers_number_the_columns_and_rows_that_are_in_view():
    maze = mazes.generate("prim", 32, 32, seed=1)
    frame, camera = Frame(78, 15, Display()), Camera(rulers=True)
    camera.draw(frame, Area(0, 0, 78, 15), boards.still(maze), maze.goal)
    heading, *lines = str(frame).split("\n")
    assert camera.zoom == FINE  # with its walls, though only a part fits
    assert camera.cell_at(maze, heading.index("30") + 1, 3) == (30, int(lines[2].strip()[:2]))


def test_a_diagonal_move_is_drawn_through_the_corner():
    room = with_moves(bitmaps.room(3, 3), 8)
    board = boards.still(room, mazes.solve(room, "astar").path)._replace(tokens=[])
    for size in (7, 4), (25, 13):
        frame, camera = shown(board, Display(), None, size)
        corner = camera.plan.extent((2, 2))
        assert colour(frame, corner.x, corner.y) == p.PATH
        assert colour(frame, *camera.plan.centre((1, 0))) == p.FLOOR


def test_a_trail_round_a_post_leaves_no_visited_paint():
    board = boards.still(bitmaps.room(2, 2), [(0, 0), (1, 0), (1, 1), (0, 1)])
    assert p.VISITED not in b"".join(squares.squares(board, Area(0, 0, 2, 2)))


@pytest.mark.parametrize("route", [None, [(0, 0), (1, 0), (1, 1)]])
def test_visited_sand_has_no_specks_of_visited_floor(route):
    maze = bitmaps.room(2, 3)
    costs_of(maze)[:4] = bytes([3] * 4)
    board = boards.still(maze, route, bytearray([p.VISITED] * 6))
    assert p.VISITED not in b"".join(squares.squares(board, Area(0, 0, 2, 3))[:4])


def test_fog_has_a_straight_edge():
    board = boards.Board(bitmaps.room(3, 2), bytearray([p.FOG] * 6), [])
    assert set(b"".join(squares.squares(board, Area(0, 0, 3, 2)))) == {p.FOG}


@pytest.mark.parametrize("theme", p.THEMES)
def test_in_every_theme_each_state_has_a_colour_of_its_own(theme):
    assert p.THEMES[theme].keys() == p.THEMES["dark"].keys() == set(range(p.GOLD + 1))
    states = [paint for paint in p.ORDER if paint != p.VOID and not p.GROUP <= paint < p.WALL]
    assert len({p.rgb(paint, theme) for paint in states}) == len(states)


def test_long_wide_words_are_wrapped_by_their_columns():
    assert text.wrap("迷路迷路迷 ab", 4) == ["迷路", "迷路", "迷", "ab"]


@pytest.mark.parametrize("colours", [True, False])
@pytest.mark.parametrize("shape", SHAPES)
def test_a_large_maze_can_be_drawn_at_the_smallest_scales(shape, colours):
    maze = mazes.generate("prim", 40, 24, seed=0, shape=shape)
    for plan in plans_with_walls(grid_of(maze), False, colours)[:3]:
        window = Area(0, 0, *(min(side, 80) for side in plan.size))
        assert p.FLOOR in b"".join(plan.pixels(boards.still(maze), window))
