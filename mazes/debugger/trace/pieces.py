"""Packing events into pieces, each with an outline.

An outline has a piece's changes and calls, without the many steps, numbers and reads between them.
That is enough to follow the containers through a run, and far quicker to go through.
"""

import io
import pickle
import zlib
from typing import NamedTuple

from mazes.debugger.trace.events import READ, READ2, SET, SKIP, Event

_SHARED = 2000  # bytes of objects, past which events may well have parts in common


class TracePiece(NamedTuple):
    """A message: some events."""

    packed: bytes
    outline: bytes
    steps: int
    weight: int  # about how many bytes the objects in it take once unpacked


def pack(events: list[Event], weight: int = 0) -> TracePiece:
    outline, steps = _outline(events)
    shares = weight > _SHARED
    return TracePiece(_packed(events, shares), _packed(outline, shares), steps, weight)


def unpack(data: bytes) -> list[Event]:
    events: list[Event] = pickle.loads(zlib.decompress(data))
    return events


def _packed(events: list[Event], shares: bool) -> bytes:
    """Looking for what they have in common takes as long as all the rest."""
    pickler = pickle.Pickler(file := io.BytesIO(), protocol=5)
    pickler.fast = not shares
    pickler.dump(events)
    return zlib.compress(file.getbuffer(), 1)


def _outline(events: list[Event]) -> tuple[list[Event], int]:
    """Gives the number of steps too. Of the reads, it keeps those that may wrap round."""
    outline: list[Event] = []
    steps = gap = place = 0
    for event in events:
        if type(event) is int:
            gap += 1
            place = event
            continue
        code = event[0]
        if code == SET:
            if type(event[2]) is not bytes:
                continue
        elif code == READ2:
            if event[2] >= 0 and event[3] >= 0:
                continue
        elif code == READ:
            key = event[2]
            if type(key) is tuple:
                if (
                    len(key) != 2
                    or type(key[0]) is not int
                    or type(key[1]) is not int
                    or (key[0] >= 0 and key[1] >= 0)
                ):
                    continue
            elif type(key) is not int or key >= 0:
                continue
        if gap:
            outline.append((SKIP, gap, place))
            steps, gap = steps + gap, 0
        outline.append(event)
    if gap:
        outline.append((SKIP, gap, place))
    return outline, steps + gap
