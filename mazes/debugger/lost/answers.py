"""The sentences for a search that went well, until it made its answer or crashed."""

import ast

from mazes.core.errors import Flaw
from mazes.core.grid import Cell
from mazes.debugger.lost.decisions import decision_at
from mazes.debugger.lost.lines import Line, names_in, parts_in, values_in
from mazes.debugger.lost.wording import Lost, Scene
from mazes.debugger.trace.events import PRINT

_AFTERWARDS = 50_000  # steps that are read once the search is over


def crashed(scene: Scene, step: int) -> Lost:
    line, last = scene.line(step), scene.search.expansions[-1].cell
    raised, before = scene.cursor.raised, scene.line(step - 1)
    keys = [it.slice for it in parts_in(before.node) if isinstance(it, ast.Subscript)]
    values = values_in(scene.cursor, before, keys) if before.number == line.number else ""
    text = f"{scene.code(line)}, raised {raised}{values}."
    return scene.said(line, last, text, f"The search had last taken {scene.name(last)}.")


def given_wrongly(scene: Scene) -> Lost | None:
    search, truth, reached = scene.search, scene.truth, scene.walk.reached
    goal = truth.goal
    if goal and goal in reached:
        found = f"The search reached {scene.name(goal)} {scene.how_far(reached[goal].cost)}."
    elif goal and goal not in truth.least and not search.arrivals[goal]:
        found = f"The search never reached {scene.name(goal)}, as no route does."
    elif not goal and reached.keys() == truth.least.keys():
        found = "The search reached every vertex that it could."
    else:
        return None
    if scene.walk.flaw is Flaw.MISSED and goal and (lost := _passed(scene, goal, found)):
        return lost
    if not (given := _giving(scene)):
        return None
    scene.cursor.seek(given.step)
    step, name = max(((scene.last_change(it), it) for it in names_in(given.node)), default=(0, ""))
    values = values_in(scene.cursor, given, [ast.Name(name)] if name else [])
    gave, cell = f"Then {scene.code(given)}, gave its answer{values}.", goal or truth.start
    if step <= search.expansions[-1].step + 1:
        return scene.said(given, cell, found, gave)
    line = scene.line(step)
    return scene.said(line, cell, found, gave, f"{scene.code(line)}, last changed {name}.")


def _passed(scene: Scene, goal: Cell, found: str) -> Lost | None:
    """The goal was taken, and the search went on."""
    for turn in map(scene.turn, scene.search.taken[goal][:1]):
        tests = (line for line in turn.lines(None) if isinstance(line.node, ast.If))
        for decision in filter(None, (decision_at(scene.cursor, line) for line in tests)):
            is_equality = any(isinstance(it, ast.Eq | ast.Is) for it in ast.walk(decision.part))
            if is_equality and not decision.outcome and turn.tried:
                went = f"{scene.at(decision.line)} went on from there: {decision.words}."
                return scene.said(decision.line, goal, found, went)
    return None


def _giving(scene: Scene) -> Line | None:
    """The last line that returns or prints a variable; or else anything at all."""
    search, cursor = scene.search, scene.cursor
    first = search.expansions[-1].step
    around = scene.turn(search.expansions[0]).around
    depth = around.depth if around else search.expansions[0].record.call[0]
    lines, before = [], scene.line(first)
    for step in range(first + 1, min(first + _AFTERWARDS, cursor.trace.steps)):
        line = scene.line(step)
        if before.node and any(event[0] == PRINT for event in cursor.latest()):
            lines.append(before)
        if isinstance(line.node, ast.Return) and line.node.value and line.depth <= depth:
            lines.append(line)
        before = line
    return max(lines, key=lambda it: (bool(names_in(it.node)), it.step), default=None)
