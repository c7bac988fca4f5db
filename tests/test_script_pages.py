"""A script's page holds what the debugger shows at each step."""

from pathlib import Path

import pytest

import mazes
from mazes.debugger import captions
from mazes.debugger.session import Session
from mazes.debugger.trace.cursor import TraceCursor
from mazes.debugger.trace.programs import ScriptProgram
from mazes.export.page import Player
from mazes.export.scripts import ScriptFilm
from mazes.render import palette as p
from mazes.render.text import clean
from tests.debugger import programs
from tests.helpers import ROOT, write
from tests.pages import film_in, states
from tests.tui.debugging import Debugging

SCOPES = """\
total, log, flag = 0, [], 1
class Node:
    def __init__(self, parent):
        self.parent, self.seen = parent, {(1, 2): [0]}
def outer(start):
    count, trail = 0, []
    def walk(depth, node):
        nonlocal count, start
        global total, late, flag
        count, start, total, flag = count + 1, start + 1, total + depth, True
        trail.append((depth, node, [total for total in range(depth)]))
        node.seen[1, 2].append(depth)
        if depth:
            walk(depth - 1, Node(node))
        late = log
        log.append(count)
    walk(3, Node(None))
    return late
def numbers():
    yield from outer(5)
key = Node(None)
keyed = {key: 1, (key, 2): 2}
key.parent = 5
squares = [total * total for total in numbers()]
"""
FINALLY = """\
def look(row):
    return row[5]
try:
    look([1, 2])
finally:
    print("tidied")
"""


def recorded(source):
    with Session(ScriptProgram(write("script.py", source))) as session:
        session.wait()
        return session, film_in(Player(ScriptFilm(session)).html)


def calls_in(film, slots):
    """Outermost first: each one's name, line and variables."""
    found, slot = [], slots["stack"][1]
    while slot:
        name, _, line, variables, slot = slots[slot]
        found.insert(0, (name, line, [film["values"][it] for it in film["values"][variables]]))
    return found


def value_in(film, slots, reference):
    """Its text, and the names and references in it; or None for those if it doesn't open."""
    if reference < 0 and isinstance(slots[reference], int):
        reference = slots[reference]
    if reference >= 0:
        return film["values"][reference], None
    text, _, *lists = slots[reference]
    names, references = (film["values"][number] for number in lists)
    return text, list(zip([film["values"][name] for name in names], references, strict=True))


def variables_at_the_end(film):
    *_, slots = states(film)
    return slots, {name: reference for name, _, reference in calls_in(film, slots)[-1][2]}


def assert_same(film, slots, reference, cursor, variable, depth=2):
    text, inside = value_in(film, slots, reference)
    if inside is None:
        assert text == clean(variable.text)
        return
    assert text == clean(captions.shortened(cursor, variable, 66))
    children = cursor.children(variable)
    assert [name for name, _ in inside] == [clean(child.name) for child in children]
    for (_, held), child in zip(inside, children, strict=True) if depth else ():
        assert_same(film, slots, held, cursor, child, depth - 1)


@pytest.mark.parametrize(
    "source", [SCOPES, programs.program(2, functions=2, statements=12)], ids=["scopes", "random"]
)
def test_each_call_has_the_cursor_s_variables_and_globals_at_each_step(source):
    session, film = recorded(source)
    cursor = TraceCursor(session.trace)
    assert session.ending.status == "finished" and len(film["steps"]) == session.trace.steps
    for step, slots in enumerate(states(film)):
        cursor.seek(step)
        assert slots["stack"][0] == len(cursor.stack) and slots["stack"][2] == cursor.returned
        for frame, (name, line, rows) in zip(cursor.stack, calls_in(film, slots), strict=True):
            assert (name, line) == (captions.call_name(cursor, frame), frame.line)
            wanted = captions.variables(cursor, frame) + captions.globals_used(cursor, frame, 200)
            is_running = frame is cursor.stack[-1]
            assert [row[:2] for row in rows] == [
                [it.name, it.changed and is_running] for it in wanted
            ]
            for (*_, reference), variable in zip(rows, wanted, strict=True):
                assert_same(film, slots, reference, cursor, variable)


def test_a_crash_in_a_function_shows_the_globals_that_it_uses():
    session, film = recorded("maze, other = [[0]], 1\ndef at(r, c):\n    maze[r][c]\nat(0, 1)")
    assert list(variables_at_the_end(film)[1]) == ["r", "c", "maze"]
    assert film["marks"] == [[session.ending.step, p.BAD]]


