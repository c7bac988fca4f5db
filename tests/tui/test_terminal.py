import os
import signal
import sys

import pytest

from mazes.tui import decoding
from mazes.tui.keys import Click
from tests.helpers import ROOT, write
from tests.tui.test_screens import MAZE, way_through

needs_pty = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no pty")
if sys.platform != "win32":
    from tests.tui import pty
    from tests.tui.pty import DOWN, LEFT, RIGHT, Terminal

SAME = "-g", "prim", "--size", "9x5", "--seed", "42"


def test_a_sequence_that_curses_missed_is_never_taken_for_esc():
    typed = b"q\x1b[A\x1b[1;2C\x1b[15~\x1b[<16;3;4M\x1b[<16;3;4m\x1b"
    assert list(decoding.events(typed)) == ["q", "up", "shift-right", Click(2, 3, True), "esc"]


@needs_pty
def test_the_menu_carves_and_solves_with_nothing_installed():
    with Terminal(program=[sys.executable, "-S", str(ROOT / "maze.py")]) as screen:
        screen.wait_for("▶ Watch")
        screen.press("\r")
        screen.wait_for("playing")
        screen.press("+" * 12)
        screen.wait_for("Solved in")
        screen.press("q" + DOWN)
        screen.wait_for("▶ Debug a script")
        screen.press("q")
        assert screen.status() == 0 and screen.is_restored()


@needs_pty
def test_a_rewind_survives_a_resize_down_to_1x1():
    with Terminal("solve", *SAME, "--animate") as screen:
        screen.wait_for("playing")
        screen.press("$0" + RIGHT * 9 + LEFT * 2)
        screen.wait_until(lambda: "step 7 /" in screen.text and not screen.read(0.05))
        before = screen.text
        screen.resize(20, 6)
        screen.wait_for("Too small")
        screen.resize(1, 1)
        screen.resize(140, 40)
        screen.wait_for("solvers/bfs.py")
        screen.resize(80, 24)
        screen.wait_until(lambda: screen.text == before)


@needs_pty
def test_a_game_is_won_with_the_arrow_keys():
    with Terminal("play", *SAME) as screen:
        screen.wait_for("moves 0")
        screen.press("".join(getattr(pty, way.upper()) for way in way_through(MAZE)))
        screen.wait_for("★★★ Solved")


@needs_pty
def test_a_maze_from_a_pipe_still_leaves_the_keys_working():
    with Terminal("solve", "-", "--animate", piped="#####\n#S#E#\n#####") as screen:
        screen.wait_for("No path")
        screen.press("q")
        assert screen.status() == 1


@needs_pty
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"])
def test_a_signal_restores_the_terminal(name):
    with Terminal("race") as screen:
        screen.wait_for("playing")
        assert not screen.is_restored()
        screen.process.send_signal(number := getattr(signal, name))
        assert screen.status() == 128 + number and screen.is_restored()
        assert b"Traceback" not in screen.raw


@needs_pty
def test_a_crash_restores_the_terminal():
    code = "from mazes.tui.widgets import picker; picker.Picker.move = None\n"
    code += "from mazes import cli; cli.main()"
    with Terminal(program=[sys.executable, "-c", code], PYTHONPATH=str(ROOT)) as screen:
        assert screen.status() == 1 and screen.is_restored()
        assert b"\x1b[?1049h" in screen.raw


@needs_pty
def test_it_ends_when_its_terminal_goes():
    with Terminal("play") as screen:
        screen.wait_for("moves 0")
        screen.hang_up()
        assert screen.process.wait(20) == 129


@needs_pty
@pytest.mark.parametrize(
    "call", ["exit(cli.main(['edit']))", "main.run(To.EDIT, (Scene(),), 0, False)"]
)
def test_the_editor_keeps_its_drawing_though_the_shell_s_signal_comes_while_it_saves(
    call, tmp_path
):
    code = f"""if True:
        import os, signal
        from mazes import cli
        from mazes.lab import spare_copies
        from mazes.tui import main
        from mazes.tui.destinations import To
        from mazes.tui.scene import Scene
        def keep(*what, keep=spare_copies.keep):
            if not os.isatty(0):
                signal.raise_signal(signal.SIGHUP)
            keep(*what)
        spare_copies.keep = keep
        {call}
    """
    shell = ["sh", "-c", 'trap : HUP; "$@"; exit $?', "sh", sys.executable, "-c", code]
    with Terminal(program=shell, PYTHONPATH=str(ROOT), XDG_STATE_HOME=str(tmp_path)) as screen:
        screen.wait_for("pen")
        screen.press("3ll")
        screen.wait_for("unsaved")
        screen.hang_up()
        assert screen.process.wait(20) == 129
    assert len(list(tmp_path.glob("mazes/drawing-*.json"))) == 1


