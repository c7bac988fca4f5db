"""What it costs to record a script, and to step through the recording."""

import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.figure import Figure, in_turn, within
from mazes.debugger.picture import Picture
from mazes.debugger.session import Session
from mazes.debugger.trace.cursor import TraceCursor
from mazes.debugger.trace.programs import ScriptProgram

DIJKSTRA = """\
import heapq, random, sys
n = int(sys.argv[1])
random.seed(1)
grid = [[int(random.random() < 0.2) for c in range(n)] for r in range(n)]
grid[0][0] = grid[0][1] = grid[1][0] = grid[1][1] = 0

def dijkstra(grid, start):
    dist, parent, heap = {start: 0}, {start: None}, [(0, start)]
    while heap:
        d, (r, c) = heapq.heappop(heap)
        if d > dist[r, c]:
            continue
        for dr, dc in (0, 1), (1, 0), (0, -1), (-1, 0):
            nr, nc = r + dr, c + dc
            if 0 <= nr < n and 0 <= nc < n and grid[nr][nc] == 0:
                if (nr, nc) not in dist or d + 1 < dist[nr, nc]:
                    dist[nr, nc] = d + 1
                    parent[nr, nc] = r, c
                    heapq.heappush(heap, (d + 1, (nr, nc)))
    return dist

print(len(dijkstra(grid, (0, 0))))
"""

PATHS = """\
import random, sys
from collections import deque
n = int(sys.argv[1])
random.seed(1)
grid = [[int(random.random() < 0.2) for c in range(n)] for r in range(n)]
grid[0][0] = grid[0][1] = grid[1][0] = grid[1][1] = 0
grid[-1][-1] = grid[-1][-2] = grid[-2][-1] = grid[-2][-2] = 0

def bfs(grid, start, goal):
    queue, seen = deque([(start, [start])]), {start}
    while queue:
        (r, c), path = queue.popleft()
        if (r, c) == goal:
            return path
        for dr, dc in (0, 1), (1, 0), (0, -1), (-1, 0):
            nr, nc = r + dr, c + dc
            if 0 <= nr < n and 0 <= nc < n and grid[nr][nc] == 0 and (nr, nc) not in seen:
                seen.add((nr, nc))
                queue.append(((nr, nc), path + [(nr, nc)]))

print(len(bfs(grid, (0, 0), (n - 1, n - 1))))
"""

TEXT = """\
import sys
out = ""
for _ in range(int(sys.argv[1])):
    out += "#"
print(len(out))
"""


def figures() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        script = os.path.join(folder, "dijkstra.py")
        Path(script).write_text(DIJKSTRA)
        debug = "-m", "mazes", "debug", "--json", script
        runs = (script, "316"), (*debug, "316"), (*debug, "100")
        plain, large, small = in_turn(*(partial(_seconds, *words) for words in runs))
        yield within("debug --json, Dijkstra 316x316: against plain Python", large, plain, 20)
        yield within("debug --json, Dijkstra: 316x316 against 100x100", large, small, 14)
        yield from _stepping(script)
        Path(script).write_text(PATHS)
        runs = (script, "128"), (*debug, "128")
        plain, paths = in_turn(*(partial(_seconds, *words) for words in runs))
        yield within("debug --json, BFS of paths 128x128: against plain Python", paths, plain, 50)
        Path(script).write_text(TEXT)
        short, long = (_recorded_bytes(script, times) for times in (40_000, 160_000))
        work, sizes = "debug, a growing string: size, for 4 times the work", (long, short)
        behind = " against ".join(f"{size / 2**20:.1f} MB" for size in sizes)
        yield Figure(work, long / short, "x", at_most=4.4, behind=behind)


def _recorded_bytes(script: str, times: int) -> int:
    with Session(ScriptProgram(script, (str(times),))) as session:
        session.wait()
    assert session.output == f"{times}\n", session.ending
    return session.trace.size


def _seconds(*words: str) -> float:
    """Processor time, of the command and its child together."""
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    subprocess.run([sys.executable, *words], stdout=subprocess.DEVNULL, check=True)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def _stepping(script: str) -> Iterator[Figure]:
    began = time.perf_counter()
    with Session(ScriptProgram(script, ("316",))) as session:
        while session.detected is None:
            session.poll()
        first = time.perf_counter() - began
        session.wait()
        whole = time.perf_counter() - began
    yield within("debug, 316x316: time to the maze, against the whole run", first, whole, 0.25)
    cursor = TraceCursor(session.trace)
    picture = Picture(cursor, session.detected)

    def walk(start: int) -> float:
        cursor.seek(start)
        picture.layers()
        before = time.process_time()
        for step in *range(start, start + 2000), *range(start + 2000, start, -1):
            cursor.seek(step)
            picture.layers()
            cursor.variables()
        return time.process_time() - before

    early, late = walk(session.detected.begin + 20_000), walk(session.trace.steps - 5000)
    yield within("debug, 316x316: a step at the end, against the start", late, early, 1.5)
