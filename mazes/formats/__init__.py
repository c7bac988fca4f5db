"""Read and write maze files. Each format is a module here, with `read`, `write` or both.

GIF and HTML are listed too, but they can show a whole run, and so `export/` writes them.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from types import ModuleType
from typing import Any, BinaryIO, Literal, NamedTuple

from mazes.core.errors import MazeError, unknown
from mazes.core.graph import Graph
from mazes.core.grid import Cell
from mazes.core.maze import Maze, Space, has_terrain
from mazes.system import files, progress


class Format(NamedTuple):
    about: str
    extension: str = ""  # that picks it for writing
    reads: bool = True
    writes: bool = True
    claims: bool = False  # if so, its `claim` is asked whether a text is in this format
    any_shape: bool = False  # if not, it holds only square cells
    walls: Literal["thin", "blocks", None] = None  # the kind that it gives back unchanged


# Those that claim texts are asked in this order.
FORMATS = {
    "json": Format("our own: holds everything", ".json", any_shape=True),
    "blocks": Format("# for wall, space for floor", ".txt", walls="blocks"),
    "drivers": Format("a ROWS COLS line, then blocks with no border", walls="blocks"),
    "movingai": Format("Moving AI benchmark maps", writes=False, claims=True),
    "pyamaze": Format("the CSV of the library pyamaze", writes=False, claims=True),
    "num": Format("micromouse: X Y N E S W a line", writes=False, claims=True),
    "maz": Format("micromouse: 256 bytes", writes=False),
    "lines": Format("thin walls: +---+ and |", ".maze", claims=True, walls="thin"),
    "box": Format("thin walls in box-drawing characters", walls="thin"),
    "underscores": Format("thin walls: _ and |", writes=False, claims=True),
    "matrix": Format("0 and 1; 1 is wall", ".csv", walls="blocks"),
    "hex": Format("the 42 school's: a hex digit a cell", ".hex", claims=True, walls="thin"),
    "png": Format(
        "a picture; JPEG, BMP, GIF and WebP open too", ".png", any_shape=True, walls="blocks"
    ),
    "svg": Format("a picture for slides", ".svg", any_shape=True),
    "pdf": Format("a page to print", ".pdf", reads=False, any_shape=True),
    "gif": Format("an animation of the run", ".gif", reads=False, any_shape=True),
    "html": Format("a web page that plays the run", ".html", reads=False, any_shape=True),
}
GRAPH_FORMATS = {
    "json": Format("our own; node-link data and dicts of neighbours open too", ".json"),
    "graph": Format("a list of edges or of neighbours, or a matrix", writes=False),
    "dot": Format("Graphviz", ".dot"),
    "graphml": Format("as networkx, OSMnx and Gephi save it", ".graphml"),
    "gml": Format("the Graph Modelling Language", writes=False),
    "dimacs": Format("a .gr file, with its .co if that is beside it", writes=False),
    **{name: FORMATS[name]._replace(reads=False) for name in ("svg", "gif", "html")},
    "png": Format("a picture", ".png", reads=False),
}
_ONLY_FOR_GRAPHS = [name for name in GRAPH_FORMATS if name not in FORMATS]
READABLE = [name for name, format in FORMATS.items() if format.reads]
WRITABLE = [name for name, format in FORMATS.items() if format.writes]


def module(name: str) -> ModuleType:
    return import_module(f"mazes.formats.{name}")


def load(path: str, format: str | None = None, *ends: Cell | None, **options: Any) -> Maze:
    return parse(files.read(path), path, format, *ends, **options)


def parse(
    data: bytes,
    name: str,
    format: str | None = None,
    start: Cell | None = None,
    goal: Cell | None = None,
    **options: Any,
) -> Maze:
    """The maze in a file's bytes. The options are `walls`, `floor`, `nth` and `costs`."""
    from mazes.formats import ends, reading
    from mazes.recognise.meanings import Choices

    if format is not None and format not in READABLE:
        raise unknown("format to read", format, READABLE)
    choices = Choices(start, goal, **options)
    with _naming(name):
        return ends.place(reading.of_bytes(data, format, choices), choices)


@contextmanager
def _naming(name: str) -> Iterator[None]:
    """Put the file's name, if it has one, before any error."""
    try:
        yield
    except MazeError as error:
        raise MazeError(f"{name}: {error}" if name else str(error)) from None


def load_any(path: str, format: str | None = None, *ends: Any, **options: Any) -> Space:
    return parse_any(files.read(path), path, format, *ends, **options)


