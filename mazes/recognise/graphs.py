"""How people write a graph as data: dicts of neighbours, lists of edges, matrices, node-link."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import repeat
from math import cos, inf, isfinite, isnan, radians
from numbers import Real
from typing import Any

from mazes.core.errors import MazeError
from mazes.core.graph import Graph, network_of
from mazes.core.grid import Point, cell_name
from mazes.core.network import Edge, Vertex, check_counts, checked_weight, is_number
from mazes.recognise.symbols import series
from mazes.system import progress

Properties = Mapping[str, Any]
WrittenEdge = tuple[Vertex, Vertex, Properties]

WEIGHTS = ("weight", "length", "cost")
_NO_WEIGHTS = {"id", "key", "penwidth", "fontsize", "arrowsize", "minlen", "color", "index"}
_END_KEYS = [("source", "target"), ("from", "to"), ("src", "dst"), ("start", "end"), ("u", "v")]
_NUMBER = re.compile(r"[-+]?(\d{1,30}\.?\d{0,40}|\.\d{1,40})(e[-+]?\d{1,3})?", re.I | re.A)
_FLAT = "x", "pos", "graphics", "position"  # without one of these, a position is in degrees
HUGE = 999  # from here, a number that is repeated in a matrix may stand for "no edge"
_NO_GRAPH = "Give a dict of neighbours, a list of edges, a square matrix or a networkx graph."


@dataclass
class WrittenGraph:
    """A graph as it was written down, before its weights and its directions are settled."""

    edges: list[WrittenEdge] = field(default_factory=list)
    vertices: dict[Vertex, Properties] = field(default_factory=dict)  # the edges may name more
    directed: bool | None = None  # if it says
    from_each_end: bool = False  # as in a matrix, where an edge that runs both ways is there twice
    about: Properties = field(default_factory=dict)

    def graph(self, directed: bool | None = None, weight: str | None = None) -> Graph:
        """The arguments overrule what it says, or what would be guessed."""
        check_counts(len(self.vertices), len(self.edges) // 2)
        edges, directed = self._with_directions(_weighted(self.edges, weight), directed)
        vertices = dict.fromkeys([*self.vertices, *(end for edge in edges for end in edge[:2])])
        graph = Graph(edges, directed=directed, vertices=vertices, positions=self._places(vertices))
        graph.origin = {key: self.about[key] for key in ("name", "seed") if self.about.get(key)}
        return graph

    def _with_directions(self, edges: list[Edge], wanted: bool | None) -> tuple[list[Edge], bool]:
        """The edges as a graph of the wanted kind has them, and whether it is directed."""
        wanted = self.directed if wanted is None else wanted
        if self.from_each_end or self.directed:  # each is one way
            once, is_symmetric = ([], False) if wanted else _merged(edges)
            is_directed = not is_symmetric if wanted is None else wanted
            return edges if is_directed else once, is_directed
        if wanted and self.directed is False:
            return edges + [(b, a, weight) for a, b, weight in edges if a != b], True
        return edges, bool(wanted)

    def _places(self, vertices: Iterable[Vertex]) -> dict[Vertex, Point] | None:
        places = {vertex: _place(self.vertices.get(vertex, {})) for vertex in vertices}
        known = {vertex: place for vertex, place in places.items() if place}
        if known and len(known) < len(places):
            progress.remark("Only some vertices have a position, so no position is used.")
        if not known or len(known) < len(places) or len(set(known.values())) < min(2, len(known)):
            return None
        said = {str(key).lower() for key in next(iter(self.vertices.values()))}
        if "4326" in str(self.about.get("crs")) or said.isdisjoint(_FLAT):
            latitude = sum(y for _, y in known.values()) / len(known)
            narrowing = cos(radians(latitude))  # of a degree east
            return {vertex: (x * narrowing, y) for vertex, (x, y) in known.items()}
        return known


def number_in(value: object) -> float | None:
    """A number, or the one that a text spells."""
    if isinstance(value, str):
        if not _NUMBER.fullmatch(value := value.strip().replace("−", "-")):
            return None
        return int(value) if value.lstrip("+-").isdigit() else float(value)
    return value if is_number(value) else None  # type: ignore[return-value]


def _weighted(edges: list[WrittenEdge], key: str | None) -> list[Edge]:
    key, found, missing = _weight_key(edges, key), [], 0
    for a, b, attributes in edges:
        given = attributes.get(key, "")
        missing += given == ""
        weight = 1 if given == "" else number_in(given)
        if weight is None or not abs(weight) < inf:
            edge = f"the edge from {cell_name(a)} to {cell_name(b)}"
            raise MazeError(f"The {key} of {edge} is {given!r:.40}, which is no number. Fix it.")
        found.append((a, b, checked_weight(weight)))
    if key and missing:
        progress.remark(f"{missing:,} of the edges have no {key}, so each of those costs 1.")
    labels = (str(attributes.get("label", "")) for *_, attributes in edges)
    if not key and (label := next((it for it in labels if re.search(r"\d", it)), None)):
        progress.remark(f"A label such as {label!r:.40} is no plain number, so each edge costs 1.")
    return found


def _weight_key(edges: list[WrittenEdge], wanted: str | None) -> str:
    """The name of the attribute that is the weight; empty if there is none."""
    keys = list(dict.fromkeys(key for _, _, attributes in edges for key in attributes))
    lowered = {str(key).lower(): key for key in keys}
    if wanted is not None:
        if wanted not in keys and wanted.lower() not in (*lowered, "none"):
            there = f"They have {series(list(map(str, keys)))}." if keys else "Drop --weight."
            raise MazeError(f"No edge has anything called {wanted!r}. {there}")
        return wanted if wanted in keys else lowered.get(wanted.lower(), "")
    if usual := [lowered[name] for name in WEIGHTS if name in lowered]:
        return usual[0]

    def is_numeric(key: str) -> bool:
        """In most edges, so that one slip is an error, and doesn't turn the weights off."""
        values = [attributes[key] for _, _, attributes in edges if key in attributes]
        return 2 * sum(number_in(value) is not None for value in values) > len(values)

    numeric = [key for name, key in lowered.items() if name not in _NO_WEIGHTS and is_numeric(key)]
    if "label" in numeric:
        return "label"
    if len(numeric) > 1:
        names = series(list(map(str, numeric)))
        raise MazeError(f"The edges have several numbers: {names}. Choose one with --weight KEY.")
    return next(iter(numeric), "")


