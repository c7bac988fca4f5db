"""Cut a maze to the shape of a word. We draw the letters, so they are the same everywhere."""

import textwrap
import unicodedata
from collections import deque
from itertools import pairwise
from math import ceil, hypot

from mazes.core.errors import MazeError
from mazes.core.grid import Grid, Point, Size
from mazes.core.maze import Maze, grid_of, new_grid, walled
from mazes.making.masks import Mask
from mazes.system import progress

# The strokes of each character, separated by commas. A point is two digits: across, and down to 6.
_O = "10 30 41 45 36 16 05 01 10"
_P = "06 00 30 41 42 33 03"
# fmt: off
_STROKES = {
    "A": "06 01 10 30 41 46, 03 43", "B": f"{_P}, 33 44 45 36 06", "C": "40 10 01 05 16 46",
    "D": "00 20 42 44 26 06 00", "E": "40 00 06 46, 03 33", "F": "40 00 06, 03 33",
    "G": "40 10 01 05 16 46 43 33", "H": "00 06, 40 46, 03 43", "I": "00 20, 10 16, 06 26",
    "J": "20 40 45 36 16 05", "K": "00 06, 40 13 46, 03 13", "L": "00 06 46",
    "M": "06 00 33 60 66", "N": "06 00 56 50", "O": _O, "P": _P, "Q": f"{_O}, 34 56",
    "R": f"{_P}, 23 46", "S": "40 10 01 02 13 33 44 45 36 06", "T": "00 40, 20 26",
    "U": "00 05 16 36 45 40", "V": "00 02 26 42 40", "W": "00 06 33 66 60", "X": "00 46, 40 06",
    "Y": "00 01 23 41 40, 23 26", "Z": "00 40 41 05 06 46", "0": _O, "1": "01 20 26, 06 46",
    "2": "00 30 41 42 33 13 04 06 46", "3": "00 30 41 42 33 13, 33 44 45 36 06",
    "4": "00 04 44, 40 46", "5": "40 00 03 33 44 45 36 06", "6": "30 10 01 05 16 36 45 44 33 03",
    "7": "00 40 41 24 26", "8": "13 02 01 10 30 41 42 33 13 04 05 16 36 45 44 33",
    "9": "16 36 45 41 30 10 01 02 13 43", "!": "00 03, 06 06", "?": "00 30 41 42 23, 26 26",
    ".": "06 06", ",": "15 06", "'": "00 01", "-": "03 23", "+": "03 43, 21 25", " ": "",
    "&": "56 11 10 30 31 04 05 16 36 53",
}
# fmt: on
_PEN = 1.5  # the thickness of a stroke
_GAP = 1  # between letters, and between lines
_LINE = 6 + _PEN + _GAP
_LONGEST = 60  # characters

Segment = tuple[float, float, float, float]


def word_mask(text: str) -> Mask:
    name = " ".join(text.split())
    if not any(map(str.isalnum, name)) or len(name) > _LONGEST:
        raise MazeError(f"A maze in the shape of a word takes from 1 to {_LONGEST} letters.")
    if missing := [char for char in _capitals(name) if char not in _STROKES]:
        marks = " ".join(char for char in _STROKES if not char.isalnum() and char != " ")
        raise MazeError(f"A maze can't be shaped like {missing[0]!r}. Use A-Z, 0-9 and {marks}")
    if _capitals(name) != name.upper().replace("’", "'"):
        progress.remark(f"The letters have no accents: the maze says {_capitals(name)}.")
    return WordMask(name)


def _capitals(text: str) -> str:
    apart = unicodedata.normalize("NFKD", text.upper().replace("’", "'"))
    return "".join(char for char in apart if not unicodedata.combining(char))


