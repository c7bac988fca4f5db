"""The sentences for a run that only fills in a table of costs, as Bellman-Ford does."""

import ast
from functools import partial

from mazes.core.errors import amount
from mazes.core.grid import Cell
from mazes.debugger.lost.lines import steps_of
from mazes.debugger.lost.records import ChangeReplay, LayerChange
from mazes.debugger.lost.truth import is_less, is_same
from mazes.debugger.lost.wording import Lost, Narrator


def badly_filled(narrator: Narrator, replay: ChangeReplay) -> Lost | None:
    """The nearest cell whose entry is not the least cost at the end."""
    truth, tables = narrator.truth, dict[str, dict[Cell, LayerChange]]()
    for record in replay.records:
        if record.added and None in record.numbers:
            tables.setdefault(record.layer.name, {})[record.cell] = record
    name = next((it for it in tables if _number(tables[it], truth.start) == 0), None)
    if not name:
        return None
    for cell, least in truth.least.items():
        number = _number(tables[name], cell)
        if number is not None and is_less(number, least):
            line = narrator.line(tables[name][cell].step)
            gave = f"{narrator.code(line)}, gave {narrator.name(cell)} the number {amount(number)}."
            return narrator.said(line, cell, gave, f"No route costs less than {amount(least)}.")
        if number is None or not is_same(number, least):
            return _left_too_high(narrator, name, cell, number)
    return None


def _number(table: dict[Cell, LayerChange], cell: Cell) -> float | None:
    return table[cell].numbers[None] if cell in table else None


def _left_too_high(narrator: Narrator, table: str, cell: Cell, number: float | None) -> Lost | None:
    truth, steps = narrator.truth, steps_of(narrator.cursor.trace, partial(_works_in, table))
    before = next((it for it in truth.least if it != cell and truth.is_best(it, cell)), None)
    if not steps or not before:
        return None
    line, name = narrator.line(steps[-1]), narrator.name(cell)
    had = "no cost yet" if number is None else amount(number)
    ended = f"When the loop on {narrator.at(line)} ended, {table} had {had} for {name}."
    best = f"A best route costs {narrator.adding_up(truth.least[before], before, cell)}."
    return narrator.said(line, cell, ended, best)


def _works_in(table: str, loop: ast.AST) -> bool:
    """Whether it is a loop that both reads and sets the entries, unlike one that prints them."""
    if not isinstance(loop, ast.For | ast.While):
        return False
    parts = (it for it in ast.walk(loop) if isinstance(it, ast.Subscript))
    return {type(it.ctx) for it in parts if ast.unparse(it.value) == table} >= {ast.Load, ast.Store}
