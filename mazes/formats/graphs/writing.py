"""Write a graph: as data in JSON, DOT or GraphML, or as a picture."""

from collections.abc import Iterator
from typing import BinaryIO

from mazes.core.errors import MazeError
from mazes.core.graph import Graph, network_of
from mazes.core.grid import cell_name
from mazes.formats import text_file
from mazes.formats.graphs import own, standard
from mazes.making.recipe import describe
from mazes.render.text import clean
from mazes.running.solution import GraphSolution
from mazes.system import progress


def write(
    graph: Graph,
    file: BinaryIO,
    solution: GraphSolution | None,
    format: str,
    theme: str | None = None,
) -> None:
    """With no theme, a picture is for white paper."""
    if solution and format in ("dot", "graphml"):
        progress.remark(
            f"The format {format} holds the graph, but not the answer; json holds both."
        )
    if format == "json":
        text_file.write(file, own.lines(graph, solution))
    elif format == "dot":
        text_file.write(file, _dot(graph))
    elif format == "graphml":
        _write_graphml(graph, file)
    else:
        from mazes.render import graph_board
        from mazes.render.graphs import pictures

        still = graph_board.still(graph, solution)
        if format == "svg":
            text_file.write(file, pictures.svg(still, describe(graph), theme or "light"))
        else:
            pictures.image(still, theme or "light", 1.5, smooth=True).save(file, "PNG")


def _names(graph: Graph) -> list[str]:
    names = [clean(cell_name(vertex)) for vertex in graph.vertices]
    if len(set(names)) < len(names):
        raise MazeError("Two vertices would have the same name in this format. Save it as json.")
    return names


def _dot(graph: Graph) -> Iterator[str]:
    network = network_of(graph)
    names = ['"' + name.replace("\\", "\\\\").replace('"', '\\"') + '"' for name in _names(graph)]
    yield "digraph {" if graph.directed else "graph {"
    for at, name in enumerate(names):
        place = ' [pos="{},{}"]'.format(*network.points[at]) if network.points else ""
        yield f"  {name}{place};"
    for a, b, weight in network.edges:  # Graphviz draws a label, and takes a weight for a spring
        label = f' [label="{weight}"]' if network.weighted else ""
        yield f"  {names[a]} {'->' if graph.directed else '--'} {names[b]}{label};"
    yield "}"


def _write_graphml(graph: Graph, file: BinaryIO) -> None:
    networkx = standard.library("networkx", "graphml")
    network, names = network_of(graph), _names(graph)
    made = networkx.MultiDiGraph() if graph.directed else networkx.MultiGraph()
    made.add_nodes_from(names)
    for name, (x, y) in zip(names, network.points or (), strict=False):
        made.add_node(name, x=x, y=y)
    for number, (a, b, weight) in enumerate(network.edges):
        made.add_edge(names[a], names[b], f"e{number}", weight=weight)
    networkx.write_graphml_xml(made, file, infer_numeric_types=True)
