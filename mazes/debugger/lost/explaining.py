"""Saying what happened where a route was lost: facts with their values, and never "your bug"."""

from mazes.core.errors import Flaw, amount
from mazes.debugger.lost import answers, neighbours, order, strays
from mazes.debugger.lost.walk import Break, Mishap
from mazes.debugger.lost.wording import Lost, SearchNarrator


def explain(narrator: SearchNarrator, crash: int | None) -> Lost | None:
    """`crash` is the step of the exception that ended the run."""
    if lost := strays.off_the_floor(narrator, crash):
        return lost
    if narrator.walk.flaw is Flaw.OUT_OF_LINES:
        return strays.put_back(narrator)
    broken = narrator.walk.first_break
    if crash and (not broken or _is_searching(narrator, crash)):
        return answers.crashed(narrator, crash)
    if not broken:
        return answers.given_wrongly(narrator)
    if broken.mishap is Mishap.WRONG_NUMBER:
        return _wrong_number(narrator, broken)
    if lost := order.overtaken(narrator, broken):
        return lost
    if broken.mishap is Mishap.OVERWRITTEN:
        return _overwritten(narrator, broken)
    if broken.mishap is Mishap.NOT_TAKEN:
        return order.left_waiting(narrator, broken.arrival)
    return neighbours.skipped(narrator, broken)


def _is_searching(narrator: SearchNarrator, step: int) -> bool:
    loop, line = narrator.turn(narrator.search.expansions[-1]).around, narrator.line(step)
    return not loop or any(
        loop.encloses(call, call.line) for call in narrator.cursor.stack[: line.depth]
    )


def _wrong_number(narrator: SearchNarrator, broken: Break) -> Lost:
    record, source = broken.record, broken.expansion
    assert record and source
    number, stored = record.numbers[broken.key], narrator.line(record.step)
    line = narrator.source_of(record, broken.key, source.step + 1)
    gave = f"{narrator.code(line)}, gave {narrator.name(record.cell)} the number {amount(number)}"
    gave += " in" if line == stored else f", which {narrator.at(stored)} put in"
    so_far = source.arrival.cost + (narrator.walk.base(record, broken.key) or 0)
    truth = f"The way there comes to {narrator.adding_up(so_far, source.cell, record.cell)}."
    lost = narrator.said(line, record.cell, f"{gave} {record.layer.name}.", truth)
    entry = narrator.search.entry(source.arrival)
    if not entry or entry.priority in (None, so_far) or not narrator.holding(line, entry.priority):
        return lost
    put, used = narrator.line(entry.step), amount(entry.priority or 0)
    came = f"{narrator.code(put)}, gave {narrator.name(entry.cell)} the number {used}."
    return narrator.said(put, entry.cell, came, f"With that, l{lost.text[1:]}")


def _overwritten(narrator: SearchNarrator, broken: Break) -> Lost:
    record, source = broken.record, broken.expansion
    assert record and source
    line, cell = narrator.line(record.step), record.cell
    if record.parent:
        what = f"the parent {narrator.name(record.parent)}"
    else:
        what = f"the number {amount(record.numbers[None])}"
    gave = f"{narrator.code(line)}, gave {narrator.name(cell)} {what}."
    had = f"The search had reached it from {narrator.name(source.cell)}"
    had += f", {narrator.how_far(source.found[cell].cost)}."
    arrival, test = narrator.search.arrival_of(record), None
    if arrival and arrival.source and arrival.source is not source:
        test = narrator.decision(narrator.turn(arrival.source).lines(cell, record.step))
    return narrator.said(line, cell, gave, had, narrator.on_test(test))
