"""The ways in which a script keeps a graph. `debug` and `check` share them.

Each form can `recognise` a value, `write` one as Python, and `describe` itself. To be written, a
graph's vertices and the ends of its arcs are given as source text.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from math import inf
from typing import Any, NamedTuple

from mazes.core.graph import Graph
from mazes.core.network import Vertex, is_number
from mazes.recognise.edges import (
    HEAD,
    TAIL,
    WEIGHT,
    Arc,
    EdgeRecord,
    escaped,
    fields_of,
    is_vertex,
    records,
    source_of,
)
from mazes.recognise.graphs import WEIGHTS, WrittenEdge, WrittenGraph

_ROWS = list, tuple, set, frozenset
_STAND_IN = 99  # from here, a number that is far above the rest stands for "no edge"
_ONE_LINE = 60  # columns


class ScriptGraph(NamedTuple):
    """One way to read a value as a graph."""

    form: "GraphForm"
    vertices: list[Vertex]  # those that it lists, and then those that only its arcs name
    arcs: list[Arc]

    @property
    def is_weighted(self) -> bool:
        return any(arc.weight is not None for arc in self.arcs)

    @property
    def is_symmetric(self) -> bool:
        return Counter(self.arcs) == Counter(Arc(b, a, weight) for a, b, weight in self.arcs)

    @property
    def directed(self) -> bool | None:
        """None if it doesn't show: a list that has each edge once may mean either."""
        if isinstance(self.form, Networkx):
            return self.form.directed
        if self.is_symmetric:
            return False
        return None if isinstance(self.form, EdgeList | PairTable) else True

    @property
    def can_be_written(self) -> bool:
        """Not if its edges hold more than their ends and their weight."""
        return isinstance(self.form, AdjacencyMatrix | Networkx) or bool(self.form.record.pattern)

    @property
    def outline(self) -> frozenset[frozenset[Vertex]]:
        """The same for all the copies of a graph, whatever their weights and directions."""
        return frozenset(frozenset(arc[:2]) for arc in self.arcs)

    @property
    def oddness(self) -> float:
        """From 0 to 1: how much it has of what comes of taking weights or data for vertices."""
        pairs, ends = Counter(arc[:2] for arc in self.arcs), self.vertices
        odd = sum(times if a == b else times - 1 for (a, b), times in pairs.items())
        gaps = max(ends) - min(ends) + 1 - len(ends) if type(ends[0]) is int else 0
        return float(min(1, odd / len(self.arcs) + gaps / (gaps + len(ends)) / 2))

    def graph(self, directed: bool) -> Graph:
        edges: list[WrittenEdge] = [
            (a, b, {} if weight is None else {WEIGHT: weight}) for a, b, weight in self.arcs
        ]
        written = WrittenGraph(edges, {vertex: {} for vertex in self.vertices})
        written.from_each_end = self.directed is not None and not isinstance(self.form, Networkx)
        return written.graph(directed)

    def weighted_by(self, other: "ScriptGraph") -> "ScriptGraph":
        """With the weights of a second table, if it has none itself."""
        if self.is_weighted or self.outline != other.outline:
            return self
        weights = {(b, a): weight for a, b, weight in other.arcs}
        weights |= {(a, b): weight for a, b, weight in other.arcs}
        return self._replace(arcs=[Arc(a, b, weights[a, b]) for a, b, _ in self.arcs])


def _reading(form: "GraphForm", listed: Iterable[Vertex], arcs: list[Any]) -> Iterator[ScriptGraph]:
    """Nothing, unless every item was an arc between vertices of one type."""
    if arcs and None not in arcs:
        vertices = list(dict.fromkeys([*listed, *(end for arc in arcs for end in arc[:2])]))
        if len(vertices) > 1 and len(set(map(type, vertices))) == 1:
            yield ScriptGraph(form, vertices, arcs)


def enclosed(brackets: str, items: Iterable[str], may_break: bool = True) -> str:
    """Source for a container, with an item on each line if it is long."""
    parts = list(items)
    if brackets == "()" and len(parts) == 1:
        return f"({parts[0]},)"
    if may_break and sum(map(len, parts)) > _ONE_LINE:
        return brackets[0] + "".join(f"\n    {part}," for part in parts) + "\n" + brackets[1]
    return brackets[0] + ", ".join(parts) + brackets[1]


def container(kind: str, items: Iterable[str], may_break: bool = True) -> str:
    """Source for a container of the type with this name. A dict's items are "key: value"."""
    parts = list(items)
    brackets = {"list": "[]", "tuple": "()", "dict": "{}", "set": "{}"}.get(kind)
    if brackets and (parts or kind != "set"):
        return enclosed(brackets, parts, may_break)
    return f"{kind}({enclosed('[]', parts, may_break) if parts else ''})"


