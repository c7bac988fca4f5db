"""The values of a run that may hold a graph, and the step at which each is whole."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from mazes.debugger.detect.evidence import Evidence
from mazes.debugger.detect.names import Name, name_of
from mazes.debugger.detect.plain import Instance, Objects, plain
from mazes.debugger.trace.events import Address, Category, Value
from mazes.recognise import graph_forms
from mazes.recognise.graph_forms import AdjacencyMatrix, ScriptGraph

_MOST_ROWS, _MOST_PARTS = 30_000, 1_100_000  # beyond these it could not be drawn
_MOST_HOLDERS = 40


class GraphHolder(NamedTuple):
    """A container or a networkx graph; or else all the `objects` of one class."""

    variable: str
    value: Address
    whole: int  # the step
    parts: frozenset[Address]  # it, and the containers in it
    objects: tuple[Address, ...] = ()

    def readings(self, objects: Objects) -> list[ScriptGraph]:
        """As it is in this state. A vertex that is an object is an Instance."""
        if not self.objects:
            return list(graph_forms.readings(plain(self.value, objects)))
        made = [Instance(address, objects) for address in self.objects if address in objects]
        return [found for _, found in graph_forms.readings_of_objects(made)] if made else []


def holders_in(evidence: Evidence, names: list[Name]) -> list[GraphHolder]:
    """The earliest first."""
    objects, found = evidence.state.objects, list(_classes(evidence, names))
    named = (value for name in names for value in name.values if type(value) is bytes)
    for value in dict.fromkeys(named):
        if len(found) < _MOST_HOLDERS and _may_hold_one(evidence, value):
            parts = frozenset(_parts(objects, value))
            holder = GraphHolder(str(name_of(names, value)), value, 0, parts)
            is_emptied = not parts.isdisjoint(evidence.emptied)
            if (readings := holder.readings(objects)) or is_emptied:
                is_matrix = any(isinstance(it.form, AdjacencyMatrix) for it in readings)
                found.append(holder._replace(whole=_whole(evidence, value, parts, is_matrix)))
    return sorted(found, key=lambda holder: holder.whole)


def _may_hold_one(evidence: Evidence, value: Address) -> bool:
    """A quick test: it has something nested in it, or had, and it is not huge."""
    obj = evidence.state.objects[value]
    if not obj.category.is_container:
        return obj.category is Category.OBJECT and "_adj" in obj.data
    history = evidence.history(value)
    entries = [*islice(obj.entries(), 3), *history.first[:3], *(it[:2] for it in history.added[:3])]
    if not any(isinstance(part, bytes | tuple) for entry in entries for part in entry):
        return False
    rows = map(evidence.state.object_at, (entry for _, entry in obj.entries()))
    return len(obj.data) <= _MOST_ROWS and sum(len(it.data) for it in rows if it) <= _MOST_PARTS


def _parts(objects: Objects, value: Value, depth: int = 0) -> Iterator[Address]:
    obj = objects.get(value) if type(value) is bytes else None
    if obj and depth < 4 and (obj.category.is_container or not depth):
        yield value
        for _, part in obj.entries():
            yield from _parts(objects, part, depth + 1)


def _whole(evidence: Evidence, value: Address, parts: frozenset[Address], is_matrix: bool) -> int:
    """After its last change; or before the run begins to take it apart, or to work in it."""
    built, rows = parts, parts - {value}
    if evidence.state.objects[value].kind == "defaultdict" and not rows.isdisjoint(
        evidence.changes
    ):
        built = rows  # looking up a vertex with no edges adds it
    changes = [evidence.changes[part].last for part in built if part in evidence.changes]
    made = max([evidence.history(value).born, *changes]) + 1
    spoiled = [evidence.emptied[part] for part in parts if part in evidence.emptied]
    lines = [line[value] for line in evidence.reads.values() if value in line]
    if lines and (is_matrix or _is_square(evidence, value)):
        spoiled.append(max(lines, key=lambda reads: (reads.count, -reads.first)).first)
    return min([made, *spoiled])


def _is_square(evidence: Evidence, value: Address) -> bool:
    obj = evidence.state.objects[value]
    rows = map(evidence.state.object_at, obj.data)
    return obj.is_sequence and all(row and len(row.data) == len(obj.data) for row in rows)


def _classes(evidence: Evidence, names: list[Name]) -> Iterator[GraphHolder]:
    objects, kinds = evidence.state.objects, defaultdict(list)
    for address, obj in objects.items():
        if obj.category is Category.OBJECT and obj.kind != "type":
            kinds[obj.kind].append(address)
    for kind, members in kinds.items():
        holder = GraphHolder(f"{kind} objects", members[0], 0, frozenset(), tuple(members))
        if 1 < len(members) <= _MOST_ROWS and holder.readings(objects):
            parts = frozenset(part for member in members for part in _parts(objects, member))
            rows = (evidence.changes.get(part) for part in parts.difference(members))
            whole = max((changed.last for changed in rows if changed), default=0) + 1
            collection = next(_collections(evidence, names, set(members)), None)
            if collection:
                holder = holder._replace(variable=str(name_of(names, collection)))
                parts |= {collection}
                whole = max(whole, _whole(evidence, collection, frozenset([collection]), False))
            yield holder._replace(whole=whole, parts=parts.difference(members))


def _collections(evidence: Evidence, names: list[Name], members: set[Address]) -> Iterator[Address]:
    """The containers that have all these objects."""
    for value in (value for name in names for value in name.values):
        obj = evidence.state.object_at(value)
        if obj and obj.category.is_container and len(obj.data) == len(members):
            parts = {part for entry in obj.entries() for part in entry}
            if members <= parts:
                yield value
