"""Whether a solver with a convention of its own is right on one maze, said in its own terms."""

import reprlib
from collections import Counter
from contextlib import suppress

from mazes.checker.judge import overran
from mazes.checker.verdict import Demands, Verdict, missed, on_length
from mazes.core.errors import amount
from mazes.core.grid import Cell
from mazes.core.rng import Rng
from mazes.running.conventions import adapter, answers, samples
from mazes.running.conventions.adapter import Outcome
from mazes.running.conventions.answers import Answer
from mazes.running.conventions.convention import KINDS, Convention, GridStyle, pair
from mazes.running.conventions.samples import Puzzle
from mazes.running.conventions.solvers import NoConvention
from mazes.user_code.errors import explain
from mazes.user_code.limits import Lines
from mazes.user_code.script import Script

_SHORT = reprlib.Repr()
_SHORT.maxlist = _SHORT.maxtuple = 14
_SHORT.maxstring = _SHORT.maxother = 120


def judge(
    script: Script, convention: Convention, puzzle: Puzzle, demands: Demands, lines: Lines
) -> Verdict:
    outcome = adapter.call(script, convention, puzzle.maze, lines)
    if lines.stopped:
        return overran(lines)
    if (error := outcome.error) and not outcome.refused:
        if isinstance(error, NameError) and error.name in script.unloaded():
            raise NoConvention(f"it needs {error.name}, which the top of the file did not set.")
        if isinstance(error, EOFError):
            raise NoConvention(f"{convention.function} waits for input as it searches.")
        reason, trace, _ = explain(error, script.file)
        return Verdict(type(error).__name__, reason, trace)
    try:
        answer = answers.read(convention, outcome, puzzle.maze)
    except answers.Unreadable:
        reason = f"its answer is not {KINDS[convention.reading.kind]}, as it is on other mazes."
        return Verdict("result", reason, said=_said(convention, outcome))
    verdict = on_answer(answer, puzzle, demands, convention.style)
    return verdict._replace(said=_said(convention, outcome)) if verdict.flaw else verdict


def on_answer(answer: Answer, puzzle: Puzzle, demands: Demands, style: GridStyle) -> Verdict:
    maze, route, length = puzzle.maze, answer.route, answer.length
    if not answer.found:
        return missed(puzzle, "it found no route") if puzzle.shortest else Verdict()
    flaw = route and answers.flaw(maze, route)
    if not puzzle.shortest and (not flaw or flaw[0] in ("start", "goal", "jump")):
        return Verdict("phantom", "it gave a route, but there is none.", route=route)
    if flaw:
        return Verdict(flaw[0], answers.describe_flaw(style, *flaw), route=route)
    if route:
        extra = 0 if length is None else length - (len(route) - 1)  # marks beside the route
        moves, cost = len(route) - 1 + extra, samples.cost_of(maze, route) + extra
        return on_length(puzzle, demands, moves, cost, either=True)._replace(route=route)
    return Verdict() if length is None else _on_number(length, puzzle, demands)


def _on_number(length: float, puzzle: Puzzle, demands: Demands) -> Verdict:
    """A length with no route is right if some route could have it, and the least if it must be."""
    fewest = len(puzzle.shortest or []) - 1
    least = samples.cost_of(puzzle.maze, puzzle.cheapest or [])
    is_shortest, is_cheapest = puzzle.is_least_length(length), puzzle.is_least_cost(length)
    gave = f"its answer comes to {amount(length)}"
    if demands.cheapest and not is_cheapest:
        return Verdict("dear", f"{gave}, but the cheapest route costs {amount(least)}.")
    if length < fewest or (demands.shortest and not is_shortest):
        reason = f"{gave} move{'' if length == 1 else 's'}, but the shortest route has {fewest}."
        return Verdict("short" if length < fewest else "long", reason)
    return Verdict(figures={"shortest": is_shortest, "cheapest": is_cheapest})


def _said(convention: Convention, outcome: Outcome) -> str:
    source = convention.reading.source
    with suppress(Exception):
        if outcome.error:
            return f"It raised {outcome.error!r}"
        if source == "$printed":
            return "It printed " + _SHORT.repr(outcome.values["printed"].strip("\n"))
        if "$returned" in source:
            value = outcome.values["returned"]
            shown = _SHORT.repr(value.tolist() if hasattr(value, "tolist") else value)
            return "" if " at 0x" in shown else f"It returned {shown}"
        return f"It left {_SHORT.repr(outcome.get(source))}"
    return ""


def waste(script: Script, convention: Convention) -> str | None:
    """A remark, if it comes back to the squares of an empty room far more often than it need."""
    room = samples.field(convention.setting, (7, 7), Rng(0), 0)
    if not (convention.setting.start or convention.setting.goal):
        room.start, room.goal = room.cells[0], room.cells[-1]
    reads: Counter[Cell] = Counter()
    room = samples.under(convention.rule, room)
    lines = Lines(script.file, 100_000)
    adapter.call(script, convention, room, lines, lambda cell: reads.update([cell]))
    moves = convention.rule.moves
    for cell, times in reads.most_common(1):
        if times > 6 * moves:  # each neighbour may well read it a few times
            return (
                f"It wastes work by expanding cells many times: in an empty room of {room.height} "
                f"rows it read {pair(convention.style, cell)} {times:,} times, where about {moves} "
                "would do. Mark a cell when it is added, or skip it if it is taken again."
            )
    return None
