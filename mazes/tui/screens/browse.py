"""A file browser, with a preview of each maze."""

import os
from collections.abc import Callable
from functools import partial

from mazes.core.errors import MazeError
from mazes.tui.app import App
from mazes.tui.widgets.dialogs import Prompt, complete_path
from mazes.tui.widgets.menu import Entry, Menu
from mazes.tui.widgets.preview import PreviewSource


class Browser(Menu):
    """`take` is given the chosen file, and a function that closes the browser."""

    def __init__(
        self, app: App, purpose: str, take: Callable[[str, Callable[[], None]], object], mazes: bool
    ) -> None:
        super().__init__(app, purpose, lambda: self.listed)
        self.purpose, self.take, self.mazes = purpose, take, mazes
        self.listed: list[Entry] = []
        self.visit(os.curdir)

    def visit(self, path: str) -> None:
        path = os.path.abspath(path)
        if not os.path.isdir(path):
            self.take(path, self.leave)
            return
        try:
            found = [each for each in os.scandir(path) if not each.name.startswith((".", "__"))]
            found.sort(key=lambda each: (not each.is_dir(), each.name.lower()))
            entries = [self.entry_for(each) for each in found if each.is_dir() or each.is_file()]
        except OSError as error:
            raise MazeError(f"Can't open {path}: {error.strerror}. Choose another.") from None
        typed = Prompt(
            self.app,
            "Path",
            "A file or a folder.",
            "",
            partial(self.typed, path),
            partial(complete_path, folder=path),
        )
        self.listed = [
            Entry(
                "Type a path…",
                ["Go straight to a file or a folder."],
                partial(self.app.push, typed),
            ),
            Entry("../", ["The folder above."], partial(self.visit, os.path.dirname(path))),
            *entries,
        ]
        self.title, self.picker.at = f"{self.purpose} · {path[-50:]}", min(2, len(self.listed) - 1)

    def typed(self, folder: str, name: str) -> None:
        self.visit(os.path.join(folder, os.path.expanduser(name)))

    def entry_for(self, found: os.DirEntry[str]) -> Entry:
        visit = partial(self.visit, found.path)
        if found.is_dir():
            return Entry(f"{found.name}/", ["A folder. Enter goes into it."], visit)
        return Entry(
            found.name, [found.name], visit, PreviewSource(found.path) if self.mazes else None
        )


def start(
    app: App, purpose: str, take: Callable[[str, Callable[[], None]], object], mazes: bool = False
) -> None:
    app.push(Browser(app, purpose, take, mazes))
