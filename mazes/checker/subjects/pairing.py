"""Learning how to call a reference, and then how to call a submission to match it."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from mazes.checker.options import CheckOptions
from mazes.checker.results import Case, Result
from mazes.checker.subjects.base import Subject, UserCode, function_named, script_of
from mazes.checker.subjects.compared import ComparedOnGraphs, ComparedOnMazes, compare
from mazes.checker.subjects.own_graph import named_only
from mazes.checker.subjects.parties import Party
from mazes.core.errors import Fault, MazeError
from mazes.core.graph import Graph
from mazes.core.maze import Space
from mazes.recognise.graph_forms import EdgeList
from mazes.running.conventions import as_called, probes
from mazes.running.conventions.as_called import OwnWay
from mazes.running.conventions.convention import Convention, Hints, Setting, for_our_maze
from mazes.running.conventions.functions import functions_of
from mazes.running.conventions.graphs import samples
from mazes.running.conventions.graphs.learning import GraphScript
from mazes.running.conventions.graphs.problems import GraphConvention
from mazes.running.conventions.solvers import NoConvention, learn, loaded
from mazes.running.judge import ANY_ROUTE, Problem

_LINES = 100_000  # for one probe
_MOSTLY = 0.75  # of the probes


def reference(source: UserCode, hints: Hints) -> Party:
    """Raises MazeError."""
    name = function_named(source)
    for on_graphs, uncalled in (True, False), (False, False), (True, True):
        if on_graphs and hints.are_for_a_maze:
            continue
        parties = _parties(source, name, hints, on_graphs, uncalled)
        if usable := next(filter(_is_usable, parties), None):
            return usable._replace(by_words=_answers_in_words(usable))
    cure = "Call it in that file on a small maze or graph, to show what it takes."
    raise MazeError(f"no function of it gives answers that depend on a maze or graph. {cure}")


def _parties(
    source: UserCode,
    name: str | None,
    hints: Hints,
    on_graphs: bool,
    uncalled: bool,
    right: Party | None = None,
) -> Iterator[Party]:
    """First as a solver whose answers can be read, and then just as its script calls it.

    A submission is read only if the `right` one is, and as an answer to the same problem.
    """
    script, read = script_of(source), not right or right.is_read
    if not on_graphs and name is None and script.is_for_our_maze():
        yield Party(source, for_our_maze("solve"))
    with suppress(NoConvention):
        if read and on_graphs:
            graphs = GraphScript(script, name, directed=hints.directed)
            functions = graphs.uncalled if uncalled else [] if graphs.has_cells else graphs.given
            wanted = getattr(right and right.convention, "question", None)
            for way, own, _ in graphs.learn(functions, wanted)[:1]:
                if not way.doubt:
                    yield Party(source, way, own, channel=_channel(way.readings[0].source))
        elif read and not _has_other_symbols(source, name, hints):
            for solver in learn(script, name, hints, is_likely=False)[:1]:
                if not (convention := solver.convention).doubt:
                    yield Party(source, convention, channel=_channel(convention.reading.source))
    ways = (
        as_called.ways_on_graphs(script, name, hints, uncalled)
        if on_graphs
        else as_called.ways_on_mazes(script, name, hints)
    )
    for number, guess in enumerate(ways):
        yield from _with_channel(source, guess, number)


def _has_other_symbols(source: UserCode, name: str | None, hints: Hints) -> bool:
    ways = as_called.ways_on_mazes(script_of(source), name, hints)[:1]
    return any(isinstance(way, Convention) and way.style.others for way, _ in ways)


def _channel(source: str) -> str:
    return "$returned" if source.startswith("$returned") else source


def _with_channel(source: UserCode, way: OwnWay, number: int) -> Iterator[Party]:
    """Its answer is what it returns; or else what it prints; or else its grid or graph."""
    convention = way.convention
    changed = convention.call.holder if isinstance(convention, GraphConvention) else "$grid"
    for channel in filter(None, ["$returned", "$printed", changed]):
        party = Party(source, convention, way.own, number, channel)
        replies = (party.reply(space, _LINES) for space in _probes(party)[:4])
        if any(not isinstance(it, Result) and it[0].value not in (None, []) for it in replies):
            yield party
            return


def _probes(party: Party) -> list[Space]:
    if isinstance(party.convention, GraphConvention):
        trees, _, forests, tangles = samples.probes(party.convention.call.setting)
        return [*trees[:4], *tangles, *(() if party.convention.call.setting.connected else forests)]
    return [
        probe.problems[party.convention.rule].maze
        for probe in probes.probes(party.convention.setting)
    ]


def _values(party: Party, spaces: Iterable[Space]) -> list[Any]:
    """Of the answers that it gives."""
    replies = (party.reply(space, _LINES) for space in spaces)
    return [reply[0].value for reply in replies if not isinstance(reply, Result)]


def _is_usable(party: Party) -> bool:
    """Whether it mostly answers, not always the same, and not by directions that it isn't given."""
    spaces = _probes(party)
    values = _values(party, spaces)
    varies = len(set(map(repr, values))) > 1
    if isinstance(party.convention, GraphConvention):
        setting = party.convention.call.setting
        varies |= all(type(value) is bool for value in values) and not setting.acyclic
        are_plain = all(isinstance(value, int | float | None) for value in values)
        if are_plain and not setting.directed and party.convention.call.takes(EdgeList):
            varies &= values == _values(party, _rewritten(party, turned=True))
    return varies and len(values) >= _MOSTLY * len(spaces)


