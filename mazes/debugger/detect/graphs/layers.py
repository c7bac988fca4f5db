"""Guessing which variables hold a graph's vertices or edges, and what part each plays."""

import ast
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import islice, pairwise
from operator import contains
from typing import Any

from mazes.core.network import is_number
from mazes.debugger.detect.cells import Reader, is_never
from mazes.debugger.detect.detected import Layer
from mazes.debugger.detect.evidence import Evidence
from mazes.debugger.detect.graphs.clues import GraphCandidate
from mazes.debugger.detect.graphs.watching import SAMPLES, Change, Keys, parts_of
from mazes.debugger.detect.names import Name
from mazes.debugger.detect.plain import members_of
from mazes.debugger.trace.events import OWN_REPR, Address, Category, Opaque, Value, split
from mazes.debugger.trace.objects import GONE, RecordedObject
from mazes.recognise.graph_forms import AdjacencyMatrix

Parts = dict[Keys, Value]
_MOSTLY = 0.9
_FEW = 5  # so few costs may by chance all be the numbers of neighbours
_VERTEX = Reader((), "room", ())


class GraphLayers:
    """Guesses at the layers of one graph."""

    def __init__(self, graph: GraphCandidate, evidence: Evidence, changes: list[Change]) -> None:
        self._graph, self._evidence, self._state = graph, evidence, evidence.state
        self._size = len(graph.found.vertices)
        self._rows: set[Value] = set()  # of the layers that have been found
        self._changes: dict[Address, list[Change]] = defaultdict(list)
        for change in changes:
            self._changes[change.address].append(change)

    def guess(self, names: list[Name]) -> list[Layer]:
        groups: dict[object, list[Name]] = defaultdict(list)
        kinds = {self._state.objects[it].kind for it in self._graph.values if type(it) is bytes}
        for name in names:
            if name.holder.owner not in kinds:
                groups[name.key].append(name)
        layers, shown = list(self._attributes()), set[Value]()
        for group in sorted(groups.values(), key=self._is_the_graph):  # a layer has its own name
            values = [it for name in group for it in name.values if self._may_be_layer(it)]
            is_second_name = self._is_the_graph(group) or all(map(self._is_parameter, group))
            is_lent = set(values) <= shown and is_second_name
            if values and not is_lent and (layer := self._of_values(list(dict.fromkeys(values)))):
                layer.name, layer.paths = group[0].text, tuple(name.path for name in group)
                if all(layer.name != other.name for other in layers):
                    layers.append(layer)
                    shown.update(values)
                    if layer.form in ("pairs", "groups"):
                        self._rows.update(row for it in values for row in self._rows_of(it))
        return layers

    def _rows_of(self, value: Address) -> list[Value]:
        return [row for _, row in self._state.objects[value].entries()]

    def _is_the_graph(self, group: list[Name]) -> bool:
        return group[0].text == self._graph.holder.variable

    def _is_parameter(self, name: Name) -> bool:
        return name.path.variable in self._evidence.trace.functions[name.path.function].parameters

    def _may_be_layer(self, value: Value) -> bool:
        """It changes, or is made, once the graph is whole. A matrix may be worked in itself."""
        obj, holder = self._state.object_at(value), self._graph.holder
        if not obj or not obj.category.is_container or value in self._rows:
            return False
        if value in holder.parts:
            is_matrix = isinstance(self._graph.form, AdjacencyMatrix)
            return value == holder.value and is_matrix and self._graph.is_worked_in
        history = self._evidence.history(value)
        rows = (self._evidence.changes.get(row) for _, row in islice(obj.entries(), SAMPLES))
        last = max([history.born, history.last_change, *(it.last for it in rows if it)])
        return last >= holder.whole and (self._is_by_pair(obj) or not self._is_copy(value))

    def _is_copy(self, value: Address) -> bool:
        """Of the graph, made in one go. A tree that takes every edge is made bit by bit."""
        copies = (it for it in self._graph.others if it.found.outline == self._graph.found.outline)
        if value in self._evidence.emptied or all(it.holder.value != value for it in copies):
            return False
        steps = [change.step for change in self._changes[value]] or [0]
        others = (it for it in self._graph.changes if it.address != value and not it.is_in_row)
        return not any(steps[0] < change.step < steps[-1] for change in others)

    def _of_values(self, values: list[Address]) -> Layer | None:
        objects = [self._state.objects[value] for value in values]
        changes = [change for value in values for change in self._changes[value]]
        largest = max(objects, key=lambda obj: len(obj.data))
        if self._is_by_pair(largest):
            return Layer("", "pairs", "pairs")
        if self._is_by_vertex(largest, changes):
            first = [entry for value in values for _, entry in self._evidence.history(value).first]
            first += (change.new for change in changes if change.key is GONE)
            first = first if len(first) >= min(self._size, SAMPLES) else []
            changes = [change for change in changes if change.key is not GONE]
            return self._table([(change.key, change.new) for change in changes], first, changes)
        if largest.category is not Category.DICT:
            return self._members(values, changes)
        return None

    # An entry for each vertex

    def _is_by_vertex(self, obj: RecordedObject, changes: list[Change]) -> bool:
        if obj.category is Category.DICT:
            keys = [self._graph.vertex(key) for key in obj.data if key != 0]
            return bool(obj.data) and None not in keys
        vertices = self._graph.found.vertices
        has_room = type(vertices[0]) is int and len(obj.data) > max(vertices)
        return obj.is_sequence and has_room and any(change.key is not GONE for change in changes)

    def _is_by_pair(self, obj: RecordedObject) -> bool:
        rows = [self._state.object_at(row) for _, row in islice(obj.entries(), SAMPLES)]
        if len(obj.data) not in (self._size, self._size + 1) or obj.category is Category.SET:
            return False
        if not all(
            row and row.category is obj.category and len(row.data) == len(obj.data) for row in rows
        ):
            return False
        entries = (entry for row in rows if row for _, entry in row.entries())
        return all(isinstance(entry, int | float | None) for entry in entries)

    def _attributes(self) -> Iterator[Layer]:
        """Those of the vertices, if they are objects."""
        changes: dict[str, list[Change]] = defaultdict(list)
        for address in (it for it in self._graph.values if type(it) is bytes):
            for change in self._changes[address]:
                if change.step >= self._graph.holder.whole and change.key != OWN_REPR:
                    changes[change.key].append(change)
        for name, made in changes.items():
            made.sort(key=lambda change: change.step)
            first = [*{change.address: change.old for change in reversed(made)}.values()]
            if layer := self._table([(it.address, it.new) for it in made], first, made):
                layer.name, layer.form, layer.reader = f".{name}", "attribute", Reader((name,))
                yield layer

    def _table(
        self, entries: list[tuple[Value, Value]], first: list[Value], changes: list[Change]
    ) -> Layer | None:
        blank = self._blank(first, changes)
        pairs = [(self._graph.vertex(key), entry) for key, entry in entries]
        pairs = [(vertex, entry) for vertex, entry in pairs if vertex is not None]
        filled = [pair for pair in pairs if pair[1] not in blank and not is_never(pair[1])]
        if not pairs:
            return None
        begins_as_itself = sum(
            self._graph.vertex(change.old) == self._graph.vertex(change.key) is not None
            for change in changes[:SAMPLES] + changes[-SAMPLES:]
            if change.old != change.new and change.old not in blank
        )
        role = self._role(filled, blank, bool(begins_as_itself) and len(set(first)) != 1)
        sums = map(self._is_a_sum, changes[-_FEW:] if len(filled) <= _FEW else ())
        if role == "parents" and (_are_counted(changes) or any(sums)):
            role = "numbers"
        return Layer("", role, "table", reader=_VERTEX, blank=frozenset(blank))

    def _is_a_sum(self, change: Change) -> bool:
        """Whether its line stores one, or a variable that is given one."""
        file, line = split(change.place)
        source = self._evidence.trace.sources[file]
        if not isinstance(stores := source.by_line.get(line), ast.Assign):
            return False
        name = ast.unparse(stores.value)
        assignments = (it for it in source.statements if isinstance(it, ast.Assign))
        given = (it for it in assignments if ast.unparse(it.targets[0]) == name)
        return any(isinstance(it.value, ast.BinOp) for it in (stores, *given))

    def _blank(self, first: list[Value], changes: list[Change]) -> set[Value]:
        """What stands for "not yet": the entry that it is made with, or first filled with."""
        opening = [change.new for change in changes if change.place == changes[0].place]
        comes_first = all(change.place == changes[0].place for change in changes[: len(opening)])
        is_filling = comes_first and min(self._size, SAMPLES) <= len(opening) < len(changes)
        is_filling &= not _are_counted(changes[: len(opening)])
        found: set[Value] = {None}
        for values in first, opening if is_filling else []:
            for value, times in Counter(values).most_common(1):
                is_state = value is True or (type(value) is str and values is opening)
                if times >= max(len(values) - 1, min(2, len(values))) and (
                    not is_state or value == "white"
                ):
                    found.add(value)
        return found - {GONE}

    def _role(self, filled: list[tuple[Any, Value]], blank: set[Value], is_forest: bool) -> str:
        entries = [entry for _, entry in filled]
        is_unbounded = any(is_never(value) and value is not False for value in blank)
        if not is_unbounded and (role := self._role_of_links(filled, is_forest)):
            return role
        if all(map(is_number, entries)) and (is_unbounded or set(entries) - {1}):
            return "numbers"
        return "marks" if any(isinstance(entry, str | Opaque) for entry in entries) else "visited"

    def _role_of_links(self, filled: list[tuple[Any, Value]], is_forest: bool) -> str | None:
        """Parents or groups, if each entry is a vertex, and no number that only looks like one."""
        links = [(vertex, self._graph.vertex(entry)) for vertex, entry in filled if entry != -1]
        if not links or any(other is None for _, other in links):
            return None
        if is_forest:
            return "groups"
        joined = [self._graph.joins(vertex, other) for vertex, other in links if vertex != other]
        are_numbers = type(filled[0][1]) is int
        if are_numbers and len(links) - len(joined) > 1:
            return None  # only the start would be its own parent
        if joined and sum(joined) >= _MOSTLY * len(joined):
            return "parents"
        return None if are_numbers else "groups"

    # Containers of vertices, edges or groups

    def _members(self, values: list[Address], changes: list[Change]) -> Layer | None:
        added, kept = [change for change in changes if change.key is GONE], self._kept_in(values)
        items = [change.about for change in added] + [parts_of(self._state, it) for it in kept]
        if not items:
            return None
        loses = any(value in self._evidence.emptied for value in values)
        paths = [path for path in items[0] if self._is_always_a_vertex(items, path)]
        if () not in paths and (layer := self._of_several(items, kept, loses, bool(added))):
            return layer
        if not paths:
            return None
        path = () if () in paths else max(paths, key=partial(self._leads_on, added))
        role = self._role_of_members(values, added, path, loses)
        return Layer("", role, reader=Reader(path, "room", ())) if role else None

    def _kept_in(self, values: list[Address]) -> list[Value]:
        """Some of the items that they end with, then those that they began with."""
        last: list[Value] = []
        first: list[Value] = []
        for value in values:
            obj = self._state.objects[value]
            last += islice(obj.data, SAMPLES)
            for key, item in self._evidence.history(value).first:
                first.append(key if obj.category is Category.SET else item)
        return last + first

    def _is_always_a_vertex(self, items: list[Parts], path: Keys) -> bool:
        return all(self._graph.vertex(item.get(path)) is not None for item in items)

    def _role_of_members(
        self, values: list[Address], added: list[Change], path: Keys, loses: bool
    ) -> str | None:
        """`path` leads from an item to its vertex."""
        objects = [self._state.objects[value] for value in values]
        is_queue = any(it.removed > it.newest_removed for it in map(self._evidence.history, values))
        if not path and not is_queue and self._are_routes(objects, added, loses):
            return "path"
        if loses or objects[0].category is Category.DEQUE:
            return "frontier"
        if objects[0].category is Category.SET and len(values) > 1:
            return "visited"
        if not added:
            return None  # it is only a list of the vertices, or of some neighbours
        if objects[0].is_sequence:
            return "order" if self._are_in_hand(added, path) else None
        return "visited"

    def _leads_on(self, added: list[Change], path: Keys) -> tuple[int, bool]:
        """How often this part of an item is a move. Of equals, the end of a route is taken."""
        return len(self._graph.moves_in(added, path)), path[-1:] == (-1,)

    def _are_in_hand(self, added: list[Change], path: Keys) -> bool:
        """Rather than numbers that only look like vertices."""
        is_named = type(self._graph.found.vertices[0]) is not int
        vertices = [change.about[path] for change in added]
        is_varied = 2 * len(set(vertices)) > min(len(vertices), self._size)
        return is_named or (is_varied and all(it.about[path] in it.hand.values() for it in added))

    def _are_routes(self, objects: list[RecordedObject], added: list[Change], loses: bool) -> bool:
        """Whether each vertex in them is joined to the one before."""
        if not all(obj.is_sequence for obj in objects):
            return False
        lists = [list(map(self._graph.vertex, islice(obj.data, 500))) for obj in objects]
        steps = [step for vertices in lists for step in pairwise(vertices)]
        is_every_vertex = not added and all(it == self._graph.found.vertices for it in lists)
        if not steps or (loses and len(steps) < 3) or (is_every_vertex and self._size > 3):
            return False
        return all(self._graph.joins(*step) for step in steps)

    def _of_several(
        self, items: list[Parts], kept: list[Value], loses: bool, grows: bool
    ) -> Layer | None:
        """Items that are edges, or groups of vertices."""
        fields = [path for path in items[0] if len(path) == 1 and path != (-1,)]
        keys = max(pairwise(fields), key=partial(self._as_edges, items, fields), default=None)
        grouped = self._grouped(kept)
        has_priority = loses and (2,) not in fields and type(self._graph.found.vertices[0]) is int
        may_be_edges = not has_priority and grouped != self._size
        if not (keys and may_be_edges and self._as_edges(items, fields, keys)[0]):
            are_groups = grouped and not (loses and all(type(item) is tuple for item in kept))
            return Layer("", "groups", "groups", reader=_VERTEX) if are_groups else None
        reader = Reader((), "edge", (keys[0][0], keys[1][0]))
        if loses:
            return Layer("", "frontier", reader=reader)
        return Layer("", "edges", reader=reader) if grows else None

    def _as_edges(
        self, items: list[Parts], fields: list[Keys], keys: tuple[Keys, Keys]
    ) -> tuple[bool, int]:
        """Whether these two fields are the ends of edges, and how often a third is the weight."""
        graph = self._graph
        weighted = {arc[:2]: arc.weight for arc in graph.found.arcs}
        ends = [
            (graph.vertex(item.get(keys[0])), graph.vertex(item.get(keys[1]))) for item in items
        ]
        edges = [pair for pair in ends if None not in pair and pair[0] != pair[1]]
        are_edges = 2 * len(edges) >= len(ends) and all(graph.joins(*it) for it in edges)
        weights = (weighted.get(pair, weighted.get(pair[::-1])) for pair in ends)
        rest = ([item[it] for it in fields if it in item and it not in keys] for item in items)
        return are_edges, sum(map(contains, rest, weights))

    def _grouped(self, items: list[Value]) -> int:
        """How many vertices they hold, if they are groups that share none."""
        groups = [members_of(self._state.objects, item) for item in dict.fromkeys(items)]
        members = [self._graph.vertex(member) for group in groups for member in group]
        are_groups = all(groups) and None not in members and len(set(members)) == len(members)
        return len(members) if are_groups else 0


def _are_counted(changes: list[Change]) -> bool:
    """Up or down by one, as degrees are, which by chance may all be neighbours."""
    steps = [abs(it.new - it.old) for it in changes if type(it.new) is int and type(it.old) is int]
    return len(steps) > 2 and set(steps) == {1}
