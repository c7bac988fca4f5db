"""Which parts of a solver's output are taken for its answer, and how it is called."""

import csv

import pytest

import mazes
from mazes.running.conventions.convention import describe
from mazes.running.conventions.functions import own_calls
from mazes.running.conventions.solvers import NoConvention, learn
from mazes.user_code.script import Script
from tests.checker.scripts import BFS, DIJKSTRA, OWN_RUN
from tests.debugger.lost_scripts import SCRIPTS, planted
from tests.helpers import ROOT, write
from tests.mistakes import edit

ROUTE, MOVES = "returns the route's cells", "returns a length in moves"
DRAWN = "[['*' if (a, b) in {} else '.' for b in range(len(grid[0]))] for a in range(len(grid))]"


def ending_in(found, stuck="return None", before="pass"):
    """A breadth-first search that counts its `takes`, and lists the cells in their `turn`."""
    source = edit(BFS, "    while waiting:", "    takes, turn = 0, []\n    while waiting:")
    source = edit(source, "path[-1]\n", "path[-1]\n        takes += 1; turn.append((r, c))\n")
    source = edit(source, "return None", f"{before.replace('path', '[]')}; {stuck}")
    return edit(source, "return path", f"{before}; {found}") + OWN_RUN


def convention_of(source):
    [solver] = learn(Script(write("work.py", source)))
    return solver.convention


# The name of a case, then: its endings, what is judged, and words of the doubt if there is one.
OUTPUTS = {
    "both": (["return path, len(path) - 1"], f"{ROUTE}, and {MOVES}", ""),
    "in a dict": (["return {'way': path, 'n': len(path) - 1}"], f"{ROUTE}, and {MOVES}", ""),
    "a printed length": (
        ["print('Looked at', takes, 'cells; it is', len(path) - 1, 'moves'); return path"],
        f"{ROUTE}, and prints a length in moves",
        "",
    ),
    "a wrong length": (["return path, length", "return None", "length = takes"], "length in", ""),
    "one that is at times too small": (
        ["return path, n", "return None", "n = len(path) - 1 - (r < start[0])"],
        f"{ROUTE}, and {MOVES}",
        "",
    ),
    "named as work": (["return path, explored", "return None", "explored = takes"], ROUTE, ""),
    "given when stuck": (["return path, takes", "return None, takes"], ROUTE, ""),
    "a constant": (["return path, 200"], ROUTE, ""),
    "a fraction": (["return path, takes / 7"], ROUTE, ""),
    "an unclear number": (["return path, takes"], ROUTE, "“takes”, which is 23 for a route of 18"),
    "unclear words": (["print('In', takes, 'steps'); return path"], ROUTE, "prints the number"),
    "other words": (["print('Bravo', takes); return path"], ROUTE, ""),
    "a cost in other units": (
        ["return path, cost", "return None", "cost = 3 * len(path)"],
        ROUTE,
        "“cost”",
    ),
    "visits as the route": (["return turn, len(path) - 1"], f"{ROUTE}, and {MOVES}", ""),
    "visits as a record": (["return turn, len(path) - 1", "return turn, -1"], MOVES, ""),
    "visits beside the route": (["return turn, path"], ROUTE, ""),
    "visits as either": (
        ["return visited, len(path) - 1", "return None", "visited = turn"],
        MOVES,
        "“visited” is like a route",
    ),
    "printed visits": (["print('Visited:', turn); return len(path) - 1"], MOVES, ""),
    "a caption": (["print('Path from', start, 'to', goal); return len(path) - 1"], MOVES, ""),
    "a wrong printed route": (["print(turn); return True"], "prints the route's cells", ""),
    "a route in the walls": (
        ["return [(r + 1, c + 1) for r, c in path], len(path) - 1"],
        MOVES,
        "is like a route",
    ),
    "other letters": (["return 'L' * len(path), len(path) - 1"], MOVES, "like a route"),
    "the size of a table": (
        ["return path, len(dist)", "return None", "dist = seen"],
        ROUTE,
        "“len",
    ),
    "another length": (["print('Open list length:', takes); return path"], ROUTE, ""),
    "a length in nodes": (
        ["print('Path length in nodes:', takes); return path"],
        f"{ROUTE}, and prints a length in cells",
        "",
    ),
    "words in another script": (["print('访问', takes); return path"], ROUTE, ""),
    "a cost of ten a move": (
        ["return path, cost", "return None", "cost = 10 * len(path) - 10"],
        ROUTE,
        "",
    ),
    "a second route": (["print('Path:', turn); return path"], ROUTE, "what it prints is like"),
    "a second length": (["print('Length:', takes); return len(path) - 1"], MOVES, "the number 23"),
    "visits drawn as the route": (
        [f"print(*{DRAWN.format('turn')}, sep='\\n'); return True", "return False"],
        "returns yes or no",
        "what it prints is like",
    ),
    "visits drawn beside a length": (
        ["return drawn, len(path) - 1", "return None", f"drawn = {DRAWN.format('turn')}"],
        MOVES,
        "is like a route",
    ),
    "a drawing with gaps": (
        ["return drawn, len(path) - 1", "return None", f"drawn = {DRAWN.format('path[::2]')}"],
        MOVES,
        "is like a route",
    ),
    "printed visits alone": (
        ["print('Visited:', turn); print('Solved'); return", "print('Stuck')"],
        "prints a message for yes or no",
        "",
    ),
    "the maze printed": (
        ["print(*grid, sep='\\n'); return True", "return False"],
        "returns yes or no",
        "",
    ),
    "yes, and a printed length": (
        ["print('Moves:', len(path) - 1); return True", "return False"],
        "prints a length in moves",
        "",
    ),
}


