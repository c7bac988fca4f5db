"""The example graphs, for the menu and the lessons."""

from typing import NamedTuple

from mazes.core.graph import Graph, set_ends_of


class Example(NamedTuple):
    name: str
    about: str
    solver: str
    roads: str  # "A B 4" for each edge, separated by commas. A _ in a name is a space
    directed: bool = False
    ends: tuple[str | None, str | None] = (None, None)
    places: str = ""  # "A x y" for each vertex

    def graph(self) -> Graph:
        edges = [(*row[:2], *map(int, row[2:])) for row in _rows(self.roads)]
        places = {name: (int(x), int(y)) for name, x, y in _rows(self.places)}
        graph = Graph(edges, directed=self.directed, vertices=places, positions=places)
        graph.origin = {"name": self.name}
        set_ends_of(graph, *self.ends)
        return graph


def _rows(text: str) -> list[list[str]]:
    return [[word.replace("_", " ") for word in row.split()] for row in text.split(",") if row]


ROMANIA = Example(
    "Romania",
    "From Arad to Bucharest by the shortest roads. The map is that of Russell and Norvig's "
    "Artificial Intelligence: A Modern Approach.",
    "dijkstra",
    """Oradea Zerind 71, Oradea Sibiu 151, Zerind Arad 75, Arad Sibiu 140, Arad Timisoara 118,
    Timisoara Lugoj 111, Lugoj Mehadia 70, Mehadia Drobeta 75, Drobeta Craiova 120,
    Sibiu Rimnicu_Vilcea 80, Sibiu Fagaras 99, Rimnicu_Vilcea Pitesti 97,
    Rimnicu_Vilcea Craiova 146, Craiova Pitesti 138, Pitesti Bucharest 101, Fagaras Bucharest 211,
    Bucharest Giurgiu 90, Bucharest Urziceni 85, Urziceni Vaslui 142, Vaslui Iasi 92,
    Iasi Neamt 87, Urziceni Hirsova 98, Hirsova Eforie 86""",
    ends=("Arad", "Bucharest"),
    # The places are those that go with the book, in aimacode/aima-python (MIT licence).
    places="""Arad 91 492, Bucharest 400 327, Craiova 253 288, Drobeta 165 299, Eforie 562 293,
    Fagaras 305 449, Giurgiu 375 270, Hirsova 534 350, Iasi 473 506, Lugoj 165 379,
    Mehadia 168 339, Neamt 406 537, Oradea 131 571, Pitesti 320 368, Rimnicu_Vilcea 233 410,
    Sibiu 207 457, Timisoara 94 410, Urziceni 456 350, Vaslui 509 444, Zerind 108 531""",
)

_CLRS = "The graph is from Introduction to Algorithms, by Cormen, Leiserson, Rivest and Stein."

SPANNING_TREE = Example(
    "A spanning tree",
    f"Join every vertex, with edges that weigh as little as they can. {_CLRS}",
    "kruskal",
    """a b 4, b c 8, c d 7, d e 9, e f 10, f g 2, g h 1, h a 8, b h 11, h i 7, i g 6, i c 2, c f 4,
    d f 14""",
    ends=("a", "e"),
    places="a 0 1, b 1 2, c 3 2, d 5 2, e 6 1, f 5 0, g 3 0, h 1 0, i 2 1",
)

NEGATIVE = Example(
    "Negative weights",
    f"Some edges pay you to take them, so a cost is never sure until the end. {_CLRS}",
    "bellman-ford",
    "s t 6, s y 7, t x 5, x t -2, t y 8, t z -4, y x -3, y z 9, z x 7, z s 2",
    directed=True,
    ends=("s", None),
    places="s 0 1, t 2 2, x 6 2, y 2 0, z 6 0",
)

COURSES = Example(
    "Courses",
    "Each course points to those that need it. In what order can they be taken?",
    "toposort",
    """Python Data, Python Systems, Logic Data, Logic Theory, Algebra Stats, Algebra Graphics,
    Data Algorithms, Data Databases, Systems Networks, Stats Learning, Algorithms Theory,
    Algorithms Learning, Algorithms Graphics""",
    directed=True,
)

EXAMPLES = [ROMANIA, SPANNING_TREE, NEGATIVE, COURSES]
