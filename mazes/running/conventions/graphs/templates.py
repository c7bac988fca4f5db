"""Turning the call that a script made on its own graph into calls that take any graph."""

import re
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import chain, islice, product
from string import Template
from types import CodeType
from typing import Any, NamedTuple

from mazes.core.graph import Graph, set_ends_of
from mazes.core.network import Vertex, is_number
from mazes.recognise import graph_forms
from mazes.recognise.edges import Arc, Built
from mazes.recognise.graph_forms import (
    AdjacencyMatrix,
    EdgeList,
    Neighbours,
    PairTable,
    ScriptGraph,
    container,
)
from mazes.running.conventions.functions import Function
from mazes.running.conventions.graphs import samples
from mazes.running.conventions.graphs.calls import (
    OBJECTS,
    GraphCall,
    GraphHole,
    Hole,
    ObjectsHole,
    TableHole,
)
from mazes.running.conventions.graphs.own_run import FirstCall, Foreign
from mazes.running.conventions.graphs.samples import GraphSetting
from mazes.running.conventions.graphs.tables import constant, table_of
from mazes.running.graph_judge import an_order
from mazes.user_code.bytecode import names_in

_READINGS, _ROLES = 4, 12  # the most that are tried: of the graph, and of its numbers
_START = re.compile(r"(?i)start|source|src|origin|begin|root|initial|^s$")
_GOAL = re.compile(r"(?i)goal|end|target|dest|dst|finish|sink|stop|^to$|^t$")
_SIZE = re.compile(r"(?i)^(n|v|m|e)$|num|count|size|total")
_ESTIMATE = re.compile(r"(?i)^h$|^h_|heur|estim")


class Unwritable(Exception):
    """Something that the function is given belongs to its own graph, and to no other."""


class GraphGuess(NamedTuple):
    call: GraphCall
    own: Graph | None  # the script's own, with its ends


class OwnGraph(NamedTuple):
    """A graph among what a function is given. Vertices that are objects go by their names."""

    found: ScriptGraph
    objects: dict[Any, Vertex]
    attribute: str = ""  # in which those keep their neighbours


def graphs_in(first: FirstCall) -> list[OwnGraph]:
    """The likeliest first."""
    values = list(_reachable([first.this, *first.arguments.values(), *first.variables.values()]))
    kinds: dict[str, list[Built]] = {}
    for value in values:
        if isinstance(value, Built):
            kinds.setdefault(value.kind, []).append(value)
    found = [own for objects in kinds.values() if len(objects) > 1 for own in _of_objects(objects)]
    holders = [first.arguments, first.variables]
    holders += (objects[0].held for objects in kinds.values() if len(objects) == 1)
    holders += [it for holder in holders for it in holder.values() if _is_record(it)]
    for value in (value for holder in holders for value in holder.values()):
        plain = (it for it in graph_forms.readings(value) if type(it.vertices[0]) is not Built)
        found += (OwnGraph(reading, {}) for reading in plain)

    def unlikely(own: OwnGraph) -> tuple[bool, float]:
        return isinstance(own.found.form, EdgeList | PairTable), round(own.found.oddness, 1)

    return sorted(found, key=unlikely)


def _reachable(values: list[Any]) -> Iterator[Any]:
    waiting, seen = deque(values), set()
    while waiting:
        if id(value := waiting.popleft()) not in seen:
            seen.add(id(value))
            yield value
            if isinstance(value, Built):
                waiting += value.held.values()
            elif isinstance(value, dict):
                waiting += [*value, *value.values()]
            elif isinstance(value, list | tuple | set | deque):
                waiting += value


def _of_objects(objects: list[Built]) -> Iterator[OwnGraph]:
    naming = graph_forms.naming_attribute(objects)
    names = {obj: obj.held[naming] if naming else at for at, obj in enumerate(objects)}
    names = dict(sorted(names.items(), key=lambda pair: pair[1]))
    for attribute, found in graph_forms.readings_of_objects(objects):
        arcs = [Arc(names[a], names[b], weight) for a, b, weight in found.arcs]
        yield OwnGraph(ScriptGraph(found.form, list(names.values()), arcs), names, attribute)


