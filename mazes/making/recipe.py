"""A Recipe holds all the options for a new maze. The parsers for those options are here too."""

import re
from typing import TYPE_CHECKING, Any, NamedTuple

from mazes.core.errors import MazeError, count, unknown
from mazes.core.graph import Graph, set_ends_of, size_of
from mazes.core.grid import Cell, Size
from mazes.core.maze import Maze, Space, as_maze, check_size, grid_of, with_moves
from mazes.core.network import vertex_count
from mazes.core.rng import Rng, new_seed
from mazes.generators import GENERATORS
from mazes.making import finishing
from mazes.making.graphs import USUAL_VERTICES, random_graph
from mazes.making.masks import Mask
from mazes.making.obstacles import scatter
from mazes.running import catalog, fit, measure
from mazes.running.algorithm import Algorithm
from mazes.running.catalog import Spec
from mazes.system import progress

if TYPE_CHECKING:
    from mazes.running.run import Run

DEFAULT_SIZE: Size = (20, 10)


class Recipe(NamedTuple):
    generator: Spec = "dfs"
    size: Size | None = None  # None until it is settled: whatever fits
    seed: int | None = None  # the same: any
    braid: float = 0
    terrain: bool = False
    mask: Mask | None = None
    ends: str = "corners"
    shape: str = "square"
    obstacles: float | None = None  # the share of solid cells in a field, which has no walls
    moves: int | None = None
    cut_corners: bool = False

    def settle(self, room: Size = DEFAULT_SIZE, mask_room: Size = (30, 24)) -> "Recipe":
        """A copy that has a size and a seed. That of a circle or a graph is one number, twice."""
        if self.shape == Graph.shape:
            room = USUAL_VERTICES, USUAL_VERTICES
        if self.mask and not self.size:
            room = self.mask.size(mask_room, self.shape)
        size = self.size or room
        if self.shape == "circle":
            rings = size[1] if self.size else min(size)
            size = rings, rings
        return self._replace(size=size, seed=new_seed() if self.seed is None else self.seed)

    def prepare(self) -> tuple[Algorithm, Maze, int]:
        """What a run of the generator needs: itself, an uncarved maze, and the seed."""
        assert self.size and self.seed is not None
        if self.shape == Graph.shape:
            raise MazeError("That needs a maze: a graph has no walls. Choose another shape.")
        generator = catalog.find("generator", self.generator)
        self._check_ends()
        for what, share in ("braid", self.braid), ("share of obstacles", self.obstacles or 0):
            if not 0 <= share <= 1:
                raise MazeError(f"A {what} of {share} is no fraction. Give one from 0 to 1.")
        blank = Maze(*self.size, self.shape)
        self.walked(blank)  # refuse wrong moves before the work, not after
        if self.mask:
            blank = self.mask.cut(blank)
        if self.obstacles is not None:
            if generator.name != "dfs":
                progress.remark(f"A field has no walls to carve, so {generator.title} isn't used.")
            if self.ends == "random":
                finishing.place_ends(blank, self.ends, Rng(self.seed, "ends"))
            blank = scatter(blank, self.obstacles, Rng(self.seed, "obstacles"))
            generator = catalog.built_in("generator", "field", "Field")
        fit.check(generator, blank)
        return generator, blank, self.seed

    def complete(self, run: "Run") -> Maze:
        """The maze that a finished run carved, with its loops, terrain and ends."""
        maze = as_maze(run.maze).copy()
        maze.start, maze.goal = run.given.start, run.given.goal
        return self.finish(maze, run.algorithm, run.seed)

    def finish(self, maze: Maze, generator: Algorithm, seed: int) -> Maze:
        is_field = self.obstacles is not None
        maze.blocks = is_field and self.shape == "square"
        if generator.from_user and (why := measure.imperfection(maze)):
            progress.remark(f"{generator.title} made no perfect maze: {why}.")
        if self.braid:
            finishing.braid(maze, self.braid, Rng(seed, "loops"))
        if self.terrain:
            finishing.add_terrain(maze, Rng(seed, "terrain"))
        if not (is_field and self.ends == "random"):  # those were placed first, to be joined
            finishing.place_ends(maze, self.ends, Rng(seed, "ends"))
        extras = {
            "obstacles": self.obstacles,
            "braid": self.braid,
            "terrain": self.terrain,
            "mask": self.mask and self.mask.name,
            "ends": self.ends != "corners" and self.ends,
        }
        maze.origin = {"generator": generator.name, "seed": seed}
        maze.origin |= {key: value for key, value in extras.items() if value}
        return self.walked(maze)

    def walked(self, maze: Maze) -> Maze:
        """A copy of any maze, with this recipe's moves."""
        return with_moves(maze, self.moves, self.cut_corners)

    def make(self) -> Maze:
        from mazes.running.run import Run  # the menu opens sooner without it

        return self.complete(Run(*self.settle().prepare()).finish())

    def build(self) -> Space:
        """Like `make`, where a graph will do too."""
        if self.shape != Graph.shape:
            return self.make()
        for field, usual in Recipe._field_defaults.items():
            if field not in ("size", "seed", "ends", "shape") and getattr(self, field) != usual:
                raise MazeError(f"A graph is made without --{field.replace('_', '-')}. Drop it.")
        self._check_ends()
        _, size, seed, *_ = self.settle()
        assert size and seed is not None
        if size[0] != size[1]:
            raise MazeError("A graph's size is its number of vertices. Give one number, like 30.")
        return random_graph(size[0], seed, self.ends)

    def _check_ends(self) -> None:
        if self.ends not in finishing.ENDS:
            raise unknown("way to place the ends", self.ends, finishing.ENDS)


