"""Saying what happened where a route was lost: facts with their values, and never "your bug"."""

import ast

from mazes.core.errors import Flaw, amount
from mazes.core.grid import Cell
from mazes.debugger.detect.detected import DetectedMaze
from mazes.debugger.lost import answers, order
from mazes.debugger.lost.decisions import decision_at
from mazes.debugger.lost.lines import TracedLine, parts_in
from mazes.debugger.lost.links import Break, Mishap
from mazes.debugger.lost.records import LayerChange
from mazes.debugger.lost.search import Expansion
from mazes.debugger.lost.turn import Turn
from mazes.debugger.lost.wording import Lost, SearchNarrator

_TOO_OFTEN = 8  # times that one cell is taken, in a run that never ends
_LISTED = 8  # cells


def explain(story: SearchNarrator, crash: int | None) -> Lost | None:
    """`crash` is the step of the exception that ended the run."""
    if lost := _off_the_floor(story, crash):
        return lost
    if story.walk.flaw is Flaw.OUT_OF_LINES:
        return _again(story)
    broken = story.walk.first_break
    if crash and (not broken or _is_searching(story, crash)):
        return answers.crashed(story, crash)
    if not broken:
        return answers.given_wrongly(story)
    if broken.mishap is Mishap.WRONG_NUMBER:
        return _wrong_number(story, broken)
    if lost := order.overtaken(story, broken):
        return lost
    if broken.mishap is Mishap.OVERWRITTEN:
        return _overwritten(story, broken)
    if broken.mishap is Mishap.NOT_TAKEN:
        return order.left_waiting(story, broken.arrival)
    return _skipped(story, broken)


def _is_searching(story: SearchNarrator, step: int) -> bool:
    loop, line = story.turn(story.search.expansions[-1]).around, story.line(step)
    return not loop or any(loop.holds(call, call.line) for call in story.cursor.stack[: line.depth])


# A wall was entered, or the search went round for ever


def _off_the_floor(story: SearchNarrator, crash: int | None) -> Lost | None:
    """A search may rightly take a wall from its frontier, if it goes no further from there."""
    links, last = story.truth.links, story.search.expansions[-1]
    for expansion in story.search.expansions:
        source, cell = expansion.arrival.source, expansion.cell
        goes_on = expansion.found or cell == story.truth.goal or (crash and expansion is last)
        if source and cell not in links.get(source.cell, [cell]) and goes_on:
            return _let_in(story, source, cell, expansion.arrival.records[0].step)
    moments = story.turn(last).moments if crash else []
    tried = next((it.cell for it in moments if it.line.step == crash), None)
    if crash and tried and not story.detected.has(tried):
        lost = _let_in(story, last, tried, crash)
        then = f"Then {story.at(story.line(crash))} raised {story.cursor.raised}."
        return lost._replace(text=f"{lost.text} {then}")
    return None


def _let_in(story: SearchNarrator, source: Expansion, cell: Cell, step: int) -> Lost:
    """The test that is named is the one whose job it was, if that can be told."""
    moments = story.turn(source).about(cell)
    tests = [it for it in reversed(moments) if it.line.test and it.line.step <= step]
    if cell in story.truth.links or not isinstance(story.detected, DetectedMaze):
        fact = f"No move leads from {story.name(source.cell)} to {story.name(cell)}"
        tests.sort(key=lambda it: not it.reads_maze)
    elif story.detected.has(cell):
        fact = f"{story.name(cell)} is a wall"
        tests.sort(key=lambda it: not it.reads_maze)
    else:
        fact = f"{story.name(cell)} is outside the maze"
        read = next((it.line.step for it in moments if it.reads_maze), step)
        is_lower = min(cell) < 0
        tests.sort(key=lambda it: not _has_bound(it.line, not is_lower))
        tests.sort(key=lambda it: (it.line.step > read, not _has_bound(it.line, is_lower)))
    for line in (it.line for it in tests):
        if decision := decision_at(story.cursor, line, inside=False):
            text = f"{fact}, but {story.at(line)} let the search in: {decision.words}."
            return story.said(line, cell, text)
    line = story.line(step)
    return story.said(line, cell, f"{fact}, but {story.code(line)}, went there.")


def _has_bound(line: TracedLine, is_lower: bool) -> bool:
    """Whether it tests a number against a limit, which is a constant if it is the lower one."""
    for test in (it for it in parts_in(line.node) if isinstance(it, ast.Compare)):
        is_order = isinstance(test.ops[0], ast.Lt | ast.LtE | ast.Gt | ast.GtE)
        constants = sum(isinstance(it, ast.Constant) for it in (test.left, *test.comparators))
        if is_order and (constants > 0 if is_lower else constants < len(test.ops)):
            return True
    return False


def _again(story: SearchNarrator) -> Lost | None:
    """A cell that was put back after its expansion, by a way that is no better."""
    first, *later = takes = max(story.search.taken.values(), key=len)
    for arrival in (it.arrival for it in later) if len(takes) >= _TOO_OFTEN else ():
        source = arrival.source
        if source and source.step > first.step and arrival.cost >= first.arrival.cost:
            record = story.search.entry(arrival) or arrival.records[0]
            line, name = story.line(record.step), story.name(arrival.cell)
            put = f"{story.at(line)} put {name} in {record.layer.name} again, after expanding it."
            test = story.decision(story.turn(source).lines(arrival.cell, record.step))
            return story.said(line, arrival.cell, put, story.on_test(test))
    return None


# The next cell was skipped, or never tried


