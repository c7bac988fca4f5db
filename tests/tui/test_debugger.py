"""The debugger's screen, as someone with a script would use it."""

import os
import random
import signal
import sys
from pathlib import Path

import pytest
from PIL import Image

import mazes
from mazes.debugger.breakpoints import Breakpoint
from mazes.render import palette
from mazes.render.camera import CLOSE
from mazes.render.palette import Display
from mazes.render.text import length
from mazes.tui.destinations import To
from mazes.tui.keys import Click
from mazes.tui.scene import Scene
from tests.helpers import ROOT
from tests.tui.debugging import Debugging
from tests.tui.pty import Terminal

BFS = """
from collections import deque
grid = ["S..#",
        ".#..",
        "...E"]
def free(r, c):
    return 0 <= r < 3 and 0 <= c < 4 and grid[r][c] != "#"
def search(grid):
    todo, parent = deque([(0, 0)]), {(0, 0): None}
    while todo:
        r, c = todo.popleft()
        for near in (r + 1, c), (r, c + 1), (r - 1, c), (r, c - 1):
            if free(*near) and near not in parent:
                parent[near] = r, c
                todo.append(near)
    return len(parent)
print(search(grid), "cells")
"""
EXAMPLE = (ROOT / "examples" / "plain_bfs.py").read_text()
PLAIN = Display(0)


@pytest.fixture
def bfs():
    with Debugging.of(BFS, display=PLAIN) as screen:
        yield screen


def looks(screen):
    """Styles and all."""
    return screen.app.frame(screen.size).lines


def test_it_opens_where_the_search_begins_and_paints_layers_by_name(bfs):
    assert bfs.lit.startswith("todo, parent =")
    assert "grid 4×3, # is wall, cells are (row, col)" in bfs.text
    text = bfs.press(*["down"] * 3)
    assert "todo (0)" in text and "parent (2)" in text and "@ read (1, 0)" in text
    assert "*parent" in text and "*todo" not in text
    maze = "\n".join(line[:30] for line in bfs.press("end").split("\n")[2:13])
    assert maze.count("←") + maze.count("↑") == 8  # every cell but the ends
    assert "10 cells" in bfs.text and "10 cells" not in bfs.press("left", "left")
    hidden = bfs.press("end", "1")
    assert "parent hidden" in hidden and "↑" not in hidden.partition("hidden")[0]
    assert "hidden" not in bfs.click("parent hidden")


@pytest.mark.parametrize(("size", "stride"), [((80, 24), 1), ((40, 15), 20)])
def test_going_back_gives_exactly_the_earlier_screen(size, stride):
    """In the smaller window the view of the maze scrolls."""
    with Debugging.of(EXAMPLE, size=size) as screen:
        screen.screen.view.maze.camera.chosen = CLOSE
        earlier = []
        for _ in range(45):
            earlier.append(looks(screen))
            for _ in range(stride):
                screen.app.handle("right")
        while earlier:
            for _ in range(stride):
                screen.app.handle("left")
            assert looks(screen) == earlier.pop()


def test_it_steps_over_and_out_of_calls_both_ways(bfs):
    bfs.press(*["right"] * 4)
    assert bfs.lit.startswith("if free(")
    at_call = bfs.text
    assert "free() ‹ search():12" in bfs.press("s")
    assert "todo" in bfs.press("u").partition("free() ‹")[2]
    assert bfs.lit.startswith("if free(")
    assert bfs.press("d", "{") == at_call
    assert "a call returned True" in bfs.press(")")
    assert bfs.lit == "parent[near] = r, c"
    assert bfs.press("(") == at_call
    assert "press )" in bfs.press("n")


def test_breakpoints_stop_it_both_ways_and_while_playing(bfs):
    bfs.click("todo.popleft()")
    assert "●" in bfs.press("enter", "enter", "enter").partition("popleft")[0]
    assert bfs.lit == "r, c = todo.popleft()" and "deque([(0, 1), (2, 0)])" in bfs.text
    third = bfs.text
    assert "deque([(1, 0), (0, 1)])" in bfs.press("backspace")
    bfs.press("space")
    assert bfs.wait(60) == third
    bfs.press("b", "c", "end", "up", "b", "enter")
    assert bfs.lit == "return len(parent)"


