"""Finding the maze and its layers in scripts of many habits, and what is then said of them."""

import csv
import json
import subprocess
import sys

import pytest

from mazes.debugger import stepping, why
from mazes.debugger.detect.detected import DetectionHints
from mazes.debugger.picture import Picture
from mazes.debugger.session import Session
from mazes.debugger.trace.cursor import TraceCursor
from mazes.debugger.trace.programs import ScriptProgram
from tests.helpers import ROOT, write

HOMEWORK = ROOT.parent / "shared" / "homework"
TOP = """\
from collections import deque
TEXT = ["#######", "#S..#E#", "#.#...#", "#######"]
WAYS = (0, 1), (1, 0), (0, -1), (-1, 0)
"""
FLOOR = {(1, 1), (2, 1), (3, 1), (5, 1), (1, 2), (3, 2), (4, 2), (5, 2)}
BFS = """\
def search(grid, start):
    todo, back = deque([(0, *start)]), {start: None}
    while todo:
        far, x, y = todo.popleft()
        for dx, dy in WAYS:
            if grid[y + dy][x + dx] == 1 and (x + dx, y + dy) not in back:
                back[x + dx, y + dy] = x, y
                todo.append((far + 1, x + dx, y + dy))
    route = [(5, 1)]
    while back[route[-1]]:
        route.append(back[route[-1]])
hedges = [[int(each != "#") for each in row] for row in TEXT]
search(hedges, (1, 1))
"""
HABITS = {
    "complex numbers": (
        """\
free = {r + c * 1j for r, row in enumerate(TEXT) for c, each in enumerate(row) if each != "#"}
far, todo = {1 + 1j: 0}, [1 + 1j]
while todo:
    at = todo.pop(0)
    for near in at + 1, at - 1, at + 1j, at - 1j:
        if near in free and near not in far:
            far[near] = far[at] + 1
            todo.append(near)
""",
        "free 7×4, holds the floor, cells are (row, col)",
        {"far": "numbers", "todo": "frontier"},
    ),
    "marks made with the wall's symbol, and a matrix": (
        """\
def fill(r, c, depth):
    if board[r][c] != "#":
        board[r][c], depths[r][c] = "#", depth
        for dr, dc in WAYS:
            fill(r + dr, c + dc, depth + 1)
board, depths = list(map(list, TEXT)), [[-1] * 7 for _ in TEXT]
fill(1, 1, 0)
""",
        "board 7×4, # is wall, cells are (row, col)",
        {"board": "marks", "depths": "numbers"},
    ),
    "a table of moves, and a list that is sorted": (
        """\
grid, delta = [[int(each == "#") for each in row] for row in TEXT], [*map(list, WAYS)]
seen, todo = {(1, 1)}, [[0, 1, 1]]
while todo:
    for again in range(3):
        todo.sort()
        todo.reverse()
    far, r, c = todo.pop()
    for i in range(4):
        a, b = r + delta[i][0], c + delta[i][1]
        if (a, b) not in seen and grid[a][b] == 0:
            seen.add((a, b))
            todo.append([far + 1, a, b])
""",
        "grid 7×4, 1 is wall, cells are (row, col)",
        {"seen": "visited", "todo": "frontier"},
    ),
    "a start that is marked as wall before any read": (
        """\
board, todo = list(map(list, TEXT)), [(1, 1)]
board[1][1] = "#"
while todo:
    r, c = todo.pop()
    for dr, dc in WAYS:
        if board[r + dr][c + dc] != "#":
            board[r + dr][c + dc] = "#"
            todo.append((r + dr, c + dc))
""",
        "board 7×4, # is wall, cells are (row, col)",
        {"board": "marks", "todo": "frontier"},
    ),
    "a set that only shrinks, and a distance for each cell": (
        """\
left = {(r, c) for r in range(4) for c in range(7) if TEXT[r][c] != "#"}
far = dict.fromkeys(left, 1e9) | {(1, 1): 0}
while left:
    left.remove(at := min(left, key=far.get))
    for dr, dc in WAYS:
        if (near := (at[0] + dr, at[1] + dc)) in left and far[near] > far[at]:
            far[near] = far[at] + 1
""",
        "TEXT 7×4, # is wall, cells are (row, col)",
        {"far": "numbers", "left": "frontier"},
    ),
    "a defaultdict that is given only the walls": (
        """\
from collections import defaultdict
world = defaultdict(lambda: ".")
world |= {(x, y): "#" for y in range(4) for x in range(7) if TEXT[y][x] == "#"}
seen = [(1, 1)]
for x, y in seen:
    for dx, dy in WAYS:
        if world[x + dx, y + dy] != "#" and (x + dx, y + dy) not in seen:
            seen.append((x + dx, y + dy))
""",
        "world 7×4, # is wall, cells are (x, y)",
        {"seen": "visited"},
    ),
    "text as keys, and a stack that is tested as it is emptied": (
        """\
world = {f"{r},{c}": each for r, row in enumerate(TEXT) for c, each in enumerate(row)}
stack, seen = [(1, 1)], []
while stack:
    r, c = stack.pop()
    if world[f"{r},{c}"] != "#" and f"{r},{c}" not in seen:
        seen.append(f"{r},{c}")
        stack += [(r + dr, c + dc) for dr, dc in WAYS]
""",
        "world 7×4, # is wall, cells are (row, col)",
        {"seen": "visited", "stack": "frontier"},
    ),
    "a second matrix of objects, read more than the maze": (
        """\
class Note:
    def __init__(self):
        self.far = -1
notes, todo = [[Note() for _ in row] for row in TEXT], [(1, 1)]
notes[1][1].far = 0
while todo:
    r, c = todo.pop(0)
    for a, b in [(r + dr, c + dc) for dr, dc in WAYS]:
        if notes[a][b].far < 0 and TEXT[a][b] != "#":
            notes[a][b].far = notes[r][c].far + 1
            todo.append((a, b))
""",
        "TEXT 7×4, # is wall, cells are (row, col)",
        {"notes.far": "numbers", "todo": "frontier"},
    ),
    "counting routes row by row": (
        """\
ways = [[0] * 7 for _ in TEXT]
for r in range(4):
    for c in range(7):
        if TEXT[r][c] != "#":
            ways[r][c] = 1 + ways[r - 1][c] + ways[r][c - 1]
""",
        "TEXT 7×4, # is wall, cells are (row, col)",
        {"ways": "numbers"},
    ),
    "points as keys": (
        """\
from dataclasses import dataclass
@dataclass(frozen=True)
class P:
    x: int
    y: int
world = {P(x, y): each for y, row in enumerate(TEXT) for x, each in enumerate(row)}
stack, seen = [P(1, 1)], set()
while stack:
    seen.add(at := stack.pop())
    around = [P(at.x + dx, at.y + dy) for dx, dy in WAYS]
    stack += [near for near in around if world[near] != "#" and near not in seen]
""",
        "world 7×4, # is wall, cells are (x, y)",
        {"seen": "visited", "stack": "frontier", "around": "frontier"},
    ),
}


