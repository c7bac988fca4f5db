"""Runs a function that takes its own kind of graph on any of our graphs."""

from collections.abc import Callable
from copy import copy
from typing import Any, NamedTuple

from mazes.core.errors import Fault, Flaw
from mazes.core.graph import Graph, network_of, set_ends_of
from mazes.core.maze import Space
from mazes.core.network import Vertex
from mazes.recognise.graph_forms import AdjacencyMatrix, EdgeList
from mazes.running import graph_judge as rules
from mazes.running.conventions.answers import Unreadable
from mazes.running.conventions.graphs import answers, calls, samples
from mazes.running.conventions.graphs.answers import Said
from mazes.running.conventions.graphs.problems import GraphConvention
from mazes.running.graph_judge import Claim, Question
from mazes.running.judge import Answer, Problem, judge
from mazes.running.solution import Answered
from mazes.user_code.script import Names, Script

_LARGEST_MATRIX = 1500  # vertices
_VISITS = rules.visits, rules.visits_by_level, rules.reached


class Translation(NamedTuple):
    """One of our graphs for a script, twice: to be judged on, and with the script's names."""

    ours: Graph
    theirs: Graph
    vertices: dict[Vertex, Vertex]  # ours, by theirs


def translated(convention: GraphConvention, graph: Space, as_it_is: bool = False) -> Translation:
    """Raises Fault if the function was not written for such a graph.

    Names that are texts are kept. Unless it is taken `as_it_is`, an undirected edge is listed both
    ways for a function whose list of edges is directed.
    """
    if why := _obstacle(convention, graph):
        raise Fault(f"{convention.function} {why}.", Flaw.UNUSABLE)
    assert isinstance(graph, Graph)
    setting, points = convention.call.setting, network_of(graph).points
    edges = [(a, b, weight if setting.weighted else 1) for a, b, weight in graph.edges]
    directed = graph.directed or (
        setting.directed and convention.call.takes(EdgeList) and not as_it_is
    )
    if directed and not graph.directed:
        edges += [(b, a, weight) for a, b, weight in edges]
    vertices = list(graph.vertices)
    if not setting.has_start:
        vertices.sort(key=lambda vertex: vertex != graph.start)
    names = setting.vertices(len(vertices))
    are_texts = set(map(type, [*names, *vertices])) == {str}
    if are_texts or (set(names) == set(vertices) and setting.has_start):
        names = vertices = vertices if are_texts else names

    def named(names: list[Vertex]) -> Graph:
        new = dict(zip(vertices, names, strict=True))
        positions = points and dict(zip(map(new.get, graph.vertices), points, strict=True))
        arcs = [(new[a], new[b], weight) for a, b, weight in edges]
        made = Graph(arcs, directed=directed, vertices=names, positions=positions or None)
        set_ends_of(made, new[graph.start], new.get(graph.goal))
        return made

    return Translation(named(vertices), named(names), dict(zip(names, vertices, strict=True)))


def _obstacle(convention: GraphConvention, graph: Space) -> str | None:
    if not isinstance(graph, Graph):
        return "takes a graph, and this is a maze. Give it a graph's file, or --shape graph"
    setting, question, size = convention.call.setting, convention.question, len(graph.vertices)
    call = convention.call
    needs_both_ways = question in (Question.TREE, Question.COMPONENTS) or call.takes(EdgeList)
    if graph.directed and not setting.directed and needs_both_ways:
        return "needs edges that run both ways. Use --undirected"
    if question is Question.ORDER and not graph.directed:
        return "needs edges with a direction. Use --directed"
    if question is Question.ORDER and len(rules.an_order(graph)) < size:
        return "can't be judged, as this graph has a cycle. -a toposort shows it"
    if setting.has_goal and graph.goal is None:
        return "needs a goal. Use --goal"
    if setting.size not in (0, size):
        return f"has {setting.size} vertices written in its code. Give it a graph of so many"
    if call.takes(AdjacencyMatrix) and size > _LARGEST_MATRIX:
        return f"takes a matrix, which is made only for up to {_LARGEST_MATRIX:,} vertices"
    gaps = {form.gap for form in call.forms if isinstance(form, AdjacencyMatrix)}
    if setting.weighted and (lost := gaps & {weight for *_, weight in graph.edges}):
        return f"takes {min(lost)} for no edge, but an edge of this graph weighs that"
    if network_of(graph).negative and samples.has_negative_cycle(graph):
        return "can't be judged, as this graph has a negative cycle. -a bellman-ford shows it"
    return None


