"""The first promise again: what the second release added, we still give.

stored/released-898d986.json holds the results of `results` at that commit, and is never made again.
"""

import json
import re

import pytest

import mazes
from tests.helpers import write
from tests.test_released import (
    GENERATORS,
    SOLVERS,
    STORED,
    arguments,
    assert_keeps_arguments,
    content,
    digest,
)

SHAPES = ["hex", "triangle", "circle"]
NEW_OPTIONS = {
    **{shape: {"shape": shape} for shape in SHAPES},
    **{f"{shape} in full": {"shape": shape, "braid": 0.5, "terrain": True} for shape in SHAPES},
    "masked hex": {"shape": "hex", "mask": "ring", "ends": "random"},
    "word": {"mask_text": "HI"},
}
FIELD = "--size 9x6 --seed 3 --obstacles 0.2"
COMMANDS = [
    *(
        f"{command} --shape {shape} --size 4 --seed 3 --braid 0.5"
        for shape in SHAPES
        for command in (
            "generate --format json --terrain",
            "solve -a astar --terrain --json",
            "solve -a flood-fill --json",
            "solve -a iddfs --json",
            "compare --runs 2 -a bfs,greedy --csv",
        )
    ),
    f"generate {FIELD} --format blocks",
    f"solve {FIELD} -a jps --moves 8 --json",
    f"solve {FIELD} -a astar:weight=2 --moves 8 --cut-corners --json",
]
COMMAND_NAMES = "generate solve play race compare lesson edit debug check convert worksheet".split()
COMMAND_NAMES += ["new", "list"]

HOMEWORK = """\
def bfs(grid, start, goal):
    paths, seen = [[start]], {start}
    while paths:
        path = paths.pop(0)
        r, c = path[-1]
        if (r, c) == goal:
            return path
        for a, b in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
            if 0 <= a < len(grid) and 0 <= b < len(grid[0]) and not grid[a][b]:
                if (a, b) not in seen:
                    seen.add((a, b))
                    paths.append([*path, (a, b)])
"""
OWN_RUN = "bfs([[0, 0, 0, 1], [1, 1, 0, 0], [0, 0, 0, 1]], (0, 0), (2, 0))\n"
DEPTH_FIRST = HOMEWORK.replace("pop(0)", "pop()")
FILES = {
    "right.py": HOMEWORK + OWN_RUN,
    "wrong.py": DEPTH_FIRST + OWN_RUN,
    "both.py": HOMEWORK + DEPTH_FIRST.replace("bfs", "dfs"),
    "crash.py": HOMEWORK + OWN_RUN + "1 / 0\n",
    "none.py": "print('hello')\n",
    "ours.py": (STORED / "astar.py").read_text(encoding="utf-8"),
    "room.txt": ".S\n..\n.E\n",
}
JSON_COMMANDS = [
    "debug --json --break 6 right.py",
    "debug --json crash.py",
    *(
        f"check {name} --shortest --json --on room.txt"
        for name in ("right.py", "wrong.py", "both.py", "none.py", "ours.py")
    ),
]


def generated(name):
    size = () if name == "word" else (9, 9)
    made = (
        mazes.generate(generator, *size, seed=1, **NEW_OPTIONS[name]) for generator in GENERATORS
    )
    return " ".join(digest(content(maze)) for maze in made)


def solved(shape):
    maze = mazes.generate("kruskal", 6, 5, seed=2, shape=shape, braid=0.5, terrain=True)
    return " ".join(digest(tuple(mazes.solve(maze, solver))) for solver in SOLVERS)


def keys(data, path=""):
    """The path of each key in some JSON, and the type of what it holds unless that is null."""
    if isinstance(data, dict) and not path.endswith("variables"):  # those are the script's names
        return {path}.union(*(keys(value, f"{path}.{name}") for name, value in data.items()))
    if isinstance(data, list) and data:
        return {path}.union(*(keys(item, f"{path}[]") for item in data))
    kind = "number" if type(data) in (int, float) else type(data).__name__
    return {path} if data in (None, []) else {path, f"{path}: {kind}"}