def _merged(edges: list[Edge]) -> tuple[list[Edge], bool]:
    """The edges, with two that are opposite and equal as one; and whether all were in pairs."""
    kept, unpaired = [], Counter[Edge]()
    for a, b, weight in edges:
        if unpaired[b, a, weight]:
            unpaired[b, a, weight] -= 1
        else:
            kept.append((a, b, weight))
            unpaired[a, b, weight] += a != b
    return kept, not unpaired.total()


def _place(attributes: Properties) -> Point | None:
    said = {str(key).lower(): value for key, value in attributes.items()}
    for holder in "graphics", "position":
        if isinstance(said.get(holder), Mapping):
            said |= said[holder]
    pair = _plain(said.get("pos"))
    if "x" in said and "y" in said:
        pair = said["x"], said["y"]
    elif isinstance(pair, str):
        pair = pair.strip("!()[]").split(",")
    elif pair is None:
        east = next((said[key] for key in ("lon", "lng", "longitude") if key in said), None)
        pair = east, said.get("lat", said.get("latitude"))
    x, y, *_ = [*map(number_in, pair), None, None] if isinstance(pair, Sequence) else (None, None)
    if x is None or y is None or not (isfinite(x) and isfinite(y)):
        return None
    return x, y


def of_value(value: Any) -> WrittenGraph:
    if isinstance(value, Graph):
        places = network_of(value).points or repeat(None)
        found = WrittenGraph(list(map(_edge, value.edges)), {}, value.directed, about=value.origin)
        found.vertices = {it: {"pos": at} for it, at in zip(value.vertices, places, strict=False)}
        return found
    if hasattr(value, "is_directed") and hasattr(value, "nodes"):
        nodes, edges = dict(value.nodes(data=True)), list(value.edges(data=True))
        return WrittenGraph(edges, nodes, value.is_directed(), about=value.graph)
    if isinstance(value, Mapping):
        return _of_node_link(value) if is_node_link(value) else _of_neighbours(value)
    if isinstance(value, str | bytes) or not isinstance(value, Iterable):
        raise MazeError(f"This is no graph. {_NO_GRAPH}")
    rows = [_plain(row) for row in value]
    if is_matrix(rows):
        return of_matrix(rows, range(len(rows)), progress.remark)
    if all(map(_is_edge, rows)) and not _are_weighted_neighbours(rows):
        return WrittenGraph(list(map(_edge, rows)))
    return _of_neighbours(dict(enumerate(rows)))


