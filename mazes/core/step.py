"""The Step that an algorithm yields to say what it just did, and the types around it."""

import re
from collections.abc import Generator, Hashable, Sequence
from enum import IntEnum
from typing import Any, NoReturn

from mazes.core.errors import BadArgument, wrong
from mazes.core.grid import Cell, cell_name
from mazes.core.maze import no_cell


class Mark(IntEnum):
    """How a step may colour its cell."""

    CLEAR = 0
    VISITED = 1
    DEAD = 2
    FRONTIER = 3
    PATH = 4
    ERROR = 5

    @classmethod
    def _missing_(cls, value: object) -> NoReturn:
        raise wrong("mark", value, f"one of Mark.{', '.join(cls.__members__)}")


# The looks that a recorded cell can have beside those. GROUP is the first of GROUPS colours.
FOG, JUMPED, GROUP, GROUPS = 6, 7, 8, 6


class Step:
    """One thing that an algorithm did, at a cell.

    `text` is a template, filled only when it is shown: `{at}`, `{via}`, `{label}`, and `{0}`,
    `{1}`... for `values`. `via` is the cell that it came from, `label` a number to write on the
    cell, and `group` anything hashable, which picks a colour. In a generator, a step with a group
    colours the whole forest that its cell is in.

    >>> print(Step("Reach {at} at cost {label}", (2, 1), label=3))
    Reach (2,1) at cost 3
    """

    __slots__ = ("at", "group", "label", "mark", "text", "values", "via")

    def __init__(
        self,
        text: str,
        at: Cell | None = None,
        *,
        mark: Mark | None = None,
        via: Cell | None = None,
        label: float | None = None,
        group: Hashable = None,
        values: tuple[float, ...] = (),
    ) -> None:
        self.text = text
        self.at = at
        self.mark = mark
        self.via = via
        self.label = label
        self.group = group
        self.values = values

    def __str__(self) -> str:
        fields: dict[str, object] = {str(n): _shown(value) for n, value in enumerate(self.values)}
        fields.update(at=cell_name(self.at), via=cell_name(self.via), label=_shown(self.label))
        # Not str.format: a user's narration may hold any braces.
        return re.sub(r"\{(\w+)\}", lambda field: str(fields.get(field[1], field[0])), self.text)

    def __repr__(self) -> str:
        return f"<Step {self}>"


def _shown(value: object) -> object:
    if not isinstance(value, float):
        return value
    return round(value, 2) if abs(value) >= 1 else float(f"{value:.3g}")


# An algorithm yields Steps. To recurse, it yields the call and is sent its result.
Search = Generator[Any, Any, Any]  # it returns a route, or None; on a graph, any answer
Carving = Generator[Any, Any, None]
Parents = dict[Cell, Cell | None]


def path_to(cell: Cell, came_from: Parents) -> list[Cell]:
    """The route to `cell` from the cell that has no parent."""
    path = [cell]
    try:
        parent = came_from.get(cell)
        for _ in range(len(came_from) + 1):
            if parent is None:
                return path[::-1]
            path.append(parent)
            parent = came_from.get(parent)
    except TypeError:
        raise no_cell(*path) from None
    except AttributeError:
        raise wrong("parents", came_from, "a dict from each cell to the one before it") from None
    raise BadArgument("The parents go round in a circle and never reach the start.")


def without_detours(walk: Sequence[Cell]) -> list[Cell]:
    """The walk without the dead ends that it backed out of, or the loops that it went round."""
    route: dict[Cell, None] = {}
    for cell in walk:
        while cell in route:
            route.popitem()
        route[cell] = None
    return list(route)
