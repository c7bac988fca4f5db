import csv
import io
import json
import os
import random
from functools import lru_cache
from pathlib import Path

import pytest
from PIL import Image, ImageDraw, ImageOps

import mazes
from mazes.core import bitmaps
from mazes.making.recipe import parse_cell
from tests.helpers import as_blocks, parse, remarks_of


@pytest.mark.parametrize(
    ("text", "start", "goal", "moves"),
    [
        ("#####\n#A B#\n#####", (1, 1), (3, 1), 2),
        ("█████\n█s.g█\n█████", (1, 1), (3, 1), 2),
        ("%%%%%%%\n%.  P.%\n%%%%%%%", (4, 1), (5, 1), 1),  # the nearest of Pac-Man's dots
        ("#S###\n#   #\n###F#", (1, 0), (3, 2), 4),
        ("###v#\n#   #\n#v###", (3, 0), (1, 2), 4),
        ("#####\n#\n  ###\n#####", (0, 2), (4, 1), 5),  # a short row ends in floor
        ("3 3\n.# \n.#E\n...", (0, 0), (2, 1), 5),  # the C++ solvers write over the S
        ("1;0;1\n1;0;0\n1;1;1", (1, 0), (2, 1), 2),
        ("101\n100\n111", (1, 0), (2, 1), 2),
        ("1\t0\t1\n1\t0\t0\n1\t1\t1", (1, 0), (2, 1), 2),
        ("[[1, 0, 1],\n [1, 0, 0],\n [1, 1, 1]]", (1, 0), (2, 1), 2),
        ("maze = np.array([[1, 0, 1],\n [1, 0, 0],\n [1, 1, 1]])", (1, 0), (2, 1), 2),
        ("1.0,0.0,1.0\n1.0,0.0,0.0\n1.0,1.0,1.0", (1, 0), (2, 1), 2),
        ("[[1. 0. 1.]\n [1. 0. 0.]\n [1. 1. 1.]]", (1, 0), (2, 1), 2),
        ("1.000e+00 0.000e+00 1.000e+00\n1 0 0\n1 1 1", (1, 0), (2, 1), 2),
        (",1,0,1,,\n,1,0,0,,\n,1,1,1,,", (1, 0), (2, 1), 2),
        ("1S1\n1.0\n1.1\n1E1", (1, 0), (1, 3), 3),
        ("Maps\nsep=;\n1;0;1\n1;0;0\n1;1;1", (1, 0), (2, 1), 2),
        ("[[1, 0, 1], [1, 0, 0], [1, 1, 1]]", (1, 0), (2, 1), 2),
        (json.dumps([[1, 0, 1], [1, 0, 0], [1, 1, 1]], indent=2), (1, 0), (2, 1), 2),
        ("array([[1, 0, 1],\n       [1, 0, 0],\n       [1, 1, 1]])", (1, 0), (2, 1), 2),
        ("# # # # #\n# S . . #\n# # # . #\n# E . . #\n# # # # #", (1, 1), (1, 3), 6),
        ("*****\n*S*E*\n* * *\n*   *\n*****", (1, 1), (3, 1), 6),
        ("XXXXX\nXSXEX\nX   X\nXXXXX", (1, 1), (3, 1), 4),
        ("#####\n#P#E#\n#...#\n#####", (1, 1), (3, 1), 4),
        ("#######\n# One #\n#######\n\n#####\n#S E#\n#####", (1, 1), (3, 1), 2),
        ("   +-+-+\n-> S   |\n   +-+ +\n   |     ->\n   +-+-+", (0, 0), (1, 1), 2),
        ("1 1\nS", (0, 0), (0, 0), 0),
        ("3 1\nS\n.\nE", (0, 0), (0, 2), 2),
        ("+--+--+\n   |  |\n+  +  +\n|      \n+--+--+", (0, 0), (1, 1), 2),
        ("o---o---o\n| G | S |\no   o   o\n|       |\no---o---o", (1, 0), (0, 0), 3),
        ("┌─┬─┐\n│S│E│\n│ ╵ │\n│   │\n└───┘", (0, 0), (1, 0), 3),
        ("BB\nC6\n\n0,0\n1,0\nSEN", (0, 0), (1, 0), 3),
        ("0 0 0 1 1 1\n0 1 0 1 0 1\n0 2 1 1 0 1", (0, 0), (0, 2), 2),
        ("2 1\n#####\n#S E#\n#####", (1, 1), (3, 1), 2),  # a size line that counts cells
        ("type octile\nheight 3\nwidth 4\nmap\n@T.@\n@GS@\n@.W@", (2, 0), (1, 2), 3),
    ],
)
def test_the_content_tells_the_format_and_the_ends(text, start, goal, moves):
    maze = parse(text)
    assert (maze.start, maze.goal, mazes.solve(maze).moves) == (start, goal, moves)


def test_given_ends_come_before_the_file_s():
    maze = parse("#####\n#S E#\n#####", goal=(2, 1))
    assert (maze.start, maze.goal) == ((1, 1), (2, 1))


