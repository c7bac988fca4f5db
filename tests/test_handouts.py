"""The web player, as far as it can be judged with no browser. The rest is in tests/browser."""

import json
import re
from html import unescape
from itertools import islice
from pathlib import Path

import pytest
from PIL import Image

import mazes
from mazes.render import palette as p
from tests.helpers import write
from tests.pages import film_in, states


def looks_at(film, step, maze):
    """How the page paints each cell at a step, found as its script finds it."""
    slots = next(islice(states(film), step, None))
    first, size = len(film["parts"]) + film["figures"], len(film["look"])
    return {
        cell: {name: slots.get(first + at * size + n) for n, name in enumerate(film["look"])}
        for at, cell in enumerate(maze.cells)
    }


def saved():
    return Path("run.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("command", ["generate -a kruskal", "solve -a astar", "race -a bfs,dfs"])
def test_a_page_is_one_small_file(mazes_command, command):
    ran = mazes_command(*command.split(), "--size", "30x20", "--seed", 1, "-o", "run.html")
    assert ran.status == 0
    assert len(saved().encode()) < 500_000
    assert not re.search(r"https?:|\bsrc=|\bhref=|url\(", saved())
    film = film_in(saved())
    assert len(film["steps"]) > 100


def test_a_page_has_each_step_of_the_run():
    maze = mazes.generate("dfs", 5, 4, seed=1)
    player = mazes.animate(maze, "astar")
    assert len(film_in(player.html)["steps"]) == 1 + len(list(mazes.steps(maze, "astar")))
    assert unescape(re.search('srcdoc="([^"]*)"', player._repr_html_())[1]) == player.html


def test_a_page_marks_the_start_the_goal_the_cursor_and_the_labels():
    maze = mazes.generate("prim", 6, 5, seed=1)
    steps = list(mazes.steps(maze, "dijkstra"))[:20]
    looks = looks_at(film_in(mazes.animate(maze, "dijkstra").html), len(steps), maze)

    def marked(name):
        return {cell: look[name] for cell, look in looks.items() if look[name] is not None}

    assert marked("token") == {maze.start: p.START, maze.goal: p.GOAL, steps[-1].at: p.CURRENT}
    assert marked("letter") == {maze.start: "S", maze.goal: "E"}
    labels = {step.at: str(step.label) for step in steps if step.label is not None}
    assert len(labels) > 5 and marked("label") == labels


@pytest.mark.parametrize("command", ["generate", "solve", "race", "race --generators"])
def test_a_run_that_is_too_long_is_refused_with_the_cure(mazes_command, monkeypatch, command):
    monkeypatch.setattr("mazes.export.limits.MAX_STEPS", 10)
    ran = mazes_command(*command.split(), "--size", "9x9", "-o", "run.html")
    assert ran.status == 2 and re.search("holds 10 steps .* Use a smaller maze", ran.err)
    assert not Path("run.html").exists()


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("generate --size 2000 -o run.html", "65,536 cells"),
        ("solve --size 4096x4096 -o RUN.HTML", "65,536 cells"),
        ("solve --size 200 --shape circle --format html", "65,536 cells"),
        ("race --size 300 -o run.html", "65,536 cells"),
        ("solve --size 400000 --shape graph -o run.html", "10,000 vertices"),
    ],
)
def test_a_maze_that_is_too_large_is_refused_before_it_is_made(
    mazes_command, monkeypatch, flags, words
):
    for work in "prepare", "build":
        monkeypatch.delattr(f"mazes.making.recipe.Recipe.{work}")
    ran = mazes_command(*flags.split())
    assert ran.status == 2 and words in ran.err


def test_a_run_that_is_too_long_is_refused_before_it_is_run_to_its_end(mazes_command, monkeypatch):
    monkeypatch.setattr("mazes.export.limits.MAX_STEPS", 10)
    monkeypatch.delattr("mazes.running.run.solved")
    assert "holds 10 steps" in mazes_command("solve", "--size", 9, "-o", "run.html").err


@pytest.mark.parametrize(("asked", "speed"), [("3", 3), ("2.5", 2.5), ("inf", 1_000_000)])
def test_a_page_offers_the_speed_that_was_asked_for(mazes_command, asked, speed):
    mazes_command("solve", "--size", 3, "--speed", asked, "-o", "run.html")
    film = film_in(saved())
    assert film["speed"] == speed and speed in film["speeds"]


def test_a_run_that_fails_is_still_written_and_its_text_stays_text(mazes_command):
    name = write("bad.py", "def solve(maze, start, goal):\n    raise KeyError('</script><b>')\n")
    assert mazes_command("solve", "-a", name, "--size", 3, "-o", "run.html").status != 0
    assert "</script><b>" in str(film_in(saved())["values"])
    assert saved().count("</script>") == 2
    assert film_in(saved())["marks"] == [[1, p.BAD]]
    assert mazes_command("solve", "-a", name, "--table", "-o", "too.html").status != 0
    assert Path("too.html").exists()


def test_a_race_s_gif_ends_with_a_route_in_each_lane(mazes_command):
    flags = "-a", "bfs,astar", "--size", "6x5", "--shape", "hex", "--seed", 1, "--seconds", 1
    assert mazes_command("race", *flags, "-o", "race.gif").status == 0

    def route_in_each_half(frame):
        movie.seek(frame)
        width, height = movie.size
        halves = [
            movie.convert("RGB").crop((x, 0, x + width // 2, height - 40)) for x in (0, width // 2)
        ]
        return [p.rgb(p.PATH) in [colour for _, colour in half.getcolors()] for half in halves]

    with Image.open("race.gif") as movie:
        assert route_in_each_half(0) == [False, False]
        assert route_in_each_half(movie.n_frames - 1) == [True, True]


def test_a_long_script_is_refused_with_a_cure_that_works(mazes_command, monkeypatch):
    monkeypatch.setattr("mazes.export.limits.MAX_LINES", 20)
    script = write("count.py", "for n in range(99):\n    print(n)\n")
    ran = mazes_command("debug", "-o", "run.html", script)
    assert ran.status == 2 and "--max-lines 20" in ran.err
    mazes_command("debug", "--max-lines", 20, "-o", "run.html", script)
    assert len(film_in(saved())["steps"]) == 21


@pytest.mark.parametrize("option", ["-o run.html", "--output=run.html"])
def test_an_option_after_the_script_is_said_to_go_to_the_script(mazes_command, option):
    script = write("mine.py", "import sys\nprint(*sys.argv[1:])\n")
    ran = mazes_command("debug", script, *option.split())
    assert json.loads(ran.out)["output"] == option + "\n"
    assert "put it before mine.py" in ran.err


def test_a_title_loses_only_the_accents_that_the_font_lacks(mazes_command):
    ran = mazes_command("worksheet", "--size", 3, "--title", "Zoë Michał Dvořák 迷", "-o", "a.pdf")
    assert "it says: Zoë Michal Dvorák ?" in ran.err
    ran = mazes_command("worksheet", "--size", 3, "--title", "Zoe\u0308?", "-o", "a.pdf")
    assert "font" not in ran.err


def test_a_script_s_output_keeps_its_columns_and_loses_its_colour_codes(mazes_command):
    script = write("mine.py", r"print('\x1b[2J\x1b[1;31mred\x1b[0m\tok')")
    mazes_command("debug", "-o", "run.html", script)
    assert film_in(saved())["printed"] == ["red\tok\n"]
