"""The sentences for a search that went well, until it made its answer or crashed."""

import ast
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from mazes.core.errors import Flaw
from mazes.core.grid import Cell
from mazes.debugger.lost.decisions import decision_at
from mazes.debugger.lost.lines import TracedLine, names_in, parts_in, values_in
from mazes.debugger.lost.routes import cells_in, first_gap
from mazes.debugger.lost.wording import Lost, SearchNarrator
from mazes.debugger.trace.events import PRINT, Value, split

_AFTERWARDS = 50_000  # steps that are read once the search is over
_SOURCES = 12  # variables that are followed back from an answer
_OF_NUMBERS = Flaw.MISCOUNTED, Flaw.TOO_SHORT, Flaw.TOO_LONG, Flaw.TOO_COSTLY


class Ingredient(NamedTuple):
    """A variable that the answer was made from, after the search."""

    name: str
    used: TracedLine
    changed: TracedLine  # last, before that


def crashed(story: SearchNarrator, step: int) -> Lost:
    line, last = story.line(step), story.search.expansions[-1].cell
    raised, before = story.cursor.raised, story.line(step - 1)
    keys = [it.slice for it in parts_in(before.node) if isinstance(it, ast.Subscript)]
    values = values_in(story.cursor, before, keys) if before.number == line.number else ""
    text = f"{story.code(line)}, raised {raised}{values}."
    return story.said(line, last, text, f"The search had last taken {story.name(last)}.")


def given_wrongly(story: SearchNarrator) -> Lost | None:
    goal, flaw = story.truth.goal, story.walk.flaw
    if not (found := _what_it_found(story)) or not (giving := _giving(story)):
        return None
    if flaw is Flaw.MISSED and goal and (lost := _passed(story, goal, found)):
        return lost
    cell, ingredients = goal or story.truth.start, list(_ingredients(story, giving))
    for name, used, changed in reversed(ingredients) if goal else ():
        if fault := _fault_in(story, _value(story, name, used)):
            text = f"But the list {name}, last changed on {story.code(changed)}, {fault}."
            return story.said(changed, cell, found, text)
    if flaw in _OF_NUMBERS:
        ingredients = [it for it in ingredients if not _cells(story, _value(story, *it[:2]))]
    direct = [it for it in ingredients if it.used in giving]
    if not direct:
        values = values_in(story.cursor, giving[0], _operands(giving[0]))
        return story.said(giving[0], cell, found, f"Then {story.code(giving[0])}, ran{values}.")
    name, used, changed = max(direct, key=lambda it: it.changed.step)
    ran = f"Then {story.code(used)}, ran{values_in(story.cursor, used, _operands(used))}."
    what = "its attributes" if name == "self" else name
    return story.said(changed, cell, found, ran, f"{story.code(changed)}, last changed {what}.")


def _what_it_found(story: SearchNarrator) -> str | None:
    truth, reached, goal = story.truth, story.walk.reached, story.truth.goal
    if goal and goal in reached:
        return f"The search reached {story.name(goal)} {story.how_far(reached[goal].cost)}."
    if goal and goal not in truth.least and not story.search.taken[goal]:
        return f"No route reaches {story.name(goal)}, and the search never took it."
    if not goal and reached.keys() == truth.least.keys():
        return "The search reached every vertex that it could."
    return None


def _passed(story: SearchNarrator, goal: Cell, found: str) -> Lost | None:
    """The goal was taken, and the search went on."""
    for turn in map(story.turn, story.search.taken[goal][:1]):
        tests = (line for line in turn.lines(None) if isinstance(line.node, ast.If))
        for decision in filter(None, (decision_at(story.cursor, line) for line in tests)):
            is_equality = any(isinstance(it, ast.Eq | ast.Is) for it in ast.walk(decision.part))
            if is_equality and not decision.outcome and turn.tried:
                went = f"{story.at(decision.line)} went on from there: {decision.words}."
                return story.said(decision.line, goal, found, went)
    return None


def _giving(story: SearchNarrator) -> list[TracedLine]:
    """The lines that return or print after the search: first, the last that has a variable."""
    search, cursor = story.search, story.cursor
    first, around = search.expansions[-1].step, story.turn(search.expansions[0]).around
    depth = around.depth if around else search.expansions[0].record.call[0]
    lines, before = {}, story.line(first)
    for step in range(first + 1, min(first + _AFTERWARDS, cursor.trace.steps)):
        line = story.line(step)
        if before.node and any(event[0] == PRINT for event in cursor.latest()):
            lines[before.node] = before
        if isinstance(line.node, ast.Return) and line.node.value and line.depth <= depth:
            lines[line.node] = line
        before = line
    return sorted(lines.values(), key=lambda it: (not names_in(it.node), -it.step))


def _ingredients(story: SearchNarrator, giving: list[TracedLine]) -> Iterator[Ingredient]:
    """Those in these lines, and then those in the lines that set them."""
    lines, over = list(giving), story.search.expansions[-1].step
    usual = set(map(split, islice(story.cursor.trace.places(0), over)))  # the search's own lines
    uses = ((name, line) for line in lines for name in names_in(line.node))
    for name, used in islice(uses, _SOURCES):
        if (step := story.last_change(name, used)) <= over:
            continue
        if ((changed := story.line(step)).file, changed.number) in usual:
            continue
        if name != "self" or not isinstance(changed.node, ast.Expr):
            yield Ingredient(name, used, changed)
        if all(changed.node is not line.node for line in lines):
            lines.append(changed)


def _value(story: SearchNarrator, name: str, line: TracedLine) -> Value:
    story.cursor.seek(line.step)
    return story.cursor.state.look_up(story.cursor.stack[-1], name)


def _cells(story: SearchNarrator, value: Value) -> list[Cell]:
    return cells_in(story.detected, story.cursor.state.objects, value)


def _fault_in(story: SearchNarrator, value: Value) -> str | None:
    """If it is a list of cells with a gap, whichever way it is read; or lacks an end."""
    route, truth, flaw = _cells(story, value), story.truth, story.walk.flaw
    if (gap := first_gap(route, truth.links)) and first_gap(route[::-1], truth.links):
        a, b = map(story.name, gap)
        return f"has {a} twice in a row" if a == b else f"jumps from {a} to {b}"
    end = {Flaw.WRONG_START: truth.start, Flaw.WRONG_GOAL: truth.goal}.get(flaw)
    return f"lacks {story.name(end)}" if route and end and end not in route else None


def _operands(line: TracedLine) -> list[ast.expr]:
    """The variables and entries in a line, but not the tables that those are in."""
    parts = [
        it for it in parts_in(line.node) if isinstance(it, ast.Name | ast.Subscript | ast.Attribute)
    ]
    entries = [it for it in parts if not isinstance(getattr(it, "slice", None), ast.Slice)]
    inner = {part for it in entries for part in ast.walk(it) if part is not it}
    called = {it.func for it in parts_in(line.node) if isinstance(it, ast.Call)}
    return [it for it in entries if it not in inner | called]
