"""What one screen passes to the next: the maze, the algorithms and the user's settings."""

from typing import NamedTuple

from mazes.core.graph import Graph
from mazes.core.maze import Space
from mazes.making.recipe import Recipe, describe
from mazes.running.algorithm import Algorithm


class Scene(NamedTuple):
    recipe: Recipe = Recipe()  # for the next new maze
    maze: Space | None = None  # None to make one
    file: str = ""  # that the maze came from
    solver: str | Algorithm = "astar"
    racers: tuple[str | Algorithm, ...] = ()
    race_generators: bool = False
    speed: float | None = None  # steps a second; None to suit the maze
    carve: bool = True  # whether to animate the generator
    search: bool | None = True  # whether to animate the solver; None for no solver at all
    fog: bool = False
    rival: str | None = None
    quiz: bool = False  # whether the solver's screen asks what is taken next

    @property
    def file_name(self) -> str:
        return self.file.replace("\\", "/").rpartition("/")[2]

    @property
    def title(self) -> str:
        return " · ".join(filter(None, [self.file_name, describe(self.maze) if self.maze else ""]))

    def fresh(self) -> "Scene":
        """The same settings, with a new maze to be made."""
        recipe = self.recipe._replace(seed=None)
        if isinstance(self.maze, Graph) and recipe.shape != Graph.shape:
            recipe = Recipe(shape=Graph.shape)
        return self._replace(maze=None, file="", recipe=recipe)


class PreviewSource(NamedTuple):
    """What the small maze beside a menu shows."""

    source: Recipe | Space | str  # a recipe is cut down to fit the preview; a string is a file
    show: str = "still"  # or "carve", or a solver's name