def _rewritten(party: Party, turned: bool) -> Iterator[Graph]:
    """Its probes, with each edge `turned` round; or else with their vertices in another order."""
    assert isinstance(party.convention, GraphConvention)
    for graph in _probes(party):
        assert isinstance(graph, Graph)
        first, *others = graph.vertices
        vertices = graph.vertices if turned else [first, *reversed(others)]
        edges = [(b, a, weight) for a, b, weight in graph.edges] if turned else graph.edges
        yield party.convention.call.setting.graph(vertices, edges, (graph.start, graph.goal))


def _answers_in_words(party: Party) -> bool:
    """Whether it prints the same numbers with different words, as in "4 is not even"."""
    parties = party, party._replace(by_words=True)
    numbers, words = (set(map(repr, _values(it, _probes(it)))) for it in parties)
    return len(numbers) < len(words)


def subjects(source: UserCode, right: Party, options: CheckOptions) -> list[Subject]:
    """Of the ways to call it, the one that is most like the reference. Raises NoConvention."""
    ranked: list[tuple[tuple[bool, bool, int], ComparedOnGraphs | ComparedOnMazes]] = []
    for theirs in _matching(source, right, options.hints):
        with suppress(Fault):  # it can't take the reference's graphs
            if not (subject := _paired(theirs, right)):
                continue
            shared = subject.way if isinstance(subject, ComparedOnGraphs) else subject.convention
            spaces = _probes(theirs._replace(convention=shared))
            cases = [Case("", Problem(space)) for space in spaces]
            results = [compare(subject.theirs, right, case, ANY_ROUTE, _LINES) for case in cases]
            agreed = [not result.flaw or result.exception == "reference" for result in results]
            has_same_example = bool(
                theirs.own and right.own and theirs.own.edges == right.own.edges
            )
            ranked.append(((all(agreed), has_same_example, sum(agreed)), subject))
            if all(agreed) or theirs.is_read:
                break
    if not ranked:
        kind = "graph" if right.on_graphs else "maze"
        does = {"$returned": "returns", "$printed": "prints"}.get(right.channel, "leaves")
        why = f"no function of it takes a {kind} and {does} an answer, as the reference does."
        raise NoConvention(f"{why} FILE.py:FUNCTION names one.")
    (agrees, *_), best = max(ranked, key=lambda pair: pair[0])
    if not agrees and _answers_in_other_names(best.theirs, right):
        why = (
            "the reference's answers depend on how it numbers the vertices, and this file differs."
        )
        raise NoConvention(f"{why} Give it a reference that names them as it does.")
    return [best]


def _answers_in_other_names(theirs: Party, right: Party) -> bool:
    """A number in an answer may be a vertex, or may not, so it can't be translated."""
    mine, other = theirs.convention, right.convention
    if right.is_read or not isinstance(mine, GraphConvention):
        return False
    assert isinstance(other, GraphConvention)
    own, wanted = (set(it.call.setting.vertices(samples.MOST)) for it in (mine, other))
    if own == wanted or int not in map(type, wanted):
        return False
    return _values(right, _probes(right)) != _values(right, _rewritten(right, turned=False))


def _matching(source: UserCode, right: Party, hints: Hints) -> Iterator[Party]:
    """Its function of the reference's name is the one, if it has such."""
    script, wanted = script_of(source), right.convention.function
    has_it = any(it.name == wanted for it in functions_of(script, loaded(script)))
    name = function_named(source) or (wanted if has_it and not script.is_for_our_maze() else None)
    for uncalled in [False, True] if right.on_graphs else [False]:
        for party in _parties(source, name, hints, right.on_graphs, uncalled, right):
            if party.is_read or party.channel == right.channel:
                yield party._replace(by_words=right.by_words)


def _paired(theirs: Party, right: Party) -> ComparedOnGraphs | ComparedOnMazes | None:
    """With a setting that suits both, if there is one."""
    mine, other = theirs.convention, right.convention
    if isinstance(mine, GraphConvention) and isinstance(other, GraphConvention):
        own, wanted = mine.call.setting, other.call.setting
        if own.has_goal != wanted.has_goal:
            return None
        setting = wanted._replace(
            names=own.names,
            lone_vertices=own.lone_vertices and wanted.lone_vertices,
            has_start=own.has_start and wanted.has_start,
            placed=own.placed or wanted.placed,
            full=own.full or wanted.full,
            size=own.size or wanted.size,
        )
        way = mine._replace(call=mine.call._replace(setting=setting))
        both = other._replace(
            call=other.call._replace(setting=setting._replace(names=wanted.names))
        )
        example = right.own
        return ComparedOnGraphs(
            theirs.source,
            named_only(way),
            way,
            example
            and setting.graph(example.vertices, example.edges, (example.start, example.goal)),
            theirs=theirs,
            right=right._replace(convention=both),
        )
    assert isinstance(mine, Convention) and isinstance(other, Convention)
    if any(a and b and a != b for a, b in zip(mine.setting, other.setting, strict=True)):
        return None
    shared = Setting._make(a or b for a, b in zip(mine.setting, other.setting, strict=True))
    has_costs = other.style.costs and (mine.style.costs or str(mine.style.floor) == "1")
    style = mine.style._replace(others=other.style.others, costs=has_costs)
    mine = mine._replace(style=style, setting=shared, rule=other.rule)
    parties = (
        theirs._replace(convention=mine),
        right._replace(convention=other._replace(setting=shared)),
    )
    return ComparedOnMazes(theirs.source, mine, theirs=parties[0], right=parties[1])
