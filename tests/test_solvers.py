import ast
import re
from functools import cache
from itertools import pairwise

import networkx as nx
import pytest

import mazes
from mazes.core import bitmaps
from mazes.render import listing
from mazes.render.palette import Display
from mazes.render.text import Area, Frame
from mazes.running import catalog
from mazes.solvers import AUTOMATIC
from mazes.tui.widgets import code
from tests.helpers import fewest_moves, graph, is_route, least_cost, parse, varied

SHORTEST = ("bfs", "bidirectional", "dead-end-fill", "iddfs")
CHEAPEST = ("dijkstra", "astar")


@cache
def cases():
    return [(maze, fewest_moves(maze), least_cost(maze)) for maze in map(varied, range(150))]


def test_the_cases_hold_every_kind():
    assert sum(moves is None for _, moves, _ in cases()) > 10
    assert sum(moves == 0 for _, moves, _ in cases()) > 10
    assert sum(moves != cost for _, moves, cost in cases()) > 10


@pytest.mark.parametrize("name", [name for name in AUTOMATIC if name != "jps"])
def test_finds_a_route_just_when_there_is_one(name):
    for maze, moves, cost in cases():
        before = maze.copy()
        solution = mazes.solve(maze, name)
        assert maze == before
        if solution.outcome == "gave up":
            assert name == "wall-follower"
        elif moves is None:
            assert solution[1:5] == ("no path", None, None, None)
        else:
            assert is_route(maze, solution.path)
            assert solution.moves == len(solution.path) - 1
            assert solution.cost == sum(map(maze.cost, solution.path[1:]))
            assert solution.moves == moves or name not in SHORTEST
            assert solution.cost == cost or name not in CHEAPEST


def test_the_wall_follower_solves_every_perfect_maze():
    for seed in range(30):
        maze = mazes.generate("kruskal", 7, 6, seed=seed, ends="random")
        assert mazes.solve(maze, "wall-follower").moves == fewest_moves(maze)


def test_the_wall_follower_gives_up_on_an_island():
    assert mazes.solve(bitmaps.room(5, 5), "wall-follower", goal=(2, 2)).outcome == "gave up"


@pytest.mark.parametrize("name", ["wall-follower", "tremaux", "backtrack"])
def test_a_walker_never_jumps(name):
    maze = mazes.generate("prim", 9, 9, seed=1, braid=0.3)
    walk = [step.at for step in mazes.steps(maze, name) if step.mark != mazes.Mark.PATH]
    jumps = [(a, b) for a, b in pairwise(walk) if a != b and b not in maze.neighbors(a)]
    if name == "backtrack":  # it turns round in the junction without a step of its own
        jumps = [(a, b) for a, b in jumps if not {*maze.neighbors(a)} & {*maze.neighbors(b)}]
    assert len(walk) > 30
    assert jumps == []


def test_recursion_has_no_depth_limit():
    solution = mazes.solve(bitmaps.room(5000, 1), "backtrack")
    assert (solution.moves, solution.peak_frontier) == (4999, 5000)


def test_expanded_counts_each_cell_once():
    maze = parse("#######\n#S   E#\n# #####\n#######")
    assert mazes.solve(maze, "bfs")[-2:] == (5, 2)
    assert mazes.solve(maze, "astar").expanded == 4


def test_bfs_expands_all_that_is_nearer_than_the_goal_and_nothing_farther():
    maze = mazes.generate("prim", 12, 12, seed=4, braid=0.5, ends="random")
    far = nx.shortest_path_length(graph(maze), maze.start)
    nearer, level = (sum(d < far[maze.goal] + n for d in far.values()) for n in (0, 1))
    assert nearer <= mazes.solve(maze).expanded < level


def test_astar_goes_straight_across_an_open_room():
    assert mazes.solve(bitmaps.room(20, 20), "astar").expanded == 38


@pytest.mark.parametrize("kind", ["solver", "generator"])
def test_every_algorithm_is_explained_and_fits_the_code_panel(kind):
    for name in catalog.TITLES[kind]:
        algorithm = catalog.find(kind, name)
        lines = listing.of_algorithm(algorithm).lines
        assert len(algorithm.explanation) >= 4
        panel = code.Code(listing.of_algorithm(algorithm))
        rows = panel.draw(Frame(200, 99, Display()), Area(0, 0, code.WIDTH, 99), 0)
        assert rows == len(lines) <= 90, name
        shown = "\n".join(line.text for line in lines)
        ast.parse(shown)  # so no branch is left empty when its steps are hidden
        assert lines[0].text.endswith("):") and not re.search(r"\bpass\b|->|: Parents", shown)


def test_a_panel_shows_a_signature_on_one_line_with_its_defaults():
    first = listing.of_algorithm(catalog.find("solver", "astar")).lines[0]
    assert first.text == 'def solve(maze, start, goal, heuristic="auto", weight=1):'
