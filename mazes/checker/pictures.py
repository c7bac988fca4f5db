"""Showing the maze or graph on which an algorithm failed, with its answer beside a right one."""

from itertools import zip_longest
from typing import Any

from mazes.checker.marking import Finding
from mazes.checker.results import Attempt
from mazes.core import bitmaps
from mazes.core.errors import Flaw
from mazes.core.graph import Graph
from mazes.core.grid import Cell
from mazes.core.maze import Maze, costs_of, has_terrain, index_of
from mazes.render import board as boards
from mazes.render import graph_board, text
from mazes.render.camera import printed
from mazes.render.palette import BOLD, FAINT, PLAIN, Display
from mazes.render.text import Row
from mazes.running import graph_scripts
from mazes.running.graph_judge import Question
from mazes.running.judge import Answer, Demands, walk
from mazes.running.solution import GraphSolution

_DRAWN = 200  # cells: a larger maze would push the reason off the screen
_GRAPH_DRAWN = 12  # vertices


def of_failure(finding: Finding, demands: Demands, look: Display, width: int) -> list[Row]:
    subject = finding.subject
    assert finding.failure and finding.case and subject
    case, result = failure = Attempt(finding.case, finding.failure)
    maze, right = case.space, case.problem.cheapest if demands.cheapest else case.problem.shortest
    rows: list[Row] = [[(line, FAINT)] for line in result.trace.splitlines()]
    rows += subject.show(failure, right, finding.snippet)
    room = min(width, 160) // 2 - 4
    if isinstance(maze, Graph):
        views = _graph_views(failure, subject.question, right) if case.cells <= _GRAPH_DRAWN else []
        drawn = [_graph_picture(title, maze, fields, look, room) for title, fields in views]
    else:
        mazes = subject.pictures(failure, right) if case.cells <= _DRAWN else []
        drawn = [_picture(*view, look, room) for view in mazes]
    if not drawn:
        return rows
    theirs, ours = drawn[0], drawn[1] if drawn[1:] else []
    wide = max(map(text.length, theirs)) + 4
    rows += [] if rows[-1:] == [[]] else [[]]
    for left, other in zip_longest(theirs, ours, fillvalue=Row()):
        rows.append([("  ", PLAIN), *left, (" " * (wide - text.length(left)), PLAIN), *other])
    if (
        isinstance(maze, Maze) and has_terrain(maze) and not finding.snippet
    ):  # which would have them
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


def _graph_views(
    failure: Attempt, question: Question | None, right: list[Cell] | None
) -> list[tuple[str, dict[str, Any]]]:
    """Titles, each with an answer under the names that it has in a solution."""
    graph, (answer, route) = failure.case.graph, (failure.result.answer, failure.result.route)
    if question is Question.ROUTE:
        verdict = walk(graph, route or [])
        walked = route[: verdict.walked] if route and verdict.flaw else route
        theirs = "Your route" if route else "The graph", {"path": walked}
        return [theirs, ("A right one", {"path": right})] if right else [theirs]
    if question in (None, Question.ALL_DISTANCES):
        return [("The graph", {})]
    wrong = tuple(claim for claim in answer.claims if claim.rule(graph, claim.value))
    given = graph_scripts.drawable(Answer(True, claims=wrong), graph)
    ours = graph_scripts.drawable(graph_scripts.right_answer(question, graph), graph)
    if not given or failure.result.flaw is Flaw.TWICE:  # a picture would not show the mistake
        return [("A right answer", ours)]
    return [("Your answer", given), ("A right one", ours)]


def _graph_picture(
    title: str, graph: Graph, fields: dict[str, Any], look: Display, width: int
) -> list[Row]:
    solution = GraphSolution(title, "solved", None, None, fields.get("path"), 0, 0)
    vars(solution).update((key, value) for key, value in fields.items() if key != "path")
    height = min(14, 3 + 2 * len(graph.vertices))
    rows = printed(
        graph_board.still(graph, solution if fields else None),
        look,
        min(width, 20 + 5 * len(graph.vertices)),
        height,
    )
    return [[(title, BOLD)], *(row for row in rows if any(words.strip() for words, _ in row))]
