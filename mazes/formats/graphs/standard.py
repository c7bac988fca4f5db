"""Read the formats that were made for graphs: GraphML, GML, DOT and DIMACS."""

import io
import os
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from importlib import import_module
from typing import Any

from mazes.core.errors import MazeError
from mazes.core.network import check_counts
from mazes.formats import text_file
from mazes.recognise.graphs import Properties, WrittenGraph, number_in, of_value
from mazes.system import files, progress

MAX_DOT = 300_000  # characters: pydot takes about a second for each 15,000
BEGINNINGS = {
    "graphml": re.compile(r"(<\?xml[^>]*>\s*(<!--[\s\S]*?-->\s*)*)?<graphml[\s>]"),
    "dot": re.compile(r'(?im)^[ \t]*(strict\s+)?(di)?graph\b\s*("[^"\n]*"|[\w.]+)?\s*\{'),
    "gml": re.compile(r"(?m)^[ \t]*graph\s*\["),
    "dimacs": re.compile(r"(?im)^[ \t]*p[ \t]+[a-z]+[ \t]+\d{1,18}[ \t]+\d{1,18}\b"),
}


def format_of(text: str) -> str | None:
    return next((name for name, it in BEGINNINGS.items() if it.search(text, 0, 20_000)), None)


def read(text: str, format: str, path: str) -> WrittenGraph:
    if not (beginning := BEGINNINGS[format].search(text)):
        raise MazeError(f"There is no graph in the format {format} here. Try without --from.")
    # Blank lines stand for what comes before it, so that an error names the right line.
    padded = "\n" * text.count("\n", 0, beginning.start()) + text[beginning.start() :]
    if format == "dimacs":
        return _dimacs(padded, path)
    return _dot(padded) if format == "dot" else _by_networkx(padded, format)


def library(name: str, format: str) -> Any:
    try:
        return import_module(name)
    except ImportError:
        fix = f"Run python3 -m pip install {name}; or, after make run, use .venv/bin/mazes."
        raise MazeError(f"The format {format} needs {name}. {fix}") from None


