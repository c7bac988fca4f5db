"""Mazes that are known to expose the classic mistakes, which few random mazes do."""

from collections.abc import Iterator

from mazes.core.maze import Maze, costs_of, index_of
from mazes.running.conventions import samples
from mazes.running.conventions.convention import Setting

# Rows are separated by /, and a digit is a cost. Each was found by searching for a maze on which
# some variant of A* goes wrong: one that never takes a cheaper way to a cell, or always takes the
# latest, or whose heuristic guesses too high. Which way a search leans depends on the order of its
# moves and on how it breaks ties, so each maze is used turned and mirrored in all eight ways.
_FOUR_MOVES = [
    "E./#./../../.S",
    "..E/.##/.../.#./.S.",
    "..S./..#./.#../..../##../.E..",
    "................./.###############./S.............#.E/"
    "#############.#.#/#############.#.#/#############...#",
    "S...../....../.#..../..#.../.#..../....#E",
    "S..../.#.../.#.../...#./...#E",
]
_EIGHT_MOVES = [
    "..S/.#./.../E..",
    "E..../...../...#./....S",
    "...S/.##./..../E...",
    "....S/...../.#.../E....",
    "..../..#E/...#/.#../.S..",
    "...../S..#./...#E/..#..",
    "S...../....../....../....#./.....E",
    ".#..S/E#.../.#.../.....",
    ".....S/...#../...#../E.....",
    "..#S/..../..#./..../.#../.E#.",
    "S..../.#.../...../..#../....E",
    "S....../......./.##..../......./......./....###/......E",
    "S....../.#...../......./......./......./....#../......E",
    "S...../#...../..#.../....#./....../....#E",
    "S......./..##.#../.#....../....#.../......../....#.../.....#../....#..E",
]
_COSTS = [
    "..#E/S2#./....",
    "..S/.#2/.../#../E..",
    "E../.2./22./#.2/..S",
    "S.#../..#../.#.../.2.../...#E",
    "S..../...2./#2#../...../....E",
]


def mazes(setting: Setting, moves: int, costs: bool) -> Iterator[Maze]:
    """Those that can be made to suit a setting."""
    drawings = _FOUR_MOVES + (_EIGHT_MOVES if moves == 8 else []) + (_COSTS if costs else [])
    for drawing in drawings:
        if drawing[0] + drawing[-1] == "SE" and not setting.cornered:
            continue  # it is there for a solver whose ends are fixed, and the others are smaller
        for rows in _turned(drawing.split("/")):
            if (maze := _placed(rows, setting)) and samples.suits(setting, maze):
                yield maze


def _turned(rows: list[str]) -> list[tuple[str, ...]]:
    found = []
    for _ in range(4):
        rows = ["".join(column) for column in zip(*rows[::-1], strict=True)]
        found += [tuple(rows), tuple(rows[::-1])]
    return list(dict.fromkeys(found))


def _placed(rows: tuple[str, ...], setting: Setting) -> Maze | None:
    """The drawing, with as much wall round it as the setting asks for."""
    size, allowed = samples.site(setting, (len(rows[0]), len(rows)))
    rim = 1 if setting.ring else 0
    symbols = {
        (x + rim, y + rim): symbol
        for y, row in enumerate(rows)
        for x, symbol in enumerate(row)
        if symbol != "#"
    }
    if not set(symbols) <= set(allowed):
        return None
    ends = {symbol: cell for cell, symbol in symbols.items()}
    maze = samples.blocks(size, symbols, ends["S"], ends["E"])
    for cell, symbol in symbols.items():
        costs_of(maze)[index_of(maze, cell)] = int(symbol) if symbol.isdigit() else 1
    return maze
