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
_OF_ROUTES = Flaw.JUMP, Flaw.TWICE, Flaw.WRONG_START, Flaw.WRONG_GOAL
_OF_NUMBERS = Flaw.MISCOUNTED, Flaw.TOO_SHORT, Flaw.TOO_LONG, Flaw.TOO_COSTLY


class Ingredient(NamedTuple):
    """A variable that the answer was made from, after the search."""

    name: str
    used: TracedLine
    changed: TracedLine  # last, before that


def crashed(narrator: SearchNarrator, step: int) -> Lost:
    line, last = narrator.line(step), narrator.search.expansions[-1].cell
    raised, before = narrator.cursor.raised, narrator.line(step - 1)
    keys = [it.slice for it in parts_in(before.node) if isinstance(it, ast.Subscript)]
    values = values_in(narrator.cursor, before, keys) if before.number == line.number else ""
    text = f"{narrator.code(line)}, raised {raised}{values}."
    return narrator.said(line, last, text, f"The search had last taken {narrator.name(last)}.")


def given_wrongly(narrator: SearchNarrator) -> Lost | None:
    goal, flaw = narrator.truth.goal, narrator.walk.flaw
    if not (found := _what_it_found(narrator)) or not (giving := _giving(narrator)):
        return None
    if flaw is Flaw.MISSED and goal and (lost := _passed(narrator, goal, found)):
        return lost
    cell, ingredients = goal or narrator.truth.start, list(_ingredients(narrator, giving))
    for name, used, changed in (
        [*ingredients[::-1], *_own_lists(narrator, giving[0])] if goal else ()
    ):
        if fault := _fault_in(narrator, _value(narrator, name, used)):
            text = f"But the list {name}, last changed on {narrator.code(changed)}, {fault}."
            return narrator.said(changed, cell, found, text)
    if flaw in _OF_NUMBERS:
        ingredients = [it for it in ingredients if not _cells(narrator, _value(narrator, *it[:2]))]
    direct = [it for it in ingredients if it.used in giving]
    if not direct:
        values = values_in(narrator.cursor, giving[0], _operands(giving[0]))
        return narrator.said(
            giving[0], cell, found, f"Then {narrator.code(giving[0])}, ran{values}."
        )
    name, used, changed = max(direct, key=lambda it: it.changed.step)
    ran = f"Then {narrator.code(used)}, ran{values_in(narrator.cursor, used, _operands(used))}."
    what = "its attributes" if name == "self" else name
    return narrator.said(
        changed, cell, found, ran, f"{narrator.code(changed)}, last changed {what}."
    )


def _what_it_found(narrator: SearchNarrator) -> str | None:
    truth, reached, goal = narrator.truth, narrator.walk.reached, narrator.truth.goal
    if goal and (arrival := reached.get(goal)):
        what = f"its goal, {narrator.name(goal)},"
        if arrival.source and not arrival.records:  # it may never have looked at the goal
            arrival = arrival.source.arrival
            what = f"{narrator.name(arrival.cell)}, beside its goal,"
        return f"The search reached {what} {narrator.how_far(arrival.cost)}."
    if goal and goal not in truth.least and not narrator.search.taken[goal]:
        return f"No route reaches {narrator.name(goal)}, and the search never took it."
    if not goal and reached.keys() == truth.least.keys():
        return "The search reached every vertex that it could."
    return None


def _passed(narrator: SearchNarrator, goal: Cell, found: str) -> Lost | None:
    """The goal was taken, and the search went on."""
    for turn in map(narrator.turn, narrator.search.taken[goal][:1]):
        tests = (line for line in turn.lines(None) if isinstance(line.node, ast.If))
        for decision in filter(None, (decision_at(narrator.cursor, line) for line in tests)):
            is_equality = any(isinstance(it, ast.Eq | ast.Is) for it in ast.walk(decision.part))
            if is_equality and not decision.outcome and turn.tried:
                went = f"{narrator.at(decision.line)} went on from there: {decision.words}."
                return narrator.said(decision.line, goal, found, went)
    return None


def _giving(narrator: SearchNarrator) -> list[TracedLine]:
    """The lines that return or print after the search: first, the last that has a variable."""
    search, cursor = narrator.search, narrator.cursor
    first, around = search.expansions[-1].step, narrator.turn(search.expansions[0]).around
    depth = around.depth if around else search.expansions[0].record.call[0]
    lines, before = {}, narrator.line(first)
    for step in range(first + 1, min(first + _AFTERWARDS, cursor.trace.steps)):
        line = narrator.line(step)
        if before.node and any(event[0] == PRINT for event in cursor.latest()):
            lines[before.node] = before
        if isinstance(line.node, ast.Return) and line.node.value and line.depth <= depth:
            lines[line.node] = line
        before = line
    return sorted(lines.values(), key=lambda it: (not names_in(it.node), -it.step))


def _ingredients(narrator: SearchNarrator, giving: list[TracedLine]) -> Iterator[Ingredient]:
    """Those in these lines, and then those in the lines that set them."""
    lines, over = list(giving), narrator.search.expansions[-1].step
    usual = set(map(split, islice(narrator.cursor.trace.places(0), over)))  # the search's own lines
    uses = ((name, line) for line in lines for name in names_in(line.node))
    for name, used in islice(uses, _SOURCES):
        if (step := narrator.last_change(name, used)) <= over:
            continue
        if ((changed := narrator.line(step)).file, changed.number) in usual:
            continue
        if name != "self" or not isinstance(changed.node, ast.Expr):
            yield Ingredient(name, used, changed)
        if all(changed.node is not line.node for line in lines):
            lines.append(changed)


def _own_lists(narrator: SearchNarrator, giving: TracedLine) -> Iterator[Ingredient]:
    """Those that a line gives, and that the search itself kept, as one that backtracks does."""
    for name in names_in(giving.node) if narrator.walk.flaw in _OF_ROUTES else ():
        if (step := narrator.last_change(name, giving)) > 0:
            yield Ingredient(name, giving, narrator.line(step))


def _value(narrator: SearchNarrator, name: str, line: TracedLine) -> Value:
    narrator.cursor.seek(line.step)
    return narrator.cursor.state.look_up(narrator.cursor.stack[-1], name)


def _cells(narrator: SearchNarrator, value: Value) -> list[Cell]:
    return cells_in(narrator.detected, narrator.cursor.state.objects, value)


def _fault_in(narrator: SearchNarrator, value: Value) -> str | None:
    """If it is a list of cells with a gap, whichever way it is read; or lacks an end."""
    route, truth, flaw = _cells(narrator, value), narrator.truth, narrator.walk.flaw
    if (gap := first_gap(route, truth.links)) and first_gap(route[::-1], truth.links):
        a, b = map(narrator.name, gap)
        return f"has {a} twice in a row" if a == b else f"jumps from {a} to {b}"
    end = {Flaw.WRONG_START: truth.start, Flaw.WRONG_GOAL: truth.goal}.get(flaw)
    return f"lacks {narrator.name(end)}" if route and end and end not in route else None


def _operands(line: TracedLine) -> list[ast.expr]:
    """The variables and entries in a line, but not the tables that those are in."""
    parts = [
        it for it in parts_in(line.node) if isinstance(it, ast.Name | ast.Subscript | ast.Attribute)
    ]
    entries = [it for it in parts if not isinstance(getattr(it, "slice", None), ast.Slice)]
    inner = {part for it in entries for part in ast.walk(it) if part is not it}
    called = {it.func for it in parts_in(line.node) if isinstance(it, ast.Call)}
    return [it for it in entries if it not in inner | called]
