"""What `debug` shows of generators, of several mazes and of colours, and how sure it is."""

import csv
import json
from importlib.util import find_spec
from itertools import pairwise

import pytest
from PIL import Image

from mazes.core.maze import wall_bits
from mazes.debugger import captions, stepping
from mazes.debugger.painting import MazePainting
from mazes.debugger.picture import Picture
from mazes.debugger.trace.cursor import TraceCursor
from mazes.export.scripts import ScriptFilm
from mazes.render import board as boards
from mazes.render import palette as p
from tests.debugger.clue_scripts import BITS, EXAMPLES, PRELUDE, TEXT, dug, on_table, recursion
from tests.debugger.test_detecting import HOMEWORK, record
from tests.helpers import write
from tests.scripts.debug_survey import script_for

PRIM = """\
grid = [["#"] * 9 for _ in range(7)]
grid[1][1], doors = " ", [(1, 2), (2, 1)]
while doors:
    r, c = doors.pop(random.randrange(len(doors)))
    for a, b in ((r, c - 1), (r, c + 1)) if r % 2 else ((r - 1, c), (r + 1, c)):
        if grid[a][b] == "#":
            grid[r][c] = grid[a][b] = " "
            near = [(a + dr, b + dc) for dr, dc in WAYS]
            doors += [(y, x) for y, x in near if 0 < y < 6 and 0 < x < 8 and grid[y][x] == "#"]
"""
ROOMS_AND_SQUARES = """\
grid, trail = [[1] * 9 for _ in range(7)], [(0, 0)]
grid[1][1] = 0
while trail:
    r, c = trail[-1]
    near = [(r + dr, c + dc) for dr, dc in WAYS if 0 <= r + dr < 3 and 0 <= c + dc < 4]
    if near := [(a, b) for a, b in near if grid[2 * a + 1][2 * b + 1]]:
        a, b = random.choice(near)
        grid[2 * a + 1][2 * b + 1] = grid[r + a + 1][c + b + 1] = 0
        trail.append((a, b))
    else:
        trail.pop()
"""
COLOURS = f"""\
WHITE, BLACK, OPEN, DONE = (255, 255, 255), (0, 0, 0), (0, 200, 0), (200, 0, 0)
class Spot:
    def __init__(self, row, col, symbol):
        self.row, self.col, self.colour = row, col, BLACK if symbol == "#" else WHITE
grid = [[Spot(r, c, each) for c, each in enumerate(line)] for r, line in enumerate({TEXT.split()})]
todo = [grid[0][0]]
while todo:
    spot = todo.pop(0)
    spot.colour = DONE
    for dr, dc in WAYS:
        r, c = spot.row + dr, spot.col + dc
        if 0 <= r < 4 and 0 <= c < 6 and grid[r][c].colour == WHITE:
            grid[r][c].colour = OPEN
            todo.append(grid[r][c])
    for line in grid:
        for each in line:
            each.colour
"""
TWO_MAZES = f"""\
def by_rows(small):
    queue, seen = [(0, 0)], [(0, 0)]
    while queue:
        r, c = queue.pop(0)
        for dr, dc in WAYS[:2]:
            if r + dr < 3 and c + dc < 2 and small[r + dr][c + dc] == 0:
                seen.append((r + dr, c + dc))
                queue.append((r + dr, c + dc))
def by_columns(large):
    stack, been = [(0, 0)], set()
    while stack:
        been.add(cell := stack.pop())
        for dx, dy in WAYS:
            x, y = cell[0] + dx, cell[1] + dy
            if 0 <= x < 6 and 0 <= y < 4 and large[y][x] != "#" and (x, y) not in been:
                stack.append((x, y))
by_rows(table("00 10 00"))
by_columns(table({TEXT!r}))
"""
SMALL, LARGE = (
    "small 2×3, 1 is wall, cells are (row, col)",
    "large 6×4, # is wall, cells are (x, y)",
)


