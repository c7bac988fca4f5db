"""A maze generator of your own. This one is a backtracker: change it as you like.

The maze arrives with every wall standing. A cell is an (x, y) pair.
    maze.cells             every cell
    maze.adjacent(cell)    the cells beside it, walls or not
    maze.link(a, b)        take down a wall; each call is a step that you can watch
Take all randomness from rng (random, choice, shuffle, randrange), so that a seed repeats.
"""


def generate(maze, rng):
    """Link all the cells, with no loops."""
    first = rng.choice(maze.cells)
    stack, seen = [first], {first}
    while stack:
        cell = stack[-1]
        fresh = [c for c in maze.adjacent(cell) if c not in seen]
        if fresh:
            near = rng.choice(fresh)
            maze.link(cell, near)
            seen.add(near)
            stack.append(near)
        else:
            stack.pop()  # a dead end: back up
