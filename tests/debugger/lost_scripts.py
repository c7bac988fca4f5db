"""Right searches in several styles, and the mistakes that can be planted in each.

A line with `#name: TEXT` is replaced by the text if that mistake is planted. Such a line points to
the mistake, and so does one with `#name`.
"""

import re

GRID = "[[0, 0, 0, 0, 1], [0, 1, 1, 0, 0], [0, 0, 0, 1, 0], [1, 0, 0, 0, 0]]"
TEXT = '["S...#", ".##..", "...#.", "#...E"]'
COSTS = "[[1, 4, 2, 1, 7], [2, 9, 0, 8, 1], [1, 3, 5, 0, 1], [6, 0, 1, 9, 2]]"
ROADS = {"A": {"B": 2, "C": 4}, "B": {"A": 2, "D": 3}, "C": {"A": 4, "D": 1, "E": 6}}
ROADS |= {"D": {"B": 3, "C": 1, "E": 2}, "E": {"C": 6, "D": 2}}
MATRIX = [[ROADS[a].get(b, 0) for b in ROADS] for a in ROADS]
FRIENDS = {at: [b for b, w in enumerate(row) if w] for at, row in enumerate(MATRIX)}

SCRIPTS = {}

SCRIPTS["paths in a queue", "shortest"] = f"""
from collections import deque
STEPS = [(0, 1), (1, 0), (0, -1), (-1, 0)]  #no way up: STEPS = [(0, 1), (1, 0), (0, -1)]
def bfs(grid, start, goal):
    queue = deque([(start, [start])])
    seen = {{start}}
    while queue:
        (r, c), path = queue.popleft()  #stack: (r, c), path = queue.pop()
        if (r, c) == goal:  #list for a tuple: if [r, c] == goal:
            return path  #drops a cell: return path[:1] + path[2:]
        for dr, dc in STEPS:  #no way up
            nr, nc = r + dr, c + dc
            if not (0 <= nr < len(grid) and 0 <= nc < len(grid[0])):  #short of the edge: if not (0 <= nr < len(grid) - 1 and 0 <= nc < len(grid[0])):
                continue
            if grid[nr][nc] == 1: continue  #walks on walls: if grid[nr][nc] == '1': continue
            if (nr, nc) not in seen:  #never marks
                seen.add((nr, nc))  #never marks: pass
                queue.append(((nr, nc), path + [(nr, nc)]))  #never marks
                pass  #one neighbour: break
        pass  #keeps too few: if len(queue) > 1: queue.pop()
    return None
print(bfs({GRID}, (0, 0), (3, 4)))
"""

SCRIPTS["a helper called twice", "shortest"] = f"""
def is_inside(n, size):
    is_so = 0 <= n < size
    return is_so
def bfs(grid, start, goal):
    paths, seen = [[start]], {{start}}
    while paths:
        path = paths.pop(0)
        r, c = path[-1]
        if (r, c) == goal:
            return path
        for a, b in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
            if is_inside(a, len(grid)) and is_inside(b, len(grid[0])):  #the second is short: if is_inside(a, len(grid)) and is_inside(b, len(grid[0]) - 1):
                if grid[a][b] == 0 and (a, b) not in seen:
                    seen.add((a, b))
                    paths.append(path + [(a, b)])
    return None
print(bfs({GRID}, (0, 0), (3, 4)))
"""

SCRIPTS["nodes in a class", "shortest"] = f"""
class Node:
    def __init__(self, state, parent):
        self.state = state
        self.parent = parent
class Frontier:
    def __init__(self):
        self.nodes = []
    def add(self, node):
        self.nodes.append(node)
    def has(self, state):
        return any(node.state == state for node in self.nodes)
    def take(self):
        node = self.nodes[0]  #stack: node = self.nodes[-1]
        self.nodes = self.nodes[1:]  #stack: self.nodes = self.nodes[:-1]
        return node
def around(maze, state):
    row, col = state
    result = []
    for r, c in [(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)]:  #typo: for r, c in [(row - 1, col), (row + 1, col), (row, col + 1), (row, col + 1)]:
        if 0 <= r < len(maze) and 0 <= c < len(maze[0]) and maze[r][c] != "#":  #strict bound: if 0 < r < len(maze) and 0 <= c < len(maze[0]) and maze[r][c] != "#":
            result.append((r, c))
    return result
def solve(maze, start, goal):
    frontier = Frontier()
    frontier.add(Node(start, None))
    explored = set()
    while frontier.nodes:
        node = frontier.take()  #stack
        if node.state == goal:
            cells = []
            while node is not None:
                cells.append(node.state)
                node = node.parent
            return cells[::-1]
        explored.add(node.state)
        for state in around(maze, node.state):
            if not frontier.has(state) and state not in explored:
                frontier.add(Node(state, node))
    return None
print(solve({TEXT.replace("S", ".").replace("E", ".")}, (0, 0), (3, 4)))
"""

