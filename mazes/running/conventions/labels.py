"""Finding the cells and numbers in a text, each by its label: the words that stand beside it."""

import re
from functools import lru_cache
from itertools import groupby

from mazes.core.grid import Cell

NUMBER = re.compile(r"(-?\d+(?:\.\d+)?)")
_CELL = re.compile(r"[(\[]\D{0,12}?(-?\d+)\)?\s*,[^\d-]{0,12}?(-?\d+)\)?\s*[)\]]")
_BARE_CELL = re.compile(r"(-?\d+)[, ]+(-?\d+)")
_UNIT = re.compile(r" (\w+?)s?\b(?!\s*[:=])")  # the word after a number, unless it labels the next


def cells(text: str) -> list[Cell]:
    return [(int(a), int(b)) for a, b in _CELL.findall(text) or _BARE_CELL.findall(text)]


@lru_cache(64)  # each text is read in many ways
def numbers(text: str) -> list[tuple[str, float]]:
    """Those outside cells. "A path of 7 steps" gives ("a path of # step", 7)."""
    found = []
    for line in _CELL.sub("", text).splitlines():
        pieces = NUMBER.split(line)
        for before, number, after in zip(pieces[::2], pieces[1::2], pieces[2::2], strict=False):
            unit = _UNIT.match(after)
            clause = re.split(r"[,;|]", before)[-1]
            found.append((f"{_words(clause)} # {unit[1] if unit else ''}", float(number)))
    return found


@lru_cache(64)
def listings(text: str) -> list[tuple[str, list[Cell]]]:
    """Each line of several cells, and each run of like lines that have one cell."""
    found = []
    lines = (line.rpartition(":") for line in text.splitlines())
    labelled = ((_words(f"{head} {rest}"), _CELL.findall(rest)) for head, _, rest in lines)
    for (label, size), run in groupby(labelled, lambda line: (line[0], len(line[1]))):
        rows = [[(int(a), int(b)) for a, b in pairs] for _, pairs in run]
        if size == 1:
            rows = [[cell for [cell] in rows]]
        found += [(label, row) for row in rows if row]
    return found


def _words(text: str) -> str:
    return " ".join(re.findall(r"[^\W\d]+", _CELL.sub("", text).lower()))