def record(text, **hints):
    with Session(ScriptProgram(write("script.py", text)), DetectionHints(**hints)) as session:
        session.wait()
    return session


@pytest.mark.parametrize("habit", HABITS)
def test_the_maze_and_its_layers_are_found(habit):
    text, title, roles = HABITS[habit]
    session = record(TOP + text)
    assert session.detected.title == title
    assert set(session.detected.maze.cells) == FLOOR
    assert {layer.name: layer.role for layer in session.detected.layers} == roles
    assert session.peaks[next(iter(roles))] == len(FLOOR)
    assert not session.mistakes


SHORT_SEARCH = """\
todo, seen = [(1, 1)], []
while len(seen) < 3:
    a, b = todo.pop(0)
    seen.append((a, b))
    for p, q in (a + 1, b), (a, b + 1):
        if {test}:
            todo.append((p, q))
"""


@pytest.mark.parametrize(
    ("setup", "test", "expected"),
    [
        (
            "cells = [(2, 1), (0, 2)]; W, H = 6, 5",
            "p < W and q < H and (p, q) not in cells",
            (6, 5),
        ),
        ("cells = {(2, 1), (0, 2)}; n = 4", "p <= n and q <= n and (p, q) not in cells", (5, 5)),
        ("cells = {(1, 1), (2, 1), (3, 1), (1, 2), (3, 2)}", "(p, q) in cells", (5, 4)),
    ],
)
def test_a_set_of_cells_is_given_its_whole_size(setup, test, expected):
    detected = record(f"{setup}\n{SHORT_SEARCH.format(test=test)}").detected
    assert (detected.variable, detected.width, detected.height) == ("cells", *expected)


