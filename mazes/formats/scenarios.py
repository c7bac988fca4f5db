"""Read a .scen file of the Moving AI benchmarks: pairs of ends on a map, and the least cost."""

import os
import re
from typing import NamedTuple

from mazes.core.errors import MazeError
from mazes.core.grid import Cell, Size
from mazes.formats import text_file
from mazes.system import files

_FIELDS = "bucket, map, width, height, start x, start y, goal x, goal y and length"
_GAP = r"\s*[\s,;]\s*"
_LINE = re.compile(
    rf"\s*\d+{_GAP}(\S.*?)" + rf"{_GAP}(\d{{1,9}})" * 6 + rf"{_GAP}(\d{{1,12}}(?:\.(\d*))?)[\s,;]*"
)


class Scenario(NamedTuple):
    line: int
    map: str
    size: Size
    start: Cell
    goal: Cell
    length: float | None  # None once it no longer applies
    slack: float  # how far the true length may be from the one that was printed


def is_set(path: str) -> bool:
    return path.lower().endswith(".scen")


def read(path: str) -> list[Scenario]:
    problems: list[Scenario] = []
    try:
        for number, line in enumerate(text_file.read_lines(files.read(path)), 1):
            if found := _LINE.fullmatch(line[:1000]):
                width, height, x, y, u, v = map(int, found.groups()[1:7])
                decimals = max(2, len(found[9] or "0000"))
                slack = max(1e-4, 0.51 * 10**-decimals)
                name, size, length = found[1].strip('"'), (width, height), float(found[8])
                problems.append(Scenario(number, name, size, (x, y), (u, v), length, slack))
            elif re.match(rf"\s*\d+{_GAP}", line):
                raise MazeError(f"Line {number} is not a problem. It needs {_FIELDS}.")
    except MazeError as error:
        raise MazeError(f"{path}: {error}") from None
    if not problems:
        raise MazeError(f"{path} has no problem in it. Each is a line with {_FIELDS}.")
    return problems


def find_map(name: str, beside: str) -> str:
    """A set often names its map by a path on its author's machine, so look beside the set too."""
    name, folder = name.replace("\\", "/"), os.path.dirname(beside)
    for path in os.path.join(folder, name), os.path.join(folder, os.path.basename(name)), name:
        if os.path.isfile(path):
            return path
    raise MazeError(f"{beside} needs the map {name}. Put it beside that, or name it with --map.")
