"""The lessons: each is a question and a race that answers it. The tests check every claim."""

from typing import NamedTuple

from mazes import formats
from mazes.core.maze import Space
from mazes.lab.examples import SPANNING_TREE, Example
from mazes.making.recipe import Recipe
from mazes.running import catalog
from mazes.running.algorithm import Algorithm


class Lesson(NamedTuple):
    question: str
    racers: tuple[str, ...]
    setting: str  # what to know before guessing; it must not give the answer away
    guesses: tuple[str, ...]
    answer: str  # one of them
    notice: str  # shown once the race has ended
    claims: tuple[str, ...]  # what `notice` says, as comparisons of the racers' figures
    source: Recipe | Example | str  # of its maze; a string is a drawing
    generators: bool = False

    def runners(self) -> tuple[str | Algorithm, ...]:
        """On a graph none is refused, since one lesson shows why Dijkstra would be."""
        if not isinstance(self.source, Example):
            return self.racers
        return tuple(catalog.find("solver", name)._replace(forced=True) for name in self.racers)

    def maze(self) -> Space:
        if isinstance(self.source, Example):
            return self.source.graph()
        if isinstance(self.source, str):
            return formats.parse(self.source.encode(), "lesson")
        return self.source.make()


_SIZE = (17, 11)  # two fit side by side in 80 columns, and at the close zoom in 140

