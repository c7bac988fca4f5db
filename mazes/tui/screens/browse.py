"""A file browser, with a preview of each maze."""

import os
from collections.abc import Callable
from functools import partial

from mazes.core.errors import MazeError
from mazes.tui.app import App
from mazes.tui.scene import PreviewSource
from mazes.tui.widgets.dialogs import Prompt, complete_path
from mazes.tui.widgets.menu import Entry, Menu

TakeFile = Callable[[str, Callable[[], None]], object]  # given a path, and how to close the browser


class Browser(Menu):
    def __init__(self, app: App, purpose: str, take: TakeFile, previews: bool) -> None:
        super().__init__(app, purpose, lambda: self.listed)
        self.purpose, self.take, self.previews = purpose, take, previews
        self.listed: list[Entry] = []
        self.visit(os.curdir)

    def visit(self, path: str) -> None:
        path = os.path.abspath(path)
        if not os.path.isdir(path):
            self.take(path, self.leave)
            return
        try:
            found = [file for file in os.scandir(path) if not file.name.startswith((".", "__"))]
            found.sort(key=lambda file: (not file.is_dir(), file.name.lower()))
            entries = [self.entry_for(file) for file in found if file.is_dir() or file.is_file()]
        except OSError as error:
            raise MazeError(f"Can't open {path}: {error.strerror}. Choose another.") from None
        self.listed = [
            Entry("Type a path…", ["Go straight to a file or a folder."], partial(self.ask, path)),
            Entry("../", ["The folder above."], partial(self.visit, os.path.dirname(path))),
            *entries,
        ]
        self.title, self.picker.at = f"{self.purpose} · {path[-50:]}", min(2, len(self.listed) - 1)

    def ask(self, folder: str) -> None:
        def accept(name: str) -> None:
            self.visit(os.path.join(folder, os.path.expanduser(name)))

        complete = partial(complete_path, folder=folder)
        self.app.push(Prompt(self.app, "Path", "A file or a folder.", "", accept, complete))

    def entry_for(self, found: os.DirEntry[str]) -> Entry:
        visit = partial(self.visit, found.path)
        if found.is_dir():
            return Entry(f"{found.name}/", ["A folder. Enter goes into it."], visit)
        preview = PreviewSource(found.path) if self.previews else None
        return Entry(found.name, [found.name], visit, preview)


def start(app: App, purpose: str, take: TakeFile, previews: bool = False) -> None:
    app.push(Browser(app, purpose, take, previews))