def test_a_guess_at_the_ends_is_remarked_on():
    assert "first floor cell and the last" in remarks_of(lambda: parse("####\n#  #\n####"))
    assert "guessing the first floor cell." in remarks_of(lambda: parse("####\n# E#\n####"))
    assert "guessing the last floor cell." in remarks_of(lambda: parse("####\n#S #\n####"))
    no_border = [[0, 1, 0, 0], [0, 1, 0, 1], [0, 0, 0, 0]]
    assert "open edges: (0,0) and (2,0)" in remarks_of(lambda: mazes.from_grid(no_border))
    assert "guessing" not in remarks_of(lambda: parse("# ##\n#  #\n## #"))
    mazes.save(bitmaps.room(16, 16), "room.maze")
    text = Path("room.maze").read_text().replace("S", " ").replace("E", " ")
    assert "micromouse" in remarks_of(lambda: parse(text))
    assert (parse(text).start, parse(text).goal) == ((0, 15), (7, 8))


@pytest.mark.parametrize(
    ("data", "words"),
    [
        ("", "empty"),
        ("Dear diary,\nnothing today.", "no maze in this file"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF", "damaged"),
        (b"PK\3\4\x14\0\xff", "neither a picture nor text"),
        ("#####\n#S?E#\n#####", r"Line 2, column 3: '\?'"),
        ("#####\n#S S#\n#####", "Line 2, column 4: a second start"),
        ("#######\n#S    #\n# ### #\n#  ", "cut off"),
        ("#######\n#S   E#\n# ### #\n#  ", "cut off"),
        ("type octile\nheight 1\nwidth 2\nmap\n..\n.@", "line 6 is one row more"),
        ("###\n###", "all wall"),
        ("99999 99999\nS E", "past the limit"),
        ("5 3\nS  \n## ", "cut off"),
        ("+-+-+\n|S  |\n+ + +\n|  E|", "Line 4: .* cut off"),
        ("1,1,1\n1,0\n1,1,1", "Line 2 has 2 entries"),
        ("NaN,1,0,1\n1,0,0,1\n1,0,1,1", "Line 1, entry 1: 'NaN'"),
        ("1,1,0,1\n1,0,0,1\n1,0,1,inf", "Line 3, entry 4: 'inf'"),
        ("1,,0,1\n1,,0,0\n1,,1,1", "Line 1, entry 2: an entry is empty"),
        ("1,0,1\n1,0.5,0\n1,1,1", "Line 2, entry 2: '0.5'"),
        ("BB\nAA\n", "cut off"),
        ("BB\nC6\n\n0,0\n5,0\n", "goal 5,0 is outside"),
        ("99999 99999 1 1 1 1", "past the limit"),
        ("type octile\nheight 99999\nwidth 99999\nmap\n.", "past the limit"),
        ('{"format": "mazes",\n "version": ', "Line 2, column"),
        (b"\x89PNG\r\n\x1a\n", "damaged"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause(data, words):
    with pytest.raises(mazes.MazeError, match=words):
        parse(data)


@pytest.mark.parametrize(
    ("goal", "ending"),
    [
        ((1, 3), r"outside the maze. .* Did you mean 3,1\?$"),
        ((0, 1), r"inside a wall. .* Did you mean 1,0\?$"),
        ((1, 1), "inside a wall. Choose a floor cell.$"),
        ((0, 9), "outside the maze. Choose from 0,0 to 3,1.$"),
    ],
)
def test_an_end_that_would_do_as_row_and_column_gets_a_hint(goal, ending):
    rows = [[0, 0, 0, 0], [1, 1, 1, 0]]
    with pytest.raises(mazes.MazeError, match=ending):
        mazes.from_grid(rows, walls=1, start=(0, 0), goal=goal)


def test_an_end_inside_a_wall_is_named():
    with pytest.raises(mazes.MazeError, match="start 0,0 is inside a wall"):
        parse("#####\n#S E#\n#####", start=(0, 0))


def test_what_reads_two_ways_is_refused_until_the_format_is_named():
    text = "0 0 1 0 1 1\n1 0 1 1 1 0"
    with pytest.raises(mazes.MazeError, match="--from matrix or --from num"):
        parse(text)
    assert (parse(text, format="num").width, parse(text, format="matrix").width) == (2, 6)


def png(picture):
    picture.save(file := io.BytesIO(), "PNG")
    return file.getvalue()


@pytest.mark.parametrize(
    ("wall", "cell", "margin", "mode"),
    [(1, 1, 0, "1"), (5, 5, 0, "P"), (2, 14, 0, "RGBA"), (3, 9, 20, "RGB"), (1, 7, 4, "L")],
)
def test_a_picture_is_reduced_to_its_squares(wall, cell, margin, mode):
    rows = bitmaps.squares(mazes.generate("kruskal", 9, 6, seed=wall))
    rows[0][1] = rows[-1][-2] = 1

    def stretch(side):
        return [at for at in range(side) for _ in range(cell if at % 2 else wall)]

    xs, ys = stretch(len(rows[0])), stretch(len(rows))
    pixels = bytes(255 * rows[y][x] for y in ys for x in xs)
    picture = Image.new("L", (len(xs) + 2 * margin, len(ys) + 2 * margin), 255)
    picture.paste(Image.frombytes("L", (len(xs), len(ys)), pixels), (margin, margin))
    maze = parse(png(picture.convert(mode)))
    assert bitmaps.squares(maze) == rows
    assert (maze.start, maze.goal) == ((1, 0), (17, 12))


def test_our_picture_has_the_same_walls_even_after_an_editor_drops_its_note():
    maze = mazes.generate("prim", 9, 6, seed=1, terrain=True, braid=0.5)
    mazes.save(maze, "m.png", mazes.solve(maze))
    with Image.open("m.png") as picture:
        assert bitmaps.squares(parse(png(picture.convert("RGB")))) == bitmaps.squares(
            as_blocks(maze)
        )


def plain_picture():
    rows = bitmaps.squares(mazes.generate("kruskal", 12, 9, seed=4))
    rows[0][1] = rows[-1][-2] = 1
    return rows, Image.frombytes("L", (25, 19), b"".join(rows)).point(lambda value: 255 * value)


@pytest.mark.parametrize("smoothing", ["NEAREST", "BILINEAR", "LANCZOS"])
@pytest.mark.parametrize("scale", [0.55, 0.77, 1.1, 1.37])
def test_a_picture_that_was_scaled_has_the_same_squares(scale, smoothing):
    rows, small = plain_picture()
    mazes.save(maze := mazes.generate("dfs", 12, 9, seed=7), "thin.png")
    with Image.open("thin.png") as thin:
        pairs = (small.resize((250, 190), 0), rows), (thin.convert("RGB"), bitmaps.squares(maze))
    for picture, squares in pairs:
        size = [round(scale * side) for side in picture.size]
        assert (
            bitmaps.squares(parse(png(picture.resize(size, Image.Resampling[smoothing]))))
            == squares
        )


def test_a_picture_may_be_stretched_or_have_a_route_drawn_on_it():
    rows, small = plain_picture()
    assert bitmaps.squares(parse(png(small.resize((250, 114), 0)))) == rows
    route = [(10 * x + 5, 10 * y + 5) for x, y in mazes.solve(parse(png(small))).path]
    for colour in "red", "blue", "darkgreen":
        picture = small.resize((250, 190), 0).convert("RGB")
        ImageDraw.Draw(picture).line(route, colour, 3)
        assert bitmaps.squares(parse(png(picture))) == rows


def test_a_picture_off_the_grid_is_refused():
    large = plain_picture()[1].resize((250, 190), 0)
    captioned = ImageOps.expand(large, 40, 255)
    ImageDraw.Draw(captioned).text((60, 8), "My maze, for Monday", 0)
    for picture in captioned, large.rotate(3, Image.Resampling.BILINEAR, True, fillcolor=255):
        with pytest.raises(mazes.MazeError, match="square grid"):
            parse(png(picture))


def test_a_matrix_that_may_be_inside_out_is_remarked_on():
    assert "--walls 0" in remarks_of(lambda: parse("00000\n01110\n01010\n01110\n00000"))
    assert "--walls" not in remarks_of(lambda: parse("11111\n10001\n10101\n10001\n11111"))


def test_a_photograph_is_refused():
    noise = Image.frombytes("L", (40, 30), random.Random(1).randbytes(1200))
    for picture in noise, noise.resize((400, 300)), Image.radial_gradient("L"):
        with pytest.raises(mazes.MazeError, match="photograph"):
            parse(png(picture))


# A folder of other people's mazes with their known answers, if there is one to hand.
SAMPLES = Path(os.environ.get("MAZE_SAMPLES", "none"))


@pytest.mark.skipif(not (SAMPLES / "expected.tsv").exists(), reason="MAZE_SAMPLES is not set")
def test_other_people_s_mazes_give_their_known_answers():
    load = lru_cache(1)(mazes.load)
    with open(SAMPLES / "expected.tsv", encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            ends = {end: parse_cell(row[end]) for end in ("start", "goal") if row[end] != "-"}
            if row["moves"] == "refused":
                with pytest.raises(mazes.MazeError):
                    load(SAMPLES / row["file"], **ends)
                continue
            maze = load(SAMPLES / row["file"], **ends)
            for solver in "bfs", "astar":
                assert str(mazes.solve(maze, solver).moves).lower() == row["moves"], row


@pytest.mark.skipif(not (SAMPLES / "misread").exists(), reason="MAZE_SAMPLES is not set")
@pytest.mark.parametrize("folder", ["conventions", "misread"])
def test_other_people_s_spellings_give_an_answer_that_is_allowed(folder):
    with open(SAMPLES / folder / "expected.tsv", encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            try:
                moves = str(mazes.solve(mazes.load(SAMPLES / folder / row["file"])).moves)
            except mazes.MazeError:
                moves = "refused"
            assert moves in row["moves"].split(","), row