def describe(maze: Space) -> str:
    """'Prim · 30×20 · seed 7', or as much of that as is known."""
    generator, seed = maze.origin.get("generator"), maze.origin.get("seed")
    if isinstance(maze, Graph):
        name = maze.origin.get("name")
        parts = [str(name), size_of(maze)] if name else [size_of(maze)]
    else:
        parts = [size_name(maze.shape, maze.width, maze.height)]
    if generator:
        key, *options = str(generator).split(":")
        title = {**GENERATORS, "field": "Field"}.get(key)
        file = re.split(r"[/\\]", str(generator))[-1]
        parts.insert(0, " ".join([title, *options]) if title else file)
    if seed is not None:
        parts.append(f"seed {seed}")
    return " · ".join(parts + moves_name(maze))


def moves_name(maze: Space) -> list[str]:
    """The words for a title if the maze has diagonal moves, and otherwise none."""
    if isinstance(maze, Graph) or maze.moves == 4:
        return []
    return ["8 moves, corners cut" if maze.cut_corners else "8 moves"]


def size_name(shape: str, width: int, height: int) -> str:
    """'30×20', '30×20 hex' or '12 rings'."""
    if shape == Graph.shape:
        return vertex_count(width)
    if shape == "circle":
        return count(height, "ring")
    return f"{width}×{height}" if shape == "square" else f"{width}×{height} {shape}"


def parse_size(text: str) -> Size:
    check_size(*(size := parse_any_size(text)))
    return size


def parse_any_size(text: str) -> Size:
    """With no limit, as that depends on whether it is for a maze or a graph."""
    match = re.fullmatch(r"\s*(-?\d{1,12})\s*(?:[x×*, ]\s*(-?\d{1,12})\s*)?", text.lower())
    if not match:
        raise MazeError(f"{text!r} is not a size. Give width and height in cells, like 30x20.")
    return int(match[1]), int(match[2] or match[1])


def parse_cell(text: str) -> Cell:
    if not (match := re.fullmatch(r"[\s(]*(-?\d{1,12})\s*[, ]\s*(-?\d{1,12})[\s)]*", text)):
        raise MazeError(f"{text!r} is not a cell. Give X,Y counted from 0,0 at the top left.")
    return int(match[1]), int(match[2])


def parse_end(text: str) -> Cell | str:
    """A cell; or else the text, which may be the name of a vertex."""
    try:
        return parse_cell(text)
    except MazeError:
        return text


def parse_seed(text: str) -> int:
    if not re.fullmatch(r"\s*-?\d{1,40}\s*", text):
        raise MazeError(f"{text!r} is not a seed. Give a whole number, like 42.")
    return int(text)


def set_ends(maze: Space, start: Any, goal: Any) -> None:
    """Move the ends that are given, or say why they can't go there."""
    if isinstance(maze, Graph):
        set_ends_of(maze, start, goal)
        return
    for end, given in ("start", start), ("goal", goal):
        if given is None:
            continue
        x, y = cell = parse_cell(given) if isinstance(given, str) else given
        if maze.shape == "circle" and not grid_of(maze).has(cell):
            raise MazeError(
                f"The {end} {x},{y} is outside the maze. Give PLACE,RING: the centre is 0,0, "
                f"and the rim runs from 0,{maze.height - 1} to {maze.width - 1},{maze.height - 1}."
            )
        if cell not in maze:
            fault, cure = "inside a wall", "Choose a floor cell."
            if not grid_of(maze).has(cell):
                fault = "outside the maze"
                cure = f"Choose from 0,0 to {maze.width - 1},{maze.height - 1}."
            if maze.shape != "circle" and (y, x) in maze:
                cure += f" A cell is x,y: the column comes first. Did you mean {y},{x}?"
            raise MazeError(f"The {end} {x},{y} is {fault}. {cure}")
        setattr(maze, end, (x, y))
    measure.aim(maze)
