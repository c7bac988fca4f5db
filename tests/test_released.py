"""The first promise: what the first release gave, we still give.

stored/released.json holds the results of `results` at b75165e, and is never made again.
"""

import inspect
import json
import zlib
from itertools import product
from pathlib import Path

import pytest

import mazes

STORED = Path(__file__).parent / "stored"
GENERATORS = "dfs prim kruskal wilson aldous-broder hunt-and-kill growing-tree".split()
BY_ROWS = "eller division sidewinder binary-tree".split()
SOLVERS = "bfs dfs backtrack astar dijkstra greedy bidirectional wall-follower tremaux".split()
SOLVERS += ["dead-end-fill"]
OPTIONS = [{}, {"braid": 0.6, "terrain": True, "ends": "random"}, {"braid": 1, "ends": "farthest"}]
MASKED = [{"mask": "heart"}, {"mask": "ring", "braid": 0.5, "terrain": True}]
SIZES = [(1, 1), (1, 6), (13, 9), (24, 31)]
MADE = "--size 9x6 --seed 3 --braid 0.5"
COMMANDS = [
    *(f"generate {MADE} --format {name}" for name in "blocks drivers lines box matrix hex".split()),
    f"generate {MADE} --terrain --format json",
    f"solve {MADE} -g prim",
    f"solve {MADE} -a astar --terrain --json",
    f"solve {MADE} -a tremaux --start 4,2 --goal 0,5 --format lines",
    f"solve {MADE} -a dijkstra --format json",
    f"compare {MADE} --runs 3 -a bfs,astar,dfs --json",
    f"compare {MADE} --runs 3 -a greedy,wall-follower --terrain --csv",
    f"compare {MADE} --runs 2 --generators -a dfs,eller --json",
]


def digest(thing):
    return f"{zlib.crc32(repr(thing).encode()):08x}"


def content(maze):
    return maze.start, maze.goal, [(c, maze.neighbors(c), maze.cost(c)) for c in maze.cells]


def made_by(name, algorithm=None):
    cases = list(product(SIZES, OPTIONS))
    if name in GENERATORS:
        cases += product(SIZES[2:], MASKED)
    return [
        mazes.generate(algorithm or name, *size, seed=seed, **options)
        for seed, (size, options) in enumerate(cases)
    ]


def generated(name, algorithm=None):
    return " ".join(digest(content(maze)) for maze in made_by(name, algorithm))


def solved(name, algorithm=None):
    walled = mazes.generate("prim", 5, 5, seed=1)
    for near in walled.neighbors(walled.goal):
        walled.unlink(walled.goal, near)
    every = [*made_by("kruskal"), walled]
    return " ".join(digest(tuple(mazes.solve(maze, algorithm or name))[1:]) for maze in every)


def narrated(name):
    return digest([str(step) for maze in made_by("dfs") for step in mazes.steps(maze, name)])


def arguments():
    """Each public name, and each name on a maze, with its parameters if it has any."""
    maze = mazes.Maze(1, 1)
    found = {name: getattr(mazes, name) for name in mazes.__all__}
    found |= {f"maze.{name}": getattr(maze, name) for name in dir(maze) if name[0] != "_"}
    signed = {
        name: [str(each.replace(annotation=each.empty)) for each in parameters.values()]
        for name, thing in found.items()
        if (inspect.isroutine(thing) or name in ("Maze", "Rng", "Solution", "Step"))
        and (parameters := inspect.signature(thing).parameters)
    }
    return dict.fromkeys(found, ()) | signed


def results(mazes_command):
    return {
        "generators": {name: generated(name) for name in GENERATORS + BY_ROWS},
        "solvers": {name: solved(name) for name in SOLVERS},
        "steps": {name: narrated(name) for name in SOLVERS},
        "commands": {words: mazes_command(*words.split())[:2] for words in COMMANDS},
        "names": arguments(),
    }


@pytest.fixture(scope="module")
def released():
    return json.loads((STORED / "released.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", GENERATORS + BY_ROWS)
def test_a_seed_gives_the_same_maze(name, released):
    assert generated(name) == released["generators"][name]


@pytest.mark.parametrize("name", SOLVERS)
def test_a_solver_gives_the_same_result_by_the_same_steps(name, released):
    assert solved(name) == released["solvers"][name]
    assert narrated(name) == released["steps"][name]


@pytest.mark.parametrize("words", COMMANDS)
def test_a_command_prints_the_same(words, released, mazes_command):
    assert list(mazes_command(*words.split())[:2]) == released["commands"][words]


def assert_keeps_arguments(names):
    today = arguments()
    for name, before in names.items():
        assert list(today[name][: len(before)]) == before
        assert all("=" in added for added in today[name][len(before) :])


def test_the_public_names_keep_their_arguments(released):
    assert_keeps_arguments(released["names"])
    assert len(mazes.Solution._fields) == 7


@pytest.mark.parametrize("name", ["astar", "wall-follower", "kruskal"])
def test_a_copy_of_a_released_algorithm_runs_as_a_user_s_file(name, released):
    copy = STORED / f"{name.replace('-', '_')}.py"
    if name in SOLVERS:
        assert solved(name, copy) == released["solvers"][name]
    else:
        assert generated(name, copy) == released["generators"][name]
