"""What an item in a user's frontier stands for. If that isn't plain, it is shown as it was pushed.

(cell, cost) is plain, as the cost is its priority. (cell, heading) and (cell, parent) are not.
"""

from typing import Any

from mazes.core.errors import plain_amount
from mazes.core.graph import Graph
from mazes.core.grid import cell_name
from mazes.core.maze import Space
from mazes.core.network import is_number
from mazes.running.run import is_cell


def is_plain(maze: Space, item: tuple[Any, ...], priority: tuple[float, ...]) -> bool:
    """Whether, without its priority, it is one place, or an edge between two that have names."""
    parts = list(item)
    for number in priority:
        if same := [at for at, part in enumerate(parts) if is_number(part) and part == number]:
            del parts[same[-1]]
    is_edge = isinstance(maze, Graph) and len(parts) == 2 and not any(map(is_number, parts))
    return (len(parts) == 1 or is_edge) and all(is_cell(maze, part) for part in parts)


def spelled(item: tuple[Any, ...]) -> str:
    """A part that may be long, such as a route, is left out."""

    def part(value: Any) -> str:
        if isinstance(value, float):
            return plain_amount(value)
        is_pair = type(value) is tuple and len(value) == 2 and all(map(is_number, value))
        is_short = is_pair or value is None or isinstance(value, int | str)
        return cell_name(value)[:20] if is_short else "…"

    return f"({', '.join(map(part, item[:6]))}{', …' if item[6:] else ''})"