def debug(command, source, *flags):
    return json.loads(command("debug", "--json", *flags, write("script.py", PRELUDE + source)).out)


def boards_of(session, steps):
    cursor = TraceCursor(session.trace)
    painting = MazePainting(cursor, session.detected)
    for step in steps:
        cursor.seek(step)
        yield painting.board(), painting


@pytest.mark.parametrize("source", [PRIM, EXAMPLES["a generator of two sides"].source])
def test_a_generator_is_seen_to_carve_both_ways_and_each_changed_cell_is_named(source):
    session = record(PRELUDE + source)
    steps, walls = range(session.begin, session.trace.steps), []
    for board, painting in boards_of(session, [*steps, *reversed(steps)]):
        now = bytes(wall_bits(board.maze))
        if walls and painting.changed is not None:
            assert {at for at, bits in enumerate(now) if bits != walls[-1][at]} <= painting.changed
        walls.append(now)
    assert walls == walls[::-1]
    assert len(set(walls)) >= 12 and walls[len(steps)] == wall_bits(session.detected.maze)
    assert not session.mistakes


def test_a_generators_frontier_shows_on_the_walls_that_it_may_dig():
    session = record(PRELUDE + PRIM)
    [(board, _)] = boards_of(session, [session.begin + 1])
    assert [boards.paint_at(board, at) for at in (9 + 2, 18 + 1)] == [p.FRONTIER] * 2
    assert (2, 1) not in board.maze


