"""Saying what happened where a route was lost: facts with their values, and never "your bug"."""

import ast

from mazes.core.errors import Flaw, amount
from mazes.core.grid import Cell
from mazes.debugger.detect.detected import DetectedMaze
from mazes.debugger.lost import answers, order
from mazes.debugger.lost.decisions import decision_at
from mazes.debugger.lost.lines import Line, parts_in
from mazes.debugger.lost.links import Break, Mishap
from mazes.debugger.lost.records import Record
from mazes.debugger.lost.search import Expansion
from mazes.debugger.lost.turn import Turn
from mazes.debugger.lost.wording import Lost, Scene

_TOO_OFTEN = 8  # times that one cell is taken, in a run that never ends
_LISTED = 8  # cells


def explain(scene: Scene, crash: int | None) -> Lost | None:
    """`crash` is the step of the exception that ended the run."""
    if lost := _off_the_floor(scene, crash):
        return lost
    if scene.walk.flaw is Flaw.OUT_OF_LINES:
        return _again(scene)
    broken = scene.walk.first_break
    if crash and (not broken or _is_searching(scene, crash)):
        return answers.crashed(scene, crash)
    if not broken:
        return answers.given_wrongly(scene)
    if broken.mishap is Mishap.WRONG_NUMBER:
        return _wrong_number(scene, broken)
    if lost := order.overtaken(scene, broken):
        return lost
    if broken.mishap is Mishap.OVERWRITTEN:
        return _overwritten(scene, broken)
    if broken.mishap is Mishap.NOT_TAKEN:
        return order.left_waiting(scene, broken.arrival)
    return _skipped(scene, broken)


def _is_searching(scene: Scene, step: int) -> bool:
    loop, line = scene.turn(scene.search.expansions[-1]).around, scene.line(step)
    return not loop or any(loop.holds(call) for call in scene.cursor.stack[: line.depth])


# A wall was entered, or the search went round for ever


def _off_the_floor(scene: Scene, crash: int | None) -> Lost | None:
    """A search may rightly take a wall from its frontier, if it goes no further from there."""
    links, last = scene.truth.links, scene.search.expansions[-1]
    for expansion in scene.search.expansions:
        source, cell = expansion.arrival.source, expansion.cell
        goes_on = expansion.found or cell == scene.truth.goal or (crash and expansion is last)
        if source and cell not in links.get(source.cell, [cell]) and goes_on:
            return _let_in(scene, source, cell, expansion.arrival.records[0].step)
    moments = scene.turn(last).moments if crash else []
    tried = next((it.cell for it in moments if it.line.step == crash), None)
    if crash and tried and not scene.detected.has(tried):
        lost = _let_in(scene, last, tried, crash)
        then = f"Then {scene.at(scene.line(crash))} raised {scene.cursor.raised}."
        return lost._replace(text=f"{lost.text} {then}")
    return None


def _let_in(scene: Scene, source: Expansion, cell: Cell, step: int) -> Lost:
    """The test that is named is the one whose job it was, if that can be told."""
    moments = scene.turn(source).about(cell)
    tests = [it for it in reversed(moments) if it.line.test and it.line.step <= step]
    if cell in scene.truth.links or not isinstance(scene.detected, DetectedMaze):
        fact = f"No move leads from {scene.name(source.cell)} to {scene.name(cell)}"
        tests.sort(key=lambda it: not it.reads_maze)
    elif scene.detected.has(cell):
        fact = f"{scene.name(cell)} is a wall"
        tests.sort(key=lambda it: not it.reads_maze)
    else:
        fact = f"{scene.name(cell)} is outside the maze"
        tests.sort(key=lambda it: not _has_bound(it.line))
    for line in (it.line for it in tests):
        if decision := decision_at(scene.cursor, line, inside=False):
            text = f"{fact}, but {scene.at(line)} let the search in: {decision.words}."
            return scene.said(line, cell, text)
    line = scene.line(step)
    return scene.said(line, cell, f"{fact}, but {scene.code(line)}, went there.")


def _has_bound(line: Line) -> bool:
    return any(isinstance(it, ast.Lt | ast.LtE | ast.Gt | ast.GtE) for it in parts_in(line.node))


def _again(scene: Scene) -> Lost | None:
    """A cell that was put back after its expansion, by a way that is no better."""
    first, *later = takes = max(scene.search.taken.values(), key=len)
    for arrival in (it.arrival for it in later) if len(takes) >= _TOO_OFTEN else ():
        source = arrival.source
        if source and source.step > first.step and arrival.cost >= first.arrival.cost:
            record = scene.search.entry(arrival) or arrival.records[0]
            line, name = scene.line(record.step), scene.name(arrival.cell)
            put = f"{scene.at(line)} put {name} in {record.layer.name} again, after expanding it."
            test = scene.decision(scene.turn(source).lines(arrival.cell, record.step))
            return scene.said(line, arrival.cell, put, scene.on_test(test))
    return None


# The next cell was skipped, or never tried


