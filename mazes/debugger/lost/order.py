"""The sentences for a cell that was taken late, or never."""

import ast

from mazes.core.errors import amount
from mazes.debugger.lost.decisions import Decision
from mazes.debugger.lost.lines import TracedLine, parts_in
from mazes.debugger.lost.records import LayerChange
from mazes.debugger.lost.search import Arrival, Expansion
from mazes.debugger.lost.truth import is_less
from mazes.debugger.lost.turn import Turn
from mazes.debugger.lost.walk import Break
from mazes.debugger.lost.wording import Lost, SearchNarrator


def overtaken(narrator: SearchNarrator, broken: Break) -> Lost | None:
    """If the harm was done by a cell that was taken before its turn."""
    search, good = narrator.search, broken.arrival
    if not (narrator.walk.wants_best and search.has_frontier):
        return None
    if expansion := broken.expansion:
        rivals = (it.source for it in search.arrivals[broken.near])
        harmful = [it for it in rivals if it and it.step < expansion.step]
        harmful += search.taken[broken.near][:1]
        good = expansion.found.get(broken.near, good)
    else:
        harmful = [*search.taken[good.cell][:1], search.expansions[-1]]
    for harm in harmful:
        waiting = [it for it in good.way[1:] if it.records[0].step < harm.step][-1:]
        if waiting and _out_of_order(narrator, harm, waiting[0]):
            later = (it for it in search.expansions if it.step > waiting[0].records[0].step)
            takes = (it for it in later if it.found or it is harm)  # and not one that it discards
            return next(filter(None, (_out_of_order(narrator, it, waiting[0]) for it in takes)))
    return None


def _out_of_order(narrator: SearchNarrator, taken: Expansion, waiting: Arrival) -> Lost | None:
    search, far = narrator.search, taken.arrival.cost
    takes = (it for it in search.taken[waiting.cell] if it.step <= taken.step)
    if not is_less(waiting.cost, far) or any(it.arrival is waiting for it in takes):
        return None
    ours, theirs = search.entry(waiting), search.entry(taken.arrival)
    if not ours or not theirs or ours.priority is None or theirs.priority is None:
        line = _taking(narrator, taken)
        return narrator.said(line, taken.cell, _took(narrator, line, taken, waiting))
    ranks = f"Their priorities were {amount(theirs.priority)} and {amount(ours.priority)}"
    if theirs.priority > ours.priority:
        line, put = _taking(narrator, taken), narrator.code(narrator.line(ours.step))
        took = _took(narrator, line, taken, waiting)
        return narrator.said(
            line, taken.cell, took, f"{ranks}, from {put}.", _ordering(narrator, ours)
        )
    if is_less(waiting.cost + narrator.truth.left.get(waiting.cell, 0), ours.priority):
        lost = _ranked(narrator, ours, waiting)
    elif is_less(theirs.priority, far):
        lost = _ranked(narrator, theirs, taken.arrival)
    else:
        return None  # as A* rightly may
    took = _took(narrator, _taking(narrator, taken), taken, waiting, with_code=False)
    return lost._replace(text=f"{lost.text} Then {took} {ranks}.")


def _ordering(narrator: SearchNarrator, entry: LayerChange) -> str:
    """A sentence on the method that puts the entries in order, if they are objects."""
    functions = narrator.cursor.trace.functions if type(entry.item) is bytes else []
    lines = [it.line for it in functions if it.name.endswith(".__lt__") and not it.file]
    return f"The __lt__ on line {lines[0]} compares them." if len(lines) == 1 else ""


def _taking(narrator: SearchNarrator, taken: Expansion) -> TracedLine:
    """Of `cell = min(todo)` and `todo.remove(cell)`, it is the first that chooses."""
    line = narrator.line(taken.step)
    for part in parts_in(line.node):
        match part:
            case ast.Call(ast.Attribute(_, "remove" | "discard"), [ast.Name(name)]):
                return narrator.origin(
                    line, narrator.cursor.state.look_up(narrator.cursor.stack[-1], name), 0
                )
    return line


