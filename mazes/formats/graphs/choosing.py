"""Tell whether a text is a graph or a maze, and read it as the one that it is."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import NamedTuple
from unicodedata import normalize

from mazes.core.errors import MazeError, count
from mazes.core.graph import Graph
from mazes.core.maze import Maze, Space
from mazes.formats.graphs import clues, own, readings, standard
from mazes.formats.graphs.clues import BLOCKED, REFUSED, WALKABLE
from mazes.formats.graphs.rows import GraphReading
from mazes.formats.tables import literals
from mazes.recognise.scorer import CLEAR_LEAD, Lead, choose, score
from mazes.running import measure
from mazes.system import progress

_DATA = re.compile(r"\s*(\w+\s*=\s*)?[\[{]")
_HOW = "For one, put each edge on a line, with commas between its parts: New York,Boston,4"
_LARGE = 300_000  # characters: so much data is slow to parse, so it is tried as a maze first


class GraphChoices(NamedTuple):
    """What the user said, that bears on a graph."""

    format: str | None = None
    directed: bool | None = None
    weight: str | None = None
    names: tuple[object, ...] = ()  # of ends that are no cells
    needs: str | None = None  # "maze" or "graph", if the work can use only one of them

    @property
    def is_asked(self) -> bool:
        """Whether a flag says that the file is a graph."""
        return self.format == "graph" or (self.directed, self.weight) != (None, None)

    @property
    def is_hinted(self) -> bool:
        return self.is_asked or self.needs == "graph" or bool(self.names)


def read(text: str, path: str, choices: GraphChoices, read_maze: Callable[[], Maze]) -> Space:
    """`read_maze` reads the same text as a maze."""
    text = normalize("NFC", text.replace("\r\n", "\n").replace("\r", "\n"))
    format = choices.format if choices.format in standard.BEGINNINGS else standard.format_of(text)
    if format:
        return standard.read(text, format, path).graph(choices.directed, choices.weight)
    is_data = bool(_DATA.match(text))
    if is_data and len(text) > _LARGE and not (choices.is_hinted or '"edges"' in text):
        with suppress(MazeError):
            return read_maze()
    data = literals.of(text) if is_data or '"' in text[:2000] else None
    if isinstance(data, Mapping) and data.get("format") == own.NAME:
        return own.read(data, choices.directed, choices.weight)
    if data is None:
        found = list(readings.of_lines(text, choices.is_hinted, choices.weight != "none"))
    else:
        found = [readings.of_data(data)]
    best, rival, _ = choose(found, clues.CLUES, nothing=None)
    if best and rival and not rival.errors:
        best.remarks.append(f"Read as {best.kind}, though it could be {rival.kind}.")
    if best:
        return _graph_or_maze(best, choices, read_maze)
    if choices.is_asked:
        raise MazeError(f"There is no graph in this file. {_HOW}")
    try:
        return read_maze()
    except MazeError as error:
        raise MazeError(
            f"{error} It is no graph either. {_HOW}" if choices.is_hinted else str(error)
        ) from None


def _graph_or_maze(
    reading: GraphReading, choices: GraphChoices, read_maze: Callable[[], Maze]
) -> Space:
    points = score(reading, clues.CLUES)
    if choices.is_asked or _fits_hints(reading, choices, points):
        return _settled(reading, choices)
    # A file that opens as a maze is one if a maze is needed, or if it would be a damaged graph.
    is_close = BLOCKED - CLEAR_LEAD < points < WALKABLE + CLEAR_LEAD
    prefers_maze = (is_close and choices.needs == "maze") or bool(
        reading.errors and not reading.says_so
    )
    maze_points = REFUSED
    if prefers_maze or is_close:
        with suppress(MazeError), progress.muted():
            maze_points = WALKABLE if measure.shortest(read_maze()).path else BLOCKED
    if prefers_maze and maze_points != REFUSED:
        return read_maze()
    choice = choose([reading], clues.CLUES, nothing=maze_points)
    if not choice.best:
        return _maze_instead(
            reading, read_maze, in_doubt=choice.lead != Lead.CLEAR and maze_points != REFUSED
        )
    if choice.lead != Lead.CLEAR and not reading.errors:
        progress.remark(f"Read as {reading.kind}. If it is a maze, use --from matrix.")
    return _settled(reading, choices)


def _fits_hints(reading: GraphReading, choices: GraphChoices, points: float) -> bool:
    if reading.errors and points < REFUSED:
        return False
    names = {str(vertex).casefold() for vertex in reading.written.vertices}
    is_named = any(str(name).casefold() in names for name in choices.names)
    return is_named or (choices.needs == "graph" and not reading.is_vague)


def _maze_instead(reading: GraphReading, read_maze: Callable[[], Maze], in_doubt: bool) -> Maze:
    doubt = f"If it is {reading.kind}, use --from graph."
    try:
        maze = read_maze()
    except MazeError as error:
        could_be = not (reading.errors or reading.strays or clues.shares_no_vertex(reading))
        raise MazeError(f"{error} {doubt}" if could_be else str(error)) from None
    if in_doubt:
        progress.remark(f"Read as a maze. {doubt}")
    return maze


def _settled(reading: GraphReading, choices: GraphChoices) -> Graph:
    if reading.errors:
        raise MazeError(reading.errors[0])
    written, strays = reading.written, sorted(reading.strays)
    graph = written.graph(choices.directed, choices.weight)
    for remark in reading.remarks:
        progress.remark(remark)
    if strays:
        named = ", ".join([*map(str, strays[:5]), "…"][: len(strays)])
        progress.remark(f"Found no edge in {count(len(strays), 'line')}: {named}.")
    if written.directed is choices.directed is None and not written.from_each_end:
        progress.remark("Took the edges to run both ways. If they don't, use --directed.")
    return graph
