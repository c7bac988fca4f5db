"""Recursive division: the one that builds walls."""

from mazes import Carving, Cell, Maze, Rng, Step


def generate(maze: Maze, rng: Rng) -> Carving:
    """Cut a room in two with a wall and a door, then recurse.

    It starts from one open room, and stops at rooms one cell wide.

    Mazes: boxes in boxes, with long straight walls.

    Cost: linear time; shallow recursion.
    """

    def divide(at: Cell, width: int, height: int) -> Carving:
        x, y = at
        if width == 1 or height == 1:
            return
        if width > height:
            w = rng.randrange(1, width)
            rows = range(y, y + height)
            wall = [((x + w - 1, v), (x + w, v)) for v in rows]
            one = at, w, height
            two = (x + w, y), width - w, height
        else:
            h = rng.randrange(1, height)
            cols = range(x, x + width)
            wall = [((u, y + h - 1), (u, y + h)) for u in cols]
            one = at, width, h
            two = (x, y + h), width, height - h
        del wall[rng.randrange(len(wall))]  # the door
        for cell, near in wall:
            maze.unlink(cell, near)
            yield Step("Wall off the room, but for a door", near)
        yield divide(*one)  # a yielded call is a recursive call
        yield divide(*two)

    for y in range(maze.height):
        for x in range(maze.width):
            for near in maze.adjacent((x, y)):
                if near < (x, y):
                    maze.link((x, y), near)
        yield Step("Clear a row, to make one open room", (0, y))
    yield divide((0, 0), maze.width, maze.height)
