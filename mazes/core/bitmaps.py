"""Convert a square maze to bitmaps and back, quickly even for millions of cells.

A bitmap, or plane, has one byte for each cell, 0 or 1. A square is one character of a maze that
is drawn in blocks: there a thin wall takes a square of its own, like a cell.
"""

from itertools import pairwise

from mazes.core.grid import Cell, Plane
from mazes.core.maze import Maze, check_size, floor_of, wall_bits
from mazes.core.square import EAST, SOUTH, Square, side_of


def open_on(maze: Maze, side: int) -> bytearray:
    """1 for each cell that is open on this side."""
    return wall_bits(maze).translate(bytes(bool(byte & side) for byte in range(256)))


def from_doors(width: int, floor: Plane, east: Plane, south: Plane) -> Maze:
    """The maze with these floor cells, open on these sides wherever floor lies beyond."""
    maze = Maze(width, len(floor) // width)
    grid = Square(width, maze.height)
    wall_bits(maze)[:] = grid.with_doors(floor, east, south)
    maze.start, maze.goal = grid.ends(floor)
    return maze


def from_squares(width: int, floor: Plane) -> Maze:
    """The maze of blocks in which each floor square is joined to the floor beside it."""
    maze = from_doors(width, floor, floor, floor)
    maze.blocks = True
    return maze


def ones(like: Plane) -> bytes:
    return b"\1" * len(like)


def rows(flat: Plane, width: int) -> list[bytearray]:
    return [bytearray(flat[at : at + width]) for at in range(0, len(flat), width)]


def squares(maze: Maze) -> list[bytearray]:
    """The maze as rows of squares, 1 for floor."""
    return rows(floor_of(maze), maze.width) if maze.blocks else thin_squares(maze)


def thin_squares(maze: Maze) -> list[bytearray]:
    """The same with a square for each thin wall, even in a maze of blocks."""
    floor = rows(floor_of(maze), maze.width)
    easts, souths = (rows(open_on(maze, side), maze.width) for side in (EAST, SOUTH))
    wall = bytearray(2 * maze.width + 1)
    found = [wall]
    for cells, east, south in zip(floor, easts, souths, strict=True):
        level, below = wall[:], wall[:]
        level[1::2], level[2::2], below[1::2] = cells, east, south
        found += level, below
    return found


def square_of(maze: Maze, cell: Cell) -> Cell:
    return cell if maze.blocks else (2 * cell[0] + 1, 2 * cell[1] + 1)


def cell_of(maze: Maze, square: Cell) -> Cell:
    """The cell at this square. For the square of a wall, a cell beside it."""
    span = 1 if maze.blocks else 2
    return min(square[0] // span, maze.width - 1), min(square[1] // span, maze.height - 1)


def room(width: int, height: int) -> Maze:
    """A maze with no inner walls."""
    check_size(width, height)
    floor = b"\1" * (width * height)
    return from_doors(width, floor, floor, floor)


def squares_along(maze: Maze, path: list[Cell]) -> list[Cell]:
    """The squares that a route passes through, doorways included."""
    found = [square_of(maze, cell) for cell in path]
    if not maze.blocks:
        straight = (move for move in pairwise(path) if side_of(*move))
        found += [(a[0] + b[0] + 1, a[1] + b[1] + 1) for a, b in straight]
    return found
