"""Our own JSON format, which loses nothing. docs/formats.md describes it."""

import json
from typing import Any, BinaryIO

from mazes.core import bitmaps
from mazes.core.errors import MazeError
from mazes.core.grid import SIDE_BITS, SOLID, Cell
from mazes.core.maze import Maze, costs_of, floor_of, goals_of, grid_of, has_terrain, wall_bits
from mazes.core.square import EAST, SOUTH
from mazes.formats.text_file import broken_json
from mazes.recognise.meanings import ParsedMaze

VERSION = 2  # which adds shapes. Squares are written as 1, so that every release can open them
_CELLS = b"0123456789abcdef#"  # the sum of the open sides, or solid
# In other shapes it is a number, in which the sides count 1, 2, 4, 8, 16 and 32; or None.
_BYTES: dict[int | None, int] = {
    number: sum(bit for side, bit in enumerate(SIDE_BITS) if number >> side & 1)
    for number in range(64)
} | {None: SOLID}


def read(text: str) -> ParsedMaze:
    try:
        data, _ = json.JSONDecoder().raw_decode(text, max(0, text.find("{")))
    except json.JSONDecodeError as error:
        raise broken_json(error) from None
    except (RecursionError, ValueError):
        data = None
    if not isinstance(data, dict) or data.get("format") != "mazes":
        raise MazeError('This JSON is not a maze of ours, which has "format": "mazes".')
    if (version := _field(data, "version", int)) > VERSION:
        raise MazeError(
            f"This is version {version} of the format; we read {VERSION}. Upgrade Mazes."
        )
    width, height = _field(data, "width", int), _field(data, "height", int)
    maze = Maze(width, height, _field(data, "shape", str, "square") if version > 1 else "square")
    if maze.shape == "square":
        maze.blocks = _field(data, "blocks", bool, False)
        _read_squares(maze, _field(data, "cells", list))
    else:
        _read_shape(maze, _field(data, "cells", list))
    try:
        if costs := b"".join(bytes(row[:]) for row in _field(data, "costs", list, [])):
            if len(costs) != len(costs_of(maze)) or 0 in costs:
                raise ValueError
            costs_of(maze)[:] = costs
    except (TypeError, ValueError, KeyError):
        raise _damaged("costs") from None
    maze.origin = _field(data, "origin", dict, {})
    goals = [_cell(pair, "goals") for pair in _field(data, "goals", list, [])]
    goal = _cell(data.get("goal"), "goal")
    return ParsedMaze(maze, _cell(data.get("start"), "start"), goals if goal in goals else [goal])


def _read_squares(maze: Maze, rows: list[Any]) -> None:
    width, height = maze.width, maze.height
    if len(rows) != height or any(not isinstance(row, str) or len(row) != width for row in rows):
        raise _damaged("cells")
    codes = "".join(rows).encode(errors="replace")
    if codes.translate(None, _CELLS):
        raise _damaged("cells")
    wall_bits(maze)[:] = codes.translate(bytes.maketrans(_CELLS, bytes(range(len(_CELLS)))))
    floor = floor_of(maze)
    east = floor if maze.blocks else bitmaps.open_on(maze, EAST)
    south = floor if maze.blocks else bitmaps.open_on(maze, SOUTH)
    if wall_bits(maze) != wall_bits(bitmaps.from_doors(width, floor, east, south)):
        raise _damaged("cells")  # a wall that is open from one side only


def _read_shape(maze: Maze, rows: list[Any]) -> None:
    grid, bits = grid_of(maze), wall_bits(maze)
    try:
        given = b"".join(bytes(_BYTES[number] for number in row) for row in rows)
    except (KeyError, TypeError):
        raise _damaged("cells") from None
    if len(rows) != maze.height or any(len(row) != maze.width for row in rows):
        raise _damaged("cells")
    # Build it again by linking, which opens a wall on both sides, and only between two cells.
    bits[:] = (SOLID if SOLID in pair else 0 for pair in zip(bits, given, strict=True))
    for cell in maze.cells:
        for near in grid.neighbors(given, cell):
            if near in maze:
                maze.link(cell, near)
    if bits != given:
        raise _damaged("cells")


def _damaged(key: str) -> MazeError:
    return MazeError(f'"{key}" is missing or damaged. Save the maze again.')


def _field(data: dict[str, Any], key: str, kind: type, default: Any = None) -> Any:
    if type(value := data.get(key, default)) is not kind:
        raise _damaged(key)
    return value


def _cell(pair: object, key: str) -> Cell:
    if not isinstance(pair, list) or list(map(type, pair)) != [int, int]:
        raise _damaged(key)
    return pair[0], pair[1]


def _compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def _listed(rows: list[Any]) -> str:
    """One row on each line, so that the file can be read and compared."""
    return "[\n    " + ",\n    ".join(map(_compact, rows)) + "\n  ]"


def write(maze: Maze, route: list[Cell] | None, file: BinaryIO) -> None:
    head: dict[str, Any] = {"format": "mazes", "version": 1}
    if maze.shape == "square":
        codes = wall_bits(maze).translate(_CELLS.ljust(256))
        cells: list[Any] = [row.decode() for row in bitmaps.rows(codes, maze.width)]
    else:
        head |= {"version": 2, "shape": maze.shape}
        numbers = {byte: number for number, byte in _BYTES.items()}
        rows = bitmaps.rows(wall_bits(maze), maze.width)
        cells = [[numbers[byte] for byte in row] for row in rows]
    head |= {"width": maze.width, "height": maze.height}
    head |= {"start": maze.start, "goal": maze.goal, "blocks": maze.blocks, "origin": maze.origin}
    fields = {key: json.dumps(value) for key, value in head.items()}
    fields["cells"] = _listed(cells)
    if len(goals := goals_of(maze)) > 1:
        fields["goals"] = _compact(goals)
    if has_terrain(maze):
        fields["costs"] = _listed([list(row) for row in bitmaps.rows(costs_of(maze), maze.width)])
    if route:
        fields["route"] = _compact(route)
    body = ",\n".join(f'  "{key}": {value}' for key, value in fields.items())
    file.write(f"{{\n{body}\n}}\n".encode())
