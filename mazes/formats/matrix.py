"""Write a maze as a matrix of 0 and 1, where 1 is wall."""

from typing import BinaryIO

from mazes.core.grid import Cell
from mazes.core.maze import Maze
from mazes.formats import blocks, text_file


def write(maze: Maze, route: list[Cell] | None, file: BinaryIO) -> None:
    text_file.write(file, map(",".join, blocks.draw(maze, route, wall="1", floor="0")))
