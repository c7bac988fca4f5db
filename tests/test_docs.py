"""The manual is run: its commands, what it says they print, its Python, its files and its links."""

import doctest
import re
import shlex
import shutil
from pathlib import Path

import pytest

import mazes
from mazes import cli, formats
from mazes.cli import drivers
from mazes.cli.parser import COMMANDS
from mazes.running.catalog import TITLES
from mazes.solvers import GRAPH_SOLVERS, SOLVERS
from tests.helpers import ROOT, parse, write
from tests.mistakes import edit
from tests.tui.session import Session

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
PROGRAMS = {
    "mazes": cli.main,
    "generator_driver": drivers.generator_driver,
    "solver_driver": drivers.solver_driver,
}


def read(page):
    return (ROOT / page).read_text(encoding="utf-8")


def blocks(page, *kinds):
    found = re.findall(r"^```(\w*)\n(.*?)^```$", read(page), re.DOTALL | re.MULTILINE)
    return [(kind, text) for kind, text in found if kind in kinds]


@pytest.fixture
def shell(mazes_command, monkeypatch):
    """Runs a pipeline. A screen is opened without a terminal, and sent to its end."""

    def screen(name, arguments, *_):
        session = Session(name, *arguments)
        assert "q quit" in session.press("end")
        assert not session.app.message or " takes " in session.app.message[0]
        return 0

    def run(line):
        ran = None
        for command in line.split(" | "):
            program, *words = shlex.split(command)
            ran = mazes_command(*words, stdin=ran.out if ran else "", main=PROGRAMS[program])
        return ran

    monkeypatch.setattr("mazes.tui.main.run", screen)
    shutil.copytree(ROOT / "examples", "examples")
    return run


@pytest.mark.explained
@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "sh", "console")], ids=lambda page: page.name
)
def test_the_commands_run_and_print_what_is_shown(page, shell):
    for kind, text in blocks(page, "sh", "console", "diff"):
        if kind == "diff":  # the tutorial's edit
            old, new = (line[1:] for line in text.splitlines())
            path = "examples/homework.py"
            write(path, edit(Path(path).read_text(encoding="utf-8"), old, new))
        for line in text.splitlines() if kind == "sh" else ():
            if line.split()[0] in PROGRAMS:
                assert shell(line).status == 0, line
        for line, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.MULTILINE):
            pattern = ".*".join(map(re.escape, shown.split("...")))
            pattern = pattern.replace("\n.*\\\n", "\n(?s:.*)")  # alone, the dots are any lines
            printed = shell(line).out
            assert re.fullmatch(pattern, printed), f"{line}\n{printed}"


@pytest.mark.parametrize("page", ["docs/library.md", "docs/graphs.md"])
def test_the_python_runs(page, shell):
    source = "\n".join(text for _, text in blocks(page, "pycon"))
    examples = doctest.DocTestParser().get_doctest(source, {}, page, None, 0)
    failed, tried = doctest.DocTestRunner().run(examples)
    assert tried and not failed


def test_each_format_s_example_opens_and_has_a_route():
    examples = blocks("docs/formats.md", "text")
    names = "blocks", "drivers", "lines", "box", "matrix", "hex", "num"
    names += "underscores", "pyamaze", "movingai", "json"
    assert {*names, "png", "svg", "maz"} == set(formats.READABLE)
    for name, (_, text) in zip(names, examples, strict=True):
        assert parse(text) == parse(text, format=name)
        assert mazes.solve(parse(text)).moves >= 3


def test_nothing_is_left_out():
    for page, names in [
        ("docs/keys-and-commands.md", COMMANDS),
        ("docs/algorithms.md", [*TITLES["generator"], *SOLVERS]),
        ("docs/graphs.md", [*GRAPH_SOLVERS, "dot", "graphml", "gml", "dimacs"]),
        ("docs/formats.md", formats.FORMATS),
        ("docs/library.md", mazes.__all__),
    ]:
        assert [name for name in names if not re.search(f"`{name}[`( ]", read(page))] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", read(page)):
        if path.startswith("https://"):
            continue
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", read(target).lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]
