"""Learning how to call a reference. A submission's functions are found in the same way."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from mazes.checker.results import Result
from mazes.checker.subjects.base import UserCode, function_named, script_of
from mazes.checker.subjects.parties import Party
from mazes.core.errors import MazeError
from mazes.core.graph import Graph
from mazes.core.maze import Space
from mazes.recognise.graph_forms import EdgeList
from mazes.running.conventions import as_called, probes
from mazes.running.conventions.as_called import OwnWay
from mazes.running.conventions.convention import Convention, Hints, for_our_maze
from mazes.running.conventions.graphs import samples
from mazes.running.conventions.graphs.learning import GraphScript
from mazes.running.conventions.graphs.problems import GraphConvention
from mazes.running.conventions.solvers import NoConvention, learn

PROBE_LINES = 100_000  # for one probe
_MOSTLY = 0.75  # of the probes


def reference(source: UserCode, hints: Hints) -> Party:
    """Raises MazeError."""
    name = function_named(source)
    for on_graphs, uncalled in (True, False), (False, False), (True, True):
        if on_graphs and hints.are_for_a_maze:
            continue
        parties = parties_in(source, name, hints, on_graphs, uncalled)
        if usable := next(filter(_is_usable, parties), None):
            return usable._replace(by_words=_answers_in_words(usable))
    cure = "Call it in that file on a small maze or graph, to show what it takes."
    raise MazeError(f"no function of it gives answers that depend on a maze or graph. {cure}")


def parties_in(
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
        replies = (party.reply(space, PROBE_LINES) for space in probes_for(party)[:4])
        if any(not isinstance(it, Result) and it[0].value not in (None, []) for it in replies):
            yield party
            return


def probes_for(party: Party) -> list[Space]:
    if isinstance(party.convention, GraphConvention):
        trees, _, forests, tangles = samples.probes(party.convention.call.setting)
        return [*trees[:4], *tangles, *(() if party.convention.call.setting.connected else forests)]
    return [
        probe.problems[party.convention.rule].maze
        for probe in probes.probes(party.convention.setting)
    ]


def _values(party: Party, spaces: Iterable[Space]) -> list[Any]:
    """Of the answers that it gives."""
    replies = (party.reply(space, PROBE_LINES) for space in spaces)
    return [reply[0].value for reply in replies if not isinstance(reply, Result)]


def _is_usable(party: Party) -> bool:
    """Whether it mostly answers, not always the same, and not by directions that it isn't given."""
    spaces = probes_for(party)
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
    for graph in probes_for(party):
        assert isinstance(graph, Graph)
        first, *others = graph.vertices
        vertices = graph.vertices if turned else [first, *reversed(others)]
        edges = [(b, a, weight) for a, b, weight in graph.edges] if turned else graph.edges
        yield party.convention.call.setting.graph(vertices, edges, (graph.start, graph.goal))


def _answers_in_words(party: Party) -> bool:
    """Whether it prints the same numbers with different words, as in "4 is not even"."""
    parties = party, party._replace(by_words=True)
    numbers, words = (set(map(repr, _values(it, probes_for(it)))) for it in parties)
    return len(numbers) < len(words)


def depends_on_names(party: Party) -> bool:
    return _values(party, probes_for(party)) != _values(party, _rewritten(party, turned=False))
