"""The recording is true, both ways, and the script runs as it would without us."""

import json
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

from mazes.debugger import stepping, why
from mazes.debugger.breakpoints import Breakpoint, Stops
from mazes.debugger.session import Session
from mazes.debugger.trace.cursor import TraceCursor
from mazes.debugger.trace.describe import whole
from mazes.debugger.trace.events import EXTRA
from mazes.debugger.trace.programs import ScriptProgram
from tests.debugger import programs
from tests.helpers import write


def record(text, *args, **limits):
    with Session(ScriptProgram(write("script.py", text), args), **limits) as session:
        session.wait()
    return session


def plainly(*args):
    return subprocess.check_output([sys.executable, "script.py", *args], text=True)


def test_every_variable_at_every_line_is_what_settrace_saw_both_ways():
    text = programs.program(seed=1, functions=4, statements=70)
    trace = record(text).trace
    cursor = TraceCursor(trace)

    def look(step):
        cursor.seek(step)
        values = cursor.state.variables(cursor.stack[-1]).items()
        names = {name: programs.recorded_shape(cursor.state, value) for name, value in values}
        return [(frame.function, frame.line) for frame in cursor.stack], names

    def in_a_class_body(stack):  # where Python has lines and names of its own
        function, line = stack[-1]
        return function in ("Box", "Key", "Slim") or (function == "<module>" and line <= 22)

    steps = [step for step, place in enumerate(trace.places(0)) if place < EXTRA]
    forwards = list(map(look, steps))
    seen = programs.traced(text, str(Path("script.py").absolute()))
    assert len(seen) > 1000
    assert [each for each in forwards if not in_a_class_body(each[0])] == [
        each for each in seen if not in_a_class_body(each[0])
    ]
    assert list(map(look, reversed(steps))) == forwards[::-1]


def test_a_deep_heap_is_in_python_s_own_order_both_ways():
    session = record(
        "import heapq\nheap = []\nfor n in range(80):\n"
        "    heapq.heappush(heap, n * 37 % 41) if n < 40 else heapq.heappop(heap)\n"
        "    print(heap)\n"
    )
    cursor = TraceCursor(session.trace)

    def heap_at(step):
        cursor.seek(step)
        return whole(cursor.state, cursor.state.variables(cursor.stack[-1])["heap"])

    steps = [step for step, line in enumerate(session.trace.places(0)) if line == 5]
    assert list(map(heap_at, steps)) == session.output.splitlines()
    assert list(map(heap_at, reversed(steps))) == session.output.splitlines()[::-1]


def test_a_script_recurses_just_as_deep_as_without_us():
    session = record("""\
import sys
def down(n):
    global deepest
    deepest = n
    down(n + 1)
for limit in sys.getrecursionlimit(), 3000:
    sys.setrecursionlimit(limit)
    try:
        down(1)
    except RecursionError:
        print(deepest)
""")
    assert session.output == plainly() == "999\n2999\n"


@pytest.mark.skipif(not find_spec("test") or not find_spec("test.test_scope"), reason="not here")
def test_the_standard_librarys_tests_give_the_same_results():
    for name in "scope", "named_expressions":
        write(f"own_{name}.py", Path(find_spec(f"test.test_{name}").origin).read_text("utf-8"))
    session = record("""\
import io, unittest, own_scope, own_named_expressions
for module in own_scope, own_named_expressions:
    tests = unittest.defaultTestLoader.loadTestsFromModule(module)
    result = unittest.TextTestRunner(io.StringIO()).run(tests)
    print(result.testsRun, [str(test) for test, _ in result.failures + result.errors])
""")
    assert session.output == plainly()
    assert len(session.trace.sources) == 3 and session.ending.lines > 1000


STEPS = """\
def double(items):
    items.append(len(items))
    return [2 * each for each in items]
a = []
b = double(a)
print("one")
breakpoint()
c = double(a)
print([1 / n for n in c])
"""


