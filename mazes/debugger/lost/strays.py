"""The sentences for a search that entered a wall, left the maze, or went round for ever."""

import ast

from mazes.core.grid import Cell
from mazes.debugger.detect.detected import DetectedMaze
from mazes.debugger.lost.decisions import decision_at
from mazes.debugger.lost.lines import TracedLine, parts_in
from mazes.debugger.lost.search import Expansion
from mazes.debugger.lost.wording import Lost, SearchNarrator

_TOO_OFTEN = 8  # times that one cell is taken, in a run that never ends


def off_the_floor(narrator: SearchNarrator, crash: int | None) -> Lost | None:
    """A search may rightly take a wall from its frontier, if it goes no further from there."""
    links, last = narrator.truth.links, narrator.search.expansions[-1]
    for expansion in narrator.search.expansions:
        source, cell = expansion.arrival.source, expansion.cell
        goes_on = expansion.found or cell == narrator.truth.goal or (crash and expansion is last)
        if source and cell not in links.get(source.cell, [cell]) and goes_on:
            return _let_in(narrator, source, cell, expansion.arrival.records[0].step)
    steps = narrator.turn(last).steps if crash else []
    tried = next((it.cell for it in steps if it.line.step == crash), None)
    if crash and tried and not narrator.detected.has(tried):
        lost = _let_in(narrator, last, tried, crash)
        then = f"Then {narrator.at(narrator.line(crash))} raised {narrator.cursor.raised}."
        return lost._replace(text=f"{lost.text} {then}")
    return None


def _let_in(narrator: SearchNarrator, source: Expansion, cell: Cell, step: int) -> Lost:
    """The test that is named is the one whose job it was, if that can be told."""
    steps = narrator.turn(source).about(cell)
    tests = [it for it in reversed(steps) if it.line.test and it.line.step <= step]
    if cell in narrator.truth.links or not isinstance(narrator.detected, DetectedMaze):
        fact = f"No move leads from {narrator.name(source.cell)} to {narrator.name(cell)}"
        tests.sort(key=lambda it: not it.reads_maze)
    elif narrator.detected.has(cell):
        fact = f"{narrator.name(cell)} is a wall"
        tests.sort(key=lambda it: not it.reads_maze)
    else:
        fact = f"{narrator.name(cell)} is outside the maze"
        read = next((it.line.step for it in steps if it.reads_maze), step)
        is_lower = min(cell) < 0
        tests.sort(key=lambda it: not _has_bound(it.line, not is_lower))
        tests.sort(key=lambda it: (it.line.step > read, not _has_bound(it.line, is_lower)))
    for line in (it.line for it in tests):
        if decision := decision_at(narrator.cursor, line, inside=False):
            text = f"{fact}, but {narrator.at(line)} let the search in: {decision.words}."
            return narrator.said(line, cell, text)
    line = narrator.line(step)
    return narrator.said(line, cell, f"{fact}, but {narrator.code(line)}, went there.")


def _has_bound(line: TracedLine, is_lower: bool) -> bool:
    """Whether it tests a number against a limit, which is a constant if it is the lower one."""
    for test in (it for it in parts_in(line.node) if isinstance(it, ast.Compare)):
        is_order = isinstance(test.ops[0], ast.Lt | ast.LtE | ast.Gt | ast.GtE)
        constants = sum(isinstance(it, ast.Constant) for it in (test.left, *test.comparators))
        if is_order and (constants > 0 if is_lower else constants < len(test.ops)):
            return True
    return False


def put_back(narrator: SearchNarrator) -> Lost | None:
    """A cell that was put back after its expansion, by a way that is no better."""
    first, *later = takes = max(narrator.search.taken.values(), key=len)
    for arrival in (it.arrival for it in later) if len(takes) >= _TOO_OFTEN else ():
        source = arrival.source
        if source and source.step > first.step and arrival.cost >= first.arrival.cost:
            record = narrator.search.entry(arrival) or arrival.records[0]
            line, name = narrator.line(record.step), narrator.name(arrival.cell)
            put = (
                f"{narrator.at(line)} put {name} in {record.layer.name} again, after expanding it."
            )
            test = narrator.decision(narrator.turn(source).lines(arrival.cell, record.step))
            test = (
                test
                if test and any(isinstance(it, ast.In | ast.NotIn) for it in ast.walk(test.part))
                else None
            )
            return narrator.said(line, arrival.cell, put, narrator.on_test(test))
    return None
