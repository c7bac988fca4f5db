"""Finding the way to call a submission that matches the reference."""

from collections.abc import Iterator
from contextlib import suppress

from mazes.checker.options import CheckOptions
from mazes.checker.results import Case
from mazes.checker.subjects.base import Subject, UserCode, function_named, script_of
from mazes.checker.subjects.compared import ComparedOnGraphs, ComparedOnMazes, compare
from mazes.checker.subjects.own_graph import named_only
from mazes.checker.subjects.parties import Party
from mazes.checker.subjects.references import PROBE_LINES, depends_on_names, parties_in, probes_for
from mazes.core.errors import Fault
from mazes.running.conventions.convention import Convention, Hints, Setting
from mazes.running.conventions.functions import functions_of
from mazes.running.conventions.graphs import samples
from mazes.running.conventions.graphs.problems import GraphConvention
from mazes.running.conventions.solvers import NoConvention, loaded
from mazes.running.judge import ANY_ROUTE, Problem


def subjects(source: UserCode, right: Party, options: CheckOptions) -> list[Subject]:
    """Of the ways to call it, the one that is most like the reference. Raises NoConvention."""
    ranked: list[tuple[tuple[bool, bool, int], ComparedOnGraphs | ComparedOnMazes]] = []
    for theirs in _matching(source, right, options.hints):
        with suppress(Fault):  # it can't take the reference's graphs
            if not (subject := _paired(theirs, right)):
                continue
            shared = subject.way if isinstance(subject, ComparedOnGraphs) else subject.convention
            spaces = probes_for(theirs._replace(convention=shared))
            cases = [Case("", Problem(space)) for space in spaces]
            results = [
                compare(subject.theirs, right, case, ANY_ROUTE, PROBE_LINES) for case in cases
            ]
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
    return own != wanted and int in map(type, wanted) and depends_on_names(right)


def _matching(source: UserCode, right: Party, hints: Hints) -> Iterator[Party]:
    """Its function of the reference's name is the one, if it has such."""
    script, wanted = script_of(source), right.convention.function
    has_it = any(it.name == wanted for it in functions_of(script, loaded(script)))
    name = function_named(source) or (wanted if has_it and not script.is_for_our_maze() else None)
    for uncalled in [False, True] if right.on_graphs else [False]:
        for party in parties_in(source, name, hints, right.on_graphs, uncalled, right):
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
        way = mine.within(setting)
        both = other.within(setting._replace(names=wanted.names))
        if example := right.own:
            ends = example.start, example.goal
            example = setting.graph(example.vertices, example.edges, ends)
        return ComparedOnGraphs(
            theirs.source,
            named_only(way),
            way,
            example,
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