@pytest.mark.parametrize("name", OUTPUTS)
def test_the_answer_is_told_from_the_rest_of_the_output(name):
    endings, judged, doubt = OUTPUTS[name]
    convention = convention_of(ending_in(*endings))
    answer = describe(convention).rpartition("; it ")[2]
    assert answer == judged or (judged == "length in" and judged in answer)
    assert doubt in convention.doubt and bool(doubt) == bool(convention.doubt)


def test_what_only_counts_its_work_is_no_solver_and_is_said_to_have_been_called():
    with pytest.raises(NoConvention, match="bfs was called, but"):
        convention_of(ending_in("return expanded", "return -1", "expanded = takes"))


def test_several_functions_that_are_no_solvers_are_spoken_of_in_the_plural():
    source = ending_in("return expanded", "return -1", "expanded = takes")
    with pytest.raises(NoConvention, match=r"^bfs and other were called, .* them\. They may be"):
        convention_of(source + source.replace("bfs", "other"))


def test_a_constructor_with_no_named_parameter_does_not_end_the_scripts_own_run():
    script = Script(write("work.py", "class Note:\n    def __init__(*parts): pass\nNote()\n"))
    assert own_calls(script, []) == ({}, None)


def checked(source, rows=(".S", "..", ".E"), **flags):
    return mazes.check(write("work.py", source), on=mazes.from_grid(list(rows)), **flags).as_json()


def test_a_doubt_stops_a_pass_but_not_a_fail():
    unclear = ending_in("return path, takes")
    assert checked(unclear)["verdict"] == "none"
    assert checked(edit(unclear, "popleft()", "pop()"), shortest=True)["verdict"] == "fail"


@pytest.mark.parametrize("demand", ["shortest", "cheapest"])
def test_yes_or_no_passes_only_if_nothing_more_is_demanded(demand):
    source = ending_in("return True", "return False")
    report = checked(source, **{demand: True})
    assert (checked(source)["verdict"], report["verdict"], report["points"]) == (
        "pass",
        "none",
        None,
    )
    assert f"yes or no could be read from its answer, so --{demand} could not" in report["reason"]


def test_yes_with_no_route_to_show_is_wrong():
    source = ending_in("print(path) if len(grid[0]) != 30 else 0; return True", "return False")
    assert "is not the route's cells" in checked(source, ["S" + "." * 28 + "E"])["reason"]


@pytest.mark.parametrize(
    ("found", "stuck", "rows", "words"),
    [
        (
            "path, len(path) if len(path) < 30 else None",
            "None",
            "S" + "." * 28 + "E",
            "with a length",
        ),
        ("path, len(path)", "[], 7 * (takes == 28)", "S" + "." * 27 + "#E", "but there is none"),
    ],
    ids=["no length", "no route"],
)
def test_a_route_and_its_length_come_together(found, stuck, rows, words):
    assert words in checked(ending_in(f"return {found}", f"return {stuck}"), [rows])["reason"]


