"""Choosing a script's graph among the candidates, and turning it into what is drawn."""

from collections import defaultdict

from mazes.core.graph import Graph, is_drawable, network_of
from mazes.debugger.detect.detected import DetectedGraph, DetectionHints, Layer
from mazes.debugger.detect.evidence import Evidence
from mazes.debugger.detect.graphs import clues
from mazes.debugger.detect.graphs.clues import GraphCandidate
from mazes.debugger.detect.graphs.holders import GraphHolder, holders_in
from mazes.debugger.detect.graphs.layers import GraphLayers
from mazes.debugger.detect.graphs.watching import ChangeSampler, HeldGraph
from mazes.debugger.detect.names import Name, values_called
from mazes.debugger.trace.events import Address
from mazes.recognise.edges import Arc
from mazes.recognise.graph_forms import Networkx, ScriptGraph
from mazes.recognise.scorer import Choice, Lead, choose, score

Peers = set[tuple[object, object]]
_NO_HOLDER = GraphHolder("graph", b"", 0, frozenset())


def find_graph(
    evidence: Evidence, names: list[Name], hints: DetectionHints
) -> tuple[DetectedGraph | None, str | None]:
    """The graph, and a sentence if there is a doubt about it or about showing none."""
    holders = holders_in(evidence, names)
    if hints.maze:
        holders = _called(hints.maze, holders, names)
    if not holders and not hints.graph:
        return None, None
    watch = ChangeSampler(evidence, holders or [_NO_HOLDER])
    candidates = [GraphCandidate(reading, watch.changes) for reading in watch.readings]
    for candidate in candidates:
        candidate.others = [other for other in candidates if other is not candidate]
    if hints.graph:
        chosen, graph = _given(hints.graph, candidates, watch)
        hints = hints._replace(
            graph=graph, directed=hints.graph.directed if chosen.is_list else None
        )
        return _drawn(chosen, watch, evidence, names, hints), None
    peers = _peers(names)
    best, doubt = _likeliest(candidates, peers, is_named=bool(hints.maze))
    if not best:
        return None, doubt
    turns = _in_turn(_plainest(best), candidates, peers)
    main, *others = (_drawn(it, watch, evidence, names, hints) for it in turns)
    if not is_drawable(main.maze):
        return None, f"{main.variable} is a graph, but it is too large to draw."
    main.others, main.doubt = others, doubt or main.doubt
    return main, main.doubt


def _called(wanted: str, holders: list[GraphHolder], names: list[Name]) -> list[GraphHolder]:
    values = set(values_called(names, wanted))
    return [it for it in holders if it.value in values or it.variable == wanted]


def _likeliest(
    candidates: list[GraphCandidate], peers: Peers, is_named: bool
) -> tuple[GraphCandidate | None, str | None]:
    """With any doubt. Of two values that tie, neither is taken, unless the user has named them."""

    def is_no_rival(best: GraphCandidate, other: GraphCandidate) -> bool:
        return _is_copy(best, other) or (best.holder.value, other.holder.value) in peers

    if is_named:
        return choose(candidates, clues.CLUES, nothing=None, same=is_no_rival).best, None
    choice = choose(candidates, clues.CLUES, nothing=clues.NOTHING, same=is_no_rival)
    is_tie = choice.lead is Lead.NONE and not _is_same_value(choice)
    return None if is_tie else choice.best, _doubt(choice)


def _is_copy(one: GraphCandidate, other: GraphCandidate) -> bool:
    is_another = one.holder is not other.holder
    return one.found.outline == other.found.outline and (is_another or one.arcs == other.arcs)


def _is_same_value(choice: Choice[GraphCandidate]) -> bool:
    return bool(choice.best and choice.rival and choice.best.holder is choice.rival.holder)


def _plainest(best: GraphCandidate) -> GraphCandidate:
    """Of the copies of a graph, the first that shows its directions, with the weights of any."""
    copies = [it for it in best.others if _is_copy(best, it) and it.holder is not best.holder]
    chosen = min(
        [best, *copies],
        key=lambda it: (it.is_list, not isinstance(it.form, Networkx), it.holder.whole),
    )
    for copy in [best, *copies]:
        chosen.found = chosen.found.weighted_by(copy.found)
    return chosen


def _peers(names: list[Name]) -> Peers:
    """The pairs of values that one variable or attribute held in turn."""
    return {(a, b) for name in names for a in name.values for b in name.values if a != b}