def _skipped(story: SearchNarrator, broken: Break) -> Lost | None:
    assert broken.expansion
    turn, near, record = story.turn(broken.expansion), broken.near, broken.record
    goes = f"{story.route} goes from {story.name(broken.arrival.cell)} to {story.name(near)}"
    if not turn.tried >= broken.expansion.found.keys():
        return None  # we can't tell which cell it is trying
    if near in turn.tried:
        cell, decision, did = near, story.decision(turn.lines(near)), "skipped it"
        if not _turns_away(story, turn.lines(near)):
            return _parent_kept(story, record, goes) if record and record.parent else None
        if record and record.parent:
            did = f"left {story.name(record.parent)} as its parent in {record.layer.name}"
    elif turn.loops or turn.tried:
        return _never_tried(story, turn, near, goes)
    else:
        lines = [line for line in turn.lines(None) if isinstance(line.node, ast.If)]
        cell, decision, did = broken.arrival.cell, story.decision(lines), "went no further"
    if not decision:
        return None
    text = f"{goes}, but {story.at(decision.line)} {did}: {decision.words}."
    return story.said(decision.line, cell, text, story.stored(cell, decision))


def _turns_away(story: SearchNarrator, lines: list[TracedLine]) -> bool:
    """Whether the last test of a cell was the end of it, and didn't let it through."""
    decision = story.decision(lines, inside=False)
    after = [it for it in lines if decision and it.step > decision.line.step]
    own = (it.node for it in after if decision and it.depth <= decision.line.depth)
    return not any(isinstance(it, ast.Assign | ast.AugAssign) or _is_change(it) for it in own)


def _is_change(node: ast.AST | None) -> bool:
    """A call of a method, such as `queue.append(cell)`."""
    call = node.value if isinstance(node, ast.Expr) else None
    return isinstance(call, ast.Call) and ast.unparse(call.func) != "print"


def _parent_kept(story: SearchNarrator, record: LayerChange, goes: str) -> Lost:
    assert record.parent
    line, name = story.line(record.step), story.name(record.cell)
    kept = f"{name} kept the parent {story.name(record.parent)}"
    return story.said(line, record.cell, f"{goes}, but {kept}, from {story.code(line)}.")


def _never_tried(story: SearchNarrator, turn: Turn, near: Cell, goes: str) -> Lost | None:
    tries = [moment for moment in turn.moments if moment.cell]
    names = list(dict.fromkeys(story.name(it.cell) for it in tries if it.cell))
    others = f"It tried {', '.join(names)}." if 0 < len(names) <= _LISTED else ""
    if not turn.loops:
        text = f"{goes}, but the lines from {tries[0].line.number} on never tried it."
        return story.said(tries[0].line, near, text, others)
    begun = [loop for loop in turn.loops if tries and loop.step <= tries[0].line.step]
    loop = begun[-1] if begun else turn.loops[0]
    if leaving := order.leaving(story, turn, loop):
        line, test = leaving
        left = f"{goes}, but {story.code(line)}, left the loop before it had tried that."
        return story.said(line, near, left, story.on_test(test))
    if not tries and sum(it.line.node is loop.node for it in turn.moments) > 1:
        return None  # it went round, and we can't tell for which cells
    text = f"{goes}, but the loop on {story.at(loop)} never tried it."
    return story.said(loop, near, text, others, _source_of_rounds(story, loop))


def _source_of_rounds(story: SearchNarrator, loop: TracedLine) -> str:
    """A sentence on where the values that a loop goes through came from."""
    assert isinstance(loop.node, ast.For)
    if returned := story.helper_of(loop):
        return f"For that loop, {returned}."
    name = ast.unparse(loop.node.iter).removesuffix(".items()").removesuffix(".values()")
    statements = story.cursor.trace.sources[loop.file].statements
    sets = [it for it in statements if name in map(ast.unparse, getattr(it, "targets", ()))]
    return f"Line {sets[0].lineno} sets {name}." if len(sets) == 1 else ""


# It got a wrong number or parent


def _wrong_number(story: SearchNarrator, broken: Break) -> Lost:
    record, source = broken.record, broken.expansion
    assert record and source
    number, stored = record.numbers[broken.key], story.line(record.step)
    line = story.origin(stored, number, source.step + 1)
    gave = f"{story.code(line)}, gave {story.name(record.cell)} the number {amount(number)}"
    gave += " in" if line == stored else f", which {story.at(stored)} put in"
    so_far = source.arrival.cost + (story.walk.base(record, broken.key) or 0)
    step = story.truth.step(source.cell, record.cell)
    adds = f"{amount(so_far)} to reach {story.name(source.cell)}, and {amount(step)} for the step"
    truth = f"That way comes to {amount(so_far + step)}: {adds}."
    lost = story.said(line, record.cell, f"{gave} {record.layer.name}.", truth)
    entry = story.search.entry(source.arrival)
    if not entry or entry.priority in (None, so_far) or not story.holding(line, entry.priority):
        return lost
    put, used = story.line(entry.step), amount(entry.priority or 0)
    came = f"The {used} that it used came from {story.code(put)}."
    return story.said(put, entry.cell, lost.text, came)


def _overwritten(story: SearchNarrator, broken: Break) -> Lost:
    record, source = broken.record, broken.expansion
    assert record and source
    line, cell = story.line(record.step), record.cell
    if record.parent:
        what = f"the parent {story.name(record.parent)}"
    else:
        what = f"the number {amount(record.numbers[None])}"
    gave = f"{story.code(line)}, gave {story.name(cell)} {what}."
    had = f"The search had reached it from {story.name(source.cell)}"
    had += f", {story.how_far(source.found[cell].cost)}."
    arrival, test = story.search.arrival_of(record), None
    if arrival and arrival.source and arrival.source is not source:
        test = story.decision(story.turn(arrival.source).lines(cell, record.step))
    return story.said(line, cell, gave, had, story.on_test(test))
