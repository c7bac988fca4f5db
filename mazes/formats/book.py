"""Write a puzzle book as a PDF: pages of different mazes, and then their answers."""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from mazes.core.errors import MazeError
from mazes.core.grid import Cell, Size
from mazes.core.maze import Maze, new_grid
from mazes.formats import pdf
from mazes.making import series
from mazes.making.recipe import Recipe
from mazes.render.drawing import Drawing
from mazes.system import files, progress

# For each number of mazes on an upright page, a size of square maze that fills its place.
PER_PAGE = {1: (20, 28), 2: (24, 16), 4: (12, 16), 6: (13, 11)}


class BookLayout(NamedTuple):
    title: str = "Maze"
    per_page: int = 1
    landscape: bool = False
    paper: str = "a4"

    def settle(self, recipe: Recipe) -> Recipe:
        """The recipe with a seed and, if it has no size, one that fills its place on the page."""
        across, down = self.turned(PER_PAGE[self.per_page])
        if recipe.shape == "circle":
            rings = round(0.6 * min(across, down))
            return recipe.settle((rings, rings))
        wide, high = new_grid(100, 100, recipe.shape).extent
        return recipe.settle((round(100 * across / wide), round(100 * down / high)))

    def turned(self, size: Size) -> Size:
        return size[::-1] if self.landscape else size


USUAL = BookLayout()


def save(
    recipe: Recipe, path: str, count: int, layout: BookLayout = USUAL, last: Size | None = None
) -> None:
    """The mazes grow from the recipe's size to the `last`."""
    if not path.lower().endswith(".pdf"):
        raise MazeError(f"A worksheet is a PDF. End the name {path} in .pdf.")
    files.check_target(path)
    pdf.check_title(layout.title)
    recipe = layout.settle(recipe)
    assert recipe.size and recipe.seed is not None
    sizes = series.sizes(recipe.size, last or recipe.size, count)
    puzzles = series.puzzles((recipe._replace(size=size) for size in sizes), recipe.seed)
    pages = _pages(puzzles, count, layout.per_page, layout.title.strip())
    with files.writing(path) as file:
        pdf.write_pages(pages, file, layout.turned(pdf.PAPERS[layout.paper]))


def _pages(
    puzzles: Iterator[tuple[Maze, list[Cell] | None]], total: int, per_page: int, title: str
) -> Iterator[pdf.PdfPage]:
    """Each page comes as soon as it is full, so only a few mazes are kept at a time."""
    per_key = next((n for n in (1, 2, 4) if n >= total), 4 if per_page == 1 else 6)
    before_key = ceil(total / per_page)
    answer = "answer" if total == 1 else "answers"
    heading = f": {answer}" if title else answer.title()
    sheet: dict[str, Drawing] = {}
    key: dict[str, Drawing] = {}
    for at, (maze, route) in enumerate(puzzles, 1):
        progress.report("Making pages", at / total)
        sheet[f"#{at}"], key[f"#{at}"] = Drawing(maze), Drawing(maze, route)
        if len(sheet) == per_page or at == total:
            suffix = f" #{at}" if per_page == 1 and total > 1 else ""
            yield pdf.PdfPage(title, sheet, per_page, ceil(at / per_page), suffix)
            sheet = {}
        if len(key) == per_key or at == total:
            yield pdf.PdfPage(title, key, per_key, before_key + ceil(at / per_key), heading)
            key = {}
