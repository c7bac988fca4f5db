"""A run as one web page that needs no network. The page's own files are in `player/`."""

import json
import os
import re
import zlib
from base64 import b64encode
from collections.abc import Iterable
from html import escape
from importlib import resources
from typing import Any, BinaryIO, NamedTuple

from mazes.core.errors import MazeError
from mazes.core.grid import Cell
from mazes.core.maze import Maze
from mazes.formats.player.changes import FIGURES, LOOK, PARTS, PageChanges, Pane, Shot
from mazes.making.recipe import describe
from mazes.render import board as boards
from mazes.render import palette as p
from mazes.render import panels
from mazes.render.text import clean
from mazes.system import files, progress

MAX_STEPS = 200_000
_MAX_CHANGES = 5_000_000  # which bounds the memory that the page takes
_PAINTS = {"page": p.NIGHT, "text": p.CHALK, "wall": p.WALL, "faint": p.DIM, "accent": p.ACCENT}


class Film(NamedTuple):
    title: str
    steps: int
    shots: Iterable[Shot]  # one more than the steps
    speed: float | None = None  # steps a second


class Player:
    """A run as a web page. A notebook shows it, and `html` is the page."""

    def __init__(self, film: Film, theme: str | None = None) -> None:
        def read(name: str) -> str:
            return resources.files("mazes.formats.player").joinpath(name).read_text("utf-8")

        self.title = clean(film.title)
        data = _data(film) | {"theme": theme}  # with none, it follows the reader's system
        packed = zlib.compress(json.dumps(data, separators=(",", ":")).encode(), 9)
        parts = {
            "title": escape(self.title),
            "style": read("player.css"),
            "script": read("boards.js") + read("player.js"),
            "data": b64encode(packed).decode(),  # so no text of a user's can end its element
        }
        self.html = re.sub(r"\{\{(\w+)\}\}", lambda field: parts[field[1]], read("page.html"))

    def save(self, path: str | os.PathLike[str]) -> None:
        with files.writing(os.fspath(path)) as file:
            file.write(self.html.encode())

    def __repr__(self) -> str:
        return f"<Player of {self.title}: show it in a notebook, or .save('run.html')>"

    def _repr_html_(self) -> str:
        """In a frame, so that its keys and styles are its own."""
        size = "width:100%;height:640px;border:1px solid #8884;border-radius:6px"
        page = f'title="{escape(self.title)}" srcdoc="{escape(self.html)}"'
        return f'<iframe sandbox="allow-scripts" style="{size}" {page}></iframe>'


def write(maze: Maze, route: list[Cell] | None, file: BinaryIO, theme: str | None = None) -> None:
    """With no run to show, the page has one picture."""
    shot = Shot([Pane(boards.still(maze, route))], panels.terrain_legend(maze))
    file.write(Player(Film(describe(maze), 0, [shot]), theme).html.encode())


def too_long() -> MazeError:
    cure = "Use a smaller maze, or save a .gif."
    limit = f"{MAX_STEPS:,} steps and {_MAX_CHANGES:,} changes"
    return MazeError(f"This run is too long for a web page, which holds {limit}. {cure}")


def _data(film: Film) -> dict[str, Any]:
    changes = PageChanges()
    for number, shot in enumerate(film.shots):
        if number % 200 == 0:
            progress.report("Making the page", number / (film.steps + 1))
        changes.add(shot)
        if len(changes.numbers) > _MAX_CHANGES:
            raise too_long()
    return {
        "parts": PARTS,
        "figures": FIGURES,
        "look": LOOK,
        "values": list(changes.values),
        "steps": changes.steps,
        "numbers": changes.numbers,
        "speed": film.speed or max(2, film.steps / 40),
        "themes": {name: _theme(name) for name in p.THEMES},
        "paints": _PAINTS,
    }


def _theme(name: str) -> dict[int, tuple[str, str]]:
    """Each paint's colour, and that of text on it."""
    display = p.Display(theme=name)
    return {n: (p.css(n, name), p.css(p.ink_on(n, display), name)) for n in p.THEMES[name]}