def answer_of(convention: GraphConvention, said: Said, vertices: dict[Vertex, Vertex]) -> Answer:
    """With our names for the vertices. Raises Fault."""
    try:
        answer = answers.read(convention.readings, said)
    except Unreadable:
        raise Fault(f"its answer is not {convention.readings[0].words}.", Flaw.UNREADABLE) from None

    def listed(values: Any) -> list[Vertex]:
        return [vertices[vertex] for vertex in values]

    def keyed(table: Any, inner: Callable[[Any], Any] = copy) -> dict[Vertex, Any]:
        return {vertices[vertex]: inner(entry) for vertex, entry in table.items()}

    renaming: dict[rules.ClaimRule, Callable[[Any], Any]] = {
        rules.distances: keyed,
        rules.all_distances: lambda rows: keyed(rows, keyed),
        rules.routes: lambda routes: keyed(routes, listed),
        rules.tree: lambda edges: [(*listed(edge[:2]), *edge[2:]) for edge in edges],
        rules.components: lambda parts: list(map(listed, parts)),
        rules.tree_weight: float,
        rules.component_count: int,
    }
    renaming |= dict.fromkeys([rules.order, *_VISITS], listed)
    claims = (Claim(rule, renaming[rule](value)) for rule, value in answer.claims)
    return answer._replace(route=answer.route and listed(answer.route), claims=tuple(claims))


def drawable(answer: Answer, graph: Graph) -> dict[str, Any]:
    """An answer under the names that it has in a solution. What can't be drawn is left out."""
    found: dict[str, Any] = {}
    for rule, value in answer.claims:
        if rule is rules.all_distances:
            rule, value = rules.distances, {**value.get(graph.start, {}), graph.start: 0}
        if rule is rules.distances:
            found["distances"] = dict.fromkeys(graph.vertices) | {graph.start: 0} | value
        elif rule is rules.tree:
            edges = (edge[:2] for edge in value if edge[1] in graph.neighbors(edge[0]))
            found["tree"] = [(a, b, graph.cost(b, a)) for a, b in edges]
        elif rule in _VISITS:
            found["visits"] = value
        elif rule in (rules.order, rules.components):
            found[rule.__name__] = value
    return found


def right_answer(question: Question, graph: Graph) -> Answer:
    """For any problem but a route."""
    claims: dict[Question, Callable[[], Claim]] = {
        Question.TREE: lambda: Claim(rules.tree, rules.least_forest(graph)),
        Question.ORDER: lambda: Claim(rules.order, rules.an_order(graph)),
        Question.COMPONENTS: lambda: Claim(rules.components, rules.components_of(graph)),
        Question.VISITS: lambda: Claim(rules.visits, list(rules.moves_from(graph, graph.start))),
    }
    if question in claims:
        return Answer(True, claims=(claims[question](),))
    return Answer(
        True, claims=(Claim(rules.distances, rules.cheapest_from(graph, graph.start)[0]),)
    )


def as_solver(script: Script, convention: GraphConvention, title: str) -> Callable[..., Any]:
    """The function as a `solve(graph, start, goal)`. An answer that is no route is judged here.

    A vertex counts as expanded when the script first looks it up in its graph.
    """

    def solve(graph: Graph, start: Vertex, goal: Vertex) -> list[Vertex] | Answered | None:
        ours, theirs, vertices = translated(convention, graph)
        waiting = dict(vertices)

        def on_read(key: Any) -> None:
            if isinstance(key, int | str | tuple) and key in waiting:
                graph.neighbors(waiting.pop(key))

        prepare: Callable[[str, Names], None] = calls.watching(convention.call, on_read)
        outcome = calls.call(script, convention.call, theirs, prepare=prepare)
        waiting.clear()
        if outcome.error and not outcome.answered:
            raise outcome.error
        try:
            answer = answer_of(convention, Said(outcome, convention.call.setting), vertices)
        except Fault as fault:
            raise Fault(f"{title}: {fault}", fault.flaw) from None
        if convention.question is Question.ROUTE and (answer.route or not answer.found):
            return answer.route
        if (verdict := judge(Problem(ours), answer)).flaw:
            raise Fault(f"{title}: {verdict.reason}", verdict.flaw)
        return _answered(answer, ours, title)

    solve.__name__ = convention.function
    return solve


def _answered(answer: Answer, graph: Graph, title: str) -> Answered:
    """Distances give the cost of the goal too, and with parents its route."""
    fields, given = drawable(answer, graph), dict(answer.claims)
    if rules.routes in given and "distances" not in fields:
        fields = drawable(right_answer(Question.DISTANCES, graph), graph)  # as it was judged right
    if not fields:
        cure = "Use `mazes check` or `mazes debug` on it."
        raise Fault(f"{title} gives only a number, or yes or no. {cure}", Flaw.UNUSABLE)
    [(name, value)] = fields.items()
    cost = value.get(graph.goal) if name == "distances" else None
    path = given.get(rules.routes, {}).get(graph.goal) if cost is not None else None
    return Answered(name, value, path, sum(edge[2] for edge in value) if name == "tree" else cost)
