"""Scripts with no maze, which the debugger must not draw as one. Some have a graph."""

from string import Template

_MATRIX = """
n = random.randint(5, 9)
graph = [[0] * n for _ in range(n)]
for a in range(1, n):
    for b in random.sample(range(a), min(a, 2)):
        graph[a][b] = graph[b][a] = $weight
"""
_UNDIRECTED = Template(_MATRIX).substitute(weight="1")
_WEIGHTED = Template(_MATRIX).substitute(weight="random.randint(1, 9)")
_DIRECTED = """
n = random.randint(5, 9)
graph = [[int(b == a + 1 or (a != b and random.random() < 0.3)) for b in range(n)]
         for a in range(n)]
"""
_TWO_WORDS = """
first, second = ("".join(random.choices("ACGT", k=random.randint(5, 9))) for _ in range(2))
table = [[0] * (len(second) + 1) for _ in range(len(first) + 1)]
"""
_BREADTH_FIRST = """
from collections import deque
queue, distance = deque([0]), {0: 0}
while queue:
    u = queue.popleft()
    for v in range(n):
        if graph[u][v] == 1 and v not in distance:
            distance[v] = distance[u] + 1
            queue.append(v)
print(distance)
"""
_DEPTH_FIRST = """
visited, order = [False] * n, []
def visit(u):
    visited[u] = True
    for v, joined in enumerate(graph[u]):
        if joined and not visited[v]:
            visit(v)
    order.append(u)
visit(0)
print(order)
"""
_DIJKSTRA = """
import heapq
best, heap = [float("inf")] * n, [(0, 0)]
best[0] = 0
while heap:
    cost, u = heapq.heappop(heap)
    for v in range(n):
        if graph[u][v] and cost + graph[u][v] < best[v]:
            best[v] = cost + graph[u][v]
            heapq.heappush(heap, (best[v], v))
print(best)
"""
_PRIM = """
inside, tree = {0}, []
while len(inside) < n:
    options = [(u, v) for u in inside for v in range(n) if v not in inside and graph[u][v]]
    u, v = min(options, key=lambda edge: graph[edge[0]][edge[1]])
    tree.append((u, v))
    inside.add(v)
print(tree)
"""
_FLOYD_WARSHALL = """
dist = [[0 if i == j else graph[i][j] or 999 for j in range(n)] for i in range(n)]
for k in range(n):
    for i in range(n):
        for j in range(n):
            if dist[i][k] + dist[k][j] < dist[i][j]:
                dist[i][j] = dist[i][k] + dist[k][j]
print(dist)
"""
_COMMON_SUBSEQUENCE = """
for i in range(1, len(first) + 1):
    for j in range(1, len(second) + 1):
        if first[i - 1] == second[j - 1]:
            table[i][j] = table[i - 1][j - 1] + 1
        else:
            table[i][j] = max(table[i - 1][j], table[i][j - 1])
matches = []
while i and j:
    if first[i - 1] == second[j - 1]:
        matches.append((i, j))
        i, j = i - 1, j - 1
    elif table[i - 1][j] >= table[i][j - 1]:
        i -= 1
    else:
        j -= 1
print("".join(first[i - 1] for i, j in reversed(matches)))
"""
_EDIT_DISTANCE = """
for i in range(len(first) + 1):
    for j in range(len(second) + 1):
        if i == 0 or j == 0:
            table[i][j] = i + j
        else:
            swap = table[i - 1][j - 1] + (first[i - 1] != second[j - 1])
            table[i][j] = min(swap, table[i - 1][j] + 1, table[i][j - 1] + 1)
print(table[-1][-1])
"""

