"""Choose the paint of each part of a square maze: cells, the sides between them, and corners.

A side is called a door, and a corner a post. Rows are cached by their content, since few of them
change from one frame to the next.
"""

from array import array
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import pairwise, repeat
from typing import NamedTuple

from mazes.core import bitmaps
from mazes.core.grid import Cell
from mazes.core.maze import cell_at, costs_of, wall_bits
from mazes.core.square import EAST, NORTH, SOUTH, WEST
from mazes.render import palette as p
from mazes.render.board import BasePaints, Board, Token, base_paints, cell_paint, door_paint
from mazes.render.text import Area


class _Cells(NamedTuple):
    """Part of a row."""

    bits: bytes
    paints: bytes
    ways: bytes  # the side on which each one's parent lies


def squares(board: Board, cells: Area) -> list[bytes]:
    """The paint of each square in this part of the maze, with its surrounding walls."""
    maze = board.maze
    left, top, right, bottom = cells.x, cells.y, cells.x + cells.width, cells.y + cells.height
    if maze.blocks:
        rows = [_cells(board, y, left, right).paints for y in range(top, bottom)]
    else:
        rows = []
        cell_rows = (_cells(board, y, left - 1, right + 1) for y in range(top - 1, bottom + 1))
        for upper, lower in pairwise(cell_rows):
            rows += _door_row(upper, lower, board.under), _cell_row(lower, board.under)
        rows.pop()
        stamp(rows, [(post, p.PATH) for post in _diagonals(board, cells)])
    seen = [((x - left, y - top), paint) for (x, y), paint in board.tokens if cells.has(x, y)]
    return stamp(rows, [(bitmaps.square_of(maze, cell), paint) for cell, paint in seen])


def _diagonals(board: Board, cells: Area) -> Iterator[Cell]:
    """Each post that the route crosses."""
    maze = board.maze
    if maze.moves != 8 or board.lined or not board.parents:
        return
    for y in range(cells.height):
        first = (cells.y + y) * maze.width + cells.x
        for x, look in enumerate(board.looks[first : first + cells.width]):
            if look == p.PATH:
                u, v = cell_at(maze, first + x + board.parents[first + x])
                dx, dy = u - cells.x - x, v - cells.y - y
                if abs(dx) == abs(dy) == 1:
                    yield 2 * x + 1 + dx, 2 * y + 1 + dy


def stamp(rows: list[bytes], tokens: Iterable[Token]) -> list[bytes]:
    for (x, y), paint in tokens:
        rows[y] = rows[y][:x] + bytes([paint]) + rows[y][x + 1 :]
    return rows


def _cells(board: Board, y: int, left: int, right: int) -> _Cells:
    """The cells of row `y` from `left` to `right`, which may reach outside the maze."""
    maze = board.maze
    if not 0 <= y < maze.height:
        return _Cells(bytes(right - left), bytes([p.VOID]) * (right - left), bytes(right - left))
    part = slice(y * maze.width + max(0, left), y * maze.width + min(right, maze.width))
    bits = bytes(wall_bits(maze)[part])
    row = paints(bits, bytes(board.looks[part]), bytes(costs_of(maze)[part]), base_paints(board))
    ways = bytes(len(bits))
    if board.parents and not maze.blocks:
        ways = _ways(board.parents[part].tobytes(), maze.width)
    before, after = bytes(max(0, -left)), bytes(max(0, right - maze.width))
    void = bytes([p.VOID])
    row = void * len(before) + row + void * len(after)
    return _Cells(before + bits + after, row, before + ways + after)


@lru_cache(maxsize=512)
def paints(bits: bytes, looks: bytes, costs: bytes, base: BasePaints) -> bytes:
    return bytes(map(cell_paint, bits, looks, costs, repeat(base)))


@lru_cache(maxsize=512)
def _ways(parents: bytes, width: int) -> bytes:
    sides = {1: EAST, -1: WEST, width: SOUTH, -width: NORTH}
    return bytes(map(sides.get, array("i", parents), repeat(0)))


def _doors(first: _Cells, second: _Cells, side: int, facing: int, under: int) -> bytes:
    """The paint of the door between each cell of `first` and its neighbour in `second`."""
    opens, leaves = first.bits.translate(_has(side)), first.ways.translate(_has(side))
    enters = second.ways.translate(_has(facing))
    return bytes(map(door_paint, first.paints, second.paints, opens, leaves, enters, repeat(under)))


@cache
def _has(bit: int) -> bytes:
    return bytes(bool(byte & bit) for byte in range(256))


@cache
def _post(under: int, *doors: int) -> int:
    """A post's paint: the middle one of those around it, so that it never stands out."""
    if p.WALL in doors:
        return p.WALL
    around = [door for door in doors if door not in (p.PATH, p.VOID)]
    if not around:
        return p.VOID if p.VOID in doors else under
    return sorted(around, key=p.STRENGTH.__getitem__)[(len(around) - 1) // 2]


@lru_cache(maxsize=512)
def _cell_row(cells: _Cells, under: int) -> bytes:
    """A row of cells and the doors between them, without the cell at each end."""
    row = bytearray(2 * len(cells.bits) - 3)
    row[::2] = _doors(cells, _Cells(*(plane[1:] for plane in cells)), EAST, WEST, under)
    row[1::2] = cells.paints[1:-1]
    return bytes(row)


@lru_cache(maxsize=512)
def _door_row(upper: _Cells, lower: _Cells, under: int) -> bytes:
    """The posts and doors between two rows of cells."""
    doors = _doors(upper, lower, SOUTH, NORTH, under)
    row = bytearray(2 * len(doors) - 3)
    above, below = _cell_row(upper, under)[::2], _cell_row(lower, under)[::2]
    row[::2] = map(_post, repeat(under), doors, doors[1:], above, below)
    row[1::2] = doors[1:-1]
    return bytes(row)
