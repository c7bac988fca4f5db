"""Finding a list, a table or a number in what a function prints about a graph.

Lines with the same words belong together. Of a line, only its vertices and numbers are kept.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import permutations
from typing import Any, NamedTuple

from mazes.recognise.graphs import number_in

Tokens = list[Any]
_NUMBER = r"(?:(?<![\w\-)\]])-)?(?<![\w.])\d+(?:\.\d+)?(?:e[-+]?\d+)?"
_NOTHING = r"(?i:\b(?:inf(?:inity)?|none|unreachable|impossible|nil|nan)\b)|∞"
_INNERMOST = re.compile(r"[(\[{]([^()\[\]{}]*)[)\]}]")
_MOST_LABELS, _MOST_LINES, _FIELDS = 8, 2000, 4
_SPANS = (0, None), (-1, None), (0, 1), (0, -1), (1, None)  # of the lines that have a label


class PrintedView(NamedTuple):
    """`how` is run, field, column, table, pairs, rows or brackets; `at` has the places."""

    label: str
    span: tuple[int, int | None]
    how: str
    at: tuple[int, ...] = ()

    def of(self, text: str, names: tuple[str, ...]) -> Any:
        """None if no line has the label. Raises IndexError if one is too short."""
        lines = _by_label(text, names).get(self.label, [])[slice(*self.span)]
        if not lines:
            return None
        rows = [_values(line, names) for line in lines]
        run = [value for row in rows for value in row]
        match self.how:
            case "run":
                return run[self.at[0] : -1 if self.at[1:] else None]
            case "field":
                return rows[-1][self.at[0]]
            case "column":
                return [row[self.at[0]] for row in rows]
            case "table":
                return {row[self.at[0]]: row[self.at[1]] for row in rows}
            case "pairs":
                return dict(zip(run[self.at[0] :: 2], run[self.at[0] + 1 :: 2], strict=False))
            case "rows":
                return [row[self.at[0] :] for row in rows]
        return [_values(group, names) for line in lines for group in _INNERMOST.findall(line)]


def views(text: str, names: tuple[str, ...]) -> Iterator[PrintedView]:
    """The plainest first."""
    for label, lines in list(_by_label(text, names).items())[-_MOST_LABELS:]:
        width = min(_FIELDS, min(len(_values(line, names)) for line in lines))
        for span in _SPANS if len(lines) > 1 else _SPANS[:1]:
            places = [(at,) for at in range(_FIELDS)]
            ways: dict[str, Sequence[tuple[int, ...]]] = {
                "run": [*places, *((at, -1) for at in range(_FIELDS))],
                "rows": places[:2],
                "brackets": [()],
                "pairs": places[:2],
            }
            if span == _SPANS[0] and len(lines) > 1:
                ways |= {"column": places[:width], "table": [*permutations(range(width), 2)]}
            else:
                ways["field"] = [(-1,), *places[:width]]
            yield from (PrintedView(label, span, how, at) for how in ways for at in ways[how])


@lru_cache(maxsize=16)
def _tokens(names: tuple[str, ...]) -> re.Pattern[str]:
    words = [re.escape(name) for name in sorted(names, key=len, reverse=True)]
    vertices = rf"(?<![^\W\d])(?<!\d)(?:{'|'.join(words)})(?!\w|\.\d)|" if words else ""
    return re.compile(f"{vertices}{_NUMBER}|{_NOTHING}")


@lru_cache(maxsize=4096)
def _values(line: str, names: tuple[str, ...]) -> Tokens:
    return [word if word in names else number_in(word) for word in _tokens(names).findall(line)]


@lru_cache(maxsize=64)
def _by_label(text: str, names: tuple[str, ...]) -> dict[str, list[str]]:
    """A label has each word once and without a final s, so that "1 step" is like "2 steps"."""
    found: dict[str, list[str]] = {}
    for line in text.splitlines()[-_MOST_LINES:]:
        rest, tokens = _tokens(names).subn(" ", line)
        words = (word.removesuffix("s") for word in re.findall(r"[^\W\d_]{2,}", rest))
        if tokens:
            found.setdefault(" ".join(dict.fromkeys(words)), []).append(line)
    return found