def guesses(
    function: Function, first: FirstCall, graphs: list[OwnGraph], directed: bool | None
) -> list[GraphGuess]:
    """Raises Unwritable if there are none."""
    found: list[GraphGuess] = []
    problems = []
    for own in graphs[:_READINGS]:
        try:
            found += _CallWriter(function, first, own).guesses(directed)
        except Unwritable as problem:
            problems.append(problem)
    if not found:
        raise problems[0] if problems else Unwritable("the graph")
    return found


class _CallWriter:
    """Writes the lines of a call, given which reading of which value is the graph."""

    def __init__(self, function: Function, first: FirstCall, own: OwnGraph) -> None:
        self._function, self._first, self._objects = function, first, own.objects
        self._own = self._weighted = own.found._replace(vertices=self._all_vertices(own.found))
        self._setup: list[str] = []
        self._holes: dict[str, Hole] = {}
        self._variables: list[str] = []
        self._written: dict[int, str] = {}  # the variable of each value that has one
        self._choices: list[tuple[Any, list[str]]] = []  # a number or a name, and what it may be
        self._ends = 0  # how many arguments so far are vertices
        if own.objects:
            self._write_objects(own)

    def _all_vertices(self, found: ScriptGraph) -> list[Vertex]:
        """A list of edges may leave some out, and has them in any order."""
        if not isinstance(found.form, EdgeList | PairTable | Neighbours):
            return found.vertices
        if type(found.vertices[0]) is int and 2 * len(found.vertices) > max(found.vertices) > 0:
            return list(range(int(0 not in found.vertices), max(found.vertices) + 1))
        return found.vertices

    def guesses(self, said_directed: bool | None) -> Iterator[GraphGuess]:
        function, first = self._function, self._first
        callee = function.name
        if first.this:
            name = first.this.kind.lower()
            callee = f"{self._source(first.this, name)}.{callee.partition('.')[2]}"
        arguments = self._arguments()
        stored = names_in(function.codes, "STORE_GLOBAL")
        for name, value in first.variables.items():
            self._write_global(name, value, name in stored)
        self._replace_heuristics(callee.rpartition(".")[0])
        expression = f"{callee}({', '.join(arguments)})"
        known = self._own.directed if said_directed is None else said_directed
        directions = [False, True] if known is None else [known]
        for roles in islice(filter(self._is_possible, self._roles()), _ROLES):
            for directed in directions:
                yield (guess := self._guess(expression, roles, directed))
                size = len(self._own.vertices)
                if 2 < size < 30 and size in function.constants():  # which may be by chance
                    setting = guess.call.setting._replace(size=size)
                    yield guess._replace(call=guess.call._replace(setting=setting))

    def _roles(self) -> Iterator[tuple[str, ...]]:
        return islice(product(*(options for _, options in self._choices)), 2000)

    def _is_possible(self, roles: tuple[str, ...]) -> bool:
        """Each end is one vertex, and there is no goal without a start."""
        ends: dict[str, set[Vertex]] = {"$start": set(), "$goal": set()}
        for (value, _), role in zip(self._choices, roles, strict=True):
            ends.get(role, set()).add(value)
        starts, goals = ends.values()
        return len(starts) < 2 and len(goals) < 2 and not (starts and starts == goals)

    def _guess(self, expression: str, roles: tuple[str, ...], directed: bool) -> GraphGuess:
        filling = {f"role{at}": role for at, role in enumerate(roles)}
        lines = [_filled(line, filling) for line in (*self._setup, expression)]
        ends = {role: value for (value, _), role in zip(self._choices, roles, strict=True)}
        own = self._weighted.graph(directed)
        set_ends_of(own, ends.get("$start", self._own.vertices[0]), ends.get("$goal"))
        setting = self._setting(own, ends)
        call = GraphCall(
            self._function.name,
            tuple(lines[:-1]),
            lines[-1],
            self._holes,
            setting,
            tuple(self._variables),
        )
        return GraphGuess(call, own)

    def _setting(self, own: Graph, roles: dict[str, Any]) -> GraphSetting:
        form, weights = self._own.form, [weight for *_, weight in own.edges]
        tables = [hole for hole in self._holes.values() if isinstance(hole, TableHole)]
        is_counted = bool(tables) or not roles.keys().isdisjoint(["$n", "$less", "$more"])
        is_listed = not isinstance(form, EdgeList | PairTable) and getattr(form, "lists_all", True)
        size = len(own.vertices)
        return GraphSetting(
            tuple(self._own.vertices[: samples.MOST]),
            own.directed,
            self._weighted.is_weighted,
            negative=min(weights) < 0 and own.directed,
            fractions=any(weight % 1 for weight in weights),
            connected=samples.reaches_all(own),
            acyclic=own.directed and len(an_order(own)) == size,
            lone_vertices=is_counted or is_listed,
            full=isinstance(form, AdjacencyMatrix) and form.is_full,
            placed=any("$x" in table.entry for table in tables),
            has_start="$start" in roles,
            has_goal="$goal" in roles,
        )

    def _arguments(self) -> list[str]:
        """One that was left to its default is left so again, unless it is the graph or an end."""
        found: list[str] = []
        for at, (name, value) in enumerate(self._first.arguments.items()):
            is_default = name in self._first.defaults
            is_start = self._is_vertex(value) and not self._ends
            if is_default and not is_start and (constant(value) or isinstance(value, Foreign)):
                continue
            source = self._source(value, name, is_argument=True)
            found.append(source if at == len(found) else f"{name}={source}")
        return found

    def _write_global(self, name: str, value: Any, is_stored: bool) -> None:
        """One that is the same for every graph is left to the script, unless a call changes it."""
        if isinstance(value, Foreign):
            return
        source = self._inline(value, name)
        if source != name and (is_stored or "$" in source or not _is_atom(value)):
            self._assign(name, source, value)

    def _assign(self, name: str, source: str, value: Any) -> None:
        self._setup.append(f"{name} = {source}")
        self._variables += [name] if "." not in name else []
        if not _is_atom(value):
            self._written.setdefault(id(value), name)
        if isinstance(value, Built) and value not in self._objects and "(" in source:
            self._write_attributes(name, value)

    def _source(self, value: Any, name: str, is_argument: bool = False) -> str:
        """An expression for the value, which has a variable of its own if it is a container."""
        if id(value) in self._written or _is_atom(value) or _is_in(value, self._objects):
            return self._inline(value, name, is_argument)
        source = self._inline(value, name, is_argument)
        while name in self._variables or self._is_taken(name, value):
            name += "_"
        self._assign(name, source, value)
        return name

    def _is_taken(self, name: str, value: Any) -> bool:
        """By a global of the script's that is something else."""
        used = self._function.globals | {self._function.name.partition(".")[0]}
        return name in used and self._first.variables.get(name) is not value

    def _inline(self, value: Any, name: str, is_argument: bool = False) -> str:
        """Raises Unwritable."""
        if id(value) in self._written:
            return self._written[id(value)]
        if _is_in(value, self._objects):
            return f"{OBJECTS}[{self._choice(self._objects[value], name, is_argument, True)}]"
        if isinstance(value, Built):
            parts = (self._source(part, key) for key, part in value.arguments.items())
            return f"{value.kind}({', '.join(parts)})"
        if type(value) is int or self._is_vertex(value):
            return self._choice(value, name, is_argument)
        if isinstance(value, Foreign) and value.is_function and _ESTIMATE.search(name):
            return self._estimator()
        if type(value) is str and sorted(value) == sorted(map(str, self._own.vertices)):
            return self._hole(TableHole("list", "$vertex"))
        if source := constant(value) or self._graph(value) or self._table(value, name):
            return source
        if isinstance(value, list | set | deque) and len(value) == 1 and self._is_vertex(*value):
            return container(type(value).__name__, [self._start(*value)])
        if _is_record(value):
            parts = (f"{key!r}: {self._source(part, key)}" for key, part in value.items())
            return container("dict", parts)
        raise Unwritable(name)

    def _is_vertex(self, value: Any) -> bool:
        return type(value) is type(self._own.vertices[0]) and value in self._own.vertices

    def _choice(self, value: Any, name: str, is_argument: bool, is_object: bool = False) -> str:
        """A number or a name may be an end, count the vertices or edges, or stay as it is."""
        end = self._end_for(name, is_argument)
        if type(value) is int and not is_object:
            options = self._roles_of_number(value, name, is_argument)
        else:
            options = [end] if is_argument or end == "$goal" else [end, "$goal"]
        if is_argument and options[0] == end:
            self._ends += 1
        if options == [str(constant(value))]:
            return options[0]
        self._choices.append((value, options))
        return f"$role{len(self._choices) - 1}"

    def _end_for(self, name: str, is_argument: bool) -> str:
        """By its name; or else the first argument that is an end is the start."""
        if _START.search(name):
            return "$start"
        return "$goal" if _GOAL.search(name) or (is_argument and self._ends) else "$start"

    def _roles_of_number(self, number: int, name: str, is_argument: bool) -> list[str]:
        """What it may stand for, the likeliest first."""
        sizes, is_vertex = self._counted_by(number, name), self._is_vertex(number)
        end, same = self._end_for(name, is_argument), str(constant(number))
        if sizes and (_SIZE.search(name) or not is_vertex):
            return sizes if is_argument else [*sizes, same]
        if not is_vertex or (is_argument and self._ends == 2):
            return [same]
        if is_argument and _GOAL.search(name):
            return [end]
        if is_argument or _START.search(name) or _GOAL.search(name):
            return [end, *(size for size in sizes if size != "$less")]
        return [*sizes, same]

    def _counted_by(self, value: int, name: str) -> list[str]:
        """The counts that it is equal to. An `n` is not taken for the edges if it needn't be."""
        size, edges = len(self._own.vertices), len(self._own.graph(bool(self._own.directed)).edges)
        counts = {"$n": size, "$more": size + 1, "$less": size - 1, "$m": edges}
        found = [role for role, number in counts.items() if number == value]
        return found[:1] if name.lower() in ("n", "v") else found

    def _start(self, vertex: Vertex) -> str:
        self._choices.append((vertex, ["$start"]))
        return "$start"

    def _hole(self, hole: Hole) -> str:
        self._holes[name := f"hole{len(self._holes)}"] = hole
        return f"${name}"

    def _graph(self, value: Any) -> str | None:
        """The graph, or a copy of it in any form, which may be turned round."""
        own = self._own
        copies = [it for it in graph_forms.readings(value) if it.outline == own.outline]
        if not copies or self._objects:
            return None
        copy = next((it for it in copies if it.form == own.form), copies[0])
        if not copy.can_be_written:
            return None
        self._weighted = self._weighted.weighted_by(copy)
        pairs = {arc[:2] for arc in own.arcs}
        is_reversed = not any(arc[:2] in pairs for arc in copy.arcs)
        form = copy.form
        if isinstance(form, Neighbours) and self._leaves_out_only_the_goal(value):
            form = form._replace(lists_all=True)
        return self._hole(GraphHole(form, copy.directed is not None, is_reversed))

    def _leaves_out_only_the_goal(self, rows: Any) -> bool:
        """A search ends there, so that doesn't show that it can do without a vertex's row."""
        ends = list(filter(self._is_vertex, self._first.arguments.values()))
        missing = [vertex for vertex in self._own.vertices if vertex not in rows]
        return type(rows) is dict and len(ends) > 1 and len(missing) == 1 and missing[0] in ends

    def _table(self, value: Any, name: str) -> str | None:
        may_estimate = self._ends > 1 or bool(_ESTIMATE.search(name)) or self._has_two_ends()
        if not (found := table_of(value, self._own, self._objects, may_estimate)):
            return None
        hole, odd = found
        if odd is not None:
            self._start(odd)
        return self._hole(hole)

    def _has_two_ends(self) -> bool:
        return sum(map(self._is_vertex, self._first.arguments.values())) > 1

    def _estimator(self) -> str:
        return f"lambda vertex, *_: {self._hole(TableHole('dict', '$estimate'))}[vertex]"

    def _write_attributes(self, name: str, built: Built) -> None:
        """Those that depend on the graph, unless the constructor was given the graph."""
        made_from = " ".join(self._setup)
        has_graph = any(
            f"${key}" in made_from and isinstance(hole, GraphHole)
            for key, hole in self._holes.items()
        )
        if has_graph and any(not _is_atom(part) and part for part in built.arguments.values()):
            return
        for key, value in built.held.items():
            if key in self._function.mentions and not isinstance(value, Foreign):
                is_given = type(value) is int and value in built.arguments.values()
                if not is_given and not (constant(value) and not _is_atom(value)):
                    source = self._inline(value, key)
                    if "$" in source or not _is_atom(value):
                        self._assign(f"{name}.{key}", source, value)

    def _write_objects(self, own: OwnGraph) -> None:
        """Each is made from its name, and from whatever all of them were made from."""
        objects, form = list(own.objects), own.found.form
        assert isinstance(form, Neighbours)
        kind, arguments = objects[0].kind, []
        for column in zip(*(obj.arguments.values() for obj in objects), strict=False):
            sources = {"[]" if isinstance(it, list) else constant(it) for it in column}
            is_name = list(column) == list(own.objects.values())
            if not is_name and (len(sources) > 1 or None in sources):
                raise Unwritable(f"what each {kind} is made from")
            arguments.append("$vertex" if is_name else str(sources.pop()))
        if not own.found.can_be_written:
            raise Unwritable(f"{kind}.{own.attribute}")
        made = TableHole("dict", f"{kind}({', '.join(arguments)})")
        self._assign(OBJECTS, self._hole(made), None)
        self._setup.append(self._hole(ObjectsHole(own.attribute, form)))
        for key in objects[0].held.keys() & self._function.mentions - {own.attribute}:
            entries = {name: obj.held.get(key) for obj, name in own.objects.items()}
            found = table_of(entries, self._own, {}, False)
            if not found or found[0].entry.startswith(("(", "[$")):
                raise Unwritable(f"{kind}.{key}")
            if found[1] is not None:
                self._setup.append(
                    f"{OBJECTS}[{self._start(found[1])}].{key} = {found[0].at_start}"
                )

    def _replace_heuristics(self, owner: str) -> None:
        """A helper that has the map written in is taken for one. Nothing else may have it."""
        for code in self._function.codes:
            if not (what := _map_in(code, self._own.vertices)):
                continue
            if code is self._function.codes[0] or not _ESTIMATE.search(code.co_name):
                raise Unwritable(f"{what} in the code of {code.co_name}")
            target = f"{owner}.{code.co_name}" if "." in code.co_qualname else code.co_name
            self._setup.append(f"{target} = {self._estimator()}")


def _map_in(code: CodeType, vertices: Sequence[Vertex]) -> str | None:
    """What this code has written in it of the script's own graph, in words."""
    tuples = [it for it in code.co_consts if type(it) is tuple]
    constants = [*code.co_consts, *chain(*tuples)]
    for vertex in vertices[1:]:
        if type(vertex) is str and vertex in constants:
            return f"the vertex {vertex!r}"
    if any(len(it) == len(vertices) > 3 and all(map(is_number, it)) for it in tuples):
        return "the table of numbers"
    return None


def _filled(line: str, roles: dict[str, str]) -> str:
    """It is still a template."""
    return Template(line.replace("$$", "$$$$")).safe_substitute(roles)


def _is_atom(value: Any) -> bool:
    return isinstance(value, int | float | str | tuple | None) and bool(constant(value))


def _is_record(value: Any) -> bool:
    """Such as `{"vertices": [...], "edges": [...]}`."""
    is_small = type(value) is dict and 1 < len(value) < 5
    return (
        is_small
        and all(type(key) is str and key.isidentifier() for key in value)
        and any("edge" in key.lower() for key in value)
    )


def _is_in(value: Any, objects: dict[Any, Vertex]) -> bool:
    return isinstance(value, Built) and value in objects