SCRIPTS["recursion", None] = f"""
def walk(maze, r, c, goal, seen):
    if r < 0 or c < 0 or r >= len(maze) or c >= len(maze[0]):  #strict bound: if r < 0 or c <= 0 or r >= len(maze) or c >= len(maze[0]):
        return False
    if maze[r][c] == 1 or (r, c) in seen:
        return False
    seen.add((r, c))
    if (r, c) == goal:
        return True
    for dr, dc in (0, 1), (1, 0), (0, -1), (-1, 0):  #no way left: for dr, dc in (0, 1), (1, 0), (-1, 0):
        if walk(maze, r + dr, c + dc, goal, seen):
            return True
        pass  #returns at once: return False
    return False
def can_reach(maze, start, goal):
    return walk(maze, start[0], start[1], goal, set())
print(can_reach({GRID}, (0, 1), (3, 4)))
"""

SCRIPTS["levels", "shortest"] = f"""
def distance(grid, start, goal):
    height, width = len(grid), len(grid[0])
    far = {{start: 0}}
    level = [start]
    while level:
        following = []
        for x, y in level:
            for nx, ny in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):  #no way left: for nx, ny in (x + 1, y), (x, y + 1), (x, y - 1):
                if 0 <= nx < width and 0 <= ny < height and grid[ny][nx] == 0:  #strict bound: if 0 <= nx < width and 0 < ny < height and grid[ny][nx] == 0:
                    if (nx, ny) not in far:
                        far[nx, ny] = far[x, y] + 1
                        following.append((nx, ny))
        level = following
    return far.get(goal, -1)
print(distance({GRID}, (0, 0), (4, 3)))
"""

SCRIPTS["A* with a helper", "shortest"] = f"""
import heapq
def guess(a, b):
    return abs(a[0] - b[0]) + abs(a[1] - b[1])  #guesses too high: return (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2
def is_open(grid, y, x):
    if y < 0 or x < 0:  #wraps round: if y < 0:
        return False
    return y < len(grid) and x < len(grid[0]) and grid[y][x] == 0
def astar(grid, start, goal):
    heap = [(guess(start, goal), start)]
    g = {{start: 0}}
    came_from = {{}}
    while heap:
        _, here = heapq.heappop(heap)  #appends to a heap
        if here == goal:
            path = [here]
            while path[-1] in came_from:
                path.append(came_from[path[-1]])
            return path[::-1]
        for d in [(0, 1), (1, 0), (0, -1), (-1, 0)]:
            if not is_open(grid, here[0] + d[0], here[1] + d[1]):  #wraps round
                continue
            there = (here[0] + d[0], here[1] + d[1])
            if g[here] + 1 < g.get(there, 10**9):
                g[there] = g[here] + 1
                came_from[there] = here
                f = g[there] + guess(there, goal)  #is greedy: f = guess(there, goal)  #guesses too high
                heapq.heappush(heap, (f, there))  #appends to a heap: heap.append((f, there))
    return []
print(astar({GRID}, (0, 0), (3, 4)))
"""