def test_stepping_output_changes_and_why():
    session = record(STEPS)
    cursor = TraceCursor(session.trace)

    def at(*lines):
        return Stops(((0, line), Breakpoint(line)) for line in lines)

    def go(move):
        list(move)
        return cursor.line

    assert go(stepping.to_breakpoint(cursor, 1, at(5))) == 5
    assert go(stepping.over(cursor, 1)) == 6
    assert [each.name for each in cursor.variables() if each.changed] == ["b"]
    assert cursor.output() == ""
    assert go(stepping.to_breakpoint(cursor, 1, at())) == 8
    assert cursor.output() == "one\n"
    assert go(stepping.to_breakpoint(cursor, -1, at(3))) == 3
    assert go(stepping.out(cursor, -1)) == 5

    cursor.seek(session.ending.step)
    assert (cursor.line, cursor.raised) == (9, "ZeroDivisionError: division by zero")
    assert {each.name: each.text for each in cursor.variables()}["n"] == "0"
    reasons = filter(None, why.of_variable(cursor, cursor.stack[0], "a"))
    assert [(each.line, each.text) for each in reasons] == [
        (4, "a = []"),
        (2, "added 0 to a"),
        (2, "added 1 to a"),
    ]


def test_stops_show_variables_as_repr_gives_them(mazes_command):
    text = """\
from collections import defaultdict, deque, namedtuple
class Point:
    def __init__(self, x):
        self.x = x
    def __repr__(self):
        return f"P{self.x}"
def f(a, b, c, d, e, g):
    a.x += 1
    print(repr({name: repr(value) for name, value in locals().items()}))
f(Point(1), {(1, 2), (0, 5)}, deque([[]], 3), defaultdict(list), namedtuple("N", "n")(1), ("x",))
"""
    status, out, _ = mazes_command("debug", "--break", 9, write("script.py", text))
    result = json.loads(out)
    assert status == 0
    variables = eval(result["output"])
    assert result["stops"] == [
        {"line": 9, "function": "f", "variables": variables, "passages": None}
    ]


@pytest.mark.parametrize(
    ("text", "status", "words"),
    [
        ("n = 0\nwhile True:\n  for i in 1, 2:\n    print(n)", "stopped", "while loop on line 2"),
        ("x = 1\nx = [0] * 2**60", "stopped", "on line 2. It ran out of memory"),
        ("import sys\nsys.exit(3)", "error", "exited with status 3 on line 2"),
        ("import os\nos._exit(0)", "finished", "exited on line 2"),
        ("x = 1\nif x\n", "error", "SyntaxError on line 2"),
        ("import not_there", "error", "No module named 'not_there'. Install it"),
    ],
)
def test_each_ending_is_put_in_words(text, status, words):
    ending = record(text, max_lines=2000).ending
    assert ending.status == status and words in ending.text


def test_threads_input_and_a_line_that_never_ends():
    text = """\
import threading
names = []
thread = threading.Thread(target=lambda: names.append(input("Who? ")))
thread.start()
thread.join()
x = 9**9**9
"""
    with Session(ScriptProgram(write("script.py", text), stdin="ask")) as session:
        session.wait()
        assert session.question == "Who? "
        session.answer("me")
        while session.trace.steps < 6:
            session.wait(0.01)
        cursor = TraceCursor(session.trace)
        cursor.seek(5)
        assert (cursor.line, cursor.output(), session.ending) == (6, "Who? me\n", None)
        assert {each.name: each.text for each in cursor.variables()}["names"] == "['me']"


def test_bad_arguments_name_the_cure(mazes_command):
    write("script.py", "x = 1\n# nothing\ny = 2\n")
    assert "The nearest that runs is 3" in mazes_command("debug", "--break", 2, "script.py").err
    assert "Can't read gone.py" in mazes_command("debug", "gone.py").err


def variables_at_the_end(session):
    cursor = TraceCursor(session.trace)
    cursor.seek(session.trace.steps - 1)
    values = cursor.state.variables(cursor.stack[-1]).items()
    return {name: whole(cursor.state, value) for name, value in values}


