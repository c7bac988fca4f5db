"""The parts of a generated graph script: a way to keep the graph, an algorithm, and an answer.

In an algorithm, `EACH u` opens a loop over the neighbours `v` of `u`, with their weights `w`, and
`EDGES` one over every edge `u`, `v`, `w`. `TABLE(x)` has x for each vertex, `ALL` is the vertices,
and `G` the graph. A line with `#mistake: TEXT` is replaced by the text, if that one is planted.
"""

from typing import NamedTuple


class Form(NamedTuple):
    write: object  # a function of the vertices, the arcs and whether they are directed
    each: str | None  # None if it can't give a vertex's neighbours
    vertices: str = "G"
    weighted: bool = True
    numbered: bool = False
    edges: str | None = None
    takes_size: bool = False
    from_one: bool = True  # whether its numbers may count from 1


def _rows(vertices, arcs, directed, item):
    rows = {vertex: [] for vertex in vertices}
    for a, b, weight in arcs:
        rows[a].append(item(b, weight))
        if not directed:
            rows[b].append(item(a, weight))
    return rows


def _dict(item, row=list):
    def write(vertices, arcs, directed):
        rows = _rows(vertices, arcs, directed, item)
        return f"graph = { ({vertex: row(items) for vertex, items in rows.items()})!r}"

    return write


def _list(item):
    def write(vertices, arcs, directed):
        rows = [[]] * vertices[0] + [*_rows(vertices, arcs, directed, item).values()]
        return f"graph = {rows!r}"

    return write


def _appended(empty, item):
    def write(vertices, arcs, directed):
        back = "" if directed else f"\n    graph[b].append({item.replace('b', 'a')})"
        made = empty.replace("VERTICES", repr(vertices)).replace(
            "SLOTS", str(len(vertices) + (vertices[0] == 1))
        )
        return f"{made}\nfor a, b, c in {arcs!r}:\n    graph[a].append({item}){back}"

    return write


def _matrix(gap, diagonal="0", weighted=True):
    def write(vertices, arcs, directed):
        rows = _rows(vertices, arcs, directed, lambda b, weight: (b, weight if weighted else 1))
        table = [
            [diagonal if a == b else str(dict(rows[a]).get(b, gap)) for b in vertices]
            for a in vertices
        ]
        return "graph = " + repr(table).replace("'", "")

    return write


def _edge_list(item, head=""):
    def write(vertices, arcs, directed):
        return f"{head}graph = [{', '.join(item.format(*arc) for arc in arcs)}]"

    return write


def _networkx(vertices, arcs, directed):
    made = f"import networkx as nx\ngraph = nx.{'DiGraph' if directed else 'Graph'}()"
    return f"{made}\nfor a, b, c in {arcs!r}:\n    graph.add_edge(a, b, weight=c)"


def _pair_table(vertices, arcs, directed):
    both = arcs if directed else arcs + [(b, a, weight) for a, b, weight in arcs]
    rows = _rows(vertices, arcs, directed, lambda b, weight: b)
    return f"graph = {rows!r}\nkm = { ({(a, b): weight for a, b, weight in both})!r}"


_LINK = """class Link:
    def __init__(self, price, a, b):
        self.a, self.b, self.price = a, b, price
"""
_DEFAULT = """from collections import defaultdict
graph = defaultdict(list)
for a in VERTICES:
    graph[a] = []"""
_COUNTED, _SLOTS = "range(FIRST, len(G))", "graph = [[] for _ in range(SLOTS)]"
_IN_ROW = "for v in range(len(G)):\n w = G[u][v]\n if {}:\n  continue"
_SIZED = {"vertices": "range(n)", "numbered": True, "takes_size": True, "from_one": False}
_SQUARE = {"vertices": "range(len(G))", "numbered": True, "from_one": False}

