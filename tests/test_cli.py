import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

import mazes
from mazes.cli.drivers import generator_driver, solver_driver
from mazes.cli.parser import COMMANDS
from mazes.render import palette
from tests.helpers import ROOT, child_environment, is_route, write
from tests.mistakes import BFS, MISTAKES, edit

MAZES = [sys.executable, str(ROOT / "maze.py")]


def test_generate_pipes_into_solve(mazes_command):
    text = mazes_command("generate", "-a", "kruskal", "--size", "30x30", "--seed", 1).out
    status, out, _ = mazes_command("solve", "-", "-a", "backtrack", "--json", stdin=text)
    result = json.loads(out)
    assert set(text) == set("# SE\n")
    assert " ".join(result) == "algorithm outcome moves cost path expanded peak_frontier"
    assert result["moves"] == 2 * mazes.solve(mazes.generate("kruskal", 30, 30, seed=1)).moves
    assert (status, result["path"][0], result["path"][-1]) == (0, [1, 1], [59, 59])


def test_solve_draws_the_route_into_a_pipe(mazes_command):
    ran = mazes_command("solve", "-", stdin="#####\n#S E#\n#####")
    assert ran == (0, "#####\n#S.E#\n#####\n", "Solved in 2 moves; bfs expanded 2 cells.\n")


def test_no_route_is_a_result_with_status_1(mazes_command):
    status, out, _ = mazes_command("solve", "-", "--json", stdin="#####\n#S#E#\n#####")
    assert (status, *list(json.loads(out).values())[1:5]) == (1, "no path", None, None, None)


def test_a_chosen_seed_is_told_so_that_the_run_can_be_repeated(mazes_command):
    _, out, err = mazes_command("generate")
    assert len(out.splitlines()) == 21
    assert mazes_command("generate", *err.partition(": ")[2].split()) == (0, out, "")


@pytest.mark.parametrize("size", ["1x1", "1x5", "5x1"])
def test_the_smallest_mazes_go_through_a_pipe(size, mazes_command):
    text = mazes_command("generate", "--size", size).out
    moves = json.loads(mazes_command("solve", "-", "--json", stdin=text).out)["moves"]
    assert moves == (0 if size == "1x1" else 8)


def test_convert_goes_by_extension_or_by_name(mazes_command):
    mazes_command("generate", "--seed", 1, "-o", "a.json")
    assert mazes_command("convert", "a.json", "-o", "b.txt", "--format", "box").status == 0
    assert Path("b.txt").read_text(encoding="utf-8").startswith("┌───")
    assert mazes.load("b.txt") == mazes.generate(seed=1)


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("generate --size 0x5", "smallest is 1x1"),
        ("generate --size 5000x5000", "past the limit"),
        ("generate --size big", "like 30x20"),
        ("generate --seed x", "whole number"),
        ("generate --braid nan", "from 0 to 1"),
        ("generate -a nope", "Choose from: dfs"),
        ("generate -a eller --mask ring", "These can:"),
        ("generate -o no/where.txt", "no folder no"),
        ("generate -o .", "is a folder"),
        ("generate -o a.txt --format num", "Choose from: json"),
        ("generate --frob", "--help"),
        ("solve missing.txt", "Can't read missing.txt"),
        ("solve . --json", "is a folder"),
        ("solve good.txt --size 5x5", "Drop it"),
        ("solve good.txt --start 0,0", "inside a wall"),
        ("solve good.txt --goal 1", "not a cell"),
        ("solve good.txt --from hex", "hex"),
        ("solve -a manual --json", "mazes play"),
        ("solve -a missing.py", "Can't read missing.py"),
        ("race -a bfs", "two to four"),
        ("compare --runs 0", "from 1 to"),
        ("check good.txt", "not a .py file"),
        ("new solver mine.py", "left alone"),
        ("worksheet -o a.png", ".pdf"),
        ("play --daily --fog", "fixed"),
        ("frobnicate", "--help"),
    ],
)
def test_bad_input_gets_a_line_or_two_and_status_2(command, words, mazes_command):
    write("good.txt", "#####\n#S E#\n#####")
    write("mine.py", "precious")
    status, out, err = mazes_command(*command.split())
    assert (status, out) == (2, "")
    assert words in err and len(err.splitlines()) <= 2
    assert sorted(os.listdir()) == ["good.txt", "mine.py"]


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_examples(command, mazes_command):
    status, out, _ = mazes_command(command, "--help")
    assert status == 0
    assert f"mazes {command}" in out.partition("examples:")[2]


@pytest.mark.parametrize(("kind", "verb"), [("solver", "solve"), ("generator", "generate")])
def test_new_writes_a_file_that_works_and_says_what_is_next(kind, verb, mazes_command):
    assert f"{verb} -a mine.py --animate" in mazes_command("new", kind, "mine.py").out
    assert mazes_command(verb, "-a", "mine.py").status == 0


