"""Separating the reads that search a grid from those that make, print or copy it."""

from collections import Counter
from itertools import chain, pairwise
from typing import Any

from mazes.debugger.detect.cells import Pair, pair_of
from mazes.debugger.detect.evidence import Reads
from mazes.debugger.detect.walls import is_usual_wall


def search_in(lines: dict[int, Reads]) -> dict[int, Reads]:
    """The lines of the first spell of walking about in it, other than to make it."""
    keys = {place: [*filter(None, map(pair_of, reads.keys))] for place, reads in lines.items()}
    walks = {place: lines[place] for place in lines if keys[place] and not scans(keys[place])}
    spells: list[dict[int, Reads]] = []
    end = -1
    for place, reads in sorted(walks.items(), key=lambda item: item[1].first):
        if reads.first > end:
            spells.append({})
        spells[-1][place], end = reads, max(end, reads.last)
    sizes = [min(sum(reads.count for reads in spell.values()), 200) for spell in spells]
    spells = [spell for spell, size in zip(spells, sizes, strict=True) if 5 * size >= max(sizes)]
    for spell, later in pairwise(spells):
        now, then = (counts_in(next(iter(each.values())).snapshot) for each in (spell, later))
        opened = any(is_usual_wall(symbol) and then[symbol] < now[symbol] for symbol in now)
        making = is_blank(now) or (opened and then.keys() <= now.keys())
        if now == then or not making or len(then) > 6:
            return spell
    return spells[-1] if spells else {}


def scans(keys: list[Pair]) -> bool:
    """Whether they go along rows or down columns, as in making, printing or copying a grid."""
    keys = [key for key, last in zip(keys, [None, *keys], strict=False) if key != last]
    for line in keys, [key[::-1] for key in keys]:
        if (
            len(line) > 3
            and line == [(line[0][0], at) for at in range(len(line))]
            and line is not keys
        ):
            return True  # one field of each record in a table
        moves = list(pairwise(line))
        along = sum(a[0] == b[0] and a[1] < b[1] for a, b in moves)
        wraps = sum(a[0] < b[0] and a[1] > b[1] + 1 for a, b in moves)
        again = sum(b == line[0] for _, b in moves)
        if (
            along + wraps + again >= 0.95 * len(moves)
            and along > 2 * again
            and ((along >= 60 and not again) or (wraps and along > wraps))
        ):
            return True
    return False


def counts_in(snapshot: Any) -> Counter[Any]:
    if isinstance(snapshot, dict):
        return Counter(snapshot.values())
    return Counter(chain(*(row for row in snapshot or () if isinstance(row, list | tuple | str))))


def is_blank(counts: Counter[Any]) -> bool:
    rest = [times for _, times in counts.most_common()[1:]]
    return len(rest) <= 2 and sum(rest) == len(rest)