FORMS = {
    "dict of lists": Form(_dict(lambda b, w: b), "for v in G[u]:", weighted=False),
    "dict of sets": Form(_dict(lambda b, w: b, set), "for v in sorted(G[u]):", weighted=False),
    "dict of dicts": Form(_dict(lambda b, w: (b, w), dict), "for v, w in G[u].items():"),
    "dict of attributes": Form(
        _dict(lambda b, w: (b, {"km": w}), dict), "for v in G[u]:\n w = G[u][v]['km']"
    ),
    "dict of pairs": Form(_dict(lambda b, w: (b, w)), "for v, w in G[u]:"),
    "dict of weights first": Form(_dict(lambda b, w: [w, b]), "for w, v in G[u]:"),
    "dict and a table of weights": Form(_pair_table, "for v in G[u]:\n w = km[u, v]"),
    "defaultdict": Form(_appended(_DEFAULT, "(b, c)"), "for v, w in G[u]:", "list(G)"),
    "list of lists": Form(_list(lambda b, w: b), "for v in G[u]:", _COUNTED, False, True),
    "list of pairs": Form(_list(lambda b, w: (b, w)), "for v, w in G[u]:", _COUNTED, True, True),
    "list that is filled": Form(
        _appended(_SLOTS, "(c, b)"), "for w, v in G[u]:", _COUNTED, True, True
    ),
    "matrix of ones": Form(
        _matrix("0", weighted=False), _IN_ROW.format("not w"), weighted=False, **_SQUARE
    ),
    "matrix with zeros": Form(_matrix("0"), _IN_ROW.format("w == 0"), **_SQUARE),
    "matrix with inf": Form(_matrix("INF"), _IN_ROW.format("w == INF or u == v"), **_SQUARE),
    "matrix with None": Form(_matrix("None", "None"), _IN_ROW.format("w is None"), **_SQUARE),
    "matrix with 9999": Form(_matrix("9999"), _IN_ROW.format("w in (0, 9999)"), **_SQUARE),
    "edges": Form(_edge_list("({}, {}, {})"), None, edges="for u, v, w in G:", **_SIZED),
    "edges, weight first": Form(
        _edge_list("[{2}, {0}, {1}]"), None, edges="for w, u, v in G:", **_SIZED
    ),
    "edge objects": Form(
        _edge_list("Link({2}, {0}, {1})", _LINK),
        None,
        edges="for link in G:\n u, v, w = link.a, link.b, link.price",
        **_SIZED,
    ),
    "networkx": Form(_networkx, "for v in G.neighbors(u):\n w = G[u][v]['weight']", "list(G)"),
}


class Algorithm(NamedTuple):
    problem: str
    names: tuple[str, ...]  # for its function
    ends: int
    body: str
    answers: tuple[str, ...]  # keys of ANSWERS
    layers: tuple[str, ...]
    weighted: bool | None = True  # None for either
    directed: bool | None = None