def test_a_path_of_rooms_is_drawn_on_their_squares_and_through_the_doors():
    session = record(PRELUDE + ROOMS_AND_SQUARES)
    [(board, painting)] = boards_of(session, [session.trace.steps // 3])
    [line] = [layer.line for layer in painting.picture.layers() if layer.name == "trail"]
    assert line[0] == (1, 1) and len(line) > 4
    assert all(b in board.maze.neighbors(a) for a, b in pairwise(line))


def test_json_counts_the_passages_at_each_stop_and_at_the_end(mazes_command):
    result = debug(mazes_command, PRIM, "--break", "13")
    assert [stop["passages"] for stop in result["stops"]] == list(range(2, 23, 2))
    assert (result["maze"]["passages"], result["mistakes"], result["doubt"]) == (22, [], None)


def test_json_counts_the_passages_that_were_made_in_one_of_our_mazes(mazes_command):
    source = "import mazes\nmaze = mazes.Maze(3, 3)\nmaze.link((0, 0), (0, 1))\n"
    assert debug(mazes_command, source)["maze"]["passages"] == 1


def test_json_gives_each_mistake(mazes_command):
    result = debug(mazes_command, EXAMPLES["a few steps through a wall"].source)
    assert {"line": 12, "text": "(1, 3) is a wall, but it was put in seen."} in result["mistakes"]


def test_colours_show_apart_and_a_row_is_no_layer():
    session = record(PRELUDE + COLOURS)
    assert session.detected.title == "grid 6×4, .colour = (0, 0, 0) is wall, cells are (row, col)"
    assert {layer.name: layer.role for layer in session.detected.layers} == {
        "grid.colour=DONE": "visited",
        "grid.colour=OPEN": "frontier",
        "todo": "frontier",
    }
    assert session.peaks == {"grid.colour=DONE": 17, "grid.colour=OPEN": 3, "todo": 3}


def test_a_colour_can_be_named_as_the_wall():
    assert record(PRELUDE + COLOURS, walls="(0,0,0)").detected.floor == 17
    assert record(PRELUDE + COLOURS, walls="(200, 0, 0)").detected.floor == 7
    assert "--walls names '(1, 2, 3)'" in record(PRELUDE + COLOURS, walls="(1, 2, 3)").complaint


def test_a_negative_index_is_pointed_out_in_a_grid_of_objects():
    mistake = record(PRELUDE + COLOURS.replace("0 <= r < 4", "r < 4")).mistakes[0]
    assert mistake.text.startswith("(-1, 0) is outside the maze")


def test_a_generator_may_look_over_the_edge_unless_its_maze_ends_in_pieces():
    source = PRELUDE + PRIM.replace("    for a, b in (", "    grid[r - 2][c]\n    for a, b in (")
    assert not record(source).mistakes
    [mistake] = record(source + "for r in 1, 3, 5:\n    grid[r][4] = '#'\n").mistakes
    assert mistake.kind == "wraps"


def test_a_search_may_note_a_wall_as_seen_before_it_tests_it():
    source = on_table(TEXT, "and not seen.add((p, q)) and grid[p][q] != '#'")
    session = record(PRELUDE + source)
    assert session.peaks["seen"] > session.detected.floor and not session.mistakes


def test_each_of_two_mazes_has_its_own_title_and_layers(mazes_command):
    session = record(PRELUDE + TWO_MAZES)
    turns = [(each.title, {layer.name for layer in each.layers}) for each in session.detected.turns]
    assert turns == [(SMALL, {"queue", "seen"}), (LARGE, {"stack", "been"})]
    assert session.detected.title == LARGE
    film, last = ScriptFilm(session), session.trace.steps - 1
    shots = [film.shot(step) for step in (film.first + 3, last)]
    assert [shot.title for shot in shots] == [f"script.py · {SMALL}", f"script.py · {LARGE}"]
    assert [shot.panes[0].board.maze.width for shot in shots] == [2, 6]
    mazes_command("debug", "-o", "two.gif", "script.py")
    with Image.open("two.gif") as gif:
        assert gif.height == 4 * 64 + 96  # room for the larger, though the smaller comes first


def test_a_maze_that_is_searched_again_has_another_turn():
    source = TWO_MAZES.rpartition("by_rows(")[0].replace("< 3", "< len(small)")
    source += 'one, other = table("00 10 00"), table("00 01 00 10")\n'
    source = source.replace("== 0:", "== 0 and (r + dr, c + dc) not in seen:")
    session = record(PRELUDE + source + "for each in one, other, one:\n    by_rows(each)\n")
    assert [turn.height for turn in session.detected.turns] == [3, 4, 3]


def test_a_small_lead_names_the_runner_up_and_accuses_nothing():
    source = PRELUDE + on_table("...a.. ...... ..ba.. b....a", "in '.a'", 9)
    source = source.replace("0 <= q", "-1 <= q")
    session = record(source)
    assert session.doubt and not session.mistakes
    assert captions.conclusion(session).endswith("(in doubt)")
    flag = session.doubt.rpartition("--walls ")[2].rstrip(".")
    settled = record(source, walls=flag)
    assert settled.detected.title != session.detected.title
    assert settled.doubt is None and settled.mistakes


def test_with_no_lead_nothing_is_drawn_and_both_flags_are_named():
    source = on_table(BITS, "== 0 == twin[p][q]").replace(
        "\n", f"\ntwin = table({BITS[:-1] + '1'!r})\n", 1
    )
    source = PRELUDE + source.replace("== 0 == twin[p][q]", "+ twin[p][q] == 0")
    session = record(source)
    assert session.detected is None
    assert "--maze grid" in session.doubt and "--maze twin" in session.doubt
    assert record(source, maze="twin").detected.floor == 16


def test_walls_that_a_search_paints_over_are_still_walls():
    session = record(PRELUDE + COLOURS.replace("== WHITE:", "in (WHITE, BLACK):"))
    assert session.detected.floor == 17
    assert "(1, 1) is a wall, but it was put in todo." in {each.text for each in session.mistakes}


def test_a_search_that_runs_past_the_edge_is_not_taken_for_the_maze():
    session = record(PRELUDE + on_table(BITS, "== 0").replace("0 <= p", "-4 <= p"))
    assert (session.detected.variable, session.mistakes[0].kind) == ("grid", "wraps")


def test_a_maze_that_a_search_marks_keeps_the_floor_that_it_never_reached():
    source = recursion("....... .#####. ...#... .#.#.#. .#...#.", "== '.' and c < 5", "o")
    assert record(PRELUDE + source).detected.floor == 24


@pytest.mark.parametrize(
    "oddity", ["grid.clear()", "far = {(1, 2): 0, (2**64, 7): 1}", "far = [((0, 0), (9**999, 1))]"]
)
def test_an_odd_value_does_not_hide_the_maze(oddity):
    assert record(f"{PRELUDE}{on_table(BITS, '== 0')}{oddity}\n").detected.variable == "grid"


def test_a_wall_that_is_opened_on_one_side_only_is_drawn_open():
    source = dug(
        "grid = [[dict.fromkeys(WAYS, True) for c in range(4)] for r in range(3)]",
        "grid[r][c][dr, dc] = False; grid[r + dr][c + dc][-dr, -dc] = bool(dc)",
    )
    assert len([*record(PRELUDE + source).detected.maze.passages()]) == 11


@pytest.mark.parametrize(
    "source",
    [
        """\
grid, stack = table("0000 0100 0001 1000"), [((0, 0), [])]
while stack:
    (r, c), path = stack.pop()
    for a, b in [(r + dr, c + dc) for dr, dc in WAYS]:
        if 0 <= a < 4 and 0 <= b < 4 and grid[a][b] == 0 and (a, b) not in path:
            stack.append(((a, b), [*path, (r, c)]))
""",
        f"""\
grid, todo, seen = table({BITS!r}), [(0, 0, 1)], set()
while todo:
    r, c, hammers = todo.pop(0)
    for a, b in [(r + dr, c + dc) for dr, dc in WAYS]:
        if 0 <= a < 4 and 0 <= b < 6 and (left := hammers - grid[a][b]) >= 0:
            if (a, b, left) not in seen:
                seen.add((a, b, left))
                todo.append((a, b, left))
""",
    ],
    ids=["every path", "may break a wall"],
)
def test_a_search_with_states_is_not_accused(source):
    session = record(PRELUDE + source)
    assert session.detected.walls == "1 is wall" and not session.doubt and not session.mistakes


def test_a_step_to_the_next_change_stops_at_a_wall_that_moves():
    session = record(PRELUDE + EXAMPLES["a generator of two sides"].source)
    cursor = TraceCursor(session.trace)
    cursor.seek(session.begin)
    picture = Picture(cursor, session.detected)
    for passages in 1, 2, 3:
        list(stepping.to_change(picture, 1))
        assert len([*picture.maze.passages()]) == passages


def test_sides_that_could_be_read_another_way_are_in_doubt_until_a_flag_says():
    source = script_for(552).source
    assert record(source).doubt.endswith("use --walls thin.")
    assert record(source, walls="thin").doubt is None


def test_a_maze_that_barely_is_one_is_in_doubt_until_it_is_named():
    source = PRELUDE + EXAMPLES["pieces on a tiny board"].source
    assert record(source).doubt == "grid may be a maze. To draw it, use --maze grid."
    named = record(source, maze="grid")
    assert named.detected.width == 3 and "--maze" not in (named.doubt or "")


def samples():
    if not HOMEWORK.exists():
        return []
    with open(HOMEWORK / "finding" / "expected.tsv", encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


@pytest.mark.parametrize("row", samples(), ids=lambda row: row["file"])
def test_sample_scripts(row, mazes_command, monkeypatch):
    path = HOMEWORK / "finding" / row["file"]
    if "pygame" in path.read_text("utf-8") and not find_spec("pygame"):
        pytest.skip("needs pygame")
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    result = json.loads(mazes_command("debug", "--json", str(path)).out)
    assert result["mistakes"] == []
    if row["width"] == "-":
        assert result["maze"] is None
        return
    keys = [key for key in ("width", "height", "floor", "passages") if row[key] != "-"]
    assert [str(result["maze"][key]) for key in keys] == [row[key] for key in keys]
    names = {layer["variable"].rpartition(".")[2] for layer in result["layers"]}
    assert names >= set(row["layers"].split(",")) - {"-"}