def test_a_helper_that_says_yes_or_no_does_not_cost_a_file_its_verdict():
    helper = ending_in("return True", "return False").replace("bfs", "can_reach")
    report = checked(helper + BFS + OWN_RUN, shortest=True)
    assert (report["points"], len(report["solvers"])) == (10, 2)


@pytest.mark.parametrize(
    ("costs", "cost"),
    [("{(0, 1): 9}", "costs.get((a, b), 1)"), ("[[1, 9, 1, 2], [1] * 4, [1] * 4]", "costs[a][b]")],
)
def test_costs_beside_the_grid_neither_fail_a_solver_nor_go_unmentioned(costs, cost):
    source = f"costs = {costs}\n" + edit(DIJKSTRA, "cost + grid[a][b]", f"cost + {cost}")
    source += "cheapest([[1, 1, 1, 0], [0, 0, 1, 0], [1, 1, 1, 1]], (0, 0), (2, 3))"
    rows = ["S..E", "...."]
    assert checked(source, rows, shortest=True)["verdict"] == "pass"
    assert "could not be varied" in checked(source, rows, cheapest=True)["reason"]


def test_a_cost_is_judged_rather_than_the_steps_beside_it():
    source = edit(DIJKSTRA, "return path", "steps = len(path) - 1; return steps, cost")
    source += "cheapest([[1, 3, 1], [1, 0, 5], [4, 2, 1]], (0, 0), (2, 2))"
    assert convention_of(source).reading.source == "$returned[1]"


@pytest.mark.parametrize(
    ("stuck", "verdict"),
    [
        ("raise ValueError('no route')", "pass"),
        ("raise RuntimeError('no route')", "pass"),
        ("raise 'no route'", "fail"),
        ("raise", "fail"),
        ("raise NotImplementedError", "fail"),
        ("raise KeyboardInterrupt", "none"),
    ],
)
def test_only_an_exception_that_was_meant_says_that_there_is_no_route(stuck, verdict):
    assert checked(ending_in("return path", stuck), ["S#E"])["verdict"] == verdict


def test_a_search_that_crashes_on_its_own_maze_fails():
    report = checked(edit(BFS, "seen.add", "seen.append") + OWN_RUN)
    assert (report["verdict"], report["points"]) == ("fail", 0)
    assert "crashes on its own maze" in report["reason"] and "AttributeError" in report["reason"]
    assert (
        checked(edit(BFS, "    while", "    import nonesuch\n    while") + OWN_RUN)["verdict"]
        == "none"
    )


def test_a_crash_in_what_only_draws_the_maze_is_no_verdict_on_the_search():
    source = "def show(grid):\n    for row in grid:\n        row.nonesuch\n"
    assert checked(source + "show([[0, 1, 0], [0, 0, 0]])")["verdict"] == "none"


def test_python_that_only_the_compiler_refuses_fails():
    assert "'return' outside function" in checked(BFS + "return")["reason"]


@pytest.mark.parametrize(
    ("is_floor", "own_maze", "words"),
    [
        ("!= 1", "[[0, 0]], (0, 0), (0, 1)", "1 is wall and 0 is floor"),
        ("!= 1", "[[0, 1], [0, 0]], (0, 0), (1, 1)", "1 is wall and 0 is floor"),
        ("== 1", "[[1] * 4] * 4, (0, 0), (3, 3)", "0 is wall and 1 is floor"),
        ("!= -1", "[[0], [0]], (0, 0), (1, 0)", "-1 is wall"),
        ("in '.SE'", "['E.', '..', 'S.'], (2, 0), (0, 0)", "'.' is floor"),
        ("!= 'X'", "['...', '...'], (0, 0), (1, 2)", "'X' is wall"),
    ],
)
def test_the_wall_is_found_by_trial_if_its_own_maze_does_not_show_it(is_floor, own_maze, words):
    assert words in describe(convention_of(edit(BFS, "!= 1", is_floor) + f"bfs({own_maze})"))


