"""Read a micromouse .maz file: a byte for each cell, by columns from the bottom left."""

from mazes.core.errors import MazeError
from mazes.core.square import SOUTH, WEST
from mazes.recognise import bitmasks
from mazes.recognise.meanings import ParsedMaze

_SIDES = {256: 16, 1024: 32}


def claim(data: bytes) -> bool:
    """Whether it has the right size and outer walls. Some programs use a byte's upper half."""
    if not (side := _SIDES.get(len(data))) or sum(byte < 32 for byte in data) < len(data) / 2:
        return False
    walls = sum(bool(byte & WEST) for byte in data[:side])
    walls += sum(bool(byte & SOUTH) for byte in data[::side])
    return walls >= 2 * side - 2


def read(data: bytes) -> ParsedMaze:
    if not (side := _SIDES.get(len(data))):
        raise MazeError(f"A .maz file has 256 or 1,024 bytes, but this has {len(data):,}.")
    rows = b"".join(data[y::side] for y in reversed(range(side)))
    return bitmasks.with_openings(side, bytes(byte % 16 for byte in rows))
