"""The sidewinder: runs along a row, each with one way up."""

from mazes import Carving, Maze, Rng, Step


def generate(maze: Maze, rng: Rng) -> Carving:
    """Carve a run eastward, then open one of its cells north.

    A coin decides when each run ends. The top row has no north, so
    it is one run.

    Mazes: an open top row; going up never fails.

    Cost: linear time; no memory but the run.
    """
    for y in range(maze.height):
        begin = 0  # of the run
        for x in range(maze.width):
            at_edge = x == maze.width - 1
            if not at_edge and (y == 0 or rng.random() < 0.5):
                maze.link((x, y), (x + 1, y))
                yield Step("The run goes on east", (x + 1, y))
            elif y > 0:
                door = rng.randrange(begin, x + 1)
                maze.link((door, y), (door, y - 1))
                yield Step("The run ends: open {at} north", (door, y))
                begin = x + 1