FROM_ONE = edit(
    BFS,
    "0 <= a < len(grid) and 0 <= b < len(grid[0]) and grid[a][b]",
    "0 < a <= len(grid) and 0 < b <= len(grid[0]) and grid[a - 1][b - 1]",
)


@pytest.mark.parametrize("own_run", ["", edit(OWN_RUN, "(0, 0), (2, 3)", "(1, 1), (3, 4)")])
def test_cells_may_be_counted_from_one_and_are_shown_so(own_run):
    assert checked(FROM_ONE + own_run, shortest=True)["verdict"] == "pass"
    wrong = write("stack.py", edit(FROM_ONE, "popleft()", "pop()") + own_run)
    said = repr(mazes.check(wrong, shortest=True, on=mazes.from_grid([".S", "..", ".E"])))
    assert "counted from 1" in said and "A right route is [(1, 2), (2, 2), (3, 2)]" in said


def test_one_global_for_both_sides_means_square_mazes():
    source = edit(edit(BFS, "len(grid[0])", "N"), "len(grid)", "N")
    own_run = "N = 3\nbfs([[0, 1, 0], [0, 1, 0], [0, 0, 0]], (0, 0), (0, 2))"
    assert convention_of(source + own_run).setting.square


def test_a_function_is_found_inside_decorators_that_hide_it():
    decorator = "def timed(f):\n    def inner(*a):\n        return f(*a)\n    return inner\n"
    source = decorator + edit(BFS, "def bfs", "@timed\n@timed\ndef bfs")
    assert convention_of(source).function == convention_of(source + OWN_RUN).function == "bfs"


def test_a_solver_that_mostly_recurses_for_ever_fails_for_that():
    source = """
def walk(grid, r, c):
    if not (0 <= r < len(grid) and 0 <= c < len(grid[0])) or grid[r][c]:
        return False
    return (r, c) == (len(grid) - 1, len(grid[0]) - 1) or any(
        walk(grid, *near) for near in [(r + 1, c), (r, c + 1), (r - 1, c)]
    )
walk([[0, 0, 1], [1, 0, 1], [1, 0, 0]], 0, 0)
"""
    report = checked(source, ["S..", ".#.", "##E"])
    assert "RecursionError" in report["reason"] and report["convention"]["moves"] == 4


def test_solve_takes_a_function_with_a_grid_of_its_own():
    exec(compile(BFS, "<homework>", "exec"), names := {})
    maze = mazes.generate("dfs", 5, 4, seed=1)
    assert mazes.solve(maze, names["bfs"]).path == mazes.solve(maze).path
    exec(compile(edit(BFS, "return path", "return len(path)"), "<homework>", "exec"), names)
    with pytest.raises(mazes.MazeError, match="gives a length in cells, and no route"):
        mazes.solve(maze, names["bfs"])


def test_solve_calls_a_function_for_our_maze_only_once():
    source = """
def neighbors(maze, cell):
    return maze.neighbors(cell)
def step(maze, start, goal):
    note(1)
    for near in neighbors(maze, start):
        return [start, near]
"""
    exec(source, names := {"note": (calls := []).append})
    assert mazes.solve(mazes.from_grid(["SE"]), names["step"]).moves == 1 and calls == [1]


SAMPLES = ROOT.parent / "shared/homework/verdicts"


@pytest.mark.skipif(not SAMPLES.is_dir(), reason="there are no samples beside the project")
def test_each_sample_gets_a_verdict_that_is_allowed():
    table = (SAMPLES / "expected.tsv").read_text(encoding="utf-8").splitlines()
    for row in csv.DictReader(table, delimiter="\t"):
        if not row["file"].startswith(("turn-costs", "eats", "clears", "no-visited")):
            flags = {flag[2:]: True for flag in row["flags"].split() if flag != "-"}
            verdict = mazes.check(SAMPLES / row["file"], **flags).as_json()["verdict"]
            assert verdict in row["verdict"].split(","), row["file"]


def test_a_solver_does_not_pass_on_mazes_that_all_have_no_route():
    source = planted(SCRIPTS["recursion", None], "returns at once")[0]
    assert mazes.check(write("hw.py", source)).as_json()["verdict"] in ("fail", "none")
