"""Read lines that give a vertex and then where it leads: `A: B(7), C(3)`, or `A -> B 7`."""

import re

from mazes.formats.graphs import rows as text
from mazes.formats.graphs.rows import Fields, GraphReading, is_name, number_of, unquoted
from mazes.formats.text_file import NumberedLines

_LINE = re.compile(r"([^:{]{1,200}?)\s*(<->|--?>|=>|→|:|--|–|—|\s-\s)\s*(.*)")
_HYPHENED = re.compile(r"(\w+)(-)(\w+(?:[\s:=]+[-\d.]+)?)")
_BOTH_WAYS = ("<->", "--", "–", "—", "-")
_PAIR = re.compile(r"(?<![\w\"'])[(\[]\s*([^,()\[\]]+?)\s*,\s*([^,()\[\]]+?)\s*[)\]]")
_WEIGHT = re.compile(r"\s*[(\[]\s*([^()\[\]]*?)\s*[)\]]|\s*[:=]\s*([^\s,;]+)")
_NO_ONE = ("", "-", "none", "None")


def is_one(lines: NumberedLines) -> bool:
    return 2 * sum(bool(_match(line)) for _, line in lines[:100]) > len(lines[:100])


def _match(line: str) -> re.Match[str] | None:
    return _LINE.fullmatch(line) or _HYPHENED.fullmatch(line)


def read(lines: NumberedLines) -> GraphReading | None:
    reading = GraphReading("a list of neighbours")
    parts = []
    for number, line in lines:
        if (match := _match(line)) and is_name(match[1]):
            parts.append((number, unquoted(match[1]), match[2].strip(), match[3]))
        else:
            reading.strays.append(Fields(number, [line]))
    if len(parts) > 2 and _is_title(parts):
        number, *words = parts.pop(0)
        reading.strays.append(Fields(number, list(map(str, words))))
    heads, signs = {head for _, head, _, _ in parts}, {sign for _, _, sign, _ in parts}
    both_ways = signs.intersection(_BOTH_WAYS)
    # Unless commas separate the neighbours, or a line is one edge, spaces do.
    has_commas = any("," in tail for *_, tail in parts)
    is_edges = ":" not in signs and (bool(both_ways) or len(heads) < len(parts))
    edges = []
    for number, head, sign, tail in parts:
        if re.search("->|→", tail):
            reading.errors.append(f"Line {number} has two arrows. Give each edge a line.")
        for near, given in _neighbours(tail, heads, whole=has_commas or is_edges):
            about = {} if given is None else {"weight": number_of(given)}
            if None in about.values():
                reading.errors.append(f"Line {number}: the weight {given!r} is no number. Fix it.")
            edges.append((head, near, about))
            if sign in both_ways and both_ways != signs:
                edges.append((near, head, about))
    if not edges or not all(is_name(near) for _, near, _ in edges):
        return None
    if all(number_of(head) is None and number_of(near) is not None for head, near, _ in edges):
        return None  # they are settings, such as "rows: 3"
    vertex = text.vertices_named(
        [*(part[1] for part in parts), *(edge[1] for edge in edges)], reading
    )
    written = reading.written
    written.vertices = {name: {} for name in vertex.values()}
    written.edges = [(vertex[a], vertex[b], about) for a, b, about in edges]
    if both_ways == signs or (":" not in signs and len(edges) == len(parts)):
        written.directed = both_ways != signs
    else:
        written.from_each_end = True
    reading.says_so = any(near in heads for _, near, _ in edges)
    return reading


def _is_title(parts: list[tuple[int, str, str, str]]) -> bool:
    """Whether the first line stands apart, and none of its words is in another."""
    (_, head, _, tail), *rest = parts[:200]
    elsewhere = {word for part in rest for word in re.findall(r"\w+", f"{part[1]} {part[3]}")}
    is_apart = text.stands_apart([part[0] for part in parts[:3]])
    return is_apart and elsewhere.isdisjoint(re.findall(r"\w+", f"{head} {tail}"))


def _neighbours(tail: str, heads: set[str], whole: bool) -> list[tuple[str, str | None]]:
    """Each name with its weight, if it has one. If `whole`, a name may have spaces in it."""
    tail = re.sub(r"^\[(.*)\],?$|^\{(.*)\},?$", r"\1\2", tail)
    found: list[tuple[str, str | None]] = []
    for item in re.split("[,;]", _WEIGHT.sub(r"=\1\2,", _PAIR.sub(r"\1=\2,", tail))):
        name, equals, weight = map(unquoted, item.partition("="))
        words = name.split()
        if equals or name in heads:
            found.append((name, weight if equals else None))
        elif len(words) > 1 and whole and number_of(words[-1]) is not None:
            found.append((unquoted(" ".join(words[:-1])), words[-1]))
        elif whole:
            found.append((name, None))
        else:
            for word in words:
                if number_of(word) is not None and found and number_of(found[-1][0]) is None:
                    found[-1] = found[-1][0], word
                else:
                    found.append((unquoted(word), None))
    return [pair for pair in found if pair[0] not in _NO_ONE]