def test_a_function_of_another_file_shows_its_own_globals_and_none_named_in_a_string():
    write("helper.py", "size, b = 3, 4\ndef fail():\n    return size + '<b>'\n")
    _, film = recorded("import helper\nsize = 9\nhelper.fail()")
    slots, variables = variables_at_the_end(film)
    assert {name: value_in(film, slots, it)[0] for name, it in variables.items()} == {"size": "3"}


def test_a_long_container_keeps_both_ends_and_says_what_it_leaves_out():
    _, film = recorded("many = list(range(1000))\nwide = tuple(range(150))")
    slots, variables = variables_at_the_end(film)
    inside = value_in(film, slots, variables["many"])[1]
    rows = [(name, value_in(film, slots, reference)[0]) for name, reference in inside]
    assert rows[99:102] == [("[99]", "99"), ("", "… 800 more are left out here"), ("[900]", "900")]
    assert len(rows) == 201 and len(value_in(film, slots, variables["wide"])[1]) == 150


def test_an_object_that_all_point_to_does_not_rewrite_them_at_each_change():
    source = """class Box: pass
maze = Box()
cells = [Box() for _ in range(60)]
for cell in cells: cell.maze = maze
for maze.steps in range(50): pass"""
    _, film = recorded(source)
    slots, variables = variables_at_the_end(film)
    text, [(_, maze)] = value_in(film, slots, variables["cell"])
    assert (text, value_in(film, slots, maze)[0]) == ("Box(maze=Box(…))", "Box(steps=49)")
    assert max(map(len, film["steps"][-40:])) < 10


def test_a_deep_stack_is_not_rewritten_when_a_global_changes():
    _, film = recorded("n = 0\ndef f():\n    global n\n    n += 1\n    if n < 50: f()\nf()")
    assert max(map(len, film["steps"][1:])) < 12


def test_all_the_output_is_kept_as_it_grows():
    _, film = recorded("for n in range(300):\n    print(n, end=' ')")
    so_far = {"".join(film["printed"][: slots["output"]]) for slots in states(film)}
    assert so_far == {"".join(f"{n} " for n in range(most)) for most in range(301)}


def test_output_past_the_limit_is_cut_with_a_sign(monkeypatch):
    monkeypatch.setattr("mazes.export.player.calls.MAX_OUTPUT", 10)
    printed = "".join(recorded("for n in range(9):\n    print('abcd', end='')")[1]["printed"])
    assert printed.startswith("abcdabcdab\n… The output is cut here") and printed.count("cut") == 1


def test_after_a_finally_the_error_s_line_is_lit_in_the_page_and_on_the_screen():
    session, film = recorded(FINALLY)
    lit = [slots["lit"][1] for slots in states(film)]
    assert lit[session.ending.step :] == [2, 6, 2]
    with Debugging.of(FINALLY) as screen:
        screen.press("end")
        assert screen.lit == "return row[5]"


def test_where_a_route_was_lost_is_marked():
    session, film = recorded((ROOT / "examples/homework.py").read_text())
    assert film["marks"] == [[session.lost.step, p.GOLD]]


def test_each_graph_of_a_script_is_drawn_with_its_table():
    source = """def reach(graph, start):
    seen, todo = {start}, [start]
    while todo:
        for near in graph[todo.pop()]:
            if near not in seen:
                seen.add(near)
                todo.append(near)
reach({"a": ["b", "c"], "b": ["d"], "c": ["d"], "d": []}, "a")
reach({"p": ["q"], "q": ["r", "s"], "r": ["t"], "s": ["t"], "t": []}, "p")"""
    _, film = recorded(source)
    drawn = {
        (film["values"][slots["grid"][2]][0][1], len(slots["panels"][0])) for slots in states(film)
    }
    assert drawn == {("a", 5), ("p", 6)}


def test_a_script_that_is_too_long_is_stopped_at_the_limit(mazes_command, monkeypatch):
    monkeypatch.setattr("mazes.export.limits.MAX_LINES", 20)
    script = write("long.py", "for n in range(99):\n    pass\nopen('reached', 'w').close()")
    assert "holds 20 lines" in mazes_command("debug", "-o", "run.html", script).err
    with pytest.raises(mazes.MazeError, match="holds 20 lines"):
        mazes.debug(script, max_lines=1000)
    assert not Path("reached").exists()
