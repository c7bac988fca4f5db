"""The films of a run, a race and a script, and what the GIF writer makes of them."""

from functools import partial
from math import inf

import pytest
from PIL import Image

import mazes
from mazes.debugger.session import Session
from mazes.debugger.trace.programs import ScriptProgram
from mazes.export import runs
from mazes.export.scripts import ScriptFilm
from mazes.recording.timeline import Timeline
from mazes.render import palette as p
from mazes.running import catalog
from tests.helpers import ROOT

MAZE = mazes.generate("prim", 40, 40, seed=1)
BFS, DFS = (catalog.find("solver", name) for name in ("bfs", "dfs"))


def samples(film):
    steps = film.record(inf)
    shots = map(film.shot, [0, steps // 3, steps])
    return [(shot.caption, [bytes(pane.board.looks) for pane in shot.panes]) for shot in shots]


@pytest.mark.parametrize(
    "film", [partial(runs.RunFilm, BFS, MAZE), partial(runs.RaceFilm, [BFS, DFS], MAZE)]
)
def test_a_run_that_is_too_long_to_keep_gives_the_same_film(film, monkeypatch):
    whole = samples(film())
    monkeypatch.setattr(runs, "Timeline", partial(Timeline, bound=0))
    monkeypatch.setattr("mazes.lab.race.MEMORY_BOUND", 0)
    monkeypatch.setattr("mazes.recording.timeline.STRIDE", 500)
    assert samples(film()) == whole


@pytest.fixture
def session():
    with Session(ScriptProgram(str(ROOT / "examples/homework.py"))) as session:
        session.wait()
        return session


def test_a_script_s_film_begins_at_its_search_and_leaves_out_hidden_layers(session):
    layers = [layer.name for layer in session.detected.layers]
    film, bare = ScriptFilm(session), ScriptFilm(session, hidden=layers)
    assert film.first == session.detected.begin > 0
    middle = film.record(inf) // 2
    assert any(film.shot(middle).panes[0].board.looks) and film.shot(middle).legend
    assert not any(bare.shot(middle).panes[0].board.looks) and not bare.shot(middle).legend


@pytest.mark.parametrize("theme", ["dark", "light"])
def test_a_gif_is_in_the_theme_that_was_asked_for(theme, mazes_command):
    mazes_command("solve", "--size", 2, "--theme", theme, "--seconds", 1, "-o", "a.gif")
    with Image.open("a.gif") as movie:
        assert movie.convert("RGB").getpixel((0, 0)) == p.rgb(p.NIGHT, theme)