def _are_weighted_neighbours(rows: list[Any]) -> bool:
    """Whether lists of two or three pairs are (vertex, weight), and not edges between pairs."""
    return all(
        isinstance(row, list)
        and isinstance(item, list | tuple)
        and len(item) == 2
        and item[0] != at
        and item[0] in range(len(rows))
        for at, row in enumerate(rows)
        for item in row
    )


def _plain(value: Any) -> Any:
    return value.tolist() if hasattr(value, "tolist") else value


def vertex_of(value: Any) -> Vertex:
    """JSON has no tuples."""
    if isinstance(value, Mapping | set) or value is None:
        raise MazeError(f"{value!r:.40} can't be a vertex. Give it a name or a number.")
    return tuple(map(vertex_of, value)) if isinstance(value, list | tuple) else value


def _attributes(value: Any) -> Properties:
    return value if isinstance(value, Mapping) else {"weight": "nothing" if value == "" else value}


def _end_keys(edge: Properties) -> tuple[str, str] | None:
    return next((keys for keys in _END_KEYS if keys[0] in edge and keys[1] in edge), None)


def _is_edge(row: Any) -> bool:
    if isinstance(row, Mapping):
        return bool(_end_keys(row.get("data") or row))
    return isinstance(row, list | tuple) and len(row) in (2, 3)


def _edge(row: Any) -> WrittenEdge:
    if not _is_edge(row):
        raise MazeError(f"{row!r:.60} is no edge. It needs a source and a target.")
    if isinstance(row, Mapping):
        rest = dict(row.get("data") or row)
        a, b = map(rest.pop, _end_keys(rest) or ())
        return vertex_of(a), vertex_of(b), rest
    return vertex_of(row[0]), vertex_of(row[1]), _attributes(row[2]) if len(row) == 3 else {}


def is_node_link(value: Properties) -> bool:
    """Whether it lists its edges under a key, rather than having a key for each vertex."""
    edges = value.get("edges", value.get("links"))
    return isinstance(edges, list) and (any(map(_is_edge, edges)) or "nodes" in value)


def _of_node_link(value: Properties) -> WrittenGraph:
    found = WrittenGraph(list(map(_edge, value.get("edges", value.get("links")))))
    nodes = value.get("nodes", value.get("vertices", value.get("n", [])))
    if type(nodes) is int:  # how many there are, counted from 0 or from 1
        check_counts(nodes, 0)
        first = int(any(nodes in edge[:2] for edge in found.edges))
        nodes = list(range(first, first + nodes))
    if isinstance(nodes, Mapping):
        found.vertices = {
            key: it if isinstance(it, Mapping) else {"pos": it} for key, it in nodes.items()
        }
    for node in nodes if isinstance(nodes, list) else ():
        about = node.get("data") or node if isinstance(node, Mapping) else {"id": node}
        key = next((key for key in ("id", "name", "label") if key in about), None)
        found.vertices[vertex_of(about[key]) if key else len(found.vertices)] = about
    found.edges = _among(found.edges, list(found.vertices))
    if not isinstance(value.get("directed", False), int):
        raise MazeError('"directed" must be true or false, with no quotes.')
    found.directed = bool(value["directed"]) if "directed" in value else None
    found.about = value["graph"] if isinstance(value.get("graph"), Mapping) else {}
    return found


