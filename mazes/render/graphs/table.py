"""The table of a textbook: a row for each vertex, with its number, its parent and its state."""

import re
from functools import lru_cache

from mazes.core.graph import network_of
from mazes.core.grid import cell_name
from mazes.core.network import Network
from mazes.render import palette as p
from mazes.render import text, views
from mazes.render.graph_board import GraphBoard
from mazes.render.graphs import detail as details
from mazes.render.graphs.view import label_of
from mazes.render.palette import BOLD, FAINT, PLAIN, Display
from mazes.render.text import Row

_LETTERS = 16  # of a name
_GAP = 2  # columns between two parts of the table, side by side


@lru_cache(maxsize=4)
def _columns(network: Network) -> tuple[int, int]:
    """The room for a name, and for a number."""
    names = details.names_of(network, _LETTERS)
    return max(6, *map(text.width, names)), max(5, details.number_room(network) + 2)


@lru_cache(maxsize=4)
def _order(network: Network) -> list[int]:
    """By name, with v2 before v10."""

    def parts(at: int) -> list[tuple[int, str]]:
        runs = re.findall(r"[0-9]+|[^0-9]+", cell_name(network.vertices[at]).casefold())
        return [(len(run) if run.isdigit() else 99, run) for run in runs]

    return sorted(range(len(network.vertices)), key=parts)


def width_of(network: Network) -> int:
    name, number = _columns(network)
    return 2 * name + number + 5


def rows(board: GraphBoard, size: tuple[int, int], display: Display, page: int = 0) -> list[Row]:
    """A long table goes on in further columns. It turns to the page of the current vertex."""
    network, high = network_of(board.maze), max(1, size[1] - 1)
    parts = max(1, (size[0] + _GAP) // (width_of(network) + _GAP))
    total, paints = len(network.vertices), board.paints()
    is_long = total > high * parts
    if is_long:
        high = max(1, high - 1)
    each = high * parts
    order = _order(network)
    here = 0 if board.current is None else order.index(network.numbers[board.current])
    first = (here // each + page) % -(-total // each) * each
    shown = order[first : first + each]
    found: list[Row] = [[] for _ in range(min(high, len(shown)) + 1)]
    for part in range(0, len(shown), high):
        lines = [_row(board, at, paints[at], display) for at in shown[part : part + high]]
        for row, line in zip(found, [_heading(board), *lines], strict=False):
            row += [(" " * _GAP, PLAIN), *line] if part else line
    if is_long:
        found.append(
            [(f"  {first + 1:,} to {first + len(shown):,} of {total:,} (PgUp, PgDn)", FAINT)]
        )
    return found


def _heading(board: GraphBoard) -> Row:
    return [(f"  {_cells(board, 'vertex', board.heading, board.parent_heading)}", BOLD)]


def _row(board: GraphBoard, at: int, paint: int, display: Display) -> Row:
    network = network_of(board.maze)
    names = details.names_of(network, _LETTERS)
    number = label_of(board, at, _columns(network)[1]) if board.heading else ""
    offset = board.parents[at] if board.parents else 0
    parent = names[at + offset] if offset or board.parent_heading == "forest" else ""
    glyph, style = views.square(paint, display)
    swatch = (glyph if style.bold or not display.painted else " "), style if paint else PLAIN
    words = _cells(board, names[at], number, parent)
    return [swatch, (f" {words}", {p.CURRENT: BOLD, p.FLOOR: FAINT}.get(paint, PLAIN))]


def _cells(board: GraphBoard, name: str, number: str, parent: str) -> str:
    room, number_room = _columns(network_of(board.maze))
    name, parent = (words + " " * (room - text.width(words)) for words in (name, parent))
    return f"{name} {number:>{number_room}}  {parent}" if board.heading else f"{name}  {parent}"
