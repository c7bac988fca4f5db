"""Saving a film, or a maze in any format.

The writers are imported only when they are needed, so that other commands start quickly.
"""

from typing import TYPE_CHECKING, Any, BinaryIO

from mazes import formats
from mazes.core.maze import Maze, Space
from mazes.running.solution import GraphSolution, ShownAnswer, route_in
from mazes.system import files

if TYPE_CHECKING:
    from mazes.export.film import Film

FILM_FORMATS = "gif", "html"


def write_film(
    film: "Film",
    file: BinaryIO,
    format: str,
    theme: str | None = None,
    seconds: float | None = None,
    speed: float | None = None,
) -> None:
    """A GIF lasts for `seconds`, and a page plays `speed` steps a second."""
    from mazes.export import gif
    from mazes.export.page import Player

    if format == "gif":
        gif.write(film, file, theme, seconds or gif.SECONDS)
    else:
        file.write(Player(film, theme, speed).html.encode())


def save_film(film: "Film", path: str, **options: Any) -> None:
    """As the path's extension says."""
    with files.writing(path) as file:
        write_film(film, file, path.lower().rpartition(".")[2], **options)


def write_maze(maze: Space, file: BinaryIO, found: ShownAnswer, format: str, **extras: Any) -> None:
    if format not in FILM_FORMATS:
        if isinstance(maze, Maze):
            formats.write(maze, file, route_in(found), format, **extras)
        else:
            solution = found if isinstance(found, GraphSolution) else None
            formats.module("graphs.writing").write(maze, file, solution, format, **extras)
        return
    from mazes.export import gif
    from mazes.export.film import Still

    if format == "gif":
        gif.write_still(Still(maze, found), file)
    else:
        write_film(Still(maze, found), file, format, **extras)


def save_maze(maze: Space, path: str, found: ShownAnswer = None, format: str | None = None) -> None:
    format = formats.format_for(path, format, maze.shape)
    with files.writing(path) as file:
        write_maze(maze, file, found, format)
