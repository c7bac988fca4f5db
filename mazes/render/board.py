"""A Board is what to show of a maze at one moment. Every view and picture is drawn from one."""

from array import array
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import pairwise, repeat
from typing import NamedTuple

from mazes.core.graph import Graph
from mazes.core.grid import SOLID, Cell
from mazes.core.maze import Maze, Space, costs_of, goals_of, index_of, wall_bits
from mazes.core.step import without_detours
from mazes.making.finishing import SAND as SAND_COST
from mazes.recording.cursor import Cursor
from mazes.render import graph_board
from mazes.render import palette as p
from mazes.render.graph_board import GraphBoard
from mazes.running.solution import GraphSolution, ShownAnswer, route_in

Token = tuple[Cell, int]  # a cell that stands out, and its paint


class Board(NamedTuple):
    """A maze with its marks. `looks` and `parents` have a value for each cell, by index."""

    maze: Maze
    looks: bytearray  # the paint of each cell; see palette.py
    tokens: list[Token]  # later ones cover earlier
    parents: "array[int] | None" = None  # the parent's index less the cell's own; 0 for none
    label: Callable[[int], float | str | None] | None = None
    arrows: bool = False  # whether cells point to their parents
    under: int = p.FLOOR  # the look that the route covers
    lined: bool = False  # whether the route is left out, to be drawn as a line


AnyBoard = Board | GraphBoard


def ends(maze: Maze) -> list[Token]:
    return [(maze.start, p.START), *((goal, p.GOAL) for goal in goals_of(maze))]


def still(maze: Maze, route: Sequence[Cell] | None = None, under: bytearray | None = None) -> Board:
    """The board of a maze on which nothing is running, perhaps with a route."""
    board = Board(maze, under or bytearray(maze.width * maze.height), ends(maze))
    if under and p.VISITED in under:
        board = board._replace(under=p.VISITED)
    return with_line(board, without_detours(route), p.PATH) if route else board


def with_line(board: Board, cells: Sequence[Cell], paint: int, first: bool = True) -> Board:
    """A copy on which these cells are painted and joined. `first` paints the first too."""
    looks = board.looks[:]
    parents = board.parents[:] if board.parents else array("i", [0]) * len(looks)
    places = [index_of(board.maze, cell) for cell in cells]
    if first and places:
        looks[places[0]], parents[places[0]] = paint, 0
    for via, at in pairwise(places):
        looks[at], parents[at] = paint, via - at
    return board._replace(looks=looks, parents=parents)


def answered(maze: Space, found: ShownAnswer) -> AnyBoard:
    """The board of a maze or a graph on which nothing is running, with a solver's answer."""
    if isinstance(maze, Graph):
        return graph_board.still(maze, found if isinstance(found, GraphSolution) else None)
    return still(maze, route_in(found))


def of_cursor(cursor: Cursor) -> AnyBoard:
    if isinstance(cursor.maze, Graph):
        return graph_board.of_cursor(cursor, cursor.maze)
    solving = cursor.recording.kind == "solver"
    tokens = ends(cursor.maze) if solving else []
    if at := cursor.moment().at:
        if not cursor.ended:
            tokens.append((at, p.CURRENT))
        elif cursor.ending.fault:
            tokens.append((at, p.ERROR))
    under = p.VISITED if p.VISITED in cursor.recording.marks else p.FLOOR
    return Board(cursor.maze, cursor.looks, tokens, cursor.parents, cursor.label, solving, under)


def heat(values: "array[int]", hot: int = 0) -> bytearray:
    """Paints that run from cold to hot at `hot`, or at the highest value. 0 gets none."""
    most = max(hot, max(values))
    shades = [0, *(p.HEAT + value * p.HEATS // most for value in range(most))]
    return bytearray(map(shades.__getitem__, values))


def heated(board: Board, looks: bytearray, distances: "array[int]") -> Board:
    """A heat map in place of the board's own marks. `distances` count from 1, and 0 is none."""

    def label(at: int) -> int | None:
        return distances[at] - 1 if distances[at] else None

    return Board(board.maze, looks, board.tokens, label=label)


class BasePaints(NamedTuple):
    """The paints that depend on the kind of maze and of view."""

    solid: int
    shut: int  # of a cell that is still walled in
    route: int


def base_paints(board: Board) -> BasePaints:
    route = board.under if board.lined else p.PATH
    if board.maze.blocks:
        return BasePaints(p.WALL, p.FLOOR, route)
    return BasePaints(p.VOID, p.ROCK if len(board.looks) > 1 else p.FLOOR, route)


def paint_at(board: Board, at: int) -> int:
    """The paint of the cell with this index, under any token."""
    maze = board.maze
    return cell_paint(wall_bits(maze)[at], board.looks[at], costs_of(maze)[at], base_paints(board))


def paints_of(board: Board, places: list[int]) -> Iterator[int]:
    planes = wall_bits(board.maze), board.looks, costs_of(board.maze)
    bits, looks, costs = (map(plane.__getitem__, places) for plane in planes)
    return map(cell_paint, bits, looks, costs, repeat(base_paints(board)))


@cache
def cell_paint(bits: int, look: int, cost: int, base: BasePaints) -> int:
    """The paint of a cell: its look, combined with its walls and its terrain."""
    if look == p.FOG:
        return p.FOG
    if bits == SOLID:
        return look if look in (p.ERROR, p.FRONTIER) else base.solid
    if look == p.FLOOR and not bits and base.shut == p.ROCK:
        return p.ROCK
    if look == p.PATH:
        look = base.route
    if look == p.FLOOR:
        return ground_of(cost)
    if look == p.VISITED:
        return {p.SAND: p.SEEN_SAND, p.MUD: p.SEEN_MUD}.get(ground_of(cost), look)
    return look


def ground_of(cost: int) -> int:
    """The paint of a floor cell that costs so much to enter."""
    if cost <= 1:
        return p.FLOOR
    return p.SAND if cost <= SAND_COST else p.MUD


@cache
def door_paint(
    a: int, b: int, is_open: bool, a_is_child: bool, b_is_child: bool, under: int = p.VISITED
) -> int:
    """The paint on the side between two cells with these paints."""
    if a in p.UNSEEN and b in p.UNSEEN:
        return p.strongest(a, b)
    if not is_open:
        return p.ERROR if a == b == p.ERROR else p.WALL
    if p.FOG in (a, b):
        return p.FLOOR
    children = [paint for paint, is_child in ((a, a_is_child), (b, b_is_child)) if is_child]
    if children and p.strongest(*children) not in p.BARE:
        return p.strongest(*children)
    # Neither is the other's parent. The route must not seem to pass this way.
    if p.PATH in (a, b) and p.weakest(a, b) in (p.SEEN_SAND, p.SEEN_MUD):
        return p.weakest(a, b)
    return p.weakest(*(under if paint == p.PATH else paint for paint in (a, b)))