def test_why_lists_what_happened_to_a_cell_and_goes_there(bfs):
    text = bfs.press("w", "right")
    assert "why (0, 1)" in text and "added to parent, from (0, 0)" in text
    bfs.press("enter", "down", "down", "enter")
    assert bfs.lit == "parent[near] = r, c" and "read (0, 1)" in bfs.text
    assert "why (2, 3)" in bfs.click(" E ", 1)


def test_containers_open_and_a_variable_has_a_why(bfs):
    assert "[(1, 0)] (0, 0)" in bfs.press(*["down"] * 4, "i", "down", "down", "right")
    assert "why parent" in bfs.press("w") and "parent[(1, 0)] = (0, 0)" in bfs.text
    bfs.press("home", "enter")
    assert bfs.lit.startswith("todo, parent =")


def test_a_mistake_is_pointed_out_and_saving_a_fix_runs_it_again():
    wraps = BFS.replace("0 <= c <", "-1 <= c <")
    with Debugging.of(wraps, breaks=(Breakpoint(15),)) as screen:
        assert "Line 6: (0, -1) is outside the maze" in screen.text
        screen.press("!")
        assert screen.lit.startswith("return 0 <= r") and "wraps round" in screen.text
        Path("mine.py").write_text(BFS.lstrip())
        os.utime("mine.py", (0, 0))
        assert "running it again" in screen.wait(0)
        assert "outside" not in screen.press("enter")
        assert screen.lit == "return len(parent)"


@pytest.mark.parametrize(
    ("last", "words"),
    [
        ("y = [x][1]", "IndexError on line 2"),
        ("while x: x += 1", "Stopped in the while loop on line 2"),
        ("while x: print('flood' * 99)", "Stopped in the while loop on line 2"),
        ("import os; os._exit(3)", "exited with status 3 on line 2"),
        ("if x", "SyntaxError on line 2"),
    ],
)
def test_a_bad_ending_is_shown_on_its_line(last, words):
    with Debugging.of(f"x = 1\n{last}", max_lines=500) as screen:
        assert words in screen.text and "no maze or graph found" in screen.text
        assert words in screen.press("end") and screen.lit == last
        assert screen.app.status == 1


def test_the_screen_does_not_wait_for_a_line_that_never_ends(monkeypatch):
    monkeypatch.setattr("mazes.tui.debug.notes._SLOW", 0)
    with Debugging.of("import time\ntime.sleep(999)", patient=False) as screen:
        screen.wait_for("Line 2 has been running")
        screen.press("K")
        assert "You stopped it" in screen.wait_for("Stopped on line 2")


def test_input_is_asked_on_the_screen_and_typing_is_not_taken_for_keys():
    with Debugging.of("a = input('Name? ')\nb = input()\nprint(a + b)") as screen:
        assert screen.text.split("\n")[-3].strip() == "Name?"
        assert "waiting for input" in screen.press("esc", "home")
        screen.press("end")
        for name in *"quo", "enter", *"ta", "enter":  # pasted, with no time between
            screen.app.handle(name)
        screen.wait_for("finished")
        assert "\n quota" in screen.press("O")


def test_a_question_after_the_search_waits_until_you_get_there():
    with Debugging.of(BFS + "input('Press Enter')") as screen:
        assert screen.lit.startswith("todo, parent =") and "waiting for input" in screen.text
        assert "enter answer" in screen.press("end")


NASTY = BFS.replace('"cells"', r'"\x1b]0;x\x07\x1b[2J迷路\r\0</script>" * 20') + "# \x1b[5m 迷路\n"
KEYS = "space left right up down down enter backspace w w i c O b u d ( ) { } ! 1 2 z Z h l f r + "
KEYS += "home end pgdn , . ? esc t"
STARTS = {
    "Debug": "up",
    "WhyCell": "w",
    "WhyVariable": "i w",
    "InspectMode": "i",
    "SourceMode": "c",
}
STARTS |= {"OutputMode": "O", "AnswerMode": ""}