def test_what_a_user_s_solver_prints_stays_out_of_the_json(mazes_command):
    write("mine.py", "print('loading')\n" + edit(BFS, "route = []", "route = []; print('found')"))
    _, out, err = mazes_command("solve", "-a", "mine.py", "--seed", 1, "--json")
    assert is_route(mazes.generate(seed=1), list(map(tuple, json.loads(out)["path"])))
    assert err == "loading\nfound\n"


def test_a_traceback_shows_only_the_user_s_frames(mazes_command):
    write("mine.py", MISTAKES["crash_on_no_route"][0])
    status, _, err = mazes_command("solve", "-", "-a", "mine.py", stdin="#####\n#S#E#\n#####")
    assert (status, err.count('File "')) == (2, 1)
    assert "frontier.popleft()" in err and "IndexError" in err


def test_the_drivers_keep_their_flags_and_their_format(mazes_command):
    mazes_command("-a", "kruskals", "-r", 10, "-c", 16, "-f", "m.txt", main=generator_driver)
    mazes_command("--algorithm", "bt", "-i", "m.txt", "-o", "s.txt", main=solver_driver)
    head, *rows = Path("s.txt").read_text().splitlines()
    assert (head, len(rows), {*map(len, rows)}) == ("9 15", 9, {15})
    assert (rows[0][0], rows[-1][-1]) == ("S", "E")
    assert "".join(rows).count(".") == mazes.solve(mazes.load("m.txt")).moves - 1
    assert mazes_command("--diag", main=solver_driver).status == 2


@pytest.mark.parametrize("theme", ["dark", "light", "contrast"])
@pytest.mark.parametrize("name", ["m.svg", "m.png"])
def test_a_picture_takes_a_theme_s_colours_and_opens_again(mazes_command, name, theme):
    mazes_command("solve", "--size", "7x5", "--seed", 1, "--terrain", "--theme", theme, "-o", name)
    if name == "m.svg":
        assert palette.css(palette.PATH, theme) in Path(name).read_text()
    else:
        used = [colour for _, colour in Image.open(name).convert("RGB").getcolors()]
        assert palette.rgb(palette.PATH, theme) in used
    mazes.save(mazes.generate("dfs", 7, 5, seed=1, terrain=True), plain := "plain-" + name)
    assert mazes.load(name) == mazes.load(plain)


def test_a_pdf_says_that_it_ignores_the_theme(mazes_command):
    done = mazes_command("generate", "--size", "2x1", "--theme", "dark", "-o", "m.pdf")
    assert done.status == 0 and "--theme" in done.err


def test_the_generator_driver_fits_the_terminal(mazes_command, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("LINES", "24")
    assert mazes_command(main=generator_driver).out.startswith("21 77\n")


def started(*words, **environment):
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen([*MAZES, *words], env=child_environment(**environment), **streams)


def test_with_no_terminal_a_screen_says_what_works_without_one():
    with started() as process:
        assert b"needs a terminal" in process.communicate()[1]
    assert process.returncode == 2


def test_a_closed_pipe_is_quiet():
    with started("generate", "--size", "200x200", "--seed", "1") as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_a_pipe_gets_utf_8_whatever_the_locale():
    with started("compare", "--runs", "1", "-a", "bfs", PYTHONIOENCODING="cp1252") as process:
        assert "━" in process.communicate()[0].decode()


def test_the_help_fits_one_screen_and_names_every_command(mazes_command):
    lines = mazes_command("--help").out.splitlines()
    assert len(lines) < 24 and max(map(len, lines)) < 80
    assert set(COMMANDS) <= {line.split()[0] for line in lines if line}


def test_a_maze_file_with_no_command_is_solved(mazes_command):
    write("data.py", 'maze = ["#####",\n        "#S  E",\n        "#####"]\n')
    assert json.loads(mazes_command("--colors", 0, "data.py", "--json").out)["moves"] == 3
    assert "Did you mean solve?" in mazes_command("slove").err


def test_the_first_screen_of_solve_s_help_has_examples_and_the_main_flags(mazes_command):
    lines = mazes_command("solve", "--help").out.splitlines()
    assert lines[0] == "usage: mazes solve [options] [FILE]"
    first, _, rest = "\n".join(lines).partition("\nformats, pictures and animation:")
    flags = [word for word in first.partition("options:")[2].split() if word.startswith("--")]
    assert flags == "--help --algorithm --animate --output --json --start --goal".split()
    assert "examples:" in first and "pictures and animation:" not in rest


def test_a_short_usage_keeps_the_flags_that_are_required(mazes_command):
    assert mazes_command("convert", "--help").out.startswith(
        "usage: mazes convert [options] -o FILE"
    )


def test_a_search_that_is_always_shortest_is_not_told_to_add_a_flag(mazes_command):
    mazes_command("new", "solver", "mine.py")
    out = mazes_command("check", "mine.py").out
    assert "shortest on 100%" in out and "cheapest on 100%" not in out and "Any route" not in out
