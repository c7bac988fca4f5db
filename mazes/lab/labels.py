"""Shortens the names of algorithms to fit, while keeping them different from each other."""

import os
from collections.abc import Sequence

from mazes.render import text


def labels(names: Sequence[str], room: int) -> list[str]:
    """Each name in `room` columns, with as much of a file's path as makes it unique."""
    return clipped([_shortest_path(name, names) for name in names], room)


def clipped(names: list[str], room: int) -> list[str]:
    return [_clip(name, names, room) for name in names]


def _shortest_path(name: str, names: Sequence[str]) -> str:
    parts = _parts(name)
    others = set(map(_parts, names)) - {parts}
    count = 1
    while count < len(parts) and any(other[-count:] == parts[-count:] for other in others):
        count += 1
    return text.clean(os.sep.join(parts[-count:]))


def _parts(path: str) -> tuple[str, ...]:
    return tuple(os.path.normpath(path).split(os.sep))


def _clip(name: str, names: list[str], room: int) -> str:
    """Cut off a name's end. If it would then look like another, cut off its beginning."""
    alike = {other for other in names if text.clip(other, room) == text.clip(name, room)}
    if len(alike) == 1:
        return text.clip(name, room)
    shared = len(os.path.commonprefix(list(alike)))  # noqa: RUF071
    return text.clip("…" + name[max(0, shared - room // 4) :], room)
