"""The growing tree: part backtracker, part Prim."""

from mazes import Carving, Mark, Maze, Rng, Step


def generate(maze: Maze, rng: Rng) -> Carving:
    """Grow from the newest active cell, or now and then any.

    Always the newest would be the backtracker, and always a random
    one much like Prim. This takes the newest three times in four.

    Mazes: winding, but with more branches.

    Cost: about linear time; a list of active cells.
    """
    first = rng.choice(maze.cells)
    active, seen = [first], {first}
    yield Step("Begin at {at}", first, mark=Mark.FRONTIER)
    while active:
        newest = rng.random() < 0.75
        pick = -1 if newest else rng.randrange(len(active))
        cell = active[pick]
        fresh = [c for c in maze.adjacent(cell) if c not in seen]
        if fresh:
            near = rng.choice(fresh)
            maze.link(cell, near)
            seen.add(near)
            active.append(near)
            text = "Grow from {via} into {at}, which is new"
            yield Step(text, near, via=cell, mark=Mark.FRONTIER)
        else:
            del active[pick]
            text = "Nothing new beside {at}: retire it"
            yield Step(text, cell, mark=Mark.VISITED)
