"""Read lines that give a vertex and then where it leads: `A: B(7), C(3)`, or `A -> B 7`."""

import re
from typing import NamedTuple

from mazes.formats.graphs.rows import (
    Fields,
    GraphReading,
    bad_weight,
    is_name,
    number_of,
    stands_apart,
    unquoted,
    vertices_named,
)
from mazes.formats.text_file import NumberedLines
from mazes.recognise.graphs import Properties

_LINE = re.compile(r"([^:{]{1,200}?)\s*(<->|--?>|=>|→|:|--|–|—|\s-\s)\s*(.*)")
_HYPHENED = re.compile(r"(\w+)(-)(\w+(?:[\s:=]+[-\d.]+)?)")
_BOTH_WAYS = {"<->", "--", "–", "—", "-"}
_PAIR = re.compile(r"(?<![\w\"'])[(\[]\s*([^,()\[\]]+?)\s*,\s*([^,()\[\]]+?)\s*[)\]]")
_WEIGHT = re.compile(r"\s*[(\[]\s*([^()\[\]]*?)\s*[)\]]|\s*[:=]\s*([^\s,;]+)")
_HYPHENED_WEIGHT = re.compile(r"([^\W\d])(-)(\d+)")  # B-7. After a word, it is part of a name
_NO_ONE = ("", "-", "none", "None")


def is_one(lines: NumberedLines) -> bool:
    return 2 * sum(bool(_match(line)) for _, line in lines[:100]) > len(lines[:100])


def _match(line: str) -> re.Match[str] | None:
    return _LINE.fullmatch(line) or _HYPHENED.fullmatch(line)


class _ListLine(NamedTuple):
    number: int
    head: str
    sign: str
    tail: str


def read(lines: NumberedLines) -> GraphReading | None:
    reading = GraphReading("a list of neighbours")
    parts = _parts(lines, reading)
    edges = _edges(parts, reading)
    if not edges or not all(is_name(near) for _, near, _ in edges):
        return None
    if all(number_of(head) is None and number_of(near) is not None for head, near, _ in edges):
        return None  # they are settings, such as "rows: 3"
    heads, signs = [part.head for part in parts], {part.sign for part in parts}
    vertex = vertices_named([*heads, *(near for _, near, _ in edges)], reading)
    written = reading.written
    written.vertices = {name: {} for name in vertex.values()}
    written.edges = [(vertex[a], vertex[b], about) for a, b, about in edges]
    if signs <= _BOTH_WAYS:
        written.directed = False
    elif ":" not in signs and len(edges) == len(parts):  # an arrow for each edge
        written.directed = True
    else:
        written.from_each_end = True
    reading.says_so = not set(heads).isdisjoint(near for _, near, _ in edges)
    return reading


def _parts(lines: NumberedLines, reading: GraphReading) -> list[_ListLine]:
    parts = []
    for number, line in lines:
        if (match := _match(line)) and is_name(match[1]):
            parts.append(_ListLine(number, unquoted(match[1]), match[2].strip(), match[3]))
        else:
            reading.strays.append(Fields(number, [line]))
    # A title may have a colon too. It stands apart, and none of its words is in another line.
    words = [set(re.findall(r"\w+", f"{part.head} {part.tail}")) for part in parts[:200]]
    if stands_apart([part.number for part in parts[:3]]) and all(
        map(words[0].isdisjoint, words[1:])
    ):
        title = parts.pop(0)
        reading.strays.append(Fields(title.number, list(title[1:])))
    return parts


def _edges(parts: list[_ListLine], reading: GraphReading) -> list[tuple[str, str, Properties]]:
    heads, signs = {part.head for part in parts}, {part.sign for part in parts}
    # Unless commas separate the neighbours, or each line is one edge, spaces do.
    has_commas = any("," in part.tail for part in parts)
    is_edges = ":" not in signs and (bool(signs & _BOTH_WAYS) or len(heads) < len(parts))
    edges: list[tuple[str, str, Properties]] = []
    for number, head, sign, tail in parts:
        if re.search("->|→", tail):
            reading.errors.append(f"Line {number} has two arrows. Give each edge a line.")
            continue
        for near, given in _neighbours(tail, heads, whole=has_commas or is_edges):
            about = {} if given is None else {"weight": number_of(given)}
            if given is not None and about["weight"] is None:
                reading.errors.append(bad_weight(number, given))
            edges.append((head, near, about))
            if sign in _BOTH_WAYS and not signs <= _BOTH_WAYS:  # among arrows, it is two of them
                edges.append((near, head, about))
    return edges


def _neighbours(tail: str, heads: set[str], whole: bool) -> list[tuple[str, str | None]]:
    """Each name with its weight, if it has one. If `whole`, a name may have spaces in it."""
    tail = re.sub(r"^\[(.*)\],?$|^\{(.*)\},?$", r"\1\2", tail)
    tail = re.sub(r"^\|(.*)\|\s*(.*)", r"\2=\1", tail)  # as Mermaid has it
    found: list[tuple[str, str | None]] = []
    for item in re.split("[,;]", _WEIGHT.sub(r"=\1\2,", _PAIR.sub(r"\1=\2,", tail))):
        name, equals, weight = map(unquoted, item.partition("="))
        words = name.split()
        if not (equals or name in heads) and (pair := _HYPHENED_WEIGHT.fullmatch(name)):
            name, equals, weight = pair.groups()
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
