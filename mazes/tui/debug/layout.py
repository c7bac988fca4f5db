"""Where the debugger's panels go."""

from collections.abc import Callable
from typing import NamedTuple

from mazes.core.grid import Size
from mazes.render.camera import OVERVIEW
from mazes.render.text import Area

NOWHERE = Area(0, 0, 0, 0)
_WIDE = 110  # columns
_CODE = 38  # columns that the code needs, at least

Measure = Callable[[Area], tuple[int, float, Size]]  # as Camera.measure


class Layout(NamedTuple):
    """The variables and the output each have a heading on their first line."""

    maze: Area
    legend: Area
    code: Area
    variables: Area
    output: Area  # or NOWHERE, to go under the variables

    def above(self, y: int) -> "Layout":
        """The same layout, with the panels of text cut off above this line."""
        panels = (area._replace(height=max(0, min(area.height, y - area.y))) for area in self[2:])
        return Layout(self.maze, self.legend, *panels)

    def with_code_ending(self, y: int) -> "Layout":
        """The variables take the room that a short script leaves above them."""
        code, variables = self.code, self.variables
        if code.x != variables.x or variables.y <= y + 1:
            return self
        taller = variables._replace(y=y + 1, height=variables.height + variables.y - y - 1)
        return self._replace(variables=taller)


def arrange(body: Area, measure: Measure | None) -> Layout:
    if measure is None:
        return _without_maze(body)
    if body.width >= _WIDE:
        return _beside(body, measure, min(body.width // 2, body.width - 62), 5)
    most = max(body.width // 2, body.width - _CODE - 2)
    usual = min(most, round(body.width * 0.42))
    choices = [
        _above(body, measure, usual),
        _above(body, measure, most),
        _beside(body, measure, most, 2),
    ]

    def loss(layout: Layout) -> tuple[bool, int, float]:
        zoom, left_out, _ = measure(layout.maze)
        return left_out > 0 or zoom == OVERVIEW, zoom, left_out

    return min(choices, key=loss)


def for_graph(body: Area, zoom_in: Callable[[Area], int]) -> Layout:
    """A graph stretches to fill any room. It gets the whole width if only then its names show."""

    def measure(area: Area) -> tuple[int, float, Size]:
        return 0, 0, area[2:]

    if body.width >= _WIDE:
        return arrange(body, measure)
    upper, legend, lower = _cut(body, 0, 1, max(5, body.height // 3))
    across = Layout(upper, legend, *_split(lower, max(_CODE, body.width // 2)), NOWHERE)
    beside = _above(body, measure, max(body.width // 2, body.width - _CODE - 12))
    return min(beside, across, key=lambda layout: zoom_in(layout.maze) == OVERVIEW)


def _cut(area: Area, *heights: int) -> list[Area]:
    """Cut an area into slices, from the top. One height is 0, and takes what the others leave."""
    slices, y = [], area.y
    for height in heights:
        slices.append(area._replace(y=y, height=height or max(0, area.height - sum(heights))))
        y += slices[-1].height
    return slices


def _split(area: Area, width: int) -> tuple[Area, Area]:
    right = area._replace(x=area.x + width + 2, width=area.width - width - 2)
    return area._replace(width=width), right


def _above(body: Area, measure: Measure, width: int) -> Layout:
    """The maze and the code side by side, over the rest."""
    upper, legend, variables = _cut(body, 0, 1, body.height * 2 // 5)
    *_, (needed, _) = measure(upper._replace(width=width))
    maze, code = _split(upper, needed)
    return Layout(maze, legend, code, variables, NOWHERE)


def _beside(body: Area, measure: Measure, width: int, printed: int) -> Layout:
    """The maze over the output, and beside them the code and the variables."""
    *_, (across, down) = measure(body._replace(width=width, height=body.height - 2 - printed))
    left, right = _split(body, max(across, width * 3 // 4))
    roomy = body.height - down > 7
    maze, legend, output = _cut(left, down + 1 if roomy else down, 3 if roomy else 2, 0)
    code, variables = _cut(right, 0, right.height * 2 // 5 + 1)
    if right.height > 24:
        code = code._replace(height=code.height - 1)
    return Layout(maze._replace(height=down), legend, code, variables, output)


def _without_maze(body: Area) -> Layout:
    if body.width >= _WIDE:
        code, right = _split(body, body.width // 2)
        variables, output = _cut(right, 0, right.height // 3)
    else:
        (code, variables), output = _cut(body, 0, body.height // 2), NOWHERE
    return Layout(NOWHERE, NOWHERE, code, variables, output)