@needs_pty
def test_ctrl_c_in_a_loop_that_takes_no_steps_names_the_line():
    write("mine.py", "def solve(maze, start, goal):\n    while True: open('in', 'w').close()\n")
    with Terminal("solve", "-a", "mine.py") as screen:
        screen.wait_until(lambda: os.path.exists("in") and not screen.read(0.05))
        screen.press("\x03")
        assert screen.status() == 130 and screen.is_restored()
        assert b"Stopped in mine.py, line 2: while True: open(" in screen.raw


@needs_pty
def test_ctrl_c_during_a_long_save_leaves_the_old_file_whole():
    write("big.gif", "old")
    with Terminal("generate", "--size", "150x150", "--seconds", "600", "-o", "big.gif") as screen:
        screen.wait_for("Making the GIF")
        screen.press("\x03")
        assert screen.status() == 130
    assert (os.listdir(), os.path.getsize("big.gif")) == (["big.gif"], 3)


@needs_pty
@pytest.mark.parametrize(
    ("environment", "coloured", "corner"),
    [
        ({"TERM": "linux"}, True, "┌──"),
        ({"TERM": "vt100"}, False, "┌──"),
        ({"NO_COLOR": "1"}, False, "┌──"),
        ({"LC_ALL": "C"}, True, "+--"),
        ({"LC_ALL": "xx_XX.UTF-8", "COLUMNS": "10"}, True, ""),
    ],
    ids=str,
)
def test_a_lesser_terminal_gets_what_it_can_show(environment, coloured, corner):
    with Terminal("solve", *SAME, "--animate", "--speed", "999", **environment) as screen:
        screen.wait_for("Solved in")
        grounds = {char.bg for line in screen.screen.buffer.values() for char in line.values()}
        assert (len(grounds) > 2, corner in screen.text) == (coloured, True)


@needs_pty
@pytest.mark.parametrize("term", ["dumb", "no-such-terminal", ""])
def test_a_terminal_that_cannot_be_used_is_explained(term):
    with Terminal(TERM=term) as screen:
        assert screen.status() == 2
        assert b"terminal" in screen.raw and screen.raw.count(b"\n") == 1


def test_only_the_left_and_right_buttons_are_clicks():
    reports = [b"\x1b[<%d;3;4M" % button for button in (0, 1, 2, 32, 35, 64, 65, 66, 67, 128, 130)]
    old_style = b"\x1b[M \xe9$\x1b[Mb!!"
    assert list(decoding.events(b"".join(reports) + old_style + "é".encode())) == [
        Click(2, 3),
        Click(2, 3, other=True),
        Click(2, 3, drag=True),
        Click(200, 3),
        "é",
    ]


@needs_pty
@pytest.mark.parametrize("term", ["xterm", "screen-256color"])
def test_no_click_is_lost_in_a_burst_and_a_sideways_wheel_erases_nothing(term):
    with Terminal("edit", "--empty", "--size", "18x1", "--colors", "0", TERM=term) as screen:
        screen.wait_for("17 moves")
        y, line = next(each for each in enumerate(screen.screen.display, 1) if " S " in each[1])
        first, last = line.index("S") + 1, line.index("E") + 1
        columns = [first + (last - first) * cell // 17 for cell in range(1, 17)]
        for button in 0, 66:
            screen.press("".join(f"\x1b[<{button};{x};{y}{end}" for x in columns for end in "Mm"))
        screen.press("\t")
        screen.wait_for(f"Dijkstra: 17 moves, cost {16 * 3 + 1}")


@needs_pty
def test_the_mouse_is_off_after_ctrl_z_and_on_again_after_fg():
    with Terminal("play", *SAME) as screen:
        screen.wait_for("moves 0")

        def suspended():
            """ncurses ignores Ctrl-Z while it draws, so send it again if nothing comes of it."""
            if b"\x1b[?1002l" not in screen.raw and not screen.read(2):
                screen.process.send_signal(signal.SIGTSTP)
            return b"\x1b[?1002l" in screen.raw

        screen.process.send_signal(signal.SIGTSTP)
        screen.wait_until(suspended)
        screen.process.send_signal(signal.SIGCONT)
        screen.wait_until(lambda: screen.raw.count(b"\x1b[?1002h") == 2)
        screen.press("q")
        assert screen.status() == 0 and screen.is_restored()


@needs_pty
def test_a_theme_fills_the_screen_and_is_remembered():
    def is_light():
        return screen.screen.buffer[1][0].bg == screen.screen.buffer[22][79].bg == "ffffff"

    with Terminal("play", *SAME) as screen:
        screen.wait_for("moves 0")
        assert not is_light()
        screen.press("t")
        screen.wait_until(is_light)
    with Terminal() as screen:
        screen.wait_until(is_light)


@needs_pty
def test_ctrl_backslash_restores_the_terminal_for_the_library_too():
    code = "import mazes; mazes.animate(mazes.generate(seed=1))"
    with Terminal(program=[sys.executable, "-c", code], PYTHONPATH=str(ROOT)) as screen:
        screen.wait_for("playing")
        screen.press("\x1c")
        assert screen.status() == 128 + signal.SIGQUIT and screen.is_restored()