def test_a_set_of_walls_is_drawn_as_the_script_prints_it():
    text = "cells = {(2, 1), (0, 2), (3, 3)}\n" + SHORT_SEARCH.format(test="(p, q) not in cells")
    text += "for a in range(4):\n    print([(a, b) in cells for b in range(4)])\n"
    assert record(text).detected.order == "rc"


def test_layers_are_painted_the_same_both_ways_and_say_why():
    session = record(TOP + BFS)
    detected, cursor = session.detected, TraceCursor(session.trace)
    assert detected.title == "hedges 7×4, 0 is wall, cells are (x, y)"
    picture = Picture(cursor, detected)

    def look(step):
        cursor.seek(step)
        return {
            each.name: (set(each.cells), dict(each.arrows), each.line) for each in picture.layers()
        }

    steps = range(session.trace.steps)
    forwards = list(map(look, steps))
    assert forwards[-1]["back"][1][4, 2] == (3, 2)
    assert forwards[-1]["route"][2] == [(5, 1), (5, 2), (4, 2), (3, 2), (3, 1), (2, 1), (1, 1)]
    assert list(map(look, reversed(steps))) == forwards[::-1]

    cursor.seek(session.begin)
    assert cursor.line == 5
    for _ in range(3):
        list(stepping.to_change(picture, 1))
    assert (cursor.line, picture.reading) == (11, (1, 2))
    reasons = [
        (each.line, each.text) for each in why.of_cell(session.trace, detected, (1, 2)) if each
    ]
    assert reasons[:5] == [
        (9, "read in hedges"),
        (9, "looked up in back: not there"),
        (10, "added to back, from (1, 1)"),
        (11, "added to todo, as (1, 1, 2)"),
        (7, "removed from todo, as (1, 1, 2)"),
    ]


def test_why_gives_the_answer_that_the_script_got():
    text = """\
seen, todo = [], [(1, 1)]
for turn in range(9):
    seen.append(at := todo.pop(0))
    for dr, dc in WAYS:
        r, c = at[0] + dr, at[1] + dc
        if TEXT[r][c] != "#" and [r, c] not in seen:
            todo.append((r, c))
"""
    session = record(TOP + text)
    said = {each.text for each in why.of_cell(session.trace, session.detected, (1, 1)) if each}
    assert "looked up in seen: same cell, unequal" in said
    assert "looked up in seen: there" not in said


def test_endings_say_what_to_look_at():
    assert "never called" in record("def solve(grid):\n    return 1\n").ending.text
    text = "for turn in range(3):\n    raise MemoryError\n"
    assert record(text).ending.text.startswith("Stopped in the for loop on line 1.")


def test_the_flags_overrule_the_evidence():
    detected = record(TOP + BFS, maze="TEXT", order="rc", walls=".").detected
    assert detected.title == "TEXT 7×4, '.' is wall, cells are (row, col)"
    assert "Choose from: hedges" in record(TOP + BFS, maze="WAYS").complaint


