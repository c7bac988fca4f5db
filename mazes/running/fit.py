"""Which mazes and graphs each built-in algorithm can work on, and what to say where it can't."""

from mazes.core.errors import MazeError, amount
from mazes.core.graph import Graph, network_of
from mazes.core.grid import cell_name
from mazes.core.maze import Maze, Space, costs_vary, floor_count, has_terrain, is_field
from mazes.generators import GENERATORS
from mazes.running.algorithm import Algorithm, Kind
from mazes.running.solution import WHOLE
from mazes.solvers import AUTOMATIC, GRAPH_SOLVERS

# These generators work by whole rows or columns.
BY_ROWS = ("eller", "division", "sidewinder", "binary-tree")
# These can't be given numbers for cells: they look inside a cell, make one, or raise a Cycle.
NEED_CELLS = (*BY_ROWS, "jps", "flood-fill", "bellman-ford")
# These need walls, or a place for each cell.
_NEED_A_MAZE = ("wall-follower", "jps", "flood-fill", "manual")
# With no goal, these find the way to every vertex.
_NEED_NO_GOAL = ("bfs", "dijkstra", *GRAPH_SOLVERS)


def able(kind: Kind, maze: Space) -> list[str]:
    """The built-ins that are offered for this maze or graph."""
    names = list(AUTOMATIC if kind == "solver" else GENERATORS)
    if isinstance(maze, Graph):
        names += GRAPH_SOLVERS
    return [name for name in names if not _obstacle(kind, name, maze)]


def usual_solver(maze: Space) -> str:
    """The one to use when none is named."""
    if not isinstance(maze, Graph) or not costs_vary(maze):
        return "bfs"
    return "bellman-ford" if network_of(maze).negative else "dijkstra"


def check(algorithm: Algorithm, maze: Space) -> None:
    if not algorithm.forced and (why := _obstacle(algorithm.kind, algorithm.key, maze)):
        names = ", ".join(able(algorithm.kind, maze))
        these = "These run on it" if isinstance(maze, Graph) else "These can"
        raise MazeError(f"{algorithm.key or algorithm.title} {why}. {these}: {names}.")
    heuristic = dict(algorithm.options).get("heuristic", "auto")
    if maze.shape != "square" and heuristic not in ("auto", "zero"):
        kind = "graph" if isinstance(maze, Graph) else f"{maze.shape} maze"
        raise MazeError(
            f"The {heuristic} heuristic counts squares, so it can't guess on a {kind}. "
            "These can: auto, zero."
        )


def caution(algorithm: Algorithm, maze: Space) -> str | None:
    """A warning, if its options can make A* miss the cheapest route, or BFS counts no weights."""
    if algorithm.key == "bfs" and maze.goal is None and costs_vary(maze):
        return f"bfs counts moves, and ignores weights. For costs, use {usual_solver(maze)}."
    options = dict(algorithm.options)
    heuristic, weight = options.get("heuristic", "auto"), options.get("weight", 1)
    if not options or algorithm.key != "astar":
        return None
    if isinstance(maze, Graph):
        too_high = weight > 1 and heuristic != "zero" and bool(network_of(maze).points)
    else:  # a guess is never too high if no single move can lower it by more than that move costs
        too_high = any(
            weight * maze.distance((0, 0), move, heuristic) > maze.distance((0, 0), move) + 1e-9
            for move in ([(1, 0), (1, 1)] if maze.moves == 8 else [(1, 0)])
        )
    if too_high:
        return f"{algorithm.name} can guess too high, so its route may not be the cheapest."
    return None


def _obstacle(kind: Kind, name: str, maze: Space) -> str | None:
    if isinstance(maze, Graph):
        return _obstacle_in_graph(name, maze)
    if kind == "solver" and name in WHOLE:
        return "needs a graph (a file of one, or --shape graph), so it can't solve a maze"
    return _obstacle_in_maze(name, maze)


def _obstacle_in_graph(name: str, graph: Graph) -> str | None:
    if name in _NEED_A_MAZE:
        return "needs walls, so it can't solve a graph"
    if name in ("dead-end-fill", "prim", "kruskal") and graph.directed:
        return "needs edges that run both ways (--undirected), so it can't use directed ones"
    if name == "toposort" and not graph.directed:
        return "needs edges with a direction (--directed), so it can't sort this graph"
    if name in ("dijkstra", "astar") and (edge := network_of(graph).negative):
        a, b = (cell_name(graph.vertices[end]) for end in edge[:2])
        weighs = f"{a} to {b} weighs {amount(edge[2])}"
        return f"can't be trusted with a negative weight, and {weighs}. Use bellman-ford"
    if name not in _NEED_NO_GOAL and graph.goal is None:
        return "needs a goal (--goal), so it can't search from a start alone"
    return None


def _obstacle_in_maze(name: str, maze: Maze) -> str | None:
    if name in BY_ROWS:
        if maze.shape != "square":
            return f"needs rows and columns, so it can't make a {maze.shape} maze"
        if floor_count(maze) < maze.width * maze.height:
            return "can't follow a mask"
    if name == "jps":
        if maze.shape != "square":
            return f"needs rows and columns, so it can't solve a {maze.shape} maze"
        if not is_field(maze):
            return "needs a field of blocks (--obstacles), so it can't solve a maze of thin walls"
        if has_terrain(maze):
            return "needs every cell to cost the same, so it can't solve a maze with terrain"
        if maze.moves != 8:
            return "needs eight moves (--moves 8), so it can't solve this with four"
    return None