class Neighbours(NamedTuple):
    """A dict or a list that has the neighbours of each vertex.

    >>> [found] = readings({"A": [("B", 4)], "B": []})
    >>> found.form.describe()
    'a dict of lists of (to, weight)'
    >>> found.form.write(["'x'", "'y'"], [Arc("'y'", "'x'", 2)])
    "{'x': [], 'y': [('x', 2)]}"
    """

    outer: str  # "dict", "defaultdict" or "list"
    row: str  # the type of each
    record: EdgeRecord
    first: int = 0  # the first index of a list that is used
    lists_all: bool = True  # or leaves out a vertex that has no neighbours

    @classmethod
    def recognise(cls, value: Any) -> Iterator[ScriptGraph]:
        if not isinstance(value, dict | list | tuple) or not value:
            return
        rows = fields_of(value)
        used = [row for row in rows.values() if row]
        if not used or not all(isinstance(row, (*_ROWS, dict)) for row in used):
            return
        kind = "dict" if isinstance(used[0], dict) else type(used[0]).__name__
        items = {tail: _items_in(row or ()) for tail, row in rows.items()}
        every = [item for row in items.values() for item in row]
        ways = _entry_records(every[0][1]) if kind == "dict" else _neighbour_records(every)
        for record in ways:
            arcs = [record.read(item, tail) for tail, row in items.items() for item in row]
            if None not in arcs:
                yield from cls._among(value, cls("", kind, record), arcs)

    @classmethod
    def _among(cls, value: Any, form: "Neighbours", arcs: list[Any]) -> Iterator[ScriptGraph]:
        """The neighbours must be among the keys, though a dict may leave some out."""
        heads = {arc.head for arc in arcs}
        if isinstance(value, dict):
            outer = "defaultdict" if isinstance(value, defaultdict) else "dict"
            if not heads.isdisjoint(value):
                form = form._replace(outer=outer, lists_all=heads <= value.keys())
                yield from _reading(form, value, arcs)
        elif heads <= set(range(len(value))):
            used = heads | {arc.tail for arc in arcs}
            end = len(value) if 2 * max(used) >= len(value) - 2 else max(used) + 1
            for first in [0] if 0 in used else [1, 0]:
                yield from _reading(
                    form._replace(outer="list", first=first), range(first, end), arcs
                )

    def rows(self, vertices: Sequence[str], arcs: Sequence[Arc]) -> dict[str, str]:
        items: dict[str, list[str]] = {vertex: [] for vertex in vertices}
        for arc in arcs:
            items[arc.tail].append(self.record.write(arc))
        kept = {vertex: row for vertex, row in items.items() if row or self.lists_all}
        return {vertex: container(self.row, row, False) for vertex, row in kept.items()}

    def write(self, vertices: Sequence[str], arcs: Sequence[Arc]) -> str:
        rows = self.rows(vertices, arcs)
        if self.outer == "list":
            return enclosed("[]", [*[container(self.row, [])] * self.first, *rows.values()])
        source = enclosed("{}", (f"{vertex}: {row}" for vertex, row in rows.items()))
        return source if self.outer == "dict" else f"defaultdict({self.row}, {source})"

    def describe(self) -> str:
        items = "weights" if self.row == "dict" else self.record.describe()
        return f"a {self.outer} of {self.row}s of {items}"


def _items_in(row: Any) -> list[Any]:
    """Those of a dict are pairs. A set's are put in an order that is always the same."""
    if isinstance(row, dict):
        return [(key, _weight_in(entry)) for key, entry in row.items()]
    return sorted(row, key=repr) if isinstance(row, set | frozenset) else list(row)


class _Keyed(float):
    """A weight that was found under a key, as in `{"weight": 4}`."""

    key: str


def _weight_in(entry: Any) -> Any:
    if not (isinstance(entry, dict) and len(entry) == 1 and is_number(*entry.values())):
        return entry
    [(key, number)] = entry.items()
    weight = _Keyed(number)
    weight.key = key
    return weight


def _entry_records(weight: Any) -> list[EdgeRecord]:
    entry = "{weight}"
    if isinstance(weight, _Keyed):
        entry = "{{" + escaped(repr(weight.key)) + ": {weight}}}"
    return [EdgeRecord(((0, HEAD), (1, WEIGHT)), "{head}: " + entry)]


def _neighbour_records(items: list[Any]) -> list[EdgeRecord]:
    """A neighbour may be a whole edge, which says again where it starts."""
    if type(items[0]) in (int, str):
        return [EdgeRecord()]
    whole = list(records(items, (TAIL, HEAD)))
    weighted = (record for record in records(items, (HEAD,)) if record.has_weight)
    return [EdgeRecord(), *(record for record in whole if record.has_weight), *weighted]


