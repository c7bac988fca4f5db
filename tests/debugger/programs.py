"""Random programs that change their variables in every way, and what sys.settrace sees of them."""

import random
import sys
from collections import deque

from mazes.debugger.trace.events import Category, Opaque

OPENED = "Box", "Key", "Slim", "PriorityQueue"
PRELUDE = """\
import bisect, heapq, operator, queue, random
from collections import Counter, OrderedDict, defaultdict, deque, namedtuple
from dataclasses import dataclass
Pair = namedtuple("Pair", "a b")
rng = random.Random(1)
total = 0
@dataclass(frozen=True)
class Key:
    n: int
class Box:
    def __init__(self, n):
        self.n = n
        self.items = []
        self.__hidden = n
    def add(self, n):
        self.items.append(n)
        self.__hidden += n
        return self
    def __lt__(self, other):
        return self.n < other.n
class Slim:
    __slots__ = ("n",)
def count(items, n):
    global total
    if n <= 0:
        return len(items)
    items.append(n)
    total += 1
    return count(items, n - 1) + 1
def feed(items, n):
    for i in range(n):
        got = yield i
        items.append(i)
    yield from drain(items)
def drain(items):
    while len(items) > 3:
        yield items.pop()
def fail(items):
    items.insert(0, 9)
    raise KeyError(len(items))
"""

START = """\
a, b, n = [1, 2], [3], 2
grid = [[0] * 3 for _ in range(3)]
s, d, dd, od, c = {1}, {1: 2}, defaultdict(list), OrderedDict(x=1), Counter()
dq, ring, heap, boxes = deque([1]), deque(maxlen=3), [], []
box, slim, keys, pq = Box(1), Slim(), {}, queue.PriorityQueue()
def bump(by):
    nonlocal n
    n = (n + by) % 7
    b.append(n)
"""

LINES = """\
a = b
b = list(a)
a, b = b, a
a.append(N)
push = b.append; push(N)
list.append(a, N)
a += [N, n]
a *= 1
a.extend(range(n))
a.insert(N - 4, n)
a.pop()
a.pop(-2)
a.remove(N)
a.reverse()
a.sort(key=lambda each: -each)
a.clear()
a[N % 3] = n
a[-1] += 1
a[1:2] = [N, N]
del a[0]
del a[:1]
a[0], a[-1] = a[-1], a[0]
first, *rest = a
x = y = N
del x
rng.shuffle(a)
bisect.insort(a, N)
operator.setitem(a, 0, N)
list(map(a.append, range(2)))
[b.append(_) for _ in range(2)]
squares = {_: [_ * n] for _ in range(3) if _ != n}
any((last := i) > n for i in range(5))
(w := n + N)
grid[N % 3][n % 3] = N
grid[N % 3] = a
grid[0] += [N]
row = grid[N % 3]; row[0] = n
s.add(N)
s.discard(N)
s.remove(N)
s.pop()
s |= {N, n}
s -= {N}
s.update(a)
s.add((n, Pair(n, N)))
s.add(Key(N))
s.discard(Key(N))
keys[Key(N)] = n
keys.pop(Key(N))
d[N] = a
d.pop(N)
del d[N]
d.popitem()
d.setdefault(N, []).append(n)
d.update({N: n})
d |= {n: N}
dd[N].append(n)
dd[N]
od[N] = n
od.move_to_end("x")
c[N] += 1
c.update(a)
dq.append((n, [N]))
dq.appendleft(N)
dq.popleft()
dq.rotate(1)
dq.extendleft(a)
ring.append(N)
ring.appendleft(N)
heapq.heappush(heap, (N, n))
heapq.heappush(heap, (n, N))
heapq.heappop(heap)
heapq.heappushpop(heap, (N, N))
heapq.heappush(boxes, Box(N))
heapq.heappop(boxes)
pq.put(N)
pq.get_nowait()
box.n = N
box.n += 1
box.items += [N]
box.items = a
box.add(N).add(n)
box.other = Box(N)
del box.other
setattr(box, "n", N)
slim.n = [N]
slim.n += [n]
chain = (n, (N, (n, (N, (a, 0)))))
bump(N)
count(a, N % 3)
gen = feed(b, 2)
next(gen)
gen.close()
taken = list(feed(a, 2))
fail(a)
n = N
""".splitlines()

HEADS = [
    "for i in range(2):",
    "if n % 2:",
    "for j, k in zip(a[:2], b):",
    "for v in feed(a[:5], 1):",
]


def program(seed, functions, statements):
    rng = random.Random(seed)
    text = PRELUDE
    for number in range(functions):
        body = START.splitlines()
        for _ in range(statements):
            line = rng.choice(LINES)
            while "N" in line:
                line = line.replace("N", str(rng.randrange(6)), 1)
            block = ["try:", f"    {line}", "except Exception as error:", "    pass"]
            if rng.random() < 0.2:
                block = [rng.choice(HEADS), *(f"    {each}" for each in block)]
            body += block
        if number:
            body = [f"def run{number}():", *(f"    {line}" for line in body), f"run{number}()"]
        text += "\n".join(body).replace("nonlocal", "nonlocal" if number else "global") + "\n"
    return text


def shape(value, inside=()):
    """A real value as nested tuples."""
    kind = type(value).__name__
    if isinstance(value, int | str | None):
        return value
    if id(value) in inside:
        return "..."
    inside = (*inside, id(value))
    if isinstance(value, list | tuple | deque):
        return tuple(shape(each, inside) for each in value)
    if isinstance(value, set):
        return frozenset(shape(each, inside) for each in value)
    if kind == "Slim":
        value = {"n": value.n} if hasattr(value, "n") else {}
    elif kind in OPENED:
        value = {"queue": value.queue} if "Queue" in kind else vars(value)
    if not isinstance(value, dict):
        return "opaque"
    return tuple((shape(key, inside), shape(each, inside)) for key, each in value.items())


def recorded_shape(state, value, inside=()):
    """The same of a recorded one."""
    obj = state.object_at(value)
    if isinstance(value, tuple):
        return tuple(recorded_shape(state, each, inside) for each in value)
    if obj is None:
        return "opaque" if isinstance(value, Opaque) else value
    if value in inside:
        return "..."
    if obj.category == Category.OBJECT and obj.kind not in OPENED:
        return "opaque"
    entries = recorded_shape(state, tuple(obj.entries()), (*inside, value))
    if obj.is_sequence:
        return tuple(item for _, item in entries)
    return frozenset(key for key, _ in entries) if obj.category == Category.SET else entries


def traced(text, path):
    """For each line that runs: the stack, and the variables of its frame."""
    seen = []

    def tracer(frame, event, _):
        code = frame.f_code
        if code.co_filename != path or code.co_name.endswith(
            ("comp>", "expr>", "lambda>", "annotate__")
        ):
            return None
        if event == "line" and frame.f_trace_lines and last.get(frame) != frame.f_lineno:
            last[frame], stack, each = frame.f_lineno, [], frame
            while each:
                if each.f_code.co_filename == path and each.f_code.co_name != "<lambda>":
                    stack.insert(0, (each.f_code.co_qualname, each.f_lineno))
                each = each.f_back
            names = {k: shape(v) for k, v in frame.f_locals.items() if not k.startswith("_")}
            seen.append((stack, names))
        return tracer

    last, before = {}, sys.gettrace()
    sys.settrace(tracer)
    try:
        exec(compile(text, path, "exec"), {"__name__": "__main__"})
    finally:
        sys.settrace(before)
    return seen
