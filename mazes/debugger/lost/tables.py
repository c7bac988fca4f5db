"""The sentences for a run that only fills in a table of costs, as Bellman-Ford does."""

import ast

from mazes.core.errors import amount
from mazes.core.grid import Cell
from mazes.debugger.lost.records import ChangeReplay, LayerChange
from mazes.debugger.lost.truth import is_less, is_same
from mazes.debugger.lost.wording import Lost, Narrator
from mazes.debugger.trace.events import FILE_SHIFT


def badly_filled(words: Narrator, recorder: ChangeReplay) -> Lost | None:
    """The nearest cell whose entry is not the least cost at the end."""
    truth, tables = words.truth, dict[str, dict[Cell, LayerChange]]()
    for record in recorder.records:
        if record.added and None in record.numbers:
            tables.setdefault(record.layer.name, {})[record.cell] = record
    name = next((it for it in tables if _number(tables[it], truth.start) == 0), None)
    for cell, least in truth.least.items() if name else ():
        assert name
        number = _number(tables[name], cell)
        if number is not None and is_less(number, least):
            line = words.line(tables[name][cell].step)
            gave = f"{words.code(line)}, gave {words.name(cell)} the number {amount(number)}."
            return words.said(line, cell, gave, f"No route costs less than {amount(least)}.")
        if number is None or not is_same(number, least):
            return _left_too_high(words, name, cell, number)
    return None


def _number(table: dict[Cell, LayerChange], cell: Cell) -> float | None:
    return table[cell].numbers[None] if cell in table else None


def _left_too_high(words: Narrator, table: str, cell: Cell, number: float | None) -> Lost | None:
    truth, trace = words.truth, words.cursor.trace
    loops = {
        file << FILE_SHIFT | node.lineno
        for file, source in enumerate(trace.sources)
        for node in source.statements
        if isinstance(node, ast.For | ast.While) and _sets_by_test(node, table)
    }
    steps = [step for step, place in enumerate(trace.places(0)) if place in loops]
    before = next((it for it in truth.least if it != cell and truth.is_best(it, cell)), None)
    if not steps or not before:
        return None
    line, name = words.line(steps[-1]), words.name(cell)
    had = "no cost yet" if number is None else amount(number)
    ended = f"When the loop on {words.at(line)} ended, {table} had {had} for {name}."
    adds = f"{amount(truth.least[before])} to reach {words.name(before)}"
    adds += f", and {amount(truth.step(before, cell))} for the step"
    return words.said(line, cell, ended, f"A best route costs {amount(truth.least[cell])}: {adds}.")


def _sets_by_test(loop: ast.AST, table: str) -> bool:
    """Whether it both reads the table and sets its entries, unlike a loop that prints it."""
    parts = (it for it in ast.walk(loop) if isinstance(it, ast.Subscript))
    return {type(it.ctx) for it in parts if ast.unparse(it.value) == table} >= {ast.Load, ast.Store}