class EdgeList(NamedTuple):
    """A list or a set of edges.

    >>> [found] = readings([(4, "A", "B"), (1, "B", "C")])
    >>> found.form.describe(), found.form.write([], [Arc("'x'", "'y'", 2)])
    ('a list of (weight, from, to)', "[(2, 'x', 'y')]")
    """

    kind: str
    record: EdgeRecord

    @classmethod
    def recognise(cls, value: Any) -> Iterator[ScriptGraph]:
        if isinstance(value, _ROWS) and value:
            items = _items_in(value)
            if all(len(fields_of(item)) == len(fields_of(items[0])) for item in items):
                for record in records(items, (TAIL, HEAD)):
                    form = cls(type(value).__name__, record)
                    yield from _reading(form, [], list(map(record.read, items)))

    def write(self, vertices: Sequence[str], arcs: Sequence[Arc]) -> str:
        return container(self.kind, map(self.record.write, arcs))

    def describe(self) -> str:
        return f"a {self.kind} of {self.record.describe()}"


class PairTable(NamedTuple):
    """A dict that has the weight of each pair of vertices.

    >>> [found] = readings({("A", "B"): 4})
    >>> found.form.write([], [Arc("'x'", "'y'", 2)])
    "{('x', 'y'): 2}"
    """

    record: EdgeRecord = EdgeRecord(
        ((0, TAIL), (1, HEAD), (2, WEIGHT)), "({tail}, {head}): {weight}"
    )

    @classmethod
    def recognise(cls, value: Any) -> Iterator[ScriptGraph]:
        if isinstance(value, dict) and all(type(key) is tuple and len(key) == 2 for key in value):
            arcs = [cls().record.read((*pair, weight)) for pair, weight in value.items()]
            yield from _reading(cls(), [], arcs)

    def write(self, vertices: Sequence[str], arcs: Sequence[Arc]) -> str:
        return enclosed("{}", map(self.record.write, arcs))

    def describe(self) -> str:
        return "a dict of weights by (from, to)"


class AdjacencyMatrix(NamedTuple):
    """A square table with an empty diagonal: lists, a numpy array, or a dict of dicts.

    A symmetric one of 0 and 1 may join each vertex to itself instead.

    >>> found = next(readings([[0, 4, None], [None, 0, 1], [2, None, 0]]))
    >>> found.form.describe(), found.form.write(["0", "1"], [Arc("0", "1", 2)])
    ('a matrix where None is no edge', '[[0, 2], [None, 0]]')
    """

    kind: str  # "list", "array" or "dict"
    gap: Any
    diagonal: Any
    edge: Any = None  # what stands for every edge, if there are no weights
    first: int = 0
    is_full: bool = False  # whether it has no gap, so that `gap` is only a guess

    @classmethod
    def recognise(cls, value: Any) -> Iterator[ScriptGraph]:
        kind = (
            "array" if hasattr(value, "tolist") else type(value).__name__.replace("tuple", "list")
        )
        table = _square(value.tolist() if kind == "array" else value)
        if not table:
            return
        keys = list(table)
        entries = {(a, b): table[a][b] for a in keys for b in keys if a != b}
        gap, diagonal = _gap_among(Counter(entries.values())), table[keys[-1]][keys[-1]]
        is_mirrored = all(entry == entries[b, a] in (0, 1) for (a, b), entry in entries.items())
        allowed = (1,) if diagonal == 1 and is_mirrored else (0, gap, None, inf)
        if any(table[key][key] not in allowed for key in keys):
            return
        joined = {pair: entry for pair, entry in entries.items() if entry not in (gap, None, inf)}
        edge = next(iter(joined.values())) if set(joined.values()) == {1} else None
        arcs = [Arc(*pair, None if edge else entry) for pair, entry in joined.items()]
        form = cls(kind, gap, diagonal, edge, 0, len(joined) == len(entries))
        if kind != "dict" and not any(0 in pair for pair in joined):
            yield from _reading(form._replace(first=1), keys[1:], arcs)
        yield from _reading(form, keys, arcs)

    def write(self, vertices: Sequence[str], arcs: Sequence[Arc]) -> str:
        keys = [*[""] * self.first, *vertices]
        entries = {(key, key): self.diagonal for key in keys}
        entries |= {(a, b): self.edge or weight for a, b, weight in arcs if a != b}
        rows = [[source_of(entries.get((a, b), self.gap)) for b in keys] for a in keys]
        if self.kind == "dict":
            named = (enclosed("{}", map("{}: {}".format, keys, row), False) for row in rows)
            return enclosed("{}", map("{}: {}".format, keys, named))
        source = enclosed("[]", (enclosed("[]", row, False) for row in rows))
        return f"numpy.array({source})" if self.kind == "array" else source

    def describe(self) -> str:
        return "a full matrix" if self.is_full else f"a matrix where {self.gap} is no edge"


