"""Learning how to call a reference, and then how to call a submission to match it."""

from collections.abc import Iterator
from contextlib import suppress

from mazes.checker.options import CheckOptions
from mazes.checker.parties import Party
from mazes.checker.results import Case, Result
from mazes.checker.subjects.base import Subject, UserCode, function_named, script_of
from mazes.checker.subjects.compared import ComparedOnGraphs, ComparedOnMazes, compare
from mazes.checker.subjects.own_graph import named_only
from mazes.core.errors import Fault, MazeError
from mazes.core.maze import Space
from mazes.running.conventions import as_called, probes
from mazes.running.conventions.as_called import OwnWay
from mazes.running.conventions.convention import NO_HINTS, Convention, Hints, Setting, for_our_maze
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
        if on_graphs and hints != NO_HINTS:
            continue
        parties = _parties(source, name, hints, on_graphs, uncalled)
        if usable := next(filter(_says_something, parties), None):
            return usable
    cure = "Call it in that file on a small maze or graph, to show what it takes."
    raise MazeError(f"no function of it gives answers that depend on a maze or graph. {cure}")


def _parties(
    source: UserCode,
    name: str | None,
    hints: Hints,
    on_graphs: bool,
    uncalled: bool,
    read: bool = True,
) -> Iterator[Party]:
    """First as a solver whose answers can be `read`, and then just as its script calls it."""
    script = script_of(source)
    if not on_graphs and name is None and script.is_for_our_maze():
        yield Party(source, for_our_maze("solve"))
    with suppress(NoConvention):
        if read and on_graphs:
            graphs = GraphScript(script, name)
            functions = graphs.uncalled if uncalled else [] if graphs.has_cells else graphs.given
            for way, own, _ in graphs.learn(functions, None)[:1]:
                if not way.doubt:
                    yield Party(source, way, own, channel=_channel(way.readings[0].source))
        elif read and not _has_other_symbols(source, name, hints):
            for solver in learn(script, name, hints, is_likely=False)[:1]:
                if not (convention := solver.convention).doubt:
                    yield Party(source, convention, channel=_channel(convention.reading.source))
    ways = (
        as_called.ways_on_graphs(script, name, uncalled)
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


def _says_something(party: Party) -> bool:
    """Whether it mostly answers, and not always the same."""
    replies = [party.reply(space, _LINES) for space in _probes(party)]
    values = [repr(reply[0].value) for reply in replies if not isinstance(reply, Result)]
    is_yes_or_no = set(values) <= {"True", "False"} and party.on_graphs
    return len(values) >= _MOSTLY * len(replies) and (len(set(values)) > 1 or is_yes_or_no)


def subjects(source: UserCode, right: Party, options: CheckOptions) -> list[Subject]:
    """Of the ways to call it, the one in which it agrees most. Raises NoConvention."""
    best, most = None, -1
    for theirs in _matching(source, right, options.hints):
        with suppress(Fault):  # it can't take the reference's graphs
            subject = _paired(theirs, right)
            cases = [Case("", Problem(space)) for space in _probes(subject.right)]
            results = [compare(subject.theirs, right, case, ANY_ROUTE, _LINES) for case in cases]
            agreed = sum(not result.flaw or result.exception == "reference" for result in results)
            if agreed > most:
                best, most = subject, agreed
            if agreed == len(cases) or (theirs.way is None and right.way is None):
                break
    if not best:
        kind = "graph" if right.on_graphs else "maze"
        does = {"$returned": "returns", "$printed": "prints"}.get(right.channel, "leaves")
        why = f"no function of it takes a {kind} and {does} an answer, as the reference does."
        raise NoConvention(f"{why} FILE.py:FUNCTION names one.")
    return [best]


def _matching(source: UserCode, right: Party, hints: Hints) -> Iterator[Party]:
    """Its function of the reference's name is the one, if it has such."""
    script, wanted = script_of(source), right.convention.function
    has_it = any(it.name == wanted for it in functions_of(script, loaded(script)))
    name = function_named(source) or (wanted if has_it and not script.is_for_our_maze() else None)
    is_read = right.way is None
    for uncalled in [False, True] if right.on_graphs else [False]:
        for party in _parties(source, name, hints, right.on_graphs, uncalled, is_read):
            if (
                party.way is None and _asks_the_same(party, right)
            ) or party.channel == right.channel:
                yield party


def _asks_the_same(theirs: Party, right: Party) -> bool:
    return len({getattr(party.convention, "question", None) for party in (theirs, right)}) == 1


def _paired(theirs: Party, right: Party) -> ComparedOnGraphs | ComparedOnMazes:
    """With a setting that suits both."""
    mine, other = theirs.convention, right.convention
    if isinstance(mine, GraphConvention) and isinstance(other, GraphConvention):
        own, wanted = mine.call.setting, other.call.setting
        if own.has_goal != wanted.has_goal:
            raise Fault("")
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
        return ComparedOnGraphs(
            theirs.source,
            named_only(way),
            way,
            theirs=theirs,
            right=right._replace(convention=both),
        )
    assert isinstance(mine, Convention) and isinstance(other, Convention)
    if any(a and b and a != b for a, b in zip(mine.setting, other.setting, strict=True)):
        raise Fault("")
    shared = Setting._make(a or b for a, b in zip(mine.setting, other.setting, strict=True))
    has_costs = other.style.costs and (mine.style.costs or str(mine.style.floor) == "1")
    style = mine.style._replace(others=other.style.others, costs=has_costs)
    mine = mine._replace(style=style, setting=shared, rule=other.rule)
    parties = (
        theirs._replace(convention=mine),
        right._replace(convention=other._replace(setting=shared)),
    )
    return ComparedOnMazes(theirs.source, mine, theirs=parties[0], right=parties[1])