def test_what_a_script_can_notice_or_be_shown_is_as_in_plain_python():
    session = record("""\
import os, sys, functools, itertools
from dataclasses import dataclass
@dataclass(slots=True)
class Slim:
    z: int
    a: int
seen, kept, order, table, slim = set(), set(), [], {}, Slim(1, 2)
add = seen.add
list(map(add, [1, 2]))
list(filter(kept.add, [3]))
sorted([4], key=order.append)
list(itertools.starmap(table.setdefault, [(5, 6)]))
grid = [[0]]
for attempt in lambda: grid[5][undefined], lambda: grid[5][1 // 0], lambda: grid[0][undefined]:
    try:
        attempt()
    except Exception as error:
        print(type(error).__name__)
print(sys.stdout.mode, sys.stderr.mode, sys.stdout.buffer.mode, flush=True)
if hasattr(os, "fork"):
    for n in range(5):
        if not os.fork():
            print("child", n, flush=True)
            os._exit(0)
        os.wait()
        print("parent", n, flush=True)
    for n in range(40):
        os.system("echo another program")
        print(n, flush=True)
""")
    assert session.output == plainly()
    shown = variables_at_the_end(session)
    wanted = {"seen": "{1, 2}", "kept": "{3}", "order": "[4]", "table": "{5: 6}"}
    assert shown.items() >= (wanted | {"slim": "Slim(z=1, a=2)"}).items()


def test_a_growing_string_is_whole_and_takes_room_in_proportion():
    text = """\
import sys
out, back, kept = "", "", {}
for n in range(int(sys.argv[1])):
    out += "#."
    back = f"{n % 7}{back}"
    if n % 500 == 0:
        kept[out] = out
print(repr({name: repr(globals()[name]) for name in ("out", "back", "kept")}))
"""
    short, long = record(text, "1000"), record(text, "4000")
    assert variables_at_the_end(long).items() >= eval(long.output).items()
    assert long.trace.size < 4 * short.trace.size


def test_a_copy_of_a_long_list_is_its_own_both_ways():
    session = record(
        "path = list(range(20))\nfor n in range(3):\n"
        "    old, path = path, path + [n]\n    old[0] = -1\n    path = path[::-1]\nprint(path)"
    )
    assert variables_at_the_end(session)["path"] == session.output.strip()


def test_a_script_s_own_tracer_does_not_feed_on_the_recording():
    session = record("""\
import sys
def tracer(frame, event, argument):
    return tracer
sys.settrace(tracer)
for n in range(50):
    print(n)
""")
    assert session.ending.status == "finished" and session.ending.lines < 100_000


def test_a_list_that_is_being_sorted_or_extended_is_no_pattern_for_a_copy():
    session = record("""\
def more(path):
    for n in 100, 101:
        copy = path[:]
        print(copy)
        yield n
def key(n):
    copy = [n, 1]
    print(copy)
    return -n
def main(path):
    path.extend(more(path))
    path.sort(key=key)
main(list(range(14)))
""")
    cursor, shown = TraceCursor(session.trace), []
    for step, line in enumerate(session.trace.places(0)):
        if line in (4, 8):
            cursor.seek(step)
            shown.append(whole(cursor.state, cursor.state.variables(cursor.stack[-1])["copy"]))
    assert shown == session.output.splitlines() == plainly().splitlines()


def test_a_profiler_and_a_map_of_the_script_s_own_work_as_without_us():
    session = record("""\
import cProfile
class Grid:
    def map(self, function):
        print(function.__name__, function.__self__)
profile = cProfile.Profile()
profile.enable()
Grid().map(set().add)
profile.disable()
""")
    assert (session.ending.status, session.output) == ("finished", plainly())


def test_an_object_s_own_text_is_never_shown_when_it_is_out_of_date():
    session = record("""\
class Line:
    def __init__(self): self.row = []
    def __repr__(self): return f"<{self.row}>"
line = Line()
line.row.append(1)
pass
""")
    assert "[1]" in variables_at_the_end(session)["line"]
