"""Homework in many habits, made from one search by wrapping it."""

SEARCH = """
from collections import deque

def search(is_floor, start, goal):
    waiting, seen = deque([[start]]), {start}
    while waiting:
        path = waiting.popleft()
        r, c = path[-1]
        if (r, c) == goal:
            return path
        for near in (r - 1, c), (r, c + 1), (r + 1, c), (r, c - 1):
            if near not in seen and is_floor(*near):
                seen.add(near)
                waiting.append(path + [near])
"""
BFS = """
from collections import deque

def bfs(grid, start, goal):
    waiting, seen = deque([[start]]), {start}
    while waiting:
        path = waiting.popleft()
        r, c = path[-1]
        if (r, c) == goal:
            return path
        for a, b in (r - 1, c), (r, c + 1), (r + 1, c), (r, c - 1):
            if 0 <= a < len(grid) and 0 <= b < len(grid[0]) and grid[a][b] != 1:
                if (a, b) not in seen:
                    seen.add((a, b))
                    waiting.append(path + [(a, b)])
    return None
"""
OWN_RUN = "\nprint(bfs([[0, 0, 0, 1], [1, 1, 0, 1], [0, 0, 0, 0]], (0, 0), (2, 3)))\n"
RINGED_RUN = """
print(bfs([[1, 1, 1, 1, 1], [1, 0, 0, 0, 1], [1, 0, 1, 0, 1], [1, 1, 1, 1, 1]], (1, 1), (2, 3)))
"""
DIJKSTRA = """
import heapq
def cheapest(grid, start, goal):
    heap, done = [(0, [start])], set()
    while heap:
        cost, path = heapq.heappop(heap)
        r, c = path[-1]
        if (r, c) == goal:
            return path
        if (r, c) not in done:
            done.add((r, c))
            for a, b in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
                if 0 <= a < len(grid) and 0 <= b < len(grid[0]) and grid[a][b] != 0:
                    heapq.heappush(heap, (cost + grid[a][b], [*path, (a, b)]))
"""
UNMARKING = """
def walk(grid, r, c, goal):
    if not (0 <= r < len(grid) and 0 <= c < len(grid[0])) or grid[r][c]:
        return False
    grid[r][c] = 2
    steps = (0, 1), (1, 0), (0, -1), (-1, 0)
    found = (r, c) == goal or any(walk(grid, r + a, c + b, goal) for a, b in steps)
    grid[r][c] = 0
    return found

walk([[0, 0, 0, 1], [1, 1, 0, 1], [0, 0, 0, 0]], 0, 0, (2, 3))
"""

# What follows SEARCH, and words that its convention must hold.
HABITS = {
    "letters": (
        """
def go(rows):
    at = {ch: (r, c) for r, row in enumerate(rows) for c, ch in enumerate(row)}
    inside = lambda r, c: 0 <= r < len(rows) and 0 <= c < len(rows[0])
    path = search(lambda r, c: inside(r, c) and rows[r][c] != "%", at["P"], at["G"])
    names = {(-1, 0): "N", (1, 0): "S", (0, 1): "E", (0, -1): "W"}
    moves = zip(path or [], (path or [])[1:])
    return "".join(names[b[0] - a[0], b[1] - a[1]] for a, b in moves) or "no way"
go(["P..%", "%%.%", "...G"])
""",
        ["strings where '%' is wall", "'P' is the start", "returns directions"],
    ),
    "globals": (
        """
H, W = 3, 4
FIELD = [[1, 1, 1, 0], [0, 0, 1, 0], [1, 1, 1, 1]]
def go(x1, y1, x2, y2):
    path = search(lambda r, c: 0 <= r < H and 0 <= c < W and FIELD[r][c], (y1, x1), (y2, x2))
    return len(path) if path else float("inf")
print(go(0, 0, 3, 2))
""",
        ["0 is wall", "(x, y)", "H, W, FIELD set", "a length in cells"],
    ),
    "typed in": (
        """
n, m = map(int, input().split())
rows = [input() for _ in range(n)]
def go(a, b):
    path = search(lambda r, c: 0 <= r < n and 0 <= c < m and rows[r][c] != "*", a, b)
    return len(path) - 1 if path else -1
""",
        ["'*' is wall", "n, m, rows set", "a length in moves"],
    ),
    "attribute": (
        """
from typing import NamedTuple
class At(NamedTuple):
    x: int
    y: int
class Robot:
    def __init__(self, rocks, width, height):
        self.free = {(x, y) for x in range(width) for y in range(height)} - rocks
    def go(self, a, b):
        self.track = search(lambda x, y: (x, y) in self.free, (a.x, a.y), (b.x, b.y))
        if not self.track:
            raise LookupError("stuck")
Robot({(1, 0), (1, 1), (3, 2)}, 5, 3).go(At(0, 0), At(4, 2))
""",
        ["Robot.go takes a set of walls", "in self.track"],
    ),
    "printed": (
        """
from enum import Enum
Tile = Enum("Tile", "AIR ROCK")
def go(tiles):
    end = len(tiles) - 1, len(tiles[0]) - 1
    free = lambda r, c: 0 <= r <= end[0] and 0 <= c <= end[1] and tiles[r][c] is Tile.AIR
    print("From (0, 0) to", end)
    print(*search(free, (0, 0), end) or ["no way"], sep=" -> ")
go([[Tile.ROCK if ch == "#" else Tile.AIR for ch in row] for row in ["...#", "##.#", "...."]])
""",
        ["Tile.ROCK is wall", "goal is at the bottom right", "prints the route's cells"],
    ),
    "size written in": (
        """
def go(grid, a, b):
    return search(lambda r, c: 0 <= r < 4 and 0 <= c < 5 and not grid[r][c], a, b), "done"
go([[0, 0, 0, 1, 0], [1, 1, 0, 1, 0], [0, 0, 0, 0, 0], [0, 1, 0, 0, 0]], (0, 0), (3, 4))
""",
        ["always 4 rows of 5"],
    ),
}

NO_SOLVERS = {
    "rolling ball": """
def roll(grid, start, goal):
    waiting, seen = [start], {start}
    for r, c in waiting:
        for a, b in (0, 1), (1, 0), (0, -1), (-1, 0):
            y, x = r, c
            while 0 <= y + a < len(grid) and 0 <= x + b < len(grid[0]) and not grid[y + a][x + b]:
                y, x = y + a, x + b
            if (y, x) not in seen:
                seen.add((y, x))
                waiting.append((y, x))
    return goal in seen
roll([[0, 0, 0, 1], [1, 1, 0, 1], [0, 0, 0, 0]], (0, 0), (2, 3))
""",
    "costs and no walls": """
def least(grid):
    best = {(0, 0): 0}
    for r, row in enumerate(grid):
        for c, cost in enumerate(row):
            if r or c:
                best[r, c] = cost + min(best.get((r - 1, c), 999), best.get((r, c - 1), 999))
    return best[r, c]
least([[1, 3, 1], [1, 5, 1], [5, 3, 1]])
""",
    "only top-level code": "for n in range(3):\n    print(n)\n",
}