def _square(value: Any) -> dict[Any, dict[Any, Any]]:
    """Its rows, if it has a number or None for every pair of its keys. Otherwise it is empty."""
    if not isinstance(value, list | tuple | dict) or len(value) < 2:
        return {}
    rows = fields_of(value)
    kinds = (dict,) if isinstance(value, dict) else (list, tuple)
    if not all(isinstance(row, kinds) and len(row) == len(rows) for row in rows.values()):
        return {}
    table = {key: fields_of(row) for key, row in rows.items()}
    if not all(is_vertex(key) and row.keys() == rows.keys() for key, row in table.items()):
        return {}
    entries = (entry for row in table.values() for entry in row.values())
    return table if all(isinstance(entry, int | float | None) for entry in entries) else {}


def _gap_among(times: Counter[Any]) -> Any:
    """Which of a matrix's entries means that there is no edge."""
    if missing := [entry for entry in times if entry in (None, inf)]:
        return missing[0]
    *rest, largest = sorted(times)
    if largest >= _STAND_IN and rest and times[largest] > 1 and largest >= 4 * rest[-1]:
        return largest
    if min(times) == -1 and times[-1] > 1 and not times[0]:
        return -1
    return next((entry for entry in times if entry == 0), 0)  # it may be False


class Networkx(NamedTuple):
    """A graph of that library. It is read by its attributes, which is all that a trace has of it.

    >>> Networkx(True, "km").write(["1", "2"], [Arc("1", "2", 5)])
    "networkx.DiGraph({1: {2: {'km': 5}}, 2: {}})"
    """

    directed: bool
    key: str | None  # of the weight

    @classmethod
    def recognise(cls, value: Any) -> Iterator[ScriptGraph]:
        held = {} if isinstance(value, dict) else fields_of(value)
        if not isinstance(rows := held.get("_adj"), dict):
            return
        edges = [(a, b, about) for a, row in rows.items() for b, about in row.items()]
        if any(isinstance(it, dict) for _, _, about in edges[:1] for it in about.values()):
            return  # it is a multigraph
        keys = [key for _, _, about in edges[:1] for key, it in about.items() if is_number(it)]
        key = next((key for key in keys if key in WEIGHTS), keys[0] if len(keys) == 1 else None)
        form, place = cls("_pred" in held, key), {vertex: at for at, vertex in enumerate(rows)}
        once = (edge for edge in edges if form.directed or place[edge[0]] <= place[edge[1]])
        yield from _reading(form, rows, [Arc(a, b, key and it.get(key, 1)) for a, b, it in once])

    def write(self, vertices: Sequence[str], arcs: Sequence[Arc]) -> str:
        entry = "{{" + (escaped(repr(self.key)) + ": {weight}" if self.key else "") + "}}"
        rows = Neighbours("dict", "dict", EdgeRecord(pattern="{head}: " + entry))
        return f"networkx.{'DiGraph' if self.directed else 'Graph'}({rows.write(vertices, arcs)})"

    def describe(self) -> str:
        return "a networkx graph"


GraphForm = Networkx | AdjacencyMatrix | Neighbours | PairTable | EdgeList
FORMS = Networkx, AdjacencyMatrix, Neighbours, PairTable, EdgeList


def readings(value: Any) -> Iterator[ScriptGraph]:
    """Each way to read a value as a graph. What is a matrix is nothing else, unless it is tiny."""
    for form in FORMS:
        found = list(form.recognise(value))
        yield from found
        if found and form is AdjacencyMatrix and (len(value) > 3 or isinstance(value, dict)):
            return


def readings_of_objects(objects: Sequence[Any]) -> Iterator[tuple[str, ScriptGraph]]:
    """Each attribute in which objects keep their neighbours. It is taken as a dict by object."""
    for name in fields_of(objects[0]):
        for found in Neighbours.recognise({obj: fields_of(obj).get(name) for obj in objects}):
            if len(found.vertices) == len(objects):
                yield name, found


def naming_attribute(objects: Sequence[Any]) -> str | None:
    """The first in which each has a text or a whole number of its own."""
    held = list(map(fields_of, objects))
    for name in held[0]:
        values = [fields.get(name) for fields in held]
        if set(map(type, values)) in ({int}, {str}) and len(set(values)) == len(values):
            return str(name)
    return None
