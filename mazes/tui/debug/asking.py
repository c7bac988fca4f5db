"""The debugger's questions that are typed: a condition, an expression to watch, and a cell."""

import re
from collections.abc import Callable

from mazes.core.errors import MazeError
from mazes.core.grid import Cell
from mazes.debugger import breakpoints
from mazes.debugger.detect.detected import WORDS, Detected, DetectedMaze
from mazes.debugger.expressions import Expression
from mazes.tui.debug.view import View
from mazes.tui.widgets.dialogs import Prompt

_WATCHES = 5


def condition(view: View, line: int | None = None) -> None:
    replay, file, stop = view.replay, view.place[0], view.stop_at(line)

    def accept(typed: str) -> None:
        if not typed:
            replay.set_break(file, stop, None)
            return
        point = breakpoints.parse(typed, replay.trace.sources[file], stop)
        replay.set_break(file, view.stop_at(point.line), point)
        view.app.say("Enter continues until it is true, and Backspace goes back.")

    old = dict(replay.placed()).get((file, stop))
    hint = "Such as cost > 30, or cell == (3, 5). For another line: 18 if cost > 30."
    suggestion = old.condition.text if old and old.condition else ""
    view.app.push(Prompt(view.app, f"Stop at line {stop} if", hint, suggestion, accept))


def watch(view: View) -> None:
    def accept(typed: str) -> None:
        if not typed:
            view.watches.clear()
            return
        expression = Expression(typed)
        expression.check_names(view.replay.trace.sources)
        others = [it for it in view.watches if it.text != expression.text]
        view.watches[:] = [*others, expression][-_WATCHES:]

    hint = "An expression, such as len(queue) or dist[cell]. Leave it empty to stop watching."
    view.app.push(Prompt(view.app, "Watch", hint, "", accept))


def cell(view: View, then: Callable[[Cell], object]) -> None:
    if not (painting := view.replay.painting):
        raise MazeError("No maze or graph was found, so there is no cell to go to.")
    detected = painting.detected

    def accept(typed: str) -> None:
        found = (
            _cell(detected, typed)
            if isinstance(detected, DetectedMaze)
            else _vertex(detected, typed)
        )
        view.maze.camera.following = True
        then(found)

    if isinstance(detected, DetectedMaze):
        title, hint = "Go to a cell", f"Its two numbers, as {WORDS[detected.order]}."
    else:
        title, hint = "Go to a vertex", "Its name, or the start of that."
    view.app.push(Prompt(view.app, title, hint, "", accept))


def _cell(detected: DetectedMaze, typed: str) -> Cell:
    numbers = [int(word) for word in re.findall(r"-?\d{1,9}", typed)]
    corners = (0, 0), (detected.width - 1, detected.height - 1)
    first, last = map(detected.name, corners)
    if len(numbers) != 2:
        raise MazeError(f"Type two numbers, such as {last}.")
    if not detected.has(found := detected.cell((numbers[0], numbers[1]), detected.order)):
        raise MazeError(f"That is outside the maze, which runs from {first} to {last}.")
    return found


def _vertex(detected: Detected, typed: str) -> Cell:
    names = {detected.name((at, at)): (at, at) for at in range(detected.width)}
    typed = typed.strip("'\"")
    plain = {name: name.casefold().replace(" ", "") for name in names}
    wanted = typed.casefold().replace(" ", "")
    found = [name for name in names if name == typed]
    found = found or [name for name in names if plain[name] == wanted]
    found = found or [name for name in names if plain[name].startswith(wanted)]
    if len(found) != 1:
        there = found or list(names)
        some = ", ".join(there[:8]) + (", …" if there[8:] else "")
        raise MazeError(f"{'Several begin so' if found else 'There is no such vertex'}: try {some}")
    return names[found[0]]