LESSONS = [
    Lesson(
        "BFS or DFS: whose route is shorter?",
        ("bfs", "dfs"),
        "This maze has loops, so it has many routes. BFS goes on from the oldest cell that it has"
        " found, and DFS from the newest.",
        ("BFS's", "DFS's", "They are equal"),
        "BFS's",
        "BFS reaches every cell by a shortest route. "
        "DFS keeps the first that it stumbles on: it looks at fewer cells, but its route is over "
        "twice as long.",
        ("dfs.moves > 2 * bfs.moves", "dfs.expanded < bfs.expanded"),
        Recipe("dfs", _SIZE, 9, braid=1),
    ),
    Lesson(
        "How much work does A* do?",
        ("bfs", "astar"),
        "BFS knows nothing of the goal. A* also guesses the distance that is left. How many cells"
        " will A* expand in this maze, against BFS?",
        ("More", "About as many", "Under a third"),
        "Under a third",
        "A* numbers each cell with the moves so far plus the distance left, and tries the lowest. "
        "Prim's routes run nearly straight, so that is a good guide: A* finds BFS's route with "
        "under a third of the work.",
        ("3 * astar.expanded < bfs.expanded", "astar.moves == bfs.moves"),
        Recipe("prim", _SIZE, 8),
    ),
    Lesson(
        "How does A* do in a winding maze?",
        ("bfs", "astar"),
        "BFS and A*, in a maze of long corridors that the backtracker made. How many "
        "cells will A* expand, against BFS?",
        ("More", "About as many", "Under a third"),
        "About as many",
        "The backtracker's route winds far away from the goal, so the distance to the goal says "
        "little. A* is still right, but it saves less than a tenth of the work.",
        ("astar.expanded > 0.9 * bfs.expanded", "astar.moves == bfs.moves"),
        Recipe("dfs", _SIZE, 3),
    ),
    Lesson(
        "A* or greedy: whose route is shorter?",
        ("astar", "greedy"),
        "Both guess the distance to the goal. Greedy search ranks cells by that guess alone, and "
        "A* adds the moves so far.",
        ("A*'s", "Greedy's", "They are equal"),
        "A*'s",
        "Greedy search takes whatever looks nearest, and forgets how far it has come. It finishes "
        "first, by a route half as long again. A* counts the moves behind it too, so a detour "
        "can't fool it.",
        ("greedy.moves >= 1.5 * astar.moves", "greedy.expanded < astar.expanded"),
        Recipe("kruskal", _SIZE, 6, braid=0.8),
    ),
    Lesson(
        "BFS or Dijkstra: who takes more moves?",
        ("bfs", "dijkstra"),
        "This maze has loops, sand that costs 3 to enter, and mud that costs 9. Whose route will "
        "have more moves in it?",
        ("BFS's", "Dijkstra's", "They are equal"),
        "Dijkstra's",
        "BFS counts only moves, and wades straight through. Dijkstra's "
        "flood slows on costly ground, so it goes round: more moves, for under half the cost.",
        ("dijkstra.moves > bfs.moves", "2 * dijkstra.cost < bfs.cost"),
        Recipe("kruskal", _SIZE, 4, braid=1, terrain=True),
    ),
    Lesson(
        "A hand or some chalk: who gets out?",
        ("wall-follower", "tremaux"),
        "Neither has a map. The wall follower keeps its right hand on the wall. Trémaux marks "
        "each passage that it walks with chalk.",
        ("Both", "The wall follower", "Trémaux", "Neither"),
        "Trémaux",
        "The goal is on an island: its walls don't touch the outer wall. The wall follower comes "
        "back to where it began, and gives up. Trémaux's chalk shows which passages are untried, "
        "so it gets there.",
        ("wall_follower.outcome == 'gave up'", "tremaux.outcome == 'solved'"),
        """
        +-+-+-+-+-+-+-+-+-+
        |S    |       |   |
        + +-+ + +-+-+ + + +
        |               | |
        +-+ +-+-+-+-+-+ +-+
        |   |    E|   |   |
        + + + +-+-+ + + + +
        | | |       |   | |
        +-+ +-+-+-+-+-+ +-+
        |                 |
        +-+-+-+-+-+-+-+-+-+
        """,
    ),
    Lesson(
        "One flood or two: which covers more?",
        ("bfs", "bidirectional"),
        "BFS floods from the start. Two-way BFS floods from both ends until the floods meet. "
        "Which will expand more cells in all?",
        ("One flood", "Two floods", "They are equal"),
        "One flood",
        "A flood's area grows with the square of its reach. Two that each go half the way cover "
        "little more than half as much as one, and they still meet on a shortest route.",
        ("bidirectional.expanded < 0.6 * bfs.expanded", "bidirectional.moves == bfs.moves"),
        Recipe("prim", _SIZE, 3, braid=1, ends="random"),
    ),
    Lesson(
        "Who leaves the fewest dead ends?",
        ("dfs", "prim", "binary-tree"),
        "The backtracker digs on from its newest cell, and Prim from any cell. The binary tree "
        "joins each cell to the one above it or on its left.",
        ("Backtracker", "Prim", "Binary tree"),
        "Backtracker",
        "The backtracker digs until it is stuck, so its corridors are over twice as long as "
        "Prim's, with under half the dead ends. The binary tree's all lead to the top left.",
        (
            "dfs.corridor > 2 * prim.corridor",
            "2 * dfs.dead_ends < prim.dead_ends",
            "dfs.dead_ends < binary_tree.dead_ends",
        ),
        Recipe(size=(12, 10), seed=1),
        generators=True,
    ),
    Lesson(
        "Does it matter how A* guesses?",
        ("astar:heuristic=octile", "astar:heuristic=manhattan"),
        "A diagonal move is allowed here, and costs 1.41. Octile guesses 1.41 for it, and "
        "Manhattan 2. Which will find the cheaper route?",
        ("Octile", "Manhattan", "They are equal"),
        "Octile",
        "Manhattan guesses too high, so a cell on the cheapest route looks worse than it is and "
        "is left in the heap. It expands fewer cells, but only a guess that is never too high is "
        "sure of the cheapest route.",
        ("manhattan.cost > 1.1 * octile.cost", "manhattan.expanded < octile.expanded"),
        Recipe("dfs", _SIZE, 8, obstacles=0.25, moves=8),
    ),
    Lesson(
        "What if A* doubles its guess?",
        ("astar", "astar:weight=2"),
        "A* ranks a cell by g + h: the cost so far, plus a guess at the rest. Weighted A* ranks "
        "it by g + 2h. What will that change?",
        ("Nothing", "Only the work", "Only the route", "Both"),
        "Both",
        "Weighted A* hurries towards the goal, like greedy search. It expands under a third of "
        "the cells, for a route that is a fifth longer. With a weight of 2, no route can cost "
        "more than twice the cheapest.",
        ("3 * weighted.expanded < astar.expanded", "1.15 < weighted.cost / astar.cost < 1.25"),
        Recipe("kruskal", _SIZE, 16, braid=1),
    ),
    Lesson(
        "What do jump points change?",
        ("astar", "jps"),
        "Jump point search is A* that looks along straight lines, and puts a cell in its heap "
        "only where a route may turn. How will its route compare?",
        ("It costs less", "It costs the same", "It costs more"),
        "It costs the same",
        "In the open, many routes cost the same, and A* tries them all. Jump points skip all but "
        "one, stopping only beside corners. They still scan the cells between, but expand under a"
        " fifth as many.",
        ("abs(jps.cost - astar.cost) < 1e-9", "5 * jps.expanded < astar.expanded"),
        Recipe("dfs", (19, 11), 34, obstacles=0.06, moves=8),
    ),
    Lesson(
        "Can Dijkstra take a negative weight?",
        ("dijkstra", "bellman-ford"),
        "The edge from C to G pays you 6. Dijkstra takes the cheapest vertex that is waiting, and "
        "Bellman-Ford tries every edge again and again. Whose route to G will be cheaper?",
        ("Dijkstra's", "Bellman-Ford's", "They are equal"),
        "Bellman-Ford's",
        "Dijkstra takes G at 4 and stops, trusting that B, which costs 5 already, can lead to "
        "nothing cheaper. That holds only if no weight is negative: by B, G costs 1. Outside this "
        "lesson, Dijkstra refuses such a graph.",
        ("dijkstra.cost == 4", "bellman_ford.cost == 1"),
        Example(
            "A refund",
            "",
            "bellman-ford",
            "S A 2, A G 2, S B 5, B C 2, C G -6",
            directed=True,
            ends=("S", "G"),
            places="S 0 1, A 3 2, G 6 1, B 2 0, C 4 0",
        ),
    ),
    Lesson(
        "Prim or Kruskal: whose tree is lighter?",
        ("prim", "kruskal"),
        "Both join every vertex. Prim grows one tree, by the lightest edge that leaves it. Kruskal "
        "takes the lightest edge anywhere, unless it would make a loop.",
        ("Prim's", "Kruskal's", "They are equal"),
        "They are equal",
        "Both weigh 37, the least that can be. The lightest edge that leaves any group of vertices "
        "is always safe to keep. Prim uses that on one tree, and Kruskal on many forests at once.",
        ("prim.cost == kruskal.cost == 37",),
        SPANNING_TREE,
    ),
    Lesson(
        "Do the cheapest routes make the lightest tree?",
        ("dijkstra", "prim"),
        "Dijkstra joins each vertex to S by its cheapest route. Prim joins them all with the least "
        "weight. Both make a tree. Will the two weigh the same?",
        ("Yes", "Dijkstra's is lighter", "Prim's is lighter"),
        "Prim's is lighter",
        "Dijkstra ranks a vertex by its whole route, so each gets its own edge from S: 20 in all. "
        "Prim ranks it by one edge, and needs only 10. But in Prim's tree D is 10 from S, not 6.",
        (
            "prim.cost == 10",
            "sum(dijkstra.distances.values()) == 20",
            "dijkstra.distances['D'] == 6",
        ),
        Example(
            "A fan",
            "",
            "dijkstra",
            "S A 4, S B 5, S C 5, S D 6, A B 2, B C 2, C D 2",
            ends=("S", None),
            places="S 3 3, A 0 1, B 2 0, C 4 0, D 6 1",
        ),
    ),
]
