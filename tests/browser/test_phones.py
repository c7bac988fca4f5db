"""What is in view on a phone, measured at every step, in Chromium and in Firefox."""

import shutil
from contextlib import chdir
from unittest.mock import patch

import pytest

from mazes import cli
from tests.browser import firefox
from tests.helpers import ROOT, write

PHONES = [(390, 720), (375, 553), (667, 331)]
MAZE = "--size 12x8 --braid 0.5 --terrain --seed 3 --ends random"
PAGES = {
    "square": f"solve -a astar {MAZE}",
    "hex": f"solve -a astar {MAZE} --shape hex",
    "triangle": f"solve -a bidirectional {MAZE} --shape triangle",
    "circle": "solve -a dijkstra --shape circle --size 5 --seed 1",
    "tall": "generate -a prim --size 3x20 --seed 1",
    "graph": "solve -a astar --shape graph --size 20 --seed 2",
    "quiz": f"solve -a prim --quiz {ROOT}/examples/roads.txt",
    "script": "debug script.py",
    "race": f"race -a bfs,astar:weight=2:heuristic=euclidean,dijkstra,bidirectional {MAZE}",
    "race of trees": f"race -a prim,kruskal {ROOT}/examples/roads.txt",
}
SCRIPT = """\
maze = ["S..#....", ".#.#.##.", ".#...#..", ".####.#.", "......#."]
seen = set()
def solve(row, column):
    if min(row, column) < 0 or row > 4 or maze[row][column] == "#" or (row, column) in seen:
        return False
    seen.add((row, column))
    print((row, column), end=" ")
    return solve(row, column + 1) or solve(row + 1, column) or solve(row - 1, column)
solve(0, 0)
"""
# It goes through every step, and names what the window or any panel cuts off.
MEASURE = """async () => {
    const drawn = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    const all = (selector) => [...document.querySelectorAll(selector)];
    function isWhole(node, box = node.getBoundingClientRect()) {
        const windows = [{left: 0, top: 0, right: innerWidth, bottom: innerHeight}];
        for (let up = node.parentElement; up; up = up.parentElement) {
            const clips = getComputedStyle(up).overflow !== "visible";
            if (clips || up.matches("main, #boards")) windows.push(up.getBoundingClientRect());
        }
        return box.width > 0 && windows.every((it) => box.left > it.left - 1 &&
            box.top > it.top - 1 && box.right < it.right + 1 && box.bottom < it.bottom + 1);
    }
    window.cutOff = () => {
        const tops = all("#variables > :first-child, #lists > :first-child > :nth-child(-n+2)");
        const lit = all(".lit, .lit span:not(.indent, :empty)");
        const wanted = [...all("canvas, tr, #words div, #slider, #play, #speed"), ...lit, ...tops];
        const cut = wanted.filter((it) => !isWhole(it)).map((it) => it.outerHTML.slice(0, 60));
        const page = document.documentElement;
        if (page.scrollWidth > innerWidth || page.scrollHeight > innerHeight) cut.push("page");
        const least = all("canvas").length > 1 ? 55 : 125;
        if (all("canvas").some((it) => Math.max(it.clientWidth, it.clientHeight) < least)) {
            cut.push("a maze is tiny");
        }
        return cut;
    };
    window.drawn = drawn;
    while (!$("step").textContent) await drawn();
    let lit = 0;
    for (let step = 0; step <= lastStep; step++) {
        seek(step);
        if (cutOff().length) await drawn();  // a caption of another height moves the rest
        if (cutOff().length) return {step, cut: cutOff()};
        lit += all(".lit").length;
    }
    return {lit: lit / lastStep};
}"""


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    with chdir(folder := tmp_path_factory.mktemp("pages")), patch("sys.stdin", None):
        write("script.py", SCRIPT)
        for name, command in PAGES.items():
            verb, *rest = command.split()
            cli.main([verb, "-o", f"{name}.html", *rest])
    return {name: (folder / f"{name}.html").as_uri() for name in PAGES}


@pytest.fixture(scope="module", params=["chromium", "firefox"])
def tab(request, tmp_path_factory):
    if request.param == "chromium":
        yield request.getfixturevalue("browser").new_page(offline=True)
    elif program := shutil.which("firefox-esr") or shutil.which("firefox"):
        with firefox.started(program, tmp_path_factory.mktemp("profile")) as opened:
            yield opened
    else:
        pytest.skip("There is no Firefox on the PATH. On Debian: apt install firefox-esr")


def hold(tab, size):
    tab.set_viewport_size({"width": size[0], "height": size[1]})


@pytest.mark.parametrize("name", PAGES)
def test_the_maze_the_lit_line_and_the_frontier_are_in_view_together(tab, pages, name):
    for size in PHONES:
        hold(tab, size)
        tab.goto(pages[name])
        found = tab.evaluate(MEASURE)
        assert "cut" not in found, (size, found)
        assert "race" in name or found["lit"] > 0.7


@pytest.mark.parametrize("name", ["square", "script"])
def test_turning_the_phone_keeps_the_lit_line_in_view(tab, pages, name):
    hold(tab, (1400, 1200))  # at which all the code is in view, so that none has been scrolled
    tab.goto(pages[name])
    tab.evaluate(MEASURE)
    tab.evaluate("() => seek(43)")
    for size in *PHONES, PHONES[0]:
        hold(tab, size)
        assert tab.evaluate("async () => (await drawn(), await drawn(), cutOff())") == []
