"""The library in a real Jupyter kernel."""

import base64
import html
import json
import pickle
import re
import sys
import zlib

import pytest
from jupyter_client.kernelspec import KernelSpec
from jupyter_client.manager import KernelManager

import mazes
from tests.helpers import ROOT, child_environment, write

HOMEWORK = (ROOT / "examples" / "homework.py").read_text()


@pytest.fixture
def cell(tmp_path):
    """Runs a cell, and gives all that it shows, by kind."""
    manager = KernelManager(transport="tcp" if sys.platform == "win32" else "ipc")
    command = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    manager._kernel_spec = KernelSpec(argv=command)
    manager.start_kernel(env=child_environment(IPYTHONDIR=str(tmp_path)))
    client = manager.client()
    client.start_channels()

    def run(source):
        shown = {}

        def keep(message):
            content = message["content"]
            shown.update(content.get("data", {}))
            shown.update({key: content[key] for key in ("text", "traceback") if key in content})

        client.execute_interactive(source, output_hook=keep, timeout=60)
        return shown

    try:
        client.wait_for_ready(60)
        yield run
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)


def words_on(shown):
    packed = re.search(r"[A-Za-z0-9+/=]{500,}", html.unescape(shown["text/html"]))[0]
    return json.dumps(json.loads(zlib.decompress(base64.b64decode(packed))), ensure_ascii=False)


def test_a_script_a_cell_and_a_solution_are_shown_in_place(cell):
    write("hw.py", f"import sys\nprint('given', sys.argv[1:])\n{HOMEWORK}")
    page = words_on(cell("import mazes\nmazes.debug('hw.py', 'a', 2)"))
    assert "given ['a', '2']" in page and "GRID 6×5" in page

    write("beside.py", "WORD = 'from beside'")
    assert not cell("%load_ext mazes")
    page = words_on(cell(f"%%mazes --order rc\n{HOMEWORK}import beside\nprint(beside.WORD)"))
    assert "13 moves" in page and "from beside" in page
    assert "`(row, col), path = queue.pop()`, took" in page
    page = words_on(
        cell("%%mazes\nimport sys\nprint('<' + 'x' * sys._getframe().f_lineno + '>')\n1 / 0")
    )
    assert "<xxx>" in page and "ZeroDivisionError on line" in page
    assert "SyntaxError on line" in words_on(cell("%%mazes\nif x"))
    for flags, words in ("--wals 1", "unrecognized arguments"), ("--maze nothing", "holds no maze"):
        shown = cell(f"%%mazes {flags}\nx = 1")
        assert words in shown["text"] and "traceback" not in shown

    maze = mazes.generate("prim", 6, 4, seed=7)
    shown = cell("mazes.solve(mazes.generate('prim', 6, 4, seed=7))")
    assert shown["image/svg+xml"] == mazes.dumps(maze, "svg", mazes.solve(maze))
    assert shown["text/plain"].startswith("Solution(")
    assert "<svg" in cell("mazes.solve({'a': {'b': 2}, 'b': {'a': 2}}, 'prim')")["image/svg+xml"]


def test_a_solution_that_can_be_drawn_is_still_a_plain_tuple():
    maze, graph = mazes.generate(seed=1), mazes.generate(shape="graph", seed=1)
    solution = mazes.solve(maze)
    assert solution == tuple(solution) == pickle.loads(pickle.dumps(solution))
    assert "_space" not in vars(pickle.loads(pickle.dumps(solution)))
    assert type(solution) is mazes.Solution and repr(solution).startswith("Solution(algorithm=")
    assert solution._replace(path=None)._repr_svg_() is None
    assert mazes.solve(graph) == mazes.solve(graph) and "_space" not in repr(mazes.solve(graph))


def test_in_a_terminal_debug_opens_the_screen(monkeypatch):
    opened = []
    monkeypatch.setattr("mazes.api._has_terminal", lambda: True)
    monkeypatch.setattr("mazes.tui.main.run", lambda to, given, *_: opened.append(given[0].program))
    assert mazes.debug("hw.py", 5, skip="draw") is None
    assert opened[0][:4] == ("hw.py", ("5",), "ask", (("draw",), ()))


@pytest.mark.parametrize(
    "wrong", [{"order": "yx"}, {"max_lines": 0}, {"skip": 1}, {"script": "gone.py"}]
)
def test_a_bad_argument_is_refused(wrong):
    with pytest.raises(mazes.MazeError):
        mazes.debug(**{"script": write("hw.py", "")} | wrong)