def _in_turn(
    best: GraphCandidate, candidates: list[GraphCandidate], peers: Peers
) -> list[GraphCandidate]:
    """It and the other graphs that the same code works on, the first of them first."""
    found: dict[Address, GraphCandidate] = {}
    for other in sorted(candidates, key=lambda it: -score(it, clues.CLUES)):
        if (best.holder.value, other.holder.value) in peers and type(other.form) is type(best.form):
            found.setdefault(other.holder.value, other)
    others = (it for it in found.values() if set(it.found.arcs) != set(best.found.arcs))
    return sorted([best, *others], key=lambda it: it.holder.whole)


def _given(
    graph: Graph, candidates: list[GraphCandidate], watch: ChangeSampler
) -> tuple[GraphCandidate, Graph | None]:
    """The value that holds a graph of ours, and that graph unless its vertices were renamed.

    One with no edge is in no value that we know, and is drawn all the same.
    """
    arcs = [Arc(*edge) for edge in graph.edges]
    found = ScriptGraph(Networkx(graph.directed, None), list(graph.vertices), arcs)
    values = {vertex: vertex for vertex in graph.vertices}
    alike = [it for it in candidates if len(it.found.outline) == len(found.outline)]
    if same := [it for it in alike if it.found.outline == found.outline]:
        best = _plainest(same[0])
        best.found, best.values = best.found._replace(vertices=found.vertices), values | best.values
        return best, graph
    if alike:
        return _plainest(max(alike, key=lambda it: score(it, clues.CLUES))), None
    return GraphCandidate(HeldGraph(_NO_HOLDER, found, values), watch.changes), graph


def _doubt(choice: Choice[GraphCandidate]) -> str | None:
    names = [it.holder.variable for it in (choice.best, choice.rival) if it]
    if choice.lead is Lead.CLEAR:
        return None
    if len(names) == 1 and choice.best and choice.lead is Lead.SMALL:
        return f"{names[0]} may not be a graph at all. If it is one, --maze {names[0]} says so."
    if len(names) == 1:
        return f"{names[0]} may be a graph. To draw it, use --maze {names[0]}."
    assert choice.best and choice.rival
    if choice.best.holder is not choice.rival.holder:
        return f"The graph may be {' or '.join(names)}. Choose with --maze NAME."
    if choice.best.found.arcs == choice.rival.found.arcs:
        return None  # they differ only in whether 0 is a vertex, with no edge
    taken, other = choice.best.form.describe(), choice.rival.form.describe()
    return f"{names[0]} is taken for {taken}, but may be {other}."


def _drawn(
    chosen: GraphCandidate,
    watch: ChangeSampler,
    evidence: Evidence,
    names: list[Name],
    hints: DetectionHints,
) -> DetectedGraph:
    layers = GraphLayers(chosen, evidence, watch.changes).guess(names)
    directed, doubt = hints.directed, None
    if directed is None and (directed := chosen.found.directed) is None:
        directed, doubt = _direction_by_use(chosen, layers)
    graph, holder = hints.graph or chosen.found.graph(directed), chosen.holder
    numbers = network_of(graph).numbers
    detected = DetectedGraph(holder.variable, holder.value, graph, chosen.form, doubt=doubt)
    detected.rooms = {value: (numbers[it], numbers[it]) for value, it in chosen.values.items()}
    detected.layers = layers
    calls = [step for step, handed in watch.calls if handed is holder]
    first_change = min((change.step for change in chosen.changes), default=evidence.trace.steps)
    is_peer = any(handed is not holder for _, handed in watch.calls)
    begin = calls[0] if calls and (is_peer or calls[0] <= first_change) else holder.whole
    detected.begin = detected.searched = min(begin, evidence.trace.steps - 1)
    return detected


def _direction_by_use(chosen: GraphCandidate, layers: list[Layer]) -> tuple[bool, str | None]:
    """For a list that has each edge once: whether the run goes along them only one way."""
    roles = {layer.role for layer in layers}
    tables = [change for change in chosen.changes if () in change.about]
    places = {change.place for change in tables}
    moves = [
        move
        for place in places
        for move in chosen.moves_in((it for it in tables if it.place == place), ())
    ]
    onward = _copied_ways(chosen) if "pairs" in roles else {move in chosen.arcs for move in moves}
    if roles & {"groups", "edges"} or len(onward) == 2:
        return False, None
    if onward == {True}:
        return True, None
    return False, f"{chosen.holder.variable} is taken as undirected. If it is not, use --directed."


def _copied_ways(chosen: GraphCandidate) -> set[bool]:
    """If its weights are copied into a table by pairs: whether each went to its edge's head."""
    heads, tails = ({(arc[end], arc.weight) for arc in chosen.found.arcs} for end in (1, 0))
    written: dict[object, set[tuple[object, object]]] = defaultdict(set)
    for change in chosen.changes:
        written[change.place].add((change.key, change.new))
    copies = (entries for entries in written.values() if entries <= heads | tails)
    return {entry in heads for entries in copies for entry in entries}