_ROUTE = """
if goal not in parent or (goal != start and parent[goal] is None):
    route = None
else:
    route = [goal]
    while route[-1] != start:
        route.append(parent[route[-1]])
    route.reverse()
"""
_DIJKSTRA = """
dist = TABLE(INF)
dist[start] = 0
parent = {start: None}
heap = [(0, start)]
while heap:
    d, u = heapq.heappop(heap)
    if d > dist[u]:
        continue
    EACH u
        new = d + w  #ignores weights: new = d + 1  #forgets the way so far: new = w
        if new < dist[v]:  #keeps the first way: if dist[v] == INF:
            dist[v] = new
            parent[v] = u
            heapq.heappush(heap, (new, v))
"""
_BFS = """
dist = {start: 0}
parent = {start: None}
queue = deque([start])
while queue:
    u = queue.popleft()  #takes the newest: u = queue.pop()
    EACH u
        if v not in dist:
            dist[v] = dist[u] + 1
            parent[v] = u
            queue.append(v)
            pass  #tries one neighbour: break
"""
_ASTAR = """
dist = {start: 0}
parent = {start: None}
heap = [(guess[start], start)]
while heap:
    _, u = heapq.heappop(heap)
    if u == goal:
        break
    EACH u
        if v not in dist or dist[u] + w < dist[v]:  #keeps the first way: if v not in dist:
            dist[v] = dist[u] + w
            parent[v] = u
            rank = dist[v] + guess[v]  #is greedy: rank = guess[v]
            heapq.heappush(heap, (rank, v))
"""
_BELLMAN = """
dist = TABLE(INF)
dist[start] = 0
for _ in range(len(ALL) - 1):  #stops a round early: for _ in range(len(ALL) - 2):
    EDGES
        if dist[u] + w < dist[v]:
            dist[v] = dist[u] + w
"""
_FLOYD = """
table = {a: {b: 0 if a == b else INF for b in ALL} for a in ALL}
EDGES
    table[u][v] = w
for k in ALL:  #has the middle vertex innermost: for i in ALL:
    for i in ALL:  #has the middle vertex innermost: for j in ALL:
        for j in ALL:  #has the middle vertex innermost: for k in ALL:
            via = table[i][k] + table[k][j]
            if via < table[i][j]:  #keeps the first way: if table[i][j] == INF:
                table[i][j] = via
"""
_PRIM = """
inside = set()
tree = []
first = list(ALL)[0]
heap = [(0, first, first)]
while heap:
    c, p, u = heapq.heappop(heap)  #takes the newest: c, p, u = heap.pop()
    if u in inside:
        continue
    inside.add(u)
    if p != u:
        tree.append((p, u, c))
    EACH u
        if v not in inside:
            heapq.heappush(heap, (w, u, v))
"""
_KRUSKAL = """
boss = {x: x for x in ALL}
def leader(x):
    while boss[x] != x:
        x = boss[x]
    return x
every = []
EDGES
    every.append((w, u, v))
tree = []
for w, u, v in sorted(every):  #does not sort: for w, u, v in every:
    if leader(u) != leader(v):
        boss[leader(v)] = leader(u)  #moves one vertex: boss[v] = leader(u)
        tree.append((u, v, w))
"""
_KAHN = """
waits = TABLE(0)
EDGES
    waits[v] += 1
ready = deque(x for x in ALL if waits[x] == 0)
order = []
while ready:
    u = ready.popleft()
    order.append(u)
    EACH u
        waits[v] -= 1
        if waits[v] == 0:  #does not wait: if v not in order and v not in ready:
            ready.append(v)
"""
_POSTORDER = """
seen = set()
order = []
def visit(u):
    seen.add(u)
    EACH u
        if v not in seen:
            visit(v)
    order.append(u)
for x in ALL:  #starts from one vertex: for x in list(ALL)[:1]:
    if x not in seen:
        visit(x)
order.reverse()  #forgets to reverse: pass
"""
_PARTS = """
seen = set()
groups = []
for x in ALL:
    if x not in seen:
        seen.add(x)
        group = []
        stack = [x]
        while stack:
            u = stack.pop()
            group.append(u)
            EACH u
                if v not in seen:
                    seen.add(v)
                    stack.append(v)
                    pass  #tries one neighbour: break
        groups.append(group)
"""
_VISIT = """
seen = {start}
order = []
stack = [start]
while stack:
    u = stack.pop()
    order.append(u)
    EACH u
        if v not in seen:  #may come twice: if v not in order:
            seen.add(v)
            stack.append(v)
"""
_ROUTES = (
    "route",
    "route and length",
    "length",
    "printed route",
    "printed route and length",
    "parents",
)
_TABLES = "distances", "printed table", "printed dict", "stored distances"
_TREES = "edges", "edges and weight", "weight", "printed edges"
_ORDERS = "order", "printed order", "one a line"

