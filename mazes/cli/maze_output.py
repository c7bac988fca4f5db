"""Writes a command's maze to the terminal, a pipe or a file: as text, a picture or a film."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import BinaryIO, NamedTuple

from mazes import formats
from mazes.cli import options, output
from mazes.core.errors import Fault, MazeError
from mazes.core.graph import Graph
from mazes.core.grid import Plane
from mazes.core.maze import Space, as_maze
from mazes.export import limits, saving
from mazes.making.recipe import Recipe
from mazes.render import board as boards
from mazes.render import drawing
from mazes.render.camera import printed
from mazes.running.algorithm import Algorithm
from mazes.running.solution import ShownAnswer
from mazes.system import files


class RunToFilm(NamedTuple):
    """What is needed to run an algorithm again, for a GIF or a web page."""

    algorithm: Algorithm
    maze: Space
    seed: int = 0
    recipe: Recipe | None = None  # of a generator
    quiz: bool = False


def add_output(parser: ArgumentParser, required: bool = False, explored: bool = False) -> None:
    about = "write a file; its extension picks the format"
    parser.add_argument("-o", "--output", required=required, metavar="FILE", help=about)
    pictures = parser.add_argument_group(options.FILMS)
    pictures.add_argument(
        "--format",
        type=str.lower,
        metavar="F",
        help=", ".join([*formats.WRITABLE, "dot", "graphml"]),
    )
    add = pictures.add_mutually_exclusive_group().add_argument
    add("--heat", action="store_true", help="in a picture, shade by distance from the start")
    if explored:
        add("--explored", action="store_true", help="in a picture, shade the expanded cells")


def checked_format(args: Namespace, shape: str = "") -> str | None:
    """The format to write, after checking that it can be. None means a drawing in the terminal."""
    if not shape:  # until a file is opened, it may turn out to hold a graph
        is_graph = getattr(args, "file", None) and formats.is_for_graphs(
            args.output or "", args.format
        )
        shape = Graph.shape if is_graph else getattr(args, "shape", None) or "square"
    format = _format(args, shape)
    for flag in "heat", "explored":
        if getattr(args, flag, False) and shape == Graph.shape:
            raise MazeError(
                f"--{flag} shades a maze. To see a graph's search, save a .gif or .html."
            )
        if getattr(args, flag, False) and format not in ("svg", "png", "pdf"):
            raise MazeError(f"--{flag} shades a picture. Name an .svg, .png or .pdf with -o.")
    return format


def _format(args: Namespace, shape: str) -> str | None:
    if args.output and args.output != "-":
        files.check_target(args.output)
        return formats.format_for(args.output, args.format, shape)
    if args.format in ("png", "gif", "pdf") and output.size():
        raise MazeError(f"A {args.format} can't be shown in a terminal. Name a file with -o.")
    return None if options.prints_view(args) else formats.format_for("", args.format, shape)


@contextmanager
def filming_faults(args: Namespace, run: RunToFilm) -> Iterator[None]:
    """Wrap a run. If it fails, its GIF or web page is still made, to show what went wrong."""
    format = checked_format(args, run.maze.shape)
    if format == "html":
        limits.check_run(run.algorithm, run.maze, run.seed, run.quiz)
    try:
        with options.prints_to_stderr():
            yield
    except Fault:
        if format in saving.FILM_FORMATS:
            write(args, run.maze, None, run)
        raise


def write(
    args: Namespace,
    maze: Space,
    found: ShownAnswer,
    run: RunToFilm | None = None,
    expanded: Plane = b"",
) -> None:
    """Write or show a maze. `expanded` has 1 for each cell that the solver expanded."""
    if not (format := checked_format(args, maze.shape)):
        look, (width, height) = output.display(args.colors, args.ascii), output.size() or (80, 24)
        look = look._replace(theme=getattr(args, "theme", None) or look.theme)
        output.show(printed(boards.answered(maze, found), look, width, height - 2), look)
        return
    to_file = args.output and args.output != "-"
    sys.stdout.flush()
    opened = files.writing(args.output) if to_file else nullcontext(sys.stdout.buffer)
    with opened as file, options.prints_to_stderr():
        if run and format in saving.FILM_FORMATS:
            _film(args, run, format, file)
        else:
            saving.write_maze(maze, file, found, format, **_extras(args, format, maze, expanded))


def _extras(args: Namespace, format: str, maze: Space, expanded: Plane) -> dict[str, object]:
    """The options that only a picture or a web page can show."""
    extras: dict[str, object] = {}
    if getattr(args, "heat", False):
        extras["ground"] = drawing.heat(as_maze(maze))
    elif getattr(args, "explored", False):
        extras["ground"] = drawing.explored(as_maze(maze), expanded)
    if getattr(args, "theme", None) and format in ("svg", "png", "html"):
        extras["theme"] = args.theme
    return extras


def _film(args: Namespace, run: RunToFilm, format: str, file: BinaryIO) -> None:
    from mazes.export.runs import RunFilm

    if format == "html":
        film = RunFilm(run.algorithm, run.maze, run.seed, run.recipe, run.quiz)
    else:
        film = RunFilm(run.algorithm, run.maze, run.seed)
    saving.write_film(film, file, format, args.theme, args.seconds, args.speed)
