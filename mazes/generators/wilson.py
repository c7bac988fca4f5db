"""Wilson's algorithm: loop-erased random walks."""

from mazes import Carving, Cell, Mark, Maze, Rng, Step


def generate(maze: Maze, rng: Rng) -> Carving:
    """Walk at random until you meet the tree, erasing loops.

    What is left of the walk is carved, and the next walk starts from
    a cell that is still outside.

    Mazes: unbiased; every one is equally likely.

    Cost: slower than linear; the first walks are long.
    """
    root = rng.choice(maze.cells)
    tree = {root}
    yield Step("Plant a tree at {at}", root, mark=Mark.VISITED)
    walk = maze.stack()
    for cell in maze.cells:
        on_walk: set[Cell] = set()
        while cell not in tree:
            while cell in on_walk and walk.peek() != cell:
                loop = walk.pop()  # the walk met itself: erase
                on_walk.remove(loop)
                yield Step("A loop: erase it", loop, mark=Mark.CLEAR)
            if cell not in on_walk:
                on_walk.add(cell)
                walk.push(cell)
                yield Step("Walk at random to {at}", cell)
            cell = rng.choice(maze.adjacent(cell))
        while walk:  # it met the tree: carve it, backwards
            near = walk.pop()
            maze.link(cell, near)
            tree.add(near)
            yield Step("The walk met the tree: carve {at}", near)
            cell = near
