"""The table of a textbook: a row for each vertex, with its state, its number and its parent."""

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
    keys = [text.natural_order(cell_name(vertex)) for vertex in network.vertices]
    return sorted(range(len(keys)), key=keys.__getitem__)


def width_of(board: GraphBoard) -> int:
    if board.columns is not None:
        return sum(room + 2 for room in _rooms(board))
    name, number = _columns(network_of(board.maze))
    return 2 * name + number + 5


def _rooms(board: GraphBoard) -> list[int]:
    """Of a script's table: for the names, and then for each column."""
    network, columns = network_of(board.maze), board.columns or []
    names = max(map(text.width, [_corner(board), *details.names_of(network, _LETTERS)]))
    texts = ([column.heading, "   ", *column.entries.values()] for column in columns)
    return [names, *(min(_LETTERS, max(map(text.width, column))) for column in texts)]


def _corner(board: GraphBoard) -> str:
    return next((column.matrix for column in board.columns or ()), "")


def _script_cells(name: str, entries: list[str], rooms: list[int]) -> str:
    clipped = (
        text.clip(text.clean(it), room) for it, room in zip([name, *entries], rooms, strict=True)
    )
    gaps = [(it, " " * (room - text.width(it))) for it, room in zip(clipped, rooms, strict=True)]
    return "  ".join([gaps[0][0] + gaps[0][1], *(gap + it for it, gap in gaps[1:])])


def rows(board: GraphBoard, size: tuple[int, int], display: Display, page: int = 0) -> list[Row]:
    """A long table goes on in further columns. It turns to the page of the current vertex."""
    network, high = network_of(board.maze), max(1, size[1] - 1)
    parts = max(1, (size[0] + _GAP) // (width_of(board) + _GAP))
    total, paints = len(network.vertices), board.paints()
    is_long = total > high * parts
    if is_long:
        high = max(1, high - 1)
    each = high * parts
    order = _order(network)
    here = 0 if board.current is None else order.index(network.numbers[board.current])
    first = (here // each + page) % -(-total // each) * each
    shown, rooms = order[first : first + each], _rooms(board) if board.columns is not None else []
    found: list[Row] = [[] for _ in range(min(high, len(shown)) + 1)]
    for part in range(0, len(shown), high):
        lines = [_row(board, at, paints[at], display, rooms) for at in shown[part : part + high]]
        for row, line in zip(found, [_heading(board, rooms), *lines], strict=False):
            row += [(" " * _GAP, PLAIN), *line] if part else line
    if is_long:
        found.append(
            [(f"  {first + 1:,} to {first + len(shown):,} of {total:,} (PgUp, PgDn)", FAINT)]
        )
    return found


def _heading(board: GraphBoard, rooms: list[int]) -> Row:
    if board.columns is not None:
        headings = [column.heading for column in board.columns]
        return [(f"  {_script_cells(_corner(board), headings, rooms)}", BOLD)]
    return [(f"  {_cells(board, 'vertex', board.heading, board.parent_heading)}", BOLD)]


def _row(board: GraphBoard, at: int, paint: int, display: Display, rooms: list[int]) -> Row:
    network = network_of(board.maze)
    names = details.names_of(network, _LETTERS)
    number = label_of(board, at, _columns(network)[1]) if board.heading else ""
    offset = board.parents[at] if board.parents else 0
    parent = names[at + offset] if offset or board.parent_heading == "forest" else ""
    glyph, style = views.square(paint, display)
    swatch = (glyph if style.bold or not display.painted else " "), style if paint else PLAIN
    words = _cells(board, names[at], number, parent)
    if board.columns is not None:
        entries = [column.entries.get(at, "") for column in board.columns]
        words = _script_cells(names[at], entries, rooms)
    return [
        swatch,
        (
            f" {words}",
            {p.CURRENT: BOLD, p.FLOOR: PLAIN if _corner(board) else FAINT}.get(paint, PLAIN),
        ),
    ]


def _cells(board: GraphBoard, name: str, number: str, parent: str) -> str:
    room, number_room = _columns(network_of(board.maze))
    name, parent = (words + " " * (room - text.width(words)) for words in (name, parent))
    return f"{name} {number:>{number_room}}  {parent}" if board.heading else f"{name}  {parent}"