@contextmanager
def _parsing(format: str) -> Iterator[None]:
    """On a damaged file, the libraries raise errors of every kind."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except (MazeError, MemoryError):
        raise
    except Exception as error:
        cause = " ".join(str(error).split())[-160:] or type(error).__name__
        raise MazeError(f"This {format} is damaged: {cause}. Fix it, or save it again.") from None


def _by_networkx(text: str, format: str) -> WrittenGraph:
    words = ("<node", "<edge") if format == "graphml" else ("node [", "edge [")
    check_counts(*map(text.count, words))
    networkx = library("networkx", format)
    with _parsing("GraphML" if format == "graphml" else "GML"):
        if format == "graphml":
            graph = networkx.parse_graphml(text.strip(), force_multigraph=True)
        else:
            text = text.encode("ascii", "xmlcharrefreplace").decode()  # which is all that GML has
            if "multigraph" not in text:  # or parallel edges would be an error
                text = text.replace("[", "[ multigraph 1", 1)
            graph = networkx.parse_gml(text, label=None)
    written = of_value(graph)
    usual = graph.graph.get("edge_default", {})
    written.edges = [(a, b, {**usual, **about}) for a, b, about in written.edges]
    return _by_labels(written, always=format == "gml")


def _by_labels(written: WrittenGraph, always: bool = False) -> WrittenGraph:
    """If the ids only count the vertices, and each has a label of its own, those are the names."""
    labels = {at: it.get("label", it.get("name")) for at, it in written.vertices.items()}
    only_count = always or all(re.fullmatch(r"[a-zA-Z]{0,4}\d+", str(at)) for at in labels)
    names = {label for label in labels.values() if isinstance(label, str) and label}
    if only_count and len(names) == len(labels):
        written.vertices = {labels[at]: about for at, about in written.vertices.items()}
        written.edges = [(labels[a], labels[b], about) for a, b, about in written.edges]
    return written


def _dot(text: str) -> WrittenGraph:
    if len(text) > MAX_DOT:
        limit = f"{MAX_DOT:,} characters, the limit for DOT"
        raise MazeError(f"This has over {limit}. Save it as GraphML, JSON or a list of edges.")
    pydot = library("pydot", "dot")
    with _parsing("DOT"), redirect_stdout(io.StringIO()) as complaint:
        if not (graphs := pydot.graph_from_dot_data(text)):
            raise ValueError(complaint.getvalue().strip().rpartition("\n")[2])
    if len(graphs) > 1:
        progress.remark(f"Opened the first of {len(graphs):,} graphs here.")
    written = WrittenGraph(directed=graphs[0].get_type() == "digraph")
    _add_statements(graphs[0].obj_dict, written, {})
    if graphs[0].obj_dict.get("strict"):  # which allows no parallel edges: the last one stands
        ends = tuple if written.directed else frozenset
        written.edges = list({ends(edge[:2]): edge for edge in written.edges}.values())
    return _by_labels(written)


def _add_statements(group: Any, written: WrittenGraph, usual: Properties) -> list[str]:
    """Add what is in a graph or a { group }, and return its vertices. `usual` is for its edges."""
    members: list[str] = []

    def add(end: Any, about: Properties) -> list[str]:
        if not isinstance(end, str | int | float):
            names = _add_statements(end, written, usual)
        else:
            names = [_dot_text(re.sub(r'^("(?:\\.|[^"])*"|[^":<]+):.*', r"\1", str(end)))]  # a port
            written.vertices[names[0]] = {**written.vertices.get(names[0], {}), **about}
        members.extend(names)
        return names

    kinds = ("nodes", "edges", "subgraphs")
    statements = [each for kind in kinds for same in group[kind].values() for each in same]
    for statement in sorted(statements, key=lambda statement: statement["sequence"]):
        about = {key: _dot_text(str(it)) for key, it in statement["attributes"].items()}
        if "points" in statement:
            tails, heads = (add(end, {}) for end in statement["points"])
            about = {**usual, **about}
            way = about.get("dir", "forward") if written.directed else "forward"
            pairs = [(a, b) for a in tails for b in heads]
            written.edges += [(a, b, about) for a, b in pairs if way != "back"]
            written.edges += [(b, a, about) for a, b in pairs if way != "forward"]
            check_counts(0, len(written.edges))
        elif "edges" in statement:
            add(statement, {})
        elif statement["name"].lower() == "edge":
            usual = {**usual, **about}
        elif statement["name"].lower() not in ("node", "graph"):
            add(statement["name"], about)
    return list(dict.fromkeys(members))


def _dot_text(word: str) -> str:
    return re.sub(r'\\(["\\])', r"\1", word[1:-1]) if word.startswith('"') else word


def _dimacs(text: str, path: str) -> WrittenGraph:
    """`p sp VERTICES EDGES`, and then `a FROM TO WEIGHT` for an arc, or `e` for an edge."""
    rows = _dimacs_rows(text)
    _, (_, kind, *counts) = next(rows)
    vertices, edges = map(int, re.findall(r"\d+", " ".join(counts))[:2])
    check_counts(vertices, edges)
    written = WrittenGraph(vertices={at: {} for at in range(1, vertices + 1)}, directed=False)
    for line, (letter, *words) in rows:
        numbers = list(map(number_in, words))
        if letter.lower() not in ("a", "e"):
            progress.remark(f"Line {line} is no edge, so it is left out.")
        elif None in numbers or len(numbers) not in (2, 3):
            raise MazeError(f"Line {line} must be two vertices and a weight, all numbers. Fix it.")
        elif not all(end in written.vertices for end in numbers[:2]):
            raise MazeError(f"Line {line}: the vertices are 1 to {vertices:,}. Use those.")
        else:
            about = {"weight": numbers[2]} if numbers[2:] else {}
            written.edges.append((numbers[0], numbers[1], about))
            written.directed = written.directed or letter.lower() == "a"
    if len(written.edges) < edges and kind != "edge":  # which often counts each edge twice
        found = f"{len(written.edges):,} of the {edges:,} edges"
        raise MazeError(f"There are only {found} that the p line counts. Is the file cut off?")
    if os.path.isfile(beside := os.path.splitext(path)[0] + ".co") and beside != path:
        for _, words in _dimacs_rows(text_file.decode(files.read(beside))):
            if len(words) == 4 and words[0] == "v" and number_in(words[1]) in written.vertices:
                written.vertices[number_in(words[1])] = {"x": words[2], "y": words[3]}
    return written


def _dimacs_rows(text: str) -> Iterator[tuple[int, list[str]]]:
    for line, words in enumerate(map(str.split, text.splitlines()), 1):
        if words and words[0].lower() != "c" and not words[0].startswith("#"):
            yield line, words
