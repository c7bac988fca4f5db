"""The sentences for a cell that was taken late, or never."""

import ast

from mazes.core.errors import amount
from mazes.debugger.lost.decisions import Decision
from mazes.debugger.lost.lines import TracedLine, parts_in
from mazes.debugger.lost.links import Break
from mazes.debugger.lost.records import LayerChange
from mazes.debugger.lost.search import Arrival, Expansion
from mazes.debugger.lost.truth import is_less
from mazes.debugger.lost.turn import Turn
from mazes.debugger.lost.wording import Lost, SearchNarrator


def overtaken(story: SearchNarrator, broken: Break) -> Lost | None:
    """If the harm was done by a cell that was taken before its turn."""
    search, good = story.search, broken.arrival
    if not (story.walk.wants_best and search.has_frontier):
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
        if waiting and _out_of_order(story, harm, waiting[0]):
            takes = (it for it in search.expansions if it.step > waiting[0].records[0].step)
            return next(filter(None, (_out_of_order(story, it, waiting[0]) for it in takes)))
    return None


def _out_of_order(story: SearchNarrator, taken: Expansion, waiting: Arrival) -> Lost | None:
    search, far = story.search, taken.arrival.cost
    takes = (it for it in search.taken[waiting.cell] if it.step <= taken.step)
    if not is_less(waiting.cost, far) or any(it.arrival is waiting for it in takes):
        return None
    ours, theirs = search.entry(waiting), search.entry(taken.arrival)
    if not ours or not theirs or ours.priority is None or theirs.priority is None:
        line = _taking(story, taken)
        return story.said(line, taken.cell, _took(story, line, taken, waiting))
    ranks = f"Their priorities were {amount(theirs.priority)} and {amount(ours.priority)}"
    if theirs.priority > ours.priority:
        line, put = _taking(story, taken), story.code(story.line(ours.step))
        return story.said(
            line, taken.cell, _took(story, line, taken, waiting), f"{ranks}, from {put}."
        )
    if is_less(waiting.cost + story.truth.left.get(waiting.cell, 0), ours.priority):
        lost = _ranked(story, ours, waiting)
    elif is_less(theirs.priority, far):
        lost = _ranked(story, theirs, taken.arrival)
    else:
        return None  # as A* rightly may
    took = _took(story, _taking(story, taken), taken, waiting, with_code=False)
    return lost._replace(text=f"{lost.text} Then {took} {ranks}.")


def _taking(story: SearchNarrator, taken: Expansion) -> TracedLine:
    """Of `cell = min(todo)` and `todo.remove(cell)`, it is the first that chooses."""
    line = story.line(taken.step)
    for part in parts_in(line.node):
        match part:
            case ast.Call(ast.Attribute(_, "remove" | "discard"), [ast.Name(name)]):
                return story.origin(
                    line, story.cursor.state.look_up(story.cursor.stack[-1], name), 0
                )
    return line


def _took(
    story: SearchNarrator,
    line: TracedLine,
    taken: Expansion,
    waiting: Arrival,
    with_code: bool = True,
) -> str:
    who = f"{story.code(line)}," if with_code else story.at(line)
    other = "another entry for it" if waiting.cell == taken.cell else story.name(waiting.cell)
    return (
        f"{who} took {story.name(taken.cell)}, reached {story.how_far(taken.arrival.cost)}, "
        f"while {other}, reached {story.how_far(waiting.cost)}, was waiting."
    )


def _ranked(story: SearchNarrator, entry: LayerChange, arrival: Arrival) -> Lost:
    """Where a priority came from that no right search would give."""
    since = arrival.source.step + 1 if arrival.source else 0
    line, name = story.origin(story.line(entry.step), entry.priority, since), story.name(entry.cell)
    after = f", after {returned}" if (returned := story.helper_of(line)) else ""
    gave = f"{story.code(line)}, gave {name} the priority {amount(entry.priority or 0)}{after}."
    return story.said(line, entry.cell, gave)


def left_waiting(story: SearchNarrator, arrival: Arrival) -> Lost | None:
    search, cell, name = story.search, arrival.cell, story.name(arrival.cell)
    entries = [it for it in search.arrivals[cell] if search.entry(it)]
    is_known = any(it.layer is search.layer for it in search.records[cell])
    is_queued = any(not search.is_taken(it) for it in entries) or (is_known and not entries)
    if search.has_frontier and arrival.source and not is_queued:
        record = arrival.records[-1]
        line = story.line(record.step)
        put = f"{story.at(line)} put it in {record.layer.name}"
        never = f"{name} is on {story.route}, and {put}, but it was not put in {search.layer.name}."
        test = story.decision(story.turn(arrival.source).lines(cell))
        return story.said(line, cell, never, story.on_test(test))
    turn = story.turn(search.expansions[-1])
    if not turn.around or not (last := turn.last_in(turn.around)):
        return None
    when = f"while {name}, which is on {story.route}, was waiting"
    if left := leaving(story, turn, turn.around):
        ended = f"{story.code(last)}, ended the search {when}."
        return story.said(last, cell, ended, story.on_test(left[1]))
    if last.node is not turn.around.node:
        return None
    decision = story.decision([last])
    because = f": {decision.words}" if decision else ""
    return story.said(last, cell, f"The loop on {story.at(last)} ended {when}{because}.")


def leaving(
    story: SearchNarrator, turn: Turn, loop: TracedLine
) -> tuple[TracedLine, Decision | None] | None:
    """The line that left a loop before its end, if one did, and the test that led there."""
    last = turn.last_in(loop)
    parts = ast.walk(last.node) if last and last.node and last.node is not loop.node else ()
    exits = (it for it in parts if isinstance(it, ast.Break | ast.Return | ast.Raise))
    if not last or all(it.lineno != last.number for it in exits):
        return None
    before = (it.line for it in turn.moments if it.line.step < last.step)
    guards = [
        it for it in before if isinstance(it.node, ast.If) and it.holds(last.call, last.number)
    ]
    return last, story.decision([last] if last.test else guards)