def _took(
    narrator: SearchNarrator,
    line: TracedLine,
    taken: Expansion,
    waiting: Arrival,
    with_code: bool = True,
) -> str:
    who = f"{narrator.code(line)}," if with_code else narrator.at(line)
    other = "another entry for it" if waiting.cell == taken.cell else narrator.name(waiting.cell)
    return (
        f"{who} took {narrator.name(taken.cell)}, reached {narrator.how_far(taken.arrival.cost)}, "
        f"while {other}, reached {narrator.how_far(waiting.cost)}, was waiting."
    )


def _ranked(narrator: SearchNarrator, entry: LayerChange, arrival: Arrival) -> Lost:
    """Where a priority came from that no right search would give."""
    since = arrival.source.step + 1 if arrival.source else 0
    line, name = narrator.source_of(entry, entry.priority_key, since), narrator.name(entry.cell)
    after = f", after {returned}" if (returned := narrator.helper_of(line)) else ""
    gave = f"{narrator.code(line)}, gave {name} the priority {amount(entry.priority or 0)}{after}."
    return narrator.said(line, entry.cell, gave)


def left_waiting(narrator: SearchNarrator, arrival: Arrival) -> Lost | None:
    search, cell, name = narrator.search, arrival.cell, narrator.name(arrival.cell)
    if search.taken[cell] and not search.has_frontier:
        return None  # it was taken, though by a worse way, and we can't see why
    if entry := search.entry(arrival):
        for drop in (
            it for it in search.dropped if it.item == entry.item and it.step >= entry.step
        ):
            line, layer = narrator.line(drop.step), drop.layer.name
            dropped = f"{narrator.code(line)}, dropped it from {layer}"
            return narrator.said(line, cell, f"{name} is on {narrator.route}, but {dropped}.")
    entries = [it for it in search.arrivals[cell] if search.entry(it)]
    is_known = any(it.layer is search.layer for it in search.records[cell])
    is_queued = any(not search.is_taken(it) for it in entries) or (is_known and not entries)
    if search.has_frontier and arrival.source and not is_queued:
        record = arrival.records[-1]
        line = narrator.line(record.step)
        put = f"{narrator.at(line)} put it in {record.layer.name}"
        never = (
            f"{name} is on {narrator.route}, and {put}, but it was not put in {search.layer.name}."
        )
        test = narrator.decision(narrator.turn(arrival.source).lines(cell))
        return narrator.said(line, cell, never, narrator.on_test(test))
    turn = narrator.turn(search.expansions[-1])
    if not turn.around or not (last := turn.last_in(turn.around)):
        return None
    when = f"while {name}, which is on {narrator.route}, was waiting"
    if left := leaving(narrator, turn, turn.around):
        ended = f"{narrator.code(last)}, ended the search {when}."
        return narrator.said(last, cell, ended, narrator.on_test(left[1]))
    if last.node is not turn.around.node:
        return None
    decision = narrator.decision([last])
    because = f": {decision.words}" if decision else ""
    return narrator.said(last, cell, f"The loop on {narrator.at(last)} ended {when}{because}.")


def leaving(
    narrator: SearchNarrator, turn: Turn, loop: TracedLine
) -> tuple[TracedLine, Decision | None] | None:
    """The line that left a loop before its end, if one did, and the test that led there."""
    last = turn.last_in(loop)
    parts = ast.walk(last.node) if last and last.node and last.node is not loop.node else ()
    exits = (it for it in parts if isinstance(it, ast.Break | ast.Return | ast.Raise))
    if not last or all(it.lineno != last.number for it in exits):
        return None
    before = (it.line for it in turn.steps if it.line.step < last.step)
    guards = [
        it for it in before if isinstance(it.node, ast.If) and it.encloses(last.call, last.number)
    ]
    return last, narrator.decision([last] if last.test else guards)