SCRIPTS["a table of costs", "cheapest"] = f"""
from queue import PriorityQueue
def least(land, start, goal):
    rows, cols = len(land), len(land[0])
    cost = [[float("inf")] * cols for _ in range(rows)]
    cost[start[0]][start[1]] = 0
    todo = PriorityQueue()
    todo.put((0, start))
    while not todo.empty():
        so_far, (i, j) = todo.get()
        for k in range(4):
            a = i + [0, 1, 0, -1][k]
            b = j + [1, 0, -1, 0][k]
            if 0 <= a < rows and 0 <= b < cols and land[a][b] > 0:
                new = so_far + land[a][b]  #forgets the way so far: new = land[a][b]
                if new < cost[a][b]:  #wrong way round: if new > cost[a][b]:
                    cost[a][b] = new
                    todo.put((new, (a, b)))
    return cost[goal[0]][goal[1]]
print(least({COSTS}, (0, 0), (3, 4)))
"""

SCRIPTS["dict of dicts", None] = f"""
import heapq
def dijkstra(graph, source):
    dist = {{v: float("inf") for v in graph}}
    dist[source] = 0
    done = set()
    pq = [(0, source)]
    while pq:
        d, u = heapq.heappop(pq)
        if u in done:  #marks too soon
            continue
        done.add(u)
        for v, w in graph[u].items():
            if d + w < dist[v]:  #keeps the first way: if dist[v] == float("inf"):
                dist[v] = d + w  #forgets the way so far: dist[v] = w
                heapq.heappush(pq, (dist[v], v))  #ranks by the edge: heapq.heappush(pq, (w, v))
                pass  #marks too soon: done.add(v)
    return dist
print(dijkstra({ROADS}, "A"))
"""

SCRIPTS["a scan of a matrix", None] = f"""
def dijkstra(weights, source):
    n = len(weights)
    dist = [float("inf")] * n
    dist[source] = 0
    visited = [False] * n
    for _ in range(n):  #stops early: for _ in range(n - 2):
        u = min((v for v in range(n) if not visited[v]), key=lambda v: dist[v])
        visited[u] = True
        for v in range(n):  #skips the first: for v in range(1, n):
            if weights[u][v] > 0 and dist[u] + weights[u][v] < dist[v]:  #skips light edges: if weights[u][v] > 1 and dist[u] + weights[u][v] < dist[v]:
                dist[v] = dist[u] + weights[u][v]  #forgets the way so far: dist[v] = weights[u][v]
    return dist
print(dijkstra({MATRIX}, 1))
"""

SCRIPTS["numbered friends", "shortest"] = f"""
def chain(friends, me, you):
    parent = {{me: None}}
    queue = [me]
    for person in queue:
        for friend in friends[person]:  #first friend only: for friend in friends[person][:1]:
            if friend not in parent:
                parent[friend] = person
                queue.append(friend)
    if you not in parent:
        return None
    route = []  #stops at 0
    while you is not None:  #stops at 0: while you:
        route.insert(0, you)  #stops at 0
        you = parent[you]
    return route
print(chain({FRIENDS}, 1, 4))
"""

SCRIPTS["a set of the unvisited", "cheapest"] = f"""
def route(roads, start, goal):
    cost = dict.fromkeys(roads, float("inf"))
    cost[start] = 0
    via = {{}}
    unvisited = set(roads)
    while unvisited:
        town = min(sorted(unvisited), key=cost.get)  #takes any: town = min(unvisited, key=lambda t: (cost[t] == float("inf"), t))
        unvisited.remove(town)
        for other, km in roads[town].items():
            if other in unvisited and cost[town] + km < cost[other]:
                cost[other] = cost[town] + km
                via[other] = town  #keeps the first parent: via.setdefault(other, town)
    if cost[goal] == float("inf"):
        return None
    path = [goal]
    while path[0] != start:
        path.insert(0, via[path[0]])
    return path
print(route({ROADS}, "A", "E"))
"""


def mistakes_of(source):
    return list(dict.fromkeys(re.findall(r"  #([^:#\n]+):", source)))


def planted(source, mistake):
    """The script with this mistake, or with none; and the lines that point to it."""
    lines, pointing = [], set()
    for number, line in enumerate(source.strip().splitlines(), 1):
        right, *notes = line.split("  #")
        wrong = {name: text for name, _, text in (note.partition(": ") for note in notes)}
        lines.append(re.match(" *", right)[0] + (wrong.get(mistake) or right.lstrip()))
        if mistake in wrong:
            pointing.add(number)
    return "\n".join(lines) + "\n", pointing