@pytest.mark.parametrize("seed", range(int(os.environ.get("MONKEY_ROUNDS", 1)) * len(STARTS)))
def test_no_keys_break_it_and_the_scripts_text_stays_text(seed):
    rng = random.Random(seed)
    start = list(STARTS)[seed % len(STARTS)]
    display = rng.choice([Display(), Display(8), Display(0, ascii=True)])
    with Debugging.of(
        NASTY + ("input()" if start == "AnswerMode" else ""), display=display
    ) as screen:
        screen.press("end", *STARTS[start].split())
        assert type(screen.screen).__name__ == start
        for _ in range(25):
            if rng.random() < 0.1:
                screen.size = rng.choice([(40, 12), (61, 17), (80, 24), (112, 14), (140, 40)])
            event = rng.choice([*KEYS.split(), *[Click(*map(rng.randrange, screen.size))] * 6])
            if event != "esc" or len(screen.app.screens) > 1:
                screen.press(event)
            assert screen.wait(0.5).replace("\n", "").isprintable()
            assert screen.text.isascii() or not display.ascii
            for placed in looks(screen):
                assert all(x + length(row) <= screen.size[0] for x, row in placed)


def test_d_opens_a_built_in_at_the_step_being_watched():
    scene = Scene(maze=mazes.generate("prim", 8, 5, seed=1), solver="bfs")
    with Debugging(To.WATCH, scene) as screen:
        screen.press(*["right"] * 20)
        watching, lit, at = screen.text, screen.lit, screen.screen.timeline.moment().at
        screen.press("d")
        assert screen.lit == lit and str(at) in screen.text and "came_from (" in screen.text
        assert "yield" not in screen.press("right", "right", "right")
        assert screen.press("q") == watching


def test_a_users_solver_opens_on_our_maze_with_a_verdict():
    maze = mazes.from_grid(["S.E", "..."], walls="#")
    Path("mine.py").write_text(
        "def solve(maze, start, goal):\n    return [start, (0, 1), (1, 1), (2, 1), goal]"
    )
    with Debugging(To.DEBUG_SOLVER, Scene(maze=maze, solver="mine.py")) as screen:
        assert screen.lit.startswith("return") and "the shortest has 2" in screen.text


def test_the_menu_completes_a_scripts_name():
    Path("my homework.py").write_text("import sys\nprint(sys.argv[1:])")
    with Debugging(To.HOME) as screen:
        screen.choose("Debug")
        assert "Can't read nothing.py" in screen.type("nothing.py")
        screen.press("ctrl-u", "m", "tab")
        screen.type(' a "b c"')
        assert "['a', 'b c']" in screen.press("end")


def test_a_run_is_saved_as_a_gif_and_a_page(bfs, mazes_command):
    assert mazes_command("debug", "--seconds", 1, "-o", "run.gif", "mine.py").status == 0
    with Image.open("run.gif") as gif:
        visited = []
        for frame in range(gif.n_frames):
            gif.seek(frame)
            colours = {colour: n for n, colour in gif.convert("RGB").getcolors()}
            visited.append(colours.get(palette.rgb(palette.VISITED), 0))
    assert visited[0] == 0 and visited[-1] > 5 * 50 * 50
    bfs.press("x")
    bfs.choose("The whole run, as a web page")
    assert "Saved" in bfs.press("enter")
    assert "mine.py · grid 4×3" in Path("mine.html").read_text(encoding="utf-8")
    assert ".gif or .html" in mazes_command("debug", "-o", "run.png", "mine.py").err


@pytest.mark.skipif(sys.platform != "linux", reason="it looks in /proc")
@pytest.mark.parametrize("how", ["q", signal.SIGKILL])
def test_in_a_real_terminal_no_child_outlives_it(how):
    Path("mine.py").write_text("import os\nprint('pid', os.getpid(), 'spins')\n9**9**9")
    with Terminal("debug", "mine.py") as terminal:
        terminal.wait_for("os.getpid")
        terminal.press("$")
        terminal.wait_until(lambda: terminal.text.count("spins") == 2)
        child = Path("/proc", terminal.text.rpartition("pid ")[2].split()[0], "cwd")
        assert child.exists()
        if how == "q":
            terminal.press("q")
            assert terminal.status() == 0 and terminal.is_restored()
        else:
            terminal.process.send_signal(how)
        terminal.wait_until(lambda: not child.exists())


def test_the_example_needs_no_flags():
    with Debugging.of(EXAMPLE) as screen:
        assert "path (22)" in screen.press("end") and "21 moves" in screen.text