NO_MAZE = {
    "breadth first on a matrix": _UNDIRECTED + _BREADTH_FIRST,
    "breadth first on a directed matrix": _DIRECTED + _BREADTH_FIRST,
    "depth first on a matrix": _UNDIRECTED + _DEPTH_FIRST,
    "depth first on a directed matrix": _DIRECTED + _DEPTH_FIRST,
    "Dijkstra on a matrix": _WEIGHTED + _DIJKSTRA,
    "Prim on a matrix": _WEIGHTED + _PRIM,
    "Floyd-Warshall": _WEIGHTED + _FLOYD_WARSHALL,
    "common subsequence": _TWO_WORDS + _COMMON_SUBSEQUENCE,
    "edit distance": _TWO_WORDS + _EDIT_DISTANCE,
    "Kruskal on a list of edges": """
n = random.randint(6, 10)
edges = [(u, v, random.randint(1, 9)) for u in range(n) for v in range(u) if random.random() < 0.6]
leader, tree = list(range(n)), []
def find(u):
    return u if leader[u] == u else find(leader[u])
for u, v, weight in sorted(edges, key=lambda edge: edge[2]):
    if find(u) != find(v):
        leader[find(u)] = find(v)
        tree.append((u, v))
print(tree)
""",
    "topological order": """
n = random.randint(6, 10)
edges = {(u, v) for v in range(n) for u in range(v) if random.random() < 0.4}
ready, order = [v for v in range(n) if all(v != b for a, b in edges)], []
while ready:
    u = ready.pop()
    order.append(u)
    for v in range(n):
        if (u, v) in edges:
            edges.remove((u, v))
            if all(v != b for a, b in edges):
                ready.append(v)
print(order)
""",
    "matrix product": """
rows, inner, columns = (random.randint(3, 6) for _ in range(3))
top = random.choice([1, 9])
left = [[random.randint(0, top) for _ in range(inner)] for _ in range(rows)]
right = [[random.randint(0, top) for _ in range(columns)] for _ in range(inner)]
product = [[0] * columns for _ in range(rows)]
for row in range(rows):
    for col in range(columns):
        for k in range(inner):
            product[row][col] += left[row][k] * right[k][col]
print(product)
""",
    "transpose": """
n = random.randint(4, 8)
matrix = [[random.randint(0, 1) for _ in range(n)] for _ in range(n)]
for y in range(n):
    for x in range(y):
        matrix[y][x], matrix[x][y] = matrix[x][y], matrix[y][x]
print(matrix)
""",
    "knapsack": """
items = [(random.randint(1, 4), random.randint(1, 6)) for _ in range(random.randint(4, 7))]
capacity = random.randint(6, 10)
best = [[0] * (capacity + 1) for _ in range(len(items) + 1)]
for i, (weight, value) in enumerate(items, 1):
    for room in range(capacity + 1):
        best[i][room] = best[i - 1][room]
        if weight <= room:
            best[i][room] = max(best[i][room], best[i - 1][room - weight] + value)
print(best[-1][-1])
""",
    "noughts and crosses": """
board = [["-"] * 3 for _ in range(3)]
moves = []
def has_won(player):
    diagonals = [[board[i][i] for i in range(3)], [board[i][2 - i] for i in range(3)]]
    return any(set(line) == {player} for line in [*board, *zip(*board), *diagonals])
for player in "XOXOXOXOX":
    row, col = random.choice([(r, c) for r in range(3) for c in range(3) if board[r][c] == "-"])
    board[row][col] = player
    moves.append((row, col))
    if has_won(player):
        print(player, "wins")
        break
""",
    "queens": """
n = random.randint(4, 6)
board, queens = [[0] * n for _ in range(n)], []
def place(row):
    if row == n:
        return True
    for col in random.sample(range(n), n):
        if all(col != c and abs(col - c) != row - r for r, c in queens):
            board[row][col] = 1
            queens.append((row, col))
            if place(row + 1):
                return True
            board[row][col] = 0
            queens.pop()
    return False
print(place(0), board)
""",
    "sudoku": """
box = random.choice([2, 3])
n = box * box
digits = random.sample(range(1, n + 1), n)
grid = [[digits[(r * box + r // box + c) % n] if random.random() < 0.65 else 0 for c in range(n)]
        for r in range(n)]
empty = [(r, c) for r in range(n) for c in range(n) if grid[r][c] == 0]
def solve():
    if not empty:
        return True
    row, col = empty.pop()
    top, left = row - row % box, col - col % box
    used = {*grid[row], *(line[col] for line in grid)}
    used |= {grid[top + r][left + c] for r in range(box) for c in range(box)}
    for digit in set(digits) - used:
        grid[row][col] = digit
        if solve():
            return True
    grid[row][col] = 0
    empty.append((row, col))
    return False
print(solve())
""",
    "game of life": """
width, height = random.randint(5, 8), random.randint(5, 8)
world = [[int(random.random() < 0.4) for x in range(width)] for y in range(height)]
for generation in range(3):
    following = [[0] * width for _ in range(height)]
    for y in range(height):
        for x in range(width):
            alive = sum(world[(y + dy) % height][(x + dx) % width]
                        for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dx or dy)
            if alive == 3 or (alive == 2 and world[y][x]):
                following[y][x] = 1
    world = following
print(world)
""",
    "eight puzzle": """
from collections import deque
def slides(state):
    row, col = next((r, c) for r in range(3) for c in range(3) if state[r][c] == 0)
    for r, c in (row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1):
        if 0 <= r < 3 and 0 <= c < 3:
            board = [list(line) for line in state]
            board[row][col], board[r][c] = board[r][c], 0
            yield tuple(map(tuple, board))
start = goal = ((1, 2, 3), (4, 5, 6), (7, 8, 0))
for _ in range(random.choice([3, 5, 7])):
    start = random.choice(list(slides(start)))
queue, moves = deque([start]), {start: 0}
while goal not in moves:
    state = queue.popleft()
    for following in slides(state):
        if following not in moves:
            moves[following] = moves[state] + 1
            queue.append(following)
print(moves[goal])
""",
    "knight's tour": """
n = random.randint(5, 6)
JUMPS = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]
board = [[-1] * n for _ in range(n)]
def free(x, y):
    return [(x + dx, y + dy) for dx, dy in JUMPS
            if 0 <= x + dx < n and 0 <= y + dy < n and board[y + dy][x + dx] < 0]
tour, options = [], [(random.randrange(n), random.randrange(n))]
while options:
    x, y = min(options, key=lambda square: len(free(*square)))
    board[y][x] = len(tour)
    tour.append((x, y))
    options = free(x, y)
print(len(tour))
""",
    "merging intervals": """
starts = [random.randrange(random.choice([10, 40])) for _ in range(random.randint(6, 12))]
intervals = sorted((low, low + random.randint(1, 4)) for low in starts)
merged = [intervals[0]]
for low, high in intervals:
    if low <= merged[-1][1]:
        merged[-1] = merged[-1][0], max(high, merged[-1][1])
    else:
        merged.append((low, high))
""",
    "closest pair": """
points = list({(random.randrange(10), random.randrange(10)) for _ in range(random.randint(8, 16))})
seen, best = [], (float("inf"), None, None)
for x, y in points:
    for other_x, other_y in seen:
        best = min(best, (abs(x - other_x) + abs(y - other_y), (x, y), (other_x, other_y)))
    seen.append((x, y))
print(best)
""",
    "table of marks": """
students, tests = random.randint(4, 8), random.randint(3, 6)
marks = [[random.randint(0, 5) for _ in range(tests)] for _ in range(students)]
missing = []
for row in range(students):
    for col in range(tests):
        if marks[row][col] == 0:
            missing.append((row, col))
    print(row, sum(marks[row]) / tests)
print(missing)
""",
    "list of directions": """
DIRECTIONS = [(0, 1), (1, 0), (0, -1), (-1, 0)]
x = y = facing = 0
for order in random.choices("LRFF", k=random.randint(15, 40)):
    if order == "F":
        x, y = x + DIRECTIONS[facing][0], y + DIRECTIONS[facing][1]
    else:
        facing = (facing + (1 if order == "R" else -1)) % 4
print(abs(x) + abs(y))
""",
    "sorting": """
numbers = [random.randrange(31) for _ in range(random.randint(8, 14))]
for end in range(len(numbers), 1, -1):
    for at in range(1, end):
        if numbers[at - 1] > numbers[at]:
            numbers[at - 1], numbers[at] = numbers[at], numbers[at - 1]
""",
    "counting words": """
counts = {}
for word in ("the cat sat on\\nthe mat by\\nthe door " * random.randint(1, 5)).split():
    counts[word] = counts.get(word, 0) + 1
""",
}


WITH_A_GRAPH = [name for name in NO_MAZE if name.endswith(("a matrix", "directed matrix"))]
WITH_A_GRAPH += ["Floyd-Warshall", "Kruskal on a list of edges", "topological order"]


class NoMazeScript:
    def __init__(self, name, seed):
        self.parts = (name,)
        self.has_graph = name in WITH_A_GRAPH
        self.source = f"import random\nrandom.seed({seed}){NO_MAZE[name]}"