def _skipped(scene: Scene, broken: Break) -> Lost | None:
    assert broken.expansion
    turn, near, record = scene.turn(broken.expansion), broken.near, broken.record
    goes = f"{scene.route} goes from {scene.name(broken.arrival.cell)} to {scene.name(near)}"
    if not turn.tried >= broken.expansion.found.keys():
        return None  # we can't tell which cell it is trying
    if near in turn.tried:
        cell, decision, did = near, scene.decision(turn.lines(near)), "skipped it"
        if record and record.parent:
            if decision and decision.line.step < broken.expansion.found[near].records[0].step:
                return _parent_kept(scene, record, goes)  # that test let it through
            did = f"left {scene.name(record.parent)} as its parent in {record.layer.name}"
    elif turn.loops or turn.tried:
        return _never_tried(scene, turn, near, goes)
    else:
        lines = [line for line in turn.lines(None) if isinstance(line.node, ast.If)]
        cell, decision, did = broken.arrival.cell, scene.decision(lines), "went no further"
    if not decision:
        return None
    text = f"{goes}, but {scene.at(decision.line)} {did}: {decision.words}."
    return scene.said(decision.line, cell, text, scene.stored(cell, decision))


def _parent_kept(scene: Scene, record: Record, goes: str) -> Lost:
    assert record.parent
    line, name = scene.line(record.step), scene.name(record.cell)
    kept = f"{name} kept the parent {scene.name(record.parent)}"
    return scene.said(line, record.cell, f"{goes}, but {kept}, from {scene.code(line)}.")


def _never_tried(scene: Scene, turn: Turn, near: Cell, goes: str) -> Lost | None:
    tries = [moment for moment in turn.moments if moment.cell]
    names = list(dict.fromkeys(scene.name(it.cell) for it in tries if it.cell))
    others = f"It tried {', '.join(names)}." if 0 < len(names) <= _LISTED else ""
    if not turn.loops:
        text = f"{goes}, but the lines from {tries[0].line.number} on never tried it."
        return scene.said(tries[0].line, near, text, others)
    begun = [loop for loop in turn.loops if tries and loop.step <= tries[0].line.step]
    loop = begun[-1] if begun else turn.loops[0]
    if leaving := order.leaving(scene, turn, loop):
        line, test = leaving
        left = f"{goes}, but {scene.code(line)}, left the loop before it had tried that."
        return scene.said(line, near, left, scene.on_test(test))
    if not tries and sum(it.line.node is loop.node for it in turn.moments) > 1:
        return None  # it went round, and we can't tell for which cells
    text = f"{goes}, but the loop on {scene.at(loop)} never tried it."
    return scene.said(loop, near, text, others, _source_of_rounds(scene, loop))


def _source_of_rounds(scene: Scene, loop: Line) -> str:
    """A sentence on where the values that a loop goes through came from."""
    assert isinstance(loop.node, ast.For)
    if returned := scene.helper_of(loop):
        return f"For that loop, {returned}."
    name = ast.unparse(loop.node.iter).removesuffix(".items()").removesuffix(".values()")
    statements = scene.cursor.trace.sources[loop.file].statements
    sets = [it for it in statements if name in map(ast.unparse, getattr(it, "targets", ()))]
    return f"Line {sets[0].lineno} sets {name}." if len(sets) == 1 else ""


# It got a wrong number or parent


def _wrong_number(scene: Scene, broken: Break) -> Lost:
    record, source = broken.record, broken.expansion
    assert record and source
    number, stored = record.numbers[broken.key], scene.line(record.step)
    line = scene.origin(stored, number, source.step + 1)
    gave = f"{scene.code(line)}, gave {scene.name(record.cell)} the number {amount(number)}"
    gave += " in" if line == stored else f", which {scene.at(stored)} put in"
    so_far = source.arrival.cost + (scene.walk.base(record, broken.key) or 0)
    step = scene.truth.step(source.cell, record.cell)
    adds = f"{amount(so_far)} to reach {scene.name(source.cell)}, and {amount(step)} for the step"
    truth = f"That way comes to {amount(so_far + step)}: {adds}."
    lost = scene.said(line, record.cell, f"{gave} {record.layer.name}.", truth)
    entry = scene.search.entry(source.arrival)
    if not entry or entry.priority in (None, so_far) or not scene.holding(line, entry.priority):
        return lost
    put, used = scene.line(entry.step), amount(entry.priority or 0)
    came = f"The {used} that it used came from {scene.code(put)}."
    return scene.said(put, entry.cell, lost.text, came)


def _overwritten(scene: Scene, broken: Break) -> Lost:
    record, source = broken.record, broken.expansion
    assert record and source
    line, cell = scene.line(record.step), record.cell
    if record.parent:
        what = f"the parent {scene.name(record.parent)}"
    else:
        what = f"the number {amount(record.numbers[None])}"
    gave = f"{scene.code(line)}, gave {scene.name(cell)} {what}."
    had = f"The search had reached it from {scene.name(source.cell)}"
    had += f", {scene.how_far(source.found[cell].cost)}."
    arrival, test = scene.search.arrival_of(record), None
    if arrival and arrival.source and arrival.source is not source:
        test = scene.decision(scene.turn(arrival.source).lines(cell, record.step))
    return scene.said(line, cell, gave, had, scene.on_test(test))
