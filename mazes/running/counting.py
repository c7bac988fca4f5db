"""A run's own copy of the maze or graph, which counts what the algorithm does with it."""

from types import FrameType

from mazes.core.frontier import Frontier, Frontiers
from mazes.core.graph import Graph
from mazes.core.grid import Cell
from mazes.core.maze import NOT_A_CELL, Maze, Space, no_cell, place_count
from mazes.core.network import Vertex


class Counting(Frontiers):
    __hash__ = object.__hash__  # so that a user's cached function can take it

    def __init__(self, maze: Space) -> None:
        self.looked = bytearray(place_count(maze))  # 1 for each cell that was expanded
        self.frontiers: list[Frontier] = []
        self.frame: FrameType | None = None  # where the algorithm has got to

    def call_stack(self) -> Frontier:
        return self._adopt(Frontier("Call stack"))

    def _adopt(self, frontier: Frontier) -> Frontier:
        self.frontiers.append(frontier)
        return frontier


class CountingMaze(Counting, Maze):
    def __init__(self, maze: Maze) -> None:
        super().__init__(maze)
        self._become(maze)

    def neighbors(self, cell: Cell) -> list[Cell]:
        try:
            found = self._grid.neighbors(self._bits, cell)
        except NOT_A_CELL:
            raise no_cell(cell) from None
        self.looked[cell[1] * self.width + cell[0]] = 1
        return found


class CountingGraph(Counting, Graph):
    def __init__(self, graph: Graph) -> None:
        super().__init__(graph)
        self._become(graph)

    def _around(self, vertex: Vertex, weights: list[dict[int, float]]) -> list[Vertex]:
        self.looked[self._number(vertex)] = 1
        return super()._around(vertex, weights)


Counted = CountingMaze | CountingGraph


def counted(maze: Space) -> Counted:
    return CountingGraph(maze) if isinstance(maze, Graph) else CountingMaze(maze)
