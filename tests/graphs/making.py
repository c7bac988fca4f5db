"""Seeded graphs of every kind, and the same graphs in networkx, which judges our answers."""

import random

import networkx as nx

import mazes

NAMES = [lambda n: n, lambda n: f"v{n}", lambda n: (n // 3, n % 3)]


def varied(seed, directed=None, negative=False):
    """In pieces, with loops, parallel edges, and zero, equal or decimal weights; from 1 vertex."""
    rng = random.Random(seed)
    vertices = list(map(rng.choice(NAMES), range(rng.randint(1, 11))))
    weights = rng.choice([[1], [0, 1, 2], range(1, 20), [0.125, 0.5, 2.75]])
    if negative:
        weights = [-2, -1, 0, 2, 3, 4, 5, 7]
    edges = [
        (rng.choice(vertices), rng.choice(vertices), rng.choice(weights))
        for _ in range(rng.randint(0, 5 * len(vertices) // 2))
    ]
    places = {vertex: (rng.randint(0, 9), rng.randint(0, 9)) for vertex in vertices}
    graph = mazes.Graph(
        edges,
        directed=rng.random() < 0.5 if directed is None else directed,
        vertices=vertices,
        positions=rng.choice([places, None]),
    )
    graph.start, graph.goal = rng.choice(vertices), rng.choice(vertices)
    return graph


def in_networkx(graph):
    made = nx.MultiDiGraph() if graph.directed else nx.MultiGraph()
    made.add_nodes_from(graph.vertices)
    made.add_weighted_edges_from(graph.edges)
    return made


def content(graph):
    """What a file must keep, whatever order it has and whatever type it gives a name."""
    order = tuple if graph.directed else sorted
    edges = [(*order([str(a), str(b)]), weight) for a, b, weight in graph.edges]
    return graph.directed, sorted(map(str, graph.vertices)), sorted(edges)
