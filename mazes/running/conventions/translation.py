"""Runs a solver that takes its own kind of grid on any of our square mazes."""

from collections.abc import Callable
from contextlib import suppress

from mazes.core import bitmaps
from mazes.core.errors import Fault, Flaw
from mazes.core.grid import Cell
from mazes.core.maze import Maze, costs_of, index_of
from mazes.running.conventions import adapter, answers, samples
from mazes.running.conventions.convention import KINDS, Convention
from mazes.user_code.script import Script


def as_blocks(convention: Convention, maze: Maze) -> tuple[Maze, int]:
    """Any square maze as blocks that suit a convention, and how much was cut from its rim."""
    if maze.shape != "square":
        raise Fault(
            f"{convention.function} takes rows and columns. Use a square grid.", Flaw.UNUSABLE
        )
    setting, squares, cut = convention.setting, maze, 0
    if not maze.blocks:
        rows = bitmaps.squares(maze)
        if setting.cornered:
            rows, cut = [row[1:-1] for row in rows[1:-1]], 1
        if setting.square and not setting.goal:
            side = max(len(rows), len(rows[0]))
            rows = [row.ljust(side, b"\0") for row in rows] + [bytearray(side)] * (side - len(rows))
        squares = bitmaps.from_squares(len(rows[0]), b"".join(rows))
        squares.start, squares.goal = (_square(maze, end, cut) for end in (maze.start, maze.goal))
        for cell in maze.cells if convention.style.costs else ():
            costs_of(squares)[index_of(squares, _square(maze, cell, cut))] = int(maze.cost(cell))
    ends = squares.start, squares.goal
    fixed = samples.fixed_ends(setting, (squares.width, squares.height))
    if any(place not in (None, end) for place, end in zip(fixed, ends, strict=True)):
        why = f"{convention.function} has its ends fixed in the corners, and this maze's are not."
        raise Fault(f"{why} Use --ends corners.", Flaw.UNUSABLE)
    return samples.under(convention.rule, squares), cut


def _square(maze: Maze, cell: Cell, cut: int) -> Cell:
    x, y = bitmaps.square_of(maze, cell)
    return x - cut, y - cut


def as_solver(script: Script, convention: Convention) -> Callable[..., list[Cell] | None]:
    """The function as a `solve(maze, start, goal)`, which raises what the script raises.

    A cell counts as expanded when the script first reads its square.
    """

    def solve(maze: Maze, start: Cell, goal: Cell) -> list[Cell] | None:
        squares, cut = as_blocks(convention, maze)
        seen: set[Cell] = set()

        def cell_of(square: Cell) -> Cell | None:
            """None for a doorway, which is a square but no cell."""
            x, y = square[0] + cut, square[1] + cut
            if maze.blocks:
                return square
            return (x // 2, y // 2) if x % 2 and y % 2 else None

        def on_read(square: Cell) -> None:
            if (cell := cell_of(square)) and cell not in seen and cell in maze:
                seen.add(cell)
                maze.neighbors(cell)

        outcome = adapter.call(script, convention, squares, on_read=on_read)
        if outcome.error and not outcome.answered:
            raise outcome.error
        with suppress(answers.Unreadable):
            answer = answers.read(convention, outcome, squares)
            if answer.route or not answer.found:
                return answer.route and [*filter(None, map(cell_of, answer.route))]
        kind = KINDS[convention.reading.kind]
        raise Fault(f"{convention.function} gave no route: its answer is {kind}.", Flaw.UNREADABLE)

    solve.__name__ = convention.function
    return solve
