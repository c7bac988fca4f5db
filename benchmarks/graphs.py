"""The figures for graphs: Dijkstra beside networkx's, and the wait for a first frame."""

import os
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import mazes
from benchmarks import jobs
from benchmarks.figure import Figure, in_turn, within
from benchmarks.headless import agree, faster, tenfold
from benchmarks.screens import until
from mazes.formats import text_file
from mazes.formats.graphs import standard
from mazes.lab.examples import EXAMPLES

SMALL, LARGE = 158, 500  # the side of a lattice


def _roads(side: int) -> Iterator[tuple[int, int, int]]:
    """Four fifths of a lattice's edges, with weights from 1 to 99. Its rim is whole."""
    rng = mazes.Rng(1)
    for at in range(side * side):
        y, x = divmod(at, side)
        for near, along, across in (at + 1, x, y), (at + side, y, x):
            if along < side - 1 and (across in (0, side - 1) or rng.random() < 0.801):
                yield at, near, rng.randrange(1, 100)


def ours(side: int) -> jobs.Job:
    graph = mazes.Graph(_roads(side), vertices=range(side * side))
    return lambda: mazes.solve(graph, "dijkstra", start=0, goal=side * side - 1), lambda it: it.cost


def theirs(side: int) -> jobs.Job:
    import networkx

    graph = networkx.empty_graph(side * side)
    graph.add_weighted_edges_from(_roads(side))
    return lambda: networkx.dijkstra_path_length(graph, 0, side * side - 1), int


def _first_frame(path: Path) -> float:
    """Less what networkx or pydot takes to load and to read it, which is measured apart."""
    waited = until(b"steps/s", "maze.py", str(path))
    format = standard.format_of(text_file.decode(path.read_bytes()))
    return waited - (jobs.run(_library_reading, path, format).answer if format else 0)


def _library_reading(path: Path, format: str) -> jobs.Job:
    def read() -> float:
        text, began = path.read_text(encoding="utf-8"), perf_counter()
        if format == "dot":
            standard.library("pydot", format).graph_from_dot_data(text)
        elif format != "dimacs":
            getattr(standard.library("networkx", format), f"parse_{format}")(text)
        return perf_counter() - began

    return read, float


def _samples(folder: Path) -> list[Path]:
    """The files that GRAPH_SAMPLES lists; or else our examples, with no positions to help."""
    if named := os.environ.get("GRAPH_SAMPLES"):
        rows = (Path(named) / "expected.tsv").read_text().splitlines()[1:]
        return [Path(named) / row.split("\t")[0] for row in rows]
    graphs = {example.name: example._replace(places="").graph() for example in EXAMPLES}
    graphs["A thousand points"] = mazes.generate(shape="graph", width=1000, seed=1)
    for name, graph in graphs.items():
        mazes.save(graph, folder / f"{name}.json")
    return sorted(folder.iterdir())


def figures() -> Iterator[Figure]:
    runs = ((ours, LARGE), (theirs, LARGE), (ours, SMALL))
    large, peer, small = in_turn(*(partial(jobs.run, *run) for run in runs))
    agree(large.answer, peer.answer)
    yield faster("dijkstra on 250,000 vertices: faster than networkx", large, peer, 1.2)
    behind = f"{large.peak:.0f} MB against {peer.peak:.0f} MB"
    yield Figure("  memory: against networkx", large.peak / peer.peak, "x", None, 1, behind)
    yield from tenfold("dijkstra on a graph", small, large, (LARGE / SMALL) ** 2)
    with TemporaryDirectory() as folder:
        paths = _samples(Path(folder))
        starts = partial(until, b"Save", "maze.py"), *(partial(_first_frame, it) for it in paths)
        menu, *waits = in_turn(*starts)
    wait, path = max(zip(waits, paths, strict=True))
    yield within(f"slowest first frame, {path.name}: against the menu", wait, menu, 5)
