"""Writes a film as one web page that needs no network. The page's own files are in `player/`."""

import json
import os
import re
import zlib
from base64 import b64encode
from html import escape
from importlib import resources
from typing import Any

from mazes.core.errors import MazeError
from mazes.export.film import Film
from mazes.export.player.changes import FIGURES, LOOK, PARTS, PageChanges, check_size
from mazes.render import palette as p
from mazes.render.text import clean
from mazes.system import files, progress

MAX_STEPS = 200_000
_MAX_CHANGES = 5_000_000  # which bounds the memory that the page takes
_PAINTS = {"page": p.NIGHT, "text": p.CHALK, "wall": p.WALL, "faint": p.DIM, "accent": p.ACCENT}


class Player:
    """A run as a web page. A notebook shows it, and `html` is the page."""

    def __init__(self, film: Film, theme: str | None = None, speed: float | None = None) -> None:
        """`speed` is in steps a second."""

        def read(name: str) -> str:
            return resources.files("mazes.export.player").joinpath(name).read_text("utf-8")

        self.title = clean(film.title)
        data = _data(film, speed) | {"theme": theme}  # with none, it follows the reader's system
        packed = zlib.compress(json.dumps(data, separators=(",", ":")).encode(), 9)
        parts = {
            "title": escape(self.title),
            "style": read("player.css"),
            "script": read("boards.js") + read("graphs.js") + read("player.js"),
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


def _too_long() -> MazeError:
    cure = "Use a smaller maze, or save a .gif."
    limit = f"{MAX_STEPS:,} steps and {_MAX_CHANGES:,} changes"
    return MazeError(f"This run is too long for a web page, which holds {limit}. {cure}")


def _data(film: Film, speed: float | None) -> dict[str, Any]:
    if film.maze:
        check_size(film.maze)
    if (steps := film.record(MAX_STEPS)) > MAX_STEPS:
        raise _too_long()
    changes = PageChanges()
    for step in range(steps + 1):
        if step % 200 == 0:
            progress.report("Making the page", step / (steps + 1))
        changes.add(film.shot(step))
        if len(changes.numbers) > _MAX_CHANGES:
            raise _too_long()
    return {
        "parts": PARTS,
        "figures": FIGURES,
        "look": LOOK,
        "values": list(changes.values),
        "steps": changes.steps,
        "numbers": changes.numbers,
        "speed": speed or max(2, steps / 40),
        "themes": {name: _theme(name) for name in p.THEMES},
        "paints": _PAINTS,
    }


def _theme(name: str) -> dict[int, tuple[str, str]]:
    """Each paint's colour, and that of text on it."""
    display = p.Display(theme=name)
    return {n: (p.css(n, name), p.css(p.ink_on(n, display), name)) for n in p.THEMES[name]}
