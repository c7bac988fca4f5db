"""The sentences for the next cell of a route, which was skipped or never tried."""

import ast

from mazes.core.grid import Cell
from mazes.debugger.lost import order
from mazes.debugger.lost.lines import TracedLine
from mazes.debugger.lost.records import LayerChange
from mazes.debugger.lost.turn import Turn
from mazes.debugger.lost.walk import Break
from mazes.debugger.lost.wording import Lost, SearchNarrator

_LISTED = 8  # cells
_PICKS = ast.In | ast.NotIn | ast.Eq | ast.NotEq  # as a closed road or a ghost is told


def skipped(narrator: SearchNarrator, broken: Break) -> Lost | None:
    assert broken.expansion
    turn, near, record = narrator.turn(broken.expansion), broken.near, broken.record
    goes = narrator.goes(broken.arrival.cell, near)
    if not turn.tried >= broken.expansion.found.keys():
        return None  # we can't tell which cell it is trying
    if near in turn.tried:
        cell, decision, did = near, narrator.decision(turn.lines(near)), "skipped it"
        if not _turns_away(narrator, turn.lines(near)):
            return _parent_kept(narrator, record, goes) if record and record.parent else None
        if record and record.parent:
            did = f"left {narrator.name(record.parent)} as its parent in {record.layer.name}"
    elif turn.loops or turn.tried:
        return _never_tried(narrator, turn, near, goes)
    else:
        lines = [line for line in turn.lines(None) if isinstance(line.node, ast.If)]
        cell, decision, did = broken.arrival.cell, narrator.decision(lines), "went no further"
    if not decision:
        return None
    text = f"{goes}, but {narrator.at(decision.line)} {did}: {decision.words}."
    lost = narrator.said(decision.line, cell, text, narrator.stored(cell, decision))
    is_picked = any(isinstance(it, _PICKS) for it in ast.walk(decision.part))
    return lost._replace(may_be_meant=is_picked and not narrator.layers_in(decision))


def _turns_away(narrator: SearchNarrator, lines: list[TracedLine]) -> bool:
    """Whether the last test of a cell was the end of it, and didn't let it through."""
    decision = narrator.decision(lines, inside=False)
    after = [it for it in lines if decision and it.step > decision.line.step]
    own = (it.node for it in after if decision and it.depth <= decision.line.depth)
    return not any(isinstance(it, ast.Assign | ast.AugAssign) or _is_change(it) for it in own)


def _is_change(node: ast.AST | None) -> bool:
    """A call of a method, such as `queue.append(cell)`."""
    call = node.value if isinstance(node, ast.Expr) else None
    return isinstance(call, ast.Call) and ast.unparse(call.func) != "print"


def _parent_kept(narrator: SearchNarrator, record: LayerChange, goes: str) -> Lost:
    assert record.parent
    line, name = narrator.line(record.step), narrator.name(record.cell)
    kept = f"{name} kept the parent {narrator.name(record.parent)}"
    return narrator.said(line, record.cell, f"{goes}, but {kept}, from {narrator.code(line)}.")


def _never_tried(narrator: SearchNarrator, turn: Turn, near: Cell, goes: str) -> Lost | None:
    tries = [it for it in turn.steps if it.cell]
    names = list(dict.fromkeys(narrator.name(it.cell) for it in tries if it.cell))
    others = f"It tried {', '.join(names)}." if 0 < len(names) <= _LISTED else ""
    if not turn.loops:
        return _not_written_out(narrator, turn, near, goes, others)
    begun = [loop for loop in turn.loops if tries and loop.step <= tries[0].line.step]
    loop = begun[-1] if begun else turn.loops[0]
    if leaving := order.leaving(narrator, turn, loop):
        line, test = leaving
        left = f"{goes}, but {narrator.code(line)}, left the loop before it had tried that."
        return narrator.said(line, near, left, narrator.on_test(test))
    if not tries and sum(it.line.node is loop.node for it in turn.steps) > 1:
        return None  # it went round, and we can't tell for which cells
    text = f"{goes}, but the loop on {narrator.at(loop)} never tried it."
    return narrator.said(loop, near, text, others, _source_of_rounds(narrator, loop))


def _not_written_out(
    narrator: SearchNarrator, turn: Turn, near: Cell, goes: str, others: str
) -> Lost | None:
    """For a search with a line, or a call of itself, for each direction."""
    own = [
        it.line for it in turn.steps if it.line.depth <= turn.steps[0].line.depth and it.line.node
    ]
    tries = [it.line.step for it in turn.steps if it.cell]
    first, last = ([it for it in own if it.step <= step][-1] for step in (tries[0], tries[-1]))
    source = narrator.cursor.trace.sources[last.file]
    end = last.call.code.last_line if last.call else 0
    rest = [it for it in source.statements if own[-1].number < it.lineno <= end]
    if isinstance(own[-1].node, ast.Return) and rest:
        text = f"{goes}, but {narrator.code(own[-1])}, came before it had tried that."
        return narrator.said(own[-1], near, text, others)
    lines = (
        narrator.at(first)
        if first.number == last.number
        else f"lines {first.number} to {last.number}"
    )
    return narrator.said(first, near, f"{goes}, but {lines} never tried it.", others)


def _source_of_rounds(narrator: SearchNarrator, loop: TracedLine) -> str:
    """A sentence on where the values that a loop goes through came from."""
    assert isinstance(loop.node, ast.For)
    if returned := narrator.helper_of(loop):
        return f"For that loop, {returned}."
    name = ast.unparse(loop.node.iter).removesuffix(".items()").removesuffix(".values()")
    statements = narrator.cursor.trace.sources[loop.file].statements
    sets = [it for it in statements if name in map(ast.unparse, getattr(it, "targets", ()))]
    return f"Line {sets[0].lineno} sets {name}." if len(sets) == 1 else ""
