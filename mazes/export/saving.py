"""Saving a film, or a maze in any format. A maze with no run is a film of one picture."""

from typing import Any, BinaryIO

from mazes import formats
from mazes.core.grid import Cell
from mazes.core.maze import Maze
from mazes.export import gif
from mazes.export.film import Film, Pane, Shot
from mazes.export.page import Player
from mazes.making.recipe import describe
from mazes.render import board as boards
from mazes.render import panels, snapshot
from mazes.system import files

FILM_FORMATS = "gif", "html"


class Still:
    first = 0

    def __init__(self, maze: Maze, route: list[Cell] | None) -> None:
        self.title, self.maze, self._route = describe(maze), maze, route

    def record(self, most: float) -> int:
        return 0

    def shot(self, step: int) -> Shot:
        return Shot([Pane(boards.still(self.maze, self._route))], panels.terrain_legend(self.maze))


def write_film(
    film: Film,
    file: BinaryIO,
    format: str,
    theme: str | None = None,
    seconds: float = gif.SECONDS,
    speed: float | None = None,
) -> None:
    """A GIF lasts for `seconds`, and a page plays `speed` steps a second."""
    if format == "gif":
        gif.write(film, file, theme, seconds)
    else:
        file.write(Player(film, theme, speed).html.encode())


def save_film(film: Film, path: str, **options: Any) -> None:
    """As the path's extension says."""
    with files.writing(path) as file:
        write_film(film, file, path.lower().rpartition(".")[2], **options)


def write_maze(
    maze: Maze, file: BinaryIO, route: list[Cell] | None, format: str, **extras: Any
) -> None:
    if format == "gif":
        snapshot.picture(boards.still(maze, route), describe(maze), "", []).save(file, "GIF")
    elif format == "html":
        write_film(Still(maze, route), file, format, **extras)
    else:
        formats.write(maze, file, route, format, **extras)


def save_maze(
    maze: Maze, path: str, route: list[Cell] | None = None, format: str | None = None
) -> None:
    format = formats.format_for(path, format, maze.shape)
    with files.writing(path) as file:
        write_maze(maze, file, route, format)