ALGORITHMS = {
    "Dijkstra to a goal": Algorithm(
        "route", ("dijkstra", "find"), 2, _DIJKSTRA + _ROUTE, _ROUTES, ("dist", "parent", "heap")
    ),
    "BFS to a goal": Algorithm(
        "route", ("bfs", "find"), 2, _BFS + _ROUTE, _ROUTES, ("dist", "parent", "queue"), False
    ),
    "A*": Algorithm(
        "route", ("a_star", "plan"), 2, _ASTAR + _ROUTE, _ROUTES, ("dist", "parent", "heap")
    ),
    "Dijkstra": Algorithm(
        "distances",
        ("dijkstra", "costs"),
        1,
        _DIJKSTRA,
        (*_TABLES, "distances and parents"),
        ("dist", "parent", "heap"),
    ),
    "BFS": Algorithm(
        "distances",
        ("bfs", "levels"),
        1,
        _BFS,
        (*_TABLES, "distances and parents"),
        ("dist", "parent", "queue"),
        False,
    ),
    "Bellman-Ford": Algorithm(
        "distances", ("bellman_ford", "relax"), 1, _BELLMAN, _TABLES, ("dist",), True, True
    ),
    "Floyd-Warshall": Algorithm(
        "all-distances",
        ("floyd", "every_pair"),
        0,
        _FLOYD,
        ("table", "printed rows"),
        ("table",),
        True,
        True,
    ),
    "Prim": Algorithm(
        "tree", ("prim", "connect"), 0, _PRIM, _TREES, ("inside", "tree", "heap"), True, False
    ),
    "Kruskal": Algorithm(
        "tree", ("kruskal", "connect"), 0, _KRUSKAL, _TREES, ("boss", "tree"), True, False
    ),
    "Kahn": Algorithm(
        "order", ("topological_sort", "arrange"), 0, _KAHN, _ORDERS, ("ready", "order"), None, True
    ),
    "depth-first order": Algorithm(
        "order", ("toposort", "arrange"), 0, _POSTORDER, _ORDERS, ("seen", "order"), None, True
    ),
    "components": Algorithm(
        "components",
        ("components", "parts"),
        0,
        _PARTS,
        ("groups", "count", "printed groups"),
        ("seen", "stack", "groups"),
        None,
        False,
    ),
    "visits": Algorithm(
        "visits", ("dfs", "walk"), 1, _VISIT, _ORDERS, ("seen", "stack", "order"), None
    ),
}

_NO_ROUTE = "if route is None:\n    print('There is no way.')\n    return\n"
_REACHED = "(dist if isinstance(dist, dict) else ALL)"
ANSWERS = {
    "route": "return route",
    "route and length": "return (dist[goal], route) if route else (INF, [])",
    "length": "return dist[goal] if route else -1",
    "printed route": _NO_ROUTE + "print(' -> '.join(map(str, route)))",
    "printed route and length": _NO_ROUTE
    + "print(f'From {start} to {goal}:', route, 'cost', dist[goal])",
    "parents": "return parent",
    "distances": "return dist",
    "distances and parents": "return dist, parent",
    "printed table": f"print('To', 'Distance')\nfor x in {_REACHED}:\n    print(x, dist[x])",
    "printed dict": f"print('Distances:', {{x: dist[x] for x in {_REACHED}}})",
    "stored distances": "RESULT = dist",
    "table": "return table",
    "printed rows": "for a in ALL:\n    print(*(table[a][b] for b in ALL))",
    "edges": "return tree",
    "edges and weight": "return sum(c for _, _, c in tree), [(a, b) for a, b, _ in tree]",
    "weight": "return sum(c for _, _, c in tree)",
    "printed edges": "for a, b, c in tree:\n    print(f'{a} - {b}: {c}')\n"
    "print('Total', sum(c for _, _, c in tree))",
    "order": "return order",
    "printed order": "print('Order:', *order)",
    "one a line": "for place, x in enumerate(order, 1):\n    print(f'{place}. {x}')",
    "groups": "return groups",
    "count": "return len(groups)",
    "printed groups": "for group in groups:\n    print(group)",
}