def test_likely_mistakes_are_pointed_out():
    session = record("""\
grid = [[0, 0, 0], [0, 0, 0], [0, 0, 0], [0, 1, 1]]
todo = [(1, 1)]
for turn in range(150):
    r, c = todo.pop(0)
    for near in (r + 1, c), (r, c + 1), (r - 1, c), (r, c - 1):
        if -1 <= near[0] < 4 and 0 <= near[1] < 3:
            if grid[near[0]][near[1]] == 0 or turn == 1:
                todo.append(near)
""")
    lines = {each.kind: each.line for each in session.mistakes}
    assert lines == {"wraps": 7, "wall": 8, "again": 4}


def test_a_negative_index_is_excused_only_on_the_line_that_has_it_written():
    session = record("""\
grid = [[0, 0, 0], [0, 1, 0], [0, 0, 0]]
seen, todo = {(0, 0)}, [(0, 0)]
while todo:
    r, c = todo.pop()
    corner = grid[-1][-1]
    for a, b in (r + 1, c), (r, c + 1), (r - 1, c):
        if a < 3 and b < 3 and grid[a][b] == 0 and a >= 0 and (a, b) not in seen:
            seen.add((a, b))
            todo.append((a, b))
""")
    assert [(mistake.kind, mistake.line) for mistake in session.mistakes] == [("wraps", 7)]


def test_why_tells_when_a_layer_is_replaced_by_one_without_the_cell():
    session = record(
        TOP
        + """\
seen, edge = {(1, 1)}, {(1, 1)}
while edge:
    around = ((r + dr, c + dc) for r, c in edge for dr, dc in WAYS)
    edge = {(r, c) for r, c in around if TEXT[r][c] != "#" and (r, c) not in seen}
    seen |= edge
"""
    )
    reasons = filter(None, why.of_cell(session.trace, session.detected, (3, 1)))
    changes = [reason.text for reason in reasons if reason.is_change]
    assert changes == ["now in edge", "added to seen", "no longer in edge"]


def test_asking_our_maze_for_neighbours_is_a_read_of_that_cell():
    session = record("import mazes\nmaze = mazes.Maze(3, 3)\nmaze.neighbors((2, 1))\n")
    reasons = filter(None, why.of_cell(session.trace, session.detected, (2, 1)))
    assert [(reason.line, reason.text) for reason in reasons] == [(3, "read in maze")]


def test_a_table_is_not_a_maze():
    session = record("""\
edges = [[0, 1, 4], [0, 2, 1], [2, 1, 2], [1, 3, 1], [2, 3, 5]]
best = [[0] * 6 for _ in range(6)]
for i in range(5):
    for room in range(6):
        best[i + 1][room] = max(best[i][room], best[i][room - 1] + edges[i][2])
""")
    assert session.detected is None and session.begin == 0
    session = record("""\
joins, sums = [[0, 1, 0], [1, 0, 1], [0, 1, 0]], [[0] * 3 for _ in range(3)]
for i in range(3):
    for j in range(3):
        sums[i][j] = 1 + i + j + joins[i][j]
""")
    assert session.detected is None


def homework():
    if not HOMEWORK.exists():
        return []
    with open(HOMEWORK / "expected.tsv", encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


@pytest.mark.parametrize("row", homework(), ids=lambda row: row["file"])
def test_sample_homework(row, mazes_command, monkeypatch):
    if "numpy" in (HOMEWORK / row["file"]).read_text("utf-8"):
        pytest.importorskip("numpy")
    monkeypatch.chdir(HOMEWORK)
    words = [row["file"], *row["args"].strip("-").split()]
    given = "" if row["stdin"] == "-" else (HOMEWORK / row["stdin"]).read_text("utf-8")
    result = json.loads(mazes_command("debug", *words, stdin=given).out)
    plain = [sys.executable, "-X", "utf8", *words]
    assert result["output"] == subprocess.check_output(plain, input=given, encoding="utf-8")
    if row["rows"] == "-":
        assert result["maze"] is None
        return
    maze = [str(result["maze"][key]) for key in ("variable", "height", "width", "floor")]
    assert maze == [row[key] for key in ("grid_variable", "rows", "columns", "open_cells")]
    assert {layer["variable"] for layer in result["layers"]} >= set(row["layers"].split(","))
