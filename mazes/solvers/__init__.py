"""The solvers: each name, which is its module's, and its title."""

SOLVERS = {
    "bfs": "BFS",
    "dfs": "DFS",
    "backtrack": "Backtracking",
    "astar": "A*",
    "dijkstra": "Dijkstra",
    "greedy": "Greedy",
    "bidirectional": "Two-way BFS",
    "wall-follower": "Wall follower",
    "tremaux": "Trémaux",
    "dead-end-fill": "Dead-end filling",
    "jps": "Jump points",
    "iddfs": "Iterative deepening",
    "flood-fill": "Flood fill",
    "manual": "You",
}

# These are offered only for graphs.
GRAPH_SOLVERS = {
    "bellman-ford": "Bellman-Ford",
    "prim": "Prim",
    "kruskal": "Kruskal",
    "toposort": "Topological sort",
    "components": "Components",
}
AUTOMATIC = [name for name in SOLVERS if name != "manual"]
# These keep a queue, stack or heap, so a quiz has something to ask.
WITH_FRONTIER = (
    "bfs",
    "dfs",
    "astar",
    "dijkstra",
    "greedy",
    "bidirectional",
    "dead-end-fill",
    "jps",
    "iddfs",
    "prim",
    "kruskal",
)
# These search again and again, so they are compared only when named.
SLOW = ("iddfs", "flood-fill")
# These know only the walls of cells that they have stood on.
SHORT_SIGHTED = ("flood-fill",)