def json_keys(words, mazes_command):
    for name, text in FILES.items():
        write(name, text)
    return sorted(keys(json.loads(mazes_command(*words.split()).out)))


def table_keys(mazes_command):
    """The columns of `check --csv`, and the keys of its file for Gradescope."""
    write("room.txt", FILES["room.txt"])
    flags = "--csv", "--gradescope", "results.json", "--on", "room.txt"
    out = mazes_command("check", write("right.py", FILES["right.py"]), *flags).out
    with open("results.json") as file:
        return out.splitlines()[0].split(","), sorted(keys(json.load(file)))


def flags(command, mazes_command):
    help_text = mazes_command(command, "--help").out
    return sorted(set(re.findall(r"(?<![\w-])--?[a-z][a-z-]*", help_text)))


def members():
    """What the objects that the library gives out have on them."""
    maze = mazes.Maze(1, 1)
    report = mazes.check(lambda maze, start, goal: maze.neighbors(start) or [start], on=maze)
    objects = {
        "Rng": mazes.Rng(0),
        "Step": mazes.Step(""),
        "Solution": mazes.solve(maze),
        "queue": maze.queue(),
        "heap": maze.heap(),
    }
    found = {name: [m for m in dir(value) if m[0] != "_"] for name, value in objects.items()}
    found["Mark"] = [f"{mark.name}={mark.value}" for mark in mazes.Mark]
    for name, value, documented in [
        ("report", report, ["name", "score", "as_json"]),
        ("player", mazes.animate(maze), ["html", "save", "_repr_html_"]),
    ]:
        found[name] = [member for member in documented if hasattr(value, member)]
    return found


def results(mazes_command):
    return {
        "generators": {name: generated(name) for name in NEW_OPTIONS},
        "solvers": {shape: solved(shape) for shape in SHAPES},
        "commands": {words: mazes_command(*words.split())[:2] for words in COMMANDS},
        "keys": {words: json_keys(words, mazes_command) for words in JSON_COMMANDS},
        "tables": table_keys(mazes_command),
        "flags": {command: flags(command, mazes_command) for command in COMMAND_NAMES},
        "names": arguments(),
        "members": members(),
    }


@pytest.fixture(scope="module")
def released():
    return json.loads((STORED / "released-898d986.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", NEW_OPTIONS)
def test_a_seed_gives_the_same_maze(name, released):
    assert generated(name) == released["generators"][name]


@pytest.mark.parametrize("shape", SHAPES)
def test_a_solver_gives_the_same_result(shape, released):
    assert solved(shape) == released["solvers"][shape]


@pytest.mark.parametrize("words", COMMANDS)
def test_a_command_prints_the_same(words, released, mazes_command):
    assert list(mazes_command(*words.split())[:2]) == released["commands"][words]


@pytest.mark.parametrize("words", JSON_COMMANDS)
def test_json_keeps_its_keys(words, released, mazes_command):
    assert set(released["keys"][words]) - set(json_keys(words, mazes_command)) == set()


def test_a_table_of_marks_keeps_its_columns_and_keys(released, mazes_command):
    (old_columns, old_keys), (columns, new_keys) = released["tables"], table_keys(mazes_command)
    assert columns[: len(old_columns)] == old_columns
    assert set(old_keys) - set(new_keys) == set()


@pytest.mark.parametrize("command", COMMAND_NAMES)
def test_a_command_keeps_its_flags(command, released, mazes_command):
    assert set(released["flags"][command]) - set(flags(command, mazes_command)) == set()


def test_the_public_names_keep_their_arguments(released):
    assert_keeps_arguments(released["names"])


def test_the_library_s_objects_keep_their_members(released):
    today = members()
    for name, before in released["members"].items():
        assert set(before) - set(today[name]) == set()
