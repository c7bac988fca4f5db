"""Write a maze in box-drawing characters. `lines.py` reads it."""

from typing import BinaryIO

from mazes.core.grid import Cell
from mazes.core.maze import Maze
from mazes.formats import lines, text_file
from mazes.render.square_plan import POSTS


def write(maze: Maze, route: list[Cell] | None, file: BinaryIO) -> None:
    # A post that stands alone is drawn too, or an open room would lose its scale.
    text_file.write(file, lines.draw(maze, route, "─", "│", POSTS.replace(" ", "+")))
