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
    "manual": "You",
}

AUTOMATIC = [name for name in SOLVERS if name != "manual"]
