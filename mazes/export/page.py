"""Writes a film as one web page that needs no network. The page's own files are in `player/`."""

import json
import os
import re
import zlib
from base64 import b64encode
from html import escape
from importlib import resources
from typing import Any

from mazes.export import limits
from mazes.export.film import Film
from mazes.export.player.changes import FIGURES, LOOK, PARTS, PageChanges
from mazes.render import palette as p
from mazes.render.text import clean
from mazes.system import files, progress

_SCRIPTS = "boards.js", "graphs.js", "parts.js", "pointing.js", "calls.js", "quiz.js", "player.js"
_SPEEDS = 1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000  # steps a second
_FASTEST = 1_000_000
_PAINTS = {"page": p.NIGHT, "text": p.CHALK, "wall": p.WALL, "faint": p.DIM, "accent": p.ACCENT}
_PAINTS |= {"good": p.GOOD, "bad": p.BAD, "gold": p.GOLD}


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
            "script": "".join(map(read, _SCRIPTS)),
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


def _data(film: Film, speed: float | None) -> dict[str, Any]:
    if film.maze:
        limits.check_size(film.maze)
    if (steps := film.record(limits.MAX_STEPS)) > limits.MAX_STEPS:
        raise limits.too_long()
    changes, questions = PageChanges(), 0
    for step in range(steps + 1):
        if step % 200 == 0:
            progress.report("Making the page", step / (steps + 1))
        changes.add(shot := film.shot(step))
        questions += bool(shot.question)
        if len(changes.numbers) > limits.MAX_CHANGES:
            raise limits.too_long()
    usual = 5 if questions else max(it for it in _SPEEDS if it <= max(2, steps / 40))
    speed = min(speed or usual, _FASTEST)
    return {
        "parts": PARTS,
        "figures": FIGURES,
        "look": LOOK,
        "values": list(changes.values),
        "steps": changes.steps,
        "numbers": changes.numbers,
        "files": changes.files,
        "marks": changes.marks,
        "printed": changes.script.printed if changes.script else [],
        "questions": questions,
        "speed": speed,
        "speeds": sorted({*_SPEEDS, speed}),
        "themes": {name: _theme(name) for name in p.THEMES},
        "paints": _PAINTS,
    }


def _theme(name: str) -> dict[int, tuple[str, str]]:
    """Each paint's colour, and that of text on it."""
    display = p.Display(theme=name)
    return {n: (p.css(n, name), p.css(p.ink_on(n, display), name)) for n in p.THEMES[name]}
