"""Expressions, and breakpoints with conditions: they read the trace, and agree with Python."""

import json

import pytest

from mazes.core.errors import MazeError
from mazes.debugger.expressions import Expression
from mazes.debugger.trace.cursor import TraceCursor
from mazes.debugger.trace.stand_ins import Unknown
from tests.debugger.test_trace import record
from tests.helpers import write

VALUES = """\
import enum, math, numpy
from collections import Counter, deque, namedtuple
from dataclasses import dataclass
@dataclass(frozen=True)
class Point:
    x: int
    y: int
@dataclass(eq=False)
class Twin:
    _cursor: int
class Tile(enum.IntEnum):
    WALL = 1
class Node:
    def __init__(self, cell, parent=None):
        self.cell, self.parent = cell, parent
class Alike(Node):
    def __eq__(self, other):
        return self.cell == other.cell
LIMIT, n, late = 30, "a global", "not the local"
def f(n):
    dist, seen = {(0, 0): 0, (0, 1): 5, "far": math.inf}, {(0, 0), frozenset([1])}
    queue, grid, table = deque([(5, (0, 1))]), [[0, 1], [2, 3]], numpy.array([[1, 2], [3, 4]])
    root, pair, text = Node((0, 0)), namedtuple("P", "a b")(1, [2]), ""
    node, points, point = Node((0, 1), root), {Point(1, 2): "here"}, Point(1, 2)
    one, other, row, keys = Alike(1), Alike(1), grid[0], frozenset([1])
    twins, tile, counts = [Twin(1), Twin(1)], Tile.WALL, Counter("aab")
    for _ in range(800):
        text += "ab"
    for each in EXPRESSIONS:
        print(repr(eval(each, globals() | locals())))
    if not n: late = 0
f(7)
"""
AGREED = [
    *("n * 2 + LIMIT", "len(queue)", "queue[0][1] in dist", "(9, 9) not in seen", "dist[0, 1]"),
    *(
        "dist.get((4, 4), -1)",
        "dist['far'] == math.inf",
        "grid[-1][:1]",
        "grid == [[0, 1], [2, 3]]",
    ),
    *("node.parent.cell", "node.parent is root", "node is not root", "node in [root]", "pair.b"),
    *("point in points", "points[point]", "row is grid[0]", "row is grid[1]", "row + [4]"),
    *("sorted(v for v in dist.values() if v < LIMIT)", "max(map_ for map_, _ in queue)"),
    *("int(table[1, 0])", "keys in seen", "len(seen - {(0, 0)})", "len(text)", "text[-3:]"),
    *("twins[0] == twins[1]", "twins[0]._cursor", "tile.value", "tile.name", "counts['z']"),
]
REFUSED = {
    "queue.pop()": "only read",
    "f(1)": "never run again",
    "one == other": "its own __eq__",
    "node.cost": "no recorded attribute cost, only cell, parent",
    "dist[7]": "KeyError: 7",
    "numpy.sum(table)": "not recorded",
    "table == 1": "only an item or a row",
    "missing": "missing has no value here",
    "tile == 1": "compare its .value",
    "late": "late has no value here",
    "1 << 10**12": "too large",
    "[0 for a in text for b in text for c in text]": "too large",
    "9 ** 9 ** 9": "too large",
    "[0] * 10**12": "too large",
    "sum(range(10**12))": "too large",
}


def test_an_expression_has_the_value_that_python_gives_it_or_says_why_not():
    session = record(f"EXPRESSIONS = {AGREED!r}\n{VALUES}")
    cursor = TraceCursor(session.trace)
    cursor.seek(session.trace.steps - 4)
    assert [Expression(text).shown(cursor) for text in AGREED] == session.output.splitlines()
    for text, words in REFUSED.items():
        with pytest.raises(Unknown, match=words):
            Expression(text).shown(cursor)


@pytest.mark.parametrize("text", ["", "a = 1", "a >", "(a := 1)", "a.__class__", "a\0", "(" * 999])
def test_what_is_no_expression_or_would_change_something_is_refused(text):
    with pytest.raises(MazeError):
        Expression(text)


LOOP = """\
open("runs", "a").write("x")
best = {}
for cost in range(5):
    best[cost] = cost * 10
"""


def test_a_break_stops_only_where_its_condition_is_true(mazes_command):
    def stops(*breaks):
        flags = [word for text in breaks for word in ("--break", text)]
        ran = mazes_command("debug", *flags, write("loop.py", LOOP))
        return [stop["variables"]["cost"] for stop in json.loads(ran.out)["stops"]], ran.err

    assert stops("4 if cost > 2", "4, if len(best) == 1") == (["1", "3", "4"], "")
    costs, remark = stops("4 if best[cost - 1] < 20")
    assert costs == ["1", "2"] and "failed 1 time: KeyError: -1" in remark
    with open("runs") as runs:
        assert runs.read() == "xx"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("4 if cots > 2", "no variable cots"),
        ("4 if cost = 2", "use =="),
        ("4 if", "condition is missing"),
        ("4 if open('x')", "open can't be used"),
        ("4 if inner", "inner is not a variable at line 4"),
        ("cost > 2", "needs a line"),
        ("0", "nothing to stop at"),
        ("2 if cost > 2", "never worked: cost has no value here"),
    ],
)
def test_a_bad_break_gets_a_message(text, words, mazes_command):
    script = write("loop.py", f"{LOOP}def f(inner):\n    pass")
    ran = mazes_command("debug", "--break", text, script)
    assert ran.status and words in ran.err and not ran.out
