"""What a web page can hold. A run that is past a limit is refused as soon as that can be known."""

from mazes.core.errors import MazeError
from mazes.core.graph import Graph, check_drawable, check_drawable_size
from mazes.core.grid import Grid
from mazes.core.maze import Space, grid_of, new_grid
from mazes.making.recipe import Recipe
from mazes.running.algorithm import Algorithm
from mazes.running.run import Run

MAX_CELLS = 256 * 256
MAX_STEPS = 400_000  # so that 200,000 of an algorithm's own fit, with the asides between them
MAX_CHANGES = 5_000_000  # which bounds the memory that the page takes
MAX_CHOICES = 200_000  # that a quiz lists, over all its steps
MAX_LINES = 50_000  # of a script
MAX_OUTPUT = 1_000_000  # characters that a script prints
MAX_ITEMS = 200  # of a container that is opened: half from each end


def check_recipe(recipe: Recipe) -> None:
    """Before its maze or graph is made."""
    assert recipe.size
    if recipe.shape == Graph.shape:
        check_drawable_size(recipe.size[0], 0)
    else:
        _check_grid(new_grid(*recipe.size, recipe.shape))


def check_size(maze: Space) -> None:
    if isinstance(maze, Graph):
        check_drawable(maze)
    else:
        _check_grid(grid_of(maze))


def _check_grid(grid: Grid) -> None:
    if (cells := grid.floor().count(1)) > MAX_CELLS:
        limit = f"A web page holds {MAX_CELLS:,} cells (256x256), and this maze has {cells:,}."
        raise MazeError(f"{limit} Use a smaller maze, or save a .gif or an .svg.")


def check_run(algorithm: Algorithm, maze: Space, seed: int, is_quiz: bool) -> None:
    """Before it is run to its end. A user's is not run again for this: it has limits of its own."""
    check_size(maze)
    if algorithm.from_user:
        return
    run, listed = Run(algorithm, maze, seed, watched=True), 0
    for step, _ in enumerate(run.steps, 1):
        if step > MAX_STEPS:
            raise too_long()
        if is_quiz and (listed := listed + sum(map(len, run.maze.frontiers))) > MAX_CHOICES:
            raise too_many_choices()


def lines_to_record(asked: int) -> int:
    """Of a script, for a page. One line past the limit is enough to know that it won't fit."""
    return min(asked, MAX_LINES + 1)


def too_many_choices() -> MazeError:
    limit = f"which lists {MAX_CHOICES:,} entries in all"
    return MazeError(f"This run is too long for a quiz, {limit}. Use a smaller one.")


def too_long() -> MazeError:
    cure = "Use a smaller maze, or save a .gif."
    limit = f"{MAX_STEPS:,} steps and {MAX_CHANGES:,} changes"
    return MazeError(f"This run is too long for a web page, which holds {limit}. {cure}")
