"""A call that only draws, or that --skip names, is one step."""

import ast
import json
from pathlib import Path

import pytest

from mazes.debugger.recorder.drawing import DrawingFunctions
from mazes.debugger.session import Session
from mazes.debugger.trace.cursor import TraceCursor
from mazes.debugger.trace.programs import ScriptProgram, Skips
from tests.debugger.test_trace import record, variables_at_the_end
from tests.helpers import write

HEAD = """\
import pygame, tkinter as tk
import matplotlib.pyplot as plt
from turtle import *
from search import solve
board = tk.Canvas()
def colour(cell):
    return "red" if cell else "white"
def step():
    todo.pop()
"""
DRAWS = [
    "for cell in row: pygame.draw.rect(screen, colour(cell), cell)",
    "surface.fill(0); surface.blit(text, (0, 0))",
    "board.delete('all')",
    "ids[cell] = board.create_rectangle(0, 0, 1, 1)",
    "return canvas.create_oval(0, 0, 1, 1)",
    "image = [[0] * 3]; image[0][1] = 2; plt.imshow(image); plt.pause(0.1)",
    "penup(); goto(1, 2); stamp()",
    "fig, ax = plt.subplots(); ax.axis('off')",
]
DOES_MORE = [
    "print(row)",
    "seen.add(cell); board.update()",
    "row[0] = 1; board.update()",
    "cell.colour = 1; board.update()",
    "step(); board.update()",
    "board.after(10, step)",
    "solve(row); board.update()",
    "board.mainloop()",
    "while row: board.update()",
    "board.update(); draw(row[1:])",
    "board.update(); return len(row)",
    "global count; count = 1; board.update()",
    "yield board.update()",
    "for _ in range(9): row = {n + 1 for n in row}; board.update()",
]


@pytest.mark.parametrize("body", DRAWS + DOES_MORE)
def test_a_function_only_draws_if_all_that_it_does_is_known(body):
    found = DrawingFunctions(ast.parse(f"{HEAD}def draw(row):\n    {body}")).found
    assert [function.name for function in found] == ["draw"] * (body in DRAWS)


def test_a_search_that_plots_its_table_and_a_script_with_no_such_library_are_recorded():
    search = "def floyd():\n    far = [[0]]\n    far[0][0] = 1\n    plt.imshow(far)"
    assert not DrawingFunctions(ast.parse(HEAD + search)).found
    assert not DrawingFunctions(ast.parse("def draw(cells):\n    cells.fill(0)")).found


def test_a_method_and_a_function_of_one_name_are_told_apart():
    source = """
class Spot:
    def draw(self): pygame.draw.rect(self)
def draw(spots):
    for spot in spots: spot.draw()
"""
    assert len(DrawingFunctions(ast.parse(HEAD + source)).found) == 2


WINDOW = """\
import pygame
class Tile:
    def show(self):
        pygame.rect(shade(self))
def shade(tile):
    return 1 // tile.size
def redraw(tiles):
    for tile in tiles:
        tile.show()
tiles = [Tile() for _ in range(50)]
for size in 2, 1, 0:
    for tile in tiles: tile.size = size
    redraw(tiles)
    print(pygame.drawn)
"""


@pytest.fixture
def pygame(monkeypatch):
    """A stand-in, installed where it is not recorded."""
    Path("site-packages").mkdir()
    library = "drawn = 0\ndef rect(colour):\n    global drawn\n    drawn += 1"
    write("site-packages/pygame.py", library)
    monkeypatch.setenv("PYTHONPATH", str(Path("site-packages").absolute()))


def test_drawing_still_happens_but_has_no_lines_and_its_error_keeps_its_own(pygame, mazes_command):
    result = json.loads(mazes_command("debug", "--max-lines", 200, write("w.py", WINDOW)).out)
    assert (result["output"], result["lines"]) == ("50\n100\n", 167)
    assert (result["error"]["type"], result["error"]["line"]) == ("ZeroDivisionError", 6)


def test_a_break_in_a_function_that_draws_has_it_recorded(pygame, mazes_command):
    result = json.loads(mazes_command("debug", "--break", 4, write("w.py", WINDOW)).out)
    assert [stop["function"] for stop in result["stops"]] == ["show"] * 101


def test_what_drawing_changes_is_seen_and_so_is_a_search_that_it_drives(pygame):
    session = record("""\
import collections, pygame
def search(todo):
    while todo:
        yield todo.pop()
def draw(cells, seen, far):
    for cell in cells:
        pygame.rect(far[cell])
    seen |= {1}
seen, far = set(), collections.defaultdict(int)
draw(search([7]), seen, far)
pass
""")
    assert set(session.trace.places(0)) & set(range(3, 9)) == {3, 4, 5}
    shown = variables_at_the_end(session)
    assert shown["seen"] == "{1}" and "{7: 0}" in shown["far"]


HELPERS = """\
def around(cell):
    for near in cell - 1, cell + 1:
        yield near
def numbers():
    for number in 1, 2:
        yield number
def grow(cells):
    global times
    times += 1
    started = numbers()
    cells.append(double(next(started)))
    return started
def double(number):
    twice = 2 * number
    return twice
cells, times = [], 0
rest = grow(cells)
for near in around(next(rest)):
    cells.append(near)
"""


def test_a_skipped_function_has_no_steps_but_its_changes_are_seen():
    program = ScriptProgram(write("s.py", HELPERS), skips=Skips(("grow", "around")))
    with Session(program) as session:
        session.wait()
    lines = list(session.trace.places(0))[4:-1]
    assert lines == [16, 17, 18, 5, 6, 19, 18, 19, 18] and session.ending.lines == 13
    cursor = TraceCursor(session.trace)

    def seen(step):
        cursor.seek(step)
        return {it.name: it.text for it in cursor.variables() if it.size or it.kind == "int"}

    assert seen(6) == {"cells": "[2]", "times": "1"}
    assert seen(8) == {"number": "2"} and cursor.stack[-1].function == "numbers"
    assert seen(13) == {"cells": "[2, 1, 3]", "times": "1", "near": "3"}
    assert seen(5) == {"times": "0"}


def test_a_skip_that_names_nothing_or_hides_a_break_gets_a_message(mazes_command):
    name = write("s.py", HELPERS)
    assert "Choose from: around, numbers" in mazes_command("debug", "--skip", "gorw", name).err
    ran = mazes_command("debug", "--skip", "grow", "--break", 9, name)
    assert ran.status and "Line 9 is in a function that is skipped" in ran.err
