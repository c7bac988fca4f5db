"""The format of Ian Howell's C++ Mazes: a ROWS COLS line, then blocks with no border."""

from typing import BinaryIO

from mazes.core.errors import MazeError
from mazes.core.grid import Cell
from mazes.core.maze import Maze
from mazes.formats import blocks, text_file
from mazes.recognise import legend
from mazes.recognise.meanings import Choices, ParsedMaze


def read(lines: list[str], choices: Choices) -> ParsedMaze:
    header = next((at for at, line in enumerate(lines) if blocks.SIZE.fullmatch(line)), None)
    if header is None:
        raise MazeError("There is no ROWS COLS line. Add one above the maze, or drop --from.")
    rest = [""] * (header + 1) + lines[header + 1 :]
    rows = (
        text_file.maze_rows(rest, blocks.is_row, "drivers") if any(map(blocks.is_row, rest)) else []
    )
    table = blocks.sized(lines, header, rows)
    return blocks.with_covered_start(legend.read(table, choices), table)


def write(maze: Maze, route: list[Cell] | None, file: BinaryIO) -> None:
    rows = blocks.draw(maze, route)
    if not maze.blocks:
        rows = [row[1:-1] for row in rows[1:-1]]
    text_file.write(file, [f"{len(rows)} {len(rows[0])}", *rows])
