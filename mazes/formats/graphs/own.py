"""Our own JSON for a graph. It is node-link data, so networkx reads it too."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from mazes.core.errors import MazeError
from mazes.core.graph import Graph, network_of, set_ends_of
from mazes.recognise.graphs import is_node_link, of_value, vertex_of
from mazes.running.solution import GraphSolution, answer_in

NAME, VERSION = "mazes-graph", 1


def read(data: Mapping[str, Any], directed: bool | None, weight: str | None) -> Graph:
    version = data.get("version")
    if type(version) is int and version > VERSION:
        raise MazeError(
            f"This is version {version} of the format; we read {VERSION}. Upgrade Mazes."
        )
    if type(version) is not int or not is_node_link(data):
        raise MazeError(
            '"version", "nodes" or "edges" is missing or damaged. Save the graph again.'
        )
    graph = of_value(data).graph(directed, weight)
    if isinstance(about := data.get("graph"), Mapping) and "check" in about:
        graph.origin["check"] = about["check"]
    ends = data.get("start"), data.get("goal")
    set_ends_of(graph, *(None if end is None else vertex_of(end) for end in ends))
    return graph


def lines(graph: Graph, solution: GraphSolution | None) -> Iterator[str]:
    """A vertex or an edge on each line, so that the file can be read and compared."""
    network = network_of(graph)
    head = {"format": NAME, "version": VERSION, "directed": graph.directed}
    head |= {"multigraph": len(network.links) < len(network.edges), "graph": graph.origin}
    head |= {"start": graph.start, "goal": graph.goal} | (answer_in(solution) if solution else {})
    nodes = [{"id": vertex} for vertex in graph.vertices]
    for node, (x, y) in zip(nodes, network.points or (), strict=False):
        node |= {"x": x, "y": y}
    edges = [{"source": a, "target": b, "weight": weight} for a, b, weight in graph.edges]
    yield "{"
    yield from (f'  "{key}": {_json(value)},' for key, value in head.items())
    for key, rows, end in ("nodes", nodes, ","), ("edges", edges, ""):
        yield f'  "{key}": ['
        yield ",\n".join(f"    {_json(row)}" for row in rows)
        yield f"  ]{end}"
    yield "}"


def _json(value: object) -> str:
    return json.dumps(value, default=str)
