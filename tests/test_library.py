import ast
import doctest
import re
import subprocess
import sys
from collections import Counter

import pytest

import mazes
from mazes.recognise import edges, forms, graph_forms, scorer, sides, values
from mazes.tui.destinations import To
from mazes.tui.main import opener
from tests.helpers import ROOT, child_environment


def test_importing_it_loads_neither_curses_nor_pillow():
    code = (
        "import mazes, sys; mazes.save(mazes.generate(), 'a.svg'); mazes.load; print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], env=child_environment()).split()
    assert b"mazes.formats.svg" in loaded
    assert not {b"curses", b"PIL"} & set(loaded)


@pytest.mark.parametrize(
    "module", [mazes, mazes.core.step, edges, forms, graph_forms, scorer, sides, values]
)
def test_the_examples_in_docstrings_run(module):
    failed, tried = doctest.testmod(module)
    assert tried and not failed


def imports():
    for path in (ROOT / "mazes").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                for alias in node.names:
                    yield path.relative_to(ROOT / "mazes").with_suffix(""), prefix + alias.name


def test_an_algorithm_imports_only_the_public_names():
    ours = [(path, name) for path, name in imports() if name.startswith("mazes.")]
    used = {name for path, name in ours if path.parts[0] in ("generators", "solvers")}
    for_graphs = {"core.errors.Cycle", "core.network.Vertex", "generators.kruskal.UnionFind"}
    assert used and used <= {f"mazes.{name}" for name in {*mazes.__all__, *for_graphs}}


def test_no_two_types_have_one_name():
    names = Counter()
    for path in (ROOT / "mazes").rglob("*.py"):
        for node in ast.parse(path.read_text(encoding="utf-8")).body:
            match node:
                case ast.ClassDef(name) | ast.Assign([ast.Name(name)]):
                    names[name] += bool(re.match("_?[A-Z][a-z]", name))
    assert [name for name, times in names.items() if times > 1] == []


def test_each_screen_that_can_be_asked_for_can_be_opened():
    assert all(callable(opener(destination)) for destination in To)


def test_one_file_imports_curses():
    assert {path.as_posix() for path, name in imports() if name == "curses"} == {"tui/terminal"}


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: mazes.generate("dfs", 0, 5), "smallest is 1x1"),
        (lambda: mazes.generate("dfs", 4097, 4096), "past the limit"),
        (lambda: mazes.generate("prime"), "Choose from: dfs, prim"),
        (lambda: mazes.generate(braid=2), "from 0 to 1"),
        (lambda: mazes.generate(ends="middle"), "corners, random"),
        (lambda: mazes.generate(mask="star"), "circle"),
        (lambda: mazes.solve(mazes.Maze(2, 2), "manual"), "needs a person"),
        (lambda: mazes.solve(mazes.Maze(2, 2), goal=(2, 0)), "goal 2,0 is outside"),
        (lambda: mazes.Maze(2, 2).neighbors((-1, 0)), "outside"),
        (lambda: mazes.Maze(2, 2).link((0, 0), (1, 1)), "not adjacent"),
        (lambda: mazes.Maze(2, 2).link((1, 0), (2, 0)), "not adjacent"),
        (lambda: mazes.load("missing.txt"), "Can't read missing.txt"),
        (lambda: mazes.save(mazes.Maze(2, 2), "a.docx"), "extension"),
    ],
)
def test_a_mistake_is_a_maze_error_that_explains(call, words):
    with pytest.raises(mazes.MazeError, match=words):
        call()


def test_a_route_between_other_ends_is_saved_with_them():
    maze = mazes.generate(seed=1)
    mazes.save(maze, "m.json", mazes.solve(maze, start=(3, 3)))
    assert (mazes.load("m.json").start, maze.start) == ((3, 3), (0, 0))


def test_parents_in_a_circle_are_an_error_and_not_a_hang():
    with pytest.raises(ValueError, match="circle"):
        mazes.path_to((0, 0), {(0, 0): (0, 1), (0, 1): (0, 0)})