def _among(edges: list[WrittenEdge], nodes: list[Vertex]) -> list[WrittenEdge]:
    """With each end as one of the nodes, if any are listed. It may spell one, or count to it."""
    ends = {end for edge in edges for end in edge[:2]}
    if not nodes or ends <= set(nodes):
        return edges
    names = {cell_name(vertex): vertex for vertex in nodes}
    if ends.isdisjoint(nodes) and ends <= set(range(len(nodes))):  # as d3 has it
        names = {str(place): vertex for place, vertex in enumerate(nodes)} | names
    if strangers := sorted(set(map(cell_name, ends)) - names.keys()):
        raise MazeError(f"An edge ends at {strangers[0]!r}, which is not among the nodes. Add it.")
    return [(names[cell_name(a)], names[cell_name(b)], about) for a, b, about in edges]


def _of_neighbours(value: Mapping[Vertex, Any]) -> WrittenGraph:
    found = WrittenGraph(vertices={vertex: {} for vertex in value}, from_each_end=True)
    is_spelled = all(isinstance(key, str) and key.isdecimal() for key in value)  # as in JSON
    for vertex, others in value.items():
        if isinstance(others, Mapping):
            pairs = [(near, _attributes(about)) for near, about in others.items()]
        elif isinstance(others, set | frozenset):
            pairs = [_neighbour(item, vertex, value) for item in sorted(others, key=repr)]
        elif isinstance(others := _plain(others), list | tuple):
            pairs = [_neighbour(item, vertex, value) for item in others]
        elif others is None:
            pairs = []
        else:
            raise MazeError(f"The neighbours of {vertex!r} can't be {others!r:.40}. {_NO_GRAPH}")
        for near, about in pairs:
            found.edges.append((vertex, str(near) if is_spelled else near, about))
    return found


def _neighbour(item: Any, of: Vertex, keys: Mapping[Vertex, Any]) -> tuple[Vertex, Properties]:
    """An item in a list of neighbours: a vertex, or a vertex with a weight on either side."""
    if isinstance(item, Mapping):
        key = next((key for key in ("to", "target", "node", "id") if key in item), None)
        return vertex_of(item[key] if key else item), {k: it for k, it in item.items() if k != key}
    if not isinstance(item, list | tuple) or len(item) != 2:
        return vertex_of(item), {}
    near, weight = item
    if isinstance(of, tuple) and not any(isinstance(part, list | tuple) for part in item):
        return vertex_of(item), {}
    if isinstance(near, int | float) and isinstance(weight, str | tuple) and weight in keys:
        near, weight = weight, near
    return vertex_of(near), _attributes(weight)


def is_matrix(rows: Sequence[Any]) -> bool:
    """Two or three rows could be edges too. They are a matrix if they are lists, with no loop."""
    if not all(isinstance(row, list | tuple) and len(row) == len(rows) for row in rows):
        return False
    if not all(isinstance(entry, Real | None) for row in rows for entry in row):
        return False
    is_blank = (isinstance(row, list) and _is_gap(row[at]) for at, row in enumerate(rows))
    return len(rows) not in (2, 3) or all(is_blank)


def _is_gap(entry: float | None) -> bool:
    return not entry or entry == inf or (isinstance(entry, float) and isnan(entry))


def of_matrix(
    rows: Sequence[Sequence[Any]], names: Sequence[Vertex], remark: Callable[[str], None]
) -> WrittenGraph:
    """Each entry is a number or None."""
    times = Counter(entry for row in rows for entry in row if not _is_gap(entry))
    none: set[float] = set()
    *rest, largest = sorted(times) or [0]
    if largest >= HUGE and times[largest] > 1 and rest and largest >= 10 * rest[-1]:
        none.add(largest)
    elif times[-1] > 1 and min(times) == -1 and times.total() >= len(rows) * (len(rows) - 1):
        none.add(-1)
    for entry in none:
        remark(f"Took {entry:g} in the matrix for no edge.")
    edges: list[WrittenEdge] = [
        (a, b, {"weight": +entry})
        for a, row in zip(names, rows, strict=True)
        for b, entry in zip(names, row, strict=True)
        if not (_is_gap(entry) or entry in none)
    ]
    return WrittenGraph(edges, {name: {} for name in names}, from_each_end=True)
