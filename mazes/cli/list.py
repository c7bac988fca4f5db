"""List the algorithms and their options, formats, shapes and masks.

mazes list
"""

from argparse import ArgumentParser, Namespace

from mazes.core.maze import GRIDS
from mazes.formats import FORMATS, GRAPH_FORMATS
from mazes.making.masks import SHAPES
from mazes.running import catalog
from mazes.running.algorithm import Kind
from mazes.running.options import offered, usage
from mazes.solvers import GRAPH_SOLVERS

_KINDS: tuple[Kind, ...] = ("generator", "solver")


def add_arguments(parser: ArgumentParser) -> None:
    """It has none."""


def run(args: Namespace) -> int:
    for kind in _KINDS:
        print(f"{kind.title()}s")
        for name in catalog.TITLES[kind]:
            if kind == "solver" and name == next(iter(GRAPH_SOLVERS)):
                print("\nSolvers for graphs")
            algorithm = catalog.find(kind, name)
            print(f"  {name:15}{algorithm.explanation[0]}")
            for key, option in offered(algorithm.function).items():
                print(f"{'':17}{name}{usage(key, option)}")
        print()
    for title, formats in ("Formats", FORMATS), ("\nFormats of graphs", GRAPH_FORMATS):
        print(title)
        for name, format in formats.items():
            can = " ".join(["read" if format.reads else "    ", "write" if format.writes else ""])
            print(f"  {name:15}{can:12}{format.extension:9}{format.about}")
    print(f"\nShapes\n  {', '.join(GRIDS)}, or graph")
    print(f"\nMasks\n  {', '.join(SHAPES)}, or a text or PNG file")
    return 0