def parse_any(
    data: bytes,
    name: str,
    format: str | None = None,
    start: Any = None,
    goal: Any = None,
    *,
    directed: bool | None = None,
    weight: str | None = None,
    needs: Literal["maze", "graph", None] = None,
    **options: Any,
) -> Space:
    """The maze or the graph in a file's bytes. What the caller `needs` settles a doubtful one."""
    from mazes.making.recipe import parse_cell, set_ends

    def read_maze(name: str = "") -> Maze:
        ends = (
            end if end is None or _is_cell(end) else parse_cell(str(end)) for end in (start, goal)
        )
        return parse(data, name, format, *ends, **options)

    if (text := _graph_text(data, format, options)) is None:
        if (directed, weight) != (None, None):
            raise MazeError("--directed, --undirected and --weight are for a graph. Drop them.")
        return read_maze(name)
    from mazes.formats.graphs import choosing

    names = tuple(end for end in (start, goal) if end is not None and not _is_cell(end))
    needs = needs or ("maze" if _is_cell(start) or _is_cell(goal) else None)
    choices = choosing.GraphChoices(format, directed, weight, names, needs)
    with _naming(name):
        found = choosing.read(text, name, choices, read_maze)
        if isinstance(found, Graph):
            set_ends(found, start, goal)
        return found


def _graph_text(data: bytes, format: str | None, options: dict[str, Any]) -> str | None:
    """The text in which to look for a graph. None if it, its format or an option means a maze."""
    from mazes.formats import reading

    if format in _ONLY_FOR_GRAPHS:
        return reading.text_that_may_be_a_graph(data) or ""
    if format is not None and format not in READABLE:
        raise unknown("format to read", format, [*READABLE, *_ONLY_FOR_GRAPHS])
    is_maze = format not in (None, "json") or any(it is not None for it in options.values())
    return None if is_maze else reading.text_that_may_be_a_graph(data)


def _is_cell(end: object) -> bool:
    return isinstance(end, tuple) and list(map(type, end)) == [int, int]


def holds_only_data(path: str) -> bool:
    """Whether a .py file is a maze and not a program: it has literals and nothing that runs."""
    from mazes.formats import text_file
    from mazes.formats.tables import data, literals

    try:
        source = text_file.decode(files.read(path))
        return literals.is_only_data(source) and any(data.grids(literals.of(source)))
    except MazeError:
        return False


def is_for_graphs(path: str, format: str | None = None) -> bool:
    """Whether this format, or else the one that the path implies, holds only graphs."""
    return (format or _implied(path, "")) in _ONLY_FOR_GRAPHS


def format_for(path: str, format: str | None, shape: str = "square") -> str:
    """The format that is named, or else the one that the extension implies."""
    if format is None:
        format = _implied(path, "blocks" if shape == "square" else "json")
    for_graphs = [name for name, it in GRAPH_FORMATS.items() if it.writes]
    if shape == Graph.shape:
        if format not in for_graphs:
            able = ", ".join(for_graphs)
            raise MazeError(f"The format {format} can't hold a graph. These can: {able}.")
        return format
    if format in for_graphs and format in _ONLY_FOR_GRAPHS:
        raise MazeError(f"The format {format} is for graphs. Save a maze as json, or as text.")
    if format not in WRITABLE:
        raise unknown("format to write", format, WRITABLE)
    if shape != "square" and not FORMATS[format].any_shape:
        able = ", ".join(name for name in WRITABLE if FORMATS[name].any_shape)
        raise MazeError(f"The format {format} can't hold a {shape} maze. These can: {able}.")
    return format


def _implied(path: str, with_no_extension: str) -> str:
    extension = os.path.splitext(path)[1].lower()
    every = (FORMATS | GRAPH_FORMATS).items()
    known = {format.extension: name for name, format in every if format.extension}
    known |= {".gv": "dot", "": with_no_extension}
    if extension not in known:
        fix = f"End the name in {', '.join(filter(None, known))}, or name a --format."
        raise MazeError(f"Can't tell the format of {path} from its extension. {fix}")
    return known[extension]


def keeps(format: str, maze: Maze) -> bool:
    """Whether this format holds the maze exactly, so that it would open again unchanged."""
    walls = "blocks" if maze.blocks else "thin"
    alike = FORMATS[format].walls == walls and not has_terrain(maze)
    return format == "json" or (alike and maze.shape == "square")


def write(
    maze: Maze, file: BinaryIO, route: list[Cell] | None, format: str, **extras: object
) -> None:
    if format not in ("json", "svg", "pdf") and has_terrain(maze):
        progress.remark(f"The format {format} can't hold the terrain's costs; json can.")
    module(format).write(maze, route, file, **extras)
