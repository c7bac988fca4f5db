"""Find the start and the goal of a maze in a file: by their marks, or else by a guess."""

import re
from collections.abc import Callable, Sequence
from itertools import compress

from mazes.core.errors import MazeError
from mazes.core.grid import Cell
from mazes.core.maze import Maze, costs_of, floor_count, has_terrain, set_goals
from mazes.formats.text_file import NumberedLines
from mazes.making.recipe import set_ends
from mazes.recognise import symbols
from mazes.recognise.meanings import Choices, ParsedMaze
from mazes.running import measure
from mazes.system import progress

STARTS, GOALS = symbols.START_LETTERS, symbols.GOAL_LETTERS
MARKS = STARTS + GOALS

GuessedEnds = tuple[Cell, list[Cell]]  # a start and goals, of which only those lacking are used


def marks(
    rows: NumberedLines,
    cell: Callable[[int, int], Cell],
    column: Callable[[int], int] = lambda x: x + 1,
) -> tuple[Cell | None, list[Cell]]:
    """The start and the goals that are marked. `cell` turns a place in the rows into one."""

    def find(chars: str) -> list[tuple[int, int]]:
        pattern = re.compile(f"[{chars}]")
        return [
            (hit.start(), y) for y, (_, row) in enumerate(rows) for hit in pattern.finditer(row)
        ]

    starts = find(STARTS)
    if not starts:
        return None, [cell(*goal) for goal in find(GOALS)]
    start_x, start_y = starts[0]
    start, (first, start_row) = cell(start_x, start_y), rows[start_y]
    for x, y in starts:
        if cell(x, y) != start:
            where = f"Line {rows[y][0]}, column {column(x)}"
            raise MazeError(f"{where}: a second start; the first is on line {first}. Keep one.")
    goals = []
    if start_row[start_x] in "Pp":  # Pac-Man, for whom G is a ghost
        goals = find("Ee") or find(".")
    return start, [cell(*goal) for goal in goals or find(GOALS)]


def place(parsed: ParsedMaze, choices: Choices) -> Maze:
    """Return the maze with its ends: those that are given, or else marked, or else guessed."""
    maze = parsed.maze
    if not floor_count(maze):
        raise MazeError("The maze is all wall. It needs some floor.")
    if choices.costs is False:
        costs_of(maze)[:] = b"\1" * len(costs_of(maze))
    elif choices.costs and not has_terrain(maze):
        progress.remark("There are no costs here: every cell costs 1.")
    start = choices.start or parsed.start
    goals = [choices.goal] if choices.goal else list(parsed.goals)
    if not (start and goals):
        first, last = _at_gaps(parsed, start, goals) or _at_usual_places(parsed, start, goals)
        start, goals = start or first, goals or last
    goals = [cell for cell in goals if cell in maze] or goals
    set_ends(maze, start, goals[0])
    if len(goals) > 1:
        set_goals(maze, list(dict.fromkeys(goals)), goals[0])
        measure.aim(maze)
    return maze


def _at_gaps(parsed: ParsedMaze, start: Cell | None, goals: list[Cell]) -> GuessedEnds | None:
    """Two gaps in the border are the ends. One is the end that the file doesn't mark."""
    top_left_first = sorted(parsed.openings, key=lambda gap: (not gap[1], gap[0][::-1]))
    gaps = [cell for cell, _ in top_left_first]
    if len(gaps) == 2:
        if start == gaps[1] or goals == gaps[:1]:
            gaps.reverse()
        if not parsed.fenced:
            _remark_guess(start, goals, "from the open edges: ", [f"({x},{y})" for x, y in gaps])
        return gaps[0], gaps[1:]
    marks_one_end = bool(parsed.start) != bool(parsed.goals)
    if len(gaps) == 1 and marks_one_end and gaps[0] not in (start, *goals):
        progress.remark(f"Took the gap in the border for the {'goal' if start else 'start'}.")
        return gaps[0], gaps
    return None


def _at_usual_places(parsed: ParsedMaze, start: Cell | None, goals: list[Cell]) -> GuessedEnds:
    maze, side = parsed.maze, parsed.maze.width
    if side in (16, 32) and maze.height == side and not (maze.blocks or parsed.openings):
        places = "the bottom left corner", "the centre"
        _remark_guess(start, goals, "as in a micromouse maze: ", places)
        middle = side // 2 - 1, side // 2
        return (0, side - 1), [(x, y) for y in middle for x in middle]
    first, last, places = maze.start, maze.goal, ("the first floor cell", "the last floor cell")
    # The other end is there. But a lone S is how we write a start that is also the goal.
    if (start == last and not parsed.start) or goals == [first]:
        first, last, places = last, first, places[::-1]
    _remark_guess(start, goals, "", places)
    return first, [last]


def _remark_guess(start: Cell | None, goals: list[Cell], rule: str, places: Sequence[str]) -> None:
    lacking = not start, not goals
    missing = " or ".join(compress(("start", "goal"), lacking))
    guess = rule + " and ".join(compress(places, lacking))
    progress.remark(f"No {missing} is marked; guessing {guess}. --start and --goal set them.")


def warn_if_same(maze: Maze) -> None:
    if maze.start == maze.goal and floor_count(maze) > 1:
        progress.remark("This format can't mark one cell as both start and goal; json can.")
