"""Showing the maze on which an algorithm failed, with its answer beside a right one."""

from mazes.checker.marking import Finding
from mazes.checker.verdict import Demands
from mazes.core import bitmaps
from mazes.core.grid import Cell
from mazes.core.maze import Maze, cell_name, costs_of, has_terrain, index_of
from mazes.making.recipe import Recipe
from mazes.render import board as boards
from mazes.render import text
from mazes.render.camera import printed
from mazes.render.palette import BOLD, FAINT, PLAIN, Display
from mazes.render.text import Row
from mazes.running.conventions.convention import pair

_DRAWN = 200  # cells: a larger maze would push the reason off the screen
_LISTED = 14  # cells of a route


def of_failure(finding: Finding, demands: Demands, look: Display, width: int) -> list[Row]:
    failure, case, subject = finding.failure, finding.case, finding.subject
    assert failure and case and subject
    maze, style = case.maze, subject.convention.style
    right = case.puzzle.cheapest if demands.cheapest else case.puzzle.shortest
    rows: list[Row] = [[(line, FAINT)] for line in failure.trace.splitlines()]
    if not subject.convention.native:
        heading = "Its input:" if style.form == "input" else "To see it, paste this at the end:"
        if finding.snippet:
            rows += [[], [(heading, BOLD)], *([(line, PLAIN)] for line in finding.snippet), []]
        rows += [[(line, PLAIN)] for line in failure.said.splitlines()]
        if right and len(right) <= _LISTED:
            rows.append([(f"A right route is {[pair(style, cell) for cell in right]}", PLAIN)])
    elif failure.route and len(failure.route) <= _LISTED:
        rows.append([(f"  It returned {' '.join(map(cell_name, failure.route))}", PLAIN)])
    if case.cells > _DRAWN:
        return rows
    if subject.kind == "solver":
        none = "No route: return None" if subject.convention.native else "There is no route"
        views = [
            ("Your route" if failure.route else "The maze", maze, failure.route),
            ("A right one" if right else none, maze, right),
        ]
    else:
        carved = Recipe("dfs", (maze.width, maze.height), case.seed).make()
        views = [("Your maze", failure.carved or maze, None), ("A right one", carved, None)]
    theirs, ours = (_picture(*view, look, min(width, 160) // 2 - 4) for view in views)
    wide = max(map(text.length, theirs)) + 4
    rows += [] if rows[-1:] == [[]] else [[]]
    for left, other in zip(theirs, ours, strict=True):
        rows.append([("  ", PLAIN), *left, (" " * (wide - text.length(left)), PLAIN), *other])
    if has_terrain(maze) and subject.convention.native:
        costs = (" ".join(map(str, row)) for row in bitmaps.rows(costs_of(maze), maze.width))
        rows.append([(f"  The cost of entering each cell, by rows: {' / '.join(costs)}", FAINT)])
    return rows


def _picture(
    title: str, maze: Maze, route: list[Cell] | None, look: Display, width: int
) -> list[Row]:
    """The cells of a route are numbered, so that its order shows too."""
    route = [cell for cell in route or [] if cell in maze]
    order = {index_of(maze, cell): n for n, cell in enumerate(route) if maze.cost(cell) == 1}
    board = boards.still(maze, route)._replace(label=order.get)
    return [[(title, BOLD)], *printed(board, look, width, 40)]
