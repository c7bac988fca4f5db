"""Mazes that are known to expose the classic mistakes, which few random mazes do."""

from collections.abc import Iterator

from mazes.core.maze import Maze, costs_of, index_of
from mazes.running.conventions import samples
from mazes.running.conventions.convention import Setting

DEAREST = 9  # the highest cost of a square, in these and in all our test mazes

# Rows are separated by /, and a digit is a cost. Each was found by searching for a maze on which
# some variant of A* or Dijkstra goes wrong: one that never takes a cheaper way to a cell, or always
# takes the latest, or guesses too high, or treats its heap as a list. Which way a search leans
# depends on the order of its moves and on how it breaks ties, so each maze is turned and mirrored.
# Those that are square, and run from corner to corner, suit any solver.
_FOUR_MOVES = [
    "E./#./../../.S",
    "..E/.##/.../.#./.S.",
    "..S./..#./.#../..../##../.E..",
    "................./.###############./S.............#.E/"
    "#############.#.#/#############.#.#/#############...#",
    "S...../....../.#..../..#.../.#..../....#E",
    "S..../.#.../.#.../...#./...#E",
    "S...#.#/#.#.#../.#....#/...#.#./.....#./...##../......E",
    "S..#./..#.#/.####/...../...#E",
    "S..../...../...../..#.#/.#..E",
    "S.#.../..#.../..#.../.#..#./....../...#.E",
    "S.#.../..##.#/..#..#/.#..../....../#...#E",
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
    "S9.35/59932/.9..9/...22/9.3.E",
    "S32.9/952../95932/9.959/9#.3E",
    "S9.9./5..#3/..992/.3#2./9.59E",
    "S.5.#5/92.329/9.#329/9.59.2/3.9522/595#.E",
    "S53../3..93/55#52/3#..9/5#93E",
    "S..#./99939/5922./9...3/#.25E",
    "S95999/9.259./#99.3./9#32.3/#3.3#9/9.935E",
    "S.9299/3.#.39/..#993/#9.##9/..2222/....9E",
    "S929.9/592.3./.92..#/...#.3/.9933./..5.3E",
    "S.#.25/.5.9#2/..9..9/5.9#99/3.#3.3/9.5.9E",
    "S3..3#/.2.5.#/2.#.../.9#.33/99#52./9.#59E",
]


def mazes(setting: Setting, moves: int, dearest: int) -> Iterator[Maze]:
    """Those that can be made to suit a setting, with no cost above `dearest`."""
    drawings = _FOUR_MOVES + (_EIGHT_MOVES if moves == 8 else []) + (_COSTS if dearest > 1 else [])
    for drawing in drawings:
        for rows in _turned(drawing.split("/")):
            if drawing[0] + drawing[-1] == "SE" and rows[0][0] != "S" and not setting.cornered:
                continue  # there are enough of these without turning them
            if (maze := _placed(rows, setting, dearest)) and samples.suits(setting, maze):
                yield maze


def _turned(rows: list[str]) -> list[tuple[str, ...]]:
    found = []
    for _ in range(4):
        rows = ["".join(column) for column in zip(*rows[::-1], strict=True)]
        found += [tuple(rows), tuple(rows[::-1])]
    return list(dict.fromkeys(found))


def _placed(rows: tuple[str, ...], setting: Setting, dearest: int) -> Maze | None:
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
        costs_of(maze)[index_of(maze, cell)] = min(int(symbol), dearest) if symbol.isdigit() else 1
    return maze