class WordMask(Mask):
    def size(self, room: Size, shape: str = "square") -> Size:
        """A size at which strokes are three cells thick, or larger if there is room."""
        _, (across, down) = _typeset(self.name)
        least = 3 if shape in ("square", "hex") else 4  # the others have rougher edges
        if shape == "circle":
            rings = ceil(least / _PEN * hypot(across, down) / 2)
            return rings, rings
        wide, high = (side / 100 for side in new_grid(100, 100, shape).extent)  # of a cell
        thickness = max(least, int(_PEN * min(room[0] * wide / across, room[1] * high / down)))
        scale = thickness / _PEN
        return round(across * scale / wide), round(down * scale / high)

    def cut(self, maze: Maze) -> Maze:
        grid = grid_of(maze)
        segments, (across, down) = _typeset(self.name)
        wide, high = grid.extent
        scale_x, scale_y = wide / across, high / down
        if maze.shape == "circle":  # its corners must be inside the rim
            scale_x = scale_y = wide / hypot(across, down)
        if min(scale_x, scale_y) * _PEN < 1:
            width, height = self.size((1, 1), maze.shape)
            fits = height if maze.shape == "circle" else f"{width}x{height}"
            raise MazeError(f"This size is too small for {self.name}. Drop --size, or use {fits}.")

        def is_inked(at: int) -> bool:
            x, y = grid.centre(grid.cell(at))
            point = across / 2 + (x - wide / 2) / scale_x, down / 2 + (y - high / 2) / scale_y
            return any(_touches(point, segment) for segment in segments)

        floor = bytearray(is_cell and is_inked(at) for at, is_cell in enumerate(grid.floor()))
        _join(grid, floor)
        word = walled(maze, floor)
        if maze.shape == "circle":  # from rim to centre would pass over half of the letters
            in_order = sorted(word.cells, key=lambda cell: round(grid.centre(cell)[0], 6))
            word.start, word.goal = in_order[0], in_order[-1]
        return word


def _typeset(text: str) -> tuple[list[Segment], Point]:
    """The strokes of the text, on centred lines, and the size of it all."""
    capitals = _capitals(text)
    columns = max(10, round(2 * len(capitals) ** 0.5))
    lines = textwrap.wrap(capitals, columns, break_long_words=False)
    widths = [sum(map(_advance, line)) - _GAP for line in lines]
    segments = []
    for number, (line, width) in enumerate(zip(lines, widths, strict=True)):
        left, top = (max(widths) - width) // 2 + _PEN / 2, number * _LINE + _PEN / 2
        for char in line:
            for stroke in _STROKES[char].split(","):
                points = [(left + int(x), top + int(y)) for x, y in map(list, stroke.split())]
                segments += [(*a, *b) for a, b in pairwise(points)]
            left += _advance(char)
    return segments, (max(widths), len(lines) * _LINE - _GAP)


def _advance(char: str) -> float:
    """The distance from the left of this character to the left of the next."""
    return max((int(point[0]) for point in _STROKES[char].split()), default=0) + _PEN + _GAP


def _touches(point: Point, segment: Segment) -> bool:
    (x, y), (a, b, c, d) = point, segment
    if abs(x - a) > 7 or abs(y - b) > 7:  # most belong to other letters
        return False
    dx, dy = c - a, d - b
    along = max(0, min(1, ((x - a) * dx + (y - b) * dy) / (dx * dx + dy * dy or 1)))
    off_x, off_y = x - a - along * dx, y - b - along * dy
    return off_x * off_x + off_y * off_y <= _PEN * _PEN / 4


def _join(grid: Grid, floor: bytearray) -> None:
    """Bridge the gaps between the pieces: a search in which floor is free and the rest costs 1."""
    first = floor.rfind(1)  # from the bottom, where a bridge spoils a letter least
    parents: dict[int, int] = {}
    frontier = deque([(first, first)])
    while frontier:
        at, via = frontier.popleft()
        if at in parents:
            continue
        parents[at] = via
        while floor[at] and not floor[via]:
            floor[via], via = 1, parents[via]
        for near in map(grid.index, filter(grid.has, grid.around(grid.cell(at)))):
            if floor[near]:
                frontier.appendleft((near, at))
            else:
                frontier.append((near, at))
