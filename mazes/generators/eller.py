"""Eller's algorithm: one row at a time."""

from mazes import Carving, Maze, Rng, Step


def generate(maze: Maze, rng: Rng) -> Carving:
    """Finish one row at a time, knowing only that row's sets.

    Neighbours in different sets may be joined, and each set goes
    down at least once. The last row joins all that remain.

    Mazes: like Kruskal's, with a long last row.

    Cost: linear time; memory for one row.
    """
    sets = {x: [x] for x in range(maze.width)}  # by column
    for y in range(maze.height):
        last = y == maze.height - 1
        for x in range(1, maze.width):
            left, right = sets[x - 1], sets[x]
            if left is right:
                yield Step("Already one set: keep the wall", (x, y))
                continue  # joining them would make a loop
            if last or rng.random() < 0.5:
                maze.link((x - 1, y), (x, y))
                small, big = sorted((left, right), key=len)
                big += small
                sets.update(dict.fromkeys(small, big))
                yield Step("Two sets meet at {at}: join", (x, y))
        if last:
            return
        below = {x: [x] for x in range(maze.width)}
        for columns in [s for x, s in sets.items() if s[0] == x]:
            rng.shuffle(columns)
            down = columns[: 1 + rng.randrange(len(columns))]
            for x in down:
                maze.link((x, y), (x, y + 1))
                below[x] = down
                yield Step("Its set goes down to {at}", (x, y + 1))
        sets = below
